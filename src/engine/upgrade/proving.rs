//! Works out the patch verdict. Whatever the prover blames is checked by migrating the real save.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::chain::Upgrade;
use super::eras::Lineage;
use super::history::History;
use super::verdict::{Breach, ClosedEnding, Harm, PatchVerdict, Standing, Stretch, Witness};
use crate::engine::game::State;
use crate::engine::proof::eras::{Cost, Probing, Survival, Threat};
use crate::engine::proof::{Judge, Limits, Outlook, Progress, Route, Stop, Stopwatch, Way};
use crate::engine::revision::ChangeKind;
use crate::engine::scene::{EndingIx, Scene, Step, Thing};

/// How many changed things a broken save is sought for, where the whole proof is slow.
const MOST_PROBES: usize = 32;
/// The part of the time that the way to one of them may take.
const SHARE_PER_WAY: f32 = 0.5;
const TIME_FOR_CLOSED_ENDINGS: Duration = Duration::from_millis(300);

struct Trial<'a> {
    history: &'a History,
    upgrade: Arc<Upgrade>,
    time: Stopwatch,
    /// Whether the time ran out on a save that was tried.
    was_cut_short: AtomicBool,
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
            // Where the revisions are too large to be joined, a single save may still show a fault.
            Err(Stop::Memory) => {
                trial.probe().map_or(Standing::OutOfLimits(Stop::Memory), |it| Standing::Unsafe(it.into()))
            }
            Err(stop) => Standing::OutOfLimits(stop),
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
                return PatchVerdict { standing: Standing::Unsafe(breach), may_close_endings: true, ..verdict };
            }
        }
        self.patch_verdict(old, &trial.time.left())
    }

    pub(super) fn verdict_of(&self, old: &Arc<Scene>, standing: Standing) -> PatchVerdict {
        let rules = match standing {
            Standing::Current => 0,
            _ => self.upgrade(old).patches.iter().map(|patch| patch.written.len()).sum(),
        };
        let may_close_endings = matches!(standing, Standing::Unsafe(_));
        PatchVerdict {
            old: old.clone(),
            new: self.scene().clone(),
            name: self.name_of(old.fingerprint().as_str()),
            standing,
            closed_endings: Vec::new(),
            may_close_endings,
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
        Self {
            time: Stopwatch::start(limits),
            history,
            upgrade: history.upgrade(old),
            was_cut_short: AtomicBool::new(false),
        }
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
        let probed = OnceLock::new();
        let probe = |limits: &Limits| {
            let trial = Trial::new(self.history, self.upgrade.old(), limits);
            match trial.probe() {
                Some(breach) => {
                    probed.get_or_init(|| breach);
                    Probing::FoundBroken
                }
                None if trial.was_cut_short.load(Ordering::Relaxed) => Probing::OutOfTime,
                None => Probing::FoundNone,
            }
        };
        let Some(survival) = lineage.eras(&[], &self.time.left())?.survival(&self.time.left(), probe)? else {
            let breach = probed.into_inner().ok_or_else(Stop::bug)?;
            verdict.closed_endings = self.endings_closed_by(&breach);
            verdict.may_close_endings = true;
            return Ok(Standing::Unsafe(breach.into()));
        };
        let Survival { broken, closed_endings, may_close_endings, cost } = survival;
        verdict.may_close_endings = may_close_endings;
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
        let harm = self.if_in_time(self.ruin(&save.state))??;
        let old_judge = self.history.judge_of(self.upgrade.old());
        let progress = self.if_in_time(old_judge.get()?.decide(&save.state, &self.time.left()))?;
        matches!(progress, Progress::Winnable | Progress::Finished).then_some(Breach { save, harm })
    }

    fn if_in_time<T>(&self, outcome: Result<T, Stop>) -> Option<T> {
        if matches!(outcome, Err(Stop::Time | Stop::Cancelled)) {
            self.was_cut_short.store(true, Ordering::Relaxed);
        }
        outcome.ok()
    }

    /// The breach of the save that has just come to a thing, or is about to take a step, or has taken it.
    fn breach_at(&self, thing: Thing) -> Option<Breach> {
        let old = self.upgrade.old();
        let way = self.history.judge_of(old).get()?.way_to(&State::new(old), thing, &self.time.share(SHARE_PER_WAY));
        let Way::Found(route) = self.if_in_time(way)? else { return None };
        let taken = thing.as_step().and_then(|step| self.breach_after(&[&route[..], &[step]].concat()));
        taken.or_else(|| self.breach_after(&route))
    }

    /// The winning endings that a save which is left stuck could reach, and that a new game can, as far as is seen quickly.
    fn endings_closed_by(&self, breach: &Breach) -> Vec<ClosedEnding> {
        let old = self.history.judge_of(self.upgrade.old());
        let (Harm::Stuck(_), Some(old), Some(new)) = (&breach.harm, old.get(), self.history.judge().get()) else {
            return Vec::new();
        };
        let time =
            Stopwatch::start(&Limits { time: self.time.left().time.min(TIME_FOR_CLOSED_ENDINGS), ..self.time.left() });
        let can_reach =
            |judge: &Judge, state: &State, ending: EndingIx| judge.can_click_to(state, ending, &time.left());
        let mut closed = Vec::new();
        for before in old.goals().endings() {
            if let Some(Thing::Ending(ending)) = self.upgrade.kept(before.into())
                && new.goals().wins(ending)
                && can_reach(new, &State::new(new.scene()), ending)
                && can_reach(old, &breach.save.state, before)
            {
                closed.push(ClosedEnding { ending, save: breach.save.clone() });
            }
        }
        closed.sort_by_key(|closed| new.scene().id(closed.ending));
        closed.dedup_by_key(|closed| closed.ending);
        closed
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

    /// Looks for a broken save without a proof: in a new game, at each thing that was removed or changed, and along a win.
    fn probe(&self) -> Option<Breach> {
        let comparison = self.history.comparison(self.upgrade.old());
        let changed =
            comparison.diff().changes.iter().filter(|it| matches!(it.what, ChangeKind::Removed | ChangeKind::Logic));
        let mut changed = changed.filter_map(|change| change.old).take(MOST_PROBES);
        let at_a_change = || changed.find_map(|thing| self.breach_at(thing));
        let breach = self.breach_after(&[]).or_else(at_a_change).or_else(|| self.breach_along_a_win())?;
        Some(self.earliest(breach))
    }

    fn breach_along_a_win(&self) -> Option<Breach> {
        const SAVES_TRIED: usize = 4;
        let old = self.upgrade.old();
        let route = match self.history.judge_of(old).get()?.outlook(&State::new(old), &self.time.share(SHARE_PER_WAY)) {
            Outlook::Winnable(route) => route,
            Outlook::Stuck => return None,
            Outlook::Undecided(stop) => self.if_in_time(Err(stop))?,
        };
        let ends = (1..=SAVES_TRIED).rev().map(|part| (route.len() - 1) * part / SAVES_TRIED);
        ends.chain([route.len()]).find_map(|end| self.breach_after(&route[..end]))
    }
}
