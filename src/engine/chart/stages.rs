//! How early each step can come, and what that says about the game's shape.

use std::collections::VecDeque;
use std::ops::Range;

use crate::engine::proof::Dependent;

/// Fewer stages in a row with one thing to do are not worth a remark.
const SHORTEST_NARROW_STRETCH: usize = 4;

/// A step's *stage*, from 0, is the length of the longest chain of steps that must come before it. Of alternatives, the
/// earliest counts.
#[derive(Debug, Default)]
pub struct Stages {
    /// For each step.
    pub stage_of: Vec<usize>,
    /// For each stage, how many steps it has.
    pub widths: Vec<usize>,
    /// For each step, the one that it waits for longest.
    last_awaited: Vec<Option<usize>>,
}

impl Stages {
    pub fn of(steps: &[Dependent]) -> Self {
        // A wait is over once one of its steps is taken.
        let mut owners_of_waits = Vec::new();
        let mut waits_ended_by = vec![Vec::new(); steps.len()];
        for (owner, found) in steps.iter().enumerate() {
            for set in found.after.chunks(1).chain(found.either.iter().map(Vec::as_slice)) {
                for &step in set {
                    waits_ended_by[step].push(owners_of_waits.len());
                }
                owners_of_waits.push(Some(owner));
            }
        }
        let mut waits_left: Vec<usize> = steps.iter().map(|found| found.after.len() + found.either.len()).collect();
        let mut stages =
            Self { stage_of: vec![0; steps.len()], widths: Vec::new(), last_awaited: vec![None; steps.len()] };
        let mut ready: VecDeque<usize> = (0..steps.len()).filter(|&step| waits_left[step] == 0).collect();
        while let Some(step) = ready.pop_front() {
            let stage = stages.stage_of[step];
            stages.widths.resize(stage + 1, 0);
            stages.widths[stage] += 1;
            for &wait in &waits_ended_by[step] {
                let Some(owner) = owners_of_waits[wait].take() else { continue };
                waits_left[owner] -= 1;
                if waits_left[owner] == 0 {
                    stages.stage_of[owner] = stage + 1;
                    stages.last_awaited[owner] = Some(step);
                    ready.push_back(owner);
                }
            }
        }
        stages
    }

    /// One step from each stage, up to `last`, each of which waits for the one before.
    pub fn chain_to(&self, last: usize) -> Vec<usize> {
        let mut chain: Vec<usize> = std::iter::successors(Some(last), |&step| self.last_awaited[step]).collect();
        chain.reverse();
        chain
    }

    /// How many of these steps each stage has, from their first stage to their last.
    pub fn widths_among(&self, steps: &[usize]) -> Vec<usize> {
        let stages = steps.iter().map(|&step| self.stage_of[step]);
        let (Some(first), Some(last)) = (stages.clone().min(), stages.clone().max()) else { return Vec::new() };
        let mut widths = vec![0; last - first + 1];
        for stage in stages {
            widths[stage - first] += 1;
        }
        widths
    }

    /// The long runs of stages that have one step each.
    pub fn narrow_stretches(&self) -> Vec<Range<usize>> {
        let mut stretches = Vec::new();
        let mut start = 0;
        for run in self.widths.chunk_by(|left, right| left == right) {
            if run[0] == 1 && run.len() >= SHORTEST_NARROW_STRETCH {
                stretches.push(start..start + run.len());
            }
            start += run.len();
        }
        stretches
    }
}
