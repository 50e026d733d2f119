//! The marks in braces, and how they name the game's flags and items.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Trouble, escape};
use crate::engine::scene::draft::{Choice, Condition, Draft, Effect, Item};
use crate::engine::scene::{Kind, naming};

/// All that the marks of a choice say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rules {
    pub once: bool,
    pub requires: Vec<Condition>,
    pub effects: Vec<Effect>,
}

#[derive(Debug)]
pub struct Names {
    pub(super) items: Arc<Vec<Item>>,
    pub(super) flags: Arc<Vec<SmolStr>>,
    flag_ids: HashSet<SmolStr>,
    item_names: HashMap<SmolStr, SmolStr>,
    /// By the [`key`] of their name.
    items_called: HashMap<String, Vec<SmolStr>>,
}

impl Names {
    pub fn of(draft: &Draft) -> Self {
        let mut items_called: HashMap<String, Vec<SmolStr>> = HashMap::default();
        for item in draft.items.iter() {
            items_called.entry(key(&item.name)).or_default().push(item.id.clone());
        }
        Self {
            items: draft.items.clone(),
            flags: draft.flags.clone(),
            flag_ids: draft.flags.iter().cloned().collect(),
            item_names: draft.items.iter().map(|item| (item.id.clone(), item.name.clone())).collect(),
            items_called,
        }
    }

    pub(super) fn are_those_of(&self, draft: &Draft) -> bool {
        self.items == draft.items && self.flags == draft.flags
    }

    /// The id of a flag or an item, by its id or by what it is called.
    pub fn find(&self, kind: Kind, name: &str) -> Result<SmolStr, Trouble> {
        if name.is_empty() {
            return Err(Trouble::NoName);
        }
        let has =
            |id: &str| if kind == Kind::Item { self.item_names.contains_key(id) } else { self.flag_ids.contains(id) };
        if has(name) {
            return Ok(name.into());
        }
        let key = key(name);
        match (kind, self.items_called.get(&key).map(Vec::as_slice)) {
            (Kind::Item, Some([only])) => Ok(only.clone()),
            (Kind::Item, Some(_)) => Err(Trouble::Ambiguous(name.into())),
            _ if has(&key) => Ok(key.into()),
            (_, item) => match naming::spell_out(name) {
                Some(id) if has(&id) => Ok(id.into()),
                _ if item.is_some() => Err(Trouble::ItemAsFlag(name.into())),
                _ => Err(Trouble::Unknown(kind, name.into())),
            },
        }
    }

    /// The most readable name that still leads back to the flag or item.
    pub(super) fn name(&self, kind: Kind, id: &str) -> String {
        let name = match self.item_names.get(id) {
            _ if kind == Kind::Flag && (id.starts_with("not_") || id.starts_with("has_")) => id.to_owned(),
            Some(name) if kind == Kind::Item => name.to_string(),
            _ => in_words(id),
        };
        let fits_in_a_mark = !name.contains('}') && escape::words(&name) == name;
        if fits_in_a_mark && self.find(kind, &name).is_ok_and(|found| found == id) { name } else { id.to_owned() }
    }

    /// Adds what one mark says to a choice's rules.
    pub(super) fn read_mark(&self, mark: &str, rules: &mut Rules) -> Result<(), Trouble> {
        let (verb, name) = first_word(mark);
        let effect = match verb.to_ascii_lowercase().as_str() {
            "once" if name.is_empty() => {
                rules.once = true;
                return Ok(());
            }
            "if" => {
                rules.requires.push(self.read_condition(name)?);
                return Ok(());
            }
            "set" => Effect::SetFlag { flag: self.find(Kind::Flag, name)?, value: true },
            "clear" => Effect::SetFlag { flag: self.find(Kind::Flag, name)?, value: false },
            "gets" => Effect::GiveItem { item: self.find(Kind::Item, name)? },
            "loses" => Effect::RemoveItem { item: self.find(Kind::Item, name)? },
            _ => return Err(Trouble::UnknownMark),
        };
        rules.effects.push(effect);
        Ok(())
    }

    fn read_condition(&self, condition: &str) -> Result<Condition, Trouble> {
        if let Some(name) = after_word(condition, "has") {
            return Ok(Condition::HasItem { item: self.find(Kind::Item, name)? });
        }
        match after_word(condition, "not") {
            Some(name) if after_word(name, "has").is_some() => Err(Trouble::LacksItem),
            Some(name) => Ok(Condition::Flag { flag: self.find(Kind::Flag, name)?, value: false }),
            None => Ok(Condition::Flag { flag: self.find(Kind::Flag, condition)?, value: true }),
        }
    }

    /// Each with a space before it.
    pub(super) fn marks(&self, choice: &Choice) -> String {
        let conditions = choice.requires.iter().map(|condition| match condition {
            Condition::HasItem { item } => ("if has", Kind::Item, item),
            Condition::Flag { flag, value: true } => ("if", Kind::Flag, flag),
            Condition::Flag { flag, value: false } => ("if not", Kind::Flag, flag),
        });
        let effects = choice.effects.iter().map(|effect| match effect {
            Effect::GiveItem { item } => ("gets", Kind::Item, item),
            Effect::RemoveItem { item } => ("loses", Kind::Item, item),
            Effect::SetFlag { flag, value: true } => ("set", Kind::Flag, flag),
            Effect::SetFlag { flag, value: false } => ("clear", Kind::Flag, flag),
        });
        let mut marks = String::from(if choice.once { " {once}" } else { "" });
        for (verb, kind, id) in conditions.chain(effects) {
            marks += &format!(" {{{verb} {}}}", self.name(kind, id));
        }
        marks
    }
}

/// The same for names that only differ in case and spacing, and for an id and its words.
pub(super) fn key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join("_").to_lowercase()
}

/// An id with spaces, if that has the same [`key`].
pub(super) fn in_words(id: &str) -> String {
    let words = id.replace('_', " ");
    if key(&words) == id { words } else { id.to_owned() }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// `None` unless the text starts with the word, and goes on.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = first_word(text);
    (first.eq_ignore_ascii_case(word) && !rest.is_empty()).then_some(rest)
}
