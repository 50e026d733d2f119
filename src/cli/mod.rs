//! The command line. It shows things and collects input; the answers come from the library.

mod output;
mod play;
mod prove;
mod question;
mod validate;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::problem::{Code, Problem};
use output::{Exit, Outcome};

/// Play a point-and-click adventure, and see which saves an edit invalidates.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = output::EXIT_CODES)]
struct Arguments {
    /// The scene to open in the window [default: the last game, or on the first run a sample]
    scene: Option<PathBuf>,
    /// The save file for F5 and F9 [default: <game_id>.save.json in the current directory]
    slot: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Say whether the game would load a scene
    Validate(validate::Validate),
    /// Print a scene's fingerprint
    Fingerprint(validate::Fingerprint),
    /// Play in the terminal, from standard input or from a script
    Play(play::Play),
    /// Find dead ends and unreachable content, or prove that there are none
    Prove(prove::Prove),
}

/// What the window is to open. `cli` and `ui` don't know each other, so the binary connects them.
#[derive(Debug)]
pub struct WindowRequest {
    pub scene: Option<PathBuf>,
    pub slot: Option<PathBuf>,
}

/// Runs the program's arguments. With no subcommand that is `open_window`.
pub fn run(open_window: impl FnOnce(WindowRequest) -> Result<(), String>) -> ExitCode {
    let Arguments { scene, slot, command } = Arguments::parse();
    let outcome: Outcome = match command {
        Some(Command::Validate(command)) => command.run(),
        Some(Command::Fingerprint(command)) => command.run(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Prove(command)) => command.run(),
        None => window(WindowRequest { scene, slot }, open_window),
    };
    ExitCode::from(outcome.unwrap_or_else(output::Failure::report) as u8)
}

fn window(request: WindowRequest, open_window: impl FnOnce(WindowRequest) -> Result<(), String>) -> Outcome {
    // A mistyped subcommand reads as a scene, and deserves an answer here rather than a window.
    if let Some(scene) = request.scene.as_ref().filter(|scene| !scene.exists()) {
        let message = "There is no such file, and no such command. `sceneproof --help` lists the commands.";
        return Err(Problem::new(Code::FileMissing, message).in_file(scene).into());
    }
    open_window(request).map(|()| Exit::Fine).map_err(output::Failure::Usage)
}
