//! From JSON paths to lines and columns.
//!
//! A raw value is a slice of the text, so its address gives its place.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::engine::problem::{Fault, Positions, Problem, Segment};

/// Gives each problem that has a JSON path the line and column of that value in `text`.
///
/// Where the text has no such value (a key left out, an object written as an array), it is the nearest one above.
/// A repeated key is placed where it comes again.
pub fn locate(text: &str, problems: &mut [Problem]) {
    let Ok(root) = serde_json::from_str::<&RawValue>(text) else { return };
    let mut wanted = Vec::new();
    for (index, problem) in problems.iter().enumerate() {
        if let Some(path) = &problem.path {
            let is_repeat = matches!(problem.fault(), Some(Fault::RepeatedKey { .. }));
            wanted.push(Wanted { path: &path.0, problem: index, is_repeat });
        }
    }
    wanted.sort_by_key(|wanted| wanted.path);

    let mut found = Vec::new();
    descend(root.get(), &wanted, 0, &mut found);
    found.sort_unstable_by_key(|found| found.address);
    let mut positions = Positions::new(text);
    for Found { problem, address } in found {
        problems[problem].position = Some(Box::new(positions.at(address - text.as_ptr().addr())));
    }
}

struct Wanted<'a> {
    path: &'a [Segment],
    problem: usize,
    is_repeat: bool,
}

struct Found {
    problem: usize,
    address: usize,
}

/// `wanted` is sorted, and all of it lies in `value`. Each level is read once, however many problems lie below it.
fn descend(value: &str, wanted: &[Wanted<'_>], depth: usize, found: &mut Vec<Found>) {
    let segments = wanted.iter().filter_map(|wanted| wanted.path.get(depth));
    let mut children = Children(segments.map(|segment| (segment.clone(), Child::default())).collect());
    if !children.0.is_empty() {
        // This fails for a value that is no list or object, which has no children.
        serde_json::Deserializer::from_str(value).deserialize_any(&mut children).ok();
    }
    for group in wanted.chunk_by(|a, b| a.path.get(depth) == b.path.get(depth)) {
        let first = &group[0];
        let child = first.path.get(depth).and_then(|segment| children.0.get(segment)).copied().unwrap_or_default();
        let wants_repeat = first.is_repeat && first.path.len() == depth + 1;
        let place = match child {
            Child { repeated_key: Some(key), .. } if wants_repeat => key,
            Child { value: Some(child), .. } => {
                descend(child, group, depth + 1, found);
                continue;
            }
            Child { value: None, .. } => value,
        };
        found.extend(group.iter().map(|wanted| Found { problem: wanted.problem, address: place.as_ptr().addr() }));
    }
}

/// The wanted members of a list or an object. The others are passed over, since there can be millions.
struct Children<'a>(BTreeMap<Segment, Child<'a>>);

#[derive(Clone, Copy, Default)]
struct Child<'a> {
    value: Option<&'a str>,
    repeated_key: Option<&'a str>,
}

impl<'de> Visitor<'de> for &mut Children<'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let mut index = 0;
        while let Some(element) = elements.next_element::<&RawValue>()? {
            if let Some(child) = self.0.get_mut(&Segment::Index(index)) {
                child.value = Some(element.get());
            }
            index += 1;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some((key, value)) = entries.next_entry::<&RawValue, &RawValue>()? {
            let name = serde_json::from_str(key.get()).unwrap_or_default();
            match self.0.get_mut(&Segment::Key(name)) {
                Some(child) if child.value.is_none() => child.value = Some(value.get()),
                Some(child) if child.repeated_key.is_none() => child.repeated_key = Some(key.get()),
                _ => {}
            }
        }
        Ok(())
    }
}
