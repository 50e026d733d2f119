//! A proof in the scene's own terms, and in the story's words.

mod lints;
mod reasons;
mod unreachable;

use std::cell::LazyCell;
use std::collections::HashMap;

use serde::Serialize;

pub use lints::Lint;
pub use unreachable::Unreachable;

pub(super) use reasons::obstacles;
use reasons::why_stuck;

use super::model::Relaxation;
use super::{Goals, Judge, Limits, Progress, Proof, Route, Stop};
use crate::engine::game::{Overlaps, State};
use crate::engine::problem::words;
use crate::engine::scene::{EndingIx, Kind, Scene, Step, Thing};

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
}

#[derive(Clone, Debug)]
pub struct EndingRoute {
    pub ending: EndingIx,
    pub reachable: Option<bool>,
    pub route: Option<Route>,
}

/// A point of no return: the game can be won before the last step of the route, and not after it.
#[derive(Clone, Debug)]
pub struct DeadEnd {
    /// `None`, with an empty route, when a new game already can't be won.
    pub step: Option<Step>,
    pub route: Route,
    pub reason: String,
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

impl Judge {
    /// For a route that ends at a dead end: the index of the step that lost the game, and why. `None` if it was lost
    /// from the start, or if that is undecided.
    pub fn losing_step(&self, start: &State, route: &[Step], limits: &Limits) -> Option<(usize, String)> {
        let after = |length: usize| start.clone().then(self.scene(), &route[..length]);
        let (mut winnable, mut lost) = (0, route.len());
        while winnable < lost {
            let middle = usize::midpoint(winnable, lost);
            match self.progress(&after(middle)?, limits) {
                Progress::Winnable => winnable = middle + 1,
                Progress::Undecided => return None,
                _ => lost = middle,
            }
        }
        let index = lost.checked_sub(1)?;
        Some((index, why_stuck(self, &Relaxation::new(&self.flat.model), &after(index)?, Some(route[index]))))
    }

    /// Why the game can't be won in `state`: what it lacks, traced back to where the loss begins.
    pub fn why_stuck(&self, state: &State) -> String {
        let relaxation = Relaxation::new(&self.flat.model);
        reasons::what_is_lacking(self, &relaxation, state).unwrap_or_else(|| why_stuck(self, &relaxation, state, None))
    }
}

impl Proof {
    /// In a game that can't be won, the steps that can't be taken are the very thing to explain, so they stay in.
    fn relaxation(&self) -> Relaxation<'_> {
        let (flat, findings) = (&self.judge.flat, &self.findings);
        Relaxation::new(&flat.model).without(|index| {
            findings.is_winnable == Some(true) && findings.takeable[flat.step_of[index]] == Some(false)
        })
    }

    pub fn report(&self) -> Report {
        let (judge, findings) = (&*self.judge, &*self.findings);
        let (scene, flat, new_game) = (&**judge.scene(), &judge.flat, State::new(judge.scene()));

        let ending = |(index, (ending, moves)): (usize, &(EndingIx, Vec<usize>))| {
            let route =
                findings.endings.get(&index).and_then(|path| judge.replay(&new_game, path)).map(|(route, _)| route);
            let is_ruled_out = moves.iter().all(|&index| findings.takeable[flat.step_of[index]] == Some(false));
            EndingRoute {
                ending: *ending,
                reachable: if route.is_some() { Some(true) } else { is_ruled_out.then_some(false) },
                route,
            }
        };
        let endings: Vec<EndingRoute> = judge.endings.iter().enumerate().map(ending).collect();

        let relaxation = LazyCell::new(|| self.relaxation());
        let dead_end = |(route, brink): (Route, State)| {
            let step = route.last().copied();
            DeadEnd { step, route, reason: why_stuck(judge, &relaxation, &brink, step) }
        };
        let mut dead_ends: Vec<DeadEnd> =
            findings.traps.values().filter_map(|path| judge.replay(&new_game, path)).map(dead_end).collect();
        let has_all_dead_ends = findings.has_all_traps && dead_ends.len() == findings.traps.len();
        dead_ends.sort_by_cached_key(|found| found.step.map(|step| sort_key(scene, step.into())));
        if findings.is_winnable == Some(false) {
            dead_ends = vec![dead_end((Route::new(), new_game))];
        }

        Report {
            verdict: match (dead_ends.is_empty(), has_all_dead_ends) {
                (false, _) => Verdict::DeadEnd,
                (true, true) => Verdict::Sound,
                (true, false) => Verdict::Undecided,
            },
            complete: findings.is_complete()
                && has_all_dead_ends
                && endings.iter().all(|ending| ending.reachable.is_some()),
            stop: findings.stop,
            goals: judge.goals().clone(),
            endings,
            dead_ends,
            has_all_dead_ends,
            unreachable: unreachable::find(scene, flat.steps.iter().copied().zip(findings.takeable.iter().copied())),
            open_steps: findings.open_steps().count(),
            lints: lints::find(scene, judge.overlaps()),
        }
    }
}

impl Report {
    /// For a game that no proof could be started on.
    pub fn undecided(scene: &Scene, goals: Goals, stop: Stop) -> Self {
        let mut endings: Vec<_> =
            scene.all().map(|ending| EndingRoute { ending, reachable: None, route: None }).collect();
        endings.sort_by_key(|found| scene.id(found.ending));
        Self {
            verdict: Verdict::Undecided,
            complete: false,
            stop: Some(stop),
            goals,
            endings,
            dead_ends: Vec::new(),
            has_all_dead_ends: false,
            unreachable: Vec::new(),
            open_steps: scene.steps().count(),
            lints: lints::find(scene, &Overlaps::of(scene).unwrap_or_default()),
        }
    }

    /// The dead ends, and the unreachable content that is a cause rather than a consequence.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        let roots = self.unreachable.iter().filter(|found| found.root == found.thing);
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
        followers.into_iter().for_each(|found| groups.entry(found.root).or_default().push(found));
        roots.into_iter().map(|root| (root, groups.remove(&root.thing).unwrap_or_default())).collect()
    }

    /// The verdict in a sentence.
    pub fn headline(&self) -> String {
        match (self.verdict, &*self.dead_ends) {
            (Verdict::Sound, _) => {
                "The player can't get stuck: whatever they do, the game can still be won.".to_owned()
            }
            (Verdict::Undecided, _) => "It is undecided whether the player can get stuck.".to_owned(),
            (_, [DeadEnd { step: None, .. }]) => "The game can't be won at all.".to_owned(),
            (_, traps) => {
                let (at_least, plural) =
                    (if self.has_all_dead_ends { "" } else { "at least " }, if traps.len() == 1 { "" } else { "s" });
                format!(
                    "The player can get stuck: the game has {at_least}{} point{plural} of no return.",
                    words::number(traps.len())
                )
            }
        }
    }

    /// What the verdict assumes and what it leaves open, a sentence each.
    pub fn caveats(&self, scene: &Scene) -> Vec<String> {
        let (mut caveats, endings) = (Vec::new(), scene.count(Kind::Ending));
        if self.goals.endings().len() < endings {
            let names = words::list(self.goals.endings().map(|ending| scene.quoted(ending)), 4);
            caveats.push(format!(
                "Only {names} {} as winning.",
                if self.goals.endings().len() == 1 { "counts" } else { "count" }
            ));
        } else if endings > 1 && !self.goals.is_chosen {
            caveats
                .push(format!("All of its {endings} endings count as winning, since none has been marked otherwise."));
        }
        if let Some(stop) = self.stop {
            let cause = match stop {
                Stop::Time => "The time limit cut the proof short",
                Stop::Memory => "The memory limit cut the proof short",
                Stop::Cancelled => "The proof was stopped",
            };
            let traps = (!self.has_all_dead_ends).then(|| {
                format!("there may be {}points of no return", if self.dead_ends.is_empty() { "" } else { "more " })
            });
            let steps = (self.open_steps > 0)
                .then(|| format!("{} may or may not be reachable", words::count(self.open_steps, "step")));
            caveats.push(format!(
                "{cause}: {}. All that is listed is certain.",
                words::list(traps.into_iter().chain(steps), 2)
            ));
        }
        caveats
    }
}
