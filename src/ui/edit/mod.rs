//! The Edit workspace: the outline, the room canvas or the dialogue graph or the map, and the form.

mod canvas;
mod chooser;
mod consequences;
mod editing;
mod fields;
mod flow;
mod form;
mod labels;
mod menu;
mod outline;
mod purposes;
mod regions;
mod rules;
mod script;
mod tips;

use egui::{CentralPanel, Frame, Key, Label, Margin, Panel, RichText, Ui};
use smol_str::SmolStr;

use self::editing::{Editing, top};
use super::actions::Action;
use super::design::{Icon, Palette, space, widgets};
use super::map::{self, Gesture, MapView, Marks};
use super::shell::{Shell, Side};
use super::tones::Tones;
use crate::engine::edit::{Editor, Op, Recipe, Selecting, Spot};

use crate::workbench::{EditCommand, OpenGame, Tone};

const ROOM_FOR_TOOLS: f32 = 520.0;
/// In a narrower workspace the consequences run under the form too, or their sentences would crowd out the canvas.
const NARROWEST_ROOMY: f32 = 1100.0;

const DIALOGUE_VIEWS: [(DialogueView, &str); 4] = [
    (DialogueView::Graph, "Graph"),
    (DialogueView::Nearby, "Nearby"),
    (DialogueView::Script, "Script"),
    (DialogueView::Both, "Both"),
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum DialogueView {
    #[default]
    Graph,
    Nearby,
    Script,
    /// The script, with the lines near the caret as a graph beside it.
    Both,
}

impl DialogueView {
    fn has_script(self) -> bool {
        matches!(self, Self::Script | Self::Both)
    }
}

#[derive(Default)]
pub struct EditView {
    outline: outline::Outline,
    uses: form::Uses,
    canvas: canvas::Canvas,
    flow: flow::FlowView,
    script: script::Script,
    map: MapView,
    tones: Tones,
    dialogue_view: DialogueView,
    shows_map: bool,
    /// The key of a field that is to get the focus.
    jump: Option<SmolStr>,
}

impl EditView {
    pub fn jump_to(&mut self, key: Option<SmolStr>) {
        self.script.wants_focus = key.is_none();
        self.jump = key;
        self.shows_map = false;
    }

    pub fn focus_script(&mut self) {
        if !self.dialogue_view.has_script() {
            self.dialogue_view = DialogueView::Script;
        }
        self.script.wants_focus = true;
        self.jump = None;
    }

    pub fn focus_search(&mut self) {
        self.outline.wants_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, editor: &Editor) {
        let editing = Editing { game, editor, draft: editor.draft(), selection: editor.selection() };
        let is_roomy = ui.available_width() >= NARROWEST_ROOMY;
        shell.panel(ui, Side::Left, "outline", 240.0, if is_roomy { 0.26 } else { 0.23 }, |shell, ui| {
            self.outline.show(ui, shell, editing, self.map.folded())
        });
        if !is_roomy {
            consequences::show(ui, shell, game);
        }
        shell.panel(ui, Side::Right, "form", 330.0, if is_roomy { 0.45 } else { 0.41 }, |shell, ui| {
            form::show(ui, shell, editing, self.jump.take(), &mut self.uses)
        });
        if is_roomy {
            consequences::show(ui, shell, game);
        }
        let frame = widgets::panel_frame(Palette::of(ui).canvas, space::M, space::S);
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            let view = self.dialogue_view;
            self.header(ui, shell, editing);
            if self.dialogue_view != view && self.dialogue_view.has_script() {
                self.focus_script();
            }
            self.middle(ui, shell, editing);
        });
        // It is only meant for a script that is on show now.
        self.script.wants_focus = false;
        menu::show(ui, shell, editing);
        if ui.input(|input| input.key_pressed(Key::F2)) && !ui.ctx().text_edit_focused() {
            shell.ask(menu::edit_text(editing.selection));
        }
        if ui.input(|input| input.pointer.any_released()) {
            shell.ask(EditCommand::EndGesture);
        }
    }

    /// What has just been made there gets the focus in the form.
    fn middle(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, editing: Editing<'_>) {
        match top(editing.selection) {
            Spot::Room(room) if !self.shows_map => {
                if self.canvas.show(ui, shell, editing, room) {
                    self.jump = Some("label".into());
                }
            }
            Spot::Dialogue(dialogue) if self.dialogue_view.has_script() => {
                if self.dialogue_view == DialogueView::Both {
                    self.graph_beside(ui, shell, editing, dialogue);
                }
                self.script.show(ui, shell, editing, dialogue);
            }
            Spot::Dialogue(dialogue) => {
                if let Some(warning) = editing.game.editing.half_typed_warning() {
                    widgets::toned(ui, Tone::Warning, &warning);
                }
                if self.flow.show(ui, shell, editing, dialogue, self.dialogue_view == DialogueView::Nearby) {
                    self.jump = Some("text".into());
                }
            }
            _ => self.map(ui, shell, editing),
        }
    }

    fn graph_beside(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, editing: Editing<'_>, dialogue: usize) {
        const SHARE: f32 = 0.42;
        let frame = Frame::new().inner_margin(Margin { left: space::M as i8, ..Margin::ZERO });
        let panel = Panel::right("graph beside the script").resizable(false).show_separator_line(false);
        panel.exact_size(ui.available_width() * SHARE).frame(frame).show(ui, |ui| {
            if self.flow.show(ui, shell, editing, dialogue, true) {
                self.focus_script();
            }
        });
    }

    fn header(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, Editing { draft, editor, selection, .. }: Editing<'_>) {
        let shown = top(selection);
        let is_narrow = ui.available_width() < ROOM_FOR_TOOLS;
        let tools = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = space::XS;
            if !is_narrow {
                for action in [Action::PlayFromHere, Action::Redo, Action::Undo] {
                    shell.action_button(ui, action, true);
                }
            }
            match shown {
                Spot::Room(_) => widgets::segmented(ui, &mut self.shows_map, &[(false, "Room"), (true, "Map")]),
                Spot::Dialogue(_) => {
                    let mut views = DIALOGUE_VIEWS.to_vec();
                    views.retain(|&(view, _)| !is_narrow || view != DialogueView::Both || view == self.dialogue_view);
                    widgets::segmented(ui, &mut self.dialogue_view, &views);
                }
                _ => {}
            }
            if editor.is_dirty() {
                let save = widgets::primary_button(ui, Icon::Save, "Save").accessible_name("Save the edits");
                shell.ask_if(&save.on_hover_text(Action::SaveScene.shortcut_text(ui.ctx())), Action::SaveScene);
            }
        };
        let title =
            if matches!(shown, Spot::Room(_) | Spot::Dialogue(_)) { draft.name_at(shown) } else { "Map".to_owned() };
        widgets::sides(ui, tools, |ui| ui.add(Label::new(RichText::new(title).heading()).truncate()));
    }

    fn map(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, Editing { game, draft, editor, selection }: Editing<'_>) {
        tips::show(
            ui,
            &[
                "Drag a room to move it, or onto another to join them.",
                "With Shift, the door is one-way.",
                "Double-click opens a room.",
            ],
        );
        let tones = self.tones.get(game);
        let is_switch = matches!(selection, Spot::Item(_) | Spot::Flag(_));
        match game.scene().and_then(|scene| Some((scene, draft.thing_at(selection, scene)?))) {
            Some((scene, thing)) if is_switch => self.map.trace(ui, scene, thing),
            _ if tones.is_empty() => map::legend(ui, &[]),
            _ => map::legend(ui, &map::finding_tones(ui)),
        }
        // By id, since the rooms being played are others while the draft breaks a rule.
        let played_room = game.run().map(|run| run.scene().id(run.state().room()));
        let here = draft.rooms.iter().position(|room| Some(&room.id) == played_room);
        let room_of = |spot| if let Spot::Room(room) = top(spot) { Some(room) } else { None };
        let selected = room_of(selection);
        self.map.select_several(editor.all_selected().into_iter().filter_map(room_of).collect());
        menu::open_on_right_click(ui);
        let tone = |room: usize| tones.get(&Spot::Room(room)).copied();
        let gesture = self.map.show(ui, shell, draft, &Marks { tone: &tone, selected, here, can_link: true });
        if let Some(gesture) = &gesture {
            self.shows_map = !matches!(gesture, Gesture::Opened(_));
        }
        match gesture {
            Some(Gesture::Picked(room) | Gesture::Opened(room)) => shell.ask(EditCommand::Select(Spot::Room(room))),
            Some(Gesture::Selected(rooms)) => {
                shell.ask(EditCommand::SelectMore(Selecting::Exactly(rooms.into_iter().map(Spot::Room).collect())));
            }
            Some(Gesture::Linked(from, to)) if ui.input(|input| input.modifiers.shift) => {
                shell.ask(Op::Door(Spot::Room(from), Spot::Room(to)));
            }
            Some(Gesture::Linked(from, to)) => {
                shell.ask(Op::Make(Spot::Room(from), Recipe::Door { to: draft.whole_id_at(Spot::Room(to)) }));
            }
            None => {}
        }
    }
}
