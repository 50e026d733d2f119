//! What the text of conversations does to a draft.

use std::sync::Arc;

use super::{EditLog, Keep, Spot, merge};
use crate::engine::scene::draft::{Dialogue, Draft};
use crate::engine::scene::{Kind, naming};
use crate::engine::screenplay::{Moved, Place, Rewrite, Written};

impl Spot {
    pub fn in_dialogue(dialogue: usize, Place { node, choice }: Place) -> Self {
        choice.map_or(Self::Node(dialogue, node), |choice| Self::Choice(dialogue, node, choice))
    }

    /// For a node or a choice.
    pub fn place(self) -> Option<Place> {
        match self {
            Self::Node(_, node) => Some(Place { node, choice: None }),
            Self::Choice(_, node, choice) => Some(Place { node, choice: Some(choice) }),
            _ => None,
        }
    }
}

impl Draft {
    pub(super) fn rewrite(&mut self, Rewrite { dialogues, moves }: Rewrite, log: &mut EditLog) {
        let all = Arc::make_mut(&mut self.dialogues);
        for dialogue in dialogues {
            match all.iter_mut().find(|known| known.id == dialogue.id) {
                Some(known) => *known = dialogue,
                None => all.push(dialogue),
            }
        }
        note_moves(moves, log);
    }

    /// What was changed elsewhere while the text had a mistake stays, unless the text has changed it too.
    pub(super) fn take_written(&mut self, index: usize, written: Written, log: &mut EditLog) {
        let typed = self.with_dialogue(index, written.dialogue);
        if self.dialogues.get(index) == Some(&written.base) {
            *self = typed;
        } else {
            (*self, _) = merge(&self.with_dialogue(index, written.base), &typed, self, |_| Keep::Ours);
        }
        note_moves(written.moves, log);
    }

    fn with_dialogue(&self, index: usize, dialogue: Arc<Dialogue>) -> Self {
        let mut draft = self.clone();
        if let Some(known) = Arc::make_mut(&mut draft.dialogues).get_mut(index) {
            *known = dialogue;
        }
        draft
    }

    /// A flag has no name but its id, so that gets all of the words.
    pub(super) fn declare(&mut self, kind: Kind, name: &str) {
        if kind != Kind::Flag {
            self.add(Spot::Game, kind, name);
        } else if let Some(id) = naming::spell_out(name)
            && self.find_spot(kind, &id).is_none()
        {
            Arc::make_mut(&mut self.flags).push(id.into());
        }
    }
}

fn note_moves(moves: Vec<Moved>, log: &mut EditLog) {
    for Moved { kind, old, new } in moves {
        log.note_move(kind, old, new);
    }
}
