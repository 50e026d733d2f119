//! The switch between the game's own words and its translations.

use egui::{Button, ScrollArea, Ui};

use crate::ui::actions::Action;
use crate::ui::design::{Icon, text};
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, TranslateCommand};

const ORIGINAL: &str = "Original";

/// A game without translations has none.
pub fn switch(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let files = game.translating.files();
    if files.is_empty() {
        return;
    }
    let played = game.translating.played();
    let mut atoms = egui::Atoms::new(text::icon(Icon::Languages));
    if let Some(language) = played {
        atoms.push_right(language.code());
    }
    let menu = ui.menu_button(atoms, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ScrollArea::vertical().show(ui, |ui| {
            shell.ask_if(&ui.add(Button::selectable(played.is_none(), ORIGINAL)), TranslateCommand::Play(None));
            for language in files.iter().map(|file| &file.language) {
                let button = ui.add(Button::selectable(played == Some(language), language.to_string()));
                shell.ask_if(&button, TranslateCommand::Play(Some(language.clone())));
            }
        });
        ui.label(text::small("The timeline and the state keep the game's own words."));
        ui.separator();
        shell.ask_if(&ui.button(Action::Translations.spec().label), Action::Translations);
    });
    let name = format!("Language: {}", played.map_or_else(|| ORIGINAL.to_owned(), ToString::to_string));
    menu.response.accessible_name(&name).on_hover_text(&name);
}
