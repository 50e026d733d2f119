//! The project's kept revisions that are damaged, and mending one from a good copy.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::judging::Basis;
use super::outcome::{Outbox, Outcome};
use super::work::{Background, Derived};
use crate::engine::decisions::Release;
use crate::engine::problem::{Fault, Problem, words};
use crate::engine::revision::Archive;
use crate::engine::scene::Scene;
use crate::store::project::{Folder, KeptStamps};

/// For the search of git for a good copy.
const GIT_TIME: Duration = Duration::from_secs(30);

pub struct Mending {
    damaged: Derived<Inputs, Vec<DamagedRevision>>,
}

#[derive(Clone, Debug)]
pub struct DamagedRevision {
    pub problem: Problem,
    /// The release that it is kept for, if its scene was found elsewhere: open, in the app folder, or in git.
    good_copy: Option<(String, Arc<Scene>)>,
}

#[derive(Clone, PartialEq)]
struct Inputs {
    folder: Folder,
    releases: Vec<Release>,
    stamps: KeptStamps,
}

impl Mending {
    pub(super) fn new(background: &Background) -> Self {
        Self { damaged: Derived::new("Couldn't check the kept revisions", background) }
    }

    pub fn damaged(&self) -> &[DamagedRevision] {
        self.damaged.get().map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.damaged.is_busy()
    }

    /// For when a good copy may have turned up.
    pub(super) fn look_again(&mut self) {
        if !self.damaged().is_empty() {
            self.damaged.clear();
        }
    }

    pub(super) fn update(&mut self, scene_path: &Path, basis: &Basis, stamps: &KeptStamps) {
        let folder = Folder::beside(scene_path, &basis.judge.scene);
        let inputs = Inputs { folder, releases: basis.judge.decisions.releases.clone(), stamps: stamps.clone() };
        let revisions = basis.revisions.clone();
        self.damaged.ask(inputs, move |Inputs { folder, releases, .. }, reply| {
            let archive = revisions.within(&reply.limits(GIT_TIME));
            let problems = folder.damaged_revisions(&releases);
            problems.into_iter().map(|problem| DamagedRevision::new(problem, &archive)).collect()
        });
        self.damaged.poll();
    }

    /// Keeps each release that has a good copy again.
    pub(super) fn mend(&self, out: &mut Outbox) {
        let Some(Inputs { folder, .. }) = self.damaged.inputs() else { return };
        for (name, scene) in self.damaged().iter().filter_map(|damaged| damaged.good_copy.clone()) {
            let folder = folder.clone();
            out.run("Couldn't mend the release", move || {
                folder.release(&name, &scene)?;
                Ok(Outcome::wrote(format!("Release {} is whole again.", words::quote(&name))))
            });
        }
    }
}

impl DamagedRevision {
    fn new(problem: Problem, archive: &dyn Archive) -> Self {
        let good_copy = match problem.fault() {
            Some(Fault::DamagedRevision { fingerprint, release: Some(name), .. }) => {
                archive.find(fingerprint).map(|found| (name.clone(), found.scene))
            }
            _ => None,
        };
        Self { problem, good_copy }
    }

    pub fn can_be_mended(&self) -> bool {
        self.good_copy.is_some()
    }
}
