//! For rows without a check: which of the known revisions the table may have been exported from.

use std::sync::Arc;

use super::cells::says;
use super::table::Row;
use crate::engine::export::{Line, TextHash};
use crate::engine::scene::Scene;

/// The earlier revisions that agree with the most rows, unless the scene as it is agrees with more. Several may tie,
/// since an edited row agrees with none.
pub(super) fn likeliest(rows: &[Row], scene: &Scene, earlier: Vec<Arc<Scene>>) -> Vec<Arc<Scene>> {
    let scores: Vec<usize> = earlier.iter().map(|revision| agreeing(rows, revision)).collect();
    let best = scores.iter().copied().fold(agreeing(rows, scene), usize::max);
    earlier.into_iter().zip(scores).filter(|(_, score)| *score == best).map(|(revision, _)| revision).collect()
}

/// The line that the row names in a revision.
pub(super) fn line_of(row: &Row, revision: &Scene) -> Option<Line> {
    Line::find(revision, &row.kind, &row.id, &row.field)
}

pub(super) fn agrees(row: &Row, revision: &Scene) -> bool {
    let has = |cell: &str, line: Line| cell == line.text(revision) || says(cell, TextHash::of(line.text(revision)));
    line_of(row, revision).is_some_and(|line| {
        let speaker = row.speaker.as_deref().zip(line.speaker());
        has(&row.text, line) && speaker.is_none_or(|(cell, speaker)| has(cell, speaker))
    })
}

fn agreeing(rows: &[Row], revision: &Scene) -> usize {
    rows.iter().filter(|row| agrees(row, revision)).count()
}
