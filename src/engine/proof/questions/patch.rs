//! Whether every winnable state of an old revision is still winnable once it is carried into a new one.
//!
//! First: can a game that is won pass through anything that has no place in the new revision? If not, the two games
//! are joined by a one-way migration move. `docs/proof.md` says why few places need that move.

use std::collections::{BTreeSet, HashMap};

use super::{Moves, short_path};

use crate::engine::proof::explicit::tighten;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lit, Lits, Move, OUT, Place, Point};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::symbolic::{self, EMPTY};
use crate::engine::proof::{Judge, Limits, Route, Stop};
use crate::engine::scene::{Step, Target, Thing};

/// Two revisions, and what the things of the old one became.
pub struct Patch<'a> {
    pub old: &'a Judge,
    pub new: &'a Judge,
    pub kept: &'a dyn Fn(Thing) -> Option<Thing>,
    /// Whether even a record of having met the thing can't be carried over.
    pub is_unsure: &'a dyn Fn(Thing) -> bool,
}

/// An old move in the new model's terms. Markers that only the old game has follow the new variables.
struct Carried {
    action: Move,
    step: Step,
    /// The move of the same step at the same place in the new game.
    twin: Option<usize>,
}

impl Patch<'_> {
    /// A route in the old revision to a state that the patch breaks, or `None` if there is none.
    pub fn broken_route(&self, limits: &Limits) -> Result<Option<Route>, Stop> {
        let (budget, places) = (Budget::start(limits), self.places());
        let (carried, vars) = self.carried_moves(&places);
        if let Some(route) = self.route_to_a_loss(&places, &carried, &budget)? {
            return Ok(Some(route));
        }
        let Some(start) = places[self.old.flat.model.start.place] else { return Ok(None) };
        self.route_to_a_dead_end(start, carried.into_iter().flatten().collect(), vars, &budget)
    }

    /// What each old place became.
    fn places(&self) -> Vec<Option<Place>> {
        let (old, new) = (self.old.scene(), self.new.scene());
        let mut places = vec![None; self.old.flat.model.places];
        for (room, node) in self.old.flat.spots(old) {
            let Some(Thing::Room(now)) = (self.kept)(room.into()) else { continue };
            places[self.old.flat.place(old, room, node)] = match node.map(|node| (self.kept)(node.into())) {
                None => Some(self.new.flat.place(new, now, None)),
                Some(Some(Thing::Node(node))) => self.new.flat.spoken_place(new, now, node),
                Some(_) => None,
            };
        }
        places
    }

    /// Each old move, or `None` for one after which the state can't be carried over. Also the number of variables.
    fn carried_moves(&self, places: &[Option<Place>]) -> (Vec<Option<Carried>>, usize) {
        let (old, new) = (&self.old.flat, &self.new.flat);
        let (old_scene, new_scene) = (self.old.scene(), self.new.scene());
        let new_vars: HashMap<Thing, usize> = new.variables(new_scene).zip(0..).collect();
        let var_now = |thing: Thing| new_vars.get(&(self.kept)(thing)?).copied();
        let mut spare = new.model.vars()..;
        let vars: Vec<Option<usize>> = old
            .variables(old_scene)
            .map(|it| var_now(it).or_else(|| it.as_step().and_then(|_| spare.next())))
            .collect();
        let twins: HashMap<(Place, Step), usize> =
            new.model.moves.iter().enumerate().map(|(index, action)| ((action.from, new.step(index)), index)).collect();

        // A switch that is gone is off in every state that can be carried over.
        let lits = |lits: &Lits| -> Option<Lits> {
            let kept = lits.iter().filter(|lit| vars[lit.var()].is_some() || lit.on());
            kept.map(|lit| Some(Lit::new(vars[lit.var()]?, lit.on()))).collect()
        };
        let carry = |(index, action): (usize, &Move)| {
            let (step, from) = (old.step(index), places[action.from]?);
            let (rule, is_choice) = (old_scene.rule(step), matches!(step, Step::Choose(_)));
            if (rule.once || is_choice) && (self.is_unsure)(step.into()) {
                return None;
            }
            let to = match rule.target {
                Target::End(ending) => self.ends_well(step, ending.into()).then_some(OUT)?,
                _ => places[action.to]?,
            };
            let mut writes = lits(&action.writes)?;
            // Every choice is recorded, so one that has become a one-shot is spent.
            writes.extend(var_now(step.into()).filter(|_| is_choice && !rule.once).map(|var| Lit::new(var, true)));
            let action = Move { from, to, needs: lits(&action.needs)?, writes, origin: 0 }.tidied()?;
            let twin = (self.kept)(step.into()).and_then(|now| twins.get(&(from, now.as_step()?))).copied();
            Some(Carried { action, step, twin })
        };
        (old.model.moves.iter().enumerate().map(carry).collect(), spare.start)
    }

    /// Whether a game that `step` ends is still a won game.
    fn ends_well(&self, step: Step, ending: Thing) -> bool {
        let room = self.old.scene().room_of(step.into()).and_then(|room| (self.kept)(room.into()));
        let (Some(Thing::Room(room)), Some(Thing::Ending(ending))) = (room, (self.kept)(ending)) else { return false };
        self.new.goals().wins(ending) && self.new.scene().offers(room, Target::End(ending))
    }

    /// The start of a won game, up to the first state that can't be carried over.
    fn route_to_a_loss(
        &self,
        places: &[Option<Place>],
        carried: &[Option<Carried>],
        budget: &Budget,
    ) -> Result<Option<Route>, Stop> {
        let (flat, wins) = (&self.old.flat, &self.old.goal_moves);
        let starts_spoilt = places[flat.model.start.place].is_none();
        let is_spoiler =
            |index: usize| carried[index].is_none() && (!flat.model.moves[index].is_goal() || wins.contains(&index));
        if !starts_spoilt && !(0..carried.len()).any(is_spoiler) {
            return Ok(None);
        }
        let (spoilt, mut moves) = (Lit::new(flat.model.vars(), true), Moves::default());
        for (index, mut action) in flat.model.moves.iter().cloned().enumerate() {
            if is_spoiler(index) {
                action.writes.push(spoilt);
            } else if action.is_goal() && !starts_spoilt {
                action.needs.push(spoilt);
            }
            moves.add(action, Some(flat.step(index)));
        }
        let model = moves.model(&flat.model, spoilt.var() + 1);
        Ok(short_path(&model, &model.start, wins, budget)?.map(|path| {
            let spoiler = path.iter().position(|&index| is_spoiler(index)).filter(|_| !starts_spoilt);
            moves.route(&path[..spoiler.map_or(0, |position| position + 1)])
        }))
    }

    fn route_to_a_dead_end(
        &self,
        start: Place,
        carried: Vec<Carried>,
        vars: usize,
        budget: &Budget,
    ) -> Result<Option<Route>, Stop> {
        let (new, patched) = (&self.new.flat.model, Lit::new(vars, true));
        let in_phase = |action: &Move, phase: Lit| {
            let mut action = action.clone();
            action.needs.push(phase);
            action
        };
        let (mut moves, mut shared) = (Moves::default(), BTreeSet::new());
        let (mut old_goals, mut migrations) = (Vec::new(), BTreeSet::new());
        for Carried { action, step, twin } in carried {
            let is_won = matches!(self.old.scene().rule(step).target, Target::End(it) if self.old.goals().wins(it));
            if action.is_goal() && !is_won {
                continue;
            }
            let twin = twin.filter(|&twin| {
                let other = &new.moves[twin];
                let writes = action.writes.iter().filter(|lit| lit.var() < new.vars());
                let does_the_same = if is_won { self.new.goal_moves.contains(&twin) } else { writes.eq(&other.writes) };
                does_the_same && action.to == other.to && other.needs.iter().all(|lit| action.needs.contains(lit))
            });
            if twin.is_none() && !(action.stays() && action.writes.iter().all(|lit| lit.var() >= new.vars())) {
                migrations.insert((action.from, action.needs.clone()));
            }
            let is_identical =
                |&twin: &usize| (&action.needs, &action.writes) == (&new.moves[twin].needs, &new.moves[twin].writes);
            match twin.filter(|twin| !is_won && is_identical(twin)) {
                Some(twin) => _ = (shared.insert(twin), moves.add(action, Some(step))),
                None => old_goals.extend(moves.add(in_phase(&action, !patched), Some(step)).filter(|_| is_won)),
            }
        }
        if migrations.is_empty() {
            return Ok(None);
        }
        let mut goals = old_goals.clone();
        for (index, action) in new.moves.iter().enumerate().filter(|(index, _)| !shared.contains(index)) {
            let added = moves.add(in_phase(action, patched), None);
            goals.extend(added.filter(|_| self.new.goal_moves.contains(&index)));
        }
        let first_migration = moves.moves.len();
        for (place, needs) in migrations {
            let migration = Move { from: place, to: place, needs, writes: Lits::from_slice(&[patched]), origin: 0 };
            moves.add(in_phase(&migration, !patched), None);
        }

        let mut model = moves.model(new, vars + 1);
        model.start.place = start;
        let shrunk = Shrunk::new(model.asking(model.start.clone(), &goals), budget);
        let small = &shrunk.model;
        let found = symbolic::explore(small, budget, |mut space| {
            let (ends, others): (Vec<_>, Vec<_>) = (0..small.moves.len()).partition(|&it| small.moves[it].is_goal());
            let (old_ends, new_ends): (Vec<_>, Vec<_>) =
                ends.into_iter().partition(|&index| old_goals.contains(&small.moves[index].origin));
            let (was_winnable, is_winnable) = (space.reaching(old_ends)?, space.reaching(new_ends)?);
            let dead = space.outside(is_winnable)?;
            let migrations = others.into_iter().filter(|&index| small.moves[index].origin >= first_migration);
            if dead == EMPTY || was_winnable == EMPTY {
                return Ok(None);
            }
            let Some(&fatal) = space.crossing(migrations.collect(), was_winnable, dead)?.first() else {
                return Ok(None);
            };
            let brink = space.before(fatal, dead, was_winnable)?;
            Ok(Some((
                [space.path_into(brink)?, vec![fatal]].concat(),
                [was_winnable, is_winnable].map(|it| space.table(it)),
            )))
        })?;
        let Some((path, [before, after])) = found else { return Ok(None) };
        let is_broken = |point: &Point| {
            let mut migrated = point.clone();
            migrated.set(patched);
            let [was, is] = [point.clone(), migrated].map(|point| shrunk.project(point));
            was.and_then(|it| before.is_winnable(&it)) == Some(true)
                && is.and_then(|it| after.is_winnable(&it)) == Some(false)
        };
        Ok(Some(moves.route(&tighten(&model, &model.start, &shrunk.lift(&path)?, budget, is_broken))))
    }
}
