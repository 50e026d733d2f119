//! Writes an edited draft into the text that it was read from, changing only what was edited.
//!
//! Three texts are walked together: the file, and the canonical JSON of the draft before and after. Where the last two
//! agree, the file's own bytes stay. Raw values are slices of their text, so their addresses are their places.

use std::collections::{HashMap, VecDeque};

use indexmap::IndexMap;
use serde_json::value::RawValue;
use smol_str::SmolStr;

use crate::engine::scene::Draft;

/// The text of `new`, in the layout of `source`, which is the text of `old`. `None` if no such text was found that
/// reads back as `new`.
pub fn splice(source: &str, old: &Draft, new: &Draft) -> Option<String> {
    splice_with(source, old, new, &HashMap::new())
}

/// Like [`splice`], with each new thing written as `lender` has it, if that has the same indentation and line ends.
pub(super) fn splice_borrowing(source: &str, old: &Draft, new: &Draft, lender: (&str, &Draft)) -> Option<String> {
    let (text, draft) = lender;
    let canonical = serde_json::to_string(draft).ok()?;
    let mut borrowed = HashMap::new();
    if indent_unit(text.trim()) == indent_unit(source.trim()) && text.contains("\r\n") == source.contains("\r\n") {
        collect_things(text.trim(), &canonical, &mut borrowed);
    }
    splice_with(source, old, new, &borrowed)
}

/// Notes how each thing in a value is written, by its canonical JSON.
fn collect_things<'a>(written: &'a str, canonical: &'a str, things: &mut HashMap<&'a str, &'a str>) -> Option<()> {
    let written_members = members(written)?;
    for (key, list) in members(canonical)? {
        let Some(written_list) = written_members.get(&key) else { continue };
        if !list.starts_with(r#"[{"id":"#) {
            continue;
        }
        for (written, canonical) in elements(written_list)?.into_iter().zip(elements(list)?) {
            things.insert(canonical, written);
            collect_things(written, canonical, things);
        }
    }
    Some(())
}

fn indent_unit(root: &str) -> &str {
    root.lines().nth(1).map_or("", |line| &line[..line.len() - line.trim_start().len()])
}

fn splice_with(source: &str, old: &Draft, new: &Draft, borrowed: &HashMap<&str, &str>) -> Option<String> {
    let before = serde_json::to_string(old).ok()?;
    let after = serde_json::to_string(new).ok()?;
    let root = serde_json::from_str::<&RawValue>(source).ok()?.get();
    let style = Style {
        newline: if source.contains("\r\n") { "\r\n" } else { "\n" },
        unit: indent_unit(root),
        space: if root.contains("\": ") { " " } else { "" },
        borrowed,
    };
    let root_indent = root.contains('\n').then_some("");
    let start = offset(source, root);
    let text =
        [&source[..start], &style.value(root, &before, &after, root_indent), &source[start + root.len()..]].concat();
    (Draft::parse(&text).as_ref() == Ok(new)).then_some(text)
}

pub(super) fn offset(outer: &str, inner: &str) -> usize {
    inner.as_ptr().addr() - outer.as_ptr().addr()
}

pub(super) fn members(object: &str) -> Option<IndexMap<SmolStr, &str>> {
    let members: IndexMap<SmolStr, &RawValue> = serde_json::from_str(object).ok()?;
    Some(members.into_iter().map(|(key, value)| (key, value.get())).collect())
}

pub(super) fn elements(array: &str) -> Option<Vec<&str>> {
    Some(serde_json::from_str::<Vec<&RawValue>>(array).ok()?.into_iter().map(RawValue::get).collect())
}

fn is_default(key: &str, value: &str) -> bool {
    matches!(
        (key, value),
        ("once", "false")
            | ("next", "null")
            | ("outcome", r#"{"type":"stay"}"#)
            | ("requires" | "effects" | "items" | "flags" | "dialogues", "[]")
    )
}

struct Style<'a> {
    newline: &'a str,
    /// One level of indentation.
    unit: &'a str,
    /// After a colon or a comma.
    space: &'a str,
    /// How another file writes some things, by their canonical JSON.
    borrowed: &'a HashMap<&'a str, &'a str>,
}

/// An object or an array of the file, cut at its values.
struct Frame<'a> {
    /// The whitespace, or the comma and whitespace, before each entry.
    gaps: Vec<&'a str>,
    /// For an object, each key with its colon.
    heads: Vec<&'a str>,
    open: &'a str,
    close: &'a str,
}

impl<'a> Frame<'a> {
    fn of(source: &'a str, values: impl Iterator<Item = &'a str>) -> Self {
        let open = &source[..1];
        let mut gaps = Vec::new();
        let mut heads = Vec::new();
        let mut end = open.len();
        for value in values {
            let between = &source[end..offset(source, value)];
            let head = between.trim_start_matches([' ', '\t', '\r', '\n', ',']);
            gaps.push(&between[..between.len() - head.len()]);
            heads.push(head);
            end = offset(source, value) + value.len();
        }
        Self { gaps, heads, open, close: &source[end..] }
    }

    /// The indentation of its entries, if they have lines of their own.
    fn indent(&self) -> Option<&'a str> {
        self.gaps.iter().rev().find_map(|gap| Some(gap.rsplit_once('\n')?.1).filter(|indent| !indent.contains(',')))
    }

    /// Each entry comes with its index in the file, if it has one, so that it keeps the gap before it.
    fn join(&self, entries: &[(Option<usize>, String)], space: &str) -> String {
        let first = self.gaps[0];
        let usual = match self.gaps.get(1) {
            Some(second) => (*second).to_owned(),
            None if first.contains('\n') => format!(",{first}"),
            None => format!(",{space}"),
        };
        let mut text = self.open.to_owned();
        for (position, (index, entry)) in entries.iter().enumerate() {
            text += match *index {
                _ if position == 0 => first,
                Some(index) if index > 0 => self.gaps[index],
                _ => &usual,
            };
            text += entry;
        }
        text + self.close
    }
}

impl Style<'_> {
    /// `indent` is that of the value's own line, or `None` inside something that is written on one line.
    fn value(&self, source: &str, old: &str, new: &str, indent: Option<&str>) -> String {
        if old == new {
            return source.to_owned();
        }
        let patched = match [source, old, new].map(|text| text.as_bytes().first()) {
            [Some(b'{'), Some(b'{'), Some(b'{')] => self.object(source, old, new),
            [Some(b'['), Some(b'['), Some(b'[')] => self.array(source, old, new),
            _ => None,
        };
        patched.unwrap_or_else(|| self.render(new, indent))
    }

    fn object(&self, source: &str, old: &str, new: &str) -> Option<String> {
        let written = members(source).filter(|members| !members.is_empty())?;
        let old = members(old)?;
        let new = members(new)?;
        let frame = Frame::of(source, written.values().copied());
        let keep = |(index, (key, value)): (usize, (&SmolStr, &&str))| {
            let value = self.value(value, old.get(key)?, new.get(key)?, frame.indent());
            Some((key.clone(), (Some(index), [frame.heads[index], &value].concat())))
        };
        let mut entries: IndexMap<SmolStr, _> = written.iter().enumerate().filter_map(keep).collect();
        let mut place = 0;
        for (key, value) in &new {
            if !entries.contains_key(key) && !is_default(key, value) {
                let entry = format!("\"{key}\":{}{}", self.space, self.render(value, frame.indent()));
                entries.shift_insert(place, key.clone(), (None, entry));
            }
            place = entries.get_index_of(key).map_or(place, |index| index + 1);
        }
        Some(frame.join(&entries.into_values().collect::<Vec<_>>(), self.space))
    }

    fn array(&self, source: &str, old: &str, new: &str) -> Option<String> {
        let written = elements(source)?;
        let old = elements(old)?;
        let new = elements(new)?;
        if written.is_empty() || new.is_empty() || written.len() != old.len() {
            return None;
        }
        let frame = Frame::of(source, written.iter().copied());
        let entry = |(origin, value): (Option<usize>, &&str)| match origin {
            Some(index) => (origin, self.value(written[index], old[index], value, frame.indent())),
            None => (None, self.render(value, frame.indent())),
        };
        Some(frame.join(&origins(&old, &new).into_iter().zip(&new).map(entry).collect::<Vec<_>>(), self.space))
    }

    /// A value that the file doesn't have yet: without its defaults, and with short things on one line.
    fn render(&self, value: &str, indent: Option<&str>) -> String {
        if let Some(&written) = self.borrowed.get(value) {
            return written.to_owned();
        }
        let is_short = value.starts_with(r#"{"type""#) || (value.starts_with('[') && !value.starts_with("[{"));
        let indent = indent.filter(|_| !is_short);
        let deeper = indent.map(|indent| [indent, self.unit].concat());
        let mut entries = Vec::new();
        if let Some(members) = members(value) {
            for (key, member) in members.iter().filter(|(key, member)| !is_default(key, member)) {
                entries.push(format!("\"{key}\":{}{}", self.space, self.render(member, deeper.as_deref())));
            }
        } else if let Some(elements) = elements(value) {
            entries.extend(elements.iter().map(|element| self.render(element, deeper.as_deref())));
        }
        if entries.is_empty() {
            return value.to_owned();
        }

        let open = &value[..1];
        let close = &value[value.len() - 1..];
        let Some((indent, deeper)) = indent.zip(deeper) else {
            let pad = if open == "{" { self.space } else { "" };
            return format!("{open}{pad}{}{pad}{close}", entries.join(&format!(",{}", self.space)));
        };
        let newline = self.newline;
        let lines = entries.join(&format!(",{newline}{deeper}"));
        format!("{open}{newline}{deeper}{lines}{newline}{indent}{close}")
    }
}

/// For each new element, the old one that it was: the same value, else the same id, else the same place.
fn origins(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    for key_of in [whole_value, id_of] {
        let mut free: HashMap<&str, VecDeque<usize>> = HashMap::new();
        for (index, value) in old.iter().enumerate() {
            if let Some(key) = key_of(value)
                && !is_taken[index]
            {
                free.entry(key).or_default().push_back(index);
            }
        }
        for (origin, value) in origins.iter_mut().zip(new) {
            if origin.is_none()
                && let Some(same) = key_of(value).and_then(|key| free.get_mut(key))
                && let Some(index) = same.pop_front()
            {
                *origin = Some(index);
                is_taken[index] = true;
            }
        }
    }
    let mut next = 0;
    for origin in &mut origins {
        if origin.is_none() && take_if_free(&mut is_taken, next) {
            *origin = Some(next);
        }
        if let Some(index) = *origin {
            next = index + 1;
        }
    }
    origins
}

fn take_if_free(is_taken: &mut [bool], index: usize) -> bool {
    if is_taken.get(index) != Some(&false) {
        return false;
    }
    is_taken[index] = true;
    true
}

fn whole_value(value: &str) -> Option<&str> {
    Some(value)
}

/// In canonical JSON the id comes first.
fn id_of(value: &str) -> Option<&str> {
    value.strip_prefix(r#"{"id":"#)?.split(',').next()
}
