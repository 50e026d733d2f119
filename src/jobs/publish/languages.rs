//! The translations that a page offers.

use std::path::Path;

use crate::engine::problem::{Code, Problem};
use crate::engine::scene::Scene;
use crate::jobs::translate::{self, Translated};
use crate::store::project::TranslationFile;

/// Each language in which anything is translated, and a problem for each file that can't be read.
pub fn read_all(scene_path: &Path, scene: &Scene) -> (Vec<Translated>, Vec<Problem>) {
    let mut offered: Vec<Translated> = Vec::new();
    let mut problems = Vec::new();
    for file in TranslationFile::beside(scene_path) {
        match translate::translated(&file, scene) {
            Ok(translated) if translated.progress.translated == 0 => {}
            Ok(translated) if offered.iter().any(|other| other.language.is_same_as(&translated.language)) => {
                let message = "Another file has the same language, with its code spelt differently. Keep one of them.";
                problems.push(Problem::new(Code::NameTaken, message).in_file(&file.path));
            }
            Ok(translated) => offered.push(translated),
            Err(found) => problems.push(found.first().clone()),
        }
    }
    (offered, problems)
}
