//! The room: its name, its picture, what the player has just been told, and what they carry.

use egui::{CentralPanel, Color32, Label, Rect, RichText, ScrollArea, Ui, vec2};

use super::{hotspots, language, overlay};
use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::scene::{ItemIx, RoomIx, Scene, Step, Target};
use crate::ui::actions::Action;
use crate::ui::backdrops::Picture;
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::details::Details;
use crate::ui::shell::Shell;
use crate::workbench::OpenGame;

/// In a low window the picture still gets this much of the height.
const LEAST_SHARE: f32 = 0.6;
/// With less room than these, the buttons are only icons, and then the switch between the views too.
const ROOM_FOR_LABELS: f32 = 620.0;
const ROOM_FOR_SWITCH: f32 = 480.0;
const LANGUAGE_WIDTH: f32 = 60.0;
/// Kept free under the picture for the text and the inventory.
const TEXT_HEIGHT: f32 = 150.0;
const MOST_ITEMS_SHOWN: usize = 24;
const MOST_PRELOADED: usize = 6;

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run, details: &mut Details) {
    let scene = game.translating.shown(run.scene());
    let room = run.state().room();
    CentralPanel::no_frame().frame(widgets::panel_frame(Palette::of(ui).canvas, space::L, space::S)).show(ui, |ui| {
        header(ui, shell, game, &scene.name(room));
        let backdrop = backdrop(ui, shell, game, scene, room);
        let aspect = Picture::aspect(backdrop.as_ref());
        let free = ui.available_rect_before_wrap();
        let has_sheet = run.state().node().is_some() || run.state().ending().is_some();
        let above_text = fit(free, aspect);
        // In a small window, a conversation needs more room than the picture has, and takes that of the text.
        let is_all_sheet = has_sheet && above_text.height() < overlay::LEAST_HEIGHT;
        let picture = if is_all_sheet { fill(free, free.height(), aspect) } else { above_text };
        let [red, green, blue] = scene.room(room).color;
        ui.painter().rect_filled(picture, size::CARD_RADIUS, Color32::from_rgb(red, green, blue));
        if let Some(Picture::Ready(texture)) = &backdrop {
            egui::Image::new(texture).corner_radius(size::CARD_RADIUS).paint_at(ui, picture);
        }

        // The text is as wide as the picture, unless that is too narrow to read.
        let width = picture.width().max(free.width().min(size::DIALOG));
        let column = Rect::from_center_size(free.center(), vec2(width, free.height()));
        let under = column.with_min_y(picture.bottom() + space::M);
        let over = if is_all_sheet { column } else { picture };
        match (run.state().node(), run.state().ending()) {
            (Some(node), _) => overlay::conversation(ui, shell, run, scene, node, over),
            (_, Some(ending)) => overlay::ending(ui, shell, scene, ending, over),
            _ => hotspots::show(ui, shell, run, scene, picture, details),
        }
        if is_all_sheet {
            return;
        }
        ui.scope_builder(egui::UiBuilder::new().max_rect(under), |ui| {
            ScrollArea::vertical().id_salt(("story", run.version())).auto_shrink(false).show(ui, |ui| {
                story(ui, shell, game, run);
                if !has_sheet {
                    hotspots::legend(ui, run, scene, picture);
                }
                inventory(ui, run, scene, details);
                if let Some(backdrop) = &backdrop {
                    backdrop.note_if_broken(ui, scene.id(room));
                }
                widgets::scroll_by_keys(ui);
            });
        });
    });
}

/// The largest picture that leaves room for the text, at the top of `free`.
fn fit(free: Rect, aspect: f32) -> Rect {
    fill(free, (free.height() - TEXT_HEIGHT).max(free.height() * LEAST_SHARE), aspect)
}

fn fill(free: Rect, tallest: f32, aspect: f32) -> Rect {
    let width = free.width().min(tallest * aspect).max(1.0);
    Rect::from_min_size(egui::pos2(free.center().x - width / 2.0, free.top()), vec2(width, width / aspect))
}

fn header(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, room: &str) {
    let width = ui.available_width() - if game.translating.files().is_empty() { 0.0 } else { LANGUAGE_WIDTH };
    let compact = width < ROOM_FOR_LABELS;
    let is_tiny = width < ROOM_FOR_SWITCH;
    let controls = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = space::XS;
        shell.action_button(ui, Action::Slots, true);
        for action in [Action::New, Action::Load, Action::Save] {
            shell.action_button(ui, action, compact);
        }
        ui.add_space(space::S);
        if is_tiny {
            shell.action_button(ui, Action::DesignerView, true);
        } else {
            widgets::segmented(ui, &mut shell.settings.designer_view, &[(false, "Player"), (true, "Designer")]);
        }
        language::switch(ui, shell, game);
    };
    widgets::sides(ui, controls, |ui| ui.add(Label::new(RichText::new(room).heading()).truncate()));
}

fn backdrop(ui: &Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene, room: RoomIx) -> Option<Picture> {
    let picture = shell.backdrops.of_room(ui.ctx(), game, scene.id(room));
    // The next rooms are made ready, so that walking into one shows no bare colour first.
    let doors = scene.children(room).filter_map(|hotspot| match scene.rule(Step::Click(hotspot)).target {
        Target::Room(next) => Some(next),
        _ => None,
    });
    for next in doors.take(MOST_PRELOADED) {
        shell.backdrops.of_room(ui.ctx(), game, scene.id(next));
    }
    picture
}

fn story(ui: &mut Ui, shell: &Shell<'_>, game: &OpenGame, run: &Run) {
    let scene = game.translating.shown(run.scene());
    let palette = Palette::of(ui);
    let say = |ui: &mut Ui, icon: Icon, mark: Color32, content: &str| {
        ui.horizontal_top(|ui| {
            widgets::icon(ui, icon, mark);
            ui.add(Label::new(text::prose(content)).wrap().selectable(true));
        });
    };
    let mut description = text::prose(&scene.room(run.state().room()).description);
    if let Some(step @ Step::Click(hotspot)) = game.playing.blocked_step() {
        say(ui, Icon::Lock, palette.warning, &scene.hotspot(hotspot).blocked_text);
        if shell.settings.designer_view {
            widgets::note(ui, Icon::KeyRound, palette.warning, &format!("Needs {}.", run.state().lacks(scene, step)));
        }
        description = description.weak().size(size::TEXT);
    } else if let Some(Step::Click(hotspot)) = run.step_at(run.position()) {
        say(ui, Icon::ChevronsRight, palette.accent, &scene.hotspot(hotspot).text);
        description = description.weak().size(size::TEXT);
    }
    ui.add(Label::new(description).wrap().selectable(true));
}

fn inventory(ui: &mut Ui, run: &Run, scene: &Scene, details: &mut Details) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        widgets::icon(ui, Icon::Backpack, Palette::of(ui).muted);
        let mut held = run.state().having::<ItemIx>(scene).peekable();
        if held.peek().is_none() {
            ui.label(text::small("You carry nothing."));
        }
        for item in held.by_ref().take(MOST_ITEMS_SHOWN) {
            let name = scene.name(item);
            let chip = ui.button(words::clip(&name, 32)).accessible_name(format!("Examine {name}"));
            if chip.on_hover_text(text::prose(&scene.item(item).description).size(size::TEXT)).clicked() {
                details.select(scene, item.into());
            }
        }
        if let rest @ 1.. = held.count() {
            ui.label(text::small(format!("and {} more in the State panel", words::number(rest))));
        }
    });
}
