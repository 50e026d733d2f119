//! `play`, the terminal player.

mod screen;
mod terminal;

use std::path::{Path, PathBuf};

use super::output::{self, Exit, Failure, Outcome};
use crate::engine::document::{Limit, Text};
use crate::engine::playtest::Run;
use crate::engine::problem::{Code, Problem};
use crate::engine::save::seal::Key;
use crate::store::disk::{self, Log};
use crate::store::slots::{Slot, Store};
use terminal::{FileSlot, Terminal};

#[derive(Debug, clap::Args)]
#[command(after_help = Code::UnknownCommand.message())]
pub struct Play {
    /// The scene file
    scene: PathBuf,
    /// The file for `save` and `load` [default: <game_id>.save.json in the current directory]
    slot: Option<PathBuf>,
    /// Read the commands from a file, and stop at the first that is refused
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Replay this file if it exists, and then add each accepted step to it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// The key file with which the slot is sealed
    #[arg(long, value_name = "KEYFILE")]
    key: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> Outcome {
        let scene = output::open_scene(&self.scene)?;
        let key = self.key.as_deref().map(Key::open).transpose()?;
        let store = Store { seals: key.is_some(), key, ..Store::default() };
        let slot = FileSlot { path: Slot::given(self.slot).path(&scene), store };
        let mut terminal = Terminal::new(Run::new(scene), slot);
        if let Some(path) = &self.log {
            let (log, text) = open_log(path)?;
            match terminal.replay_log(&text, path)? {
                Exit::Fine => terminal.start_logging(log),
                stopped => return Ok(stopped),
            }
        }
        match &self.script {
            Some(path) => terminal.follow_script(&disk::read_text(path, Limit::SCRIPT)?, path),
            None => terminal.listen(),
        }
    }
}

/// The log, and what it holds so far.
fn open_log(path: &Path) -> Result<(Log, String), Failure> {
    let in_use = || Failure::Usage("Another Sceneproof is writing that log.".to_owned());
    let mut log = Log::open(path)?.ok_or_else(in_use)?;
    let bytes = log.read(Limit::SCRIPT)?;
    let Text { text, notice } = Text::decode(&bytes).map_err(|problem| problem.in_file(path))?;
    if notice.is_some_and(|notice| notice.code == Code::Utf16) {
        let message = "A log must be UTF-8, since lines are added to it.";
        return Err(Problem::new(Code::NotUtf8, message).in_file(path).into());
    }
    Ok((log, text.into_owned()))
}
