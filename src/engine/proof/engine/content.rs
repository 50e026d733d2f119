//! The tasks that decide which steps can ever be taken. All other content follows from that.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Engine, solve};
use crate::engine::proof::explicit::Tourist;
use crate::engine::proof::limits::{Budget, Stop, turn_length};
use crate::engine::proof::model::Relaxation;
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::symbolic::{self, EMPTY};

impl Engine<'_> {
    pub(super) fn rule_out_by_relaxation(&self) {
        let flat = &self.judge.flat;
        let mut findings = self.findings();
        findings.takeable.fill(Some(false));
        for index in Relaxation::new(&flat.model).all_from(&flat.model.start).moves {
            findings.takeable[flat.step_of[index]] = None;
        }
    }

    /// Tours for as long as that keeps paying. Later rounds try longer.
    pub(super) fn tour(&self, round: u32, traps: &BTreeSet<usize>, turn: &Budget) -> Result<(), Stop> {
        let flat = &self.judge.flat;
        let mut tourist = Tourist::new(&flat.model, |index| traps.contains(&flat.step_of[index]), round.into());
        let mut fruitless = 0;
        while fruitless < 8_u32.pow(round.min(4)) && turn.is_left() {
            fruitless = if tourist.tour(turn) == 0 { fruitless + 1 } else { 0 };
            let mut findings = self.findings();
            // An ending only counts together with its route, below.
            let open = self.moves().iter().filter(|action| tourist.open[action.origin] && !action.is_goal());
            open.for_each(|action| findings.takeable[flat.step_of[action.origin]] = Some(true));
            if findings.open_steps().all(|step| self.moves_of.get(step).any(|index| tourist.open[index])) {
                break;
            }
        }
        tourist.endings.iter().for_each(|path| self.learn_from(path));
        Ok(())
    }

    /// Asks the diagrams about all the open steps at once.
    pub(super) fn map_rest(&self, turn: &Budget) -> Result<(), Stop> {
        let (flat, open): (_, Vec<usize>) = (&self.judge.flat, self.findings().open_steps().collect());
        if open.is_empty() {
            return Ok(());
        }
        let goals: Vec<usize> = open.iter().flat_map(|&step| self.moves_of.get(step)).collect();
        let shrunk = Shrunk::new(flat.model.asking(flat.model.start.clone(), &goals).with_keys(None), turn);
        let (reached, to_endings) = symbolic::explore(&shrunk.model, turn, |mut space| {
            let (mut reached, mut to_endings) = (BTreeSet::new(), Vec::new());
            for (goal, action) in shrunk.model.moves.iter().enumerate().filter(|(_, action)| action.is_goal()) {
                let allowing = space.allowing(goal)?;
                if allowing != EMPTY
                    && reached.insert(flat.step_of[action.origin])
                    && self.moves()[action.origin].is_goal()
                {
                    to_endings.push([space.path_into(allowing)?, vec![goal]].concat());
                }
            }
            Ok((reached, to_endings))
        })?;
        for path in to_endings {
            self.learn_from(&shrunk.lift(&path).ok_or(Stop::Time)?);
        }
        let mut findings = self.findings();
        open.into_iter().for_each(|step| findings.takeable[step] = Some(reached.contains(&step)));
        Ok(())
    }

    /// Looks for clicks that land, on the way to each ending that has so far only been reached with number keys.
    pub(super) fn search_for_pointer_routes(&self, turn: &Budget) -> Result<(), Stop> {
        let model = &self.judge.flat.model;
        let endings = self.findings().reached_by_keys.clone();
        for ending in endings {
            match solve(model, model.without_keys(model.start.clone()), &self.judge.endings[ending].1, turn)? {
                Some(path) => self.learn_from(&path),
                None => _ = self.findings().reached_by_keys.remove(&ending),
            }
        }
        Ok(())
    }

    /// Asks about the open steps one at a time, endings first. Each question shrinks in its own way.
    pub(super) fn search_for_rest(&self, round: u32, turn: &Budget) -> Result<(), Stop> {
        let model = &self.judge.flat.model;
        let mut open: Vec<usize> = self.findings().open_steps().collect();
        Rng::with_seed(round.into()).shuffle(&mut open);
        open.sort_by_key(|&step| !self.moves_of.get(step).any(|index| model.moves[index].is_goal()));
        let share = turn_length(round) / open.len().clamp(1, 16) as u32;
        for step in
            open.into_iter().filter(|&step| self.findings().takeable[step].is_none()).take_while(|_| turn.is_left())
        {
            match solve(model, model.start.clone(), &self.moves_of.get(step).collect::<Vec<_>>(), &turn.slice(share)) {
                Ok(Some(path)) => self.learn_from(&path),
                Ok(None) => self.findings().takeable[step] = Some(false),
                Err(_) => {}
            }
        }
        Ok(())
    }
}
