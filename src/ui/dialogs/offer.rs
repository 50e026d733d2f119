//! A load that needs a decision.

use egui::Context;

use crate::engine::problem::Code;
use crate::jobs::slots::Offer;
use crate::store::disk;
use crate::ui::design::modal::{body, buttons, default_button, frame};
use crate::ui::design::{Icon, Palette, size, widgets};
use crate::ui::purpose::Purpose;
use crate::ui::shell::Shell;
use crate::workbench::{SavesCommand, SlotCommand};

const MOST_LISTED: usize = 5;

pub fn offer(ctx: &Context, shell: &mut Shell<'_>, offer: &Offer) {
    let is_open = frame(ctx, &format!("Load {}?", disk::file_name(&offer.path)), size::DIALOG * 1.3, |ui| {
        ui.label("It can't be loaded as it is. Your game and the file are untouched.");
        let reasons =
            offer.problems.iter().filter(|problem| !matches!(problem.code, Code::OtherRevision | Code::HistoryDropped));
        body(ui, |ui| {
            for problem in reasons.take(MOST_LISTED) {
                widgets::note(ui, Icon::TriangleAlert, Palette::of(ui).warning, &problem.message);
            }
        });
        buttons(ui, |ui| {
            if let Some(backup) = &offer.backup
                && default_button(ui, Icon::ArchiveRestore, "Load the backup")
            {
                shell.ask(SlotCommand::LoadCopy(backup.clone()));
            } else if offer.needs_key() && default_button(ui, Icon::KeyRound, "Pick the key file…") {
                shell.ask(Purpose::Key);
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
