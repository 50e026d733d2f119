//! The menu of an underlined word: suggestions, and adding it to the word list.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{Button, Id, Key, KeyboardShortcut, Modifiers, Popup, Pos2, Response, SetOpenCommand, Ui};

use super::underlines::{Mark, caret_byte};
use crate::ui::design::{Icon, space, text, widgets};
use crate::ui::shell::Shell;
use crate::workbench::{Spelling, SpellingCommand};

const SHORTCUT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Period);
const WIDTH: f32 = 190.0;

#[derive(Clone)]
struct OpenMenu {
    word: String,
    bytes: Range<usize>,
    position: Pos2,
    /// Until its first entry has been given the focus.
    wants_focus: bool,
}

/// Returns whether a suggestion has changed `typed`.
pub fn show(
    ui: &Ui,
    shell: &mut Shell<'_>,
    spelling: &Spelling,
    field: &TextEditOutput,
    marks: &[Mark],
    typed: &mut String,
) -> bool {
    let id = field.response.id.with("spelling menu");
    let opened = asked_for(ui, field, marks).and_then(|mark| OpenMenu::of(mark, typed));
    let opening = opened.is_some().then_some(SetOpenCommand::Bool(true));
    let Some(mut menu) = opened.or_else(|| ui.data(|data| data.get_temp::<OpenMenu>(id))) else { return false };
    if !spelling.is_suggesting_for(&menu.word) {
        shell.ask(SpellingCommand::Suggest(menu.word.clone()));
    }

    let mut picked = None;
    if typed.get(menu.bytes.clone()) == Some(&menu.word) {
        // Keys are for the menu now, even before it has anything to pick.
        field.response.surrender_focus();
        let popup = Popup::menu(&field.response).id(id).open_memory(opening).at_position(menu.position);
        picked = popup.show(|ui| menu.entries(ui, shell, spelling)).and_then(|shown| shown.inner);
    } else {
        Popup::close_id(ui.ctx(), id);
    }
    if Popup::is_id_open(ui.ctx(), id) {
        ui.data_mut(|data| data.insert_temp(id, menu));
        return false;
    }

    ui.data_mut(|data| data.remove::<OpenMenu>(id));
    if ui.input(|input| !input.pointer.any_click()) || picked.is_some() {
        field.response.request_focus();
    }
    let Some(picked) = picked else { return false };
    typed.replace_range(menu.bytes.clone(), &picked);
    put_caret(ui, field.response.id, typed[..menu.bytes.start + picked.len()].chars().count());
    true
}

/// The word under a right-click. For the key, it is the last one that starts before the caret, or else the first.
fn asked_for<'a>(ui: &Ui, field: &TextEditOutput, marks: &'a [Mark]) -> Option<&'a Mark> {
    if field.response.secondary_clicked() {
        let pointer = field.response.interact_pointer_pos()?;
        return marks.iter().find(|mark| mark.rects.iter().any(|rect| rect.expand(space::XS).contains(pointer)));
    }
    if !field.response.has_focus() || !ui.input_mut(|input| input.consume_shortcut(&SHORTCUT)) {
        return None;
    }
    let caret = caret_byte(field)?;
    marks.iter().rfind(|mark| mark.bytes.start <= caret).or(marks.first())
}

fn put_caret(ui: &Ui, field: Id, index: usize) {
    if let Some(mut state) = egui::TextEdit::load_state(ui.ctx(), field) {
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(index))));
        state.store(ui.ctx(), field);
    }
}

impl OpenMenu {
    fn of(mark: &Mark, typed: &str) -> Option<Self> {
        Some(Self {
            word: typed.get(mark.bytes.clone())?.to_owned(),
            bytes: mark.bytes.clone(),
            position: mark.rects.last()?.expand2(egui::vec2(0.0, space::XS)).left_bottom(),
            wants_focus: true,
        })
    }

    /// Returns the suggestion that was picked.
    fn entries(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, spelling: &Spelling) -> Option<String> {
        ui.set_min_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.x = space::S;
        let Some(suggestions) = spelling.suggestions(&self.word) else {
            widgets::waiting(ui, "Looking for suggestions…");
            return None;
        };
        let mut picked = None;
        for suggestion in suggestions {
            if self.entry(ui, Button::new(text::strong(suggestion)), &format!("Change to {suggestion}")).clicked() {
                picked = Some(suggestion.clone());
            }
        }
        if suggestions.is_empty() {
            ui.add_enabled(false, Button::new("No suggestions"));
        }
        ui.separator();
        let label = "Add to the word list";
        if self.entry(ui, Button::new((text::icon(Icon::BookPlus).weak(), label)), label).clicked() {
            shell.ask(SpellingCommand::AddWord(self.word.clone()));
        }
        picked
    }

    fn entry(&mut self, ui: &mut Ui, button: Button<'_>, name: &str) -> Response {
        let response = ui.add(button).accessible_name(name);
        if self.wants_focus && !ui.is_sizing_pass() {
            response.request_focus();
            self.wants_focus = false;
        }
        if response.clicked() {
            ui.close();
        }
        response
    }
}
