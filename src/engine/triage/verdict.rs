//! What becomes of one save in one revision.

use serde::Serialize;

use super::judge::SaveJudge;
use super::made_with::MadeWith;
use super::reading::{Content, Reading};
use crate::engine::game::State;
use crate::engine::problem::words::quote;
use crate::engine::problem::{BrokenRule, Code, Problem, StateFault, StateField};
use crate::engine::proof::{Limits, Progress, Stop};
use crate::engine::save::{self, Snapshot};
use crate::engine::scene::Kind;
use crate::engine::upgrade::{AppliedRule, LostEndings, PatchLoss};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    /// It is from another revision, and something in it is gone, ambiguous or now against the save rules.
    Conflict,
    /// It is damaged, of an unknown version, or against the save rules.
    Invalid,
    Unreadable,
    /// The game refuses it, but everything in it has a place.
    Migratable,
    Current,
    OtherGame,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub status: Status,
    /// For a save that is current or migratable.
    pub progress: Option<Progress>,
    /// Why its progress is undecided.
    pub stop: Option<Stop>,
    /// For a save of this game.
    pub made_with: Option<MadeWith>,
    /// The gravest first.
    pub problems: Vec<Problem>,
    /// As much of it as has a place in the scene.
    pub state: Option<State>,
    /// What it has of its own revision that has none, the conflicts first.
    pub losses: Vec<PatchLoss>,
    /// The upgrade rules that change it, in order.
    pub rules: Vec<AppliedRule>,
    /// For a save that can still be won after migrating.
    pub lost_endings: LostEndings,
    /// Whether migration writes it.
    pub is_safe: bool,
}

impl Verdict {
    /// The `limits` hold for each question about the save.
    pub fn of(judge: &SaveJudge, reading: &Reading, limits: &Limits) -> Self {
        let mut verdict = Self::placed(judge, reading);
        if verdict.state.is_some() && !reading.faults.is_empty() {
            verdict.status = Status::Invalid;
        }
        let refusals = refusals(judge, reading);
        if verdict.status == Status::Migratable {
            verdict.problems.splice(..0, refusals);
        } else {
            verdict.problems.extend(refusals);
        }
        if matches!(verdict.status, Status::Current | Status::Migratable) {
            verdict.judge_progress(judge, reading, limits);
        }
        verdict
    }

    /// Whether the player can go on, or has won.
    pub fn is_healthy(&self) -> bool {
        matches!(self.progress, Some(Progress::Winnable | Progress::Finished))
    }

    /// Whether it is a valid save of this game that the game refuses.
    pub fn needs_migration(&self) -> bool {
        matches!(self.status, Status::Migratable | Status::Conflict)
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self.status, Status::Invalid | Status::Unreadable)
    }

    pub fn has(&self, code: Code) -> bool {
        self.problems.iter().any(|problem| problem.code == code)
    }

    /// The problem that says why it is stuck or undecided.
    pub fn trouble(&self) -> Option<&Problem> {
        if self.is_healthy() {
            return None;
        }
        self.problems.iter().find(|problem| matches!(problem.code, Code::Stuck | Code::Undecided))
    }

    /// Makes the first problem of a damaged save say that its backup is good, if that is so.
    pub fn note_backup(&mut self, name: &str, backup: &Self) {
        if let (Some(first), true) = (self.problems.first_mut(), backup.is_safe) {
            *first = first.clone().with_good_backup(name);
        }
    }

    /// Whether it is a conflict that dropping what is gone would settle. An unclear rename needs an answer instead.
    pub fn has_something_to_drop(&self) -> bool {
        self.status == Status::Conflict && !self.has(Code::RenameUnclear)
    }

    /// Makes a conflict safe to write without what is gone, unless the rest can't be won.
    pub fn drop_missing(&mut self, judge: &SaveJudge, reading: &Reading, limits: &Limits) {
        let Some(state) = &self.state else { return };
        if !self.has_something_to_drop() {
            return;
        }
        match judge.history.judge().decide(state, limits) {
            Ok(Progress::Stuck) => self.problems.insert(0, stuck(judge, state, WOULD_BE_STUCK)),
            Err(stop) => self.problems.insert(0, undecided(stop)),
            Ok(Progress::Winnable) => self.let_through(judge, reading, limits),
            Ok(_) => self.is_safe = true,
        }
    }

    /// Finds a place in the judge's scene for what the file holds.
    fn placed(judge: &SaveJudge, reading: &Reading) -> Self {
        let mut verdict = Self {
            status: Status::Invalid,
            progress: None,
            stop: None,
            made_with: MadeWith::of(judge, reading),
            problems: reading.faults.clone(),
            state: None,
            losses: Vec::new(),
            rules: Vec::new(),
            lost_endings: LostEndings::default(),
            is_safe: false,
        };
        match (&reading.content, &verdict.made_with) {
            (Content::Known(_, state), Some(MadeWith::This)) => {
                verdict.status = if reading.is_wrapped() { Status::Migratable } else { Status::Current };
                verdict.state = Some(state.clone());
            }
            (Content::Known(old, state), _) => {
                let upgraded = judge.history.upgrade(old).apply(state);
                verdict.status = if upgraded.has_conflict() { Status::Conflict } else { Status::Migratable };
                verdict.problems.extend(upgraded.problems());
                verdict.losses = upgraded.losses;
                verdict.rules = upgraded.rules;
                verdict.state = Some(upgraded.state);
            }
            (Content::Foreign(snapshot), Some(made_with)) => {
                let unchecked = Problem::new(Code::RenamesUnchecked, made_with.sentence());
                verdict.place_by_id(judge, snapshot);
                verdict.problems.push(unchecked);
                let archive = &judge.history.project.archive;
                verdict
                    .problems
                    .extend(reading.header.as_ref().and_then(|header| archive.why_missing(&header.fingerprint)));
            }
            (Content::Foreign(_), None) => verdict.status = Status::OtherGame,
            _ if reading.is_unreadable() => verdict.status = Status::Unreadable,
            _ => {}
        }
        verdict
    }

    /// For a save whose revision is unknown: all that can be done is to go by the ids and the user's answers.
    fn place_by_id(&mut self, judge: &SaveJudge, snapshot: &Snapshot) {
        let new_id = |kind: Kind, id: &str| {
            let answer = judge.history.project.answers.iter().find(|answer| answer.kind == kind && answer.old == id)?;
            answer.new.as_deref()
        };
        self.status = Status::Migratable;
        let mut snapshot = snapshot.clone();
        // Another thing may have the id of a removed one by now, and the player mustn't get that in its place.
        for removed in judge.history.project.answers.iter().filter(|answer| answer.new.is_none()) {
            if snapshot.take_out(removed.kind, &removed.old) {
                self.problems.push(removed_by_answer(removed.kind, &removed.old));
                self.status = Status::Conflict;
            }
        }
        let resolved = snapshot.renamed(new_id).resolve(&judge.scene);
        for mut problem in resolved.problems {
            if problem.code == Code::NotOneShot {
                problem.code = Code::HistoryDropped;
            } else {
                self.status = Status::Conflict;
            }
            self.problems.push(problem);
        }
        self.state = Some(resolved.state);
    }

    fn judge_progress(&mut self, judge: &SaveJudge, reading: &Reading, limits: &Limits) {
        let Some(state) = &self.state else { return };
        let decided = judge.history.judge().decide(state, limits);
        self.progress = Some(decided.unwrap_or(Progress::Undecided));
        self.stop = decided.err();
        let plays_the_same = || match reading.own() {
            Some((own, _)) => self.made_with == Some(MadeWith::This) || !judge.history.upgrade(own).changes_play(),
            None => false,
        };
        let was_stuck = || {
            reading.own().is_some_and(|(own, old)| judge.history.judge_of(own).progress(old, limits) == Progress::Stuck)
        };
        match decided {
            Ok(Progress::Stuck) => {
                self.is_safe = plays_the_same() || was_stuck();
                let opening = if self.is_safe { IS_STUCK } else { WOULD_BE_STUCK };
                self.problems.insert(0, stuck(judge, state, opening));
            }
            Err(stop) => {
                self.is_safe = plays_the_same();
                self.problems.insert(0, undecided(stop));
            }
            Ok(Progress::Winnable) => self.let_through(judge, reading, limits),
            Ok(_) => self.is_safe = true,
        }
    }

    /// For a save that can be won. Losing an ending is said, and doesn't keep it from being migrated.
    fn let_through(&mut self, judge: &SaveJudge, reading: &Reading, limits: &Limits) {
        let Some(state) = &self.state else { return };
        let lost = lost_endings(judge, reading, state, limits);
        let named = lost.endings.iter().map(|&ending| judge.history.explain_lost_ending(ending, state));
        let doubt = lost.stop.map(|stop| {
            Problem::new(Code::Undecided, format!("It is undecided whether it loses an ending. {}", stop.sentence()))
        });
        self.problems.splice(..0, named.chain(doubt));
        self.lost_endings = lost;
        self.is_safe = true;
    }
}

/// What `state`, which can be won in the judge's scene, can't reach and the save could in its own revision.
pub(super) fn lost_endings(judge: &SaveJudge, reading: &Reading, state: &State, limits: &Limits) -> LostEndings {
    match reading.own() {
        Some((own, before)) if own.fingerprint() != judge.scene.fingerprint() => {
            judge.history.lost_endings(own, [before, state], limits)
        }
        _ => LostEndings::default(),
    }
}

const IS_STUCK: &str = "The player is stuck.";
const WOULD_BE_STUCK: &str = "The player would be stuck in this revision.";

/// Why the game refuses a file whose save may be good: its revision, its game or its wrapping.
fn refusals(judge: &SaveJudge, reading: &Reading) -> Vec<Problem> {
    let mut problems = Vec::new();
    if let Some(header) = &reading.header
        && let Some(mismatch) = save::mismatch(&header.game_id, &header.fingerprint, &judge.scene)
    {
        problems.push(match judge.decisions.release_of(&header.fingerprint) {
            Some(release) => mismatch.with_release(release),
            None => mismatch,
        });
    }
    problems.extend(reading.wrapping_problems());
    problems
}

/// For an item or a flag. The fault is what lets a repair list it among what it drops.
fn removed_by_answer(kind: Kind, id: &str) -> Problem {
    let field = if kind == Kind::Item { StateField::Inventory } else { StateField::Flags };
    let fault = StateFault { field, kind, id: id.to_owned(), rule: BrokenRule::UnknownId };
    let message = format!("The save has the {kind} {}, which was removed.", quote(id));
    Problem { code: Code::Gone, message, ..fault.into() }
}

fn stuck(judge: &SaveJudge, state: &State, opening: &str) -> Problem {
    let why = judge.judge().map(|judge| judge.why_stuck(state)).unwrap_or_default();
    Problem::new(Code::Stuck, format!("{opening} {why}"))
}

pub(super) fn undecided(stop: Stop) -> Problem {
    Problem::new(Code::Undecided, format!("It is undecided whether the save can be won. {}", stop.sentence()))
}
