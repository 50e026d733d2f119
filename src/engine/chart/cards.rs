//! What is written in each box.

use super::boxes::Piece;
use super::reading::{Chart, Detail};
use crate::engine::problem::words;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub title: String,
    /// The second line, which matters more than the third.
    pub gist: String,
    pub place: String,
    /// For a folded act, how many steps each of its stages has.
    pub widths: Vec<usize>,
    /// Whether a win is proved to avoid it.
    pub is_optional: bool,
    pub has_trap: bool,
}

impl Card {
    pub fn of(chart: &Chart, piece: &Piece, detail: Detail) -> Self {
        let scene = &chart.scene;
        match *piece {
            Piece::Start => Self {
                title: "A new game".to_owned(),
                gist: format!("In {}", scene.name(scene.start_room())),
                ..Self::default()
            },
            Piece::Either(_) => Self { title: "either".to_owned(), ..Self::default() },
            Piece::Opening(act) => {
                let neck = chart.acts[act - 1].closed_by.map(|neck| scene.name(chart.step(neck)));
                Self { title: format!("after {}", neck.unwrap_or_default()), ..Self::default() }
            }
            Piece::Step(step) => Self::of_step(chart, step, detail),
            Piece::Act(act) => Self::of_act(chart, act),
        }
    }

    fn of_step(chart: &Chart, step: usize, detail: Detail) -> Self {
        let effects = chart.effects_in_brief(step);
        let is_hidden = |&other: &usize| chart.traits[other].detail > detail;
        let has_hidden_needs = chart.steps()[step].either.iter().flatten().any(is_hidden);
        let place = if has_hidden_needs { "After alternatives that are hidden".to_owned() } else { chart.place(step) };
        let card = Self {
            title: chart.scene.name(chart.step(step)).into_owned(),
            is_optional: chart.steps()[step].required == Some(false),
            has_trap: chart.traits[step].is_trap,
            ..Self::default()
        };
        if effects.is_empty() { Self { gist: place, ..card } } else { Self { gist: effects, place, ..card } }
    }

    fn of_act(chart: &Chart, act: usize) -> Self {
        let steps = &chart.acts[act].steps;
        let widths = chart.stages.widths_among(steps);
        let widest = widths.iter().max().copied().unwrap_or(0);
        Self {
            title: format!("{} in {}", words::count(steps.len(), "step"), words::count(widths.len(), "stage")),
            gist: format!("Up to {} side by side", words::number(widest)),
            place: chart.act_rooms(act),
            widths,
            is_optional: false,
            has_trap: steps.iter().any(|&step| chart.traits[step].is_trap),
        }
    }
}
