//! After a save, makes the files beside the scene follow its new ids.

use std::path::Path;
use std::sync::Arc;

use super::{Saving, backdrops};
use crate::engine::decisions::{Decisions, UnsavedEdits};
use crate::engine::document::Limit;
use crate::engine::edit::rescript;
use crate::engine::problem::Problem;
use crate::engine::revision::Answer;
use crate::engine::scene::{Kind, Scene};
use crate::jobs::playthroughs::{Playthrough, script_files};
use crate::jobs::translate;
use crate::store::disk;
use crate::store::project::Folder;

impl Saving {
    /// Makes the backdrops, the playthroughs, the translations and the project folder follow the edits.
    ///
    /// A half-finished game is saved too, but only a valid one can be played or named. So `last_valid`, with the
    /// renames put in, stands in for a draft that breaks a rule. Returns the one for the next save.
    pub fn follow_renames(&self, path: &Path, last_valid: Option<Arc<Scene>>) -> Result<Option<Arc<Scene>>, Problem> {
        let folder = self.follow_game_id(path, last_valid.as_deref())?;
        if let Some(folder) = &folder {
            folder.change_marks(|marks| *marks = marks.after_edits(&self.source.draft, &self.draft, &self.log))?;
            self.store_rules(folder)?;
            self.rename_boxes(folder)?;
        }
        let valid = self.draft.validate().ok();
        if self.log.is_empty() {
            return Ok(valid.or(last_valid));
        }
        self.move_backdrops(path)?;
        translate::follow_renames(path, &self.log);

        let Some(file) = self.source.draft.validate().ok().or(last_valid) else { return Ok(valid) };
        let stand_in = || self.log.put_in_with_moves(file.draft().clone()).validate().ok();
        let draft = valid.or_else(stand_in);
        self.rewrite_playthroughs(path, &file, draft.as_ref())?;
        let Some(draft) = draft else { return Ok(None) };
        if let Some(folder) = &folder {
            store_renames(folder, &Arc::new(UnsavedEdits::new(file, draft.clone(), self.log.clone())))?;
        }
        Ok(Some(draft))
    }

    /// The game's project folder from now on. A game id that breaks the rules has none.
    fn follow_game_id(&self, path: &Path, last_valid: Option<&Scene>) -> Result<Option<Folder>, Problem> {
        let Some(new) = Folder::of_game(path, &self.draft.game_id) else { return Ok(None) };
        let old = Folder::of_game(path, &self.source.draft.game_id);
        if let Some(old) = old.or(last_valid.map(|scene| Folder::beside(path, scene)))
            && old != new
        {
            new.take_over(&old)?;
        }
        Ok(Some(new))
    }

    fn store_rules(&self, folder: &Folder) -> Result<(), Problem> {
        let stored = Decisions::load(folder);
        let Some(latest) = stored.releases.last() else { return Ok(()) };
        let before = stored.rules_leaving(&latest.fingerprint);
        let after = self.log.rules_after(&latest.fingerprint, before.clone());
        if after == before {
            return Ok(());
        }
        folder.set_rules(&latest.fingerprint, &after).map_err(|problems| problems.first().clone())
    }

    fn rename_boxes(&self, folder: &Folder) -> Result<(), Problem> {
        if self.log.is_empty() {
            return Ok(());
        }
        let before = folder.arrangement(&mut Vec::new());
        folder.arrange(&before.changes_to(&before.followed(|kind, id| self.log.follow(kind, id))))
    }

    fn move_backdrops(&self, path: &Path) -> Result<(), Problem> {
        let back = self.log.reversed();
        let rooms = self.draft.rooms.iter().filter_map(|room| Some((back.follow(Kind::Room, &room.id)?, &*room.id)));
        backdrops::rename(path, rooms.filter(|(old, new)| old != new))
    }

    fn rewrite_playthroughs(&self, path: &Path, old: &Arc<Scene>, new: Option<&Arc<Scene>>) -> Result<(), Problem> {
        let folder = Playthrough::folder(path);
        if !folder.is_dir() {
            return Ok(());
        }
        for file in script_files(&folder) {
            let Ok(script) = disk::read_text(&file, Limit::SCRIPT) else { continue };
            let rewritten = rescript(&script, old, new, &self.log);
            if rewritten != script {
                disk::write(&file, rewritten.as_bytes())?;
            }
        }
        Ok(())
    }
}

fn store_renames(folder: &Folder, edits: &Arc<UnsavedEdits>) -> Result<(), Problem> {
    if edits.answers.is_empty() {
        return Ok(());
    }
    let before = Decisions::load(folder);
    let unsaved = before.with_unsaved(edits);
    folder.replace_accepted(&before, &unsaved)?;
    folder.store_answers(&edits.file, &edits.draft, &edits.answers)?;

    // A release in which the thing had another name and other uses can't be matched with that answer.
    let saved = Decisions::load(folder);
    let releases: Vec<Arc<Scene>> = saved.releases.iter().filter_map(|it| folder.released_scene(it)).collect();
    for old in &releases {
        let wanted = unsaved.bridge(old, &edits.draft, &[], &releases);
        let found = saved.bridge(old, &edits.draft, &[], &releases);
        let missed = old.everything().filter(|&it| wanted.is_answered(it) && !found.is_answered(it));
        let answers: Vec<Answer> = missed.map(|it| Answer::of(old, it, &edits.draft, wanted.kept(it))).collect();
        folder.store_answers(old, &edits.draft, &answers)?;
    }
    Ok(())
}
