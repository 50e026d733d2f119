//! Which steps one game has behind it, and which are open to it now.

use fixedbitset::FixedBitSet;

use super::found::{Basis, Dependencies};
use crate::engine::game::State;
use crate::engine::proof::model::{Fact, Lit, Move, Point, Relaxation, Walker};
use crate::engine::scene::{Step, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It was taken, or no play gets to this state without it.
    Done,
    /// The player only has to walk there.
    Open,
    NotYet,
    /// It can't be taken any more.
    Closed,
}

impl Dependencies {
    /// How each step stands. A state doesn't record every click, so `played` may name steps that led to it.
    pub fn standings(&self, state: &State, played: &[Step]) -> Vec<Standing> {
        let Some(basis) = &self.basis else { return Vec::new() };
        let point = basis.judge.point(state);
        let done = self.done(basis, state, &point, played);
        let mut open = FixedBitSet::new();
        let mut in_reach = FixedBitSet::new();
        if state.ending().is_none() {
            open = open_steps(basis, &point, &done);
            let moves = Relaxation::new(&basis.judge.flat.model).all_from(&point).moves;
            in_reach = moves.into_iter().filter_map(|index| basis.listing.numbers[index]).collect();
        }
        let standing = |&number: &usize| match (done[number], open[number], in_reach[number]) {
            (true, ..) => Standing::Done,
            (_, true, _) => Standing::Open,
            (.., true) => Standing::NotYet,
            _ => Standing::Closed,
        };
        basis.numbers.iter().map(standing).collect()
    }

    fn done(&self, basis: &Basis, state: &State, point: &Point, played: &[Step]) -> FixedBitSet {
        let mut done = FixedBitSet::with_capacity(basis.listing.count() + 1);
        // The relaxed game doesn't count what the step that ends the game gives.
        let may_be_from_ending = |lit: &Lit| {
            let mut here = basis.judge.flat.model.leaving(point.place);
            state.ending().is_some() && here.any(|(_, action)| action.is_goal() && action.writes.contains(lit))
        };
        let held = point.bits.ones().map(|var| Lit::new(var, true));
        let facts = held.filter(|lit| !may_be_from_ending(lit)).map(Fact::Holds);
        for landmarks in facts.chain([Fact::At(point.place)]).filter_map(|fact| basis.landmarks.of_fact(fact)) {
            done.union_with(&landmarks);
        }
        let recorded = self.steps.iter().map(|found| found.step).filter(|&step| state.has_taken(step));
        let taken = recorded.chain(played.iter().copied()).chain(ending_step(basis, state));
        done.extend(taken.filter_map(|step| self.position_of(step)).map(|position| basis.numbers[position]));
        for number in done.clone().ones() {
            done.union_with(&basis.bounds.proved[number]);
        }
        done
    }
}

/// The step that ended the game, if only one can have.
fn ending_step(basis: &Basis, state: &State) -> Option<Step> {
    let scene = basis.judge.scene();
    let ending = Target::End(state.ending()?);
    let mut steps = scene.children(state.room()).map(Step::Click).filter(|&step| scene.rule(step).target == ending);
    match (steps.next(), steps.next()) {
        (Some(only), None) => Some(only),
        _ => None,
    }
}

fn open_steps(basis: &Basis, point: &Point, done: &FixedBitSet) -> FixedBitSet {
    let model = &basis.judge.flat.model;
    let listing = &basis.listing;
    let is_walk = |index: usize, action: &Move| {
        let is_old_news = |step: usize| done[step] && point.holds_all(&action.writes);
        !listing.is_detour[index] && point.holds_all(&action.needs) && listing.numbers[index].is_none_or(is_old_news)
    };
    let mut open = FixedBitSet::with_capacity(listing.count());
    Walker::new(model).explore(model, point.place, is_walk, |place| {
        let allowed = model.leaving(place).filter(|(_, action)| point.holds_all(&action.needs));
        open.extend(allowed.filter_map(|(index, _)| listing.numbers[index]));
        None::<()>
    });
    open
}
