//! The widgets that the panels share.

use egui::{
    Align, Button, Color32, Frame, InnerResponse, Label, Layout, Margin, Response, RichText, Role, Sense, Stroke,
    TextEdit, Ui, WidgetInfo, vec2,
};

pub use super::focus::{focus_and_select, focus_ring, is_picked, moved_by_arrows, scroll_by_keys};
pub use super::rows::{Row, cell, rows, rows_at, rows_in_page};
pub use super::tab_order::keep_tab_order;
use super::{Icon, Palette, size, space, text};
use crate::engine::problem::words;
use crate::workbench::{Status, Tone};

/// Each tone has a shape too, so that colour never tells a state alone.
pub fn tone_icon(tone: Tone) -> Icon {
    match tone {
        Tone::Plain => Icon::Info,
        Tone::Good => Icon::CircleCheck,
        Tone::Warning => Icon::TriangleAlert,
        Tone::Bad => Icon::OctagonX,
    }
}

pub fn panel_frame(fill: Color32, x: f32, y: f32) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(x as i8, y as i8))
}

pub fn card(ui: &Ui) -> Frame {
    let palette = Palette::of(ui);
    panel_frame(palette.panel, space::M, space::M)
        .stroke(Stroke::new(1.0, palette.border))
        .corner_radius(size::CARD_RADIUS)
}

/// An icon that decorates the text beside it, and so is no widget of its own to a screen reader.
pub fn icon(ui: &mut Ui, icon: Icon, color: Color32) {
    let (_, rect) = ui.allocate_space(vec2(size::ICON + 2.0, size::ICON + space::XS));
    text::paint_icon(ui.painter(), rect.center(), icon, color);
}

/// One of our sentences, wrapped, after an icon.
pub fn note(ui: &mut Ui, mark: Icon, color: Color32, sentence: &str) -> Response {
    ui.horizontal_top(|ui| {
        icon(ui, mark, color);
        self::sentence(ui, sentence)
    })
    .inner
}

pub fn sentence(ui: &mut Ui, sentence: &str) -> Response {
    ui.add(Label::new(text::sentence(sentence, size::TEXT, Palette::of(ui).text)).wrap())
}

pub fn button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    button_if(ui, true, icon, label)
}

pub fn button_if(ui: &mut Ui, is_enabled: bool, icon: Icon, label: &str) -> Response {
    let button = Button::new((text::icon(icon), label)).wrap_mode(egui::TextWrapMode::Extend);
    ui.add_enabled(is_enabled, button).accessible_name(label)
}

/// The one button of a place that most people want.
pub fn primary_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    // Faded, its blue would still draw the eye, and its white words would be lost.
    if !ui.is_enabled() {
        return button(ui, icon, label);
    }
    let palette = Palette::of(ui);
    let atoms = (text::icon(icon).color(palette.on_accent_fill), RichText::new(label).color(palette.on_accent_fill));
    ui.add(Button::new(atoms).fill(palette.accent_fill).wrap_mode(egui::TextWrapMode::Extend)).accessible_name(label)
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size::ROW, size::ROW), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let palette = Palette::of(ui);
    if response.hovered() {
        ui.painter().rect_filled(rect, size::RADIUS, palette.hover);
    }
    text::paint_icon(ui.painter(), rect.center(), icon, if response.hovered() { palette.text } else { palette.muted });
    response.on_hover_text(name)
}

pub fn icon_button_if(ui: &mut Ui, is_enabled: bool, icon: Icon, name: &str) -> Response {
    ui.add_enabled(is_enabled, |ui: &mut Ui| icon_button(ui, icon, name))
}

/// A small coloured button that tells a state.
pub fn badge(ui: &mut Ui, tone: Tone, icon: Icon, label: &str) -> Response {
    let (ink, wash) = Palette::of(ui).tone(tone);
    let mark = text::icon(icon).color(ink);
    let button =
        if label.is_empty() { Button::new(mark) } else { Button::new((mark, RichText::new(label).color(ink))) };
    ui.add(button.fill(wash).stroke(Stroke::NONE).corner_radius(size::ROW / 2.0)).accessible_name(label)
}

/// One of several options that stand side by side.
pub fn tab(ui: &mut Ui, selected: bool, icon: Option<Icon>, label: &str) -> Response {
    let palette = Palette::of(ui);
    let ink = if selected { palette.accent } else { palette.muted };
    let mut atoms = egui::Atoms::new(RichText::new(label).color(ink));
    if let Some(icon) = icon {
        atoms.push_left(text::icon(icon).color(ink));
    }
    ui.add(Button::selectable(selected, atoms).wrap_mode(egui::TextWrapMode::Extend)).accessible_name(label)
}

/// A switch between a few named values.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    let palette = Palette::of(ui);
    let frame = Frame::new().stroke(Stroke::new(1.0, palette.border)).corner_radius(size::RADIUS + 1.0);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().interact_size.y = size::ROW - 2.0;
        let squeeze = vec2(if is_cramped(ui) { 5.0 } else { 0.0 }, 1.0);
        ui.spacing_mut().button_padding -= squeeze;
        let mut options = options.to_vec();
        if ui.layout().prefer_right_to_left() {
            options.reverse();
        }
        for (option, label) in options {
            if tab(ui, *value == option, None, label).clicked() {
                *value = option;
            }
        }
    });
}

/// A checkbox or a radio button, whose outline must stand out more than a button's.
pub fn option(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> Response) -> Response {
    let outline = Palette::of(ui).muted;
    let usual = std::mem::replace(&mut ui.visuals_mut().widgets.inactive.bg_stroke.color, outline);
    let response = add(ui);
    ui.visuals_mut().widgets.inactive.bg_stroke.color = usual;
    response
}

pub fn field(ui: &mut Ui, value: &mut String, icon: Icon, hint: &'static str, width: f32) -> Response {
    ui.add(field_edit(value, icon, hint, width)).accessible_name(hint)
}

/// A [`field`] that is yet to be shown.
pub fn field_edit<'a>(value: &'a mut String, icon: Icon, hint: &'static str, width: f32) -> TextEdit<'a> {
    TextEdit::singleline(value)
        .prefix(text::icon(icon).weak())
        .hint_text(hint)
        .margin(Margin::symmetric(8, 5))
        .desired_width(width)
}

/// One line with something at each end. The right end is laid out first, so the left can be cut to fit.
pub fn sides<R>(ui: &mut Ui, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    let size = vec2(ui.available_width(), size::ROW);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let spacing = ui.spacing().item_spacing;
        right(ui);
        ui.spacing_mut().item_spacing = spacing;
        ui.with_layout(Layout::left_to_right(Align::Center), left).inner
    })
}

/// What an empty place says: why it is empty, and what to do next.
pub fn empty_state(ui: &mut Ui, mark: Icon, title: &str, advice: &str) {
    ui.add_space((ui.available_height() * 0.3 - space::XL).max(space::S));
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(size::DIALOG));
        let (_, rect) = ui.allocate_space(vec2(size::TITLE, size::TITLE));
        let font = text::icon_font(size::TITLE);
        let color = Palette::of(ui).muted;
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, mark.unicode(), font, color);
        ui.label(text::strong(title));
        ui.label(text::muted(advice));
    });
}

/// An answer after the icon of its tone.
pub fn toned(ui: &mut Ui, tone: Tone, sentence: &str) {
    note(ui, tone_icon(tone), Palette::of(ui).tone(tone).0, sentence);
}

/// Stands where an answer will be. It doesn't spin, so the window stays idle meanwhile.
pub fn waiting(ui: &mut Ui, sentence: &str) {
    note(ui, Icon::Hourglass, Palette::of(ui).muted, sentence);
}

/// Like [`waiting`], unless the work has failed.
pub fn waiting_unless(ui: &mut Ui, failure: Option<&Status>, sentence: &str) {
    match failure {
        Some(failure) => toned(ui, failure.tone, &failure.text),
        None => waiting(ui, sentence),
    }
}

/// Whether the window is so low, or so far zoomed in, that only what is needed has room.
pub fn is_cramped(ui: &Ui) -> bool {
    is_window_cramped(ui.ctx())
}

pub(super) fn is_window_cramped(ctx: &egui::Context) -> bool {
    const LOWEST_ROOMY: f32 = 440.0;
    ctx.content_rect().height() < LOWEST_ROOMY
}

/// A line on how to use a place, unless the window is cramped.
pub fn tip(ui: &mut Ui, advice: &str) {
    if !is_cramped(ui) {
        ui.label(text::small(advice));
    }
}

/// A title after a gap: under it in a column, and beside it in a line.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(space::S);
    ui.label(text::strong(title));
}

/// Counts what a list that stops at `most` leaves out.
pub fn more(ui: &mut Ui, all: usize, most: usize) {
    if all > most {
        ui.label(text::small(format!("and {} more", words::number(all - most))));
    }
}

/// Whether Enter has just been pressed in a field.
pub fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// What was pasted in this frame, which no field then gets.
pub fn take_paste(ctx: &egui::Context) -> Option<String> {
    let pasted =
        ctx.input_mut(|input| input.events.extract_if(.., |event| matches!(event, egui::Event::Paste(_))).last());
    if let Some(egui::Event::Paste(text)) = pasted { Some(text) } else { None }
}
