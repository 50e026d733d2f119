//! Asks before a read-only scene is replaced.

use egui::Context;

use crate::store::disk;
use crate::ui::actions::Action;
use crate::ui::design::modal::{buttons, default_button, modal};
use crate::ui::design::{Icon, size, widgets};
use crate::ui::shell::Shell;
use crate::workbench::{EditCommand, OpenGame};

pub fn read_only(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame) {
    let is_open = modal(ctx, &format!("{} is read-only", disk::file_name(game.path())), size::DIALOG * 1.1, |ui| {
        ui.label(
            "Perforce and Git LFS keep a file read-only until you check it out or lock it, since somebody else may be \
             working on it. Do that, and save again. Your edits are kept.",
        );
        buttons(ui, |ui| {
            if default_button(ui, Icon::Save, "Save again") {
                shell.ask(EditCommand::Save);
            }
            shell.ask_if(&widgets::button(ui, Icon::LockOpen, "Overwrite it"), EditCommand::UnlockAndSave);
            if widgets::button(ui, Icon::SaveAll, "Save a copy…").clicked() {
                shell.ask(Action::SaveSceneAs);
                ui.close();
            }
        });
    });
    if !is_open {
        shell.ask(EditCommand::LeaveReadOnly);
    }
}
