//! The Proof workspace: the verdict, the findings on the map, the endings and the playthroughs.

mod findings;
mod playthroughs;

use egui::{CentralPanel, Label, ScrollArea, Ui};

use super::design::{Icon, Palette, size, space, text, widgets};
use super::map::{self, Gesture, MapView, Marks};
use super::request::Request;
use super::shell::{Shell, Side};
use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::proof::{EndingRoute, Report, Verdict};
use crate::engine::scene::{Ix, RoomIx, Scene};
use crate::workbench::{OpenGame, PlayCommand, ProjectCommand, Proved, Tone};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Findings,
    Endings,
    Playthroughs,
    Unseen,
}

#[derive(Default)]
pub struct ProofView {
    tab: Tab,
    findings: findings::Findings,
    unseen: playthroughs::Unseen,
    map: MapView,
}

/// The verdict in a tone and a sentence.
pub fn verdict(game: &OpenGame) -> (Tone, String) {
    if let Some(failure) = game.proving.failure() {
        return (failure.tone, failure.text.clone());
    }
    let Some(proved) = game.proving.proved() else { return (Tone::Plain, "Proving…".to_owned()) };
    let (report, open) = (&proved.report, proved.open);
    let (tone, remark) = match report.verdict {
        Verdict::Sound if open == 0 => (Tone::Good, String::new()),
        Verdict::Sound => (Tone::Warning, format!(" But it has {}.", words::count(open, "other finding"))),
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

impl ProofView {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run) {
        let (scene, palette) = (run.scene(), Palette::of(ui));
        self.findings.refresh(game, scene);
        shell.panel(ui, Side::Left, "findings", 420.0, 0.5, |shell, ui| {
            header(ui, game, scene);
            let tabs = [
                (Tab::Findings, "Findings"),
                (Tab::Endings, "Endings"),
                (Tab::Playthroughs, "Playthroughs"),
                (Tab::Unseen, "Unseen"),
            ];
            ui.horizontal(|ui| widgets::segmented(ui, &mut self.tab, &tabs));
            match (self.tab, game.proving.proved()) {
                (Tab::Playthroughs, _) => playthroughs::list(ui, shell, game, scene),
                (Tab::Unseen, _) => self.unseen.show(ui, shell, game, run),
                (Tab::Findings, Some(_)) => {
                    self.findings.list(ui).into_iter().for_each(|room| self.map.show_room(room.index()))
                }
                (Tab::Endings, Some(proved)) => endings(ui, shell, scene, &proved.report),
                (_, None) => {}
            }
        });
        if self.tab == Tab::Findings {
            self.findings.details(ui, shell, scene);
        }
        CentralPanel::no_frame().frame(widgets::panel_frame(palette.canvas, space::M, space::XS)).show(ui, |ui| {
            let tones = [(Tone::Bad, "Trap or fault"), (Tone::Warning, "Something unreachable")];
            map::legend(ui, &tones.map(|(tone, meaning)| (widgets::tone_icon(tone), palette.tone(tone).0, meaning)));
            let (selected, here) = (self.findings.selected_room().map(Ix::index), Some(run.state().room().index()));
            let marks =
                Marks { tone: &|room| self.findings.tone_of(RoomIx::new(room)), selected, here, can_link: false };
            match self.map.show(ui, scene.draft(), &marks) {
                Some(Gesture::Picked(room)) if self.findings.select_in(RoomIx::new(room)) => self.tab = Tab::Findings,
                Some(Gesture::Opened(room)) => shell.ask(Request::Show(RoomIx::new(room).into())),
                _ => {}
            }
        });
    }
}

fn header(ui: &mut Ui, game: &OpenGame, scene: &Scene) {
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

fn endings(ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene, report: &Report) {
    const HEIGHT: f32 = 64.0;
    widgets::rows(ui, ScrollArea::vertical().id_salt("endings"), HEIGHT, report.endings.len(), |ui, index| {
        let EndingRoute { ending, reachable, route } = &report.endings[index];
        let (name, mut wins) = (scene.name(*ending), report.goals.wins(*ending));
        let mut ui = widgets::cell(ui, index, HEIGHT);
        let play = |ui: &mut Ui| {
            let Some(route) = route else { return };
            let button =
                widgets::button(ui, Icon::Play, "Play this").accessible_name(format!("Play the route to {name}"));
            shell.ask_if(&button, PlayCommand::Route(route.clone(), 0));
        };
        widgets::sides(&mut ui, play, |ui| ui.add(Label::new(text::strong(&*name)).truncate()));
        ui.horizontal(|ui| {
            if widgets::option(ui, |ui| ui.checkbox(&mut wins, "Counts as winning"))
                .accessible_name(format!("{name} counts as winning"))
                .changed()
            {
                shell.ask(ProjectCommand::SetWinning(*ending, wins));
            }
            ui.label(text::small(match (route, reachable) {
                (Some(route), _) => format!("Reached in {}", words::count(route.len(), "step")),
                (None, Some(false)) => "Unreachable".to_owned(),
                (None, _) => "Undecided".to_owned(),
            }));
        });
    });
}
