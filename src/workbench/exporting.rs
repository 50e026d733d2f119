//! The exports. Those of the saves and of the upgrade table wait for the verdicts on the latest edit.

use std::path::{Path, PathBuf};

use super::command::Export;
use super::outcome::{Outbox, Outcome};
use super::patching::Releases;
use super::saves::Saves;
use super::status::{Status, Tone};
use super::work::Shared;
use crate::engine::playtest::Run;
use crate::engine::problem::{Problems, words};
use crate::engine::triage::SaveJudge;
use crate::engine::upgrade::OldSaves;
use crate::jobs::export;

const MOST_NAMED: usize = 4;
const FAILED: &str = "Couldn't export";

#[derive(Default)]
pub(super) struct Exporting {
    /// Where the table of saves is to go.
    waiting: Vec<PathBuf>,
    /// Where the upgrade table is to go.
    waiting_tables: Vec<PathBuf>,
}

impl Exporting {
    pub fn start(&mut self, what: Export, to: PathBuf, run: &Run, scene_path: &Path, out: &mut Outbox) {
        let scene = run.scene().clone();
        match what {
            Export::Script => write(to, out, move |to| export::script(&scene, to)),
            Export::Lines => write(to, out, move |to| export::lines(&scene, to)),
            Export::Dialogues => write(to, out, move |to| export::dialogues(&scene, to)),
            Export::Support => {
                let scene_path = scene_path.to_owned();
                write(to, out, move |to| export::for_support(&scene, &scene_path, to));
            }
            Export::Transcript => {
                let transcript = run.transcript();
                write(to, out, move |to| export::transcript(&transcript, to));
            }
            Export::Upgrades => {
                out.say(Tone::Plain, "Checking the releases, to export their upgrade table…");
                self.waiting_tables.push(to);
            }
            Export::Saves => {
                out.say(Tone::Plain, "Checking the saves, to export them…");
                self.waiting.push(to);
            }
        }
    }

    /// Only for when the files and the edits have all been taken in.
    pub fn update(&mut self, saves: &Saves, out: &mut Outbox) {
        if saves.is_busy() {
            return;
        }
        for to in self.waiting.drain(..) {
            match (saves.verdicts().cloned(), saves.failure()) {
                (_, Some(failure)) => out.report(failure.clone()),
                (Some(verdicts), None) => write(to, out, move |to| export::saves(verdicts.tallies(), to)),
                (None, None) => {}
            }
        }
    }

    /// Only for when the files and the edits have all been taken in, as for [`update`](Self::update).
    pub fn export_tables(
        &mut self,
        judge: impl Fn() -> Shared<SaveJudge>,
        scene_path: &Path,
        releases: &Releases,
        out: &mut Outbox,
    ) {
        if releases.is_busy() {
            return;
        }
        for to in self.waiting_tables.drain(..) {
            let unproved = releases.gated().filter(|judged| judged.old_saves() > OldSaves::Safe);
            let names = words::list(unproved.map(|judged| judged.release.name.clone()), MOST_NAMED);
            let exported = format!("Exported to {}.", to.display());
            let status = if names.is_empty() {
                Status::new(Tone::Good, exported)
            } else {
                Status::new(Tone::Warning, format!("{exported} But the saves of {names} aren't proved safe."))
            };
            let judge = judge();
            let scene_path = scene_path.to_owned();
            out.run(FAILED, move || {
                export::upgrade_table(&judge.history, &scene_path, &to)?;
                Ok(Outcome::Wrote(status, None))
            });
        }
    }
}

fn write(to: PathBuf, out: &mut Outbox, job: impl FnOnce(&Path) -> Result<(), Problems> + Send + 'static) {
    out.run(FAILED, move || {
        job(&to)?;
        Ok(Outcome::wrote(format!("Exported to {}.", to.display())))
    });
}
