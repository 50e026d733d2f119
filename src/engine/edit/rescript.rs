//! Makes a script follow the editor's renames and moves.

use std::sync::Arc;

use super::EditLog;
use super::detour::Detours;
use super::log::own_id;
use crate::engine::playtest::script::{self, Line, Move};
use crate::engine::playtest::{MemorySlot, Obeyed, Player, Run};
use crate::engine::scene::{Kind, Scene, Step, Thing};

/// The script with the new ids, and with the way to each hotspot that is in another room of `new`. All else stays to
/// the letter.
///
/// A step's id only means something where the player is, so the script is played in `old` as it is rewritten.
pub fn rescript(script: &str, old: &Arc<Scene>, new: Option<&Arc<Scene>>, log: &EditLog) -> String {
    let mut run = Run::new(old.clone());
    let mut slot = MemorySlot::default();
    let mut detours = if log.has_moves() { new.cloned().map(Detours::new) } else { None };
    let line_end = if script.contains("\r\n") { "\r\n" } else { "\n" };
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
        let step = match obeyed {
            Ok(Obeyed::Took(step)) if !is_off_course => Some(step),
            _ => None,
        };
        let mut text = with_new_id(text, line, step, old, log);
        if let Some(detours) = &mut detours {
            let now = step.and_then(|step| step_now(step, old, detours.scene(), log));
            for door in way_to_line(detours, line, step.zip(now), old, log) {
                rewritten.extend([&door, line_end]);
            }
            if let (Line::Move(Move::Number(number)), Some(now)) = (line, now)
                && !detours.has_number(now, number)
            {
                text = text.replacen(text.trim(), &detours.scene().script(&[now]).concat(), 1);
            }
            detours.obey(&text);
        }
        rewritten += &text;
    }
    rewritten
}

fn with_new_id(text: &str, line: Line<'_>, step: Option<Step>, old: &Scene, log: &EditLog) -> String {
    let change = match (line, step) {
        (Line::Expect { kind, id, .. }, _) => log.follow(kind, id).map(|new| (id, new)),
        (Line::Move(Move::Click(id) | Move::Choose(id)), Some(step)) => {
            let new = log.follow(Thing::from(step).kind(), &old.whole_id(step));
            new.map(|new| (id, own_id(&new).to_owned()))
        }
        _ => None,
    };
    if let Some((id, new)) = change
        && let Some((head, tail)) = text.rsplit_once(id)
    {
        return [head, &new, tail].concat();
    }
    text.to_owned()
}

fn step_now(step: Step, old: &Scene, new: &Scene, log: &EditLog) -> Option<Step> {
    let kind = Thing::from(step).kind();
    new.find_thing(kind, &log.follow(kind, &old.whole_id(step))?)?.as_step()
}

/// `steps` has the line's step in the old scene and in the new one.
fn way_to_line(
    detours: &mut Detours,
    line: Line<'_>,
    steps: Option<(Step, Step)>,
    old: &Scene,
    log: &EditLog,
) -> Vec<String> {
    let new = detours.scene().clone();
    let room_now = |id: &str| new.find(&log.follow(Kind::Room, id)?);
    match (line, steps) {
        (_, Some((Step::Click(was), Step::Click(now)))) => {
            let room = new.owner(now);
            detours.walk_to(room, room_now(old.id(old.owner(was))) != Some(room))
        }
        (Line::Expect { is_so: true, kind: Kind::Room, id }, _) => {
            room_now(id).map(|room| detours.walk_to(room, false)).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}
