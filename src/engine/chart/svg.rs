//! A picture as a poster in SVG, dark on white for printing.

use super::boxes::Piece;
use super::picture::Picture;
use crate::engine::graph::{Point, Rect, Route};
use crate::engine::problem::words;

const STYLE: &str = "\
text{font:11.5px Inter,'Helvetica Neue',Arial,sans-serif;fill:#586171;white-space:pre}\
.title{font-size:26px;font-weight:700;fill:#191d25}\
.note{font-size:14px}\
.act{font-size:16px;font-weight:700;fill:#191d25}\
.name{font-size:13px;font-weight:600;fill:#191d25}\
.middle{text-anchor:middle}\
.paper{fill:#fff}\
.frame{fill:#f6f7f9;stroke:#dadee5}\
.bar{fill:#a3abba}\
.narrow{fill:#191d25}\
.box{fill:#fff;stroke:#586171}\
.optional{stroke-dasharray:5 4}\
.bottleneck{stroke:#191d25;stroke-width:3}\
.end{fill:#ddf3e6;stroke:#126e3e}\
.trap{fill:#fde5e3;stroke:#b5231d}\
.warning{font-size:10px;font-weight:700;fill:#b5231d;text-anchor:end}\
.link{fill:none;stroke:#8a93a3;stroke-width:1.3;stroke-linejoin:round;marker-end:url(#arrow)}\
.chain{stroke:#191d25;stroke-width:2.6}\
#arrow{fill:#586171}";

const MARGIN: i32 = 40;
const LEAST_WIDTH: i32 = 900;
const LINE: i32 = 22;
const BARS_HEIGHT: i32 = 44;
const WIDEST_BAR: f32 = 18.0;
const INSET: i32 = 10;
/// The usual widths of a letter in a name, in the lines below it, and in a note.
const NAME_LETTER: f32 = 7.7;
const SMALL_LETTER: f32 = 6.2;
const NOTE_LETTER: f32 = 7.2;

/// The classes of a box in the legend, and what they mean.
const LEGEND: [(&str, &str); 5] = [
    ("box", "Required"),
    ("box optional", "Optional"),
    ("box bottleneck", "Bottleneck"),
    ("box trap", "Point of no return"),
    ("box end", "Ending that counts"),
];

impl Picture {
    pub fn to_svg(&self) -> String {
        let bounds = self.layout.bounds;
        let width = bounds.width().max(LEAST_WIDTH);
        let mut head = Sheet::default();
        let top = head.add_heading(self, width);
        let mut body = Sheet::default();
        body.add_graph(self);
        let page_width = width + 2 * MARGIN;
        let page_height = top + bounds.height() + 2 * MARGIN;
        let left = (width - bounds.width()) / 2 - bounds.left;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{page_width}\" height=\"{page_height}\" \
             viewBox=\"0 0 {page_width} {page_height}\">\n<title>{}</title>\n<style>{STYLE}</style>\n\
             <marker id=\"arrow\" markerUnits=\"userSpaceOnUse\" markerWidth=\"9\" markerHeight=\"9\" refX=\"8\" \
             refY=\"4.5\" orient=\"auto\"><path d=\"M0 0L9 4.5L0 9z\"/></marker>\n\
             <rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{}<g transform=\"translate({left} {})\">\n{}</g>\n</g>\n</svg>\n",
            escaped(self.chart.scene.title()),
            head.0,
            top - bounds.top,
            body.0,
        )
    }
}

/// Elements, a line each.
#[derive(Default)]
struct Sheet(String);

impl Sheet {
    /// The title, the summary, the stages and the legend. Returns their height.
    fn add_heading(&mut self, picture: &Picture, width: i32) -> i32 {
        let chart = &picture.chart;
        let mut pen = Point::new(0, LINE);
        self.text("title", pen, &words::clip(chart.scene.title(), words::LONGEST_NAME));
        pen.y += LINE / 2;
        for note in [Some(chart.headline()), chart.chain_sentence(), chart.caveat()].into_iter().flatten() {
            for line in wrapped(&note, (width as f32 / NOTE_LETTER) as usize) {
                pen.y += LINE;
                self.text("note", pen, &line);
            }
        }
        pen.y += LINE + BARS_HEIGHT;
        self.add_stages(picture, pen.y, width);
        pen.y += LINE - LINE / 4;
        let widest = words::number(chart.stages.widths.iter().max().copied().unwrap_or(0));
        self.text("", pen, &format!("Steps at each stage, up to {widest}. Long narrow stretches are dark."));
        pen.y += LINE + LINE / 2;
        self.add_legend(pen);
        pen.y + MARGIN
    }

    fn add_stages(&mut self, picture: &Picture, bottom: i32, width: i32) {
        let chart = &picture.chart;
        let widths = &chart.stages.widths;
        let pitch = (width as f32 / widths.len() as f32).min(WIDEST_BAR);
        let most = widths.iter().max().copied().unwrap_or(1);
        for (stage, &count) in widths.iter().enumerate() {
            let is_narrow = chart.narrow_stretches.iter().any(|stretch| stretch.contains(&stage));
            let height = BARS_HEIGHT as f32 * count as f32 / most as f32;
            self.0 += &format!(
                "<rect class=\"{}\" x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{height:.1}\"/>\n",
                if is_narrow { "narrow" } else { "bar" },
                pitch * stage as f32,
                bottom as f32 - height,
                pitch - (pitch / 4.0).min(2.0),
            );
        }
    }

    fn add_legend(&mut self, mut pen: Point) {
        const SAMPLE: Point = Point::new(24, -12);
        for (class, meaning) in LEGEND {
            self.rect(class, Rect::between(pen.moved(0, 2), pen.moved(SAMPLE.x, SAMPLE.y)), 3);
            self.text("", pen.moved(SAMPLE.x + INSET / 2, 0), meaning);
            pen.x += SAMPLE.x + 2 * INSET + (meaning.len() as f32 * SMALL_LETTER) as i32;
        }
        self.line("link chain", &[pen.moved(0, SAMPLE.y / 3), pen.moved(SAMPLE.x, SAMPLE.y / 3)]);
        self.text("", pen.moved(SAMPLE.x + INSET / 2, 0), "Longest chain      + gives      − uses up");
    }

    fn add_graph(&mut self, picture: &Picture) {
        let layout = &picture.layout;
        for area in &layout.areas {
            self.rect("frame", area.frame, INSET);
            let name = area.region.map_or("", |region| &layout.graph.regions[region]);
            self.text("act", area.frame.corner().moved(INSET + INSET / 2, LINE + INSET / 2), name);
        }
        let mut links: Vec<usize> = (0..layout.routes.len()).collect();
        links.sort_by_key(|&link| picture.is_on_chain[link]);
        for link in links {
            let Route::Line(corners) = &layout.routes[link] else { continue };
            let chain = if picture.is_on_chain[link] { " chain" } else { "" };
            let dashes = if picture.is_alternative(layout.graph.links[link]) { " optional" } else { "" };
            self.line(&format!("link{chain}{dashes}"), corners);
        }
        for node in 0..picture.pieces.len() {
            self.add_box(picture, node);
        }
    }

    fn add_box(&mut self, picture: &Picture, node: usize) {
        const RADIUS: i32 = 6;
        const BASELINES: [i32; 3] = [19, 36, 51];
        let rect = picture.layout.boxes[node];
        let card = &picture.cards[node];
        let chart = &picture.chart;
        let room = (rect.width() - 2 * INSET) as f32;
        let step = match picture.pieces[node] {
            Piece::Either(_) | Piece::Opening(_) => {
                self.rect("box", rect, rect.height() / 2);
                return self.text(
                    "middle",
                    rect.center().moved(0, 4),
                    &fitted(&card.title, (room / SMALL_LETTER) as usize),
                );
            }
            Piece::Step(step) => Some(step),
            Piece::Start | Piece::Act(_) => None,
        };
        let classes = [
            ("box", true),
            ("optional", card.is_optional),
            ("bottleneck", step.is_some_and(|step| chart.traits[step].is_bottleneck)),
            ("end", step.is_some_and(|step| chart.wins(step))),
            ("trap", card.has_trap),
        ];
        let classes: Vec<&str> = classes.into_iter().filter(|&(_, has)| has).map(|(class, _)| class).collect();
        let whole = [&card.title, &card.gist, &card.place].map(|line| escaped(line)).join("\n");
        self.0 += &format!("<g><title>{whole}</title>\n");
        self.rect(&classes.join(" "), rect, RADIUS);
        let lines =
            [("name", &card.title, NAME_LETTER), ("", &card.gist, SMALL_LETTER), ("", &card.place, SMALL_LETTER)];
        for ((class, line, letter), baseline) in lines.into_iter().zip(BASELINES) {
            self.text(class, rect.corner().moved(INSET, baseline), &fitted(line, (room / letter) as usize));
        }
        let above = Point::new(rect.right, rect.top - RADIUS);
        if card.has_trap {
            self.text("warning", above, "NO RETURN");
        } else if step.is_some_and(|step| chart.steps()[step].required.is_none()) {
            self.text("name", rect.corner().moved(0, -RADIUS), "Required?");
        }
        self.0 += "</g>\n";
    }

    fn rect(&mut self, class: &str, rect: Rect, radius: i32) {
        let Rect { left, top, .. } = rect;
        let size = format!("width=\"{}\" height=\"{}\"", rect.width(), rect.height());
        self.0 += &format!("<rect class=\"{class}\" x=\"{left}\" y=\"{top}\" {size} rx=\"{radius}\"/>\n");
    }

    fn line(&mut self, class: &str, corners: &[Point]) {
        let points: Vec<String> = corners.iter().map(|Point { x, y }| format!("{x},{y}")).collect();
        self.0 += &format!("<polyline class=\"{class}\" points=\"{}\"/>\n", points.join(" "));
    }

    fn text(&mut self, class: &str, Point { x, y }: Point, text: &str) {
        if !text.is_empty() {
            self.0 += &format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}</text>\n", escaped(text));
        }
    }
}

/// Without the characters that XML forbids.
fn escaped(text: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The text, cut to the room of about so many Latin letters.
fn fitted(text: &str, room: usize) -> String {
    /// From here on, scripts are mostly twice as wide.
    const FIRST_WIDE: char = '\u{2e80}';
    let mut taken = 0;
    for (count, letter) in text.chars().enumerate() {
        taken += if letter >= FIRST_WIDE { 2 } else { 1 };
        if taken > room {
            return words::clip(text, count.saturating_sub(1)).into_owned();
        }
    }
    text.to_owned()
}

fn wrapped(text: &str, most_letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < most_letters => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
