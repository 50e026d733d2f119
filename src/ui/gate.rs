//! All that must hold before a version ships: the scene, the proof, the playthroughs and each release's saves.
//!
//! Its lines are those of `check`, made from the answers that the window has anyway.

use std::fmt::Display;

use egui::{Label, Layout, Ui, vec2};

use super::actions::Action;
use super::design::{Icon, Palette, size, text, widgets};
use super::proof;
use super::request::Request;
use super::shell::Shell;
use crate::engine::problem::words;
use crate::engine::proof::Verdict;
use crate::engine::upgrade::OldSaves;
use crate::jobs::check::{Part, Step};
use crate::jobs::prove::Conclusion;
use crate::workbench::{OpenGame, Status, Tone};

const TITLE_WIDTH: f32 = 112.0;

/// The worst comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Passes,
    Checking,
    /// Also when something is undecided.
    Fails,
}

struct Line {
    title: String,
    tone: Tone,
    sentence: String,
    standing: Standing,
    remedy: Option<Remedy>,
}

struct Remedy {
    icon: Icon,
    label: &'static str,
    request: Request,
    /// Whether it leads to another part of the window.
    closes_the_dialog: bool,
}

/// For a dialog. It follows the open game live, and a remedy that lies elsewhere closes the dialog.
pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) -> Standing {
    let mut lines = vec![scene(game)];
    // The other answers would be for the last draft that was valid.
    if game.editing.problems().is_empty() {
        lines.extend([proved(game), played(game)]);
        lines.extend(releases(game));
    }
    widgets::card(ui).show(ui, |ui| {
        for line in &lines {
            line.show(ui, shell);
        }
    });
    lines.iter().map(|line| line.standing).max().unwrap_or(Standing::Passes)
}

/// How the playthroughs went, in a tone and a sentence.
pub fn playthroughs(game: &OpenGame) -> (Tone, String) {
    if let Some(failure) = game.playthroughs.failure() {
        return (failure.tone, failure.text.clone());
    }
    let Some(all) = game.playthroughs.results() else { return (Tone::Plain, "Running…".to_owned()) };
    let failures: Vec<_> = all.iter().filter_map(|result| result.failure.as_ref()).collect();
    let count = words::count(all.len(), "playthrough");
    match failures.first() {
        None if all.is_empty() => (Tone::Plain, "There are no playthroughs yet.".to_owned()),
        None => (Tone::Good, format!("{count} passed.")),
        Some(first) => (Tone::Bad, format!("{} of {count} failed. {}", words::number(failures.len()), first.message)),
    }
}

fn scene(game: &OpenGame) -> Line {
    let failed = |sentence: &str| Line::new(Part::Scene, Tone::Bad, sentence);
    let refusal = game.editing.encoding_notice();
    if let Some(problem) = game.editing.problems().first() {
        failed(&problem.message).or_go_to(Icon::PencilRuler, "Fix it", Action::ShowEdit)
    } else if let Some(problem) = game.decisions().problems.first() {
        failed(&format!("A file of the project folder can't be read. {}", problem.message))
    } else if refusal.is_none() && game.is_dirty() {
        let request = Action::SaveScene.into();
        let remedy = Remedy { icon: Icon::Save, label: "Save it", request, closes_the_dialog: false };
        Line { remedy: Some(remedy), ..failed("It has edits that aren't saved.") }
    } else if refusal.is_none() && !game.editing.is_on_disk() {
        Line::awaited(Part::Scene, None)
    } else {
        Step::of_scene(refusal).into()
    }
}

fn proved(game: &OpenGame) -> Line {
    let line = match game.proving.proved() {
        _ if game.goal_trouble().is_some() => Line::new(Part::Proof, Tone::Warning, &proof::verdict(game).1),
        Some(proved) if !game.proving.is_busy() => {
            let line = Line::from(Step::of_proof(&proved.report, proved.open, proved.conclusion));
            // It passes, but nobody is proved to win while no ending is marked.
            line.plain_if(game.counts_any_ending() || proved.report.verdict == Verdict::DeadEnd)
        }
        _ => Line::awaited(Part::Proof, game.proving.failure()),
    };
    line.or_go_to(Icon::ShieldCheck, "Show the proof", proof::request(game))
}

fn played(game: &OpenGame) -> Line {
    let line = match game.playthroughs.results() {
        Some(all) => Line::from(Step::of_playthroughs(all)).plain_if(all.is_empty()),
        None => Line::awaited(Part::Playthroughs, game.playthroughs.failure()),
    };
    line.or_go_to(Icon::ListChecks, "Show them", Request::ShowPlaythroughs)
}

fn releases(game: &OpenGame) -> Vec<Line> {
    let verdicts = &game.patching.releases;
    let mut lines = Vec::new();
    for release in game.decisions().releases.iter().rev().filter(|release| !release.is_retired) {
        let Some(judged) = verdicts.of(&release.fingerprint) else {
            lines.push(Line::awaited(Part::Saves(release.name.clone()), verdicts.failure()));
            continue;
        };
        let line = Line::from(Step::of_release(judged));
        lines.push(if judged.old_saves() == OldSaves::Unsafe && judged.verdict.is_ok() {
            line.or_go_to(Action::MakeSafe.spec().icon, Action::MakeSafe.spec().label, Action::MakeSafe)
        } else {
            line.or_go_to(Icon::GitCompareArrows, "Review it", Request::ShowChanges)
        });
    }
    if lines.is_empty() {
        lines.push(Line::new("Saves", Tone::Plain, "There is no earlier release to check."));
    }
    lines
}

impl From<Step> for Line {
    fn from(Step { part, conclusion, sentence }: Step) -> Self {
        let tone = match conclusion {
            Conclusion::Fine => Tone::Good,
            Conclusion::Found => Tone::Bad,
            Conclusion::Undecided => Tone::Warning,
        };
        Self::new(part, tone, &sentence)
    }
}

impl Line {
    fn new(title: impl Display, tone: Tone, sentence: &str) -> Self {
        let standing = if matches!(tone, Tone::Warning | Tone::Bad) { Standing::Fails } else { Standing::Passes };
        Self { title: title.to_string(), tone, sentence: sentence.to_owned(), standing, remedy: None }
    }

    /// For an answer that isn't there yet, or whose work has failed.
    fn awaited(part: Part, failure: Option<&Status>) -> Self {
        match failure {
            Some(failure) => Self::new(part, failure.tone, &failure.text),
            None => Self { standing: Standing::Checking, ..Self::new(part, Tone::Plain, "Checking…") },
        }
    }

    /// Takes the green off a line that passes and proves nothing good.
    fn plain_if(mut self, is_plain: bool) -> Self {
        if is_plain && self.tone == Tone::Good {
            self.tone = Tone::Plain;
        }
        self
    }

    /// The remedy, if it fails.
    fn or_go_to(mut self, icon: Icon, label: &'static str, request: impl Into<Request>) -> Self {
        if self.standing == Standing::Fails {
            self.remedy = Some(Remedy { icon, label, request: request.into(), closes_the_dialog: true });
        }
        self
    }

    fn show(&self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let remedy = |ui: &mut Ui| {
            let Some(remedy) = &self.remedy else { return };
            if widgets::button(ui, remedy.icon, remedy.label).clicked() {
                shell.ask(remedy.request.clone());
                if remedy.closes_the_dialog {
                    ui.close();
                }
            }
        };
        let icon = if self.standing == Standing::Checking { Icon::Hourglass } else { widgets::tone_icon(self.tone) };
        widgets::sides(ui, remedy, |ui| {
            widgets::icon(ui, icon, Palette::of(ui).tone(self.tone).0);
            ui.allocate_ui_with_layout(
                vec2(TITLE_WIDTH, size::ROW),
                Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.set_min_width(TITLE_WIDTH);
                    ui.add(Label::new(text::strong(&self.title)).truncate());
                },
            );
            widgets::sentence(ui, &self.sentence);
        });
    }
}
