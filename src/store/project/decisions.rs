//! The files of what a designer has decided. Each decision is a file of its own, so that they merge in git.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Folder, kept};
use crate::engine::decisions::{Accepted, Decisions, EndingMarks, Release, StoredAnswer};
use crate::engine::problem::Problem;
use crate::engine::problem::words::short_hash;
use crate::engine::proof::Finding;
use crate::engine::revision::Answer;
use crate::engine::scene::{Scene, sha256_hex};
use crate::store::{disk, documents};

/// Ids can be longer than a file name may be. A longer one than this is cut, and gets a hash.
const LONGEST_ID: usize = 120;
const KEPT_OF_LONG_ID: usize = 100;
const HASH_OF_LONG_ID: usize = 16;

impl Decisions {
    pub fn load(folder: &Folder) -> Self {
        let mut decisions = Self::default();
        let problems = &mut decisions.problems;
        match folder.marks() {
            Ok(marks) if marks.is_empty() => decisions.orphan = folder.orphan(),
            Ok(marks) => decisions.endings = marks,
            Err(problem) => problems.push(problem),
        }
        let accepted = documents::load_all(&folder.accepted_findings(), problems);
        decisions.accepted = accepted.into_iter().map(|(_, accepted)| accepted).collect();
        decisions.releases = folder.releases(problems);
        decisions.renames = folder.answer_files(problems).into_iter().map(|(_, answer)| answer).collect();
        decisions.rules = folder.rules(problems);
        decisions
    }
}

impl Folder {
    /// Changes the marks as they are on disk now. No change writes no file.
    pub fn change_marks(&self, change: impl FnOnce(&mut EndingMarks)) -> Result<(), Problem> {
        let before = self.marks()?;
        let mut after = before.clone();
        change(&mut after);
        if after == before { Ok(()) } else { documents::store(&self.winning_endings(), &after) }
    }

    pub fn set_accepted(&self, scene: &Scene, finding: Finding, is_accepted: bool) -> Result<(), Problem> {
        let accepted = Accepted::of(scene, finding);
        let path = self.file_of(&accepted);
        if is_accepted { documents::store(&path, &accepted) } else { disk::remove(&path) }
    }

    /// Makes the files of the findings that `before` accepts into those that `after` does.
    pub fn replace_accepted(&self, before: &Decisions, after: &Decisions) -> Result<(), Problem> {
        let mut written = Vec::new();
        for accepted in after.accepted.difference(&before.accepted) {
            let path = self.file_of(accepted);
            documents::store(&path, accepted)?;
            written.push(path);
        }
        for accepted in before.accepted.difference(&after.accepted) {
            let path = self.file_of(accepted);
            if !written.contains(&path) {
                disk::remove(&path)?;
            }
        }
        Ok(())
    }

    pub fn store_answer(&self, old: &Scene, new: &Scene, answer: &Answer) -> Result<(), Problem> {
        self.store_answers(old, new, std::slice::from_ref(answer))
    }

    /// Each replaces any other for its id between these two revisions. One that names nothing in them is skipped.
    pub fn store_answers(&self, old: &Scene, new: &Scene, answers: &[Answer]) -> Result<(), Problem> {
        let known = self.answer_files(&mut Vec::new());
        let revisions = format!("{}-{}", old.fingerprint().short(), new.fingerprint().short());
        for answer in answers {
            let Some(stored) = StoredAnswer::new(old, new, answer) else { continue };
            let hash = sha256_hex(answer.old.as_bytes());
            let path = self.rename_answers().join(format!("{revisions}-{}-{}.json", answer.kind, short_hash(&hash)));
            documents::store(&path, &stored)?;
            for (other_path, other) in &known {
                if other.has_same_subject(&stored) && *other_path != path {
                    disk::remove(other_path)?;
                }
            }
        }
        Ok(())
    }

    pub fn take_back_answer(&self, answer: &StoredAnswer) -> Result<(), Problem> {
        for (path, stored) in self.answer_files(&mut Vec::new()) {
            if stored == *answer {
                disk::remove(&path)?;
            }
        }
        Ok(())
    }

    /// `None` if its copy is missing or damaged.
    pub fn released_scene(&self, release: &Release) -> Option<Arc<Scene>> {
        kept::open(&self.revisions(), &release.fingerprint, None).ok()?
    }

    fn marks(&self) -> Result<EndingMarks, Problem> {
        Ok(documents::load(&self.winning_endings())?.unwrap_or_default())
    }

    fn answer_files(&self, problems: &mut Vec<Problem>) -> Vec<(PathBuf, StoredAnswer)> {
        documents::load_all(&self.rename_answers(), problems)
    }

    fn file_of(&self, accepted: &Accepted) -> PathBuf {
        let mut id = accepted.id.replace('/', ".");
        if id.len() > LONGEST_ID {
            let hash = sha256_hex(id.as_bytes());
            id = format!("{}-{}", &id[..id.floor_char_boundary(KEPT_OF_LONG_ID)], &hash[..HASH_OF_LONG_ID]);
        }
        self.accepted_findings().join(format!("{}.{}.{id}.json", accepted.finding, accepted.kind))
    }
}
