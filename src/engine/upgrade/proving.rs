//! Works out the patch verdict. Whatever the prover blames is checked by migrating the real save.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::chain::Upgrade;
use super::eras::Lineage;
use super::history::History;
use super::verdict::{Breach, ClosedEnding, Harm, PatchVerdict, Standing, Stretch, Witness};
use crate::engine::game::State;
use crate::engine::proof::eras::{Survival, Threat};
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
        let mut verdict = PatchVerdict {
            old: old.clone(),
            new: self.scene().clone(),
            name: self.name_of(old.fingerprint().as_str()),
            standing: Standing::Current,
            closed_endings: Vec::new(),
            rules: 0,
        };
        if old.fingerprint() == self.scene().fingerprint() {
            return verdict;
        }
        let time = Stopwatch::start(limits);
        let trial = Trial { history: self, upgrade: self.upgrade(old), time };
        verdict.rules = trial.upgrade.patches.iter().map(|patch| patch.written.len()).sum();
        verdict.standing = match trial.decide(&mut verdict.closed_endings) {
            Ok(standing) => standing,
            Err(stop @ (Stop::Bug | Stop::Cancelled)) => Standing::OutOfLimits(stop),
            Err(stop) => trial.probe().map_or(Standing::OutOfLimits(stop), |breach| Standing::Unsafe(breach.into())),
        };
        verdict
    }

    /// Those of `things` that a player who began in some release can reach in the open scene.
    pub fn reached_by_old_saves(&self, things: &BTreeSet<Thing>, limits: &Limits) -> Result<BTreeSet<Thing>, Stop> {
        match Lineage::through(self, self.scene()) {
            Ok(lineage) if lineage.scenes.len() > 1 && !things.is_empty() => lineage.eras(&[])?.reached(things, limits),
            _ => Ok(BTreeSet::new()),
        }
    }
}

impl Trial<'_> {
    fn decide(&self, closed_endings: &mut Vec<ClosedEnding>) -> Result<Standing, Stop> {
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
        let lineage = match Lineage::through(self.history, old) {
            Ok(lineage) => lineage.and_the_open_scene(),
            Err(missing) => return Ok(Standing::Missing(missing)),
        };
        let Survival { broken, closed_endings: closed } =
            lineage.eras(&[])?.survival(&self.time.share(SHARE_FOR_THE_PROOF))?;
        for (ending, story) in closed {
            closed_endings.push(ClosedEnding { ending, save: lineage.witness(story).ok_or_else(Stop::bug)? });
        }
        closed_endings.sort_by_key(|closed| self.history.scene().id(closed.ending));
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
        let judge = self.history.judge().get().ok_or(Stop::Memory)?;
        match judge.decide(&upgraded.state, &self.time.left())? {
            Progress::Stuck => Ok(Some(Harm::Stuck(judge.why_stuck(&upgraded.state)))),
            Progress::Lost => Ok(Some(Harm::Lost)),
            _ => Ok(None),
        }
    }

    fn trap(&self, state: &State, step: Step) -> Result<Harm, Stop> {
        let judge = self.history.judge().get().ok_or(Stop::Memory)?;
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
        let at = |thing: Thing| {
            let Ok(Way::Found(mut route)) = judge.way_to(&new_game, thing, &self.time.share(0.2)) else { return None };
            route.extend(thing.as_step());
            self.breach_after(&route)
        };
        let breach =
            near_the_win().or_else(|| changed.filter_map(|change| change.old).take(MOST_PROBES).find_map(at))?;
        Some(self.earliest(breach))
    }
}
