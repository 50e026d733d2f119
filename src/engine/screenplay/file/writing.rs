//! Writes the file.

use super::record::{CONVERSATION, Record};
use crate::engine::scene::Draft;
use crate::engine::screenplay::ledger::Ledger;
use crate::engine::screenplay::print::print;
use crate::engine::screenplay::{Names, escape};

const HELP: &str = "\
// Edit them here, and bring them back with File > Import. Leave each {#number} on its line: saves know the line by it.
// A new line needs none.
//
//     Keeper: A line.
//         * A choice. {once} {if FLAG} {if not FLAG} {if has ITEM} {set FLAG} {clear FLAG} {gets ITEM} {loses ITEM}
//             Keeper: Its reply.
//             -> back, start, end or a label, which stands above a line after ==
//
// For a new flag or item, write a line with @flag or @item and its name.
";

pub fn export(draft: &Draft) -> String {
    let names = Names::of(draft);
    let mut ledger = Ledger::default();
    let mut text = format!("// The conversations of {}\n{HELP}", escape::words(&draft.title));
    for (number, dialogue) in draft.dialogues.iter().enumerate() {
        let tags = ledger.enter(dialogue);
        text += &format!("\n{CONVERSATION} {} {{#{number}}}\n\n", dialogue.id);
        for (line, place) in print(dialogue, &names) {
            text += &line;
            text.extend(place.and_then(|place| place.among(&tags)).map(|tag| format!(" {{#{}}}", tag.0)));
            text.push('\n');
        }
    }
    text + "\n// Leave the rest as it is. By it, the import knows what has changed on each side.\n"
        + &Record::of(draft).to_lines()
}
