//! The dialogs of the Help menu.

use egui::{Context, Grid, Id, Modal, ScrollArea, Ui};
use strum::VariantArray;

use super::actions::Action;
use super::design::{Icon, size, space, text, widgets};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Shortcuts,
    About,
}

const OTHER_KEYS: [(&str, &str); 3] = [
    ("1, 2, 3…", "Play the hotspot or choice with that number. For 12, type 1 and then 2"),
    ("Tab, Enter", "Move between controls, and press one"),
    ("Esc", "Leave a text field, or close a dialog"),
];

impl Help {
    /// Returns whether the dialog stays open.
    pub fn show(self, ctx: &Context) -> bool {
        let mut closed = false;
        let modal = Modal::new(Id::unique("help")).frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width((size::DIALOG * 1.2).min(ctx.content_rect().width() * 0.85));
            let title = if self == Self::About { Action::About } else { Action::Shortcuts }.spec().label;
            widgets::sides(
                ui,
                |ui| closed = widgets::icon_button(ui, Icon::X, "Close").clicked(),
                |ui| ui.heading(title),
            );
            ScrollArea::vertical().max_height(ctx.content_rect().height() * 0.75).show(ui, |ui| match self {
                Self::Shortcuts => shortcuts(ui),
                Self::About => about(ui),
            });
        });
        !closed && !modal.should_close()
    }
}

fn shortcuts(ui: &mut Ui) {
    let keyed = Action::VARIANTS.iter().filter(|action| action.spec().shortcut.is_some());
    let keyed: Vec<_> = keyed.map(|action| (action.shortcut_text(ui.ctx()), action.spec().help)).collect();
    Grid::new("shortcuts").min_row_height(size::HEADING).spacing([space::XL, 6.0]).num_columns(2).show(ui, |ui| {
        for (keys, meaning) in OTHER_KEYS.map(|(keys, meaning)| (keys.to_owned(), meaning)).into_iter().chain(keyed) {
            ui.label(text::strong(keys));
            ui.add(egui::Label::new(meaning).wrap());
            ui.end_row();
        }
    });
}

fn about(ui: &mut Ui) {
    ui.label(env!("CARGO_PKG_DESCRIPTION"));
    ui.label(text::muted(concat!("Version ", env!("CARGO_PKG_VERSION"), ". Licensed under MIT or Apache-2.0.")));
    for (name, licence) in [
        ("Inter, the typeface", include_str!("../../assets/fonts/Inter-LICENSE.txt")),
        ("Lucide, the icons", include_str!("../../assets/fonts/Lucide-LICENSE.txt")),
    ] {
        ui.collapsing(name, |ui| ui.label(text::small(licence)));
    }
}
