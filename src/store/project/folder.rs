use std::path::{Path, PathBuf};

use crate::engine::scene::{Draft, Scene};
use crate::store::disk::{self, Stamp};

const PROJECTS: &str = ".sceneproof";

/// `.sceneproof/<game_id>/` beside the scene: what the team has decided, meant for git.
/// It only changes when the user decides something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder(PathBuf);

/// Differs whenever the file of a kept revision has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeptStamps(Vec<(PathBuf, Option<Stamp>)>);

impl Folder {
    /// A valid scene's `game_id` is safe as a folder name.
    pub fn beside(scene_path: &Path, scene: &Scene) -> Self {
        Self(disk::folder_of(scene_path).join(PROJECTS).join(scene.game_id()))
    }

    /// The folder of another game in the same place. `None` for an id that breaks the rules.
    pub fn sibling(&self, game_id: &str) -> Option<Self> {
        Draft::is_valid_id(game_id).then(|| Self(self.0.with_file_name(game_id)))
    }

    /// For a draft, whose id may break the rules.
    pub fn of_game(scene_path: &Path, game_id: &str) -> Option<Self> {
        Draft::is_valid_id(game_id).then(|| Self(disk::folder_of(scene_path).join(PROJECTS).join(game_id)))
    }

    /// Every folder in which a change matters.
    pub fn folders(&self) -> Vec<PathBuf> {
        vec![
            self.0.clone(),
            self.accepted_findings(),
            self.release_names(),
            self.revisions(),
            self.rename_answers(),
            self.upgrade_rules(),
            self.pins(),
            self.regions(),
            self.word_list(),
        ]
    }

    /// Clears what kills have left beside the scene and in its project folders, where it would get into git.
    pub fn clear_leftovers(scene_path: &Path) {
        let beside = disk::folder_of(scene_path);
        disk::clear_leftovers(beside);
        let games = disk::list(&beside.join(PROJECTS)).unwrap_or_default();
        for folder in games.into_iter().flat_map(|game| Self(game).folders()) {
            disk::clear_leftovers(&folder);
        }
    }

    pub fn kept_stamps(&self) -> KeptStamps {
        let files = disk::list(&self.revisions()).unwrap_or_default();
        KeptStamps(files.iter().map(|file| (file.clone(), Stamp::of(file))).collect())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn scene_folder(&self) -> &Path {
        disk::folder_of(disk::folder_of(&self.0))
    }

    pub(super) fn release_names(&self) -> PathBuf {
        self.0.join("releases")
    }

    pub(super) fn revisions(&self) -> PathBuf {
        self.0.join("revisions")
    }

    pub(super) fn rename_answers(&self) -> PathBuf {
        self.0.join("renames")
    }

    pub(super) fn upgrade_rules(&self) -> PathBuf {
        self.0.join("rules")
    }

    pub(super) fn word_list(&self) -> PathBuf {
        self.0.join("words")
    }

    pub(super) fn pins(&self) -> PathBuf {
        self.0.join("layout")
    }

    pub(super) fn regions(&self) -> PathBuf {
        self.0.join("regions")
    }

    pub fn winning_endings(&self) -> PathBuf {
        self.0.join("winning.json")
    }

    pub(super) fn accepted_findings(&self) -> PathBuf {
        self.0.join("accepted")
    }
}
