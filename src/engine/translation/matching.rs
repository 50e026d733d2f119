//! Finds each line's entry, although the line may have been renamed, moved or reworded since the file was written.
//!
//! A wrong guess can't mislead a player: an entry for another text only ever gives a fuzzy translation.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::po::Entry;
use super::source::{Key, Source};
use crate::engine::revision::shared_letter_pairs;
use crate::engine::scene::Kind;

/// How much of a renamed line's text must be left for it to count as reworded, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.6;
/// Comparing every lost line with every spare entry takes time with their product.
const MOST_COMPARISONS: usize = 50_000;

/// What stays of a whole id in some rename or move.
type KeptPart = fn(&str) -> (&str, &str);

/// The surest sign comes first, since many lines may say "Goodbye.".
const KEPT_PARTS: [KeptPart; 5] = [
    // All of it.
    |id| (id, ""),
    // Its room or conversation is another.
    |id| ("", id.split_once('/').map_or("", |(_, rest)| rest)),
    // Its node is another.
    |id| (id.split('/').next().unwrap_or(id), own_id(id)),
    // Its own id is another.
    |id| (owner_id(id).unwrap_or_default(), ""),
    // Nothing.
    |_| ("", ""),
];

struct Matching<'a> {
    sources: &'a [Source<'a>],
    entries: &'a [Entry],
    /// The entries that have a key of ours, the most valuable first.
    keyed: Vec<(usize, Key<'a>)>,
    /// For each source.
    found: Vec<Option<usize>>,
    /// For each entry.
    is_taken: Vec<bool>,
}

/// For each source, the index of its entry.
pub(super) fn entries_of(sources: &[Source<'_>], entries: &[Entry]) -> Vec<Option<usize>> {
    let key_of = |index: usize| Some((index, key(&entries[index])?));
    let mut keyed: Vec<_> = (0..entries.len()).filter_map(key_of).collect();
    keyed.sort_by_key(|&(index, _)| (entries[index].translation().is_none(), entries[index].is_obsolete));
    let mut matching =
        Matching { sources, entries, keyed, found: vec![None; sources.len()], is_taken: vec![false; entries.len()] };
    for kept_part in KEPT_PARTS {
        matching.match_same_text(kept_part);
    }
    matching.match_keyless();
    matching.match_reworded();
    matching.match_alike();
    matching.found
}

impl<'a> Matching<'a> {
    fn match_same_text(&mut self, kept_part: KeptPart) {
        let sign = |key: Key<'a>, text: &'a str| (key.kind, key.field, kept_part(key.id), text);
        let mut spare: HashMap<_, VecDeque<usize>> = HashMap::default();
        for (entry, key) in self.spare() {
            spare.entry(sign(key, &self.entries[entry].original.text)).or_default().push_back(entry);
        }
        for (index, source) in self.lost() {
            if let Some(entry) = spare.get_mut(&sign(source.key(), source.text)).and_then(VecDeque::pop_front) {
                self.take(index, entry);
            }
        }
    }

    /// An entry without a `msgctxt`, as one written by hand, holds for every line with its text.
    fn match_keyless(&mut self) {
        let mut by_text = HashMap::default();
        for (index, entry) in self.entries.iter().enumerate() {
            if entry.original.key.is_none() && entry.original.plural.is_none() && entry.translation().is_some() {
                by_text.entry(entry.original.text.as_str()).or_insert(index);
            }
        }
        for (index, source) in self.without_work() {
            if let Some(&entry) = by_text.get(source.text) {
                self.take(index, entry);
            }
        }
    }

    /// By the key, or by the one that the line had before it or its owner was renamed. The entry may serve a line that
    /// has its old text too.
    fn match_reworded(&mut self) {
        let mut by_key = HashMap::default();
        for &(entry, key) in self.keyed.iter().filter(|&&(entry, _)| self.entries[entry].has_work()) {
            by_key.entry(key).or_insert(entry);
        }
        let former_ids = self.former_ids();
        for (index, source) in self.without_work() {
            let key = source.key();
            let former_id = former_id(&former_ids, key);
            let before_rename = former_id.as_deref().and_then(|id| by_key.get(&Key { id, ..key }));
            if let Some(entry) = before_rename.or(by_key.get(&key)).copied() {
                self.take(index, entry);
            }
        }
    }

    /// For a line that was renamed and reworded at once.
    fn match_alike(&mut self) {
        let lost = self.lost();
        let mut spare = self.spare();
        spare.retain(|&(entry, _)| self.entries[entry].has_work() && !self.entries[entry].is_obsolete);
        if lost.len().saturating_mul(spare.len()) > MOST_COMPARISONS {
            return;
        }
        let mut pairs = Vec::new();
        for &(index, source) in &lost {
            let is_same_sort = |key: &Key<'_>| key.kind == source.key().kind && key.field == source.key().field;
            for &(entry, _) in spare.iter().filter(|(_, key)| is_same_sort(key)) {
                pairs.push((shared_letter_pairs(source.text, &self.entries[entry].original.text), index, entry));
            }
        }
        pairs.retain(|&(likeness, ..)| likeness >= LEAST_LIKENESS);
        pairs.sort_by(|(one, ..), (other, ..)| other.total_cmp(one));
        for (_, index, entry) in pairs {
            if self.found[index].is_none() && !self.is_taken[entry] {
                self.take(index, entry);
            }
        }
    }

    /// From a thing's kind and id to the id that the file has for it, as the lines matched so far show.
    fn former_ids(&self) -> HashMap<(Kind, &'a str), &'a str> {
        let mut former = HashMap::default();
        for (source, entry) in self.sources.iter().zip(&self.found) {
            let Some(then) = entry.and_then(|entry| key(&self.entries[entry])) else { continue };
            let mut thing = then.kind.parse::<Kind>().ok().map(|kind| (kind, source.id.as_str(), then.id));
            // A thing's own lines come before those of what it holds, so they have the first word.
            while let Some((kind, id, former_id)) = thing {
                former.entry((kind, id)).or_insert(former_id);
                thing = kind
                    .owner()
                    .zip(owner_id(id).zip(owner_id(former_id)))
                    .map(|(kind, (id, former))| (kind, id, former));
            }
        }
        former
    }

    fn take(&mut self, source: usize, entry: usize) {
        self.found[source] = Some(entry);
        self.is_taken[entry] = true;
    }

    fn spare(&self) -> Vec<(usize, Key<'a>)> {
        self.keyed.iter().copied().filter(|&(entry, _)| !self.is_taken[entry]).collect()
    }

    fn lost(&self) -> Vec<(usize, &'a Source<'a>)> {
        self.sources.iter().enumerate().filter(|&(index, _)| self.found[index].is_none()).collect()
    }

    fn without_work(&self) -> Vec<(usize, &'a Source<'a>)> {
        let has_work = |index: usize| self.found[index].is_some_and(|entry| self.entries[entry].has_work());
        self.sources.iter().enumerate().filter(|&(index, _)| !has_work(index)).collect()
    }
}

fn key(entry: &Entry) -> Option<Key<'_>> {
    if entry.original.plural.is_some() {
        return None;
    }
    Key::parse(entry.original.key.as_deref()?)
}

/// The id that the file has for a thing, going by the thing or else by its owners.
fn former_id(former_ids: &HashMap<(Kind, &str), &str>, key: Key<'_>) -> Option<String> {
    let mut kind: Kind = key.kind.parse().ok()?;
    let mut id = key.id;
    loop {
        if let Some(former) = former_ids.get(&(kind, id)) {
            return Some(format!("{former}{}", &key.id[id.len()..]));
        }
        kind = kind.owner()?;
        id = owner_id(id)?;
    }
}

fn owner_id(id: &str) -> Option<&str> {
    id.rsplit_once('/').map(|(owner, _)| owner)
}

fn own_id(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}
