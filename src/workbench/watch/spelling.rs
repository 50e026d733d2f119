use std::path::Path;

use crate::store::project::Folder;
use crate::store::project::spelling::SpellingStamps;

/// Differs whenever a dictionary or the word list has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpellingFiles {
    /// By the game's id in the file, since a scene that breaks a rule is still written in.
    pub folder: Option<Folder>,
    pub dictionaries: SpellingStamps,
    pub words: SpellingStamps,
}

impl SpellingFiles {
    pub fn look(scene_path: &Path, folder: Option<Folder>) -> Self {
        let words = folder.as_ref().map(SpellingStamps::of_words).unwrap_or_default();
        Self { folder, dictionaries: SpellingStamps::of_dictionaries(scene_path), words }
    }
}
