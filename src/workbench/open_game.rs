use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use smol_str::SmolStr;

use super::comparing::Comparing;
use super::editing::Editing;
use super::inspecting::Inspecting;
use super::journal::Journal;
use super::loading::Loading;
use super::locate::Located;
use super::migrating::Undoable;
use super::playing::Playing;
use super::proving::Proving;
use super::saves::Saves;
use super::shelf::Shelving;
use super::watch::{Seen, Wanted, Watch};
use super::{Command, Focus, RecentGame, Status, Tone};
use crate::engine::decisions::Decisions;
use crate::engine::playtest::Run;
use crate::engine::problem::{Problems, words};
use crate::engine::proof::Limits;
use crate::engine::revision::Bridge;
use crate::engine::save::seal::Key;
use crate::engine::scene::Scene;
use crate::engine::sync::Cancel;
use crate::engine::triage::SaveJudge;
use crate::store::background::{Inbox, Wake, Worker, cores};
use crate::store::disk;
use crate::store::project::{Art, Folder, Home, Revisions};
use crate::store::slots::Slot;
use crate::workbench::latest::Latest;

/// For each question about each save.
const TIME_PER_SAVE: Duration = Duration::from_secs(5);
/// How many of the revisions that were on screen stay at hand, for a save that turns up late.
const MOST_RECENT: usize = 6;

/// What a background job has left to do on the UI thread.
pub(super) type Sequel = Box<dyn FnOnce(&mut OpenGame) + Send>;

/// A scene file under watch, and all that is known about its last good revision.
///
/// Each other file of this module has the commands and answers of one part of it.
pub struct OpenGame {
    pub(super) path: PathBuf,
    pub(super) slot: Slot,
    pub(super) folders: Vec<PathBuf>,
    pub(super) home: Home,
    pub(super) watch: Watch,
    seen: Inbox<Seen>,
    art: Art,
    pub(super) journal: Journal,

    /// Missing until the scene has been valid once, like the desk.
    pub(super) run: Option<Run>,
    /// Holds every input of the answers, so an answer is current for as long as its desk is.
    pub(super) desk: Option<Arc<SaveJudge>>,
    decisions: Arc<Decisions>,
    pub(super) revisions: Arc<Revisions>,
    pub(super) key: Option<Key>,
    recent_scenes: VecDeque<Arc<Scene>>,
    /// Ids that this game had before an edit changed its `game_id`.
    pub(super) former_ids: Vec<SmolStr>,

    pub(super) editing: Editing,
    pub(super) playing: Playing,
    pub(super) loading: Loading,
    pub(super) shelving: Shelving,
    pub(super) proving: Proving,
    pub(super) saves: Saves,
    pub(super) comparing: Comparing,
    pub(super) inspecting: Inspecting,
    pub(super) undoable: Option<Undoable>,

    /// Writes, in order. Closing waits for them.
    worker: Worker,
    sequels: Inbox<Sequel>,
    /// A search that the user asked for, which the next one replaces.
    errand: Latest<Sequel>,

    // For the workbench to pick up.
    pub(super) said: Option<Option<Status>>,
    pub(super) focus: Option<Focus>,
    pub(super) saved_as: Option<PathBuf>,
}

impl OpenGame {
    pub(super) fn open(Located { recent, journal, focus }: Located, home: Home, wake: &Wake) -> Self {
        let (RecentGame { scene: path, slot, folders, .. }, seen) = (recent, Inbox::new(wake.clone()));
        Self {
            watch: Watch::start(path.clone(), Wanted { slot: slot.clone(), folders: folders.clone() }, seen.poster()),
            loading: Loading::new(&home, wake),
            path,
            slot,
            folders,
            home,
            seen,
            art: Art::default(),
            journal,
            run: None,
            desk: None,
            decisions: Arc::default(),
            revisions: Arc::default(),
            key: None,
            recent_scenes: VecDeque::new(),
            former_ids: Vec::new(),
            editing: Editing::new(wake),
            playing: Playing::new(wake),
            shelving: Shelving::new(wake),
            proving: Proving::new(wake),
            saves: Saves::new(wake),
            comparing: Comparing::new(wake),
            inspecting: Inspecting::new(wake),
            undoable: None,
            worker: Worker::new("writes"),
            sequels: Inbox::new(wake.clone()),
            errand: Latest::new("errand", wake),
            said: None,
            focus,
            saved_as: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// The last good revision, unsaved edits included.
    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.run().map(Run::scene)
    }

    pub fn desk(&self) -> Option<&Arc<SaveJudge>> {
        self.desk.as_ref()
    }

    pub fn title(&self) -> String {
        self.scene().map_or(disk::file_name(&self.path), |scene| words::clip(scene.title(), 80)).into_owned()
    }

    pub fn slot(&self) -> &Slot {
        &self.slot
    }

    pub fn slot_path(&self) -> Option<PathBuf> {
        self.scene().map(|scene| self.slot.path(scene))
    }

    /// The folders of saves that the user has added.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub fn decisions(&self) -> &Decisions {
        &self.decisions
    }

    pub fn art(&self) -> &Art {
        &self.art
    }

    pub(super) fn as_recent(&self) -> RecentGame {
        RecentGame {
            title: self.title(),
            scene: self.path.clone(),
            slot: self.slot.clone(),
            folders: self.folders.clone(),
        }
    }

    pub(super) fn apply(&mut self, command: Command) {
        match command {
            Command::Play(command) => self.play(command),
            Command::Slot(command) => self.use_slots(command),
            Command::Saves(command) => self.handle_saves(command),
            Command::Edit(command) => self.edit(command),
            Command::Project(command) => self.decide(command),
            _ => self.check_files(),
        }
        self.follow_run();
    }

    pub(super) fn poll(&mut self) {
        while let Some(seen) = self.seen.next() {
            match seen {
                Seen::Scene(file, round) if round == self.watch.round() => self.take_in_file(*file),
                Seen::Scene(..) => {}
                Seen::Art(art) => self.art = art,
                Seen::Decisions(decisions) => {
                    self.decisions = decisions;
                    self.renew_desk(self.scene().cloned());
                }
                Seen::Saves(listing) => {
                    self.saves.listing = listing;
                    self.judge_saves();
                    self.list_slots();
                }
                Seen::Scripts(scripts) => {
                    self.playing.scripts = scripts;
                    self.run_playthroughs();
                }
                Seen::NoEvents(cause) => {
                    self.say(
                        Tone::Warning,
                        format!(
                            "The system won't report file changes ({cause}), so edits take a second or two to show."
                        ),
                    );
                }
            }
        }
        while let Some(sequel) = self.sequels.next().or_else(|| self.errand.take()) {
            sequel(self);
        }
        self.poll_editing();
        self.poll_slots();
        self.poll_proof();
        self.poll_saves();
        self.playing.poll();
        self.shelving.poll();
        self.comparing.poll();
        self.inspecting.poll();
        self.follow_run();
    }

    /// A commit made meanwhile may hold the revision of a save that had none.
    fn check_files(&mut self) {
        self.watch.check_now();
        if self.saves.has_unknown_revisions() {
            self.judge_saves();
        }
    }

    pub(super) fn use_slot(&mut self, slot: Slot) {
        self.slot = slot;
        self.rewatch();
    }

    pub(super) fn rewatch(&self) {
        self.watch.want(Wanted { slot: self.slot.clone(), folders: self.folders.clone() });
    }

    /// Moves everything on to a new revision. There is a bridge from the last one, if there was one.
    pub(super) fn adopt(&mut self, scene: Arc<Scene>, bridge: Option<&Bridge>) {
        if let Some(old) = self.scene().filter(|old| old.game_id() != scene.game_id()) {
            self.former_ids.push(old.game_id().clone());
        }
        match bridge {
            Some(bridge) => self.carry_run_over(bridge),
            None => self.start_run(scene.clone()),
        }
        if !self.is_dirty() {
            self.remember_revision(scene.clone());
        }
        self.renew_desk(Some(scene));
        self.run_playthroughs();
        if bridge.is_none() {
            self.list_slots();
        }
    }

    pub(super) fn remember_revision(&mut self, scene: Arc<Scene>) {
        self.recent_scenes.push_front(scene);
        self.recent_scenes.truncate(MOST_RECENT);
    }

    /// Drops every answer, and asks again.
    pub(super) fn renew_desk(&mut self, scene: Option<Arc<Scene>>) {
        let Some(scene) = scene else { return };
        let earlier = self.desk.take();
        // What would be left of an offered save belongs to the old revision.
        self.loading.offer.iter_mut().for_each(|offer| offer.rest = None);
        if earlier.as_ref().is_none_or(|earlier| earlier.scene.game_id() != scene.game_id()) {
            self.revisions = Revisions::of(&self.path, &scene, &self.home).into();
        }
        self.revisions.set_at_hand(self.recent_scenes.iter().chain([&scene]).cloned().collect());
        let mut desk = SaveJudge::new(scene, self.revisions.clone(), self.decisions.clone());
        (desk.key, desk.limits) = (self.key.clone(), limits(TIME_PER_SAVE, &Cancel::default()));
        if let Some(earlier) = earlier {
            earlier.limits.cancel.cancel();
            desk.follow(&earlier);
        }
        self.desk = Some(Arc::new(desk));
        self.judge_saves();
        self.prove();
        self.compare();
        self.inspect();
    }

    pub(super) fn project_folder(&self) -> Option<Folder> {
        self.scene().map(|scene| Folder::beside(&self.path, scene))
    }

    pub(super) fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.said = Some(Some(Status::new(tone, text)));
    }

    pub(super) fn fail(&mut self, what: &str, problems: impl Into<Problems>) {
        self.said = Some(Some(Status::failed(what, problems.into())));
    }

    /// Does `job` in order with all other writes. `what` starts the sentence if it fails, and else `then` follows.
    pub(super) fn write<T: Send + 'static>(
        &self,
        what: &'static str,
        job: impl FnOnce() -> Result<T, Problems> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let post = self.sequels.poster();
        self.worker.run(move || post.send(sequel(what, job(), then)));
    }

    /// Like [`write`](Self::write), for a change to watched files that has only a sentence to show for it.
    pub(super) fn write_and_say(
        &self,
        what: &'static str,
        job: impl FnOnce() -> Result<String, Problems> + Send + 'static,
    ) {
        self.write(what, job, Self::report_written);
    }

    pub(super) fn report_written(&mut self, sentence: String) {
        self.say(Tone::Good, sentence);
        self.watch.check_now();
    }

    /// Like [`write`](Self::write), for a search. It is dropped if another starts.
    pub(super) fn search<T: Send + 'static>(
        &mut self,
        what: &'static str,
        job: impl FnOnce(&Limits) -> Result<T, Problems> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.errand
            .start(move |reply| reply.send(sequel(what, job(&limits(Duration::from_secs(30), &reply.cancel)), then)));
    }

    /// Whether any answer is still being worked out.
    pub fn is_busy(&self) -> bool {
        let others = [self.editing.is_busy(), self.proving.is_busy(), self.saves.is_busy(), self.playing.is_busy()];
        self.errand.is_busy() || self.comparing.is_busy() || self.inspecting.is_busy() || others.contains(&true)
    }
}

impl Drop for OpenGame {
    fn drop(&mut self) {
        self.desk.iter().for_each(|desk| desk.limits.cancel.cancel());
    }
}

fn sequel<T: Send + 'static>(
    what: &'static str,
    outcome: Result<T, Problems>,
    then: impl FnOnce(&mut OpenGame, T) + Send + 'static,
) -> Sequel {
    Box::new(move |game| match outcome {
        Ok(result) => then(game, result),
        Err(problems) => game.fail(what, problems),
    })
}

/// One core stays free for the window.
pub(super) fn limits(time: Duration, cancel: &Cancel) -> Limits {
    Limits { time, threads: (cores() - 1).max(1), cancel: cancel.clone(), ..Limits::default() }
}
