//! What can't be merged without asking.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;
use smol_str::{SmolStr, format_smolstr};

use super::three::Three;
use crate::engine::edit::{Field, Spot};
use crate::engine::scene::{Draft, Kind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The keys and ids that lead to it, by which it is settled.
    pub place: String,
    pub kind: ClashKind,
    /// What it is about, in the game's own names.
    pub subject: String,
    pub ours: String,
    pub theirs: String,
    /// The side that has the thing if only one does, and else ours.
    pub safest: Keep,
    pub(super) path: Path,
}

impl Clash {
    /// The thing that it is about, or the nearest owner of it that the draft has.
    pub fn nearest_in(&self, draft: &Draft) -> Spot {
        let found = (0..=self.path.len()).rev().find_map(|length| follow(draft, &self.path[..length]));
        found.map_or(Spot::Game, |(spot, _)| spot)
    }

    /// The text that it is about, if that is all.
    pub fn text_in<'a>(&self, draft: &'a Draft) -> Option<(Spot, Field, &'a SmolStr)> {
        let (spot, [key]) = follow(draft, &self.path)? else { return None };
        let (field, text) = draft.texts(spot).into_iter().find(|&(field, _)| key == <&str>::from(field))?;
        Some((spot, field, text))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ClashKind {
    /// Both sides changed one value.
    Changed,
    /// Both sides added something under one id.
    AddedTwice,
    /// One side deleted what the other changed or renamed.
    DeletedAndChanged,
    /// One side deleted what the other has a new use for.
    DeletedAndUsed,
    /// Only one side has it, and nothing says whether it was added or deleted.
    OneSided,
    /// Both sides reordered one list.
    Order,
    /// Between them, the sides took away every way out of a line, or every ending.
    NoneLeft,
}

/// Which version stands at a clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The editor, or the branch that is checked out.
    Ours,
    /// The file, or the branch that is being merged in.
    Theirs,
    /// For what was added twice: theirs gets another id. At any other clash it means ours.
    Both,
}

/// The keys and ids that lead to a part, such as `rooms`, `yard`, `name`.
pub(super) type Path = Vec<SmolStr>;

pub(super) fn path_to(draft: &Draft, spot: Spot) -> Path {
    let (Some((owner, kind, _)), Some(id)) = (spot.parts(), draft.id_at(spot)) else { return Path::new() };
    [path_to(draft, owner), vec![format_smolstr!("{kind}s"), id.clone()]].concat()
}

/// The last thing on a path, and the keys that are left.
pub(super) fn follow<'a>(draft: &Draft, path: &'a [SmolStr]) -> Option<(Spot, &'a [SmolStr])> {
    let mut spot = Spot::Game;
    let mut rest = path;
    while let [key, id, deeper @ ..] = rest
        && let Some(kind) = kind_of_list(key)
    {
        spot = draft.spots(spot, kind).find(|&child| draft.id_at(child) == Some(id))?;
        rest = deeper;
    }
    Some((spot, rest))
}

pub(super) fn kind_of_list(key: &str) -> Option<Kind> {
    key.strip_suffix('s')?.parse().ok()
}

/// A clash before it is put in words. What a side lacks is null.
pub(super) struct Found {
    pub path: Path,
    pub kind: ClashKind,
    pub versions: Three<Value>,
}

impl Found {
    pub fn place(&self) -> String {
        self.path.join(" › ")
    }
}

/// Notes each clash once, and has it settled.
pub(super) struct Clashes<'a> {
    choose: &'a dyn Fn(&str) -> Keep,
    found: IndexMap<String, Found>,
}

impl<'a> Clashes<'a> {
    pub fn new(choose: &'a dyn Fn(&str) -> Keep) -> Self {
        Self { choose, found: IndexMap::new() }
    }

    /// Returns whether theirs stands.
    pub fn ask<T: Serialize>(&mut self, path: Path, kind: ClashKind, versions: Three<&T>) -> bool {
        let versions = versions.map(|version| serde_json::to_value(version).unwrap_or_default());
        let found = Found { path, kind, versions };
        let place = found.place();
        let keep = (self.choose)(&place);
        self.found.entry(place).or_insert(found);
        keep == Keep::Theirs
    }

    /// The version that stands.
    pub fn pick<T: Serialize>(&mut self, path: Path, kind: ClashKind, versions: Three<T>) -> T {
        if self.ask(path, kind, versions.as_ref()) { versions.theirs } else { versions.ours }
    }

    /// What both sides added under one id, and is to be kept from both.
    pub fn kept_twice(&self) -> Vec<Path> {
        let twice = self.found.iter().filter(|(_, found)| found.kind == ClashKind::AddedTwice);
        twice.filter(|(place, _)| (self.choose)(place) == Keep::Both).map(|(_, found)| found.path.clone()).collect()
    }

    pub fn into_found(self) -> impl Iterator<Item = Found> {
        self.found.into_values()
    }
}
