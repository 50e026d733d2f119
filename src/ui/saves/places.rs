//! Above the table: where its saves come from, and the files there that were passed over.

use egui::{ScrollArea, Ui, vec2};

use crate::engine::problem::words;
use crate::jobs::inspect::player::Runs;
use crate::jobs::inspect::saves::PassedOver;
use crate::store::disk;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, Place, SavesCommand};

const LONGEST_FOLDER_NAME: usize = 30;
const MOST_FOLDER_PROBLEMS: usize = 2;
/// How many files that were passed over are seen without scrolling.
const ROWS_IN_SIGHT: f32 = 4.5;

#[derive(Default)]
pub struct Places {
    shows_passed_over: bool,
}

impl Places {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        let passed_over = &game.saves.table().passed_over;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(space::XS, 0.0);
            folders(ui, shell, game);
            if !passed_over.is_empty() {
                let label = format!("Passed over: {}", words::count(passed_over.len(), "file"));
                self.shows_passed_over ^=
                    widgets::tab(ui, self.shows_passed_over, Some(Icon::EyeOff), &label).clicked();
            }
        });
        if self.shows_passed_over && !passed_over.is_empty() {
            list(ui, passed_over);
        }
        opened_runs(ui, shell, game);
        for problem in game.saves.folder_problems().iter().take(MOST_FOLDER_PROBLEMS) {
            let folder = problem.file.as_deref().map(text::short_path).unwrap_or_default();
            let sentence = format!("{folder} can't be listed. {}", problem.message);
            widgets::note(ui, Icon::FolderX, Palette::of(ui).warning, &sentence);
        }
    }
}

fn folders(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    ui.label(text::small(format!("Watching {}", text::short_path(game.slots.slot().folder()))));
    for folder in game.saves.folders() {
        let name = disk::file_name(folder);
        let button = widgets::tab(ui, false, Some(Icon::X), &words::clip(&name, LONGEST_FOLDER_NAME))
            .accessible_name(format!("Stop watching {name}"))
            .on_hover_text(format!("Stop watching {}", folder.display()));
        shell.ask_if(&button, SavesCommand::Unwatch(folder.clone()));
    }
    if game.saves.has_opened_files() {
        let button = widgets::tab(ui, false, Some(Icon::X), "Opened files").on_hover_text("Take them off the table");
        shell.ask_if(&button, SavesCommand::CloseOpened);
    }
}

fn list(ui: &mut Ui, files: &[PassedOver]) {
    let palette = Palette::of(ui);
    let height = size::ROW * ROWS_IN_SIGHT.min(files.len() as f32);
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        widgets::rows(ui, ScrollArea::vertical().id_salt("passed over"), size::ROW, files.len(), |ui, index| {
            let PassedOver { path, why } = &files[index];
            let name = disk::file_name(path);
            let mut row = Row::inert(ui, size::ROW, None, || format!("Passed over {name}: {why}"));
            row.body(&name, palette.text);
            row.small(&why.to_string(), palette.muted);
        });
    });
}

/// For a single opened save, the inspector has this choice.
fn opened_runs(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let has_several = game.saves.table().rows.iter().rev().nth(1).is_some_and(|row| row.place == Place::Opened);
    if !has_several || game.decisions().releases.is_empty() {
        return;
    }
    let was_own = *game.saves.opened_runs() == Runs::OwnRelease;
    let mut is_own = was_own;
    ui.horizontal(|ui| {
        ui.label(text::muted("Opened saves are judged"));
        widgets::segmented(ui, &mut is_own, &[(true, "In their own release"), (false, "In the open scene")]);
    });
    if is_own != was_own {
        shell.ask(SavesCommand::OpenedSavesRun(if is_own { Runs::OwnRelease } else { Runs::OpenScene }));
    }
}
