//! Which saves the table shows, and in which order.

use crate::engine::scene::Fingerprint;
use crate::engine::triage::Tally;
use crate::workbench::{SaveRow, Saves};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Column {
    File,
    #[default]
    Status,
    Progress,
    Release,
    Room,
    Fingerprint,
}

pub const COLUMNS: [(Column, &str); 6] = [
    (Column::File, "File"),
    (Column::Status, "Status"),
    (Column::Progress, "Progress"),
    (Column::Release, "Release"),
    (Column::Room, "Room"),
    (Column::Fingerprint, "Save's and scene's fingerprint"),
];

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Query {
    pub filter: String,
    /// One of the counted values.
    pub only: Option<String>,
    pub column: Column,
    pub is_reversed: bool,
}

impl Query {
    /// Picking the same column again turns the order round.
    pub fn sort_by(&mut self, column: Column) {
        self.is_reversed = column == self.column && !self.is_reversed;
        self.column = column;
    }

    /// The rows to show, by their place in the table.
    pub fn order(&self, saves: &Saves) -> Vec<usize> {
        let rows = &saves.table().rows;
        let blank = Tally::default();
        let tally = |index: usize| saves.judged(&rows[index]).map_or(&blank, |judged| &judged.tally);
        let verdict = |index: usize| saves.verdict(&rows[index]);

        let filter = self.filter.trim().to_lowercase();
        let mut order: Vec<usize> =
            (0..rows.len()).filter(|&index| self.passes(&rows[index], tally(index), &filter)).collect();
        match self.column {
            Column::File => order.sort_by_key(|&index| rows[index].source.relative.as_os_str()),
            Column::Status => order.sort_by_key(|&index| verdict(index).map(|it| (it.status, it.progress))),
            Column::Progress => order.sort_by_key(|&index| verdict(index).map(|it| it.progress)),
            Column::Release => order.sort_by_key(|&index| &tally(index).release),
            Column::Room => order.sort_by_key(|&index| &tally(index).room),
            Column::Fingerprint => order.sort_by_key(|&index| fingerprint(&rows[index])),
        }
        if self.is_reversed {
            order.reverse();
        }
        order
    }

    /// `filter` is in lower case.
    fn passes(&self, row: &SaveRow, tally: &Tally, filter: &str) -> bool {
        let values = [&*tally.status, &tally.progress, &tally.release, &tally.room, tally.cause];
        if self.only.as_deref().is_some_and(|only| !values.contains(&only)) {
            return false;
        }
        let holds = |value: &str| value.to_lowercase().contains(filter);
        filter.is_empty() || values.into_iter().any(holds) || holds(&row.source.relative.to_string_lossy())
    }
}

/// The first few characters of a save's fingerprint.
pub fn fingerprint(row: &SaveRow) -> &str {
    row.reading.header.as_ref().map_or("", |header| Fingerprint::shorten(&header.fingerprint))
}
