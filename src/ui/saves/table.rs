//! Every save, in a table that sorts and filters.

use egui::{ScrollArea, Sense, Ui, WidgetInfo};

use super::order::{COLUMNS, Column, Query, fingerprint};
use crate::engine::problem::words;
use crate::ui::looks::{progress_look, status_look};

use crate::engine::triage::Tally;
use crate::store::disk;
use crate::ui::actions::Action;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::shell::Shell;
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{Judged, OpenGame, Place, SaveRow, SaveTable, SavesCommand, Verdicts};

const HEIGHT: f32 = size::ROW + space::XS;
const MOST_VALUES: usize = 6;

/// The commonest values of each column, under its title.
type Counts = Vec<(&'static str, Vec<(String, usize)>)>;

#[derive(Default)]
pub struct Table {
    query: Query,
    shows_counts: bool,
    order: Memo<OrderInputs, Vec<usize>>,
    counts: Memo<Shared<Verdicts>, Counts>,
}

#[derive(PartialEq)]
struct OrderInputs {
    table: Shared<SaveTable>,
    verdicts: Option<Shared<Verdicts>>,
    query: Query,
}

fn columns(row: &mut Row) -> [Row; 6] {
    let width = row.free_width();
    let from = |least: f32, column: f32| if width >= least { column } else { 0.0 };
    let (prints, room, release) =
        (row.column(from(660.0, 180.0)), row.column(from(900.0, 170.0)), row.column(from(740.0, 80.0)));
    let (progress, status) = (row.column(from(380.0, 104.0)), row.column(112.0));
    [row.column(row.free_width() - space::S), status, progress, release, room, prints]
}

impl Table {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        places(ui, shell, game);
        if let Some(failure) = game.saves.failure() {
            widgets::toned(ui, failure.tone, &failure.text);
        }
        let rows = &game.saves.table().rows;
        if rows.is_empty() {
            let advice = "Press F5 to save the game that you are playing. To look at a player's save, drop it here or paste its text.";
            return widgets::empty_state(ui, Icon::Files, "No saves yet", advice);
        }
        let shown = self.order(game).len();
        let tools = |ui: &mut Ui| {
            shell.action_button(ui, Action::ExportSaves, true);
            self.shows_counts ^= widgets::tab(ui, self.shows_counts, Some(Icon::ChartBar), "Counts").clicked();
            ui.label(text::muted(words::count(shown, "save")));
        };
        widgets::sides(ui, tools, |ui| {
            widgets::field(
                ui,
                &mut self.query.filter,
                Icon::Search,
                "Filter by file, status, release or room",
                f32::INFINITY,
            )
        });
        if !self.shows_counts {
            self.query.only = None;
        } else if let Some(verdicts) = game.saves.verdicts() {
            self.count_chips(ui, verdicts);
        }
        self.header(ui);
        let order = self.order(game);
        if order.len() != shown {
            // The number above the table is a frame behind the filter.
            ui.ctx().request_repaint();
        }
        widgets::rows(ui, ScrollArea::vertical().id_salt("saves"), HEIGHT, order.len(), |ui, index| {
            row(ui, shell, game, &rows[order[index]]);
        });
    }

    fn order(&mut self, game: &OpenGame) -> &[usize] {
        let saves = &game.saves;
        let inputs = OrderInputs {
            table: saves.table().clone(),
            verdicts: saves.verdicts().cloned(),
            query: self.query.clone(),
        };
        self.order.get(inputs, || self.query.order(saves))
    }

    fn count_chips(&mut self, ui: &mut Ui, verdicts: &Shared<Verdicts>) {
        let counts = self.counts.get(verdicts.clone(), || count(verdicts));
        for (title, values) in counts.iter().filter(|(_, values)| !values.is_empty()) {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
                ui.add_sized([64.0, size::ROW], egui::Label::new(text::small(*title)));
                for (value, count) in values {
                    let is_on = self.query.only.as_ref() == Some(value);
                    if widgets::tab(ui, is_on, None, &format!("{} {}", words::clip(value, 24), words::number(*count)))
                        .clicked()
                    {
                        self.query.only = (!is_on).then(|| value.clone());
                    }
                }
            });
            ui.add_space(-space::S);
        }
    }

    fn header(&mut self, ui: &mut Ui) {
        let mut header = Row::inert(ui, size::ROW, None, || "Columns".to_owned());
        for (cell, (column, title)) in columns(&mut header).into_iter().zip(COLUMNS) {
            if cell.free_width() > 0.0 {
                self.heading(ui, cell, column, title);
            }
        }
    }

    fn heading(&mut self, ui: &mut Ui, mut cell: Row, column: Column, title: &str) {
        let palette = Palette::of(ui);
        let button = ui.interact(cell.free_rect(), cell.response.id.with(title), Sense::click());
        button.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Sort by {title}")));
        widgets::focus_ring(ui, &button);
        cell.text(title, text::small_font(), if button.hovered() { palette.text } else { palette.muted });
        if column == self.query.column {
            let arrow = if self.query.is_reversed { Icon::ChevronUp } else { Icon::ChevronDown };
            cell.indent(-space::XS).icon(arrow, palette.muted);
        }
        if button.clicked() {
            self.query.sort_by(column);
        }
    }
}

fn count(verdicts: &Verdicts) -> Counts {
    let mut counts = Counts::new();
    for (title, values) in Tally::counts(verdicts.tallies()) {
        let commonest = values.into_iter().take(MOST_VALUES).map(|(value, count)| (value.to_owned(), count));
        counts.push((title, commonest.collect()));
    }
    counts
}

/// The folders that the table shows.
fn places(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(space::XS, 0.0);
        ui.label(text::small(format!("Watching {}", text::short_path(game.slots.slot().folder()))));
        for folder in game.saves.folders() {
            let name = disk::file_name(folder);
            let button = widgets::tab(ui, false, Some(Icon::X), &words::clip(&name, 30))
                .accessible_name(format!("Stop watching {name}"));
            shell.ask_if(
                &button.on_hover_text(format!("Stop watching {}", folder.display())),
                SavesCommand::Unwatch(folder.clone()),
            );
        }
        if game.saves.table().rows.last().is_some_and(|row| row.place == Place::Opened) {
            shell.ask_if(
                &widgets::tab(ui, false, Some(Icon::X), "Opened files").on_hover_text("Take them off the table"),
                SavesCommand::CloseOpened,
            );
        }
    });
    for problem in game.saves.folder_problems().iter().take(2) {
        let folder = problem.file.as_deref().map(text::short_path).unwrap_or_default();
        widgets::note(
            ui,
            Icon::FolderX,
            Palette::of(ui).warning,
            &format!("{folder} can't be listed. {}", problem.message),
        );
    }
}

fn row(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, save: &SaveRow) {
    let (palette, judged, path) = (Palette::of(ui), game.saves.judged(save), &save.source.path);
    let (tone, icon, label) = status_look(judged.map(|judged| &judged.verdict));
    let (name, was) = (disk::file_name(path), fingerprint(save));
    let (name, is) = (words::clip(&name, 200), game.scene().map_or("", |scene| scene.fingerprint().short()));
    let is_selected = game.inspecting.source().is_some_and(|source| source.path == *path);
    let mut row = Row::new(ui, HEIGHT, is_selected.then_some(palette.accent_wash), || {
        format!("{name}: {label}, fingerprint {was}, scene {is}")
    });
    let [mut file, mut status, mut progress, mut release, mut room, mut prints] = columns(&mut row);
    let place = match save.place {
        Place::Own if game.slot_path().as_ref() == Some(path) => "the slot".into(),
        Place::Own => "".into(),
        _ => path.parent().map(disk::file_name).unwrap_or_default(),
    };
    file.text(&name, text::body_font(), palette.text).text(&words::clip(&place, 40), text::small_font(), palette.muted);
    status.icon(icon, palette.tone(tone).0).text(label, text::body_font(), palette.tone(tone).0);
    if let Some(Judged { verdict, tally }) = judged {
        if let Some((tone, icon, label)) = verdict.progress.filter(|_| progress.free_width() > 0.0).map(progress_look) {
            progress.icon(icon, palette.tone(tone).0).text(label, text::body_font(), palette.text);
        }
        release.text(
            &words::clip(if tally.release == was { "" } else { &tally.release }, 30),
            text::body_font(),
            palette.muted,
        );
        room.text(&tally.room, text::body_font(), palette.muted);
    }
    if !was.is_empty() {
        let ink = if was == is { palette.muted } else { palette.warning };
        prints
            .text(&words::clip(was, 8), text::mono_font(), ink)
            .text(if was == is { "=" } else { "≠" }, text::mono_font(), ink)
            .text(is, text::mono_font(), palette.muted);
    }
    shell.ask_if(&row.response, SavesCommand::Inspect(path.clone()));
}
