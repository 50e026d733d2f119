//! Searches the history of the scene's file by fingerprint, and reads no version of it twice for that.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

use indexmap::IndexSet;

use super::process::{CutShort, Deadline, POLL};
use super::repository::{Blob, Commit, Reach, Repository};
use crate::engine::document::Text;
use crate::engine::problem::Problem;
use crate::engine::revision::{Revision, stretch};
use crate::engine::scene::{Draft, Fingerprint, Scene};
use crate::engine::sync::lock;
use crate::store::scenes;

/// How far back the start of a stretch of commits is looked for.
const MOST_SEARCHED_FOR_STRETCH: usize = 200;

#[derive(Debug)]
pub(crate) struct GitHistory {
    repository: Repository,
    /// Held while git is being read, so that threads share one search.
    logs: Mutex<Logs>,
    /// By blob. `None` for one that is no scene.
    fingerprints: Mutex<HashMap<String, Option<Fingerprint>>>,
    learnt: Mutex<Learnt>,
}

#[derive(Debug, Default)]
struct Logs {
    tips: String,
    commits: HashMap<Reach, Arc<[Commit]>>,
}

/// What holds until somebody commits, fetches or switches branches.
#[derive(Debug, Default)]
struct Learnt {
    are_tips_checked: bool,
    /// Fingerprints that no commit has.
    absent: HashSet<String>,
}

impl GitHistory {
    pub fn of(scene: &Path) -> Self {
        Self {
            repository: Repository::of(scene),
            logs: Mutex::default(),
            fingerprints: Mutex::default(),
            learnt: Mutex::default(),
        }
    }

    /// Makes the next search ask git whether there are new commits.
    pub fn refresh(&self) {
        *lock(&self.learnt) = Learnt::default();
        self.repository.forget_trouble();
    }

    /// Why the history may have more than the searches since the last refresh have found.
    pub fn trouble(&self) -> Option<Problem> {
        self.repository.trouble().map(|trouble| trouble.problem())
    }

    pub fn has_commit(&self, reference: &str, deadline: &Deadline) -> Result<bool, CutShort> {
        self.repository.has_commit(reference, deadline)
    }

    pub fn find(&self, fingerprint: &str, deadline: &Deadline) -> Result<Option<Revision>, CutShort> {
        if lock(&self.learnt).absent.contains(fingerprint) {
            return Ok(None);
        }
        let mut logs = self.wait_for_logs(deadline)?;
        for reach in [Reach::BehindHead, Reach::EveryBranch] {
            let commits = self.commits(&mut logs, reach, deadline)?;
            if let Some(commit) = self.search(&commits, fingerprint, deadline)? {
                return Ok(self.revisions(&[commit], deadline)?.pop());
            }
        }
        if lock(&self.learnt).absent.is_empty() {
            self.repository.note_if_shallow(deadline)?;
        }
        let mut learnt = lock(&self.learnt);
        // After a refresh in the meantime, this search may have missed a new commit.
        if learnt.are_tips_checked {
            learnt.absent.insert(fingerprint.to_owned());
        }
        Ok(None)
    }

    /// The commits that came after `old` and up to `new`, oldest first. `None` if no recent commit has `old`.
    pub fn between(&self, old: &Scene, new: &Scene, deadline: &Deadline) -> Result<Option<Vec<Revision>>, CutShort> {
        let mut logs = self.wait_for_logs(deadline)?;
        let commits = self.commits(&mut logs, Reach::BehindHead, deadline)?;
        let recent = &commits[..commits.len().min(MOST_SEARCHED_FOR_STRETCH)];
        self.search(recent, old.fingerprint().as_str(), deadline)?;
        drop(logs);

        let fingerprint = |commit: &&Commit| Some(lock(&self.fingerprints).get(&commit.blob)?.as_ref()?.to_string());
        stretch(recent.iter(), fingerprint, [old, new]).map(|between| self.revisions(&between, deadline)).transpose()
    }

    /// What `pick` makes of the latest version of the file of which it makes anything.
    pub fn latest<T>(&self, pick: impl Fn(&[u8]) -> Option<T>, deadline: &Deadline) -> Result<Option<T>, CutShort> {
        for reach in [Reach::BehindHead, Reach::EveryBranch] {
            let commits = self.commits(&mut *self.wait_for_logs(deadline)?, reach, deadline)?;
            let blobs = self.repository.blobs(&blob_names(&Vec::from_iter(commits.iter())));
            while let Some(blob) = blobs.next(deadline)? {
                if let Blob::Content(content) = blob
                    && let Some(picked) = pick(&content)
                {
                    return Ok(Some(picked));
                }
            }
        }
        Ok(None)
    }

    /// The scene's file at a ref, under its name now or any that it had.
    pub fn file_at(&self, reference: &str, deadline: &Deadline) -> Result<Option<Vec<u8>>, CutShort> {
        if let Some(content) = self.first_file(reference, [self.repository.path_now().as_str()].into(), deadline)? {
            return Ok(Some(content));
        }
        let commits = self.commits(&mut *self.wait_for_logs(deadline)?, Reach::BehindHead, deadline)?;
        let found =
            self.first_file(reference, commits.iter().map(|commit| commit.path.as_str()).collect(), deadline)?;
        if found.is_none() && !self.has_commit(reference, deadline)? {
            self.repository.note_if_shallow(deadline)?;
        }
        Ok(found)
    }

    fn first_file(&self, at: &str, paths: IndexSet<&str>, deadline: &Deadline) -> Result<Option<Vec<u8>>, CutShort> {
        let names: Vec<String> = paths.iter().map(|path| format!("{at}:{path}")).collect();
        let blobs = self.repository.blobs(&Vec::from_iter(names.iter().map(String::as_str)));
        while let Some(blob) = blobs.next(deadline)? {
            if let Blob::Content(content) = blob {
                return Ok(Some(content));
            }
        }
        Ok(None)
    }

    /// Another thread's search may be long, and the wait for it keeps to the deadline too.
    fn wait_for_logs(&self, deadline: &Deadline) -> Result<MutexGuard<'_, Logs>, CutShort> {
        loop {
            match self.logs.try_lock() {
                Ok(logs) => return Ok(logs),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => deadline.check()?,
            }
            std::thread::sleep(POLL);
        }
    }

    fn commits(&self, logs: &mut Logs, reach: Reach, deadline: &Deadline) -> Result<Arc<[Commit]>, CutShort> {
        let were_tips_checked = std::mem::replace(&mut lock(&self.learnt).are_tips_checked, true);
        if !were_tips_checked {
            let tips = self.repository.tips(deadline).inspect_err(|_| self.refresh())?;
            if tips != logs.tips {
                *logs = Logs { tips, commits: HashMap::new() };
            }
            // Staging a move gives a file a history, and moves no tip.
            logs.commits.retain(|_, commits| !commits.is_empty());
        }
        if logs.tips.is_empty() {
            return Ok(Arc::default());
        }
        if let Some(known) = logs.commits.get(&reach) {
            return Ok(known.clone());
        }
        let commits: Arc<[Commit]> = self.repository.history(reach, deadline)?.into();
        logs.commits.insert(reach, commits.clone());
        Ok(commits)
    }

    /// The first commit with this fingerprint. The fingerprints of all commits before it are known afterwards.
    fn search<'a>(
        &self,
        commits: &'a [Commit],
        wanted: &str,
        deadline: &Deadline,
    ) -> Result<Option<&'a Commit>, CutShort> {
        let mut found = None;
        let mut unread = Vec::new();
        let known = lock(&self.fingerprints);
        for commit in commits {
            match known.get(&commit.blob) {
                None => unread.push(commit),
                Some(Some(fingerprint)) if fingerprint.as_str() == wanted => {
                    found = Some(commit);
                    break;
                }
                Some(_) => {}
            }
        }
        drop(known);

        let blobs = self.repository.blobs(&blob_names(&unread));
        for commit in unread {
            let Some(blob) = blobs.next(deadline)? else { break };
            // It may yet be downloaded, so nothing is remembered of it.
            if matches!(blob, Blob::Unusable) && self.repository.trouble().is_some() {
                continue;
            }
            let fingerprint = fingerprint_of(&blob);
            let is_wanted = fingerprint.as_ref().is_some_and(|fingerprint| fingerprint.as_str() == wanted);
            lock(&self.fingerprints).insert(commit.blob.clone(), fingerprint);
            if is_wanted {
                return Ok(Some(commit));
            }
        }
        Ok(found)
    }

    /// Those of the commits that hold a valid scene.
    fn revisions(&self, commits: &[&Commit], deadline: &Deadline) -> Result<Vec<Revision>, CutShort> {
        let blobs = self.repository.blobs(&blob_names(commits));
        let mut revisions = Vec::new();
        for commit in commits {
            if let Some(Blob::Content(content)) = blobs.next(deadline)?
                && let Ok(file) = scenes::read(&content, Path::new(&commit.path))
            {
                revisions.push(Revision { scene: file.scene, name: commit.title.clone() });
            }
        }
        Ok(revisions)
    }
}

fn blob_names<'a>(commits: &[&'a Commit]) -> Vec<&'a str> {
    commits.iter().map(|commit| commit.blob.as_str()).collect()
}

fn fingerprint_of(blob: &Blob) -> Option<Fingerprint> {
    let Blob::Content(content) = blob else { return None };
    let draft = Draft::parse(&Text::decode(content).ok()?.text).ok()?;
    Some(Fingerprint::of(&draft))
}
