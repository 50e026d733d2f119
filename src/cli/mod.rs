//! The command line. It shows things and collects input; the answers come from the library.

mod author;
mod chart;
mod check;
mod diff;
mod fix;
mod import;
mod inspect;
mod merge;
mod output;
mod patch_report;
mod play;
mod playtests;
mod project;
mod prove;
mod publish;
mod question;
mod release;
mod rules;
mod saves;
mod seal;
mod spell;
mod test;
mod translate;
mod validate;
mod verdict;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::engine::problem::{Code, Problem};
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
    /// Write a small starter game
    New(author::New),
    /// Say whether the game would load a scene
    Validate(validate::Validate),
    /// Print a scene's fingerprint
    Fingerprint(validate::Fingerprint),
    /// Play in the terminal, from standard input or from a script
    Play(play::Play),
    /// Find dead ends and unreachable content, or prove that there are none
    Prove(prove::Prove),
    /// Show how the puzzles hang together, and draw the chart as SVG
    Chart(chart::DrawChart),
    /// Write the scene with one point of no return fixed, and list the other ways
    Fix(fix::Fix),
    /// Replay playthroughs
    Test(test::Test),
    /// Write playthroughs for all reachable content that none covers yet
    Cover(test::Cover),
    /// List what changed, and say whether every possible save survives
    Diff(diff::Diff),
    /// Run the whole gate: validate, prove, test, and the saves of every release
    Check(check::Check),
    /// Keep a revision under a name, so that its saves are recognised later
    Release(release::Release),
    /// Keep a release, and write the game as one web page
    Publish(publish::Publish),
    /// List, set or suggest the upgrade rules that leave a release
    Rules(rules::Rules),
    /// Sum up testers' recordings
    Playtests(playtests::SumUp),
    /// Give one verdict for each save
    Saves(saves::Saves),
    /// Look at one save in depth
    Inspect(inspect::Inspect),
    /// Carry saves over to this revision
    Migrate(saves::Migrate),
    /// Make a stuck or invalid save playable and winnable
    Repair(inspect::Repair),
    /// Make a key for sealed saves
    Keygen(seal::Keygen),
    /// Encrypt a save, so that any change to it is noticed
    Seal(seal::Seal),
    /// Decrypt a sealed save
    Unseal(seal::Seal),
    /// Write the game's text as a script or a table, or a zip for support
    Export(author::Export),
    /// List the misspelt words, and keep the game's word list
    Spell(spell::Spell),
    /// Merge two versions of a scene by id, as a merge driver for git
    Merge(merge::Merge),
    /// Finish a merge that git has left in a scene's file
    Resolve(merge::Resolve),
    /// Take an edited export back into the scene
    Import(import::Import),
    /// Write or refresh a translation's PO file
    Translate(translate::Translate),
    /// Print the JSON Schema of a scene
    Schema,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// What the window is to open. `cli` and `ui` don't know each other, so the binary connects them.
#[derive(Debug)]
pub struct WindowRequest {
    pub scene: Option<PathBuf>,
    pub slot: Option<PathBuf>,
}

/// Runs the program's arguments. With no subcommand that is `open_window`.
pub fn run(open_window: impl FnOnce(WindowRequest) -> Result<(), String>) -> ExitCode {
    let matches = Arguments::command().get_matches();
    let wants_json = matches.subcommand().is_some_and(|(_, it)| matches!(it.try_get_one("json"), Ok(Some(true))));
    let Arguments { scene, slot, command } = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome: Outcome = match command {
        Some(Command::Validate(command)) => command.run(),
        Some(Command::Fingerprint(command)) => command.run(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Prove(command)) => command.run(),
        Some(Command::Chart(command)) => command.run(),
        Some(Command::Fix(command)) => command.run(),
        Some(Command::New(command)) => command.run(),
        Some(Command::Test(command)) => command.run(),
        Some(Command::Cover(command)) => command.run(),
        Some(Command::Diff(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Release(command)) => command.run(),
        Some(Command::Publish(command)) => command.run(),
        Some(Command::Rules(command)) => command.run(),
        Some(Command::Playtests(command)) => command.run(),
        Some(Command::Saves(command)) => command.run(),
        Some(Command::Inspect(command)) => command.run(),
        Some(Command::Migrate(command)) => command.run(),
        Some(Command::Repair(command)) => command.run(),
        Some(Command::Keygen(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Spell(command)) => command.run(),
        Some(Command::Merge(command)) => command.run(),
        Some(Command::Resolve(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Translate(command)) => command.run(),
        Some(Command::Seal(command)) => command.seal(),
        Some(Command::Unseal(command)) => command.unseal(),
        Some(Command::Schema) => author::schema(),
        Some(Command::Completions { shell }) => completions(shell),
        None => window(WindowRequest { scene, slot }, open_window),
    };
    ExitCode::from(outcome.unwrap_or_else(|failure| failure.report(wants_json)) as u8)
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // Through a buffer, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "sceneproof", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Fine)
}

fn window(request: WindowRequest, open_window: impl FnOnce(WindowRequest) -> Result<(), String>) -> Outcome {
    // A mistyped subcommand reads as a scene, and deserves an answer here rather than a window.
    if let Some(scene) = request.scene.as_ref().filter(|scene| !scene.exists()) {
        let message = "There is no such file, and no such command. `sceneproof --help` lists the commands.";
        return Err(Problem::new(Code::FileMissing, message).in_file(scene).into());
    }
    open_window(request).map(|()| Exit::Fine).map_err(output::Failure::Usage)
}
