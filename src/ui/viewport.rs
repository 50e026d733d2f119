//! A place to pan and zoom in, which draws text at its true size so that it stays sharp.

use egui::{EventFilter, Key, Painter, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::design::space;
use crate::engine::graph;

const LEAST_ZOOM: f32 = 0.05;
const MOST_ZOOM: f32 = 1.6;
/// The least zoom at which text is easy to read.
const READABLE_ZOOM: f32 = 0.85;
/// A graph of two boxes isn't blown up to fill the view.
const LARGEST_FITTING_ZOOM: f32 = 1.2;
/// What is kept free of a fitted graph, at the bottom, for the buttons there.
const TOOLS: f32 = 20.0;
/// How far the wheel must scroll to multiply the zoom by e.
const WHEEL_PER_ZOOM: f32 = 300.0;

#[derive(Clone, Copy, Default)]
pub struct Viewport {
    /// Where the user has gone. With `None`, `fitted` fills the view.
    camera: Option<Camera>,
    /// The graph's bounds when it was last fitted in. It is only fitted again if it outgrows the view.
    fitted: Option<Rect>,
}

#[derive(Clone, Copy)]
struct Camera {
    center: Pos2,
    zoom: f32,
}

/// One frame of a viewport.
pub struct View {
    pub response: Response,
    pub painter: Painter,
    pub zoom: f32,
    center: Pos2,
    least_zoom: f32,
}

fn to_pos(point: graph::Point) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

fn to_rect(rect: graph::Rect) -> Rect {
    Rect::from_min_size(to_pos(rect.corner()), vec2(rect.width() as f32, rect.height() as f32))
}

impl Camera {
    fn fitting(world: Rect, room: Vec2) -> Self {
        let free = (room - vec2(space::XL, space::XL + TOOLS)).max(Vec2::splat(1.0));
        let zoom = (free / world.size().max(Vec2::splat(1.0))).min_elem().min(LARGEST_FITTING_ZOOM);
        Self { center: world.center() + vec2(0.0, TOOLS / 2.0 / zoom), zoom }
    }

    fn sight(self, room: Vec2) -> Rect {
        Rect::from_center_size(self.center, room / self.zoom)
    }
}

impl View {
    /// Where a point of the layout is on the screen.
    pub fn point(&self, world: graph::Point) -> Pos2 {
        self.response.rect.center() + (to_pos(world) - self.center) * self.zoom
    }

    /// The point of the layout that is at a point of the screen.
    pub fn world(&self, screen: Pos2) -> graph::Point {
        let world = self.center + (screen - self.response.rect.center()) / self.zoom;
        graph::Point::new(world.x as i32, world.y as i32)
    }

    pub fn rect(&self, world: graph::Rect) -> Rect {
        Rect::from_min_size(self.point(world.corner()), to_rect(world).size() * self.zoom)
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
    /// Brings something to the middle, at a zoom where text can be read, without showing much outside of `bounds`.
    pub fn look_at(&mut self, view: &View, world: graph::Rect, bounds: graph::Rect) {
        let zoom = view.zoom.max(READABLE_ZOOM);
        let half = view.response.rect.size() / zoom / 2.0;
        let world = to_rect(world);
        let bounds = to_rect(bounds).expand(space::L);
        // Of something that is larger than the view, the top left counts.
        let wanted = world.center().min(world.min + half - Vec2::splat(space::L));
        let allowed = Rect::from_center_size(bounds.center(), (bounds.size() - 2.0 * half).max(Vec2::ZERO));
        self.camera = Some(Camera { center: allowed.clamp(wanted), zoom });
    }

    pub fn fill_with(&mut self, view: &View, world: graph::Rect) {
        self.camera = Some(Camera::fitting(to_rect(world), view.response.rect.size()));
    }

    pub fn zoom_by(&mut self, view: &View, factor: f32) {
        self.camera =
            Some(Camera { center: view.center, zoom: (view.zoom * factor).clamp(view.least_zoom, MOST_ZOOM) });
    }

    /// `by` is in points of the screen.
    pub fn pan(&mut self, view: &View, by: Vec2) {
        self.camera = Some(Camera { center: view.center + by / view.zoom, zoom: view.zoom });
    }

    /// Fills the rest of `ui`. A drag pans unless the caller `is_dragging` something of its own.
    pub fn show(&mut self, ui: &mut Ui, name: &str, bounds: graph::Rect, is_dragging: bool) -> View {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        let bounds = to_rect(bounds);
        self.fitted.take_if(|fitted| !Camera::fitting(*fitted, rect.size()).sight(rect.size()).contains_rect(bounds));
        let fitting = Camera::fitting(*self.fitted.get_or_insert(bounds), rect.size());
        let least_zoom = fitting.zoom.min(LEAST_ZOOM);
        let Camera { mut center, mut zoom } = self.camera.unwrap_or(fitting);

        let mut shift = if is_dragging || response.drag_started() { Vec2::ZERO } else { response.drag_delta() };
        let mut factor = 1.0;
        if response.hovered() {
            factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / WHEEL_PER_ZOOM).exp());
            shift.x += ui.input(|input| input.smooth_scroll_delta.x);
        }
        let pivot = response.hover_pos().map_or(Vec2::ZERO, |pointer| pointer - rect.center());
        let zoomed = (zoom * factor).clamp(least_zoom, MOST_ZOOM);
        if shift != Vec2::ZERO || factor != 1.0 {
            // The point under the pointer stays where it is.
            center += pivot / zoom - (pivot + shift) / zoomed;
            zoom = zoomed;
            self.camera = Some(Camera { center: bounds.clamp(center), zoom });
        }
        View { painter: ui.painter_at(rect), response, zoom, center: bounds.clamp(center), least_zoom }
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
