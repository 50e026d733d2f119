//! Finds the upgrade rules that make a patch safe.
//!
//! It takes a save that the patch breaks, finds the least that mends it, and widens that to as many saves as it is
//! right for. Then it proves again. At the end it drops whatever turns out not to be needed.

mod conditions;
mod conflicts;
mod remedies;
mod samples;
mod trial;

use std::sync::Arc;

use super::history::History;
use super::verdict::{OldSaves, PatchVerdict};
use crate::engine::proof::{Limits, Stopwatch};
use crate::engine::revision::{Term, UpgradeRule};
use crate::engine::scene::{Scene, Thing};
use conditions::Fit;
use trial::{Trial, Trouble};

/// Past this many rules, nobody would read them, and the search has gone astray.
const MOST_RULES: usize = 60;
const MOST_MENDS: usize = 200;

type Rule = UpgradeRule<Thing>;

#[derive(Clone, Debug)]
pub struct Suggestion {
    /// They go after the rules that the release has.
    pub added: Vec<UpgradeRule>,
    /// With those added.
    pub verdict: PatchVerdict,
}

struct Search<'a> {
    trial: Trial<'a>,
    rules: Vec<Rule>,
    mends: usize,
}

impl History {
    /// Rules that leave `old` and make the patch safe. When it can't finish, it returns those that help.
    pub fn suggest(&self, old: &Arc<Scene>, limits: &Limits) -> Suggestion {
        let time = Stopwatch::start(limits);
        let verdict = self.patch_verdict(old, &time.share(0.5));
        let has_work = verdict.breach().is_some() || !verdict.closed_endings.is_empty();
        if !has_work || old.game_id() != self.scene().game_id() {
            return Suggestion { added: Vec::new(), verdict };
        }
        let mut search = Search { trial: Trial::new(self, old, time), rules: Vec::new(), mends: 0 };
        let verdict = search.make_safe(verdict);
        let verdict = search.reopen_endings(verdict);
        let verdict = search.drop_needless(verdict);
        Suggestion { added: search.trial.written(&search.rules), verdict }
    }
}

impl Search<'_> {
    fn make_safe(&mut self, mut verdict: PatchVerdict) -> PatchVerdict {
        while let Some(breach) = verdict.breach() {
            self.trial.avoid(breach.trap());
            let sample = self.trial.add_witness(&breach.save);
            let before = self.rules.clone();
            self.mend_samples();
            let is_mended = self.trial.trouble(&self.rules, sample).is_none();
            if self.rules != before {
                verdict = self.trial.verdict(&self.rules);
            }
            if !is_mended || self.rules == before {
                break;
            }
        }
        verdict
    }

    /// Each ending gets a try of its own, which is taken back unless the patch stays safe and fewer are closed.
    fn reopen_endings(&mut self, mut verdict: PatchVerdict) -> PatchVerdict {
        if verdict.old_saves() != OldSaves::Safe {
            return verdict;
        }
        for ending in Vec::from_iter(verdict.closed_endings.iter().map(|closed| closed.ending)) {
            let before = self.rules.clone();
            let mut latest = verdict.clone();
            self.trial.keep_open(ending, true);
            while let Some(closed) = latest.closed_endings.iter().find(|closed| closed.ending == ending) {
                self.trial.add_witness(&closed.save);
                let so_far = self.rules.clone();
                self.mend_samples();
                if self.rules == so_far {
                    break;
                }
                let proved = self.trial.verdict(&self.rules);
                latest = self.make_safe(proved);
            }
            if is_as_good(&latest, &verdict) && latest.closed_endings.len() < verdict.closed_endings.len() {
                verdict = latest;
            } else {
                self.rules = before;
                self.trial.keep_open(ending, false);
            }
        }
        verdict
    }

    /// Mends every sample that it can, conflicts first.
    fn mend_samples(&mut self) {
        for only_conflicts in [true, false] {
            let mut sample = 0;
            while sample < self.trial.samples().len() && self.may_go_on() {
                let is_changed = match self.trial.trouble_within(&self.rules, sample, only_conflicts) {
                    Some(Trouble::Conflict) => self.settle(sample),
                    Some(trouble) => self.mend(sample, trouble),
                    None => false,
                };
                self.mends += usize::from(is_changed);
                sample += usize::from(!is_changed);
            }
        }
    }

    fn may_go_on(&self) -> bool {
        self.rules.len() < MOST_RULES && self.mends < MOST_MENDS && self.trial.time.is_left()
    }

    /// Returns whether the rules changed.
    fn settle(&mut self, sample: usize) -> bool {
        let Some(rule) = conflicts::settling_rule(&self.trial, &self.rules, sample) else { return false };
        if self.rules.contains(&rule) {
            return false;
        }
        // A later rule wins, and one for a whole room must not undo one for an ending in it.
        let place = if rule.conditions.iter().all(|term| matches!(term.thing(), Some(Thing::Room(_)))) {
            0
        } else {
            self.rules.len()
        };
        self.rules.insert(place, rule);
        true
    }

    /// Returns whether the rules changed.
    fn mend(&mut self, sample: usize, trouble: Trouble) -> bool {
        let Some(actions) = remedies::find(&self.trial, &self.rules, sample, trouble) else { return false };
        let before = self.rules.clone();
        // Things that were lost may each have a cause of their own.
        let is_lost = |action: &Term<Thing>| self.trial.has_lost(&before, sample, action);
        if actions.iter().all(is_lost) {
            for &action in &actions {
                self.give_to_those_who_lost(action, sample);
            }
            if self.trial.trouble(&self.rules, sample).is_none() && self.trial.harms_nobody(&before, &self.rules) {
                return true;
            }
            self.rules = before;
        }
        let fits = self.trial.fits_by_outcome(&self.rules, &actions);
        let Some(conditions) = conditions::learn(&self.trial, &self.rules, &fits, sample, &actions) else {
            return false;
        };
        match self.rules.last_mut() {
            Some(last) if last.conditions == conditions => last.actions.extend(actions),
            _ => self.rules.push(Rule { conditions, actions }),
        }
        true
    }

    /// Works out afresh who gets a thing, since one condition may now cover what several did.
    fn give_to_those_who_lost(&mut self, action: Term<Thing>, sample: usize) {
        for rule in &mut self.rules {
            rule.actions.retain(|other| *other != action);
        }
        self.rules.retain(|rule| !rule.actions.is_empty() || self.trial.settles_something(rule));
        let mut fits = self.trial.fits_by_loss(&self.rules, action);
        let mut next = Some(sample);
        while let Some(sample) = next {
            fits[sample] = Fit::Needed;
            let Some(conditions) = conditions::learn(&self.trial, &self.rules, &fits, sample, &[action]) else {
                return;
            };
            for (index, fit) in fits.iter_mut().enumerate() {
                if self.trial.meets(index, &conditions) {
                    *fit = Fit::Same;
                }
            }
            match self.rules.iter_mut().find(|rule| rule.conditions == conditions) {
                Some(rule) => rule.actions.push(action),
                None => self.rules.push(Rule { conditions, actions: vec![action] }),
            }
            // Only a save that the prover or a mend has blamed is sure to need it.
            next = self.trial.blamed().find(|&index| fits[index] == Fit::Needed);
        }
    }

    /// A sample that breaks without a rule shows that it is needed. Otherwise the prover decides.
    fn drop_needless(&mut self, mut verdict: PatchVerdict) -> PatchVerdict {
        for index in (0..self.rules.len()).rev() {
            let mut fewer = self.rules.clone();
            fewer.remove(index);
            if self.adopt_if_as_good(fewer, &mut verdict) {
                continue;
            }
            for action in (0..self.rules[index].actions.len()).rev() {
                let mut simpler = self.rules.clone();
                // A player who has won could win again, but shouldn't have to.
                if matches!(simpler[index].actions.remove(action).thing(), Some(Thing::Ending(_))) {
                    continue;
                }
                if !simpler[index].actions.is_empty() || self.trial.settles_something(&simpler[index]) {
                    self.adopt_if_as_good(simpler, &mut verdict);
                }
            }
        }
        verdict
    }

    fn adopt_if_as_good(&mut self, rules: Vec<Rule>, verdict: &mut PatchVerdict) -> bool {
        if !self.trial.time.is_left() || !self.trial.harms_nobody(&self.rules, &rules) {
            return false;
        }
        let proved = self.trial.verdict(&rules);
        let is_adopted = is_as_good(&proved, verdict);
        if is_adopted {
            self.rules = rules;
            *verdict = proved;
        }
        is_adopted
    }
}

fn is_as_good(ours: &PatchVerdict, theirs: &PatchVerdict) -> bool {
    let was_closed = |ending| theirs.closed_endings.iter().any(|closed| closed.ending == ending);
    ours.old_saves() <= theirs.old_saves()
        && ours.old_saves() != OldSaves::Undecided
        && ours.closed_endings.iter().all(|closed| was_closed(closed.ending))
}
