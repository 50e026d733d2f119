//! One save in depth. Each answer is shown as it arrives.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::outcome::{Outbox, Outcome};
use super::saves::SaveTable;
use super::status::{Status, Tone};
use super::watch::Place;
use super::work::{Background, Derived, Reply, Shared};
use crate::engine::game::State;
use crate::engine::problem::Problem;
use crate::engine::scene::Scene;
use crate::engine::triage::{Case, Origin, Prospect, Reading, Repair, SaveJudge, Verdict};
use crate::store::disk;
use crate::store::sources::Source;

const TIME_PER_QUESTION: Duration = Duration::from_secs(20);

pub struct Inspecting {
    source: Option<Shared<Source>>,
    release: Option<String>,
    inspection: Derived<Inputs, Inspection>,
}

#[derive(Clone, PartialEq)]
struct Inputs {
    judge: Shared<SaveJudge>,
    source: Shared<Source>,
    release: Option<String>,
    /// What the table has read of a watched file, which differs once the file has changed.
    watched: Option<Shared<Reading>>,
}

#[derive(Clone, Debug)]
pub struct Inspection {
    /// For the release that the player runs.
    pub judge: Shared<SaveJudge>,
    pub name: String,
    pub reading: Reading,
    pub verdict: Verdict,
    pub backup: Option<PathBuf>,
    /// The state to show, in its own revision where possible. Of a damaged file, it is what can still be read.
    pub seen: Option<(Arc<Scene>, State)>,
    /// Each of these is `None` until it is known, or if it doesn't apply.
    pub prospect: Option<Prospect>,
    pub repairs: Option<Result<Vec<Repair>, Problem>>,
    pub origin: Option<Origin>,
    pub is_complete: bool,
}

impl Inspection {
    pub fn repair(&self, index: usize) -> Option<&Repair> {
        self.repairs.as_ref()?.as_ref().ok()?.get(index)
    }

    pub fn case(&self, repair: usize) -> Case<'_> {
        Case {
            desk: &self.judge,
            file: &self.name,
            reading: &self.reading,
            verdict: &self.verdict,
            prospect: self.prospect.as_ref(),
            origin: self.origin.as_ref(),
            repair: self.repair(repair),
        }
    }
}

impl Inspecting {
    pub(super) fn new(background: &Background) -> Self {
        Self { source: None, release: None, inspection: Derived::new("Couldn't inspect the save", background) }
    }

    pub fn source(&self) -> Option<&Shared<Source>> {
        self.source.as_ref()
    }

    pub fn inspection(&self) -> Option<&Inspection> {
        self.inspection.get()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.inspection.failure()
    }

    /// The release that the inspector judges against, if not the open scene.
    pub fn player_runs(&self) -> Option<&str> {
        self.release.as_deref()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.inspection.is_busy()
    }

    pub(super) fn inspect(&mut self, source: Source) {
        self.inspection.clear();
        self.source = Some(Shared::new(source));
    }

    pub(super) fn close(&mut self) {
        self.inspection.clear();
        self.source = None;
    }

    pub(super) fn set_player_runs(&mut self, release: Option<String>) {
        self.release = release;
    }

    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>, table: &SaveTable) {
        let Some(source) = self.source.clone() else { return };
        let row = table.row(&source.path);
        let was_watched = self.inspection.inputs().is_some_and(|inputs| inputs.watched.is_some());
        if was_watched && row.is_none() {
            return self.close();
        }
        let watched = row.filter(|row| row.place != Place::Opened).map(|row| row.reading.clone());
        self.inspection.ask(Inputs { judge: judge.clone(), source, release: self.release.clone(), watched }, inspect);
        self.inspection.poll();
    }

    /// Writes one of the repairs to a new file.
    pub(super) fn save_fixed(&self, repair: usize, path: PathBuf, out: &mut Outbox) {
        let Some((found, repair)) = self.inspection().and_then(|found| Some((found, found.repair(repair)?))) else {
            let warning = "Nothing was saved: the save or the scene changed meanwhile. Choose the fix again.";
            return out.say(Tone::Warning, warning);
        };
        let found = found.clone();
        let state = repair.state.clone();
        out.run("Couldn't save the fixed copy", move || {
            disk::write_new(&path, &found.judge.file_for(&state, &found.reading)?)?;
            Ok(Outcome::wrote(format!("Saved the fixed copy as {}.", path.display())))
        });
    }
}

fn inspect(Inputs { judge, source, release, .. }: Inputs, reply: &Reply<Inspection>) -> Inspection {
    let judge = release.and_then(|name| judge.for_release(&name)).map_or(judge, Shared::new);
    let limits = reply.limits(TIME_PER_QUESTION);
    let (reading, verdict) = judge.examine(&source);
    let mut found = Inspection {
        judge: judge.clone(),
        name: disk::file_name(&source.path).into_owned(),
        backup: judge.good_backup(&source, &verdict).map(|backup| backup.path),
        seen: judge.seen(&source, &reading, &verdict),
        reading,
        verdict,
        prospect: None,
        repairs: None,
        origin: None,
        is_complete: false,
    };
    reply.so_far(found.clone());
    found.prospect = found.verdict.state.as_ref().map(|state| judge.prospect(state, &limits));
    reply.so_far(found.clone());
    found.repairs = Some(judge.repairs(&found.reading, &found.verdict, &limits));
    reply.so_far(found.clone());
    found.origin = judge.origin(&found.reading, &limits);
    found.is_complete = true;
    found
}
