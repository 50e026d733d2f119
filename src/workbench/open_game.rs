use std::path::{Path, PathBuf};
use std::sync::Arc;

use smol_str::SmolStr;

use super::background::{Inbox, Wake, Worker};
use super::playing::Playing;
use super::watch::{Listing, Seen, Watch};
use super::{PlayCommand, RecentGame, Status, Tone};
use crate::disk;
use crate::playtest::Run;
use crate::problem::{Code, Problem, Problems, words};
use crate::project::Art;
use crate::scene::{Scene, SceneFile, Step};
use crate::slots::Slot;
use crate::triage;

/// A scene file under watch, and the game being played in its last good revision.
pub struct OpenGame {
    path: PathBuf,
    slot: Slot,
    watch: Watch,
    seen: Inbox<Seen>,
    wake: Wake,
    /// Missing until the file has been valid once.
    playing: Option<Playing>,
    /// What is wrong with the file as it is now.
    problems: Option<Problems>,
    notice: Option<Problem>,
    former_ids: Vec<SmolStr>,
    saves: Arc<Listing>,
    invalidated: usize,
    art: Art,
}

impl OpenGame {
    pub(super) fn open(path: PathBuf, slot: Slot, wake: &Wake) -> Self {
        let seen = Inbox::new(wake.clone());
        Self {
            watch: Watch::start(path.clone(), slot.clone(), seen.poster()),
            path,
            slot,
            seen,
            wake: wake.clone(),
            playing: None,
            problems: None,
            notice: None,
            former_ids: Vec::new(),
            saves: Arc::default(),
            invalidated: 0,
            art: Art::default(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn run(&self) -> Option<&Run> {
        self.playing.as_ref().map(|playing| &playing.run)
    }

    /// The last good revision.
    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.run().map(Run::scene)
    }

    /// The hotspot that the player has just tried in vain.
    pub fn blocked_step(&self) -> Option<Step> {
        self.playing.as_ref()?.blocked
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

    pub fn problems(&self) -> &[Problem] {
        self.problems.as_deref().unwrap_or_default()
    }

    /// Set when the game would refuse the scene's file for its encoding.
    pub fn notice(&self) -> Option<&Problem> {
        self.notice.as_ref()
    }

    /// The saves in the slot's folder.
    pub fn saves(&self) -> &Arc<Listing> {
        &self.saves
    }

    pub fn status_of(&self, save: &triage::SaveFile) -> Option<triage::Status> {
        Some(save.status(self.scene()?, &self.former_ids))
    }

    /// How many of this game's saves were made with another revision.
    pub fn invalidated(&self) -> usize {
        self.invalidated
    }

    pub fn art(&self) -> &Art {
        &self.art
    }

    pub(super) fn has_been_read(&self) -> bool {
        self.playing.is_some() || self.problems.is_some()
    }

    /// Why the file isn't worth keeping open. A scene with mistakes is: its author is about to fix them.
    pub(super) fn not_a_scene(&self) -> Option<&Problems> {
        self.problems.as_ref().filter(|problems| match problems.first().code {
            Code::SaveNotScene => true,
            Code::NotUtf8 | Code::NotJson => !disk::has_extension(&self.path, "json"),
            code => code.is_access(),
        })
    }

    pub(super) fn as_recent(&self) -> RecentGame {
        RecentGame { title: self.title(), scene: self.path.clone(), slot: self.slot.clone() }
    }

    pub(super) fn check_files(&self) {
        self.watch.check_now();
    }

    pub(super) fn play(&mut self, command: PlayCommand, worker: &Worker, status: &mut Option<Status>) {
        if let Some(playing) = &mut self.playing {
            playing.apply(command, worker, status);
        }
    }

    pub(super) fn poll(&mut self, worker: &Worker, status: &mut Option<Status>) {
        while let Some(seen) = self.seen.next() {
            match seen {
                Seen::Scene(Ok(file)) => *status = self.take_in(file).or(status.take()),
                Seen::Scene(Err(problems)) => {
                    // The list of problems says it all, and an earlier "reloaded" would contradict it.
                    (self.problems, *status) = (Some(problems), None);
                }
                Seen::Saves(saves) => self.saves = saves,
                Seen::Art(art) => self.art = art,
                Seen::NoEvents(cause) => {
                    let text = format!(
                        "The system won't report file changes ({cause}), so edits take a second or two to show."
                    );
                    *status = Some(Status::new(Tone::Warning, text));
                }
            }
            let is_invalidated = |save: &&Arc<_>| self.status_of(save) == Some(triage::Status::Invalidated);
            self.invalidated = self.saves.files.iter().filter(is_invalidated).count();
        }
        if self.playing.as_mut().is_some_and(|playing| playing.poll(worker, status)) {
            self.check_files();
        }
    }

    fn take_in(&mut self, SceneFile { scene, notice }: SceneFile) -> Option<Status> {
        let was_broken = self.problems.take().is_some();
        self.notice = notice;
        let Some(playing) = &mut self.playing else {
            let status = Status::new(Tone::Plain, format!("Opened {}.", words::quote(scene.title())));
            self.playing = Some(Playing::new(scene, self.slot.clone(), &self.wake));
            return Some(status);
        };
        let old = playing.run.scene().clone();
        if old.fingerprint() == scene.fingerprint() {
            return was_broken.then(|| Status::new(Tone::Good, "The scene is valid again."));
        }
        if old.game_id() != scene.game_id() {
            self.former_ids.push(old.game_id().clone());
        }
        let changed = format!("The scene changed ({} to {}).", old.fingerprint().short(), scene.fingerprint().short());
        let gone = playing.move_to(scene);
        Some(if gone.is_empty() {
            Status::new(Tone::Plain, format!("{changed} Your game carries on."))
        } else {
            let gone = words::list(gone, 4);
            Status::new(
                Tone::Warning,
                format!("{changed} Your game carries on without {gone}. Undo the edit to get that back."),
            )
        })
    }
}
