//! What all the recordings show together.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashSet;

use super::stalls::{Stall, StallEnd, Why};
use super::tester::Tester;
use crate::engine::playtest::Coverage;
use crate::engine::scene::{RoomIx, Scene, Thing};

/// Everybody rattles a locked door once.
const FEWEST_TRIES: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub testers: Vec<Tester>,
    /// The worst first.
    pub stalls: Vec<(Place, Stall)>,
    /// The most tried first.
    pub tried: Vec<Tried>,
    /// Without what lies in a room or a line that is listed itself. Empty when there are no testers.
    pub unfound: Vec<Thing>,
    pub notes: Vec<Note>,
}

/// A moment of one recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Which of [`Summary::testers`].
    pub tester: usize,
    pub moment: usize,
    pub room: Option<RoomIx>,
}

/// A hotspot that was clicked in vain again and again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tried {
    pub hotspot: Thing,
    pub blocked: usize,
    /// Clicks that worked, and changed nothing.
    pub idle: usize,
    pub testers: usize,
    /// The last try of whoever tried most.
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub place: Place,
}

impl Summary {
    pub fn of(scene: &Scene, testers: Vec<Tester>) -> Self {
        let mut stalls = Vec::new();
        let mut notes = Vec::new();
        for (index, tester) in testers.iter().enumerate() {
            let place = |moment: usize| Place { tester: index, moment, room: tester.rooms[moment] };
            stalls.extend(tester.stalls.iter().map(|stall| (place(stall.moment), stall.clone())));
            for (at, moment) in tester.branch.moments.iter().enumerate() {
                notes.extend(moment.notes.iter().map(|text| Note { text: text.clone(), place: place(at) }));
            }
        }
        stalls.sort_by_key(|(_, stall)| Reverse((stall.is_stuck(), stall.end == StallEnd::GaveUp, stall.seconds)));
        Self { stalls, tried: tried(&testers), unfound: unfound(scene, &testers), notes, testers }
    }

    /// How many testers have a stall that `is_counted`.
    pub fn testers_who(&self, is_counted: impl Fn(&Stall) -> bool) -> usize {
        self.testers.iter().filter(|tester| tester.stalls.iter().any(&is_counted)).count()
    }
}

impl Stall {
    pub fn is_stuck(&self) -> bool {
        matches!(self.why, Why::Stuck(_))
    }

    pub fn is_undecided(&self) -> bool {
        !matches!(self.why, Why::Stuck(_) | Why::Puzzled)
    }
}

fn tried(testers: &[Tester]) -> Vec<Tried> {
    // Beside each, the tries of whoever tried most.
    let mut by_hotspot: BTreeMap<Thing, (Tried, usize)> = BTreeMap::new();
    for (index, tester) in testers.iter().enumerate() {
        for (&hotspot, clicks) in &tester.vain_clicks {
            let place = Place { tester: index, moment: clicks.last_moment, room: tester.rooms[clicks.last_moment] };
            let untried = Tried { hotspot, blocked: 0, idle: 0, testers: 0, place };
            let (tried, most) = by_hotspot.entry(hotspot).or_insert((untried, 0));
            tried.blocked += clicks.blocked;
            tried.idle += clicks.idle;
            tried.testers += 1;
            if clicks.blocked + clicks.idle > *most {
                *most = clicks.blocked + clicks.idle;
                tried.place = place;
            }
        }
    }
    let kept_trying = by_hotspot.into_values().filter(|&(_, most)| most >= FEWEST_TRIES);
    let mut all: Vec<Tried> = kept_trying.map(|(tried, _)| tried).collect();
    all.sort_by_key(|tried| Reverse(tried.blocked + tried.idle));
    all
}

fn unfound(scene: &Scene, testers: &[Tester]) -> Vec<Thing> {
    if testers.is_empty() {
        return Vec::new();
    }
    let found: HashSet<Thing> = testers.iter().flat_map(|tester| &tester.found).copied().collect();
    let is_told_by_its_owner =
        |thing: Thing| thing.as_step().is_some() && scene.owner_of(thing).is_some_and(|owner| !found.contains(&owner));
    let everything = Coverage::KINDS.into_iter().flat_map(|kind| scene.things(kind));
    everything.filter(|&thing| !found.contains(&thing) && !is_told_by_its_owner(thing)).collect()
}
