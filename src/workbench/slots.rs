//! The slot of F5 and F9, the other slots beside it, and the autosaves.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::command::SlotCommand;
use super::judging::Basis;
use super::outcome::{Outbox, Outcome};
use super::status::{Status, Tone};
use super::watch::Listing;
use super::work::{Background, Derived, Shared, Tasks};
use crate::engine::game::State;
use crate::engine::playtest::Run;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::scene::Scene;
use crate::jobs;
use crate::jobs::undo::Undoable;
use crate::store::disk::{self, file_name};
use crate::store::project::Home;
use crate::store::slots::{self, Deleted, Extras, Removed, Slot, SlotInfo, Store, Version};

const SAVING_FAILED: &str = "Couldn't save";

pub struct Slots {
    slot: Slot,
    home: Home,
    autosave_folder: PathBuf,
    selected: Option<PathBuf>,
    listing: Derived<ListInputs, Shared<SlotList>>,
    /// The last list, which stays on show while the files are listed again.
    list: Shared<SlotList>,
    writes: Tasks<Written>,
    autosaves: Tasks<()>,
}

#[derive(Debug, Default)]
pub struct SlotList {
    /// The latest first.
    pub slots: Vec<SlotInfo>,
    pub autosaves: Vec<Version>,
    pub deleted: Vec<Deleted>,
    /// The selected slot, and what it held before.
    pub versions: Option<(PathBuf, Vec<Version>)>,
}

#[derive(Clone, PartialEq)]
struct ListInputs {
    current: PathBuf,
    selected: PathBuf,
    files: Shared<Listing>,
}

enum Written {
    Saved(PathBuf),
    /// With the slot that F5 had, if this one was to take its place.
    Refused(Problems, Option<Slot>),
    Deleted(Removed),
    BroughtBack(PathBuf),
}

impl Slots {
    pub(super) fn new(slot: Slot, scene_path: &Path, home: &Home, background: &Background) -> Self {
        Self {
            slot,
            home: home.clone(),
            autosave_folder: jobs::slots::autosave_folder(scene_path, home),
            selected: None,
            listing: Derived::new("Couldn't list the slots", background),
            list: Shared::default(),
            writes: Tasks::on(&background.slots, background),
            autosaves: Tasks::on(&background.writes, background),
        }
    }

    /// The slot of F5 and F9.
    pub fn slot(&self) -> &Slot {
        &self.slot
    }

    pub fn list(&self) -> &SlotList {
        &self.list
    }

    pub(super) fn is_busy(&self) -> bool {
        self.listing.is_busy() || self.writes.is_busy() || self.autosaves.is_busy()
    }

    pub(super) fn switch_to(&mut self, slot: Slot) {
        self.slot = slot;
    }

    pub(super) fn store(&self, basis: &Basis) -> Store {
        Store { home: Some(self.home.clone()), key: basis.judge.key.clone(), ..Store::default() }
    }

    /// Loading is not done here.
    pub(super) fn apply(&mut self, command: SlotCommand, run: &Run, basis: &Basis, out: &mut Outbox) {
        let scene = run.scene().clone();
        let store = self.store(basis);
        match command {
            SlotCommand::SaveAs(name) | SlotCommand::Duplicate(_, name) | SlotCommand::Rename(_, name)
                if name.trim().is_empty() =>
            {
                out.fail("Couldn't do that", Problem::new(Code::BlankText, "A slot needs a name."));
            }
            SlotCommand::SaveAs(name) => {
                let path = self.slot.named(&scene, name.trim());
                if self.is_listed(&path) {
                    let taken = Problem::new(Code::NameTaken, "Another slot has that name.");
                    return out.fail("Couldn't save to a new slot", taken);
                }
                self.save_to(Slot::File(path), Some(name.trim().to_owned()), run, basis, out);
            }
            SlotCommand::SaveTo(path) => self.save_to(Slot::File(path), None, run, basis, out),
            SlotCommand::Duplicate(from, name) => {
                let to = self.slot.named(&scene, name.trim());
                self.write(to, None, out, move |to| Ok(store.duplicate(&from, to, name.trim())?));
            }
            SlotCommand::Rename(from, name) => self.rename(from, name.trim().to_owned(), &scene, store, out),
            SlotCommand::Delete(path) => {
                out.say(Tone::Plain, "Deleting…");
                self.writes.run("Couldn't delete the slot", move || Ok(Written::Deleted(store.delete(&path)?)));
            }
            SlotCommand::BringBack(path) => {
                let Some(deleted) = self.list.deleted.iter().find(|it| it.path == path).cloned() else { return };
                self.writes.run("Couldn't bring the slot back", move || {
                    store.bring_back(&deleted)?;
                    Ok(Written::BroughtBack(path))
                });
            }
            SlotCommand::Restore { slot, version } => {
                self.write(slot, None, out, move |slot| Ok(store.restore(slot, &scene, &version)?));
            }
            SlotCommand::Select(path) => self.selected = Some(path),
            SlotCommand::Load(_) | SlotCommand::LoadCopy(_) | SlotCommand::AcceptOffer | SlotCommand::DismissOffer => {}
        }
    }

    pub(super) fn save(&mut self, run: &Run, basis: &Basis, out: &mut Outbox) {
        self.save_to(self.slot.clone(), None, run, basis, out);
    }

    fn save_to(&mut self, slot: Slot, name: Option<String>, run: &Run, basis: &Basis, out: &mut Outbox) {
        let scene = run.scene().clone();
        let state = run.state().clone();
        let route = run.route();
        let seconds_played = run.clock();
        let store = Store { seals: run.is_secret(), ..self.store(basis) };
        let revisions = basis.revisions.clone();
        self.write(slot.path(&scene), Some(slot), out, move |path| {
            let extras = Extras { name, seconds_played, route: route.map(|route| scene.script(&route)) };
            store.save(path, &scene, &state, Some(extras))?;
            // The save is written, so failing to keep its revision is no reason to say that it wasn't.
            revisions.keep(&scene).ok();
            Ok(())
        });
    }

    fn rename(&mut self, from: PathBuf, name: String, scene: &Scene, store: Store, out: &mut Outbox) {
        let to = self.slot.named(scene, &name);
        let f5_follows = self.slot.path(scene) == from && !self.is_listed(&to);
        let new_slot = f5_follows.then(|| Slot::File(to.clone()));
        self.write(to, new_slot, out, move |to| Ok(store.rename(&from, to, &name)?));
    }

    /// `new_slot` is the slot of F5 from now on, unless the job fails.
    fn write(
        &mut self,
        path: PathBuf,
        new_slot: Option<Slot>,
        out: &mut Outbox,
        job: impl FnOnce(&Path) -> Result<(), Problems> + Send + 'static,
    ) {
        let mut former_slot = None;
        if let Some(slot) = new_slot.filter(|slot| *slot != self.slot) {
            former_slot = Some(std::mem::replace(&mut self.slot, slot));
        }
        out.say(Tone::Plain, "Saving…");
        self.writes.run(SAVING_FAILED, move || match job(&path) {
            Ok(()) => Ok(Written::Saved(path)),
            Err(problems) => Ok(Written::Refused(problems, former_slot)),
        });
    }

    fn is_listed(&self, path: &Path) -> bool {
        self.list.slots.iter().any(|slot| slot.path == path)
    }

    pub(super) fn autosave(&mut self, state: State, basis: &Basis) {
        let judge = basis.judge.clone();
        let folder = self.autosave_folder.clone();
        self.autosaves.run("Couldn't autosave", move || Ok(jobs::slots::autosave(&judge, &state, &folder)?));
    }

    pub(super) fn update(&mut self, basis: &Basis, files: &Shared<Listing>, out: &mut Outbox) {
        // Earlier versions and autosaves aren't among the watched files, so each write has them listed again.
        while let Some(written) = self.writes.next() {
            self.listing.clear();
            match written {
                Ok(written) => self.report(written, out),
                Err(failure) => out.report(failure),
            }
        }
        while let Some(autosaved) = self.autosaves.next() {
            self.listing.clear();
            if let Err(failure) = autosaved {
                out.report(failure);
            }
        }

        let current = self.slot.path(&basis.judge.scene);
        let selected = self.selected.clone().unwrap_or_else(|| current.clone());
        let store = self.store(basis);
        let autosave_folder = self.autosave_folder.clone();
        let inputs = ListInputs { current, selected, files: files.clone() };
        self.listing.ask(inputs, move |inputs, _| Shared::new(list(inputs, &store, &autosave_folder)));
        if let Some(list) = self.listing.poll() {
            self.list = list.clone();
        }
    }

    fn report(&mut self, written: Written, out: &mut Outbox) {
        match written {
            Written::Saved(path) => {
                let now = jiff::Zoned::now().strftime("%H:%M:%S");
                out.push(Outcome::wrote(format!("Saved to {} at {now}.", file_name(&path))));
            }
            Written::Refused(problems, former_slot) => {
                if let Some(slot) = former_slot {
                    self.slot = slot;
                }
                out.fail(SAVING_FAILED, problems);
            }
            Written::BroughtBack(path) => {
                out.push(Outcome::wrote(format!("{} is back.", file_name(&path))));
                self.selected = Some(path);
            }
            Written::Deleted(removed) => {
                let status = Status::new(Tone::Good, format!("Deleted {}.", file_name(&removed.path)));
                out.push(Outcome::Wrote(status, Some(Undoable::Deletion(removed))));
            }
        }
    }
}

fn list(ListInputs { current, selected, .. }: ListInputs, store: &Store, autosave_folder: &Path) -> SlotList {
    let mut slots = slots::list(disk::folder_of(&current)).unwrap_or_default();
    if !slots.iter().any(|slot| slot.path == current) {
        slots.extend(SlotInfo::of(&current));
    }
    slots.sort_by_key(|slot| Reverse(slot.stamp.modified));
    let versions = store.versions(&selected);
    let deleted = store.deleted(disk::folder_of(&current));
    SlotList { slots, autosaves: slots::autosaves(autosave_folder), deleted, versions: Some((selected, versions)) }
}
