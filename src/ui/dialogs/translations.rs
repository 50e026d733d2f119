//! The game's languages: how far each has come, and adding one.

use egui::{Context, Label, Rect, Ui, vec2};

use crate::engine::problem::Problem;
use crate::engine::translation::{Language, Progress};
use crate::jobs::translate::Standing;
use crate::store::disk;
use crate::store::project::TranslationFile;
use crate::ui::design::modal::{is_entered, modal};
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::request::{Request, Workspace};
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, Tone, TranslateCommand};

const WIDTH: f32 = size::DIALOG * 1.2;
const BAR_HEIGHT: f32 = 6.0;

/// Returns whether it stays open. `typed` is the language that is about to be added.
pub(super) fn show(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame, typed: &mut String) -> bool {
    if !game.translating.is_open() {
        shell.ask(TranslateCommand::Open);
    }
    let is_open = modal(ctx, "Translations", WIDTH, |ui| {
        ui.label(text::muted(
            "Each language is a file beside the scene, which a translator fills in with a tool such as Poedit. \
             Translations cost no save, and the published page offers them.",
        ));
        for file in game.translating.files() {
            widgets::card(ui).show(ui, |ui| language(ui, shell, file, game.translating.standing(&file.language)));
        }
        offer_refresh(ui, shell, game);
        add_language(ui, shell, typed);
    });
    if !is_open {
        shell.ask(TranslateCommand::Close);
    }
    is_open
}

fn language(ui: &mut Ui, shell: &mut Shell<'_>, file: &TranslationFile, standing: Option<&Result<Standing, Problem>>) {
    let name = file.language.to_string();
    let actions = |ui: &mut Ui| {
        if widgets::button(ui, Icon::Play, "Play").accessible_name(format!("Play in {name}")).clicked() {
            shell.ask(TranslateCommand::Play(Some(file.language.clone())));
            shell.ask(Workspace::Play);
            ui.close();
        }
        let open =
            widgets::button(ui, Icon::FilePen, "Open the file").accessible_name(format!("Open the file of {name}"));
        shell.ask_if(&open, Request::Launch(file.path.clone()));
    };
    widgets::sides(ui, actions, |ui| {
        ui.label(text::strong(&name));
        ui.add(Label::new(text::mono(format!("translations/{}", disk::file_name(&file.path)))).truncate());
    });
    match standing {
        None => widgets::waiting(ui, "Counting…"),
        Some(Ok(Standing { progress, .. })) => {
            bar(ui, *progress);
            let advice =
                if progress.stale > 0 { " A stale one isn't shown until the translator has checked it." } else { "" };
            ui.label(text::small(format!("{}.{advice}", progress.summary())));
        }
        Some(Err(problem)) => {
            let place = problem.position.as_ref().map(|at| format!(" at line {}", at.line)).unwrap_or_default();
            widgets::toned(ui, Tone::Bad, &format!("The file can't be read{place}. {}", problem.message));
        }
    }
}

/// What is translated, and then what is stale.
fn bar(ui: &mut Ui, progress: Progress) {
    let palette = Palette::of(ui);
    let (_, track) = ui.allocate_space(vec2(ui.available_width(), BAR_HEIGHT));
    let parts = [
        (progress.total(), palette.border),
        (progress.translated + progress.stale, palette.warning),
        (progress.translated, palette.good),
    ];
    for (count, color) in parts {
        let width = track.width() * count as f32 / progress.total() as f32;
        ui.painter().rect_filled(Rect::from_min_size(track.min, vec2(width, BAR_HEIGHT)), BAR_HEIGHT / 2.0, color);
    }
}

fn offer_refresh(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let is_behind = |language: &&Language| matches!(game.translating.standing(language), Some(Ok(it)) if it.is_behind);
    let languages = game.translating.files().iter().map(|file| &file.language);
    let behind: Vec<Language> = languages.filter(is_behind).cloned().collect();
    if behind.is_empty() {
        return;
    }
    let refresh = |ui: &mut Ui| {
        shell.ask_if(
            &widgets::primary_button(ui, Icon::RefreshCw, "Update the files"),
            TranslateCommand::Refresh(behind),
        );
    };
    widgets::sides(ui, refresh, |ui| ui.label("The game has changed since the files were written."));
}

fn add_language(ui: &mut Ui, shell: &mut Shell<'_>, typed: &mut String) {
    ui.add_space(space::XS);
    ui.label(text::strong("Add a language"));
    let language = Language::typed(typed);
    let mut is_clicked = false;
    let add = |ui: &mut Ui| {
        is_clicked = ui.add_enabled_ui(language.is_ok(), |ui| widgets::button(ui, Icon::Plus, "Add")).inner.clicked();
    };
    let field = |ui: &mut Ui| {
        widgets::field(ui, typed, Icon::Languages, "Its name or code, such as German or pt_BR", f32::INFINITY)
    };
    let field = widgets::sides(ui, add, field).inner;
    let is_confirmed = is_entered(ui, &field, typed) || is_clicked;
    ui.label(text::small(match &language {
        Ok(language) => format!("{language} goes in translations/{}.po.", language.code()),
        Err(_) => "A code has a few letters, and perhaps a country: fr, ja, pt_BR, zh_TW.".to_owned(),
    }));
    if is_confirmed && let Ok(language) = Language::typed(typed) {
        shell.ask(TranslateCommand::Refresh(vec![language]));
        typed.clear();
    }
}
