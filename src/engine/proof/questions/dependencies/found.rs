//! The bounds, in the scene's terms.

use std::sync::Arc;

use foldhash::HashMap;

use super::alternatives::Alternatives;
use super::bounds::Bounds;
use super::landmarks::Landmarks;
use super::listing::Listing;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::{Judge, Stop};
use crate::engine::scene::Step;

/// What is proved about how the steps that bear on an ending depend on each other.
#[derive(Debug, Default)]
pub struct Dependencies {
    /// Those that are proved to be possible. Each stands behind all that it comes after.
    pub steps: Vec<Dependent>,
    pub is_winnable: Option<bool>,
    /// How many more steps may be possible.
    pub undecided_steps: usize,
    /// Whether nothing is missing.
    pub complete: bool,
    /// What cut the work short. `None` if it is complete or still running.
    pub stop: Option<Stop>,
    positions: HashMap<Step, usize>,
    /// `None` if the limits didn't allow for a start.
    pub(super) basis: Option<Basis>,
}

/// A step, and what it depends on. Other steps are named by their positions in [`Dependencies::steps`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependent {
    pub step: Step,
    /// Whether no win avoids it.
    pub required: Option<bool>,
    /// The nearest steps without which no play takes it.
    pub after: Vec<usize>,
    /// Those of `after` that a step may yet turn out to lie behind.
    pub maybe_not_nearest: Vec<usize>,
    /// No play takes it without one step of each of these sets.
    pub either: Vec<Vec<usize>>,
    /// How many more steps it may come after.
    pub undecided: usize,
}

#[derive(Debug)]
pub(super) struct Basis {
    pub judge: Arc<Judge>,
    pub listing: Arc<Listing>,
    pub landmarks: Arc<Landmarks>,
    pub bounds: Bounds,
    /// For each position, the step's number in the listing.
    pub numbers: Vec<usize>,
}

impl Dependencies {
    /// For when nothing could be worked out.
    pub fn undecided(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::default() }
    }

    pub(super) fn read_off(basis: Basis, stop: Option<Stop>, budget: &Budget) -> Self {
        let Basis { judge, listing, bounds, numbers, .. } = &basis;
        let flat = &judge.flat;
        let mut steps = Vec::new();
        for (position, &number) in numbers.iter().enumerate() {
            let after = basis.nearest_before(position);
            let may_lie_between = |earlier: &usize| {
                bounds.suspected[number].ones().any(|between| bounds.suspected[between][numbers[*earlier]])
            };
            steps.push(Dependent {
                step: flat.steps[listing.steps[number]],
                required: bounds.is_required(number),
                maybe_not_nearest: after.iter().copied().filter(may_lie_between).collect(),
                after,
                either: Vec::new(),
                undecided: bounds.undecided_before(number),
            });
        }
        let cut_short = basis.add_alternatives(&mut steps, budget).err();
        let complete = bounds.is_settled() && cut_short.is_none();
        Self {
            positions: steps.iter().enumerate().map(|(position, found)| (found.step, position)).collect(),
            steps,
            is_winnable: bounds.is_possible[bounds.win()],
            undecided_steps: bounds.is_possible[..bounds.win()].iter().filter(|known| known.is_none()).count(),
            complete,
            stop: if complete { None } else { stop.or(cut_short) },
            basis: Some(basis),
        }
    }

    pub fn position_of(&self, step: Step) -> Option<usize> {
        self.positions.get(&step).copied()
    }

    /// Whether it is proved that no play takes the step at `later` without having taken the one at `earlier`.
    pub fn comes_after(&self, later: usize, earlier: usize) -> bool {
        self.basis.as_ref().is_some_and(|basis| basis.bounds.proved[basis.numbers[later]][basis.numbers[earlier]])
    }
}

impl Basis {
    fn nearest_before(&self, position: usize) -> Vec<usize> {
        let proved = &self.bounds.proved;
        let mut left = proved[self.numbers[position]].clone();
        let mut nearest = Vec::new();
        for (earlier, &number) in self.numbers[..position].iter().enumerate().rev() {
            if left[number] {
                nearest.push(earlier);
                left.difference_with(&proved[number]);
            }
        }
        nearest.reverse();
        nearest
    }

    fn add_alternatives(&self, steps: &mut [Dependent], budget: &Budget) -> Result<(), Stop> {
        let alternatives = Alternatives::new(&self.judge.flat.model, &self.listing, &self.bounds, budget)?;
        let positions: HashMap<usize, usize> = self.numbers.iter().copied().zip(0..).collect();
        for (found, &number) in steps.iter_mut().zip(&self.numbers) {
            budget.check(0)?;
            for set in alternatives.before(number) {
                let mut set: Vec<usize> = set.iter().map(|number| positions[number]).collect();
                set.sort_unstable();
                found.either.push(set);
            }
        }
        Ok(())
    }
}
