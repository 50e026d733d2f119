//! The part of the panel that says whose progress is shown, and what is open to them.

use egui::{TextWrapMode, Ui};

use super::panel::Panel;
use crate::engine::problem::words;
use crate::engine::proof::Standing;
use crate::store::disk;
use crate::ui::design::{Icon, text, widgets};
use crate::ui::shell::Shell;
use crate::workbench::{ChartCommand, ChartMarks, OpenGame, Whose};

const LONGEST_NAME: usize = 28;
const MOST_LISTED: usize = 8;

/// Somebody's progress, summed up.
#[derive(Default)]
pub struct Progress {
    sentence: String,
    /// The steps that are open, or that were open in most stalls.
    steps: Vec<usize>,
}

impl Progress {
    pub fn of(marks: &ChartMarks, whose: &Whose) -> Self {
        match marks {
            ChartMarks::Standings(standings) => Self::of_standings(standings),
            ChartMarks::Stalls(counts) => {
                let mut steps: Vec<usize> = (0..counts.len()).filter(|&step| counts[step] > 0).collect();
                steps.sort_by_key(|&step| std::cmp::Reverse(counts[step]));
                let sentence =
                    if steps.is_empty() { "No step was open in a stall." } else { "Open while testers stalled:" };
                Self { sentence: sentence.to_owned(), steps }
            }
            ChartMarks::Missing => {
                let sentence = match whose {
                    Whose::Nobody => "",
                    Whose::Game => "Once you play, the chart shows what is done and what is open.",
                    Whose::Save => "No save that loads in this scene is selected under Saves.",
                    Whose::Stall { .. } => "That recording is closed, or doesn't play so far in this scene.",
                    Whose::AllStalls => "The recordings are being replayed…",
                };
                Self { sentence: sentence.to_owned(), steps: Vec::new() }
            }
        }
    }

    fn of_standings(standings: &[Standing]) -> Self {
        let with = |wanted| (0..standings.len()).filter(move |&step| standings[step] == wanted);
        let steps: Vec<usize> = with(Standing::Open).collect();
        let done = words::number(with(Standing::Done).count());
        let closed = match with(Standing::Closed).count() {
            0 => String::new(),
            closed => format!(", {} out of reach for good", words::number(closed)),
        };
        let open = if steps.is_empty() { "Nothing new is open." } else { "Open now:" };
        Self { sentence: format!("{done} of {} done{closed}. {open}", words::number(standings.len())), steps }
    }
}

fn name(game: &OpenGame, whose: &Whose) -> String {
    let clipped = |name: &str| words::clip(name, LONGEST_NAME).into_owned();
    match (whose, game.inspecting.source()) {
        (Whose::Nobody, _) => "Nobody".to_owned(),
        (Whose::Game, _) => "The game being played".to_owned(),
        (Whose::Save, Some(source)) => clipped(&disk::file_name(&source.path)),
        (Whose::Save, None) => "The selected save".to_owned(),
        (Whose::Stall { tester, .. }, _) => format!("A stall of {}", clipped(tester)),
        (Whose::AllStalls, _) => "Testers who stalled".to_owned(),
    }
}

impl Panel<'_> {
    pub fn progress(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, progress: &Progress) {
        self.picker(ui, shell);
        if progress.steps.is_empty() && matches!(self.marks, Some(ChartMarks::Missing)) {
            if !progress.sentence.is_empty() {
                widgets::tip(ui, &progress.sentence);
            }
            return;
        }
        widgets::sentence(ui, &progress.sentence);
        let chart = self.chart;
        let marks = self.marks;
        let remark = |step: usize| match marks {
            Some(ChartMarks::Stalls(counts)) => words::count(counts[step], "stall"),
            _ => chart.scene.whereabouts(chart.step(step)),
        };
        self.step_rows(ui, "Open", &progress.steps[..progress.steps.len().min(MOST_LISTED)], remark);
        widgets::more(ui, progress.steps.len(), MOST_LISTED);
    }

    fn picker(&self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let game = self.game;
        let has_stalls = game.playtests.results().is_some_and(|results| !results.summary.stalls.is_empty());
        let options = [
            (Whose::Game, true),
            (Whose::Save, game.inspecting.source().is_some()),
            (Whose::AllStalls, has_stalls),
            (Whose::Nobody, true),
        ];
        let chosen = name(game, game.charting.marks.whose());
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            ui.label(text::muted("Progress of"));
            let menu = ui.menu_button((chosen.as_str(), text::icon(Icon::ChevronDown)), |ui| {
                for (whose, is_there) in options {
                    let button = ui.add_enabled(is_there, egui::Button::new(name(game, &whose)));
                    shell.ask_if(&button, ChartCommand::Follow(whose));
                }
            });
            menu.response.accessible_name(format!("Progress of: {chosen}"));
        });
    }
}
