//! Puts the selected rooms in a region.

use std::collections::BTreeSet;

use egui::{Align2, Ui, UiBuilder, vec2};
use smol_str::SmolStr;

use crate::engine::graph::{Change, RoomMap};
use crate::engine::problem::words;
use crate::ui::design::search_list::{self, Entry};
use crate::ui::design::{Icon, size, space, widgets};
use crate::ui::shell::Shell;
use crate::ui::viewport::View;
use crate::workbench::GraphCommand;

const LONGEST_NAME: usize = 80;

/// It stands in the corner of the map while rooms are selected.
pub fn button(ui: &mut Ui, shell: &mut Shell<'_>, view: &View, map: &RoomMap, selected: &BTreeSet<usize>) {
    if selected.is_empty() {
        return;
    }
    let canvas = view.response.rect.shrink(space::XS);
    let place = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(canvas.width(), size::ROW), canvas);
    let mut ui = ui.new_child(UiBuilder::new().scope_id(view.response.id.with("region")).max_rect(place));
    let button = widgets::button(&mut ui, Icon::Group, &format!("Region of {}…", words::count(selected.len(), "room")))
        .on_hover_text("Shift+click or Shift+drag selects more rooms");
    let graph = &map.layout.graph;
    let entries = |typed: &str| {
        let wanted = typed.to_lowercase();
        let known = graph.regions.iter().map(|name| Entry::new(Icon::Group, name.as_str(), Some(name.clone())));
        let mut entries: Vec<Entry<Option<SmolStr>>> = known.filter(|entry| entry.matches(&wanted)).collect();
        let name = words::clip(typed, LONGEST_NAME);
        if !typed.is_empty() && graph.regions.iter().all(|known| *known != *name) {
            entries.push(Entry::new(Icon::Plus, format!("New region {}", words::quote(&name)), Some(name.into())));
        }
        if typed.is_empty() && selected.iter().any(|&room| graph.nodes[room].region.is_some()) {
            entries.push(Entry::new(Icon::Ungroup, "No region", None));
        }
        entries
    };
    if let Some(region) = search_list::show(&button, "Name of the region", entries) {
        let changes = selected.iter().map(|&room| Change::Region(map.rooms[room].id.clone(), region.clone()));
        shell.ask(GraphCommand::Arrange(changes.collect()));
    }
}
