//! Every line that the text has had, with its ids. A deleted line stays in it, so its id is never given to another.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::names::Rules;
use crate::engine::scene::Kind;
use crate::engine::scene::draft::Dialogue;

/// Which line a line is, whatever it says and wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Tag(pub usize);

/// A node or a choice, by its position in its conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub node: usize,
    pub choice: Option<usize>,
}

/// The whole id of a node or a choice.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Ids {
    pub dialogue: SmolStr,
    pub node: SmolStr,
    pub choice: Option<SmolStr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub ids: Ids,
    /// Those that it had elsewhere, the oldest first. It gets them again if it is moved back.
    pub former_ids: Vec<Ids>,
    /// Whether it was typed here and never saved. No save holds such a line, so its id may follow its words.
    pub is_fresh: bool,
    pub words: SmolStr,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Role {
    Speech { is_start: bool },
    Choice(ChoiceRole),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ChoiceRole {
    pub owner: Tag,
    pub rules: Rules,
    pub next: Option<Tag>,
    /// It is still known while the reply is being typed again.
    pub last_reply: Option<Tag>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Ledger(Vec<Arc<Entry>>);

/// The tag of each node of a conversation, with those of its choices.
pub(super) type Tags<T = Tag> = Vec<(T, Vec<T>)>;

impl Ledger {
    pub fn get(&self, tag: Tag) -> Option<&Entry> {
        self.0.get(tag.0).map(Arc::as_ref)
    }

    /// The first tag that isn't in use.
    pub fn end(&self) -> usize {
        self.0.len()
    }

    /// New tags must be entered in their order.
    pub fn set(&mut self, tag: Tag, entry: Entry) {
        match self.0.get_mut(tag.0) {
            Some(known) if **known == entry => {}
            Some(known) => *known = Arc::new(entry),
            None => self.0.push(Arc::new(entry)),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (Tag, &Entry)> {
        self.0.iter().enumerate().map(|(index, entry)| (Tag(index), entry.as_ref()))
    }

    /// Enters a conversation as it is in a draft. What is known under its ids keeps its tag.
    pub fn enter(&mut self, dialogue: &Dialogue) -> Tags {
        let ours = self.entries().filter(|(_, entry)| entry.ids.dialogue == dialogue.id);
        let mut known: HashMap<Ids, Tag> = ours.map(|(tag, entry)| (entry.ids.clone(), tag)).collect();
        let mut end = self.end();
        let mut tag_of = |ids: Ids| known.remove(&ids).unwrap_or_else(|| take_next(&mut end));
        let mut tags = Tags::new();
        for (index, node) in dialogue.nodes.iter().enumerate() {
            let tag = tag_of(Ids::at(dialogue, Place { node: index, choice: None }));
            let places = (0..node.choices.len()).map(|choice| Place { node: index, choice: Some(choice) });
            tags.push((tag, places.map(|place| tag_of(Ids::at(dialogue, place))).collect()));
        }
        self.update(dialogue, &tags, false);
        tags
    }

    /// Notes what the tags stand for now. New ones must come in their order.
    pub fn update(&mut self, dialogue: &Dialogue, tags: &Tags, are_new_ones_fresh: bool) {
        let tag_of: HashMap<&str, Tag> =
            dialogue.nodes.iter().zip(tags).map(|(node, (tag, _))| (node.id.as_str(), *tag)).collect();
        for (index, (node, (owner, choice_tags))) in dialogue.nodes.iter().zip(tags).enumerate() {
            let ids = Ids::at(dialogue, Place { node: index, choice: None });
            let role = Role::Speech { is_start: node.id == dialogue.start };
            self.note(*owner, ids.clone(), &node.text, role, are_new_ones_fresh);
            for (choice, &tag) in node.choices.iter().zip(choice_tags) {
                let next = choice.next.as_deref().and_then(|id| tag_of.get(id)).copied();
                let last_reply = next.or_else(|| self.get(tag)?.choice()?.last_reply);
                let rules =
                    Rules { once: choice.once, requires: choice.requires.clone(), effects: choice.effects.clone() };
                let role = Role::Choice(ChoiceRole { owner: *owner, rules, next, last_reply });
                let ids = Ids { choice: Some(choice.id.clone()), ..ids.clone() };
                self.note(tag, ids, &choice.text, role, are_new_ones_fresh);
            }
        }
    }

    fn note(&mut self, tag: Tag, ids: Ids, words: &SmolStr, role: Role, is_fresh_if_new: bool) {
        let known = self.get(tag);
        let is_fresh = known.map_or(is_fresh_if_new, |known| known.is_fresh);
        let mut former_ids = known.map(|known| known.former_ids.clone()).unwrap_or_default();
        if let Some(known) = known
            && !is_fresh
            && known.ids != ids
            && !former_ids.contains(&known.ids)
        {
            former_ids.push(known.ids.clone());
        }
        self.set(tag, Entry { ids, former_ids, is_fresh, words: words.clone(), role });
    }

    /// Lines that are in the scene's file keep their ids from now on.
    pub fn note_saved(&mut self, saved: &Dialogue) {
        let is_suspect = |entry: &Entry| entry.is_fresh && entry.ids.dialogue == saved.id;
        if !self.0.iter().any(|entry| is_suspect(entry)) {
            return;
        }
        let nodes: HashMap<&SmolStr, _> = saved.nodes.iter().map(|node| (&node.id, node)).collect();
        for entry in self.0.iter_mut().filter(|entry| is_suspect(entry)) {
            let Some(node) = nodes.get(&entry.ids.node) else { continue };
            if entry.ids.choice.as_ref().is_none_or(|id| node.choices.iter().any(|choice| choice.id == *id)) {
                Arc::make_mut(entry).is_fresh = false;
            }
        }
    }

    pub fn rename_dialogue(&mut self, old: &str, new: &SmolStr) {
        for entry in self.0.iter_mut().filter(|entry| entry.ids.dialogue == old) {
            Arc::make_mut(entry).ids.dialogue = new.clone();
        }
    }
}

pub(super) fn take_next(end: &mut usize) -> Tag {
    *end += 1;
    Tag(*end - 1)
}

impl Place {
    pub(super) fn among(self, tags: &Tags) -> Option<Tag> {
        let (node, choices) = tags.get(self.node)?;
        self.choice.map_or(Some(*node), |choice| choices.get(choice).copied())
    }
}

impl Entry {
    pub fn choice(&self) -> Option<&ChoiceRole> {
        match &self.role {
            Role::Choice(choice) => Some(choice),
            Role::Speech { .. } => None,
        }
    }
}

impl Ids {
    pub fn at(dialogue: &Dialogue, place: Place) -> Self {
        let node = &dialogue.nodes[place.node];
        let choice = place.choice.map(|choice| node.choices[choice].id.clone());
        Self { dialogue: dialogue.id.clone(), node: node.id.clone(), choice }
    }

    pub fn kind(&self) -> Kind {
        if self.choice.is_some() { Kind::Choice } else { Kind::Node }
    }

    pub fn own(&self) -> &SmolStr {
        self.choice.as_ref().unwrap_or(&self.node)
    }

    /// The same kind of thing in the same owner.
    pub fn with_own(&self, id: SmolStr) -> Self {
        match self.choice {
            Some(_) => Self { choice: Some(id), ..self.clone() },
            None => Self { node: id, ..self.clone() },
        }
    }

    pub fn has_owner_of(&self, other: &Self) -> bool {
        self.dialogue == other.dialogue
            && self.kind() == other.kind()
            && (self.choice.is_none() || self.node == other.node)
    }

    pub fn whole(&self) -> String {
        match &self.choice {
            Some(choice) => format!("{}/{}/{choice}", self.dialogue, self.node),
            None => format!("{}/{}", self.dialogue, self.node),
        }
    }
}
