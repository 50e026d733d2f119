//! The text field, kept in step with the editor's text and its selection.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::{Event, EventFilter, Frame, Id, Margin, Panel, Rect, ScrollArea, TextBuffer, TextEdit, Ui, vec2};

use super::buffer::{Buffer, difference};
use super::keys::{Intent, Keys, Situation};
use super::layout::{Layout, prose_font};
use super::options::Options;
use super::{indenting, remarks};
use crate::engine::edit::{Op, Spot};
use crate::engine::scene::placeholder;
use crate::engine::screenplay::{Completions, Line, Names, Outline, Sheet, complete, indent};
use crate::ui::actions::Action;
use crate::ui::design::{Icon, size, space, widgets};
use crate::ui::edit::editing::Editing;
use crate::ui::shell::Shell;
use crate::ui::spelling;
use crate::workbench::EditCommand;
use crate::workbench::work::Memo;

/// For this many seconds after a key, the caret's line counts as unfinished.
const UNFINISHED: f64 = 1.2;
/// Room for a message and a row of buttons, so that the text stays put as they come and go.
const FOOTER_HEIGHT: f32 = 2.0 * size::ROW + space::S;

type Opened = (Arc<Sheet>, Arc<Names>);

#[derive(Default)]
pub struct Script {
    pub wants_focus: bool,
    /// For a version of the editor, and a conversation.
    opened: Memo<(u64, usize), Option<Opened>>,
    dialogue: Option<usize>,
    buffer: Buffer,
    layout: Layout,
    keys: Keys,
    options: Option<Options>,
    /// The editor's selection, and the caret's line, when they were last looked at.
    followed: Option<Spot>,
    line: usize,
    /// The caret, for as long as it is where Enter has put it.
    new_line_at: Option<usize>,
    last_key: f64,
    must_show_caret: bool,
    /// Play waits until the game has the last key.
    wants_to_play: bool,
}

/// What one frame works on.
#[derive(Clone, Copy)]
struct Open<'a> {
    editing: Editing<'a>,
    dialogue: usize,
    sheet: &'a Sheet,
    names: &'a Names,
}

fn field_id() -> Id {
    Id::unique("script")
}

impl Script {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, editing: Editing<'_>, dialogue: usize) {
        let opened = self.opened.get((editing.editor.version(), dialogue), || editing.editor.text_of(dialogue));
        let Some((sheet, names)) = opened.clone() else {
            let advice = "Edit its lines in the graph, or in your own editor after File > Export conversations.";
            return widgets::empty_state(ui, Icon::ScrollText, "This conversation is too long to show as text", advice);
        };
        let open = Open { editing, dialogue, sheet: &sheet, names: &names };
        let has_focus = ui.memory(|memory| memory.has_focus(field_id()));
        self.follow_editor(ui, open, has_focus);
        if self.wants_to_play && !editing.game.editing.is_validating() {
            self.wants_to_play = false;
            shell.ask(Action::PlayFromHere);
        }

        let is_unfinished = self.is_unfinished(ui);
        let least_height = if widgets::is_cramped(ui) { size::ROW } else { FOOTER_HEIGHT };
        let footer = Panel::bottom("script footer").show_separator_line(false).min_size(least_height);
        let footer = footer.frame(Frame::new().inner_margin(Margin { top: space::S as i8, ..Margin::ZERO }));
        let clicked = footer.show(ui, |ui| remarks::footer(ui, sheet.outline(), self.line, is_unfinished)).inner;
        if let Some(intent) = clicked.or_else(|| self.next_key(ui, has_focus)) {
            self.wants_focus = intent != Intent::Escape;
            self.obey(ui, shell, open, intent);
        }
        widgets::card(ui).inner_margin(space::XS).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt(("script", dialogue)).auto_shrink(false).animated(false);
            area.show(ui, |ui| self.field(ui, shell, open));
        });
        self.tell_editor(ui, shell, open);
    }

    /// Takes over a text or a selection that has changed elsewhere, as by undo.
    fn follow_editor(&mut self, ui: &Ui, Open { editing, dialogue, sheet, .. }: Open<'_>, has_focus: bool) {
        let is_another = self.dialogue.replace(dialogue) != Some(dialogue);
        if self.buffer.text != sheet.text() {
            let (_, changed) = difference(&self.buffer.text, sheet.text());
            sheet.text().clone_into(&mut self.buffer.text);
            self.options = None;
            self.new_line_at = None;
            self.put_caret(ui, changed.end);
        }
        let is_new_selection = self.followed.replace(editing.selection) != Some(editing.selection);
        let place = editing.selection.place();
        let is_elsewhere = place.is_some() && place != sheet.place_at(self.buffer.line_number(self.selected(ui).end));
        if is_another || (is_new_selection && is_elsewhere && !has_focus) {
            let line = place.and_then(|place| sheet.line_of(place)).unwrap_or(0);
            self.go_to(ui, line);
        }
    }

    /// Words that the editor filled in are selected, so that typing replaces them.
    fn go_to(&mut self, ui: &Ui, line: usize) {
        let bytes = self.buffer.line_around(self.buffer.end_of_line(line));
        let text = &self.buffer.text[bytes.clone()];
        let words = Line::read(text).words();
        if placeholder::is_placeholder(&text[words.clone()]) {
            self.select(ui, bytes.start + words.start..bytes.start + words.end);
        } else {
            self.put_caret(ui, bytes.end);
        }
    }

    fn next_key(&mut self, ui: &Ui, has_focus: bool) -> Option<Intent> {
        if !has_focus {
            self.keys.forget();
            return None;
        }
        let selected = self.selected(ui);
        let is_on_new_line = selected.is_empty() && self.new_line_at == Some(selected.end);
        self.keys.next(ui, Situation { has_options: self.options.is_some(), is_on_new_line })
    }

    fn obey(&mut self, ui: &Ui, shell: &mut Shell<'_>, open: Open<'_>, intent: Intent) {
        let selected = self.selected(ui);
        let outline = open.sheet.outline();
        match (intent, &mut self.options) {
            (Intent::NewLine, _) => {
                let caret = indenting::new_line(&mut self.buffer, selected);
                let line = self.buffer.line_around(caret);
                self.new_line_at = self.buffer.text[line].trim().is_empty().then_some(caret);
                self.put_caret(ui, caret);
            }
            (Intent::Begin(text), _) => {
                let caret = indenting::begin(&mut self.buffer, selected.end, &text);
                self.new_line_at = None;
                self.put_caret(ui, caret);
            }
            (Intent::Indent, _) => self.shift(ui, selected, indent::one_in),
            (Intent::Outdent, _) => self.shift(ui, selected, indent::one_out),
            (Intent::Accept, _) => self.accept(ui, shell),
            (Intent::NextOption, Some(options)) => options.selected = (options.selected + 1) % options.list.len(),
            (Intent::PreviousOption, Some(options)) => {
                options.selected = options.selected.checked_sub(1).unwrap_or(options.list.len() - 1);
            }
            (Intent::NextOption | Intent::PreviousOption, None) => {}
            (Intent::Escape, Some(_)) => self.options = None,
            (Intent::Escape, None) => ui.memory_mut(|memory| memory.surrender_focus(field_id())),
            (Intent::Create, _) => {
                if let Some((kind, name)) = remarks::missing(outline, self.line) {
                    shell.ask(Op::Declare(kind, name.to_owned()));
                }
            }
            (Intent::NextMistake, _) => self.go_to_mistake(ui, outline),
            // The game doesn't have the caret's line as it stands.
            (Intent::Action(Action::PlayFromHere), _) if open.sheet.is_half_typed() => self.go_to_mistake(ui, outline),
            (Intent::Action(Action::PlayFromHere), _) => {
                self.wants_to_play = shell.can(Action::PlayFromHere);
                ui.ctx().request_repaint();
            }
            (Intent::Action(action), _) if shell.can(action) => shell.ask(action),
            (Intent::Action(_), _) => {}
        }
    }

    fn go_to_mistake(&mut self, ui: &Ui, outline: &Outline) {
        if let Some(line) = remarks::next_mistake(outline, self.line) {
            self.put_caret(ui, self.buffer.end_of_line(line));
        }
    }

    fn shift(&mut self, ui: &Ui, selected: Range<usize>, change: fn(usize) -> usize) {
        let selected = indenting::shift(&mut self.buffer, selected, change);
        self.new_line_at = None;
        self.select(ui, selected);
    }

    fn accept(&mut self, ui: &Ui, shell: &mut Shell<'_>) {
        let Some(Options { bytes, list, selected, .. }) = self.options.take() else { return };
        let option = &list[selected];
        if let Some(kind) = option.creates {
            shell.ask(Op::Declare(kind, option.name.clone()));
        }
        let caret = self.buffer.replace(bytes, &option.text);
        self.put_caret(ui, caret);
    }

    fn field(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, open: Open<'_>) {
        self.buffer.is_cutting = ui.input(|input| input.events.contains(&Event::Cut));
        let selected = self.selected(ui);
        let margin = Margin { left: remarks::GUTTER as i8, ..Margin::symmetric(space::M as i8, space::S as i8) };
        let layout = &mut self.layout;
        let mut lay_out =
            |ui: &Ui, text: &dyn TextBuffer, width: f32| layout.galley(ui, text.as_str(), width.min(size::MEASURE));
        let field = TextEdit::multiline(&mut self.buffer)
            .id(field_id())
            .font(prose_font())
            .frame(Frame::new().inner_margin(margin))
            .event_filter(EventFilter { tab: true, escape: true, horizontal_arrows: true, vertical_arrows: true })
            .desired_width(f32::INFINITY)
            .min_size(vec2(0.0, ui.clip_rect().height() - space::S))
            .layouter(&mut lay_out)
            .show(ui);
        self.buffer.is_cutting = false;
        field.response.response.clone().accessible_name("Conversation text");
        if std::mem::take(&mut self.wants_focus) && !field.response.has_focus() {
            field.response.request_focus();
            // A field without the focus drops its selection.
            self.select(ui, selected);
        }
        self.check_spelling(ui, shell, &field);

        let caret = self.selected(ui).end;
        let line = self.buffer.line_number(caret);
        let column = caret - self.buffer.line_around(caret).start;
        let origin = field.galley_pos;
        if std::mem::take(&mut self.must_show_caret)
            && let Some(rect) = self.layout.caret(line, column)
        {
            ui.scroll_to_rect(rect.translate(origin.to_vec2()).expand2(vec2(0.0, size::ROW)), None);
        }
        self.layout.first_in_view = self.layout.lines_between(ui.clip_rect().top() - origin.y, 0.0).start;
        let is_unfinished = self.is_unfinished(ui) || !self.buffer.splices.is_empty();
        remarks::paint(ui, &self.layout, origin, open.sheet.outline(), is_unfinished.then_some(line));
        self.complete(ui, shell, open, &field, caret);
    }

    fn check_spelling(&mut self, ui: &Ui, shell: &mut Shell<'_>, field: &TextEditOutput) {
        let mut corrected = self.buffer.text.clone();
        if spelling::check_field(ui, shell, field, &mut corrected, |line| Line::read(line).words()) {
            let (old, new) = difference(&self.buffer.text, &corrected);
            self.buffer.replace(old, &corrected[new]);
        }
    }

    /// The list opens on typing, and closes when the caret or the focus goes elsewhere.
    fn complete(&mut self, ui: &Ui, shell: &mut Shell<'_>, open: Open<'_>, field: &TextEditOutput, caret: usize) {
        if !self.buffer.splices.is_empty() {
            let line = self.buffer.line_around(caret);
            let found = complete(
                &self.buffer.text[line.clone()],
                caret - line.start,
                open.sheet.outline(),
                open.names,
                open.editing.draft,
            );
            let rect = self.options.as_ref().map_or(Rect::NOTHING, |options| options.rect);
            self.options = found.map(|Completions { bytes, options: list }| Options {
                bytes: line.start + bytes.start..line.start + bytes.end,
                caret,
                list,
                selected: 0,
                rect,
            });
        }
        let Some(options) = &mut self.options else { return };
        let is_pointed_at = ui.input(|input| input.pointer.interact_pos()).is_some_and(|at| options.rect.contains(at));
        if options.caret != caret || !(field.response.has_focus() || is_pointed_at) {
            self.options = None;
            return;
        }
        let column = options.bytes.start - self.buffer.line_around(caret).start;
        let Some(word) = self.layout.caret(self.buffer.line_number(caret), column) else { return };
        if options.show(ui, word.translate(field.galley_pos.to_vec2())) {
            self.accept(ui, shell);
            field.response.request_focus();
        }
    }

    fn tell_editor(&mut self, ui: &Ui, shell: &mut Shell<'_>, Open { dialogue, sheet, .. }: Open<'_>) {
        let line = self.buffer.line_number(self.selected(ui).end);
        let has_moved = std::mem::replace(&mut self.line, line) != line;
        let splices = std::mem::take(&mut self.buffer.splices);
        if !splices.is_empty() {
            self.last_key = ui.input(|input| input.time);
        }
        // Making the missing flag mends a text without touching it.
        let is_mended = sheet.is_half_typed() && !sheet.outline().has_mistakes();
        if !splices.is_empty() || is_mended {
            shell.ask(EditCommand::Write { dialogue, splices, line });
        } else if has_moved
            && ui.memory(|memory| memory.has_focus(field_id()))
            && let Some(place) = sheet.place_at(line)
        {
            shell.ask(EditCommand::Select(Spot::in_dialogue(dialogue, place)));
        }
    }

    fn is_unfinished(&self, ui: &Ui) -> bool {
        let time_left = self.last_key + UNFINISHED - ui.input(|input| input.time);
        if time_left > 0.0 {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(time_left));
        }
        time_left > 0.0 || self.options.is_some()
    }

    /// In bytes.
    fn selected(&self, ui: &Ui) -> Range<usize> {
        let range = TextEditState::load(ui.ctx(), field_id()).and_then(|state| state.cursor.char_range());
        let [start, end] = range.unwrap_or_default().sorted_cursors();
        self.buffer.byte_of(start.index)..self.buffer.byte_of(end.index)
    }

    fn put_caret(&mut self, ui: &Ui, byte: usize) {
        self.select(ui, byte..byte);
    }

    fn select(&mut self, ui: &Ui, bytes: Range<usize>) {
        let cursor = |byte: usize| CCursor::new(self.buffer.text[..byte].chars().count());
        let mut state = TextEditState::load(ui.ctx(), field_id()).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(cursor(bytes.start), cursor(bytes.end))));
        state.store(ui.ctx(), field_id());
        self.must_show_caret = true;
    }
}
