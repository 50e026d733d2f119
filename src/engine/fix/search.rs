//! Tries the lightest ideas first. One that leaves a trap grows by the ideas for the route that showed it.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::rc::Rc;

use super::change::{BLUNT, Change, GENTLE, same_route, weight};
use super::ideas::Mishap;
use super::saves::SaveEffect;
use super::trial::{Baseline, Proven, Ruling};
use super::{Fix, Fixes};
use crate::engine::proof::{Judge, Limits, Report, Route, Stop, Stopwatch, cut_down};
use crate::engine::scene::Step;

const MOST_FIXES: usize = 4;
/// A blunt fix is only looked for while there are fewer than this.
const ENOUGH_FIXES: usize = 2;
const MOST_TRIALS: usize = 600;
/// Once there is a fix, the others are only worth this many more trials.
const TRIALS_FOR_ALTERNATIVES: usize = 16;
/// Long shots wait until the pairs of gentle edits have had their turn.
const LONG_SHOT_RANK: usize = 2 * GENTLE + 1;
/// Beyond four gentle edits, it is no small fix.
const HEAVIEST: usize = 4 * GENTLE;
/// The parts of the time that one trial may take, and the verdict on the saves of one fix.
const SHARE_PER_TRIAL: f32 = 0.5;
const SHARE_FOR_SAVES: f32 = 0.1;

/// The fixes of `trap`, a point of no return in `report`. `on_progress` hears of each as it is proved.
pub fn find(judge: &Judge, report: &Report, trap: Step, limits: &Limits, on_progress: &dyn Fn(&Fixes)) -> Fixes {
    let mut fixes = Fixes { scene: judge.scene().clone(), trap, found: Vec::new(), stop: report.stop };
    let Some(dead_end) = report.dead_ends.iter().find(|found| found.step == Some(trap)) else { return fixes };
    let Some(mishap) = Mishap::new(judge, &dead_end.route) else {
        fixes.stop = Some(Stop::LongRoute);
        return fixes;
    };
    let route = Rc::new(dead_end.route.clone());
    let mut search = Search {
        baseline: Baseline::new(judge, report, trap),
        route: route.clone(),
        stopwatch: Stopwatch::start(limits),
        queue: BTreeMap::new(),
        tried: HashSet::new(),
        trials_left: MOST_TRIALS,
        fixes,
    };
    for idea in mishap.ideas() {
        search.suggest(weight(&idea), idea, &route);
    }
    for change in mishap.long_shots().into_iter().take(MOST_TRIALS) {
        search.suggest(LONG_SHOT_RANK, vec![change], &route);
    }
    search.run(on_progress);
    search.fixes
}

struct Search<'a> {
    baseline: Baseline<'a>,
    /// The proof's route into the trap.
    route: Rc<Route>,
    stopwatch: Stopwatch,
    /// By rank, the lowest first.
    queue: BTreeMap<usize, VecDeque<Candidate>>,
    tried: HashSet<Vec<Change>>,
    trials_left: usize,
    fixes: Fixes,
}

struct Candidate {
    rank: usize,
    changes: Vec<Change>,
    /// The route that its last part is meant to mend.
    suspect: Rc<Route>,
}

impl Search<'_> {
    fn run(&mut self, on_progress: &dyn Fn(&Fixes)) {
        while let Some(candidate) = self.next_candidate() {
            match self.try_out(&candidate.changes, &candidate.suspect) {
                Some(Ruling::Works(proven)) => {
                    let proven = self.without_needless_parts(*proven);
                    self.add(proven);
                    on_progress(&self.fixes);
                }
                Some(Ruling::Trapped(edited, route)) => self.grow(&candidate, &edited, &route),
                _ => {}
            }
        }
    }

    fn suggest(&mut self, rank: usize, mut changes: Vec<Change>, suspect: &Rc<Route>) {
        changes.sort_unstable();
        changes.dedup();
        self.queue.entry(rank).or_default().push_back(Candidate { rank, changes, suspect: suspect.clone() });
    }

    fn next_candidate(&mut self) -> Option<Candidate> {
        let highest_rank = match self.fixes.found.len() {
            0 => HEAVIEST,
            count if count < ENOUGH_FIXES => BLUNT,
            count if count < MOST_FIXES => GENTLE,
            _ => return None,
        };
        if self.trials_left == 0 {
            return None;
        }
        let (_, candidates) = self.queue.range_mut(..=highest_rank).find(|(_, it)| !it.is_empty())?;
        if !self.stopwatch.is_left() {
            self.fixes.stop = Some(Stop::Time);
            return None;
        }
        candidates.pop_front()
    }

    /// `None` for changes that have been tried, or that have a fix among them.
    fn try_out(&mut self, changes: &[Change], suspect: &[Step]) -> Option<Ruling> {
        let is_among = |fix: &Fix| fix.changes.iter().all(|change| changes.contains(change));
        if changes.is_empty() || self.fixes.found.iter().any(is_among) || !self.tried.insert(changes.to_vec()) {
            return None;
        }
        self.trials_left = self.trials_left.saturating_sub(1);
        let ruling = self.baseline.try_out(changes, suspect, &self.stopwatch.share(SHARE_PER_TRIAL));
        if let Ruling::Undecided(stop) = ruling {
            self.fixes.stop = Some(stop);
        }
        Some(ruling)
    }

    /// `route` leads into a trap of the game that `parent` makes.
    fn grow(&mut self, parent: &Candidate, edited: &Judge, route: &[Step]) {
        let scene = self.baseline.scene();
        let Some(mishap) = Mishap::new(edited, route) else { return };
        let suspect = same_route(edited.scene(), scene, route).map_or_else(|| self.route.clone(), Rc::new);
        // One more condition on a step weighs nothing. Only the likeliest keeps its rank, or they would never end.
        let mut least_added = 0;
        for idea in mishap.ideas() {
            let idea: Option<Vec<Change>> = idea.iter().map(|change| change.carried(edited.scene(), scene)).collect();
            let Some(idea) = idea else { continue };
            let grown = [&parent.changes[..], &idea].concat();
            let added = weight(&grown) - weight(&parent.changes);
            self.suggest(parent.rank + added.max(least_added), grown, &suspect);
            if added == 0 {
                least_added = 1;
            }
        }
    }

    fn without_needless_parts(&mut self, mut smallest: Proven) -> Proven {
        let route = self.route.clone();
        cut_down(smallest.changes.clone(), |rest| {
            if !self.stopwatch.is_left() {
                return None;
            }
            let Some(Ruling::Works(proven)) = self.try_out(rest, &route) else { return Some(false) };
            smallest = *proven;
            Some(true)
        });
        smallest
    }

    fn add(&mut self, Proven { changes, edit, judge, traps_left }: Proven) {
        let Baseline { trap, traps, .. } = &self.baseline;
        let also_removes = traps.iter().copied().filter(|other| other != trap && !traps_left.contains(other)).collect();
        let saves = SaveEffect::of(self.baseline.scene(), &self.route, &judge, &self.stopwatch.share(SHARE_FOR_SAVES));
        if self.fixes.found.is_empty() {
            self.trials_left = TRIALS_FOR_ALTERNATIVES;
        }
        self.fixes.found.push(Fix { changes, edit, also_removes, saves });
    }
}
