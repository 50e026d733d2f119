//! The order in which Tab goes through the controls: as the window is read.
//!
//! egui's own order is that of the code, which lays out side panels before the middle, and a line's right end before
//! its left.

use std::collections::HashMap;

use egui::{Context, Id, Rect, Ui, WidgetRect};

/// A list with more rows than this is one stop, and the arrows move within it.
pub const MOST_ROWS_TABBED: usize = 30;
/// A control that is thinner is the edge of a panel, which only the mouse can drag.
const THINNEST_CONTROL: f32 = 12.0;

/// A control that can take the focus.
pub struct Stop {
    pub widget: WidgetRect,
    /// The long list that it is in, or else its own id. Tab leaves a group at once.
    pub group: Id,
}

/// How Tab treats the controls inside a `Ui`.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    AsRead,
    AsAdded,
    OneStop,
}

/// Says that `ui` holds a list of so many rows.
pub fn mark_list(ui: &Ui, rows: usize) {
    let inside = if rows > MOST_ROWS_TABBED { Inside::OneStop } else { Inside::AsRead };
    ui.data_mut(|data| data.insert_temp(ui.unique_id(), inside));
}

/// Lets Tab go through the controls of `ui` as they are added, wherever they lie.
pub fn keep_tab_order(ui: &Ui) {
    ui.data_mut(|data| data.insert_temp(ui.unique_id(), Inside::AsAdded));
}

/// The controls of the last frame, without those behind a dialog.
pub fn stops(ctx: &Context) -> Vec<Stop> {
    let mut layers: Vec<_> = ctx.viewport(|viewport| {
        viewport.prev_pass.widgets.layers().map(|(&layer, widgets)| (layer, widgets.to_vec())).collect()
    });
    layers.retain(|&(layer, _)| ctx.memory(|memory| memory.allows_interaction(layer)));
    layers.sort_by_key(|(layer, _)| (layer.order, layer.id.value()));
    layers.iter().flat_map(|(_, widgets)| Tree::of(ctx, widgets).stops_under(None, None)).collect()
}

/// The widgets of one layer, by their parents.
struct Tree<'a> {
    ctx: &'a Context,
    children: HashMap<Option<Id>, Vec<WidgetRect>>,
}

impl<'a> Tree<'a> {
    fn of(ctx: &'a Context, widgets: &[WidgetRect]) -> Self {
        let mut children = HashMap::from([(None, Vec::new())]);
        for &widget in widgets {
            // A parent is added before its children, so an unknown one is in another layer.
            let parent = children.contains_key(&Some(widget.parent_id)).then_some(widget.parent_id);
            children.entry(parent).or_default().push(widget);
            children.insert(Some(widget.id), Vec::new());
        }
        Self { ctx, children }
    }

    fn stops_under(&self, parent: Option<Id>, list: Option<Id>) -> Vec<Stop> {
        let mut parts = Vec::new();
        for &widget in &self.children[&parent] {
            let list = if self.inside(widget.id) == Inside::OneStop { Some(widget.id) } else { list };
            let mut stops = Vec::new();
            if is_control(&widget) {
                stops.push(Stop { widget, group: list.unwrap_or(widget.id) });
            }
            stops.extend(self.stops_under(Some(widget.id), list));
            if !stops.is_empty() {
                parts.push((place(&widget), stops));
            }
        }
        if parent.is_none_or(|parent| self.inside(parent) != Inside::AsAdded) {
            sort_as_read(&mut parts);
        }
        parts.into_iter().flat_map(|(_, stops)| stops).collect()
    }

    fn inside(&self, id: Id) -> Inside {
        self.ctx.data(|data| data.get_temp(id)).unwrap_or(Inside::AsRead)
    }
}

fn is_control(widget: &WidgetRect) -> bool {
    let is_panel_edge = widget.sense.senses_drag() && widget.rect.size().min_elem() < THINNEST_CONTROL;
    widget.enabled && widget.sense.is_focusable() && !is_panel_edge
}

/// The part that is in view, since a scrolled page reaches up behind whatever stands above it.
fn place(widget: &WidgetRect) -> Rect {
    if widget.interact_rect.is_positive() { widget.interact_rect } else { widget.rect }
}

/// Line by line from the top, and each line from the left.
fn sort_as_read<T>(parts: &mut [(Rect, T)]) {
    parts.sort_by(|(one, _), (other, _)| one.top().total_cmp(&other.top()));
    let is_beside = |one: &Rect, next: &Rect| next.top() < one.center().y;
    for line in parts.chunk_by_mut(|(one, _), (next, _)| is_beside(one, next)) {
        line.sort_by(|(one, _), (other, _)| one.left().total_cmp(&other.left()));
    }
}
