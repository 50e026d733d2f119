//! Writing, refreshing and reading the translations beside a scene.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::engine::edit::EditLog;
use crate::engine::problem::{Problem, Problems};
use crate::engine::scene::Scene;
use crate::engine::translation::{Language, PageWords, Progress, Translation};
use crate::store::project::TranslationFile;

/// The page's scripts are built with the same file.
static PAGE_WORDS: LazyLock<PageWords> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../web/src/words.json")).unwrap_or_default());

/// How far a translation has come.
#[derive(Clone, Debug)]
pub struct Standing {
    pub progress: Progress,
    /// Whether its file lacks lines, or has them in their old words.
    pub is_behind: bool,
}

/// A game in another language, to be shown.
#[derive(Clone, Debug)]
pub struct Translated {
    pub language: Language,
    pub scene: Arc<Scene>,
    pub page: PageWords,
    pub progress: Progress,
}

/// Writes or refreshes the language's file. Returns it, and how it stood: one that wasn't behind is left untouched.
pub fn refresh(scene_path: &Path, scene: &Scene, language: &Language) -> Result<(TranslationFile, Standing), Problem> {
    let file = TranslationFile::of(scene_path, language);
    let before = file.read()?;
    let after = before.refreshed(scene, &PAGE_WORDS, &file.language);
    let is_behind = after != before;
    if is_behind {
        file.write(&after)?;
    }
    Ok((file, Standing { progress: Translation::of(&after, scene, &PAGE_WORDS).progress, is_behind }))
}

pub fn standing(file: &TranslationFile, scene: &Scene) -> Result<Standing, Problem> {
    let catalog = file.read()?;
    Ok(Standing {
        progress: Translation::of(&catalog, scene, &PAGE_WORDS).progress,
        is_behind: catalog.refreshed(scene, &PAGE_WORDS, &file.language) != catalog,
    })
}

pub fn translated(file: &TranslationFile, scene: &Scene) -> Result<Translated, Problems> {
    let translation = Translation::of(&file.read()?, scene, &PAGE_WORDS);
    Ok(Translated {
        language: file.language.clone(),
        scene: translation.scene(scene).map_err(|problems| problems.in_file(&file.path))?,
        progress: translation.progress,
        page: translation.page,
    })
}

/// After the editor has saved renames or moves. A file that can't be read or written just now loses nothing, since its
/// entries are also found by their words.
pub fn follow_renames(scene_path: &Path, log: &EditLog) {
    for file in TranslationFile::beside(scene_path) {
        let Ok(before) = file.read() else { continue };
        let after = before.following(log);
        if after != before {
            file.write(&after).ok();
        }
    }
}
