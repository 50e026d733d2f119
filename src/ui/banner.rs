//! The strips under the top bar: what an edit cost, what stands in the way of saving, and a newcomer's first edit.

use egui::{Label, Panel, Ui};

use super::actions::Action;
use super::design::{Icon, Palette, size, space, text, widgets};
use super::shell::{Shell, Workspace};
use crate::workbench::{Command, OpenGame, PlayCommand, SavesCommand, Tone};

/// Returns whether the user wants to settle a clash with the file.
pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) -> bool {
    let (palette, mut settles) = (Palette::of(ui), false);
    if let Some(notice) = game.notice() {
        strip(ui, "encoding", palette.tone(Tone::Warning), Icon::TriangleAlert, &notice.message, |_| ());
    }
    if let Some(problem) = game.decisions().problems.first() {
        let file = problem.file.as_deref().map(text::short_path).unwrap_or_default();
        let sentence = format!("{file} can't be read, so the verdicts lack what it decides. {}", problem.message);
        strip(ui, "project", palette.tone(Tone::Bad), Icon::FolderX, &sentence, |_| ());
    }
    if game.editor().is_some_and(|editor| !editor.clashes().is_empty()) {
        let sentence = "The file changed where you have unsaved edits. Neither has been overwritten.";
        strip(ui, "clash", palette.tone(Tone::Bad), Icon::GitMerge, sentence, |ui| {
            settles = widgets::button(ui, Icon::GitMerge, "Compare them…").clicked()
        });
    } else if game.is_save_refused() {
        strip(
            ui,
            "refused",
            palette.tone(Tone::Bad),
            Icon::SaveOff,
            "The scene couldn't be saved. Your edits are kept.",
            |ui| {
                [Action::SaveSceneAs, Action::SaveScene]
                    .into_iter()
                    .for_each(|action| shell.action_button(ui, action, false));
            },
        );
    }

    let trial = shell.bench.trial_edit();
    // The editor has a line of its own for this, which doesn't push the canvas about. In a cramped window the badge
    // in the top bar has to do.
    if let Some(sentence) = game.banner().filter(|_| shell.workspace != Workspace::Edit && !widgets::is_cramped(ui)) {
        strip(ui, "invalidated", palette.tone(Tone::Warning), Icon::TriangleAlert, &sentence, |ui| {
            shell.ask_if(&widgets::icon_button(ui, Icon::X, "Dismiss the banner"), SavesCommand::DismissBanner);
            let compact = ui.available_width() < 800.0;
            [Action::Migrate, Action::Review].into_iter().for_each(|action| shell.action_button(ui, action, compact));
            if trial == Some(true) {
                shell.ask_if(&widgets::button(ui, Icon::Undo2, "Undo the edit"), Command::TryEdit);
            }
        });
    } else if trial == Some(false)
        && game.problems().is_empty()
        && shell.workspace == Workspace::Play
        && !widgets::is_cramped(ui)
    {
        let sentence = "This is your own copy of a sample. Change one word of it, and see what that does to your save.";
        strip(ui, "trial", (palette.accent, palette.accent_wash), Icon::Lightbulb, sentence, |ui| {
            let button = widgets::primary_button(ui, Icon::Pencil, "Try an edit");
            shell.ask_if(
                &button.on_hover_text("Rewords one line of the scene file, as a text editor would"),
                Command::TryEdit,
            );
        });
    }
    if let Some((step, why)) = game.light().why.as_ref().filter(|_| shell.workspace == Workspace::Play) {
        let when = step.map_or("This game can't be won.".to_owned(), |step| format!("Step {step} lost the game."));
        strip(ui, "stuck", palette.tone(Tone::Bad), Icon::RouteOff, &format!("{when} {why}"), |ui| {
            if let Some(step) = step {
                shell.ask_if(
                    &widgets::button(ui, Icon::Undo2, "Go back before it"),
                    PlayCommand::GoTo(step.saturating_sub(1)),
                );
            }
        });
    }
    settles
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
