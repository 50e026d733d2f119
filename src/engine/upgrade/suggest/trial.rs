//! Tries rules: on the samples, which is quick, or by a proof.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use super::Rule;
use super::conditions::Fit;
use super::samples;
use crate::engine::game::State;
use crate::engine::proof::{Horizon, Progress, Stopwatch};
use crate::engine::revision::{ChangeKind, Holdings, Loss, Term, UpgradeRule, holds};
use crate::engine::scene::{EndingIx, Literal, Scene, Step, Thing};
use crate::engine::upgrade::{History, Patch, PatchVerdict, Upgrade, Witness};

/// How many of the states just before a blamed save become samples too. They show where the trouble begins.
const STEPS_BACK: usize = 3;

pub struct Sample {
    pub state: State,
    pub holdings: Holdings<Thing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Conflict,
    /// It can't be won, or can meet a trap of its own.
    Stuck,
    LosesEnding,
}

pub struct Trial<'a> {
    pub history: &'a History,
    /// The patch that the rules are for, with those that it has already.
    pub patch: Arc<Patch>,
    pub time: Stopwatch,
    /// The steps of the old revision that the patch removes or changes.
    pub changed: HashSet<Step>,
    samples: Vec<Sample>,
    blamed: BTreeSet<usize>,
    /// Points of no return that only migrated saves meet.
    traps: Vec<Step>,
    /// The endings that no save may lose.
    open_endings: BTreeSet<EndingIx>,
    /// For each migrated state that has been judged: whether it is stuck or can meet one of the traps.
    stuck: RefCell<HashMap<State, bool>>,
    horizons: RefCell<HashMap<State, Rc<Horizon>>>,
}

impl<'a> Trial<'a> {
    pub fn new(history: &'a History, old: &Arc<Scene>, time: Stopwatch) -> Self {
        let patch = history.upgrade(old).patches[0].clone();
        let changes = patch.comparison.diff().changes.iter();
        let changes = changes.filter(|change| matches!(change.what, ChangeKind::Logic | ChangeKind::Removed));
        let changed: HashSet<Step> = changes.filter_map(|change| change.old?.as_step()).collect();
        let states = samples::collect(old, &history.judge_of(old), &changed, &time);
        let mut trial = Self {
            history,
            patch,
            time,
            changed,
            samples: Vec::new(),
            blamed: BTreeSet::new(),
            traps: Vec::new(),
            open_endings: BTreeSet::new(),
            stuck: RefCell::default(),
            horizons: RefCell::default(),
        };
        for state in [State::new(old)].into_iter().chain(states) {
            trial.add(state);
        }
        trial
    }

    /// The first is a new game.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The samples that the prover has found to be broken at some time.
    pub fn blamed(&self) -> impl Iterator<Item = usize> {
        self.blamed.iter().copied()
    }

    /// Returns its index among the samples.
    pub fn add_witness(&mut self, witness: &Witness) -> usize {
        let old = self.patch.old().clone();
        if let Some(route) = witness.route() {
            let judge = self.history.judge_of(&old);
            for length in route.len().saturating_sub(STEPS_BACK)..route.len() {
                let earlier = State::after(&old, &route[..length]);
                if let Some(state) = earlier.filter(|state| samples::is_healthy(&judge, state, &self.time)) {
                    self.add(state);
                }
            }
        }
        let index = self.add(witness.state.clone());
        self.blamed.insert(index);
        index
    }

    fn add(&mut self, state: State) -> usize {
        self.samples.iter().position(|sample| sample.state == state).unwrap_or_else(|| {
            self.samples.push(Sample { holdings: Holdings::of(self.patch.old(), &state), state });
            self.samples.len() - 1
        })
    }

    pub fn avoid(&mut self, trap: Option<Step>) {
        if let Some(trap) = trap.filter(|trap| !self.traps.contains(trap)) {
            self.traps.push(trap);
            self.stuck.get_mut().retain(|_, is_stuck| *is_stuck);
        }
    }

    pub fn keep_open(&mut self, ending: EndingIx, is_wanted: bool) {
        if is_wanted {
            self.open_endings.insert(ending);
        } else {
            self.open_endings.remove(&ending);
        }
    }

    pub fn written(&self, rules: &[Rule]) -> Vec<UpgradeRule> {
        rules.iter().map(|rule| rule.in_ids(self.patch.old(), self.patch.newer())).collect()
    }

    pub fn verdict(&self, rules: &[Rule]) -> PatchVerdict {
        self.history_with(rules).patch_verdict(self.patch.old(), &self.time.share(0.5))
    }

    fn history_with(&self, rules: &[Rule]) -> History {
        let all = [self.patch.written.clone(), self.written(rules)].concat();
        self.history.with_rules(self.patch.old().fingerprint().as_str(), &all)
    }

    pub fn upgrade(&self, rules: &[Rule]) -> Arc<Upgrade> {
        self.history_with(rules).upgrade(self.patch.old())
    }

    pub fn trouble(&self, rules: &[Rule], sample: usize) -> Option<Trouble> {
        self.trouble_under(&self.upgrade(rules), sample)
    }

    /// With `only_conflicts`, it doesn't search.
    pub fn trouble_within(&self, rules: &[Rule], sample: usize, only_conflicts: bool) -> Option<Trouble> {
        let upgrade = self.upgrade(rules);
        if only_conflicts && !upgrade.apply(&self.samples[sample].state).has_conflict() {
            return None;
        }
        self.trouble_under(&upgrade, sample)
    }

    pub fn trouble_under(&self, upgrade: &Upgrade, sample: usize) -> Option<Trouble> {
        let before = &self.samples[sample].state;
        let upgraded = upgrade.apply(before);
        if upgraded.has_conflict() {
            return Some(Trouble::Conflict);
        }
        if self.is_stuck(&upgraded.state) {
            return Some(Trouble::Stuck);
        }
        let states = [before, &upgraded.state];
        let loses = |&ending: &_| self.history.loses_ending(self.patch.old(), states, ending, &self.time) == Ok(true);
        self.open_endings.iter().any(loses).then_some(Trouble::LosesEnding)
    }

    /// What can't be decided in time counts as stuck, so that no rule rests on it.
    pub fn is_stuck(&self, migrated: &State) -> bool {
        if let Some(&known) = self.stuck.borrow().get(migrated) {
            return known;
        }
        let limits = self.time.share(0.05);
        let meets_a_trap = || {
            let Some(judge) = self.history.judge().get() else { return false };
            !self.traps.is_empty() && judge.way_into_trap(migrated, &self.traps, &limits) != Ok(None)
        };
        let is_stuck = match self.history.judge().progress(migrated, &limits) {
            Progress::Finished => false,
            Progress::Winnable => meets_a_trap(),
            Progress::Stuck | Progress::Lost | Progress::Undecided => true,
        };
        self.stuck.borrow_mut().insert(migrated.clone(), is_stuck);
        is_stuck
    }

    /// Whether every sample that is fine with the rules `before` is fine with those `after`.
    pub fn harms_nobody(&self, before: &[Rule], after: &[Rule]) -> bool {
        let before = self.upgrade(before);
        let after = self.upgrade(after);
        let is_harmed = |sample: usize| {
            let [was, is] = [&before, &after].map(|upgrade| upgrade.apply(&self.samples[sample].state));
            let gains_a_conflict = is.losses.iter().filter(|it| it.is_conflict()).count()
                > was.losses.iter().filter(|it| it.is_conflict()).count();
            let may_be_harmed = was.state != is.state || gains_a_conflict;
            may_be_harmed
                && (gains_a_conflict
                    || (self.trouble_under(&after, sample).is_some() && self.trouble_under(&before, sample).is_none()))
        };
        !self.blamed().chain(0..self.samples.len()).any(is_harmed)
    }

    /// A sample after the first patch of an upgrade, whose ids the rules' actions have.
    pub fn in_next(&self, upgrade: &Upgrade, sample: usize) -> State {
        upgrade.patches[0].apply(&self.samples[sample].holdings).holdings.to_state(self.patch.newer())
    }

    /// The conflicts that the first patch of an upgrade has for a sample.
    pub fn conflicts(&self, upgrade: &Upgrade, sample: usize) -> Vec<Loss> {
        let mut losses = upgrade.patches[0].apply(&self.samples[sample].holdings).losses;
        losses.retain(Loss::is_conflict);
        losses
    }

    /// What a state of the next revision can still get, at best.
    pub fn horizon(&self, state: &State) -> Option<Rc<Horizon>> {
        if let Some(known) = self.horizons.borrow().get(state) {
            return Some(known.clone());
        }
        let horizon = Rc::new(self.history.judge_of(self.patch.newer()).get()?.horizon(state));
        self.horizons.borrow_mut().insert(state.clone(), horizon.clone());
        Some(horizon)
    }

    /// Whether the action gives an item or a flag that the sample can no longer get.
    pub fn has_lost(&self, rules: &[Rule], sample: usize, action: &Term<Thing>) -> bool {
        self.is_lost(&self.in_next(&self.upgrade(rules), sample), action)
    }

    fn is_lost(&self, state: &State, action: &Term<Thing>) -> bool {
        let switch = action.thing().and_then(|&thing| self.patch.newer().switch_of(thing));
        let lost = switch.zip(self.horizon(state));
        action.is_so && lost.is_some_and(|(switch, horizon)| horizon.lost.contains(&Literal { switch, on: true }))
    }

    /// For each sample, whether it is right to give it a thing: only if it can't get that for itself.
    pub fn fits_by_loss(&self, rules: &[Rule], action: Term<Thing>) -> Vec<Fit> {
        let upgrade = self.upgrade(rules);
        let fit = |sample: usize| {
            let state = self.in_next(&upgrade, sample);
            if action.thing().is_some_and(|&thing| state.has(self.patch.newer(), thing)) {
                Fit::Same
            } else if sample == 0 || (state.ending().is_none() && !self.is_lost(&state, &action)) {
                Fit::Wrong
            } else if self.trouble_under(&upgrade, sample).is_some() {
                Fit::Needed
            } else {
                Fit::Idle
            }
        };
        (0..self.samples.len()).map(fit).collect()
    }

    /// For each sample, whether it is right to do this to it: only if it is broken.
    pub fn fits_by_outcome(&self, rules: &[Rule], actions: &[Term<Thing>]) -> Vec<Fit> {
        let without = self.upgrade(rules);
        let with = self.upgrade(&and_for_everyone(rules, actions));
        let fit = |sample: usize| {
            if self.in_next(&with, sample) == self.in_next(&without, sample) {
                Fit::Same
            } else if sample == 0 || self.trouble_under(&without, sample).is_none() {
                Fit::Wrong
            } else if self.trouble_under(&with, sample).is_none() {
                Fit::Needed
            } else {
                Fit::Idle
            }
        };
        (0..self.samples.len()).map(fit).collect()
    }

    pub fn meets(&self, sample: usize, conditions: &[Term<Thing>]) -> bool {
        conditions.iter().all(|term| holds(self.patch.bridge(), term, &self.samples[sample].holdings))
    }

    /// Whether a rule does something even without actions.
    pub fn settles_something(&self, rule: &Rule) -> bool {
        let named = rule.conditions.iter().filter(|term| term.is_so).filter_map(Term::thing);
        named.copied().any(|thing| self.patch.is_at_stake(thing))
    }
}

/// The rules, and one more that does this to every save.
pub fn and_for_everyone(rules: &[Rule], actions: &[Term<Thing>]) -> Vec<Rule> {
    [rules, &[Rule { conditions: Vec::new(), actions: actions.to_vec() }]].concat()
}
