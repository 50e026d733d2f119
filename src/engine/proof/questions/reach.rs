//! The way to one thing.

use std::collections::HashSet;

use super::{Moves, Way, short_path};
use crate::engine::game::State;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lits, Move, OUT, Path};
use crate::engine::proof::reasons::{Explainer, Reason};
use crate::engine::proof::{Judge, Limits, Route, Stop};
use crate::engine::scene::{Literal, Role, Step, Thing};

impl Judge {
    /// A route from `state` into a room, line or ending, to having an item or a flag, or to where a step can be taken.
    /// It uses only clicks that land, if there is such a route.
    pub fn way_to(&self, state: &State, thing: Thing, limits: &Limits) -> Result<Way, Stop> {
        let scene = self.scene();
        let is_there = match (thing, thing.as_step()) {
            (_, Some(step)) => state.check(scene, step).is_ok(),
            (Thing::Node(node), _) => state.node() == Some(node),
            _ => state.has(scene, thing),
        };
        if is_there {
            return Ok(Way::Found(Route::new()));
        }
        if state.ending().is_some() {
            return Ok(self.no_way(&Reason::GameOver(thing)));
        }

        let role = if scene.switch_of(thing).is_some() { Role::Sets(true) } else { Role::LeadsTo };
        let steps: HashSet<Step> = thing.as_step().into_iter().chain(scene.steps_that(role, thing)).collect();
        let moves = 0..self.flat.model.moves.len();
        let goals: Vec<usize> = moves.filter(|&index| steps.contains(&self.flat.step(index))).collect();
        let Some(path) = self.path_by_pointer_or_keys(state, &goals, &Budget::start(limits))? else {
            return Ok(self.no_way(&Reason::NoWay { thing, cause: Explainer::new(self).no_way(state, &goals) }));
        };
        let (mut route, _) = self.replay(state, &path)?;
        if thing.as_step().is_some() {
            route.pop();
        }
        Ok(Way::Found(route))
    }

    fn path_by_pointer_or_keys(&self, state: &State, goals: &[usize], budget: &Budget) -> Result<Option<Path>, Stop> {
        let model = &self.flat.model;
        match short_path(model, &self.pointer_point(state), goals, budget)? {
            None if model.keys.is_some() => short_path(model, &self.point(state), goals, budget),
            found => Ok(found),
        }
    }

    /// A route from a new game that stands in for `start`, and then takes `steps`. It arrives at the same place with
    /// all that the steps need, and with `wanted`.
    pub fn real_route(&self, start: &State, steps: &[Step], wanted: &[Literal], limits: &Limits) -> Result<Way, Stop> {
        let scene = self.scene();
        let flat = &self.flat;
        let point = self.point(start);
        let mut needed = self.read_before_written(steps);
        needed.extend(wanted.iter().map(|literal| scene.thing_of(literal.switch)));
        let values = point.lits().zip(flat.variables(scene));
        let needs: Lits = values.filter(|(_, thing)| needed.contains(thing)).map(|(lit, _)| lit).collect();

        let mut moves = Moves::default();
        for action in &flat.model.moves {
            moves.add(action.clone(), Some(flat.step(action.origin)));
        }
        let arrive = Move { from: point.place, to: OUT, needs: needs.clone(), writes: Lits::new(), origin: 0 };
        let goal = moves.add(arrive, None);
        let model = moves.model(&flat.model, flat.model.vars());
        let Some(path) = short_path(&model, &model.start, goal.as_slice(), &Budget::start(limits))? else {
            let wanted = needs.iter().filter_map(|&lit| flat.literal(lit)).collect();
            return Ok(self.no_way(&Reason::NoRealRoute { room: start.room(), wanted }));
        };
        let route = [&moves.route(&path), steps].concat();
        State::after(scene, &route).ok_or_else(Stop::bug)?;
        Ok(Way::Found(route))
    }

    /// The steps themselves, and each item and flag that one of them reads before any has written it.
    fn read_before_written(&self, steps: &[Step]) -> HashSet<Thing> {
        let mut read = HashSet::new();
        let mut written = HashSet::new();
        for &step in steps {
            read.insert(step.into());
            for (role, thing) in self.scene().mentions(step) {
                if matches!(role, Role::Sets(_)) {
                    written.insert(thing);
                } else if matches!(role, Role::Needs(_)) && !written.contains(&thing) {
                    read.insert(thing);
                }
            }
        }
        read
    }

    pub(super) fn no_way(&self, reason: &Reason) -> Way {
        Way::None(reason.sentence(self.scene()))
    }
}
