//! Where a tester made no headway, and whether they could have.

use std::time::Duration;

use foldhash::{HashMap, HashSet};

use super::played::Played;
use crate::engine::game::State;
use crate::engine::proof::{Limits, Progress, Stop};
use crate::engine::scene::{RoomIx, Thing};
use crate::engine::upgrade::History;

/// More than the longest pause that counts as play, so that one cup of tea is no stall.
const SHORTEST_STALL_SECONDS: u32 = 180;

/// A time in which the tester took no step that was new to their game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stall {
    /// Its last moment.
    pub moment: usize,
    pub room: Option<RoomIx>,
    pub seconds: u32,
    pub hints: usize,
    pub end: StallEnd,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StallEnd {
    /// With the step that they found, if the scene still has it.
    MovedOn(Option<Thing>),
    /// They started a new game or loaded a save.
    WentBack,
    /// The recording ends here, and they had never won.
    GaveUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// Proved: the game could no longer be won. With the step that lost it, if that is known and still there.
    Stuck(Option<Thing>),
    /// Proved: the game could still be won.
    Puzzled,
    Undecided(Stop),
    /// The revision that they played can't be found.
    UnknownBuild,
    /// The recording doesn't play in its own revision.
    Unplayable,
}

/// Finds the stalls of one recording. All its questions together keep to the time limit.
pub(super) struct StallFinder<'a> {
    played: &'a Played,
    history: &'a History,
    limits: &'a Limits,
    deadline: Duration,
    known: HashMap<State, Result<Progress, Stop>>,
    /// What was found for the last jump after which the tester was stuck.
    last_trap: Option<(usize, Option<Thing>)>,
}

impl<'a> StallFinder<'a> {
    pub fn new(played: &'a Played, history: &'a History, limits: &'a Limits) -> Self {
        let deadline = limits.host.now().saturating_add(limits.time);
        Self { played, history, limits, deadline, known: HashMap::default(), last_trap: None }
    }

    pub fn find(mut self, has_won: bool) -> Vec<Stall> {
        let played = self.played;
        let moments = &played.branch.moments;
        let mut stalls = Vec::new();
        let mut taken = HashSet::default();
        let mut jump = 0;
        let mut seconds = 0;
        let mut hints = 0;
        for (index, moment) in moments.iter().enumerate() {
            if moment.action.id().is_none() {
                jump = index;
                taken.clear();
            }
            seconds += moment.seconds_after;
            hints += moment.hints.len();
            let end = match moments.get(index + 1).map(|next| next.action.id()) {
                Some(Some(id)) if taken.insert(id) => {
                    StallEnd::MovedOn(played.step(index + 1).and_then(|step| played.today(step)))
                }
                Some(Some(_)) => continue,
                Some(None) => StallEnd::WentBack,
                None if has_won => break,
                None => StallEnd::GaveUp,
            };
            let is_notable = seconds >= SHORTEST_STALL_SECONDS || hints > 0 || end == StallEnd::GaveUp;
            // Whoever goes back at once may still have been stuck.
            if (is_notable || end == StallEnd::WentBack)
                && let Some(why) = self.why(jump, index)
                && (is_notable || matches!(why, Why::Stuck(_)))
            {
                stalls.push(Stall { moment: index, room: played.room_today(index), seconds, hints, end, why });
            }
            seconds = 0;
            hints = 0;
        }
        stalls
    }

    /// `None` at an ending, where nobody stalls.
    fn why(&mut self, jump: usize, moment: usize) -> Option<Why> {
        let state = self.played.state(moment);
        if state.as_ref().is_some_and(|state| state.ending().is_some()) {
            return None;
        }
        Some(match state {
            _ if !self.played.is_revision_known => Why::UnknownBuild,
            Some(state) if self.played.is_whole(jump) => match self.decide(state) {
                Ok(Progress::Stuck) => Why::Stuck(self.trap(jump, moment)),
                Ok(_) => Why::Puzzled,
                Err(stop) => Why::Undecided(stop),
            },
            _ => Why::Unplayable,
        })
    }

    fn decide(&mut self, state: State) -> Result<Progress, Stop> {
        if !self.history.project.goals.are_known() {
            return Err(Stop::UnknownGoals);
        }
        if let Some(&known) = self.known.get(&state) {
            return known;
        }
        let time = self.deadline.saturating_sub(self.limits.host.now());
        if time.is_zero() {
            return Err(Stop::Time);
        }
        let limits = Limits { time, ..self.limits.clone() };
        let progress = self.history.judge_of(self.played.scene()).decide(&state, &limits);
        self.known.insert(state, progress);
        progress
    }

    fn trap(&mut self, jump: usize, stuck: usize) -> Option<Thing> {
        if let Some((known_jump, trap)) = self.last_trap
            && known_jump == jump
        {
            return trap;
        }
        let trap = self.search_for_trap(jump, stuck);
        self.last_trap = Some((jump, trap));
        trap
    }

    /// A game that is stuck stays so, and so halving finds the step that lost it.
    fn search_for_trap(&mut self, jump: usize, mut stuck: usize) -> Option<Thing> {
        let played = self.played;
        let mut is_stuck = |moment: usize| Some(self.decide(played.state(moment)?).ok()? == Progress::Stuck);
        if is_stuck(jump)? {
            return None;
        }
        let mut winnable = jump;
        while winnable + 1 < stuck {
            let middle = winnable.midpoint(stuck);
            if is_stuck(middle)? {
                stuck = middle;
            } else {
                winnable = middle;
            }
        }
        played.today(played.step(stuck)?)
    }
}
