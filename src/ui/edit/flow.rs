//! A dialogue as a graph of cards.

use std::sync::Arc;

use egui::epaint::CubicBezierShape;
use egui::text::LayoutJob;
use egui::{Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use super::editing::Editing;
use crate::engine::edit::{Op, Spot};
use crate::engine::graph::Flow;
use crate::engine::problem::words;
use crate::engine::scene::Kind;
use crate::engine::scene::draft::{Choice, Dialogue, Node};
use crate::ui::design::{Palette, size, space, text, widgets};
use crate::ui::shell::Shell;
use crate::ui::viewport::{View, Viewport, arrowhead};
use crate::workbench::EditCommand;
use crate::workbench::work::Memo;

const WIDTH: f32 = 230.0;
const GAP: egui::Vec2 = vec2(70.0, 24.0);
const HEAD: f32 = 66.0;
const LINE: f32 = 20.0;

/// Below this zoom only the ids are drawn, and below the second not even those.
const TEXT_FROM: [f32; 2] = [0.55, 0.16];

struct Layout {
    dialogue: Arc<Dialogue>,
    flow: Flow,
    cards: Vec<Option<Rect>>,
    bounds: Rect,
}

#[derive(Default)]
pub struct FlowView {
    viewport: Viewport,
    /// For a dialogue, and the node whose neighbours alone are shown.
    layout: Memo<(Arc<Dialogue>, Option<usize>), Layout>,
    /// The node and choice that a link is being dragged from.
    linking: Option<(usize, usize)>,
    followed: Option<(usize, usize, bool)>,
}

/// A choice's conditions and effects in a few signs: "once · if key · +open".
pub fn rule_signs(choice: &Choice) -> String {
    let needs = choice
        .requires
        .iter()
        .map(|it| it.parts())
        .map(|(_, id, on)| format!("if {}{id}", if on { "" } else { "not " }));
    let writes =
        choice.effects.iter().map(|it| it.parts()).map(|(_, id, on)| format!("{}{id}", if on { '+' } else { '−' }));
    words::clip(
        &choice
            .once
            .then(|| "once".to_owned())
            .into_iter()
            .chain(needs)
            .chain(writes)
            .take(12)
            .collect::<Vec<_>>()
            .join(" · "),
        200,
    )
    .into_owned()
}

fn has_rule(choice: &Choice) -> bool {
    choice.once || !choice.requires.is_empty() || !choice.effects.is_empty()
}

/// Where each choice is on a card.
fn choice_places(card: Rect, node: &Node) -> impl Iterator<Item = Rect> {
    node.choices.iter().scan(card.top() + HEAD, move |top, choice| {
        let height = if has_rule(choice) { LINE + size::ICON } else { LINE };
        Some(Rect::from_min_size(pos2(card.left(), std::mem::replace(top, *top + height)), vec2(WIDTH, height)))
    })
}

impl Layout {
    fn of(dialogue: &Arc<Dialogue>, around: Option<usize>) -> Self {
        let whole = Flow::of(dialogue);
        let flow = around.map_or_else(|| whole.clone(), |node| whole.around(node));
        let mut cards = vec![None; dialogue.nodes.len()];
        for (column, nodes) in flow.columns.iter().enumerate() {
            let mut card = Rect::from_min_size(pos2(column as f32 * (WIDTH + GAP.x), 0.0), vec2(WIDTH, HEAD));
            for &node in nodes {
                let bottom = choice_places(card, &dialogue.nodes[node]).last().unwrap_or(card).bottom() + space::XS;
                cards[node] = Some(card.with_max_y(bottom));
                card = card.translate(vec2(0.0, bottom + GAP.y - card.top()));
            }
        }
        let bounds = cards.iter().flatten().copied().reduce(|a, b| a.union(b)).unwrap_or(Rect::ZERO);
        Self { dialogue: dialogue.clone(), flow, cards, bounds }
    }

    fn cards(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.cards.iter().enumerate().filter_map(|(node, card)| Some((node, (*card)?)))
    }

    /// The node at a point of the screen, and the choice.
    fn hit(&self, view: &View, point: Pos2) -> Option<(usize, Option<usize>)> {
        let (node, card) =
            self.cards().find(|&(_, card)| view.rect(card).expand2(vec2(space::XS, 0.0)).contains(point))?;
        Some((
            node,
            choice_places(card, &self.dialogue.nodes[node])
                .position(|place| view.rect(place).y_range().contains(point.y)),
        ))
    }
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
        let (node, choice) = match editing.selection {
            Spot::Node(_, node) => (Some(node), None),
            Spot::Choice(_, node, choice) => (Some(node), Some(choice)),
            _ => (None, None),
        };
        let focus = node.or_else(|| dialogue.nodes.iter().position(|node| node.id == dialogue.start)).unwrap_or(0);
        let around = only_nearby.then_some(focus);
        let layout = self.layout.get((dialogue.clone(), around), || Layout::of(dialogue, around));

        let view = self.viewport.show(ui, "Dialogue graph", layout.bounds, self.linking.is_some());
        let before = self.followed.replace((index, focus, only_nearby));
        if let Some(card) = layout.cards[focus].filter(|_| before != self.followed) {
            let (is_other_graph, room) = (
                only_nearby || before.is_none_or(|it| (it.0, it.2) != (index, only_nearby)),
                view.response.rect.size(),
            );
            if is_other_graph && (layout.bounds.size() * 0.62).max(room) == room {
                self.viewport = Viewport::default();
            } else if is_other_graph || !view.sees(view.rect(card).shrink(space::L * view.zoom)) {
                // The first column would waste half the view if it stood in the middle.
                self.viewport.look_at((card.center_top() + vec2(0.0, HEAD)).max((room * 0.56).to_pos2()));
            }
            ui.ctx().request_repaint();
        }
        let (palette, pointer) = (Palette::of(ui), ui.input(|input| input.pointer.latest_pos()));
        draw_links(&view, palette, layout, node);
        for (other, card) in layout.cards().filter(|&(_, card)| view.sees(view.rect(card))) {
            let is_start = dialogue.nodes[other].id == dialogue.start;
            draw_card(
                &view,
                palette,
                (card, &dialogue.nodes[other], is_start),
                (node == Some(other)).then_some(choice),
            );
        }
        self.viewport.controls(ui, &view);

        let hit = pointer.and_then(|pointer| layout.hit(&view, pointer));
        if view.response.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin()).and_then(|origin| layout.hit(&view, origin));
            self.linking = origin.and_then(|(node, choice)| Some((node, choice?)));
        }
        let port = |(node, choice): (usize, usize)| {
            choice_places((*layout.cards.get(node)?)?, &dialogue.nodes[node]).nth(choice)
        };
        if let Some((from, to)) = self.linking.and_then(port).zip(pointer) {
            draw_link(&view, [view.point(from.right_center()), to], Stroke::new(2.0, palette.accent));
        }
        match (self.linking.take_if(|_| !view.response.dragged()), hit) {
            (Some((node, choice)), None) => {
                shell.ask(Op::Link(Spot::Choice(index, node, choice), None));
                return true;
            }
            (Some((node, choice)), Some((to, at))) if (to, at) != (node, Some(choice)) => {
                shell.ask(Op::Link(Spot::Choice(index, node, choice), Some(dialogue.nodes[to].id.clone())));
            }
            (None, Some((node, choice))) => {
                let spot = choice.and_then(|choice| Spot::Node(index, node).child(Kind::Choice, choice));
                shell.ask_if(&view.response, EditCommand::Select(spot.unwrap_or(Spot::Node(index, node))));
            }
            _ => {}
        }
        false
    }
}

fn draw_links(view: &View, palette: &Palette, layout: &Layout, selected: Option<usize>) {
    for (node, card) in layout.cards() {
        for (place, &next) in choice_places(card, &layout.dialogue.nodes[node]).zip(&layout.flow.next[node]) {
            let Some(target) = next.and_then(|next| layout.cards[next]) else { continue };
            let ends = [place.right_center(), target.left_top() + vec2(0.0, size::ICON)].map(|end| view.point(end));
            let is_lit = selected == Some(node) || selected == next;
            // Links that lead back or skip ahead cross everything, so they stay faint until they matter.
            let usual = if (0.0..WIDTH).contains(&(target.left() - card.right())) {
                palette.strong_border
            } else {
                palette.border
            };
            if view.sees(Rect::from_two_pos(ends[0], ends[1]).expand(GAP.x * view.zoom)) {
                draw_link(view, ends, if is_lit { Stroke::new(1.6, palette.accent) } else { Stroke::new(1.0, usual) });
            }
        }
    }
}

fn draw_link(view: &View, [from, to]: [Pos2; 2], stroke: Stroke) {
    if view.zoom < TEXT_FROM[1] {
        view.painter.line_segment([from, to], stroke);
        return;
    }
    let pull = vec2(GAP.x * 0.8 * view.zoom, 0.0);
    view.painter.add(CubicBezierShape::from_points_stroke(
        [from, from + pull, to - pull, to],
        false,
        Color32::TRANSPARENT,
        stroke,
    ));
    view.painter.add(arrowhead(to, pull, 8.0 * view.zoom, stroke.color));
}

/// `selected` is set for the selected node, with its selected choice.
fn draw_card(
    view: &View,
    palette: &Palette,
    (card, node, is_start): (Rect, &Node, bool),
    selected: Option<Option<usize>>,
) {
    let (painter, rect) = (&view.painter, view.rect(card));
    if view.zoom < TEXT_FROM[1] {
        painter.rect_filled(rect, 0.0, if selected.is_some() { palette.accent } else { palette.strong_border });
        return;
    }
    let stroke =
        if selected.is_some() { Stroke::new(2.0, palette.accent) } else { Stroke::new(1.0, palette.strong_border) };
    painter.rect(rect, size::RADIUS * view.zoom, palette.panel, stroke, StrokeKind::Outside);
    let write = |at: Pos2, content: &str, font: FontId, color: Color32, rows: usize| {
        let mut job = LayoutJob::simple(
            words::clip(content, 160).into_owned(),
            font,
            color,
            (WIDTH - 2.0 * space::S) * view.zoom,
        );
        (job.wrap.max_rows, job.wrap.break_anywhere) = (rows, rows == 1);
        painter.galley(view.point(at + vec2(space::S, 3.0)), painter.layout_job(job), color);
    };
    let small = view.font_size(size::SMALL_TEXT - 1.0, 8.0);
    if view.zoom < TEXT_FROM[0] {
        return write(card.min, &node.id.replace('_', " "), text::strong_font(small.max(9.0)), palette.text, 2);
    }
    let body = FontId::proportional(view.font_size(size::SMALL_TEXT + 0.5, 8.0));
    let title = format!(
        "{}  ·  {}{}",
        words::clip(&node.speaker, 30),
        words::clip(&node.id, 40),
        if is_start { "  (start)" } else { "" }
    );
    write(card.min + vec2(0.0, 2.0), &title, text::strong_font(small), palette.accent, 1);
    write(card.min + vec2(0.0, LINE + 2.0), &node.text, body.clone(), palette.text, 2);
    for (index, (place, choice)) in
        choice_places(card, node).zip(&node.choices).enumerate().filter(|(_, (place, _))| view.sees(view.rect(*place)))
    {
        let fill = if selected == Some(Some(index)) { palette.accent_wash } else { palette.raised };
        painter.rect_filled(view.rect(place.shrink2(vec2(3.0, 1.0))), 3.0, fill);
        write(place.min, &choice.text, body.clone(), palette.text, 1);
        write(
            place.min + vec2(0.0, size::ICON + 1.0),
            &rule_signs(choice),
            FontId::proportional(small),
            palette.warning,
            1,
        );
        let (port, radius) = (view.point(place.right_center()), 3.5 * view.zoom);
        painter.circle(
            port,
            radius,
            if choice.next.is_some() { palette.accent } else { palette.panel },
            Stroke::new(1.0, palette.muted),
        );
    }
}
