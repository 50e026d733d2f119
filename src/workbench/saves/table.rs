use std::collections::HashMap;
use std::path::{Path, PathBuf};

use smol_str::SmolStr;

use crate::engine::scene::Scene;
use crate::engine::triage::Reading;
use crate::jobs::inspect::player::Runs;
use crate::jobs::inspect::saves::PassedOver;
use crate::store::background::drop_in_background;
use crate::store::sources::Source;
use crate::workbench::watch::Place;
use crate::workbench::work::Shared;

/// Every save that is watched or opened, as it was read.
#[derive(Debug, Default)]
pub struct SaveTable {
    pub rows: Vec<SaveRow>,
    /// The other files of the watched folders and of what was opened.
    pub passed_over: Vec<PassedOver>,
    by_path: HashMap<PathBuf, usize>,
}

#[derive(Debug)]
pub struct SaveRow {
    pub source: Source,
    pub place: Place,
    pub reading: Shared<Reading>,
    /// Its place in the table.
    pub(super) index: usize,
}

/// The save in the inspector. Whatever is chosen for it goes with it.
#[derive(Clone, PartialEq)]
pub struct Selected {
    pub source: Shared<Source>,
    pub place: Place,
    pub runs: Runs,
}

impl SaveTable {
    pub fn row(&self, path: &Path) -> Option<&SaveRow> {
        self.by_path.get(path).map(|&index| &self.rows[index])
    }

    /// Adds a row, unless the file has one already.
    pub(super) fn add(&mut self, source: Source, place: Place, reading: Shared<Reading>) {
        if self.by_path.contains_key(&source.path) {
            return;
        }
        let index = self.rows.len();
        self.by_path.insert(source.path.clone(), index);
        self.rows.push(SaveRow { source, place, reading, index });
    }

    pub(super) fn has_the_rows_of(&self, other: &Self) -> bool {
        let is_same = |(own, other): (&SaveRow, &SaveRow)| {
            own.reading == other.reading && own.place == other.place && own.source.relative == other.source.relative
        };
        let are_rows_the_same = self.rows.len() == other.rows.len() && self.rows.iter().zip(&other.rows).all(is_same);
        are_rows_the_same && self.passed_over == other.passed_over
    }
}

impl Drop for SaveTable {
    /// Freeing thousands of rows would hold up a frame.
    fn drop(&mut self) {
        if !self.rows.is_empty() {
            drop_in_background((std::mem::take(&mut self.rows), std::mem::take(&mut self.by_path)));
        }
    }
}

impl SaveRow {
    /// Whether it is a watched save that `scene` makes the game refuse. `former_ids` count as this game's too.
    pub(super) fn is_invalidated(&self, scene: &Scene, former_ids: &[SmolStr]) -> bool {
        let Some(header) = &self.reading.header else { return false };
        let is_of_this_game = header.game_id == *scene.game_id() || former_ids.contains(&header.game_id);
        self.place != Place::Opened && is_of_this_game && header.fingerprint != scene.fingerprint().as_str()
    }
}
