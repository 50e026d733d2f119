//! Publishing: the gate on earlier releases' saves, keeping the revision, and writing the playable page.

mod backdrop;
mod languages;
mod page;

use std::path::{Path, PathBuf};

use super::releases::{self, ReleaseVerdict};
use crate::engine::decisions::{Decisions, Release};
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::proof::Limits;
use crate::engine::translation::{Language, Progress};
use crate::engine::upgrade::{History, OldSaves, Project};
use crate::store::disk;
use crate::store::project::{Folder, support};
use page::Page;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// Of the release, or of the playtest build.
    pub name: String,
    /// The page's file.
    pub out: PathBuf,
    /// Whether the user has agreed to replace that file, whatever it is.
    pub may_replace: bool,
    /// The page records its tester. Its revision is kept, but is no release, so later gates pass over it.
    pub is_playtest: bool,
    pub has_hints: bool,
    /// Publish even if saves of earlier releases aren't proved to survive.
    pub is_forced: bool,
}

#[derive(Clone, Debug)]
pub struct Publication {
    /// The verdict on each earlier release that isn't retired, the latest first.
    pub gate: Vec<ReleaseVerdict>,
    /// `None` if the gate held it back. Then nothing was kept or written.
    pub page: Option<WrittenPage>,
}

#[derive(Clone, Debug)]
pub struct WrittenPage {
    pub path: PathBuf,
    pub bytes: usize,
    pub backdrops: usize,
    /// One for each backdrop that can't be used. Its room is shown without art.
    pub left_out: Vec<Problem>,
    /// Those that the page offers.
    pub languages: Vec<(Language, Progress)>,
    /// One for each translation that can't be used.
    pub languages_left_out: Vec<Problem>,
}

/// Publishes the scene of `history`, whose file is at `scene_path`.
///
/// The page replaces an earlier page of the same game, and no other file unless the request says so.
pub fn publish(
    scene_path: &Path,
    history: &History,
    request: &Request,
    limits: &Limits,
) -> Result<Publication, Problems> {
    if support::is_support_zip(scene_path) {
        let message = "A support zip can't keep a release. Publish from the game's own scene file.";
        return Err(Problem::new(Code::NotAFile, message).in_file(scene_path).into());
    }
    let scene = history.scene();
    let folder = Folder::beside(scene_path, scene);
    let release = folder.planned_release(request.name.trim(), scene)?;
    let replaces_a_file = request.may_replace || check_destination(&request.out, scene.game_id())?;
    backdrop::check_total(scene_path, scene)?;

    let with_release;
    let history = if request.is_playtest {
        history
    } else {
        with_release = history_with(history, &release);
        &with_release
    };
    let gate = releases::verdicts_on_earlier(history, limits);
    let is_safe = gate.iter().all(|verdict| matches!(verdict.old_saves(), OldSaves::Current | OldSaves::Safe));
    if limits.cancel.is_cancelled() || !(is_safe || request.is_forced) {
        return Ok(Publication { gate, page: None });
    }

    let (backdrops, left_out) = backdrop::read_all(scene_path, scene);
    let (translations, languages_left_out) = languages::read_all(scene_path, scene);
    let page = Page {
        scene,
        name: &release.name,
        table: &history.table()?,
        backdrops: &backdrops,
        translations: &translations,
        hint_goals: request.has_hints.then_some(&history.project.goals),
        is_playtest: request.is_playtest,
    };
    let html = page.to_html();

    // The revision is kept first, so that no page ever exists whose saves the project doesn't know.
    if request.is_playtest {
        folder.keep_revision(scene)?;
    } else {
        folder.release(&release.name, scene)?;
    }
    if replaces_a_file {
        disk::write(&request.out, html.as_bytes())?;
    } else {
        disk::write_new(&request.out, html.as_bytes())?;
    }
    let written = WrittenPage {
        path: request.out.clone(),
        bytes: html.len(),
        backdrops: backdrops.len(),
        left_out,
        languages: translations.into_iter().map(|it| (it.language, it.progress)).collect(),
        languages_left_out,
    };
    Ok(Publication { gate, page: Some(written) })
}

/// Fails unless a page may be written there. Returns whether it would replace an earlier one.
fn check_destination(path: &Path, game_id: &str) -> Result<bool, Problem> {
    if !disk::folder_of(path).is_dir() {
        return Err(Problem::from(Code::FolderMissing).in_file(path));
    }
    let file = match disk::open(path) {
        Ok((file, _)) => file,
        Err(problem) if problem.code == Code::FileMissing => return Ok(false),
        Err(problem) => return Err(problem.in_file(path)),
    };
    if page::is_page_of(file, game_id) {
        return Ok(true);
    }
    let message = "A file of that name exists, and isn't a page of this game, so it is left alone. Pick another name.";
    Err(Problem::new(Code::FileExists, message).in_file(path))
}

/// The project as it will be once `release` is kept. That settles which releases come before the scene.
fn history_with(history: &History, release: &Release) -> History {
    let mut decisions = Decisions::clone(&history.project.decisions);
    if decisions.releases.iter().all(|known| known.name != release.name) {
        decisions.releases.push(release.clone());
        Release::sort(&mut decisions.releases);
    }
    let mut later = History::new(Project { decisions: decisions.into(), ..history.project.clone() });
    later.follow(history);
    later
}
