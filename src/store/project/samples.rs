//! The games that are built into the program. They only ever open as copies.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::Home;
use crate::engine::document::Limit;
use crate::engine::problem::Problem;
use crate::store::disk;

static FILES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/sample_games");

#[derive(Debug, PartialEq, Eq)]
pub struct Sample {
    /// Its folder, which is named after its game id.
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// The room whose backdrop stands for the game.
    cover_room: &'static str,
    /// A word that occurs once in the scene, in the start room's description, and what *Try an edit* puts in its place.
    trial_edit: Option<[&'static str; 2]>,
}

/// The first is the one that a first run opens.
pub static SAMPLES: [Sample; 3] = [
    Sample {
        id: "night_ferry",
        title: "The Night Ferry",
        summary: "Five minutes, and it teaches the tool.",
        cover_room: "quay",
        trial_edit: Some(["quiet", "silent"]),
    },
    Sample {
        id: "lowwater",
        title: "Low Water",
        summary: "A full game that uses every feature.",
        cover_room: "dam",
        trial_edit: None,
    },
    Sample {
        id: "hotel_meridian",
        title: "The Hotel Meridian",
        summary: "A heist with faults, and a patch to make safe.",
        cover_room: "lobby",
        trial_edit: None,
    },
];

impl Sample {
    /// The sample that `scene` is a copy of.
    pub fn copied_at(home: &Home, scene: &Path) -> Option<&'static Self> {
        let folder = scene.parent()?.strip_prefix(home.sample_copies()).ok()?.to_str()?;
        SAMPLES.iter().find(|sample| folder.split('-').next() == Some(sample.id))
    }

    /// The PNG of its cover.
    pub fn cover(&self) -> Option<&'static [u8]> {
        FILES.get_file(format!("{}/art/{}.png", self.id, self.cover_room)).map(include_dir::File::contents)
    }

    /// The scene of the user's latest copy, which is made if there is none or a `fresh` one is wanted.
    /// Earlier copies are never touched, since they may hold the user's edits.
    pub fn copy(&self, home: &Home, fresh: bool) -> Result<PathBuf, Problem> {
        let scene = |number: usize| {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            home.sample_copies().join(format!("{}{suffix}", self.id)).join("game.json")
        };
        let copies = (1..).take_while(|&number| scene(number).exists()).count();
        if copies > 0 && !fresh {
            return Ok(scene(copies));
        }
        let scene = scene(copies + 1);
        if let Some(files) = FILES.get_dir(self.id) {
            extract(files, disk::folder_of(&scene))?;
        }
        Ok(scene)
    }

    /// Whether `text` has the word that *Try an edit* puts in, or the one that it replaces. `None` for neither.
    pub fn is_trial_edited(&self, text: &str) -> Option<bool> {
        let [original, edited] = self.trial_edit?;
        if text.contains(original) {
            return Some(false);
        }
        text.contains(edited).then_some(true)
    }

    /// Rewords one line of the copy on disk, as a text editor would, or puts it back.
    pub fn toggle_trial_edit(&self, scene: &Path) -> Result<(), Problem> {
        let Some([original, edited]) = self.trial_edit else { return Ok(()) };
        let text = disk::read_text(scene, Limit::SCENE)?;
        let (from, to) = if text.contains(original) { (original, edited) } else { (edited, original) };
        disk::write(scene, text.replacen(from, to, 1).as_bytes())
    }
}

fn extract(files: &Dir<'_>, folder: &Path) -> Result<(), Problem> {
    disk::create_folder(folder)?;
    // Folders go first, so that the scene is written last and a copy that has one is whole.
    for inner in files.dirs() {
        extract(inner, &folder.join(&*disk::file_name(inner.path())))?;
    }
    for file in files.files() {
        disk::write(&folder.join(&*disk::file_name(file.path())), file.contents())?;
    }
    Ok(())
}
