//! The list of findings, and the selected one in full.

mod conversation;
mod details;
mod entries;
mod outline;
mod rows;

use egui::{Rect, ScrollArea, Ui, UiBuilder, vec2};

use self::entries::{Cause, Entries, Entry, Extent};
use self::outline::{Folds, Group, Line, Outline};
use crate::engine::edit::Spot;
use crate::engine::proof::Finding;
use crate::engine::scene::{EndingIx, Ix, RoomIx, Scene, Step, Thing};
use crate::ui::conversation::ConversationView;
use crate::ui::design::{Icon, widgets};
use crate::ui::shell::Shell;
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{OpenGame, Proved, Tone};

/// A shorter list needs no filter.
const FEWEST_TO_FILTER: usize = 10;

#[derive(Default)]
pub struct Findings {
    listing: Memo<Option<Shared<Proved>>, Shared<Entries>>,
    entries: Shared<Entries>,
    outlining: Memo<(Shared<Entries>, String, Folds), Shared<Outline>>,
    filter: String,
    folds: Folds,
    selected: Option<usize>,
    /// What the user last picked. It is selected again in the next proof.
    picked: Option<(Cause, Option<Thing>)>,
    wants_scroll: bool,
    conversation: ConversationView,
    /// Whether the user has asked for the map in place of the selected finding's conversation.
    pub prefers_map: bool,
}

impl Findings {
    pub fn refresh(&mut self, game: &OpenGame, scene: &Scene) {
        let entries = self.listing.get(game.proving.proved().cloned(), || Shared::new(Entries::of(game, scene)));
        if *entries != self.entries {
            self.entries = entries.clone();
            let picked = self.entries.all.iter().position(|entry| Some(entry.key()) == self.picked);
            self.selected = picked.or(self.outline().first_entry());
        }
    }

    pub fn tone_of(&self, room: RoomIx) -> Option<Tone> {
        self.entries.tones.get(&Spot::Room(room.index())).copied()
    }

    pub fn selected_room(&self) -> Option<RoomIx> {
        self.selection()?.room
    }

    /// Selects the room's next finding, if it has one.
    pub fn select_in(&mut self, room: RoomIx) -> bool {
        self.select_next(|entry| entry.marked.contains(&Spot::Room(room.index())))
    }

    /// Selects the finding that says why the ending can't be reached, if there is one.
    pub fn select_for(&mut self, ending: EndingIx) -> bool {
        self.select_next(|entry| entry.marked.contains(&Spot::Ending(ending.index())))
    }

    pub fn has_selection(&self) -> bool {
        self.selection().is_some()
    }

    pub fn is_in_conversation(&self) -> bool {
        self.selection().is_some_and(|entry| conversation::card_of(entry.spot).is_some())
    }

    /// Shows the conversation that the selected finding is in.
    pub fn show_conversation(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene) {
        let Some(selected) = self.selection().map(|entry| entry.spot) else { return };
        if let Some(picked) = conversation::show(ui, shell, &mut self.conversation, scene, &self.entries, selected) {
            // A line stands for its choices too.
            self.select_next(|entry| entry.marked.contains(&picked) || entry.spot.owner() == picked);
        }
    }

    pub fn select_trap(&mut self, trap: Step) {
        self.select_next(|entry| entry.finding == Some(Finding::DeadEnd(trap)));
    }

    /// Brings it into view, whatever was filtered or folded.
    fn select_next(&mut self, is_wanted: impl Fn(&Entry) -> bool) -> bool {
        let entries = self.entries.clone();
        let start = self.selected.map_or(0, |selected| selected + 1);
        let mut in_turn = (start..entries.all.len()).chain(0..start);
        let Some(index) = in_turn.find(|&index| is_wanted(&entries.all[index])) else { return false };
        let entry = &entries.all[index];
        self.select(index);
        self.folds.extend([(Group::Cause(entry.cause), false), (Group::place_of(entry), false)]);
        if self.outline().line_of(index).is_none() {
            self.filter.clear();
        }
        self.wants_scroll = true;
        true
    }

    fn select(&mut self, index: usize) {
        self.selected = Some(index);
        self.picked = self.selection().map(Entry::key);
        self.prefers_map = false;
    }

    fn selection(&self) -> Option<&Entry> {
        self.entries.all.get(self.selected?)
    }

    fn outline(&mut self) -> Shared<Outline> {
        let inputs = (self.entries.clone(), self.filter.clone(), self.folds.clone());
        self.outlining.get(inputs, || Shared::new(Outline::of(&self.entries, &self.filter, &self.folds))).clone()
    }

    /// Returns the room of a finding that has just been picked.
    pub fn list(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) -> Option<RoomIx> {
        let all = &self.entries.all;
        if all.is_empty() {
            let (icon, title, advice) = nothing_found(self.entries.extent);
            widgets::empty_state(ui, icon, title, advice);
            return None;
        }
        if all[0].cause.tone() == Tone::Plain {
            let (icon, title, advice) = nothing_found(self.entries.extent);
            widgets::note(ui, icon, ui.visuals().weak_text_color(), &format!("{title}. {advice}"));
        }
        let has_filter = all.len() >= FEWEST_TO_FILTER || !self.filter.is_empty();
        if has_filter && widgets::field(ui, &mut self.filter, Icon::Search, "Filter findings", f32::INFINITY).changed()
        {
            self.folds.clear();
        }
        let outline = self.outline();
        if outline.lines.is_empty() {
            widgets::empty_state(ui, Icon::SearchX, "No finding has those words", "Try a room, a name or an item.");
            return None;
        }
        let before = self.selected;
        let area = ScrollArea::vertical().id_salt("findings").auto_shrink(false);
        area.show_viewport(ui, |ui, in_view| self.lines(ui, shell, &outline, in_view));
        if self.selected == before { None } else { self.selected_room() }
    }

    fn lines(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, outline: &Outline, in_view: Rect) {
        let (id, whole) = ui.allocate_space(vec2(ui.available_width(), outline.top(outline.lines.len())));
        let rect_of = |line: usize| {
            Rect::from_x_y_ranges(
                whole.x_range(),
                whole.top() + outline.top(line)..=whole.top() + outline.bottoms[line],
            )
        };
        if std::mem::take(&mut self.wants_scroll)
            && let Some(line) = self.selected.and_then(|selected| outline.line_of(selected))
        {
            ui.scroll_to_rect(rect_of(line), Some(egui::Align::Center));
        }
        let line_at = |y: f32| outline.bottoms.partition_point(|&bottom| bottom <= y);
        // One more at each end, for Tab to move on to.
        let first = line_at(in_view.top()).saturating_sub(1);
        let last = line_at(in_view.bottom()) + 1;
        for line in first..outline.lines.len().min(last + 1) {
            let mut ui = ui.new_child(UiBuilder::new().scope_id(id.with(line)).max_rect(rect_of(line)));
            match outline.lines[line] {
                Line::Heading(ref heading) => {
                    if rows::heading(&mut ui, shell, heading).clicked() {
                        self.folds.insert(heading.group, !heading.is_folded);
                    }
                }
                Line::Entry { index, is_divided } => {
                    let row = rows::entry(&mut ui, &self.entries.all[index], self.selected == Some(index), is_divided);
                    if widgets::is_picked(&row) {
                        self.select(index);
                    }
                }
            }
        }
    }

    pub fn details_panel(&self, ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene) {
        if let (Some(entry), Some(game)) = (self.selection(), shell.bench.game()) {
            details::panel(ui, shell, game, scene, entry);
        }
    }

    pub fn details(&self, ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene) {
        if let (Some(entry), Some(game)) = (self.selection(), shell.bench.game()) {
            details::show(ui, shell, game, scene, entry);
        }
    }
}

/// What is said when there is no finding, or only notes.
fn nothing_found(extent: Extent) -> (Icon, &'static str, &'static str) {
    match extent {
        Extent::Everything => {
            (Icon::ShieldCheck, "Nothing to fix", "Every room, line, item and ending can be reached.")
        }
        Extent::StillLooking => (Icon::Hourglass, "Nothing found so far", "The proof is still running."),
        Extent::CutShort => {
            (Icon::CircleQuestionMark, "Nothing found", "The proof was cut short, so it may have missed something.")
        }
    }
}
