//! The slot browser's list and commands.

use std::path::PathBuf;

use super::{OpenGame, SlotCommand};
use crate::engine::problem::{Code, Problem};
use crate::store::background::Wake;
use crate::store::disk;
use crate::store::slots::{self, Slot, SlotInfo, Version};
use crate::workbench::latest::Latest;

#[derive(Debug, Default)]
pub struct Shelf {
    /// The latest first.
    pub slots: Vec<SlotInfo>,
    pub autosaves: Vec<Version>,
    /// The selected slot, and what it held before.
    pub versions: Option<(PathBuf, Vec<Version>)>,
}

pub(super) struct Shelving {
    shelf: Shelf,
    selected: Option<PathBuf>,
    listing: Latest<Shelf>,
}

impl Shelving {
    pub fn new(wake: &Wake) -> Self {
        Self { shelf: Shelf::default(), selected: None, listing: Latest::new("slots", wake) }
    }

    pub fn poll(&mut self) {
        while let Some(shelf) = self.listing.take() {
            self.shelf = shelf;
        }
    }
}

impl OpenGame {
    pub fn shelf(&self) -> &Shelf {
        &self.shelving.shelf
    }

    pub(super) fn list_slots(&mut self) {
        let Some(current) = self.slot_path() else { return };
        let (store, autosaves) = (self.loading.queue.store.clone(), self.autosave_folder());
        let selected = self.shelving.selected.clone().unwrap_or(current.clone());
        self.shelving.listing.start(move |reply| {
            let mut slots = slots::list(disk::folder_of(&current)).unwrap_or_default();
            if !slots.iter().any(|slot| slot.path == current) {
                slots.extend(SlotInfo::of(&current));
            }
            slots.sort_by_key(|slot| std::cmp::Reverse(slot.stamp.modified));
            let versions = store.versions(&selected);
            reply.send(Shelf { slots, autosaves: slots::autosaves(&autosaves), versions: Some((selected, versions)) });
        });
    }

    pub(super) fn use_slots(&mut self, command: SlotCommand) {
        let Some(scene) = self.scene().cloned() else { return };
        let named = |name: &str| self.slot.named(&scene, name.trim());
        match command {
            SlotCommand::SaveAs(name) | SlotCommand::Duplicate(_, name) | SlotCommand::Rename(_, name)
                if name.trim().is_empty() =>
            {
                self.fail("Couldn't do that", Problem::new(Code::BlankText, "A slot needs a name."));
            }
            SlotCommand::SaveAs(name) if self.shelf().slots.iter().any(|slot| slot.path == named(&name)) => {
                self.fail("Couldn't save to a new slot", Problem::new(Code::NameTaken, "Another slot has that name."));
            }
            SlotCommand::SaveAs(name) => {
                self.use_slot(Slot::File(named(&name)));
                self.save_to(self.slot_path(), Some(name.trim().to_owned()));
            }
            SlotCommand::SaveTo(path) => {
                self.use_slot(Slot::File(path));
                self.save_to(self.slot_path(), None);
            }
            SlotCommand::Load(path) => {
                self.use_slot(Slot::File(path));
                self.load(self.slot_path());
            }
            SlotCommand::LoadCopy(path) => self.load(Some(path)),
            SlotCommand::AcceptOffer => {
                let offer = self.loading.offer.take().and_then(|offer| Some((offer.path, offer.rest?)));
                offer.into_iter().for_each(|(path, rest)| self.swap_in(&path, rest));
            }
            SlotCommand::DismissOffer => self.loading.offer = None,
            SlotCommand::Duplicate(from, name) => {
                self.loading.queue.write(named(&name), move |store, to| Ok(store.duplicate(&from, to, name.trim())?));
            }
            SlotCommand::Rename(path, name) => {
                let to = named(&name);
                if self.slot_path().as_ref() == Some(&path) && !self.shelf().slots.iter().any(|slot| slot.path == to) {
                    self.use_slot(Slot::File(to.clone()));
                }
                self.loading.queue.write(to, move |store, to| Ok(store.rename(&path, to, name.trim())?));
            }
            SlotCommand::Delete(path) => self.loading.queue.delete(path),
            SlotCommand::Restore { slot, version } => {
                self.loading.queue.write(slot, move |store, slot| Ok(store.restore(slot, &scene, &version)?));
            }
            SlotCommand::Select(path) => {
                self.shelving.selected = Some(path);
                self.list_slots();
            }
        }
    }
}
