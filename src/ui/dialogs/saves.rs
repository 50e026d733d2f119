//! The dialogs about saves: the preview of a migration, and a load that needs a decision.

use egui::{Context, Ui};

use crate::engine::problem::{Code, words};
use crate::engine::triage::{Status, Verdict};
use crate::store::disk;
use crate::ui::design::modal::{buttons, modal};
use crate::ui::design::{Icon, Palette, size, text, widgets};
use crate::ui::purpose::Purpose;
use crate::ui::shell::Shell;
use crate::workbench::jobs::slots::Offer;
use crate::workbench::{EditCommand, OpenGame, Place, SaveRow, SavesCommand, SlotCommand};

const MOST_LISTED: usize = 5;

pub(super) fn migrate(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame, drop_missing: &mut bool) -> bool {
    modal(ctx, "Migrate saves", size::DIALOG * 1.3, |ui| {
        let palette = Palette::of(ui);
        if game.is_dirty() {
            widgets::note(
                ui,
                Icon::Info,
                palette.accent,
                "The scene has unsaved edits. Saves can only be migrated to a revision that is on disk.",
            );
            return buttons(ui, |ui| {
                shell.ask_if(&widgets::primary_button(ui, Icon::Save, "Save the scene first"), EditCommand::Save)
            });
        }
        if !game.editing.is_on_disk() {
            let advice =
                "Fix the scene first. Saves can only be migrated to a revision that is on disk and can be played.";
            widgets::note(ui, Icon::Info, palette.accent, advice);
            return buttons(ui, |_| ());
        }
        if game.saves.verdicts().is_none() {
            return widgets::waiting(ui, "Checking the saves…");
        }
        let due = game.saves.table().rows.iter().filter_map(|row| Some((row, game.saves.verdict(row)?)));
        let due: Vec<_> =
            due.filter(|(_, verdict)| matches!(verdict.status, Status::Migratable | Status::Conflict)).collect();
        let can_drop = |verdict: &Verdict| verdict.status == Status::Conflict && !verdict.has(Code::RenameUnclear);
        let (going, left): (Vec<_>, Vec<_>) =
            due.iter().copied().partition(|(_, it)| it.is_safe || (*drop_missing && can_drop(it)));
        let (own, others): (Vec<_>, Vec<_>) = going.into_iter().partition(|(row, _)| row.place == Place::Own);

        if due.is_empty() {
            ui.label("No save needs migrating.");
        }
        group(ui, Icon::Replace, "of your own, replaced in place. Each original is kept beside it", &own);
        group(ui, Icon::FolderOutput, "from elsewhere, copied to a folder that you pick", &others);
        group(ui, Icon::TriangleAlert, "left behind. Inspect one to repair it", &left);
        if due.iter().any(|(_, verdict)| can_drop(verdict)) {
            widgets::option(ui, |ui| ui.checkbox(drop_missing, "Drop what is gone, where the rest can still be won"));
        }
        let drop_missing = *drop_missing;
        buttons(ui, |ui| {
            let asked = shell.requests.len();
            if !others.is_empty() {
                let all = widgets::primary_button(ui, Icon::FolderOutput, "Pick a folder and migrate…");
                shell.ask_if(&all, Purpose::MigratedSaves { drop_missing });
            }
            if !own.is_empty() {
                let button = if others.is_empty() { widgets::primary_button } else { widgets::button };
                shell.ask_if(
                    &button(ui, Icon::Replace, "Migrate my slots"),
                    SavesCommand::Migrate { folder: None, drop_missing },
                );
            }
            if shell.requests.len() > asked {
                ui.close();
            }
        });
    })
}

fn group(ui: &mut Ui, icon: Icon, what: &str, saves: &[(&SaveRow, &Verdict)]) {
    if saves.is_empty() {
        return;
    }
    widgets::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        widgets::note(ui, icon, Palette::of(ui).muted, &format!("“{}” {what}.", words::count(saves.len(), "save")));
        for (row, verdict) in saves.iter().take(MOST_LISTED) {
            let main = verdict.problems.iter().find(|problem| problem.code != Code::OtherRevision);
            let line =
                format!("{}: {}", disk::file_name(&row.source.path), main.map_or("Nothing is lost.", |it| &it.message));
            ui.label(text::sentence(&line, size::SMALL_TEXT, Palette::of(ui).muted));
        }
        widgets::more(ui, saves.len(), MOST_LISTED);
    });
}

pub fn offer(ctx: &Context, shell: &mut Shell<'_>, offer: &Offer) {
    let is_open = modal(ctx, &format!("Load {}?", disk::file_name(&offer.path)), size::DIALOG * 1.3, |ui| {
        ui.label("It can't be loaded as it is. Your game and the file are untouched.");
        let reasons =
            offer.problems.iter().filter(|problem| !matches!(problem.code, Code::OtherRevision | Code::HistoryDropped));
        for problem in reasons.take(MOST_LISTED) {
            widgets::note(ui, Icon::TriangleAlert, Palette::of(ui).warning, &problem.message);
        }
        buttons(ui, |ui| {
            if let Some(backup) = &offer.backup {
                shell.ask_if(
                    &widgets::primary_button(ui, Icon::ArchiveRestore, "Load the backup"),
                    SlotCommand::LoadCopy(backup.clone()),
                );
            }
            if offer.needs_key() {
                shell.ask_if(&widgets::primary_button(ui, Icon::KeyRound, "Pick the key file…"), Purpose::Key);
            }
            if offer.rest.is_some() {
                shell.ask_if(&widgets::button(ui, Icon::Play, "Load what is left"), SlotCommand::AcceptOffer);
            }
            if widgets::button(ui, Icon::Stethoscope, "Inspect and repair").clicked() {
                shell.ask(SavesCommand::Inspect(offer.path.clone()));
                ui.close();
            }
        });
    });
    if !is_open {
        shell.ask(SlotCommand::DismissOffer);
    }
}
