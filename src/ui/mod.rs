//! The window. Panels borrow the workbench and push requests; nothing here decides anything about a game.

mod actions;
mod app;
mod backdrops;
mod banner;
mod conversation;
mod design;
mod destination;
mod details;
mod dialogs;
mod differences;
mod edit;
mod endings;
mod events;
mod failure;
mod gate;
mod graph;
mod keys;
mod looks;
mod map;
mod perform;
mod picker;
mod platform;
mod play;
mod problems;
mod proof;
mod purpose;
mod request;
mod row_button;
mod saves;
mod settings;
mod shell;
mod spelling;
mod start;
mod status_bar;
mod things;
mod thumbnail;
mod tones;
mod top_bar;
mod viewport;
mod views;

use std::io::IsTerminal;
use std::path::PathBuf;

pub use app::App;
pub use failure::with_message_box;

use crate::store::project::Home;
use crate::store::slots::Slot;
use crate::workbench::Command;

/// Opens the window, and returns when it is closed. With no scene, it opens the last game or a sample.
pub fn run(scene: Option<PathBuf>, slot: Option<PathBuf>) -> Result<(), String> {
    let home = Home::of_user();
    let first = scene.map_or(Command::Resume, |scene| Command::Open { scene, slot: given_slot(slot) });
    let settings = settings::Settings::load(&home);
    let viewport = egui::ViewportBuilder::default()
        .with_title("Sceneproof")
        .with_app_id("sceneproof")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default())
        .with_inner_size(settings.window_size)
        .with_maximized(settings.maximized)
        .with_min_inner_size(settings::SMALLEST_WINDOW);
    let options =
        eframe::NativeOptions { viewport, event_loop_builder: platform::event_loop_options(), ..Default::default() };
    let make_app: eframe::AppCreator<'_> =
        Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, home, first).in_window(creation))));
    eframe::run_native("Sceneproof", options, make_app).map_err(|error| {
        let error = error.to_string();
        let cause = without_source_place(&error).unwrap_or(&error);
        format!("The window can't be opened: {cause}\nThe commands in `sceneproof --help` need no display.")
    })
}

/// winit's messages begin with a place in its own source, as in "os error at x11.rs:765: no display".
fn without_source_place(error: &str) -> Option<&str> {
    let (_, after_file) = error.rsplit_once(".rs:")?;
    let (_, cause) = after_file.split_once(": ")?;
    Some(cause)
}

/// Started from a file manager, the current directory is anywhere at all, so the slot then goes beside the scene.
fn given_slot(file: Option<PathBuf>) -> Option<Slot> {
    let here = std::env::current_dir().unwrap_or_default();
    let is_program_folder = std::env::current_exe().is_ok_and(|program| program.parent() == Some(&here));
    let is_nowhere = here.parent().is_none()
        || here.file_name().is_some_and(|name| name.eq_ignore_ascii_case("system32"))
        || is_program_folder
        || std::env::home_dir() == Some(here.clone());
    let is_chosen = file.is_some() || !is_nowhere || std::io::stdin().is_terminal();
    is_chosen.then(|| Slot::given(file))
}
