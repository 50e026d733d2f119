//! The strips under the top bar: what an edit cost, and a newcomer's first edit.

use egui::{Label, Panel, Ui};

use super::actions::Action;
use super::design::{Icon, Palette, size, space, text, widgets};
use super::shell::{Shell, Workspace};
use crate::problem::words;
use crate::workbench::{Command, OpenGame, Tone};

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let palette = Palette::of(ui);
    if let Some(notice) = game.notice() {
        strip(ui, "encoding", palette.tone(Tone::Warning), Icon::TriangleAlert, &notice.message, |_| ());
    }
    let trial = shell.bench.trial_edit();
    if game.invalidated() > 0 {
        let saves = words::count(game.invalidated(), "save");
        let sentence = format!("The scene has changed: the game will refuse {saves} made with another revision.");
        strip(ui, "invalidated", palette.tone(Tone::Warning), Icon::TriangleAlert, &sentence, |ui| {
            if shell.workspace != Workspace::Saves {
                shell.ask_if(&widgets::button(ui, Icon::Files, "Review"), Action::ShowSaves);
            }
            if trial == Some(true) {
                shell.ask_if(&widgets::button(ui, Icon::Undo2, "Undo the edit"), Command::TryEdit);
            }
        });
    } else if trial.is_some() && game.problems().is_empty() {
        let sentence = "This is your own copy of a sample. Change one word of it, and see what that does to your save.";
        strip(ui, "trial", (palette.accent, palette.accent_wash), Icon::Lightbulb, sentence, |ui| {
            let button = widgets::primary_button(ui, Icon::Pencil, "Try an edit");
            shell.ask_if(
                &button.on_hover_text("Rewords one line of the scene file, as a text editor would"),
                Command::TryEdit,
            );
        });
    }
}

fn strip(
    ui: &mut Ui,
    name: &str,
    (ink, wash): (egui::Color32, egui::Color32),
    icon: Icon,
    sentence: &str,
    buttons: impl FnOnce(&mut Ui),
) {
    Panel::top(name).frame(widgets::panel_frame(wash, space::M, 6.0)).show(ui, |ui| {
        widgets::sides(ui, buttons, |ui| {
            widgets::icon(ui, icon, ink);
            ui.add(Label::new(text::sentence(sentence, size::TEXT, Palette::of(ui).text)).wrap());
        });
    });
}
