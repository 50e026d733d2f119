//! Merges two edits of one draft, by id.
//!
//! It runs on each keystroke while a clash is pending. So only a thing that both sides changed is converted to JSON,
//! and the rest is compared as it is, which for the parts that drafts share is a comparison of addresses.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use smol_str::SmolStr;

use crate::engine::problem::words;
use crate::engine::scene::Draft;
use crate::engine::scene::draft::{Dialogue, Room};

const LONGEST_SHOWN: usize = 400;

/// A place where both sides changed the same thing, differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    pub place: String,
    pub ours: String,
    pub theirs: String,
}

/// Which version stands at a clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The editor.
    Ours,
    /// The file.
    Theirs,
}

/// The merged draft and the clashes. `choose` settles each clash, by its place.
pub fn merge(base: &Draft, ours: &Draft, theirs: &Draft, choose: impl Fn(&str) -> Keep) -> (Draft, Vec<Clash>) {
    let mut merger = Merger { choose: &choose, path: Vec::new(), clashes: Vec::new() };
    let drafts = Three { base, ours, theirs };
    let merged = Draft {
        format_version: ours.format_version,
        game_id: merger.field("game_id", drafts.map(|it| &it.game_id)),
        title: merger.field("title", drafts.map(|it| &it.title)),
        start_room: merger.field("start_room", drafts.map(|it| &it.start_room)),
        items: merger.shared_list("items", drafts.map(|it| &it.items), |it| &it.id, Merger::as_json),
        flags: merger.shared_list("flags", drafts.map(|it| &it.flags), |id| id, Merger::as_json),
        rooms: merger.shared_list("rooms", drafts.map(|it| &it.rooms), |it| &it.id, Merger::room),
        dialogues: merger.shared_list("dialogues", drafts.map(|it| &it.dialogues), |it| &it.id, Merger::dialogue),
        endings: merger.shared_list("endings", drafts.map(|it| &it.endings), |it| &it.id, Merger::as_json),
    };
    (merged, merger.clashes)
}

impl Draft {
    /// Makes a draft that was just read share each part that `other` has too.
    pub(super) fn share_with(&mut self, other: &Self) {
        share_entries(&mut self.rooms, &other.rooms, |room| &room.id);
        share_entries(&mut self.dialogues, &other.dialogues, |dialogue| &dialogue.id);
        share(&mut self.items, &other.items);
        share(&mut self.flags, &other.flags);
        share(&mut self.endings, &other.endings);
    }
}

fn share<T: Eq>(ours: &mut Arc<T>, other: &Arc<T>) {
    if ours == other {
        *ours = other.clone();
    }
}

fn share_entries<T: Eq>(ours: &mut Arc<Vec<Arc<T>>>, others: &Arc<Vec<Arc<T>>>, id: fn(&T) -> &SmolStr) {
    let by_id: HashMap<&SmolStr, &Arc<T>> = others.iter().map(|other| (id(other), other)).collect();
    for entry in Arc::make_mut(ours) {
        if let Some(other) = by_id.get(id(entry)) {
            share(entry, other);
        }
    }
    share(ours, others);
}

/// One part of a draft, in its three versions.
#[derive(Clone, Copy)]
struct Three<T> {
    base: T,
    ours: T,
    theirs: T,
}

impl<T> Three<T> {
    fn map<U>(self, part: impl Fn(T) -> U) -> Three<U> {
        Three { base: part(self.base), ours: part(self.ours), theirs: part(self.theirs) }
    }

    fn as_ref(&self) -> Three<&T> {
        Three { base: &self.base, ours: &self.ours, theirs: &self.theirs }
    }
}

impl<T> Three<Option<T>> {
    fn all(self) -> Option<Three<T>> {
        Some(Three { base: self.base?, ours: self.ours?, theirs: self.theirs? })
    }
}

impl<T: PartialEq> Three<T> {
    /// The merged version, unless both sides changed it differently.
    fn agreed(self) -> Option<T> {
        if self.theirs == self.base || self.ours == self.theirs {
            return Some(self.ours);
        }
        (self.ours == self.base).then_some(self.theirs)
    }
}

trait Part: Clone + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned> Part for T {}

struct Merger<'a> {
    choose: &'a dyn Fn(&str) -> Keep,
    /// The keys and ids that lead to the part being merged.
    path: Vec<SmolStr>,
    clashes: Vec<Clash>,
}

impl Merger<'_> {
    fn room(&mut self, rooms: Three<&Arc<Room>>) -> Arc<Room> {
        Arc::new(Room {
            id: rooms.ours.id.clone(),
            name: self.field("name", rooms.map(|it| &it.name)),
            description: self.field("description", rooms.map(|it| &it.description)),
            color: self.field("color", rooms.map(|it| &it.color)),
            hotspots: self.list("hotspots", rooms.map(|it| &it.hotspots), |it| &it.id, Self::as_json),
        })
    }

    fn dialogue(&mut self, dialogues: Three<&Arc<Dialogue>>) -> Arc<Dialogue> {
        Arc::new(Dialogue {
            id: dialogues.ours.id.clone(),
            start: self.field("start", dialogues.map(|it| &it.start)),
            nodes: self.list("nodes", dialogues.map(|it| &it.nodes), |it| &it.id, Self::as_json),
        })
    }

    /// A value that is only ever taken whole.
    fn field<T: Part>(&mut self, key: &str, values: Three<&T>) -> T {
        match values.agreed() {
            Some(agreed) => agreed.clone(),
            None => self.inside(key, |merger| merger.clash(values)).clone(),
        }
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
        match lists.map(|list| by_id(list, |entry| Some(id(entry)))).all() {
            Some(entries) => self.inside(key, |merger| merger.entries(entries.as_ref(), both_changed)),
            None => self.field(key, lists),
        }
    }

    fn entries<T: Part>(
        &mut self,
        lists: Three<&IndexMap<&str, &T>>,
        both_changed: fn(&mut Self, Three<&T>) -> T,
    ) -> Vec<T> {
        let mut merged = Vec::new();
        for id in order(lists) {
            merged.extend(self.entry(id, lists.map(|list| list.get(id).copied()), both_changed));
        }
        merged
    }

    /// Something that a side may have added or deleted.
    fn entry<T: Part>(
        &mut self,
        name: &str,
        versions: Three<Option<&T>>,
        both_changed: fn(&mut Self, Three<&T>) -> T,
    ) -> Option<T> {
        if let Some(agreed) = versions.agreed() {
            return agreed.cloned();
        }
        self.inside(name, |merger| match versions.all() {
            Some(all) => Some(both_changed(merger, all)),
            None => merger.clash(versions).cloned(),
        })
    }

    fn as_json<T: Part>(&mut self, things: Three<&T>) -> T {
        let values = things.map(|thing| serde_json::to_value(thing).unwrap_or_default());
        // Values are only ever taken whole or merged key by key, so the shape holds.
        serde_json::from_value(self.json(values.as_ref())).unwrap_or_else(|_| things.ours.clone())
    }

    fn json(&mut self, values: Three<&Value>) -> Value {
        // An outcome's other keys depend on its type.
        if let Some(object) = values.ours.as_object()
            && !object.contains_key("type")
        {
            let mut merged = Map::new();
            for key in object.keys() {
                if let Some(member) = self.entry(key, values.map(|value| value.get(key)), Self::json) {
                    merged.insert(key.clone(), member);
                }
            }
            return Value::Object(merged);
        }
        match values.map(|value| by_id(value.as_array()?, |entry| entry.get("id")?.as_str())).all() {
            Some(lists) => Value::Array(self.entries(lists.as_ref(), Self::json)),
            None => self.clash(values).clone(),
        }
    }

    fn clash<T: Serialize>(&mut self, versions: Three<T>) -> T {
        let place = self.path.join(" › ");
        let keep = (self.choose)(&place);
        self.clashes.push(Clash { place, ours: shown(&versions.ours), theirs: shown(&versions.theirs) });
        if keep == Keep::Ours { versions.ours } else { versions.theirs }
    }

    fn inside<T>(&mut self, name: &str, merge: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(name.into());
        let merged = merge(self);
        self.path.pop();
        merged
    }
}

fn shown(version: &impl Serialize) -> String {
    match serde_json::to_value(version).unwrap_or_default() {
        Value::Null => "(deleted)".to_owned(),
        Value::String(text) => words::clip(&text, LONGEST_SHOWN).into_owned(),
        other => words::clip(&other.to_string(), LONGEST_SHOWN).into_owned(),
    }
}

/// `None` if an entry has no id, or an id comes twice.
fn by_id<'a, T>(list: &'a [T], id: impl Fn(&'a T) -> Option<&'a str>) -> Option<IndexMap<&'a str, &'a T>> {
    let entries: IndexMap<_, _> = list.iter().map(|entry| Some((id(entry)?, entry))).collect::<Option<_>>()?;
    (entries.len() == list.len()).then_some(entries)
}

/// The order of the side that changed it, with what only the other side has after its neighbour there.
fn order<'a, T>(Three { base, ours, theirs }: Three<&IndexMap<&'a str, T>>) -> Vec<&'a str> {
    let is_ours_as_before = ours.keys().filter_map(|id| base.get_index_of(id)).is_sorted();
    let (leading, other) = if is_ours_as_before { (theirs, ours) } else { (ours, theirs) };
    let mut ranked: Vec<(usize, &str)> = (1..).zip(leading.keys().copied()).collect();
    let mut neighbour = 0;
    for &id in other.keys() {
        match leading.get_index_of(id) {
            Some(index) => neighbour = index + 1,
            None => ranked.push((neighbour, id)),
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, id)| id).collect()
}
