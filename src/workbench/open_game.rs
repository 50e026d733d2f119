//! Wires the parts of an open game together. What a command means is each part's own business.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::command::{EditCommand, Export, PlayCommand, ProjectCommand, SavesCommand, SlotCommand};
use super::comparing::Comparing;
use super::deciding::Deciding;
use super::editing::{Editing, NewRevision};
use super::exporting::Exporting;
use super::inspecting::Inspecting;
use super::judging::Judging;
use super::light::Light;
use super::loading::{Loaded, Loading, Wanted};
use super::locate::Located;
use super::logging::Logging;
use super::mending::Mending;
use super::migrating::{Migrating, MigrationCommand};
use super::outcome::{Focus, Notice, Outbox, Outcome};
use super::patching::{Patching, RulesCommand};
use super::playing::Playing;
use super::playtests::{Playtesting, PlaytestsCommand};
use super::playthroughs::Playthroughs;
use super::proving::Proving;
use super::publishing::{PublishCommand, Publishing};
use super::recent::RecentGame;
use super::saves::Saves;
use super::slots::Slots;
use super::status::{Status, Tone};
use super::undoing::Undoing;
use super::watch::{News, Place, SceneFile, Watch};
use super::work::{Background, Shared};
use crate::engine::decisions::{Decisions, GoalTrouble, Mark};
use crate::engine::edit::{Editor, Op, RuleChange};
use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::save::seal::Key;
use crate::engine::scene::Scene;
use crate::jobs::inspect::player::Runs;
use crate::store::disk;
use crate::store::project::{Art, Home};
use crate::store::slots::Slot;
use crate::store::sources::Source;

const LONGEST_TITLE: usize = 80;

/// A scene file under watch, and all that is known about its last good revision.
pub struct OpenGame {
    pub editing: Editing,
    pub playing: Playing,
    pub light: Light,
    pub logging: Logging,
    pub slots: Slots,
    pub loading: Loading,
    pub proving: Proving,
    pub playthroughs: Playthroughs,
    pub playtests: Playtesting,
    pub publishing: Publishing,
    pub saves: Saves,
    pub comparing: Comparing,
    pub patching: Patching,
    pub inspecting: Inspecting,
    pub mending: Mending,
    pub migrating: Migrating,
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
            light: Light::new(background),
            logging: Logging::new(last_visit.journal, last_visit.other_unsaved_edits, background),
            slots: Slots::new(slot, &path, home, background),
            loading: Loading::new(background),
            proving: Proving::new(background),
            playtests: Playtesting::new(&path, background),
            publishing: Publishing::new(background),
            playthroughs: Playthroughs::new(&path, background),
            saves: Saves::new(folders, background),
            comparing: Comparing::new(background),
            patching: Patching::new(background),
            inspecting: Inspecting::new(background),
            mending: Mending::new(background),
            migrating: Migrating::new(background),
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

    pub fn art(&self) -> &Art {
        self.watch.art()
    }

    /// Whether anything is still being looked at, written or worked out.
    pub fn is_busy(&self) -> bool {
        self.watch.is_busy()
            || self.editing.is_busy()
            || self.playing.is_busy()
            || self.light.is_busy()
            || self.logging.is_busy()
            || self.slots.is_busy()
            || self.loading.is_busy()
            || self.proving.is_busy()
            || self.playthroughs.is_busy()
            || self.playtests.is_busy()
            || self.publishing.is_busy()
            || self.saves.is_busy()
            || self.comparing.is_busy()
            || self.patching.is_busy()
            || self.inspecting.is_busy()
            || self.mending.is_busy()
            || self.migrating.is_busy()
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

    pub(super) fn apply_edit(&mut self, command: EditCommand) {
        if command == EditCommand::RecoverOtherEdits && self.editor().is_some() && !self.is_dirty() {
            return self.logging.take_over_other_edits(|edits| {
                self.editing.recover(edits);
                self.editing.unsaved_edits()
            });
        }
        if command == EditCommand::Revert
            && self.editor().is_some_and(|editor| editor.unsaved_log().changes_rules())
            && let Some(basis) = self.judging.basis()
        {
            Deciding::new(&self.path, self.judging.lasting(basis)).keep_rules_on_revert(&mut self.out);
        }
        let version = self.editor().map(Editor::version);
        self.editing.apply(command, &mut self.out);
        if self.editor().map(Editor::version) != version {
            self.logging.keep_unsaved_edits(self.editing.unsaved_edits());
        }
    }

    pub(super) fn apply_play(&mut self, command: PlayCommand) {
        let (Some(run), Some(basis)) = (self.playing.run(), self.judging.basis()) else { return };
        match command {
            _ if self.loading.is_busy() => self.loading.hold_back(command),
            PlayCommand::Save => self.slots.save(run, basis, &mut self.out),
            PlayCommand::Load => self.loading.start(Wanted::File(self.slots.slot().path(run.scene())), &mut self.out),
            _ => self.playing.apply(command, &basis.judge, &mut self.out),
        }
    }

    pub(super) fn apply_playtests(&mut self, command: PlaytestsCommand) {
        match &command {
            PlaytestsCommand::OpenOne(path) => self.apply_play(PlayCommand::OpenRecording(path.clone())),
            _ => self.out.focus(Focus::Playtests),
        }
        self.playtests.apply(command);
    }

    pub(super) fn apply_publish(&mut self, command: PublishCommand) {
        let Some(basis) = self.judging.basis() else { return };
        self.publishing.apply(command, &self.path, || self.judging.lasting(basis).judge);
    }

    pub(super) fn apply_slot(&mut self, command: SlotCommand) {
        let (Some(run), Some(basis)) = (self.playing.run(), self.judging.basis()) else { return };
        match command {
            SlotCommand::Load(path) => self.loading.start(Wanted::NewSlot(path), &mut self.out),
            SlotCommand::LoadCopy(path) => self.loading.start(Wanted::File(path), &mut self.out),
            SlotCommand::AcceptOffer => {
                if let Some(loaded) = self.loading.finish() {
                    self.swap_in(loaded);
                }
            }
            SlotCommand::DismissOffer => self.loading.stop(),
            _ => self.slots.apply(command, run, basis, &mut self.out),
        }
    }

    pub(super) fn apply_saves(&mut self, command: SavesCommand) {
        let Some(basis) = self.judging.basis() else { return };
        let out = &mut self.out;
        match command {
            SavesCommand::Watch(folder) if folder == self.slots.slot().folder() => {}
            SavesCommand::Watch(folder) => self.saves.watch(&folder),
            SavesCommand::Unwatch(folder) => self.saves.stop_watching(&folder),
            SavesCommand::Open(paths) => Saves::open(paths, basis.judge.clone(), out),
            SavesCommand::Paste(text) => self.saves.paste(&text, Runs::OwnRelease, out),
            SavesCommand::InspectExample(text) => self.saves.paste(&text, Runs::OpenScene, out),
            SavesCommand::PlayExample(text, route) => {
                let source = Shared::new(Source::in_memory(Path::new("the migrated save"), text.as_bytes()));
                self.loading.start(Wanted::Example(source, route, basis.judge.scene.fingerprint().clone()), out);
            }
            SavesCommand::CloseOpened => {
                self.saves.close_opened();
                self.inspecting.close();
            }
            SavesCommand::DismissBanner => {
                self.saves.dismiss_banner();
                self.patching.releases.dismiss_banner();
            }
            SavesCommand::Inspect(path) => {
                self.inspecting.inspect(self.saves.select(&path));
                out.focus(Focus::Saves);
            }
            SavesCommand::PlayerRuns(runs) => self.inspecting.set_player_runs(runs),
            SavesCommand::OpenedSavesRun(runs) => {
                if self.inspecting.selected().is_some_and(|selected| selected.place == Place::Opened) {
                    self.inspecting.set_player_runs(runs.clone());
                }
                self.saves.set_opened_runs(runs);
            }
            SavesCommand::PlayInspected => {
                if let Some(source) = self.inspecting.source() {
                    self.loading.start(Wanted::Inspected(source.clone()), out);
                }
            }
            SavesCommand::SaveFixed(choices, path) => self.inspecting.save_fixed(choices, path, out),
            SavesCommand::UseKey(path) => {
                out.run("Couldn't use the key", move || Ok(Outcome::KeyRead(Key::open(&path)?)));
            }
            SavesCommand::Migration(MigrationCommand::Start { .. }) if !self.editing.is_on_disk() => out.say(
                Tone::Warning,
                "Fix and save the scene first. The game only loads saves of a revision that is on disk.",
            ),
            SavesCommand::Migration(command) => {
                self.migrating.apply(command, &self.path, self.slots.slot().folder(), out)
            }
            SavesCommand::Undo => self.undoing.undo(self.slots.store(basis), basis.judge.scene.clone(), out),
        }
    }

    pub(super) fn apply_project(&mut self, command: ProjectCommand) {
        if let ProjectCommand::Mark(id, mark) = &command
            && let Some(spot) = self.editor().and_then(|editor| editor.unsaved_ending(id))
        {
            return self.apply_edit(EditCommand::Apply(Op::Mark(spot, *mark)));
        }
        let (Some(run), Some(basis)) = (self.playing.run(), self.judging.basis()) else { return };
        let deciding = Deciding::new(&self.path, self.judging.lasting(basis));
        let out = &mut self.out;
        match command {
            ProjectCommand::Release { is_reviewed: false, .. }
            | ProjectCommand::Export(Export::Support | Export::Upgrades, _)
                if !self.editing.is_on_disk() =>
            {
                out.say(Tone::Warning, "Fix and save the scene first, so that this is what the game ships with.");
            }
            ProjectCommand::Accept(finding, is_accepted) => deciding.accept(finding, is_accepted, out),
            ProjectCommand::Mark(id, mark) => deciding.mark(id, mark, out),
            ProjectCommand::FollowEnding { old, new } => {
                deciding.follow_ending(old, new.map(|new| self.editing.ending_id_in_file(&new)), out);
            }
            ProjectCommand::TakeOverFolder(game_id) => deciding.take_over_folder(game_id, out),
            ProjectCommand::TakeBackAnswer(answer) => deciding.take_back_answer(answer, out),
            ProjectCommand::Release { name, is_reviewed: false } => {
                self.comparing.review_latest_release();
                deciding.release_open_revision(name, out);
            }
            ProjectCommand::Retire(name, is_retired) => deciding.retire(name, is_retired, out),
            ProjectCommand::Release { name, is_reviewed: true } => match self.comparing.under_review() {
                Some(review) => deciding.release_older_revision(name, review.old.clone(), out),
                None => {
                    out.say(Tone::Warning, "Nothing was kept: the scene changed meanwhile. Name the release again.")
                }
            },
            ProjectCommand::MendReleases => self.mending.mend(out),
            ProjectCommand::AddOlder(name) => deciding.add_older_revision(name, out),
            ProjectCommand::Answer(fingerprint, answer) => deciding.answer(fingerprint, answer, out),
            ProjectCommand::Review(fingerprint) => self.comparing.review(fingerprint),
            ProjectCommand::SavePlaythrough(name) => self.playthroughs.save(name, run, &basis.judge, out),
            ProjectCommand::Cover => self.playthroughs.cover(&basis.judge, out),
            ProjectCommand::Export(what, to) => {
                // An edit of a moment ago must be among the verdicts that are exported.
                self.watch.look_now();
                self.exporting.start(what, to, run, &self.path, out);
            }
        }
    }

    pub(super) fn apply_rules(&mut self, command: RulesCommand) {
        let (Some(editor), Some(basis)) = (self.editing.editor(), self.judging.basis()) else { return };
        if !self.editing.problems().is_empty() && command != RulesCommand::DismissAll {
            return self.out.say(Tone::Warning, "Fix the scene first, so that the rules are checked against it.");
        }
        let decisions = &basis.judge.decisions;
        let mut changes = self.patching.apply(command, decisions, editor.whole_log(), &mut self.out);
        // These speak in the ids of the draft, so they are saved along with it.
        let waits = |change: &mut RuleChange| editor.is_dirty() && decisions.is_latest_release(&change.leaves);
        let waiting: Vec<RuleChange> = changes.extract_if(.., waits).collect();
        if !changes.is_empty() {
            Deciding::new(&self.path, self.judging.lasting(basis)).change_rules(changes, &mut self.out);
        }
        for change in waiting {
            self.apply_edit(EditCommand::Apply(Op::ChangeRules(change)));
            self.out.say(Tone::Plain, "The upgrade rules are stored when you save the scene.");
        }
    }

    pub(super) fn take_in_files(&mut self) {
        while let Some(news) = self.watch.next() {
            match news {
                // It may be that very save. The file is read again afterwards.
                News::Scene(_) if self.editing.is_saving() => {}
                News::Scene(file) => self.take_in_scene(*file),
                News::Decisions(decisions) => self.judging.take_in_decisions(decisions),
                News::KeptRevisions => {
                    self.judging.forget_misses();
                    self.judging.renew();
                }
                News::NoEvents(cause) => self.out.say(
                    Tone::Warning,
                    format!("The system won't report file changes ({cause}), so edits take a second or two to show."),
                ),
            }
        }
    }

    fn take_in_scene(&mut self, file: SceneFile) {
        if let Ok(scene) = &file.scene {
            self.judging.remember(scene.clone());
        }
        let is_well_shaped = file.source.is_some();
        if let Some(first) = self.editing.take_in(file, &mut self.out) {
            self.adopt(first);
        }
        if is_well_shaped {
            self.logging.keep_unsaved_edits(self.editing.unsaved_edits());
        }
    }

    /// Takes in what has finished, and hands each part its current inputs, until nothing more comes of that.
    pub(super) fn update(&mut self) {
        loop {
            while let Some(outcome) = self.out.next() {
                self.deliver(outcome);
            }
            self.update_revision();
            self.update_play();
            self.update_answers();
            if self.out.is_empty() {
                return;
            }
        }
    }

    fn update_revision(&mut self) {
        if self.editing.finish_saving(&mut self.out) {
            self.watch.read_scene_again();
            self.logging.keep_unsaved_edits(self.editing.unsaved_edits());
        }
        if let Some(revision) = self.editing.validate() {
            self.adopt(revision);
        }
        if self.editing.is_settled() {
            self.judging.catch_up(self.editing.unsaved());
        }
    }

    fn adopt(&mut self, NewRevision { scene, bridge, is_from_file }: NewRevision) {
        match bridge {
            Some(bridge) => self.playing.move_to(&bridge, is_from_file, &mut self.out),
            None => self.playing.start(scene.clone(), self.editing.is_dirty(), &mut self.out),
        }
        self.judging.set_scene(scene, self.editing.unsaved());
    }

    fn update_play(&mut self) {
        if let Some(basis) = self.judging.basis()
            && let Some(loaded) = self.loading.update(basis, self.slots.store(basis), &mut self.out)
        {
            self.swap_in(loaded);
        }
        for command in self.loading.release_commands() {
            self.apply_play(command);
        }
        self.playing.update(&mut self.out);
        let records = self.playing.take_records();
        if let Some(run) = self.playing.run() {
            self.logging.log(records, run.scene());
        }
        self.logging.update(&mut self.out);
    }

    fn swap_in(&mut self, Loaded { save, becomes_the_slot, then }: Loaded) {
        if becomes_the_slot {
            self.slots.switch_to(Slot::File(save.path.clone()));
        }
        self.playing.swap_in(save, &mut self.out);
        for step in then {
            self.apply_play(PlayCommand::Take(step));
        }
    }

    fn update_answers(&mut self) {
        let (Some(run), Some(basis)) = (self.playing.run(), self.judging.basis()) else { return };
        let judge = &basis.judge;
        self.slots.update(basis, self.watch.saves(), &mut self.out);
        self.watch.look_for_saves_in(self.slots.slot(), self.saves.folders());
        self.saves.update(basis, self.watch.saves());
        self.proving.update(judge);
        self.light.update(judge, run, self.proving.proved());
        self.playthroughs.update(run.scene(), judge.decisions.unsaved.clone(), self.watch.scripts());
        if let Some(fingerprint) = self.patching.suggesting.update(judge, &mut self.out) {
            self.comparing.review(fingerprint);
        }
        self.playtests.update(judge);
        self.publishing.update(&mut self.out);
        self.comparing.update(judge);
        self.patching.update(judge, self.comparing.under_review().map(|review| &review.old), self.saves.table());
        self.mending.update(&self.path, basis, self.watch.kept_stamps());
        self.inspecting.update(judge, self.saves.table());
        self.migrating.update(judge, self.saves.table());
        if !self.watch.is_busy() && !self.editing.is_busy() {
            self.exporting.update(&self.saves, &mut self.out);
            let lasting = || self.judging.lasting(basis).judge;
            self.exporting.export_tables(lasting, &self.path, &self.patching.releases, &mut self.out);
        }
    }

    fn deliver(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Notice(notice) => {
                if matches!(notice, Notice::SavedAs(..)) {
                    self.apply_edit(EditCommand::Revert);
                }
                self.notices.push(notice);
            }
            Outcome::Wrote(status, undoable) => {
                self.notices.push(Notice::Status(status));
                self.watch.look_now();
                if let Some(undoable) = undoable {
                    self.undoing.remember(undoable);
                }
            }
            Outcome::Autosave(state) => {
                if let Some(basis) = self.judging.basis() {
                    self.slots.autosave(state, basis);
                }
            }
            Outcome::TimelineCleared => self.logging.clear_timeline(),
            Outcome::SavesOpened(opening) => {
                if let Some(first) = self.saves.add_opened(opening, &mut self.out) {
                    self.inspecting.inspect(first);
                }
            }
            Outcome::KeyRead(key) => {
                self.judging.set_key(key);
                self.out.say(Tone::Good, "The key is in use until the game is closed. It isn't stored anywhere.");
            }
            Outcome::RevisionAdded(old) => {
                let fingerprint = old.scene.fingerprint();
                self.out
                    .say(Tone::Good, format!("Saves of {} ({}) are now recognised.", old.name, fingerprint.short()));
                self.comparing.review(fingerprint.to_string());
                self.mending.look_again();
                self.judging.renew();
                self.watch.look_now();
            }
        }
    }
}
