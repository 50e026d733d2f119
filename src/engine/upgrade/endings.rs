//! The endings that one save loses by migrating.

use std::sync::Arc;

use super::history::History;
use crate::engine::game::State;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Limits, Progress, Stop, Stopwatch};
use crate::engine::scene::{EndingIx, Scene};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LostEndings {
    /// Winning endings of the open scene that the player could reach before and can't now, though a new game can.
    pub endings: Vec<EndingIx>,
    /// Why it is undecided for some other ending.
    pub stop: Option<Stop>,
}

impl LostEndings {
    /// Whether it is proved that none is lost.
    pub fn is_none(&self) -> bool {
        self.endings.is_empty() && self.stop.is_none()
    }
}

impl History {
    /// For a save of `old` that can still be won after migrating. `states` are its own and the migrated one.
    pub fn lost_endings(&self, old: &Arc<Scene>, states: [&State; 2], limits: &Limits) -> LostEndings {
        let mut lost = LostEndings::default();
        let goals = self.judge().goals();
        if goals.endings().len() < 2 || states[0].ending().is_some() || !self.upgrade(old).changes_play() {
            return lost;
        }
        let time = Stopwatch::start(limits);
        for ending in goals.endings() {
            match self.loses_ending(old, states, ending, &time) {
                Ok(true) => lost.endings.push(ending),
                Ok(false) => {}
                Err(stop) => lost.stop = Some(stop),
            }
        }
        lost
    }

    pub(super) fn loses_ending(
        &self,
        old: &Arc<Scene>,
        [before, after]: [&State; 2],
        ending: EndingIx,
        time: &Stopwatch,
    ) -> Result<bool, Stop> {
        let reaches = |scene: &Arc<Scene>, endings: Vec<EndingIx>, state: &State| {
            let decided = self.judge_for(scene, endings).decide(state, &time.left());
            decided.map(|progress| matches!(progress, Progress::Winnable | Progress::Finished))
        };
        let upgrade = self.upgrade(old);
        let same_before: Vec<EndingIx> =
            old.all().filter(|&it: &EndingIx| upgrade.kept(it.into()) == Some(ending.into())).collect();
        let scene = self.scene();
        if same_before.is_empty() || reaches(scene, vec![ending], after)? {
            return Ok(false);
        }
        Ok(reaches(old, same_before, before)? && reaches(scene, vec![ending], &State::new(scene))?)
    }

    /// Says that the migrated `state` can't reach the ending, and why.
    pub fn explain_lost_ending(&self, ending: EndingIx, state: &State) -> Problem {
        let name = self.scene().quoted(ending);
        let why =
            self.judge_for(self.scene(), vec![ending]).get().map(|judge| judge.why_stuck(state)).unwrap_or_default();
        let message = format!("The player could reach the ending {name} before the patch, and can't now. {why}");
        Problem::new(Code::EndingLost, message.trim_end())
    }
}
