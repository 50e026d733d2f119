//! Which techniques a proof uses, and when each is needed.

use std::collections::BTreeSet;

use super::prover::{Board, Prover};
use crate::engine::proof::limits::{Budget, Stop, TechniqueKind};
use crate::engine::proof::model::Relaxation;
use crate::engine::proof::schedule::{Schedule, numbered};

impl Prover<'_> {
    /// Works until nothing is left open, or else says why it couldn't.
    pub fn run(&self, after_each_turn: &(dyn Fn() + Sync)) -> Result<(), Stop> {
        use TechniqueKind::{FollowUp, Pairs, Search, Tours, TrapHunting, WorstCase};
        self.note_what_is_plain();
        let dead_ends = self.survey_of_dead_ends();
        let open_steps = self.survey_of_open_steps();
        let when = |is_needed: fn(&Board) -> bool| move || is_needed(&self.board());
        let mut cleared = BTreeSet::new();

        // In this order, the first three turns settle most games.
        let mut schedule = Schedule::new(self.model().moves.len());
        dead_ends.add_to(&mut schedule, when(|board| wants_map_of_wins(board) && !board.maps_all_at_once));
        schedule.add(Tours, when(Board::lacks_content), numbered(|n, turn| self.tour(n, turn)));
        for _ in 0..self.budget.threads() {
            schedule.add(FollowUp, when(|board| !board.without_routes.is_empty()), |_: &Budget| self.make_routes());
        }
        schedule.add(Pairs, when(wants_pairs), |turn: &Budget| self.rule_out_by_pairs(turn));
        schedule.add(Search, when(wants_win), numbered(|seed, turn| self.search_for_win(seed, turn)));
        open_steps.add_to(&mut schedule, when(wants_map_of_open_steps));
        schedule.add(TrapHunting, when(can_hunt), numbered(|seed, turn| self.hunt_traps(seed, turn)));
        schedule.add(WorstCase, when(can_clear), |turn: &Budget| self.clear_moves(&mut cleared, turn));
        schedule.add(FollowUp, when(has_hard_steps), numbered(|seed, turn| self.ask_about_single_steps(seed, turn)));
        schedule.add(FollowUp, when(wants_routes), |turn: &Budget| self.search_for_routes(turn));
        schedule.run(&self.budget, after_each_turn)
    }

    fn note_what_is_plain(&self) {
        let model = self.model();
        self.rule_out_all_but(Relaxation::new(model).all_from(&model.start).moves);
        let mut board = self.board();
        board.has_toured = !self.budget.allows(TechniqueKind::Tours);
        board.has_paired = !self.budget.allows(TechniqueKind::Pairs);
        if self.winning.is_safe_everywhere() {
            board.findings.is_winnable = Some(true);
            board.findings.has_all_traps = true;
        }
    }
}

fn wants_pairs(board: &Board) -> bool {
    board.has_toured && !board.has_paired && board.lacks_content()
}

fn has_hard_steps(board: &Board) -> bool {
    board.has_toured && board.has_paired && board.lacks_content()
}

/// One map can show that the game is won, and yet be too slow to show how. Then the others go on.
fn wants_map_of_wins(board: &Board) -> bool {
    board.lacks_traps() || (board.is_mapped && board.findings.endings.is_empty() && wants_routes(board))
}

fn wants_map_of_open_steps(board: &Board) -> bool {
    has_hard_steps(board) || (board.maps_all_at_once && wants_map_of_wins(board))
}

fn wants_win(board: &Board) -> bool {
    board.lacks_traps() && board.small_win.is_none()
}

fn can_hunt(board: &Board) -> bool {
    board.lacks_traps() && board.small_win.is_some()
}

fn can_clear(board: &Board) -> bool {
    can_hunt(board) && board.uncleared.is_none_or(|step| board.findings.traps.contains_key(&step))
}

fn wants_routes(board: &Board) -> bool {
    !board.findings.routes_wanted.is_empty() && board.routes_under_way == 0
}
