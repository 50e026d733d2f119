//! A list under a button, from which one entry is picked by mouse or by typing.

use egui::{Context, Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use super::widgets::{self, Row};
use super::{Icon, Palette, size};

const WIDTH: f32 = 320.0;
const ROWS_IN_VIEW: f32 = 10.5;

pub struct Entry<T> {
    pub icon: Icon,
    pub label: String,
    /// Tells it from others with the same label.
    pub remark: String,
    pub value: T,
}

/// What the open list remembers from frame to frame.
#[derive(Clone, Default)]
struct Search {
    query: String,
    selected: usize,
}

impl<T> Entry<T> {
    pub fn new(icon: Icon, label: impl Into<String>, value: T) -> Self {
        Self { icon, label: label.into(), remark: String::new(), value }
    }

    /// `wanted` is in lower case.
    pub fn matches(&self, wanted: &str) -> bool {
        self.label.to_lowercase().contains(wanted) || self.remark.to_lowercase().contains(wanted)
    }
}

/// Opens under `button`, and lists the `entries` for what is typed. Returns the one that has just been picked.
pub fn show<T>(button: &Response, hint: &'static str, entries: impl FnOnce(&str) -> Vec<Entry<T>>) -> Option<T> {
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let id = button.id.with("query");
    let Some(shown) = popup.width(WIDTH).show(|ui| {
        ui.set_width(WIDTH);
        list(ui, id, hint, entries)
    }) else {
        let was_open = button.ctx.data_mut(|data| data.remove_temp::<Search>(id)).is_some();
        if was_open && button.ctx.memory(|memory| memory.focused().is_none()) {
            button.request_focus();
        }
        return None;
    };
    if shown.inner.is_some() {
        button.request_focus();
    }
    shown.inner
}

/// Clears what was typed in a [`list`] that has closed.
pub fn forget(ctx: &Context, id: egui::Id) {
    ctx.data_mut(|data| data.remove::<Search>(id));
}

/// The field and the entries alone, for a dialog. Picking one closes that.
pub fn list<T>(
    ui: &mut Ui,
    id: egui::Id,
    hint: &'static str,
    entries: impl FnOnce(&str) -> Vec<Entry<T>>,
) -> Option<T> {
    let mut search: Search = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let selected_before = search.selected;
    search.selected = widgets::moved_by_arrows(ui, search.selected);
    let field = widgets::field(ui, &mut search.query, Icon::Search, hint, f32::INFINITY);
    let is_entered = widgets::is_entered(ui, &field);
    if !is_entered {
        field.request_focus();
    }
    let entries = entries(search.query.trim());
    search.selected = if field.changed() { 0 } else { search.selected.min(entries.len().saturating_sub(1)) };

    ui.spacing_mut().item_spacing.y = 0.0;
    let palette = Palette::of(ui);
    let height = size::ROW * ROWS_IN_VIEW;
    let mut picked = None;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for (index, entry) in entries.into_iter().enumerate() {
            let is_selected = index == search.selected;
            let wash = is_selected.then_some(palette.accent_wash);
            let mut row = Row::new(ui, size::ROW, wash, || format!("Pick {}", entry.label));
            row.icon(entry.icon, palette.muted).body(&entry.label, palette.text);
            row.small_right(&entry.remark, palette.muted);
            if is_selected && index != selected_before {
                row.response.scroll_to_me(None);
            }
            if row.response.clicked() || (is_entered && is_selected) {
                picked = Some(entry.value);
            }
        }
    });
    if picked.is_some() {
        ui.close();
    }
    ui.data_mut(|data| data.insert_temp(id, search));
    picked
}
