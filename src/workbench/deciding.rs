//! What the user decides about a game. It is written to the project folder, and comes back through the watcher.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use smol_str::SmolStr;

use super::judging::Basis;
use super::outcome::{Outbox, Outcome};
use super::status::{Status, Tone};
use crate::engine::decisions::{Decisions, EndingMarks, Mark, StoredAnswer};
use crate::engine::edit::RuleChange;
use crate::engine::problem::words::{self, quote};
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::proof::Finding;
use crate::engine::revision::Answer;
use crate::engine::scene::Scene;
use crate::jobs::on_disk;
use crate::jobs::{editing, releases, rules};
use crate::store::project::Folder;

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
        Self {
            scene_path: scene_path.to_owned(),
            folder: Folder::beside(scene_path, basis.scene_in_file()),
            scene,
            basis,
        }
    }

    pub fn accept(self, findings: Vec<Finding>, is_accepted: bool, out: &mut Outbox) {
        out.run(FAILED, move || {
            // Under the file's ids it holds whether or not the editor's renames are ever saved.
            let unsaved = self.basis.judge.decisions.unsaved.as_ref();
            for &finding in &findings {
                match unsaved.and_then(|unsaved| unsaved.finding_in_file(finding)) {
                    Some(in_file) => self.folder.set_accepted(self.basis.scene_in_file(), in_file, is_accepted)?,
                    None => self.folder.set_accepted(&self.scene, finding, is_accepted)?,
                }
            }
            let count = words::count(findings.len(), "finding");
            Ok(Outcome::wrote(match (&*findings, is_accepted) {
                ([only], true) => format!("{} is accepted as intended.", self.scene.quoted(only.thing())),
                ([only], false) => format!("{} counts again.", self.scene.quoted(only.thing())),
                (_, true) => format!("{count} are accepted as intended."),
                (_, false) => format!("{count} count again."),
            }))
        });
    }

    /// For an ending that the file has under this id.
    pub fn mark(self, id: SmolStr, mark: Mark, out: &mut Outbox) {
        out.run(FAILED, move || {
            self.change_marks(|marks| marks.set(&id, mark))?;
            let verb = if mark == Mark::Wins { "wins" } else { "loses" };
            Ok(Outcome::wrote(format!("The ending {} {verb}.", quote(&id))))
        });
    }

    /// Says what a winning ending became, by its id in the file, or with `None` that it was cut.
    pub fn follow_ending(self, old: SmolStr, new: Option<String>, out: &mut Outbox) {
        out.run(FAILED, move || {
            self.change_marks(|marks| marks.follow(&old, new.as_deref()))?;
            Ok(Outcome::wrote(match new {
                Some(new) => format!("The ending {} wins in place of {}.", quote(&new), quote(&old)),
                None => format!("The ending {} counts as cut.", quote(&old)),
            }))
        });
    }

    /// What was only worked out so far is stored along with the change.
    fn change_marks(&self, change: impl FnOnce(&mut EndingMarks)) -> Result<(), Problem> {
        self.folder.change_marks(|marks| {
            for followed in &self.basis.judge.decisions.followed {
                marks.follow(&followed.old, Some(&followed.new));
            }
            change(marks);
        })
    }

    pub fn take_over_folder(self, game_id: SmolStr, out: &mut Outbox) {
        out.run(FAILED, move || {
            self.folder.take_over(&self.folder.sibling(&game_id).ok_or(Problem::from(Code::BadId))?)?;
            Ok(Outcome::wrote(format!("What was decided for {} now belongs to this game.", quote(&game_id))))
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
        releases::keep(&self.folder, &self.scene, name, scene)?;
        let fingerprint = scene.fingerprint().short();
        let name = quote(name);
        Ok(Outcome::wrote(format!("Kept {fingerprint} as release {name}. Keep the .sceneproof folder with your game.")))
    }

    pub fn retire(self, name: String, is_retired: bool, out: &mut Outbox) {
        out.run(FAILED, move || {
            self.folder.set_retired(&name, is_retired)?;
            let now = if is_retired { "is retired, so the gates skip it" } else { "counts for the gates again" };
            Ok(Outcome::wrote(format!("Release {} {now}.", quote(&name))))
        });
    }

    /// Each change is made to the rules that are on disk by then.
    pub fn change_rules(self, changes: Vec<RuleChange>, out: &mut Outbox) {
        out.run("Couldn't store the upgrade rules", move || {
            let history = &self.basis.judge.history;
            let mut warning = None;
            for change in changes {
                let old = history.revision(&change.leaves).ok_or_else(|| history.missing(&change.leaves))?;
                let stored = Decisions::load(&self.folder).rules_leaving(&change.leaves);
                rules::store(history, &self.folder, &old, &change.applied_to(stored))?;
                warning = warning.or(rules::warning_for_old_rules(history, &old));
            }
            let stored = "The upgrade rules are stored. Keep the .sceneproof folder with your game.";
            Ok(match warning {
                Some(warning) => Outcome::Wrote(Status::new(Tone::Warning, format!("{stored} {warning}")), None),
                None => Outcome::wrote(stored),
            })
        });
    }

    pub fn keep_rules_on_revert(self, out: &mut Outbox) {
        out.run("Couldn't keep the upgrade rules", move || {
            Ok(Outcome::wrote(if editing::keep_rules_on_revert(&self.basis.judge.history, &self.folder)? {
                "The edits are discarded. The upgrade rules that also fit the file are stored."
            } else {
                "The edits are discarded, along with their upgrade rules."
            }))
        });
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
        out.run("Couldn't keep your answer", move || {
            let old = self.basis.judge.revision(&fingerprint).ok_or(Problem::from(Code::UnknownRevision))?;
            Answer::check_all(std::slice::from_ref(&answer), &self.scene)?;
            if answer.things(&old, &self.scene).is_none() {
                return Err(
                    Problem::new(Code::RenameUnclear, "Several things have that id. Give the whole one.").into()
                );
            }
            self.folder.store_answer(&old, &self.scene, &answer)?;
            Ok(Outcome::wrote("Your answer is kept in the project folder."))
        });
    }

    pub fn take_back_answer(self, answer: StoredAnswer, out: &mut Outbox) {
        out.run(FAILED, move || {
            self.folder.take_back_answer(&answer)?;
            Ok(Outcome::wrote("The answer is taken back."))
        });
    }
}
