//! The Proof workspace: the verdict, the findings on the map, the puzzle chart, the endings,
//! the playthroughs and the playtests.

mod chart;
mod endings;
mod findings;
mod playtests;
mod playthroughs;
mod verdict;

use egui::{CentralPanel, Frame, Panel, Ui, Vec2};

pub use self::verdict::verdict;
use super::design::{Palette, space, widgets};
use super::endings::mark_button;
use super::map::{self, Gesture, MapView, Marks};
use super::request::Request;
use super::shell::{Shell, Side};
use crate::engine::playtest::Run;
use crate::engine::scene::{Ix, RoomIx};
use crate::workbench::OpenGame;

/// In a lower workspace the map and a finding's details take turns, since neither could be read beside the other.
const LOWEST_WITH_DETAILS_BELOW: f32 = 520.0;
const NARROWEST_WITH_TABS: f32 = 400.0;
/// Of the middle, for these to stand beside the switch.
const NARROWEST_WITH_TOOLS: f32 = 440.0;
const NARROWEST_WITH_LEGEND: f32 = 810.0;

const TABS: [(Tab, &str); 5] = [
    (Tab::Findings, "Findings"),
    (Tab::Endings, "Endings"),
    (Tab::Playthroughs, "Playthroughs"),
    (Tab::Unseen, "Unseen"),
    (Tab::Playtests, "Playtests"),
];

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
    /// Those of the selected finding, in a low window.
    Details,
}

#[derive(Default)]
pub struct ProofView {
    is_low: bool,
    shows_chart: bool,
    chart: chart::ChartView,
    tab: Tab,
    findings: findings::Findings,
    unseen: playthroughs::Unseen,
    playtests: playtests::PlaytestsView,
    map: MapView,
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
        self.is_low = ui.available_height() < LOWEST_WITH_DETAILS_BELOW;
        let middle = self.middle();
        shell.panel(ui, Side::Left, "findings", 420.0, 0.5, |shell, ui| {
            if middle != Middle::Chart {
                self.tabs(ui, shell, game, run);
            } else if let Some(trap) = self.chart.panel(ui, shell, game) {
                self.findings.select_trap(trap);
                self.show_findings();
            }
        });
        if middle != Middle::Chart && self.tab == Tab::Findings && !self.is_low {
            self.findings.details_panel(ui, shell, scene);
        }
        let frame = widgets::panel_frame(Palette::of(ui).canvas, space::M, space::XS);
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            ui.add_space(space::XS);
            self.bar(ui, shell, game, middle);
            match (middle, self.tab) {
                (Middle::Chart, _) => self.chart.show(ui, shell, game),
                (Middle::Conversation, _) => self.findings.show_conversation(ui, shell, scene),
                (Middle::Details, _) => self.findings.details(ui, shell, scene),
                (Middle::Map, Tab::Playtests) => self.playtests.map(ui, shell, game, run, &mut self.map),
                (Middle::Map, _) => self.findings_map(ui, shell, run),
            }
        });
    }

    /// The view that the selected finding has besides the map, with its name.
    fn view_of_finding(&self) -> Option<(Middle, &'static str)> {
        match self.tab {
            Tab::Findings if self.is_low && self.findings.has_selection() => Some((Middle::Details, "Details")),
            Tab::Findings if self.findings.is_in_conversation() => Some((Middle::Conversation, "Conversation")),
            _ => None,
        }
    }

    fn middle(&self) -> Middle {
        match self.view_of_finding() {
            _ if self.shows_chart => Middle::Chart,
            Some((view, _)) if !self.findings.prefers_map => view,
            _ => Middle::Map,
        }
    }

    /// The switch between the views, with the view's own tools or legend beside it, or else under it.
    fn bar(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, middle: Middle) {
        let narrowest = if middle == Middle::Chart { NARROWEST_WITH_TOOLS } else { NARROWEST_WITH_LEGEND };
        let is_one_line = ui.available_width() >= narrowest;
        ui.horizontal(|ui| {
            self.switch(ui);
            if is_one_line {
                ui.add_space(space::XS);
                self.tools(ui, shell, game, middle);
            }
        });
        if !is_one_line {
            self.tools(ui, shell, game, middle);
        }
    }

    fn tools(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, middle: Middle) {
        match middle {
            Middle::Chart => _ = widgets::sides(ui, |ui| self.chart.tools(ui, shell, game), |_| ()),
            Middle::Map if self.tab != Tab::Playtests => map::legend(ui, &map::finding_tones(ui)),
            Middle::Map | Middle::Conversation | Middle::Details => {}
        }
    }

    fn switch(&mut self, ui: &mut Ui) {
        let mut views = vec![(Middle::Map, "Map"), (Middle::Chart, "Puzzle chart")];
        views.extend(self.view_of_finding());
        let mut picked = self.middle();
        widgets::segmented(ui, &mut picked, &views);
        if picked != self.middle() {
            self.shows_chart = picked == Middle::Chart;
            self.findings.prefers_map = picked == Middle::Map;
        }
    }

    /// The verdict changes its height, so it stands under the tabs and under the endings' switches.
    fn tabs(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run) {
        let scene = run.scene();
        self.pick_tab(ui);
        match self.tab {
            Tab::Findings => {
                verdict::show(ui, game, scene, |ui| mark_button(ui, shell));
                if game.proving.proved().is_some()
                    && let Some(room) = self.findings.list(ui, shell)
                {
                    self.map.show_room(room.index());
                }
            }
            Tab::Endings => {
                let below = Panel::bottom("verdict").show_separator_line(false).resizable(false).frame(Frame::new());
                below.show(ui, |ui| verdict::show(ui, game, scene, |_| ()));
                if let Some(ending) = endings::show(ui, shell, game, scene)
                    && self.findings.select_for(ending)
                {
                    self.tab = Tab::Findings;
                }
            }
            Tab::Playthroughs => playthroughs::list(ui, shell, game, scene),
            Tab::Unseen => self.unseen.show(ui, shell, game, run),
            Tab::Playtests => self.playtests.show(ui, shell, game, scene),
        }
    }

    fn pick_tab(&mut self, ui: &mut Ui) {
        if ui.available_width() >= NARROWEST_WITH_TABS {
            ui.horizontal(|ui| widgets::segmented(ui, &mut self.tab, &TABS));
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            ui.spacing_mut().button_padding.x = space::XS;
            for (tab, label) in TABS {
                if widgets::tab(ui, self.tab == tab, None, label).clicked() {
                    self.tab = tab;
                }
            }
        });
    }

    fn findings_map(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, run: &Run) {
        let marks = Marks {
            tone: &|room| self.findings.tone_of(RoomIx::new(room)),
            selected: self.findings.selected_room().map(Ix::index),
            here: Some(run.state().room().index()),
            can_link: false,
        };
        match self.map.show(ui, shell, run.scene().draft(), &marks) {
            Some(Gesture::Picked(room)) if self.findings.select_in(RoomIx::new(room)) => {
                self.tab = Tab::Findings;
                // The details would take the place of the map that is being walked.
                self.findings.prefers_map = self.is_low;
            }
            Some(Gesture::Opened(room)) => shell.ask(Request::Show(RoomIx::new(room).into())),
            _ => {}
        }
    }
}
