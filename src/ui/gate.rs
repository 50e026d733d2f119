//! All that must hold before a version ships: the scene, the proof, the playthroughs and each release's saves.
//!
//! It is the gate of `check`, made from the answers that the window has anyway.

use egui::{Label, Layout, ScrollArea, Ui, vec2};

use super::actions::Action;
use super::design::{Icon, Palette, size, text, widgets};
use super::looks::patch_tone;
use super::proof;
use super::request::Request;
use super::shell::Shell;
use crate::engine::problem::words;
use crate::engine::upgrade::OldSaves;
use crate::jobs::prove::Conclusion;
use crate::workbench::{OpenGame, Tone};

const TITLE_WIDTH: f32 = 112.0;
/// How much of the window's height it may take, so that the dialog's buttons stay in view with many releases.
const HEIGHT_SHARE: f32 = 0.55;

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
        let tallest = ui.ctx().content_rect().height() * HEIGHT_SHARE;
        ScrollArea::vertical().id_salt("gate").max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
            for line in &lines {
                line.show(ui, shell);
            }
        });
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
    let line = |tone, sentence: &str| Line::new("Scene", (tone, sentence.to_owned()));
    if let Some(problem) = game.editing.problems().first() {
        line(Tone::Bad, &problem.message).or_go_to(Icon::PencilRuler, "Fix it", Action::ShowEdit)
    } else if let Some(problem) = game.decisions().problems.first() {
        line(Tone::Bad, &format!("A file of the project folder can't be read. {}", problem.message))
    } else if let Some(refusal) = game.editing.encoding_notice() {
        line(Tone::Bad, &refusal.message)
    } else if game.is_dirty() {
        let request = Action::SaveScene.into();
        let remedy = Remedy { icon: Icon::Save, label: "Save it", request, closes_the_dialog: false };
        Line { remedy: Some(remedy), ..line(Tone::Bad, "It has edits that aren't saved.") }
    } else {
        line(Tone::Good, "It is valid and saved.").unless_checking(!game.editing.is_on_disk())
    }
}

fn proved(game: &OpenGame) -> Line {
    let (mut tone, mut sentence) = proof::verdict(game);
    if game.proving.proved().is_some_and(|proved| proved.conclusion == Conclusion::Undecided) {
        tone = Tone::Warning;
        sentence += " The proof is incomplete.";
    }
    let line = Line::new("Proof", (tone, sentence));
    line.unless_checking(game.proving.is_busy()).or_go_to(Icon::ShieldCheck, "Show the proof", proof::request(game))
}

fn played(game: &OpenGame) -> Line {
    let line = Line::new("Playthroughs", playthroughs(game));
    let is_running = game.playthroughs.results().is_none() && game.playthroughs.failure().is_none();
    line.unless_checking(is_running).or_go_to(Icon::ListChecks, "Show them", Request::ShowPlaythroughs)
}

fn releases(game: &OpenGame) -> Vec<Line> {
    let verdicts = &game.patching.releases;
    let mut lines = Vec::new();
    for release in game.decisions().releases.iter().rev().filter(|release| !release.is_retired) {
        let title = format!("Saves of {}", release.name);
        lines.push(match (verdicts.of(&release.fingerprint), verdicts.failure()) {
            (Some(judged), _) => {
                let line = Line::new(&title, (patch_tone(judged.old_saves()), judged.outcome()));
                if judged.old_saves() == OldSaves::Unsafe && judged.verdict.is_ok() {
                    line.or_go_to(Action::MakeSafe.spec().icon, Action::MakeSafe.spec().label, Action::MakeSafe)
                } else {
                    line.or_go_to(Icon::GitCompareArrows, "Review it", Request::ShowChanges)
                }
            }
            (None, Some(failure)) => Line::new(&title, (failure.tone, failure.text.clone())),
            (None, None) => Line::checking(&title),
        });
    }
    if lines.is_empty() {
        lines.push(Line::new("Saves", (Tone::Plain, "There is no earlier release to check.".to_owned())));
    }
    lines
}

impl Line {
    fn new(title: &str, (tone, sentence): (Tone, String)) -> Self {
        let standing = if matches!(tone, Tone::Warning | Tone::Bad) { Standing::Fails } else { Standing::Passes };
        Self { title: title.to_owned(), tone, sentence, standing, remedy: None }
    }

    fn checking(title: &str) -> Self {
        Self { standing: Standing::Checking, ..Self::new(title, (Tone::Plain, "Checking…".to_owned())) }
    }

    fn unless_checking(self, is_checking: bool) -> Self {
        if is_checking { Self::checking(&self.title) } else { self }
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
