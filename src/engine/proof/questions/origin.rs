//! Whether anyone could have played to exactly one state, history included.
//!
//! The history says which one-shots and choices were taken, so the model keeps only those, and its goal is the state.

use std::collections::HashMap;

use super::{Moves, Way, short_path};
use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Fact, Lit, Lits, Move, OUT, Relaxation, Relaxed};
use crate::engine::proof::{Judge, Limits, Stop};
use crate::engine::scene::{ChoiceIx, NodeIx, Role, Step, Target, Thing};

impl Judge {
    /// A route from a new game to exactly `state`, or what makes that impossible.
    pub fn origin(&self, state: &State, limits: &Limits) -> Result<Way, Stop> {
        let (scene, flat) = (self.scene(), &self.flat);
        let was_left = |node: NodeIx| scene.children::<ChoiceIx>(node).any(|choice| state.has(scene, choice));
        if let Some(node) = state.having::<NodeIx>(scene).find(|&node| state.node() != Some(node) && !was_left(node)) {
            let line = scene.quoted(node);
            return Ok(Way::None(format!("The line {line} is listed as visited, yet none of its choices as chosen.")));
        }

        // Each chosen choice that has no marker gets one.
        let chosen = state.having(scene).map(Step::Choose).filter(|&step| !scene.rule(step).once);
        let markers: HashMap<Step, usize> = chosen.zip(flat.model.vars()..).collect();
        let vars = flat.model.vars() + markers.len();
        let mut target = self.point(state);
        target.bits.grow(vars);
        target.bits.insert_range(flat.model.vars()..);

        let mut ways = self.moves_in_history(state, &markers);
        drop_lasting_mistakes(&mut ways, vars, |lit| target.holds(lit));
        let (mut moves, mut goals) = (Moves::default(), Vec::new());
        for (action, step) in ways.into_iter().filter(|(action, _)| !action.is_goal() || action.from == target.place) {
            let is_goal = action.is_goal();
            if is_goal && !target.holds_all(&action.writes) {
                continue;
            }
            let rest = target.lits().filter(|lit| is_goal && !action.writes.contains(lit));
            let needs = if is_goal { action.needs.iter().copied().chain(rest).collect() } else { action.needs.clone() };
            goals.extend(moves.add(Move { needs, ..action }, Some(step)).filter(|_| is_goal));
        }
        if state.ending().is_none() {
            let stop =
                Move { from: target.place, to: OUT, needs: target.lits().collect(), writes: Lits::new(), origin: 0 };
            goals.extend(moves.add(stop, None));
        }

        let model = moves.model(&flat.model, flat.model.start.clone(), vars);
        Ok(match short_path(&model, &model.start, &goals, &Budget::start(limits))? {
            Some(path) => {
                let route = moves.route(&path);
                if State::after(scene, &route).as_ref() == Some(state) { Way::Found(route) } else { Way::Undecided }
            }
            None => Way::None(self.why_impossible(state, &Relaxation::new(&model).all_from(&model.start), &markers)),
        })
    }

    /// The moves that would leave no trace beyond what the state lists.
    fn moves_in_history(&self, state: &State, markers: &HashMap<Step, usize>) -> Vec<(Move, Step)> {
        let scene = self.scene();
        let keep = |(index, action): (usize, &Move)| {
            let step = self.flat.step(index);
            let rule = scene.rule(step);
            let fits = match rule.target {
                Target::Node(node) => state.has(scene, node),
                Target::End(ending) => state.has(scene, ending),
                _ => true,
            };
            let is_listed = state.has_taken(step) || (matches!(step, Step::Click(_)) && !rule.once);
            let mut action = (fits && is_listed).then(|| action.clone())?;
            action.writes.extend(markers.get(&step).map(|&marker| Lit::new(marker, true)));
            Some((action, step))
        };
        self.flat.model.moves.iter().enumerate().filter_map(keep).collect()
    }

    fn why_impossible(&self, state: &State, reach: &Relaxed<'_>, markers: &HashMap<Step, usize>) -> String {
        let (scene, flat) = (self.scene(), &self.flat);
        let vars: HashMap<Thing, usize> = flat.variables(scene).zip(0..).collect();
        let lacking = |thing: Thing| {
            let var = *vars.get(&thing).or_else(|| markers.get(&thing.as_step()?))?;
            (!reach.reaches(Fact::Holds(Lit::new(var, true)))).then_some(thing)
        };
        let sources = |thing: Thing| scene.steps_that(Role::Sets(true), thing);
        let is_unused =
            |step: Step| !state.has_taken(step) && (scene.rule(step).once || matches!(step, Step::Choose(_)));
        let lacking: Vec<Thing> = state.contents(scene).filter_map(lacking).collect();
        let baseless = lacking.iter().find(|&&thing| thing.as_step().is_none() && sources(thing).all(is_unused));
        match (baseless, lacking.iter().find_map(|thing| thing.as_step())) {
            (Some(&thing), _) => match words::list(sources(thing).map(|step| scene.quoted(step)), 3) {
                none if none.is_empty() => format!("The save has {}, which nothing provides.", scene.quoted(thing)),
                all => {
                    format!("The save has {}, which only comes from {all}. That was never used.", scene.quoted(thing))
                }
            },
            (None, Some(step)) => format!(
                "The save lists {} ({}) as taken, but the rest of the save doesn't fit that.",
                scene.quoted(step),
                scene.whereabouts(step)
            ),
            _ if !reach.reaches(Fact::At(self.point(state).place)) => {
                format!("The player is in {}, but the rest of the save shows no way there.", scene.quoted(state.room()))
            }
            _ => "No order of the steps in its history gives exactly these items and flags.".to_owned(),
        }
    }
}

/// Drops each move that makes something differ from the target for good.
fn drop_lasting_mistakes(ways: &mut Vec<(Move, Step)>, vars: usize, is_wanted: impl Fn(Lit) -> bool) {
    loop {
        let mut is_written = vec![false; 2 * vars];
        ways.iter().flat_map(|(action, _)| &action.writes).for_each(|lit| is_written[lit.index()] = true);
        let before = ways.len();
        ways.retain(|(action, _)| action.writes.iter().all(|&lit| is_wanted(lit) || is_written[(!lit).index()]));
        if ways.len() == before {
            return;
        }
    }
}
