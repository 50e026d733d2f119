//! The open project without egui: it applies commands, watches files and runs background work.
//!
//! Nothing here waits. Threads report through an [`Inbox`], and [`Workbench::poll`] takes their results in.

mod command;
mod comparing;
mod deciding;
mod editing;
mod inspecting;
mod journal;
mod latest;
mod loading;
mod locate;
mod migrating;
mod open_game;
mod playing;
mod proving;
mod recent;
mod saves;
mod shelf;
mod status;
mod watch;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use command::{Command, EditCommand, Export, PlayCommand, ProjectCommand, SavesCommand, SlotCommand};
pub use comparing::{Comparison, Question};
pub use inspecting::Inspection;
pub use loading::Offer;
pub use open_game::OpenGame;
pub use proving::{Light, Proved};
pub use recent::RecentGame;
pub use saves::{Impact, Place, SaveRow, SaveTable};
pub use shelf::Shelf;
pub use status::{Status, Tone};

use crate::engine::problem::{Problem, Problems, words};
use crate::jobs::editing::new_game;
use crate::store::background::{Inbox, Wake, Worker};
use crate::store::project::Home;
use crate::store::project::samples::Sample;
use locate::Found;
use recent::Recent;

enum Event {
    Located(Result<Found, Problems>),
    Recent(Vec<RecentGame>),
    Failed(&'static str, Problem),
}

/// A part of the window that the last command has made worth showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Play,
    Edit,
    Saves,
}

pub struct Workbench {
    home: Home,
    wake: Wake,
    game: Option<OpenGame>,
    /// The game being opened. It replaces the open one only once its file turns out to be a scene.
    arriving: Option<OpenGame>,
    worker: Worker,
    inbox: Inbox<Event>,
    locating: usize,
    recent: Vec<RecentGame>,
    /// The open game as the list of recent ones has it.
    remembered: Option<RecentGame>,
    status: Option<Status>,
    latest_settings: Arc<AtomicUsize>,
}

impl Workbench {
    /// `wake` is called, from any thread, when [`poll`](Self::poll) has something to take in.
    pub fn new(home: Home, wake: Wake) -> Self {
        let bench = Self {
            home,
            inbox: Inbox::new(wake.clone()),
            wake,
            worker: Worker::new("disk"),
            game: None,
            arriving: None,
            locating: 0,
            recent: Vec::new(),
            remembered: None,
            status: None,
            latest_settings: Arc::default(),
        };
        bench.in_background(|home| Event::Recent(Recent::load(home).games));
        bench
    }

    pub fn game(&self) -> Option<&OpenGame> {
        self.game.as_ref()
    }

    pub fn is_opening(&self) -> bool {
        self.locating > 0 || self.arriving.is_some()
    }

    pub fn recent_games(&self) -> &[RecentGame] {
        &self.recent
    }

    /// The outcome of the last thing that happened.
    pub fn status(&self) -> Option<&Status> {
        self.status.as_ref()
    }

    pub fn set_status(&mut self, status: Status) {
        self.status = Some(status);
    }

    pub fn take_focus(&mut self) -> Option<Focus> {
        self.game.as_mut()?.focus.take()
    }

    /// Whether [`Command::TryEdit`] has been applied, if the open game is a sample that offers it.
    pub fn trial_edit(&self) -> Option<bool> {
        let scene = self.game.as_ref().filter(|game| !game.is_dirty())?.scene()?;
        self.sample()?.is_trial_edited(&scene.room(scene.start_room()).description)
    }

    /// Writes the window's settings in the background. Of several that queue up, as in a resize, only the last is written.
    pub fn store_settings(&self, store: impl FnOnce(&Home) + Send + 'static) {
        let (home, latest) = (self.home.clone(), self.latest_settings.clone());
        let this = latest.fetch_add(1, Ordering::Relaxed) + 1;
        self.worker.run(move || {
            if latest.load(Ordering::Relaxed) == this {
                store(&home);
            }
        });
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Open { scene, slot } => self.locate(move |home| locate::game(home, scene, slot)),
            Command::Resume => self.locate(locate::last_game),
            Command::OpenSample { sample, fresh } => {
                self.locate(move |home| locate::game(home, sample.copy(home, fresh)?, None))
            }
            Command::NewGame(folder) => {
                self.locate(move |home| Ok(locate::game(home, new_game(&folder)?, None)?.for_editing()))
            }
            Command::Dropped(paths) => {
                let has_game = self.game.as_ref().is_some_and(|game| game.run().is_some());
                self.locate(move |home| locate::dropped(home, paths, has_game));
            }
            Command::ForgetRecent(scene) => self.update_recent(move |games| games.retain(|game| game.scene != scene)),
            Command::Close => (self.game, self.arriving, self.status, self.remembered) = (None, None, None, None),
            Command::TryEdit => self.try_edit(),
            Command::DismissStatus => self.status = None,
            command => self.game.iter_mut().for_each(|game| game.apply(command.clone())),
        }
        self.hear_from_game();
    }

    /// Takes in what the background threads have finished.
    pub fn poll(&mut self) {
        while let Some(event) = self.inbox.next() {
            self.locating -= usize::from(matches!(event, Event::Located(_)));
            match event {
                Event::Located(Ok(Found::Game(place))) => {
                    match self.game.as_mut().filter(|it| it.path() == place.recent.scene) {
                        Some(game) => game.use_slot(place.recent.slot),
                        None => self.arriving = Some(OpenGame::open(*place, self.home.clone(), &self.wake)),
                    }
                }
                Event::Located(Ok(Found::Other(command))) => self.apply(command),
                Event::Located(Ok(Found::Nothing)) => {}
                Event::Located(Err(problems)) => self.status = Some(Status::failed("Couldn't open the game", problems)),
                Event::Recent(games) => self.recent = games,
                Event::Failed(what, problem) => self.status = Some(Status::failed(what, problem.into())),
            }
        }
        self.poll_arriving();
        self.game.iter_mut().for_each(OpenGame::poll);
        self.hear_from_game();
    }

    fn hear_from_game(&mut self) {
        let Some(game) = &mut self.game else { return };
        if let Some(status) = game.said.take() {
            self.status = status;
        }
        let (now, moved_to) = (game.as_recent(), game.saved_as.take());
        if self.remembered.replace(now.clone()).as_ref() != Some(&now) {
            self.update_recent(move |games| {
                games.retain(|game| game.scene != now.scene);
                games.insert(0, now);
            });
        }
        moved_to
            .into_iter()
            .for_each(|scene| self.locate(move |home| Ok(locate::game(home, scene, None)?.for_editing())));
    }

    fn poll_arriving(&mut self) {
        let Some(mut game) = self.arriving.take() else { return };
        game.poll();
        if !game.has_been_read() {
            self.arriving = Some(game);
        } else if let Some(problems) = game.not_a_scene() {
            self.status = Some(Status::failed("Couldn't open the game", problems.clone()));
        } else if let Some(left) = self.game.as_ref().filter(|left| left.is_dirty()) {
            let title = words::quote(&left.title()).to_string();
            if left.journal.files.are_kept() {
                game.say(
                    Tone::Warning,
                    format!("Your unsaved edits to {title} are kept, and come back when you open it."),
                );
                self.game = Some(game);
            } else {
                self.status = Some(Status::new(Tone::Warning, format!("Save or revert your edits to {title} first.")));
            }
        } else {
            (self.game, self.status) = (Some(game), None);
        }
    }

    /// The sample that the open game is a copy of.
    fn sample(&self) -> Option<&'static Sample> {
        Sample::copied_at(&self.home, self.game.as_ref()?.path())
    }

    fn try_edit(&self) {
        let (Some(sample), Some(game)) = (self.sample(), &self.game) else { return };
        let (scene, post) = (game.path().to_owned(), self.inbox.poster());
        self.worker.run(move || {
            if let Err(problem) = sample.toggle_trial_edit(&scene) {
                post.send(Event::Failed("Couldn't make the edit", problem));
            }
        });
    }

    fn locate(&mut self, find: impl FnOnce(&Home) -> Result<Found, Problems> + Send + 'static) {
        self.locating += 1;
        self.in_background(|home| Event::Located(find(home)));
    }

    fn update_recent(&self, change: impl FnOnce(&mut Vec<RecentGame>) + Send + 'static) {
        self.in_background(|home| match Recent::update(home, change) {
            Ok(games) => Event::Recent(games),
            Err(problem) => Event::Failed("Couldn't update the list of recent games", problem),
        });
    }

    fn in_background(&self, job: impl FnOnce(&Home) -> Event + Send + 'static) {
        let (home, post) = (self.home.clone(), self.inbox.poster());
        self.worker.run(move || post.send(job(&home)));
    }
}
