//! The four workspaces of an open game.

use egui::{CentralPanel, Frame, Ui};

use super::design::{Icon, Palette, widgets};
use super::edit::EditView;
use super::play::PlayView;
use super::problems;
use super::proof::ProofView;
use super::request::Workspace;
use super::saves::SavesView;
use super::shell::Shell;
use crate::workbench::{ChartCommand, OpenGame};

/// What the panels remember about one game.
#[derive(Default)]
pub struct Views {
    pub play: PlayView,
    pub edit: EditView,
    pub proof: ProofView,
    pub saves: SavesView,
}

impl Views {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        problems::panel(ui, shell, game);
        match (shell.workspace, game.run(), game.editor()) {
            (Workspace::Edit, _, Some(editor)) => self.edit.show(ui, shell, game, editor),
            (Workspace::Play, Some(run), _) => self.play.show(ui, shell, game, run),
            (Workspace::Proof, Some(run), _) => self.proof.show(ui, shell, game, run),
            (Workspace::Saves, Some(_), _) => self.saves.show(ui, shell, game),
            _ => not_playable(ui, game),
        }
        let shows_chart = shell.workspace == Workspace::Proof && self.proof.shows_chart();
        if game.run().is_some() && shows_chart != game.charting.is_shown() {
            shell.ask(ChartCommand::Show(shows_chart));
        }
    }
}

fn not_playable(ui: &mut Ui, game: &OpenGame) {
    let advice = if game.merging.offer().is_some() {
        "Finish the merge, with the button above. The game starts by itself."
    } else if game.editing.can_fix_problems() {
        "Click a problem below to fix it. The game starts by itself."
    } else {
        "Fix the problem below in your text editor and save. The game starts by itself."
    };
    let frame = Frame::new().fill(Palette::of(ui).canvas);
    CentralPanel::no_frame().frame(frame).show(ui, |ui| {
        widgets::empty_state(ui, Icon::FileX, "This scene can't be played yet", advice);
    });
}
