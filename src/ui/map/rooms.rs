//! What the boxes and links of the map are.

use std::collections::{HashMap, HashSet};

use smol_str::SmolStr;

use super::trace::Trace;
use crate::engine::decisions::{EndingMarks, Mark};
use crate::engine::graph::RoomMap;
use crate::engine::problem::words::{self, quote};
use crate::engine::scene::Draft;
use crate::engine::scene::draft::{Condition, Hotspot};
use crate::ui::design::Icon;
use crate::ui::graph::{Content, Emphasis, LinkLook, Look, Target};
use crate::workbench::Tone;

pub const START: Icon = Icon::CirclePlay;
pub const PLAYER: Icon = Icon::MapPin;
pub const ENDING: Icon = Icon::Trophy;
pub const LOSING_ENDING: Icon = Icon::Skull;
pub const LOCK: Icon = Icon::Lock;

const LONGEST_NAME: usize = 80;
const MOST_LISTED: usize = 6;
/// An ending that more rooms than this lead to, such as giving up, marks no place unless it wins.
const MOST_ROOMS_OF_AN_ENDING: usize = 8;

pub struct Marks<'a> {
    pub tone: &'a dyn Fn(usize) -> Option<Tone>,
    pub selected: Option<usize>,
    /// Where the player is.
    pub here: Option<usize>,
    /// Whether doors and regions can be made.
    pub can_link: bool,
}

pub struct Rooms<'a> {
    pub map: &'a RoomMap,
    pub draft: &'a Draft,
    pub marks: &'a Marks<'a>,
    pub trace: Option<&'a Trace>,
    pub common_endings: &'a HashSet<SmolStr>,
    pub ending_marks: &'a EndingMarks,
}

pub fn common_endings(map: &RoomMap) -> HashSet<SmolStr> {
    let mut rooms = HashMap::<&SmolStr, usize>::new();
    for ending in map.endings.iter().flatten() {
        *rooms.entry(ending).or_default() += 1;
    }
    rooms.into_iter().filter(|&(_, count)| count > MOST_ROOMS_OF_AN_ENDING).map(|(id, _)| id.clone()).collect()
}

impl Content for Rooms<'_> {
    fn name(&self, room: usize) -> String {
        let room = &self.map.rooms[room];
        words::clip(if room.name.trim().is_empty() { &room.id } else { &room.name }, LONGEST_NAME).into_owned()
    }

    fn spoken(&self, room: usize) -> String {
        format!("Room {} on the map", self.name(room))
    }

    fn matches(&self, room: usize, wanted: &str) -> bool {
        self.name(room).to_lowercase().contains(wanted) || self.map.rooms[room].id.contains(wanted)
    }

    fn look(&self, room: usize) -> Look {
        if let Some(trace) = self.trace {
            return trace.look(room);
        }
        let icons = [
            (self.marks.here == Some(room)).then_some(PLAYER),
            (self.map.start == Some(room)).then_some(START),
            self.ending_icon(room),
        ];
        Look { tone: (self.marks.tone)(room), icons: icons.into_iter().flatten().collect(), ..Look::default() }
    }

    fn link_look(&self, link: usize) -> LinkLook {
        let passage = self.map.passages[link];
        LinkLook {
            is_two_way: !passage.is_one_way,
            is_dashed: passage.is_locked,
            is_bold: false,
            icon: passage.is_locked.then_some(LOCK),
            emphasis: self.trace.map_or(Emphasis::Usual, |trace| trace.emphasis_of(passage)),
        }
    }

    fn tip(&self, target: Target) -> Vec<String> {
        match target {
            Target::Box(part) => self.about_room(part.node),
            Target::Link(link) => {
                let passage = self.map.passages[link];
                let back = if passage.is_one_way {
                    vec!["No door leads straight back.".to_owned()]
                } else {
                    self.about_doors(passage.to, passage.from)
                };
                [self.about_doors(passage.from, passage.to), back].concat()
            }
            Target::Area(_) | Target::Fold(_) => Vec::new(),
        }
    }
}

impl Rooms<'_> {
    fn ending_icon(&self, room: usize) -> Option<Icon> {
        let is_landmark =
            |id: &&SmolStr| self.ending_marks.of(id) == Some(Mark::Wins) || !self.common_endings.contains(*id);
        let mut endings = self.map.endings[room].iter().filter(is_landmark).peekable();
        endings.peek()?;
        Some(if endings.all(|id| self.ending_marks.of(id) == Some(Mark::Loses)) { LOSING_ENDING } else { ENDING })
    }

    fn about_room(&self, room: usize) -> Vec<String> {
        let mut sentences = Vec::new();
        let ending = |id: &SmolStr| {
            let name = quote(&words::name_of_id(id));
            match self.ending_marks.of(id) {
                Some(Mark::Wins) => format!("{name} (wins)"),
                Some(Mark::Loses) => format!("{name} (loses)"),
                None => name,
            }
        };
        if !self.map.endings[room].is_empty() {
            sentences.push(format!(
                "The game can end here: {}.",
                words::list(self.map.endings[room].iter().map(ending), MOST_LISTED)
            ));
        }
        sentences.extend(self.trace.into_iter().flat_map(|trace| trace.sentences(room)));
        if !sentences.is_empty() {
            sentences.insert(0, quote(&self.name(room)));
        }
        sentences
    }

    fn about_doors(&self, from: usize, to: usize) -> Vec<String> {
        let about = |door: &Hotspot| {
            let way = format!("To {} by {}", quote(&self.name(to)), quote(&door.label));
            let once = if door.once { ", once only" } else { "" };
            if door.requires.is_empty() {
                return format!("{way}: open{once}.");
            }
            format!("{way}: needs {}{once}.", words::list(door.requires.iter().map(|it| self.wish(it)), MOST_LISTED))
        };
        let mut sentences: Vec<String> = self.map.doors(from, to).take(MOST_LISTED).map(about).collect();
        let others = self.map.doors(from, to).count() - sentences.len();
        if others > 0 {
            sentences.push(format!("And {}.", words::count(others, "other door")));
        }
        sentences
    }

    fn wish(&self, condition: &Condition) -> String {
        match condition {
            Condition::HasItem { item } => {
                quote(self.draft.items.iter().find(|it| it.id == *item).map_or(item, |it| &it.name))
            }
            Condition::Flag { flag, value } => format!("{} {}", quote(flag), if *value { "on" } else { "off" }),
        }
    }
}
