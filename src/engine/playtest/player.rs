//! Obeys the lines of a script.

use std::path::Path;

use super::script::{self, Line};
use super::{RestoreKind, Run};
use crate::engine::game::{Refusal, State};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::save::Snapshot;
use crate::engine::scene::{Kind, Scene, Step};

/// Where `save` and `load` go.
pub trait SlotAccess {
    fn save(&mut self, scene: &Scene, state: &State) -> Result<(), Problems>;
    fn load(&mut self, scene: &Scene) -> Result<State, Problems>;
}

/// A slot that touches no file.
#[derive(Debug, Default)]
pub struct MemorySlot(Option<State>);

impl SlotAccess for MemorySlot {
    fn save(&mut self, _: &Scene, state: &State) -> Result<(), Problems> {
        self.0 = Some(state.clone());
        Ok(())
    }

    fn load(&mut self, _: &Scene) -> Result<State, Problems> {
        self.0.clone().ok_or_else(|| Problem::new(Code::FileMissing, "Nothing has been saved in this slot yet.").into())
    }
}

/// What a line came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obeyed {
    Took(Step),
    /// The player is somewhere else, by `new`, `load` or `undo`.
    Jumped,
    Stayed,
}

pub struct Player<'a> {
    pub run: &'a mut Run,
    pub slot: &'a mut dyn SlotAccess,
}

impl Player<'_> {
    /// A refused line changes nothing.
    pub fn obey(&mut self, line: Line<'_>) -> Result<Obeyed, Problems> {
        let run = &mut *self.run;
        match line {
            Line::Move(named) => {
                let explain = |refusal: Refusal, run: &Run| refusal.explain(run.scene(), run.state());
                let step = named.step(run.scene(), run.state()).map_err(|refusal| explain(refusal, run))?;
                run.take(step).map_err(|refusal| explain(refusal, run))?;
                return Ok(Obeyed::Took(step));
            }
            Line::Look | Line::Quit => return Ok(Obeyed::Stayed),
            Line::Save => return self.slot.save(run.scene(), run.state()).map(|()| Obeyed::Stayed),
            Line::Expect { is_so, kind, id } => {
                return Ok(expect(run.scene(), run.state(), is_so, kind, id).map(|()| Obeyed::Stayed)?);
            }
            Line::Load => run.swap_in(&self.slot.load(run.scene())?, RestoreKind::Load, "Loaded the slot".to_owned()),
            Line::Restore(json) => {
                let broken = |_| Problem::new(Code::WrongShape, "`restore` must be followed by the state of a save.");
                let resolved = serde_json::from_str::<Snapshot>(json).map_err(broken)?.resolve(run.scene());
                Problems::check(resolved.problems)?;
                run.swap_in(&resolved.state, RestoreKind::Load, "Loaded a save".to_owned());
            }
            Line::New => run.restart(),
            Line::Undo => {
                if !run.undo() {
                    return Err(Problem::from(Code::NothingToUndo).into());
                }
            }
        }
        Ok(Obeyed::Jumped)
    }

    /// Follows a script up to its first refused line, which the problem names. `path` is only for that.
    pub fn follow(&mut self, script: &str, path: &Path) -> Result<(), Problem> {
        for text in script::lines(script) {
            if let Some(note) = script::bookmark(text) {
                self.run.set_note(self.run.position(), Some(note.into()));
            }
            let outcome = match Line::parse(text) {
                Ok(None) => continue,
                Ok(Some(Line::Quit)) => break,
                Ok(Some(line)) => self.obey(line).map_err(|problems| problems.first().clone()),
                Err(problem) => Err(problem),
            };
            outcome.map_err(|problem| problem.in_file(path).positioned(script::position_of(script, text)))?;
        }
        Ok(())
    }
}

fn expect(scene: &Scene, state: &State, is_so: bool, kind: Kind, id: &str) -> Result<(), Problem> {
    let unknown = || Problem::new(Code::UnknownId, format!("The scene has no {kind} {}.", quote(id)));
    let thing = scene.find_thing(kind, id).ok_or_else(unknown)?;
    if state.has(scene, thing) == is_so {
        return Ok(());
    }
    let expected = match kind {
        Kind::Room => "be in",
        Kind::Ending => "be at the ending",
        Kind::Item => "hold",
        Kind::Flag => "have turned on",
        Kind::Node => "have visited",
        Kind::Dialogue => "be talking to",
        Kind::Hotspot | Kind::Choice => "have used",
    };
    let actual = match (kind, state.ending()) {
        (Kind::Room, _) => format!("they are in {}", scene.quoted(state.room())),
        (Kind::Ending, Some(ending)) => format!("it ended with {}", scene.quoted(ending)),
        (Kind::Ending, None) => "the game goes on".to_owned(),
        _ if is_so => "that isn't so".to_owned(),
        _ => "that is so".to_owned(),
    };
    let not = if is_so { "" } else { "not " };
    let message = format!("The player was expected {not}to {expected} {}, but {actual}.", scene.quoted(thing));
    Err(Problem::new(Code::Unexpected, message))
}
