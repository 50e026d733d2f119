//! The chart, as the canvas wants it.

use egui::{FontId, Rect, vec2};

use super::focus::Looks;
use super::stages::paint_bars;
use crate::engine::chart::{Picture, Piece};
use crate::engine::problem::words;
use crate::ui::design::{Palette, size, space, text};
use crate::ui::graph::{Content, LinkLook, Look, Target};
use crate::ui::viewport::View;

/// Below this zoom a box only has room for its name.
const PAINTED_FROM: f32 = 0.42;
/// Text is set large for its box, so that it can be read from afar. From near it grows no larger than elsewhere.
const TITLE_TEXT: f32 = 18.0;
const SMALL_TEXT: f32 = 15.0;
const LEAST_TITLE_TEXT: f32 = 10.0;
const LEAST_SMALL_TEXT: f32 = 9.0;
/// The share of a folded act's box that the bars of its stages take.
const BARS_SHARE: f32 = 0.28;

pub struct ChartContent<'a> {
    pub picture: &'a Picture,
    pub looks: &'a Looks,
    pub palette: &'static Palette,
}

impl Content for ChartContent<'_> {
    fn name(&self, node: usize) -> String {
        match self.picture.pieces[node] {
            // From afar, there is no room for its whole title.
            Piece::Act(_) => words::count(self.picture.steps_in(node).len(), "step"),
            _ => self.picture.cards[node].title.clone(),
        }
    }

    fn look(&self, node: usize) -> Look {
        self.looks.boxes[node].clone()
    }

    fn link_look(&self, link: usize) -> LinkLook {
        self.looks.links[link]
    }

    fn is_summed_up(&self, region: usize) -> bool {
        self.picture.folds.acts.contains(&region)
    }

    fn spoken(&self, node: usize) -> String {
        let chart = &self.picture.chart;
        let mut parts = vec![self.picture.cards[node].title.clone()];
        match self.picture.pieces[node] {
            Piece::Step(step) => parts.extend(chart.remarks(step).into_iter().map(str::to_owned)),
            Piece::Act(act) => parts.insert(0, chart.act_name(act)),
            Piece::Start | Piece::Either(_) | Piece::Opening(_) => {}
        }
        parts.extend(self.looks.notes[node].as_deref().map(str::to_lowercase));
        parts.join(", ")
    }

    fn tip(&self, target: Target) -> Vec<String> {
        match target {
            Target::Box(part) => self.box_tip(part.node),
            Target::Link(link) => self.link_tip(link).into_iter().collect(),
            Target::Area(_) | Target::Fold(_) => Vec::new(),
        }
    }

    fn matches(&self, node: usize, wanted: &str) -> bool {
        let chart = &self.picture.chart;
        let card = &self.picture.cards[node];
        let fits = |text: &str| text.to_lowercase().contains(wanted);
        let mut steps = self.picture.steps_in(node).iter();
        fits(&card.gist) || fits(&card.place) || steps.any(|&step| fits(&chart.scene.name(chart.step(step))))
    }

    fn paints_from(&self) -> Option<f32> {
        Some(PAINTED_FROM)
    }

    fn paint(&self, view: &View, node: usize, _: Option<usize>) {
        let card = &self.picture.cards[node];
        let rect = view.rect(self.picture.layout.boxes[node]);
        let small = FontId::proportional(view.font_size(SMALL_TEXT, LEAST_SMALL_TEXT).min(size::SMALL_TEXT));
        if self.picture.pieces[node].is_junction() {
            let title = text::elided(&view.painter, &card.title, small, self.palette.text, rect.width() - space::XS);
            view.painter.galley(rect.center() - title.size() / 2.0, title, self.palette.text);
            return;
        }
        let mut free = rect.shrink2(vec2(space::M * view.zoom.min(1.0), 0.0));
        if !card.widths.is_empty() {
            let (above, bars) = free.split_top_bottom_at_fraction(1.0 - BARS_SHARE);
            paint_bars(&view.painter, bars.translate(vec2(0.0, -space::S * view.zoom)), &card.widths, |_| {
                self.palette.strong_border
            });
            free = above.with_max_y(above.bottom() - space::S * view.zoom);
        }
        let title = text::strong_font(view.font_size(TITLE_TEXT, LEAST_TITLE_TEXT).min(size::TEXT).floor());
        let note = self.looks.notes[node].as_ref();
        // There may only be room for two lines, and somebody's progress says most about a folded act.
        let [second, third] = match (note, &self.picture.pieces[node]) {
            (Some(note), Piece::Act(_)) => [note, &card.place],
            (Some(note), _) => [&card.gist, note],
            (None, _) => [&card.gist, &card.place],
        };
        self.paint_lines(view, free, [(&card.title, title), (second, small.clone()), (third, small)]);
    }
}

impl ChartContent<'_> {
    /// As many of the lines as have room, centred in height.
    fn paint_lines(&self, view: &View, free: Rect, lines: [(&String, FontId); 3]) {
        let mut galleys = Vec::new();
        let mut height = 0.0;
        for (line, font) in lines.into_iter().filter(|(line, _)| !line.is_empty()) {
            let color = if galleys.is_empty() { self.palette.text } else { self.palette.muted };
            let galley = text::elided(&view.painter, line, font, color, free.width());
            if height + galley.size().y > free.height() && !galleys.is_empty() {
                break;
            }
            height += galley.size().y;
            galleys.push(galley);
        }
        let mut pen = free.left_center() - vec2(0.0, height / 2.0);
        for galley in galleys {
            let line_height = galley.size().y;
            view.painter.galley(pen, galley, self.palette.text);
            pen.y += line_height;
        }
    }

    fn box_tip(&self, node: usize) -> Vec<String> {
        let chart = &self.picture.chart;
        let card = &self.picture.cards[node];
        let mut tip = match self.picture.pieces[node] {
            Piece::Start | Piece::Opening(_) => Vec::new(),
            Piece::Either(_) => {
                vec!["Any one of the steps that lead here will do, but one of them must come first.".to_owned()]
            }
            Piece::Act(act) => vec![
                format!("{}: {}.", words::quote(&chart.act_name(act)), card.title),
                format!("Mostly in {}. Double-click to unfold it.", card.place),
            ],
            Piece::Step(step) => vec![
                format!("{}, {}", chart.scene.quoted(chart.step(step)), chart.scene.whereabouts(chart.step(step))),
                format!("{}.", words::capitalised(&chart.scene.rule_in_words(chart.step(step)))),
                words::capitalised(&chart.remarks(step).join(", ")),
            ],
        };
        tip.extend(self.looks.notes[node].clone());
        tip.retain(|line| !line.is_empty());
        tip
    }

    fn link_tip(&self, link: usize) -> Option<String> {
        let link = self.picture.layout.graph.links[link];
        let pieces = &self.picture.pieces;
        let (&Piece::Step(earlier), &Piece::Step(later)) = (&pieces[link.from], &pieces[link.to]) else { return None };
        Some(self.picture.chart.arrow_sentence(earlier, later))
    }
}
