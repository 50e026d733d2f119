//! The options with which a command opens a project.

use std::path::{Path, PathBuf};

use super::output::{self, Failure};
use super::question::Question;
use crate::engine::revision::Answer;
use crate::jobs::project::{self, OpenProject, Options};
use crate::store::project::Home;

/// For every command that compares revisions or reads saves.
#[derive(Debug, clap::Args)]
pub struct ProjectOptions {
    /// Say what an id became, such as item:key=brass_key. With nothing after the =, it was removed
    #[arg(long = "rename", value_name = "KIND:OLD=NEW", value_parser = answer)]
    answers: Vec<Answer>,
    #[command(flatten)]
    question: Question,
}

/// For every command that reads saves.
#[derive(Debug, clap::Args)]
pub struct SaveOptions {
    /// An old revision that the saves may be from: a file, a release name or a git ref
    #[arg(long, value_name = "OLD_SCENE")]
    from: Vec<PathBuf>,
    /// The key file for sealed saves
    #[arg(long, value_name = "KEYFILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    project: ProjectOptions,
}

/// For the commands that answer a player.
#[derive(Debug, clap::Args)]
pub struct PlayerOptions {
    /// The release that the player runs: judge and repair for it, and not for SCENE
    #[arg(long, value_name = "RELEASE")]
    runs: Option<String>,
    #[command(flatten)]
    saves: SaveOptions,
}

impl PlayerOptions {
    pub fn open(&self, scene: &Path) -> Result<OpenProject, Failure> {
        let mut project = self.saves.open(scene)?;
        if let Some(release) = &self.runs {
            project.judge = project.judge.of_release(release)?;
        }
        Ok(project)
    }
}

impl ProjectOptions {
    /// `scene` is a scene file or a support zip.
    pub fn open(&self, scene: &Path) -> Result<OpenProject, Failure> {
        open(scene, &self.options())
    }

    /// For a comparison with `old`, which may show what a winning ending became.
    pub fn open_since(&self, scene: &Path, old: &Path) -> Result<OpenProject, Failure> {
        open(scene, &Options { old_revisions: vec![old.to_owned()], ..self.options() })
    }

    pub fn options(&self) -> Options {
        Options { answers: self.answers.clone(), ..self.question.options() }
    }
}

impl SaveOptions {
    pub fn open(&self, scene: &Path) -> Result<OpenProject, Failure> {
        open(scene, &Options { old_revisions: self.from.clone(), key_file: self.key.clone(), ..self.project.options() })
    }
}

fn open(scene: &Path, options: &Options) -> Result<OpenProject, Failure> {
    let project = project::open(scene, options, &Home::of_user())?;
    if let Some(notice) = &project.notice {
        output::print_warning(notice);
    }
    for followed in &project.judge.decisions.followed {
        output::print_warning(&followed.notice().in_file(&project.folder.winning_endings()));
    }
    Ok(project)
}

fn answer(text: &str) -> Result<Answer, &'static str> {
    const FORM: &str = "write it as KIND:OLD=NEW";
    const KINDS: &str = "KIND is one of room, hotspot, item, flag, dialogue, node, choice and ending";
    let (kind, ids) = text.split_once(':').ok_or(FORM)?;
    let (old, new) = ids.split_once('=').ok_or(FORM)?;
    let kind = kind.parse().map_err(|_| KINDS)?;
    let new = if new.is_empty() { None } else { Some(new.to_owned()) };
    Ok(Answer { kind, old: old.to_owned(), new })
}
