//! What each upgrade rule of a release is good for.

use std::sync::Arc;

use super::effect::{held_thing, holdings_at, is_never_recorded};
use super::eras::Lineage;
use super::history::History;
use super::patch::{InvalidRule, Patch};
use super::verdict::{OldSaves, PatchVerdict, Witness};
use crate::engine::game::State;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Limits, Stop, Stopwatch};
use crate::engine::revision::holds;
use crate::engine::scene::Thing;

#[derive(Clone, Debug)]
pub struct RuleReview {
    pub patch: Arc<Patch>,
    pub index: usize,
    pub rule_use: RuleUse,
    pub example: Option<Example>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleUse {
    /// Without it the example breaks, or loses an ending.
    Needed,
    /// It matches the example. Whether it is needed can only be told once the patch is proved safe.
    Matches,
    NotNeeded,
    NeverMatches,
    Invalid(InvalidRule),
    Undecided,
}

/// A save that a rule matches.
#[derive(Clone, Debug)]
pub struct Example {
    pub save: Witness,
    /// The save in the next revision, without the rule and with it.
    pub without: State,
    pub with: State,
}

impl RuleReview {
    /// What is wrong with the rule, if anything.
    pub fn problem(&self) -> Option<Problem> {
        let rule = format!("Upgrade rule {} of {}", self.index + 1, self.patch.leaves);
        Some(match &self.rule_use {
            RuleUse::Invalid(invalid) => invalid.explain(&self.patch.leaves),
            RuleUse::NeverMatches => {
                Problem::new(Code::RuleNeverMatches, format!("{rule} never matches: no player can have such a save."))
            }
            RuleUse::NotNeeded => {
                Problem::new(Code::RuleNotNeeded, format!("{rule} isn't needed: the patch is just as safe without it."))
            }
            RuleUse::Needed | RuleUse::Matches | RuleUse::Undecided => return None,
        })
    }
}

impl History {
    /// One review for each rule that leaves the revision of the `verdict`.
    pub fn review_rules(&self, verdict: &PatchVerdict, limits: &Limits) -> Vec<RuleReview> {
        if verdict.old_saves() == OldSaves::Current {
            return Vec::new();
        }
        let patch = self.upgrade(&verdict.old).patches[0].clone();
        let time = Stopwatch::start(limits);
        (0..patch.written.len()).map(|index| self.review_rule(&patch, index, verdict, &time)).collect()
    }

    fn review_rule(&self, patch: &Arc<Patch>, index: usize, verdict: &PatchVerdict, time: &Stopwatch) -> RuleReview {
        let unexplained = |rule_use| RuleReview { patch: patch.clone(), index, rule_use, example: None };
        if let Some(invalid) = patch.invalid.iter().find(|invalid| invalid.index == index) {
            return unexplained(RuleUse::Invalid(invalid.clone()));
        }
        if !time.is_left() {
            return unexplained(RuleUse::Undecided);
        }
        let mut others = patch.written.clone();
        others.remove(index);
        let without = self.with_rules(patch.old().fingerprint().as_str(), &others);
        let (rule_use, save) = self.use_of(patch, index, &without, verdict, time);
        let in_next = |history: &Self, save: &Witness| {
            history.upgrade_between(patch.old(), patch.newer()).apply(&save.state).state
        };
        let example = save.map(|save| Example { without: in_next(&without, &save), with: in_next(self, &save), save });
        RuleReview { patch: patch.clone(), index, rule_use, example }
    }

    fn use_of(
        &self,
        patch: &Patch,
        index: usize,
        without: &Self,
        verdict: &PatchVerdict,
        time: &Stopwatch,
    ) -> (RuleUse, Option<Witness>) {
        let mut rule_use = RuleUse::Matches;
        if verdict.old_saves() == OldSaves::Safe {
            let other = without.patch_verdict(patch.old(), &time.left());
            let is_open = |ending| verdict.closed_endings.iter().all(|closed| closed.ending != ending);
            let closed = other.closed_endings.iter().find(|closed| is_open(closed.ending));
            if let Some(save) = other.breach().map(|breach| &breach.save).or(closed.map(|closed| &closed.save)) {
                return (RuleUse::Needed, Some(save.clone()));
            }
            rule_use = if other.old_saves() == OldSaves::Safe { RuleUse::NotNeeded } else { RuleUse::Undecided };
        }
        match self.matching_save(patch, index, &time.left()) {
            Ok(Some(save)) => (rule_use, Some(save)),
            Ok(None) => (RuleUse::NeverMatches, None),
            Err(_) if rule_use == RuleUse::NotNeeded => (rule_use, None),
            Err(_) => (RuleUse::Undecided, None),
        }
    }

    /// A save that some player of the old revision can hold, and that the rule matches.
    fn matching_save(&self, patch: &Patch, index: usize, limits: &Limits) -> Result<Option<Witness>, Stop> {
        let conditions = &patch.rules[index].conditions;
        let mut things: Vec<(Thing, bool)> =
            conditions.iter().filter_map(|it| Some((held_thing(it)?, it.is_so))).collect();
        let old = patch.old();
        if things.iter().any(|&(thing, is_had)| is_had && is_never_recorded(old, thing)) {
            return Ok(None);
        }
        things.retain(|&(thing, _)| !is_never_recorded(old, thing));
        let fits = |location| {
            let mut about_places = conditions.iter().filter(|term| held_thing(term).is_none());
            about_places.all(|term| holds(patch.bridge(), term, &holdings_at(location)))
        };
        let mut lineage = Lineage::through(self, old).map_err(|_| Stop::Cancelled)?;
        let asked: Vec<Thing> = things.iter().map(|&(thing, _)| thing).collect();
        let story = lineage.eras(&asked, limits)?.save_with(&things, fits, limits)?;
        story.map(|story| lineage.witness(story).ok_or_else(Stop::bug)).transpose()
    }
}
