//! Long lists.

use std::ops::Range;

use egui::{Align, Color32, FontId, Painter, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::tab_order::{MOST_ROWS_TABBED, mark_list};
use super::{Icon, Palette, size, space, text};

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
        let is_pointed = sense.senses_click() && response.hovered();
        let hover = is_pointed.then_some(Palette::of(ui).hover);
        if let Some(fill) = wash.or(hover) {
            ui.painter().rect_filled(rect.shrink2(vec2(0.0, 1.0)), size::RADIUS, fill);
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

    pub fn free_rect(&self) -> Rect {
        self.free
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

    pub fn body(&mut self, content: &str, color: Color32) -> &mut Self {
        self.text(content, text::body_font(), color)
    }

    pub fn small(&mut self, content: &str, color: Color32) -> &mut Self {
        self.text(content, text::small_font(), color)
    }

    pub fn small_right(&mut self, content: &str, color: Color32) -> &mut Self {
        self.right_text(content, text::small_font(), color)
    }

    pub fn right_text(&mut self, content: &str, font: FontId, color: Color32) -> &mut Self {
        self.cell(content, font, color, Align::Max)
    }

    fn cell(&mut self, content: &str, font: FontId, color: Color32, end: Align) -> &mut Self {
        // A stub of two letters and an ellipsis says nothing.
        const NARROWEST: f32 = 36.0;
        let galley = text::elided(&self.painter, content, font, color, self.free.width());
        if content.is_empty() || self.free.width() <= 0.0 || (galley.elided && self.free.width() < NARROWEST) {
            return self;
        }
        let width = galley.size().x;
        let top = self.free.center().y - galley.size().y / 2.0;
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

/// A scrolling list. A long one lays out only the rows in view.
pub fn rows(ui: &mut Ui, area: egui::ScrollArea, height: f32, count: usize, row: impl FnMut(&mut Ui, usize)) {
    rows_at(ui, area, height, count, row);
}

/// Like [`rows`], and says how far it is scrolled.
pub fn rows_at(
    ui: &mut Ui,
    area: egui::ScrollArea,
    height: f32,
    count: usize,
    mut row: impl FnMut(&mut Ui, usize),
) -> f32 {
    let list = |ui: &mut Ui| {
        mark_list(ui, count);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = area.auto_shrink(false);
        let mut add = |ui: &mut Ui, range: Range<usize>| {
            for index in range {
                row(ui, index);
            }
        };
        // Tab only finds a row that is laid out.
        if count <= MOST_ROWS_TABBED {
            area.show(ui, |ui| add(ui, 0..count))
        } else {
            area.show_rows(ui, height, count, add)
        }
    };
    ui.scope(list).inner.state.clamped_offset().y
}

/// Like [`rows`], for a list that scrolls along with the page around it.
pub fn rows_in_page(ui: &mut Ui, height: f32, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let (id, all) = ui.allocate_space(vec2(ui.available_width(), height * count as f32));
    let index_at = |y: f32| ((y - all.top()) / height).max(0.0) as usize;
    let mut list = ui.new_child(egui::UiBuilder::new().scope_id(id.with("rows")).max_rect(all));
    list.set_min_size(all.size());
    mark_list(&list, count);
    // One more at each end, for Tab to move on to.
    let first = index_at(ui.clip_rect().top()).saturating_sub(1);
    let last = index_at(ui.clip_rect().bottom()) + 1;
    let laid_out = if count <= MOST_ROWS_TABBED { 0..count } else { first..count.min(last + 1) };
    for index in laid_out {
        let rect = Rect::from_min_size(all.min + vec2(0.0, height * index as f32), vec2(all.width(), height));
        row(&mut list.new_child(egui::UiBuilder::new().scope_id(id.with(index)).max_rect(rect)), index);
    }
}

/// A row of a list that holds widgets of its own, under a rule.
pub fn cell(ui: &mut Ui, index: usize, height: f32) -> Ui {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, Palette::of(ui).border));
    ui.new_child(egui::UiBuilder::new().id_salt(index).max_rect(rect.shrink2(vec2(space::S, 6.0))))
}
