//! A game's text for people who don't read JSON: a proofreading script, or a table of all lines.

use std::fmt::Write;

use crate::engine::scene::{ChoiceIx, DialogueIx, EndingIx, HotspotIx, ItemIx, NodeIx, RoomIx, Scene, Step, Thing};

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

/// One row for each text of the game.
pub fn lines_csv(scene: &Scene) -> String {
    let row = |kind: &str, id: &str, field: &str, speaker: &str, text: &str| {
        [kind, id, field, speaker, text].map(str::to_owned)
    };
    let rows = |thing: Thing| {
        let (fields, speaker): (Vec<(&str, &str)>, &str) = match thing {
            Thing::Room(it) => (vec![("name", &scene.room(it).name), ("description", &scene.room(it).description)], ""),
            Thing::Item(it) => (vec![("name", &scene.item(it).name), ("description", &scene.item(it).description)], ""),
            Thing::Hotspot(hotspot) => {
                let it = scene.hotspot(hotspot);
                (vec![("label", &it.label), ("text", &it.text), ("blocked_text", &it.blocked_text)], "")
            }
            Thing::Node(node) => (vec![("text", &scene.node(node).text)], &scene.node(node).speaker),
            _ => (scene.text(thing).map(|text| ("text", text)).into_iter().collect(), ""),
        };
        let id = scene.whole_id(thing);
        fields.into_iter().map(move |(field, text)| row(thing.kind().into(), &id, field, speaker, text))
    };
    let title = row("game", scene.game_id(), "title", "", scene.title());
    csv(["kind", "id", "field", "speaker", "text"], [title].into_iter().chain(scene.everything().flat_map(rows)))
}

/// A table that a spreadsheet opens as UTF-8, and whose cells stay text: an apostrophe goes before any that would
/// be taken for a formula or a number.
pub fn csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let as_text = |cell: String| {
        let is_number = cell.starts_with(|c: char| c.is_ascii_digit()) && cell.parse::<f64>().is_ok();
        let is_formula = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
        if is_number || is_formula { format!("'{cell}") } else { cell }
    };
    let mut table =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{feff}".as_bytes().to_vec());
    // Rows of one length always fit in memory as CSV.
    table.write_record(header).ok();
    rows.for_each(|row| _ = table.write_record(row.map(as_text)));
    String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
}
