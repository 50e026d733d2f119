//! What the user decides about a game. It is written to the project folder, and comes back through the watcher.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::judging::Basis;
use super::outcome::{Outbox, Outcome};
use crate::engine::decisions::Decisions;
use crate::engine::problem::{Code, Problem, Problems, words};
use crate::engine::proof::{Finding, Goals};
use crate::engine::revision::Answer;
use crate::engine::scene::{EndingIx, Scene};
use crate::store::project::Folder;
use crate::workbench::jobs::on_disk;

const FAILED: &str = "Couldn't write to the project folder";
const RELEASE_FAILED: &str = "Couldn't keep the release";

/// The project folder of the open revision.
pub(super) struct Deciding {
    scene_path: PathBuf,
    folder: Folder,
    scene: Arc<Scene>,
    basis: Basis,
}

impl Deciding {
    pub fn new(scene_path: &Path, basis: Basis) -> Self {
        let scene = basis.judge.scene.clone();
        Self { scene_path: scene_path.to_owned(), folder: Folder::beside(scene_path, &scene), scene, basis }
    }

    pub fn accept(self, finding: Finding, is_accepted: bool, out: &mut Outbox) {
        out.run(FAILED, move || {
            self.folder.set_accepted(&self.scene, finding, is_accepted)?;
            let now = if is_accepted { "is accepted as intended" } else { "counts again" };
            Ok(Outcome::wrote(format!("{} {now}.", self.scene.quoted(finding.thing()))))
        });
    }

    pub fn set_winning(self, ending: EndingIx, wins: bool, out: &mut Outbox) {
        out.run("Couldn't change that", move || {
            // As they are on disk, since the last click may not have come back yet.
            let decisions = Decisions::load(&self.folder);
            Problems::check(decisions.problems.clone())?;
            let before = decisions.goals(&self.scene);
            let goals = Goals::only(self.scene.all().filter(|&it| if it == ending { wins } else { before.wins(it) }));
            if goals.endings().len() == 0 {
                return Err(Problem::new(Code::NoEndings, "At least one ending must count as winning.").into());
            }
            self.folder.set_goals(&self.scene, &goals)?;
            let now = if wins { "winning" } else { "losing" };
            Ok(Outcome::wrote(format!("{} now counts as {now}.", self.scene.quoted(ending))))
        });
    }

    pub fn release_open_revision(self, name: String, out: &mut Outbox) {
        out.run(RELEASE_FAILED, move || {
            on_disk::require(&self.scene, &self.scene_path)?;
            self.release(name.trim(), &self.scene)
        });
    }

    pub fn release_older_revision(self, name: String, old: Arc<Scene>, out: &mut Outbox) {
        out.run(RELEASE_FAILED, move || self.release(name.trim(), &old));
    }

    fn release(&self, name: &str, scene: &Scene) -> Result<Outcome, Problems> {
        self.folder.release(name, scene)?;
        let fingerprint = scene.fingerprint().short();
        let name = words::quote(name);
        Ok(Outcome::wrote(format!("Kept {fingerprint} as release {name}. Commit the .sceneproof folder.")))
    }

    /// `name` is a file, a release or a git ref.
    pub fn add_older_revision(self, name: PathBuf, out: &mut Outbox) {
        out.run_long("Couldn't add the older version", move |_| {
            let old = self.basis.revisions.named(&name, &self.basis.judge.decisions)?;
            self.basis.revisions.keep(&old.scene)?;
            Ok(Outcome::RevisionAdded(old))
        });
    }

    /// Settles a rename since the revision with this fingerprint.
    pub fn answer(self, fingerprint: String, answer: Answer, out: &mut Outbox) {
        out.run(FAILED, move || {
            let old = self.basis.judge.revision(&fingerprint).ok_or(Problem::from(Code::UnknownRevision))?;
            self.folder.store_answer(&old, &self.scene, &answer)?;
            Ok(Outcome::wrote("Your answer is kept in the project folder."))
        });
    }
}
