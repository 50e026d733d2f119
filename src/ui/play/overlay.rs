//! What appears over the room: a conversation, or an ending.

use egui::{
    Align, AtomExt, Button, CornerRadius, Label, Layout, Rect, RichText, ScrollArea, Theme, Ui, UiBuilder, vec2,
};

use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::scene::{EndingIx, NodeIx, Scene, Step};
use crate::ui::actions::Action;
use crate::ui::design::tokens::{DARK, stage};
use crate::ui::design::{Icon, size, space, text, widgets};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::PlayCommand;

/// The least height in which a line and its choices are usable.
pub const LEAST_HEIGHT: f32 = 240.0;
/// Choices past this many can still be played by number.
const MOST_CHOICES: usize = 200;

/// `scene` has the words, in the language that is being played.
pub fn conversation(ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, scene: &Scene, node: NodeIx, over: Rect) {
    let line = scene.node(node);
    sheet(ui, over, Align::Max, (run.version(), shell.settings.designer_view), |ui| {
        ui.spacing_mut().item_spacing.y = space::XS;
        ui.label(text::strong(words::clip(&line.speaker, 80)).color(DARK.accent));
        ui.add(Label::new(text::prose(&line.text)).wrap().selectable(true));
        ui.add_space(space::XS);
        ui.spacing_mut().item_spacing.y = 1.0;
        choices(ui, shell, run, scene);
    });
}

fn choices(ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, scene: &Scene) {
    let state = run.state();
    let mut number = 0;
    for step in state.steps_here(scene).take(MOST_CHOICES) {
        let label = words::clip(scene.label(step), 400);
        if state.is_visible(scene, step) {
            number += 1;
            let ink = if state.has_taken(step) { DARK.muted } else { DARK.text };
            let atoms = (
                text::strong(number.to_string()).color(DARK.accent),
                RichText::new(&*label).color(ink).atom_shrink(true),
                egui::Atom::grow(),
            );
            let button = Button::new(atoms)
                .gap(space::S)
                .wrap()
                .frame_when_inactive(false)
                .min_size(vec2(ui.available_width(), size::ROW));
            shell.ask_if(&ui.add(button).accessible_name(format!("{number} {label}")), PlayCommand::Take(step));
        } else if shell.settings.designer_view {
            hidden_choice(ui, shell, run, step, &label);
        }
    }
}

fn hidden_choice(ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, step: Step, label: &str) {
    let (icon, color, why) = if run.state().is_spent(run.scene(), step) {
        (Icon::Check, DARK.muted, "Hidden: a one-shot that has been chosen".to_owned())
    } else {
        (Icon::EyeOff, DARK.warning, format!("Hidden: needs {}", run.state().lacks(run.scene(), step)))
    };
    ui.add_space(space::XS);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = space::XS;
        ui.add_space(6.0);
        widgets::icon(ui, icon, color);
        ui.vertical(|ui| {
            let link = ui.add(Label::new(text::muted(label)).wrap().sense(egui::Sense::click()));
            shell.ask_if(&link.on_hover_cursor(egui::CursorIcon::PointingHand), Request::Show(step.into()));
            ui.add(Label::new(text::sentence(&why, size::SMALL_TEXT, color)).wrap());
        });
    });
    ui.add_space(space::XS);
}

pub fn ending(ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene, ending: EndingIx, over: Rect) {
    ui.painter().rect_filled(over, size::CARD_RADIUS, stage::SCRIM);
    let card = Rect::from_center_size(over.center(), vec2(over.width().min(size::DIALOG * 1.2), over.height()));
    sheet(ui, card, Align::Center, ending, |ui| {
        ui.label(text::small("The end"));
        ui.heading(scene.name(ending));
        ui.add(Label::new(text::prose(&scene.ending(ending).text)).wrap().selectable(true));
        ui.horizontal(|ui| {
            shell.ask_if(&widgets::primary_button(ui, Icon::RotateCcw, "Play again"), Action::New);
            shell.ask_if(&widgets::button(ui, Icon::ArchiveRestore, "Load the slot"), Action::Load);
        });
    });
}

/// A dark card, as tall as its content, at the bottom or in the middle of `over`.
fn sheet(ui: &mut Ui, over: Rect, align: Align, content_id: impl egui::AsIdSalt, content: impl FnOnce(&mut Ui)) {
    let bounds = over.shrink(space::S);
    let id = ui.scope_id().with("sheet");
    let padding = vec2(space::L, space::M);
    // The height is last frame's. When it is wrong, the frame is laid out again before it is shown.
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(bounds.height()).min(bounds.height());
    let card = egui::Align2([Align::Center, align]).align_size_within_rect(vec2(bounds.width(), height), bounds);
    ui.painter().rect_filled(card, CornerRadius::from(size::RADIUS), stage::SHEET);

    let dark = ui.ctx().style_of(Theme::Dark);
    let mut inner =
        ui.new_child(UiBuilder::new().max_rect(card.shrink2(padding)).style(dark).layout(Layout::top_down(Align::Min)));
    // It would fade to the colour of the panel behind.
    inner.spacing_mut().scroll.fade.strength = 0.0;
    let area = ScrollArea::vertical().id_salt(content_id).auto_shrink(false).min_scrolled_height(0.0);
    let needed = (area.show(&mut inner, content).content_size.y + 2.0 * padding.y + 1.0).ceil();
    if (needed.min(bounds.height()) - height).abs() > 0.5 {
        ui.ctx().request_discard("the sheet changed its height");
    }
    ui.data_mut(|data| data.insert_temp(id, needed));
}
