//! Keeps a route to each ending: one of clicks that land, if there is such a route.

use super::findings::{Evidence, Findings};
use super::prover::{Prover, SmallPath};
use super::solve::solve;
use crate::engine::proof::explicit::tighten;
use crate::engine::proof::limits::{Budget, Stop};

impl Prover<'_> {
    /// Notes all that a path of the whole game shows: its steps can be taken, and its ending reached.
    pub(super) fn learn_from(&self, path: &[usize]) {
        let flat = &self.judge.flat;
        let Some(&last) = path.last() else { return };
        if let Some(ending) = self.judge.ending_of(last) {
            self.offer_route(ending, path);
        }
        let findings = &mut self.board().findings;
        for &index in path {
            findings.takeable[flat.step_of[index]] = Some(true);
        }
        if self.judge.is_winning_move(last) && flat.model.is_for_pointer(path) {
            findings.is_winnable = Some(true);
        }
    }

    /// Notes that a move can be made, before any path to it is known.
    pub(super) fn learn_of(&self, index: usize) {
        let findings = &mut self.board().findings;
        findings.takeable[self.judge.flat.step_of[index]] = Some(true);
        if let Some(ending) = self.judge.ending_of(index)
            && !findings.endings.contains_key(&ending)
        {
            findings.routes_wanted.insert(ending);
        }
    }

    /// Notes that a move can be made, by a path that is too long to follow.
    pub(super) fn learn_of_long_route(&self, index: usize) {
        let findings = &mut self.board().findings;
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
        if !is_better(&self.board().findings) {
            return;
        }
        let route = tighten(model, &model.start, path, &self.budget, |_| true);
        // Another thread may have been quicker.
        let findings = &mut self.board().findings;
        if is_better(findings) {
            let evidence = findings.keep(&route);
            if evidence == Evidence::TooLong || model.is_for_pointer(&route) {
                findings.routes_wanted.remove(&ending);
            } else {
                findings.routes_wanted.insert(ending);
            }
            findings.endings.insert(ending, evidence);
        }
    }

    /// Notes that a goal can be reached, and by which route if the path was found.
    pub(super) fn note_path(&self, small: SmallPath) -> Result<(), Stop> {
        let index = small.shrunk.model.moves[small.last].origin;
        match self.lift(small) {
            Ok(path) => self.learn_from(&path),
            Err(Stop::LongRoute) => self.learn_of_long_route(index),
            Err(Stop::Bug) => return Err(Stop::Bug),
            Err(_) => self.learn_of(index),
        }
        Ok(())
    }

    pub(super) fn search_for_routes(&self, turn: &Budget) -> Result<(), Stop> {
        let wanted = self.board().findings.routes_wanted.clone();
        wanted.into_iter().try_for_each(|ending| self.search_for_route(ending, turn))
    }

    fn search_for_route(&self, ending: usize, turn: &Budget) -> Result<(), Stop> {
        let model = &self.judge.flat.model;
        let goals = &self.judge.endings[ending].1;
        let has_key_route = self.board().findings.endings.contains_key(&ending);
        let start = if has_key_route { model.without_keys(model.start.clone()) } else { model.start.clone() };
        match solve(model, start, goals, turn) {
            Ok(Some(path)) => self.learn_from(&path),
            Ok(None) if has_key_route => _ = self.board().findings.routes_wanted.remove(&ending),
            // The ending was shown to be reachable.
            Ok(None) => return Err(Stop::bug()),
            Err(Stop::LongRoute) => {
                let findings = &mut self.board().findings;
                if findings.routes_wanted.remove(&ending) {
                    findings.endings.insert(ending, Evidence::TooLong);
                }
            }
            Err(stop) => return Err(stop),
        }
        Ok(())
    }
}
