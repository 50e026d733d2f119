//! *Keep as release*: the whole gate, and then the name.

use egui::Context;

use crate::ui::design::modal::{body, confirm_if, frame, is_entered};
use crate::ui::design::{Icon, size, text, widgets};
use crate::ui::gate::{self, Standing};
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, ProjectCommand};

pub(super) fn show(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame, name: &mut String) -> bool {
    frame(ctx, "Keep as a release", size::WIDE_DIALOG, |ui| {
        ui.label(text::muted("Do this when you ship. Each later edit is then checked against all of its saves."));
        let field = widgets::field(ui, name, Icon::Tag, "Name, such as 1.0", f32::INFINITY);
        let is_entered = is_entered(ui, &field, name);
        let label = match body(ui, |ui| gate::show(ui, shell, game)) {
            Standing::Passes => "Keep it",
            Standing::Checking | Standing::Fails => "Keep it anyway",
        };
        let can_keep = !name.trim().is_empty() && game.editing.is_on_disk();
        if confirm_if(ui, can_keep, Icon::Check, label) || (is_entered && !name.trim().is_empty()) {
            shell.ask(ProjectCommand::Release { name: name.clone(), is_reviewed: false });
            ui.close();
        }
    })
}
