//! The way of an old revision's saves to a newer one: through each release in between, or else directly.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::patch::{Comparison, Patch};
use crate::engine::game::State;
use crate::engine::problem::words::{self, quote};
use crate::engine::problem::{Code, Problem};
use crate::engine::revision::{Cause, Doubt, Holdings, Loss, RevisionName, settles};
use crate::engine::scene::{Scene, Thing};

type MakePatch = Box<dyn FnOnce() -> Arc<Patch> + Send>;

pub struct Upgrade {
    /// In order, and never empty.
    pub patches: Vec<Arc<Patch>>,
    /// The renames alone, from the first revision to the last. Only a chain of several patches has it.
    direct: Option<LazyLock<Arc<Patch>, MakePatch>>,
    /// Set when rules on the way can't be applied, since the scene of a release can't be found.
    pub gap: Option<Problem>,
}

/// A state after an upgrade.
#[derive(Clone, Debug)]
pub struct Upgraded {
    /// Obeys the save rules, whatever had to be left out.
    pub state: State,
    /// What has no place, the conflicts first.
    pub losses: Vec<PatchLoss>,
    /// The rules that changed it, in order.
    pub rules: Vec<AppliedRule>,
    /// Whether a rule left the player without an item that they had.
    pub has_lost_an_item: bool,
    gap: Option<Problem>,
}

/// Something that one patch has no place for.
#[derive(Clone, Debug)]
pub struct PatchLoss {
    pub patch: Arc<Patch>,
    /// Of the revision that the patch leaves.
    pub thing: Thing,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub struct AppliedRule {
    pub patch: Arc<Patch>,
    pub index: usize,
}

/// A rename that only the user can settle.
#[derive(Clone, Debug)]
pub struct OpenQuestion {
    pub comparison: Arc<Comparison>,
    pub doubt: Doubt,
}

impl Upgrade {
    /// `direct` is only called if there are several patches, and once a save needs it.
    pub(super) fn new(patches: Vec<Arc<Patch>>, direct: MakePatch, gap: Option<Problem>) -> Self {
        Self { direct: (patches.len() > 1).then(|| LazyLock::new(direct)), patches, gap }
    }

    pub fn old(&self) -> &Arc<Scene> {
        self.patches[0].old()
    }

    pub fn newer(&self) -> &Arc<Scene> {
        self.patches[self.patches.len() - 1].newer()
    }

    pub fn name(&self) -> &RevisionName {
        &self.patches[0].leaves
    }

    pub fn direct(&self) -> Option<&Arc<Patch>> {
        self.direct.as_deref()
    }

    /// False if every state has a place at the end, and the same future there.
    pub fn changes_play(&self) -> bool {
        self.gap.is_some() || self.patches.iter().any(|patch| patch.changes_play())
    }

    /// What the thing is at the end of the chain, or else by the direct way.
    pub fn kept(&self, thing: Thing) -> Option<Thing> {
        let through = self.patches.iter().try_fold(thing, |thing, patch| patch.bridge().kept(thing));
        through.or_else(|| self.direct()?.bridge().kept(thing))
    }

    /// The questions on the way that no rule deals with.
    pub fn questions(&self) -> Vec<OpenQuestion> {
        let mut questions = Vec::new();
        for patch in &self.patches {
            let is_open = |doubt: &&Doubt| !patch.rules.iter().any(|rule| settles(rule, &doubt.thing));
            let open = patch.bridge().doubts().iter().filter(is_open);
            questions
                .extend(open.map(|doubt| OpenQuestion { comparison: patch.comparison.clone(), doubt: doubt.clone() }));
        }
        questions
    }

    pub fn apply(&self, state: &State) -> Upgraded {
        let old = Holdings::of(self.old(), state);
        let through = self.follow(&self.patches, &old);
        // An invalid rule waits for its writer. Going round it would ship a save without what the rule gives.
        let may_go_directly = through.losses.iter().any(PatchLoss::is_conflict)
            && self.patches.iter().all(|patch| patch.invalid.is_empty());
        if may_go_directly && let Some(direct) = self.direct() {
            let directly = self.follow(std::slice::from_ref(direct), &old);
            if !directly.has_conflict() {
                return directly;
            }
        }
        through
    }

    fn follow(&self, patches: &[Arc<Patch>], old: &Holdings<Thing>) -> Upgraded {
        let mut holdings = None;
        let mut losses = Vec::new();
        let mut rules = Vec::new();
        let mut has_lost_an_item = false;
        for patch in patches {
            let transferred = patch.apply(holdings.as_ref().unwrap_or(old));
            let loss = |Loss { thing, cause }| PatchLoss { patch: patch.clone(), thing, cause };
            losses.extend(transferred.losses.into_iter().map(loss));
            rules.extend(transferred.changed_by.into_iter().map(|index| AppliedRule { patch: patch.clone(), index }));
            has_lost_an_item |= transferred.has_lost_an_item;
            let mut after = transferred.holdings;
            if patches.len() > 1 {
                after.things.sort_unstable();
                after.things.dedup();
            }
            holdings = Some(after);
        }
        losses.sort_by_key(|loss| !loss.is_conflict());
        let state = holdings.as_ref().unwrap_or(old).to_state(self.newer());
        Upgraded { state, losses, rules, has_lost_an_item, gap: self.gap.clone() }
    }
}

impl fmt::Debug for Upgrade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Upgrade({})", words::list(self.patches.iter().map(|patch| patch.leaves.to_string()), usize::MAX))
    }
}

impl Upgraded {
    /// Whether something in the save has no place, so that only the user can let it through.
    pub fn has_conflict(&self) -> bool {
        self.gap.is_some() || self.losses.iter().any(PatchLoss::is_conflict)
    }

    /// The conflicts, each open question once, then the rules that changed the save, then the dropped records.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::from_iter(self.gap.clone());
        let (conflicts, records) = self.losses.split_at(self.losses.partition_point(PatchLoss::is_conflict));
        let mut questions = Vec::new();
        for loss in conflicts {
            if let Cause::Unsure(doubt) = loss.cause {
                let question = (Arc::as_ptr(&loss.patch), doubt);
                if questions.contains(&question) {
                    continue;
                }
                questions.push(question);
            }
            problems.push(loss.explain());
        }
        problems.extend(self.rules.iter().map(AppliedRule::explain));
        problems.extend(records.iter().map(PatchLoss::explain));
        problems
    }
}

impl PatchLoss {
    pub fn is_conflict(&self) -> bool {
        self.loss().is_conflict()
    }

    /// The thing's name, ready to stand in a sentence.
    pub fn quoted(&self) -> String {
        quote(&self.patch.old().name(self.thing))
    }

    pub fn explain(&self) -> Problem {
        let invalid = self.patch.invalid.iter().find(|invalid| self.cause == Cause::BadRule(invalid.index));
        match invalid {
            Some(invalid) => invalid.explain(&self.patch.leaves),
            None => self.patch.bridge().explain(self.loss(), &self.patch.leaves),
        }
    }

    fn loss(&self) -> Loss {
        Loss { thing: self.thing, cause: self.cause }
    }
}

impl OpenQuestion {
    pub fn explain(&self) -> Problem {
        self.comparison.bridge.question(&self.doubt)
    }
}

impl AppliedRule {
    pub fn sentence(&self) -> String {
        self.patch.sentence(self.index)
    }

    pub fn explain(&self) -> Problem {
        let message = format!("An upgrade rule of {} changes it: {}", self.patch.leaves, self.sentence());
        Problem::new(Code::RuleApplied, message)
    }
}
