//! Keeps the window true to the files.
//!
//! An event only says when to look. What changed is decided by stamps and content, so a missed, repeated or
//! oddly named event does no harm, and the slow check takes the same path as an event.

mod events;
mod saves;
mod scene;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

pub use saves::Listing;

use super::background::Poster;
use crate::disk;
use crate::problem::{Code, Problems};
use crate::project::Art;
use crate::scene::SceneFile;
use crate::slots::Slot;

/// For folders that give no events, such as network ones.
const SLOW_CHECK: Duration = Duration::from_millis(1500);
/// One save from an editor is several events. They are over when this passes without one.
const QUIET: Duration = Duration::from_millis(8);
/// A steady stream of events must not put off looking for ever.
const LONGEST_BURST: Duration = Duration::from_millis(60);

pub(super) enum Seen {
    Scene(Result<SceneFile, Problems>),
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

/// The watching thread, which stops when this is dropped.
pub(super) struct Watch(Sender<Signal>);

impl Watch {
    pub fn start(scene: PathBuf, slot: Slot, post: Poster<Seen>) -> Self {
        let (sender, signals) = mpsc::channel();
        let (for_events, for_failure) = (sender.clone(), post.clone());
        let run = move || watch(scene, &slot, &post, for_events, &signals);
        if let Err(error) = thread::Builder::new().name("watch".to_owned()).spawn(run) {
            for_failure.send(Seen::Scene(Err(disk::io_problem(&error, Code::ReadFailed).into())));
        }
        Self(sender)
    }

    pub fn check_now(&self) {
        self.0.send(Signal::Look).ok();
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.send(Signal::Stop).ok();
    }
}

fn watch(path: PathBuf, slot: &Slot, post: &Poster<Seen>, sender: Sender<Signal>, signals: &Receiver<Signal>) {
    let mut events = events::Events::new(sender);
    let mut scene = scene::SceneWatch::new(path.clone());
    let mut saves = saves::SavesWatch::default();
    let mut art = Art::default();
    loop {
        // Before looking, so that no change falls between the two.
        let trouble = events.follow(&path, slot);
        let found = Art::beside(&path);
        if found != art {
            art = found;
            post.send(Seen::Art(art.clone()));
        }
        if let Some(read) = scene.look() {
            post.send(Seen::Scene(read));
        }
        if let Some(cause) = trouble {
            post.send(Seen::NoEvents(cause));
        }
        if let Some(listing) = scene.last_good().and_then(|good| saves.look(slot, good, &path)) {
            post.send(Seen::Saves(listing));
        }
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
