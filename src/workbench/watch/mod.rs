//! Keeps the window true to the files.
//!
//! An event only says when to look. What changed is decided by stamps and content, so a missed, repeated or
//! oddly named event does no harm, and the slow check takes the same path as an event.

mod events;
mod saves;
mod scene;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

pub use saves::{Listed, Listing};
pub use scene::FileNews;

use crate::engine::decisions::Decisions;
use crate::engine::problem::Code;
use crate::engine::sync::lock;
use crate::jobs::playthroughs::{Playthrough, script_files};
use crate::store::background::Poster;
use crate::store::disk::{self, Stamp};
use crate::store::project::{Art, Folder};
use crate::store::slots::Slot;

/// For folders that give no events, such as network ones.
const SLOW_CHECK: Duration = Duration::from_millis(1500);
/// One save from an editor is several events. They are over when this passes without one.
const QUIET: Duration = Duration::from_millis(8);
/// A steady stream of events must not put off looking for ever.
const LONGEST_BURST: Duration = Duration::from_millis(60);

pub(super) enum Seen {
    /// With the [round](Watch::round) in which it was read.
    Scene(Box<FileNews>, u64),
    Decisions(Arc<Decisions>),
    /// The playthroughs, of which one has come, gone or changed.
    Scripts(Vec<PathBuf>),
    Saves(Arc<Listing>),
    Art(Art),
    /// The system's watcher couldn't start, so only the slow check is left.
    NoEvents(String),
}

#[derive(PartialEq, Eq)]
enum Signal {
    Look,
    Stop,
}

/// Where saves are looked for.
#[derive(Clone)]
pub(super) struct Wanted {
    pub slot: Slot,
    pub folders: Vec<PathBuf>,
}

/// The watching thread, which stops when this is dropped.
pub(super) struct Watch {
    signals: Sender<Signal>,
    asked: Arc<Mutex<Asked>>,
}

#[derive(Clone)]
struct Asked {
    wanted: Wanted,
    round: u64,
}

impl Watch {
    pub fn start(scene: PathBuf, wanted: Wanted, post: Poster<Seen>) -> Self {
        let ((sender, signals), asked) = (mpsc::channel(), Arc::new(Mutex::new(Asked { wanted, round: 0 })));
        let (for_events, for_thread, for_failure) = (sender.clone(), asked.clone(), post.clone());
        let run = move || watch(&scene, &for_thread, &post, for_events, &signals);
        if let Err(error) = thread::Builder::new().name("watch".to_owned()).spawn(run) {
            for_failure.send(Seen::Scene(FileNews::failed(disk::io_problem(&error, Code::ReadFailed)).into(), 0));
        }
        Self { signals: sender, asked }
    }

    pub fn check_now(&self) {
        self.signals.send(Signal::Look).ok();
    }

    pub fn want(&self, wanted: Wanted) {
        lock(&self.asked).wanted = wanted;
        self.check_now();
    }

    /// Reports the scene again, changed or not. After a write of our own, someone may put the old text back before
    /// the thread has seen the new.
    pub fn reread(&self) {
        lock(&self.asked).round += 1;
        self.check_now();
    }

    /// News of the scene from an earlier round was read before the last [`reread`](Self::reread).
    pub fn round(&self) -> u64 {
        lock(&self.asked).round
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}

/// Keeps `now`, and returns it if it isn't what was `known`.
fn news<T: PartialEq>(known: &mut T, now: T) -> Option<&T> {
    (*known != now).then(|| {
        *known = now;
        &*known
    })
}

fn watch(path: &Path, asked: &Mutex<Asked>, post: &Poster<Seen>, sender: Sender<Signal>, signals: &Receiver<Signal>) {
    let (mut events, mut scene) = (events::Events::new(sender), scene::SceneWatch::new(path.to_owned()));
    let (mut art, mut decisions, mut saves, mut scripts, mut last_round) = Default::default();
    let send = |seen: Option<Seen>| seen.into_iter().for_each(|seen| post.send(seen));
    loop {
        let Asked { wanted, round } = lock(asked).clone();
        if news(&mut last_round, round).is_some() {
            scene.forget();
        }
        let project = |scene: &scene::SceneWatch| scene.last_good().map(|it| Folder::beside(path, it));

        // Before looking, so that no change falls between the two.
        let trouble = events.follow(path, &wanted, project(&scene).as_ref());
        send(news(&mut art, Art::beside(path)).cloned().map(Seen::Art));
        let file = scene.look();
        // The decisions go first, so that the first proof is asked the right question.
        send(
            news(&mut decisions, Arc::new(project(&scene).map(|it| Decisions::load(&it)).unwrap_or_default()))
                .cloned()
                .map(Seen::Decisions),
        );
        send(file.map(|file| Seen::Scene(file.into(), round)));
        send(trouble.map(Seen::NoEvents));
        if let Some(good) = scene.last_good() {
            send(news(&mut saves, Arc::new(Listing::of(&wanted, good, path))).cloned().map(Seen::Saves));
        }
        let files = Some(Playthrough::folder(path))
            .filter(|folder| folder.is_dir())
            .map(|it| script_files(&it))
            .unwrap_or_default();
        let stamped: Vec<_> =
            files.into_iter().map(|file| (Stamp::of(&file).map(|it| (it, it.is_racy())), file)).collect();
        send(news(&mut scripts, stamped).map(|all| Seen::Scripts(all.iter().map(|(_, file)| file.clone()).collect())));
        if wait(signals, scene.next_look().unwrap_or(SLOW_CHECK).min(SLOW_CHECK)) == Signal::Stop {
            return;
        }
    }
}

/// Waits until it is time to look: after a burst of events, or after `timeout` without any.
fn wait(signals: &Receiver<Signal>, mut timeout: Duration) -> Signal {
    let mut burst_began = None;
    loop {
        match signals.recv_timeout(timeout) {
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return Signal::Stop,
            Ok(Signal::Look) if burst_began.get_or_insert_with(Instant::now).elapsed() < LONGEST_BURST => {
                timeout = QUIET
            }
            Ok(Signal::Look) | Err(RecvTimeoutError::Timeout) => return Signal::Look,
        }
    }
}
