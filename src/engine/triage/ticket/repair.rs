//! Making a save loadable and winnable.

use super::change::Change;
use super::prospect::Prospect;
use crate::engine::game::{State, Tweak};
use crate::engine::problem::{Code, Problem, StateField};
use crate::engine::proof::{Limits, Stop};
use crate::engine::save::{self, Save};
use crate::engine::scene::{Kind, Scene};
use crate::engine::triage::judge::SaveJudge;
use crate::engine::triage::made_with::MadeWith;
use crate::engine::triage::reading::Reading;
use crate::engine::triage::verdict::{self, Verdict};

#[derive(Clone, Debug)]
pub struct Repair {
    /// Everything that differs from the original. Empty for a save that needs nothing.
    pub changes: Vec<Change>,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoRepair {
    NoState,
    /// With the question that somebody has to answer first.
    RenameUnclear(Problem),
    Undecided(Stop),
    NotFound,
    /// The repair drops something that the player's own version may still have, and nobody has allowed that.
    WouldDrop(MadeWith),
    /// The repair starts from the backup, which has this name, and nobody has allowed that.
    NeedsBackup(String),
}

/// The alternatives, the best first, and never none. Each has passed the loader and the prover.
pub(super) fn repairs(
    judge: &SaveJudge,
    reading: &Reading,
    verdict: &Verdict,
    prospect: &Prospect,
    limits: &Limits,
) -> Result<Vec<Repair>, NoRepair> {
    let state = verdict.state.as_ref().ok_or(NoRepair::NoState)?;
    if let Some(question) = verdict.problems.iter().find(|problem| problem.code == Code::RenameUnclear) {
        return Err(NoRepair::RenameUnclear(question.clone()));
    }
    let alternatives = match prospect {
        Prospect::Won | Prospect::Winnable(_) => vec![Vec::new()],
        Prospect::Undecided(stop) => return Err(NoRepair::Undecided(*stop)),
        Prospect::Stuck(_) | Prospect::Lost => {
            judge.judge().map_or_else(Vec::new, |prover| prover.mends(state, limits))
        }
    };
    let needed = needed_to_load(reading, verdict, state);
    let mut repairs = Vec::new();
    for tweaks in alternatives {
        let state = state.tweaked(&tweaks);
        if loads_back(&judge.scene, &state) {
            let mut changes = needed.clone();
            changes.extend(tweaks.into_iter().map(Change::Tweak));
            changes.extend(lost_endings(judge, reading, &state, limits));
            repairs.push(Repair { changes, state });
        }
    }
    if repairs.is_empty() { Err(NoRepair::NotFound) } else { Ok(repairs) }
}

impl Repair {
    pub fn drops_something(&self) -> bool {
        self.changes.iter().any(Change::drops_something)
    }

    /// One sentence for each change, for support.
    pub fn sentences(&self, scene: &Scene) -> Vec<String> {
        self.changes.iter().map(|change| change.for_support(scene)).collect()
    }
}

impl NoRepair {
    pub fn problem(&self) -> Problem {
        let none = |why: &str| Problem::new(Code::NoRepair, why);
        match self {
            Self::NoState => none("The file holds no state of this game, and nothing is guessed."),
            Self::RenameUnclear(question) => question.clone(),
            Self::Undecided(stop) => verdict::undecided(*stop),
            Self::NotFound => none("No change that makes it winnable was found within the limits."),
            Self::WouldDrop(made_with) => {
                let doubt = match made_with {
                    MadeWith::Unknown => "matches no release and may be newer than this version".to_owned(),
                    known => format!("is from {}", known.name()),
                };
                let message = format!("The save {doubt}. A fix would drop things that the player's game may have.");
                Problem::new(Code::MayBeNewer, message)
            }
            Self::NeedsBackup(name) => {
                none(&format!("The file can't be repaired, but its backup, {name}, can be used."))
            }
        }
    }
}

fn lost_endings(judge: &SaveJudge, reading: &Reading, repaired: &State, limits: &Limits) -> Vec<Change> {
    let lost = verdict::lost_endings(judge, reading, repaired, limits);
    let doubt = lost.stop.map(|_| Change::MayLoseEnding);
    lost.endings.into_iter().map(Change::LoseEnding).chain(doubt).collect()
}

fn loads_back(scene: &Scene, state: &State) -> bool {
    let text = Save::of(scene, state).to_text();
    save::read(text.as_bytes(), scene).is_ok_and(|loaded| loaded.state == *state)
}

/// How `state`, which the game loads, differs from the file.
fn needed_to_load(reading: &Reading, verdict: &Verdict, state: &State) -> Vec<Change> {
    let mut changes = Vec::new();
    if reading.is_in_message() {
        changes.push(Change::TakeFromMessage);
    }
    if reading.notice.is_some() {
        changes.push(Change::Reencode);
    }
    if let Some(made_with) = verdict.made_with.as_ref().filter(|&made_with| *made_with != MadeWith::This) {
        changes.push(Change::Migrate(made_with.clone()));
    }
    changes.extend(verdict.problems.iter().filter_map(Change::for_problem));
    changes.extend(verdict.rules.iter().cloned().map(Change::ApplyRule));

    let conflicts = verdict.losses.iter().filter(|loss| loss.is_conflict());
    changes.extend(conflicts.clone().cloned().map(Change::DropLoss));
    let records = verdict.losses.len() - conflicts.clone().count();
    if records > 0 {
        changes.push(Change::DropRecords(records));
    }

    let is_room_gone = conflicts.clone().any(|loss| loss.thing.kind() == Kind::Room);
    let mut faults = verdict.problems.iter().filter_map(Problem::state_fault);
    if is_room_gone || faults.any(|fault| fault.field == StateField::Room) {
        changes.push(Change::Tweak(Tweak::GoTo(state.room())));
    }
    changes
}
