//! Scripts: the terminal player's commands, one to a line.

use crate::game::{Refusal, State};
use crate::problem::words::quote;
use crate::problem::{Code, Position, Positions, Problem};
use crate::scene::{Scene, Step};

/// One command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    Move(Move<'a>),
    Look,
    Save,
    Load,
    New,
    Quit,
}

/// A step as a script names it. Which step that is depends on where the player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move<'a> {
    Click(&'a str),
    Choose(&'a str),
    Number(usize),
}

impl<'a> Line<'a> {
    /// Reads one line. Blank lines and comments hold no command.
    pub fn parse(line: &'a str) -> Result<Option<Self>, Problem> {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(None);
        }
        let mut words = line.split_whitespace();
        let command = match (words.next(), words.next(), words.next()) {
            (Some("click"), Some(id), None) => Some(Self::Move(Move::Click(id))),
            (Some("choose"), Some(id), None) => Some(Self::Move(Move::Choose(id))),
            (Some("look"), None, _) => Some(Self::Look),
            (Some("save"), None, _) => Some(Self::Save),
            (Some("load"), None, _) => Some(Self::Load),
            (Some("new"), None, _) => Some(Self::New),
            (Some("quit"), None, _) => Some(Self::Quit),
            _ => line.parse().ok().map(|number| Self::Move(Move::Number(number))),
        };
        command.map(Some).ok_or_else(|| {
            let message = format!("{} isn't a command. {}", quote(line), Code::UnknownCommand.message());
            Problem::new(Code::UnknownCommand, message)
        })
    }
}

impl Move<'_> {
    pub fn step(self, scene: &Scene, state: &State) -> Result<Step, Refusal> {
        match self {
            Self::Click(id) => state.click_named(scene, id),
            Self::Choose(id) => state.choose_named(scene, id),
            Self::Number(number) => state.numbered(scene, number),
        }
    }
}

/// The position of `line`, which is one of the lines of `script`.
pub fn position_of(script: &str, line: &str) -> Position {
    Positions::new(script).at(line.trim_start().as_ptr().addr() - script.as_ptr().addr())
}
