//! Whether anyone could have played to exactly one state, history included.
//!
//! The history says which one-shots and choices were taken, so the model keeps only those, and its goal is the state.

use std::collections::HashMap;

use super::{Moves, Way, short_path};
use crate::engine::game::State;
use crate::engine::proof::explicit::{Tourist, tighten};
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Fact, Lit, Lits, Model, Move, OUT, Path, Point, Relaxation};
use crate::engine::proof::reasons::{Impossibility, Reason};
use crate::engine::proof::{Judge, Limits, Stop};
use crate::engine::scene::{ChoiceIx, NodeIx, Role, Step, Target, Thing};

impl Judge {
    /// A route from a new game to exactly `state`, or what makes that impossible.
    pub fn origin(&self, state: &State, limits: &Limits) -> Result<Way, Stop> {
        let scene = self.scene();
        let budget = Budget::start(limits);
        let was_left = |node: NodeIx| scene.children::<ChoiceIx>(node).any(|choice| state.has(scene, choice));
        if let Some(node) = state.having::<NodeIx>(scene).find(|&node| state.node() != Some(node) && !was_left(node)) {
            return Ok(self.no_way(&Reason::Impossible(Impossibility::NeverAnswered(node))));
        }

        let history = History::new(self, state);
        let (moves, goals) = history.moves_and_goals(&budget)?;
        let model = moves.model(&self.flat.model, history.target.bits.len());
        let Some(path) = history.path(&model, &goals, &budget)? else {
            return Ok(self.no_way(&Reason::Impossible(history.why_impossible(&model))));
        };
        let route = moves.route(&path);
        if State::after(scene, &route).as_ref() == Some(state) { Ok(Way::Found(route)) } else { Err(Stop::bug()) }
    }
}

struct History<'a> {
    judge: &'a Judge,
    state: &'a State,
    /// A further variable for each chosen choice that has no marker.
    markers: HashMap<Step, usize>,
    target: Point,
}

impl<'a> History<'a> {
    fn new(judge: &'a Judge, state: &'a State) -> Self {
        let scene = judge.scene();
        let vars = judge.flat.model.vars();
        let chosen = state.having(scene).map(Step::Choose).filter(|&step| !scene.rule(step).once);
        let markers: HashMap<Step, usize> = chosen.zip(vars..).collect();
        let mut target = judge.point(state);
        target.bits.grow(vars + markers.len());
        target.bits.insert_range(vars..);
        Self { judge, state, markers, target }
    }

    /// The model has little but what the player did, so a tour that does it all mostly gets there.
    fn path(&self, model: &Model, goals: &[usize], budget: &Budget) -> Result<Option<Path>, Stop> {
        const TOURS: usize = 3;
        let mut tourist = Tourist::new(model, |_| false, 0);
        for _ in 0..TOURS {
            if let Some(path) = tourist.tour_to(&self.target, budget).paths_to_endings.first() {
                return Ok(Some(tighten(model, &model.start, path, budget, |_| true)));
            }
        }
        short_path(model, &model.start, goals, budget)
    }

    /// The moves that may have been made, and those of them that arrive at exactly the target.
    fn moves_and_goals(&self, budget: &Budget) -> Result<(Moves, Vec<usize>), Stop> {
        let target = &self.target;
        let mut listed = self.listed_moves();
        self.drop_lasting_mistakes(&mut listed, budget)?;
        let mut moves = Moves::default();
        let mut goals = Vec::new();
        for (mut action, step) in listed {
            if !action.is_goal() {
                moves.add(action, Some(step));
            } else if action.from == target.place && target.holds_all(&action.writes) {
                budget.check((goals.len() + 1) * target.bits.len() * size_of::<Lit>())?;
                action.needs.extend(target.lits().filter(|lit| !action.writes.contains(lit)));
                goals.extend(moves.add(action, Some(step)));
            }
        }
        if self.state.ending().is_none() {
            let needs = target.lits().collect();
            goals.extend(moves.add(Move { from: target.place, to: OUT, needs, writes: Lits::new(), origin: 0 }, None));
        }
        Ok((moves, goals))
    }

    /// The moves that would leave no trace beyond what the state lists.
    fn listed_moves(&self) -> Vec<(Move, Step)> {
        let scene = self.judge.scene();
        let mut listed = Vec::new();
        for action in &self.judge.flat.model.moves {
            let step = self.judge.flat.step(action.origin);
            let rule = scene.rule(step);
            let is_target_listed = match rule.target {
                Target::Node(node) => self.state.has(scene, node),
                Target::End(ending) => self.state.has(scene, ending),
                Target::Stay | Target::Room(_) => true,
            };
            let leaves_no_trace = matches!(step, Step::Click(_)) && !rule.once;
            if is_target_listed && (leaves_no_trace || self.state.has_taken(step)) {
                let mut action = action.clone();
                action.writes.extend(self.markers.get(&step).map(|&marker| Lit::new(marker, true)));
                listed.push((action, step));
            }
        }
        listed
    }

    /// Drops each move that makes something differ from the target for good.
    fn drop_lasting_mistakes(&self, moves: &mut Vec<(Move, Step)>, budget: &Budget) -> Result<(), Stop> {
        loop {
            let mut is_written = vec![false; 2 * self.target.bits.len()];
            for lit in moves.iter().flat_map(|(action, _)| &action.writes) {
                is_written[lit.index()] = true;
            }
            let before = moves.len();
            let is_harmless = |&lit: &Lit| self.target.holds(lit) || is_written[(!lit).index()];
            moves.retain(|(action, _)| action.writes.iter().all(is_harmless));
            if moves.len() == before {
                return Ok(());
            }
            budget.check(0)?;
        }
    }

    fn why_impossible(&self, model: &Model) -> Impossibility {
        let scene = self.judge.scene();
        let reach = Relaxation::new(model).all_from(&model.start);
        let own_vars = self.judge.flat.variables(scene).zip(0..);
        let vars = own_vars.chain(self.markers.iter().map(|(&step, &var)| (step.into(), var)));
        let is_lacking = |var: usize| self.target.bits[var] && !reach.reaches(Fact::Holds(Lit::new(var, true)));
        let mut lacking: Vec<Thing> = vars.filter(|&(_, var)| is_lacking(var)).map(|(thing, _)| thing).collect();
        lacking.sort_unstable();

        let is_unused =
            |step: Step| !self.state.has_taken(step) && (scene.rule(step).once || matches!(step, Step::Choose(_)));
        let has_no_source =
            |&&thing: &&Thing| thing.as_step().is_none() && scene.steps_that(Role::Sets(true), thing).all(is_unused);
        if let Some(&thing) = lacking.iter().find(has_no_source) {
            Impossibility::NoSource(thing)
        } else if let Some(step) = lacking.iter().find_map(|thing| thing.as_step()) {
            Impossibility::Misfit(step)
        } else if !reach.reaches(Fact::At(self.target.place)) {
            Impossibility::NoWayInto(self.state.room())
        } else {
            Impossibility::NoOrder
        }
    }
}
