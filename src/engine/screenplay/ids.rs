//! Gives each line its id: the one that it has, or else one that nothing has had there.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smol_str::{SmolStr, format_smolstr};

use super::ledger::{Entry, Ids, Ledger, Place};
use crate::engine::scene::draft::Dialogue;
use crate::engine::scene::{Kind, Scene, naming};

/// A node or a choice that a save may hold, and that has another owner now. In whole ids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moved {
    pub kind: Kind,
    pub old: String,
    pub new: String,
}

/// The whole ids of the nodes and choices of some revisions.
#[derive(Debug, Default)]
pub struct UsedIds(HashSet<Ids>);

impl UsedIds {
    pub fn of(scenes: impl IntoIterator<Item = Arc<Scene>>) -> Self {
        let mut used = HashSet::default();
        for scene in scenes {
            used.extend(scene.draft().dialogues.iter().flat_map(|dialogue| ids_in(dialogue)));
        }
        Self(used)
    }

    #[must_use]
    pub fn without_those_of(mut self, dialogues: &[Arc<Dialogue>]) -> Self {
        for ids in dialogues.iter().flat_map(|dialogue| ids_in(dialogue)) {
            self.0.remove(&ids);
        }
        self
    }
}

/// A line that needs its id.
pub(super) struct Wish<'a> {
    pub entry: Option<&'a Entry>,
    /// What a new id is made of.
    pub name: &'a str,
}

pub(super) struct Registry<'a> {
    ledger: &'a Ledger,
    /// Other versions of the conversation.
    others: &'a [&'a Dialogue],
    /// The ids of both. Most keys need no new id, and so none of this.
    reserved: Option<HashSet<Ids>>,
    released: &'a UsedIds,
    /// The last number that was put after an id.
    numbers: HashMap<Ids, usize>,
    pub moves: Vec<Moved>,
}

impl<'a> Registry<'a> {
    pub fn new(ledger: &'a Ledger, others: &'a [&'a Dialogue], released: &'a UsedIds) -> Self {
        Self { ledger, others, reserved: None, released, numbers: HashMap::default(), moves: Vec::new() }
    }

    /// The ids for all nodes of a conversation, or all choices of a node. `sibling` is any id in that owner.
    pub fn assign(&mut self, sibling: &Ids, wishes: &[Wish<'_>]) -> Vec<SmolStr> {
        let mut taken = HashSet::default();
        let mut kept = Vec::with_capacity(wishes.len());
        for wish in wishes {
            kept.push(own_id_there(wish, sibling).and_then(|id| taken.insert(id.clone()).then(|| id.clone())));
        }
        let mut ids = Vec::with_capacity(wishes.len());
        for (wish, kept) in wishes.iter().zip(kept) {
            let id =
                kept.unwrap_or_else(|| self.free_id(sibling.with_own(wanted_id(wish, sibling.kind())), &mut taken));
            if let Some(entry) = wish.entry
                && !entry.is_fresh
                && (!entry.ids.has_owner_of(sibling) || *entry.ids.own() != id)
            {
                let new = sibling.with_own(id.clone()).whole();
                self.moves.push(Moved { kind: sibling.kind(), old: entry.ids.whole(), new });
            }
            ids.push(id);
        }
        ids
    }

    fn free_id(&mut self, wanted: Ids, taken: &mut HashSet<SmolStr>) -> SmolStr {
        let reserved = self.reserved.get_or_insert_with(|| reserved(self.ledger, self.others, &wanted.dialogue));
        let number = self.numbers.entry(wanted.clone()).or_insert(1);
        let mut ids = wanted.clone();
        while reserved.contains(&ids) || self.released.0.contains(&ids) || !taken.insert(ids.own().clone()) {
            *number += 1;
            ids = wanted.with_own(format_smolstr!("{}_{number}", wanted.own()));
        }
        ids.own().clone()
    }
}

/// The id that the line has, or once had, in this owner.
fn own_id_there<'a>(wish: &Wish<'a>, sibling: &Ids) -> Option<&'a SmolStr> {
    let entry = wish.entry?;
    let ids = [&entry.ids].into_iter().chain(&entry.former_ids).find(|ids| ids.has_owner_of(sibling))?;
    (!entry.is_fresh || naming::is_suggested(ids.own(), ids.kind(), wish.name)).then(|| ids.own())
}

fn wanted_id(wish: &Wish<'_>, kind: Kind) -> SmolStr {
    match wish.entry {
        Some(entry) if !entry.is_fresh => entry.former_ids.first().unwrap_or(&entry.ids).own().clone(),
        _ => naming::suggest(wish.name).unwrap_or_else(|| kind.to_string()).into(),
    }
}

fn reserved(ledger: &Ledger, others: &[&Dialogue], dialogue: &str) -> HashSet<Ids> {
    let mut reserved: HashSet<Ids> = others.iter().flat_map(|dialogue| ids_in(dialogue)).collect();
    for (_, entry) in ledger.entries().filter(|(_, entry)| !entry.is_fresh) {
        reserved
            .extend([&entry.ids].into_iter().chain(&entry.former_ids).filter(|ids| ids.dialogue == dialogue).cloned());
    }
    reserved
}

fn ids_in(dialogue: &Dialogue) -> impl Iterator<Item = Ids> {
    dialogue.nodes.iter().enumerate().flat_map(move |(node, source)| {
        let choices = [None].into_iter().chain((0..source.choices.len()).map(Some));
        choices.map(move |choice| Ids::at(dialogue, Place { node, choice }))
    })
}
