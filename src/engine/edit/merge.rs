//! Merges two edits of one draft, by id.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use crate::engine::problem::words;
use crate::engine::scene::Draft;

/// A place where both sides changed the same thing, differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    pub place: String,
    pub ours: String,
    pub theirs: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The editor.
    Ours,
    /// The file.
    Theirs,
}

struct Merger<'a> {
    choices: &'a [Side],
    clashes: Vec<Clash>,
}

/// The merged draft and the clashes. `choices` settles them in order, and ours stands where it says nothing.
pub fn merge(base: &Draft, ours: &Draft, theirs: &Draft, choices: &[Side]) -> (Draft, Vec<Clash>) {
    let [base, mine, other] = [base, ours, theirs].map(|draft| serde_json::to_value(draft).ok());
    let mut merger = Merger { choices, clashes: Vec::new() };
    let merged = merger.value("", [base.as_ref(), mine.as_ref(), other.as_ref()]);
    // Things are only ever taken whole or merged key by key, so the shape holds.
    (merged.and_then(|value| serde_json::from_value(value).ok()).unwrap_or_else(|| ours.clone()), merger.clashes)
}

/// A list of things by id, or of flags. `None` for any other value, and where an id comes twice.
fn by_id(value: &Value) -> Option<IndexMap<&str, &Value>> {
    let list = value.as_array()?;
    let entries = list.iter().map(|entry| Some((entry.get("id").unwrap_or(entry).as_str()?, entry)));
    entries.collect::<Option<IndexMap<_, _>>>().filter(|entries| entries.len() == list.len())
}

impl Merger<'_> {
    fn value(&mut self, place: &str, [base, ours, theirs]: [Option<&Value>; 3]) -> Option<Value> {
        if ours == theirs || theirs == base {
            return ours.cloned();
        }
        if ours == base {
            return theirs.cloned();
        }
        let inside = |name: &str| if place.is_empty() { name.to_owned() } else { format!("{place} › {name}") };
        if let (Some(base), Some(ours), Some(theirs)) = (base, ours, theirs) {
            if let Some(keys) = ours.as_object().filter(|object| !object.contains_key("type")).map(Map::keys) {
                let member = |key: &String| {
                    Some((key.clone(), self.value(&inside(key), [base, ours, theirs].map(|it| it.get(key)))?))
                };
                return Some(Value::Object(keys.filter_map(member).collect()));
            }
            if let [Some(base), Some(ours), Some(theirs)] = [base, ours, theirs].map(by_id) {
                let entry =
                    |id: &str| self.value(&inside(id), [&base, &ours, &theirs].map(|list| list.get(id).copied()));
                return Some(Value::Array(order(&base, &ours, &theirs).into_iter().filter_map(entry).collect()));
            }
        }
        let shown = |value: Option<&Value>| match value {
            None => "(deleted)".to_owned(),
            Some(Value::String(text)) => words::clip(text, 400).into_owned(),
            Some(other) => words::clip(&other.to_string(), 400).into_owned(),
        };
        let choice = self.choices.get(self.clashes.len());
        self.clashes.push(Clash { place: place.to_owned(), ours: shown(ours), theirs: shown(theirs) });
        if choice == Some(&Side::Theirs) { theirs } else { ours }.cloned()
    }
}

/// The order of the side that changed it, with what only the other side has after its neighbour there.
fn order<'a, T>(
    base: &IndexMap<&'a str, T>,
    ours: &IndexMap<&'a str, T>,
    theirs: &IndexMap<&'a str, T>,
) -> Vec<&'a str> {
    let is_as_before = ours.keys().filter_map(|id| base.get_index_of(id)).is_sorted();
    let (leading, other) = if is_as_before { (theirs, ours) } else { (ours, theirs) };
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
