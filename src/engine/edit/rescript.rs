//! Makes a script follow the editor's renames.

use std::sync::Arc;

use super::EditLog;
use super::log::own_id;
use crate::engine::playtest::script::{self, Line, Move};
use crate::engine::playtest::{MemorySlot, Obeyed, Player, Run};
use crate::engine::scene::{Scene, Thing};

/// The script with the new ids, and otherwise to the letter.
///
/// A step's id only means something where the player is, so the script is played in `old` as it is rewritten.
pub fn rescript(script: &str, old: &Arc<Scene>, log: &EditLog) -> String {
    let mut run = Run::new(old.clone());
    let mut slot = MemorySlot::default();
    // After a refused step, nobody knows where the script thinks that the player is.
    let mut is_off_course = false;
    let mut rewritten = String::with_capacity(script.len());
    for text in script.split_inclusive(script::LINE_ENDS) {
        let Ok(Some(line)) = Line::parse(text) else {
            rewritten += text;
            continue;
        };
        let obeyed = Player { run: &mut run, slot: &mut slot }.obey(line);
        is_off_course |= obeyed.is_err() && matches!(line, Line::Move(_));
        let change = match (line, obeyed) {
            (Line::Expect { kind, id, .. }, _) => log.follow(kind, id).map(|new| (id, new)),
            (Line::Move(Move::Click(id) | Move::Choose(id)), Ok(Obeyed::Took(step))) if !is_off_course => {
                let new = log.follow(Thing::from(step).kind(), &old.whole_id(step));
                new.map(|new| (id, own_id(&new).to_owned()))
            }
            _ => None,
        };
        if let Some((id, new)) = change
            && let Some((head, tail)) = text.rsplit_once(id)
        {
            rewritten.extend([head, &new, tail]);
        } else {
            rewritten += text;
        }
    }
    rewritten
}
