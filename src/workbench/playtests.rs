//! Testers' recordings: those in the game's own folder, and those opened during this visit.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::status::Status;
use super::work::{Background, Derived, Shared};
use crate::engine::triage::SaveJudge;
use crate::jobs::playtests::{self, Playtests};
use crate::store::sources;

const TIME_FOR_EACH: Duration = Duration::from_secs(30);

/// A new list, even an equal one, has the files read again.
type Opened = Shared<Vec<PathBuf>>;

#[derive(Clone, Debug, PartialEq)]
pub enum PlaytestsCommand {
    /// Adds recordings, folders or zips.
    Open(Vec<PathBuf>),
    /// Adds one recording, and puts it on the timeline.
    OpenOne(PathBuf),
    CloseOpened,
    ReadAgain,
}

impl PlaytestsCommand {
    /// Which of the two ways of opening suits these paths. It reads a file to tell.
    pub(super) fn to_open(paths: Vec<PathBuf>) -> Self {
        match paths.as_slice() {
            [only] if !only.is_dir() && !sources::is_zip(only) => Self::OpenOne(only.clone()),
            _ => Self::Open(paths),
        }
    }
}

pub struct Playtesting {
    own_folder: PathBuf,
    opened: Opened,
    results: Derived<(Shared<SaveJudge>, Opened), Shared<Playtests>>,
}

impl Playtesting {
    pub(super) fn new(scene_path: &Path, background: &Background) -> Self {
        Self {
            own_folder: playtests::folder(scene_path),
            opened: Shared::default(),
            results: Derived::new("Couldn't sum up the playtests", background),
        }
    }

    /// `None` while they are being summed up.
    pub fn results(&self) -> Option<&Shared<Playtests>> {
        self.results.get()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.results.failure()
    }

    pub fn has_opened_any(&self) -> bool {
        !self.opened.is_empty()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.results.is_busy()
    }

    pub(super) fn apply(&mut self, command: PlaytestsCommand) {
        let mut opened = self.opened.to_vec();
        match command {
            PlaytestsCommand::Open(paths) => opened.extend(paths),
            PlaytestsCommand::OpenOne(path) => opened.push(path),
            PlaytestsCommand::CloseOpened => opened.clear(),
            PlaytestsCommand::ReadAgain => {}
        }
        opened.sort();
        opened.dedup();
        self.opened = Shared::new(opened);
    }

    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>) {
        let own_folder = self.own_folder.clone();
        self.results.ask((judge.clone(), self.opened.clone()), move |(judge, opened), reply| {
            let mut paths = opened.to_vec();
            if own_folder.is_dir() && !paths.contains(&own_folder) {
                paths.insert(0, own_folder);
            }
            Shared::new(playtests::sum_up(&judge.history, &paths, &reply.limits(TIME_FOR_EACH)))
        });
        self.results.poll();
    }
}
