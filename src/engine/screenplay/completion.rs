//! What could stand at the caret: a speaker, a mark, a flag, an item or the target of a jump.

use std::ops::Range;

use foldhash::HashSet;

use super::names::{first_word, key};
use super::parse::{BACK, END, START};
use super::{Form, Line, Names, Outline, Part, Trouble, escape};
use crate::engine::scene::{Draft, Kind};

const MOST_SHOWN: usize = 7;
const VERBS: [(&str, &str); 8] = [
    ("if ", "a flag is set"),
    ("if not ", "a flag isn't set"),
    ("if has ", "an item is held"),
    ("set ", "a flag"),
    ("clear ", "a flag"),
    ("gets ", "an item"),
    ("loses ", "an item"),
    ("once}", "then it is hidden"),
];
const TARGETS: [(&str, &str); 3] =
    [(BACK, "to the choices before"), (START, "to the first line"), (END, "of the conversation")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completions {
    /// The bytes of the line that one of them replaces.
    pub bytes: Range<usize>,
    pub options: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub name: String,
    pub hint: &'static str,
    /// The name, and what follows it.
    pub text: String,
    /// Set if the flag or item has to be made first.
    pub creates: Option<Kind>,
}

/// `caret` is a byte of `line`. There are none for what is already written in full.
pub fn complete(line: &str, caret: usize, outline: &Outline, names: &Names, draft: &Draft) -> Option<Completions> {
    let before = Line::read(line.get(..caret)?);
    let last = before.pieces.last()?;
    let from_sign = &before.text[last.bytes.start..];
    let rest = &line[caret..];
    let (typed, end, options) = match last.part {
        Part::OpenMark if before.form == Form::Choice => {
            let (typed, options) = in_mark(from_sign['{'.len_utf8()..].trim_start(), names)?;
            let closed_at = rest.find(['{', '}']).filter(|&at| rest[at..].starts_with('}'));
            (typed, closed_at.map_or(caret, |at| caret + at + 1), options)
        }
        Part::Jump if rest.trim().is_empty() => {
            let typed = from_sign["->".len()..].trim_start();
            let space = if from_sign == "->" { " " } else { "" };
            (typed, caret, targets(typed, space, outline)?)
        }
        Part::Words if before.pieces.len() == 1 && Line::read(line).form == Form::Unknown => {
            (from_sign, caret, speakers(from_sign, outline, draft))
        }
        _ => return None,
    };
    (!options.is_empty()).then(|| Completions { bytes: caret - typed.len()..end, options })
}

/// The part of the mark that is being completed, and the options for it.
fn in_mark<'a>(mark: &'a str, names: &Names) -> Option<(&'a str, Vec<Completion>)> {
    let (verb, name) = first_word(mark);
    if verb == mark {
        let verbs = VERBS.into_iter().filter(|(text, _)| text.starts_with(&verb.to_ascii_lowercase()));
        return Some((mark, verbs.map(|(text, hint)| option(text.trim_end_matches([' ', '}']), hint, text)).collect()));
    }
    let (second, rest) = first_word(name);
    let (kind, typed) = match (verb.to_ascii_lowercase().as_str(), second) {
        ("if", "has") if second != name => (Kind::Item, rest),
        ("if", "not") if second != name => (Kind::Flag, rest),
        ("if" | "set" | "clear", _) => (Kind::Flag, name),
        ("gets" | "loses", _) => (Kind::Item, name),
        _ => return None,
    };
    Some((typed, flags_or_items(kind, typed, names)))
}

fn flags_or_items(kind: Kind, typed: &str, names: &Names) -> Vec<Completion> {
    let ids = if kind == Kind::Item {
        best(typed, names.items.iter().map(|item| (item.name.as_str(), &item.id)))
    } else {
        best(typed, names.flags.iter().map(|id| (id.as_str(), id)))
    };
    let closed = |name: &str| option(name, kind.into(), &format!("{name}}}"));
    let mut options: Vec<Completion> = ids.into_iter().map(|id| closed(&names.name(kind, id))).collect();
    if let Err(Trouble::Unknown(_, name)) = names.find(kind, typed.trim_end()) {
        options.push(Completion { creates: Some(kind), hint: "", ..closed(&name) });
    }
    options
}

fn targets(typed: &str, space: &str, outline: &Outline) -> Option<Vec<Completion>> {
    let labels = outline.speeches.iter().filter_map(|speech| Some((speech.label.as_deref()?, "label")));
    let found = best(typed, TARGETS.into_iter().chain(labels).map(|target| (target.0, target)));
    if found.first().is_some_and(|(name, _)| key(name) == key(typed)) {
        return None;
    }
    Some(found.into_iter().map(|(name, hint)| option(name, hint, &format!("{space}{name}"))).collect())
}

/// Those of this conversation come first.
fn speakers(typed: &str, outline: &Outline, draft: &Draft) -> Vec<Completion> {
    let here = outline.speeches.iter().map(|speech| speech.speaker.as_str());
    let elsewhere = draft.dialogues.iter().flat_map(|dialogue| &dialogue.nodes).map(|node| node.speaker.as_str());
    let mut seen = HashSet::default();
    let mut distinct = Vec::new();
    for speaker in here.chain(elsewhere) {
        if seen.insert(speaker) {
            distinct.push((speaker, speaker));
        }
    }
    let found = best(typed, distinct.into_iter());
    found.into_iter().map(|name| option(name, "speaker", &format!("{}: ", escape::speaker(name)))).collect()
}

/// The names that are what was typed, then those that start with it, then those with a word that does.
fn best<'a, T>(typed: &str, named: impl Iterator<Item = (&'a str, T)>) -> Vec<T> {
    let typed = key(typed);
    let as_later_word = format!("_{typed}");
    let rank = |name: &str| {
        let name = key(name);
        [name == typed, name.starts_with(&typed), name.contains(&as_later_word)].into_iter().position(|fits| fits)
    };
    let mut ranked: Vec<(usize, T)> = named.filter_map(|(name, value)| Some((rank(name)?, value))).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().take(MOST_SHOWN).map(|(_, value)| value).collect()
}

fn option(name: &str, hint: &'static str, text: &str) -> Completion {
    Completion { name: name.to_owned(), hint, text: text.to_owned(), creates: None }
}
