//! Publishing the open game as a page. What was filled in stays for the visit, so a detour to mend something is free.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::outcome::{Outbox, Outcome};
use super::status::{Status, Tone};
use super::work::{Background, Shared, Tasks, limits};
use crate::engine::problem::Problems;
use crate::engine::sync::Cancel;
use crate::engine::triage::SaveJudge;
use crate::jobs::on_disk;
use crate::jobs::publish::{self, Publication, Request, WrittenPage};
use crate::store::disk;

/// For the verdict on each earlier release.
const GATE_TIME: Duration = Duration::from_secs(60);
const FAILED: &str = "Couldn't publish";

pub struct Publishing {
    is_open: bool,
    form: PublishForm,
    stage: PublishStage,
    job: Tasks<Publication>,
    cancel: Cancel,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PublishForm {
    pub name: String,
    /// As it was typed. `None` for the usual file.
    pub file: Option<String>,
    /// The file that was there when the user picked it, and that they agreed to replace.
    pub replaceable: Option<PathBuf>,
    pub is_playtest: bool,
    pub has_hints: bool,
}

#[derive(Clone, Debug)]
pub enum PublishStage {
    Filling,
    Working,
    Failed(Status),
    /// Earlier saves weren't proved to survive, so nothing was kept or written.
    HeldBack,
    Written {
        page: WrittenPage,
        has_been_shown: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum PublishCommand {
    Open,
    Fill(PublishForm),
    SetFile(PathBuf),
    Start(Request),
    /// The written page has been handed to the browser.
    Shown,
    /// Also stops the work, unless it is already writing.
    Close,
}

impl Publishing {
    pub(super) fn new(background: &Background) -> Self {
        Self {
            is_open: false,
            form: PublishForm::default(),
            stage: PublishStage::Filling,
            job: Tasks::on(&background.long_jobs, background),
            cancel: Cancel::default(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn form(&self) -> &PublishForm {
        &self.form
    }

    pub fn stage(&self) -> &PublishStage {
        &self.stage
    }

    pub(super) fn is_busy(&self) -> bool {
        self.job.is_busy()
    }

    /// `judge` must be one that no edit cancels.
    pub(super) fn apply(
        &mut self,
        command: PublishCommand,
        scene_path: &Path,
        judge: impl FnOnce() -> Shared<SaveJudge>,
    ) {
        match command {
            PublishCommand::Open => {
                self.is_open = true;
                self.stage = if self.is_busy() { PublishStage::Working } else { PublishStage::Filling };
            }
            PublishCommand::Fill(form) => {
                self.form = form;
                self.stage = PublishStage::Filling;
            }
            PublishCommand::SetFile(file) => {
                let file = disk::absolute(&file);
                self.form.file = Some(file.display().to_string());
                self.form.replaceable = file.is_file().then_some(file);
            }
            PublishCommand::Start(request) => self.start(request, scene_path.to_owned(), judge()),
            PublishCommand::Shown => {
                if let PublishStage::Written { has_been_shown, .. } = &mut self.stage {
                    *has_been_shown = true;
                }
            }
            PublishCommand::Close => {
                self.is_open = false;
                self.cancel.cancel();
            }
        }
    }

    fn start(&mut self, request: Request, scene_path: PathBuf, judge: Shared<SaveJudge>) {
        self.stage = PublishStage::Working;
        self.cancel = Cancel::default();
        let limits = limits(GATE_TIME, &self.cancel);
        self.job.run(FAILED, move || {
            on_disk::require(&judge.scene, &scene_path)?;
            Problems::check(judge.decisions.problems.clone())?;
            if let Some(trouble) = judge.decisions.goal_trouble(&judge.scene) {
                return Err(trouble.problem(&judge.scene).into());
            }
            publish::publish(&scene_path, &judge.history, &request, &limits)
        });
    }

    pub(super) fn update(&mut self, out: &mut Outbox) {
        let Some(finished) = self.job.next() else { return };
        self.stage = match finished.map(|publication| publication.page) {
            Ok(Some(page)) => {
                out.push(Outcome::wrote(format!("Published {}.", disk::file_name(&page.path))));
                PublishStage::Written { page, has_been_shown: false }
            }
            Ok(None) if self.cancel.is_cancelled() => {
                out.say(Tone::Plain, "Nothing was published.");
                PublishStage::Filling
            }
            Ok(None) => PublishStage::HeldBack,
            Err(failure) => {
                out.report(failure.clone());
                PublishStage::Failed(failure)
            }
        };
    }
}

impl Drop for Publishing {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
