//! The decisions as they will be once the editor's draft is saved.

use std::sync::Arc;

use super::{Accepted, Decisions};
use crate::engine::edit::{EditLog, rescript};
use crate::engine::proof::Finding;
use crate::engine::revision::{Answer, Archive};
use crate::engine::scene::Scene;

/// A draft, and how it came from the scene's file.
#[derive(Debug)]
pub struct UnsavedEdits {
    pub file: Arc<Scene>,
    pub draft: Arc<Scene>,
    pub log: EditLog,
    /// The editor's word on what the things of the file became.
    pub answers: Vec<Answer>,
    /// The file with the new ids and no other edit, so that each thing has the same number in both.
    renamed_file: Option<Arc<Scene>>,
}

impl UnsavedEdits {
    /// Takes about as long as validating the scene.
    pub fn new(file: Arc<Scene>, draft: Arc<Scene>, log: EditLog) -> Self {
        let answers = log.answers(&file);
        let renamed_file = if answers.is_empty() { None } else { log.put_in(file.draft().clone()).validate().ok() };
        Self { file, draft, log, answers, renamed_file }
    }

    /// A script for the file, as it will be for the draft.
    pub fn rescript(&self, script: String) -> String {
        if self.answers.is_empty() && !self.log.has_moves() {
            return script;
        }
        rescript(&script, &self.file, Some(&self.draft), &self.log)
    }

    /// The file's finding that is this one of the draft, if renames are all that tell them apart.
    pub fn finding_in_file(&self, finding: Finding) -> Option<Finding> {
        Accepted::of(&self.draft, finding).finding_in(self.renamed_file.as_ref()?)
    }
}

impl Decisions {
    /// With the renames, and with the marks, the accepted findings and the upgrade rules under their new ids.
    #[must_use]
    pub fn with_unsaved(&self, edits: &Arc<UnsavedEdits>) -> Self {
        let follow = |accepted: &Accepted| {
            let renamed_file = edits.renamed_file.as_ref()?;
            Some(Accepted::of(renamed_file, accepted.finding_in(&edits.file)?))
        };
        Self {
            endings: self.endings.after_edits(edits.file.draft(), edits.draft.draft(), &edits.log),
            accepted: self.accepted.iter().map(|it| follow(it).unwrap_or_else(|| it.clone())).collect(),
            unsaved: Some(edits.clone()),
            ..self.with_rules_after(&edits.log)
        }
    }

    /// The editor's answers in the ids of `old`, which may be any revision, if `new` is the draft.
    pub(super) fn unsaved_answers(&self, old: &Arc<Scene>, new: &Scene, archive: &dyn Archive) -> Vec<Answer> {
        let Some(UnsavedEdits { file, draft, answers, .. }) = self.unsaved.as_deref() else { return Vec::new() };
        let is_to_draft = new.fingerprint() == draft.fingerprint() && new.fingerprint() != file.fingerprint();
        if answers.is_empty() || !is_to_draft {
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
}

impl PartialEq for UnsavedEdits {
    fn eq(&self, other: &Self) -> bool {
        self.file.fingerprint() == other.file.fingerprint()
            && self.draft.fingerprint() == other.draft.fingerprint()
            && self.log == other.log
    }
}

impl Eq for UnsavedEdits {}
