//! Brings a PO file up to date with the scene. Nothing that a translator wrote is ever dropped.

use super::language::Language;
use super::matching;
use super::po::{Catalog, Entry, Original};
use super::source::{Key, PageWords, Source};
use crate::engine::edit::EditLog;
use crate::engine::problem::words::clip;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::Scene;

const VERSION_FIELD: &str = "X-Sceneproof-Format";
const VERSION: u32 = 1;
/// Starts the note that each refresh writes anew. Other notes are somebody's own.
const OUR_NOTE: &str = "Context: ";
/// Makes a translator's tools check that `{item}` and the like are kept.
const PLACEHOLDER_FLAG: &str = "python-brace-format";
const LONGEST_TITLE: usize = 80;

impl Catalog {
    /// Refuses a file whose keys a newer Sceneproof wrote.
    pub fn check_version(&self) -> Result<(), Problem> {
        match self.header_field(VERSION_FIELD).map(str::parse) {
            None | Some(Ok(VERSION)) => Ok(()),
            Some(Ok(found)) => Err(Problem::unknown_version(found.into(), VERSION)),
            Some(Err(_)) => Err(Code::UnknownVersion.into()),
        }
    }

    /// With one entry for each text of the game and of the page, and then the obsolete ones that hold any work.
    #[must_use]
    pub fn refreshed(&self, scene: &Scene, page: &PageWords, language: &Language) -> Self {
        let sources = Source::all(scene, page);
        let found = matching::entries_of(&sources, &self.entries);
        let mut is_used = vec![false; self.entries.len()];
        let mut entries = Vec::new();
        for (source, found) in sources.iter().zip(found) {
            let mut entry = Entry { translations: vec![String::new()], ..Entry::default() };
            if let Some(index) = found {
                is_used[index] = true;
                entry = self.entries[index].clone();
            }
            entries.push(entry.fitted_to(source, scene));
        }
        let unused = self.entries.iter().zip(is_used).filter(|(entry, is_used)| !is_used && entry.has_work());
        entries.extend(unused.map(|(entry, _)| Entry { is_obsolete: true, ..entry.clone() }));

        let mut catalog = Self { header: self.header.clone(), entries, last_comments: self.last_comments.clone() };
        catalog.fold_duplicates();
        catalog.complete_header(scene, language);
        catalog
    }

    /// With each key under the id that the editor has given its line. Nothing else changes.
    #[must_use]
    pub fn following(&self, log: &EditLog) -> Self {
        let new_key = |entry: &Entry| {
            let key = Key::parse(entry.original.key.as_deref()?)?;
            let id = log.follow(key.kind.parse().ok()?, key.id)?;
            Some(Key { id: &id, ..key }.to_string())
        };
        let mut catalog = self.clone();
        for entry in &mut catalog.entries {
            if let Some(key) = new_key(entry) {
                entry.original.key = Some(key);
            }
        }
        if catalog != *self {
            catalog.fold_duplicates();
            catalog.declare_encoding();
        }
        catalog
    }

    fn complete_header(&mut self, scene: &Scene, language: &Language) {
        let usual = [
            ("Project-Id-Version", &*clip(scene.title(), LONGEST_TITLE)),
            ("PO-Revision-Date", ""),
            ("Last-Translator", ""),
            ("Language-Team", ""),
            ("Language", &language.code().replace('-', "_")),
            ("MIME-Version", "1.0"),
            ("Content-Transfer-Encoding", "8bit"),
            (VERSION_FIELD, &VERSION.to_string()),
        ];
        for (name, value) in usual {
            if self.header_field(name).is_none() {
                self.set_header_field(name, value.trim());
            }
        }
        self.declare_encoding();
    }

    fn declare_encoding(&mut self) {
        self.set_header_field("Content-Type", "text/plain; charset=UTF-8");
    }
}

impl Entry {
    /// Whether its translation may be shown for this text.
    pub(super) fn holds_for(&self, text: &str) -> bool {
        if self.original.text == text {
            return !self.is_fuzzy();
        }
        // The line was reworded, and then changed back.
        self.is_fuzzy() && self.previous.as_ref().is_some_and(|previous| previous.text == text)
    }

    fn fitted_to(mut self, source: &Source<'_>, scene: &Scene) -> Self {
        if self.original.text != source.text && self.translation().is_some() {
            let is_stale = !self.holds_for(source.text);
            if !is_stale {
                self.previous = None;
            } else if !self.is_fuzzy() {
                self.previous = Some(self.original.clone());
            }
            self.set_fuzzy(is_stale);
        }
        self.original = Original { key: Some(source.key().to_string()), text: source.text.to_owned(), plural: None };
        self.is_obsolete = false;
        self.notes.retain(|note| !note.starts_with(OUR_NOTE));
        self.notes.insert(0, format!("{OUR_NOTE}{}", source.context(scene).trim_end()));
        if source.has_placeholders() && !self.flags.iter().any(|flag| flag == PLACEHOLDER_FLAG) {
            self.flags.push(PLACEHOLDER_FLAG.to_owned());
        }
        self
    }
}
