//! Finds the new things that an old one may have become, and scores each.

use foldhash::{HashMap, HashSet};

use super::Bridge;
use super::likeness::{Likeness, Portrait, moved_line_score};
use crate::engine::scene::{Kind, Thing};

/// The least score of a rename.
pub(super) const LIKELY: f32 = 0.5;
/// Candidates that are closer together than this can't be told apart.
pub(super) const MARGIN: f32 = 0.15;
/// Taken off for a hotspot in another room, so that one that stayed wins over its copy elsewhere.
const MOVED: f32 = MARGIN;
/// Taken off on top of that if it also has another id.
const MOVED_AND_RENAMED: f32 = 0.2;
/// Candidates are found by their rarest clues, until there are about this many.
const ENOUGH: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub thing: Thing,
    pub likeness: Likeness,
    pub score: f32,
}

/// An old thing that has no identical namesake.
pub(super) struct Changed {
    pub thing: Thing,
    pub namesake: Option<Candidate>,
    /// The best first.
    pub others: Vec<Candidate>,
}

/// Where a clue is looked up: among the children of one new owner, or with `None` in the whole scene.
type Scope = Option<Thing>;

/// The new things of one kind that no old thing has become yet.
pub(super) struct Unclaimed<'a> {
    bridge: &'a Bridge,
    portraits: HashMap<Thing, Portrait>,
    by_clue: HashMap<(Scope, u64), Vec<Thing>>,
}

impl<'a> Unclaimed<'a> {
    pub fn new(bridge: &'a Bridge, kind: Kind, taken: &HashSet<Thing>) -> Self {
        let mut portraits = HashMap::default();
        let mut by_clue: HashMap<(Scope, u64), Vec<Thing>> = HashMap::default();
        for thing in bridge.new.things(kind).filter(|thing| !taken.contains(thing)) {
            let portrait = Portrait::of(&bridge.new, thing);
            for scope in scopes(kind, bridge.new.owner_of(thing)) {
                for clue in portrait.clues() {
                    by_clue.entry((scope, clue)).or_default().push(thing);
                }
            }
            portraits.insert(thing, portrait);
        }
        Self { bridge, portraits, by_clue }
    }

    pub fn candidates_for(&self, thing: Thing) -> Changed {
        let portrait = Portrait::of(&self.bridge.old, thing);
        let namesake = self.bridge.namesake(thing).map(|found| self.candidate(thing, &portrait, found));
        let namesake = namesake.filter(|own| own.score >= LIKELY || !self.is_step_of_survivor(thing, own.thing));

        let mut others = Vec::new();
        for found in self.sharing_a_clue(thing, &portrait) {
            // A line whose id is still in its conversation was reworded, even if a copy of it stands elsewhere.
            let is_copy = thing.kind() == Kind::Node && namesake.is_some() && self.has_moved(thing, found);
            if is_copy || namesake.is_some_and(|own| own.thing == found) {
                continue;
            }
            let other = self.candidate(thing, &portrait, found);
            // A hotspot with another id, label, text and place is a new one, whatever it gives.
            let is_new_hotspot = thing.kind() == Kind::Hotspot && other.likeness.content == Some(0.0);
            if other.score >= LIKELY && !is_new_hotspot {
                others.push(other);
            }
        }
        others.sort_by(|a, b| b.score.total_cmp(&a.score));
        Changed { thing, namesake, others }
    }

    fn candidate(&self, thing: Thing, portrait: &Portrait, other: Thing) -> Candidate {
        let Bridge { old, new, .. } = self.bridge;
        let likeness = match self.portraits.get(&other) {
            Some(known) => portrait.likeness(known),
            None => portrait.likeness(&Portrait::of(new, other)),
        };
        let score = match (thing, other) {
            _ if !self.has_moved(thing, other) => likeness.score(),
            (Thing::Node(was), Thing::Node(now)) => moved_line_score(old.node(was), new.node(now)),
            _ if old.id(thing) == new.id(other) => likeness.score() - MOVED,
            _ => likeness.score() - MOVED - MOVED_AND_RENAMED,
        };
        // A perfect match stands clear of any that is only close.
        let score = if score >= 1.0 { score + MARGIN } else { score };
        Candidate { thing: other, likeness, score }
    }

    fn sharing_a_clue(&self, thing: Thing, portrait: &Portrait) -> Vec<Thing> {
        let mut groups: Vec<&Vec<Thing>> = Vec::new();
        for clue in portrait.clues() {
            let scopes = scopes(thing.kind(), self.new_owner(thing));
            groups.extend(scopes.filter_map(|scope| self.by_clue.get(&(scope, clue))));
        }
        groups.sort_by_key(|group| group.len());
        let mut found = Vec::new();
        for group in groups {
            if found.len() >= ENOUGH || group.len() > ENOUGH {
                break;
            }
            found.extend(group);
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// When two rooms that each have a `chest` are merged, the chest that is left is the surviving room's. Having
    /// opened the other one must not use it up.
    fn is_step_of_survivor(&self, thing: Thing, namesake: Thing) -> bool {
        let Bridge { old, new, .. } = self.bridge;
        if thing.as_step().is_none() || self.bridge.has_same_whole_id(thing, namesake) {
            return false;
        }
        let other = old.find_thing(thing.kind(), &new.whole_id(namesake));
        other.is_some_and(|other| self.bridge.namesake(other) == Some(namesake))
    }

    /// What the old thing's owner became.
    fn new_owner(&self, thing: Thing) -> Option<Thing> {
        self.bridge.kept(self.bridge.old.owner_of(thing)?)
    }

    fn has_moved(&self, thing: Thing, other: Thing) -> bool {
        self.bridge.new.owner_of(other) != self.new_owner(thing)
    }
}

/// A hotspot may move to another room, and a line to another conversation. A choice only moves with its line.
fn scopes(kind: Kind, owner: Option<Thing>) -> impl Iterator<Item = Scope> {
    let may_move = owner.is_some() && matches!(kind, Kind::Hotspot | Kind::Node);
    std::iter::once(owner).chain(may_move.then_some(None))
}
