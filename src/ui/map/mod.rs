//! The map of the rooms, for Proof and for Edit.

mod regions;
mod rooms;
mod trace;

use std::collections::HashSet;
use std::sync::Arc;

use egui::Ui;
use smol_str::SmolStr;

use self::rooms::Rooms;
use self::trace::Trace;
use super::design::{Icon, Palette, widgets};
use super::graph::{self, Canvas, Options, Part};
use super::looks::kind_icon;
use super::shell::Shell;
use crate::engine::graph::RoomMap;
use crate::engine::scene::{Draft, Kind, Scene, Thing};
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{GraphCommand, Tone, WantedMap};

pub use self::rooms::Marks;

#[derive(Default)]
pub struct MapView {
    canvas: Canvas,
    /// The item or flag whose uses are to be marked in this frame.
    traced: Option<(Shared<Scene>, Thing)>,
    last_traced: Option<Thing>,
    trace: Memo<(Shared<Scene>, Thing, Shared<RoomMap>), Trace>,
    common_endings: Memo<Shared<RoomMap>, HashSet<SmolStr>>,
}

pub enum Gesture {
    Picked(usize),
    Opened(usize),
    Selected(Vec<usize>),
    Linked(usize, usize),
}

impl MapView {
    /// Brings a room into view, if it isn't there or can't be read.
    pub fn show_room(&mut self, room: usize) {
        self.canvas.reveal(room);
    }

    /// As for [`Canvas::select_several`].
    pub fn select_several(&mut self, rooms: Vec<usize>) {
        self.canvas.select_several(rooms.into_iter());
    }

    /// The names of the regions that are folded.
    pub fn folded(&mut self) -> &mut HashSet<SmolStr> {
        &mut self.canvas.folded
    }

    /// Marks where an item or a flag is got and used, in the next [`show`](Self::show), and says what the marks mean.
    pub fn trace(&mut self, ui: &mut Ui, scene: &Arc<Scene>, thing: Thing) {
        trace::legend(ui, scene, thing);
        self.traced = Some((scene.clone().into(), thing));
    }

    /// Rooms go by their indices in `draft`.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, marks: &Marks<'_>) -> Option<Gesture> {
        let game = shell.bench.game()?;
        let traced = self.traced.take();
        let thing = traced.as_ref().map(|&(_, thing)| thing);
        let wanted = WantedMap::of(draft);
        if !game.graphs.map.is_asked_for(&wanted) {
            shell.ask(GraphCommand::ShowMap(wanted));
        }
        let Some(map) = game.graphs.map.latest() else {
            widgets::waiting_unless(ui, game.graphs.map.failure(), "Laying out the map…");
            return None;
        };
        let trace = traced.map(|(scene, thing)| {
            self.trace.get((scene.clone(), thing, map.clone().into()), || Trace::of(&scene, thing, map))
        });
        if thing.is_some() && self.last_traced != thing {
            // Its rooms may be anywhere.
            self.canvas.fit();
        }
        self.last_traced = thing;
        let common_endings = self.common_endings.get(map.clone().into(), || rooms::common_endings(map));
        let rooms = Rooms { map, draft, marks, trace, common_endings, ending_marks: &game.decisions().endings };
        let options = Options {
            name: "Map of the rooms",
            noun: "room",
            icon: kind_icon(Kind::Room),
            selected: marks.selected.map(Part::whole),
            can_move: true,
            can_link: marks.can_link,
        };
        let shown = self.canvas.show(ui, &map.layout, &rooms, options);
        if marks.can_link {
            regions::button(ui, shell, &shown.view, map, self.canvas.selected());
        }

        // For a moment after an edit, the map is still that of the draft before it.
        let in_draft = |room: usize| (draft.rooms.get(room)?.id == map.rooms[room].id).then_some(room);
        if shown.gesture.is_none() && shown.has_reselected {
            return Some(Gesture::Selected(self.canvas.selected().iter().filter_map(|&room| in_draft(room)).collect()));
        }
        match shown.gesture? {
            graph::Gesture::Picked(part) => return in_draft(part.node).map(Gesture::Picked),
            graph::Gesture::Opened(part) => return in_draft(part.node).map(Gesture::Opened),
            graph::Gesture::Linked(from, to) => return Some(Gesture::Linked(in_draft(from.node)?, in_draft(to?)?)),
            graph::Gesture::Moved(moves) => shell.ask(GraphCommand::pin(&map.layout, &moves)),
            graph::Gesture::Tidy => shell.ask(GraphCommand::TidyMap),
        }
        None
    }
}

/// What the tones of the proof's findings mean, for the [`legend`].
pub fn finding_tones(ui: &Ui) -> [(Icon, egui::Color32, &'static str); 2] {
    let tones = [(Tone::Bad, "Trap or fault"), (Tone::Warning, "Unreachable")];
    tones.map(|(tone, meaning)| (widgets::tone_icon(tone), Palette::of(ui).tone(tone).0, meaning))
}

/// The marks that every map has, and then what the tones of this one mean.
pub fn legend(ui: &mut Ui, tones: &[(Icon, egui::Color32, &str)]) {
    let palette = Palette::of(ui);
    let always = [
        (rooms::START, palette.text, "Start"),
        (rooms::PLAYER, palette.text, "Player"),
        (rooms::ENDING, palette.text, "Ending"),
        (rooms::LOSING_ENDING, palette.text, "Losing ending"),
        (Icon::MoveRight, palette.muted, "One way"),
        (rooms::LOCK, palette.muted, "Locked"),
    ];
    graph::legend(ui, &[&always, tones].concat());
}
