//! The slot browser.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Label, Layout, Rect, ScrollArea, Ui, vec2};

use crate::engine::problem::words;
use crate::engine::scene::RoomIx;
use crate::store::disk;
use crate::store::slots::{Deleted, SlotInfo, Thumbnail, Version};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::looks::{progress_look, status_look};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::ui::thumbnail;
use crate::workbench::{Command, OpenGame, SaveRow, SavesCommand, SlotCommand};

const HEIGHT: f32 = 66.0;
const PICTURE: egui::Vec2 = vec2(96.0, 54.0);
/// How much of the width the selected slot and the lists under it get.
const SIDE_SHARE: f32 = 0.34;
const WIDEST_SIDE: f32 = 300.0;

#[derive(Default)]
pub struct SlotBrowser {
    name: String,
}

fn title(slot: &SlotInfo) -> String {
    words::clip(slot.name.as_deref().unwrap_or(&disk::file_name(&slot.path)), 120).into_owned()
}

impl SlotBrowser {
    /// Returns whether something was loaded.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) -> bool {
        let asked_before = shell.requests.len();
        self.name_field(ui, shell);
        let list = game.slots.list();
        let slots: Vec<&SlotInfo> = list.slots.iter().filter(|slot| !is_of_another_game(game, slot)).collect();
        let selected = list.versions.as_ref().map(|(path, _)| path);
        let side_width = (ui.available_width() * SIDE_SHARE).min(WIDEST_SIDE);
        ui.horizontal_top(|ui| {
            let room = ui.available_size() - vec2(side_width + space::S, 0.0);
            ui.allocate_ui_with_layout(room, Layout::top_down(Align::Min), |ui| {
                rows(ui, shell, game, &slots, selected)
            });
            ui.vertical(|ui| {
                ScrollArea::vertical().id_salt("slot").auto_shrink(false).show(ui, |ui| {
                    self.side(ui, shell, game, slots.iter().copied().find(|slot| selected == Some(&slot.path)));
                });
            });
        });
        shell.requests[asked_before..].iter().any(is_load)
    }

    fn name_field(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let is_named = !self.name.trim().is_empty();
        let mut is_clicked = false;
        let button = |ui: &mut Ui| {
            let add = |ui: &mut Ui| widgets::primary_button(ui, Icon::Save, "Save to a new slot");
            is_clicked = ui.add_enabled_ui(is_named, add).inner.clicked();
        };
        let field = |ui: &mut Ui| widgets::field(ui, &mut self.name, Icon::PenLine, "Name for a slot", f32::INFINITY);
        let field = widgets::sides(ui, button, field).inner;
        if is_named && (is_clicked || widgets::is_entered(ui, &field)) {
            shell.ask(SlotCommand::SaveAs(std::mem::take(&mut self.name)));
        }
    }

    fn side(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, slot: Option<&SlotInfo>) {
        ui.spacing_mut().item_spacing = vec2(space::XS, space::XS);
        if let Some(slot) = slot {
            ui.add_space(space::XS);
            ui.add(Label::new(text::strong(title(slot))).truncate());
            ui.add_space(space::XS);
            ui.horizontal_wrapped(|ui| self.buttons(ui, shell, game, slot));
        }
        if let Some(label) = game.undoing.label() {
            shell.ask_if(&widgets::button(ui, Icon::Undo2, label), SavesCommand::Undo);
        }
        let list = game.slots.list();
        if let Some((slot, earlier)) = &list.versions
            && let Some(version) = EARLIER_VERSIONS.show(ui, game, earlier)
        {
            shell.ask(SlotCommand::Restore { slot: slot.clone(), version: version.to_owned() });
        }
        deleted_slots(ui, shell, &list.deleted);
        if let Some(autosave) = AUTOSAVES.show(ui, game, &list.autosaves) {
            shell.ask(SlotCommand::LoadCopy(autosave.to_owned()));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, slot: &SlotInfo) {
        let path = || slot.path.clone();
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        shell.ask_if(&widgets::primary_button(ui, Icon::ArchiveRestore, "Load it"), SlotCommand::Load(path()));
        shell.ask_if(&widgets::button(ui, Icon::Save, "Save over it"), SlotCommand::SaveTo(path()));
        let is_named = !self.name.trim().is_empty();
        let rename = ui.add_enabled(is_named, Button::new("Rename it"));
        if rename.on_disabled_hover_text("Type the new name above first").clicked() {
            shell.ask(SlotCommand::Rename(path(), std::mem::take(&mut self.name)));
        }
        if ui.button("Duplicate it").clicked() {
            let name = if is_named { std::mem::take(&mut self.name) } else { copy_name(game, slot) };
            shell.ask(SlotCommand::Duplicate(path(), name));
        }
        let show = widgets::icon_button(ui, Icon::Folder, "Show it in its folder");
        shell.ask_if(&show, Request::Launch(disk::folder_of(&slot.path).to_owned()));
        shell.ask_if(&widgets::icon_button(ui, Icon::Trash2, "Delete the slot"), SlotCommand::Delete(path()));
    }
}

fn is_load(request: &Request) -> bool {
    matches!(request, Request::Command(Command::Slot(SlotCommand::Load(_) | SlotCommand::LoadCopy(_))))
}

fn is_of_another_game(game: &OpenGame, slot: &SlotInfo) -> bool {
    let header = game.saves.table().row(&slot.path).and_then(|row| row.reading.header.as_ref());
    header.zip(game.scene()).is_some_and(|(header, scene)| header.game_id != *scene.game_id())
}

fn copy_name(game: &OpenGame, slot: &SlotInfo) -> String {
    let mut names = (2..).map(|number: usize| format!("{} {number}", slot.name.as_deref().unwrap_or("Copy")));
    names.find(|name| game.slots.list().slots.iter().all(|other| other.name.as_ref() != Some(name))).unwrap_or_default()
}

fn deleted_slots(ui: &mut Ui, shell: &mut Shell<'_>, all: &[Deleted]) {
    if all.is_empty() {
        return;
    }
    widgets::section(ui, "Deleted slots");
    ui.spacing_mut().item_spacing.y = 0.0;
    let palette = Palette::of(ui);
    for Deleted { path, copy } in all {
        let name = copy.name.clone().unwrap_or_else(|| disk::file_name(path).into_owned());
        let name = words::clip(&name, words::LONGEST_NAME);
        let mut row = Row::new(ui, size::ROW, None, || format!("Bring back {name}"));
        row.small_right("Bring back", palette.accent);
        row.small(&name, palette.text);
        row.small(&text::time(copy.stamp.modified), palette.muted);
        shell.ask_if(&row.response, SlotCommand::BringBack(path.clone()));
    }
}

/// A list of saves that Sceneproof put aside by itself.
struct VersionList {
    heading: &'static str,
    verb: &'static str,
    noun: &'static str,
}

const EARLIER_VERSIONS: VersionList = VersionList { heading: "Earlier versions", verb: "Restore", noun: "version" };
const AUTOSAVES: VersionList = VersionList { heading: "Autosaves", verb: "Load", noun: "autosave" };

impl VersionList {
    /// Returns the file that was clicked.
    fn show<'a>(&self, ui: &mut Ui, game: &OpenGame, all: &'a [Version]) -> Option<&'a Path> {
        if !all.is_empty() {
            widgets::section(ui, self.heading);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let palette = Palette::of(ui);
        let mut clicked = None;
        for (number, version) in (1..).zip(all) {
            let mut row = Row::new(ui, size::ROW, None, || format!("{} {} {number}", self.verb, self.noun));
            row.small_right(self.verb, palette.accent);
            row.small(&text::time(version.time), palette.text);
            row.small(&room_name(game, version).unwrap_or_else(|| version.room.clone()), palette.muted);
            if row.response.clicked() {
                clicked = Some(version.path.as_path());
            }
        }
        clicked
    }
}

fn room_name(game: &OpenGame, version: &Version) -> Option<String> {
    let scene = game.scene()?;
    let room = scene.find::<RoomIx>(&version.room.replace(' ', "_"))?;
    Some(scene.name(room).into_owned())
}

fn rows(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, slots: &[&SlotInfo], selected: Option<&PathBuf>) {
    ui.take_available_space();
    if slots.is_empty() {
        let advice = "Type a name above, or press F5 for the quick slot.";
        return widgets::empty_state(ui, Icon::Save, "No slots yet", advice);
    }
    widgets::rows(ui, ScrollArea::vertical().id_salt("slots"), HEIGHT, slots.len(), |ui, index| {
        row(ui, shell, game, slots[index], selected == Some(&slots[index].path));
    });
}

fn row(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, slot: &SlotInfo, is_selected: bool) {
    let palette = Palette::of(ui);
    let name = title(slot);
    let save = game.saves.table().row(&slot.path);
    let mut row = Row::new(ui, HEIGHT, is_selected.then_some(palette.accent_wash), || format!("Slot {name}"));

    // A save that the game itself wrote has no sidecar, but the table has read it.
    let from_save = || save?.reading.own().map(|(scene, state)| Thumbnail::of(scene, state));
    let picture = slot.meta.as_ref().and_then(|meta| meta.thumbnail.clone()).or_else(from_save);
    let place = Rect::from_min_size(row.response.rect.left_center() + vec2(6.0, -PICTURE.y / 2.0), PICTURE);
    ui.painter().rect_filled(place, size::RADIUS, palette.raised);
    if let Some(picture) = &picture {
        thumbnail::paint(ui, shell, game, picture, place);
    } else {
        text::paint_icon(ui.painter(), place.center(), Icon::ImageOff, palette.muted);
    }

    let inside = row.indent(PICTURE.x + space::S).free_rect().shrink2(vec2(0.0, space::S));
    let [mut upper, mut lower] = row.part(inside).lines();
    let verdict = save.and_then(|save| game.saves.verdict(save));
    let trouble = verdict.filter(|it| !it.is_healthy()).and_then(|it| it.progress).map(progress_look);
    let (tone, _, label) = trouble.unwrap_or(status_look(verdict));
    upper.small_right(label, palette.tone(tone).0);
    upper.text(&name, text::strong_font(size::TEXT), palette.text);
    if game.slot_path().as_ref() == Some(&slot.path) {
        upper.small("F5 · F9", palette.accent);
    }
    lower.small(&words::clip(&facts(game, slot, save, picture), 200), palette.muted);

    if row.response.double_clicked() {
        shell.ask(SlotCommand::Load(slot.path.clone()));
    } else if row.response.clicked() {
        shell.ask(SlotCommand::Select(slot.path.clone()));
    }
}

/// The room, the time, the time played and the release, as far as they are known.
fn facts(game: &OpenGame, slot: &SlotInfo, save: Option<&SaveRow>, picture: Option<Thumbnail>) -> String {
    let mut facts = Vec::from_iter(picture.map(|picture| picture.room_name));
    facts.push(text::time(slot.stamp.modified));
    if let Some(meta) = &slot.meta {
        facts.push(format!("played {}", words::duration(meta.seconds_played)));
    }
    let in_save = save.and_then(|save| save.reading.header.as_ref()).map(|header| header.fingerprint.as_str());
    let in_sidecar = slot.meta.as_ref().and_then(|meta| meta.fingerprint.as_deref());
    if let Some(release) = in_save.or(in_sidecar).and_then(|fingerprint| game.decisions().release_of(fingerprint)) {
        facts.push(format!("release {release}"));
    }
    facts.join("  ·  ")
}
