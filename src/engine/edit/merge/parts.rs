//! Merges the fields and the lists of a draft. Only a thing that both sides changed is looked into.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use smol_str::SmolStr;

use super::clash::{ClashKind, Clashes, Path};
use super::three::Three;
use crate::engine::scene::Draft;
use crate::engine::scene::draft::{Choice, Dialogue, Node, Room};

/// With `may_be_deleted`, a thing that only one side has is a clash where there is no base.
pub(super) fn merge(drafts: Three<&Draft>, may_be_deleted: bool, clashes: &mut Clashes<'_>) -> Draft {
    let mut merger = Merger { path: Path::new(), may_be_deleted, clashes };
    Draft {
        format_version: drafts.ours.format_version,
        game_id: merger.field("game_id", drafts.map(|it| &it.game_id)),
        title: merger.field("title", drafts.map(|it| &it.title)),
        start_room: merger.field("start_room", drafts.map(|it| &it.start_room)),
        items: merger.shared_list("items", drafts.map(|it| &it.items), |it| &it.id, Merger::key_by_key),
        flags: merger.shared_list("flags", drafts.map(|it| &it.flags), |id| id, Merger::key_by_key),
        rooms: merger.shared_list("rooms", drafts.map(|it| &it.rooms), |it| &it.id, Merger::room),
        dialogues: merger.shared_list("dialogues", drafts.map(|it| &it.dialogues), |it| &it.id, Merger::dialogue),
        endings: merger.shared_list("endings", drafts.map(|it| &it.endings), |it| &it.id, Merger::key_by_key),
    }
}

trait Part: Clone + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned> Part for T {}

struct Merger<'a, 'b> {
    /// To the part being merged.
    path: Path,
    may_be_deleted: bool,
    clashes: &'a mut Clashes<'b>,
}

impl Merger<'_, '_> {
    fn room(&mut self, rooms: Three<&Arc<Room>>) -> Arc<Room> {
        Arc::new(Room {
            id: rooms.ours.id.clone(),
            name: self.field("name", rooms.map(|it| &it.name)),
            description: self.field("description", rooms.map(|it| &it.description)),
            color: self.field("color", rooms.map(|it| &it.color)),
            hotspots: self.list("hotspots", rooms.map(|it| &it.hotspots), |it| &it.id, Self::key_by_key),
        })
    }

    fn dialogue(&mut self, dialogues: Three<&Arc<Dialogue>>) -> Arc<Dialogue> {
        Arc::new(Dialogue {
            id: dialogues.ours.id.clone(),
            start: self.field("start", dialogues.map(|it| &it.start)),
            nodes: self.list("nodes", dialogues.map(|it| &it.nodes), |it| &it.id, Self::node),
        })
    }

    fn node(&mut self, nodes: Three<&Node>) -> Node {
        let mut node = Node {
            id: nodes.ours.id.clone(),
            speaker: self.field("speaker", nodes.map(|it| &it.speaker)),
            text: self.field("text", nodes.map(|it| &it.text)),
            choices: self.list("choices", nodes.map(|it| &it.choices), |it| &it.id, Self::key_by_key),
        };
        if exit_of(&node).is_none()
            && let (Some(ours), Some(theirs)) = (exit_of(nodes.ours), exit_of(nodes.theirs))
        {
            let exit = self.clash("exit", ClashKind::NoneLeft, Three { base: None, ours, theirs }).clone();
            match node.choices.iter_mut().find(|choice| choice.id == exit.id) {
                Some(choice) => *choice = Choice { once: false, requires: Vec::new(), next: None, ..choice.clone() },
                None => node.choices.push(exit),
            }
        }
        node
    }

    /// For a thing that holds no others.
    fn key_by_key<T: Part>(&mut self, things: Three<&T>) -> T {
        let values = things.map(|thing| serde_json::to_value(thing).unwrap_or_default());
        let mut merged = Map::new();
        for key in values.ours.as_object().into_iter().flat_map(Map::keys) {
            merged.insert(key.clone(), self.field(key, values.as_ref().map(|value| &value[key])));
        }
        // Each value is taken whole, so the shape holds.
        serde_json::from_value(Value::Object(merged)).unwrap_or_else(|_| things.ours.clone())
    }

    /// A value that is only ever taken whole.
    fn field<T: Part>(&mut self, key: &str, values: Three<&T>) -> T {
        values.agreed().unwrap_or_else(|| self.clash(key, ClashKind::Changed, values)).clone()
    }

    fn shared_list<T: Part + Eq>(
        &mut self,
        key: &str,
        lists: Three<&Arc<Vec<T>>>,
        id: fn(&T) -> &SmolStr,
        both_changed: fn(&mut Self, Three<&T>) -> T,
    ) -> Arc<Vec<T>> {
        match lists.agreed() {
            Some(agreed) => agreed.clone(),
            None => Arc::new(self.list(key, lists.map(|list| &**list), id, both_changed)),
        }
    }

    /// A list in which an id comes twice is taken whole.
    fn list<T: Part>(
        &mut self,
        key: &str,
        lists: Three<&Vec<T>>,
        id: fn(&T) -> &SmolStr,
        both_changed: fn(&mut Self, Three<&T>) -> T,
    ) -> Vec<T> {
        let Some(by_ids) = lists.map(|list| by_id(list, id)).all() else { return self.field(key, lists) };
        let order = self.order(key, by_ids.as_ref());
        self.path.push(key.into());
        let mut merged = Vec::new();
        for id in order {
            merged.extend(self.entry(id, by_ids.as_ref().map(|list| list.get(id).copied()), both_changed));
        }
        self.path.pop();
        merged
    }

    /// Something that a side may have added or deleted.
    fn entry<T: Part>(
        &mut self,
        id: &str,
        versions: Three<Option<&T>>,
        both_changed: fn(&mut Self, Three<&T>) -> T,
    ) -> Option<T> {
        if let Some(agreed) = versions.agreed() {
            return agreed.cloned();
        }
        if let Some(all) = versions.all() {
            self.path.push(id.into());
            let merged = both_changed(self, all);
            self.path.pop();
            return Some(merged);
        }
        let kind = match versions.base {
            Some(Some(_)) => ClashKind::DeletedAndChanged,
            Some(None) => ClashKind::AddedTwice,
            None if self.may_be_deleted => ClashKind::OneSided,
            None => return versions.ours.or(versions.theirs).cloned(),
        };
        self.clash(id, kind, versions).cloned()
    }

    /// The order of the side that changed it, with what only the other side has after its neighbour there.
    fn order<'a, T>(&mut self, key: &str, lists: Three<&IndexMap<&'a str, T>>) -> Vec<&'a str> {
        let is_common = |id: &&str| lists.map(|list| list.get(id)).all().is_some();
        let common = lists.map(|list| list.keys().copied().filter(is_common).collect::<Vec<_>>());
        let settled = match common.as_ref().agreed() {
            Some(agreed) => agreed.clone(),
            None => place_by_place(&common).unwrap_or_else(|| self.clash(key, ClashKind::Order, common.clone())),
        };
        let is_ours_leading = settled == common.ours && settled != common.theirs;
        let [leading, other] = if is_ours_leading { [lists.ours, lists.theirs] } else { [lists.theirs, lists.ours] };
        let mut settled = settled.into_iter();
        let mut order: IndexMap<&str, usize> = IndexMap::new();
        for (rank, &id) in (1..).zip(leading.keys()) {
            order.insert(if is_common(&id) { settled.next().unwrap_or(id) } else { id }, rank);
        }
        let mut neighbour = 0;
        for &id in other.keys() {
            neighbour = *order.entry(id).or_insert(neighbour);
        }
        order.sort_by_key(|_, &rank| rank);
        order.into_keys().collect()
    }

    fn clash<T: Serialize>(&mut self, name: &str, kind: ClashKind, versions: Three<T>) -> T {
        self.clashes.pick([self.path.as_slice(), &[name.into()]].concat(), kind, versions)
    }
}

fn exit_of(node: &Node) -> Option<&Choice> {
    node.choices.iter().find(|choice| !choice.once && choice.requires.is_empty() && choice.next.is_none())
}

/// `None` if an id comes twice.
fn by_id<T>(list: &[T], id: fn(&T) -> &SmolStr) -> Option<IndexMap<&str, &T>> {
    let entries: IndexMap<_, _> = list.iter().map(|entry| (id(entry).as_str(), entry)).collect();
    (entries.len() == list.len()).then_some(entries)
}

/// Both new orders at once, if the sides moved things in different stretches of the list.
fn place_by_place<'a>(orders: &Three<Vec<&'a str>>) -> Option<Vec<&'a str>> {
    let at = |index: usize| orders.as_ref().map(|order| order[index]).agreed();
    let merged: Vec<&str> = (0..orders.ours.len()).map(at).collect::<Option<_>>()?;
    let has_each_once = merged.iter().collect::<HashSet<_>>().len() == merged.len();
    has_each_once.then_some(merged)
}
