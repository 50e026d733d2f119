use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use strum::VariantArray;

use super::{Revision, RevisionName};
use crate::engine::problem::words::{self, quote};
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::{Kind, Scene, Thing};

/// What each thing of an old revision became in a new one. No two become the same.
#[derive(Debug)]
pub struct Bridge {
    pub(super) old: Arc<Scene>,
    pub(super) new: Arc<Scene>,
    fates: Vec<Vec<Fate>>,
    pub(super) doubts: Vec<Doubt>,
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
}

/// The user's word on what a thing became, in whole ids. No new id means that it was removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub kind: Kind,
    pub old: String,
    pub new: Option<String>,
}

impl Answer {
    /// The two things, if the revisions have them. A new id without its owner's is looked for in the same owner.
    pub fn things(&self, old: &Scene, new: &Scene) -> Option<(Thing, Option<Thing>)> {
        let from = old.find_thing(self.kind, &self.old)?;
        let Some(id) = &self.new else { return Some((from, None)) };
        let beside = || new.find_thing(self.kind, &format!("{}/{id}", self.old.rsplit_once('/')?.0));
        Some((from, Some(new.find_thing(self.kind, id).or_else(beside)?)))
    }
}

impl Bridge {
    /// Of answers that contradict each other, the first counts.
    pub fn new(old: Arc<Scene>, new: Arc<Scene>, answers: &[Answer]) -> Self {
        let (mut settled, mut claimed) = (HashMap::default(), HashSet::default());
        for (from, to) in answers.iter().filter_map(|answer| answer.things(&old, &new)) {
            if !settled.contains_key(&from) && to.is_none_or(|to| claimed.insert(to)) {
                settled.insert(from, to);
            }
        }
        let fates = Kind::VARIANTS.iter().map(|&kind| vec![Fate::Gone; old.count(kind)]).collect();
        let mut bridge = Self { old, new, fates, doubts: Vec::new(), gone_in: HashMap::default() };
        Kind::VARIANTS.iter().for_each(|&kind| bridge.pair(kind, &settled));
        bridge
    }

    /// Follows what is [in question](Self::in_question) through the named revisions in between, oldest first. Only
    /// they show a thing that was renamed in one edit and rewritten in the next, or an id that was used again.
    #[must_use]
    pub fn through(self, between: &[Revision], answers: &[Answer]) -> Self {
        let mut trails: Vec<(Thing, Thing)> = self.in_question().map(|thing| (thing, thing)).collect();
        let (mut from, mut gone_in) = (self.old.clone(), HashMap::default());
        for (name, to) in between.iter().map(|it| (Some(&it.name), &it.scene)).chain([(None, &self.new)]) {
            if trails.is_empty() {
                break;
            }
            let leg = Self::new(std::mem::replace(&mut from, to.clone()), to.clone(), &[]);
            trails.retain_mut(|(first, now)| {
                gone_in.extend(name.filter(|_| leg.fate(*now) == Fate::Gone).map(|name| (*first, name.clone())));
                leg.kept(*now).map(|next| *now = next).is_some()
            });
        }
        let sources = self.sources();
        let found =
            trails.into_iter().filter(|(_, last)| !sources.contains_key(last)).map(|(first, last)| (first, Some(last)));
        let reused = gone_in.keys().filter(|&&thing| self.kept(thing).is_some()).map(|&thing| (thing, None));
        let found = found.chain(reused).map(|(first, last)| Answer {
            kind: first.kind(),
            old: self.old.whole_id(first),
            new: last.map(|last| self.new.whole_id(last)),
        });
        let answers: Vec<Answer> = answers.iter().cloned().chain(found).collect();
        Self { gone_in, ..Self::new(self.old, self.new, &answers) }
    }

    /// What seems to be gone, and each item or flag that is kept on the strength of its id alone.
    pub fn in_question(&self) -> impl Iterator<Item = Thing> {
        let held = [Kind::Item, Kind::Flag].into_iter().flat_map(|kind| self.old.things(kind));
        self.gone().chain(held.filter(|&thing| self.kept(thing).is_some() && !self.is_recognised(thing)))
    }

    /// Whether the old revision already has both of the answer's ids for what they still stand for. Then it comes
    /// from after the rename.
    pub fn has_overtaken(&self, answer: &Answer) -> bool {
        let Some((from, Some(to))) = answer.things(&self.old, &self.new) else { return false };
        let stays = |thing: Thing| self.kept(thing) == self.namesake(thing) && self.is_recognised(thing);
        let other = self.old.find_thing(answer.kind, &self.new.whole_id(to));
        stays(from) && other.is_some_and(|other| other != from && stays(other))
    }

    /// Each thing whose whole id has changed, and what it is now.
    pub fn renamed(&self) -> impl Iterator<Item = (Thing, Thing)> {
        let has_new_id = |&pair: &(Thing, Thing)| {
            let owners = |&(old, new): &(Thing, Thing)| self.old.owner_of(old).zip(self.new.owner_of(new));
            std::iter::successors(Some(pair), owners).any(|(old, new)| self.old.id(old) != self.new.id(new))
        };
        self.old.everything().filter_map(|thing| Some((thing, self.kept(thing)?))).filter(has_new_id)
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
        let candidates = words::list(doubt.candidates.iter().map(|&thing| name(&self.new, thing)), 4);
        let message = format!(
            "It is unclear what became of the {} {}. The {} {candidates}.",
            doubt.thing.kind(),
            name(&self.old, doubt.thing),
            if doubt.candidates.len() == 1 { "candidate is" } else { "candidates are" },
        );
        Problem::new(Code::RenameUnclear, message)
    }

    /// The revision that removed the thing, if that is known.
    pub fn gone_in(&self, thing: Thing) -> Option<&RevisionName> {
        self.gone_in.get(&thing)
    }

    /// For each new thing that was there before, what it was.
    fn sources(&self) -> HashMap<Thing, Thing> {
        self.old.everything().filter_map(|thing| Some((self.kept(thing)?, thing))).collect()
    }

    pub(super) fn set(&mut self, thing: Thing, fate: Fate) {
        self.fates[thing.kind() as usize][thing.index()] = fate;
    }
}
