//! The fixes of the point of no return that is being looked at.

use std::time::Duration;

use super::outcome::Outbox;
use super::proving::Proved;
use super::status::{Status, Tone};
use super::work::{Background, Derived, Shared};
use crate::engine::edit::{Editor, Op};
use crate::engine::fix::Fixes;
use crate::engine::scene::Step;
use crate::engine::triage::SaveJudge;
use crate::jobs::fix;

const SEARCH_TIME: Duration = Duration::from_secs(240);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixCommand {
    Find(Step),
    /// By its place among those that were found.
    Apply(usize),
}

pub struct Fixing {
    /// With the proof that it is a trap of, since its number means nothing in another revision.
    wanted: Option<(Shared<Proved>, Step)>,
    fixes: Derived<(Shared<Proved>, Step), Fixes>,
}

impl Fixing {
    pub(super) fn new(background: &Background) -> Self {
        Self { wanted: None, fixes: Derived::new("Couldn't look for fixes", background) }
    }

    /// The trap that fixes were asked for, in the current proof.
    pub fn trap(&self) -> Option<Step> {
        self.wanted.as_ref().map(|&(_, trap)| trap)
    }

    /// Those that are proved so far.
    pub fn fixes(&self) -> Option<&Fixes> {
        self.fixes.get()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.fixes.failure()
    }

    pub fn is_busy(&self) -> bool {
        self.fixes.is_busy()
    }

    pub(super) fn ask_for(&mut self, trap: Step, proved: Option<&Shared<Proved>>) {
        self.wanted = proved.map(|proved| (proved.clone(), trap));
    }

    /// The edit that makes a fix, unless the draft is no longer the one that it was proved for.
    pub(super) fn edit_for(&self, index: usize, editor: &Editor, out: &mut Outbox) -> Option<Op> {
        let fixes = self.fixes()?;
        let fix = fixes.found.get(index)?;
        if !fixes.fit(editor.draft()) {
            out.say(Tone::Warning, "Nothing was changed: the scene was edited after this fix was proved.");
            return None;
        }
        let next = if fix.edit.text.is_some() { "Now write the selected text." } else { "Save to keep it." };
        out.say(Tone::Good, format!("The fix is applied, and Undo takes it back. {next}"));
        Some(fix.edit.op.clone())
    }

    /// `proved` is the proof for `judge`.
    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>, proved: Option<&Shared<Proved>>) {
        self.wanted.take_if(|(asked_in, _)| Some(&*asked_in) != proved);
        let Some(wanted) = self.wanted.clone() else { return self.fixes.clear() };
        let judge = judge.clone();
        self.fixes.ask(wanted, move |(proved, trap), reply| {
            let show = |so_far: &Fixes| reply.so_far(so_far.clone());
            fix::find(&judge.history, &proved.report, trap, &reply.limits(SEARCH_TIME), &show)
        });
        self.fixes.poll();
    }
}
