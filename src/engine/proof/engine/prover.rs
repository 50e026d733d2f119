//! A proof in progress: what its techniques share.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::findings::{Evidence, Findings};
use super::winning::Winning;
use crate::engine::proof::Judge;
use crate::engine::proof::explicit::tighten;
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Lists, Model, Path, Point};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::sync::lock;

/// What a turn has found when the time is up is still kept, for at most this much longer.
const OVERTIME: Duration = Duration::from_millis(100);

pub struct Prover<'a> {
    pub judge: &'a Judge,
    pub winning: &'a Winning,
    pub budget: Budget,
    /// For each step, its moves.
    pub moves_of: Lists,
    board: Mutex<Board>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    Everything,
    DeadEnds,
    /// Which steps can be taken, and a route to each ending. Points of no return only matter while they keep tours
    /// from the content.
    Content,
}

/// The findings, and what else one technique leaves for another.
#[derive(Default)]
pub struct Board {
    aim: Aim,
    pub findings: Findings,
    /// A winning path of the trimmed model, for the trap hunter to stray from.
    pub small_win: Option<Path>,
    /// A step that the worst case couldn't clear. That makes it pointless, until the step turns out to be a trap.
    pub uncleared: Option<usize>,
    /// Whether a map has shown every point of no return.
    pub is_mapped: bool,
    /// The steps that a map has shown to be points of no return.
    pub mapped_traps: BTreeSet<usize>,
    /// The paths that a map has found, until a thread takes them to make routes.
    pub without_routes: Vec<SmallPath>,
    /// How many of those haven't been finished.
    pub routes_under_way: usize,
    pub has_toured: bool,
    pub has_paired: bool,
    /// Once the map of the open steps has been planned: whether it asks about wins too.
    pub maps_all_at_once: bool,
}

/// A move of a shrunk model, with a path that ends in it or what kept that from being found.
pub struct SmallPath {
    pub shrunk: Arc<Shrunk>,
    pub last: usize,
    pub path: Result<Path, Stop>,
}

impl Board {
    /// Whether there may be points of no return that matter, and that no technique has seen.
    pub fn lacks_traps(&self) -> bool {
        !self.is_mapped && !self.findings.has_all_traps && (self.aim != Aim::Content || self.lacks_content())
    }

    pub fn lacks_content(&self) -> bool {
        self.aim != Aim::DeadEnds && self.findings.has_open_steps()
    }

    /// The steps that are known to be points of no return.
    pub fn trap_steps(&self) -> BTreeSet<usize> {
        self.findings.traps.keys().chain(&self.mapped_traps).copied().collect()
    }

    pub fn ask_for_route(&mut self, small: SmallPath) {
        self.without_routes.push(small);
        self.routes_under_way += 1;
    }

    /// A map's list is complete once each of its entries has its route.
    pub fn close_trap_list(&mut self) {
        if self.is_mapped && self.mapped_traps.iter().all(|step| self.findings.traps.contains_key(step)) {
            self.findings.has_all_traps = true;
        }
    }
}

impl<'a> Prover<'a> {
    pub fn new(judge: &'a Judge, aim: Aim, budget: &Budget) -> Self {
        let flat = &judge.flat;
        let winning = judge.winning(budget);
        let findings = Findings::new(flat.steps.len(), budget.memory());
        Self {
            judge,
            winning,
            budget: budget.less(flat.model.bytes() + winning.shrunk.bytes()),
            moves_of: flat.model.group_moves(flat.steps.len(), |action| [flat.step_of[action.origin]]),
            board: Mutex::new(Board { aim, findings, ..Board::default() }),
        }
    }

    pub fn board(&self) -> MutexGuard<'_, Board> {
        lock(&self.board)
    }

    pub fn model(&self) -> &'a Model {
        &self.judge.flat.model
    }

    /// The game, shrunk for the question whether it can be won.
    pub fn small(&self) -> &'a Model {
        &self.winning.shrunk.model
    }

    /// The step of a move of a shrunk model.
    pub fn step_in(&self, small: &Model, index: usize) -> usize {
        self.judge.flat.step_of[small.moves[index].origin]
    }

    /// The path of the whole game, unless there is no more time or room for one.
    pub fn lift(&self, small: SmallPath) -> Result<Path, Stop> {
        let path = small.path?;
        if self.board().findings.room_for_steps == 0 {
            return Err(Stop::LongRoute);
        }
        self.budget.extended(OVERTIME).check(0)?;
        small.shrunk.lift(&path)
    }

    /// `can_win` judges points of the whole game, so that the route can be shortened and still end in a trap.
    pub fn note_trap(
        &self,
        small: SmallPath,
        budget: &Budget,
        mut can_win: impl FnMut(Point) -> Option<bool>,
    ) -> Result<(), Stop> {
        let model = self.model();
        let index = small.shrunk.model.moves[small.last].origin;
        let is_brink = |point: &Point| {
            can_win(point.after(&model.moves[index])) == Some(false) && can_win(point.clone()) == Some(true)
        };
        let evidence = match self.lift(small) {
            Ok(path) => {
                let route = tighten(model, &model.start, &path, budget, is_brink);
                self.learn_from(&route);
                self.board().findings.keep(&route)
            }
            Err(Stop::LongRoute) => Evidence::TooLong,
            Err(stop) => return Err(stop),
        };
        let mut board = self.board();
        board.findings.traps.entry(self.judge.flat.step_of[index]).or_insert(evidence);
        board.close_trap_list();
        Ok(())
    }

    pub fn note_unwinnable(&self) {
        let flat = &self.judge.flat;
        let findings = &mut self.board().findings;
        findings.is_winnable = Some(false);
        findings.has_all_traps = true;
        // Where hotspots are covered, number keys may still get there.
        if flat.model.keys.is_none() {
            for &goal in &self.judge.goal_moves {
                findings.takeable[flat.step_of[goal]] = Some(false);
            }
        }
    }

    /// Notes that no step can be taken but those with one of these moves.
    pub fn rule_out_all_but(&self, moves: impl IntoIterator<Item = usize>) {
        let flat = &self.judge.flat;
        let mut may_be_taken = vec![false; flat.steps.len()];
        for index in moves {
            may_be_taken[flat.step_of[index]] = true;
        }
        for (known, may_be_taken) in self.board().findings.takeable.iter_mut().zip(may_be_taken) {
            if !may_be_taken {
                *known = Some(false);
            }
        }
    }
}
