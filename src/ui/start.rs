//! The start page: samples, recent games, and ways to open a scene.

use egui::{
    Align2, CentralPanel, Context, Label, LayerId, Order, RichText, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo,
    vec2,
};

use super::actions::Action;
use super::backdrops::{Picture, Source};
use super::design::tokens::stage;
use super::design::widgets::{self, Row};
use super::design::{Icon, Palette, size, space, text};
use super::picker::typed_path;
use super::shell::Shell;
use crate::store::project::samples::{SAMPLES, Sample};
use crate::workbench::{Command, RecentGame};

const MOST_RECENT: usize = 8;
/// In a narrower card, a sample's summary may take two lines.
const ROOM_FOR_SUMMARY: f32 = 255.0;
const ROOM_FOR_HINT: f32 = 420.0;

#[derive(Default)]
pub struct StartPage {
    typed: String,
}

impl StartPage {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        CentralPanel::no_frame().frame(egui::Frame::new().fill(Palette::of(ui).canvas)).show(ui, |ui| {
            if shell.bench.is_opening() {
                return widgets::empty_state(ui, Icon::Hourglass, "Opening…", "");
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let margin = ((ui.available_width() - size::MEASURE) / 2.0).max(space::L);
                let column = ui.available_rect_before_wrap().shrink2(vec2(margin, 0.0));
                ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| self.content(ui, shell));
            });
        });
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        ui.add_space(space::XL);
        ui.label(RichText::new("Sceneproof").font(text::strong_font(size::TITLE)));
        ui.label(text::muted(
            "Write an adventure, play it, prove that nobody gets stuck, and keep your players' saves.",
        ));
        ui.add_space(space::S);
        ui.horizontal(|ui| {
            shell.ask_if(&widgets::primary_button(ui, Icon::FolderOpen, "Open a scene…"), Action::Open);
            shell.action_button(ui, Action::NewGame, false);
            let hint = if ui.available_width() < ROOM_FOR_HINT {
                "Or type a path, or drop a file here"
            } else {
                "Or type a path and press Enter, or drop a file on this window"
            };
            let field = widgets::field(ui, &mut self.typed, Icon::FileJson, hint, f32::INFINITY);
            if widgets::is_entered(ui, &field)
                && let Some(scene) = typed_path(&self.typed)
            {
                shell.ask(Command::Open { scene, slot: None });
            }
        });

        section(ui, "Samples", "Each opens as your own copy, to play and to edit.");
        ui.columns(SAMPLES.len(), |columns| {
            for (ui, sample) in columns.iter_mut().zip(&SAMPLES) {
                sample_card(ui, shell, sample);
            }
        });

        let recent = shell.bench.recent_games();
        let remark = if recent.is_empty() { "The games that you open will be listed here." } else { "" };
        section(ui, "Recent games", remark);
        ui.spacing_mut().item_spacing.y = space::XS;
        for game in recent.iter().take(MOST_RECENT) {
            recent_game(ui, shell, game);
        }
        ui.add_space(space::XL);
    }
}

fn recent_game(ui: &mut Ui, shell: &mut Shell<'_>, game: &RecentGame) {
    let forget = |ui: &mut Ui| {
        let button = widgets::icon_button(ui, Icon::X, &format!("Remove {} from this list", game.title));
        shell.ask_if(&button, Command::ForgetRecent(game.scene.clone()));
    };
    let row = widgets::sides(ui, forget, |ui| {
        let palette = Palette::of(ui);
        let mut row = Row::new(ui, size::ROW, None, || format!("Reopen {}", game.title));
        row.icon(Icon::History, palette.muted);
        row.body(&game.title, palette.text);
        row.small(&text::short_path(&game.scene), palette.muted);
        row.response
    });
    shell.ask_if(&row.inner, Command::Open { scene: game.scene.clone(), slot: None });
}

fn section(ui: &mut Ui, title: &str, remark: &str) {
    ui.add_space(space::M);
    ui.horizontal(|ui| {
        ui.label(text::strong(title));
        ui.label(text::muted(remark));
    });
}

fn sample_card(ui: &mut Ui, shell: &mut Shell<'_>, sample: &'static Sample) {
    widgets::card(ui).show(ui, |ui| {
        let width = ui.available_width();
        let (rect, cover) = ui.allocate_exact_size(vec2(width, width / size::ASPECT), Sense::CLICK);
        cover.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Cover of {}", sample.title)));
        ui.painter().rect_filled(rect, size::RADIUS, Palette::of(ui).raised);
        if let Picture::Ready(texture) = shell.backdrops.get(ui.ctx(), Source::Cover(sample)) {
            egui::Image::new(&texture).corner_radius(size::RADIUS).paint_at(ui, rect);
        }
        shell.ask_if(
            &cover.on_hover_cursor(egui::CursorIcon::PointingHand),
            Command::OpenSample { sample, fresh: false },
        );
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = space::XS;
            ui.label(text::strong(sample.title));
            // All cards keep room for a second line, or their buttons would be out of step.
            let lines = if width < ROOM_FOR_SUMMARY { 2.0 } else { 1.0 };
            ui.scope(|ui| {
                ui.set_min_height(lines * ui.text_style_height(&TextStyle::Small));
                ui.add(Label::new(text::small(sample.summary)).wrap());
            });
        });
        ui.horizontal(|ui| {
            let open = widgets::button(ui, Icon::Play, "Play").accessible_name(format!("Play {}", sample.title));
            shell.ask_if(&open, Command::OpenSample { sample, fresh: false });
            let fresh = widgets::icon_button(ui, Icon::CopyPlus, &format!("Open a fresh copy of {}", sample.title));
            shell.ask_if(&fresh, Command::OpenSample { sample, fresh: true });
        });
    });
}

/// Says what dropping will do, while a file hovers over the window.
pub fn drop_hint(ctx: &Context) {
    if ctx.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let painter = ctx.layer_painter(LayerId::new(Order::Foreground, egui::Id::unique("drop")));
    let screen = ctx.content_rect();
    painter.rect_filled(screen, 0.0, stage::SCRIM);
    painter.text(
        screen.center(),
        Align2::CENTER_CENTER,
        "Drop to open",
        text::strong_font(size::TITLE),
        stage::UNTINTED,
    );
}
