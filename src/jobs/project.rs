//! Opens a project for questions: its scene, what was decided about it, and its old revisions.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::decisions::Decisions;
use crate::engine::problem::words::{self, quote};
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::proof::{Goals, Limits};
use crate::engine::revision::Answer;
use crate::engine::save::seal::Key;
use crate::engine::scene::{EndingIx, Scene};
use crate::engine::triage::SaveJudge;
use crate::engine::upgrade::Project;
use crate::store::disk;
use crate::store::project::{Folder, Home, Revisions, support};
use crate::store::scenes::{self, SceneFile};

const MOST_ENDINGS_NAMED: usize = 20;

/// What the user says beyond what the project stores.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The ids of the winning endings. With none, the project's setting holds.
    pub goals: Vec<String>,
    pub limits: Limits,
    pub answers: Vec<Answer>,
    /// Old revisions, each a file, a release name or a git ref.
    pub old_revisions: Vec<PathBuf>,
    pub key_file: Option<PathBuf>,
}

#[derive(Debug)]
pub struct OpenProject {
    /// Has the scene, the goals, the decisions, the history and the limits.
    pub judge: SaveJudge,
    pub folder: Folder,
    pub revisions: Arc<Revisions>,
    /// Set when the game would refuse the scene's file for its encoding.
    pub notice: Option<Problem>,
    /// A support zip stays unpacked for as long as the project is open.
    _unpacked: Option<tempfile::TempDir>,
}

#[derive(Debug)]
pub enum OpenError {
    /// The scene, the key or an old revision can't be used.
    Input(Problems),
    /// Files of the project folder can't be read. Going on without them would silently change the question.
    DamagedFolder(Problems),
    WrongOption(WrongOption),
}

/// An option that names something which the scene doesn't have, or that contradicts another.
#[derive(Debug)]
pub enum WrongOption {
    Goal { id: String, known: Vec<String> },
    Rename(Problem),
}

/// Opens a scene file, or a support zip.
pub fn open(path: &Path, options: &Options, home: &Home) -> Result<OpenProject, OpenError> {
    let (scene_path, unpacked) = unpack_if_zipped(path)?;
    let SceneFile { scene, notice } = scenes::open(&scene_path)?;
    let folder = Folder::beside(&scene_path, &scene);
    let revisions = Arc::new(Revisions::of(&scene_path, &scene, home).within(&options.limits));
    Answer::check_all(&options.answers, &scene)
        .map_err(|problem| OpenError::WrongOption(WrongOption::Rename(problem)))?;
    let (decisions, goals) = decisions_and_goals(&scene, &folder, &revisions, options)?;
    let decisions = Arc::new(decisions);

    let answers = options.answers.clone();
    let mut judge = SaveJudge::of(Project { scene, goals, decisions, archive: revisions.clone(), answers });
    judge.limits = options.limits.clone();
    judge.key = options.key_file.as_deref().map(Key::open).transpose()?;
    Ok(OpenProject { judge, folder, revisions, notice, _unpacked: unpacked })
}

/// The project's decisions, with renamed endings followed, and the endings that win.
fn decisions_and_goals(
    scene: &Arc<Scene>,
    folder: &Folder,
    revisions: &Revisions,
    options: &Options,
) -> Result<(Decisions, Goals), OpenError> {
    let mut decisions = Decisions::load(folder);
    Problems::check(decisions.problems.clone()).map_err(OpenError::DamagedFolder)?;
    for old in &options.old_revisions {
        revisions.named(old, &decisions)?;
    }
    decisions.follow_endings(scene, &options.answers, revisions);
    let goals = match decisions.goal_trouble(scene) {
        _ if !options.goals.is_empty() => chosen_goals(scene, &options.goals)?,
        Some(trouble) => return Err(trouble.problem(scene).in_file(&folder.winning_endings()).into()),
        None => decisions.goals(scene),
    };
    Ok((decisions, goals))
}

fn chosen_goals(scene: &Scene, chosen: &[String]) -> Result<Goals, OpenError> {
    let mut endings = Vec::new();
    for id in chosen {
        let Some(ending) = scene.find(id) else {
            let known = scene.all::<EndingIx>().map(|ending| scene.id(ending).to_string()).collect();
            return Err(OpenError::WrongOption(WrongOption::Goal { id: id.clone(), known }));
        };
        endings.push(ending);
    }
    Ok(Goals::only(endings))
}

/// The scene's file, and the folder that holds it if it came out of a support zip.
fn unpack_if_zipped(path: &Path) -> Result<(PathBuf, Option<tempfile::TempDir>), Problem> {
    if !support::is_support_zip(path) {
        return Ok((path.to_owned(), None));
    }
    let folder = tempfile::tempdir().map_err(|error| disk::io_problem(&error, Code::WriteFailed))?;
    let scene_path = support::unpack(path, folder.path())?;
    Ok((scene_path, Some(folder)))
}

impl OpenProject {
    /// Stores each of the user's answers on renames that has settled something, so that it holds from now on.
    pub fn keep_answers(&self) -> Result<(), Problem> {
        for (comparison, answer) in self.judge.history.settling_answers() {
            self.folder.store_answer(comparison.bridge.old(), comparison.bridge.newer(), &answer)?;
        }
        Ok(())
    }
}

impl From<Problems> for OpenError {
    fn from(problems: Problems) -> Self {
        Self::Input(problems)
    }
}

impl From<Problem> for OpenError {
    fn from(problem: Problem) -> Self {
        Self::Input(problem.into())
    }
}

impl fmt::Display for WrongOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Goal { id, known } => {
                let known = words::list(known.iter().map(|id| quote(id)), MOST_ENDINGS_NAMED);
                write!(f, "The scene has no ending {}. It has {known}.", quote(id))
            }
            Self::Rename(problem) => f.write_str(&problem.message),
        }
    }
}
