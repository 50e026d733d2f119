//! The slot browser.

use std::path::{Path, PathBuf};

use egui::{Key, Label, Rect, ScrollArea, Ui, vec2};

use crate::engine::problem::words;
use crate::engine::scene::RoomIx;
use crate::ui::looks::{progress_look, status_look};

use crate::store::disk;
use crate::store::slots::{Deleted, SlotInfo, Thumbnail, Version};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::ui::thumbnail;
use crate::workbench::{OpenGame, SavesCommand, SlotCommand};

const HEIGHT: f32 = 66.0;
const PICTURE: egui::Vec2 = vec2(96.0, 54.0);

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
        let (asked, is_named) = (shell.requests.len(), !self.name.trim().is_empty());
        let mut saves = false;
        let button = |ui: &mut Ui| {
            saves = ui
                .add_enabled_ui(is_named, |ui| widgets::primary_button(ui, Icon::Save, "Save to a new slot"))
                .inner
                .clicked()
        };
        let field = widgets::sides(ui, button, |ui| {
            widgets::field(ui, &mut self.name, Icon::PenLine, "Name for a slot", f32::INFINITY)
        })
        .inner;
        if is_named && (saves || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))) {
            shell.ask(SlotCommand::SaveAs(std::mem::take(&mut self.name)));
        }

        let is_ours = |slot: &&SlotInfo| {
            let header = game.saves.table().row(&slot.path).and_then(|row| row.reading.header.as_ref());
            header.zip(game.scene()).is_none_or(|(header, scene)| header.game_id == *scene.game_id())
        };
        let slots: Vec<&SlotInfo> = game.slots.list().slots.iter().filter(is_ours).collect();
        let selected = game.slots.list().versions.as_ref().map(|(path, _)| path);
        let side = (ui.available_width() * 0.34).min(300.0);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                ui.available_size() - vec2(side + space::S, 0.0),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    ui.take_available_space();
                    if slots.is_empty() {
                        return widgets::empty_state(
                            ui,
                            Icon::Save,
                            "No slots yet",
                            "Type a name above, or press F5 for the quick slot.",
                        );
                    }
                    widgets::rows(ui, ScrollArea::vertical().id_salt("slots"), HEIGHT, slots.len(), |ui, index| {
                        row(ui, shell, game, slots[index], selected == Some(&slots[index].path));
                    });
                },
            );
            ui.vertical(|ui| {
                ScrollArea::vertical().id_salt("slot").auto_shrink(false).show(ui, |ui| {
                    self.side(ui, shell, game, slots.iter().copied().find(|slot| selected == Some(&slot.path)));
                });
            });
        });
        let is_load = |request: &Request| {
            matches!(
                request,
                Request::Command(crate::workbench::Command::Slot(SlotCommand::Load(_) | SlotCommand::LoadCopy(_)))
            )
        };
        shell.requests[asked..].iter().any(is_load)
    }

    fn side(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, slot: Option<&SlotInfo>) {
        ui.spacing_mut().item_spacing = vec2(space::XS, space::XS);
        if let Some(slot) = slot {
            let path = || slot.path.clone();
            ui.add(Label::new(text::strong(title(slot))).truncate());
            ui.horizontal_wrapped(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                shell.ask_if(&widgets::primary_button(ui, Icon::ArchiveRestore, "Load it"), SlotCommand::Load(path()));
                shell.ask_if(&widgets::button(ui, Icon::Save, "Save over it"), SlotCommand::SaveTo(path()));
                let typed = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
                let rename = ui
                    .add_enabled(typed.is_some(), egui::Button::new("Rename it"))
                    .on_disabled_hover_text("Type the new name above first");
                let duplicate = ui.button("Duplicate it");
                shell.ask_if(&rename, SlotCommand::Rename(path(), self.name.clone()));
                shell
                    .ask_if(&duplicate, SlotCommand::Duplicate(path(), typed.unwrap_or_else(|| copy_name(game, slot))));
                if rename.clicked() || duplicate.clicked() {
                    self.name.clear();
                }
                shell.ask_if(
                    &widgets::icon_button(ui, Icon::Folder, "Show it in its folder"),
                    Request::Launch(disk::folder_of(&slot.path).to_owned()),
                );
                shell.ask_if(&widgets::icon_button(ui, Icon::Trash2, "Delete the slot"), SlotCommand::Delete(path()));
            });
        }
        if let Some(label) = game.undoing.label() {
            shell.ask_if(&widgets::button(ui, Icon::Undo2, label), SavesCommand::Undo);
        }
        if let Some((slot, earlier)) = &game.slots.list().versions {
            let restore = |version: &Path| SlotCommand::Restore { slot: slot.clone(), version: version.to_owned() };
            versions(ui, shell, ("Earlier versions", "Restore version"), earlier, restore);
        }
        deleted_slots(ui, shell, &game.slots.list().deleted);
        versions(ui, shell, ("Autosaves", "Load autosave"), &game.slots.list().autosaves, |path| {
            SlotCommand::LoadCopy(PathBuf::from(path))
        });
    }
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
        row.right_text("Bring back", text::small_font(), palette.accent);
        row.text(&name, text::small_font(), palette.text);
        row.text(&text::time(copy.stamp.modified), text::small_font(), palette.muted);
        shell.ask_if(&row.response, SlotCommand::BringBack(path.clone()));
    }
}

fn versions(
    ui: &mut Ui,
    shell: &mut Shell<'_>,
    (heading, verb): (&str, &str),
    all: &[Version],
    command: impl Fn(&Path) -> SlotCommand,
) {
    if !all.is_empty() {
        widgets::section(ui, heading);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for (number, version) in (1..).zip(all) {
        let (palette, mut row) = (Palette::of(ui), Row::new(ui, size::ROW, None, || format!("{verb} {number}")));
        row.right_text(verb.split(' ').next().unwrap_or_default(), text::small_font(), palette.accent);
        let scene = shell.bench.game().and_then(OpenGame::scene);
        let room = scene.and_then(|scene| Some(scene.name(scene.find::<RoomIx>(&version.room.replace(' ', "_"))?)));
        row.text(&text::time(version.time), text::small_font(), palette.text).text(
            room.as_deref().unwrap_or(&version.room),
            text::small_font(),
            palette.muted,
        );
        shell.ask_if(&row.response, command(&version.path));
    }
}

fn row(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, slot: &SlotInfo, is_selected: bool) {
    let (palette, name, save) = (Palette::of(ui), title(slot), game.saves.table().row(&slot.path));
    let verdict = save.and_then(|save| game.saves.verdict(save));
    let mut row = Row::new(ui, HEIGHT, is_selected.then_some(palette.accent_wash), || format!("Slot {name}"));
    // A save that the game itself wrote has no sidecar, but the table has read it.
    let from_save = || save?.reading.own().map(|(scene, state)| Thumbnail::of(scene, state));
    let picture = slot.meta.as_ref().and_then(|meta| meta.thumbnail.clone()).or_else(from_save);
    let place = Rect::from_min_size(row.response.rect.left_center() + vec2(6.0, -PICTURE.y / 2.0), PICTURE);
    ui.painter().rect_filled(place, size::RADIUS, palette.raised);
    picture.iter().for_each(|picture| thumbnail::paint(ui, shell, game, picture, place));

    let inside = row.indent(PICTURE.x + space::S).free_rect().shrink2(vec2(0.0, space::S));
    let [mut upper, mut lower] = row.part(inside).lines();
    let trouble = verdict.filter(|it| !it.is_healthy()).and_then(|it| it.progress).map(progress_look);
    let (tone, _, label) = trouble.unwrap_or(status_look(verdict));
    upper.right_text(label, text::small_font(), palette.tone(tone).0).text(
        &name,
        text::strong_font(size::TEXT),
        palette.text,
    );
    upper.text(
        if game.slot_path().as_ref() == Some(&slot.path) { "F5 · F9" } else { "" },
        text::small_font(),
        palette.accent,
    );
    let fingerprint = save.and_then(|save| Some(save.reading.header.as_ref()?.fingerprint.as_str()));
    let release = fingerprint
        .or(slot.meta.as_ref().and_then(|meta| meta.fingerprint.as_deref()))
        .and_then(|it| game.decisions().release_of(it));
    let facts = [
        picture.map(|picture| picture.room_name),
        Some(text::time(slot.stamp.modified)),
        slot.meta.as_ref().map(|meta| format!("played {}", words::duration(meta.seconds_played))),
        release.map(|name| format!("release {name}")),
    ];
    lower.text(
        &words::clip(&facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  "), 200),
        text::small_font(),
        palette.muted,
    );
    if row.response.double_clicked() {
        shell.ask(SlotCommand::Load(slot.path.clone()));
    } else if row.response.clicked() {
        shell.ask(SlotCommand::Select(slot.path.clone()));
    }
}
