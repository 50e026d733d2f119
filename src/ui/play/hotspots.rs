//! The hotspots over the room's picture.

use egui::text::LayoutJob;
use egui::{
    Color32, CursorIcon, Label, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::engine::playtest::Run;
use crate::engine::scene::{HotspotIx, Scene, Step};
use crate::ui::design::tokens::{DARK, stage};
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::details::Details;
use crate::ui::shell::Shell;
use crate::ui::thumbnail;
use crate::workbench::PlayCommand;

/// With more hotspots than this, labels would bury the room, so only the one under the pointer has its own.
const MOST_LABELS: usize = 64;
const SMALL_PICTURE: f32 = 360.0;
const NARROWEST_LABEL: f32 = 64.0;
const WIDEST_LABEL: f32 = 190.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Open,
    Blocked,
    Spent,
}

/// A hotspot as it is on screen.
struct Drawn {
    hotspot: HotspotIx,
    rect: Rect,
    /// A spent hotspot has none.
    number: Option<usize>,
    look: Look,
}

/// `scene` has the words, in the language that is being played.
pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, scene: &Scene, picture: Rect, details: &mut Details) {
    let state = run.state();
    let designer_view = shell.settings.designer_view;
    let spots = lay_out(run, picture, designer_view);
    let is_crowded = spots.len() > MOST_LABELS;
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(picture));
    ui.take_available_space();
    widgets::keep_tab_order(&ui);
    let painter = ui.painter_at(picture);
    let outlines = painter.add(Shape::Noop);

    // The pointer goes by the game's own rule, not by egui's idea of what is on top.
    let hotspot_under = |response: &Response| {
        let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
        let at = (pointer - picture.min) / picture.size();
        state.hotspot_at(scene, at.x, at.y)
    };
    let room = ui.interact(picture, ui.scope_id().with("room"), Sense::CLICK);
    room.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Picture of {}", scene.name(state.room()))));
    let mut pointed = hotspot_under(&room);
    if let Some(hotspot) = pointed {
        react(shell, run, details, hotspot, room);
    }

    let mut taken = Vec::new();
    for spot in &spots {
        if is_crowded && Some(spot.hotspot) != pointed {
            continue;
        }
        let id = ui.scope_id().with(spot.hotspot);
        // On a small picture the labels would bury each other, so only the one in question is spelt out.
        let is_in_question = ui.rect_contains_pointer(spot.rect) || ui.memory(|memory| memory.has_focus(id));
        let name =
            if picture.width() >= SMALL_PICTURE || is_in_question { scene.name(spot.hotspot) } else { "".into() };
        let chip = chip(&painter, &name, spot, free_width(spot, &spots), picture, &mut taken);
        if is_crowded {
            continue;
        }
        let label = ui.interact(chip, id, Sense::click());
        label.widget_info(|| WidgetInfo::labeled(Role::Button, true, spoken_name(scene, spot)));
        // A player's pointer goes through a label. The keyboard, like a number key, reaches every hotspot.
        let is_by_keyboard = label.clicked() && !label.clicked_by(PointerButton::Primary);
        let target = if designer_view || is_by_keyboard { Some(spot.hotspot) } else { hotspot_under(&label) };
        if label.hovered() {
            pointed = target;
        } else if label.has_focus() {
            pointed = Some(spot.hotspot);
        }
        if let Some(hotspot) = target {
            react(shell, run, details, hotspot, label);
        }
    }
    let shapes = spots.iter().flat_map(|spot| outline(spot, Some(spot.hotspot) == pointed, is_crowded));
    painter.set(outlines, Shape::Vec(shapes.collect()));
}

/// The names of the numbers on a picture that is too small to show them.
pub fn legend(ui: &mut Ui, run: &Run, scene: &Scene, picture: Rect) {
    if picture.width() >= SMALL_PICTURE {
        return;
    }
    let offered = run.state().offered(scene).take(MOST_LABELS);
    let names: Vec<String> =
        (1..).zip(offered).map(|(number, step)| format!("{number}\u{a0}{}", scene.name(step))).collect();
    ui.add(Label::new(text::small(names.join("  ·  "))).wrap());
}

/// Takes a click or a hover as one on `hotspot`.
fn react(shell: &mut Shell<'_>, run: &Run, details: &mut Details, hotspot: HotspotIx, response: Response) {
    let scene = run.scene();
    let state = run.state();
    let step = Step::Click(hotspot);
    let is_spent = state.is_spent(scene, step);
    if response.secondary_clicked() || (response.clicked() && is_spent) {
        details.select(scene, hotspot.into());
    } else {
        shell.ask_if(&response, PlayCommand::Take(step));
    }
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    if shell.settings.designer_view && (is_spent || state.unmet(scene, step).next().is_some()) {
        response.on_hover_ui_at_pointer(|ui| {
            let why = if is_spent {
                "A one-shot that has been used.".to_owned()
            } else {
                format!("Needs {}.", state.lacks(scene, step))
            };
            ui.label(text::sentence(&why, size::TEXT, Palette::of(ui).text));
        });
    }
}

fn lay_out(run: &Run, picture: Rect, designer_view: bool) -> Vec<Drawn> {
    let scene = run.scene();
    let state = run.state();
    let mut numbers = 1..;
    let mut spots = Vec::new();
    for hotspot in scene.children(state.room()) {
        let step = Step::Click(hotspot);
        let number = if state.is_visible(scene, step) { numbers.next() } else { None };
        let look = match number {
            None if designer_view => Look::Spent,
            None => continue,
            Some(_) if designer_view && state.unmet(scene, step).next().is_some() => Look::Blocked,
            Some(_) => Look::Open,
        };
        let rect = thumbnail::place(picture, scene.hotspot(hotspot).rect.edges());
        spots.push(Drawn { hotspot, rect, number, look });
    }
    spots
}

fn spoken_name(scene: &Scene, spot: &Drawn) -> String {
    let name = scene.name(spot.hotspot);
    match (spot.number, spot.look) {
        (Some(number), Look::Blocked) => format!("{number} {name} (blocked)"),
        (Some(number), _) => format!("{number} {name}"),
        (None, _) => format!("{name} (spent)"),
    }
}

fn ink(look: Look) -> Color32 {
    match look {
        Look::Open => DARK.text,
        Look::Blocked => DARK.warning,
        Look::Spent => DARK.muted,
    }
}

fn outline(spot: &Drawn, is_pointed: bool, is_crowded: bool) -> Vec<Shape> {
    let rect = spot.rect;
    let line = |width: f32, color: Color32| {
        Shape::rect_stroke(rect, size::RADIUS, Stroke::new(width, color), StrokeKind::Middle)
    };
    let dashed = |dash: f32, gap: f32| {
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        Shape::dashed_line(&corners, Stroke::new(1.5, ink(spot.look)), dash, gap)
    };
    match spot.look {
        _ if is_pointed => vec![Shape::rect_filled(rect, size::RADIUS, stage::GLOW), line(2.0, ink(spot.look))],
        Look::Open if is_crowded => vec![Shape::rect_filled(rect.shrink(0.5), 0.0, stage::GLOW)],
        _ if is_crowded => vec![Shape::rect_filled(rect.shrink(0.5), 0.0, ink(spot.look).gamma_multiply(0.3))],
        Look::Open => vec![line(3.0, stage::OUTLINE_SHADOW), line(1.0, stage::OUTLINE)],
        Look::Blocked => dashed(7.0, 5.0),
        Look::Spent => dashed(2.0, 5.0),
    }
}

/// How wide a chip can be before it meets that of the hotspot beside it.
fn free_width(spot: &Drawn, spots: &[Drawn]) -> f32 {
    let beside = spots.iter().filter(|other| {
        (other.rect.bottom() - spot.rect.bottom()).abs() < size::ROW && !other.rect.intersects(spot.rect)
    });
    beside.map(|other| (other.rect.center().x - spot.rect.center().x).abs() - space::XS).fold(f32::INFINITY, f32::min)
}

/// Paints a hotspot's number and label, clear of the chips before it, and returns where.
fn chip(painter: &Painter, name: &str, spot: &Drawn, room: f32, picture: Rect, taken: &mut Vec<Rect>) -> Rect {
    const PADDING: f32 = 7.0;
    let number = spot
        .number
        .map(|number| painter.layout_no_wrap(number.to_string(), text::strong_font(size::SMALL_TEXT), DARK.accent));
    let icon = match spot.look {
        Look::Open => None,
        Look::Blocked => Some(Icon::Lock),
        Look::Spent => Some(Icon::Check),
    };
    let icon = icon
        .map(|icon| painter.layout_no_wrap(icon.unicode().into(), text::icon_font(size::SMALL_TEXT), ink(spot.look)));
    let mut parts: Vec<_> = [number, icon].into_iter().flatten().collect();
    let marks = parts.iter().map(|part| part.size().x + space::XS).sum::<f32>() + 2.0 * PADDING;
    let widest = (room - marks).clamp(NARROWEST_LABEL, WIDEST_LABEL);
    let mut label = LayoutJob::simple(name.to_owned(), text::small_font(), ink(spot.look), widest);
    label.wrap.max_rows = 2;
    let label = painter.layout_job(label);
    let rect = free_place(spot.rect, label.size() + vec2(marks, PADDING), picture, taken);
    parts.push(label);
    taken.push(rect);
    painter.rect_filled(rect, size::RADIUS, stage::CHIP);
    let mut x = rect.left() + PADDING;
    for part in parts {
        let size = part.size();
        painter.galley(pos2(x, rect.center().y - size.y / 2.0), part, DARK.text);
        x += size.x + space::XS;
    }
    rect
}

/// A place for a chip on its hotspot: at the bottom if that is free, so that it hides no face, else higher up.
fn free_place(hotspot: Rect, chip: Vec2, picture: Rect, taken: &[Rect]) -> Rect {
    let inside = picture.shrink(space::XS);
    let at = |top: f32| {
        let wish = pos2(hotspot.center().x - chip.x / 2.0, top);
        Rect::from_min_size(Pos2::max(wish.min(inside.max - chip), inside.min), chip)
    };
    let lowest = hotspot.bottom() - chip.y - space::XS;
    let pitch = chip.y + 2.0;
    const ROWS_DOWN: [f32; 5] = [0.0, -1.0, 1.0, -2.0, -3.0];
    let mut places = ROWS_DOWN.into_iter().map(|rows| at(lowest + rows * pitch));
    places.find(|place| !taken.iter().any(|other| other.intersects(*place))).unwrap_or(at(lowest))
}
