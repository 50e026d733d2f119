//! What the editor writes: the scene, the files that name its ids, and a copy of unsaved work.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::decisions::Decisions;
use crate::engine::document::{self, Document, Limit};
use crate::engine::edit::{Renames, Source, splice, starter_game};
use crate::engine::playtest::script::{self, Line, Move};
use crate::engine::playtest::{MemorySlot, Obeyed, Player, Run};
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::Goals;
use crate::engine::scene::{Draft, Kind, Scene, Thing};
use crate::jobs::playthroughs::{Playthrough, script_files};
use crate::store::disk;
use crate::store::project::{Art, Folder};

/// A sync client or a virus scanner may hold the file for a moment.
const RETRIES: [Duration; 3] = [Duration::from_millis(60), Duration::from_millis(200), Duration::from_millis(500)];

/// Writes a small starter game as `game.json` in a folder, which need not exist. Never overwrites.
pub fn new_game(folder: &Path) -> Result<PathBuf, Problem> {
    let text = starter_game(&disk::file_name(&disk::absolute(folder)));
    let path = folder.join("game.json");
    disk::create_folder(folder)?;
    disk::write_new(&path, text.as_bytes()).map(|()| path)
}

/// One save of the editor's draft.
#[derive(Clone, Debug)]
pub struct Saving {
    pub source: Source,
    pub draft: Draft,
    /// What leads from the source to the draft.
    pub renames: Renames,
}

impl Saving {
    /// Writes over the file that the source was read from, unless that has changed since.
    pub fn save(&self, path: &Path) -> Result<Source, Problem> {
        let saved = self.spliced();
        let attempt = || {
            match disk::read_text(path, Limit::SCENE) {
                Ok(text) if text == *saved.text => return Ok(()),
                Ok(text) if text == *self.source.text => {}
                Err(problem) if problem.code == Code::FileMissing => {}
                Err(problem) if problem.code.is_access() => return Err(problem),
                _ => return Err(Problem::from(Code::FileChanged).in_file(path)),
            }
            disk::write(path, saved.text.as_bytes())
        };
        let retry = |outcome: Result<(), Problem>, &pause: &Duration| match outcome {
            Err(problem) if problem.code != Code::FileChanged => {
                std::thread::sleep(pause);
                attempt()
            }
            outcome => outcome,
        };
        RETRIES.iter().fold(attempt(), retry).map(|()| saved.clone())
    }

    pub fn spliced(&self) -> Source {
        Source { text: splice(&self.source.text, &self.source.draft, &self.draft).into(), draft: self.draft.clone() }
    }

    /// Makes the backdrops, the playthroughs and the project folder follow the renames.
    ///
    /// A half-finished game is saved too, but only a valid one can be played or named. So `last_valid`, with the
    /// renames put in, stands in for a draft that breaks a rule. Returns the one for the next save.
    pub fn follow_renames(&self, path: &Path, last_valid: Option<Arc<Scene>>) -> Result<Option<Arc<Scene>>, Problem> {
        if self.renames.is_empty() {
            return Ok(self.draft.validate().ok().or(last_valid));
        }
        let (back, rooms) = (Renames::default().since(&self.renames), self.draft.rooms.iter());
        let renamed = rooms.filter_map(|room| Some((back.follow(Kind::Room, &room.id)?, room.id.as_str())));
        move_backdrops(path, renamed.filter(|(old, new)| old != new))?;

        let Some(old) = self.source.draft.validate().ok().or(last_valid) else { return Ok(self.draft.validate().ok()) };
        let answers = self.renames.answers(&old);

        for file in Some(Playthrough::folder(path)).filter(|it| it.is_dir()).iter().flat_map(|it| script_files(it)) {
            let Ok(script) = disk::read_text(&file, Limit::SCRIPT) else { continue };
            Some(self.rewrite(&old, &script))
                .filter(|it| *it != script)
                .map_or(Ok(()), |it| disk::write(&file, it.as_bytes()))?;
        }

        let renamed = self.renames.put_in(old.draft().clone()).validate().ok();
        let Some(new) = self.draft.validate().ok().or(renamed.clone()) else { return Ok(None) };
        let folder = Folder::beside(path, &new);
        let decisions = Decisions::load(&folder);
        renamed.iter().try_for_each(|renamed| folder.move_accepted(&decisions, &old, renamed))?;
        answers.iter().try_for_each(|answer| folder.store_answer(&old, &new, answer))?;
        let goals = decisions.goals(&old);
        if goals.is_chosen && answers.iter().any(|answer| answer.kind == Kind::Ending) {
            let now =
                goals.endings().filter_map(|ending| new.find(&self.renames.follow(Kind::Ending, old.id(ending))?));
            folder.set_goals(&new, &Goals::only(now))?;
        }
        Ok(Some(new))
    }

    /// A script's ids only mean something where the player is, so it is played in the old revision as it is rewritten.
    fn rewrite(&self, old: &Arc<Scene>, script: &str) -> String {
        let (mut run, mut slot, mut is_lost) = (Run::new(old.clone()), MemorySlot::default(), false);
        let line = |text: &str| {
            let Ok(Some(line)) = Line::parse(text) else { return text.to_owned() };
            let obeyed = Player { run: &mut run, slot: &mut slot }.obey(line);
            is_lost |= obeyed.is_err() && matches!(line, Line::Move(_));
            let change = match (line, obeyed) {
                (Line::Expect { kind, id, .. }, _) => self.renames.follow(kind, id).map(|new| (id, new)),
                (Line::Move(Move::Click(id) | Move::Choose(id)), Ok(Obeyed::Took(step))) if !is_lost => self
                    .renames
                    .follow(Thing::from(step).kind(), &old.whole_id(step))
                    .map(|new| (id, own_id(&new).to_owned())),
                _ => None,
            };
            change
                .and_then(|(id, new)| text.rsplit_once(id).map(|(head, tail)| [head, &new, tail].concat()))
                .unwrap_or(text.to_owned())
        };
        script.split_inclusive(script::LINE_ENDS).map(line).collect()
    }
}

fn own_id(whole_id: &str) -> &str {
    whole_id.rsplit('/').next().unwrap_or(whole_id)
}

/// All are read before any is written, since two rooms may have traded ids. A file that stays is never overwritten.
fn move_backdrops<'a>(scene: &Path, renamed: impl Iterator<Item = (String, &'a str)>) -> Result<(), Problem> {
    let art = Art::beside(scene);
    let read = |(old, new): (String, &str)| {
        let from = art.backdrop(&old)?.path.clone();
        Some((disk::read(&from, Limit::BACKDROP).ok()?, from, Art::folder(scene).join(format!("{new}.png"))))
    };
    let moves: Vec<(Vec<u8>, PathBuf, PathBuf)> = renamed.filter_map(read).collect();
    for (bytes, _, to) in &moves {
        if moves.iter().any(|(_, from, _)| from == to) { disk::write(to, bytes) } else { disk::write_once(to, bytes) }?;
    }
    moves
        .iter()
        .filter(|(_, from, _)| moves.iter().all(|(.., to)| to != from))
        .try_for_each(|(_, from, _)| disk::remove(from))
}

/// Copies a PNG in as a room's backdrop. The one that it replaces is kept beside it as a `.bak`.
/// Returns the file, and what it held.
pub fn set_backdrop(scene: &Path, room_id: &str, png: &[u8]) -> Result<(PathBuf, Option<Vec<u8>>), Problem> {
    if disk::slug(room_id).replace('-', "") != room_id.replace('_', "") {
        return Err(Code::BadId.into());
    }
    let known = Art::beside(scene).backdrop(room_id).map(|backdrop| backdrop.path.clone());
    let path = known.unwrap_or_else(|| Art::folder(scene).join(format!("{room_id}.png")));
    disk::create_folder(&Art::folder(scene))?;
    let old = disk::read(&path, Limit::BACKDROP).ok();
    old.iter().try_for_each(|old| disk::write_once(&disk::kept_copy(&path, old), old))?;
    disk::write(&path, png).map(|()| (path, old))
}

/// Unsaved edits, kept in the user's app folder in case of a crash.
#[derive(Debug, Serialize, Deserialize)]
pub struct Recovery {
    version: u32,
    pub base: Draft,
    pub draft: Draft,
    pub renames: Renames,
}

document::versioned!(Recovery);

impl Recovery {
    pub fn load(path: &Path) -> Result<Option<Self>, Problem> {
        if !path.exists() {
            return Ok(None);
        }
        document::parse(&disk::read_text(path, Limit::RECOVERY)?).map(Some).map_err(|problem| problem.in_file(path))
    }

    pub fn store(path: &Path, Saving { source, draft, renames }: Saving) -> Result<(), Problem> {
        let recovery = Self { version: Self::VERSION, base: source.draft, draft, renames };
        disk::write(path, &serde_json::to_vec(&recovery).unwrap_or_default())
    }
}
