//! The buttons in the corner of a canvas, the search that one of them opens, and the legend.

use std::sync::Arc;

use egui::{Align2, Color32, Popup, Response, Stroke, StrokeKind, Ui, UiBuilder, vec2};

use super::areas;
use super::content::{Content, Options, Part};
use super::keyboard::{self, Wish, ZOOM_STEP};
use crate::engine::graph::Layout;
use crate::ui::design::search_list::{self, Entry};
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::workbench::work::{Memo, Shared};

/// Typing finds the rest.
const MOST_LISTED: usize = 100;

#[derive(Default)]
pub struct Tools {
    hits: Memo<(String, Shared<Layout>), Vec<usize>>,
    /// The nodes that fit what is typed, while the search is open.
    pub found: Vec<usize>,
    pub opens_search: bool,
}

impl Tools {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        canvas: &Response,
        layout: &Arc<Layout>,
        content: &dyn Content,
        options: Options,
    ) -> Option<Wish> {
        let mut buttons = vec![
            (Icon::Minus, "Further", Wish::Zoom(1.0 / ZOOM_STEP)),
            (Icon::Plus, "Closer", Wish::Zoom(ZOOM_STEP)),
            (Icon::Scan, "Fit everything", Wish::Fit),
        ];
        if options.can_move {
            buttons.push((Icon::BrushCleaning, "Tidy up", Wish::Tidy));
        }
        let extent = vec2((buttons.len() + 1) as f32 * size::ROW, size::ROW);
        let place = Align2::RIGHT_BOTTOM.align_size_within_rect(extent, canvas.rect.shrink(space::XS));
        let palette = Palette::of(ui);
        ui.painter().rect(place, size::RADIUS, palette.raised, Stroke::new(1.0, palette.border), StrokeKind::Outside);
        let row = UiBuilder::new()
            .scope_id(canvas.id.with("tools"))
            .max_rect(place)
            .layout(egui::Layout::left_to_right(egui::Align::Center));
        let mut ui = ui.new_child(row);
        ui.spacing_mut().item_spacing.x = 0.0;

        let search = widgets::icon_button(&mut ui, Icon::Search, &format!("Find a {}", options.noun));
        let mut wish = self.search(&search.on_hover_text(keyboard::HELP), layout, content, options);
        for (icon, name, asked) in buttons {
            if widgets::icon_button(&mut ui, icon, name).clicked() {
                wish = Some(asked);
            }
        }
        wish
    }

    fn search(
        &mut self,
        button: &Response,
        layout: &Arc<Layout>,
        content: &dyn Content,
        options: Options,
    ) -> Option<Wish> {
        self.found.clear();
        if std::mem::take(&mut self.opens_search) {
            Popup::open_id(&button.ctx, Popup::default_response_id(button));
        }
        let entries = |typed: &str| {
            let wanted = typed.to_lowercase();
            let hits = self.hits.get((wanted.clone(), layout.clone().into()), || {
                (0..layout.boxes.len()).filter(|&node| content.matches(node, &wanted)).collect()
            });
            if !wanted.is_empty() {
                self.found.clone_from(hits);
            }
            let title = |area| areas::title(layout, area, |node| content.name(node));
            let named = layout.areas.iter().filter(|area| area.region.is_some());
            let regions = named.map(|area| Entry::new(Icon::Group, title(area), area.landmark));
            let entry = |&node: &usize| Entry {
                remark: layout.graph.nodes[node]
                    .region
                    .map(|it| layout.graph.regions[it].to_string())
                    .unwrap_or_default(),
                ..Entry::new(options.icon, content.name(node), node)
            };
            regions.filter(|region| region.matches(&wanted)).chain(hits.iter().map(entry)).take(MOST_LISTED).collect()
        };
        search_list::show(button, "Type to find", entries).map(|node| Wish::Go(Part::whole(node)))
    }
}

/// What the marks of a graph mean, unless the window is cramped.
pub fn legend(ui: &mut Ui, entries: &[(Icon, Color32, &str)]) {
    if widgets::is_cramped(ui) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        ui.spacing_mut().interact_size.y = size::ICON + space::XS;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for &(icon, color, meaning) in entries {
            // An icon stays on the line of its words.
            let width = ui.painter().layout_no_wrap(meaning.to_owned(), text::small_font(), color).size().x;
            if ui.available_size_before_wrap().x < width + size::ROW {
                ui.end_row();
            }
            widgets::icon(ui, icon, color);
            ui.label(text::small(meaning));
            ui.add_space(size::RADIUS);
        }
    });
}
