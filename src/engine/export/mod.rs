//! A game's text for people who don't read JSON: a proofreading script, or a table of all lines.

mod check;
mod lines;

use std::fmt::Write;

pub use check::{Check, TextHash, with_plain_line_ends};
pub use lines::Line;

use crate::engine::scene::{ChoiceIx, DialogueIx, EndingIx, HotspotIx, ItemIx, NodeIx, RoomIx, Scene, Step};

/// The whole game from top to bottom, with its rules in words.
pub fn script(scene: &Scene) -> String {
    let mut text = format!("{}\n", scene.title());
    let mut line = |line: std::fmt::Arguments<'_>| _ = writeln!(text, "{line}");
    for room in scene.all::<RoomIx>() {
        line(format_args!("\n\n== {} [{}]\n\n{}", scene.room(room).name, scene.id(room), scene.room(room).description));
        for hotspot in scene.children::<HotspotIx>(room) {
            let (source, rule) = (scene.hotspot(hotspot), scene.rule_in_words(Step::Click(hotspot)));
            line(format_args!("\n* {} [{}] ({rule})\n    {}", source.label, source.id, source.text));
            line(format_args!("    If blocked: {}", source.blocked_text));
        }
    }
    for dialogue in scene.all::<DialogueIx>() {
        line(format_args!("\n\n== Conversation with {} [{}]", scene.name(dialogue), scene.id(dialogue)));
        for node in scene.children::<NodeIx>(dialogue) {
            line(format_args!("\n[{}] {}: {}", scene.id(node), scene.node(node).speaker, scene.node(node).text));
            for step in scene.children::<ChoiceIx>(node).map(Step::Choose) {
                line(format_args!("  > {} [{}] ({})", scene.label(step), scene.id(step), scene.rule_in_words(step)));
            }
        }
    }
    line(format_args!("\n\n== Items\n"));
    for item in scene.all::<ItemIx>().map(|item| scene.item(item)) {
        line(format_args!("* {} [{}]: {}", item.name, item.id, item.description));
    }
    line(format_args!("\n\n== Endings\n"));
    for ending in scene.all::<EndingIx>().map(|ending| scene.ending(ending)) {
        line(format_args!("* [{}] {}", ending.id, ending.text));
    }
    text
}

/// One row for each text that can be shown. `import` takes it back.
pub fn lines_csv(scene: &Scene) -> String {
    let row = |line: Line| {
        let text = line.text(scene);
        let speaker = line.speaker().map(|speaker| speaker.text(scene));
        [
            line.kind().to_owned(),
            line.id(scene),
            line.key().to_owned(),
            speaker.unwrap_or_default().to_owned(),
            text.to_owned(),
            line.context(scene),
            Check::of(text, speaker).to_string(),
        ]
    };
    csv(["kind", "id", "field", "speaker", "text", "context", "check"], Line::shown(scene).into_iter().map(row))
}

/// Whether a spreadsheet would take the cell for a formula, a number, a time or a truth value. Apostrophes at its
/// start don't count, so that an import can tell ours from the writer's.
pub fn needs_apostrophe(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_number = cell.starts_with(|c: char| c.is_ascii_digit())
        && (cell.parse::<f64>().is_ok() || !cell.contains(char::is_alphabetic));
    let is_formula = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    is_number || is_formula || cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false")
}

/// A table that a spreadsheet opens as UTF-8, and whose cells stay text: an apostrophe goes before any that wouldn't.
pub fn csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let as_text = |cell: String| if needs_apostrophe(&cell) { format!("'{cell}") } else { cell };
    let mut table =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{feff}".as_bytes().to_vec());
    // Rows of one length always fit in memory as CSV.
    table.write_record(header).ok();
    rows.for_each(|row| _ = table.write_record(row.map(as_text)));
    String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
}
