//! Opens and closes games, and keeps the status line and the list of recent games.

use std::time::Duration;

use super::command::Command;
use super::locate::{self, Found};
use super::open_game::OpenGame;
use super::outcome::{Focus, Handover, Notice};
use super::proving::FIRST_TIME;
use super::recent::{Recent, RecentGame};
use super::status::{Status, Tone};
use super::work::{Background, Tasks};
use crate::engine::problem::{Problems, words};
use crate::jobs::editing::new_game;
use crate::store::background::Wake;
use crate::store::project::Home;
use crate::store::project::samples::Sample;

const OPENING_FAILED: &str = "Couldn't open the game";

pub struct Workbench {
    home: Home,
    game: Option<OpenGame>,
    /// The game being opened. It replaces the open one only once its file turns out to be a scene.
    arriving: Option<OpenGame>,
    locating: Tasks<Found>,
    recent: Vec<RecentGame>,
    listing_recent: Tasks<Vec<RecentGame>>,
    /// The open game as the list of recent ones has it.
    remembered: Option<RecentGame>,
    writes: Tasks<()>,
    status: Option<Status>,
    /// For the game that is being opened.
    handover: Option<Handover>,
    /// How long a proof may take before the rest of it waits for the window to be in view.
    pub first_proof_time: Duration,
    focus: Option<Focus>,
    /// Last, so that the games have cancelled their searches before quitting waits for the writes.
    background: Background,
}

impl Workbench {
    /// `wake` is called, from any thread, when [`poll`](Self::poll) has something to take in.
    pub fn new(home: Home, wake: Wake) -> Self {
        let background = Background::new(wake);
        let mut bench = Self {
            home: home.clone(),
            game: None,
            arriving: None,
            locating: Tasks::on(&background.writes, &background),
            recent: Vec::new(),
            listing_recent: Tasks::on(&background.writes, &background),
            remembered: None,
            writes: Tasks::on(&background.writes, &background),
            status: None,
            handover: None,
            first_proof_time: FIRST_TIME,
            focus: None,
            background,
        };
        bench.listing_recent.run("Couldn't list the recent games", move || Ok(Recent::load(&home).games));
        bench
    }

    pub fn game(&self) -> Option<&OpenGame> {
        self.game.as_ref()
    }

    pub fn is_opening(&self) -> bool {
        self.locating.is_busy() || self.arriving.is_some()
    }

    /// Whether anything is still being opened, written or worked out.
    pub fn is_busy(&self) -> bool {
        self.is_opening()
            || self.listing_recent.is_busy()
            || self.writes.is_busy()
            || self.game.as_ref().is_some_and(OpenGame::is_busy)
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
        self.focus.take()
    }

    /// Whether [`Command::TryEdit`] has been applied, if the open game is a sample that offers it.
    pub fn trial_edit(&self) -> Option<bool> {
        let scene = self.game.as_ref().filter(|game| !game.is_dirty())?.scene()?;
        self.sample()?.is_trial_edited(&scene.room(scene.start_room()).description)
    }

    /// Writes the window's settings in the background. Of several that queue up, as in a resize, only the last is written.
    pub fn store_settings(&mut self, store: impl FnOnce(&Home) + Send + 'static) {
        let home = self.home.clone();
        self.writes.run_latest("Couldn't keep the window's settings", move || {
            store(&home);
            Ok(())
        });
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Open { scene, slot } => self.locate(move |home| locate::game(home, scene, slot)),
            Command::Resume => self.locate(locate::last_game),
            Command::OpenSample { sample, fresh } => {
                self.locate(move |home| locate::game(home, sample.copy(home, fresh)?, None));
            }
            Command::NewGame(folder) => self.locate(move |home| locate::game_to_edit(home, new_game(&folder)?)),
            Command::Dropped(paths) => {
                let has_game = self.game.as_ref().is_some_and(|game| game.run().is_some());
                self.locate(move |home| locate::dropped(home, paths, has_game));
            }
            Command::OpenPlaytests(path) => self.locate(move |_| Ok(locate::playtests(vec![path]))),
            Command::ForgetRecent(scene) => self.update_recent(move |games| games.retain(|game| game.scene != scene)),
            Command::Close => self.close(),
            Command::TryEdit => self.try_edit(),
            Command::FinishMerge(choices) => self.tell_game(|game| game.finish_merge(choices)),
            Command::DismissStatus => self.status = None,
            Command::CheckFiles => self.tell_game(OpenGame::check_files),
            Command::Play(command) => self.tell_game(|game| game.apply_play(command)),
            Command::Slot(command) => self.tell_game(|game| game.apply_slot(command)),
            Command::Saves(command) => self.tell_game(|game| game.apply_saves(command)),
            Command::Edit(command) => self.tell_game(|game| game.apply_edit(command)),
            Command::Fix(command) => self.tell_game(|game| game.apply_fix(command)),
            Command::Chart(command) => self.tell_game(|game| game.apply_chart(command)),
            Command::Import(command) => self.tell_game(|game| game.apply_import(command)),
            Command::Graph(command) => self.tell_game(|game| game.apply_graph(command)),
            Command::Translate(command) => self.tell_game(|game| game.apply_translate(command)),
            Command::Playtests(command) => self.tell_game(|game| game.apply_playtests(command)),
            Command::Publish(command) => self.tell_game(|game| game.apply_publish(command)),
            Command::Project(command) => self.tell_game(|game| game.apply_project(command)),
            Command::Rules(command) => self.tell_game(|game| game.apply_rules(command)),
            Command::Spelling(command) => self.tell_game(|game| game.apply_spelling(command)),
        }
    }

    /// A long proof only goes on while somebody may be looking.
    pub fn set_in_view(&mut self, is_in_view: bool) {
        if let Some(game) = &mut self.game {
            game.proving.is_in_view = is_in_view;
        }
    }

    /// Takes in what the background threads have finished.
    pub fn poll(&mut self) {
        while let Some(found) = self.locating.next() {
            match found {
                Ok(found) => self.take_in(found),
                Err(failure) => self.status = Some(failure),
            }
        }
        self.poll_arriving();
        self.tell_game(OpenGame::take_in_files);
        if !self.is_opening()
            && let Some(handover) = self.handover.take()
        {
            self.tell_game(|game| game.take_over(handover));
        }
        while let Some(listed) = self.listing_recent.next() {
            match listed {
                Ok(games) => self.recent = games,
                Err(failure) => self.status = Some(failure),
            }
        }
        while let Some(written) = self.writes.next() {
            if let Err(failure) = written {
                self.status = Some(failure);
            }
        }
        while let Some(failure) = self.background.failures.next() {
            self.status = Some(failure);
        }
    }

    fn close(&mut self) {
        self.game = None;
        self.arriving = None;
        self.status = None;
        self.remembered = None;
    }

    /// Has the open game do something, and takes in all that comes of it.
    fn tell_game(&mut self, action: impl FnOnce(&mut OpenGame)) {
        let Some(game) = &mut self.game else { return };
        action(game);
        game.update();
        let as_recent = game.as_recent();
        let notices = game.take_notices();
        self.take_notice_of(notices);
        self.remember(as_recent);
    }

    fn take_notice_of(&mut self, notices: Vec<Notice>) {
        // A failure mustn't be replaced before it has been on screen.
        let mut has_failed = false;
        for notice in notices {
            match notice {
                Notice::Status(_) | Notice::ClearStatus if has_failed => {}
                Notice::Status(status) => {
                    has_failed = status.tone == Tone::Bad;
                    self.status = Some(status);
                }
                Notice::ClearStatus => self.status = None,
                Notice::Focus(focus) => self.focus = Some(focus),
                Notice::SavedAs(scene, handover) => {
                    self.handover = Some(*handover);
                    self.locate(move |home| locate::game_to_edit(home, scene));
                }
            }
        }
    }

    fn remember(&mut self, game: RecentGame) {
        if self.remembered.as_ref() == Some(&game) {
            return;
        }
        self.remembered = Some(game.clone());
        self.update_recent(move |games| {
            games.retain(|other| other.scene != game.scene);
            games.insert(0, game);
        });
    }

    fn take_in(&mut self, found: Found) {
        match found {
            Found::Game(located) => match &mut self.game {
                Some(game) if game.path() == located.recent.scene => game.slots.switch_to(located.recent.slot),
                _ => {
                    let mut game = OpenGame::open(*located, &self.home, &self.background);
                    game.proving.first_time = self.first_proof_time;
                    self.arriving = Some(game);
                }
            },
            Found::Other(command) => self.apply(command),
            Found::Nothing => {}
        }
    }

    fn poll_arriving(&mut self) {
        let Some(mut game) = self.arriving.take() else { return };
        game.take_in_files();
        game.update();
        if !game.editing.has_read_the_file() {
            self.arriving = Some(game);
        } else if let Some(problems) = game.editing.not_a_scene() {
            self.status = Some(Status::failed(OPENING_FAILED, problems.clone()));
        } else {
            self.switch_to(game);
        }
    }

    fn switch_to(&mut self, game: OpenGame) {
        let Some(left) = self.game.as_ref().filter(|left| left.is_dirty()) else {
            self.game = Some(game);
            self.status = None;
            return;
        };
        let title = words::quote(&left.title()).to_string();
        if !left.logging.keeps_unsaved_edits() {
            self.status = Some(Status::new(Tone::Warning, format!("Save or revert your edits to {title} first.")));
            return;
        }
        self.game = Some(game);
        let kept = format!("Your unsaved edits to {title} are kept, and come back when you open it.");
        self.tell_game(|game| game.report(Status::new(Tone::Warning, kept)));
    }

    /// The sample that the open game is a copy of.
    fn sample(&self) -> Option<&'static Sample> {
        Sample::copied_at(&self.home, self.game.as_ref()?.path())
    }

    fn try_edit(&mut self) {
        let (Some(sample), Some(game)) = (self.sample(), &self.game) else { return };
        let scene = game.path().to_owned();
        self.writes.run("Couldn't make the edit", move || Ok(sample.toggle_trial_edit(&scene)?));
    }

    fn locate(&mut self, find: impl FnOnce(&Home) -> Result<Found, Problems> + Send + 'static) {
        let home = self.home.clone();
        self.locating.run(OPENING_FAILED, move || find(&home));
    }

    fn update_recent(&mut self, change: impl FnOnce(&mut Vec<RecentGame>) + Send + 'static) {
        let home = self.home.clone();
        let update = move || Ok(Recent::update(&home, change)?);
        self.listing_recent.run("Couldn't update the list of recent games", update);
    }
}
