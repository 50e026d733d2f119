//! Making a save loadable and winnable.

use super::reading::Content;
use super::{Reading, SaveJudge, Status, Verdict};
use crate::engine::game::State;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Limits, Progress};
use crate::engine::save::{self, Save};

#[derive(Clone, Debug)]
pub struct Repair {
    /// Everything that differs from the original, in plain words. Empty for a save that needs nothing.
    pub changes: Vec<String>,
    pub state: State,
}

impl SaveJudge {
    /// The alternatives, the gentlest first. Each has passed the loader and the prover.
    pub fn repairs(&self, reading: &Reading, verdict: &Verdict, limits: &Limits) -> Result<Vec<Repair>, Problem> {
        let no_repair = |why: &str| Problem::new(Code::NoRepair, why);
        let state = verdict
            .state
            .as_ref()
            .ok_or_else(|| no_repair("The file holds no state of this game, and nothing is guessed."))?;
        if let Some(question) = verdict.problems.iter().find(|problem| problem.code == Code::RenameUnclear) {
            return Err(question.clone());
        }
        let judge = self.judge().ok_or_else(|| Problem::from(Code::Undecided))?;
        let mends = match judge.progress(state, limits) {
            Progress::Winnable | Progress::Finished => vec![Vec::new()],
            Progress::Undecided => return Err(Code::Undecided.into()),
            Progress::Stuck | Progress::Lost => judge.mends(state, limits),
        };
        let needed = self.needed_to_load(reading, verdict, state);
        let repair = |tweaks: Vec<_>| {
            let state = state.tweaked(&tweaks);
            let loaded = save::read(Save::of(&self.scene, &state).to_text().as_bytes(), &self.scene).ok()?;
            let changes =
                needed.iter().cloned().chain(tweaks.iter().map(|tweak| tweak.describe(&self.scene) + ".")).collect();
            (loaded.state == state).then_some(Repair { changes, state })
        };
        let repairs: Vec<Repair> = mends.into_iter().filter_map(repair).collect();
        if repairs.is_empty() {
            Err(no_repair("No change was found, in the time allowed, that makes it winnable."))
        } else {
            Ok(repairs)
        }
    }

    fn needed_to_load(&self, reading: &Reading, verdict: &Verdict, state: &State) -> Vec<String> {
        let from = reading.header.as_ref().filter(|header| header.fingerprint != self.scene.fingerprint().as_str());
        let mut changes: Vec<String> = from
            .map(|header| format!("Migrate it from {}.", self.revision_name(&header.fingerprint)))
            .into_iter()
            .collect();
        changes.extend(reading.notice.as_ref().map(|_| "Write it as plain UTF-8.".to_owned()));
        let is_foreign = matches!(reading.content, Content::Foreign(_)) && verdict.status == Status::Conflict;
        let faults = if is_foreign { &verdict.problems } else { &reading.faults };
        changes.extend(faults.iter().filter_map(|fault| match fault.code {
            Code::NotVisited => Some(format!("{} It is marked as visited.", fault.message)),
            Code::OtherRevision | Code::RenamesUnchecked => None,
            _ => Some(format!("{} That is dropped.", fault.message)),
        }));
        for loss in verdict.losses.iter().filter(|loss| loss.is_conflict()) {
            changes.push(format!("Drop the {} {}, which has no place now.", loss.thing.kind(), loss.quoted()));
        }
        if super::ticket::lacks_room(reading, verdict) {
            changes.push(format!("Put the player in {}.", self.scene.quoted(state.room())));
        }
        changes
    }
}
