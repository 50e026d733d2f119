//! Every field of the selected thing, and its uses.

use egui::{DragValue, Label, Response, ScrollArea, Ui};
use smol_str::SmolStr;

use super::editing::{Editing, top};
use super::fields::{id_field, text_field};
use super::{menu, rules};
use crate::engine::edit::{Field, Op, Spot};
use crate::engine::problem::{Problem, words};
use crate::engine::scene::draft::Rect;
use crate::engine::scene::{Draft, Kind, Role};
use crate::ui::actions::Action;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::endings;
use crate::ui::looks::{kind_icon, relation, things_name};
use crate::ui::purpose::Purpose;
use crate::ui::request::Prompt;
use crate::ui::shell::Shell;
use crate::workbench::EditCommand;
use crate::workbench::work::Memo;

const MOST_LINKS: usize = 40;
const MOST_PROBLEMS_PER_FIELD: usize = 3;
/// Finding the field of more problems than this would slow every frame. The list below the editor has them all.
const MOST_PROBLEMS_PLACED: usize = 500;
/// Keys that have no field of their own, whose problems stand under the rules.
const OTHER_KEYS: [&str; 8] =
    ["requires", "effects", "choices", "rooms", "endings", "start", "start_room", "format_version"];

/// What uses the selected thing, and how.
pub type Uses = Memo<(Draft, Spot), Vec<(Role, Spot)>>;

struct Form<'a> {
    editing: Editing<'a>,
    /// The key that is to get the focus.
    jump: Option<SmolStr>,
}

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, editing: Editing<'_>, jump: Option<SmolStr>, known_uses: &mut Uses) {
    if editing.editor.selected_count() > 1 {
        return several(ui, shell, editing);
    }
    header(ui, shell, editing.draft, editing.selection);
    let area = ScrollArea::vertical().id_salt(("form", editing.selection)).auto_shrink(false).content_margin(space::XS);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = space::XS;
        Form { editing, jump }.show(ui, shell);
        if !matches!(editing.selection, Spot::Game | Spot::Hotspot(..) | Spot::Choice(..)) {
            uses(ui, shell, editing, known_uses);
        }
    });
}

fn several(ui: &mut Ui, shell: &mut Shell<'_>, Editing { editor, draft, .. }: Editing<'_>) {
    widgets::section(ui, &format!("{} selected", things_name(draft, &editor.all_selected())));
    widgets::tip(ui, "Click one of them to edit it alone.");
    ui.horizontal_wrapped(|ui| {
        for action in menu::SELECTION_ACTIONS {
            if action != Action::Paste && shell.can(action) {
                shell.ask_if(&widgets::button(ui, action.spec().icon, action.spec().label), action);
            }
        }
    });
}

fn header(ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, spot: Spot) {
    let tools = |ui: &mut Ui| {
        let Some((owner, kind, index)) = spot.parts() else { return };
        ui.spacing_mut().item_spacing.x = 0.0;
        shell.ask_if(&widgets::icon_button(ui, Icon::Trash2, "Delete…"), Action::Delete);
        shell.ask_if(&widgets::icon_button(ui, Icon::CopyPlus, "Duplicate"), Action::Duplicate);
        // The last hotspot is the one on top.
        let [earlier, later] = match kind {
            Kind::Hotspot => [(Icon::SendToBack, "Send backward"), (Icon::BringToFront, "Bring forward")],
            _ => [(Icon::ArrowUp, "Move up"), (Icon::ArrowDown, "Move down")],
        };
        for ((icon, name), to) in [(later, Some(index + 1)), (earlier, index.checked_sub(1))] {
            let to = to.filter(|&to| owner.child(kind, to).is_some_and(|other| draft.id_at(other).is_some()));
            let button = ui.add_enabled_ui(to.is_some(), |ui| widgets::icon_button(ui, icon, name)).inner;
            shell.ask_if(&button, Op::Move(spot, to.unwrap_or(index)));
        }
    };
    widgets::sides(ui, tools, |ui| {
        ui.add_space(space::XS);
        widgets::icon(ui, spot.kind().map_or(Icon::Gamepad2, kind_icon), Palette::of(ui).muted);
        ui.add(Label::new(text::strong(words::capitalised(spot.kind().map_or("game", Kind::editor_noun)))).truncate());
    });
}

impl Form<'_> {
    fn show(&self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let Editing { draft, selection: spot, .. } = self.editing;
        for (field, value) in draft.texts(spot) {
            let key = <&str>::from(field);
            let rows = if matches!(field, Field::Description | Field::Text) { 2 } else { 0 };
            let name =
                if field == Field::BlockedText { "Text when blocked".to_owned() } else { words::capitalised(key) };
            self.entry(ui, &name, &[key], value, |ui| text_field(ui, shell, (spot, field, value), rows, &name));
        }
        let id_keys: &[&str] = if spot == Spot::Game { &["game_id"] } else { &["id", ""] };
        self.entry(ui, "Id", id_keys, "", |ui| id_field(ui, shell, draft, spot));
        rules::logic(ui, shell, draft, spot);
        self.problems(ui, &OTHER_KEYS);

        match spot {
            Spot::Room(room) => {
                ui.label(text::small("Colour and picture"));
                ui.horizontal(|ui| {
                    let mut color = draft.rooms[room].color;
                    if ui.color_edit_button_srgb(&mut color).accessible_name("Colour").changed() {
                        shell.ask(Op::SetColor(spot, color));
                    }
                    shell.ask_if(&widgets::button(ui, Icon::Image, "Backdrop…"), Purpose::Backdrop(spot));
                });
                start_button(ui, shell, draft, spot, "Start the game here");
            }
            Spot::Hotspot(room, index) => {
                let Some(hotspot) = draft.hotspot(room, index) else { return };
                self.entry(ui, "Outcome", &["outcome"], "", |ui| {
                    rules::outcome(ui, shell, draft, spot, &hotspot.outcome)
                });
                self.entry(ui, "Left, top, width and height", &["rect"], "", |ui| rect(ui, shell, spot, hotspot.rect));
            }
            Spot::Ending(index) => self.mark(ui, shell, &draft.endings[index].id),
            Spot::Node(..) => start_button(ui, shell, draft, spot, "Start the conversation here"),
            Spot::Choice(dialogue, node, index) => {
                let next = draft.choice(dialogue, node, index).and_then(|choice| choice.next.as_ref());
                self.entry(ui, "Next line", &["next"], "", |ui| rules::next(ui, shell, draft, spot, next));
            }
            _ => {}
        }
        ui.add_space(space::XS);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(space::S);
            for &kind in spot.holds() {
                let label = format!("New {}", kind.editor_noun());
                shell.ask_if(&widgets::button(ui, Icon::Plus, &label), Prompt::Add(spot, kind));
            }
        });
    }

    fn mark(&self, ui: &mut Ui, shell: &mut Shell<'_>, id: &SmolStr) {
        let game = self.editing.game;
        let mark = game.mark_in_draft(id);
        ui.label(text::small("Win or lose?"));
        endings::switch(ui, shell, id, "This ending", mark);
        if mark.is_none() {
            ui.add(Label::new(text::small(endings::unmarked_remark(game)).color(Palette::of(ui).warning)).wrap());
        }
    }

    /// A field under its title, with its problems under it.
    fn entry(&self, ui: &mut Ui, title: &str, keys: &[&str], value: &str, add: impl FnOnce(&mut Ui) -> Response) {
        ui.label(text::small(title));
        let response = add(ui);
        if self.jump.as_deref().is_some_and(|key| keys.contains(&key)) {
            widgets::focus_and_select(ui, &response, value);
            response.scroll_to_me(None);
        }
        self.problems(ui, keys);
        ui.add_space(space::XS);
    }

    fn problems(&self, ui: &mut Ui, keys: &[&str]) {
        let Editing { game, selection, .. } = self.editing;
        if !game.editing.can_fix_problems() {
            return;
        }
        let is_here = |problem: &&Problem| {
            let Some((spot, key)) = problem.path.as_ref().map(Spot::of_path) else { return false };
            spot == selection && keys.contains(&key.unwrap_or_default())
        };
        let own = game.editing.problems().iter().take(MOST_PROBLEMS_PLACED).filter(is_here);
        for problem in own.take(MOST_PROBLEMS_PER_FIELD) {
            ui.add(Label::new(text::sentence(&problem.message, size::SMALL_TEXT, Palette::of(ui).bad)).wrap());
        }
    }
}

fn start_button(ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, spot: Spot, label: &str) {
    if !draft.is_start(spot) {
        shell.ask_if(&widgets::button(ui, Icon::CirclePlay, label), Op::MakeStart(spot));
    }
}

fn rect(ui: &mut Ui, shell: &mut Shell<'_>, spot: Spot, Rect(mut numbers): Rect) -> Response {
    let all_four = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::XS;
        let mut field = |number: &mut f32, name: &str| {
            ui.add(DragValue::new(number).speed(0.002).max_decimals(3)).accessible_name(name)
        };
        let [left, top, width, height] = &mut numbers;
        field(left, "Left") | field(top, "Top") | field(width, "Width") | field(height, "Height")
    });
    if all_four.inner.changed() {
        shell.ask(Op::SetRect(spot, Rect(numbers)));
    }
    all_four.inner
}

/// What to do about a thing that nothing uses.
fn first_use(spot: Spot) -> &'static str {
    match spot {
        Spot::Room(_) => "No door leads here yet. On the map, drag this room onto another.",
        Spot::Node(..) => "Nothing leads here yet. Pick it as the next line of a choice.",
        Spot::Item(_) | Spot::Flag(_) => "Nothing uses it yet. Add it to the effects of a hotspot or a choice.",
        _ => "Nothing leads here yet. Pick it as the outcome of a hotspot.",
    }
}

/// What changes the thing, what needs it and what leads to it.
fn uses(ui: &mut Ui, shell: &mut Shell<'_>, Editing { draft, selection, .. }: Editing<'_>, known: &mut Uses) {
    let uses = known.get((draft.clone(), selection), || draft.uses_of(selection));
    widgets::section(ui, "Uses");
    if draft.is_start(selection) {
        let whole = selection.owner().kind().map_or("game", Kind::editor_noun);
        ui.label(text::small(format!("The {whole} starts here.")));
    } else if uses.is_empty() {
        ui.label(text::small(first_use(selection)));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for &(role, user) in uses.iter().take(MOST_LINKS) {
        let palette = Palette::of(ui);
        let how = relation(role, selection.kind().unwrap_or(Kind::Room));
        let name = draft.name_at(user);
        let mut row = Row::new(ui, size::ROW, None, || format!("{how} {name}"));
        row.small(how, palette.muted).body(&name, palette.accent);
        row.small(&draft.name_at(top(user)), palette.muted);
        shell.ask_if(&row.response, EditCommand::Select(user));
    }
    widgets::more(ui, uses.len(), MOST_LINKS);
}
