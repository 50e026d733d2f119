//! What is known about which step comes after which. Proofs raise the lower bound and plays bring down the upper one,
//! until the two meet.

use fixedbitset::FixedBitSet;

use super::landmarks::Landmarks;
use super::listing::Listing;
use super::tour::Play;
use crate::engine::proof::Judge;

/// A *target* is a listed step, by its number, or else [the win](Self::win). Every set here has a bit for each target.
#[derive(Clone, Debug)]
pub struct Bounds {
    /// For each target, whether play can get there.
    pub is_possible: Vec<Option<bool>>,
    /// For each target, the steps that it is proved to come after.
    pub proved: Vec<FixedBitSet>,
    /// For each target, the steps that every play to it so far has taken.
    pub suspected: Vec<FixedBitSet>,
    /// Goes up whenever something is learnt.
    pub version: u64,
}

/// Can play get to some open target without this step?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    /// `None` asks whether play can get there at all.
    pub without: Option<usize>,
    /// The win is asked about apart from the steps, since only clicks that land count on the way to it.
    pub is_about_win: bool,
}

impl Bounds {
    pub fn bytes_for(listing: &Listing) -> usize {
        let targets = listing.count() + 1;
        2 * targets * targets.div_ceil(8)
    }

    pub fn new(judge: &Judge, listing: &Listing, landmarks: &Landmarks) -> Self {
        let model = &judge.flat.model;
        let targets = listing.count() + 1;
        let mut bounds = Self { is_possible: Vec::new(), proved: Vec::new(), suspected: Vec::new(), version: 0 };
        for target in 0..targets {
            let found = if target < listing.count() {
                landmarks.of_moves(model, listing, listing.moves_of(target))
            } else {
                let by_pointer = judge.goal_moves.iter().filter(|&&index| !model.needs_keys(&model.moves[index]));
                landmarks.of_moves(model, listing, by_pointer.copied())
            };
            bounds.is_possible.push(found.is_none().then_some(false));
            let mut proved = found.unwrap_or_else(|| FixedBitSet::with_capacity(targets));
            proved.remove(target);
            bounds.proved.push(proved);
            let mut suspected = FixedBitSet::with_capacity(targets);
            suspected.insert_range(..listing.count());
            suspected.remove(target);
            bounds.suspected.push(suspected);
        }
        bounds
    }

    pub fn win(&self) -> usize {
        self.is_possible.len() - 1
    }

    /// The steps that are proved to be possible. Each stands behind all that it is proved to come after.
    pub fn possible_steps(&self) -> Vec<usize> {
        let mut steps: Vec<usize> = (0..self.win()).filter(|&step| self.is_possible[step] == Some(true)).collect();
        steps.sort_by_cached_key(|&step| self.proved[step].count_ones(..));
        steps
    }

    /// Whether no win avoids the step.
    pub fn is_required(&self, step: usize) -> Option<bool> {
        let win = self.win();
        if self.proved[win][step] || self.is_possible[win] == Some(false) {
            Some(true)
        } else if self.suspected[win][step] {
            None
        } else {
            Some(false)
        }
    }

    /// How many steps the target may come after, beyond those that are proved.
    pub fn undecided_before(&self, target: usize) -> usize {
        self.suspected[target].difference_count(&self.proved[target])
    }

    pub fn is_settled(&self) -> bool {
        (0..=self.win()).all(|target| match self.is_possible[target] {
            Some(true) => self.undecided_before(target) == 0,
            Some(false) => true,
            None => false,
        })
    }

    /// The targets of which it isn't known whether play can get there without the step, or with `None`, at all.
    pub fn open_targets(&self, without: Option<usize>) -> FixedBitSet {
        let is_open = |target: usize| match without {
            None => self.is_possible[target].is_none(),
            Some(step) => {
                self.is_possible[target] == Some(true) && self.suspected[target][step] && !self.proved[target][step]
            }
        };
        let mut open = FixedBitSet::with_capacity(self.win() + 1);
        open.extend((0..=self.win()).filter(|&target| is_open(target)));
        open
    }

    pub fn targets_of(&self, question: Question) -> Vec<usize> {
        let open = self.open_targets(question.without);
        open.ones().filter(|&target| (target == self.win()) == question.is_about_win).collect()
    }

    /// Whether a play without the step `without` is proved never to take `step`.
    pub fn is_ruled_out(&self, step: usize, without: Option<usize>) -> bool {
        self.is_possible[step] == Some(false)
            || without.is_some_and(|without| step == without || self.proved[step][without])
    }

    /// Takes in a proof that play gets to none of the targets without the step, or with `None`, at all.
    pub fn rule_out(&mut self, targets: &[usize], without: Option<usize>) {
        self.version += 1;
        let Some(step) = without else {
            for &target in targets {
                self.is_possible[target] = Some(false);
            }
            return;
        };
        let mut earlier = self.proved[step].clone();
        earlier.insert(step);
        let later = FixedBitSet::from_iter(targets.iter().copied());
        for (target, proved) in self.proved.iter_mut().enumerate() {
            if later[target] || !proved.is_disjoint(&later) {
                proved.union_with(&earlier);
            }
        }
    }

    /// A step that the play found open comes after nothing that it hadn't taken by then.
    pub fn learn_from(&mut self, play: &Play, listing: &Listing) {
        let mut taken = FixedBitSet::with_capacity(self.win() + 1);
        let mut moves_read = 0;
        for sighting in &play.sightings {
            taken.extend(
                play.path[moves_read..sighting.moves_before].iter().filter_map(|&index| listing.numbers[index]),
            );
            moves_read = sighting.moves_before;
            self.note_reached(sighting.step, &taken);
            if sighting.wins {
                let mut with_last = taken.clone();
                with_last.insert(sighting.step);
                self.note_reached(self.win(), &with_last);
            }
        }
    }

    fn note_reached(&mut self, target: usize, taken: &FixedBitSet) {
        debug_assert!(self.proved[target].is_subset(taken), "a play contradicts a proof");
        if self.is_possible[target].is_none() || !self.suspected[target].is_subset(taken) {
            self.is_possible[target] = Some(true);
            self.suspected[target].intersect_with(taken);
            self.version += 1;
        }
    }
}
