//! What becomes of each save of the table in the revision that its player runs.

use std::sync::Arc;

use super::impact::Impact;
use super::table::{SaveRow, SaveTable};
use crate::engine::triage::{SaveJudge, Tally};
use crate::jobs::inspect::player::{self, Runs};
use crate::jobs::inspect::saves::{self, Judged};
use crate::store::background::{cores, drop_in_background, spread};
use crate::workbench::watch::Place;
use crate::workbench::work::{Reply, Shared};

/// A table, and the judge that has read it.
#[derive(Clone, PartialEq)]
pub(super) struct Inputs {
    pub judge: Shared<SaveJudge>,
    pub table: Shared<SaveTable>,
    pub opened_runs: Runs,
}

pub struct Verdicts {
    inputs: Inputs,
    /// One for each row of the table.
    rows: Vec<Arc<Judged>>,
    pub impact: Impact,
}

impl Verdicts {
    /// What the same judge has said of the same reading in the `earlier` ones is taken over.
    pub(super) fn work_out(inputs: Inputs, earlier: Option<&Self>, reply: &Reply<Shared<Self>>) -> Self {
        let Inputs { judge, table, opened_runs } = &inputs;
        let earlier =
            earlier.filter(|earlier| earlier.inputs.judge == *judge && earlier.inputs.opened_runs == *opened_runs);
        let judge_row = |row: &SaveRow| {
            if reply.is_cancelled() {
                return None;
            }
            if let Some(known) = earlier.and_then(|earlier| earlier.of_same_reading(row)) {
                return Some(known.clone());
            }
            let runs = if row.place == Place::Opened { opened_runs } else { &Runs::OpenScene };
            Some(Arc::new(judge_for_player(judge, runs, row)))
        };
        let rows: Option<Vec<_>> = spread(&table.rows, cores(), judge_row).into_iter().collect();
        let rows = rows.unwrap_or_default();
        let impact = Impact::of(judge, table.rows.iter().zip(rows.iter().map(|judged| &judged.verdict)));
        Self { inputs, rows, impact }
    }

    pub fn of_row(&self, row: &SaveRow) -> Option<&Judged> {
        self.rows.get(row.index).map(Arc::as_ref)
    }

    pub fn all(&self) -> impl Iterator<Item = &Judged> + Clone {
        self.rows.iter().map(Arc::as_ref)
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> + Clone {
        self.all().map(|judged| &judged.tally)
    }

    fn of_same_reading(&self, row: &SaveRow) -> Option<&Arc<Judged>> {
        let own = self.inputs.table.row(&row.source.path)?;
        if own.reading == row.reading && own.place == row.place { self.rows.get(own.index) } else { None }
    }
}

/// A release whose scene is missing gives way to the open scene. The verdict on a save of it says so.
fn judge_for_player(open: &SaveJudge, runs: &Runs, SaveRow { source, reading, .. }: &SaveRow) -> Judged {
    let release = player::release(open, runs, source, reading);
    let Ok(Some(judge)) = player::judge(open, release.as_deref()) else {
        return saves::judge_one(open, source, reading, &open.limits);
    };
    let mut judged = saves::judge_one(&judge, source, reading, &open.limits);
    // Whoever reads the table takes a state for one of the open scene.
    judged.verdict.state = None;
    judged
}

impl Drop for Verdicts {
    /// Freeing thousands of verdicts would hold up a frame.
    fn drop(&mut self) {
        if !self.rows.is_empty() {
            drop_in_background(std::mem::take(&mut self.rows));
        }
    }
}
