//! Keeps the window true to the files.
//!
//! An event only says when to look. What changed is decided by stamps and content, so a missed, repeated or
//! oddly named event does no harm, and the slow check takes the same path as an event.

mod arrangement;
mod decisions;
mod events;
mod looking;
mod saves;
mod scene;
mod scripts;
mod spelling;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

pub use arrangement::ArrangementFiles;
pub use saves::{Listed, Listing, Place};
pub use scene::SceneFile;
pub use scripts::Scripts;
pub use spelling::SpellingFiles;

use self::looking::{Looking, Seen, Signal};
use self::saves::SavePlaces;
use super::work::Shared;
use crate::engine::decisions::Decisions;
use crate::engine::problem::Code;
use crate::store::background::{Inbox, Wake};
use crate::store::disk;
use crate::store::project::{Art, Home, KeptStamps, TranslationFile};
use crate::store::slots::Slot;

/// What the watching thread has last seen. The thread stops when this is dropped.
pub(super) struct Watch {
    signals: Sender<Signal>,
    wake: Wake,
    seen: Inbox<Seen>,
    scene_files: Inbox<SceneFile>,
    /// How many of the signals that were sent the thread has yet to answer with a look.
    unanswered: usize,
    places: SavePlaces,
    art: Art,
    kept: KeptStamps,
    saves: Shared<Listing>,
    scripts: Scripts,
    translations: Vec<TranslationFile>,
    spelling: SpellingFiles,
}

pub(super) enum News {
    Scene(Box<SceneFile>),
    Decisions(Arc<Decisions>),
    Arrangement(ArrangementFiles),
    /// The file of a kept revision was added, changed or removed.
    KeptRevisions,
    /// The system's watcher couldn't start, so only the slow check is left.
    NoEvents(String),
}

impl Watch {
    pub fn start(scene_path: &Path, slot: &Slot, folders: &[PathBuf], home: &Home, wake: &Wake) -> Self {
        let (signals, receiver) = mpsc::channel();
        let mut watch = Self {
            signals: signals.clone(),
            wake: wake.clone(),
            seen: Inbox::new(wake.clone()),
            scene_files: Inbox::new(wake.clone()),
            unanswered: 1,
            places: SavePlaces { slot: slot.clone(), folders: folders.to_vec() },
            art: Art::default(),
            kept: KeptStamps::default(),
            saves: Shared::default(),
            scripts: Scripts::default(),
            translations: Vec::new(),
            spelling: SpellingFiles::default(),
        };
        let looking =
            Looking::new(scene_path, home, watch.places.clone(), watch.seen.poster(), watch.scene_files.poster());
        if let Err(error) = thread::Builder::new().name("watch".to_owned()).spawn(|| looking.run(signals, receiver)) {
            watch.unanswered = 0;
            watch.scene_files.poster().send(SceneFile::failed(disk::io_problem(&error, Code::ReadFailed)));
        }
        watch
    }

    pub fn art(&self) -> &Art {
        &self.art
    }

    pub fn kept_stamps(&self) -> &KeptStamps {
        &self.kept
    }

    /// The files that may be saves.
    pub fn saves(&self) -> &Shared<Listing> {
        &self.saves
    }

    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    pub fn translations(&self) -> &[TranslationFile] {
        &self.translations
    }

    pub fn spelling(&self) -> &SpellingFiles {
        &self.spelling
    }

    /// Whether a look that was asked for is still to come.
    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    pub fn look_now(&mut self) {
        self.ask(Signal::Look);
    }

    pub fn look_for_saves_in(&mut self, slot: &Slot, folders: &[PathBuf]) {
        if self.places.slot != *slot || self.places.folders != folders {
            self.places = SavePlaces { slot: slot.clone(), folders: folders.to_vec() };
            self.ask(Signal::LookIn(self.places.clone()));
        }
    }

    /// Reports the scene again, changed or not, and drops what was read before. After a write of our own, someone may
    /// put the old text back before the thread has seen the new.
    pub fn read_scene_again(&mut self) {
        self.scene_files = Inbox::new(self.wake.clone());
        self.ask(Signal::ReadSceneAgain(self.scene_files.poster()));
    }

    fn ask(&mut self, signal: Signal) {
        if self.signals.send(signal).is_ok() {
            self.unanswered += 1;
        }
    }

    /// Takes in what the thread has seen, up to the next thing that another part must hear of.
    pub fn next(&mut self) -> Option<News> {
        while let Some(seen) = self.seen.next() {
            match seen {
                Seen::Decisions(decisions) => return Some(News::Decisions(decisions)),
                Seen::Arrangement(files) => return Some(News::Arrangement(files)),
                Seen::NoEvents(cause) => return Some(News::NoEvents(cause)),
                Seen::KeptRevisions(kept) => {
                    self.kept = kept;
                    return Some(News::KeptRevisions);
                }
                Seen::Art(art) => self.art = art,
                Seen::Saves(saves) => self.saves = saves.into(),
                Seen::Scripts(scripts) => self.scripts = scripts,
                Seen::Translations(files) => self.translations = files,
                Seen::Spelling(files) => self.spelling = files,
                Seen::Answered(signals) => self.unanswered = self.unanswered.saturating_sub(signals),
            }
        }
        self.scene_files.next().map(|file| News::Scene(Box::new(file)))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}
