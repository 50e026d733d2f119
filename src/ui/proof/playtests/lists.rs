//! The entries of each list.

use super::entry::{Entry, Title};
use crate::engine::feedback::{Note, Place, Stall, StallEnd, Tester, Tried, Why};
use crate::engine::playtest::Branch;
use crate::engine::problem::words;
use crate::engine::scene::{RoomIx, Scene, Thing};
use crate::jobs::playtests::{LeftOut, Playtests};
use crate::store::disk;
use crate::ui::design::{Icon, widgets};
use crate::ui::looks::kind_icon;
use crate::ui::request::Request;
use crate::workbench::{PlayCommand, Tone, Whose};

const LONGEST_FILE_NAME: usize = 120;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum List {
    #[default]
    Stalls,
    Tried,
    Unfound,
    Notes,
    Files,
}

pub struct Lists<'a> {
    pub results: &'a Playtests,
    pub scene: &'a Scene,
    pub only_in: Option<RoomIx>,
}

pub fn stall_tone(stall: &Stall) -> Tone {
    if stall.is_stuck() { Tone::Bad } else { Tone::Warning }
}

impl Lists<'_> {
    /// The entries from the one at `first` on. Those before it are never put into words.
    pub fn entries(&self, list: List, first: usize) -> Box<dyn Iterator<Item = Entry> + '_> {
        let Playtests { summary, left_out, .. } = self.results;
        match list {
            List::Stalls => {
                let stalls = summary.stalls.iter().filter(|(place, _)| self.shows(place.room));
                Box::new(stalls.skip(first).map(|(place, stall)| self.stall(*place, stall)))
            }
            List::Tried => {
                let tried = summary.tried.iter().filter(|tried| self.shows(self.scene.room_of(tried.hotspot)));
                Box::new(tried.skip(first).map(|tried| self.tried(tried)))
            }
            List::Unfound => {
                let things = summary.unfound.iter().filter(|&&thing| self.shows(self.scene.room_of(thing)));
                Box::new(things.skip(first).map(|&thing| self.unfound(thing)))
            }
            List::Notes => {
                let notes = summary.notes.iter().filter(|note| self.shows(note.place.room));
                Box::new(notes.skip(first).map(|note| self.note(note)))
            }
            List::Files => {
                let testers = summary.testers.iter().skip(first).map(|tester| self.tester(tester));
                let others = left_out.iter().skip(first.saturating_sub(summary.testers.len())).map(left_out_file);
                Box::new(testers.chain(others))
            }
        }
    }

    fn shows(&self, room: Option<RoomIx>) -> bool {
        self.only_in.is_none() || self.only_in == room
    }

    fn stall(&self, place: Place, stall: &Stall) -> Entry {
        let tester = self.results.summary.testers[place.tester].name.clone();
        let culprit = match (stall.why, stall.end) {
            (Why::Stuck(trap), _) => trap,
            (_, StallEnd::MovedOn(step)) => step,
            _ => None,
        };
        Entry {
            icon: widgets::tone_icon(stall_tone(stall)),
            tone: stall_tone(stall),
            title: Title::Sentence(format!("{}. {}", stall.why.label(), stall.what_happened(self.scene))),
            remarks: vec![stall.why.sentence(self.scene), self.source(place)],
            play: Some(self.play(place)),
            edit: culprit.or(place.room.map(Thing::from)),
            chart: Some(Whose::Stall { tester, moment: place.moment }),
        }
    }

    fn tried(&self, tried: &Tried) -> Entry {
        Entry {
            icon: Icon::Repeat,
            tone: Tone::Plain,
            title: Title::Sentence(tried.sentence(self.scene)),
            remarks: self.whereabouts(self.scene.room_of(tried.hotspot)).into_iter().collect(),
            play: Some(self.play(tried.place)),
            edit: Some(tried.hotspot),
            chart: None,
        }
    }

    fn unfound(&self, thing: Thing) -> Entry {
        let room = if matches!(thing, Thing::Room(_)) { None } else { self.scene.room_of(thing) };
        let kind = words::capitalised(thing.kind().into());
        Entry {
            icon: kind_icon(thing.kind()),
            tone: Tone::Plain,
            title: Title::Verbatim(self.scene.name(thing).into_owned()),
            remarks: vec![room.map(|room| format!("{kind} in {}", self.scene.name(room))).unwrap_or(kind)],
            play: Some(Request::Show(thing)),
            edit: Some(thing),
            chart: None,
        }
    }

    fn note(&self, note: &Note) -> Entry {
        Entry {
            icon: Icon::StickyNote,
            tone: Tone::Plain,
            title: Title::Verbatim(note.text.replace(char::is_control, " ")),
            remarks: self.whereabouts(note.place.room).into_iter().chain([self.source(note.place)]).collect(),
            play: Some(self.play(note.place)),
            edit: note.place.room.map(Thing::from),
            chart: None,
        }
    }

    fn tester(&self, tester: &Tester) -> Entry {
        let warnings = tester.warnings();
        Entry {
            icon: if warnings.is_empty() { Icon::Footprints } else { Icon::TriangleAlert },
            tone: if warnings.is_empty() { Tone::Plain } else { Tone::Warning },
            title: Title::Verbatim(words::clip(&tester.name, LONGEST_FILE_NAME).into_owned()),
            remarks: [vec![tester.sentence(self.scene)], warnings].concat(),
            play: Some(PlayCommand::ShowBranch(tester.branch.clone().into(), tester.branch.last_moment()).into()),
            edit: None,
            chart: None,
        }
    }

    fn whereabouts(&self, room: Option<RoomIx>) -> Option<String> {
        room.map(|room| format!("In {}", self.scene.name(room)))
    }

    fn source(&self, place: Place) -> String {
        let name = words::clip(&self.results.summary.testers[place.tester].name, LONGEST_FILE_NAME);
        format!("{name}, step {}", words::number(Branch::position_of(place.moment)))
    }

    fn play(&self, place: Place) -> Request {
        PlayCommand::ShowBranch(self.results.summary.testers[place.tester].branch.clone().into(), place.moment).into()
    }
}

fn left_out_file(LeftOut { path, why }: &LeftOut) -> Entry {
    Entry {
        icon: Icon::FileX,
        tone: if why.problem().is_some() { Tone::Warning } else { Tone::Plain },
        title: Title::Verbatim(words::clip(&disk::file_name(path), LONGEST_FILE_NAME).into_owned()),
        remarks: vec![format!("Passed over. {}", why.sentence())],
        play: None,
        edit: None,
        chart: None,
    }
}
