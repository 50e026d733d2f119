use std::path::{Path, PathBuf};

use crate::engine::document::{CountLimit, Limit};
use crate::engine::problem::{Code, Problem};
use crate::engine::translation::{Catalog, Language};
use crate::store::disk::{self, Stamp};

/// One version of `translations/<language>.po`, beside a scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TranslationFile {
    pub language: Language,
    pub path: PathBuf,
    stamp: Option<Stamp>,
    /// Seen so soon after a write that another could leave the same stamp. The next look then differs from this one.
    is_racy: bool,
}

impl TranslationFile {
    pub fn folder(scene: &Path) -> PathBuf {
        disk::folder_of(scene).join("translations")
    }

    /// Lists them, without reading them. A game need not have any.
    pub fn beside(scene: &Path) -> Vec<Self> {
        let paths = disk::list(&Self::folder(scene)).unwrap_or_default().into_iter();
        let file = |path: PathBuf| Some(Self::at(Language::parse(path.file_stem()?.to_str()?).ok()?, path));
        paths.filter(|path| disk::has_extension(path, "po")).filter_map(file).collect()
    }

    /// The file that the language has, however its code is spelt, or else the one that it would get.
    pub fn of(scene: &Path, language: &Language) -> Self {
        let mut known = Self::beside(scene);
        known.retain(|file| file.language.is_same_as(language));
        let closest = known.into_iter().min_by_key(|file| file.language != *language);
        closest
            .unwrap_or_else(|| Self::at(language.clone(), Self::folder(scene).join(format!("{}.po", language.code()))))
    }

    fn at(language: Language, path: PathBuf) -> Self {
        let stamp = Stamp::of(&path);
        Self { language, path, stamp, is_racy: stamp.is_some_and(|stamp| stamp.is_racy()) }
    }

    /// A file that doesn't exist has no entries.
    pub fn read(&self) -> Result<Catalog, Problem> {
        let text = match disk::read_text(&self.path, Limit::TRANSLATION) {
            Err(problem) if problem.code == Code::FileMissing => String::new(),
            text => text?,
        };
        let catalog = Catalog::parse(&text).map_err(|problem| problem.in_file(&self.path))?;
        catalog.check_version().map_err(|problem| problem.in_file(&self.path))?;
        Ok(catalog)
    }

    /// Refuses if a translator has saved the file since it was listed.
    pub fn write(&self, catalog: &Catalog) -> Result<(), Problem> {
        CountLimit::PO_ENTRIES.check(catalog.entries.len()).map_err(|problem| problem.in_file(&self.path))?;
        let text = catalog.to_text();
        Limit::TRANSLATION.check(text.len() as u64).map_err(|problem| problem.in_file(&self.path))?;
        if Stamp::of(&self.path) != self.stamp {
            return Err(Problem::from(Code::FileChanged).in_file(&self.path));
        }
        disk::create_folder(disk::folder_of(&self.path))?;
        disk::write(&self.path, text.as_bytes())
    }
}
