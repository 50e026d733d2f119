//! What a designer reads from the proved dependencies.

use std::ops::Range;
use std::sync::Arc;

use super::acts::{self, Act};
use super::stages::Stages;
use crate::engine::proof::{Dependencies, Dependent, Goals};
use crate::engine::scene::{EndingIx, Scene, Step, Target};

/// So many winning steps stay in sight when the acts are folded. Of more, only the soonest does.
const MOST_WINS_IN_SIGHT: usize = 8;

/// The puzzle chart of a scene. Steps are named by their positions in [`steps`](Self::steps).
#[derive(Debug)]
pub struct Chart {
    pub scene: Arc<Scene>,
    pub goals: Goals,
    pub found: Dependencies,
    pub stages: Stages,
    pub narrow_stretches: Vec<Range<usize>>,
    /// The longest chain that even the soonest win waits for, up to that win.
    pub chain: Vec<usize>,
    pub bottlenecks: Vec<usize>,
    pub acts: Vec<Act>,
    /// For each step.
    pub traits: Vec<Traits>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// The steps that arrows lead to from here.
    pub opens: Vec<usize>,
    pub act: Option<usize>,
    pub is_bottleneck: bool,
    pub is_on_chain: bool,
    /// Whether it is a point of no return.
    pub is_trap: bool,
    /// The least detail at which it is shown.
    pub detail: Detail,
}

/// How many of the steps are shown. Whatever a step that is shown comes after is shown too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The required steps and the wins.
    Backbone,
    /// Also their alternatives, and the points of no return.
    Main,
    /// Also the side steps, from which no arrows lead to any of those.
    #[default]
    Everything,
}

/// Which way to follow the arrows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    On,
}

impl Chart {
    /// `traps` are the points of no return.
    pub fn new(scene: Arc<Scene>, goals: Goals, found: Dependencies, traps: &[Step]) -> Self {
        let stages = Stages::of(&found.steps);
        let mut chart = Self {
            narrow_stretches: stages.narrow_stretches(),
            traits: vec![Traits::default(); found.steps.len()],
            chain: Vec::new(),
            bottlenecks: Vec::new(),
            acts: Vec::new(),
            scene,
            goals,
            found,
            stages,
        };
        let wins: Vec<usize> = chart.positions().filter(|&step| chart.wins(step)).collect();
        let soonest_win = wins.iter().copied().min_by_key(|&step| chart.stages.stage_of[step]);
        if let Some(win) = soonest_win
            && chart.found.is_winnable == Some(true)
        {
            chart.chain = chart.stages.chain_to(win);
            chart.bottlenecks = acts::bottlenecks(&chart.scene, &chart.found, win);
        }
        let stays_in_sight = |step| Some(step) == soonest_win || (wins.len() <= MOST_WINS_IN_SIGHT && chart.wins(step));
        chart.acts = acts::acts(&chart.scene, &chart.found, &chart.bottlenecks, |step| !stays_in_sight(step));
        chart.note_traits(traps);
        chart
    }

    fn note_traits(&mut self, traps: &[Step]) {
        for step in self.positions() {
            for earlier in self.needs(step) {
                self.traits[earlier].opens.push(step);
            }
        }
        for (number, act) in self.acts.iter().enumerate() {
            for &step in &act.steps {
                self.traits[step].act = Some(number);
            }
        }
        for &step in &self.bottlenecks {
            self.traits[step].is_bottleneck = true;
        }
        for &step in &self.chain {
            self.traits[step].is_on_chain = true;
        }
        for step in traps.iter().filter_map(|&trap| self.found.position_of(trap)) {
            self.traits[step].is_trap = true;
        }
        self.note_details();
    }

    fn note_details(&mut self) {
        let is_essential = |step: usize| self.wins(step) || self.steps()[step].required == Some(true);
        let aims = self.positions().filter(|&step| is_essential(step) || self.traits[step].is_trap);
        let is_main = self.linked(aims.collect(), Direction::Back);
        let mut is_backbone: Vec<bool> = self.positions().map(is_essential).collect();
        for step in self.positions().rev() {
            for &earlier in &self.found.steps[step].after {
                is_backbone[earlier] |= is_backbone[step];
            }
        }
        for (step, traits) in self.traits.iter_mut().enumerate() {
            if is_backbone[step] {
                traits.detail = Detail::Backbone;
            } else if is_main[step] {
                traits.detail = Detail::Main;
            }
        }
    }

    /// How many steps are shown at this detail.
    pub fn count_at(&self, detail: Detail) -> usize {
        self.traits.iter().filter(|traits| traits.detail <= detail).count()
    }

    pub fn steps(&self) -> &[Dependent] {
        &self.found.steps
    }

    pub fn positions(&self) -> Range<usize> {
        0..self.steps().len()
    }

    pub fn step(&self, position: usize) -> Step {
        self.steps()[position].step
    }

    /// One act alone is no division.
    pub fn has_acts(&self) -> bool {
        self.acts.len() > 1
    }

    /// The act that the step is in, ends, or comes in the time of.
    pub fn act_around(&self, step: usize) -> usize {
        let is_over = |act: &Act| act.closed_by.is_some_and(|neck| self.found.comes_after(step, neck));
        let last = self.acts.len().saturating_sub(1);
        self.traits[step].act.unwrap_or_else(|| self.acts.partition_point(is_over).min(last))
    }

    pub fn ending(&self, step: usize) -> Option<EndingIx> {
        match self.scene.rule(self.step(step)).target {
            Target::End(ending) => Some(ending),
            _ => None,
        }
    }

    pub fn wins(&self, step: usize) -> bool {
        self.ending(step).is_some_and(|ending| self.goals.wins(ending))
    }

    /// The steps that arrows lead from, alternatives included.
    pub fn needs(&self, step: usize) -> Vec<usize> {
        let found = &self.steps()[step];
        let mut needs: Vec<usize> = found.after.iter().chain(found.either.iter().flatten()).copied().collect();
        needs.sort_unstable();
        needs.dedup();
        needs
    }

    /// For each step, whether it is one of `open`, or arrows lead there from one.
    pub fn linked(&self, mut open: Vec<usize>, direction: Direction) -> Vec<bool> {
        let mut is_linked = vec![false; self.steps().len()];
        while let Some(step) = open.pop() {
            if is_linked[step] {
                continue;
            }
            is_linked[step] = true;
            match direction {
                Direction::Back => open.extend(self.needs(step)),
                Direction::On => open.extend(&self.traits[step].opens),
            }
        }
        is_linked
    }
}
