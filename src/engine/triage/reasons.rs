//! A verdict's problems in words for support: no parser text, JSON path, fingerprint or term of the file format.

use super::headline::Headline;
use super::made_with::MadeWith;
use super::verdict::Verdict;
use crate::engine::problem::{Code, Problem, words};
use crate::engine::revision::Cause;
use crate::engine::scene::Kind;
use crate::engine::upgrade::PatchLoss;

/// Why the save doesn't load, and what migrating it would change. Whether it can be won is another question.
pub fn plain_reasons(verdict: &Verdict) -> Vec<String> {
    let mut reasons: Vec<String> = verdict.losses.iter().filter_map(conflict).collect();
    reasons.extend(
        verdict.problems.iter().filter(|problem| !is_said_otherwise(verdict, problem)).map(Problem::plain_message),
    );
    if let Some(made_with) = verdict.made_with.as_ref().filter(|&made_with| *made_with != MadeWith::This) {
        reasons.push(made_with.sentence());
    }
    let records = verdict.losses.iter().filter(|loss| !loss.is_conflict()).count();
    if records > 0 {
        reasons.push(format!("Migration drops {}.", needless_records(records)));
    }
    reasons
}

/// The one sentence that says most about what migrating the save does, or why it is left behind.
pub fn main_reason(verdict: &Verdict) -> String {
    let is_write_failure = |problem: &&Problem| problem.code.is_access() || problem.code == Code::FileChanged;
    if let Some(problem) = verdict.problems.first().filter(is_write_failure).or(verdict.trouble()) {
        return problem.plain_message();
    }
    match Headline::of(verdict) {
        Headline::LosesNothing => "Nothing is lost.".to_owned(),
        Headline::AtLosingEnding => "The player is then at a losing ending.".to_owned(),
        headline => plain_reasons(verdict).into_iter().next().unwrap_or_else(|| headline.sentence().to_owned()),
    }
}

/// "2 records of past steps that the game no longer needs".
pub(super) fn needless_records(count: usize) -> String {
    let steps = if count == 1 { "a past step" } else { "past steps" };
    format!("{} of {steps} that the game no longer needs", words::count(count, "record"))
}

/// Whether [`plain_reasons`] words it from the verdict's own values, or leaves it to the next question.
fn is_said_otherwise(verdict: &Verdict, problem: &Problem) -> bool {
    let is_about_a_loss = !verdict.losses.is_empty() && problem.fault().is_none();
    match problem.code {
        Code::OtherRevision | Code::RenamesUnchecked | Code::Stuck => true,
        Code::Undecided => !verdict.is_healthy(),
        Code::Gone | Code::HistoryDropped | Code::NotInRoom => is_about_a_loss,
        _ => false,
    }
}

fn conflict(loss: &PatchLoss) -> Option<String> {
    let name = loss.quoted();
    let tie = match loss.thing.kind() {
        Kind::Item => "holds",
        Kind::Flag => "has the story event",
        Kind::Room => "is in",
        Kind::Ending => "is at the ending",
        _ => "is at the line",
    };
    match loss.cause {
        Cause::Gone => Some(format!("The player {tie} {name}, which this version doesn't have.")),
        Cause::NotInRoom => Some(format!("The player {tie} {name}, but their room no longer leads there.")),
        _ => None,
    }
}
