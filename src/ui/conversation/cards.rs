//! What the boxes of a dialogue graph are, and how their insides are drawn.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Rect, Stroke, Ui, vec2};

use crate::engine::graph::{CARD_HEAD, CARD_ROW, DialogueGraph, Row, RowKind};
use crate::engine::problem::words::{self, quote};
use crate::engine::scene::draft::{Choice, Node};
use crate::engine::scene::{Kind, Scene};
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::graph::{Content, Look, Part, Target};
use crate::ui::viewport::View;
use crate::workbench::Tone;

/// Below this zoom a card only has the start of its line.
const TEXT_FROM: f32 = 0.58;
const SMALLEST_TEXT: f32 = 8.0;
/// From the top of a card to its line, and from the top of a row to its rule.
const SECOND_LINE: f32 = 17.0;
const PORT_RADIUS: f32 = 3.5;
const MOST_SIGNS: usize = 12;
const LONGEST_NAME: usize = 80;
const LONGEST_TEXT: usize = 160;
const LONGEST_TIP: usize = 600;

/// A node of the dialogue, and perhaps one of its choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CardPart {
    pub node: usize,
    pub choice: Option<usize>,
}

/// A choice's conditions and effects in a few signs: "once · if Brass key · +open". Items have their names in `scene`.
fn rule_signs(choice: &Choice, scene: Option<&Scene>) -> String {
    let name = |kind: Kind, id: &str| {
        let known = scene.and_then(|scene| Some(scene.name(scene.find_thing(kind, id)?).into_owned()));
        known.unwrap_or_else(|| id.to_owned())
    };
    let mut signs = Vec::new();
    if choice.once {
        signs.push("once".to_owned());
    }
    for (kind, id, on) in choice.requires.iter().take(MOST_SIGNS).map(|condition| condition.parts()) {
        signs.push(format!("{} {}", if on { "if" } else { "if not" }, name(kind, id)));
    }
    for (kind, id, on) in choice.effects.iter().take(MOST_SIGNS).map(|effect| effect.parts()) {
        signs.push(format!("{}{}", if on { "+" } else { "−" }, name(kind, id)));
    }
    signs.truncate(MOST_SIGNS);
    words::clip(&signs.join(" · "), 200).into_owned()
}

pub struct Cards<'a> {
    graph: &'a DialogueGraph,
    scene: Option<&'a Scene>,
    palette: &'static Palette,
    tone: &'a dyn Fn(CardPart) -> Option<Tone>,
}

impl Content for Cards<'_> {
    fn name(&self, card: usize) -> String {
        let line = self.line(card);
        words::clip(if line.text.trim().is_empty() { &line.id } else { &line.text }, LONGEST_NAME).into_owned()
    }

    /// The id, which the card has in its title.
    fn short_name(&self, card: usize) -> String {
        words::clip(&self.line(card).id, LONGEST_NAME).into_owned()
    }

    fn spoken(&self, card: usize) -> String {
        format!("Card {}", self.name(card))
    }

    fn matches(&self, card: usize, wanted: &str) -> bool {
        let line = self.line(card);
        let choices = line.choices.iter().map(|choice| &choice.text);
        [&line.text, &line.speaker, &line.id]
            .into_iter()
            .chain(choices)
            .any(|text| text.to_lowercase().contains(wanted))
    }

    fn look(&self, card: usize) -> Look {
        let node = self.graph.cards[card].line;
        let parts = [None].into_iter().chain((0..self.rows(card)).map(Some)).map(|choice| CardPart { node, choice });
        let is_start = self.line(card).id == self.graph.dialogue.start;
        Look {
            tone: parts.filter_map(self.tone).max_by_key(|&tone| (tone == Tone::Bad, tone == Tone::Warning)),
            icons: is_start.then_some(Icon::CirclePlay).into_iter().collect(),
            ..Look::default()
        }
    }

    fn tip(&self, target: Target) -> Vec<String> {
        match target {
            Target::Box(Part { node, row: None }) => vec![self.said(node)],
            Target::Box(Part { node, row: Some(row) }) if self.port(node, row).is_some() => {
                let choice = &self.line(node).choices[row];
                let lines = [words::clip(&choice.text, LONGEST_TIP).into_owned(), rule_signs(choice, self.scene)];
                lines.into_iter().filter(|line| !line.is_empty()).collect()
            }
            Target::Box(_) => vec!["Click to see more of these choices.".to_owned()],
            Target::Link(link) => vec![format!("Leads to {}", self.said(self.graph.layout.graph.links[link].to))],
            Target::Area(_) | Target::Fold(_) => Vec::new(),
        }
    }

    fn paints_from(&self) -> Option<f32> {
        Some(TEXT_FROM)
    }

    fn paint(&self, view: &View, card: usize, selected_row: Option<usize>) {
        let line = self.line(card);
        let rect = view.rect(self.graph.layout.boxes[card]);
        let title = format!("{}  ·  {}", words::clip(&line.speaker, 30), words::clip(&line.id, 40));
        write(
            view,
            rect,
            1.0,
            Words { text: &title, font: text::strong_font(small_size(view)), color: self.palette.muted, rows: 1 },
        );
        write(
            view,
            rect,
            SECOND_LINE + 1.0,
            Words { text: &line.text, font: body_font(view), color: self.palette.text, rows: 2 },
        );
        for row in &self.graph.cards[card].rows {
            let heights = rect.top() + row.span.start as f32 * view.zoom..=rect.top() + row.span.end as f32 * view.zoom;
            let place = Rect::from_x_y_ranges(rect.x_range(), heights);
            if view.sees(place) {
                self.paint_row(view, card, row, place, selected_row);
            }
        }
    }

    fn rows(&self, card: usize) -> usize {
        self.line(card).choices.len()
    }

    /// A row that sums choices up stands for the next of them that isn't on show.
    fn row_at(&self, card: usize, depth: i32) -> Option<usize> {
        let rows = &self.graph.cards[card].rows;
        let row = rows.iter().find(|row| depth >= CARD_HEAD && row.span.contains(&depth))?;
        let last_shown =
            rows.iter().rev().find_map(|row| if let RowKind::Choice(index) = row.kind { Some(index) } else { None })?;
        match &row.kind {
            RowKind::Choice(index) => Some(*index),
            RowKind::Sum(choices) => choices.iter().find(|&&index| index > last_shown).or(choices.first()).copied(),
            RowKind::All => Some((last_shown + 1) % self.rows(card)),
        }
    }

    fn port(&self, card: usize, choice: usize) -> Option<i32> {
        let row = self.graph.cards[card]
            .rows
            .iter()
            .find(|row| matches!(row.kind, RowKind::Choice(index) if index == choice))?;
        Some(row.span.start + CARD_ROW / 2)
    }
}

impl<'a> Cards<'a> {
    pub fn new(
        ui: &Ui,
        graph: &'a DialogueGraph,
        scene: Option<&'a Scene>,
        tone: &'a dyn Fn(CardPart) -> Option<Tone>,
    ) -> Self {
        Self { graph, scene, palette: Palette::of(ui), tone }
    }

    fn line(&self, card: usize) -> &Node {
        &self.graph.dialogue.nodes[self.graph.cards[card].line]
    }

    fn said(&self, card: usize) -> String {
        let line = self.line(card);
        format!("{}: {}", quote(&line.speaker), words::clip(&line.text, LONGEST_TIP))
    }

    fn paint_row(&self, view: &View, card: usize, row: &Row, place: Rect, selected: Option<usize>) {
        let palette = self.palette;
        let count = self.rows(card);
        view.painter.hline(place.x_range(), place.top(), Stroke::new(1.0, palette.strong_border.gamma_multiply(0.5)));
        let summary = |text: &str| {
            write(
                view,
                place,
                1.0,
                Words { text, font: FontId::proportional(small_size(view)), color: palette.muted, rows: 1 },
            )
        };
        match &row.kind {
            RowKind::Choice(index) => self.paint_choice(view, card, *index, place, selected == Some(*index)),
            RowKind::Sum(choices) => {
                let verb = if row.next.is_some() { "Going this way" } else { "Ending the talk" };
                summary(&format!("{verb}: {} of {}", words::number(choices.len()), words::count(count, "choice")));
            }
            RowKind::All => return summary(&format!("{} in all. Show more…", words::count(count, "choice"))),
        }
        let port = place.right_top() + vec2(0.0, CARD_ROW as f32 / 2.0 * view.zoom);
        let fill = if row.next.is_some() { palette.muted } else { palette.canvas };
        view.painter.circle(port, PORT_RADIUS * view.zoom, fill, Stroke::new(1.0, palette.muted));
    }

    fn paint_choice(&self, view: &View, card: usize, index: usize, mut place: Rect, is_selected: bool) {
        let palette = self.palette;
        let choice = &self.line(card).choices[index];
        if is_selected {
            view.painter.rect(
                place.shrink(1.0),
                space::XS * view.zoom,
                palette.accent_wash,
                Stroke::new(1.0, palette.accent),
                egui::StrokeKind::Inside,
            );
        }
        if let Some(tone) = (self.tone)(CardPart { node: self.graph.cards[card].line, choice: Some(index) }) {
            place.max.x -= size::ICON + space::XS;
            let center = place.right_top() + vec2(space::XS, CARD_ROW as f32 / 2.0 * view.zoom);
            text::paint_icon(&view.painter, center, widgets::tone_icon(tone), palette.tone(tone).0);
        }
        write(view, place, 1.0, Words { text: &choice.text, font: body_font(view), color: palette.text, rows: 1 });
        let font = FontId::proportional(small_size(view));
        let signs = rule_signs(choice, self.scene);
        write(view, place, SECOND_LINE - 1.0, Words { text: &signs, font, color: palette.muted, rows: 1 });
    }
}

struct Words<'a> {
    text: &'a str,
    font: FontId,
    color: Color32,
    rows: usize,
}

fn small_size(view: &View) -> f32 {
    view.font_size(size::SMALL_TEXT - 1.0, SMALLEST_TEXT)
}

fn body_font(view: &View) -> FontId {
    FontId::proportional(view.font_size(size::SMALL_TEXT + 0.5, SMALLEST_TEXT))
}

/// `depth` is from the top of `place`, before zooming.
fn write(view: &View, place: Rect, depth: f32, Words { text, font, color, rows }: Words<'_>) {
    let inset = vec2(space::S, depth + 3.0) * view.zoom;
    let mut job =
        LayoutJob::simple(words::clip(text, LONGEST_TEXT).into_owned(), font, color, place.width() - 2.0 * inset.x);
    job.wrap.max_rows = rows;
    job.wrap.break_anywhere = rows == 1;
    view.painter.galley(place.min + inset, view.painter.layout_job(job), color);
}
