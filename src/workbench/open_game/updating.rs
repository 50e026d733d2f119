//! Hands each part its current inputs, and what the others have finished.

use super::OpenGame;
use crate::store::slots::Slot;
use crate::workbench::charting::Players;
use crate::workbench::command::PlayCommand;
use crate::workbench::editing::NewRevision;
use crate::workbench::loading::Loaded;
use crate::workbench::outcome::{Notice, Outcome};
use crate::workbench::status::Tone;
use crate::workbench::watch::{News, SceneFile};

impl OpenGame {
    pub(in crate::workbench) fn take_in_files(&mut self) {
        while let Some(news) = self.watch.next() {
            match news {
                // It may be that very save. The file is read again afterwards.
                News::Scene(_) if self.editing.is_saving() => {}
                News::Scene(file) => self.take_in_scene(*file),
                News::Decisions(decisions) => self.judging.take_in_decisions(decisions),
                News::Arrangement(files) => self.graphs.arranging.take_in(files, &mut self.out),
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
        self.merging.take_in(&file);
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
    pub(in crate::workbench) fn update(&mut self) {
        loop {
            while let Some(outcome) = self.out.next() {
                self.deliver(outcome);
            }
            self.update_revision();
            self.update_graphs();
            self.update_play();
            self.update_answers();
            if self.out.is_empty() {
                return;
            }
        }
    }

    fn update_revision(&mut self) {
        self.merging.update();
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
        if let Some(editor) = self.editing.editor() {
            self.spelling.update(editor.draft(), self.watch.spelling());
        }
    }

    fn adopt(&mut self, NewRevision { scene, bridge, is_from_file }: NewRevision) {
        match bridge {
            Some(bridge) => self.playing.move_to(&bridge, is_from_file, &mut self.out),
            None => self.playing.start(scene.clone(), self.editing.is_dirty(), &mut self.out),
        }
        self.judging.set_scene(scene, self.editing.unsaved());
    }

    fn update_graphs(&mut self) {
        // While a save renames the layout's files, they and the editor are out of step.
        if let Some(editor) = self.editing.editor()
            && !self.editing.is_saving()
            && !self.watch.is_busy()
        {
            self.graphs.arranging.update(editor, self.judging.stored_decisions());
        }
        self.graphs.update();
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

    pub(super) fn swap_in(&mut self, Loaded { save, becomes_the_slot, then }: Loaded) {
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
        self.editing.follow_releases(judge);
        self.proving.update(judge);
        self.fixing.update(judge, self.proving.proved());
        self.light.update(judge, run, self.proving.proved());
        self.playthroughs.update(run.scene(), judge.decisions.unsaved.clone(), self.watch.scripts());
        if let Some(fingerprint) = self.patching.suggesting.update(judge, &mut self.out) {
            self.comparing.review(fingerprint);
        }
        self.playtests.update(judge);
        self.publishing.update(&mut self.out);
        self.comparing.update(judge);
        let under_review = self.comparing.under_review().map(|review| &review.old);
        self.patching.update(judge, under_review, self.saves.table(), self.proving.is_in_view);
        self.mending.update(&self.path, basis, self.watch.kept_stamps());
        self.inspecting.update(judge, self.saves.table());
        let save = self.inspecting.inspection().and_then(|found| found.state_in_open_scene.as_ref());
        let players = Players { run, save, playtests: self.playtests.results() };
        self.charting.update(judge, &self.proving, &players, &mut self.out);
        self.migrating.update(judge, self.saves.table());
        self.importing.update(judge);
        self.translating.update(run.scene(), self.watch.translations(), &mut self.out);
        if !self.watch.is_busy() && !self.editing.is_busy() {
            self.exporting.update(&self.saves, &mut self.out);
            let lasting = || self.judging.lasting(basis).judge;
            self.exporting.export_tables(lasting, &self.path, &self.patching.releases, &mut self.out);
        }
    }

    fn deliver(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Notice(notice) => self.notices.push(notice),
            Outcome::SavedAs(copy, warning) => self.hand_over_to(copy, warning),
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
            Outcome::ArtChanged => self.watch.look_now(),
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
