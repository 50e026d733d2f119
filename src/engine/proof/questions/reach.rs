//! The way to one thing.

use std::collections::HashSet;

use super::{Moves, Way, short_path};
use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lits, Move, OUT, Relaxation};
use crate::engine::proof::report::obstacles;
use crate::engine::proof::{Judge, Limits, Route};
use crate::engine::scene::{Literal, Role, Step, Thing};

impl Judge {
    /// A route from `state` into a room, line or ending, to having an item or a flag, or to where a step can be taken.
    pub fn way_to(&self, state: &State, thing: Thing, limits: &Limits) -> Way {
        let (scene, model) = (self.scene(), &self.flat.model);
        let is_there = match (thing, thing.as_step()) {
            (_, Some(step)) => state.check(scene, step).is_ok(),
            (Thing::Node(node), _) => state.node() == Some(node),
            _ => state.has(scene, thing),
        };
        if is_there {
            return Way::Found(Route::new());
        }
        let refusal = |cause: &str| Way::None(format!("{} can't be reached from here: {cause}.", scene.quoted(thing)));
        if state.ending().is_some() {
            return refusal("the game has ended");
        }

        let role = if scene.switch_of(thing).is_some() { Role::Sets(true) } else { Role::LeadsTo };
        let steps: Vec<Step> = thing.as_step().into_iter().chain(scene.steps_that(role, thing)).collect();
        let goals: Vec<usize> = (0..model.moves.len()).filter(|&it| steps.contains(&self.flat.step(it))).collect();
        let start = self.point(state);
        match short_path(model, &start, &goals, &Budget::start(limits)).map(|it| it.map(|it| self.replay(state, &it))) {
            Ok(Some(Some((mut route, _)))) => {
                route.truncate(route.len() - usize::from(thing.as_step().is_some()));
                Way::Found(route)
            }
            Ok(None) => refusal(&obstacles(self, &goals, &Relaxation::new(model).all_from(&start))),
            _ => Way::Undecided,
        }
    }

    /// A route from a new game that stands in for `start`, and then takes `steps`. It arrives at the same place with
    /// all that the steps need, and with `wanted`.
    pub fn real_route(&self, start: &State, steps: &[Step], wanted: &[Literal], limits: &Limits) -> Way {
        let (scene, flat, point) = (self.scene(), &self.flat, self.point(start));
        let (mut needed, mut written): (HashSet<Thing>, HashSet<Thing>) =
            (wanted.iter().map(|it| scene.thing_of(it.switch)).collect(), HashSet::new());
        for &step in steps {
            needed.insert(step.into());
            for (role, thing) in scene.mentions(step) {
                match role {
                    Role::Needs(_) if !written.contains(&thing) => needed.insert(thing),
                    Role::Sets(_) => written.insert(thing),
                    _ => false,
                };
            }
        }
        let needs: Lits = point
            .lits()
            .zip(flat.variables(scene))
            .filter(|(_, thing)| needed.contains(thing))
            .map(|(lit, _)| lit)
            .collect();
        let mut moves = Moves::default();
        flat.model.moves.iter().for_each(|action| _ = moves.add(action.clone(), Some(flat.step(action.origin))));
        let goal =
            moves.add(Move { from: point.place, to: OUT, needs: needs.clone(), writes: Lits::new(), origin: 0 }, None);
        let model = moves.model(&flat.model, flat.model.start.clone(), flat.model.vars());
        match short_path(&model, &model.start, goal.as_slice(), &Budget::start(limits)) {
            Ok(Some(path)) => Some([&moves.route(&path), steps].concat())
                .filter(|it| State::after(scene, it).is_some())
                .map_or(Way::Undecided, Way::Found),
            Ok(None) => {
                let wishes = words::list(needs.iter().filter_map(|&lit| flat.literal(lit)).map(|it| scene.wish(it)), 4);
                let with = if wishes.is_empty() { String::new() } else { format!(" with {wishes}") };
                Way::None(format!("No real route gets to {}{with}.", scene.quoted(start.room())))
            }
            Err(_) => Way::Undecided,
        }
    }
}
