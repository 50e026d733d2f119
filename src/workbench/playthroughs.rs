//! The playthroughs: replayed after every edit, and written on request.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::outcome::{Outbox, Outcome};
use super::status::{Status, Tone};
use super::watch::Scripts;
use super::work::{Background, Derived, Reply, Shared, limits};
use crate::engine::decisions::UnsavedEdits;
use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::scene::Scene;
use crate::engine::triage::SaveJudge;
use crate::jobs::cover::cover;
use crate::jobs::playthroughs::Playthrough;
use crate::jobs::way_here::WayHere;
use crate::store::background::{cores, spread};
use crate::store::disk;

const SEARCH_TIME: Duration = Duration::from_secs(30);
const SAVING_FAILED: &str = "Couldn't save the playthrough";

type Unsaved = Option<Arc<UnsavedEdits>>;
type Results = Shared<Vec<Playthrough>>;

pub struct Playthroughs {
    folder: PathBuf,
    results: Derived<(Shared<Scene>, Unsaved, Scripts), Results>,
}

impl Playthroughs {
    pub(super) fn new(scene_path: &Path, background: &Background) -> Self {
        let results = Derived::new("Couldn't run the playthroughs", background);
        Self { folder: Playthrough::folder(scene_path), results }
    }

    /// `None` while they are being run.
    pub fn results(&self) -> Option<&Results> {
        self.results.get()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.results.failure()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.results.is_busy()
    }

    pub(super) fn update(&mut self, scene: &Arc<Scene>, unsaved: Unsaved, scripts: &Scripts) {
        let played_in = scene.clone();
        self.results.ask((scene.clone().into(), unsaved, scripts.clone()), move |(_, unsaved, scripts), reply| {
            play_all(&played_in, &unsaved, &scripts.paths(), reply)
        });
        self.results.poll();
    }

    pub(super) fn save(&self, name: String, run: &Run, judge: &Shared<SaveJudge>, out: &mut Outbox) {
        let way_here = match WayHere::of(run) {
            Ok(way_here) => way_here,
            Err(problem) => return out.fail(SAVING_FAILED, problem),
        };
        let judge = judge.clone();
        let folder = self.folder.clone();
        out.say(Tone::Plain, "Saving the playthrough…");
        out.run_long(SAVING_FAILED, move |closing| {
            let file = way_here.save(&name, &folder, &judge, &limits(SEARCH_TIME, closing))?;
            let remark =
                if way_here.is_played() { "" } else { " A real route stands in for the edited or loaded state." };
            Ok(Outcome::wrote(format!("Saved playthroughs/{}.{remark}", disk::file_name(&file))))
        });
    }

    /// Writes playthroughs for all that none covers.
    pub(super) fn cover(&self, judge: &Shared<SaveJudge>, out: &mut Outbox) {
        let judge = judge.clone();
        let folder = self.folder.clone();
        out.say(Tone::Plain, "Looking for routes to everything unseen…");
        out.run_long("Couldn't write the playthroughs", move |closing| {
            let play = |path: &Path| play(&judge.scene, &judge.decisions.unsaved, path);
            let covered = cover(judge.history.judge(), &folder, play, &limits(SEARCH_TIME, closing))?;
            let written = words::count(covered.files.len(), "playthrough");
            Ok(Outcome::wrote(format!("Wrote {written}. {}", covered.sentence())))
        });
    }
}

/// Plays the file as it will be once the editor's renames are saved.
fn play(scene: &Arc<Scene>, unsaved: &Unsaved, path: &Path) -> Playthrough {
    match unsaved {
        Some(unsaved) => Playthrough::play_rewritten(scene, path, |script| unsaved.rescript(script)),
        None => Playthrough::play(scene, path),
    }
}

fn play_all(scene: &Arc<Scene>, unsaved: &Unsaved, scripts: &[PathBuf], reply: &Reply<Results>) -> Results {
    let play = |path: &PathBuf| if reply.is_cancelled() { None } else { Some(play(scene, unsaved, path)) };
    Shared::new(spread(scripts, cores(), play).into_iter().flatten().collect())
}
