//! Two saves, and what only each of them has.

use egui::{Label, ScrollArea, Ui, vec2};

use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::save::Snapshot;
use crate::engine::scene::{Fingerprint, Thing};
use crate::store::slots::Thumbnail;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::kind_icon;
use crate::ui::shell::Shell;
use crate::ui::thumbnail;
use crate::workbench::work::Memo;
use crate::workbench::{Inspection, OpenGame};

/// The save that others are compared with.
pub struct Held {
    name: String,
    snapshot: Snapshot,
    /// As much of it as has a place in a revision.
    state: Memo<Fingerprint, State>,
}

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, found: &Inspection, held: &mut Option<Held>) {
    let (scene, Some(state)) = (&found.judge.scene, &found.verdict.state) else { return };
    if widgets::button(ui, Icon::Pin, "Hold this save").clicked() {
        *held = Some(Held { name: found.name.clone(), snapshot: Snapshot::of(scene, state), state: Memo::default() });
    }
    let Some(held) = held else {
        return widgets::empty_state(
            ui,
            Icon::Columns2,
            "Two saves side by side",
            "Hold this one, and then pick another in the table.",
        );
    };
    let held_state = held.state.get(scene.fingerprint().clone(), || held.snapshot.resolve(scene).state);
    let differences = held_state.differences(scene, state);
    ui.columns(2, |columns| {
        for (ui, (name, state, is_second)) in
            columns.iter_mut().zip([(&held.name, held_state, false), (&found.name, state, true)])
        {
            ui.add(Label::new(text::strong(words::clip(name, 120))).truncate());
            let (_, picture) = ui.allocate_space(vec2(ui.available_width(), ui.available_width() * 9.0 / 16.0));
            thumbnail::paint(ui, shell, game, &Thumbnail::of(scene, state), picture);
            let only: Vec<Thing> =
                differences.iter().filter(|change| change.on == is_second).map(|change| change.thing).collect();
            ui.label(text::small(format!("{} that only this has", words::count(only.len(), "thing"))));
            widgets::rows(
                ui,
                ScrollArea::vertical().id_salt(("only", is_second)),
                size::ROW,
                only.len(),
                |ui, index| {
                    let (thing, palette) = (only[index], Palette::of(ui));
                    let mut row = Row::inert(ui, size::ROW, None, || format!("Only in {name}: {}", scene.name(thing)));
                    row.icon(kind_icon(thing.kind()), palette.muted).text(
                        &scene.name(thing),
                        text::body_font(),
                        palette.text,
                    );
                },
            );
        }
    });
}
