//! What clicks on a thing do wherever it is shown: they select it, or open the menu for all that is selected.

use egui::{Button, Context, Id, Key, Modifiers, Popup, Response, SetOpenCommand, Ui};

use super::editing::Editing;
use crate::engine::edit::{Op, Selecting, Spot};
use crate::engine::scene::Kind;
use crate::ui::actions::Action;
use crate::ui::design::{Icon, text};
use crate::ui::request::{Maker, Prompt, Request};
use crate::ui::shell::Shell;
use crate::workbench::EditCommand;

/// The menu scrolls if it would be higher than this share of the window.
const MOST_OF_THE_WINDOW: f32 = 0.85;
/// Where it opens for the keyboard, in shares of the window: beside the outline.
const PLACE_FOR_KEYS: [f32; 2] = [0.2, 0.15];

pub const SELECTION_ACTIONS: [Action; 6] =
    [Action::Cut, Action::Copy, Action::Paste, Action::Duplicate, Action::MoveTo, Action::Delete];

/// How the things around the one that is clicked are arranged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arranged {
    /// Shift selects all up to it.
    InList,
    /// Shift adds it, as Ctrl does.
    Freely,
}

/// `response` is that of the thing, or of a canvas on which the pointer is over it.
pub fn respond(response: &Response, shell: &mut Shell<'_>, editing: Editing<'_>, spot: Spot, arranged: Arranged) {
    let modifiers = response.ctx.input(|input| input.modifiers);
    if response.secondary_clicked() {
        if !editing.editor.is_selected(spot) {
            shell.ask(EditCommand::Select(spot));
        }
        response.ctx.data_mut(|data| data.insert_temp(menu_id(), IsWanted));
    } else if response.clicked() && modifiers.shift && arranged == Arranged::InList {
        shell.ask(EditCommand::SelectMore(Selecting::UpTo(spot)));
    } else if response.clicked() && (modifiers.shift || modifiers.command) {
        shell.ask(EditCommand::SelectMore(Selecting::Toggle(spot)));
    } else if response.double_clicked() && editing.selection == spot {
        shell.ask(edit_text(spot));
    } else if response.clicked() {
        shell.ask(EditCommand::Select(spot));
    }
}

/// For a graph that is about to fill the rest of `ui`, and selects what is clicked by itself. Returns whether the menu
/// opens.
pub fn open_on_right_click(ui: &Ui) -> bool {
    let is_clicked = ui.input(|input| input.pointer.secondary_clicked())
        && ui.rect_contains_pointer(ui.available_rect_before_wrap());
    if is_clicked {
        ui.data_mut(|data| data.insert_temp(menu_id(), IsWanted));
    }
    is_clicked
}

/// Puts the focus in the text that the thing is known by.
pub fn edit_text(spot: Spot) -> Request {
    let key = match spot {
        Spot::Game => "title",
        Spot::Room(_) | Spot::Item(_) => "name",
        Spot::Hotspot(..) => "label",
        Spot::Node(..) | Spot::Choice(..) | Spot::Ending(_) => "text",
        Spot::Dialogue(_) | Spot::Flag(_) => "id",
    };
    Request::Edit(spot, Some(key.into()))
}

/// Left for [`show`] by a right click.
#[derive(Clone, Default)]
struct IsWanted;

fn menu_id() -> Id {
    Id::unique("the editor's context menu")
}

/// There is one menu for the whole workspace, since selecting a thing may move the widget that was clicked.
pub fn show(ui: &Ui, shell: &mut Shell<'_>, editing: Editing<'_>) {
    let is_clicked = ui.data_mut(|data| data.remove_temp::<IsWanted>(menu_id())).is_some();
    let is_keyed = is_asked_for_by_key(ui.ctx());
    let command = (is_clicked || is_keyed).then_some(SetOpenCommand::Bool(true));
    let popup = Popup::menu(&ui.response()).id(menu_id()).open_memory(command);
    let is_by_mouse = is_clicked || (!is_keyed && Popup::position_of_id(ui.ctx(), menu_id()).is_some());
    let place = ui.ctx().content_rect().lerp_inside(PLACE_FOR_KEYS);
    let popup = if is_by_mouse { popup.at_pointer_fixed() } else { popup.at_position(place) };
    popup.show(|ui| {
        let height = ui.ctx().content_rect().height() * MOST_OF_THE_WINDOW;
        egui::ScrollArea::vertical().min_scrolled_height(height).show(ui, |ui| {
            if !is_by_mouse {
                keep_focus_inside(ui);
            }
            items(ui, shell, editing);
        })
    });
}

/// Gives the focus to the widget that comes next, unless one of the menu has it.
fn keep_focus_inside(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    if focused.is_none_or(|widget| widget.layer_id != ui.layer_id()) {
        ui.memory_mut(|memory| memory.request_focus(ui.next_auto_id()));
    }
}

fn is_asked_for_by_key(ctx: &Context) -> bool {
    !ctx.text_edit_focused() && ctx.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::F10))
}

fn items(ui: &mut Ui, shell: &mut Shell<'_>, Editing { editor, draft, selection, .. }: Editing<'_>) {
    let is_single = editor.selected_count() == 1;
    for action in SELECTION_ACTIONS {
        if shell.can(action) {
            shell.menu_item(ui, action);
        }
    }
    if let Spot::Hotspot(room, _) = selection
        && is_single
    {
        ui.separator();
        let last = draft.spots(Spot::Room(room), Kind::Hotspot).count().saturating_sub(1);
        item(ui, shell, Icon::BringToFront, "Bring to front", Op::Move(selection, last));
        item(ui, shell, Icon::SendToBack, "Send to back", Op::Move(selection, 0));
    }
    if is_single && !selection.holds().is_empty() {
        ui.separator();
        additions(ui, shell, selection);
    }
    if is_single && selection != Spot::Game {
        ui.separator();
        shell.menu_item(ui, Action::PlayFromHere);
    }
}

/// All that can be added to `owner`.
pub fn additions(ui: &mut Ui, shell: &mut Shell<'_>, owner: Spot) {
    for &kind in owner.holds() {
        item(ui, shell, Icon::Plus, &format!("New {}…", kind.editor_noun()), Prompt::Add(owner, kind));
    }
    if let Spot::Room(_) = owner {
        for maker in Maker::ALL {
            shell.menu_item(ui, maker.action());
        }
    }
}

fn item(ui: &mut Ui, shell: &mut Shell<'_>, icon: Icon, label: &str, request: impl Into<Request>) {
    Shell::set_menu_style(ui);
    if ui.add(Button::new((text::icon(icon).weak(), label))).accessible_name(label).clicked() {
        shell.ask(request);
        ui.close();
    }
}
