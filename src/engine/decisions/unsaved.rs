//! The decisions as they will be once the editor's draft is saved.

use std::sync::Arc;

use super::{Accepted, Decisions};
use crate::engine::edit::Renames;
use crate::engine::revision::{Answer, Archive};
use crate::engine::scene::Scene;

/// A draft, and how it came from the scene's file.
#[derive(Clone, Debug)]
pub struct UnsavedEdits {
    pub file: Arc<Scene>,
    pub draft: Arc<Scene>,
    pub log: Renames,
}

/// The editor's word on what the things of the file became in the draft.
#[derive(Clone, Debug)]
pub(crate) struct UnsavedAnswers {
    file: Arc<Scene>,
    draft: Arc<Scene>,
    answers: Vec<Answer>,
}

impl Decisions {
    /// With the renames, and with the marks and the accepted findings under their new ids.
    #[must_use]
    pub fn with_unsaved(&self, edits: &UnsavedEdits) -> Self {
        let UnsavedEdits { file, draft, log } = edits;
        let mut decisions = self.clone();
        decisions.endings = self.endings.after_edits(file.draft(), draft.draft(), log);
        let answers = log.answers(file);
        if !answers.is_empty() {
            decisions.take_accepted_along(edits);
            decisions.unsaved = Some(UnsavedAnswers { file: file.clone(), draft: draft.clone(), answers });
        }
        decisions
    }

    /// The editor's answers in the ids of `old`, which may be any revision, if `new` is the draft.
    pub(super) fn unsaved_answers(&self, old: &Arc<Scene>, new: &Scene, archive: &dyn Archive) -> Vec<Answer> {
        let Some(UnsavedAnswers { file, draft, answers }) = &self.unsaved else { return Vec::new() };
        if new.fingerprint() != draft.fingerprint() || file.fingerprint() == draft.fingerprint() {
            return Vec::new();
        }
        if old.fingerprint() == file.fingerprint() {
            return answers.clone();
        }
        let to_file = self.bridge(old, file, &[], archive);
        let mut found = Vec::new();
        for answer in answers {
            let Some((in_file, now)) = answer.things(file, new) else { continue };
            let sources = old.things(answer.kind).filter(|&was| to_file.kept(was) == Some(in_file));
            found.extend(sources.map(|was| Answer::of(old, was, new, now)));
        }
        found
    }

    fn take_accepted_along(&mut self, UnsavedEdits { file, log, .. }: &UnsavedEdits) {
        if self.accepted.is_empty() {
            return;
        }
        // It differs from the file in ids alone, so a finding is the same in both, and other edits still count.
        let Ok(renamed) = log.put_in(file.draft().clone()).validate() else { return };
        let follow = |accepted: &Accepted| match accepted.finding_in(file) {
            Some(finding) => Accepted::of(&renamed, finding),
            None => accepted.clone(),
        };
        self.accepted = self.accepted.iter().map(follow).collect();
    }
}

impl PartialEq for UnsavedAnswers {
    fn eq(&self, other: &Self) -> bool {
        self.file.fingerprint() == other.file.fingerprint()
            && self.draft.fingerprint() == other.draft.fingerprint()
            && self.answers == other.answers
    }
}

impl Eq for UnsavedAnswers {}
