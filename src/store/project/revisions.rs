//! Finds the revision that a fingerprint or a name stands for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::git::{CutShort, Deadline, GitHistory};
use super::{Folder, Home, kept, releases};
use crate::engine::decisions::{Decisions, Release};
use crate::engine::document::Text;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Damage, Fault, Problem, Problems};
use crate::engine::proof::Limits;
use crate::engine::revision::{Archive, Revision, RevisionName};
use crate::engine::scene::{Fingerprint, Scene};
use crate::engine::sync::{Memo, lock};
use crate::store::{disk, scenes};

/// Every place where revisions of one game are kept. It remembers what it has found, and can be shared by threads.
#[derive(Debug, Default)]
pub struct Revisions {
    shared: Arc<Shared>,
    /// For each search of git.
    limits: Limits,
    /// Set once a search has run into the limits. Later ones are skipped, or each save would wait as long again.
    is_cut_short: AtomicBool,
}

/// No lock here is held while a file or git is read.
#[derive(Debug, Default)]
struct Shared {
    places: Option<Places>,
    /// Revisions that were open a moment ago.
    at_hand: Mutex<Vec<Arc<Scene>>>,
    found: Mutex<HashMap<String, Revision>>,
    files: Mutex<Arc<Memo<String, KeptFiles>>>,
}

#[derive(Debug)]
struct Places {
    project: Folder,
    /// The user's own revisions, which have no release name.
    own: PathBuf,
    git: GitHistory,
}

/// What the two folders of kept revisions have for one fingerprint.
#[derive(Clone, Debug, Default)]
struct KeptFiles {
    scene: Option<Arc<Scene>>,
    /// What is wrong with the project's copy.
    damage: Option<Problem>,
}

impl Revisions {
    pub fn of(scene_path: &Path, scene: &Scene, home: &Home) -> Self {
        let project = Folder::beside(scene_path, scene);
        let places = Places { project, own: home.revisions(), git: GitHistory::of(scene_path) };
        Self { shared: Arc::new(Shared { places: Some(places), ..Shared::default() }), ..Self::default() }
    }

    /// The same places and the same memory, with searches of git that keep to this time limit and cancellation.
    #[must_use]
    pub fn within(&self, limits: &Limits) -> Self {
        Self { shared: self.shared.clone(), limits: limits.clone(), is_cut_short: AtomicBool::new(false) }
    }

    pub fn add(&self, revision: Revision) {
        lock(&self.shared.found).insert(revision.scene.fingerprint().to_string(), revision);
    }

    pub fn set_at_hand(&self, scenes: Vec<Arc<Scene>>) {
        *lock(&self.shared.at_hand) = scenes;
    }

    /// Keeps a revision among the user's own, for good.
    pub fn keep(&self, scene: &Arc<Scene>) -> Result<(), Problem> {
        match &self.shared.places {
            Some(places) => kept::keep_if_absent(&places.own, scene),
            None => Ok(()),
        }
    }

    /// Looks again for what wasn't found, since a release or a commit may have brought it.
    pub fn forget_misses(&self) {
        *lock(&self.shared.files) = Arc::default();
        self.is_cut_short.store(false, Ordering::Relaxed);
        if let Some(places) = &self.shared.places {
            places.git.refresh();
        }
    }

    /// The revision that a user means by a file, a release name or a git ref.
    pub fn named(&self, name: &Path, decisions: &Decisions) -> Result<Revision, Problems> {
        let text = name.to_string_lossy();
        let release = decisions.releases.iter().find(|release| release.name == text);
        let revision = if name.is_file() {
            file_revision(name)?
        } else if let Some(release) = release {
            self.released(release)?
        } else if let Some(content) = self.at_git_ref(&text)? {
            Revision { scene: scenes::read(&content, name)?.scene, name: RevisionName::Given(text.into_owned()) }
        } else if name.exists() {
            file_revision(name)?
        } else {
            return Err(self.why_unknown(&text).into());
        };
        self.add(revision.clone());
        Ok(revision)
    }

    /// The revision of a release, or the problem that names its damaged file.
    pub fn released(&self, release: &Release) -> Result<Revision, Problem> {
        if let Some(found) = self.find(&release.fingerprint) {
            return Ok(Revision { scene: found.scene, name: RevisionName::Release(release.name.clone()) });
        }
        let missing = Fault::DamagedRevision {
            fingerprint: release.fingerprint.clone(),
            release: Some(release.name.clone()),
            damage: Damage::Missing,
        };
        Err(self.kept_files(&release.fingerprint).damage.unwrap_or(Problem::of(Code::DamagedRevision, missing)))
    }

    /// The damaged files that look-ups have met so far, also where a good copy was found elsewhere.
    pub fn damage_met(&self) -> Vec<Problem> {
        let files = lock(&self.shared.files).values();
        let mut damage: Vec<Problem> = files.into_iter().filter_map(|files| files.damage).collect();
        damage.sort_by(|a, b| a.file.cmp(&b.file));
        damage
    }

    fn kept_files(&self, fingerprint: &str) -> KeptFiles {
        let Some(Places { project, own, .. }) = &self.shared.places else { return KeptFiles::default() };
        let files = lock(&self.shared.files).clone();
        files.get(&fingerprint.to_owned(), || {
            // A damaged release file is reported with the decisions.
            let releases = project.releases(&mut Vec::new());
            let own_copy = || kept::open(own, fingerprint, None).ok().flatten();
            match kept::open(&project.revisions(), fingerprint, releases::name_of(&releases, fingerprint)) {
                Ok(scene) => KeptFiles { scene: scene.or_else(own_copy), damage: None },
                Err(damage) => KeptFiles { scene: own_copy(), damage: Some(damage) },
            }
        })
    }

    fn why_unknown(&self, name: &str) -> Problem {
        let quoted = quote(name);
        if let Some(trouble) = self.git_trouble() {
            let message = format!("{quoted} is no file or release, and can't be read from git. {}", trouble.message);
            return Problem { message, ..trouble };
        }
        let is_a_commit = self.search_git(|git, deadline| git.has_commit(name, deadline).map(Some)) == Some(true);
        let message = if is_a_commit {
            format!("The git ref {quoted} doesn't have the scene's file.")
        } else {
            format!("There is no file, release or git ref {quoted}.")
        };
        Problem::new(Code::UnknownRevision, message)
    }

    fn git_trouble(&self) -> Option<Problem> {
        self.shared.places.as_ref()?.git.trouble()
    }

    /// The user has asked for this very file, so the time limit of a search doesn't apply.
    fn at_git_ref(&self, reference: &str) -> Result<Option<Vec<u8>>, Problem> {
        let Some(places) = &self.shared.places else { return Ok(None) };
        let deadline = Deadline::after(std::time::Duration::MAX, self.limits.cancel.clone());
        places.git.file_at(reference, &deadline).map_err(|CutShort| Code::SearchCutShort.into())
    }

    fn search_git<T>(&self, search: impl FnOnce(&GitHistory, &Deadline) -> Result<Option<T>, CutShort>) -> Option<T> {
        let places = self.shared.places.as_ref()?;
        if self.is_cut_short.load(Ordering::Relaxed) {
            return None;
        }
        let found = search(&places.git, &Deadline::after(self.limits.time, self.limits.cancel.clone()));
        self.is_cut_short.fetch_or(found.is_err(), Ordering::Relaxed);
        found.ok()?
    }
}

impl Archive for Revisions {
    fn find(&self, fingerprint: &str) -> Option<Revision> {
        if !Fingerprint::is_well_formed(fingerprint) {
            return None;
        }
        if let Some(known) = lock(&self.shared.at_hand).find(fingerprint) {
            return Some(known);
        }
        if let Some(known) = lock(&self.shared.found).get(fingerprint) {
            return Some(known.clone());
        }
        let revision = match self.kept_files(fingerprint).scene {
            Some(scene) => Revision::unnamed(scene),
            None => self.search_git(|git, deadline| git.find(fingerprint, deadline))?,
        };
        Some(lock(&self.shared.found).entry(fingerprint.to_owned()).or_insert(revision).clone())
    }

    fn why_missing(&self, fingerprint: &str) -> Option<Problem> {
        if !Fingerprint::is_well_formed(fingerprint) {
            return None;
        }
        let is_cut_short = self.is_cut_short.load(Ordering::Relaxed);
        self.kept_files(fingerprint).damage.or(is_cut_short.then(|| Code::SearchCutShort.into())).or(self.git_trouble())
    }

    fn latest_naming(&self, id: &str, is_wanted: &dyn Fn(&Scene) -> bool) -> Option<Arc<Scene>> {
        let mut in_memory = lock(&self.shared.at_hand).clone();
        in_memory.extend(lock(&self.shared.found).values().map(|found| found.scene.clone()));
        if let Some(scene) = in_memory.into_iter().find(|scene| is_wanted(scene)) {
            return Some(scene);
        }
        let quoted = format!("\"{id}\"");
        let wanted_scene = |bytes: &[u8]| {
            let text = Text::decode(bytes).ok()?.text;
            if text.contains(&quoted) { Scene::parse(&text).ok().filter(|scene| is_wanted(scene)) } else { None }
        };
        let Places { project, own, .. } = self.shared.places.as_ref()?;
        self.search_git(|git, deadline| git.latest(wanted_scene, deadline))
            .or_else(|| kept::latest(own, wanted_scene))
            .or_else(|| kept::latest(&project.revisions(), wanted_scene))
    }

    fn commits_between(&self, old: &Scene, new: &Scene) -> Option<Vec<Revision>> {
        self.search_git(|git, deadline| git.between(old, new, deadline))
    }
}

fn file_revision(path: &Path) -> Result<Revision, Problems> {
    Ok(Revision { scene: scenes::open(path)?.scene, name: RevisionName::Given(disk::file_name(path).into_owned()) })
}
