//! A searchable list of things, which can also make one on the spot.

use egui::{Popup, PopupCloseBehavior, Response, Ui};
use smol_str::SmolStr;

use crate::engine::edit::{Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, Kind};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size};
use crate::ui::looks::kind_icon;

const MOST_SHOWN: usize = 8;
const WIDTH: f32 = 280.0;

/// What can be picked.
pub struct Choices<'a> {
    pub draft: &'a Draft,
    pub owner: Spot,
    pub kinds: &'a [Kind],
    /// What picking nothing is called, where that is possible.
    pub nothing: Option<&'a str>,
}

/// A kind and an id, or nothing.
pub type Picked = Option<(Kind, SmolStr)>;

struct Entry {
    icon: Icon,
    label: String,
    picked: Picked,
    /// What makes the thing, if it is a new one.
    add: Option<Op>,
}

/// What the open list remembers from frame to frame.
#[derive(Clone, Default)]
struct Search {
    query: String,
    selected: usize,
}

impl Choices<'_> {
    /// Opens under `button`. Returns the operation that makes the thing, if it is new, and then does `then` with it.
    pub fn show(&self, button: &Response, then: impl Fn(Picked) -> Op) -> Option<Op> {
        let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let id = button.id.with("query");
        let Some(shown) = popup.width(WIDTH).show(|ui| self.list(ui, id)) else {
            button.ctx.data_mut(|data| data.remove::<Search>(id));
            return None;
        };
        let Entry { picked, add, .. } = shown.inner?;
        Some(Op::Several(add.into_iter().chain([then(picked)]).collect()))
    }

    /// Returns the entry that has just been picked.
    fn list(&self, ui: &mut Ui, id: egui::Id) -> Option<Entry> {
        ui.set_width(WIDTH);
        let mut search: Search = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        search.selected = widgets::moved_by_arrows(ui, search.selected);
        let field = widgets::field(ui, &mut search.query, Icon::Search, "Find, or name a new one", f32::INFINITY);
        let is_entered = widgets::is_entered(ui, &field);
        if !is_entered {
            field.request_focus();
        }
        let entries = self.entries(search.query.trim());
        search.selected = if field.changed() { 0 } else { search.selected.min(entries.len().saturating_sub(1)) };

        ui.spacing_mut().item_spacing.y = 0.0;
        let palette = Palette::of(ui);
        let mut picked = None;
        for (index, entry) in entries.into_iter().enumerate() {
            let is_selected = index == search.selected;
            let wash = is_selected.then_some(palette.accent_wash);
            let mut row = Row::new(ui, size::ROW, wash, || format!("Pick {}", entry.label));
            row.icon(entry.icon, palette.muted).body(&entry.label, palette.text);
            if row.response.clicked() || (is_entered && is_selected) {
                picked = Some(entry);
                ui.close();
            }
        }
        ui.data_mut(|data| data.insert_temp(id, search));
        picked
    }

    fn entries(&self, typed: &str) -> Vec<Entry> {
        let mut entries = Vec::new();
        if typed.is_empty()
            && let Some(label) = self.nothing
        {
            entries.push(Entry { icon: Icon::CircleOff, label: label.to_owned(), picked: None, add: None });
        }
        let wanted = typed.to_lowercase();
        let spots = self.kinds.iter().flat_map(|&kind| self.draft.spots(self.owner, kind));
        entries.extend(spots.filter_map(|spot| self.entry_if_wanted(spot, &wanted)).take(MOST_SHOWN));
        if !typed.is_empty() {
            entries.extend(self.kinds.iter().map(|&kind| self.entry_for_new(kind, typed)));
        }
        entries
    }

    /// `wanted` is in lower case, as ids are.
    fn entry_if_wanted(&self, spot: Spot, wanted: &str) -> Option<Entry> {
        let kind = spot.kind()?;
        let id = self.draft.id_at(spot)?;
        let label = self.draft.name_at(spot);
        let is_wanted = id.contains(wanted) || label.to_lowercase().contains(wanted);
        is_wanted.then(|| Entry { icon: kind_icon(kind), label, picked: Some((kind, id.clone())), add: None })
    }

    fn entry_for_new(&self, kind: Kind, name: &str) -> Entry {
        Entry {
            icon: Icon::Plus,
            label: format!("New {kind} {}", words::quote(name)),
            picked: Some((kind, self.draft.free_id(self.owner, kind, name))),
            add: Some(Op::Add(self.owner, kind, name.to_owned())),
        }
    }
}
