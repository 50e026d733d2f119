//! The preview of an import.

use std::ops::Range;

use egui::{Context, Id, Label, Ui};

use crate::engine::import::Clash;
use crate::engine::problem::{Problem, words};
use crate::engine::revision::{Change, ChangeKind};
use crate::jobs::import::{OnSaves, Preview};
use crate::store::disk;
use crate::ui::design::modal::{body, buttons, confirm, frame};
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::differences::word_differences;
use crate::ui::looks;
use crate::ui::purpose::Purpose;
use crate::ui::shell::Shell;
use crate::workbench::{Command, ImportCommand, OpenGame, Tone};

/// Entries differ in height, so a long list is shown a page at a time.
const PAGE: usize = 50;

/// What needs a decision comes first.
enum Entry<'a> {
    Clash(&'a Clash, bool),
    LeftOut(&'a Problem),
    Change(&'a Change),
}

/// Returns whether it stays open.
pub(super) fn show(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame) -> bool {
    let Some(file) = game.importing.file() else { return false };
    let title = format!("Import {}", disk::file_name(file));
    let is_open = frame(ctx, &title, size::WIDE_DIALOG, |ui| match game.importing.preview() {
        _ if !game.editing.problems().is_empty() => {
            widgets::toned(ui, Tone::Warning, "Fix the scene first, so that the file can be compared with it.");
            buttons(ui, |_| ());
        }
        Some(Ok(preview)) => show_preview(ui, shell, game, preview),
        Some(Err(problems)) => {
            body(ui, |ui| widgets::toned(ui, Tone::Bad, &placed(problems.first())));
            if confirm(ui, Icon::FolderOpen, "Another file…") {
                shell.ask(Purpose::Import);
            }
        }
        None => {
            widgets::waiting_unless(ui, game.importing.failure(), "Comparing it with the scene…");
            buttons(ui, |_| ());
        }
    });
    if !is_open {
        shell.ask(Command::Import(ImportCommand::Cancel));
    }
    is_open
}

fn show_preview(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, preview: &Preview) {
    body(ui, |ui| {
        summary(ui, preview);
        let count = preview.clashes.len() + preview.left_out.len() + preview.diff.changes.len();
        if count > 0 {
            let page = pager(ui, count);
            widgets::card(ui).show(ui, |ui| list(ui, shell, preview, page));
        }
    });
    let is_ready = preview.changes_the_scene() && !game.importing.is_busy();
    buttons(ui, |ui| {
        let button = ui.add_enabled_ui(is_ready, |ui| widgets::primary_button(ui, Icon::FileInput, "Import")).inner;
        if is_ready && ui.memory(|memory| memory.focused().is_none()) {
            button.request_focus();
        }
        shell.ask_if(&button, Command::Import(ImportCommand::Start));
        if preview.clashes.len() > 1 {
            let takes = preview.clashes.iter().any(|(_, is_taken)| !is_taken);
            if ui.button(if takes { "Take the file's in all" } else { "Keep mine in all" }).clicked() {
                let ops = preview.clashes.iter().map(|(clash, _)| clash.op.clone()).collect();
                shell.ask(Command::Import(ImportCommand::Take(ops, takes)));
            }
        }
    });
}

fn summary(ui: &mut Ui, preview: &Preview) {
    let changes = preview.diff.summary();
    ui.label(text::strong(match (preview.changes_the_scene(), preview.count_left_out()) {
        (false, 0) => "The file has no edit that the game lacks.".to_owned(),
        (true, 0) => format!("{changes}."),
        (_, left_out) => format!("{changes}, and {} left out.", words::count(left_out, "line")),
    }));
    match &preview.on_saves {
        OnSaves::Nothing => {}
        OnSaves::OnlyWords => widgets::toned(ui, Tone::Plain, &preview.on_saves.sentence()),
        OnSaves::Judged(verdict) => {
            widgets::toned(ui, looks::patch_tone(verdict.old_saves()), &preview.on_saves.sentence());
        }
    }
    if let Some(caution) = preview.caution() {
        widgets::toned(ui, Tone::Warning, &caution);
    }
}

/// Returns the entries to show.
fn pager(ui: &mut Ui, count: usize) -> Range<usize> {
    if count <= PAGE {
        return 0..count;
    }
    let id = Id::unique("page of the import");
    let last = (count - 1) / PAGE;
    let mut page = ui.data(|data| data.get_temp(id)).unwrap_or(0).min(last);
    let shown = page * PAGE..count.min((page + 1) * PAGE);
    let turn = |ui: &mut Ui| {
        if widgets::icon_button(ui, Icon::ChevronRight, "Next page").clicked() {
            page = last.min(page + 1);
        }
        if widgets::icon_button(ui, Icon::ChevronLeft, "Previous page").clicked() {
            page = page.saturating_sub(1);
        }
    };
    let [first, end, all] = [shown.start + 1, shown.end, count].map(words::number);
    widgets::sides(ui, turn, |ui| ui.label(text::muted(format!("{first} to {end} of {all}"))));
    ui.data_mut(|data| data.insert_temp(id, page));
    shown
}

fn list(ui: &mut Ui, shell: &mut Shell<'_>, preview: &Preview, page: Range<usize>) {
    let clashes = preview.clashes.iter().map(|(clash, is_taken)| Entry::Clash(clash, *is_taken));
    let left_out = preview.left_out.iter().map(Entry::LeftOut);
    let entries = clashes.chain(left_out).chain(preview.diff.changes.iter().map(Entry::Change));
    ui.take_available_width();
    ui.spacing_mut().item_spacing.y = space::XS;
    for (index, entry) in entries.skip(page.start).take(page.len()).enumerate() {
        if index > 0 {
            ui.separator();
        }
        match entry {
            Entry::Clash(clash, is_taken) => show_clash(ui, shell, clash, is_taken),
            Entry::LeftOut(problem) => widgets::toned(ui, Tone::Warning, &format!("Left out. {}", placed(problem))),
            Entry::Change(change) => show_change(ui, preview, change),
        }
    }
}

fn show_clash(ui: &mut Ui, shell: &mut Shell<'_>, clash: &Clash, mut is_taken: bool) {
    widgets::toned(ui, Tone::Warning, &clash.problem.message);
    ui.add(Label::new(word_differences(ui, &clash.detail)).wrap());
    let choice = widgets::option(ui, |ui| ui.checkbox(&mut is_taken, "Take the file's words in place of mine"));
    if choice.changed() {
        shell.ask(Command::Import(ImportCommand::Take(vec![clash.op.clone()], is_taken)));
    }
}

fn show_change(ui: &mut Ui, preview: &Preview, change: &Change) {
    let muted = Palette::of(ui).muted;
    let icon = change.new.or(change.old).map_or(Icon::Type, |thing| looks::kind_icon(thing.kind()));
    let place = match change.new.and_then(|thing| thing.as_step()) {
        Some(step) => format!("{}, {}", change.name, preview.new.whereabouts(step)),
        None => change.name.clone(),
    };
    let fields = words::list(change.details.iter().map(|detail| detail.field.to_owned()), usize::MAX);
    let what = if change.what == ChangeKind::Text { fields } else { change.what.to_string() };
    let right = |ui: &mut Ui| _ = ui.label(text::small(words::capitalised(&what)));
    widgets::sides(ui, right, |ui| {
        widgets::icon(ui, icon, muted);
        ui.add(Label::new(text::muted(place)).truncate());
    });
    for detail in &change.details {
        ui.add(Label::new(word_differences(ui, detail)).wrap());
    }
    if change.what != ChangeKind::Text {
        ui.label(text::small(change.on_saves.sentence()));
    }
}

/// The message, with its line in the file.
fn placed(problem: &Problem) -> String {
    match &problem.position {
        Some(at) => format!("{} (Line {} of the file.)", problem.message, words::number(at.line)),
        None => problem.message.clone(),
    }
}
