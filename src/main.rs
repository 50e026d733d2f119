// Set by `.ci/package`, for the Windows program that only opens the window.
#![cfg_attr(no_console, windows_subsystem = "windows")]

use std::process::ExitCode;

use sceneproof::cli::{self, WindowRequest};

fn main() -> ExitCode {
    cli::run(open_window)
}

#[cfg(feature = "gui")]
fn open_window(WindowRequest { scene, slot }: WindowRequest) -> Result<(), String> {
    sceneproof::ui::with_message_box(|| sceneproof::ui::run(scene, slot))
}

#[cfg(not(feature = "gui"))]
fn open_window(_: WindowRequest) -> Result<(), String> {
    Err("This build has no window. `sceneproof --help` lists the commands.".to_owned())
}
