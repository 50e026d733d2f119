//! A save's verdict, as every command that reads saves gives it.

use std::path::Path;

use serde_json::{Value, json};

use super::output::Exit;
use crate::engine::proof::Progress;
use crate::engine::triage::{Status, Verdict};

/// The keys that every report has for a save.
pub fn entry(file: &Path, verdict: &Verdict) -> Value {
    json!({"file": file.to_string_lossy(), "status": verdict.status, "progress": verdict.progress, "problems": verdict.problems})
}

pub fn exit_for(verdict: &Verdict, allows_migratable: bool) -> Exit {
    let loads = verdict.status == Status::Current || (allows_migratable && verdict.status == Status::Migratable);
    match verdict.progress {
        Some(Progress::Undecided) if loads => Exit::Undecided,
        _ if loads && verdict.is_healthy() => Exit::Fine,
        _ => Exit::Found,
    }
}
