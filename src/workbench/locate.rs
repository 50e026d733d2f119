//! From what the user pointed at to something that can be opened. All of it runs off the UI thread.

use std::path::{Path, PathBuf};

use super::journal::Journal;
use super::recent::Recent;
use super::{Command, Focus, PlayCommand, RecentGame, SavesCommand};
use crate::engine::document::Limit;
use crate::engine::game::State;
use crate::engine::problem::Problems;
use crate::store::project::samples::{SAMPLES, Sample};
use crate::store::project::{Home, support};
use crate::store::slots::{self, Slot};
use crate::store::{disk, scenes};

pub(super) enum Found {
    Game(Box<Located>),
    Other(Command),
    Nothing,
}

pub(super) struct Located {
    pub recent: RecentGame,
    pub journal: Journal,
    pub focus: Option<Focus>,
}

impl Found {
    pub fn for_editing(mut self) -> Self {
        if let Self::Game(located) = &mut self {
            located.focus = Some(Focus::Edit);
        }
        self
    }
}

pub(super) fn game(home: &Home, scene: PathBuf, slot: Option<Slot>) -> Result<Found, Problems> {
    let is_support = support::is_support_zip(&scene);
    let scene = if is_support { support::unpack(&scene, &home.unpacked(&scene))? } else { scene };
    let scene = disk::absolute(&if scene.is_dir() { scene.join("game.json") } else { scene });
    let mut recent = Recent::load(home).games.into_iter().find(|game| game.scene == scene).unwrap_or_else(|| {
        let beside = disk::folder_of(&scene);
        let examples = Sample::copied_at(home, &scene).map(|_| beside.join("saves")).filter(|folder| folder.is_dir());
        RecentGame {
            title: String::new(),
            slot: Slot::In(beside.to_owned()),
            folders: Vec::from_iter(examples),
            scene: scene.clone(),
        }
    });
    recent.slot = slot.unwrap_or(recent.slot).absolute();
    let mut journal = if scene.exists() { Journal::open(&home.game(&scene)) } else { Journal::default() };
    journal.catch_up(&scene, home);
    Ok(Found::Game(Box::new(Located { recent, journal, focus: is_support.then_some(Focus::Saves) })))
}

pub(super) fn last_game(home: &Home) -> Result<Found, Problems> {
    if home.recent_games().exists() {
        let last = Recent::load(home).games.into_iter().next();
        return last.map_or(Ok(Found::Nothing), |last| game(home, last.scene, None));
    }
    // A first run gets a save, so that the very first edit has something to invalidate.
    let path = SAMPLES[0].copy(home, false)?;
    let (scene, slot) = (scenes::open(&path)?.scene, Slot::In(disk::folder_of(&path).to_owned()));
    if !slot.path(&scene).exists() {
        slots::save(&slot.path(&scene), &scene, &State::new(&scene))?;
    }
    game(home, path, Some(slot))
}

/// A save may have any name, so what a single file is goes by its content.
pub(super) fn dropped(home: &Home, paths: Vec<PathBuf>, has_game: bool) -> Result<Found, Problems> {
    let Some(first) = paths.first().cloned() else { return Ok(Found::Nothing) };
    let text = |path: &Path| disk::read_text(path, Limit::SCENE).unwrap_or_default();
    let (content, is_alone) = (text(&first), paths.len() == 1);
    let is_game =
        content.contains("\"format_version\"") || first.join("game.json").is_file() || support::is_support_zip(&first);
    let is_script =
        ["txt", "log"].iter().any(|it| disk::has_extension(&first, it)) && !content.trim_start().starts_with('{');
    if !has_game || (is_alone && is_game) {
        game(home, first, None)
    } else if is_alone && is_script && !content.is_empty() {
        Ok(Found::Other(Command::Play(PlayCommand::OpenScript(first))))
    } else {
        Ok(Found::Other(Command::Saves(SavesCommand::Open(paths))))
    }
}
