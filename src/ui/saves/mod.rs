//! The Saves workspace: every save in the slot's folder, and what the game would do with it.

use std::path::PathBuf;

use egui::{CentralPanel, Label, ScrollArea, Ui};

use super::actions::Action;
use super::design::widgets::{self, Row};
use super::design::{Icon, Palette, size, space, text};
use super::problems;
use super::shell::{Shell, Side};
use crate::disk;
use crate::problem::words;
use crate::scene::{Fingerprint, RoomIx, Scene};
use crate::triage::{SaveFile, Status};
use crate::workbench::{OpenGame, Tone};

#[derive(Default)]
pub struct SavesView {
    selected: Option<PathBuf>,
}

fn look(status: Status) -> (Tone, Icon, &'static str) {
    match status {
        Status::Current => (Tone::Good, Icon::CircleCheck, "Current"),
        Status::Invalidated => (Tone::Warning, Icon::TriangleAlert, "Invalidated"),
        Status::Invalid => (Tone::Bad, Icon::OctagonX, "Invalid"),
        Status::Unreadable => (Tone::Bad, Icon::FileX, "Unreadable"),
        Status::OtherGame => (Tone::Plain, Icon::CircleMinus, "Other game"),
    }
}

impl SavesView {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene) {
        let mut saves: Vec<(Status, &SaveFile)> =
            game.saves().files.iter().filter_map(|save| Some((game.status_of(save)?, &**save))).collect();
        saves.sort_by_key(|&(status, _)| status);
        let selected = saves.iter().position(|(_, save)| Some(&save.path) == self.selected.as_ref()).unwrap_or(0);
        if let Some(&(status, save)) = saves.get(selected) {
            shell.panel(ui, Side::Right, "save", 360.0, 0.42, |_, ui| inspector(ui, scene, status, save));
        }
        let palette = Palette::of(ui);
        CentralPanel::no_frame().frame(widgets::panel_frame(palette.canvas, space::L, space::S)).show(ui, |ui| {
            let compact = ui.available_width() < 600.0;
            widgets::sides(
                ui,
                |ui| shell.action_button(ui, Action::ShowSlotFolder, compact),
                |ui| {
                    ui.heading(words::count(saves.len(), "save"));
                    ui.add(
                        Label::new(text::muted(format!("in {}", text::short_path(game.slot().folder())))).truncate(),
                    );
                },
            );
            if let Some(problem) = &game.saves().problem {
                return widgets::empty_state(ui, Icon::FolderX, "The slot's folder can't be read", &problem.message);
            }
            if saves.is_empty() {
                let advice =
                    "Press F5 to save the game that you are playing. Saves that you copy into this folder show up too.";
                return widgets::empty_state(ui, Icon::Files, "No saves yet", advice);
            }
            let titles = ["File", "Status", "Room", "Save's fingerprint", "Scene's fingerprint"];
            let mut header = Row::inert(ui, size::ROW, None, || titles.join(", "));
            for (mut cell, title) in columns(&mut header).into_iter().zip(titles) {
                cell.text(title, text::small_font(), palette.muted);
            }
            let height = size::ROW + space::XS;
            widgets::rows(ui, ScrollArea::vertical().id_salt("saves"), height, saves.len(), |ui, index| {
                let (status, save) = saves[index];
                let is_slot = Some(&save.path) == game.slot_path().as_ref();
                let response = row(ui, scene, status, save, is_slot, index == selected);
                if response.clicked() || response.gained_focus() {
                    self.selected = Some(save.path.clone());
                }
            });
        });
    }
}

fn columns(row: &mut Row) -> [Row; 5] {
    let (roomy, cramped) = (row.free_width() > 760.0, row.free_width() < 520.0);
    let fingerprint = if cramped { 0.0 } else { 124.0 };
    let (current, saved) = (row.column(fingerprint), row.column(fingerprint));
    let (room, status) = (row.column(if roomy { 160.0 } else { 0.0 }), row.column(124.0));
    [row.column(row.free_width()), status, room, saved, current]
}

fn row(
    ui: &mut Ui,
    scene: &Scene,
    status: Status,
    save: &SaveFile,
    is_slot: bool,
    is_selected: bool,
) -> egui::Response {
    let (palette, (tone, icon, label)) = (Palette::of(ui), look(status));
    let name = disk::file_name(&save.path);
    let name = words::clip(&name, 200);
    let saved = save.header.as_ref().map_or("", |header| Fingerprint::shorten(&header.fingerprint));
    let spoken = || format!("{name}: {label}, fingerprint {saved}, scene {}", scene.fingerprint().short());
    let mut row = Row::new(ui, size::ROW + space::XS, is_selected.then_some(palette.accent_wash), spoken);
    let [mut file, mut state, mut room, mut was, mut is] = columns(&mut row);
    file.text(&name, text::body_font(), palette.text).text(
        if is_slot { "the slot" } else { "" },
        text::small_font(),
        palette.muted,
    );
    state.icon(icon, palette.tone(tone).0).text(label, text::body_font(), palette.tone(tone).0);
    if let Some(header) = &save.header {
        let known = scene.find::<RoomIx>(&header.room).filter(|_| status != Status::OtherGame);
        room.text(
            &known.map_or(words::clip(&header.room, 80), |known| scene.name(known)),
            text::body_font(),
            palette.muted,
        );
        let ink = if status == Status::Invalidated { palette.warning } else { palette.muted };
        was.text(&words::clip(saved, 8), text::mono_font(), ink);
        is.text(scene.fingerprint().short(), text::mono_font(), palette.muted);
    }
    row.response
}

fn inspector(ui: &mut Ui, scene: &Scene, status: Status, save: &SaveFile) {
    const MOST_PROBLEMS: usize = 50;
    let (palette, (tone, icon, _)) = (Palette::of(ui), look(status));
    ScrollArea::vertical().id_salt("inspector").auto_shrink(false).content_margin(space::S).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        ui.heading(disk::file_name(&save.path));
        let verdict =
            if status == Status::Current { "The game loads this save." } else { "The game refuses this save." };
        widgets::note(ui, icon, palette.tone(tone).0, verdict);
        for problem in save.problems(scene).iter().take(MOST_PROBLEMS) {
            problems::entry(ui, problem);
        }
        ui.separator();
        let modified = save.stamp.and_then(|stamp| jiff::Zoned::try_from(stamp.modified?).ok());
        let facts = [
            (
                "Save's fingerprint",
                save.header.as_ref().map(|header| words::clip(&header.fingerprint, 80).into_owned()),
            ),
            ("Scene's fingerprint", Some(scene.fingerprint().to_string())),
            ("Written", modified.map(|time| time.strftime("%Y-%m-%d %H:%M:%S").to_string())),
            ("File", Some(save.path.display().to_string())),
        ];
        for (title, value) in facts.into_iter().filter_map(|(title, value)| Some((title, value?))) {
            ui.label(text::small(title));
            ui.add_space(-space::XS);
            ui.add(Label::new(text::mono(value).color(palette.text)).selectable(true));
        }
    });
}
