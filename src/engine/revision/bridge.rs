//! What each thing of an old revision became in a new one.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use strum::VariantArray;

use super::{Answer, Revision, RevisionName};
use crate::engine::problem::words::{self, quote};
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::{Kind, Scene, Thing};

/// How many candidates a question names.
const MOST_NAMED: usize = 4;

/// What each thing of an old revision became in a new one. Several become the same only in a merge, which takes an
/// answer: it is never inferred.
#[derive(Debug)]
pub struct Bridge {
    pub(super) old: Arc<Scene>,
    pub(super) new: Arc<Scene>,
    fates: Vec<Vec<Fate>>,
    pub(super) doubts: Vec<Doubt>,
    /// The old things whose fate somebody has stated.
    answered: HashSet<Thing>,
    /// The new things that several old ones became.
    merged: HashSet<Thing>,
    /// The revision in which a thing went, where the history shows it.
    gone_in: HashMap<Thing, RevisionName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept(Thing),
    Gone,
    /// It, or its owner, is the subject of this one of [`Bridge::doubts`].
    Unsure(usize),
}

/// An old thing that only the user can place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub thing: Thing,
    pub candidates: Vec<Thing>,
    /// Whether it is open because answers contradict each other.
    pub has_two_answers: bool,
}

/// For each old thing that has any, its different answers. `None` says that it was removed.
pub(super) type Outcomes = HashMap<Thing, Vec<Option<Thing>>>;

impl Bridge {
    /// Answers that contradict each other settle nothing: their thing is in doubt.
    pub fn new(old: Arc<Scene>, new: Arc<Scene>, answers: &[Answer]) -> Self {
        let mut outcomes = Outcomes::default();
        for (from, to) in answers.iter().filter_map(|answer| answer.things(&old, &new)) {
            let known = outcomes.entry(from).or_default();
            if !known.contains(&to) {
                known.push(to);
            }
        }
        let mut bridge = Self {
            fates: Kind::VARIANTS.iter().map(|&kind| vec![Fate::Gone; old.count(kind)]).collect(),
            old,
            new,
            doubts: Vec::new(),
            answered: outcomes.keys().copied().collect(),
            merged: HashSet::default(),
            gone_in: HashMap::default(),
        };
        for &kind in Kind::VARIANTS {
            bridge.pair(kind, &outcomes);
        }
        if !outcomes.is_empty() {
            bridge.find_merges();
        }
        bridge
    }

    /// Follows what is [in question](Self::in_question) through the revisions in between, oldest first. Only they
    /// show a thing that was renamed in one edit and rewritten in the next, or an id that was used again.
    ///
    /// `answers` are those that this bridge was made with, and `leg` bridges two neighbouring revisions.
    #[must_use]
    pub fn through(
        self,
        between: &[Revision],
        answers: &[Answer],
        leg: impl Fn(&Arc<Scene>, &Arc<Scene>) -> Arc<Self>,
    ) -> Self {
        let mut trails: Vec<Trail> =
            self.in_question().map(|thing| Trail { first: thing, last: thing, is_merged: false }).collect();
        let mut gone_in = HashMap::default();
        let mut from = &self.old;
        let stops = between.iter().map(|revision| (Some(&revision.name), &revision.scene));
        for (name, to) in stops.chain([(None, &self.new)]) {
            if trails.is_empty() {
                break;
            }
            let leg = leg(from, to);
            for trail in std::mem::take(&mut trails) {
                match (leg.fate(trail.last), name) {
                    (Fate::Kept(last), _) => {
                        trails.push(Trail { last, is_merged: trail.is_merged || leg.is_merged(trail.last), ..trail });
                    }
                    (Fate::Gone, Some(name)) => {
                        gone_in.insert(trail.first, name.clone());
                    }
                    _ => {}
                }
            }
            from = to;
        }

        let reused = gone_in.keys().filter(|&&thing| self.kept(thing).is_some()).map(|&thing| (thing, None));
        let staying = self.old.everything().filter(|thing| !gone_in.contains_key(thing));
        let taken: HashSet<Thing> = staying.filter_map(|thing| self.kept(thing)).collect();
        let arrived = trails.iter().filter(|trail| trail.is_merged || !taken.contains(&trail.last));
        let found = arrived.map(|trail| (trail.first, Some(trail.last))).chain(reused);
        let mut answers = answers.to_vec();
        answers.extend(found.map(|(first, last)| Answer::of(&self.old, first, &self.new, last)));
        Self { gone_in, answered: self.answered, ..Self::new(self.old, self.new, &answers) }
    }

    /// What seems to be gone or is in doubt, and each item or flag that is kept on the strength of its id alone.
    pub fn in_question(&self) -> impl Iterator<Item = Thing> {
        let switches = [Kind::Item, Kind::Flag].into_iter().flat_map(|kind| self.old.things(kind));
        let unrecognised = switches.filter(|&thing| self.kept(thing).is_some() && !self.is_recognised(thing));
        let in_doubt = self.doubts.iter().map(|doubt| doubt.thing);
        self.gone().chain(in_doubt).chain(unrecognised).filter(|thing| !self.answered.contains(thing))
    }

    /// Whether the old revision is from after the rename that the answer speaks of. After `key` became `brass` and a
    /// new `key` was added, a revision that has both, as they are now, has nothing left to rename.
    pub fn has_overtaken(&self, answer: &Answer) -> bool {
        let Some((from, Some(to))) = answer.things(&self.old, &self.new) else { return false };
        let stays = |thing: Thing| self.kept(thing) == self.namesake(thing) && self.is_recognised(thing);
        let other = self.old.find_thing(answer.kind, &self.new.whole_id(to));
        stays(from) && other.is_some_and(|other| other != from && stays(other))
    }

    /// Each thing whose whole id has changed, and what it is now.
    pub fn renamed(&self) -> impl Iterator<Item = (Thing, Thing)> {
        let pairs = self.old.everything().filter_map(|thing| Some((thing, self.kept(thing)?)));
        pairs.filter(|&(was, now)| !self.has_same_whole_id(was, now))
    }

    pub fn old(&self) -> &Arc<Scene> {
        &self.old
    }

    pub fn newer(&self) -> &Arc<Scene> {
        &self.new
    }

    pub fn fate(&self, thing: impl Into<Thing>) -> Fate {
        let thing = thing.into();
        self.fates[thing.kind() as usize][thing.index()]
    }

    pub fn kept(&self, thing: impl Into<Thing>) -> Option<Thing> {
        if let Fate::Kept(kept) = self.fate(thing) { Some(kept) } else { None }
    }

    /// Whether somebody has said what became of the old thing. Any other rename is only inferred.
    pub fn is_answered(&self, thing: Thing) -> bool {
        self.answered.contains(&thing)
    }

    /// Whether the old thing and another one have become the same.
    pub fn is_merged(&self, thing: Thing) -> bool {
        self.kept(thing).is_some_and(|kept| self.merged.contains(&kept))
    }

    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    pub fn gone(&self) -> impl Iterator<Item = Thing> {
        self.old.everything().filter(|&thing| self.fate(thing) == Fate::Gone)
    }

    /// The new thing that has the same id in the same place.
    pub fn namesake(&self, thing: Thing) -> Option<Thing> {
        let owner = match self.old.owner_of(thing) {
            Some(owner) => Some(self.kept(owner).or_else(|| self.namesake(owner))?),
            None => None,
        };
        self.new.find_under(thing.kind(), owner, self.old.id(thing))
    }

    /// A doubt as a question that names the candidates.
    pub fn question(&self, doubt: &Doubt) -> Problem {
        let name = |scene: &Scene, thing: Thing| format!("{} ({})", quote(&scene.whole_id(thing)), scene.name(thing));
        let subject = format!("the {} {}", doubt.thing.kind(), name(&self.old, doubt.thing));
        let opening = if doubt.has_two_answers {
            format!("Two stored answers disagree on what became of {subject}, so neither is used.")
        } else {
            format!("It is unclear what became of {subject}.")
        };
        let noun = if doubt.candidates.len() == 1 { "candidate is" } else { "candidates are" };
        let candidates = words::list(doubt.candidates.iter().map(|&thing| name(&self.new, thing)), MOST_NAMED);
        Problem::new(Code::RenameUnclear, format!("{opening} The {noun} {candidates}."))
    }

    /// The revision that removed the thing, if that is known.
    pub fn gone_in(&self, thing: Thing) -> Option<&RevisionName> {
        self.gone_in.get(&thing)
    }

    pub(super) fn has_same_whole_id(&self, was: Thing, now: Thing) -> bool {
        let owners = self.old.owner_of(was).zip(self.new.owner_of(now));
        self.old.id(was) == self.new.id(now) && owners.is_none_or(|(was, now)| self.has_same_whole_id(was, now))
    }

    pub(super) fn set(&mut self, thing: Thing, fate: Fate) {
        self.fates[thing.kind() as usize][thing.index()] = fate;
    }

    pub(super) fn set_in_doubt(&mut self, doubt: Doubt) {
        self.set(doubt.thing, Fate::Unsure(self.doubts.len()));
        self.doubts.push(doubt);
    }

    fn find_merges(&mut self) {
        let mut seen = HashSet::default();
        for fate in self.fates.iter().flatten() {
            if let Fate::Kept(kept) = *fate
                && !seen.insert(kept)
            {
                self.merged.insert(kept);
            }
        }
    }
}

/// An old thing on its way through the history.
struct Trail {
    first: Thing,
    /// What it is in the revision that has been reached.
    last: Thing,
    is_merged: bool,
}
