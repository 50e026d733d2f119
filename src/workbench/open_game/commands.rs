//! Hands each command to the part that it is for.

use std::path::Path;

use super::OpenGame;
use crate::engine::edit::{Editor, Keep, Op, RuleChange};
use crate::engine::save::seal::Key;
use crate::jobs::inspect::player::Runs;
use crate::store::sources::Source;
use crate::workbench::arranging::Project;
use crate::workbench::charting::ChartCommand;
use crate::workbench::command::{EditCommand, Export, PlayCommand, ProjectCommand, SavesCommand, SlotCommand};
use crate::workbench::deciding::Deciding;
use crate::workbench::fixing::FixCommand;
use crate::workbench::graphs::GraphCommand;
use crate::workbench::importing::ImportCommand;
use crate::workbench::loading::Wanted;
use crate::workbench::migrating::MigrationCommand;
use crate::workbench::outcome::{Focus, Outcome};
use crate::workbench::patching::RulesCommand;
use crate::workbench::playtests::PlaytestsCommand;
use crate::workbench::publishing::PublishCommand;
use crate::workbench::saves::Saves;
use crate::workbench::spelling::SpellingCommand;
use crate::workbench::status::Tone;
use crate::workbench::translating::TranslateCommand;
use crate::workbench::watch::Place;
use crate::workbench::work::Shared;

impl OpenGame {
    pub(in crate::workbench) fn apply_edit(&mut self, command: EditCommand) {
        if command == EditCommand::RecoverOtherEdits
            && self.editor().is_some()
            && self.editing.unsaved_edits().is_none()
        {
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
        self.editing.apply(command, self.watch.art(), &mut self.out);
        if self.editor().map(Editor::version) != version {
            self.logging.keep_unsaved_edits(self.editing.unsaved_edits());
        }
    }

    pub(in crate::workbench) fn apply_fix(&mut self, command: FixCommand) {
        match command {
            FixCommand::Find(trap) => self.fixing.ask_for(trap, self.proving.proved()),
            FixCommand::Apply(index) => {
                let Some(editor) = self.editing.editor() else { return };
                if let Some(op) = self.fixing.edit_for(index, editor, &mut self.out) {
                    self.apply_edit(EditCommand::Apply(op));
                }
            }
        }
    }

    pub(in crate::workbench) fn apply_import(&mut self, command: ImportCommand) {
        let Some(editor) = self.editing.editor() else { return };
        if let Some(op) = self.importing.apply(command, editor.draft(), &mut self.out) {
            self.apply_edit(EditCommand::Apply(op));
        }
    }

    pub(in crate::workbench) fn apply_graph(&mut self, command: GraphCommand) {
        let Some(editor) = self.editing.editor() else { return };
        self.graphs.apply(command, Project { scene_path: &self.path, editor }, &mut self.out);
    }

    pub(in crate::workbench) fn apply_translate(&mut self, command: TranslateCommand) {
        let Some(run) = self.playing.run() else { return };
        self.translating.apply(command, &self.path, run.scene(), &mut self.out);
    }

    pub(in crate::workbench) fn apply_play(&mut self, command: PlayCommand) {
        let (Some(run), Some(basis)) = (self.playing.run(), self.judging.basis()) else { return };
        match command {
            _ if self.loading.is_busy() => self.loading.hold_back(command),
            PlayCommand::Save => self.slots.save(run, basis, &mut self.out),
            PlayCommand::Load => self.loading.start(Wanted::File(self.slots.slot().path(run.scene())), &mut self.out),
            _ => self.playing.apply(command, &basis.judge, &mut self.out),
        }
    }

    pub(in crate::workbench) fn apply_playtests(&mut self, command: PlaytestsCommand) {
        match &command {
            PlaytestsCommand::OpenOne(path) => self.apply_play(PlayCommand::OpenRecording(path.clone())),
            _ => self.out.focus(Focus::Playtests),
        }
        self.playtests.apply(command);
    }

    pub(in crate::workbench) fn apply_chart(&mut self, command: ChartCommand) {
        let Some(basis) = self.judging.basis() else { return };
        self.charting.apply(command, &basis.judge, &mut self.out);
    }

    pub(in crate::workbench) fn apply_publish(&mut self, command: PublishCommand) {
        let Some(basis) = self.judging.basis() else { return };
        self.publishing.apply(command, &self.path, || self.judging.lasting(basis).judge);
    }

    pub(in crate::workbench) fn finish_merge(&mut self, choices: Vec<Keep>) {
        self.merging.finish(choices, &mut self.out);
    }

    pub(in crate::workbench) fn apply_spelling(&mut self, command: SpellingCommand) {
        self.spelling.apply(command, &mut self.out);
    }

    pub(in crate::workbench) fn apply_slot(&mut self, command: SlotCommand) {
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

    pub(in crate::workbench) fn apply_saves(&mut self, command: SavesCommand) {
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

    pub(in crate::workbench) fn apply_project(&mut self, command: ProjectCommand) {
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
            ProjectCommand::Accept(findings, is_accepted) => deciding.accept(findings, is_accepted, out),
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

    pub(in crate::workbench) fn apply_rules(&mut self, command: RulesCommand) {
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
}
