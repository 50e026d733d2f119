use std::process::ExitCode;

use sceneproof::cli::{self, WindowRequest};

fn main() -> ExitCode {
    cli::run(open_window)
}

#[cfg(feature = "gui")]
fn open_window(WindowRequest { scene, slot }: WindowRequest) -> Result<(), String> {
    sceneproof::ui::run(scene, slot)
}

#[cfg(not(feature = "gui"))]
fn open_window(_: WindowRequest) -> Result<(), String> {
    Err("This build has no window. `sceneproof --help` lists the commands.".to_owned())
}
