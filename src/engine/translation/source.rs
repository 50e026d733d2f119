//! What there is to translate: the game's lines, its speakers' names, and the published page's own words.

use std::fmt;

use foldhash::HashSet;
use indexmap::IndexMap;

use crate::engine::export::Line;
use crate::engine::scene::Scene;

/// The published page's own words, by name. `{item}` and the like stand for what the page puts in.
pub type PageWords = IndexMap<String, String>;

/// The kind in the key of a word of the page.
const PAGE: &str = "page";
const PAGE_FIELD: &str = "text";

/// One text to translate.
pub(super) struct Source<'a> {
    /// `None` for a word of the page, whose name is the id.
    pub line: Option<Line>,
    pub id: String,
    pub text: &'a str,
}

/// An entry's `msgctxt`, such as `hotspot yard/door label`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Key<'a> {
    pub kind: &'a str,
    pub id: &'a str,
    pub field: &'a str,
}

impl<'a> Source<'a> {
    /// In reading order. A speaker's name comes once, before the first line that they say.
    pub fn all(scene: &'a Scene, page: &'a PageWords) -> Vec<Self> {
        let of_line = |line: Line| Self { line: Some(line), id: line.id(scene), text: line.text(scene) };
        let mut sources = Vec::new();
        let mut speakers = HashSet::default();
        for line in Line::shown(scene) {
            if let Some(speaker) = line.speaker()
                && speakers.insert(speaker.text(scene))
            {
                sources.push(of_line(speaker));
            }
            sources.push(of_line(line));
        }
        sources.extend(page.iter().map(|(name, text)| Self { line: None, id: name.clone(), text }));
        sources
    }

    pub fn key(&self) -> Key<'_> {
        let (kind, field) = self.line.map_or((PAGE, PAGE_FIELD), |line| (line.kind(), line.key()));
        Key { kind, id: &self.id, field }
    }

    /// Whether the page puts something into it.
    pub fn has_placeholders(&self) -> bool {
        self.line.is_none() && self.text.contains('{')
    }

    /// False if the page would show a placeholder that it doesn't know, such as a translated one.
    pub fn can_read(&self, translation: &str) -> bool {
        let mut names = translation.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        !self.has_placeholders() || names.all(|(name, _)| self.text.contains(&format!("{{{name}}}")))
    }

    pub fn context(&self, scene: &Scene) -> String {
        match self.line {
            Some(line) => line.context(scene),
            None if self.has_placeholders() => {
                "Said by the published page. Leave what is in braces as it is.".to_owned()
            }
            None => "A button, a heading or a message of the published page.".to_owned(),
        }
    }
}

impl<'a> Key<'a> {
    /// `None` for a `msgctxt` that isn't ours.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (kind, rest) = text.split_once(' ')?;
        let (id, field) = rest.split_once(' ')?;
        Some(Self { kind, id, field })
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.kind, self.id, self.field)
    }
}
