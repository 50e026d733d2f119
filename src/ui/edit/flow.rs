//! A dialogue's graph in the editor, in which choices are linked by dragging.

use egui::Ui;

use super::editing::Editing;
use super::{menu, tips};
use crate::engine::edit::{Op, Selecting, Spot};
use crate::ui::conversation::cards::CardPart;
use crate::ui::conversation::{ConversationView, Gesture, Marks};
use crate::ui::shell::Shell;
use crate::ui::tones::Tones;
use crate::workbench::EditCommand;

#[derive(Default)]
pub struct FlowView {
    conversation: ConversationView,
    tones: Tones,
}

impl FlowView {
    /// Returns whether the text of the selection is to get the focus, as that of a line that has just been made.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        editing: Editing<'_>,
        index: usize,
        only_nearby: bool,
    ) -> bool {
        let Some(dialogue) = editing.draft.dialogues.get(index).filter(|it| !it.nodes.is_empty()) else { return false };
        tips::show(ui, &["Drag from a choice to a line to link them.", "Drag to an empty place to make a new line."]);
        let selected = match editing.selection {
            Spot::Node(_, node) => Some(CardPart { node, choice: None }),
            Spot::Choice(_, node, choice) => Some(CardPart { node, choice: Some(choice) }),
            _ => None,
        };
        let spot =
            |CardPart { node, choice }| choice.map_or(Spot::Node(index, node), |it| Spot::Choice(index, node, it));
        let tones = self.tones.get(editing.game);
        let marks = Marks { tone: &|part| tones.get(&spot(part)).copied(), selected, only_nearby, can_link: true };
        let line_of = |spot| if let Spot::Node(_, line) | Spot::Choice(_, line, _) = spot { Some(line) } else { None };
        self.conversation.select_several(editing.editor.all_selected().into_iter().filter_map(line_of).collect());
        let opens_menu = menu::open_on_right_click(ui);
        let gesture = self.conversation.show(ui, shell, dialogue, &marks);

        match gesture {
            Some(Gesture::Picked(part)) => shell.ask(EditCommand::Select(spot(part))),
            Some(Gesture::Opened(part)) => {
                shell.ask(EditCommand::Select(spot(part)));
                return true;
            }
            Some(Gesture::Linked(from, to)) => {
                shell.ask(Op::Link(spot(from), to.map(|line| dialogue.nodes[line].id.clone())));
                return to.is_none();
            }
            Some(Gesture::Selected(lines)) => {
                let lines = lines.into_iter().map(|line| Spot::Node(index, line));
                shell.ask(EditCommand::SelectMore(Selecting::Exactly(lines.collect())));
            }
            None if opens_menu && editing.editor.selected_count() == 1 => {
                shell.ask(EditCommand::Select(Spot::Dialogue(index)));
            }
            None => {}
        }
        false
    }
}
