//! Where two texts of a scene differ, cut so that any mix of the two is valid JSON.
//!
//! A comparison by lines would cut through objects and strand commas. This one goes by keys and ids.

use std::ops::Range;

use indexmap::IndexMap;
use smol_str::SmolStr;

use crate::engine::edit::splice::{elements, members, offset};

/// Some bytes of our text, and what theirs has in their place.
pub(super) struct Region<'a> {
    pub ours: Range<usize>,
    pub theirs: &'a str,
}

/// In the order of the text.
pub(super) fn regions<'a>(ours: &str, theirs: &'a str) -> Vec<Region<'a>> {
    let mut pairs = Vec::new();
    compare(ours.trim(), theirs.trim(), &mut pairs);
    let place = |part: &str| offset(ours, part)..offset(ours, part) + part.len();
    pairs.into_iter().map(|(part, theirs)| Region { ours: place(part), theirs }).collect()
}

fn compare<'a, 'b>(ours: &'a str, theirs: &'b str, pairs: &mut Vec<(&'a str, &'b str)>) {
    if ours == theirs {
        return;
    }
    let is_same_shape = ours.bytes().next() == theirs.bytes().next();
    let (true, Some(our_entries), Some(their_entries)) = (is_same_shape, entries(ours), entries(theirs)) else {
        return pairs.push((ours, theirs));
    };
    // Each stretch runs from the end of one common entry to the start of the next, so it has its own commas.
    let mut our_end = 1;
    let mut their_end = 1;
    let mut expected = (0, 0);
    for (our_index, their_index) in common(&our_entries, &their_entries) {
        let our_value = our_entries[our_index];
        let their_value = their_entries[their_index];
        let our_start = offset(ours, our_value);
        let their_start = offset(theirs, their_value);
        if (our_index, their_index) != expected {
            pairs.push((&ours[our_end..our_start], &theirs[their_end..their_start]));
        }
        compare(our_value, their_value, pairs);
        our_end = our_start + our_value.len();
        their_end = their_start + their_value.len();
        expected = (our_index + 1, their_index + 1);
    }
    if (our_entries.len(), their_entries.len()) != expected {
        pairs.push((&ours[our_end..ours.len() - 1], &theirs[their_end..theirs.len() - 1]));
    }
}

/// The values by key or by id. `None` for what is only ever taken whole, such as an outcome or a rect.
fn entries(value: &str) -> Option<IndexMap<SmolStr, &str>> {
    if let Some(members) = members(value) {
        return (!members.contains_key("type")).then_some(members);
    }
    let elements = elements(value)?;
    let id_of =
        |element| if str::starts_with(element, '"') { Some(element) } else { members(element)?.get("id").copied() };
    let by_id: IndexMap<SmolStr, &str> =
        elements.iter().map(|&element| Some((id_of(element)?.into(), element))).collect::<Option<_>>()?;
    (by_id.len() == elements.len()).then_some(by_id)
}

/// The indices of the entries that both have. Where their order differs, the whole stretch is left out.
fn common(ours: &IndexMap<SmolStr, &str>, theirs: &IndexMap<SmolStr, &str>) -> Vec<(usize, usize)> {
    let pairs: Vec<(usize, usize)> =
        ours.keys().enumerate().filter_map(|(index, key)| Some((index, theirs.get_index_of(key)?))).collect();
    let mut in_order: Vec<usize> = pairs.iter().map(|&(_, theirs)| theirs).collect();
    in_order.sort_unstable();
    let is_moved = |index: &usize| pairs[*index].1 != in_order[*index];
    match ((0..pairs.len()).find(is_moved), (0..pairs.len()).rfind(is_moved)) {
        (Some(first), Some(last)) => [&pairs[..first], &pairs[last + 1..]].concat(),
        _ => pairs,
    }
}
