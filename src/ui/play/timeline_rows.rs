//! Which step or blocked click each line of the timeline shows, without listing a million steps.

use crate::engine::playtest::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Step(usize),
    /// One of the clicks that were blocked after a step.
    Blocked {
        position: usize,
        click: usize,
    },
}

pub struct Lines {
    /// The positions that are shown, unless all are.
    found: Option<Vec<usize>>,
    steps: usize,
    /// In order.
    blocked: Vec<BlockedLine>,
}

struct BlockedLine {
    index: usize,
    position: usize,
    click: usize,
}

impl Lines {
    pub fn of(run: &Run, found: Option<Vec<usize>>) -> Self {
        let mut blocked = Vec::new();
        for position in run.blocked_positions() {
            let steps_above = found.as_ref().map_or(Ok(position), |found| found.binary_search(&position));
            let Ok(steps_above) = steps_above else { continue };
            for click in 0..run.blocked_at(position).len() {
                blocked.push(BlockedLine { index: steps_above + 1 + blocked.len(), position, click });
            }
        }
        Self { steps: found.as_ref().map_or(run.length(), Vec::len), found, blocked }
    }

    pub fn count(&self) -> usize {
        self.steps + self.blocked.len()
    }

    pub fn get(&self, index: usize) -> Line {
        match self.blocked.binary_search_by_key(&index, |line| line.index) {
            Ok(at) => Line::Blocked { position: self.blocked[at].position, click: self.blocked[at].click },
            Err(blocked_above) => {
                let step = index - blocked_above;
                Line::Step(self.found.as_ref().map_or(step, |found| found[step]))
            }
        }
    }

    /// The line of a step, while all are shown.
    pub fn line_of(&self, position: usize) -> usize {
        position + self.blocked.partition_point(|line| line.position < position)
    }
}
