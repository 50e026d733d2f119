//! Scripts: the terminal player's commands, one to a line.

use crate::engine::document::is_conflict_marker;
use crate::engine::game::{Refusal, State};
use crate::engine::problem::words::{self, quote};
use crate::engine::problem::{Code, Fault, Position, Positions, Problem};
use crate::engine::save::Snapshot;
use crate::engine::scene::{Kind, Scene, Step, Thing};

const LONGEST_COMMENT: usize = 200;
const BOOKMARK_COMMENT: &str = "# Bookmark:";

/// A note, and how many steps of a route come before it.
pub type Bookmark = (usize, String);

/// One command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    Move(Move<'a>),
    Look,
    Save,
    Load,
    New,
    Quit,
    Undo,
    Expect {
        is_so: bool,
        kind: Kind,
        id: &'a str,
    },
    /// What a log holds in place of `load`: the state of the save, as JSON, so that it replays without the slot.
    Restore(&'a str),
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
        if is_conflict_marker(line) {
            return Err(Problem::of(Code::UnknownCommand, Fault::ConflictMarkers));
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
            (Some("undo"), None, _) => Some(Self::Undo),
            (Some("restore"), Some(_), _) => line.strip_prefix("restore").map(Self::Restore),
            (Some("expect"), Some("not"), Some(kind)) => Self::expectation(false, kind, words.next(), words.next()),
            (Some("expect"), Some(kind), id) => Self::expectation(true, kind, id, words.next()),
            _ => line.parse().ok().map(|number| Self::Move(Move::Number(number))),
        };
        command.map(Some).ok_or_else(|| {
            let message = format!("{} isn't a command. {}", quote(line), Code::UnknownCommand.message());
            Problem::new(Code::UnknownCommand, message)
        })
    }

    fn expectation(is_so: bool, kind: &str, id: Option<&'a str>, extra: Option<&str>) -> Option<Self> {
        if extra.is_some() {
            return None;
        }
        Some(Self::Expect { is_so, kind: kind.parse().ok()?, id: id? })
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

/// A lone CR ends a line too, or a first comment would swallow the script.
pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

pub fn lines(script: &str) -> impl Iterator<Item = &str> {
    script.split(LINE_ENDS).filter(|line| !line.is_empty())
}

/// The position of `line`, which is one of the lines of `script`.
pub fn position_of(script: &str, line: &str) -> Position {
    Positions::new(script).at(line.trim_start().as_ptr().addr() - script.as_ptr().addr())
}

/// A route from a new game as a script that ends by checking where it got to.
pub fn of_route(scene: &Scene, comment: &str, route: &[Step]) -> String {
    with_bookmarks(scene, comment, route, &[])
}

/// Like [`of_route`], with each bookmark as a comment after its step. The bookmarks are in order.
pub fn with_bookmarks(scene: &Scene, comment: &str, route: &[Step], bookmarks: &[Bookmark]) -> String {
    let state = State::after(scene, route).unwrap_or_else(|| State::new(scene));
    let place = state.ending().map_or(state.room().into(), Thing::from);
    let mut lines = vec![format!("# {}", words::clip(comment, LONGEST_COMMENT))];
    let mut written = 0;
    for (steps_before, note) in bookmarks {
        let end = (*steps_before).clamp(written, route.len());
        lines.extend(scene.script(&route[written..end]));
        lines.push(format!("{BOOKMARK_COMMENT} {}", note.replace(char::is_control, " ")));
        written = end;
    }
    lines.extend(scene.script(&route[written..]));
    lines.push(format!("expect {} {}\n", place.kind(), scene.id(place)));
    lines.join("\n")
}

/// The note of a line that is a bookmark's comment.
pub fn bookmark(line: &str) -> Option<&str> {
    let note = line.trim().strip_prefix(BOOKMARK_COMMENT)?.trim_start();
    (!note.is_empty()).then_some(note)
}

/// The line that puts `state` in place.
pub fn restore_line(scene: &Scene, state: &State) -> String {
    format!("restore {}", serde_json::to_string(&Snapshot::of(scene, state)).unwrap_or_default())
}

/// The steps of a script that has nothing else, if it can be played from a new game.
pub fn route(scene: &Scene, lines: &[String]) -> Option<Vec<Step>> {
    let mut state = State::new(scene);
    let mut route = Vec::new();
    for line in lines {
        let Line::Move(named) = Line::parse(line).ok()?? else { return None };
        let step = named.step(scene, &state).ok()?;
        state.take(scene, step).ok()?;
        route.push(step);
    }
    Some(route)
}
