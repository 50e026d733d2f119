//! Takes an edited export back into the scene: first a preview, and on the command line then the write.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use super::editing::{Layout, Saving};
use super::project::OpenProject;
use crate::engine::decisions::UnsavedEdits;
use crate::engine::document::{Limit, Text};
use crate::engine::edit::{EditLog, Editor, Op, SceneText};
use crate::engine::import::{self, Clash};
use crate::engine::problem::{self, Code, Problem, Problems, words};
use crate::engine::proof::Limits;
use crate::engine::revision::{ChangeKind, Diff};
use crate::engine::scene::{Draft, Scene};
use crate::engine::upgrade::{History, PatchVerdict, Project};
use crate::store::disk;

/// How many revisions, besides the releases, a table without checks is compared with.
const MOST_EARLIER: usize = 20;

/// All that an import would do.
#[derive(Debug)]
pub struct Preview {
    pub old: Arc<Scene>,
    pub new: Arc<Scene>,
    /// One step to undo.
    pub op: Op,
    pub diff: Arc<Diff>,
    pub on_saves: OnSaves,
    /// Each with whether the file's words are taken.
    pub clashes: Vec<(Clash, bool)>,
    pub left_out: Vec<Problem>,
    /// How many lines change without any record of what they said at the export.
    pub unchecked: usize,
    log: EditLog,
}

#[derive(Debug)]
pub enum OnSaves {
    Nothing,
    /// Every id and rule stays, so each save migrates as it is.
    OnlyWords,
    Judged(Box<PatchVerdict>),
}

/// Reads `file`, and works out what it does to the open scene. `takes` says which clashes the file wins.
pub fn preview(
    history: &History,
    file: &Path,
    takes: impl Fn(&Clash) -> bool,
    limits: &Limits,
) -> Result<Preview, Problems> {
    let old = history.scene().clone();
    let import = import::read(&read(file)?, &old, || earlier_revisions(history)).map_err(|it| it.in_file(file))?;
    let mut ops = import.ops;
    let mut clashes = Vec::new();
    for mut clash in import.clashes {
        clash.problem = clash.problem.in_file(file);
        let is_taken = takes(&clash);
        if is_taken {
            ops.push(clash.op.clone());
        }
        clashes.push((clash, is_taken));
    }

    let op = Op::Several(ops);
    let mut editor = Editor::new(SceneText { text: "".into(), draft: old.draft().clone() });
    editor.apply(op.clone())?;
    let new = editor.draft().validate().map_err(|problems| problems.in_file(file))?;
    let log = editor.whole_log();
    let after = history_after(history, &new, &log);
    let diff = after.comparison(&old).diff().clone();
    let on_saves = if old.fingerprint() == new.fingerprint() {
        OnSaves::Nothing
    } else if diff.changes.iter().all(|change| change.what == ChangeKind::Text)
        && after.comparison(&old).bridge.doubts().is_empty()
    {
        OnSaves::OnlyWords
    } else {
        OnSaves::Judged(after.patch_verdict(&old, limits).into())
    };
    let left_out = import.left_out.into_iter().map(|problem| problem.in_file(file)).collect();
    Ok(Preview { old, new, op, diff, on_saves, clashes, left_out, unchecked: import.unchecked, log })
}

/// Writes the preview's scene over the one that it was made from, unless the file has changed since.
pub fn write(preview: &Preview, open: &OpenProject, scene_path: &Path) -> Result<Layout, Problem> {
    let text = disk::read_text(scene_path, Limit::SCENE)?;
    if Draft::parse(&text).as_ref() != Ok(preview.old.draft()) {
        return Err(Problem::from(Code::FileChanged).in_file(scene_path));
    }
    // So that its saves are still recognised, and its words aren't lost. The import matters more than that copy.
    open.revisions.keep(&preview.old).ok();
    let source = SceneText { text: text.into(), draft: preview.old.draft().clone() };
    let saving = Saving { source, draft: preview.new.draft().clone(), log: preview.log.clone() };
    let saved = saving.save(scene_path)?;
    if !saving.log.is_empty() {
        saving.follow_renames(scene_path, Some(preview.old.clone()))?;
    }
    Ok(saved.layout)
}

impl Preview {
    pub fn changes_the_scene(&self) -> bool {
        !matches!(self.on_saves, OnSaves::Nothing)
    }

    /// How many of the file's edits stay out.
    pub fn count_left_out(&self) -> usize {
        problem::total(&self.left_out) + self.clashes.iter().filter(|(_, is_taken)| !is_taken).count()
    }

    /// What can't be ruled out, if anything.
    pub fn caution(&self) -> Option<String> {
        let lines = words::count(self.unchecked, "changed line");
        let sentence = format!(
            "The file has no check for {lines}, so an edit made here since the export may go unnoticed and be \
             overwritten. Read the changes through."
        );
        (self.unchecked > 0).then_some(sentence)
    }
}

impl OnSaves {
    pub fn sentence(&self) -> String {
        let refusal = "The game will refuse saves from before the import unless it migrates them.";
        match self {
            Self::Nothing => "Saves aren't affected.".to_owned(),
            Self::OnlyWords => format!("{refusal} Only words change, so migration loses nothing."),
            Self::Judged(verdict) => format!("{refusal} {}", verdict.outcome()),
        }
    }
}

fn read(file: &Path) -> Result<String, Problem> {
    let bytes = disk::read(file, Limit::EXPORT)?;
    if infer::archive::is_zip(&bytes) {
        let message = "This is a workbook or an archive. Save the sheet as “CSV UTF-8”, and import that.";
        return Err(Problem::new(Code::NotAnExport, message).in_file(file));
    }
    match Text::decode(&bytes) {
        Ok(decoded) => Ok(decoded.text.into_owned()),
        Err(mut problem) => {
            problem.message += " In a spreadsheet, that is the format “CSV UTF-8”.";
            Err(problem.in_file(file))
        }
    }
}

/// The releases, and the latest of the revisions that were open here or are in git.
fn earlier_revisions(history: &History) -> Vec<Arc<Scene>> {
    let Project { scene, decisions, archive, .. } = &history.project;
    let recent = RefCell::new(Vec::<Arc<Scene>>::new());
    archive.latest_naming(scene.game_id(), &|found| {
        let mut recent = recent.borrow_mut();
        let is_known = recent.iter().chain([scene]).any(|known| known.fingerprint() == found.fingerprint());
        if found.game_id() == scene.game_id() && !is_known {
            recent.extend(found.draft().validate());
        }
        recent.len() >= MOST_EARLIER
    });
    let releases = decisions.releases.iter().filter_map(|release| history.revision(&release.fingerprint));
    releases.chain(recent.into_inner()).collect()
}

/// The project as it will be, with `new` as its scene. An import moves no ending, so the goals hold.
fn history_after(history: &History, new: &Arc<Scene>, log: &EditLog) -> History {
    let old = history.scene();
    let edits = Arc::new(UnsavedEdits::new(old.clone(), new.clone(), log.clone()));
    History::new(Project {
        scene: new.clone(),
        decisions: Arc::new(history.project.decisions.with_unsaved(&edits)),
        ..history.project.clone()
    })
}
