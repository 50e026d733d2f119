//! The window. Panels borrow the workbench and push requests; nothing here decides anything about a game.

mod actions;
mod app;
mod backdrops;
mod banner;
mod design;
mod details;
mod help;
mod keys;
mod picker;
mod play;
mod problems;
mod saves;
mod settings;
mod shell;
mod start;
mod status_bar;
mod top_bar;

use std::path::PathBuf;

pub use app::App;

use crate::project::Home;
use crate::slots::Slot;
use crate::workbench::Command;

/// Opens the window, and returns when it is closed. With no scene, it opens the last game or a sample.
pub fn run(scene: Option<PathBuf>, slot: Option<PathBuf>) -> Result<(), String> {
    let home = Home::of_user();
    let first = scene.map_or(Command::Resume, |scene| Command::Open { scene, slot: Some(Slot::given(slot)) });
    let settings = settings::Settings::load(&home);
    let viewport = egui::ViewportBuilder::default()
        .with_title("Sceneproof")
        .with_app_id("sceneproof")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default())
        .with_inner_size(settings.window_size)
        .with_maximized(settings.maximized)
        .with_min_inner_size(settings::SMALLEST_WINDOW);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "Sceneproof",
        options,
        Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, home, first)))),
    )
    .map_err(|error| {
        format!("The window can't be opened: {error}\nThe commands in `sceneproof --help` need no display.")
    })
}
