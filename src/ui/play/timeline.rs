//! The steps of the current branch, and what each changed.

use egui::{Label, Rect, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::timeline_rows::{Line, Lines};
use crate::engine::playtest::{Action as Happening, BlockedClick, RestoreKind, Run};
use crate::engine::problem::words;
use crate::engine::scene::Kind;
use crate::ui::actions::Action;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::work::Memo;
use crate::workbench::{OpenGame, PlayCommand};

const MENU: [Action; 6] = [
    Action::Bookmark,
    Action::NextBranch,
    Action::SavePlaythrough,
    Action::OpenScript,
    Action::ExportTranscript,
    Action::ClearTimeline,
];

const MOST_CHANGES: usize = 4;
/// Of the button that switches between branches, and of the icon and numbers in it.
const BRANCH_BUTTON_WIDTH: f32 = 58.0;
const BRANCH_LABEL_WIDTH: f32 = 44.0;

#[derive(Default)]
pub struct Timeline {
    query: String,
    only_bookmarks: bool,
    /// What passes the search, for a version of the run.
    lines: Memo<(u64, String, bool), Lines>,
    /// The last line of the current step, when the list was last scrolled to it.
    scrolled_to: Option<usize>,
    offset: f32,
}

impl Timeline {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        game: &OpenGame,
        run: &Run,
        title: impl FnOnce(&mut Ui),
    ) {
        self.header(ui, shell, run, title);
        if let Some(position) = game.playing.left_at() {
            let button =
                widgets::primary_button(ui, Icon::History, &format!("Continue at step {}", words::number(position)));
            shell.ask_if(
                &button.on_hover_text("Go to where you were when this game was last open"),
                PlayCommand::Continue,
            );
        }
        if let Some((position, why)) = run.breaks().first() {
            let sentence = format!("Step {position} no longer works. {why}");
            ui.add(Label::new(text::sentence(&sentence, size::SMALL_TEXT, Palette::of(ui).bad)).wrap());
        }

        let is_searching = !self.query.trim().is_empty() || self.only_bookmarks;
        let is_kept = |&at: &usize| !self.only_bookmarks || run.entry(at).note.is_some();
        let search = || run.search(&self.query).into_iter().filter(is_kept).collect();
        let inputs = (run.version(), self.query.clone(), self.only_bookmarks);
        let lines = self.lines.get(inputs, || Lines::of(run, is_searching.then(search)));
        if lines.count() == 0 {
            return widgets::empty_state(ui, Icon::SearchX, "No step matches", "B bookmarks the current step.");
        }
        let mut area = ScrollArea::vertical().id_salt("timeline");
        let first_line = lines.line_of(run.position());
        let last_line = first_line + run.blocked_at(run.position()).len();
        if !is_searching && self.scrolled_to != Some(last_line) {
            self.scrolled_to = Some(last_line);
            let top = first_line as f32 * size::TALL_ROW;
            let lowest = (last_line + 2) as f32 * size::TALL_ROW - ui.available_height();
            area = area.vertical_scroll_offset(self.offset.max(lowest).min(top).max(0.0));
        }
        self.offset = widgets::rows_at(ui, area, size::TALL_ROW, lines.count(), |ui, index| match lines.get(index) {
            Line::Step(position) => row(ui, shell, run, position),
            Line::Blocked { position, click } => {
                blocked_row(ui, shell, run, position, &run.blocked_at(position)[click])
            }
        });
    }

    fn header(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, title: impl FnOnce(&mut Ui)) {
        let tools = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let more = widgets::icon_button(ui, Icon::Ellipsis, "More about the timeline");
            egui::Popup::menu(&more).show(|ui| {
                for action in MENU {
                    shell.menu_item(ui, action);
                }
            });
            shell.ask_if(&widgets::icon_button(ui, Icon::Redo2, "Step forward"), PlayCommand::Redo);
            shell.ask_if(&widgets::icon_button(ui, Icon::Undo2, "Step back"), PlayCommand::Undo);
        };
        widgets::sides(ui, tools, |ui| {
            title(ui);
            if run.is_edited() {
                let mark = Label::new(text::small("edited").color(Palette::of(ui).warning)).truncate();
                ui.add(mark)
                    .on_hover_text("The state was changed by hand or by an edit, so play alone may not get here.");
            }
        });
        let bookmarks = |ui: &mut Ui| {
            let icon = if self.only_bookmarks { Icon::BookmarkCheck } else { Icon::Bookmark };
            if widgets::icon_button(ui, icon, "Only bookmarks").clicked() {
                self.only_bookmarks = !self.only_bookmarks;
            }
        };
        widgets::sides(ui, bookmarks, |ui| {
            widgets::field(ui, &mut self.query, Icon::Search, "Search the steps", f32::INFINITY)
        });
    }
}

fn row(ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, position: usize) {
    let palette = Palette::of(ui);
    let entry = run.entry(position);
    let title = run.title(position);
    let is_current = position == run.position();
    let why_broken = run.breaks().iter().find(|(at, _)| *at == position).map(|(_, why)| why.as_str());
    let wash = is_current.then_some(palette.accent_wash);
    let mut row = Row::new(ui, size::TALL_ROW, wash, || format!("Step {position}: {title}"));
    if why_broken.is_some() {
        row.icon(Icon::OctagonX, palette.bad);
    } else if entry.note.is_some() {
        row.icon(Icon::BookmarkCheck, palette.accent);
    } else {
        row.icon(icon_of(&entry.action), if is_current { palette.accent } else { palette.muted });
    }

    let [mut upper, mut lower] = row.lines();
    let is_played = position <= run.position() && run.room_at(position).is_some();
    upper.small_right(&words::number(position), palette.muted);
    upper.body(&title, if is_played { palette.text } else { palette.muted });
    branch_button(ui, shell, &mut lower, run, position);
    lower.small(&words::clip(entry.note.as_deref().unwrap_or_default(), 80), palette.accent);
    changes(&mut lower, palette, run, position);

    let response = row.response.on_hover_ui(|ui| {
        ui.label(text::strong(&*title));
        if let Some(note) = &entry.note {
            ui.label(egui::RichText::new(&**note).color(palette.accent));
        }
        for shown in why_broken.into_iter().chain(run.shown(position)) {
            ui.label(words::clip(shown, 500));
        }
    });
    shell.ask_if(&response, PlayCommand::GoTo(position));
}

/// A click goes to the step after which it was tried, and shows what the hotspot lacked there.
fn blocked_row(ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, position: usize, click: &BlockedClick) {
    let palette = Palette::of(ui);
    let title = run.blocked_title(click);
    let outcome = click.outcome();
    let mut row = Row::new(ui, size::TALL_ROW, None, || format!("{outcome} after step {position}: {title}"));
    let [mut upper, mut lower] = row.indent(space::M).icon(Icon::Ban, palette.warning).lines();
    upper.body(&title, palette.muted);
    lower.small(&outcome, palette.warning);
    if row.response.on_hover_text("Click to see what it lacked.").clicked() {
        shell.ask(PlayCommand::GoTo(position));
        if let Some(hotspot) = run.scene().find_thing(Kind::Hotspot, &click.id) {
            shell.ask(Request::Show(hotspot));
        }
    }
}

fn icon_of(happening: &Happening) -> Icon {
    match happening {
        Happening::New => Icon::Sparkle,
        Happening::Click(_) => Icon::MousePointerClick,
        Happening::Choose(_) => Icon::MessageSquare,
        Happening::Restore(restore) if matches!(restore.kind, RestoreKind::Edit | RestoreKind::Carried) => Icon::Wrench,
        Happening::Restore(_) | Happening::Withheld => Icon::ArchiveRestore,
    }
}

/// At the end of `line`, where play went more than one way.
fn branch_button(ui: &Ui, shell: &mut Shell<'_>, line: &mut Row, run: &Run, position: usize) {
    let (number, all @ 2..) = run.branches(position) else { return };
    let corner = line.response.rect.max;
    let place = Rect::from_min_max(corner - vec2(BRANCH_BUTTON_WIDTH, size::ROW), corner);
    let button = ui.interact(place, line.response.id.with("branch"), Sense::click());
    button.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Branch {number} of {all}")));

    let accent = Palette::of(ui).accent;
    let mut label = line.column(BRANCH_LABEL_WIDTH);
    label.icon(Icon::GitBranch, accent).indent(-space::XS).small(&format!("{number}/{all}"), accent);
    let tip = "Play went another way from here too. Click for the next branch.";
    shell.ask_if(&button.on_hover_text(tip), PlayCommand::NextBranch(position));
}

/// The items and flags that the step changed, or else its room.
fn changes(line: &mut Row, palette: &Palette, run: &Run, position: usize) {
    let switched: Vec<_> = run.switched(position).take(MOST_CHANGES).collect();
    for (change, on) in &switched {
        line.small(change, if *on { palette.good } else { palette.bad });
    }
    if switched.is_empty() {
        let room = run.room_at(position).map(|room| run.scene().name(room));
        line.small(room.as_deref().unwrap_or("Can't be played"), palette.muted);
    }
}
