use std::collections::BTreeMap;

use serde_json::value::RawValue;
use smol_str::SmolStr;

use crate::engine::problem::{Positions, Problem, Segment};

/// Gives each problem that has a JSON path the line and column of that value in `text`.
///
/// Where the text has no such value (a key left out, an object written as an array), it is the nearest one above.
pub fn locate(text: &str, problems: &mut [Problem]) {
    let Ok(root) = serde_json::from_str::<&RawValue>(text) else { return };
    let mut wanted: Vec<Wanted<'_>> =
        problems.iter().enumerate().filter_map(|(index, problem)| Some((&*problem.path.as_ref()?.0, index))).collect();
    wanted.sort();

    let mut found = Vec::new();
    descend(root.get(), &wanted, 0, &mut found);
    found.sort_unstable();
    let mut positions = Positions::new(text);
    for (address, index) in found {
        problems[index].position = Some(Box::new(positions.at(address - text.as_ptr().addr())));
    }
}

/// A path, and the index of its problem.
type Wanted<'a> = (&'a [Segment], usize);

/// Raw values are slices of the text, so their addresses are their places. Each level is split once, however
/// many problems lie below it.
fn descend(value: &str, wanted: &[Wanted<'_>], depth: usize, found: &mut Vec<(usize, usize)>) {
    let (mut elements, mut members) = (Vec::<&RawValue>::new(), BTreeMap::<SmolStr, &RawValue>::new());
    if wanted.last().is_some_and(|(path, _)| path.len() > depth) {
        elements = serde_json::from_str(value).unwrap_or_default();
        members = serde_json::from_str(value).unwrap_or_default();
    }
    for group in wanted.chunk_by(|a, b| a.0.get(depth) == b.0.get(depth)) {
        let child = group[0].0.get(depth).and_then(|segment| match segment {
            Segment::Index(index) => elements.get(*index),
            Segment::Key(key) => members.get(key),
        });
        match child {
            Some(child) => descend(child.get(), group, depth + 1, found),
            None => found.extend(group.iter().map(|&(_, index)| (value.as_ptr().addr(), index))),
        }
    }
}
