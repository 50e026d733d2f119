use super::judge::SaveJudge;
use super::reading::Reading;
use super::verdict::Verdict;
use crate::engine::document::{self, Text};
use crate::engine::problem::Code;
use crate::engine::revision::Cause;
use crate::engine::save::{Save, seal};
use crate::engine::scene::Kind;

/// Each takes a search through its list.
const MOST_ENTRIES_SOUGHT: usize = 100;

/// Gives each problem of the verdict its line and column in the file. That is too slow to do for every save of many.
pub fn locate_problems(judge: &SaveJudge, bytes: &[u8], reading: &Reading, verdict: &mut Verdict) {
    if reading.header.is_none() || reading.is_in_message() {
        return;
    }
    let Ok(plain) = seal::plain(bytes, judge.key.as_ref()) else { return };
    let Ok(Text { text, .. }) = Text::decode(&plain) else { return };
    point_at_entries(&text, verdict);
    document::locate(&text, &mut verdict.problems);
}

/// Points each problem over a removed item or flag at its own entry, and not just at the list.
fn point_at_entries(text: &str, verdict: &mut Verdict) {
    let Ok(Save { state: listed, .. }) = Save::parse(text) else { return };
    // Each such loss has one problem, and they are in the same order.
    let losses = verdict.losses.iter().filter(|loss| loss.cause == Cause::Gone);
    let problems = verdict.problems.iter_mut().filter(|problem| problem.code == Code::Gone);
    for (loss, problem) in losses.zip(problems).take(MOST_ENTRIES_SOUGHT) {
        let list = match loss.thing.kind() {
            Kind::Item => &listed.inventory,
            Kind::Flag => &listed.flags,
            _ => continue,
        };
        if let Some(index) = list.iter().position(|id| id == loss.patch.old().id(loss.thing)) {
            problem.path = problem.path.take().map(|path| path.index(index));
        }
    }
}
