//! What has been seen of a game.

use foldhash::HashSet;

use super::tree::ROOT;
use super::{Action, Run};
use crate::engine::scene::{Kind, Scene, Step, Target, Thing};

/// The steps that some runs took, from which follows all that they saw.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    steps: HashSet<Step>,
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// New games in which a step was taken.
    pub runs: usize,
    /// How often an ending was reached.
    pub endings: usize,
    pub seconds: u64,
}

impl Coverage {
    pub const KINDS: [Kind; 5] = [Kind::Room, Kind::Hotspot, Kind::Node, Kind::Choice, Kind::Ending];

    /// Every branch counts.
    pub fn of(run: &Run) -> Self {
        let scene = run.scene();
        let entries = run.entries();
        let steps = entries.iter().filter_map(|entry| entry.step);
        let totals = Totals {
            runs: entries.iter().filter(|entry| entry.action == Action::New && entry.child != ROOT).count(),
            endings: steps.clone().filter(|&step| matches!(scene.rule(step).target, Target::End(_))).count(),
            seconds: run.seconds_played(),
        };
        Self { steps: steps.collect(), totals }
    }

    pub fn add(&mut self, other: &Self) {
        self.steps.extend(&other.steps);
        self.totals.runs += other.totals.runs;
        self.totals.endings += other.totals.endings;
        self.totals.seconds += other.totals.seconds;
    }

    pub fn has_taken(&self, step: Step) -> bool {
        self.steps.contains(&step)
    }

    /// The things of one of [`Self::KINDS`] that no run saw.
    pub fn unseen(&self, scene: &Scene, kind: Kind) -> Vec<Thing> {
        let is_seen = |thing: Thing| match thing.as_step() {
            Some(step) => self.has_taken(step),
            None if thing == scene.start_room().into() => self.totals.runs > 0,
            None => scene.uses(thing).iter().any(|found| self.has_taken(found.step)),
        };
        scene.things(kind).filter(|&thing| !is_seen(thing)).collect()
    }
}
