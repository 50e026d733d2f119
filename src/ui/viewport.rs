//! A place to pan and zoom in, which draws text at its true size so that it stays sharp.

use egui::{EventFilter, Key, Painter, Pos2, Rect, Response, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use super::design::{Icon, Palette, size, space, widgets};

const ZOOM: std::ops::RangeInclusive<f32> = 0.02..=1.6;
/// The least zoom at which text is easy to read.
const READABLE_ZOOM: f32 = 0.85;
/// A graph of two boxes isn't blown up to fill the view.
const LARGEST_FITTING_ZOOM: f32 = 1.2;
/// How far the wheel must scroll to multiply the zoom by e.
const WHEEL_PER_ZOOM: f32 = 300.0;
const KEY_STEP: f32 = 80.0;

#[derive(Clone, Copy, Default)]
pub struct Viewport {
    /// The point in the middle, and the zoom. `None` fits everything in.
    view: Option<(Pos2, f32)>,
}

/// One frame of a viewport.
pub struct View {
    pub response: Response,
    pub painter: Painter,
    pub zoom: f32,
    center: Pos2,
}

impl View {
    pub fn point(&self, world: Pos2) -> Pos2 {
        self.response.rect.center() + (world - self.center) * self.zoom
    }

    pub fn rect(&self, world: Rect) -> Rect {
        Rect::from_min_max(self.point(world.min), self.point(world.max))
    }

    pub fn sees(&self, screen: Rect) -> bool {
        self.response.rect.intersects(screen)
    }

    /// Whole sizes only, since each size has glyphs of its own to make.
    pub fn font_size(&self, usual: f32, least: f32) -> f32 {
        (usual * self.zoom).max(least).round()
    }
}

impl Viewport {
    /// Brings a point to the middle, at a zoom where text can be read.
    pub fn look_at(&mut self, world: Pos2) {
        let zoom = self.view.map_or(READABLE_ZOOM, |(_, zoom)| zoom.max(READABLE_ZOOM));
        self.view = Some((world, zoom));
    }

    /// Fills the rest of `ui`. A drag pans unless the caller `is_dragging` something of its own.
    pub fn show(&mut self, ui: &mut Ui, name: &str, bounds: Rect, is_dragging: bool) -> View {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        let fitting = ((rect.size() - Vec2::splat(space::XL)) / bounds.size().max(Vec2::splat(1.0))).min_elem();
        let (mut center, mut zoom) =
            self.view.unwrap_or((bounds.center(), fitting.clamp(*ZOOM.start(), LARGEST_FITTING_ZOOM)));

        let mut shift = if is_dragging || response.drag_started() { Vec2::ZERO } else { response.drag_delta() };
        let mut factor = 1.0;
        if response.hovered() {
            factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / WHEEL_PER_ZOOM).exp());
            shift.x += ui.input(|input| input.smooth_scroll_delta.x);
        }
        if response.has_focus() {
            shift -= arrows(ui, &response) * KEY_STEP;
        }
        let pivot = response.hover_pos().map_or(Vec2::ZERO, |pointer| pointer - rect.center());
        let zoomed = (zoom * factor).clamp(*ZOOM.start(), *ZOOM.end());
        if shift != Vec2::ZERO || factor != 1.0 {
            // The point under the pointer stays where it is.
            center = bounds.clamp(center + pivot / zoom - (pivot + shift) / zoomed);
            zoom = zoomed;
            self.view = Some((center, zoom));
        }
        widgets::focus_ring(ui, &response);
        View { painter: ui.painter_at(rect), response, zoom, center }
    }

    /// The zoom buttons, over whatever has been drawn.
    pub fn controls(&mut self, ui: &mut Ui, view: &View) {
        let size = vec2(3.0 * size::ROW, size::ROW);
        let place = egui::Align2::RIGHT_BOTTOM.align_size_within_rect(size, view.response.rect.shrink(space::S));
        ui.painter().rect_filled(place, size::RADIUS, Palette::of(ui).raised);
        let mut ui =
            ui.new_child(UiBuilder::new().max_rect(place).layout(egui::Layout::left_to_right(egui::Align::Center)));
        ui.spacing_mut().item_spacing.x = 0.0;
        for (icon, name, factor) in [
            (Icon::Minus, "Further", Some(0.7)),
            (Icon::Plus, "Closer", Some(1.4)),
            (Icon::Scan, "Fit everything", None),
        ] {
            if widgets::icon_button(&mut ui, icon, name).clicked() {
                self.view = factor.map(|factor| (view.center, (view.zoom * factor).clamp(*ZOOM.start(), *ZOOM.end())));
            }
        }
    }
}

/// The direction of the arrow keys, which the focused widget keeps for itself.
pub fn arrows(ui: &Ui, focused: &Response) -> Vec2 {
    let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(focused.id, filter));
    let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
    vec2(presses(Key::ArrowRight) - presses(Key::ArrowLeft), presses(Key::ArrowDown) - presses(Key::ArrowUp))
}

/// A filled arrowhead with its tip at `tip`.
pub fn arrowhead(tip: Pos2, direction: Vec2, length: f32, color: egui::Color32) -> egui::Shape {
    let along = direction.normalized() * length;
    let across = along.rot90() * 0.5;
    egui::Shape::convex_polygon(vec![tip, tip - along + across, tip - along - across], color, egui::Stroke::NONE)
}
