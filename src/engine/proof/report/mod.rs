//! A proof in the scene's own terms, and in the story's words.

mod build;
mod lints;
mod summary;
mod unreachable;

use std::collections::HashMap;

use serde::Serialize;

pub use lints::Lint;
pub use unreachable::Unreachable;

use super::{Goals, Reason, Route, Stop};
use crate::engine::scene::{EndingIx, Scene, Step, Thing};

/// The most unreachable things that a report lists, and the most lints.
pub const MOST_LISTED: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// No state that play can reach is a dead end.
    Sound,
    DeadEnd,
    Undecided,
}

/// Lists are sorted by kind and id. Every route has been replayed by the game's rules.
#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// False while, or because, a list may lack something.
    pub complete: bool,
    /// What cut the proof short. `None` for one that is complete or still running.
    pub stop: Option<Stop>,
    pub goals: Goals,
    pub endings: Vec<EndingRoute>,
    pub dead_ends: Vec<DeadEnd>,
    /// Whether `dead_ends` lacks nothing.
    pub has_all_dead_ends: bool,
    pub unreachable: Vec<Unreachable>,
    /// How many hotspots and choices are not yet known to be reachable or unreachable.
    pub open_steps: usize,
    pub lints: Vec<Lint>,
    pub left_out: LeftOut,
}

/// How much a report knows of and doesn't list, to stay within its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct LeftOut {
    /// Routes to endings and to points of no return.
    pub routes: usize,
    pub unreachable: usize,
    pub lints: usize,
}

#[derive(Clone, Debug)]
pub struct EndingRoute {
    pub ending: EndingIx,
    pub reachable: Option<bool>,
    /// `None` for a reachable ending if the route is too long to show, or the limits left no time to find it.
    pub route: Option<Route>,
    /// Whether the route takes a hotspot that no click can land on.
    pub takes_number_keys: bool,
}

/// A point of no return: the game can be won before the last step of the route, and not after it.
#[derive(Clone, Debug)]
pub struct DeadEnd {
    /// `None`, with an empty route, when a new game already can't be won.
    pub step: Option<Step>,
    /// Also empty if it is too long to show.
    pub route: Route,
    pub why: Reason,
    /// `why` in words.
    pub reason: String,
}

impl DeadEnd {
    pub fn is_route_left_out(&self) -> bool {
        self.step.is_some() && self.route.is_empty()
    }
}

/// Something that a designer can accept as intended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Finding {
    DeadEnd(Step),
    Unreachable(Thing),
}

impl Finding {
    pub fn thing(self) -> Thing {
        match self {
            Self::DeadEnd(step) => step.into(),
            Self::Unreachable(thing) => thing,
        }
    }
}

fn sort_key(scene: &Scene, thing: Thing) -> (&'static str, String) {
    (thing.kind().into(), scene.whole_id(thing))
}

impl Report {
    /// The dead ends, and the unreachable content that is a cause rather than a consequence.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        let roots = self.unreachable.iter().filter(|found| found.root == found.thing && !found.is_for_old_saves);
        self.dead_ends
            .iter()
            .filter_map(|found| found.step)
            .map(Finding::DeadEnd)
            .chain(roots.map(|found| Finding::Unreachable(found.thing)))
    }

    /// Each root cause of unreachable content, with what merely follows from it.
    pub fn causes(&self) -> Vec<(&Unreachable, Vec<&Unreachable>)> {
        let (roots, followers): (Vec<_>, Vec<_>) = self.unreachable.iter().partition(|found| found.root == found.thing);
        let mut groups: HashMap<Thing, Vec<&Unreachable>> = HashMap::new();
        for found in followers {
            groups.entry(found.root).or_default().push(found);
        }
        roots.into_iter().map(|root| (root, groups.get(&root.thing).cloned().unwrap_or_default())).collect()
    }
}
