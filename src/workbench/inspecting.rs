//! One save in depth. Each answer is shown as it arrives.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::loading::Ready;
use super::open_game::limits;
use super::{OpenGame, Tone};
use crate::engine::game::State;
use crate::engine::problem::Problem;
use crate::engine::scene::Scene;
use crate::engine::triage::{Case, Origin, Prospect, Reading, Repair, SaveJudge, Verdict};
use crate::store::background::Wake;
use crate::store::disk;
use crate::store::sources::Source;
use crate::workbench::latest::Latest;

const TIME_PER_QUESTION: Duration = Duration::from_secs(20);

#[derive(Clone, Debug)]
pub struct Inspection {
    /// For the release that the player runs.
    pub desk: Arc<SaveJudge>,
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

pub(super) struct Inspecting {
    source: Option<Source>,
    /// The reading that the table had when the questions were asked.
    listed: Option<Arc<Reading>>,
    release: Option<String>,
    inspection: Option<Inspection>,
    asking: Latest<Inspection>,
}

impl Inspection {
    pub fn repair(&self, index: usize) -> Option<&Repair> {
        self.repairs.as_ref()?.as_ref().ok()?.get(index)
    }

    pub fn case(&self, repair: usize) -> Case<'_> {
        let (prospect, origin, repair) = (self.prospect.as_ref(), self.origin.as_ref(), self.repair(repair));
        Case {
            desk: &self.desk,
            file: &self.name,
            reading: &self.reading,
            verdict: &self.verdict,
            prospect,
            origin,
            repair,
        }
    }
}

impl Inspecting {
    pub fn new(wake: &Wake) -> Self {
        Self { source: None, listed: None, release: None, inspection: None, asking: Latest::new("inspect", wake) }
    }

    pub fn poll(&mut self) {
        while let Some(inspection) = self.asking.take() {
            self.inspection = Some(inspection);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.asking.is_busy()
    }
}

impl OpenGame {
    pub fn inspected(&self) -> Option<&Source> {
        self.inspecting.source.as_ref()
    }

    pub fn inspection(&self) -> Option<&Inspection> {
        self.inspecting.inspection.as_ref()
    }

    /// The release that the inspector judges against, if not the open scene.
    pub fn player_runs(&self) -> Option<&str> {
        self.inspecting.release.as_deref()
    }

    pub(super) fn inspect_source(&mut self, source: Option<Source>) {
        self.inspecting.listed =
            source.as_ref().and_then(|source| Some(self.saves().row(&source.path)?.reading.clone()));
        self.inspecting.source = source;
        self.inspect();
    }

    pub(super) fn inspect_for(&mut self, release: Option<String>) {
        self.inspecting.release = release;
        self.inspect();
    }

    /// The table has read the inspected file again, or has lost it.
    pub(super) fn reinspect_if_changed(&mut self) {
        let (Some(source), Some(listed)) = (self.inspected(), &self.inspecting.listed) else { return };
        match self.saves().row(&source.path) {
            Some(row) if Arc::ptr_eq(&row.reading, listed) || row.place == super::Place::Opened => {}
            row => self.inspect_source(row.map(|row| row.source.clone())),
        }
    }

    pub(super) fn inspect(&mut self) {
        self.inspecting.inspection = None;
        let (Some(source), Some(open)) = (self.inspected().cloned(), self.desk.clone()) else {
            return self.inspecting.asking.stop();
        };
        let release = self.inspecting.release.clone();
        self.inspecting.asking.start(move |reply| {
            let desk = release.and_then(|name| open.for_release(&name)).map_or(open, Arc::new);
            let ((reading, verdict), limits) = (desk.examine(&source), limits(TIME_PER_QUESTION, &reply.cancel));
            let (name, backup) =
                (disk::file_name(&source.path).into_owned(), desk.good_backup(&source, &verdict).map(|it| it.path));
            let seen = desk.seen(&source, &reading, &verdict);
            let mut found = Inspection {
                desk: desk.clone(),
                seen,
                name,
                reading,
                verdict,
                backup,
                prospect: None,
                repairs: None,
                origin: None,
                is_complete: false,
            };
            reply.send(found.clone());
            found.prospect = found.verdict.state.as_ref().map(|state| desk.prospect(state, &limits));
            reply.send(found.clone());
            found.repairs = Some(desk.repairs(&found.reading, &found.verdict, &limits));
            reply.send(found.clone());
            reply.send(Inspection { origin: desk.origin(&found.reading, &limits), is_complete: true, ..found });
        });
    }

    /// Plays on a copy, in the open scene.
    pub(super) fn play_inspected(&mut self) {
        let (Some(source), Some(desk)) = (self.inspected().cloned(), self.desk.clone()) else { return };
        let read = move |_: &_| {
            let (reading, verdict) = desk.examine(&source);
            Ok((desk, source.path, verdict.state.map(|state| Ready::of(state, reading.is_sealed))))
        };
        self.search("", read, |game, (desk, path, ready)| {
            match ready.filter(|_| game.scene().is_some_and(|it| Arc::ptr_eq(it, &desk.scene))) {
                Some(ready) => game.swap_in(&path, ready),
                None => game.say(Tone::Warning, "That file has no state that can be played."),
            }
        });
    }

    pub(super) fn save_fixed(&mut self, repair: usize, path: PathBuf) {
        let Some((found, repair)) =
            self.inspection().and_then(|found| Some((found.clone(), found.repair(repair)?.clone())))
        else {
            return self.say(
                Tone::Warning,
                "Nothing was saved: the save or the scene changed meanwhile. Choose the fix again.",
            );
        };
        self.write_and_say("Couldn't save the fixed copy", move || {
            disk::write_new(&path, &found.desk.file_for(&repair.state, &found.reading)?)?;
            Ok(format!("Saved the fixed copy as {}.", path.display()))
        });
    }
}
