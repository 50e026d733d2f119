//! The watching thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::arrangement::{ArrangementFiles, ArrangementWatch};
use super::decisions::DecisionsWatch;
use super::events::Events;
use super::saves::{Listing, SavePlaces};
use super::scene::{SceneFile, SceneWatch};
use super::scripts::Scripts;
use super::spelling::SpellingFiles;
use crate::engine::decisions::Decisions;
use crate::jobs::playthroughs::Playthrough;
use crate::store::background::Poster;
use crate::store::project::{Art, Folder, Home, KeptStamps, TranslationFile};

/// For folders that give no events, such as network ones.
const SLOW_CHECK: Duration = Duration::from_millis(1500);
/// One save from an editor is several events. They are over when this passes without one.
const QUIET: Duration = Duration::from_millis(8);
/// A steady stream of events must not put off looking for ever.
const LONGEST_BURST: Duration = Duration::from_millis(60);

pub(super) enum Signal {
    /// From the system. Unlike the others, it isn't answered.
    FileEvent,
    Look,
    LookIn(SavePlaces),
    ReadSceneAgain(Poster<SceneFile>),
    Stop,
}

pub(super) enum Seen {
    Decisions(Arc<Decisions>),
    Arrangement(ArrangementFiles),
    KeptRevisions(KeptStamps),
    Scripts(Scripts),
    Translations(Vec<TranslationFile>),
    Spelling(SpellingFiles),
    Saves(Arc<Listing>),
    Art(Art),
    NoEvents(String),
    /// All that there was to see after this many signals has been sent.
    Answered(usize),
}

/// Holds what it has last sent, so that only changes are.
pub(super) struct Looking {
    scene_path: PathBuf,
    places: SavePlaces,
    post: Poster<Seen>,
    post_scene: Poster<SceneFile>,
    unanswered: usize,
    scene: SceneWatch,
    project: DecisionsWatch,
    arrangement: ArrangementWatch,
    art: Art,
    decisions: Arc<Decisions>,
    kept: KeptStamps,
    saves: Arc<Listing>,
    scripts: Scripts,
    translations: Vec<TranslationFile>,
    spelling: SpellingFiles,
}

impl Looking {
    pub fn new(
        scene_path: &Path,
        home: &Home,
        places: SavePlaces,
        post: Poster<Seen>,
        post_scene: Poster<SceneFile>,
    ) -> Self {
        Self {
            scene_path: scene_path.to_owned(),
            places,
            post,
            post_scene,
            // Being started counts as a signal.
            unanswered: 1,
            scene: SceneWatch::new(scene_path.to_owned()),
            project: DecisionsWatch::new(scene_path, home),
            arrangement: ArrangementWatch::default(),
            art: Art::default(),
            decisions: Arc::default(),
            kept: KeptStamps::default(),
            saves: Arc::default(),
            scripts: Scripts::default(),
            translations: Vec::new(),
            spelling: SpellingFiles::default(),
        }
    }

    pub fn run(mut self, sender: Sender<Signal>, signals: Receiver<Signal>) {
        let mut events = Events::new(move || sender.send(Signal::FileEvent).unwrap_or(()));
        loop {
            // Before looking, so that no change falls between the two.
            let trouble = events.follow(&self.scene_path, &self.places, self.project_folder().as_ref());
            self.look();
            if let Some(cause) = trouble {
                self.post.send(Seen::NoEvents(cause));
            }
            if self.unanswered > 0 {
                self.post.send(Seen::Answered(std::mem::take(&mut self.unanswered)));
            }
            if !self.wait(&signals) {
                return;
            }
        }
    }

    fn project_folder(&self) -> Option<Folder> {
        self.scene.last_good().map(|scene| Folder::beside(&self.scene_path, scene))
    }

    fn look(&mut self) {
        if update(&mut self.art, Art::beside(&self.scene_path)) {
            self.post.send(Seen::Art(self.art.clone()));
        }
        let file = self.scene.look();
        // The decisions go first, so that the first proof is asked the right question.
        let decisions = self.scene.last_good().map(|scene| self.project.look(scene)).unwrap_or_default();
        if update(&mut self.decisions, Arc::new(decisions)) {
            self.post.send(Seen::Decisions(self.decisions.clone()));
        }
        let kept = self.project_folder().map(|folder| folder.kept_stamps()).unwrap_or_default();
        if update(&mut self.kept, kept) {
            self.post.send(Seen::KeptRevisions(self.kept.clone()));
        }
        let folder = match file.as_ref().and_then(|file| file.source.as_ref()) {
            Some(source) => Folder::of_game(&self.scene_path, &source.draft.game_id),
            None => self.spelling.folder.clone(),
        };
        if let Some(files) = folder.as_ref().and_then(|folder| self.arrangement.look(folder)) {
            self.post.send(Seen::Arrangement(files));
        }
        if update(&mut self.spelling, SpellingFiles::look(&self.scene_path, folder)) {
            self.post.send(Seen::Spelling(self.spelling.clone()));
        }
        if let Some(file) = file {
            self.post_scene.send(file);
        }
        if let Some(scene) = self.scene.last_good()
            && update(&mut self.saves, Arc::new(Listing::of(&self.places, scene, &self.scene_path)))
        {
            self.post.send(Seen::Saves(self.saves.clone()));
        }
        if update(&mut self.scripts, Scripts::in_folder(&Playthrough::folder(&self.scene_path))) {
            self.post.send(Seen::Scripts(self.scripts.clone()));
        }
        if update(&mut self.translations, TranslationFile::beside(&self.scene_path)) {
            self.post.send(Seen::Translations(self.translations.clone()));
        }
    }

    /// Waits until it is time to look: after a burst of signals, or after a while without any. Returns `false` to stop.
    fn wait(&mut self, signals: &Receiver<Signal>) -> bool {
        let mut timeout = self.scene.next_look().unwrap_or(SLOW_CHECK).min(SLOW_CHECK);
        let mut burst_began = None;
        loop {
            let signal = match signals.recv_timeout(timeout) {
                Ok(signal) => signal,
                Err(RecvTimeoutError::Timeout) => return true,
                Err(RecvTimeoutError::Disconnected) => return false,
            };
            if !matches!(signal, Signal::FileEvent) {
                self.unanswered += 1;
            }
            match signal {
                Signal::Stop => return false,
                Signal::FileEvent => {}
                Signal::Look => self.project.forget_misses(),
                Signal::LookIn(places) => self.places = places,
                Signal::ReadSceneAgain(post) => {
                    self.post_scene = post;
                    self.scene.forget();
                }
            }
            if burst_began.get_or_insert_with(Instant::now).elapsed() >= LONGEST_BURST {
                return true;
            }
            timeout = QUIET;
        }
    }
}

/// Returns whether `now` differs from what was `known`.
fn update<T: PartialEq>(known: &mut T, now: T) -> bool {
    let has_changed = *known != now;
    if has_changed {
        *known = now;
    }
    has_changed
}
