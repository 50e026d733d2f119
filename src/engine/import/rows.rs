//! Decides about each row of a table: what was edited there, and whether that line has changed here too.

use std::cell::LazyCell;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::cells::{self, Damage, says};
use super::exported_from::{self, agrees, line_of};
use super::table::{Row, Table};
use super::{Clash, Import};
use crate::engine::edit::{Field, Op};
use crate::engine::export::{Line, TextHash};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Bounded, Code, Problem};
use crate::engine::revision::Detail;
use crate::engine::scene::Scene;

/// A cell that somebody has edited.
struct Edit<'a> {
    row: &'a Row,
    line: Line,
    words: String,
    /// What the cell said at the export.
    exported: Option<TextHash>,
}

pub(super) fn import(
    table: &Table<'_>,
    scene: &Scene,
    earlier: impl FnOnce() -> Vec<Arc<Scene>>,
) -> Result<Import, Problem> {
    refuse_another_game(table, scene)?;
    let sources = LazyCell::new(|| exported_from::likeliest(&table.rows, scene, earlier()));
    let renamed = LazyCell::new(|| lines_without_a_row(table, scene));

    let mut edits = Vec::new();
    let mut left_out = Bounded::default();
    let mut place = table.places();
    for row in table.rows.iter().filter(|row| !is_as_exported(row) && !agrees(row, scene)) {
        let under_new_id = || *renamed.get(&(&*row.kind, &*row.field, row.check?.text))?;
        match line_of(row, scene).or_else(under_new_id) {
            _ if !row.fits_header => left_out.add(Code::BadRow, || slipped_cells().positioned(place(row))),
            Some(line) => edits.extend(edits_in(row, line, scene)),
            None if row.check.is_none() && sources.iter().any(|source| agrees(row, source)) => {}
            None => left_out.add(Code::UnknownId, || unknown_line(row).positioned(place(row))),
        }
    }

    let mut import = Import::default();
    let contradicted = contradicted_lines(&edits);
    let mut seen = HashSet::default();
    for edit in &edits {
        let here = edit.line.text(scene);
        if contradicted.contains(&edit.line) {
            let problem = edit.problem(scene, Code::BadRow, "has rows that differ. Keep one of them.");
            left_out.add(problem.code, || problem.positioned(place(edit.row)));
        } else if let Some(problem) = edit.fault(scene) {
            left_out.add(problem.code, || problem.positioned(place(edit.row)));
        } else if seen.insert(edit.line) {
            let has_changed_here = match edit.exported {
                Some(exported) => exported != TextHash::of(here),
                None => sources.iter().any(|source| edit.text_in(source).is_some_and(|then| then != here)),
            };
            if has_changed_here {
                let mut clash = edit.clash(scene);
                clash.problem = clash.problem.positioned(place(edit.row));
                import.clashes.push(clash);
            } else {
                import.unchecked += usize::from(edit.exported.is_none());
                import.ops.push(edit.op(scene));
            }
        }
    }
    import.left_out = left_out.finish_by_line();
    Ok(import)
}

fn refuse_another_game(table: &Table<'_>, scene: &Scene) -> Result<(), Problem> {
    let is_title = |row: &&Row| line_of(row, scene).is_some_and(|line| line.thing.is_none());
    let Some(row) = table.rows.iter().filter(is_title).find(|row| row.id != *scene.game_id()) else { return Ok(()) };
    let message = format!(
        "The table is from the game {}, and this is {}. If only the game's id has changed, change it in this row too.",
        quote(&row.id),
        quote(scene.game_id()),
    );
    Err(Problem::new(Code::OtherGame, message).positioned(table.places()(row)))
}

/// Whether nobody has touched the row, whatever has become of its line here.
fn is_as_exported(row: &Row) -> bool {
    row.check.is_some_and(|check| {
        let speaker = row.speaker.as_deref().zip(check.speaker);
        says(&row.text, check.text) && speaker.is_none_or(|(cell, exported)| says(cell, exported))
    })
}

/// By kind, field and text, where a row's line may have gone under a new id. `None` if several lines fit.
fn lines_without_a_row<'a>(table: &Table<'_>, scene: &Scene) -> HashMap<(&'a str, &'a str, TextHash), Option<Line>> {
    let named: HashSet<Line> = table.rows.iter().filter_map(|row| line_of(row, scene)).collect();
    let mut lines = HashMap::default();
    for line in Line::shown(scene).into_iter().filter(|line| !named.contains(line)) {
        let key = (line.kind(), line.key(), TextHash::of(line.text(scene)));
        lines.entry(key).and_modify(|found| *found = None).or_insert(Some(line));
    }
    // Of two lost rows with the same text, nobody knows which is this line's.
    let mut claims: HashMap<_, usize> = HashMap::default();
    let lost = table.rows.iter().filter(|row| line_of(row, scene).is_none());
    for key in lost.filter_map(|row| Some((&*row.kind, &*row.field, row.check?.text))) {
        *claims.entry(key).or_default() += 1;
    }
    lines.into_iter().filter(|(key, _)| claims.get(key) == Some(&1)).collect()
}

/// Of the row's text and its speaker, those that differ both from the export and from the scene.
fn edits_in<'a>(row: &'a Row, line: Line, scene: &Scene) -> Vec<Edit<'a>> {
    let mut row_cells = vec![(line, row.text.as_str(), row.check.map(|check| check.text))];
    if let Some((speaker, cell)) = line.speaker().zip(row.speaker.as_deref()) {
        row_cells.push((speaker, cell, row.check.and_then(|check| check.speaker)));
    }
    let mut edits = Vec::new();
    for (line, cell, exported) in row_cells {
        let here = line.text(scene);
        let words = cells::words(cell, here);
        let is_as_here = says(cell, TextHash::of(here)) || words == here;
        if !is_as_here && !exported.is_some_and(|exported| says(cell, exported)) {
            edits.push(Edit { row, line, words, exported });
        }
    }
    edits
}

/// The lines that several rows give different words.
fn contradicted_lines(edits: &[Edit<'_>]) -> HashSet<Line> {
    let mut first_words = HashMap::default();
    let mut contradicted = HashSet::default();
    for edit in edits {
        if *first_words.entry(edit.line).or_insert(&edit.words) != &edit.words {
            contradicted.insert(edit.line);
        }
    }
    contradicted
}

impl Edit<'_> {
    fn op(&self, scene: &Scene) -> Op {
        Op::SetText(self.line.spot(scene), self.line.field, self.words.as_str().into())
    }

    fn text_in<'a>(&self, revision: &'a Scene) -> Option<&'a str> {
        let line = Line { field: self.line.field, ..line_of(self.row, revision)? };
        Some(line.text(revision))
    }

    /// Why the words can't go into the scene.
    fn fault(&self, scene: &Scene) -> Option<Problem> {
        if self.words.trim().is_empty() {
            return Some(self.problem(scene, Code::BlankText, "is blank, and a game can't have a blank text."));
        }
        let damage = Damage::of(self.line.text(scene), &self.words)?;
        Some(self.problem(scene, Code::BadRow, &format!("reads {}. {}", quote(&self.words), damage.advice())))
    }

    fn clash(&self, scene: &Scene) -> Clash {
        let what = match self.exported {
            Some(_) => "has changed both here and in the file since the export.",
            None => "differs from the file's, and may have changed here since the export.",
        };
        let detail =
            Detail { field: field_name(self.line), before: self.line.text(scene).into(), after: self.words.clone() };
        Clash { problem: self.problem(scene, Code::ChangedHere, what), detail, op: self.op(scene) }
    }

    /// `what` goes on from the line's name.
    fn problem(&self, scene: &Scene, code: Code, what: &str) -> Problem {
        let owner = match self.line.thing.map(|thing| (thing, thing.as_step())) {
            None => "the game".to_owned(),
            Some((thing, Some(step))) => format!("{} ({})", scene.quoted(thing), scene.whereabouts(step)),
            Some((thing, None)) => format!("the {} {}", thing.kind().plain_noun(), scene.quoted(thing)),
        };
        Problem::new(code, format!("The {} of {owner} {what}", field_name(self.line)))
    }
}

fn field_name(line: Line) -> &'static str {
    if line.field == Field::BlockedText { "blocked text" } else { line.key() }
}

fn slipped_cells() -> Problem {
    let message = "This row's cells don't line up with the header. Look for a stray comma or quote, or a missing end.";
    Problem::new(Code::BadRow, message)
}

fn unknown_line(row: &Row) -> Problem {
    let words = quote(&row.text);
    let message = if row.id.is_empty() {
        format!("The row with {words} has no id. A table can't add lines: add this one in the editor.")
    } else {
        let name = quote(&format!("{} {} {}", row.kind, row.id, row.field));
        format!("The game has no {name}, so {words} has no place. It may have been deleted since the export.")
    };
    Problem::new(Code::UnknownId, message)
}
