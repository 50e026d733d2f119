//! Plays like a completist, to show cheaply that most content can be reached.
//!
//! A tour always goes to the nearest move that makes something new true, and leaves one-way passages and known traps
//! for last. Every move that it finds open on the way is thereby reachable. It proves nothing about the rest.

use fastrand::Rng;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::wanted::Wanted;
use crate::engine::proof::limits::{Budget, LONGEST_ROUTE};
use crate::engine::proof::model::{Model, Move, OUT, Path, Place, Point, Walker, ranks};

/// How many moves that bring nothing new a tour tries, in a row, before it gives up.
const PATIENCE: usize = 24;
const MOVES_BETWEEN_CHECKS: usize = 64;

pub struct Tourist<'a> {
    model: &'a Model,
    /// Moves that can't be undone, or are known to lose the game at times.
    is_risky: Vec<bool>,
    /// In how many tours each move was taken. The next one prefers the others.
    times_taken: Vec<u32>,
    /// The moves that some tour has found open.
    is_known: Vec<bool>,
    walker: Walker,
    rng: Rng,
}

/// What one tour found that none before it did.
#[derive(Default)]
pub struct Found {
    pub open_moves: Vec<usize>,
    /// For those of them that end the game.
    pub paths_to_endings: Vec<Path>,
    steps_in_paths: usize,
}

/// One tour so far.
struct Tour {
    point: Point,
    path: Path,
    seen_places: Vec<bool>,
    seen_lits: Vec<bool>,
    /// How many moves it has gone for, and how many of the last in a row brought nothing new.
    stops: usize,
    stops_without_news: usize,
    /// Where the walker's last search began, as long as no variable has changed since.
    searched_from: Option<Place>,
}

/// Why a move is worth taking, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Appeal {
    Wanted,
    SafeNews,
    /// May close the way to other news.
    ClosingNews,
    /// Puts something back as it has to be in the end.
    Tidying,
    RiskyNews,
    /// Leads into a conversation that may have no way out.
    Cornering,
    WantedEnding,
    Change,
}

/// The lowest is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    appeal: Appeal,
    times_taken: u32,
    luck: u16,
    index: usize,
}

impl Tour {
    fn new(model: &Model) -> Self {
        let mut seen_places = vec![false; model.places];
        seen_places[model.start.place] = true;
        let mut seen_lits = vec![false; 2 * model.vars()];
        for lit in model.start.lits() {
            seen_lits[lit.index()] = true;
        }
        let point = model.start.clone();
        Self { point, path: Path::new(), seen_places, seen_lits, stops: 0, stops_without_news: 0, searched_from: None }
    }

    /// `None` for a move that ends the game, or is mere walking.
    fn appeal(&self, action: &Move, is_risky: bool) -> Option<Appeal> {
        if action.is_goal() {
            None
        } else if !self.seen_places[action.to] || action.writes.iter().any(|lit| !self.seen_lits[lit.index()]) {
            Some(if is_risky { Appeal::RiskyNews } else { Appeal::SafeNews })
        } else if !self.point.holds_all(&action.writes) || (is_risky && !action.stays()) {
            Some(Appeal::Change)
        } else {
            None
        }
    }

    fn take(&mut self, index: usize, action: &Move) {
        if !self.point.holds_all(&action.writes) {
            self.searched_from = None;
        }
        self.point.apply(action);
        self.path.push(index);
        if !action.is_goal() {
            self.seen_places[action.to] = true;
        }
        for lit in &action.writes {
            self.seen_lits[lit.index()] = true;
        }
    }
}

impl<'a> Tourist<'a> {
    pub fn new(model: &'a Model, is_trap: impl Fn(usize) -> bool, seed: u64) -> Self {
        let ranks = ranks(model, |_| true);
        let is_risky = |(index, action): (usize, &Move)| {
            action.is_goal() || ranks[action.from] != ranks[action.to] || is_trap(index)
        };
        Self {
            model,
            is_risky: model.moves.iter().enumerate().map(is_risky).collect(),
            times_taken: vec![0; model.moves.len()],
            is_known: vec![false; model.moves.len()],
            walker: Walker::new(model),
            rng: Rng::with_seed(seed),
        }
    }

    pub fn tour(&mut self, budget: &Budget) -> Found {
        let rooms = self.model.rooms;
        // Looking around sees what lies further on in a conversation, so there is no need to go there. Going from
        // room to room is what makes tours differ.
        let appeal = |tour: &Tour, action: &Move, is_risky: bool| {
            let is_mere_talk = action.to >= rooms && !is_risky && tour.point.holds_all(&action.writes);
            if is_mere_talk { None } else { tour.appeal(action, is_risky) }
        };
        self.tour_by(appeal, budget)
    }

    /// A tour that misses as little as it can, and leaves each part of the game as `target` has it.
    pub fn tour_to(&mut self, target: &Point, budget: &Budget) -> Found {
        let model = self.model;
        let readers = model.readers();
        let closes_news = |tour: &Tour, action: &Move| {
            let changes = action.writes.iter().filter(|&&lit| !tour.point.holds(lit));
            let mut closed = changes.flat_map(|&lit| readers.get((!lit).index())).map(|index| &model.moves[index]);
            closed.any(|other| other.origin != action.origin && tour.appeal(other, false) == Some(Appeal::SafeNews))
        };
        let appeal = |tour: &Tour, action: &Move, is_risky: bool| match tour.appeal(action, is_risky)? {
            Appeal::SafeNews if action.from.max(action.to) >= model.rooms && !closes_news(tour, action) => {
                Some(appeal_in_conversation(model, &tour.point, action))
            }
            Appeal::SafeNews if closes_news(tour, action) => Some(Appeal::ClosingNews),
            Appeal::Change if !is_risky && target.holds_all(&action.writes) => Some(Appeal::Tidying),
            appeal => Some(appeal),
        };
        self.tour_by(appeal, budget)
    }

    fn tour_by(&mut self, appeal: impl Fn(&Tour, &Move, bool) -> Option<Appeal>, budget: &Budget) -> Found {
        let mut tour = Tour::new(self.model);
        let mut found = Found::default();
        loop {
            let known_before = found.open_moves.len();
            let appeal = |tour: &Tour, _, action: &Move, is_risky| appeal(tour, action, is_risky);
            let next = self.look_around(&mut tour, &mut found.open_moves, appeal);
            self.note_endings(&tour, &mut found, known_before);
            if !next.is_some_and(|next| self.go_for(next, &mut tour, budget)) {
                return found;
            }
        }
    }

    /// Goes on from `lead`, and ends with the last wanted move that it takes. Only if it `explores` does it also take
    /// moves that are merely new, which may open the way to wanted ones.
    pub fn tour_through(&mut self, lead: Path, wanted: &mut Wanted<'_>, explores: bool, budget: &Budget) -> Path {
        let mut tour = Tour::new(self.model);
        for index in lead {
            tour.take(index, &self.model.moves[index]);
        }
        let mut useful = tour.path.len();
        while tour.point.place != OUT && wanted.count() > 0 {
            let appeal = |tour: &Tour, index: usize, action: &Move, is_risky: bool| match wanted.has(index) {
                true if action.is_goal() => Some(Appeal::WantedEnding),
                true if is_risky => Some(Appeal::RiskyNews),
                true => Some(Appeal::Wanted),
                false if explores => tour.appeal(action, is_risky),
                false => None,
            };
            let next = self.look_around(&mut tour, &mut Vec::new(), appeal);
            let length_before = tour.path.len();
            if !next.is_some_and(|next| self.go_for(next, &mut tour, budget)) {
                break;
            }
            let wanted_before = wanted.count();
            wanted.take_all(&tour.path[length_before..]);
            if wanted.count() < wanted_before {
                useful = tour.path.len();
            }
        }
        tour.path.truncate(useful);
        tour.path
    }

    /// Walks to the move that looking around has picked, and takes it. False if the tour gives up instead.
    fn go_for(&mut self, next: Candidate, tour: &mut Tour, budget: &Budget) -> bool {
        let model = self.model;
        tour.stops += 1;
        match next.appeal {
            Appeal::Change => tour.stops_without_news += 1,
            Appeal::Tidying => {}
            _ => tour.stops_without_news = 0,
        }
        let is_late = tour.stops.is_multiple_of(MOVES_BETWEEN_CHECKS) && !budget.is_left();
        if is_late || tour.stops_without_news > PATIENCE || tour.path.len() > LONGEST_ROUTE {
            return false;
        }
        self.times_taken[next.index] += 1;
        for index in self.way_to(next.index, tour).into_iter().chain([next.index]) {
            tour.take(index, &model.moves[index]);
        }
        true
    }

    /// To a move that looking around has just seen.
    fn way_to(&self, index: usize, tour: &Tour) -> Path {
        let place = self.model.moves[index].from;
        if place == tour.point.place { Path::new() } else { self.walker.way_to(self.model, place) }
    }

    /// Adds the moves nearby that are open for the first time to `newly_open`, and picks the next one to take.
    ///
    /// A long conversation is entered again and again with nothing changed. Searching it from its start each time
    /// would take the square of its length, so the search before is kept where possible, and goes on.
    fn look_around(
        &mut self,
        tour: &mut Tour,
        newly_open: &mut Vec<usize>,
        appeal: impl Fn(&Tour, usize, &Move, bool) -> Option<Appeal>,
    ) -> Option<Candidate> {
        let model = self.model;
        let point = &tour.point;
        let is_passage = |index: usize, action: &Move| {
            !self.is_risky[index] && point.holds_all(&action.needs) && point.holds_all(&action.writes)
        };
        let mut look_at = |place: Place| {
            let mut best: Option<Candidate> = None;
            for (index, action) in model.leaving(place).filter(|(_, action)| point.holds_all(&action.needs)) {
                if !self.is_known[index] {
                    self.is_known[index] = true;
                    newly_open.push(index);
                }
                if let Some(appeal) = appeal(tour, index, action, self.is_risky[index]) {
                    let candidate =
                        Candidate { appeal, times_taken: self.times_taken[index], luck: self.rng.u16(..), index };
                    best = Some(best.map_or(candidate, |best| best.min(candidate)));
                }
            }
            best
        };
        let is_good = |candidate: &Candidate| candidate.appeal <= Appeal::SafeNews;

        let mut best = look_at(point.place);
        if let Some(good) = best.filter(is_good) {
            return Some(good);
        }
        if tour.searched_from == Some(point.place)
            && let Some(good) = self.walker.go_on(model, is_passage, |place| look_at(place).filter(is_good))
        {
            return Some(good);
        }
        self.walker.explore(model, point.place, is_passage, |place| {
            if place != point.place {
                best = best.into_iter().chain(look_at(place)).min();
            }
            best.filter(is_good)
        });
        tour.searched_from = Some(tour.point.place);
        best
    }

    /// Keeps a path to each ending among the open moves after the first `known` ones.
    fn note_endings(&self, tour: &Tour, found: &mut Found, known: usize) {
        let model = self.model;
        for &index in &found.open_moves[known..] {
            // Each path is a copy of the tour, so a game with thousands of endings leaves some to other techniques.
            if model.moves[index].is_goal() && found.steps_in_paths < LONGEST_ROUTE {
                let path = [&*tour.path, &self.way_to(index, tour), &[index]].concat();
                found.steps_in_paths += path.len();
                found.paths_to_endings.push(path);
            }
        }
    }
}

/// For a move with news. In a game every line has an exit, but a question's model may have only a one-shot, or none. Then
/// all that is to be said has to be said first.
fn appeal_in_conversation(model: &Model, point: &Point, action: &Move) -> Appeal {
    let is_reusable = |exit: &Move| exit.writes.iter().all(|&lit| !exit.needs.contains(&!lit));
    if action.to < model.rooms {
        return if is_reusable(action) { Appeal::SafeNews } else { Appeal::ClosingNews };
    }
    let after = point.after(action);
    let mut nodes: IndexSet<Place, RandomState> = IndexSet::from_iter([after.place]);
    let mut exits = Vec::new();
    let mut next = 0;
    while let Some(&node) = nodes.get_index(next) {
        for (_, way) in model.leaving(node).filter(|(_, way)| !way.is_goal() && after.holds_all(&way.needs)) {
            if way.to < model.rooms {
                exits.push(way);
            } else {
                nodes.insert(way.to);
            }
        }
        next += 1;
    }
    if exits.is_empty() {
        Appeal::Cornering
    } else if nodes.contains(&action.from) || exits.into_iter().any(is_reusable) {
        Appeal::SafeNews
    } else {
        Appeal::ClosingNews
    }
}
