//! A draft being edited, with its history and the file that it came from.

mod outside;

use std::sync::Arc;
use std::time::Duration;

use super::history::{Moment, UndoHistory};
use super::ops::Gesture;
use super::{Clash, Clipping, EditLog, Field, Op, Pasted, Selecting, Spot};
use crate::engine::problem::Problem;
use crate::engine::scene::naming::is_suggested;
use crate::engine::scene::{Draft, Kind};
use crate::engine::screenplay::{Manuscripts, Names, Sheet, Splice, UsedIds};

/// After a longer pause, typing is another step to undo.
const PAUSE: Duration = Duration::from_millis(1500);

/// A scene's file as it was last read or written.
#[derive(Clone, Debug)]
pub struct SceneText {
    pub text: Arc<str>,
    pub draft: Draft,
}

#[derive(Debug)]
pub struct Editor {
    now: Moment,
    /// What is selected besides the selection, in the order of its list.
    also_selected: Vec<Spot>,
    history: UndoHistory,
    source: SceneText,
    saved_log: EditLog,
    /// Those of the draft that is being played.
    adopted_log: EditLog,
    is_dirty: bool,
    /// What the last operation was part of, and when it came.
    gesture: Option<(Gesture, Duration)>,
    time: Duration,
    /// A newer file that can't be merged without asking.
    clashing: Option<(SceneText, Vec<Clash>)>,
    version: u64,
    released_ids: Arc<UsedIds>,
}

impl Editor {
    pub fn new(source: SceneText) -> Self {
        Self {
            now: Moment::of(source.draft.clone()),
            also_selected: Vec::new(),
            history: UndoHistory::default(),
            source,
            saved_log: EditLog::default(),
            adopted_log: EditLog::default(),
            is_dirty: false,
            gesture: None,
            time: Duration::ZERO,
            clashing: None,
            version: 0,
            released_ids: Arc::default(),
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.now.draft
    }

    pub fn source(&self) -> &SceneText {
        &self.source
    }

    pub fn selection(&self) -> Spot {
        self.now.selection
    }

    /// The selection and all that is selected with it, in the order of their list.
    pub fn all_selected(&self) -> Vec<Spot> {
        let mut all = self.also_selected.clone();
        all.insert(all.partition_point(|&spot| spot < self.now.selection), self.now.selection);
        all
    }

    pub fn is_selected(&self, spot: Spot) -> bool {
        spot == self.now.selection || self.also_selected.binary_search(&spot).is_ok()
    }

    pub fn selected_count(&self) -> usize {
        self.also_selected.len() + 1
    }

    /// Changes whenever the draft does, or a decision that waits with it.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn clashes(&self) -> &[Clash] {
        self.clashing.as_ref().map_or(&[], |(_, clashes)| clashes)
    }

    /// What leads from the file to the draft.
    pub fn unsaved_log(&self) -> EditLog {
        self.now.log.since(&self.saved_log)
    }

    /// Whether the project folder doesn't fit the draft as it stands, because of something unsaved.
    pub fn outdates_decisions(&self) -> bool {
        let file = &self.source.draft;
        let draft = &self.now.draft;
        let is_same = file.game_id == draft.game_id && file.endings == draft.endings;
        self.is_dirty && (!is_same || self.now.log != self.saved_log)
    }

    /// The ending with this id, if its mark has to wait for the next save: the file doesn't have it under that id.
    pub fn unsaved_ending(&self, id: &str) -> Option<Spot> {
        let spot = self.now.draft.find_spot(Kind::Ending, id)?;
        let log = self.unsaved_log();
        let is_in_file = self.source.draft.find_spot(Kind::Ending, id).is_some();
        let is_the_same = is_in_file && log.follow(Kind::Ending, id).as_deref() == Some(id);
        let has_logged_mark = log.marks().iter().any(|(marked, _)| marked == id);
        (self.is_dirty && (!is_the_same || has_logged_mark)).then_some(spot)
    }

    /// What leads to the draft from the last one that was [adopted](Self::mark_adopted).
    pub fn log_since_adopted(&self) -> EditLog {
        self.now.log.since(&self.adopted_log)
    }

    pub fn mark_adopted(&mut self) {
        self.adopted_log = self.whole_log();
    }

    /// The id that a thing has in the file, if an unsaved edit has renamed it, and else its id now.
    pub fn saved_id(&self, spot: Spot) -> String {
        let id = self.now.draft.whole_id_at(spot);
        spot.kind().and_then(|kind| self.saved_log.since(&self.now.log).follow(kind, &id)).unwrap_or(id)
    }

    /// To hand back to [`saved`](Self::saved).
    pub fn whole_log(&self) -> EditLog {
        self.now.log.clone()
    }

    /// Tells the time since any fixed moment, by which a pause in typing is known.
    pub fn set_time(&mut self, time: Duration) {
        self.time = time;
    }

    pub fn select(&mut self, spot: Spot) {
        let mut owners = std::iter::successors(Some(spot), |spot| Some(spot.owner()));
        self.now.selection = owners.find(|&spot| self.now.draft.id_at(spot).is_some()).unwrap_or_default();
        self.also_selected.clear();
    }

    pub fn select_more(&mut self, how: Selecting) {
        let selected = self.also_selected.iter().copied().chain([self.now.selection]).collect();
        self.select_all_of(how.applied_to(selected, &self.now.draft));
    }

    /// The last of them becomes the selection.
    fn select_all_of(&mut self, mut spots: Vec<Spot>) {
        spots.retain(|&spot| self.now.draft.id_at(spot).is_some());
        let Some(last) = spots.pop() else { return };
        self.select(last);
        spots.sort_unstable();
        self.also_selected = spots;
    }

    /// Pastes at the selection, as one step to undo, and selects what was pasted.
    pub fn paste(&mut self, clipping: &Clipping) -> Result<Pasted, Problem> {
        let at = self.also_selected.last().map_or(self.now.selection, |&other| other.max(self.now.selection));
        let mut next = self.now.clone();
        let pasted = next.draft.paste(clipping, at, &mut next.log)?;
        self.step_to(next);
        self.select_all_of(pasted.spots.clone());
        Ok(pasted)
    }

    pub fn apply(&mut self, op: Op) -> Result<(), Problem> {
        let gesture = op.gesture();
        let op = match self.rename_after_name(&op) {
            Some(rename) => Op::Several(vec![rename, op]),
            None => op,
        };
        let is_a_decision = matches!(op, Op::Mark(..) | Op::ChangeRules(_));
        let mut next = self.now.clone();
        next.selection = next.draft.apply(op, &mut next.log)?.unwrap_or(next.selection);
        if next.draft == self.now.draft && !is_a_decision {
            return Ok(());
        }
        let renames = next.log.since(&self.now.log);
        next.manuscripts.follow_renames(|id| renames.follow(Kind::Dialogue, id));
        // A gesture leaves every thing in its place in the list.
        let still_selected = if gesture.is_some() { self.also_selected.clone() } else { Vec::new() };
        match gesture {
            Some(gesture) if self.continues(gesture) => self.put(next),
            _ => self.step_to(next),
        }
        self.also_selected = still_selected;
        self.gesture = gesture.map(|gesture| (gesture, self.time));
        Ok(())
    }

    /// Players' saves hold these, so no line that is typed gets one.
    pub fn set_released_ids(&mut self, ids: Arc<UsedIds>) {
        self.released_ids = ids;
    }

    pub fn manuscripts(&self) -> &Manuscripts {
        &self.now.manuscripts
    }

    /// The conversations whose text has changes that the draft lacks, because of a mistake.
    pub fn half_typed(&self) -> Vec<usize> {
        self.now.manuscripts.half_typed(&self.now.draft)
    }

    /// A conversation as the text that [`write`](Self::write) edits, and the names that its marks can use.
    /// `None` if it is too long.
    pub fn text_of(&self, dialogue: usize) -> Option<(Arc<Sheet>, Arc<Names>)> {
        let draft = &self.now.draft;
        let dialogue = draft.dialogues.get(dialogue).filter(|dialogue| Sheet::can_hold(dialogue))?;
        let mut manuscripts = self.now.manuscripts.clone();
        Some((manuscripts.open(draft, dialogue), manuscripts.names(draft)))
    }

    /// Edits a conversation's text, and selects what is on `line`. The draft follows unless the text has a mistake.
    pub fn write(&mut self, index: usize, splices: &[Splice], line: usize) {
        let Some(dialogue) = self.now.draft.dialogues.get(index) else { return };
        let mut next = self.now.clone();
        let (sheet, written) =
            next.manuscripts.write(&self.now.draft, &self.source.draft, &self.released_ids, dialogue, splices);
        if let Some(written) = written {
            next.draft.take_written(index, written, &mut next.log);
        }
        next.selection = sheet.place_at(line).map_or(Spot::Dialogue(index), |place| Spot::in_dialogue(index, place));
        let gesture = Gesture::Typing(Spot::Dialogue(index), Field::Text);
        let is_typing = splices.iter().all(Splice::is_typing);
        if splices.is_empty() || (is_typing && self.continues(gesture)) {
            self.put(next);
        } else {
            self.step_to(next);
        }
        self.gesture = Some((gesture, self.time));
    }

    /// Brings in the texts of another editor whose draft is the same, with what is half typed in them.
    pub fn take_over_texts(&mut self, manuscripts: Manuscripts) {
        self.step_to(Moment { manuscripts, ..self.now.clone() });
    }

    /// Also brings the [clashes](Self::clashes) up to date, which stay as they are during a gesture.
    pub fn end_gesture(&mut self) {
        if self.gesture.take().is_some() {
            self.merge_again();
        }
    }

    /// Takes back the user's last edit. What somebody else has changed in the file since stays.
    pub fn undo(&mut self) {
        if let Some(earlier) = self.history.undo(&self.now) {
            self.move_to(earlier);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.history.redo(&self.now) {
            self.move_to(later);
        }
    }

    /// Goes back to the file. That can be undone.
    pub fn revert(&mut self) {
        self.settle(&[]);
        let selection = self.now.selection;
        self.step_to(Moment { log: self.saved_log.clone(), selection, ..Moment::of(self.source.draft.clone()) });
    }

    /// Brings back edits that were made to `base` and never saved.
    pub fn recover(&mut self, base: Draft, draft: Draft, log: EditLog, manuscripts: Manuscripts) {
        let file = std::mem::replace(&mut self.source, SceneText { text: "".into(), draft: base });
        self.now.draft = self.source.draft.clone();
        self.step_to(Moment { draft, log, manuscripts, selection: self.now.selection });
        self.take_in(file);
    }

    pub fn saved(&mut self, source: SceneText, log: EditLog) {
        self.saved_log = log;
        self.gesture = None;
        self.set_source(source);
    }

    /// While a thing is unsaved and has the id that was suggested for it, the id follows its name.
    fn rename_after_name(&self, op: &Op) -> Option<Op> {
        let Op::SetText(spot, field, name) = op else { return None };
        let draft = &self.now.draft;
        let (owner, kind, _) = spot.parts()?;
        if Some(*field) != Field::naming(kind) {
            return None;
        }
        let id = draft.id_at(*spot)?;
        let (_, old_name) = draft.texts(*spot).into_iter().find(|(other, _)| other == field)?;
        let is_outdated = is_suggested(id, kind, old_name) && !is_suggested(id, kind, name);
        let is_unsaved = || self.source.draft.find_spot(kind, &self.saved_id(*spot)).is_none();
        (is_outdated && is_unsaved()).then(|| Op::Rename(*spot, draft.free_id(owner, kind, name)))
    }

    fn continues(&self, gesture: Gesture) -> bool {
        match self.gesture {
            Some((last, at)) if last == gesture => {
                // A drag lasts until the button is let go, however long that takes.
                matches!(gesture, Gesture::Dragging(_)) || self.time.saturating_sub(at) < PAUSE
            }
            _ => false,
        }
    }

    fn set_source(&mut self, source: SceneText) {
        self.source = source;
        self.is_dirty = self.differs_from_the_files();
    }

    fn differs_from_the_files(&self) -> bool {
        self.now.draft != self.source.draft || self.unsaved_log().changes_rules()
    }

    /// Like [`move_to`](Self::move_to), as a step that can be undone.
    fn step_to(&mut self, next: Moment) {
        self.history.push(self.now.clone());
        self.move_to(next);
    }

    fn move_to(&mut self, next: Moment) {
        self.put(next);
        self.merge_again();
    }

    /// Leaves the clashes as they are, since looking for them at each key would make typing lag.
    fn put(&mut self, next: Moment) {
        self.now = next;
        self.version += 1;
        self.is_dirty = self.differs_from_the_files();
        self.gesture = None;
        self.select(self.now.selection);
    }
}
