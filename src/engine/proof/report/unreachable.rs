//! Unreachable content, each thing under its root cause.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{MOST_LISTED, Report, sort_key};
use crate::engine::proof::reasons::{Reason, Unreached};
use crate::engine::scene::{Kind, Role, Scene, Step, Thing};

#[derive(Clone, Debug)]
pub struct Unreachable {
    pub thing: Thing,
    /// The root cause that this merely follows from, or the thing itself if it is one.
    pub root: Thing,
    pub why: Unreached,
    /// `why` in words.
    pub reason: String,
    /// No new game reaches it, but a save that was migrated from a release does. That is no finding.
    pub is_for_old_saves: bool,
}

impl Report {
    /// Sets apart those unreachable things that old saves do reach.
    pub fn credit_old_saves(&mut self, scene: &Scene, reached: &BTreeSet<Thing>) {
        for found in &mut self.unreachable {
            found.is_for_old_saves = reached.contains(&found.thing);
            if found.is_for_old_saves {
                let name = scene.quoted(found.thing);
                found.reason = format!("Only old saves reach {name}. A new game can't, so keep it for their sake.");
            }
            if found.is_for_old_saves != reached.contains(&found.root) {
                found.root = found.thing;
            }
        }
    }
}

/// All that is unreachable because the `closed` steps are never taken, and how many more things are left off the list.
pub(super) fn find(scene: &Scene, closed: impl Iterator<Item = Step>) -> (Vec<Unreachable>, usize) {
    let mut lost: BTreeSet<Thing> = closed.map(Thing::from).collect();
    let mut left_out = 0;
    for kind in [Kind::Room, Kind::Node, Kind::Ending, Kind::Item, Kind::Flag] {
        let is_lost = |&thing: &Thing| {
            thing != scene.start_room().into() && sources(scene, thing).all(|step| lost.contains(&step.into()))
        };
        let mut things = scene.things(kind).filter(is_lost);
        // A scene can have millions of items and flags, since each takes only a few bytes of it.
        let most = if matches!(kind, Kind::Item | Kind::Flag) { MOST_LISTED } else { usize::MAX };
        let listed: Vec<Thing> = things.by_ref().take(most).collect();
        left_out += things.count();
        lost.extend(listed);
    }

    let mut found: Vec<(Thing, Traced)> = Tracer::new(scene, &lost).trace().into_iter().collect();
    // Roots go first, so that whatever stays on the list has its root there too.
    found.sort_by_key(|(thing, traced)| traced.root != *thing);
    left_out += found.len().saturating_sub(MOST_LISTED);
    found.truncate(MOST_LISTED);
    found.sort_by_cached_key(|&(thing, _)| sort_key(scene, thing));
    let entry = |(thing, Traced { root, why })| Unreachable {
        thing,
        root,
        why,
        reason: Reason::Unreachable { thing, why }.sentence(scene),
        is_for_old_saves: false,
    };
    (found.into_iter().map(entry).collect(), left_out)
}

struct Traced {
    root: Thing,
    why: Unreached,
}

struct Tracer<'a> {
    scene: &'a Scene,
    /// For each unreachable thing, the others that would each explain it.
    causes: BTreeMap<Thing, Vec<Thing>>,
    /// The reverse of that.
    consequences: BTreeMap<Thing, Vec<Thing>>,
}

impl<'a> Tracer<'a> {
    fn new(scene: &'a Scene, lost: &BTreeSet<Thing>) -> Self {
        let causes: BTreeMap<_, _> = lost.iter().map(|&thing| (thing, causes_of(scene, thing, lost))).collect();
        let mut consequences: BTreeMap<Thing, Vec<Thing>> = BTreeMap::new();
        for (&thing, causes) in &causes {
            for &cause in causes {
                consequences.entry(cause).or_default().push(thing);
            }
        }
        Self { scene, causes, consequences }
    }

    fn trace(&self) -> BTreeMap<Thing, Traced> {
        let mut found = BTreeMap::new();
        let roots = self.causes.iter().filter(|(_, causes)| causes.is_empty()).map(|(&thing, _)| thing);
        self.spread(roots.collect(), &mut found);
        for &thing in self.causes.keys() {
            if !found.contains_key(&thing) {
                self.spread(vec![self.blame_in_circle(thing)], &mut found);
            }
        }
        found
    }

    /// Adds the roots, and all that follows from them, each under the nearest.
    fn spread(&self, roots: Vec<Thing>, found: &mut BTreeMap<Thing, Traced>) {
        let mut open = VecDeque::new();
        for root in roots {
            found.insert(
                root,
                Traced { root, why: self.first_cause(root).map_or(Unreached::Itself, Unreached::Circle) },
            );
            open.push_back((root, root));
        }
        while let Some((cause, root)) = open.pop_front() {
            for &thing in self.consequences.get(&cause).into_iter().flatten() {
                if let Entry::Vacant(new) = found.entry(thing) {
                    new.insert(Traced { root, why: Unreached::Follows(cause) });
                    open.push_back((thing, root));
                }
            }
        }
    }

    fn first_cause(&self, thing: Thing) -> Option<Thing> {
        self.causes[&thing].first().copied()
    }

    /// Follows causes until they go round, and picks the one to blame: a locked step if there is one, else a place.
    fn blame_in_circle(&self, start: Thing) -> Thing {
        let mut seen = BTreeSet::new();
        let mut first = start;
        while seen.insert(first) {
            first = self.first_cause(first).unwrap_or(first);
        }
        let others = std::iter::successors(self.first_cause(first), |&thing| self.first_cause(thing));
        let circle = others.take_while(|&thing| thing != first).chain([first]);
        let is_locked =
            |thing: Thing| self.first_cause(thing).is_some_and(|cause| self.scene.switch_of(cause).is_some());
        circle.min_by_key(|&thing| (!is_locked(thing), thing.as_step().is_some(), thing)).unwrap_or(first)
    }
}

/// The steps that enter a place or ending, or that turn on an item or flag.
fn sources(scene: &Scene, thing: Thing) -> impl Iterator<Item = Step> {
    scene.steps_that(if scene.switch_of(thing).is_some() { Role::Sets(true) } else { Role::LeadsTo }, thing)
}

fn causes_of(scene: &Scene, thing: Thing, lost: &BTreeSet<Thing>) -> Vec<Thing> {
    let lost_place = |step: Step| scene.owner_of(step.into()).filter(|place| lost.contains(place));
    let Some(step) = thing.as_step() else {
        // A door that the player can stand before explains more than one that lies out of reach itself.
        let nearby: Vec<Thing> =
            sources(scene, thing).filter(|&step| lost_place(step).is_none()).map(Thing::from).collect();
        return if nearby.is_empty() { sources(scene, thing).map(Thing::from).collect() } else { nearby };
    };
    if let Some(place) = lost_place(step) {
        return vec![place];
    }
    let needed = scene.rule(step).requires.iter().filter(|needed| needed.on);
    needed.map(|needed| scene.thing_of(needed.switch)).filter(|needed| lost.contains(needed)).collect()
}
