//! The options of every command that reads saves.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::output::{self, Exit, Failure};
use super::question::Question;
use crate::engine::decisions::Decisions;
use crate::engine::problem::words::quote;
use crate::engine::proof::Progress;
use crate::engine::revision::Answer;
use crate::engine::save::seal::Key;
use crate::engine::triage::{SaveJudge, Status, Verdict};
use crate::engine::upgrade::Project;
use crate::store::project::{Folder, Home, Revisions, support};

#[derive(Debug, clap::Args)]
pub struct Renames {
    /// Say what an id became, such as item:key=brass_key. With nothing after the =, it was removed
    #[arg(long = "rename", value_name = "KIND:OLD=NEW", value_parser = answer)]
    pub answers: Vec<Answer>,
}

#[derive(Debug, clap::Args)]
pub struct DeskOptions {
    /// An old revision that the saves may be from: a file, a release name or a git ref
    #[arg(long, value_name = "OLD_SCENE")]
    from: Vec<PathBuf>,
    #[command(flatten)]
    pub renames: Renames,
    /// The key file for sealed saves
    #[arg(long, value_name = "KEYFILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
}

fn answer(text: &str) -> Result<Answer, &'static str> {
    let (kind, (old, new)) = text
        .split_once(':')
        .and_then(|(kind, ids)| Some((kind, ids.split_once('=')?)))
        .ok_or("write it as KIND:OLD=NEW")?;
    let kind =
        kind.parse().map_err(|_| "KIND is one of room, hotspot, item, flag, dialogue, node, choice and ending")?;
    Ok(Answer { kind, old: old.to_owned(), new: (!new.is_empty()).then(|| new.to_owned()) })
}

/// A desk for the scene in a file, or in a support zip, which is unpacked for as long as this lives.
pub struct OpenDesk {
    pub desk: SaveJudge,
    pub folder: Folder,
    pub revisions: Arc<Revisions>,
    _unpacked: Option<tempfile::TempDir>,
}

impl OpenDesk {
    pub fn new(path: &Path, question: &Question, renames: &Renames) -> Result<Self, Failure> {
        let unpacked = support::is_support_zip(path).then(tempfile::tempdir).transpose()?;
        let path = unpacked.as_ref().map_or(Ok(path.to_owned()), |folder| support::unpack(path, folder.path()))?;
        let scene = output::open_scene(&path)?;
        let folder = Folder::beside(&path, &scene);
        let (decisions, revisions) =
            (Arc::new(Decisions::load(&folder)), Arc::new(Revisions::of(&path, &scene, &Home::of_user())));
        for Answer { kind, old, new } in &renames.answers {
            let is_known =
                |id: &str| scene.things(*kind).any(|it| scene.id(it) == id) || scene.find_thing(*kind, id).is_some();
            if let Some(new) = new.as_deref().filter(|new| !is_known(new)) {
                return Err(Failure::Usage(format!(
                    "{} can't be renamed: the scene has no {kind} {}.",
                    quote(old),
                    quote(new)
                )));
            }
        }
        let goals = question.goals(&scene, &decisions)?;
        let answers = renames.answers.clone();
        let mut desk = SaveJudge::of(Project { scene, goals, decisions, archive: revisions.clone(), answers });
        desk.limits = question.limits();
        Ok(Self { desk, folder, revisions, _unpacked: unpacked })
    }
}

impl DeskOptions {
    pub fn open(&self, scene: &Path) -> Result<OpenDesk, Failure> {
        let mut open = OpenDesk::new(scene, &self.question, &self.renames)?;
        open.desk.key = self.key.as_deref().map(Key::open).transpose()?;
        for old in &self.from {
            open.revisions.named(old, &open.desk.decisions)?;
        }
        Ok(open)
    }
}

/// The keys that every report has for a save.
pub fn entry(file: &Path, verdict: &Verdict) -> Value {
    json!({"file": file.to_string_lossy(), "status": verdict.status, "progress": verdict.progress, "problems": verdict.problems})
}

pub fn exit_for(verdict: &Verdict, allows_migratable: bool) -> Exit {
    let loads = verdict.status == Status::Current || (allows_migratable && verdict.status == Status::Migratable);
    match verdict.progress {
        Some(Progress::Undecided) if loads => Exit::Undecided,
        _ if loads && verdict.is_healthy() => Exit::Fine,
        _ => Exit::Found,
    }
}
