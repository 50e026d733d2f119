//! Each ending: whether it wins, and the way to it.

use egui::{Label, ScrollArea, Ui};

use crate::engine::problem::words;
use crate::engine::scene::{EndingIx, Scene};
use crate::ui::design::{Icon, Palette, text, widgets};
use crate::ui::endings;
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, PlayCommand};

const ROW_HEIGHT: f32 = 64.0;

/// The list doesn't wait for the proof, which may itself be waiting for a mark. Returns an ending that the user wants to
/// know why nobody can reach.
pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene) -> Option<EndingIx> {
    let mut asked_about = None;
    let all: Vec<EndingIx> = scene.all().collect();
    let routes = game.proving.proved().map_or(&[][..], |proved| &proved.report.endings);
    widgets::rows(ui, ScrollArea::vertical().id_salt("endings"), ROW_HEIGHT, all.len(), |ui, index| {
        let ending = all[index];
        let name = scene.name(ending);
        let mark = game.decisions().endings.of(scene.id(ending));
        let found = routes.iter().find(|found| found.ending == ending);
        let mut ui = widgets::cell(ui, index, ROW_HEIGHT);
        let play = |ui: &mut Ui| {
            if found.is_some_and(|found| found.reachable == Some(false)) {
                let why = widgets::button(ui, Icon::CircleQuestionMark, "See why");
                if why.accessible_name(format!("See why {name} can't be reached")).clicked() {
                    asked_about = Some(ending);
                }
            }
            let Some(route) = found.and_then(|found| found.route.as_ref()) else { return };
            let button = widgets::button(ui, Icon::Play, "Play this");
            let button = button.accessible_name(format!("Play the route to {name}"));
            shell.ask_if(&button, PlayCommand::Route(route.clone(), 0));
        };
        widgets::sides(&mut ui, play, |ui| ui.add(Label::new(text::strong(&*name)).truncate()));
        ui.horizontal(|ui| {
            endings::switch(ui, shell, scene.id(ending), &name, mark);
            if mark.is_none() {
                let unmarked = text::small("Unmarked").color(Palette::of(ui).warning);
                ui.label(unmarked).on_hover_text(endings::unmarked_remark(game));
            }
            if let Some(found) = found {
                ui.add(Label::new(text::small(words::capitalised(&found.summary()))).truncate());
            }
        });
    });
    asked_about
}
