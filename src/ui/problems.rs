//! Problems, each with its place and its source text.

use egui::text::LayoutJob;
use egui::{Align, Label, Layout, ScrollArea, Stroke, TextFormat, Ui};

use super::actions::Action;
use super::design::{Icon, Palette, size, space, text, widgets};
use super::request::Request;
use super::shell::{Shell, Side};
use crate::engine::edit::Spot;
use crate::engine::problem::{self, Position, Problem, words};
use crate::store::disk;
use crate::workbench::{EditCommand, OpenGame};

/// Of an entry, without its sentence.
const PLACE_HEIGHT: f32 = 54.0;
/// What an entry's margins, its button and the scroll bar take of the width.
const BESIDE_SENTENCE: f32 = 112.0;
/// With less room than this, the button for the text editor is only an icon.
const ROOM_FOR_LABELS: f32 = 800.0;

/// The list of what is wrong with the scene file, while anything is.
pub fn panel(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let problems = game.editing.problems();
    if problems.is_empty() {
        return;
    }
    let share = if widgets::is_cramped(ui) && game.run().is_some() { 0.4 } else { 0.6 };
    shell.panel(ui, Side::Bottom, "problems", 170.0, share, |shell, ui| {
        header(ui, shell, game, problems);
        let height = entry_height(ui, problems);
        widgets::rows(ui, ScrollArea::vertical().id_salt("problems"), height, problems.len(), |ui, index| {
            let mut cell = widgets::cell(ui, index, height);
            cell.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            cell.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if game.editing.can_fix_problems() {
                    fix_button(ui, shell, &problems[index], index + 1);
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| entry(ui, &problems[index]));
            });
        });
    });
}

/// All entries are as tall as the one with the longest sentence, so that none is cut.
fn entry_height(ui: &Ui, problems: &[Problem]) -> f32 {
    let longest = problems.iter().map(|problem| &*problem.message).max_by_key(|message| message.len());
    let mut sentence = text::sentence(longest.unwrap_or_default(), size::TEXT, Palette::of(ui).text);
    sentence.wrap.max_width = ui.available_width() - BESIDE_SENTENCE;
    PLACE_HEIGHT + ui.painter().layout_job(sentence).size().y
}

fn header(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, problems: &[Problem]) {
    let buttons = |ui: &mut Ui| {
        shell.action_button(ui, Action::EditInEditor, ui.available_width() < ROOM_FOR_LABELS);
        shell.copy_button(ui, "Copy all", || problems.iter().map(|problem| format!("{problem}\n")).collect());
    };
    widgets::sides(ui, buttons, |ui| {
        ui.add_space(space::XS);
        widgets::icon(ui, Icon::OctagonX, Palette::of(ui).bad);
        let count = words::count(problem::total(problems), "problem");
        ui.label(text::strong(format!("{count} in {}", disk::file_name(game.path()))));
        if game.run().is_some() {
            ui.add(Label::new(text::muted("You are playing the last good version.")).truncate());
        }
    });
}

fn fix_button(ui: &mut Ui, shell: &mut Shell<'_>, problem: &Problem, number: usize) {
    let Some((spot, key)) = problem.path.as_ref().map(Spot::of_path) else { return };
    let button = widgets::button(ui, Icon::Wrench, "Fix it").accessible_name(format!("Fix problem {number}"));
    shell.ask_if(&button, EditCommand::Fix(problem.clone()));
    shell.ask_if(&button, Request::Edit(spot, Some(key.unwrap_or_default().into())));
}

/// The sentence, the place and the source line.
pub fn entry(ui: &mut Ui, problem: &Problem) {
    let palette = Palette::of(ui);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::sentence(ui, &problem.message);
        ui.add(Label::new(text::small(place(problem))).selectable(true));
        if let Some(position) = &problem.position {
            ui.add(Label::new(source(position, palette)).truncate().selectable(true));
        }
    });
}

/// The file, line, column, field and code, on one line.
pub fn place(problem: &Problem) -> String {
    let parts = [
        problem.file.as_deref().map(text::short_path),
        problem.position.as_ref().map(|at| format!("line {}, column {}", at.line, at.column)),
        problem.path.as_ref().map(|path| words::clip(&path.to_string(), 200).into_owned()),
        Some(problem.code.to_string()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

/// The source line, with the offending value marked.
fn source(position: &Position, palette: &Palette) -> LayoutJob {
    let [before, after] = [&position.before, &position.after].map(|part| words::clip(part, usize::MAX));
    let (marked, rest) = after.split_at(value_length(&after));
    let plain = TextFormat::simple(text::mono_font(), palette.text);
    let wrong = TextFormat {
        color: palette.bad,
        background: palette.bad_wash,
        underline: Stroke::new(1.0, palette.bad),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    for (part, format) in [(&*before, plain.clone()), (marked, wrong), (rest, plain)] {
        job.append(part, 0.0, format);
    }
    job
}

/// How much of the rest of a line is the value that it starts with: a string with its quotes, or all but the comma.
fn value_length(rest: &str) -> usize {
    match rest.strip_prefix('"').and_then(|inside| inside.find('"')) {
        Some(inside) => inside + 2,
        None => rest.trim_end_matches(',').len(),
    }
}
