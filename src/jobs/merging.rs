//! Merges scenes for git, and finishes a merge that git has left in a scene's file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::document::{Limit, Text};
use crate::engine::edit::{Base, Clash, FileMerge, Keep, MergedText, SceneText, Sides};
use crate::engine::problem::{Code, Fault, Problem, Problems};
use crate::engine::scene::Draft;
use crate::store::project::unmerged_versions;
use crate::store::{disk, scenes};

/// What a merge has written.
#[derive(Debug)]
pub struct Merged {
    /// Those that are left between markers.
    pub clashes: Vec<Clash>,
    /// The rules that the result breaks, which it only does if a side did.
    pub problems: Option<Problems>,
    /// Where the file was kept as it was, if edits that were made to it by hand couldn't be taken over.
    pub backup: Option<PathBuf>,
}

/// Merges into `ours`, which is left as it is if a version can't be read. Problems call it `name`.
pub fn merge_files(base: &Path, ours: &Path, theirs: &Path, name: &Path) -> Result<Merged, Problem> {
    let read = |path: &Path, whose: &str| {
        let version = disk::read(path, Limit::SCENE).and_then(|bytes| version_of(&bytes));
        version.map_err(|problem| {
            let message = format!("{whose} can't be read, so nothing was merged. {}", problem.message);
            Problem { message, ..problem }.in_file(path)
        })
    };
    let merge = FileMerge::new(
        base_of(read(base, "The version that both started from"))?,
        read(ours, "Our version")?,
        read(theirs, "Their version")?,
    );
    let merged = merge.marked();
    scenes::write(ours, &merged.text)?;
    Ok(outcome(merged, name, None))
}

/// Git gives an empty base for a file that both sides added, and one with markers after merges that crossed.
fn base_of(version: Result<SceneText, Problem>) -> Result<Base<SceneText>, Problem> {
    match version {
        Ok(base) => Ok(Base::Known(base)),
        Err(problem) if problem.code == Code::Empty => Ok(Base::Empty),
        Err(problem) if is_conflict(&problem) => Ok(Base::Unknown),
        Err(problem) => Err(problem),
    }
}

pub fn is_conflict(problem: &Problem) -> bool {
    problem.fault() == Some(&Fault::ConflictMarkers)
}

fn version_of(bytes: &[u8]) -> Result<SceneText, Problem> {
    parsed(&Text::decode(bytes)?.text)
}

fn parsed(text: &str) -> Result<SceneText, Problem> {
    Ok(SceneText { draft: Draft::parse(text)?, text: text.into() })
}

fn outcome(merged: MergedText, path: &Path, backup: Option<PathBuf>) -> Merged {
    let problems = if merged.clashes.is_empty() { merged.draft.validate_in(&merged.text).err() } else { None };
    Merged { clashes: merged.clashes, problems: problems.map(|problems| problems.in_file(path)), backup }
}

/// A scene's file with conflict markers in it, ready to be merged by id.
#[derive(Debug)]
pub struct Conflict {
    pub merge: FileMerge,
    /// What the markers call ours and theirs. They may be empty.
    pub labels: [String; 2],
    path: PathBuf,
    text: Arc<str>,
    /// Whether the merge starts again from git's copies, because the markers don't give two whole scenes.
    starts_again: bool,
}

impl Conflict {
    /// `None` if the file has no markers.
    pub fn open(path: &Path) -> Result<Option<Self>, Problem> {
        let text = disk::read_text(path, Limit::SCENE)?;
        let Some(sides) = Sides::read(&text).transpose() else { return Ok(None) };
        let labels = sides.as_ref().map(|sides| sides.labels.clone()).unwrap_or_default();
        let (git_base, from_git) = from_git(path);
        let from_markers = sides.and_then(|sides| from_markers(&sides, git_base));
        // What is between the markers comes first, since somebody may have begun to settle it by hand.
        let (merge, starts_again) = match (from_git, from_markers) {
            (Some(merge), _) if merge.marked().text.lines().eq(text.lines()) => (merge, false),
            (_, Ok(merge)) => (merge, false),
            (Some(merge), Err(_)) => (merge, true),
            (None, Err(problem)) => return Err(problem.in_file(path)),
        };
        Ok(Some(Self { merge, labels, path: path.to_owned(), text: text.into(), starts_again }))
    }

    /// Writes the merge with every clash settled.
    pub fn settle(&self, choose: impl Fn(&str) -> Keep) -> Result<Merged, Problem> {
        self.write(self.merge.settled(choose))
    }

    /// Writes the merge with markers around only what clashes by id.
    pub fn narrow(&self) -> Result<Merged, Problem> {
        self.write(self.merge.marked())
    }

    fn write(&self, merged: MergedText) -> Result<Merged, Problem> {
        if disk::read_text(&self.path, Limit::SCENE)? != *self.text {
            return Err(Problem::from(Code::FileChanged).in_file(&self.path));
        }
        let backup = self.starts_again.then(|| disk::kept_copy(&self.path, self.text.as_bytes()));
        if let Some(backup) = &backup {
            disk::write_once(backup, self.text.as_bytes())?;
        }
        scenes::write(&self.path, &merged.text)?;
        Ok(outcome(merged, &self.path, backup))
    }
}

/// The base and the whole merge, as far as git still has the versions.
fn from_git(path: &Path) -> (Base<SceneText>, Option<FileMerge>) {
    let [base, Some(ours), Some(theirs)] = unmerged_versions(path) else { return (Base::Unknown, None) };
    let base = base.map_or(Base::Empty, |bytes| base_of(version_of(&bytes)).unwrap_or(Base::Unknown));
    let sides = version_of(&ours).ok().zip(version_of(&theirs).ok());
    (base.clone(), sides.map(|(ours, theirs)| FileMerge::new(base, ours, theirs)))
}

fn from_markers(sides: &Sides, git_base: Base<SceneText>) -> Result<FileMerge, Problem> {
    let side = |text: &str| {
        parsed(text).map_err(|problem| {
            let message = format!(
                "One side of the conflict is no whole scene, and git no longer has the versions. \
                 Abort the merge in git and start it again. {}",
                problem.message
            );
            Problem::new(problem.code, message)
        })
    };
    let base = match git_base {
        Base::Unknown => sides.base.as_deref().and_then(|base| base_of(parsed(base)).ok()).unwrap_or(Base::Unknown),
        base => base,
    };
    Ok(FileMerge::new(base, side(&sides.ours)?, side(&sides.theirs)?))
}
