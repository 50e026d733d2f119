//! Keeps a route to each ending: one of clicks that land, if there is such a route.

use std::collections::BTreeSet;

use super::{Evidence, Findings, Prover, solve};
use crate::engine::proof::explicit::tighten;
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::Path;
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::symbolic::{EMPTY, Space};

impl Prover<'_> {
    /// Notes all that a path of the whole game shows: its steps can be taken, and its ending reached.
    pub(super) fn learn_from(&self, path: &[usize]) {
        let flat = &self.judge.flat;
        let Some(&last) = path.last() else { return };
        if let Some(ending) = self.judge.ending_of(last) {
            self.offer_route(ending, path);
        }
        let mut findings = self.findings();
        for &index in path {
            findings.takeable[flat.step_of[index]] = Some(true);
        }
        if self.judge.is_winning_move(last) && flat.model.is_for_pointer(path) {
            findings.is_winnable = Some(true);
        }
    }

    /// Notes that a move can be made, before any path to it is known.
    pub(super) fn learn_of(&self, index: usize) {
        let mut findings = self.findings();
        findings.takeable[self.judge.flat.step_of[index]] = Some(true);
        if let Some(ending) = self.judge.ending_of(index)
            && !findings.endings.contains_key(&ending)
        {
            findings.routes_wanted.insert(ending);
        }
    }

    /// Notes that a move can be made, by a path that is too long to follow.
    pub(super) fn learn_of_long_route(&self, index: usize) {
        let mut findings = self.findings();
        findings.takeable[self.judge.flat.step_of[index]] = Some(true);
        if let Some(ending) = self.judge.ending_of(index)
            && !findings.endings.contains_key(&ending)
        {
            findings.endings.insert(ending, Evidence::TooLong);
            findings.routes_wanted.remove(&ending);
        }
    }

    /// Keeps the first path to an ending, unless a later one does without number keys.
    fn offer_route(&self, ending: usize, path: &[usize]) {
        let model = &self.judge.flat.model;
        let is_better = |findings: &Findings| match findings.endings.get(&ending) {
            Some(Evidence::Path(known)) => !model.is_for_pointer(known) && model.is_for_pointer(path),
            Some(Evidence::TooLong) | None => true,
        };
        if !is_better(&self.findings()) {
            return;
        }
        let route = tighten(model, &model.start, path, &self.budget, |_| true);
        // Another thread may have been quicker.
        let mut findings = self.findings();
        if is_better(&findings) {
            let evidence = findings.keep(&route);
            if evidence == Evidence::TooLong || model.is_for_pointer(&route) {
                findings.routes_wanted.remove(&ending);
            } else {
                findings.routes_wanted.insert(ending);
            }
            findings.endings.insert(ending, evidence);
        }
    }

    /// For each ending without a route that the space reaches: a goal of `shrunk` that ends there, and a path to that
    /// goal or what kept it from being found.
    pub(super) fn paths_to_new_endings(
        &self,
        shrunk: &Shrunk,
        space: &mut Space<'_>,
    ) -> Vec<(usize, Result<Path, Stop>)> {
        let mut reached: BTreeSet<usize> = self.findings().endings.keys().copied().collect();
        let mut paths = Vec::new();
        for (goal, action) in shrunk.model.goals() {
            let Some(ending) = self.judge.ending_of(action.origin) else { continue };
            let Ok(allowing) = space.allowing(goal) else { break };
            if allowing != EMPTY && reached.insert(ending) {
                paths.push((goal, space.path_through(allowing, goal)));
            }
        }
        paths
    }

    /// Notes that a goal of `shrunk` can be reached, with the path of the small model if that was found.
    pub(super) fn record_path_to(&self, shrunk: &Shrunk, goal: usize, path: Result<Path, Stop>) -> Result<(), Stop> {
        let index = shrunk.model.moves[goal].origin;
        match self.lift(shrunk, path) {
            Ok(path) => self.learn_from(&path),
            Err(Stop::LongRoute) => self.learn_of_long_route(index),
            Err(Stop::Bug) => return Err(Stop::Bug),
            Err(_) => self.learn_of(index),
        }
        Ok(())
    }

    pub(super) fn search_for_routes(&self, turn: &Budget) -> Result<(), Stop> {
        let wanted = self.findings().routes_wanted.clone();
        wanted.into_iter().try_for_each(|ending| self.search_for_route(ending, turn))
    }

    fn search_for_route(&self, ending: usize, turn: &Budget) -> Result<(), Stop> {
        let model = &self.judge.flat.model;
        let goals = &self.judge.endings[ending].1;
        let has_key_route = self.findings().endings.contains_key(&ending);
        let start = if has_key_route { model.without_keys(model.start.clone()) } else { model.start.clone() };
        match solve(model, start, goals, turn) {
            Ok(Some(path)) => self.learn_from(&path),
            Ok(None) if has_key_route => _ = self.findings().routes_wanted.remove(&ending),
            // The ending was shown to be reachable.
            Ok(None) => return Err(Stop::bug()),
            Err(Stop::LongRoute) => {
                let mut findings = self.findings();
                if findings.routes_wanted.remove(&ending) {
                    findings.endings.insert(ending, Evidence::TooLong);
                }
            }
            Err(stop) => return Err(stop),
        }
        Ok(())
    }
}
