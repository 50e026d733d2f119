//! Finds the revision that a fingerprint or a name stands for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::git::{Commit, Git};
use super::releases::keep_in;
use super::{Folder, Home};
use crate::engine::decisions::Decisions;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::revision::{Archive, Revision, RevisionName, stretch};
use crate::engine::scene::Scene;
use crate::engine::sync::lock;
use crate::store::{disk, scenes};

/// How far back the start of a stretch of commits is looked for.
const MOST_SEARCHED: usize = 200;

/// Every place where revisions of one game are kept. It remembers what it has found, and can be shared by threads.
#[derive(Debug, Default)]
pub struct Revisions {
    scene_path: Option<PathBuf>,
    kept_in: Vec<PathBuf>,
    /// Revisions that were open a moment ago. Apart from the rest, so that setting them never waits for git.
    at_hand: Mutex<Vec<Arc<Scene>>>,
    found: Mutex<HashMap<String, Option<Revision>>>,
    /// The fingerprint of each version in git that has been read.
    blobs: Mutex<HashMap<String, Option<String>>>,
    commits: Mutex<Option<Arc<[Commit]>>>,
}

impl Revisions {
    pub fn of(scene_path: &Path, scene: &Scene, home: &Home) -> Self {
        let kept_in = vec![home.revisions(), Folder::beside(scene_path, scene).revisions()];
        Self { scene_path: Some(scene_path.to_owned()), kept_in, ..Self::default() }
    }

    pub fn add(&self, revision: Revision) {
        lock(&self.found).insert(revision.scene.fingerprint().to_string(), Some(revision));
    }

    pub fn set_at_hand(&self, scenes: Vec<Arc<Scene>>) {
        *lock(&self.at_hand) = scenes;
    }

    /// Keeps a revision among the user's own, for good.
    pub fn keep(&self, scene: &Arc<Scene>) -> Result<(), Problem> {
        self.kept_in.first().map_or(Ok(()), |folder| keep_in(folder, scene))
    }

    /// Looks again for what wasn't found, since a release or a commit may have brought it.
    pub fn forget_misses(&self) {
        lock(&self.found).retain(|_, found| found.is_some());
        *lock(&self.commits) = None;
    }

    /// The revision that a user means by a file, a release name or a git ref.
    pub fn named(&self, name: &Path, decisions: &Decisions) -> Result<Revision, Problems> {
        let text = name.to_string_lossy();
        let release = decisions.releases.iter().find(|release| release.name == text).filter(|_| !name.is_file());
        let (scene, name) = if let Some(found) = release.and_then(|release| self.find(&release.fingerprint)) {
            (found.scene, RevisionName::Release(text.into_owned()))
        } else if let Some(bytes) = self.git().filter(|_| !name.is_file()).and_then(|git| git.at(&text)) {
            (scenes::read(&bytes, name)?.scene, RevisionName::Given(text.into_owned()))
        } else if name.exists() {
            (scenes::open(name)?.scene, RevisionName::Given(disk::file_name(name).into_owned()))
        } else {
            let message = format!("There is no file, release or git ref {}.", quote(&text));
            return Err(Problem::new(Code::UnknownRevision, message).into());
        };
        let revision = Revision { scene, name };
        self.add(revision.clone());
        Ok(revision)
    }

    fn fingerprint_of(&self, commit: &Commit) -> Option<String> {
        let known = lock(&self.blobs).get(&commit.blob).cloned();
        known.unwrap_or_else(|| Some(self.read(commit)?.fingerprint().to_string()))
    }

    fn git(&self) -> Option<Git> {
        self.scene_path.as_deref().map(Git::of)
    }

    fn in_git(&self, fingerprint: &str) -> Option<Revision> {
        let git = self.git()?;
        let commits =
            lock(&self.commits).get_or_insert_with(|| [git.history(false), git.history(true)].concat().into()).clone();
        let commit = commits.iter().find(|commit| self.fingerprint_of(commit).as_deref() == Some(fingerprint))?;
        Some(Revision { scene: self.read(commit)?, name: commit.title.clone() })
    }

    fn read(&self, commit: &Commit) -> Option<Arc<Scene>> {
        let scene =
            self.git()?.blob(&commit.blob).and_then(|bytes| Some(scenes::read(&bytes, Path::new("")).ok()?.scene));
        lock(&self.blobs).insert(commit.blob.clone(), scene.as_ref().map(|scene| scene.fingerprint().to_string()));
        scene
    }
}

impl Archive for Revisions {
    fn find(&self, fingerprint: &str) -> Option<Revision> {
        // It comes from a save, and is about to be a file name.
        if fingerprint.len() != 64 || !fingerprint.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return None;
        }
        if let Some(scene) = lock(&self.at_hand).iter().find(|scene| scene.fingerprint().as_str() == fingerprint) {
            return Some(Revision::unnamed(scene.clone()));
        }
        let mut found = lock(&self.found);
        if let Some(known) = found.get(fingerprint) {
            return known.clone();
        }
        let kept = |folder: &PathBuf| {
            let scene = scenes::open(&folder.join(format!("{fingerprint}.json"))).ok()?.scene;
            (scene.fingerprint().as_str() == fingerprint).then(|| Revision::unnamed(scene))
        };
        let revision = self.kept_in.iter().find_map(kept).or_else(|| self.in_git(fingerprint));
        found.entry(fingerprint.to_owned()).or_insert(revision).clone()
    }

    fn commits_between(&self, old: &Scene, new: &Scene) -> Option<Vec<Revision>> {
        let commits = self.git()?.history(false);
        let between = stretch(commits.iter().take(MOST_SEARCHED), |commit| self.fingerprint_of(commit), [old, new])?;
        let revision = |commit: &Commit| Some(Revision { scene: self.read(commit)?, name: commit.title.clone() });
        Some(between.into_iter().filter_map(revision).collect())
    }
}
