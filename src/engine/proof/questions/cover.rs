//! Routes that together take every step that can be taken.
//!
//! The proof says which those are, and has a route to each ending. Tours take most of the rest. Each step that is left
//! then begins a route, which goes on to whichever others a short search can get to.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::engine::proof::engine::{Aim, Evidence, Findings, shrink};
use crate::engine::proof::explicit::{Searcher, Tourist, Wanted};
use crate::engine::proof::limits::{Budget, TechniqueKind, check_length};
use crate::engine::proof::model::{Model, Path, Point};
use crate::engine::proof::schedule::{Schedule, numbered};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::space::{Space, Survey};
use crate::engine::proof::{Judge, Limits, Route, Stop};
use crate::engine::scene::Step;
use crate::engine::sync::lock;

/// What a step takes in a route, and as a line of a script.
const BYTES_PER_STEP: usize = 64;
/// The part of the time that finding out what can be taken may have.
const SHARE_FOR_THE_PROOF: f32 = 0.5;
/// A tour does everything over again, which only pays while more steps than this are wanted.
const FEW_STEPS: usize = 16;
/// For a search from the end of a route. Starting a new one is better than searching for long.
const SHORT_SEARCH: Duration = Duration::from_millis(3);

impl Judge {
    /// Routes from a new game through every reachable step that isn't `seen`, and what cut that short, if anything.
    /// Those to the endings come first.
    pub fn cover(&self, seen: impl Fn(Step) -> bool, limits: &Limits) -> (Vec<Route>, Option<Stop>) {
        let budget = Budget::start_on_all_threads(limits);
        let findings = self.prove_only(Aim::Content, &budget.slice(limits.time.mul_f32(SHARE_FOR_THE_PROOF)));
        let flat = &self.flat;
        let is_wanted =
            flat.steps.iter().zip(&findings.takeable).map(|(&step, &can)| can != Some(false) && !seen(step));
        let mut coverer = Coverer {
            model: &flat.model,
            wanted: Wanted::new(&flat.step_of, is_wanted.collect()),
            tourist: Tourist::new(&flat.model, |index| findings.traps.contains_key(&flat.step_of[index]), 0),
            paths: Vec::new(),
            budget,
        };
        coverer.add_endings(&findings, |ending| self.endings[ending].1.iter().any(|&index| seen(flat.step(index))));
        let coverer = Mutex::new(coverer);
        let outcome = cover_the_rest(&coverer);
        let as_route = |path: &Path| path.iter().map(|&index| flat.step(index)).collect();
        let routes = lock(&coverer).paths.iter().map(as_route).collect();
        (routes, outcome.err())
    }
}

/// Search and maps take turns at finding the way to a step that is left.
fn cover_the_rest(coverer: &Mutex<Coverer<'_>>) -> Result<(), Stop> {
    let model = lock(coverer).model;
    let (shrunk, budget) = {
        let mut coverer = lock(coverer);
        coverer.add_tours()?;
        let goals: Vec<usize> = (0..model.moves.len()).filter(|&index| coverer.wanted.has(index)).collect();
        if goals.is_empty() {
            return Ok(());
        }
        (shrink(model, model.start.clone(), &goals, &coverer.budget)?, coverer.budget.clone())
    };
    let by_map = |space: &mut Space<'_>| {
        for goal in space.possible(&shrunk.model.goal_indices())? {
            if lock(coverer).wanted.has(shrunk.model.moves[goal].origin) {
                let path = shrunk.lift(&space.path_through(goal)?)?;
                lock(coverer).add_and_go_on(path, &shrunk)?;
            }
        }
        lock(coverer).wanted.clear();
        Ok(())
    };
    let by_search = |seed: u64, turn: &Budget| loop {
        let question = lock(coverer).question(&shrunk);
        let Some(path) = question.answer(&model.start, seed, turn)? else {
            lock(coverer).wanted.clear();
            return Ok(());
        };
        lock(coverer).add_and_go_on(path, &shrunk)?;
    };
    let is_needed = || lock(coverer).wanted.count() > 0;
    let survey = Survey::new(|_| Ok(shrunk.clone()), by_map);
    let mut schedule = Schedule::new(shrunk.model.moves.len()).favouring(TechniqueKind::Search);
    schedule.add(TechniqueKind::Search, is_needed, numbered(by_search));
    survey.add_to(&mut schedule, is_needed);
    schedule.run(&budget, &|| ())
}

struct Coverer<'a> {
    model: &'a Model,
    wanted: Wanted<'a>,
    tourist: Tourist<'a>,
    paths: Vec<Path>,
    budget: Budget,
}

/// The way to any step that is still wanted.
struct Question {
    shrunk: Arc<Shrunk>,
    model: Model,
}

impl Coverer<'_> {
    fn add_endings(&mut self, findings: &Findings, is_seen: impl Fn(usize) -> bool) {
        for (&ending, evidence) in &findings.endings {
            if let Evidence::Path(path) = evidence
                && !is_seen(ending)
            {
                self.wanted.take_all(path);
                self.keep(path.to_vec());
            }
        }
    }

    /// For as long as each takes more than a few wanted steps.
    fn add_tours(&mut self) -> Result<(), Stop> {
        while self.wanted.count() > FEW_STEPS {
            self.budget.check(BYTES_PER_STEP)?;
            let mut wanted = self.wanted.clone();
            let path = self.tourist.tour_through(Path::new(), &mut wanted, true, &self.budget);
            if wanted.count() + FEW_STEPS > self.wanted.count() {
                break;
            }
            self.wanted = wanted;
            self.keep(path);
        }
        Ok(())
    }

    fn add_and_go_on(&mut self, mut path: Path, shrunk: &Arc<Shrunk>) -> Result<(), Stop> {
        self.budget.check(BYTES_PER_STEP)?;
        // Another thread may have been quicker.
        if !path.iter().any(|&index| self.wanted.has(index)) {
            return Ok(());
        }
        loop {
            self.wanted.take_all(&path);
            let has_ended = |path: &Path| path.last().is_some_and(|&last| self.model.moves[last].is_goal());
            if !has_ended(&path) {
                path = self.tourist.tour_through(path, &mut self.wanted, false, &self.budget);
            }
            if has_ended(&path) || self.wanted.count() == 0 || check_length(path.len()).is_err() {
                break;
            }
            match self.question(shrunk).answer(&self.model.end_of(&path), 0, &self.budget.slice(SHORT_SEARCH)) {
                Ok(Some(more)) => path.extend(more),
                Err(Stop::Bug) => return Err(Stop::Bug),
                Ok(None) | Err(_) => break,
            }
        }
        self.keep(path);
        Ok(())
    }

    fn keep(&mut self, path: Path) {
        self.budget = self.budget.less(path.len() * BYTES_PER_STEP);
        self.paths.push(path);
    }

    fn question(&self, shrunk: &Arc<Shrunk>) -> Question {
        let small = &shrunk.model;
        let moves = small.moves.iter().filter(|action| !action.is_goal() || self.wanted.has(action.origin));
        let model = Model::new(small.places, small.rooms, moves.cloned().collect(), small.start.clone());
        Question { shrunk: shrunk.clone(), model }
    }
}

impl Question {
    /// For a point that play reaches. Both it and the path are of the whole game.
    fn answer(&self, start: &Point, seed: u64, budget: &Budget) -> Result<Option<Path>, Stop> {
        // Shrinking leaves out the places from which nothing is left to do.
        let Some(small_start) = self.shrunk.project(start.clone()) else { return Ok(None) };
        let Some(path) = Searcher::new(&self.model, seed).find(&small_start, budget)? else { return Ok(None) };
        self.shrunk.lift_from(start, path.iter().map(|&index| self.model.moves[index].name())).map(Some)
    }
}
