//! Text fields that edit the draft as they are typed in.

use egui::{Id, Key, Margin, PointerButton, Response, TextEdit, Ui};

use crate::engine::edit::{Field, Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, placeholder};
use crate::ui::design::{Icon, text, widgets};
use crate::ui::shell::Shell;
use crate::ui::spelling;

/// Laying out more than this for every key would make typing lag, so it is only done on request.
const LONGEST_AT_ONCE: usize = 20_000;

/// A field for one text, which is several lines tall if `rows` says so. `name` is for a screen reader.
pub fn text_field(
    ui: &mut Ui,
    shell: &mut Shell<'_>,
    (spot, field, value): (Spot, Field, &str),
    rows: usize,
    name: &str,
) -> Response {
    let id = ui.scope_id().with((spot, field));
    let is_wanted = ui.data(|data| data.get_temp(id.with("is wanted"))).unwrap_or(false);
    if value.len() > LONGEST_AT_ONCE && !is_wanted {
        let button = widgets::button(ui, Icon::Pencil, &format!("Edit all {}", words::count(value.len(), "byte")));
        if button.clicked() {
            ui.data_mut(|data| data.insert_temp(id.with("is wanted"), true));
        }
        return button;
    }
    let mut typed = value.to_owned();
    // One line would drop the line breaks that the text already has.
    let edit = if rows > 0 || value.contains('\n') {
        TextEdit::multiline(&mut typed).desired_rows(rows.max(1))
    } else {
        TextEdit::singleline(&mut typed)
    };
    let output = edit.id(id).margin(Margin::symmetric(8, 5)).desired_width(f32::INFINITY).show(ui);
    let is_corrected = spelling::check_field(ui, shell, &output, &mut typed, spelling::whole_line);
    let response = output.response.response.accessible_name(name);
    if response.changed() || is_corrected {
        shell.ask(Op::SetText(spot, field, typed.into()));
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    // A click puts the cursor down after the field has got the focus.
    if (response.gained_focus() || response.clicked_by(PointerButton::Primary))
        && !response.changed()
        && placeholder::is_placeholder(value)
    {
        widgets::focus_and_select(ui, &response, value);
    }
    response
}

/// The id, which only changes once it is whole, since every reference follows it.
pub fn id_field(ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, spot: Spot) -> Response {
    let current = draft.id_at(spot).map_or("", |id| id);
    let id = Id::unique("id field").with(spot);
    let mut typed: String =
        ui.data(|data| data.get_temp(id)).unwrap_or_else(|| words::clip(current, LONGEST_AT_ONCE).into_owned());
    let edit = TextEdit::singleline(&mut typed).id(id).font(text::mono_font()).margin(Margin::symmetric(8, 5));
    let response = ui.add(edit.desired_width(f32::INFINITY)).accessible_name("Id");
    let was_typed_in = ui.data(|data| data.get_temp::<String>(id)).is_some();
    if response.lost_focus() && was_typed_in && !ui.input(|input| input.key_pressed(Key::Escape)) {
        shell.ask(Op::Rename(spot, typed.trim().into()));
    }
    if !response.has_focus() {
        ui.data_mut(|data| data.remove::<String>(id));
    } else if response.changed() || was_typed_in {
        ui.data_mut(|data| data.insert_temp(id, typed));
        ui.label(text::small("Enter renames it everywhere."));
    }
    response
}
