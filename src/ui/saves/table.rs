//! Every save, in a table that sorts and filters.

use egui::{ScrollArea, Sense, Ui, WidgetInfo};

use super::order::{COLUMNS, Column, Query, fingerprint};
use crate::engine::problem::words;
use crate::engine::triage::{Tally, Verdict};
use crate::store::disk;
use crate::ui::actions::Action;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::looks::{progress_look, status_look};
use crate::ui::shell::Shell;
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{OpenGame, Place, SaveRow, SaveTable, SavesCommand, Verdicts};

const HEIGHT: f32 = size::ROW + space::XS;
const MOST_VALUES: usize = 6;
const COUNT_TITLE_WIDTH: f32 = 64.0;
/// With less room than this for both, the filter needs that of the number of saves.
const ROOM_FOR_NUMBER: f32 = 200.0;
const LONGEST_VALUE: usize = 24;
const LONGEST_FILE_NAME: usize = 200;

/// A column's width, and how wide the table has to be for it to show.
struct Width {
    column: f32,
    from: f32,
}

const STATUS: Width = Width { column: 112.0, from: 0.0 };
const PROGRESS: Width = Width { column: 104.0, from: 380.0 };
const RELEASE: Width = Width { column: 96.0, from: 560.0 };
const ROOM: Width = Width { column: 170.0, from: 720.0 };
const FINGERPRINTS: Width = Width { column: 180.0, from: 660.0 };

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

/// Where room is short the fingerprints, if they are wanted, go before the release and the room.
fn columns(row: &mut Row, shows_fingerprints: bool) -> [Row; 6] {
    let table = row.free_width();
    let fingerprints = if shows_fingerprints && table >= FINGERPRINTS.from { FINGERPRINTS.column } else { 0.0 };
    let fit = |width: Width| if table - fingerprints >= width.from { width.column } else { 0.0 };
    let fingerprints = row.column(fingerprints);
    let room = row.column(fit(ROOM));
    let release = row.column(fit(RELEASE));
    let progress = row.column(fit(PROGRESS));
    let status = row.column(fit(STATUS));
    let _gap = row.column(space::S);
    [row.column(row.free_width()), status, progress, release, room, fingerprints]
}

impl Table {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, shows_fingerprints: bool) {
        if let Some(failure) = game.saves.failure() {
            widgets::toned(ui, failure.tone, &failure.text);
        }
        let rows = &game.saves.table().rows;
        if rows.is_empty() {
            let advice = "Press F5 to save the game that you are playing. To look at a player's save, drop it here or \
                          paste its text.";
            return widgets::empty_state(ui, Icon::Files, "No saves yet", advice);
        }
        let shown = self.order(game).len();
        let tools = |ui: &mut Ui| {
            shell.action_button(ui, Action::ExportSaves, true);
            self.shows_counts ^= widgets::tab(ui, self.shows_counts, Some(Icon::ChartBar), "Counts").clicked();
            if ui.available_width() >= ROOM_FOR_NUMBER {
                ui.label(text::muted(words::count(shown, "save")));
            }
        };
        let hint = "Filter by file, status, release or room";
        widgets::sides(ui, tools, |ui| widgets::field(ui, &mut self.query.filter, Icon::Search, hint, f32::INFINITY));
        if !self.shows_counts {
            self.query.only = None;
        } else if let Some(verdicts) = game.saves.verdicts() {
            self.count_chips(ui, verdicts);
        }
        self.header(ui, shown, shows_fingerprints);
        let order = self.order(game);
        if order.len() != shown {
            // The number above the table is a frame behind the filter.
            ui.ctx().request_repaint();
        }
        if order.is_empty() {
            let advice = "Try part of a file's name, a status such as Stuck, a release or a room.";
            return widgets::empty_state(ui, Icon::SearchX, "No save matches", advice);
        }
        widgets::rows(ui, ScrollArea::vertical().id_salt("saves"), HEIGHT, order.len(), |ui, index| {
            row(ui, shell, game, &rows[order[index]], shows_fingerprints);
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
                ui.add_sized([COUNT_TITLE_WIDTH, size::ROW], egui::Label::new(text::small(*title)));
                for (value, count) in values {
                    let is_on = self.query.only.as_ref() == Some(value);
                    let label = format!("{} {}", words::clip(value, LONGEST_VALUE), words::number(*count));
                    if widgets::tab(ui, is_on, None, &label).clicked() {
                        self.query.only = (!is_on).then(|| value.clone());
                    }
                }
            });
            ui.add_space(-space::S);
        }
    }

    fn header(&mut self, ui: &mut Ui, rows: usize, shows_fingerprints: bool) {
        let mut header = Row::inert(ui, size::ROW, None, || "Columns".to_owned());
        if rows as f32 * HEIGHT > ui.available_height() {
            let _above_the_scroll_bar = header.column(size::SCROLL_BAR);
        }
        for (cell, (column, title)) in columns(&mut header, shows_fingerprints).into_iter().zip(COLUMNS) {
            if cell.free_width() > 0.0 {
                self.heading(ui, cell, column, title);
            }
        }
    }

    fn heading(&mut self, ui: &mut Ui, mut cell: Row, column: Column, title: &str) {
        let palette = Palette::of(ui);
        let button = ui.interact(
            cell.free_rect().translate(egui::vec2(-space::XS, 0.0)),
            cell.response.id.with(title),
            Sense::click(),
        );
        button.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Sort by {title}")));
        cell.small(title, if button.hovered() { palette.text } else { palette.muted });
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

/// The inspected save has the inspector's own verdict, so that the two can't disagree.
fn verdict_of<'a>(game: &'a OpenGame, save: &SaveRow, is_selected: bool) -> Option<&'a Verdict> {
    if is_selected { Some(&game.inspecting.inspection()?.ticket.sent.verdict) } else { game.saves.verdict(save) }
}

fn row(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, save: &SaveRow, shows_fingerprints: bool) {
    let palette = Palette::of(ui);
    let path = &save.source.path;
    let is_selected = game.inspecting.source().is_some_and(|source| source.path == *path);
    let verdict = verdict_of(game, save, is_selected);
    let (tone, icon, label) = status_look(verdict);
    let name = words::clip(&disk::file_name(path), LONGEST_FILE_NAME).into_owned();
    let own = fingerprint(save);
    let scenes = game.scene().map_or("", |scene| scene.fingerprint().short());
    let accessible_name = || {
        let fingerprints =
            if shows_fingerprints { format!(", fingerprint {own}, scene {scenes}") } else { String::new() };
        format!("{name}: {label}{fingerprints}")
    };
    let mut row = Row::new(ui, HEIGHT, is_selected.then_some(palette.accent_wash), accessible_name);
    let [mut file, mut status, mut progress, mut release, mut room, prints] = columns(&mut row, shows_fingerprints);

    file.body(&name, palette.text);
    file.small(&words::clip(&place_of(game, save), LONGEST_VALUE), palette.muted);
    let (ink, _) = palette.tone(tone);
    status.icon(icon, ink).body(label, ink);
    if let Some((tone, icon, label)) = verdict.and_then(|verdict| verdict.progress).map(progress_look)
        && progress.free_width() > 0.0
    {
        let (ink, _) = palette.tone(tone);
        progress.icon(icon, ink).body(label, palette.text);
    }
    if let Some(judged) = game.saves.judged(save) {
        release.body(&words::clip(&judged.tally.release, LONGEST_VALUE), palette.muted);
        room.body(&judged.tally.room, palette.muted);
    }
    if shows_fingerprints && !own.is_empty() {
        compare_fingerprints(prints, own, scenes, palette);
    }
    shell.ask_if(&row.response, SavesCommand::Inspect(path.clone()));
}

/// What tells the save from others of its name.
fn place_of(game: &OpenGame, save: &SaveRow) -> String {
    let path = &save.source.path;
    match save.place {
        Place::Own if game.slot_path().as_ref() == Some(path) => "the slot".to_owned(),
        Place::Own => String::new(),
        Place::Watched | Place::Opened => path.parent().map(disk::file_name).unwrap_or_default().into_owned(),
    }
}

fn compare_fingerprints(mut cell: Row, own: &str, scenes: &str, palette: &Palette) {
    let (sign, ink) = if own == scenes { ("=", palette.muted) } else { ("≠", palette.warning) };
    cell.text(&words::clip(own, scenes.len()), text::mono_font(), ink);
    cell.text(sign, text::mono_font(), ink);
    cell.text(scenes, text::mono_font(), palette.muted);
}
