//! Wires the parts of an open game together. What a command means is each part's own business.

mod commands;
mod handover;
mod updating;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::charting::Charting;
use super::comparing::Comparing;
use super::editing::Editing;
use super::exporting::Exporting;
use super::fixing::Fixing;
use super::graphs::Graphs;
use super::importing::Importing;
use super::inspecting::Inspecting;
use super::judging::Judging;
use super::light::Light;
use super::loading::Loading;
use super::locate::Located;
use super::logging::Logging;
use super::mending::Mending;
use super::merging::Merging;
use super::migrating::Migrating;
use super::outcome::{Notice, Outbox};
use super::patching::Patching;
use super::playing::Playing;
use super::playtests::Playtesting;
use super::playthroughs::Playthroughs;
use super::proving::Proving;
use super::publishing::Publishing;
use super::recent::RecentGame;
use super::saves::Saves;
use super::slots::Slots;
use super::spelling::Spelling;
use super::status::Status;
use super::translating::Translating;
use super::undoing::Undoing;
use super::watch::Watch;
use super::work::Background;
use crate::engine::decisions::{Decisions, GoalTrouble, Mark};
use crate::engine::edit::Editor;
use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::scene::Scene;
use crate::store::disk;
use crate::store::project::{Art, Home};

const LONGEST_TITLE: usize = 80;

/// A scene file under watch, and all that is known about its last good revision.
pub struct OpenGame {
    pub editing: Editing,
    pub playing: Playing,
    pub graphs: Graphs,
    pub light: Light,
    pub logging: Logging,
    pub slots: Slots,
    pub spelling: Spelling,
    pub loading: Loading,
    pub proving: Proving,
    pub fixing: Fixing,
    pub charting: Charting,
    pub playthroughs: Playthroughs,
    pub playtests: Playtesting,
    pub publishing: Publishing,
    pub saves: Saves,
    pub comparing: Comparing,
    pub patching: Patching,
    pub inspecting: Inspecting,
    pub mending: Mending,
    pub merging: Merging,
    pub migrating: Migrating,
    pub importing: Importing,
    pub translating: Translating,
    pub undoing: Undoing,
    exporting: Exporting,
    judging: Judging,
    watch: Watch,
    path: PathBuf,
    out: Outbox,
    notices: Vec<Notice>,
}

impl OpenGame {
    pub(super) fn open(Located { recent, last_visit, focus }: Located, home: &Home, background: &Background) -> Self {
        let RecentGame { scene: path, slot, folders, .. } = recent;
        Self {
            watch: Watch::start(&path, &slot, &folders, home, &background.wake),
            editing: Editing::new(&path, last_visit.unsaved_edits, background),
            playing: Playing::new(last_visit.records, last_visit.problem, background),
            graphs: Graphs::new(background),
            light: Light::new(background),
            logging: Logging::new(last_visit.journal, last_visit.other_unsaved_edits, background),
            slots: Slots::new(slot, &path, home, background),
            spelling: Spelling::new(&path, background),
            loading: Loading::new(background),
            proving: Proving::new(background),
            fixing: Fixing::new(background),
            charting: Charting::new(background),
            playtests: Playtesting::new(&path, background),
            publishing: Publishing::new(background),
            playthroughs: Playthroughs::new(&path, background),
            saves: Saves::new(folders, background),
            comparing: Comparing::new(background),
            patching: Patching::new(background),
            inspecting: Inspecting::new(background),
            mending: Mending::new(background),
            merging: Merging::new(&path, background),
            migrating: Migrating::new(background),
            importing: Importing::new(background),
            translating: Translating::new(background),
            undoing: Undoing::default(),
            exporting: Exporting::default(),
            judging: Judging::new(&path, home),
            path,
            out: Outbox::new(background),
            notices: Vec::from_iter(focus.map(Notice::Focus)),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Missing until the scene has been valid once.
    pub fn run(&self) -> Option<&Run> {
        self.playing.run()
    }

    /// The last good revision, unsaved edits included.
    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.run().map(Run::scene)
    }

    /// Missing until the file has been well-shaped once.
    pub fn editor(&self) -> Option<&Editor> {
        self.editing.editor()
    }

    pub fn is_dirty(&self) -> bool {
        self.editing.is_dirty()
    }

    /// Whether Undo is due to take back a dragged box or a region, and not an edit.
    pub fn can_undo_layout(&self) -> bool {
        self.editor().is_some_and(|editor| self.graphs.arranging.can_undo(editor))
    }

    pub fn can_redo_layout(&self) -> bool {
        self.editor().is_some_and(|editor| self.graphs.arranging.can_redo(editor))
    }

    pub fn title(&self) -> String {
        match self.scene() {
            Some(scene) => words::clip(scene.title(), LONGEST_TITLE).into_owned(),
            None => disk::file_name(&self.path).into_owned(),
        }
    }

    pub fn slot_path(&self) -> Option<PathBuf> {
        self.scene().map(|scene| self.slots.slot().path(scene))
    }

    pub fn decisions(&self) -> &Decisions {
        self.judging.decisions()
    }

    /// Why nothing is said about winning.
    pub fn goal_trouble(&self) -> Option<&GoalTrouble> {
        self.judging.goal_trouble()
    }

    /// Whether an answer can claim no more than that some ending can be reached.
    pub fn counts_any_ending(&self) -> bool {
        self.judging.basis().is_some_and(|basis| basis.judge.goals.is_any_of_several())
    }

    /// The mark of an ending of the editor's draft, which need not be valid.
    pub fn mark_in_draft(&self, id: &str) -> Option<Mark> {
        let editor = self.editor()?;
        let marks = &self.judging.stored_decisions().endings;
        marks.after_edits(&editor.source().draft, editor.draft(), &editor.unsaved_log()).of(id)
    }

    /// All that is selected in the editor, as text for the clipboard.
    pub fn clipping(&self, is_cut: bool) -> Option<String> {
        Some(super::clipboard::clip(self.editor()?, self.art(), is_cut).to_text())
    }

    pub fn art(&self) -> &Art {
        self.watch.art()
    }

    /// Whether anything is still being looked at, written or worked out.
    pub fn is_busy(&self) -> bool {
        self.watch.is_busy()
            || self.editing.is_busy()
            || self.playing.is_busy()
            || self.graphs.is_busy()
            || self.light.is_busy()
            || self.logging.is_busy()
            || self.slots.is_busy()
            || self.spelling.is_busy()
            || self.loading.is_busy()
            || self.proving.is_busy()
            || self.fixing.is_busy()
            || self.charting.is_busy()
            || self.playthroughs.is_busy()
            || self.playtests.is_busy()
            || self.publishing.is_busy()
            || self.saves.is_busy()
            || self.comparing.is_busy()
            || self.patching.is_busy()
            || self.inspecting.is_busy()
            || self.mending.is_busy()
            || self.merging.is_busy()
            || self.migrating.is_busy()
            || self.importing.is_busy()
            || self.translating.is_busy()
            || self.out.is_busy()
    }

    pub(super) fn as_recent(&self) -> RecentGame {
        let slot = self.slots.slot().clone();
        RecentGame { title: self.title(), scene: self.path.clone(), slot, folders: self.saves.folders().to_vec() }
    }

    pub(super) fn report(&mut self, status: Status) {
        self.out.report(status);
    }

    pub(super) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub(super) fn check_files(&mut self) {
        self.watch.look_now();
        if self.saves.has_unknown_revisions() {
            self.judging.forget_misses();
            self.saves.read_again();
        }
    }
}
