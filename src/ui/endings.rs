//! Which endings win: the switch, the question about a new ending, and the remedies for marks that don't fit.

use egui::{Context, Ui};
use smol_str::SmolStr;

use super::design::modal::modal;
use super::design::{Icon, size, space, widgets};
use super::request::Request;
use super::shell::Shell;
use crate::engine::decisions::{GoalTrouble, Mark};
use crate::engine::edit::Spot;
use crate::engine::problem::words;
use crate::engine::scene::{EndingIx, Scene};
use crate::workbench::{OpenGame, ProjectCommand};

/// With more endings than this to pick from, they are in a menu.
const MOST_BUTTONS: usize = 2;
const LONGEST_LABEL: usize = 24;

/// Neither option is on for an unmarked ending.
pub fn switch(ui: &mut Ui, shell: &mut Shell<'_>, id: &SmolStr, name: &str, mark: Option<Mark>) {
    ui.horizontal(|ui| {
        for (option, label, verb) in [(Mark::Wins, "Wins", "wins"), (Mark::Loses, "Loses", "loses")] {
            let radio = widgets::option(ui, |ui| ui.radio(mark == Some(option), label));
            shell.ask_if(&radio.accessible_name(format!("{name} {verb}")), ProjectCommand::Mark(id.clone(), option));
        }
    });
}

/// What it means that an ending has no mark.
pub fn unmarked_remark(game: &OpenGame) -> &'static str {
    if game.decisions().endings.is_empty() {
        "Unmarked. It counts as winning until any ending is marked."
    } else {
        "Unmarked, so it doesn't win."
    }
}

pub fn mark_button(ui: &mut Ui, shell: &mut Shell<'_>) {
    shell.ask_if(&widgets::primary_button(ui, Icon::Trophy, "Mark the endings"), Request::ShowEndings);
}

/// Returns whether it stays open.
pub fn ask_about_new(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame, spot: Spot) -> bool {
    let Some(id) = game.editor().and_then(|editor| editor.draft().id_at(spot)) else { return false };
    modal(ctx, "Win or lose?", size::DIALOG, |ui| {
        let question =
            format!("Has a player who reaches the ending {} won the game?", words::quote(&words::name_of_id(id)));
        widgets::sentence(ui, &question);
        widgets::tip(ui, "A player who can only reach losing endings, such as deaths, is stuck.");
        ui.add_space(space::XS);
        let buttons = |ui: &mut Ui| {
            let wins = widgets::button(ui, Icon::Trophy, "It wins");
            let loses = widgets::button(ui, Icon::Skull, "It loses");
            let later = ui.button("Decide later");
            if ui.memory(|memory| memory.focused().is_none()) {
                wins.request_focus();
            }
            shell.ask_if(&wins, ProjectCommand::Mark(id.clone(), Mark::Wins));
            shell.ask_if(&loses, ProjectCommand::Mark(id.clone(), Mark::Loses));
            if wins.clicked() || loses.clicked() || later.clicked() {
                ui.close();
            }
        };
        widgets::sides(ui, buttons, |_| ());
    })
}

/// Buttons, from the right.
pub fn remedies(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene, trouble: &GoalTrouble) {
    match trouble {
        GoalTrouble::Vanished(ids) => {
            let Some(old) = ids.first() else { return };
            let cut = widgets::button(ui, Icon::Scissors, "It was cut");
            shell.ask_if(&cut, ProjectCommand::FollowEnding { old: old.clone(), new: None });
            successors(ui, shell, scene, old, &Vec::from_iter(game.decisions().endings.unmarked(scene)));
        }
        GoalTrouble::NoneWins => mark_button(ui, shell),
        GoalTrouble::Orphaned(game_id) => {
            mark_button(ui, shell);
            let take = widgets::button(ui, Icon::FolderInput, "It is this game");
            let take = take.on_hover_text("Moves its winning endings, releases and other decisions to this game's id");
            shell.ask_if(&take, ProjectCommand::TakeOverFolder(game_id.clone()));
        }
    }
}

fn successors(ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene, old: &SmolStr, endings: &[EndingIx]) {
    let mut buttons = |ui: &mut Ui| {
        for &ending in endings {
            let button = ui.button(format!("It is now “{}”", words::clip(scene.id(ending), LONGEST_LABEL)));
            shell.ask_if(
                &button,
                ProjectCommand::FollowEnding { old: old.clone(), new: Some(scene.id(ending).clone()) },
            );
        }
    };
    if endings.len() <= MOST_BUTTONS {
        buttons(ui);
    } else {
        ui.menu_button("It is now…", |ui| egui::ScrollArea::vertical().show(ui, buttons));
    }
}
