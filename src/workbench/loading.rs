//! The first step of loading: reading a save and checking it against the open revision.

use std::path::PathBuf;

use super::command::PlayCommand;
use super::judging::Basis;
use super::outcome::Outbox;
use super::status::Tone;
use super::work::{Background, Derived, Shared};
use crate::engine::problem::Problems;
use crate::engine::proof::Route;
use crate::engine::scene::Fingerprint;
use crate::engine::triage::SaveJudge;
use crate::jobs::slots::{self, Checked, Offer, Playable};
use crate::store::slots::Store;
use crate::store::sources::Source;

const FAILED: &str = "Couldn't load, and your game is as it was";

pub struct Loading {
    wanted: Option<Wanted>,
    /// An edit or a key checks the save again, so an offer is always one for the open revision.
    check: Derived<(Shared<SaveJudge>, Wanted), Result<Checked, Problems>>,
    /// The commands given while the check runs. F9 then F5 must save the loaded game.
    held_back: Vec<PlayCommand>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Wanted {
    /// A file that is to become the slot of F5 and F9.
    NewSlot(PathBuf),
    /// The slot, a backup or an autosave.
    File(PathBuf),
    /// As much as can be played of the save in the inspector.
    Inspected(Shared<Source>),
    /// A save that a patch breaks, and a route from it in the revision with this fingerprint.
    Example(Shared<Source>, Route, Fingerprint),
}

pub(super) struct Loaded {
    pub save: Playable,
    pub becomes_the_slot: bool,
    /// To be played from there.
    pub then: Route,
}

impl Loading {
    pub(super) fn new(background: &Background) -> Self {
        // On the worker of the slots, so that a load comes after the save before it.
        Self { wanted: None, check: Derived::on(background.slots.clone(), FAILED, background), held_back: Vec::new() }
    }

    pub fn offer(&self) -> Option<&Offer> {
        match self.check.get() {
            Some(Ok(Checked::Offer(offer))) => Some(offer),
            _ => None,
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.wanted.is_some() && self.offer().is_none()
    }

    pub(super) fn start(&mut self, wanted: Wanted, out: &mut Outbox) {
        self.check.clear();
        self.wanted = Some(wanted);
        out.say(Tone::Plain, "Loading…");
    }

    pub(super) fn stop(&mut self) {
        self.check.clear();
        self.wanted = None;
    }

    /// Keeps a command for after the load, unless it was aimed at a picture that the load is about to replace.
    pub(super) fn hold_back(&mut self, command: PlayCommand) {
        if matches!(command, PlayCommand::Number(_) | PlayCommand::Save | PlayCommand::Load | PlayCommand::New) {
            self.held_back.push(command);
        }
    }

    /// The commands that were held back, once the load has ended.
    pub(super) fn release_commands(&mut self) -> Vec<PlayCommand> {
        if self.is_busy() { Vec::new() } else { std::mem::take(&mut self.held_back) }
    }

    /// Returns the save once it can be swapped in.
    pub(super) fn update(&mut self, basis: &Basis, store: Store, out: &mut Outbox) -> Option<Loaded> {
        if let Some(Wanted::Example(_, route, fingerprint)) = &mut self.wanted
            && fingerprint != basis.judge.scene.fingerprint()
        {
            *route = Route::default();
        }
        let revisions = basis.revisions.clone();
        self.check.ask((basis.judge.clone(), self.wanted.clone()?), move |(judge, wanted), _| match wanted {
            Wanted::NewSlot(path) => slots::check(&judge, &store, &path),
            Wanted::File(path) => {
                slots::recall_revision(&path, &revisions);
                slots::check(&judge, &store, &path)
            }
            Wanted::Inspected(source) | Wanted::Example(source, ..) => slots::check_leniently(&judge, &source),
        });
        match self.check.poll() {
            Some(Ok(Checked::Playable(_))) => return self.finish(),
            Some(Ok(Checked::Offer(_))) => out.clear_status(),
            Some(Err(problems)) => {
                out.fail(FAILED, problems.clone());
                self.stop();
            }
            None => {}
        }
        if self.check.failure().is_some() {
            self.stop();
        }
        None
    }

    /// Ends the load with the whole save, or with what is left of the one on offer.
    pub(super) fn finish(&mut self) -> Option<Loaded> {
        let wanted = self.wanted.take();
        let becomes_the_slot = matches!(wanted, Some(Wanted::NewSlot(_)));
        let then = if let Some(Wanted::Example(_, route, _)) = wanted { route } else { Route::default() };
        let save = match self.check.take()?.ok()? {
            Checked::Playable(save) => save,
            Checked::Offer(offer) => offer.rest?,
        };
        Some(Loaded { save, becomes_the_slot, then })
    }
}
