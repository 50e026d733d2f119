//! One save in depth.

use std::sync::Arc;

use crate::engine::document::{self, Text};
use crate::engine::game::State;
use crate::engine::problem::Problem;
use crate::engine::save::seal;
use crate::engine::scene::Scene;
use crate::engine::triage::{Reading, SaveJudge, Status, Verdict};
use crate::store::sources::Source;
use crate::store::{disk, slots};

impl SaveJudge {
    /// Reads and judges one save, with each problem placed in its text. If a good backup lies beside it, that is said.
    pub fn examine(&self, source: &Source) -> (Reading, Verdict) {
        let bytes = source.read();
        let reading = self.read(bytes.as_deref());
        let mut verdict = self.verdict(&reading);
        if let Some(Ok(plain)) = bytes.as_ref().ok().map(|bytes| seal::plain(bytes, self.key.as_ref()))
            && let Ok(Text { text, .. }) = Text::decode(&plain)
        {
            self.point_at_entries(&text, &mut verdict);
            document::locate(&text, &mut verdict.problems);
        }
        verdict.problems = verdict.problems.into_iter().map(|problem| problem.in_file(&source.path)).collect();
        if let Some(backup) = self.good_backup(source, &verdict) {
            let remark = format!(" The backup beside it, {}, is good.", disk::file_name(&backup.path));
            verdict.problems.iter_mut().take(1).for_each(|problem: &mut Problem| problem.message += &remark);
        }
        (reading, verdict)
    }

    /// The `.bak` of a save that is damaged, if that can be played.
    pub fn good_backup(&self, source: &Source, verdict: &Verdict) -> Option<Source> {
        let is_damaged = matches!(verdict.status, Status::Invalid | Status::Unreadable) && source.is_file();
        let backup = is_damaged.then(|| Source::file(&slots::backup_of(&source.path)))?;
        self.verdict(&self.read(backup.read().as_deref())).is_safe.then_some(backup)
    }

    /// The state to show: in its own revision, else in the desk's, else as much as can be read of a damaged file.
    pub fn seen(&self, source: &Source, reading: &Reading, verdict: &Verdict) -> Option<(Arc<Scene>, State)> {
        let whole = reading.own().or(verdict.state.as_ref().map(|state| (&self.scene, state)));
        whole.map(|(scene, state)| (scene.clone(), state.clone())).or_else(|| self.salvage(&source.read().ok()?))
    }
}
