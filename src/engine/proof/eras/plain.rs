//! Shows that a patch is safe without a map, where migration changes no save. That suits open worlds.
//!
//! The eras are laid over each other. An old move that the newest era lacks needs the keys, so it counts for where a
//! player can be, but not for winning. If nobody needs such a move to win, the patch ruins no save.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};

use super::joined::{EraMove, Joined};
use super::{Cost, Eras, Survival};
use crate::engine::proof::Stop;
use crate::engine::proof::engine::Aim;
use crate::engine::proof::explicit::{WorstCase, cautious_model};
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lit, Lits, Model, Move, OUT, Place, Point};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::scene::{Step, Target, Thing};

pub struct Overlay<'a> {
    eras: &'a Eras<'a>,
    model: Model,
    /// For each move.
    roles: Vec<Role>,
    /// For each winning ending of the old era, its goals.
    old_wins: Vec<Vec<usize>>,
    /// Whether each new step is an old one, and can only be taken where that could.
    adds_nothing: bool,
    /// That each variable is off which only the newest era has.
    true_of_old_saves: Vec<Lit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    New(Step),
    /// A move that a pointer could make in the old era, and that the newest lacks.
    Lost,
    Other,
}

impl<'a> Overlay<'a> {
    /// `None` unless all eras start alike, and each old win is still one. No migration may change a save.
    pub fn new(eras: &'a Eras<'a>, joined: &Joined, own_moves: &[Vec<EraMove>]) -> Option<Self> {
        let numbering = &joined.numbering;
        let newest = eras.newest();
        let keys = numbering.keys();
        let place = *joined.starts_of(newest).first()?;
        let wins = eras.winning_places(numbering, newest);
        let old_wins = eras.winning_places(numbering, newest - 1);
        let starts_alike = (0..newest).all(|era| joined.starts_of(era).contains(&place));
        if !starts_alike || !old_wins.values().flatten().all(|old| wins.values().any(|now| now.contains(old))) {
            return None;
        }

        let mut moves = Vec::new();
        let mut roles = Vec::new();
        let mut known = HashSet::default();
        for (era, own) in own_moves.iter().enumerate().rev() {
            for EraMove { action, step, .. } in own {
                let is_new = known.insert((action.from, action.to, &action.needs, &action.writes));
                let mut action = action.clone();
                if era == newest {
                    roles.push(Role::New(*step));
                } else if is_new {
                    let counted = era == newest - 1 && !action.needs.contains(&keys);
                    roles.push(if counted { Role::Lost } else { Role::Other });
                    action.needs.push(keys);
                } else {
                    continue;
                }
                moves.push(Move { origin: moves.len(), ..action }.tidied()?);
            }
        }
        let mut goal_at = HashMap::default();
        for &from in wins.values().flatten() {
            goal_at.insert(from, moves.len());
            moves.push(Move { from, to: OUT, needs: Lits::new(), writes: Lits::new(), origin: moves.len() });
            roles.push(Role::Other);
        }
        let mut start = Point { place, bits: FixedBitSet::with_capacity(numbering.var_count) };
        start.set(keys);
        let old_vars: HashSet<usize> = numbering.vars[newest - 1].values().copied().collect();
        let new_vars = numbering.vars[newest].values().filter(|var| !old_vars.contains(var));
        Some(Self {
            eras,
            model: Model::new(numbering.place_count, numbering.rooms, moves, start).with_keys(Some(keys)),
            roles,
            true_of_old_saves: new_vars.map(|&var| Lit::new(var, false)).collect(),
            old_wins: old_wins.values().map(|places| places.iter().map(|place| goal_at[place]).collect()).collect(),
            adds_nothing: wins.values().flatten().count() == goal_count(old_wins.values())
                && adds_nothing(eras, joined, own_moves),
        })
    }

    /// `None` where the worst case doesn't show that all survive.
    pub fn survival(&self, budget: &Budget) -> Result<Option<Survival>, Stop> {
        let any_win = self.shrunk(&self.model.goal_indices(), budget);
        if !self.does_without_lost_moves(&any_win, budget)? {
            return Ok(None);
        }
        // Then what can be won is the same in both eras, and so are the points of no return.
        if !self.adds_nothing && !self.has_only_traps_of_new_games(&any_win, budget)? {
            return Ok(None);
        }
        let mut may_close_endings = false;
        if self.old_wins.len() > 1 || goal_count(self.old_wins.iter()) < self.model.goals().count() {
            for goals in &self.old_wins {
                may_close_endings =
                    may_close_endings || !self.does_without_lost_moves(&self.shrunk(goals, budget), budget)?;
            }
        }
        let cost = Cost { loses_an_ending: may_close_endings, keeps_a_trap: self.adds_nothing };
        Ok(Some(Survival { may_close_endings, cost, ..Survival::default() }))
    }

    fn shrunk(&self, goals: &[usize], budget: &Budget) -> Shrunk {
        Shrunk::new(self.model.asking(self.model.start.clone(), goals), budget)
    }

    /// A path that wins by lost moves has a last point that can't be won without. So if none of them ever leads on
    /// from such a point to one that can, there is no such path.
    fn does_without_lost_moves(&self, shrunk: &Shrunk, budget: &Budget) -> Result<bool, Stop> {
        let given: Vec<Lit> = self.true_of_old_saves.iter().filter_map(|&lit| shrunk.lit(lit)).collect();
        let is_lost = |role| role == Role::Lost;
        self.holds_for_all(shrunk, budget, is_lost, |worst, index, budget| worst.can_do_without(index, &given, budget))
    }

    fn has_only_traps_of_new_games(&self, shrunk: &Shrunk, budget: &Budget) -> Result<bool, Stop> {
        let judge = self.eras.eras[self.eras.newest()].judge;
        let findings = judge.prove_only(Aim::DeadEnds, budget);
        if !findings.has_all_traps {
            return budget.check(0).map(|()| false);
        }
        let traps: BTreeSet<Step> = findings.traps.keys().map(|&step| judge.flat.steps[step]).collect();
        let goes_on = |step: Step| !matches!(judge.scene().rule(step).target, Target::End(_));
        let is_suspect = |role| matches!(role, Role::New(step) if goes_on(step) && !traps.contains(&step));
        self.holds_for_all(shrunk, budget, is_suspect, |worst, index, budget| worst.clears(index, budget))
    }

    /// Whether the worst case shows a claim for each move of the small model whose role `is_meant`.
    fn holds_for_all(
        &self,
        shrunk: &Shrunk,
        budget: &Budget,
        is_meant: impl Fn(Role) -> bool,
        claim: impl Fn(&mut WorstCase<'_>, usize, &Budget) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        let trimmed = shrunk.trimmed(budget)?;
        let has_role = |twin: usize| is_meant(self.roles[shrunk.model.moves[twin].origin]);
        let meant: Vec<usize> =
            (0..trimmed.model.moves.len()).filter(|&index| trimmed.twins.get(index).any(has_role)).collect();
        if meant.is_empty() {
            return Ok(true);
        }
        budget.check(2 * trimmed.model.working_bytes())?;
        let cautious = cautious_model(&trimmed.model);
        let mut worst_case = WorstCase::new(&trimmed.model, &cautious, budget)?;
        for index in meant {
            if !claim(&mut worst_case, index, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn goal_count<'a>(wins: impl Iterator<Item = &'a Vec<Place>>) -> usize {
    wins.map(Vec::len).sum()
}

/// Whether each move of the newest era is one of the same step in the era before, with more conditions at most.
fn adds_nothing(eras: &Eras<'_>, joined: &Joined, own_moves: &[Vec<EraMove>]) -> bool {
    let old = eras.newest() - 1;
    let mut old_moves: HashMap<Thing, Vec<&Move>> = HashMap::default();
    for EraMove { action, step, .. } in &own_moves[old] {
        if let Some(now) = (eras.eras[old].kept)((*step).into()) {
            old_moves.entry(now).or_default().push(action);
        }
    }
    let old_vars: HashSet<usize> = joined.numbering.vars[old].values().copied().collect();
    own_moves[eras.newest()].iter().all(|EraMove { action: new, step, .. }| {
        let is_old = |lit: &&Lit| old_vars.contains(&lit.var());
        let is_twin = |old: &&Move| {
            // A write that changes nothing under the new conditions isn't listed.
            let old_writes = old.writes.iter().filter(|lit| !new.needs.contains(lit));
            [old.from, old.to] == [new.from, new.to]
                && old_writes.eq(new.writes.iter().filter(is_old))
                && old.needs.iter().all(|lit| new.needs.contains(lit))
        };
        old_moves.get(&(*step).into()).is_some_and(|moves| moves.iter().any(is_twin))
    })
}
