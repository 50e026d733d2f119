//! The regions of the outline, which fold along with those of the map.

use std::collections::HashSet;

use egui::Ui;
use indexmap::IndexMap;
use smol_str::SmolStr;

use super::editing::Editing;
use crate::engine::problem::words;
use crate::ui::design::widgets::Row;
use crate::ui::design::{Icon, Palette, size, text};

const LONGEST_NAME: usize = 80;

/// The rooms of each region, and those that are in none.
pub fn rooms<'a>(Editing { game, draft, .. }: Editing<'a>) -> (IndexMap<&'a SmolStr, Vec<usize>>, Vec<usize>) {
    let region_of = &game.graphs.arranging.shown().regions;
    let mut regions = IndexMap::<_, Vec<usize>>::new();
    let mut others = Vec::new();
    for (index, room) in draft.rooms.iter().enumerate() {
        match region_of.get(&room.id) {
            Some(name) => regions.entry(name).or_default().push(index),
            None => others.push(index),
        }
    }
    (regions, others)
}

pub fn heading(ui: &mut Ui, name: &SmolStr, count: usize, folded: &mut HashSet<SmolStr>) {
    let palette = Palette::of(ui);
    let is_folded = folded.contains(name);
    let title = words::clip(name, LONGEST_NAME);
    let mut row =
        Row::new(ui, size::ROW, None, || format!("{} region {title}", if is_folded { "Unfold" } else { "Fold" }));
    row.icon(if is_folded { Icon::ChevronRight } else { Icon::ChevronDown }, palette.muted);
    row.small_right(&words::number(count), palette.muted).text(&title, text::strong_font(size::TEXT), palette.text);
    if row.response.clicked() && !folded.remove(name) {
        folded.insert(name.clone());
    }
}
