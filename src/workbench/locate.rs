//! From what the user pointed at to something that can be opened. All of it runs off the UI thread.

use std::path::{Path, PathBuf};

use super::command::{Command, PlayCommand, SavesCommand};
use super::outcome::Focus;
use super::playtests::PlaytestsCommand;
use super::recent::{Recent, RecentGame};
use crate::engine::document::Limit;
use crate::engine::game::State;
use crate::engine::problem::{Code, Problem, Problems};
use crate::jobs::journal::{self, LastVisit};
use crate::jobs::playtests::are_recordings;
use crate::store::project::samples::{SAMPLES, Sample};
use crate::store::project::{Folder, Home, support};
use crate::store::slots::{self, Slot};
use crate::store::{disk, scenes};

pub(super) enum Found {
    Game(Box<Located>),
    Other(Command),
    Nothing,
}

pub(super) struct Located {
    pub recent: RecentGame,
    pub last_visit: LastVisit,
    pub focus: Option<Focus>,
}

/// `path` is a scene, its folder, or a support zip.
pub(super) fn game(home: &Home, path: PathBuf, slot: Option<Slot>) -> Result<Found, Problems> {
    if support::is_support_zip(&path) {
        let scene = support::unpack(&path, &home.unpacked(&path))?;
        return Ok(scene_file(home, &scene, slot, Some(Focus::Saves)));
    }
    let scene = if path.is_dir() { path.join("game.json") } else { path };
    Ok(scene_file(home, &scene, slot, None))
}

pub(super) fn game_to_edit(home: &Home, scene: PathBuf) -> Result<Found, Problems> {
    Ok(scene_file(home, &scene, None, Some(Focus::Edit)))
}

fn scene_file(home: &Home, scene: &Path, slot: Option<Slot>, focus: Option<Focus>) -> Found {
    let scene = disk::absolute(scene);
    Folder::clear_leftovers(&scene);
    let known = Recent::load(home).games.into_iter().find(|game| game.scene == scene);
    let mut recent = known.unwrap_or_else(|| first_visit(home, &scene));
    recent.slot = slot.unwrap_or(recent.slot).absolute();
    let last_visit = if scene.exists() { journal::open(&scene, home) } else { LastVisit::default() };
    Found::Game(Box::new(Located { recent, last_visit, focus }))
}

/// The slot goes beside the scene, and a sample's example saves are watched.
fn first_visit(home: &Home, scene: &Path) -> RecentGame {
    let beside = disk::folder_of(scene);
    let examples = beside.join("saves");
    let has_examples = Sample::copied_at(home, scene).is_some() && examples.is_dir();
    RecentGame {
        title: String::new(),
        scene: scene.to_owned(),
        slot: Slot::In(beside.to_owned()),
        folders: if has_examples { vec![examples] } else { Vec::new() },
    }
}

pub(super) fn last_game(home: &Home) -> Result<Found, Problems> {
    if home.recent_games().exists() {
        return match Recent::load(home).games.into_iter().next() {
            Some(last) => game(home, last.scene, None),
            None => Ok(Found::Nothing),
        };
    }
    // A first run gets a save, so that the very first edit has something to invalidate.
    let path = SAMPLES[0].copy(home, false)?;
    let scene = scenes::open(&path)?.scene;
    let slot = Slot::In(disk::folder_of(&path).to_owned());
    if !slot.path(&scene).exists() {
        slots::save(&slot.path(&scene), &scene, &State::new(&scene))?;
    }
    game(home, path, Some(slot))
}

/// A save may have any name, so what a single file is goes by its content.
pub(super) fn dropped(home: &Home, paths: Vec<PathBuf>, has_game: bool) -> Result<Found, Problems> {
    let Some(first) = paths.first().cloned() else { return Ok(Found::Nothing) };
    let is_alone = paths.len() == 1;
    let content = disk::read_text(&first, Limit::SCENE).unwrap_or_default();
    let is_one_game = is_alone && is_game(&first, &content);
    if !is_one_game && are_recordings(&paths) {
        if !has_game {
            let message = "This is from a playtest. Open the game that was played first, and then drop it again.";
            return Err(Problem::new(Code::WrongShape, message).in_file(&first).into());
        }
        Ok(playtests(paths))
    } else if !has_game || is_one_game {
        game(home, first, None)
    } else if is_alone && is_script(&first, &content) {
        Ok(Found::Other(Command::Play(PlayCommand::OpenScript(first))))
    } else {
        Ok(Found::Other(Command::Saves(SavesCommand::Open(paths))))
    }
}

pub(super) fn playtests(paths: Vec<PathBuf>) -> Found {
    Found::Other(Command::Playtests(PlaytestsCommand::to_open(paths)))
}

fn is_game(path: &Path, content: &str) -> bool {
    content.contains("\"format_version\"") || path.join("game.json").is_file() || support::is_support_zip(path)
}

fn is_script(path: &Path, content: &str) -> bool {
    let is_text_file = disk::has_extension(path, "txt") || disk::has_extension(path, "log");
    is_text_file && !content.is_empty() && !content.trim_start().starts_with('{') && !mentions_a_save(content)
}

/// As a mail with a save in it does, whatever became of its quotes.
fn mentions_a_save(content: &str) -> bool {
    content.contains("save_version")
}
