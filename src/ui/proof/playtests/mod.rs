//! What testers' recordings show. Each entry leads to its place in Play and in Edit.

mod entry;
mod lists;

use std::collections::HashMap;

use egui::{Label, ScrollArea, Ui};

use crate::engine::feedback::Summary;
use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::scene::{Ix, RoomIx, Scene, Thing};
use crate::jobs::playtests::Playtests;
use crate::ui::actions::Action;
use crate::ui::design::{Icon, Palette, space, text, widgets};
use crate::ui::map::{self, Gesture, MapView, Marks};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{Command, OpenGame, PlaytestsCommand, Tone};
use entry::Entry;
use lists::{List, Lists, stall_tone};

/// What the tones on the map mean.
const LEGEND: [(Tone, &str); 3] =
    [(Tone::Bad, "A tester was stuck"), (Tone::Warning, "Stalled or gave up"), (Tone::Plain, "Nobody came")];

/// Entries differ in height, so all that are shown are laid out.
const PAGE: usize = 50;

#[derive(Default)]
pub struct PlaytestsView {
    list: List,
    page: usize,
    /// The room that was picked on the map, for the results that it was picked in.
    only_in: Option<(Shared<Playtests>, RoomIx)>,
    tones: Memo<Shared<Playtests>, HashMap<RoomIx, Tone>>,
}

impl PlaytestsView {
    /// The map, marked by how testers fared in each room. A click on a room narrows the lists to it.
    pub fn map(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run, map: &mut MapView) {
        let palette = Palette::of(ui);
        map::legend(ui, &LEGEND.map(|(tone, meaning)| (widgets::tone_icon(tone), palette.tone(tone).0, meaning)));
        let selected = self.picked_room().map(Ix::index);
        let results = game.playtests.results();
        let tones = results.map(|results| self.tones.get(results.clone(), || tones(&results.summary)));
        let tone = |room: usize| tones?.get(&RoomIx::new(room)).copied();
        let marks = Marks { tone: &tone, selected, here: Some(run.state().room().index()), can_link: false };
        match map.show(ui, shell, run.scene().draft(), &marks) {
            Some(Gesture::Picked(room)) => {
                self.only_in = results.map(|results| (results.clone(), RoomIx::new(room)));
                self.page = 0;
            }
            Some(Gesture::Opened(room)) => shell.ask(Request::Show(RoomIx::new(room).into())),
            _ => {}
        }
    }

    fn picked_room(&self) -> Option<RoomIx> {
        self.only_in.as_ref().map(|&(_, room)| room)
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene) {
        self.only_in.take_if(|(picked_in, _)| game.playtests.results() != Some(picked_in));
        let Some(results) = game.playtests.results() else {
            return widgets::waiting_unless(ui, game.playtests.failure(), "Replaying the recordings…");
        };
        buttons(ui, shell, game);
        headline(ui, results);
        if results.summary.testers.is_empty() && results.left_out.is_empty() {
            let advice = "Publish the game for a playtest. Then drop the files that testers send back on this window, \
                or keep them in a folder called playtests beside the scene.";
            return widgets::empty_state(ui, Icon::Users, "No recordings yet", advice);
        }
        if results.summary.testers.is_empty() {
            self.list = List::Files;
        }
        self.choose_list(ui, results, scene);
        let area = ScrollArea::vertical().id_salt(("playtests", self.list as u8, self.page)).auto_shrink(false);
        area.show(ui, |ui| self.entries(ui, shell, results, scene));
    }

    fn choose_list(&mut self, ui: &mut Ui, results: &Playtests, scene: &Scene) {
        let Playtests { summary, files, left_out } = results;
        let labels = [
            (List::Stalls, "Stalls", summary.stalls.len()),
            (List::Tried, "Tried", summary.tried.len()),
            (List::Unfound, "Never met", summary.unfound.len()),
            (List::Notes, "Notes", summary.notes.len()),
            (List::Files, "Files", files.len() + left_out.len()),
        ];
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = space::S;
            for (list, label, count) in labels {
                if widgets::tab(ui, self.list == list, None, &format!("{label} {}", words::number(count))).clicked() {
                    self.list = list;
                    self.page = 0;
                }
            }
        });
        if let Some(room) = self.picked_room()
            && self.list != List::Files
            && widgets::badge(ui, Tone::Plain, Icon::X, &format!("Only in {}", scene.name(room))).clicked()
        {
            self.only_in = None;
        }
    }

    fn entries(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, results: &Playtests, scene: &Scene) {
        let lists = Lists { results, scene, only_in: self.picked_room() };
        let mut page: Vec<Entry> = lists.entries(self.list, self.page * PAGE).take(PAGE + 1).collect();
        let has_more = page.len() > PAGE;
        page.truncate(PAGE);
        if page.is_empty() {
            ui.label(text::muted("Nothing to show here."));
        }
        for (index, entry) in page.into_iter().enumerate() {
            ui.push_id(index, |ui| entry.show(ui, shell, scene));
        }
        ui.horizontal(|ui| {
            if self.page > 0 && widgets::button(ui, Icon::ChevronLeft, "Previous page").clicked() {
                self.page -= 1;
            }
            if has_more && widgets::button(ui, Icon::ChevronRight, "Next page").clicked() {
                self.page += 1;
            }
        });
    }
}

fn tones(summary: &Summary) -> HashMap<RoomIx, Tone> {
    let mut tones = HashMap::new();
    for &thing in &summary.unfound {
        if let Thing::Room(room) = thing {
            tones.insert(room, Tone::Plain);
        }
    }
    // The worst stall comes first, and so is put in last.
    for (place, stall) in summary.stalls.iter().rev() {
        tones.extend(place.room.map(|room| (room, stall_tone(stall))));
    }
    tones
}

fn buttons(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    ui.horizontal_wrapped(|ui| {
        shell.action_button(ui, Action::OpenPlaytest, false);
        shell.action_button(ui, Action::OpenPlaytestFolder, true);
        let read_again = widgets::icon_button(ui, Icon::RefreshCw, "Read the files again");
        shell.ask_if(&read_again, Command::Playtests(PlaytestsCommand::ReadAgain));
        if game.playtests.has_opened_any() {
            let close = widgets::icon_button(ui, Icon::X, "Close the opened recordings");
            shell.ask_if(&close, Command::Playtests(PlaytestsCommand::CloseOpened));
        }
    });
}

fn headline(ui: &mut Ui, Playtests { summary, left_out, .. }: &Playtests) {
    if !summary.testers.is_empty() {
        ui.add(Label::new(text::strong(summary.headline())).wrap());
    }
    let unusable = left_out.iter().filter(|file| file.why.problem().is_some()).count();
    if unusable > 0 {
        widgets::toned(ui, Tone::Warning, &format!("{} can't be used. See Files.", words::count(unusable, "file")));
    }
}
