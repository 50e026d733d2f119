//! The widgets that the panels share.

use egui::{
    Align, Button, Color32, FontId, Frame, InnerResponse, Label, Layout, Margin, Painter, Rect, Response, RichText,
    Role, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo, pos2, vec2,
};

use super::{Icon, Palette, size, space, text};
use crate::workbench::Tone;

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
    ui.add(Button::new((text::icon(icon), label))).accessible_name(label)
}

/// The one button of a place that most people want.
pub fn primary_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    let palette = Palette::of(ui);
    let atoms = (text::icon(icon).color(palette.on_accent_fill), RichText::new(label).color(palette.on_accent_fill));
    let response = ui.add(Button::new(atoms).fill(palette.accent_fill)).accessible_name(label);
    focus_ring(ui, &response);
    response
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size::ROW, size::ROW), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let palette = Palette::of(ui);
    if response.hovered() {
        ui.painter().rect_filled(rect, size::RADIUS, palette.hover);
    }
    text::paint_icon(ui.painter(), rect.center(), icon, if response.hovered() { palette.text } else { palette.muted });
    focus_ring(ui, &response);
    response.on_hover_text(name)
}

/// A small coloured button that tells a state.
pub fn badge(ui: &mut Ui, tone: Tone, icon: Icon, label: &str) -> Response {
    let (ink, wash) = Palette::of(ui).tone(tone);
    let button = Button::new((text::icon(icon).color(ink), RichText::new(label).color(ink)));
    let response = ui.add(button.fill(wash).stroke(Stroke::NONE).corner_radius(size::ROW / 2.0)).accessible_name(label);
    focus_ring(ui, &response);
    response
}

/// One of several options that stand side by side.
pub fn tab(ui: &mut Ui, selected: bool, icon: Option<Icon>, label: &str) -> Response {
    let palette = Palette::of(ui);
    let ink = if selected { palette.accent } else { palette.muted };
    let mut atoms = egui::Atoms::new(RichText::new(label).color(ink));
    if let Some(icon) = icon {
        atoms.push_left(text::icon(icon).color(ink));
    }
    let response = ui.add(Button::selectable(selected, atoms)).accessible_name(label);
    focus_ring(ui, &response);
    response
}

/// A switch between a few named values.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    let palette = Palette::of(ui);
    let frame = Frame::new().stroke(Stroke::new(1.0, palette.border)).corner_radius(size::RADIUS + 1.0);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().interact_size.y = size::ROW - 2.0;
        ui.spacing_mut().button_padding.y -= 1.0;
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

pub fn field(ui: &mut Ui, value: &mut String, icon: Icon, hint: &'static str, width: f32) -> Response {
    let edit = TextEdit::singleline(value)
        .prefix(text::icon(icon).weak())
        .hint_text(hint)
        .margin(Margin::symmetric(8, 5))
        .desired_width(width);
    ui.add(edit).accessible_name(hint)
}

/// One line with something at each end. The right end is laid out first, so the left can be cut to fit.
pub fn sides<R>(ui: &mut Ui, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    let size = vec2(ui.available_width(), size::ROW);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), left).inner
    })
}

/// What an empty place says: why it is empty, and what to do next.
pub fn empty_state(ui: &mut Ui, mark: Icon, title: &str, advice: &str) {
    ui.add_space((ui.available_height() * 0.3 - space::XL).max(space::S));
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(size::DIALOG));
        let (_, rect) = ui.allocate_space(vec2(size::TITLE, size::TITLE));
        let (font, color) = (text::icon_font(size::TITLE), Palette::of(ui).muted);
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, mark.unicode(), font, color);
        ui.label(text::strong(title));
        ui.label(text::muted(advice));
    });
}

pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            size::RADIUS,
            Stroke::new(2.0, Palette::of(ui).accent),
            StrokeKind::Inside,
        );
    }
}

/// One line of a long list: a single widget, whose cells are painted from both ends inward.
pub struct Row {
    pub response: Response,
    painter: Painter,
    free: Rect,
}

impl Row {
    /// `name` is what a screen reader says, and is only built for one.
    pub fn new(ui: &mut Ui, height: f32, wash: Option<Color32>, name: impl Fn() -> String) -> Self {
        Self::sensing(ui, height, wash, name, Sense::click())
    }

    /// A row that only shows something.
    pub fn inert(ui: &mut Ui, height: f32, wash: Option<Color32>, name: impl Fn() -> String) -> Self {
        Self::sensing(ui, height, wash, name, Sense::hover())
    }

    fn sensing(ui: &mut Ui, height: f32, wash: Option<Color32>, name: impl Fn() -> String, sense: Sense) -> Self {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
        let role = if sense.senses_click() { Role::Button } else { Role::ListItem };
        response.widget_info(|| WidgetInfo::labeled(role, true, name()));
        if let Some(fill) = wash.or((sense.senses_click() && response.hovered()).then_some(Palette::of(ui).hover)) {
            ui.painter().rect_filled(rect.shrink2(vec2(0.0, 1.0)), size::RADIUS, fill);
        }
        focus_ring(ui, &response);
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        Self { response, painter: ui.painter().clone(), free: rect.shrink2(vec2(space::S, 0.0)) }
    }

    /// A line of cells inside another row, such as one column, or the second line of a tall row.
    #[must_use]
    pub fn part(&self, free: Rect) -> Self {
        Self { response: self.response.clone(), painter: self.painter.clone(), free }
    }

    /// The upper and the lower line of what is still free.
    pub fn lines(&self) -> [Self; 2] {
        let (upper, lower) = self.free.shrink2(vec2(0.0, space::XS)).split_top_bottom_at_fraction(0.5);
        [self.part(upper), self.part(lower)]
    }

    /// Takes a column of fixed width off the right end.
    #[must_use]
    pub fn column(&mut self, width: f32) -> Self {
        let (rest, column) = self.free.split_left_right_at_x((self.free.right() - width).max(self.free.left()));
        self.free = rest;
        self.part(column)
    }

    pub fn free_width(&self) -> f32 {
        self.free.width()
    }

    pub fn indent(&mut self, width: f32) -> &mut Self {
        self.free.min.x += width;
        self
    }

    pub fn icon(&mut self, icon: Icon, color: Color32) -> &mut Self {
        text::paint_icon(&self.painter, pos2(self.free.left() + size::ICON / 2.0, self.free.center().y), icon, color);
        self.indent(size::ICON + space::S)
    }

    pub fn text(&mut self, content: &str, font: FontId, color: Color32) -> &mut Self {
        self.cell(content, font, color, Align::Min)
    }

    pub fn right_text(&mut self, content: &str, font: FontId, color: Color32) -> &mut Self {
        self.cell(content, font, color, Align::Max)
    }

    fn cell(&mut self, content: &str, font: FontId, color: Color32, end: Align) -> &mut Self {
        // A stub of two letters and an ellipsis says nothing.
        const NARROWEST: f32 = 36.0;
        let galley = text::elided(&self.painter, content, font, color, self.free.width());
        if content.is_empty() || (galley.elided && self.free.width() < NARROWEST) {
            return self;
        }
        let (width, top) = (galley.size().x, self.free.center().y - galley.size().y / 2.0);
        let left = if end == Align::Min { self.free.left() } else { self.free.right() - width };
        self.painter.galley(pos2(left, top), galley, color);
        if end == Align::Min {
            self.free.min.x += width + space::S;
        } else {
            self.free.max.x -= width + space::S;
        }
        self
    }
}

/// A scrolling list that lays out only the rows in view.
pub fn rows(ui: &mut Ui, area: egui::ScrollArea, height: f32, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        area.auto_shrink(false).show_rows(ui, height, count, |ui, range| range.for_each(|index| row(ui, index)));
    });
}
