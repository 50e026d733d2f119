//! A dialogue as a graph of cards, for Edit and for Proof.

pub mod cards;

use std::sync::Arc;

use egui::Ui;
use smol_str::SmolStr;

use self::cards::{CardPart, Cards};
use super::design::widgets;
use super::graph::{self, Canvas, Options, Part};
use super::looks::kind_icon;
use super::shell::Shell;
use crate::engine::graph::{Point, Scope};
use crate::engine::scene::Kind;
use crate::engine::scene::draft::Dialogue;
use crate::workbench::{GraphCommand, Tone, WantedDialogue};

#[derive(Default)]
pub struct ConversationView {
    canvas: Canvas,
    dropped: Option<(usize, Point)>,
    /// The id of the dialogue on the canvas, and the line whose neighbours alone are.
    on_canvas: Option<(SmolStr, Option<usize>)>,
    /// The lines that the caller has selected, for the next frame.
    given_lines: Option<Vec<usize>>,
}

pub struct Marks<'a> {
    /// Asked of lines and of choices. A card is shown in the gravest tone on it.
    pub tone: &'a dyn Fn(CardPart) -> Option<Tone>,
    /// It is brought into view when it changes.
    pub selected: Option<CardPart>,
    pub only_nearby: bool,
    pub can_link: bool,
}

pub enum Gesture {
    Picked(CardPart),
    Opened(CardPart),
    /// Several lines, by Shift+click, Shift+drag or Shift+arrows.
    Selected(Vec<usize>),
    /// From a choice to a line, or to an empty place.
    Linked(CardPart, Option<usize>),
}

impl ConversationView {
    /// As for [`Canvas::select_several`].
    pub fn select_several(&mut self, lines: Vec<usize>) {
        self.given_lines = Some(lines);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        dialogue: &Arc<Dialogue>,
        marks: &Marks<'_>,
    ) -> Option<Gesture> {
        let game = shell.bench.game()?;
        let laying = &game.graphs.dialogue;
        let start = || CardPart {
            node: dialogue.nodes.iter().position(|node| node.id == dialogue.start).unwrap_or(0),
            choice: None,
        };
        let focus = marks.selected.unwrap_or_else(start);
        let mut scope = Scope::showing(dialogue, focus.node, focus.choice, marks.only_nearby);
        scope.dropped = self.dropped;
        let wanted = WantedDialogue { dialogue: dialogue.clone().into(), scope };
        if !laying.is_asked_for(&wanted) {
            shell.ask(GraphCommand::ShowDialogue(wanted));
        }
        let Some(graph) = laying.latest().filter(|graph| graph.dialogue.id == dialogue.id) else {
            widgets::waiting_unless(ui, laying.failure(), "Laying out the conversation…");
            return None;
        };

        let on_canvas = |part: CardPart| Some(Part { node: (*graph.card_of.get(part.node)?)?, row: part.choice });
        let shown = Some((dialogue.id.clone(), graph.scope.around));
        if self.on_canvas != shown {
            self.on_canvas = shown;
            self.canvas = Canvas::default();
            self.dropped = None;
            // One that is large enough to have areas opens on them, unless a line is asked for.
            if let Some(part) = on_canvas(focus)
                && (marks.selected.is_some() || graph.layout.areas.is_empty())
            {
                self.canvas.reveal(part.node);
            }
        }
        if let Some(lines) = self.given_lines.take() {
            self.canvas.select_several(lines.into_iter().filter_map(|line| *graph.card_of.get(line)?));
        }
        let options = Options {
            name: "Conversation graph",
            noun: "line",
            icon: kind_icon(Kind::Node),
            selected: marks.selected.and_then(on_canvas),
            can_move: !marks.only_nearby,
            can_link: marks.can_link,
        };
        let cards = Cards::new(ui, graph, game.scene().map(Arc::as_ref), marks.tone);
        let shown = self.canvas.show(ui, &graph.layout, &cards, options);

        // For a moment after an edit, the graph is still that of the dialogue before it.
        let line = |card: usize| {
            let line = graph.cards[card].line;
            (dialogue.nodes.get(line)?.id == graph.dialogue.nodes[line].id).then_some(line)
        };
        let in_dialogue = |part: Part| Some(CardPart { node: line(part.node)?, choice: part.row });
        match shown.gesture {
            Some(graph::Gesture::Picked(part)) => in_dialogue(part).map(Gesture::Picked),
            Some(graph::Gesture::Opened(part)) => in_dialogue(part).map(Gesture::Opened),
            Some(graph::Gesture::Linked(from, None)) => {
                let pointer = ui.input(|input| input.pointer.interact_pos());
                self.dropped = pointer.map(|pointer| (dialogue.nodes.len(), shown.view.world(pointer)));
                in_dialogue(from).map(|from| Gesture::Linked(from, None))
            }
            Some(graph::Gesture::Linked(from, Some(to))) => {
                in_dialogue(from).zip(line(to)).map(|(from, to)| Gesture::Linked(from, Some(to)))
            }
            Some(graph::Gesture::Moved(moves)) => {
                shell.ask(GraphCommand::pin(&graph.layout, &moves));
                None
            }
            Some(graph::Gesture::Tidy) => {
                shell.ask(GraphCommand::TidyDialogue);
                None
            }
            None if shown.has_reselected => {
                Some(Gesture::Selected(self.canvas.selected().iter().filter_map(|&card| line(card)).collect()))
            }
            None => None,
        }
    }
}
