//! Every save, in a table that sorts and filters.

use std::sync::Arc;

use egui::{ScrollArea, Sense, Ui, WidgetInfo};

use super::{progress_look, status_look};
use crate::engine::problem::words;
use crate::engine::scene::Fingerprint;
use crate::engine::triage::Tally;
use crate::store::disk;
use crate::ui::actions::Action;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, Place, SaveRow, SaveTable, SavesCommand};

const COLUMNS: [&str; 6] = ["File", "Status", "Progress", "Release", "Room", "Save's and scene's fingerprint"];
const HEIGHT: f32 = size::ROW + space::XS;
const MOST_VALUES: usize = 6;

#[derive(Clone, PartialEq, Eq)]
struct Query {
    filter: String,
    /// One of the counted values.
    only: Option<String>,
    column: usize,
    is_reversed: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self { filter: String::new(), only: None, column: 1, is_reversed: false }
    }
}

#[derive(Default)]
pub struct Table {
    query: Query,
    shows_counts: bool,
    order: Vec<usize>,
    counts: Vec<(&'static str, Vec<(String, usize)>)>,
    made_for: Option<(Arc<SaveTable>, Query)>,
}

fn fingerprint(row: &SaveRow) -> &str {
    row.reading.header.as_ref().map_or("", |header| Fingerprint::shorten(&header.fingerprint))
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
        let rows = &game.saves().rows;
        if rows.is_empty() {
            let advice = "Press F5 to save the game that you are playing. To look at a player's save, drop it here or paste its text.";
            return widgets::empty_state(ui, Icon::Files, "No saves yet", advice);
        }
        let tools = |ui: &mut Ui| {
            shell.action_button(ui, Action::ExportSaves, true);
            self.shows_counts ^= widgets::tab(ui, self.shows_counts, Some(Icon::ChartBar), "Counts").clicked();
            ui.label(text::muted(words::count(self.order.len(), "save")));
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
        self.query.only.take_if(|_| !self.shows_counts);
        if self.shows_counts && game.are_verdicts_current() {
            self.count_chips(ui);
        }
        self.header(ui);
        if self.made_for.as_ref().is_none_or(|(table, query)| !Arc::ptr_eq(table, game.saves()) || *query != self.query)
        {
            self.arrange(game.saves());
            ui.ctx().request_repaint();
        }
        widgets::rows(ui, ScrollArea::vertical().id_salt("saves"), HEIGHT, self.order.len(), |ui, index| {
            row(ui, shell, game, &rows[self.order[index]])
        });
    }

    fn count_chips(&mut self, ui: &mut Ui) {
        for (title, values) in self.counts.iter().filter(|(_, values)| !values.is_empty()) {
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
        let (palette, mut header) = (Palette::of(ui), Row::inert(ui, size::ROW, None, || "Columns".to_owned()));
        for (column, (mut cell, title)) in
            columns(&mut header).into_iter().zip(COLUMNS).enumerate().filter(|(_, (it, _))| it.free_width() > 0.0)
        {
            let button = ui.interact(cell.free_rect(), header.response.id.with(column), Sense::click());
            button.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Sort by {title}")));
            widgets::focus_ring(ui, &button);
            cell.text(title, text::small_font(), if button.hovered() { palette.text } else { palette.muted });
            if column == self.query.column {
                cell.indent(-space::XS)
                    .icon(if self.query.is_reversed { Icon::ChevronUp } else { Icon::ChevronDown }, palette.muted);
            }
            if button.clicked() {
                (self.query.is_reversed, self.query.column) =
                    (column == self.query.column && !self.query.is_reversed, column);
            }
        }
    }

    fn arrange(&mut self, table: &Arc<SaveTable>) {
        let (rows, blank, filter) = (&table.rows, Tally::default(), self.query.filter.trim().to_lowercase());
        let tally = |index: usize| rows[index].judged.as_ref().map_or(&blank, |(_, tally)| tally);
        let passes = |&index: &usize| {
            let it = tally(index);
            let values = [&*it.status, &it.progress, &it.release, &it.room, it.cause];
            let holds = |value: &str| value.to_lowercase().contains(&filter);
            self.query.only.as_deref().is_none_or(|only| values.contains(&only))
                && (filter.is_empty()
                    || values.into_iter().any(holds)
                    || holds(&rows[index].source.relative.to_string_lossy()))
        };
        self.order = (0..rows.len()).filter(passes).collect();
        let verdict = |index: usize| rows[index].judged.as_ref().map(|(verdict, _)| verdict);
        match self.query.column {
            0 => self.order.sort_by_key(|&index| rows[index].source.relative.as_os_str()),
            1 => self.order.sort_by_key(|&index| verdict(index).map(|it| (it.status, it.progress))),
            2 => self.order.sort_by_key(|&index| verdict(index).map(|it| it.progress)),
            3 => self.order.sort_by_key(|&index| &tally(index).release),
            4 => self.order.sort_by_key(|&index| &tally(index).room),
            _ => self.order.sort_by_key(|&index| fingerprint(&rows[index])),
        }
        if self.query.is_reversed {
            self.order.reverse();
        }
        if self.made_for.as_ref().is_none_or(|(known, _)| !Arc::ptr_eq(known, table)) {
            let top = |values: Vec<(&str, usize)>| {
                values.into_iter().take(MOST_VALUES).map(|(it, count)| (it.to_owned(), count)).collect()
            };
            self.counts = Tally::counts((0..rows.len()).map(tally))
                .into_iter()
                .map(|(title, values)| (title, top(values)))
                .collect();
        }
        // The last table may be held only here, and freeing thousands of rows would hold up a frame.
        let last = self.made_for.replace((table.clone(), self.query.clone()));
        rayon::spawn(move || drop(last));
    }
}

/// The folders that the table shows.
fn places(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(space::XS, 0.0);
        ui.label(text::small(format!("Watching {}", text::short_path(game.slot().folder()))));
        for folder in game.folders() {
            let name = disk::file_name(folder);
            let button = widgets::tab(ui, false, Some(Icon::X), &words::clip(&name, 30))
                .accessible_name(format!("Stop watching {name}"));
            shell.ask_if(
                &button.on_hover_text(format!("Stop watching {}", folder.display())),
                SavesCommand::Unwatch(folder.clone()),
            );
        }
        if game.saves().rows.last().is_some_and(|row| row.place == Place::Opened) {
            shell.ask_if(
                &widgets::tab(ui, false, Some(Icon::X), "Opened files").on_hover_text("Take them off the table"),
                SavesCommand::CloseOpened,
            );
        }
    });
    for problem in game.folder_problems().iter().take(2) {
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
    let (palette, judged, path) = (Palette::of(ui), game.judged(save), &save.source.path);
    let (tone, icon, label) = status_look(judged.map(|(verdict, _)| verdict));
    let (name, was) = (disk::file_name(path), fingerprint(save));
    let (name, is) = (words::clip(&name, 200), game.scene().map_or("", |scene| scene.fingerprint().short()));
    let is_selected = game.inspected().is_some_and(|source| source.path == *path);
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
    if let Some((verdict, tally)) = judged {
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
