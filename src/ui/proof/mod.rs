//! The Proof workspace: the verdict, the findings on the map, the endings, the playthroughs and the playtests.

mod endings;
mod findings;
mod playtests;
mod playthroughs;

use egui::{CentralPanel, Label, ScrollArea, Ui};

use super::design::{Palette, size, space, text, widgets};
use super::endings::mark_button;
use super::map::{self, Gesture, MapView, Marks};
use super::request::{Request, Workspace};
use super::shell::{Shell, Side};
use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::proof::Verdict;
use crate::engine::scene::{EndingIx, Ix, Kind, RoomIx, Scene};
use crate::workbench::{OpenGame, Proved, Tone};

const MOST_NAMED: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Findings,
    Endings,
    Playthroughs,
    Unseen,
    Playtests,
}

#[derive(Default)]
pub struct ProofView {
    tab: Tab,
    findings: findings::Findings,
    unseen: playthroughs::Unseen,
    playtests: playtests::PlaytestsView,
    map: MapView,
}

/// The verdict in a tone and a sentence.
pub fn verdict(game: &OpenGame) -> (Tone, String) {
    if game.goal_trouble().is_some() {
        return (Tone::Warning, "Nothing is proved until the endings are marked.".to_owned());
    }
    if let Some(failure) = game.proving.failure() {
        return (failure.tone, failure.text.clone());
    }
    let Some(proved) = game.proving.proved() else { return (Tone::Plain, "Proving…".to_owned()) };
    let (report, open) = (&proved.report, proved.open);
    let (tone, remark) = match report.verdict {
        Verdict::Sound if open == 0 && game.counts_any_ending() => (Tone::Plain, " Mark which ones win.".to_owned()),
        Verdict::Sound if open == 0 => (Tone::Good, String::new()),
        Verdict::Sound => (Tone::Warning, format!(" But the game has {}.", words::count(open, "other finding"))),
        Verdict::DeadEnd if open == 0 => (Tone::Plain, " That is accepted as intended.".to_owned()),
        Verdict::DeadEnd => (Tone::Bad, String::new()),
        Verdict::Undecided if proved.is_running => return (Tone::Plain, "Proving…".to_owned()),
        Verdict::Undecided => (Tone::Warning, String::new()),
    };
    let new = if proved.new.is_empty() {
        String::new()
    } else {
        format!(" New since the last edit: {}.", words::number(proved.new.len()))
    };
    (tone, report.headline() + &remark + &new)
}

/// Where a click on the verdict or on the light leads.
pub fn request(game: &OpenGame) -> Request {
    let needs_marks = game.counts_any_ending() || game.goal_trouble().is_some();
    let has_findings = game.proving.proved().is_some_and(|proved| proved.open > 0);
    if needs_marks && !has_findings { Request::ShowEndings } else { Workspace::Proof.into() }
}

impl ProofView {
    pub fn show_endings(&mut self) {
        self.tab = Tab::Endings;
    }

    pub fn show_playthroughs(&mut self) {
        self.tab = Tab::Playthroughs;
    }

    pub fn show_playtests(&mut self) {
        self.tab = Tab::Playtests;
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run) {
        let (scene, palette) = (run.scene(), Palette::of(ui));
        self.findings.refresh(game, scene);
        shell.panel(ui, Side::Left, "findings", 420.0, 0.5, |shell, ui| {
            header(ui, game, scene, |ui| {
                if self.tab != Tab::Endings {
                    mark_button(ui, shell);
                }
            });
            let tabs = [
                (Tab::Findings, "Findings"),
                (Tab::Endings, "Endings"),
                (Tab::Playthroughs, "Playthroughs"),
                (Tab::Unseen, "Unseen"),
                (Tab::Playtests, "Playtests"),
            ];
            // A narrow panel has no room for them all.
            let strip = ScrollArea::horizontal().id_salt("tabs");
            strip.show(ui, |ui| ui.horizontal(|ui| widgets::segmented(ui, &mut self.tab, &tabs)));
            match (self.tab, game.proving.proved()) {
                (Tab::Playthroughs, _) => playthroughs::list(ui, shell, game, scene),
                (Tab::Playtests, _) => self.playtests.show(ui, shell, game, scene),
                (Tab::Unseen, _) => self.unseen.show(ui, shell, game, run),
                (Tab::Findings, Some(_)) => {
                    self.findings.list(ui, shell).into_iter().for_each(|room| self.map.show_room(room.index()))
                }
                (Tab::Endings, _) => endings::show(ui, shell, game, scene),
                (Tab::Findings, None) => {}
            }
        });
        if self.tab == Tab::Findings {
            self.findings.details(ui, shell, scene);
        }
        CentralPanel::no_frame().frame(widgets::panel_frame(palette.canvas, space::M, space::XS)).show(ui, |ui| {
            if self.tab == Tab::Playtests {
                return self.playtests.map(ui, shell, game, run, &mut self.map);
            }
            if self.tab == Tab::Findings && self.findings.show_conversation(ui, shell, scene) {
                return;
            }
            let tones = [(Tone::Bad, "Trap or fault"), (Tone::Warning, "Something unreachable")];
            map::legend(ui, &tones.map(|(tone, meaning)| (widgets::tone_icon(tone), palette.tone(tone).0, meaning)));
            let (selected, here) = (self.findings.selected_room().map(Ix::index), Some(run.state().room().index()));
            let marks =
                Marks { tone: &|room| self.findings.tone_of(RoomIx::new(room)), selected, here, can_link: false };
            match self.map.show(ui, shell, scene.draft(), &marks) {
                Some(Gesture::Picked(room)) if self.findings.select_in(RoomIx::new(room)) => self.tab = Tab::Findings,
                Some(Gesture::Opened(room)) => shell.ask(Request::Show(RoomIx::new(room).into())),
                _ => {}
            }
        });
    }
}

fn header(ui: &mut Ui, game: &OpenGame, scene: &Scene, offer_marking: impl FnOnce(&mut Ui)) {
    let (tone, sentence) = verdict(game);
    let (ink, wash) = Palette::of(ui).tone(tone);
    widgets::panel_frame(wash, space::M, space::M).corner_radius(size::RADIUS).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            widgets::icon(ui, widgets::tone_icon(tone), ink);
            ui.add(Label::new(text::strong(sentence).size(size::PROSE)).wrap());
        });
        let Some(Proved { report, is_running, .. }) = game.proving.proved().map(|proved| &**proved) else { return };
        for caveat in report.caveats(scene) {
            ui.add(Label::new(text::sentence(&caveat, size::SMALL_TEXT, Palette::of(ui).muted)).wrap());
        }
        let unmarked: Vec<EndingIx> = game.decisions().endings.unmarked(scene).collect();
        if report.goals.is_chosen && !unmarked.is_empty() {
            let names = words::list(unmarked.iter().map(|&ending| scene.quoted(ending)), MOST_NAMED);
            let caveat = format!("Unmarked, and so not winning: {names}.");
            ui.add(Label::new(text::sentence(&caveat, size::SMALL_TEXT, Palette::of(ui).muted)).wrap());
        }
        if !unmarked.is_empty() && scene.count(Kind::Ending) > 1 {
            offer_marking(ui);
        }
        if *is_running {
            let steps = scene.steps().count().max(1);
            let bar = egui::ProgressBar::new(1.0 - report.open_steps as f32 / steps as f32).desired_height(space::XS);
            ui.add(bar.fill(Palette::of(ui).accent)).accessible_name("Progress of the proof");
            ui.label(text::small(format!(
                "Still proving. {} of {} decided.",
                words::number(steps - report.open_steps),
                words::count(steps, "step")
            )));
        }
    });
}
