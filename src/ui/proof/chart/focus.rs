//! What is picked out on the chart, and how each box and arrow looks because of that.

use std::ops::Range;

use smol_str::SmolStr;

use crate::engine::chart::{Chart, Direction, Picture, Piece};
use crate::engine::graph::Link;
use crate::engine::problem::words;
use crate::engine::proof::Standing;
use crate::ui::design::Icon;
use crate::ui::graph::{Emphasis, LinkLook, Look};
use crate::workbench::{ChartMarks, Tone};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Nothing,
    /// By its key in the layout, so that it stays selected through an edit.
    Box(SmolStr),
    Chain,
    Bottlenecks,
    Traps,
    Optional,
    Undecided,
    Stages(Range<usize>),
}

impl Focus {
    pub fn on_step(chart: &Chart, step: usize) -> Self {
        Self::Box(Picture::key_of(chart, step))
    }

    /// The steps of a group, earliest first.
    pub fn group(&self, chart: &Chart) -> Vec<usize> {
        let is_member = |&step: &usize| {
            let found = &chart.steps()[step];
            let traits = &chart.traits[step];
            match self {
                Self::Nothing | Self::Box(_) => false,
                Self::Chain => traits.is_on_chain,
                Self::Bottlenecks => traits.is_bottleneck,
                Self::Traps => traits.is_trap,
                Self::Optional => found.required == Some(false),
                Self::Undecided => found.required.is_none() || found.undecided > 0,
                Self::Stages(stages) => stages.contains(&chart.stages.stage_of[step]),
            }
        };
        let mut steps: Vec<usize> = chart.positions().filter(is_member).collect();
        steps.sort_by_key(|&step| chart.stages.stage_of[step]);
        steps
    }
}

/// Worked out once for a picture, a focus and somebody's progress.
#[derive(Default)]
pub struct Looks {
    pub selected: Option<usize>,
    /// The steps of the group that is in focus.
    pub group: Vec<usize>,
    /// How many steps lead to the selected box, and from it.
    pub linked: [usize; 2],
    pub boxes: Vec<Look>,
    pub links: Vec<LinkLook>,
    /// For each box, what somebody's progress says about it.
    pub notes: Vec<Option<String>>,
}

impl Looks {
    pub fn of(picture: &Picture, focus: &Focus, marks: Option<&ChartMarks>) -> Self {
        let graph = &picture.layout.graph;
        let link_look = |(&link, &is_bold): (&Link, &bool)| LinkLook {
            is_dashed: picture.is_alternative(link),
            is_bold,
            ..LinkLook::default()
        };
        let mut looks = Self {
            group: focus.group(&picture.chart),
            boxes: (0..graph.nodes.len()).map(|node| own_look(picture, node)).collect(),
            links: graph.links.iter().zip(&picture.is_on_chain).map(link_look).collect(),
            notes: vec![None; graph.nodes.len()],
            ..Self::default()
        };
        match marks {
            Some(ChartMarks::Standings(standings)) => looks.mark_standings(picture, standings),
            Some(ChartMarks::Stalls(counts)) => looks.mark_stalls(picture, counts),
            Some(ChartMarks::Missing) | None => {}
        }
        if let Focus::Box(key) = focus {
            looks.selected = graph.nodes.iter().position(|node| node.key == *key);
        }
        if let Some(node) = looks.selected {
            looks.trace(picture, node);
        } else if !looks.group.is_empty() {
            looks.light_group(picture, *focus == Focus::Chain);
        }
        looks
    }

    fn mark_standings(&mut self, picture: &Picture, standings: &[Standing]) {
        for (node, look) in self.boxes.iter_mut().enumerate() {
            let steps = picture.steps_in(node);
            let count = |wanted| steps.iter().filter(|&&step| standings[step] == wanted).count();
            let done = count(Standing::Done);
            let open = count(Standing::Open);
            let is_over = done + count(Standing::Closed) == steps.len();
            if open > 0 {
                look.emphasis = Emphasis::Lit;
                look.icons.push(Icon::Footprints);
            } else if is_over && done > 0 && look.tone.is_none() {
                look.tone = Some(Tone::Good);
            } else if is_over && done > 0 {
                look.icons.push(Icon::Check);
            } else if is_over && !steps.is_empty() {
                look.emphasis = Emphasis::Faded;
            }
            self.notes[node] = match picture.pieces[node] {
                Piece::Act(_) => Some(format!("{} done, {} open now", words::number(done), words::number(open))),
                Piece::Step(step) => standing_in_words(standings[step]).map(str::to_owned),
                Piece::Start | Piece::Either(_) | Piece::Opening(_) => None,
            };
        }
    }

    fn mark_stalls(&mut self, picture: &Picture, counts: &[usize]) {
        for (node, look) in self.boxes.iter_mut().enumerate() {
            let steps = picture.steps_in(node);
            let most = steps.iter().map(|&step| counts[step]).max().unwrap_or(0);
            if most > 0 {
                look.tone = look.tone.or(Some(Tone::Warning));
                let subject = if steps.len() > 1 { "One was open" } else { "Open" };
                self.notes[node] = Some(format!("{subject} in {}", words::count(most, "stall")));
            }
        }
    }

    /// Fades all that neither leads to the box nor from it.
    fn trace(&mut self, picture: &Picture, selected: usize) {
        let links = &picture.layout.graph.links;
        let own_steps = picture.steps_in(selected);
        if own_steps.is_empty() {
            return;
        }
        let linked =
            [Direction::Back, Direction::On].map(|direction| picture.chart.linked(own_steps.to_vec(), direction));
        self.linked =
            linked.each_ref().map(|steps| steps.iter().filter(|&&is_linked| is_linked).count() - own_steps.len());
        let [mut back, mut on] = linked.map(|steps| boxes_with(picture, (0..steps.len()).filter(|&step| steps[step])));
        back[picture.layout.graph.start] = true;
        let is_junction = |node: usize| picture.pieces[node].is_junction();
        for link in links {
            back[link.from] |= is_junction(link.from) && back[link.to];
            on[link.to] |= is_junction(link.to) && on[link.from];
        }
        for (node, look) in self.boxes.iter_mut().enumerate() {
            if !back[node] && !on[node] {
                look.emphasis = Emphasis::Faded;
            } else if look.emphasis == Emphasis::Faded {
                look.emphasis = Emphasis::Usual;
            }
        }
        for (link, look) in links.iter().zip(&mut self.links) {
            look.emphasis = lit_if((back[link.from] && back[link.to]) || (on[link.from] && on[link.to]));
        }
    }

    fn light_group(&mut self, picture: &Picture, is_chain: bool) {
        let members = boxes_with(picture, self.group.iter().copied());
        for (look, is_member) in self.boxes.iter_mut().zip(members) {
            look.emphasis = lit_if(is_member);
        }
        for (look, &is_on_chain) in self.links.iter_mut().zip(&picture.is_on_chain) {
            look.emphasis = lit_if(is_chain && is_on_chain);
        }
    }
}

/// `None` for a step that is simply still to come.
pub fn standing_in_words(standing: Standing) -> Option<&'static str> {
    match standing {
        Standing::Done => Some("Done"),
        Standing::Open => Some("Open now"),
        Standing::Closed => Some("Out of reach for good"),
        Standing::NotYet => None,
    }
}

fn lit_if(is_lit: bool) -> Emphasis {
    if is_lit { Emphasis::Lit } else { Emphasis::Faded }
}

/// For each box, whether it stands for one of the steps.
fn boxes_with(picture: &Picture, steps: impl Iterator<Item = usize>) -> Vec<bool> {
    let mut has_one = vec![false; picture.pieces.len()];
    for node in steps.filter_map(|step| picture.box_of[step]) {
        has_one[node] = true;
    }
    has_one
}

fn own_look(picture: &Picture, node: usize) -> Look {
    let card = &picture.cards[node];
    let icon = match picture.pieces[node] {
        Piece::Start => Some(Icon::CirclePlay),
        Piece::Step(step) => step_mark(&picture.chart, step),
        Piece::Act(_) | Piece::Either(_) | Piece::Opening(_) => None,
    };
    Look {
        tone: card.has_trap.then_some(Tone::Bad),
        icons: icon.into_iter().collect(),
        is_dashed: card.is_optional,
        ..Look::default()
    }
}

/// The icon of a step that is special.
pub fn step_mark(chart: &Chart, step: usize) -> Option<Icon> {
    if chart.wins(step) {
        Some(Icon::Trophy)
    } else if chart.ending(step).is_some() {
        Some(Icon::Skull)
    } else if chart.traits[step].is_bottleneck {
        Some(Icon::Funnel)
    } else if chart.steps()[step].required.is_none() {
        Some(Icon::CircleQuestionMark)
    } else {
        None
    }
}
