//! A dialogue as a graph of cards, in which choices are linked by dragging.

use std::sync::Arc;

use egui::{Stroke, Ui, vec2};

use super::cards::{self, CardPart, Layout};
use super::editing::Editing;
use crate::engine::edit::{Op, Spot};
use crate::engine::scene::draft::Dialogue;
use crate::ui::design::{Palette, space, widgets};
use crate::ui::shell::Shell;
use crate::ui::viewport::{View, Viewport};
use crate::workbench::EditCommand;
use crate::workbench::work::Memo;

/// A graph is shown whole if it fits at this zoom, where its text can still be read.
const LEAST_FITTING_ZOOM: f32 = 0.62;
/// The middle of the view is at least this share of the view from the graph's corner. The first column would waste
/// half the view if it stood in the middle.
const LEAST_INSET: f32 = 0.56;

#[derive(Default)]
pub struct FlowView {
    viewport: Viewport,
    /// For a dialogue, and the node whose neighbours alone are shown.
    layout: Memo<(Arc<Dialogue>, Option<usize>), Layout>,
    /// The choice that a link is being dragged from.
    linking: Option<CardPart>,
    /// What was last brought into view.
    followed: Option<Focus>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Focus {
    dialogue: usize,
    node: usize,
    only_nearby: bool,
}

impl FlowView {
    /// Returns whether a line has just been made.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        editing: Editing<'_>,
        index: usize,
        only_nearby: bool,
    ) -> bool {
        let Some(dialogue) = editing.draft.dialogues.get(index).filter(|it| !it.nodes.is_empty()) else { return false };
        widgets::tip(ui, "Drag from a choice to a line to link them, or to an empty place to make a new line.");
        let selected = match editing.selection {
            Spot::Node(_, node) => Some(CardPart { node, choice: None }),
            Spot::Choice(_, node, choice) => Some(CardPart { node, choice: Some(choice) }),
            _ => None,
        };
        let start = || dialogue.nodes.iter().position(|node| node.id == dialogue.start).unwrap_or(0);
        let focus = Focus { dialogue: index, node: selected.map_or_else(start, |part| part.node), only_nearby };
        let around = only_nearby.then_some(focus.node);
        let layout = self.layout.get((dialogue.clone(), around), || Layout::of(dialogue, around));

        let view = self.viewport.show(ui, "Dialogue graph", layout.bounds, self.linking.is_some());
        if self.followed != Some(focus) {
            bring_into_view(&mut self.viewport, &view, layout, focus, self.followed);
            self.followed = Some(focus);
            ui.ctx().request_repaint();
        }
        let palette = Palette::of(ui);
        layout.draw(&view, palette, selected);
        self.viewport.controls(ui, &view);

        if view.response.drag_started() {
            let grabbed =
                ui.input(|input| input.pointer.press_origin()).and_then(|origin| layout.part_at(&view, origin));
            self.linking = grabbed.filter(|part| part.choice.is_some());
        }
        let pointer = ui.input(|input| input.pointer.latest_pos());
        if let (Some(port), Some(pointer)) = (self.linking.and_then(|from| layout.port(from)), pointer) {
            cards::draw_link(&view, view.point(port), pointer, Stroke::new(2.0, palette.accent));
        }

        let spot =
            |CardPart { node, choice }| choice.map_or(Spot::Node(index, node), |it| Spot::Choice(index, node, it));
        let dropped_from = if view.response.dragged() { None } else { self.linking.take() };
        match (dropped_from, pointer.and_then(|pointer| layout.part_at(&view, pointer))) {
            (Some(from), None) => {
                shell.ask(Op::Link(spot(from), None));
                return true;
            }
            (Some(from), Some(to)) if from != to => {
                shell.ask(Op::Link(spot(from), Some(dialogue.nodes[to.node].id.clone())))
            }
            (None, Some(pointed)) => shell.ask_if(&view.response, EditCommand::Select(spot(pointed))),
            _ => {}
        }
        false
    }
}

fn bring_into_view(viewport: &mut Viewport, view: &View, layout: &Layout, focus: Focus, before: Option<Focus>) {
    let Some(card) = layout.card(focus.node) else { return };
    let is_same_graph =
        before.is_some_and(|before| before.dialogue == focus.dialogue && !before.only_nearby && !focus.only_nearby);
    let room = view.response.rect.size();
    let shrunk = layout.bounds.size() * LEAST_FITTING_ZOOM;
    if !is_same_graph && shrunk.x <= room.x && shrunk.y <= room.y {
        *viewport = Viewport::default();
    } else if !is_same_graph || !view.sees(view.rect(card).shrink(space::L * view.zoom)) {
        let first_choice = card.center_top() + vec2(0.0, cards::HEAD);
        viewport.look_at(first_choice.max((room * LEAST_INSET).to_pos2()));
    }
}
