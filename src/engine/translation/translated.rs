//! What a PO file makes of a scene.

use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;

use super::matching;
use super::po::{Catalog, Entry};
use super::source::{PageWords, Source};
use crate::engine::edit::{Editor, Field, Op, SceneText};
use crate::engine::export::Line;
use crate::engine::problem::{Problems, words};
use crate::engine::scene::Scene;

/// The translations that hold. A line whose translation is stale or missing keeps the game's own words.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    pub progress: Progress,
    pub page: PageWords,
    lines: Vec<(Line, String)>,
}

/// In entries, as a translator's tools count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Progress {
    pub translated: usize,
    /// Reworded since they were translated, marked as needing work, or with a placeholder that the page lacks.
    pub stale: usize,
    pub missing: usize,
}

impl Translation {
    pub fn of(catalog: &Catalog, scene: &Scene, page: &PageWords) -> Self {
        let sources = Source::all(scene, page);
        let found = matching::entries_of(&sources, &catalog.entries);
        let mut translation = Self::default();
        for (source, found) in sources.iter().zip(found) {
            let entry = found.map(|index| &catalog.entries[index]);
            match entry.zip(entry.and_then(Entry::translation)) {
                Some((entry, text)) if entry.holds_for(source.text) && source.can_read(text) => {
                    translation.add(source, text)
                }
                Some(_) => translation.progress.stale += 1,
                None => translation.progress.missing += 1,
            }
        }
        translation
    }

    fn add(&mut self, source: &Source<'_>, text: &str) {
        self.progress.translated += 1;
        match source.line {
            Some(line) => self.lines.push((line, text.to_owned())),
            None => drop(self.page.insert(source.id.clone(), text.to_owned())),
        }
    }

    /// The scene that this was made for, in the other language. Each thing has the same number in both. It is only for
    /// showing: play and saves stay with the original.
    pub fn scene(&self, original: &Scene) -> Result<Arc<Scene>, Problems> {
        let set = |line: Line, text: &str| Op::SetText(line.spot(original), line.field, text.into());
        let mut ops = Vec::new();
        let mut speakers = HashMap::default();
        for (line, text) in &self.lines {
            if line.field == Field::Speaker {
                speakers.insert(line.text(original), text);
            } else {
                ops.push(set(*line, text));
            }
        }
        for speaker in Line::all(original).into_iter().filter_map(Line::speaker) {
            ops.extend(speakers.get(speaker.text(original)).map(|name| set(speaker, name)));
        }
        let mut editor = Editor::new(SceneText { text: "".into(), draft: original.draft().clone() });
        editor.apply(Op::Several(ops))?;
        editor.draft().validate()
    }
}

impl Progress {
    pub fn total(self) -> usize {
        self.translated + self.stale + self.missing
    }

    pub fn is_complete(self) -> bool {
        self.translated == self.total()
    }

    /// "120 of 200 translated, 3 stale".
    pub fn summary(self) -> String {
        let done = format!("{} of {} translated", words::number(self.translated), words::number(self.total()));
        if self.stale == 0 { done } else { format!("{done}, {} stale", words::number(self.stale)) }
    }
}
