//! The spelling of a whole game.

use indexmap::IndexMap;

use super::Checker;
use super::checker::Verdict;
use super::words::{key, words};
use crate::engine::edit::{Field, Op, Spot};
use crate::engine::problem::words::{clip, count};
use crate::engine::scene::Draft;

/// How many bytes an excerpt has before the word, and how many characters in all.
const BEFORE_WORD: usize = 30;
const LONGEST_EXCERPT: usize = 90;

#[derive(Clone, Debug)]
pub struct Survey {
    /// The checker that was given, now with the game's names.
    pub checker: Checker,
    /// In the order in which the game first has them.
    pub misspellings: Vec<Misspelling>,
    /// How many different words are in an alphabet that no dictionary has.
    pub unchecked: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misspelling {
    pub word: String,
    /// Each text that has it.
    pub places: Vec<(Spot, Field)>,
}

/// What a text says about the words in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The title, or a speaker.
    Name,
    /// The name of a room or an item, or a word with a capital in a label. Those are often common words, mistyped.
    PerhapsName,
    Prose,
}

impl Role {
    fn of(field: Field, word: &str) -> Self {
        match field {
            Field::Title | Field::Speaker => Self::Name,
            Field::Name => Self::PerhapsName,
            Field::Label if word.starts_with(char::is_uppercase) => Self::PerhapsName,
            Field::Label | Field::Description | Field::Text | Field::BlockedText => Self::Prose,
        }
    }
}

impl Survey {
    /// `None` once it `is_cancelled`.
    pub fn of(draft: &Draft, mut checker: Checker, is_cancelled: impl Fn() -> bool) -> Option<Self> {
        let mut verdicts = foldhash::HashMap::<&str, Verdict>::default();
        let mut unknown = IndexMap::<&str, Vec<(Spot, Field)>>::new();
        for spot in draft.spots_in(Spot::Game) {
            if is_cancelled() {
                return None;
            }
            for (field, text) in draft.texts(spot) {
                for (_, word) in words(text) {
                    if *verdicts.entry(word).or_insert_with(|| checker.verdict(word)) == Verdict::Misspelt {
                        unknown.entry(word).or_default().push((spot, field));
                    }
                }
            }
        }
        learn_names(&mut checker, &unknown);
        let mut misspellings = Vec::new();
        for (word, mut places) in unknown.into_iter().filter(|(word, _)| !checker.known.has(word)) {
            places.dedup();
            misspellings.push(Misspelling { word: word.to_owned(), places });
        }
        let unchecked = verdicts.values().filter(|&&verdict| verdict == Verdict::Unchecked).count();
        Some(Self { checker, misspellings, unchecked })
    }

    /// The answer, which claims nothing about words that weren't checked.
    pub fn sentence(&self) -> String {
        let found = match self.misspellings.len() {
            0 if self.unchecked == 0 => "Every word is in a dictionary, in the word list or among the game's names.",
            0 => "No misspelt word was found.",
            found => &format!("{} may be misspelt.", count(found, "word")),
        };
        if self.unchecked == 0 {
            return found.to_owned();
        }
        let unchecked = count(self.unchecked, "word");
        format!("{found} {unchecked} in another alphabet went unchecked: add a dictionary for that language.")
    }
}

/// A room called "Kitchn" is a typo, so a near miss is only a name if the game's sentences use it too.
fn learn_names(checker: &mut Checker, unknown: &IndexMap<&str, Vec<(Spot, Field)>>) {
    let has_role = |word: &str, role: Role| unknown[word].iter().any(|&(_, field)| Role::of(field, word) == role);
    let in_prose: foldhash::HashSet<String> =
        unknown.keys().filter(|word| has_role(word, Role::Prose)).map(|word| key(word)).collect();
    for word in unknown.keys() {
        let key = key(word);
        let is_typo = || !in_prose.contains(&key) && checker.dictionaries.iter().any(|it| it.is_near_miss(&key));
        if has_role(word, Role::Name) || (has_role(word, Role::PerhapsName) && !is_typo()) {
            checker.known.insert(word);
        }
    }
}

impl Misspelling {
    /// Replaces the word wherever it stands whole, as one step to undo.
    pub fn correction(&self, draft: &Draft, with: &str) -> Op {
        let mut changes = Vec::new();
        for &(spot, field) in &self.places {
            let Some(text) = text_at(draft, spot, field) else { continue };
            let mut corrected = String::new();
            let mut done = 0;
            for (bytes, _) in words(text).filter(|(_, word)| *word == self.word) {
                corrected.extend([&text[done..bytes.start], with]);
                done = bytes.end;
            }
            corrected.push_str(&text[done..]);
            changes.push(Op::SetText(spot, field, corrected.into()));
        }
        Op::Several(changes)
    }

    /// The text around the word at one of its places, on one line.
    pub fn excerpt(&self, draft: &Draft, (spot, field): (Spot, Field)) -> String {
        let text = text_at(draft, spot, field).unwrap_or_default();
        let at = words(text).find(|(_, word)| *word == self.word).map_or(0, |(bytes, _)| bytes.start);
        let earliest = text.floor_char_boundary(at.saturating_sub(BEFORE_WORD));
        if earliest == 0 {
            return clip(text, LONGEST_EXCERPT).into_owned();
        }
        let from = text[earliest..at].find(' ').map_or(at, |space| earliest + space + 1);
        format!("…{}", clip(&text[from..], LONGEST_EXCERPT))
    }
}

fn text_at(draft: &Draft, spot: Spot, field: Field) -> Option<&str> {
    draft.texts(spot).into_iter().find(|(other, _)| *other == field).map(|(_, text)| text.as_str())
}
