//! One conversation's text, in which each line keeps its tag through every edit.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ledger::{Ledger, Tag};
use super::print::print;
use super::{Line, Names, Outline, Place};
use crate::engine::scene::draft::Dialogue;

/// One change to the text, as it was made. Comparing two texts couldn't tell which of two like lines has gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Splice {
    /// At a byte.
    Insert(usize, String),
    Delete(Range<usize>),
    /// To the clipboard.
    Cut(Range<usize>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sheet {
    pub(super) text: String,
    /// One for each line.
    pub(super) tags: Vec<Option<Tag>>,
    /// What each line is in `base`.
    pub(super) places: Vec<Option<Place>>,
    /// What the text said when it last had no mistake.
    pub(super) base: Arc<Dialogue>,
    pub(super) is_half_typed: bool,
    #[serde(skip)]
    pub(super) outline: Arc<Outline>,
    /// Those that the outline was read with.
    #[serde(skip)]
    pub(super) names: Option<Arc<Names>>,
}

/// What is on the clipboard, with the tag of each line whose words are wholly in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Cut {
    text: String,
    pub tags: Vec<Option<Tag>>,
}

/// A line of the text, and where it starts.
struct Located<'a> {
    number: usize,
    start: usize,
    text: &'a str,
}

impl Splice {
    /// Whether it belongs to the same step to undo as the keys before it. A new line or a cut begins another.
    pub fn is_typing(&self) -> bool {
        match self {
            Self::Insert(_, text) => !text.contains('\n'),
            Self::Delete(_) => true,
            Self::Cut(_) => false,
        }
    }
}

impl Sheet {
    /// Laying out more than this would stall the window.
    pub fn can_hold(dialogue: &Dialogue) -> bool {
        const MOST_NODES_AND_CHOICES: usize = 30_000;
        const MOST_BYTES: usize = 1 << 20;
        let texts =
            || dialogue.nodes.iter().flat_map(|node| node.choices.iter().map(|it| &it.text).chain([&node.text]));
        texts().count() <= MOST_NODES_AND_CHOICES && texts().map(|text| text.len()).sum::<usize>() <= MOST_BYTES
    }

    pub(super) fn printed(dialogue: &Arc<Dialogue>, names: &Names, ledger: &mut Ledger) -> Self {
        let known = ledger.enter(dialogue);
        let (mut lines, mut places): (Vec<String>, Vec<Option<Place>>) = print(dialogue, names).into_iter().unzip();
        lines.push(String::new());
        places.push(None);
        Self {
            text: lines.join("\n"),
            tags: places.iter().map(|place| place.and_then(|place| place.among(&known))).collect(),
            places,
            base: dialogue.clone(),
            is_half_typed: false,
            outline: Arc::default(),
            names: None,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// Whether the text has changes that the game doesn't.
    pub fn is_half_typed(&self) -> bool {
        self.is_half_typed
    }

    /// The node or choice that a line is, or else belongs to.
    pub fn place_at(&self, line: usize) -> Option<Place> {
        let (above, below) = self.places.split_at(self.places.len().min(line + 1));
        above.iter().rev().chain(below).find_map(|place| *place)
    }

    /// For a supplied choice, it is that of its node.
    pub fn line_of(&self, place: Place) -> Option<usize> {
        let find = |place: Place| self.places.iter().position(|other| *other == Some(place));
        find(place).or_else(|| find(Place { choice: None, ..place }))
    }

    /// A line that has been saved under a deleted one's id is that line from now on.
    pub(super) fn take_tags_for_good(&mut self, ledger: &mut Ledger) {
        let known = ledger.enter(&self.base);
        self.tags = self.places.iter().map(|place| place.and_then(|place| place.among(&known))).collect();
    }

    /// A sheet that was read from a damaged file may not have one tag for each line.
    pub(super) fn fit_tags_to_lines(&mut self) {
        let lines = count_breaks(&self.text) + 1;
        self.tags.resize(lines, None);
        self.places.resize(lines, None);
    }

    /// Returns the line on which the edit ends, unless it doesn't fit the text.
    pub(super) fn insert(&mut self, at: usize, text: &str) -> Option<usize> {
        let line = self.line_at(at)?;
        let words = line.words();
        let breaks = count_breaks(text);
        let is_before_the_words = if words.is_empty() { line.is_blank_before(at) } else { at <= words.start };
        let first_new = if is_before_the_words { line.number } else { line.number + 1 };
        let last = line.number + breaks;
        self.tags.splice(first_new..first_new, vec![None; breaks]);
        self.places.splice(first_new..first_new, vec![None; breaks]);
        self.text.insert_str(at, text);
        Some(last)
    }

    /// What is left of the first line and the last becomes one, and is the line whose words it has.
    pub(super) fn delete(&mut self, bytes: Range<usize>) -> Option<usize> {
        self.text.get(bytes.clone())?;
        let first = self.line_at(bytes.start)?;
        let last = self.line_at(bytes.end)?;
        let first_keeps_words = !first.words().is_empty() && first.words().start < bytes.start;
        let last_keeps_words = !last.words().is_empty() && bytes.end < last.words().end;
        let survivor = if first_keeps_words || (!last_keeps_words && !first.is_blank_before(bytes.start)) {
            Some(first.number)
        } else {
            (!last.text[bytes.end - last.start..].trim().is_empty()).then_some(last.number)
        };
        let lines = first.number..=last.number;
        let tag = survivor.and_then(|line| self.tags[line]);
        let place = survivor.and_then(|line| self.places[line]);
        self.tags.splice(lines.clone(), [tag]);
        self.places.splice(lines.clone(), [place]);
        self.text.replace_range(bytes, "");
        Some(*lines.start())
    }

    pub(super) fn clip(&self, bytes: Range<usize>) -> Option<Cut> {
        let text = self.text.get(bytes.clone())?.to_owned();
        let tags = self.whole_lines(bytes).into_iter().map(|line| self.tags[line?]).collect();
        Some(Cut { text, tags })
    }

    /// For each line that the bytes touch: its number, if all of its words are among them.
    pub(super) fn whole_lines(&self, bytes: Range<usize>) -> Vec<Option<usize>> {
        let Some(first) = self.line_at(bytes.start) else { return Vec::new() };
        let lines = self.lines().skip(first.number).take_while(|line| line.start <= bytes.end);
        let is_whole = |words: Range<usize>| !words.is_empty() && bytes.start <= words.start && words.end <= bytes.end;
        lines.map(|line| is_whole(line.words()).then_some(line.number)).collect()
    }

    /// The lines that have a tag, but nothing to say.
    pub(super) fn wordless(&self) -> Vec<usize> {
        let tagged = self.lines().filter(|line| self.tags[line.number].is_some());
        tagged.filter(|line| line.words().is_empty()).map(|line| line.number).collect()
    }

    fn lines(&self) -> impl Iterator<Item = Located<'_>> {
        let starts = [0].into_iter().chain(memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1));
        starts.zip(self.text.split('\n')).enumerate().map(|(number, (start, text))| Located { number, start, text })
    }

    fn line_at(&self, byte: usize) -> Option<Located<'_>> {
        let before = self.text.get(..byte)?;
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        Some(Located { number: count_breaks(before), start, text: self.text[start..].split('\n').next()? })
    }
}

impl Cut {
    /// Another program may have changed the line ends or the indentation meanwhile.
    pub fn is(&self, pasted: &str) -> bool {
        !self.text.is_empty() && self.text.split('\n').map(str::trim).eq(pasted.split('\n').map(str::trim))
    }
}

impl Located<'_> {
    /// In the whole text.
    fn words(&self) -> Range<usize> {
        let words = Line::read(self.text).words();
        self.start + words.start..self.start + words.end
    }

    fn is_blank_before(&self, byte: usize) -> bool {
        self.text[..byte - self.start].trim().is_empty()
    }
}

fn count_breaks(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
