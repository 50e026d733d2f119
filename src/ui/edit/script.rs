//! A conversation from top to bottom, to read and to edit from the keyboard.

use egui::{Label, Rect, ScrollArea, Ui, vec2};

use super::editing::Editing;
use super::fields::text_field;
use super::rules;
use crate::engine::edit::{Field, Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::Kind;
use crate::engine::scene::draft::Node;
use crate::ui::conversation::cards::rule_signs;
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::shell::Shell;
use crate::workbench::EditCommand;

/// The height of a line that hasn't been laid out yet.
const GUESS: f32 = 190.0;
/// Lines this near to the view are laid out too, so that Tab can reach them.
const MARGIN: f32 = 300.0;
const MOST_CHOICES: usize = 200;
/// How much of a line's width the speaker gets, and the text of a choice.
const SPEAKER_SHARE: f32 = 0.4;
const CHOICE_SHARE: f32 = 0.62;

#[derive(Default)]
pub struct Script {
    heights: Vec<f32>,
    followed: Spot,
    /// Set once a line or choice has been added, whose text is to get the focus.
    is_adding: bool,
}

impl Script {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, editing: Editing<'_>, dialogue: usize) {
        let Some(source) = editing.draft.dialogues.get(dialogue) else { return };
        self.heights.resize(source.nodes.len(), GUESS);
        let selected =
            if matches!(editing.selection, Spot::Choice(..)) { editing.selection.owner() } else { editing.selection };
        let has_moved = self.followed != selected;
        self.followed = selected;
        let wants_focus = std::mem::take(&mut self.is_adding);
        ScrollArea::vertical().id_salt(("script", dialogue)).auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(size::MEASURE) - space::S);
            for (index, node) in source.nodes.iter().enumerate() {
                let spot = Spot::Node(dialogue, index);
                let top = ui.cursor().top();
                let place = Rect::from_min_size(ui.cursor().min, vec2(1.0, self.heights[index]));
                if spot == selected && has_moved && !ui.is_rect_visible(place) {
                    ui.scroll_to_rect(place, None);
                }
                if spot != selected && !ui.is_rect_visible(place.expand(MARGIN)) {
                    ui.add_space(self.heights[index]);
                    continue;
                }
                let mut card = widgets::card(ui);
                if spot == selected {
                    card.stroke.color = Palette::of(ui).accent;
                }
                ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique("script").with(spot)), |ui| {
                    card.show(ui, |ui| self.line(ui, shell, editing, (spot, node), wants_focus));
                });
                self.heights[index] = ui.cursor().top() - top;
            }
            if widgets::button(ui, Icon::Plus, "Add a line").clicked() {
                self.add(shell, Spot::Dialogue(dialogue), Kind::Node);
            }
        });
    }

    fn add(&mut self, shell: &mut Shell<'_>, owner: Spot, kind: Kind) {
        shell.ask(Op::Add(owner, kind, format!("New {kind}")));
        self.is_adding = true;
    }

    fn line(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        editing: Editing<'_>,
        (spot, node): (Spot, &Node),
        wants_focus: bool,
    ) {
        let id = words::clip(&node.id, 60);
        let palette = Palette::of(ui);
        let field = TextFields { to_focus: wants_focus.then_some(editing.selection) };
        ui.spacing_mut().item_spacing.y = space::XS;
        ui.horizontal(|ui| {
            ui.allocate_ui(vec2(ui.available_width() * SPEAKER_SHARE, size::ROW), |ui| {
                field.show(ui, shell, (spot, Field::Speaker, &node.speaker), 0, &format!("Speaker of {id}"))
            });
            let mark = if editing.draft.is_start(spot) { " (start)" } else { "" };
            ui.add(Label::new(text::mono(format!("{id}{mark}"))).truncate());
        });
        field.show(ui, shell, (spot, Field::Text, &node.text), 1, &format!("Line {id}"));
        for (choice, source) in editing.draft.spots(spot, Kind::Choice).zip(&node.choices).take(MOST_CHOICES) {
            ui.horizontal(|ui| {
                widgets::icon(ui, Icon::CornerDownRight, palette.muted);
                let name = format!("Choice {id}/{}", words::clip(&source.id, 60));
                ui.allocate_ui(vec2(ui.available_width() * CHOICE_SHARE, size::ROW), |ui| {
                    field.show(ui, shell, (choice, Field::Text, &source.text), 0, &name)
                });
                rules::next(ui, shell, editing.draft, choice, source.next.as_ref());
            });
            let signs = rule_signs(source);
            if !signs.is_empty() {
                ui.add(Label::new(text::small(format!("        {signs}")).color(palette.warning)).truncate());
            }
        }
        widgets::more(ui, node.choices.len(), MOST_CHOICES);
        let add = widgets::tab(ui, false, Some(Icon::Plus), "Add a choice");
        if add.accessible_name(format!("Add a choice to {id}")).clicked() {
            self.add(shell, spot, Kind::Choice);
        }
    }
}

/// Fields that select their line or choice when they get the focus.
struct TextFields {
    /// The line or choice whose text is to get the focus.
    to_focus: Option<Spot>,
}

impl TextFields {
    fn show(&self, ui: &mut Ui, shell: &mut Shell<'_>, text: (Spot, Field, &str), rows: usize, name: &str) {
        let (spot, field, value) = text;
        let response = text_field(ui, shell, text, rows, name);
        if self.to_focus == Some(spot) && field == Field::Text {
            widgets::focus_and_select(ui, &response, value);
        }
        if response.gained_focus() {
            shell.ask(EditCommand::Select(spot));
        }
    }
}
