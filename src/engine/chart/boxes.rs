//! Which boxes and arrows a chart has, once some acts are folded.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use petgraph::graph::DiGraph;

use super::acts::Act;
use super::reading::{Chart, Detail};

/// A longer chart starts with its acts folded.
pub const MOST_AT_A_GLANCE: usize = 60;
/// If an act has more steps than this, they bury each other, and the chart starts with less detail.
const MOST_IN_ACT: usize = 150;

/// How much of a chart is shown. The default is all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folds {
    pub acts: BTreeSet<usize>,
    pub detail: Detail,
}

impl Folds {
    /// As much as can be read on one screen.
    pub fn at_first(chart: &Chart) -> Self {
        let is_long = chart.has_acts() && chart.steps().len() > MOST_AT_A_GLANCE;
        let fits = |&detail: &Detail| {
            let shown_in = |act: &Act| act.steps.iter().filter(|&&step| chart.traits[step].detail <= detail).count();
            chart.chain.is_empty() || chart.acts.iter().all(|act| shown_in(act) <= MOST_IN_ACT)
        };
        Self {
            acts: if is_long { (0..chart.acts.len()).collect() } else { BTreeSet::new() },
            detail: [Detail::Everything, Detail::Main].into_iter().find(fits).unwrap_or(Detail::Backbone),
        }
    }
}

/// What a box stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Start,
    Step(usize),
    /// A folded one.
    Act(usize),
    /// Any one of these boxes will do.
    Either(Vec<usize>),
    /// Stands for the bottleneck before this act, which may be far away. One arrow leads here from it.
    Opening(usize),
}

impl Piece {
    /// Whether arrows only pass through it.
    pub fn is_junction(&self) -> bool {
        matches!(self, Self::Either(_) | Self::Opening(_))
    }
}

/// The start is the first box. No arrows form a circle.
pub struct Boxes {
    pub pieces: Vec<Piece>,
    /// For each step, its own box or its act's. `None` for a hidden one.
    pub box_of: Vec<Option<usize>>,
    pub arrows: BTreeSet<(usize, usize)>,
    /// For each act that has one, the box of its opening.
    openings: BTreeMap<usize, usize>,
}

/// A box, with boxes of which it needs one.
type Alternatives = (usize, Vec<usize>);

impl Boxes {
    pub fn of(chart: &Chart, folds: &Folds) -> Self {
        let mut boxes =
            Self { pieces: vec![Piece::Start], box_of: Vec::new(), arrows: BTreeSet::new(), openings: BTreeMap::new() };
        boxes.add_steps(chart, folds);
        let mut alternatives = BTreeSet::new();
        for step in chart.positions() {
            boxes.add_arrows_to(chart, step, &mut alternatives);
        }
        boxes.add_junctions(alternatives);
        let entered: BTreeSet<usize> = boxes.arrows.iter().map(|&(_, to)| to).collect();
        boxes.arrows.extend((1..boxes.pieces.len()).filter(|node| !entered.contains(node)).map(|node| (0, node)));
        boxes
    }

    fn add(&mut self, piece: Piece) -> usize {
        self.pieces.push(piece);
        self.pieces.len() - 1
    }

    fn add_steps(&mut self, chart: &Chart, folds: &Folds) {
        let mut box_of_act = vec![None; chart.acts.len()];
        for (step, traits) in chart.traits.iter().enumerate() {
            let node = match traits.act {
                _ if traits.detail > folds.detail => None,
                Some(act) if chart.has_acts() && folds.acts.contains(&act) => {
                    Some(*box_of_act[act].get_or_insert_with(|| self.add(Piece::Act(act))))
                }
                _ => Some(self.add(Piece::Step(step))),
            };
            self.box_of.push(node);
        }
    }

    fn add_arrows_to(&mut self, chart: &Chart, step: usize, alternatives: &mut BTreeSet<Alternatives>) {
        let Some(to) = self.box_of[step] else { return };
        let found = &chart.steps()[step];
        for &earlier in &found.after {
            if let Some(from) = self.box_of[earlier].filter(|&from| from != to) {
                let from = self.opening_between(chart, earlier, step).unwrap_or(from);
                self.arrows.insert((from, to));
            }
        }
        for set in &found.either {
            // Without all its steps, a set would claim too much.
            let sources: Option<BTreeSet<usize>> = set.iter().map(|&earlier| self.box_of[earlier]).collect();
            if let Some(sources) = sources
                && !sources.contains(&to)
            {
                alternatives.insert((to, Vec::from_iter(sources)));
            }
        }
    }

    /// In a long chart, the many arrows from a bottleneck into the next act travel there as one.
    fn opening_between(&mut self, chart: &Chart, neck: usize, step: usize) -> Option<usize> {
        let act = chart.traits[step].act?;
        let is_from_act_before = chart.acts[act.checked_sub(1)?].closed_by == Some(neck);
        let is_unfolded = self.pieces[self.box_of[step]?] == Piece::Step(step);
        if !is_from_act_before || !is_unfolded || chart.steps().len() <= MOST_AT_A_GLANCE {
            return None;
        }
        if !self.openings.contains_key(&act) {
            let opening = self.add(Piece::Opening(act));
            self.arrows.insert((self.box_of[neck]?, opening));
            self.openings.insert(act, opening);
        }
        self.openings.get(&act).copied()
    }

    /// Alternatives that wait for each other can't be drawn from top to bottom, and are left to the step's details.
    fn add_junctions(&mut self, alternatives: BTreeSet<Alternatives>) {
        let mut graph = DiGraph::<(), (), usize>::default();
        graph.extend_with_edges(self.arrows.iter().copied());
        for (to, sources) in &alternatives {
            graph.extend_with_edges(sources.iter().map(|&from| (from, *to)));
        }
        let mut circle_of = vec![0; self.pieces.len()];
        for (number, circle) in petgraph::algo::kosaraju_scc(&graph).into_iter().enumerate() {
            for node in circle {
                circle_of[node.index()] = number;
            }
        }
        let mut owners = IndexMap::<Vec<usize>, Vec<usize>>::new();
        for (to, sources) in alternatives {
            if sources.iter().all(|&from| circle_of[from] != circle_of[to]) {
                owners.entry(sources).or_default().push(to);
            }
        }
        let sure_arrows = self.arrows.clone();
        for (sources, owners) in owners {
            let from = match sources[..] {
                [only] => only,
                _ => self.add_junction(&sources),
            };
            // What comes right before every one of the alternatives needs no arrow of its own.
            let into_first = sure_arrows.iter().filter(|&&(_, to)| to == sources[0]).map(|&(earlier, _)| earlier);
            let implied = into_first.filter(|&earlier| sources.iter().all(|&to| sure_arrows.contains(&(earlier, to))));
            let implied: Vec<usize> = implied.collect();
            for to in owners {
                self.arrows.insert((from, to));
                for &earlier in &implied {
                    self.arrows.remove(&(earlier, to));
                }
            }
        }
    }

    fn add_junction(&mut self, sources: &[usize]) -> usize {
        let junction = self.add(Piece::Either(sources.to_vec()));
        self.arrows.extend(sources.iter().map(|&from| (from, junction)));
        junction
    }
}
