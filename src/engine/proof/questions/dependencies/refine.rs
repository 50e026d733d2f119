//! Brings the bounds together: by tours where those will do, and else by asking the prover.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use foldhash::HashSet;

use super::bounds::{Bounds, Question};
use super::listing::Listing;
use super::tour::{Guide, Play, Sighting, Tour};
use crate::engine::proof::engine::solve;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Model, Move, Path};
use crate::engine::proof::{Judge, Limits, Stop};
use crate::engine::sync::lock;

const FIRST_TOURS: usize = 4;
/// Whether steps can be taken at all is one question, but every other one waits for it. So it gets longer turns.
const TURNS_FOR_FIRST_QUESTIONS: u32 = 16;
/// The most moves that are kept in the paths that lead to the steps.
const MOST_MOVES_IN_LEADS: usize = 2_000_000;

pub struct Refiner<'a> {
    judge: &'a Judge,
    listing: &'a Listing,
    limits: &'a Limits,
    budget: Budget,
    guide: Guide<'a>,
    known: Mutex<Known>,
}

struct Known {
    bounds: Bounds,
    /// For each step.
    leads: Vec<Option<Lead>>,
    moves_in_leads: usize,
    /// The questions that a longer turn wouldn't answer.
    given_up: HashSet<Question>,
    /// What made it give up on the last of them.
    stop: Option<Stop>,
    rng: Rng,
}

/// The play that first found a step open. Later tours start along it.
#[derive(Clone)]
struct Lead {
    path: Arc<Path>,
    moves_before: usize,
    action: usize,
}

impl<'a> Refiner<'a> {
    pub fn new(judge: &'a Judge, listing: &'a Listing, bounds: Bounds, limits: &'a Limits, budget: Budget) -> Self {
        let known = Known {
            bounds,
            leads: vec![None; listing.count()],
            moves_in_leads: 0,
            given_up: HashSet::default(),
            stop: None,
            rng: Rng::with_seed(0),
        };
        Self { judge, listing, limits, budget, guide: Guide::new(judge, listing), known: Mutex::new(known) }
    }

    pub fn bounds(&self) -> Bounds {
        lock(&self.known).bounds.clone()
    }

    pub fn version(&self) -> u64 {
        lock(&self.known).bounds.version
    }

    pub fn is_settled(&self) -> bool {
        lock(&self.known).bounds.is_settled()
    }

    /// Shows for most steps that they can be taken, which is enough for a first chart.
    pub fn take_first_tours(&self) -> Result<(), Stop> {
        (0..FIRST_TOURS).try_for_each(|_| self.tour(None, |_| Ok(())))
    }

    /// Works in rounds until all is settled. `on_turn` is called after each question's turn.
    pub fn run(&self, on_turn: &(dyn Fn() + Sync)) -> Result<(), Stop> {
        for round in 0_u32.. {
            let turn = turn_length(round);
            self.explore(turn * TURNS_FOR_FIRST_QUESTIONS)?;
            let first_questions = [true, false].map(|is_about_win| Question { without: None, is_about_win });
            self.ask_all(&first_questions, turn * TURNS_FOR_FIRST_QUESTIONS, on_turn)?;

            // Whatever comes after a late step comes after all before that, so the late ones are asked about first.
            let mut steps = lock(&self.known).bounds.possible_steps();
            steps.reverse();
            self.share_out(&steps, &|&step| {
                self.tour_without(step)?;
                on_turn();
                Ok(())
            })?;
            let about = |is_about_win| steps.iter().map(move |&step| Question { without: Some(step), is_about_win });
            let questions: Vec<Question> = about(true).chain(about(false)).collect();
            self.ask_all(&questions, turn, on_turn)?;

            let known = lock(&self.known);
            if known.bounds.is_settled() {
                break;
            }
            let is_hopeless = |question: &Question| {
                known.given_up.contains(question) || known.bounds.targets_of(*question).is_empty()
            };
            let has_new_steps = known.bounds.possible_steps().len() > steps.len();
            if !has_new_steps && first_questions.iter().chain(&questions).all(is_hopeless) {
                return Err(known.stop.unwrap_or(Stop::Memory));
            }
        }
        Ok(())
    }

    fn ask_all(&self, questions: &[Question], turn: Duration, on_turn: &(dyn Fn() + Sync)) -> Result<(), Stop> {
        self.share_out(questions, &|&question| {
            match self.ask(question, turn, on_turn) {
                Err(Stop::Bug) => return Err(Stop::Bug),
                Ok(()) | Err(Stop::Time | Stop::Cancelled) => {}
                Err(stop) => {
                    let mut known = lock(&self.known);
                    known.given_up.insert(question);
                    known.stop = Some(stop);
                }
            }
            on_turn();
            Ok(())
        })
    }

    /// Does the jobs on all threads, until one fails or the time is up.
    fn share_out<T: Sync>(&self, jobs: &[T], work: &(dyn Fn(&T) -> Result<(), Stop> + Sync)) -> Result<(), Stop> {
        let next_job = AtomicUsize::new(0);
        let outcome = Mutex::new(Ok(()));
        self.limits.host.run_on_threads(self.limits.usable_threads(), &|| {
            while let Some(job) = jobs.get(next_job.fetch_add(1, Ordering::Relaxed)) {
                if let Err(stop) = self.budget.check(0).and_then(|()| work(job)) {
                    *lock(&outcome) = Err(stop);
                    break;
                }
            }
        });
        *lock(&outcome)
    }

    fn tour_without(&self, step: usize) -> Result<(), Stop> {
        let lead = lock(&self.known).leads[step].clone();
        if let Some(lead) = lead {
            self.tour(Some(step), |tour| tour.follow(&lead.path))?;
        }
        self.tour(Some(step), |_| Ok(()))
    }

    /// Looks for more steps behind each that has been found, for as long as that pays or the turn lasts.
    fn explore(&self, turn: Duration) -> Result<(), Stop> {
        let turn = self.budget.slice(turn);
        let mut leads_before = 0;
        loop {
            let mut known = lock(&self.known);
            let mut leads: Vec<Lead> = known.leads.iter().flatten().cloned().collect();
            if leads.len() == leads_before || known.bounds.open_targets(None).is_clear() {
                return Ok(());
            }
            leads_before = leads.len();
            known.rng.shuffle(&mut leads);
            drop(known);
            self.share_out(&leads, &|lead| {
                if !turn.is_left() {
                    return Ok(());
                }
                self.tour(None, |tour| {
                    tour.follow(&lead.path[..lead.moves_before])?;
                    tour.go_and_make(lead.action)
                })
            })?;
        }
    }

    /// Lets a tour `set_out` and roam on from there, unless nothing is open.
    fn tour(
        &self,
        without: Option<usize>,
        set_out: impl FnOnce(&mut Tour<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut known = lock(&self.known);
        let wanted = known.bounds.open_targets(without);
        if wanted.is_clear() {
            return Ok(());
        }
        let mut rng = known.rng.fork();
        drop(known);
        let mut tour = Tour::new(&self.guide, without, wanted);
        set_out(&mut tour)?;
        self.learn_from(tour.roam(&mut rng, &self.budget)?);
        Ok(())
    }

    fn learn_from(&self, mut play: Play) {
        let mut known = lock(&self.known);
        known.bounds.learn_from(&play, self.listing);
        play.sightings.retain(|sighting| known.leads[sighting.step].is_none());
        if play.sightings.is_empty() || known.moves_in_leads > MOST_MOVES_IN_LEADS {
            return;
        }
        known.moves_in_leads += play.path.len();
        let path = Arc::new(play.path);
        for Sighting { step, action, moves_before, .. } in play.sightings {
            known.leads[step] = Some(Lead { path: path.clone(), moves_before, action });
        }
    }

    /// Each route that the prover finds settles at least one target, and a proof that there is none settles them all.
    fn ask(&self, question: Question, turn: Duration, on_turn: &(dyn Fn() + Sync)) -> Result<(), Stop> {
        let turn = self.budget.slice(turn);
        loop {
            let known = lock(&self.known);
            let targets = known.bounds.targets_of(question);
            if targets.is_empty() || known.given_up.contains(&question) {
                return Ok(());
            }
            let is_ruled_out = |step: usize| known.bounds.is_ruled_out(step, question.without);
            let moves = 0..self.listing.numbers.len();
            let kept: Vec<usize> =
                moves.filter(|&index| !self.listing.numbers[index].is_some_and(is_ruled_out)).collect();
            drop(known);
            turn.check(0)?;
            match self.search(question, &targets, &kept, &turn)? {
                Some(path) => self.tour(question.without, |tour| tour.follow(&path))?,
                None => lock(&self.known).bounds.rule_out(&targets, question.without),
            }
            on_turn();
        }
    }

    /// A path to one of the targets that only makes the `kept` moves.
    fn search(
        &self,
        question: Question,
        targets: &[usize],
        kept: &[usize],
        turn: &Budget,
    ) -> Result<Option<Path>, Stop> {
        let whole = &self.judge.flat.model;
        let is_goal = |index: usize| {
            if question.is_about_win {
                self.judge.is_winning_move(index)
            } else {
                self.listing.numbers[index].is_some_and(|step| targets.binary_search(&step).is_ok())
            }
        };
        let goals: Vec<usize> = (0..kept.len()).filter(|&position| is_goal(kept[position])).collect();
        let model = with_only(whole, kept);
        let start = if question.is_about_win { whole.without_keys(whole.start.clone()) } else { whole.start.clone() };
        let path = solve(&model, start, &goals, turn)?;
        Ok(path.map(|path| path.into_iter().map(|position| kept[position]).collect()))
    }
}

/// The time that each question gets in a round. It starts afresh each time, which this way costs at most a third more.
fn turn_length(round: u32) -> Duration {
    const FIRST_TURN: Duration = Duration::from_millis(40);
    /// A turn of this round lasts a week.
    const LAST_GROWING_ROUND: u32 = 12;
    FIRST_TURN * 4_u32.pow(round.min(LAST_GROWING_ROUND))
}

/// The model with only the `kept` moves, numbered afresh.
fn with_only(model: &Model, kept: &[usize]) -> Model {
    let moves = kept.iter().enumerate().map(|(origin, &index)| Move { origin, ..model.moves[index].clone() });
    Model::new(model.places, model.rooms, moves.collect(), model.start.clone())
}
