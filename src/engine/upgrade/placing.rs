//! Where a revision that was never released stands among the releases.
//!
//! A save only has a fingerprint, and a kept file has no date that can be trusted. So this goes by content, which gives
//! the same answer on every machine: the revision stands where it makes the smallest detour.

use std::collections::HashSet;
use std::hash::BuildHasher;

use crate::engine::scene::{Scene, Thing};

/// The index of the first of `later` that comes after `revision`. The last of them is the scene as it is now.
pub fn next_after(revision: &Scene, later: &[&Scene]) -> usize {
    let ours = facts(revision);
    let theirs: Vec<HashSet<u64>> = later.iter().map(|scene| facts(scene)).collect();
    let distance = |a: &HashSet<u64>, b: &HashSet<u64>| a.symmetric_difference(b).count();
    let detour = |next: &usize| {
        // Before the first release, the detour leads out from it and back.
        let before = &theirs[next.saturating_sub(1)];
        distance(before, &ours) + distance(&ours, &theirs[*next]) - distance(before, &theirs[*next])
    };
    (0..theirs.len()).min_by_key(detour).unwrap_or(0)
}

/// A hash for each thing's id, for its text and for its rule.
fn facts(scene: &Scene) -> HashSet<u64> {
    let hasher = foldhash::fast::FixedState::default();
    let facts_of = |thing: Thing| {
        let id = (thing.kind(), scene.whole_id(thing));
        let mentions = thing.as_step().into_iter().flat_map(|step| scene.mentions(step));
        let rule: Vec<_> = mentions.map(|(role, other)| (format!("{role:?}"), scene.id(other))).collect();
        let text = (scene.name(thing), scene.text(thing));
        [hasher.hash_one(&id), hasher.hash_one((&id, text)), hasher.hash_one((&id, rule))]
    };
    scene.everything().flat_map(facts_of).collect()
}
