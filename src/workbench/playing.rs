//! The commands of play: steps, Save, Load and New.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use super::background::{Inbox, Wake, Worker};
use super::{Status, Tone};
use crate::disk::file_name;
use crate::game::Refusal;
use crate::playtest::Run;
use crate::problem::Problems;
use crate::save::Loaded;
use crate::scene::{Scene, Step};
use crate::slots::{self, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayCommand {
    /// A step of the scene as it is on screen.
    Take(Step),
    /// The step with this number, as in the terminal player.
    Number(usize),
    Save,
    Load,
    New,
}

enum Done {
    Saved(PathBuf, Result<(), Problems>),
    Loaded(PathBuf, Arc<Scene>, Result<Loaded, Problems>),
}

pub(super) struct Playing {
    pub run: Run,
    pub blocked: Option<Step>,
    slot: Slot,
    done: Inbox<Done>,
    /// While a load is under way: the commands given since. F9 then F5 must save the loaded game.
    after_load: Option<VecDeque<PlayCommand>>,
}

impl Playing {
    pub fn new(scene: Arc<Scene>, slot: Slot, wake: &Wake) -> Self {
        Self { run: Run::new(scene), blocked: None, slot, done: Inbox::new(wake.clone()), after_load: None }
    }

    pub fn apply(&mut self, command: PlayCommand, worker: &Worker, status: &mut Option<Status>) {
        if let Some(waiting) = &mut self.after_load {
            // A click was aimed at a picture that the load is about to replace.
            if !matches!(command, PlayCommand::Take(_)) {
                waiting.push_back(command);
            }
            return;
        }
        let (scene, post) = (self.run.scene().clone(), self.done.poster());
        let path = self.slot.path(&scene);
        match command {
            PlayCommand::Take(step) => *status = self.take(Ok(step)),
            PlayCommand::Number(number) => *status = self.take(self.run.state().numbered(&scene, number)),
            PlayCommand::New => {
                self.run.restart();
                self.blocked = None;
                *status = Some(Status::new(Tone::Good, "New game. The slot is untouched."));
            }
            PlayCommand::Save => {
                let state = self.run.state().clone();
                *status = Some(Status::new(Tone::Plain, "Saving…"));
                worker.run(move || post.send(Done::Saved(path.clone(), slots::save(&path, &scene, &state))));
            }
            PlayCommand::Load => {
                self.after_load = Some(VecDeque::new());
                *status = Some(Status::new(Tone::Plain, "Loading…"));
                worker.run(move || post.send(Done::Loaded(path.clone(), scene.clone(), slots::load(&path, &scene))));
            }
        }
    }

    /// Returns whether a slot was written.
    pub fn poll(&mut self, worker: &Worker, status: &mut Option<Status>) -> bool {
        let mut wrote = false;
        while let Some(done) = self.done.next() {
            match done {
                Done::Saved(path, Ok(())) => {
                    let time = jiff::Zoned::now().strftime("%H:%M:%S").to_string();
                    *status = Some(Status::new(Tone::Good, format!("Saved to {} at {time}.", file_name(&path))));
                    wrote = true;
                }
                Done::Saved(_, Err(problems)) => *status = Some(Status::failed("Couldn't save", problems)),
                Done::Loaded(path, scene, result) => {
                    let mut waiting = self.after_load.take().unwrap_or_default();
                    if Arc::ptr_eq(&scene, self.run.scene()) {
                        *status = Some(self.finish_load(&file_name(&path), result));
                    } else {
                        // The scene was edited meanwhile, so the checks are void.
                        waiting.push_front(PlayCommand::Load);
                    }
                    waiting.into_iter().for_each(|command| self.apply(command, worker, status));
                }
            }
        }
        wrote
    }

    pub fn move_to(&mut self, edited: Arc<Scene>) -> Vec<String> {
        self.blocked = None;
        self.run.move_to(edited)
    }

    fn take(&mut self, step: Result<Step, Refusal>) -> Option<Status> {
        self.blocked = None;
        match step.and_then(|step| self.run.take(step)) {
            Ok(()) => None,
            // Being blocked is part of the story, which the stage tells.
            Err(Refusal::Unmet(step @ Step::Click(_))) => {
                self.blocked = Some(step);
                None
            }
            Err(refusal) => Some(Status::new(Tone::Plain, refusal.explain(self.run.scene(), self.run.state()).message)),
        }
    }

    fn finish_load(&mut self, name: &str, result: Result<Loaded, Problems>) -> Status {
        let Loaded { state, notice } = match result {
            Ok(loaded) => loaded,
            Err(problems) => return Status::failed("Couldn't load, and your game is as it was", problems),
        };
        self.run.swap_in(state, format!("Loaded {name}"));
        self.blocked = None;
        match notice {
            None => Status::new(Tone::Good, format!("Loaded {name}.")),
            Some(notice) => Status::new(Tone::Warning, format!("Loaded {name}. {}", notice.message)),
        }
    }
}
