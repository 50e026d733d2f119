//! The exports. That of the saves waits for the verdicts on the latest edit.

use std::path::{Path, PathBuf};

use super::command::Export;
use super::outcome::{Outbox, Outcome};
use super::saves::Saves;
use super::status::Tone;
use crate::engine::playtest::Run;
use crate::engine::problem::Problems;
use crate::workbench::jobs::export;

const FAILED: &str = "Couldn't export";

#[derive(Default)]
pub(super) struct Exporting {
    /// Where the table of saves is to go.
    waiting: Vec<PathBuf>,
}

impl Exporting {
    pub fn start(&mut self, what: Export, to: PathBuf, run: &Run, scene_path: &Path, out: &mut Outbox) {
        let scene = run.scene().clone();
        match what {
            Export::Script => write(to, out, move |to| export::script(&scene, to)),
            Export::Lines => write(to, out, move |to| export::lines(&scene, to)),
            Export::Support => {
                let scene_path = scene_path.to_owned();
                write(to, out, move |to| export::for_support(&scene, &scene_path, to));
            }
            Export::Transcript => {
                let transcript = run.transcript();
                write(to, out, move |to| export::transcript(&transcript, to));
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
}

fn write(to: PathBuf, out: &mut Outbox, job: impl FnOnce(&Path) -> Result<(), Problems> + Send + 'static) {
    out.run(FAILED, move || {
        job(&to)?;
        Ok(Outcome::wrote(format!("Exported to {}.", to.display())))
    });
}
