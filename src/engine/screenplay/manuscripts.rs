//! The conversations that have been open as text, kept in step with the draft.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::compile::Compiling;
use super::ledger::{Ledger, Tag};
use super::parse::parse;
use super::sheet::Cut;
use super::{Moved, Names, Sheet, Splice, UsedIds};
use crate::engine::scene::draft::{Dialogue, Draft};

/// Cheap to clone, so that undo can keep one for each step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manuscripts {
    /// By the conversation's id.
    sheets: BTreeMap<SmolStr, Arc<Sheet>>,
    ledger: Arc<Ledger>,
    cut: Arc<Cut>,
    #[serde(skip)]
    names: Option<Arc<Names>>,
}

/// What a text without mistakes says.
pub struct Written {
    /// What it said before. The draft's conversation may have changed since, while the text had a mistake.
    pub base: Arc<Dialogue>,
    pub dialogue: Arc<Dialogue>,
    pub moves: Vec<Moved>,
}

impl Manuscripts {
    /// The text of one of the draft's conversations: as it was typed, unless an edit elsewhere has outdated that.
    pub fn open(&mut self, draft: &Draft, dialogue: &Arc<Dialogue>) -> Arc<Sheet> {
        let names = self.names(draft);
        let typed = self.sheets.remove(&dialogue.id).map(|sheet| reread(sheet, &names));
        let is_current = |sheet: &Reread| sheet.sheet.is_half_typed || sheet.still_says(dialogue);
        let sheet = match typed.filter(is_current) {
            Some(typed) => typed.sheet,
            None => {
                let printed = Sheet::printed(dialogue, &names, Arc::make_mut(&mut self.ledger));
                reread(Arc::new(printed), &names).sheet
            }
        };
        self.sheets.insert(dialogue.id.clone(), sheet.clone());
        sheet
    }

    pub fn names(&mut self, draft: &Draft) -> Arc<Names> {
        let known = self.names.take().filter(|names| names.are_those_of(draft));
        self.names.insert(known.unwrap_or_else(|| Arc::new(Names::of(draft)))).clone()
    }

    /// Edits the text. `saved` is the draft in the scene's file. Nothing is written while there is a mistake.
    pub fn write(
        &mut self,
        draft: &Draft,
        saved: &Draft,
        released: &UsedIds,
        dialogue: &Arc<Dialogue>,
        splices: &[Splice],
    ) -> (Arc<Sheet>, Option<Written>) {
        let mut sheet = Sheet::clone(&self.open(draft, dialogue));
        let in_file = saved.dialogues.iter().find(|saved| saved.id == dialogue.id);
        if let Some(in_file) = in_file {
            Arc::make_mut(&mut self.ledger).note_saved(in_file);
            if sheet.base == *in_file && !sheet.is_half_typed {
                sheet.take_tags_for_good(Arc::make_mut(&mut self.ledger));
            }
        }
        let mut unfinished_line = None;
        for splice in splices {
            unfinished_line = self.splice(&mut sheet, splice);
        }
        sheet.outline = Arc::new(parse(&sheet.text, &self.names(draft)));
        sheet.is_half_typed = sheet.outline.has_mistakes();

        let mut written = None;
        if !sheet.is_half_typed {
            let others = Vec::from_iter([dialogue].into_iter().chain(in_file).map(Arc::as_ref));
            let outline = &sheet.outline;
            let compiling = Compiling {
                id: &dialogue.id,
                outline,
                others: &others,
                released,
                unfinished_line,
                cut: &self.cut.tags,
            };
            let compiled = compiling.run(Arc::make_mut(&mut self.ledger), &mut sheet.tags);
            sheet.places = compiled.places;
            let base = std::mem::replace(&mut sheet.base, Arc::new(compiled.dialogue));
            written = Some(Written { base, dialogue: sheet.base.clone(), moves: compiled.moves });
        }
        let sheet = Arc::new(sheet);
        self.sheets.insert(dialogue.id.clone(), sheet.clone());
        (sheet, written)
    }

    /// The draft's conversations whose text has changes that it lacks, by index.
    pub fn half_typed(&self, draft: &Draft) -> Vec<usize> {
        let sheets = self.sheets.values().filter(|sheet| sheet.is_half_typed);
        sheets.filter_map(|sheet| draft.dialogues.iter().position(|dialogue| dialogue.id == sheet.base.id)).collect()
    }

    /// Follows conversations that have been given other ids, and forgets those that have none any more.
    pub fn follow_renames(&mut self, new_id: impl Fn(&str) -> Option<String>) {
        for (old, mut sheet) in std::mem::take(&mut self.sheets) {
            let Some(new) = new_id(&old).map(SmolStr::from) else { continue };
            if new != old {
                Arc::make_mut(&mut self.ledger).rename_dialogue(&old, &new);
                Arc::make_mut(&mut Arc::make_mut(&mut sheet).base).id = new.clone();
            }
            self.sheets.insert(new, sheet);
        }
    }

    /// Returns the line on which the edit ends.
    fn splice(&mut self, sheet: &mut Sheet, splice: &Splice) -> Option<usize> {
        match splice {
            Splice::Delete(bytes) => sheet.delete(bytes.clone()),
            Splice::Cut(bytes) => {
                self.cut = Arc::new(sheet.clip(bytes.clone())?);
                sheet.delete(bytes.clone())
            }
            Splice::Insert(at, text) => {
                let line = sheet.insert(*at, text)?;
                if self.cut.is(text) {
                    self.paste_tags(sheet, *at..at + text.len());
                }
                Some(line)
            }
        }
    }

    /// Gives pasted lines the tags that they were cut with, unless their old lines have been given new words.
    fn paste_tags(&mut self, sheet: &mut Sheet, pasted: Range<usize>) {
        let cut = std::mem::take(&mut self.cut);
        let cut_tags: HashSet<Tag> = cut.tags.iter().flatten().copied().collect();
        let mut in_use = HashSet::default();
        let id = sheet.base.id.clone();
        let others = self.sheets.iter_mut().filter(|(other, _)| **other != id).map(|(_, other)| other);
        let holders = others.filter(|other| other.tags.iter().flatten().any(|tag| cut_tags.contains(tag)));
        for holder in holders.map(Arc::make_mut).chain([&mut *sheet]) {
            holder.fit_tags_to_lines();
            for line in holder.wordless() {
                holder.tags[line].take_if(|tag| cut_tags.contains(tag));
            }
            in_use.extend(holder.tags.iter().flatten().copied());
        }
        for (line, tag) in sheet.whole_lines(pasted).into_iter().zip(&cut.tags) {
            if let (Some(line), Some(tag)) = (line, tag)
                && !in_use.contains(tag)
            {
                sheet.tags[line] = Some(*tag);
            }
        }
    }
}

struct Reread {
    sheet: Arc<Sheet>,
    has_other_names: bool,
}

impl Reread {
    /// A renamed item can outdate the text of a conversation that is the same as before.
    fn still_says(&self, dialogue: &Arc<Dialogue>) -> bool {
        let Self { sheet, has_other_names } = self;
        if sheet.base != *dialogue {
            return false;
        }
        let offers = sheet.outline.speeches.iter().flat_map(|speech| &speech.offers);
        let choices = dialogue.nodes.iter().flat_map(|node| &node.choices);
        let means_the_same = || {
            let written = offers.map(|offer| (&offer.rules.requires, &offer.rules.effects));
            written.eq(choices.map(|choice| (&choice.requires, &choice.effects)))
        };
        !has_other_names || (!sheet.outline.has_mistakes() && means_the_same())
    }
}

fn reread(mut sheet: Arc<Sheet>, names: &Arc<Names>) -> Reread {
    let has_other_names = !sheet.names.as_ref().is_some_and(|known| Arc::ptr_eq(known, names));
    if has_other_names {
        let sheet = Arc::make_mut(&mut sheet);
        sheet.fit_tags_to_lines();
        sheet.outline = Arc::new(parse(&sheet.text, names));
        sheet.names = Some(names.clone());
    }
    Reread { sheet, has_other_names }
}
