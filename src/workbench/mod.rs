//! The open project without egui: it applies commands, watches files and runs background work.
//!
//! Nothing here waits. Threads report through an [`Inbox`](background::Inbox), and [`Workbench::poll`] takes
//! their results in.

mod background;
mod open_game;
mod playing;
mod recent;
mod status;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use background::{Inbox, Wake, Worker};
pub use open_game::OpenGame;
pub use playing::PlayCommand;
pub use recent::RecentGame;
pub use status::{Status, Tone};
pub use watch::Listing;

use crate::disk;
use crate::game::State;
use crate::problem::{Problem, Problems};
use crate::project::Home;
use crate::project::samples::{SAMPLES, Sample};
use crate::scene;
use crate::slots::{self, Slot};
use recent::Recent;

/// What the user can ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Opens a scene, or the `game.json` of a folder. With no slot: the one it had last time, else one beside it.
    Open {
        scene: PathBuf,
        slot: Option<Slot>,
    },
    /// Opens the last game, or on the first run the short sample.
    Resume,
    OpenSample {
        sample: &'static Sample,
        fresh: bool,
    },
    ForgetRecent(PathBuf),
    Close,
    /// Looks at the files now. The watcher does so by itself, but a network folder gives it no events.
    CheckFiles,
    TryEdit,
    Play(PlayCommand),
    DismissStatus,
}

enum Event {
    /// The scene to open is known, and so is its slot.
    Located(PathBuf, Slot),
    /// There is nothing to open.
    StayHome,
    OpenFailed(Problems),
    Recent(Vec<RecentGame>),
    Failed(&'static str, Problem),
}

pub struct Workbench {
    home: Home,
    wake: Wake,
    worker: Worker,
    inbox: Inbox<Event>,
    game: Option<OpenGame>,
    /// The game being opened. It replaces the open one only once its file turns out to be a scene.
    arriving: Option<OpenGame>,
    locating: usize,
    recent: Vec<RecentGame>,
    status: Option<Status>,
    latest_settings: Arc<AtomicUsize>,
}

impl Workbench {
    /// `wake` is called, from any thread, when [`poll`](Self::poll) has something to take in.
    pub fn new(home: Home, wake: Wake) -> Self {
        let inbox = Inbox::new(wake.clone());
        let (worker, recent) = (Worker::new("disk"), Vec::new());
        let bench = Self {
            home,
            wake,
            worker,
            inbox,
            game: None,
            arriving: None,
            locating: 0,
            recent,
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

    /// Whether [`Command::TryEdit`] has been applied, if the open game is a sample that offers it.
    pub fn trial_edit(&self) -> Option<bool> {
        let scene = self.game.as_ref()?.scene()?;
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
            Command::Open { scene, slot } => self.locate(move |home| Ok(locate(home, scene, slot))),
            Command::Resume => self.locate(resume),
            Command::OpenSample { sample, fresh } => {
                self.locate(move |home| Ok(locate(home, sample.copy(home, fresh)?, None)));
            }
            Command::ForgetRecent(scene) => self.update_recent(move |games| games.retain(|game| game.scene != scene)),
            Command::Close => (self.game, self.arriving, self.status) = (None, None, None),
            Command::CheckFiles => self.game.iter().for_each(OpenGame::check_files),
            Command::TryEdit => self.try_edit(),
            Command::Play(command) => {
                if let Some(game) = &mut self.game {
                    game.play(command, &self.worker, &mut self.status);
                }
            }
            Command::DismissStatus => self.status = None,
        }
    }

    /// Takes in what the background threads have finished.
    pub fn poll(&mut self) {
        while let Some(event) = self.inbox.next() {
            self.locating -= usize::from(matches!(event, Event::Located(..) | Event::StayHome | Event::OpenFailed(_)));
            match event {
                Event::Located(scene, slot) => self.arriving = Some(OpenGame::open(scene, slot, &self.wake)),
                Event::StayHome => {}
                Event::OpenFailed(problems) => self.status = Some(Status::failed("Couldn't open the game", problems)),
                Event::Recent(games) => self.recent = games,
                Event::Failed(what, problem) => self.status = Some(Status::failed(what, problem.into())),
            }
        }
        self.poll_arriving();
        if let Some(game) = &mut self.game {
            game.poll(&self.worker, &mut self.status);
        }
    }

    fn poll_arriving(&mut self) {
        let Some(mut game) = self.arriving.take() else { return };
        let mut status = None;
        game.poll(&self.worker, &mut status);
        if !game.has_been_read() {
            self.arriving = Some(game);
        } else if let Some(problems) = game.not_a_scene() {
            self.status = Some(Status::failed("Couldn't open the game", problems.clone()));
        } else {
            let opened = game.as_recent();
            self.update_recent(move |games| {
                games.retain(|game| game.scene != opened.scene);
                games.insert(0, opened);
            });
            (self.game, self.status) = (Some(game), status);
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

    fn locate(&mut self, find: impl FnOnce(&Home) -> Result<Event, Problems> + Send + 'static) {
        self.locating += 1;
        self.in_background(|home| find(home).unwrap_or_else(Event::OpenFailed));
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

fn locate(home: &Home, scene: PathBuf, slot: Option<Slot>) -> Event {
    let scene = disk::absolute(&if scene.is_dir() { scene.join("game.json") } else { scene });
    let last_time = || Some(Recent::load(home).games.into_iter().find(|game| game.scene == scene)?.slot);
    let slot = slot.or_else(last_time).unwrap_or_else(|| Slot::In(disk::folder_of(&scene).to_owned()));
    Event::Located(scene, slot.absolute())
}

fn resume(home: &Home) -> Result<Event, Problems> {
    if home.recent_games().exists() {
        let last = Recent::load(home).games.into_iter().next();
        return Ok(last.map_or(Event::StayHome, |game| Event::Located(game.scene, game.slot)));
    }
    // A first run gets a save, so that the very first edit has something to invalidate.
    let path = SAMPLES[0].copy(home, false)?;
    let (scene, slot) = (scene::open(&path)?.scene, Slot::In(disk::folder_of(&path).to_owned()));
    if !slot.path(&scene).exists() {
        slots::save(&slot.path(&scene), &scene, &State::new(&scene))?;
    }
    Ok(Event::Located(path, slot))
}
