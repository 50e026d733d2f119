//! Where the cards of a dialogue graph are, and how they are drawn.

use std::sync::Arc;

use egui::epaint::CubicBezierShape;
use egui::text::LayoutJob;
use egui::{Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use crate::engine::graph::Flow;
use crate::engine::problem::words;
use crate::engine::scene::draft::{Choice, Dialogue, Node};
use crate::ui::design::{Palette, size, space, text};
use crate::ui::viewport::{View, arrowhead};

const WIDTH: f32 = 230.0;
const GAP: Vec2 = vec2(70.0, 24.0);
/// The height of a card above its choices.
pub const HEAD: f32 = 66.0;
const LINE: f32 = 20.0;
/// Below this zoom only the ids are drawn, and below the next not even those.
const TEXT_FROM: f32 = 0.55;
const IDS_FROM: f32 = 0.16;
const MOST_SIGNS: usize = 12;

pub struct Layout {
    dialogue: Arc<Dialogue>,
    flow: Flow,
    /// For each node, unless it is left out.
    cards: Vec<Option<Rect>>,
    pub bounds: Rect,
}

/// A node of the dialogue, and perhaps one of its choices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CardPart {
    pub node: usize,
    pub choice: Option<usize>,
}

/// A choice's conditions and effects in a few signs: "once · if key · +open".
pub fn rule_signs(choice: &Choice) -> String {
    let mut signs = Vec::new();
    if choice.once {
        signs.push("once".to_owned());
    }
    for (_, id, on) in choice.requires.iter().take(MOST_SIGNS).map(|condition| condition.parts()) {
        signs.push(if on { format!("if {id}") } else { format!("if not {id}") });
    }
    for (_, id, on) in choice.effects.iter().take(MOST_SIGNS).map(|effect| effect.parts()) {
        signs.push(if on { format!("+{id}") } else { format!("−{id}") });
    }
    signs.truncate(MOST_SIGNS);
    words::clip(&signs.join(" · "), 200).into_owned()
}

fn has_rule(choice: &Choice) -> bool {
    choice.once || !choice.requires.is_empty() || !choice.effects.is_empty()
}

/// Where each choice is on a card.
fn choice_places(card: Rect, node: &Node) -> impl Iterator<Item = Rect> {
    node.choices.iter().scan(card.top() + HEAD, move |top, choice| {
        let height = if has_rule(choice) { LINE + size::ICON } else { LINE };
        let place = Rect::from_min_size(pos2(card.left(), *top), vec2(WIDTH, height));
        *top += height;
        Some(place)
    })
}

impl Layout {
    /// With `around`, only that node and its neighbours get a card.
    pub fn of(dialogue: &Arc<Dialogue>, around: Option<usize>) -> Self {
        let mut flow = Flow::of(dialogue);
        if let Some(node) = around {
            flow = flow.around(node);
        }
        let mut cards = vec![None; dialogue.nodes.len()];
        for (column, nodes) in flow.columns.iter().enumerate() {
            let mut corner = pos2(column as f32 * (WIDTH + GAP.x), 0.0);
            for &node in nodes {
                let head = Rect::from_min_size(corner, vec2(WIDTH, HEAD));
                let bottom = choice_places(head, &dialogue.nodes[node]).last().unwrap_or(head).bottom() + space::XS;
                cards[node] = Some(head.with_max_y(bottom));
                corner.y = bottom + GAP.y;
            }
        }
        let bounds = cards.iter().flatten().copied().reduce(|a, b| a.union(b)).unwrap_or(Rect::ZERO);
        Self { dialogue: dialogue.clone(), flow, cards, bounds }
    }

    pub fn card(&self, node: usize) -> Option<Rect> {
        *self.cards.get(node)?
    }

    fn cards(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.cards.iter().enumerate().filter_map(|(node, card)| Some((node, (*card)?)))
    }

    /// What is at a point of the screen.
    pub fn part_at(&self, view: &View, point: Pos2) -> Option<CardPart> {
        let with_ports = |card: Rect| view.rect(card).expand2(vec2(space::XS, 0.0));
        let (node, card) = self.cards().find(|&(_, card)| with_ports(card).contains(point))?;
        let mut places = choice_places(card, &self.dialogue.nodes[node]);
        Some(CardPart { node, choice: places.position(|place| view.rect(place).y_range().contains(point.y)) })
    }

    /// Where the link of a choice starts.
    pub fn port(&self, CardPart { node, choice }: CardPart) -> Option<Pos2> {
        let place = choice_places(self.card(node)?, &self.dialogue.nodes[node]).nth(choice?)?;
        Some(place.right_center())
    }

    pub fn draw(&self, view: &View, palette: &Palette, selected: Option<CardPart>) {
        self.draw_links(view, palette, selected.map(|part| part.node));
        for (index, place) in self.cards().filter(|&(_, card)| view.sees(view.rect(card))) {
            let node = &self.dialogue.nodes[index];
            let selected = selected.filter(|part| part.node == index);
            Card { view, palette, place, node, is_start: node.id == self.dialogue.start, selected }.draw();
        }
    }

    fn draw_links(&self, view: &View, palette: &Palette, selected: Option<usize>) {
        for (node, card) in self.cards() {
            for (place, &next) in choice_places(card, &self.dialogue.nodes[node]).zip(&self.flow.next[node]) {
                let Some(target) = next.and_then(|next| self.cards[next]) else { continue };
                let from = view.point(place.right_center());
                let to = view.point(target.left_top() + vec2(0.0, size::ICON));
                if !view.sees(Rect::from_two_pos(from, to).expand(GAP.x * view.zoom)) {
                    continue;
                }
                let leads_to_next_column = (0.0..WIDTH).contains(&(target.left() - card.right()));
                let stroke = if selected == Some(node) || selected == next {
                    Stroke::new(1.6, palette.accent)
                } else if leads_to_next_column {
                    Stroke::new(1.0, palette.strong_border)
                } else {
                    // Links that lead back or skip ahead cross everything, so they stay faint until they matter.
                    Stroke::new(1.0, palette.border)
                };
                draw_link(view, from, to, stroke);
            }
        }
    }
}

pub fn draw_link(view: &View, from: Pos2, to: Pos2, stroke: Stroke) {
    if view.zoom < IDS_FROM {
        view.painter.line_segment([from, to], stroke);
        return;
    }
    let pull = vec2(GAP.x * 0.8 * view.zoom, 0.0);
    let points = [from, from + pull, to - pull, to];
    view.painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
    view.painter.add(arrowhead(to, pull, 8.0 * view.zoom, stroke.color));
}

struct Card<'a> {
    view: &'a View,
    palette: &'a Palette,
    place: Rect,
    node: &'a Node,
    is_start: bool,
    /// Set if the selection is on this card.
    selected: Option<CardPart>,
}

impl Card<'_> {
    fn draw(&self) {
        let Self { view, palette, place, node, .. } = *self;
        let outline = match self.selected {
            Some(_) => Stroke::new(2.0, palette.accent),
            None => Stroke::new(1.0, palette.strong_border),
        };
        if view.zoom < IDS_FROM {
            view.painter.rect_filled(view.rect(place), 0.0, outline.color);
            return;
        }
        view.painter.rect(view.rect(place), size::RADIUS * view.zoom, palette.panel, outline, StrokeKind::Outside);
        if view.zoom < TEXT_FROM {
            let font = text::strong_font(self.small_size().max(9.0));
            return self.write(place.min, &node.id.replace('_', " "), font, palette.text, 2);
        }

        let mark = if self.is_start { "  (start)" } else { "" };
        let title = format!("{}  ·  {}{mark}", words::clip(&node.speaker, 30), words::clip(&node.id, 40));
        self.write(place.min + vec2(0.0, 2.0), &title, text::strong_font(self.small_size()), palette.accent, 1);
        self.write(place.min + vec2(0.0, LINE + 2.0), &node.text, self.body_font(), palette.text, 2);
        for (index, (place, choice)) in choice_places(place, node).zip(&node.choices).enumerate() {
            if view.sees(view.rect(place)) {
                self.draw_choice(place, choice, self.selected.is_some_and(|part| part.choice == Some(index)));
            }
        }
    }

    fn draw_choice(&self, place: Rect, choice: &Choice, is_selected: bool) {
        let Self { view, palette, .. } = *self;
        let fill = if is_selected { palette.accent_wash } else { palette.raised };
        view.painter.rect_filled(view.rect(place.shrink2(vec2(3.0, 1.0))), 3.0, fill);
        self.write(place.min, &choice.text, self.body_font(), palette.text, 1);
        let small = FontId::proportional(self.small_size());
        self.write(place.min + vec2(0.0, size::ICON + 1.0), &rule_signs(choice), small, palette.warning, 1);

        let port = if choice.next.is_some() { palette.accent } else { palette.panel };
        view.painter.circle(view.point(place.right_center()), 3.5 * view.zoom, port, Stroke::new(1.0, palette.muted));
    }

    fn small_size(&self) -> f32 {
        self.view.font_size(size::SMALL_TEXT - 1.0, 8.0)
    }

    fn body_font(&self) -> FontId {
        FontId::proportional(self.view.font_size(size::SMALL_TEXT + 0.5, 8.0))
    }

    fn write(&self, at: Pos2, content: &str, font: FontId, color: Color32, rows: usize) {
        let view = self.view;
        let width = (WIDTH - 2.0 * space::S) * view.zoom;
        let mut job = LayoutJob::simple(words::clip(content, 160).into_owned(), font, color, width);
        job.wrap.max_rows = rows;
        job.wrap.break_anywhere = rows == 1;
        view.painter.galley(view.point(at + vec2(space::S, 3.0)), view.painter.layout_job(job), color);
    }
}
