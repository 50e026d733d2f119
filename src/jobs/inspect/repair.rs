//! Writing the fixed copy of a save.

use std::path::Path;

use crate::engine::game::State;
use crate::engine::problem::Problem;
use crate::engine::proof::Limits;
use crate::engine::save::Save;
use crate::engine::triage::SaveJudge;
use crate::engine::triage::ticket::{Choices, NoRepair, Repair, Ticket};
use crate::jobs::inspect;
use crate::store::disk;
use crate::store::sources::Source;

#[derive(Debug)]
pub enum NotWritten {
    NoRepair(NoRepair),
    Failed(Problem),
}

/// The ticket with its repairs, and without the slower questions that come after them.
pub fn find_repairs(judge: &SaveJudge, source: &Source, limits: &Limits) -> Ticket {
    let mut ticket = inspect::open(judge, source, limits);
    ticket.ask_prospect(judge, limits);
    ticket.ask_repairs(judge, limits);
    ticket
}

/// Writes the chosen repair to a file, and returns it. `judge` is the ticket's.
pub fn write_fixed_copy<'a>(
    judge: &SaveJudge,
    ticket: &'a Ticket,
    choices: Choices,
    path: &Path,
    may_replace: bool,
) -> Result<&'a Repair, NotWritten> {
    let repair = ticket.fix(choices).map_err(NotWritten::NoRepair)?;
    let bytes = save_file(judge, &repair.state, ticket.subject().reading.is_sealed).map_err(NotWritten::Failed)?;
    let write = if may_replace { disk::write } else { disk::write_new };
    write(path, &bytes).map_err(NotWritten::Failed)?;
    Ok(repair)
}

/// The file for a state of the judge's scene: plain save v1, sealed if the original was.
pub fn save_file(judge: &SaveJudge, state: &State, was_sealed: bool) -> Result<Vec<u8>, Problem> {
    let text = Save::of(&judge.scene, state).to_text().into_bytes();
    match &judge.key {
        Some(key) if was_sealed => key.seal(&text),
        _ => Ok(text),
    }
}

impl NotWritten {
    pub fn problem(&self) -> Problem {
        match self {
            Self::NoRepair(none) => none.problem(),
            Self::Failed(problem) => problem.clone(),
        }
    }
}
