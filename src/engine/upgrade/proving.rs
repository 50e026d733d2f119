//! Works out the patch verdict. Whatever the prover blames is checked by migrating the real save.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::chain::Upgrade;
use super::eras::Lineage;
use super::history::History;
use super::verdict::{Breach, ClosedEnding, Harm, PatchVerdict, Standing, Stretch, Witness};
use crate::engine::game::State;
use crate::engine::proof::eras::{Cost, Survival, Threat};
use crate::engine::proof::{Limits, Outlook, Progress, Route, Stop, Stopwatch, Way};
use crate::engine::revision::ChangeKind;
use crate::engine::scene::{Scene, Step, Thing};

/// The rest of the time is for trying single saves, where the whole proof is out of reach.
const SHARE_FOR_THE_PROOF: f32 = 0.7;
/// How many changed things such a save is sought for.
const MOST_PROBES: usize = 32;

struct Trial<'a> {
    history: &'a History,
    upgrade: Arc<Upgrade>,
    time: Stopwatch,
}

impl History {
    pub fn patch_verdict(&self, old: &Arc<Scene>, limits: &Limits) -> PatchVerdict {
        if old.fingerprint() == self.scene().fingerprint() {
            return self.verdict_of(old, Standing::Current);
        }
        let trial = Trial::new(self, old, limits);
        let mut verdict = self.verdict_of(old, Standing::Safe);
        verdict.standing = match trial.decide(&mut verdict) {
            Ok(standing) => standing,
            Err(stop @ (Stop::Bug | Stop::Cancelled)) => Standing::OutOfLimits(stop),
            Err(stop) => trial.probe().map_or(Standing::OutOfLimits(stop), |breach| Standing::Unsafe(breach.into())),
        };
        verdict
    }

    /// Those of `things` that a player who began in some release can reach in the open scene. None, if such players
    /// can do no more than a new one.
    pub fn reached_by_old_saves(&self, things: &BTreeSet<Thing>, limits: &Limits) -> Result<BTreeSet<Thing>, Stop> {
        let Ok(mut lineage) = Lineage::through(self, self.scene()) else { return Ok(BTreeSet::new()) };
        let eras = lineage.eras(&[], limits)?;
        if eras.eras.len() == 1 { Ok(BTreeSet::new()) } else { eras.reached(things, limits) }
    }

    /// Like [`patch_verdict`](Self::patch_verdict), but content with a ruined save that began in `old`. That takes a
    /// much smaller proof than the players of all earlier releases do.
    pub(super) fn first_verdict(&self, old: &Arc<Scene>, limits: &Limits) -> PatchVerdict {
        let trial = Trial::new(self, old, limits);
        let is_worth_it = !self.releases_before(old).is_empty()
            && old.fingerprint() != self.scene().fingerprint()
            && old.game_id() == self.scene().game_id()
            && trial.upgrade.gap.is_none()
            && trial.upgrade.changes_play();
        if is_worth_it {
            let mut verdict = self.verdict_of(old, Standing::Safe);
            // A trap may yet be excused, if players from an earlier release could meet it in `old`.
            if let Ok(Standing::Unsafe(breach)) = trial.prove_for(Lineage::alone(self, old), &mut verdict)
                && breach.trap().is_none()
            {
                return PatchVerdict { standing: Standing::Unsafe(breach), ..verdict };
            }
        }
        self.patch_verdict(old, &trial.time.left())
    }

    pub(super) fn verdict_of(&self, old: &Arc<Scene>, standing: Standing) -> PatchVerdict {
        let rules = match standing {
            Standing::Current => 0,
            _ => self.upgrade(old).patches.iter().map(|patch| patch.written.len()).sum(),
        };
        PatchVerdict {
            old: old.clone(),
            new: self.scene().clone(),
            name: self.name_of(old.fingerprint().as_str()),
            standing,
            closed_endings: Vec::new(),
            rules,
            cost: Cost::default(),
        }
    }

    /// A save of `old` that breaks as one of the next release does: played by the same steps, or to the same last one.
    pub(super) fn breach_like(&self, old: &Arc<Scene>, later: &Breach, limits: &Limits) -> Option<Breach> {
        let trial = Trial::new(self, old, limits);
        let comparison = &trial.upgrade.patches[0].comparison;
        let as_it_was = |step: &Step| comparison.sources((*step).into()).first()?.as_step();
        let steps: Route = later.save.route()?.iter().filter_map(as_it_was).collect();
        trial.breach_after(&steps).or_else(|| trial.breach_at((*steps.last()?).into()))
    }
}

impl<'a> Trial<'a> {
    fn new(history: &'a History, old: &Arc<Scene>, limits: &Limits) -> Self {
        Self { time: Stopwatch::start(limits), history, upgrade: history.upgrade(old) }
    }

    /// Fills in the verdict's closed endings and its cost.
    fn decide(&self, verdict: &mut PatchVerdict) -> Result<Standing, Stop> {
        let old = self.upgrade.old();
        if old.game_id() != self.history.scene().game_id() {
            let save = self.played(Route::new()).ok_or_else(Stop::bug)?;
            return Ok(Standing::Unsafe(Breach { save, harm: Harm::OtherGame }.into()));
        }
        if let Some(missing) = &self.upgrade.gap {
            return Ok(Standing::Missing(missing.clone()));
        }
        if !self.upgrade.changes_play() {
            return Ok(Standing::Safe);
        }
        match Lineage::through(self.history, old) {
            Ok(lineage) => self.prove_for(lineage, verdict),
            Err(missing) => Ok(Standing::Missing(missing)),
        }
    }

    /// The standing, as far as the players of `lineage` go.
    fn prove_for(&self, lineage: Lineage<'_>, verdict: &mut PatchVerdict) -> Result<Standing, Stop> {
        let mut lineage = lineage.and_the_open_scene();
        let Survival { broken, closed_endings, cost } =
            lineage.eras(&[], &self.time.left())?.survival(&self.time.share(SHARE_FOR_THE_PROOF))?;
        verdict.cost = cost;
        for (ending, story) in closed_endings {
            verdict.closed_endings.push(ClosedEnding { ending, save: lineage.witness(story).ok_or_else(Stop::bug)? });
        }
        verdict.closed_endings.sort_by_key(|closed| self.history.scene().id(closed.ending));
        let Some((story, threat)) = broken else { return Ok(Standing::Safe) };
        let save = lineage.witness(story).ok_or_else(Stop::bug)?;
        let breach = match threat {
            Threat::Trap(step) => Breach { harm: self.trap(&save.state, step)?, save },
            Threat::Ruin => {
                let harm = self.ruin(&save.state)?.ok_or_else(Stop::bug)?;
                self.earliest(Breach { save, harm })
            }
        };
        Ok(Standing::Unsafe(breach.into()))
    }

    /// The save after a route from a new game of the old revision.
    fn played(&self, route: Route) -> Option<Witness> {
        let scene = self.upgrade.old().clone();
        let state = State::after(&scene, &route)?;
        Some(Witness { story: vec![Stretch { scene, name: self.upgrade.name().clone(), route }], state })
    }

    /// What migration does to a save of the old revision, if it doesn't leave it winnable.
    fn ruin(&self, state: &State) -> Result<Option<Harm>, Stop> {
        let upgraded = self.upgrade.apply(state);
        if let Some(loss) = upgraded.losses.into_iter().find(|loss| loss.is_conflict()) {
            return Ok(Some(Harm::Conflict(loss)));
        }
        let judge = self.history.judge().within(&self.time.left())?;
        match judge.decide(&upgraded.state, &self.time.left())? {
            Progress::Stuck => Ok(Some(Harm::Stuck(judge.why_stuck(&upgraded.state)))),
            Progress::Lost => Ok(Some(Harm::Lost)),
            _ => Ok(None),
        }
    }

    fn trap(&self, state: &State, step: Step) -> Result<Harm, Stop> {
        let judge = self.history.judge().within(&self.time.left())?;
        let migrated = self.upgrade.apply(state).state;
        let route = judge.way_into_trap(&migrated, &[step], &self.time.left())?.ok_or_else(Stop::bug)?;
        let reason = judge.why_trap(&migrated, &route);
        Ok(Harm::Trap(route, reason))
    }

    /// The breach that a route from a new game leads to, if the save was healthy and migration ruins it.
    fn breach_after(&self, route: &[Step]) -> Option<Breach> {
        let save = self.played(route.to_vec())?;
        let harm = self.ruin(&save.state).ok()??;
        let old_judge = self.history.judge_of(self.upgrade.old());
        let progress = old_judge.get()?.progress(&save.state, &self.time.left());
        matches!(progress, Progress::Winnable | Progress::Finished).then_some(Breach { save, harm })
    }

    /// The breach of the save that has just come to a thing, or taken a step.
    fn breach_at(&self, thing: Thing) -> Option<Breach> {
        let old = self.upgrade.old();
        let way = self.history.judge_of(old).get()?.way_to(&State::new(old), thing, &self.time.share(0.2));
        let Ok(Way::Found(mut route)) = way else { return None };
        route.extend(thing.as_step());
        self.breach_after(&route)
    }

    /// Cuts the route after the step that does the damage.
    fn earliest(&self, mut breach: Breach) -> Breach {
        let Some(route) = breach.save.route().cloned() else { return breach };
        let mut fine = 0;
        let mut broken = route.len();
        while fine < broken {
            let middle = usize::midpoint(fine, broken);
            match self.breach_after(&route[..middle]) {
                Some(earlier) => {
                    breach = earlier;
                    broken = middle;
                }
                None => fine = middle + 1,
            }
        }
        breach
    }

    /// Looks for a broken save without a proof: just before a win, and at each thing that was removed or changed.
    fn probe(&self) -> Option<Breach> {
        let old = self.upgrade.old();
        let old_judge = self.history.judge_of(old);
        let judge = old_judge.get()?;
        let new_game = State::new(old);
        let near_the_win = || match judge.outlook(&new_game, &self.time.share(0.3)) {
            Outlook::Winnable(route) => self.breach_after(route.split_last()?.1).or_else(|| self.breach_after(&route)),
            _ => None,
        };
        let comparison = self.history.comparison(old);
        let changed =
            comparison.diff().changes.iter().filter(|it| matches!(it.what, ChangeKind::Removed | ChangeKind::Logic));
        let mut changed = changed.filter_map(|change| change.old).take(MOST_PROBES);
        let breach = near_the_win().or_else(|| changed.find_map(|thing| self.breach_at(thing)))?;
        Some(self.earliest(breach))
    }
}
