//! Two saves, and what only each of them has.

use egui::{Label, ScrollArea, Ui, vec2};

use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::save::Snapshot;
use crate::engine::scene::{Fingerprint, Scene, Thing};
use crate::engine::triage::ticket::{SaveFile, Ticket};
use crate::store::slots::Thumbnail;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::kind_icon;
use crate::ui::shell::Shell;
use crate::ui::thumbnail;
use crate::workbench::OpenGame;
use crate::workbench::work::Memo;

const LONGEST_FILE_NAME: usize = 120;

/// The save that others are compared with.
pub struct Held {
    name: String,
    snapshot: Snapshot,
    /// As much of it as has a place in a revision.
    state: Memo<Fingerprint, State>,
}

struct Column<'a> {
    name: &'a str,
    state: &'a State,
    /// What the other save doesn't have.
    only: Vec<Thing>,
}

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, ticket: &Ticket, held: &mut Option<Held>) {
    let scene = &ticket.scene;
    let SaveFile { name, verdict, .. } = ticket.subject();
    let Some(state) = &verdict.state else { return };
    if widgets::button(ui, Icon::Pin, "Hold this save").clicked() {
        *held = Some(Held { name: name.clone(), snapshot: Snapshot::of(scene, state), state: Memo::default() });
    }
    let Some(held) = held else {
        let advice = "Hold this one, and then pick another in the table.";
        return widgets::empty_state(ui, Icon::Columns2, "Two saves side by side", advice);
    };
    let held_state = held.state.get(scene.fingerprint().clone(), || held.snapshot.resolve(scene).state);
    let differences = held_state.differences(scene, state);
    let only =
        |is_on: bool| differences.iter().filter(|change| change.on == is_on).map(|change| change.thing).collect();
    let columns =
        [Column { name: &held.name, state: held_state, only: only(false) }, Column { name, state, only: only(true) }];
    ui.columns(columns.len(), |uis| {
        for (index, (ui, column)) in uis.iter_mut().zip(&columns).enumerate() {
            ui.push_id(index, |ui| column.show(ui, shell, game, scene));
        }
    });
}

impl Column<'_> {
    fn show(&self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene) {
        let Self { name, state, only } = self;
        ui.add(Label::new(text::strong(words::clip(name, LONGEST_FILE_NAME))).truncate());
        let (_, picture) = ui.allocate_space(vec2(ui.available_width(), ui.available_width() / size::ASPECT));
        thumbnail::paint(ui, shell, game, &Thumbnail::of(scene, state), picture);
        ui.label(text::small(format!("{} that only this has", words::count(only.len(), "thing"))));
        let palette = Palette::of(ui);
        widgets::rows(ui, ScrollArea::vertical().id_salt("only"), size::ROW, only.len(), |ui, index| {
            let thing = only[index];
            let mut row = Row::inert(ui, size::ROW, None, || format!("Only in {name}: {}", scene.name(thing)));
            row.icon(kind_icon(thing.kind()), palette.muted);
            row.body(&scene.name(thing), palette.text);
        });
    }
}
