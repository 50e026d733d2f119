//! The step from one release to the next: its renames, and its upgrade rules.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::sentence::rule_sentence;
use crate::engine::game::{Overlaps, State};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::revision::{
    Bridge, Cause, Diff, Holdings, Loss, Mapping, RevisionName, Subject, Term, Transferred, UpgradeRule, holds,
    transfer,
};
use crate::engine::scene::{HotspotIx, Kind, Scene, Thing};

/// Two revisions side by side.
#[derive(Debug)]
pub struct Comparison {
    pub bridge: Bridge,
    diff: OnceLock<Arc<Diff>>,
    changes_play: OnceLock<bool>,
    /// For each new thing, the old ones that became it.
    sources: OnceLock<HashMap<Thing, SmallVec<[Thing; 1]>>>,
}

#[derive(Debug)]
pub struct Patch {
    pub comparison: Arc<Comparison>,
    /// The name of the revision that it leaves.
    pub leaves: RevisionName,
    /// The rules as they are written.
    pub written: Vec<UpgradeRule>,
    /// One for each written rule. Of an invalid one, only the conditions are left, so that its saves can be held back.
    pub(super) rules: Vec<UpgradeRule<Thing>>,
    pub invalid: Vec<InvalidRule>,
    pub(super) may_conflict: OnceLock<bool>,
}

/// A rule that can't be applied, because of one of its terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidRule {
    pub index: usize,
    pub side: Side,
    pub term: Term,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    If,
    Then,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    UnknownId,
    NotOneShot,
    NotAllowedHere,
}

impl Comparison {
    pub fn new(bridge: Bridge) -> Self {
        Self { bridge, diff: OnceLock::new(), changes_play: OnceLock::new(), sources: OnceLock::new() }
    }

    pub fn diff(&self) -> &Arc<Diff> {
        self.diff.get_or_init(|| self.bridge.diff().into())
    }

    /// False if every state has a place in the new revision, and the same future there.
    pub fn changes_play(&self) -> bool {
        let bridge = &self.bridge;
        *self.changes_play.get_or_init(|| {
            !bridge.doubts().is_empty()
                || self.diff().changes_logic()
                || bridge.old().everything().any(|thing| bridge.is_merged(thing))
                || !self.covers_the_same()
        })
    }

    pub fn sources(&self, new: Thing) -> &[Thing] {
        let sources = self.sources.get_or_init(|| {
            let mut sources: HashMap<Thing, SmallVec<[Thing; 1]>> = HashMap::default();
            for old in self.bridge.old().everything() {
                if let Some(now) = self.bridge.kept(old) {
                    sources.entry(now).or_default().push(old);
                }
            }
            sources
        });
        sources.get(&new).map_or(&[], |found| found)
    }

    fn covers_the_same(&self) -> bool {
        let became = |hotspot: HotspotIx| match self.bridge.kept(hotspot) {
            Some(Thing::Hotspot(now)) => Some(now),
            _ => None,
        };
        match [self.bridge.old(), self.bridge.newer()].map(|scene| Overlaps::of(scene)) {
            [Ok(before), Ok(after)] => before.is_same_in(&after, became),
            _ => false,
        }
    }
}

impl Patch {
    pub fn new(comparison: Arc<Comparison>, leaves: RevisionName, written: Vec<UpgradeRule>) -> Self {
        let old = comparison.bridge.old();
        let mut rules = Vec::new();
        let mut invalid = Vec::new();
        for (index, rule) in written.iter().enumerate() {
            match check_rule(index, rule, old, comparison.bridge.newer()) {
                Ok(checked) => rules.push(checked),
                Err(fault) => {
                    let start = Thing::from(old.start_room());
                    let never = vec![Term::new(start, true), Term::new(start, false)];
                    let conditions = check_terms(index, Side::If, &rule.conditions, old).unwrap_or(never);
                    rules.push(UpgradeRule { conditions, actions: Vec::new() });
                    invalid.push(fault);
                }
            }
        }
        Self { comparison, leaves, written, rules, invalid, may_conflict: OnceLock::new() }
    }

    pub fn bridge(&self) -> &Bridge {
        &self.comparison.bridge
    }

    pub fn old(&self) -> &Arc<Scene> {
        self.bridge().old()
    }

    pub fn newer(&self) -> &Arc<Scene> {
        self.bridge().newer()
    }

    pub fn changes_play(&self) -> bool {
        !self.rules.is_empty() || self.comparison.changes_play()
    }

    /// Whether a save that has this old thing is in conflict, unless a rule settles it.
    pub fn is_at_stake(&self, thing: Thing) -> bool {
        match (thing.kind(), self.bridge().now(&thing)) {
            (Kind::Item | Kind::Flag, Err(_)) => true,
            (Kind::Hotspot | Kind::Node | Kind::Choice, Err(cause)) => matches!(cause, Cause::Unsure(_)),
            _ => false,
        }
    }

    /// One for each invalid rule.
    pub fn problems(&self) -> Vec<Problem> {
        self.invalid.iter().map(|invalid| invalid.explain(&self.leaves)).collect()
    }

    pub fn is_valid(&self, rule: usize) -> bool {
        self.invalid.iter().all(|invalid| invalid.index != rule)
    }

    /// Whether the rule with this index matches a save of the old revision.
    pub fn matches(&self, rule: usize, state: &State) -> bool {
        let holdings = Holdings::of(self.old(), state);
        self.rules[rule].conditions.iter().all(|term| holds(self.bridge(), term, &holdings))
    }

    /// The rule with this index, in plain words.
    pub fn sentence(&self, rule: usize) -> String {
        rule_sentence(&self.written[rule], self.bridge())
    }

    /// A player whose room is lost is put in one that led to it.
    pub fn apply(&self, old: &Holdings<Thing>) -> Transferred<Thing> {
        let mut transferred = transfer(self.bridge(), &self.rules, old);
        let Some(room) = old.room else { return transferred };
        transferred.holdings.room.get_or_insert_with(|| self.bridge().room_instead_of(room).into());
        let held_back = transferred.matched.iter().filter(|&&rule| !self.is_valid(rule));
        transferred.losses.extend(held_back.map(|&rule| Loss { thing: room, cause: Cause::BadRule(rule) }));
        transferred
    }
}

/// The rule in the things of the two revisions. `index` is its place in its list.
pub fn check_rule(
    index: usize,
    rule: &UpgradeRule,
    old: &Scene,
    new: &Scene,
) -> Result<UpgradeRule<Thing>, InvalidRule> {
    Ok(UpgradeRule {
        conditions: check_terms(index, Side::If, &rule.conditions, old)?,
        actions: check_terms(index, Side::Then, &rule.actions, new)?,
    })
}

fn check_terms(index: usize, side: Side, terms: &[Term], scene: &Scene) -> Result<Vec<Term<Thing>>, InvalidRule> {
    let check = |term: &Term| {
        let invalid = |fault: Fault| InvalidRule { index, side, term: term.clone(), fault };
        if !is_allowed(side, term) {
            return Err(invalid(Fault::NotAllowedHere));
        }
        let found = term.map(|id| id.find(scene)).ok_or_else(|| invalid(Fault::UnknownId))?;
        let step = found.thing().and_then(|thing| thing.as_step());
        if side == Side::Then && step.is_some_and(|step| !scene.rule(step).once) {
            return Err(invalid(Fault::NotOneShot));
        }
        Ok(found)
    };
    terms.iter().map(check).collect()
}

fn is_allowed(side: Side, term: &Term) -> bool {
    match (side, &term.subject) {
        (Side::If, Subject::Thing(_) | Subject::Line(_)) => true,
        (Side::If, Subject::AnyDialogue | Subject::AnyEnding) => false,
        (Side::Then, Subject::Line(_)) => false,
        (Side::Then, Subject::AnyDialogue | Subject::AnyEnding) => true,
        (Side::Then, Subject::Thing(id)) => match id.kind {
            Kind::Node => false,
            Kind::Room => term.is_so,
            Kind::Dialogue => !term.is_so,
            _ => true,
        },
    }
}

impl InvalidRule {
    /// `leaves` names the release that the rule belongs to.
    pub fn explain(&self, leaves: &RevisionName) -> Problem {
        let term = quote(&self.term.to_string());
        let cause = match (self.fault, self.side) {
            (Fault::UnknownId, Side::If) => format!("{term} names something that {leaves} doesn't have"),
            (Fault::UnknownId, Side::Then) => format!("{term} names something that the next version doesn't have"),
            (Fault::NotOneShot, _) => format!("{term} can be taken again and again, so a save has no record of it"),
            (Fault::NotAllowedHere, Side::If) => format!("{term} needs an id to stand in its “if”"),
            (Fault::NotAllowedHere, Side::Then) => format!("{term} can't stand in its “then”"),
        };
        Problem::new(Code::BadRule, format!("Upgrade rule {} of {leaves} is invalid: {cause}.", self.index + 1))
    }
}
