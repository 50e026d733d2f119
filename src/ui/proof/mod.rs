//! The Proof workspace: the verdict, the findings on the map, the puzzle chart, the endings,
//! the playthroughs and the playtests.

mod chart;
mod endings;
mod findings;
mod playtests;
mod playthroughs;

use egui::{Align, CentralPanel, Label, Layout, ScrollArea, Ui};

use super::design::{Palette, size, space, text, widgets};
use super::endings::mark_button;
use super::map::{self, Gesture, MapView, Marks};
use super::request::Request;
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

/// What the middle of the workspace shows. The chart has a panel of its own, and the others go with the tabs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Middle {
    Map,
    Chart,
    /// That of the selected finding.
    Conversation,
}

#[derive(Default)]
pub struct ProofView {
    shows_chart: bool,
    chart: chart::ChartView,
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
        Verdict::Undecided if game.proving.is_busy() => return (Tone::Plain, "Proving…".to_owned()),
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
    if needs_marks && !has_findings { Request::ShowEndings } else { Request::ShowFindings }
}

impl ProofView {
    pub fn show_findings(&mut self) {
        self.show_tab(Tab::Findings);
    }

    pub fn show_endings(&mut self) {
        self.show_tab(Tab::Endings);
    }

    pub fn show_playthroughs(&mut self) {
        self.show_tab(Tab::Playthroughs);
    }

    pub fn show_playtests(&mut self) {
        self.show_tab(Tab::Playtests);
    }

    fn show_tab(&mut self, tab: Tab) {
        self.shows_chart = false;
        self.tab = tab;
    }

    /// A selection would hide somebody's progress.
    pub fn show_chart(&mut self, is_for_progress: bool) {
        self.shows_chart = true;
        if is_for_progress {
            self.chart.clear_focus();
        }
    }

    pub fn shows_chart(&self) -> bool {
        self.shows_chart
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run) {
        let scene = run.scene();
        self.findings.refresh(game, scene);
        let middle = self.middle();
        shell.panel(ui, Side::Left, "findings", 420.0, 0.5, |shell, ui| match middle {
            Middle::Map | Middle::Conversation => self.tabs(ui, shell, game, run),
            Middle::Chart => {
                if let Some(trap) = self.chart.panel(ui, shell, game) {
                    self.findings.select_trap(trap);
                    self.show_findings();
                }
            }
        });
        if middle != Middle::Chart && self.tab == Tab::Findings {
            self.findings.details(ui, shell, scene);
        }
        let frame = widgets::panel_frame(Palette::of(ui).canvas, space::M, space::XS);
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            ui.add_space(space::XS);
            ui.horizontal(|ui| {
                self.switch(ui);
                if middle == Middle::Chart {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.chart.tools(ui, shell, game));
                }
            });
            match (middle, self.tab) {
                (Middle::Chart, _) => self.chart.show(ui, shell, game),
                (Middle::Conversation, _) => self.findings.show_conversation(ui, shell, scene),
                (Middle::Map, Tab::Playtests) => self.playtests.map(ui, shell, game, run, &mut self.map),
                (Middle::Map, _) => self.findings_map(ui, shell, run),
            }
        });
    }

    fn has_conversation(&self) -> bool {
        self.tab == Tab::Findings && self.findings.is_in_conversation()
    }

    fn middle(&self) -> Middle {
        if self.shows_chart {
            Middle::Chart
        } else if self.has_conversation() && !self.findings.prefers_map {
            Middle::Conversation
        } else {
            Middle::Map
        }
    }

    fn switch(&mut self, ui: &mut Ui) {
        let mut views = vec![(Middle::Map, "Map"), (Middle::Chart, "Puzzle chart")];
        if self.has_conversation() {
            views.push((Middle::Conversation, "Conversation"));
        }
        let mut picked = self.middle();
        widgets::segmented(ui, &mut picked, &views);
        if picked != self.middle() {
            self.shows_chart = picked == Middle::Chart;
            self.findings.prefers_map = picked == Middle::Map;
        }
    }

    fn tabs(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run) {
        let scene = run.scene();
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
                if let Some(room) = self.findings.list(ui, shell) {
                    self.map.show_room(room.index());
                }
            }
            (Tab::Endings, _) => endings::show(ui, shell, game, scene),
            (Tab::Findings, None) => {}
        }
    }

    fn findings_map(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, run: &Run) {
        map::legend(ui, &map::finding_tones(ui));
        let marks = Marks {
            tone: &|room| self.findings.tone_of(RoomIx::new(room)),
            selected: self.findings.selected_room().map(Ix::index),
            here: Some(run.state().room().index()),
            can_link: false,
        };
        match self.map.show(ui, shell, run.scene().draft(), &marks) {
            Some(Gesture::Picked(room)) if self.findings.select_in(RoomIx::new(room)) => self.tab = Tab::Findings,
            Some(Gesture::Opened(room)) => shell.ask(Request::Show(RoomIx::new(room).into())),
            _ => {}
        }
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
            let open = format!("Still proving, while the window is in view: {}.", report.open_questions());
            ui.add(Label::new(text::sentence(&open, size::SMALL_TEXT, Palette::of(ui).muted)).wrap());
        }
    });
}
