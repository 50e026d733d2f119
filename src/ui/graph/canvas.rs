//! Draws a layout, and turns the mouse and the keys into gestures.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use egui::{CursorIcon, PointerButton, Ui};
use smol_str::SmolStr;

use super::content::{Content, Gesture, Options, Part, Target};
use super::dragging::{Drag, Grab};
use super::frame::{self, Frame};
use super::keyboard::{self, Wish};
use super::selection::Selection;
use super::tools::Tools;
use super::{areas, boxes, landmarks, links};
use crate::engine::graph::{GRID, Layout, Rect, Route};
use crate::engine::problem::words;
use crate::ui::design::{Palette, widgets};
use crate::ui::viewport::{View, Viewport};

/// A longer name may be cut short in its box, and so is shown on hover.
const LONGEST_WHOLE_NAME: usize = 20;

/// One graph's view and selection. Another graph gets a new one.
#[derive(Default)]
pub struct Canvas {
    viewport: Viewport,
    selection: Selection,
    tools: Tools,
    drag: Option<Drag>,
    pointed: Option<Target>,
    /// The layout that `pointed` is of.
    shown: Option<Arc<Layout>>,
    wanted_in_view: Option<usize>,
    /// The boxes that the caller has selected, for the next frame.
    given_nodes: Option<BTreeSet<usize>>,
    /// The names of the regions whose boxes are hidden.
    pub folded: HashSet<SmolStr>,
}

pub struct Shown {
    /// For drawing over the graph, and for a context menu on its response.
    pub view: View,
    pub gesture: Option<Gesture>,
    /// Whether the user has just made or changed a selection of several boxes.
    pub has_reselected: bool,
}

impl Canvas {
    /// Brings a box into view, if it isn't there or can't be read.
    pub fn reveal(&mut self, node: usize) {
        self.wanted_in_view = Some(node);
    }

    /// All the boxes that are selected.
    pub fn selected(&self) -> &BTreeSet<usize> {
        &self.selection.nodes
    }

    /// For a caller that keeps a selection of several things itself. It says so before each [`show`](Self::show).
    pub fn select_several(&mut self, nodes: impl Iterator<Item = usize>) {
        self.given_nodes = Some(nodes.collect());
    }

    pub fn fit(&mut self) {
        self.viewport = Viewport::default();
    }

    /// Fills the rest of `ui`.
    pub fn show(&mut self, ui: &mut Ui, layout: &Arc<Layout>, content: &dyn Content, options: Options) -> Shown {
        let earlier = self.shown.replace(layout.clone());
        if !earlier.as_ref().is_some_and(|earlier| Arc::ptr_eq(earlier, layout)) {
            self.pointed = None;
            self.tools.found.clear();
            if earlier.as_ref().is_some_and(|earlier| earlier.boxes.len() != layout.boxes.len()) {
                self.drag = None;
            }
        }
        let newly_selected = self.selection.follow(options.selected, layout.boxes.len());
        if let Some(mut given) = self.given_nodes.take()
            && given.len().max(self.selection.nodes.len()) > 1
        {
            given.retain(|&node| node < layout.boxes.len());
            self.selection.nodes = given;
        }
        let selected_before = self.selection.nodes.clone();
        let view = self.viewport.show(ui, options.name, layout.bounds, self.drag.is_some());
        // The first sight of a graph is the whole of it.
        if earlier.is_some()
            && let Some(part) = newly_selected
            // A box with text inside must be readable too.
            && (content.paints_from().is_some() || !view.sees(view.rect(layout.boxes[part.node])))
        {
            self.reveal(part.node);
        }

        let (pointed, pressed) = self.paint(ui, &view, layout, content, options);
        if std::mem::replace(&mut self.pointed, pointed) != pointed {
            ui.ctx().request_repaint();
        }
        widgets::focus_ring(ui, &view.response);
        self.show_tip(&view, layout, content, options);

        let mut gesture = self.follow_mouse(
            ui,
            &view,
            &Grab { layout, content, options, target: pressed, at: press_origin(ui), adds: adds(ui) },
        );
        let mut wish = self.tools.show(ui, &view.response, layout, content, options);
        if matches!(wish, Some(Wish::Go(_))) {
            view.response.request_focus();
        } else if view.response.has_focus() {
            wish = wish.or(keyboard::read(ui, &view, layout, content, self.selection.cursor));
        }
        if let Some(wish) = wish {
            gesture = self.grant(wish, &view, layout, options);
            ui.ctx().request_repaint();
        }
        if let Some(node) = self.wanted_in_view.take().filter(|&node| node < layout.boxes.len()) {
            self.bring_into_view(&view, layout, content, node);
            ui.ctx().request_repaint();
        }
        let selected = &self.selection.nodes;
        let has_reselected = *selected != selected_before && selected.len().max(selected_before.len()) > 1;
        Shown { view, gesture, has_reselected }
    }

    /// Returns what the pointer is on, and what a drag that has just started has grabbed.
    fn paint(
        &self,
        ui: &Ui,
        view: &View,
        layout: &Layout,
        content: &dyn Content,
        options: Options,
    ) -> (Option<Target>, Option<Target>) {
        let frame = Frame {
            view,
            palette: Palette::of(ui),
            layout,
            content,
            selection: &self.selection,
            found: &self.tools.found,
            hidden_in: frame::hidden_in(layout, &self.folded),
            pointed: if self.drag.is_some() { None } else { self.pointed },
        };
        let seen = frame.seen();
        let mut labels = Vec::new();
        areas::paint_frames(&frame, options.noun);
        links::paint(&frame);
        boxes::paint(&frame, &seen);
        areas::paint_titles(&frame, &mut labels);
        if frame.is_overview() {
            landmarks::paint(&frame, &seen, &mut labels);
        }
        boxes::announce(ui, &frame, &seen);

        let is_over_it = view.response.hovered() || self.drag.is_some();
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let pointed = if is_over_it { pointer.and_then(|point| frame.target_at(point, &seen, &labels)) } else { None };
        if let Some(drag) = self.drag {
            drag.paint(&frame, part_of(pointed));
        }
        let pressed =
            if view.response.drag_started() { frame.target_at(press_origin(ui), &seen, &labels) } else { None };
        (pointed, pressed)
    }

    fn show_tip(&self, view: &View, layout: &Layout, content: &dyn Content, options: Options) {
        let Some(target) = self.pointed else { return };
        let mut sentences = match target {
            _ if self.drag.is_some() => return,
            Target::Fold(_) => vec!["Fold or unfold this region".to_owned()],
            Target::Area(area) => {
                let area = &layout.areas[area];
                let title = words::quote(&areas::title(layout, area, |node| content.name(node)));
                vec![format!(
                    "{title}: {}. Click to select them, double-click to zoom in.",
                    words::count(area.nodes.len(), options.noun)
                )]
            }
            _ => content.tip(target),
        };
        if let Target::Box(part) = target
            && sentences.is_empty()
        {
            let name = content.name(part.node);
            if frame::is_overview(view, layout) || name.len() > LONGEST_WHOLE_NAME {
                sentences.push(words::quote(&name));
            }
        }
        if !sentences.is_empty() {
            view.response.clone().on_hover_ui_at_pointer(|ui| {
                ui.set_max_width(ui.spacing().tooltip_width);
                for sentence in &sentences {
                    widgets::sentence(ui, sentence);
                }
            });
        }
    }

    fn follow_mouse(&mut self, ui: &Ui, view: &View, grab: &Grab<'_>) -> Option<Gesture> {
        let response = &view.response;
        if response.drag_started_by(PointerButton::Primary) {
            self.drag = Drag::start(grab, &mut self.selection);
        }
        if let Some(drag) = &mut self.drag {
            drag.to = ui.input(|input| input.pointer.latest_pos()).unwrap_or(drag.to);
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        if !response.dragged()
            && let Some(drag) = self.drag.take()
        {
            // Escape ends a drag without a release.
            let is_dropped = ui.input(|input| input.pointer.any_released());
            return if is_dropped {
                drag.finish(view, grab.layout, &mut self.selection, part_of(self.pointed))
            } else {
                None
            };
        }
        if response.secondary_clicked() {
            let part = part_of(self.pointed)?;
            // A menu is for all that is selected, unless it is opened on something else.
            if self.selection.nodes.len() > 1 && self.selection.nodes.contains(&part.node) {
                return None;
            }
            self.selection.pick(part);
            return Some(Gesture::Picked(part));
        }
        if !response.clicked_by(PointerButton::Primary) {
            return None;
        }
        response.request_focus();
        self.click(view, grab.layout, grab.adds)
    }

    fn click(&mut self, view: &View, layout: &Layout, adds: bool) -> Option<Gesture> {
        match self.pointed {
            Some(Target::Box(part)) if adds => self.selection.toggle(part.node),
            Some(Target::Box(part)) => {
                self.selection.pick(part);
                return Some(if view.response.double_clicked() {
                    Gesture::Opened(part)
                } else {
                    Gesture::Picked(part)
                });
            }
            Some(Target::Link(link)) if matches!(layout.routes[link], Route::Stub(_)) => {
                return Some(self.go_to(Part::whole(layout.graph.links[link].to)));
            }
            Some(Target::Area(area)) if view.response.double_clicked() => {
                self.viewport.fill_with(view, layout.areas[area].frame)
            }
            Some(Target::Area(area)) => self.selection.nodes = layout.areas[area].nodes.iter().copied().collect(),
            Some(Target::Fold(area)) => {
                let name = &layout.graph.regions[layout.areas[area].region?];
                if !self.folded.remove(name) {
                    self.folded.insert(name.clone());
                }
            }
            Some(Target::Link(_)) | None => {
                self.selection.nodes = self.selection.cursor.iter().map(|part| part.node).collect()
            }
        }
        None
    }

    fn go_to(&mut self, part: Part) -> Gesture {
        self.selection.pick(part);
        self.reveal(part.node);
        Gesture::Picked(part)
    }

    fn grant(&mut self, wish: Wish, view: &View, layout: &Layout, options: Options) -> Option<Gesture> {
        match wish {
            Wish::Go(part) => return Some(self.go_to(part)),
            Wish::Open(part) => return Some(Gesture::Opened(part)),
            Wish::Move(by) if options.can_move && !self.selection.nodes.is_empty() => {
                return Some(Gesture::Moved(self.selection.moved(layout, by)));
            }
            Wish::Move(_) => {}
            Wish::Tidy => {
                self.fit();
                return Some(Gesture::Tidy);
            }
            Wish::Add(part) => {
                self.selection.add(part);
                self.reveal(part.node);
            }
            Wish::Pan(by) => self.viewport.pan(view, by),
            Wish::Zoom(factor) => self.viewport.zoom_by(view, factor),
            Wish::Fit => self.fit(),
            Wish::Search => self.tools.opens_search = true,
        }
        None
    }

    fn bring_into_view(&mut self, view: &View, layout: &Layout, content: &dyn Content, node: usize) {
        if let Some(region) = layout.graph.nodes[node].region {
            self.folded.remove(&layout.graph.regions[region]);
        }
        let mut place = layout.boxes[node];
        let row = self.selection.cursor.filter(|part| part.node == node).and_then(|part| part.row);
        if let Some(depth) = row.and_then(|row| content.port(node, row)) {
            place = Rect { top: place.top + depth - GRID, bottom: place.top + depth + GRID, ..place };
        }
        let is_too_small =
            frame::is_overview(view, layout) || content.paints_from().is_some_and(|least| view.zoom < least);
        if is_too_small || !view.response.rect.contains_rect(view.rect(place)) {
            self.viewport.look_at(view, place, layout.bounds);
        }
    }
}

fn part_of(target: Option<Target>) -> Option<Part> {
    if let Some(Target::Box(part)) = target { Some(part) } else { None }
}

fn press_origin(ui: &Ui) -> egui::Pos2 {
    ui.input(|input| input.pointer.press_origin()).unwrap_or_default()
}

fn adds(ui: &Ui) -> bool {
    ui.input(|input| input.modifiers.shift || input.modifiers.command)
}
