use std::sync::Arc;
use std::time::{Duration, Instant};

use super::create::is_suggested;
use super::{Clash, Field, Op, Renames, Side, Spot, merge};
use crate::engine::problem::Problem;
use crate::engine::scene::Draft;

/// After a longer pause, typing is another step to undo.
const PAUSE: Duration = Duration::from_millis(1500);
const MOST_STEPS: usize = 2000;

/// A scene's file as it was last read or written.
#[derive(Clone, Debug)]
pub struct Source {
    pub text: Arc<str>,
    pub draft: Draft,
}

/// Drafts share all that an edit didn't touch, so a step of history costs little.
#[derive(Clone, Debug)]
struct Moment {
    draft: Draft,
    selection: Spot,
    renames: Renames,
}

/// A draft being edited, with its history and the file that it came from.
#[derive(Debug)]
pub struct Editor {
    now: Moment,
    undone: Vec<Moment>,
    done: Vec<Moment>,
    source: Source,
    saved_renames: Renames,
    /// Those of the draft that is being played.
    adopted_renames: Renames,
    is_dirty: bool,
    gesture: Option<((Spot, Option<Field>), Instant)>,
    /// A newer file that can't be merged without asking.
    clashing: Option<(Source, Vec<Clash>)>,
    version: u64,
}

impl Editor {
    pub fn new(source: Source) -> Self {
        Self {
            now: Moment { draft: source.draft.clone(), selection: Spot::Game, renames: Renames::default() },
            undone: Vec::new(),
            done: Vec::new(),
            source,
            saved_renames: Renames::default(),
            adopted_renames: Renames::default(),
            is_dirty: false,
            gesture: None,
            clashing: None,
            version: 0,
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.now.draft
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn selection(&self) -> Spot {
        self.now.selection
    }

    /// Changes whenever the draft does.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn clashes(&self) -> &[Clash] {
        self.clashing.as_ref().map_or(&[], |(_, clashes)| clashes)
    }

    /// What leads from the file to the draft.
    pub fn unsaved_renames(&self) -> Renames {
        self.now.renames.since(&self.saved_renames)
    }

    /// What leads to the draft from the last one that was [adopted](Self::mark_adopted).
    pub fn renames_since_adopted(&self) -> Renames {
        self.now.renames.since(&self.adopted_renames)
    }

    pub fn mark_adopted(&mut self) {
        self.adopted_renames = self.all_renames();
    }

    /// The id that a thing has in the file, if an unsaved edit has renamed it, and else its id now.
    pub fn saved_id(&self, spot: Spot) -> String {
        let id = self.now.draft.whole_id_at(spot);
        spot.kind().and_then(|kind| self.saved_renames.since(&self.now.renames).follow(kind, &id)).unwrap_or(id)
    }

    /// To hand back to [`saved`](Self::saved).
    pub fn all_renames(&self) -> Renames {
        self.now.renames.clone()
    }

    pub fn select(&mut self, spot: Spot) {
        let mut owners = std::iter::successors(Some(spot), |spot| Some(spot.owner()));
        self.now.selection = owners.find(|&spot| self.now.draft.id_at(spot).is_some()).unwrap_or_default();
    }

    pub fn apply(&mut self, op: Op) -> Result<(), Problem> {
        let (mut next, gesture) = (self.now.clone(), op.gesture());
        let op = self.with_suggested_id(op);
        next.selection = next.draft.apply(op, &mut next.renames)?.unwrap_or(next.selection);
        if next.draft == self.now.draft {
            return Ok(());
        }
        // A drag lasts until the button is let go, however long that takes.
        let goes_on = |&(last, at): &((Spot, Option<Field>), Instant)| {
            Some(last) == gesture && (last.1.is_none() || at.elapsed() < PAUSE)
        };
        if self.gesture.as_ref().is_some_and(goes_on) {
            self.now = next;
            self.changed();
        } else {
            self.step_to(next);
        }
        self.gesture = gesture.map(|gesture| (gesture, Instant::now()));
        Ok(())
    }

    /// While a thing is unsaved and has the id that was suggested for it, the id follows its name.
    fn with_suggested_id(&self, op: Op) -> Op {
        let draft = &self.now.draft;
        let rename = || {
            let Op::SetText(spot, field, name) = &op else { return None };
            let ((owner, kind, _), id) = (spot.parts()?, draft.id_at(*spot)?);
            let (_, old) =
                draft.texts(*spot).into_iter().find(|(it, _)| it == field && Some(*field) == Field::naming(kind))?;
            let is_new =
                is_suggested(id, kind, old) && self.source.draft.find_spot(kind, &self.saved_id(*spot)).is_none();
            (is_new && !is_suggested(id, kind, name)).then(|| Op::Rename(*spot, draft.free_id(owner, kind, name)))
        };
        rename().map_or(op.clone(), |rename| Op::Several(vec![rename, op.clone()]))
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn undo(&mut self) {
        let Some(earlier) = self.done.pop() else { return };
        self.undone.push(std::mem::replace(&mut self.now, earlier));
        self.changed();
    }

    pub fn redo(&mut self) {
        let Some(later) = self.undone.pop() else { return };
        self.done.push(std::mem::replace(&mut self.now, later));
        self.changed();
    }

    /// Goes back to the file. That can be undone.
    pub fn revert(&mut self) {
        self.source = self.clashing.take().map_or(self.source.clone(), |(newer, _)| newer);
        self.step_to(Moment {
            draft: self.source.draft.clone(),
            renames: self.saved_renames.clone(),
            ..self.now.clone()
        });
    }

    /// Brings back edits that were made to `base` and never saved.
    pub fn recover(&mut self, base: Draft, draft: Draft, renames: Renames) {
        let file = std::mem::replace(&mut self.source, Source { text: "".into(), draft: base });
        self.step_to(Moment { draft, renames, ..self.now.clone() });
        self.take_in(file);
    }

    pub fn saved(&mut self, source: Source, renames: Renames) {
        (self.source, self.saved_renames, self.gesture) = (source, renames, None);
        self.is_dirty = self.now.draft != self.source.draft;
    }

    /// The file has changed. Unsaved edits are merged with it, unless they [clash](Self::clashes).
    pub fn take_in(&mut self, newer: Source) {
        self.clashing = None;
        if newer.draft != self.source.draft && newer.draft != self.now.draft {
            let (draft, clashes) = match self.is_dirty {
                true => merge(&self.source.draft, &self.now.draft, &newer.draft, &[]),
                false => (newer.draft.clone(), Vec::new()),
            };
            if !clashes.is_empty() {
                self.clashing = Some((newer, clashes));
                return;
            }
            self.move_onto(draft);
        }
        self.source = newer;
        self.is_dirty = self.now.draft != self.source.draft;
    }

    /// Merges with one choice for each clash.
    pub fn settle(&mut self, choices: &[Side]) {
        let Some((newer, _)) = self.clashing.take() else { return };
        let (draft, _) = merge(&self.source.draft, &self.now.draft, &newer.draft, choices);
        self.source = newer;
        self.move_onto(draft);
    }

    /// Takes someone else's changes, and keeps the selection by id. Earlier moments lack those changes, so undoing
    /// to one would silently take them out again: the history starts afresh.
    fn move_onto(&mut self, draft: Draft) {
        let selected = self.now.selection.kind().map(|kind| (kind, self.now.draft.whole_id_at(self.now.selection)));
        self.now.selection = selected.and_then(|(kind, id)| draft.find_spot(kind, &id)).unwrap_or_default();
        (self.now.draft, self.done, self.undone) = (draft, Vec::new(), Vec::new());
        self.changed();
    }

    fn step_to(&mut self, next: Moment) {
        if self.done.len() == MOST_STEPS {
            self.done.remove(0);
        }
        self.done.push(std::mem::replace(&mut self.now, next));
        self.undone.clear();
        self.changed();
    }

    fn changed(&mut self) {
        (self.version, self.gesture, self.is_dirty) = (self.version + 1, None, self.now.draft != self.source.draft);
        self.select(self.now.selection);
        // The clashes were found for another draft.
        if let Some((newer, _)) = self.clashing.take() {
            self.take_in(newer);
        }
    }
}
