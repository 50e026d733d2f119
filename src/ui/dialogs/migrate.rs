//! The preview of a migration.

use egui::{Context, Label, Ui};

use crate::engine::problem::words;
use crate::engine::triage;
use crate::jobs::migrate::{Action, Plan, Planned};
use crate::store::disk;
use crate::ui::design::modal::{body, buttons, default_button, frame};
use crate::ui::design::{Icon, Palette, size, text, widgets};
use crate::ui::purpose::Purpose;
use crate::ui::shell::Shell;
use crate::workbench::{EditCommand, MigrationCommand, MigrationOptions, OpenGame, Preview, SavesCommand};

const MOST_LISTED: usize = 5;
const WIDTH: f32 = size::DIALOG * 1.3;

pub fn migrate(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame, options: &MigrationOptions) {
    let is_open = frame(ctx, "Migrate saves", WIDTH, |ui| {
        if game.is_dirty() || !game.editing.is_on_disk() {
            return scene_first(ui, shell, game);
        }
        match game.migrating.preview() {
            Some(preview) => plans(ui, shell, preview, options),
            None => widgets::waiting_unless(ui, game.migrating.failure(), "Checking the saves…"),
        }
    });
    if !is_open {
        shell.ask(SavesCommand::Migration(MigrationCommand::Cancel));
    }
}

fn scene_first(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let advice = if game.is_dirty() {
        "The scene has unsaved edits. Saves can only be migrated to a revision that is on disk."
    } else {
        "Fix the scene first. Saves can only be migrated to a revision that is on disk and can be played."
    };
    widgets::note(ui, Icon::Info, Palette::of(ui).accent, advice);
    buttons(ui, |ui| {
        if game.is_dirty() && default_button(ui, Icon::Save, "Save the scene first") {
            shell.ask(EditCommand::Save);
        }
    });
}

fn plans(ui: &mut Ui, shell: &mut Shell<'_>, preview: &Preview, options: &MigrationOptions) {
    body(ui, |ui| groups(ui, shell, preview, options));
    let own = to_write(&preview.own);
    let others = to_write(&preview.others);
    buttons(ui, |ui| {
        let start = |only_own| SavesCommand::Migration(MigrationCommand::Start { only_own });
        if !others.is_empty() {
            let label = format!("Migrate {}", words::count(own.len() + others.len(), "save"));
            if default_button(ui, Icon::FastForward, &label) {
                shell.ask(start(false));
            }
        }
        if !own.is_empty() {
            let label = "Migrate my slots";
            let is_pressed = if others.is_empty() {
                default_button(ui, Icon::Replace, label)
            } else {
                widgets::button(ui, Icon::Replace, label).clicked()
            };
            if is_pressed {
                shell.ask(start(true));
            }
        }
        if !preview.others.batch.saves.is_empty() {
            shell.ask_if(&widgets::button(ui, Icon::FolderOpen, "Other folder…"), Purpose::MigratedSaves);
        }
    });
}

fn to_write(plan: &Plan) -> Vec<&Planned> {
    plan.batch.saves.iter().filter(|save| matches!(save.action, Action::Write(_))).collect()
}

fn groups(ui: &mut Ui, shell: &mut Shell<'_>, preview: &Preview, options: &MigrationOptions) {
    let all = || preview.own.batch.saves.iter().chain(&preview.others.batch.saves);
    let there: Vec<&Planned> = all().filter(|save| matches!(save.action, Action::AlreadyThere(_))).collect();
    let left: Vec<&Planned> = all().filter(|save| save.action == Action::LeaveBehind).collect();
    let folder = text::short_path(&options.folder);
    if all().next().is_none() {
        ui.label("No save needs migrating.");
    }
    let replaced = "of your own, replaced in place. Each original is kept beside it";
    group(ui, shell, Icon::Replace, replaced, &to_write(&preview.own));
    group(ui, shell, Icon::FolderOutput, &format!("from elsewhere, copied to {folder}"), &to_write(&preview.others));
    group(ui, shell, Icon::Check, &format!("in {folder} already"), &there);
    group(ui, shell, Icon::TriangleAlert, "left behind. Inspect one to repair it", &left);
    if all().any(|save| save.judged.verdict.has_something_to_drop()) {
        let mut drops = options.drop_missing;
        let label = "Drop what has no place in this revision, where the rest can still be won";
        if widgets::option(ui, |ui| ui.checkbox(&mut drops, label)).changed() {
            shell.ask(SavesCommand::Migration(MigrationCommand::SetDropMissing(drops)));
        }
    }
}

fn group(ui: &mut Ui, shell: &mut Shell<'_>, icon: Icon, what: &str, saves: &[&Planned]) {
    if saves.is_empty() {
        return;
    }
    let muted = Palette::of(ui).muted;
    widgets::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        widgets::note(ui, icon, muted, &format!("“{}” {what}.", words::count(saves.len(), "save")));
        for save in saves.iter().take(MOST_LISTED) {
            let line = format!("{}: {}", disk::file_name(&save.source.path), triage::main_reason(&save.judged.verdict));
            let line = Label::new(text::sentence(&line, size::SMALL_TEXT, muted)).wrap();
            if save.action == Action::LeaveBehind {
                widgets::sides(ui, |ui| inspect_button(ui, shell, save), |ui| ui.add(line));
            } else {
                ui.add(line);
            }
        }
        widgets::more(ui, saves.len(), MOST_LISTED);
    });
}

fn inspect_button(ui: &mut Ui, shell: &mut Shell<'_>, save: &Planned) {
    let path = &save.source.path;
    let name = format!("Inspect {}", disk::file_name(path));
    if widgets::button(ui, Icon::Stethoscope, "Inspect").accessible_name(name).clicked() {
        shell.ask(SavesCommand::Inspect(path.clone()));
        ui.close();
    }
}
