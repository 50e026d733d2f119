//! The timeline in words.

use std::borrow::Cow;

use super::{Action, BlockedClick, Run};
use crate::engine::problem::words;
use crate::engine::scene::{Kind, Step, Target, Thing};

const LONGEST_TITLE: usize = 120;

impl Run {
    pub fn title(&self, position: usize) -> Cow<'_, str> {
        match (self.step_at(position), &self.entry(position).action) {
            (Some(step), _) => self.scene().name(step),
            (_, Action::New) => "New game".into(),
            (_, Action::Restore(restore)) => words::clip(&restore.title, LONGEST_TITLE),
            (_, Action::Click(id) | Action::Choose(id)) => words::clip(id, LONGEST_TITLE),
            (_, Action::Withheld) => "Sealed play".into(),
        }
    }

    /// The name of the hotspot, or its id if the scene no longer has it.
    pub fn blocked_title<'a>(&'a self, click: &'a BlockedClick) -> Cow<'a, str> {
        match self.scene().find_thing(Kind::Hotspot, &click.id) {
            Some(hotspot) => self.scene().name(hotspot),
            None => words::clip(&click.id, LONGEST_TITLE),
        }
    }

    /// What the current step told the player.
    pub fn narration(&self) -> Option<&str> {
        match self.step_at(self.position())? {
            Step::Click(hotspot) => Some(&self.scene().hotspot(hotspot).text),
            Step::Choose(_) => None,
        }
    }

    /// The texts that a step showed: the hotspot's, then that of the room, line or ending that it led to.
    pub fn shown(&self, position: usize) -> impl Iterator<Item = &str> {
        let scene = self.scene();
        let step = self.step_at(position);
        let told = step.filter(|step| matches!(step, Step::Click(_))).map(Thing::from);
        let entered = step.and_then(|step| match scene.rule(step).target {
            Target::Stay => None,
            Target::Room(room) => Some(room.into()),
            Target::Node(node) => Some(node.into()),
            Target::End(ending) => Some(ending.into()),
        });
        told.into_iter().chain(entered).filter_map(|thing| scene.text(thing))
    }

    /// The items and flags that went on or off, with their signs.
    pub fn switched(&self, position: usize) -> impl Iterator<Item = (String, bool)> {
        let switches = self.changes_at(position).iter().filter(|change| self.scene().switch_of(change.thing).is_some());
        switches.map(|change| {
            (format!("{} {}", if change.on { '+' } else { '−' }, self.scene().name(change.thing)), change.on)
        })
    }

    /// The positions whose title, text, note, changes or blocked clicks hold `query`, in any case.
    pub fn search(&self, query: &str) -> Vec<usize> {
        let query = query.trim().to_lowercase();
        let holds = |text: &str| text.to_lowercase().contains(&query);
        // A long run repeats few steps, so each is read once.
        let mut known = foldhash::HashMap::default();
        let mut found = Vec::new();
        for position in 0..self.length() {
            let search_text = || holds(&self.title(position)) || self.shown(position).any(holds);
            let is_in_text = match self.step_at(position) {
                Some(step) => *known.entry(step).or_insert_with(search_text),
                None => search_text(),
            };
            let is_in_note = self.entry(position).note.as_deref().is_some_and(holds);
            let is_in_blocked = self.blocked_at(position).iter().any(|click| holds(&self.blocked_title(click)));
            if is_in_text || is_in_note || is_in_blocked || self.switched(position).any(|(line, _)| holds(&line)) {
                found.push(position);
            }
        }
        found
    }

    /// The current branch as plain text.
    pub fn transcript(&self) -> String {
        let mut text = format!("{}\n", self.scene().title());
        for position in 0..self.length() {
            text += &format!("\n{position}. {}\n", self.title(position));
            let shown = self.shown(position).map(str::to_owned);
            let switched = self.switched(position).map(|(line, _)| line);
            let note = self.entry(position).note.iter().map(|note| format!("Bookmark: {note}"));
            let blocked = self.blocked_at(position).iter();
            let blocked = blocked.map(|click| format!("{}: {}", click.outcome(), self.blocked_title(click)));
            for line in shown.chain(switched).chain(note).chain(blocked) {
                text += &format!("   {line}\n");
            }
        }
        text
    }
}

impl BlockedClick {
    /// "Blocked", or "Blocked 3 times".
    pub fn outcome(&self) -> String {
        match self.times {
            1 => "Blocked".to_owned(),
            times => format!("Blocked {}", words::count(times as usize, "time")),
        }
    }
}
