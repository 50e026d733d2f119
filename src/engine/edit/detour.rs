//! Keeps a script on course after hotspots and choices were moved.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::engine::game::State;
use crate::engine::playtest::script::Line;
use crate::engine::playtest::{MemorySlot, Player, Run};
use crate::engine::scene::{RoomIx, Scene, Step, Target};

/// Plays the rewritten script in the new scene, and walks to where a moved hotspot now is, and back.
pub(super) struct Detours {
    run: Run,
    slot: MemorySlot,
    /// Whether a moved hotspot may have left the player in another room than the script expects.
    is_away: bool,
}

impl Detours {
    pub fn new(scene: Arc<Scene>) -> Self {
        Self { run: Run::new(scene), slot: MemorySlot::default(), is_away: false }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        self.run.scene()
    }

    /// The lines that lead to the room of the script's next line. Only a move is made up for: a door that was pointed
    /// elsewhere must still fail the script.
    pub fn walk_to(&mut self, room: RoomIx, is_for_moved: bool) -> Vec<String> {
        let is_needed = self.is_away || is_for_moved;
        self.is_away = is_for_moved;
        if !is_needed {
            return Vec::new();
        }
        let doors = way_to(self.run.scene(), self.run.state(), room).unwrap_or_default();
        let lines = self.run.scene().script(&doors);
        for line in &lines {
            self.obey(line);
        }
        lines
    }

    /// Whether the number stands for this step where the player is.
    pub fn has_number(&self, step: Step, number: usize) -> bool {
        self.run.state().numbered(self.run.scene(), number).is_ok_and(|found| found == step)
    }

    pub fn obey(&mut self, text: &str) {
        if let Ok(Some(line)) = Line::parse(text) {
            // The script's own run reports a refusal.
            Player { run: &mut self.run, slot: &mut self.slot }.obey(line).ok();
        }
    }
}

/// The fewest doors that are open and change nothing.
fn way_to(scene: &Scene, state: &State, goal: RoomIx) -> Option<Vec<Step>> {
    let mut entered_by: HashMap<RoomIx, (RoomIx, Step)> = HashMap::new();
    let mut queue = VecDeque::from([state.room()]);
    while let Some(room) = queue.pop_front() {
        if room == goal {
            break;
        }
        for door in scene.children(room).map(Step::Click) {
            let rule = scene.rule(door);
            let is_free = !rule.once && rule.requires.iter().chain(rule.writes().iter()).all(|&it| state.meets(it));
            if let Target::Room(next) = rule.target
                && is_free
                && !entered_by.contains_key(&next)
            {
                entered_by.insert(next, (room, door));
                queue.push_back(next);
            }
        }
    }
    let mut doors = Vec::new();
    let mut room = goal;
    while room != state.room() {
        let &(before, door) = entered_by.get(&room)?;
        doors.push(door);
        room = before;
    }
    doors.reverse();
    Some(doors)
}
