//! What becomes of each save of the table in the open revision.

use std::sync::Arc;

use super::impact::Impact;
use super::table::{SaveRow, SaveTable};
use crate::engine::triage::{SaveJudge, Tally, Verdict};
use crate::store::background::{cores, spread};
use crate::workbench::work::{Reply, Shared};

/// A table, and the judge that has read it.
#[derive(Clone, PartialEq)]
pub(super) struct Inputs {
    pub judge: Shared<SaveJudge>,
    pub table: Shared<SaveTable>,
}

pub struct Verdicts {
    inputs: Inputs,
    /// One for each row of the table.
    rows: Vec<Arc<Judged>>,
    pub impact: Impact,
}

#[derive(Debug)]
pub struct Judged {
    pub verdict: Verdict,
    pub tally: Tally,
}

impl Verdicts {
    /// What the same judge has said of the same reading in the `earlier` ones is taken over.
    pub(super) fn work_out(inputs: Inputs, earlier: Option<&Self>, reply: &Reply<Shared<Self>>) -> Self {
        let Inputs { judge, table } = &inputs;
        let earlier = earlier.filter(|earlier| earlier.inputs.judge == *judge);
        let judge_row = |row: &SaveRow| {
            if reply.is_cancelled() {
                return None;
            }
            if let Some(known) = earlier.and_then(|earlier| earlier.of_same_reading(row)) {
                return Some(known.clone());
            }
            let verdict = judge.verdict(&row.reading);
            let tally = Tally::of(judge, row.source.path.to_string_lossy().into_owned(), &row.reading, &verdict);
            Some(Arc::new(Judged { verdict, tally }))
        };
        let rows: Option<Vec<_>> = spread(&table.rows, cores(), judge_row).into_iter().collect();
        let rows = rows.unwrap_or_default();
        let impact = Impact::of(judge, table.rows.iter().zip(rows.iter().map(|judged| &judged.verdict)));
        Self { inputs, rows, impact }
    }

    pub fn of_row(&self, row: &SaveRow) -> Option<&Judged> {
        self.rows.get(row.index).map(Arc::as_ref)
    }

    pub fn all(&self) -> impl Iterator<Item = &Judged> {
        self.rows.iter().map(Arc::as_ref)
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.all().map(|judged| &judged.tally)
    }

    fn of_same_reading(&self, row: &SaveRow) -> Option<&Arc<Judged>> {
        let own = self.inputs.table.row(&row.source.path)?;
        if own.reading == row.reading { self.rows.get(own.index) } else { None }
    }
}

impl Drop for Verdicts {
    /// Freeing thousands of verdicts would hold up a frame.
    fn drop(&mut self) {
        if !self.rows.is_empty() {
            let rows = std::mem::take(&mut self.rows);
            rayon::spawn(move || drop(rows));
        }
    }
}
