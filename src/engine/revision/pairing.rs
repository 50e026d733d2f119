//! Decides, for one kind of thing, what each became. The id counts most, and only evidence overrules it.

use foldhash::{HashMap, HashSet};

use super::likeness::{Likeness, Portrait};
use super::{Bridge, Doubt, Fate};
use crate::engine::scene::{Kind, Thing};

/// The least score of a rename.
const LIKELY: f32 = 0.5;
/// Candidates that are closer together than this can't be told apart.
const MARGIN: f32 = 0.15;
/// Candidates are found by their rarest clues, until there are about this many.
const ENOUGH: usize = 200;

struct Candidate {
    thing: Thing,
    likeness: Likeness,
    score: f32,
}

/// An old thing that has no identical namesake.
struct Open {
    thing: Thing,
    namesake: Option<Candidate>,
    /// The best first.
    others: Vec<Candidate>,
}

impl Open {
    /// The candidates that fit better than its own id does.
    fn rivals(&self) -> impl Iterator<Item = &Candidate> {
        // A player knows an item or a room by its text, whatever the logic says.
        let is_seen = matches!(self.thing.kind(), Kind::Item | Kind::Room);
        self.others.iter().filter(move |other| {
            self.namesake.as_ref().is_none_or(|own| {
                let has_its_text = other.likeness.content == Some(1.0) && own.likeness.content <= Some(0.7);
                (is_seen && has_its_text) || other.score > (own.score + 2.0 * MARGIN).max(0.7)
            })
        })
    }
}

impl Bridge {
    /// The owners must be paired already. `settled` has the user's answers.
    pub(super) fn pair(&mut self, kind: Kind, settled: &HashMap<Thing, Option<Thing>>) {
        let open = self.pair_the_unchanged(kind, settled);

        // An id stays unless its thing has a rival that is free, or that is on the move itself.
        let by_id = |entry: &Open| entry.namesake.as_ref().map(|own| own.thing);
        let held: HashSet<Thing> =
            open.iter().filter(|entry| entry.rivals().next().is_none()).filter_map(by_id).collect();
        let wishes: Vec<Vec<&Candidate>> = open
            .iter()
            .map(|entry| {
                let free: Vec<_> = entry.rivals().filter(|rival| !held.contains(&rival.thing)).collect();
                free.iter().copied().filter(|rival| rival.score > free[0].score - MARGIN).collect()
            })
            .collect();
        let mut suitors: HashMap<Thing, Vec<f32>> = HashMap::default();
        for (entry, wishes) in open.iter().zip(&wishes) {
            let stays = by_id(entry).filter(|_| wishes.is_empty()).map(|own| (own, f32::INFINITY));
            for (thing, score) in wishes.iter().map(|wish| (wish.thing, wish.score)).chain(stays) {
                suitors.entry(thing).or_default().push(score);
            }
        }
        let moves: HashMap<Thing, Thing> = open
            .iter()
            .zip(&wishes)
            .filter_map(|(entry, wishes)| Some((by_id(entry)?, wishes.first()?.thing)))
            .collect();
        let goes_round = |own: Thing| {
            std::iter::successors(moves.get(&own), |next| moves.get(next)).take(moves.len()).any(|&next| next == own)
        };

        for (entry, mut wishes) in open.iter().zip(wishes.clone()) {
            let beside = |wish: &Candidate, gap: f32| {
                suitors[&wish.thing].iter().filter(|&&score| score > wish.score + gap).count()
            };
            wishes.retain(|wish| beside(wish, MARGIN) == 0);
            let is_another_item = |found: &Candidate| {
                kind == Kind::Item && !found.likeness.has_its_name && found.likeness.content < Some(0.5)
            };
            let kept = match (&entry.namesake, &*wishes) {
                (None, []) => continue,
                (Some(own), []) => (!is_another_item(own) || own.likeness.usage != Some(0.0)).then_some(own.thing),
                (_, [only]) if beside(only, -MARGIN) > 1 || is_another_item(only) => None,
                (None, [only]) => Some(only.thing),
                (Some(own), [only]) => (only.score > 0.99 && !goes_round(own.thing)).then_some(only.thing),
                _ => None,
            };
            let fate = kept.map_or(Fate::Unsure(self.doubts.len()), Fate::Kept);
            if kept.is_none() {
                let candidates = wishes.iter().map(|wish| wish.thing).chain(by_id(entry)).collect();
                self.doubts.push(Doubt { thing: entry.thing, candidates });
            }
            self.set(entry.thing, fate);
        }
    }

    /// Settles what the user answered and what didn't change, and returns the rest with its candidates.
    fn pair_the_unchanged(&mut self, kind: Kind, settled: &HashMap<Thing, Option<Thing>>) -> Vec<Open> {
        let (old, new) = (self.old.clone(), self.new.clone());
        let mut taken: HashSet<Thing> = settled.values().flatten().copied().collect();
        let mut changed = Vec::new();
        for thing in old.things(kind) {
            let owner = old.owner_of(thing).map(|owner| self.fate(owner));
            let namesake = self.namesake(thing).filter(|found| !taken.contains(found));
            let is_same = |found: &Thing| Portrait::of(&old, thing).is_same(&Portrait::of(&new, *found));
            if let Some(answer) = settled.get(&thing) {
                self.set(thing, answer.map_or(Fate::Gone, Fate::Kept));
            } else if let Some(unsure @ Fate::Unsure(_)) = owner {
                self.set(thing, unsure);
            } else if let Some(found) = namesake.filter(|found| self.is_untouched(thing, *found) || is_same(found)) {
                self.set(thing, Fate::Kept(found));
                taken.insert(found);
            } else {
                changed.push((thing, namesake));
            }
        }

        let free: HashMap<Thing, Portrait> =
            new.things(kind).filter(|thing| !taken.contains(thing)).map(|it| (it, Portrait::of(&new, it))).collect();
        // A hotspot may move to another room. A line or a choice only means something in its own conversation.
        let scopes = |owner: Option<Thing>| [owner].into_iter().chain((kind == Kind::Hotspot).then_some(None));
        let mut index: HashMap<(Option<Thing>, u64), Vec<Thing>> = HashMap::default();
        for (&thing, portrait) in &free {
            for scope in scopes(new.owner_of(thing)) {
                portrait.clues().for_each(|clue| index.entry((scope, clue)).or_default().push(thing));
            }
        }

        let open = |(thing, namesake): (Thing, Option<Thing>)| {
            let (portrait, owner) = (Portrait::of(&old, thing), old.owner_of(thing).and_then(|it| self.kept(it)));
            let candidate = |other: Thing| {
                let likeness = portrait.likeness(free.get(&other)?);
                let has_moved = new.owner_of(other) != owner;
                let distance = if has_moved { MARGIN + 0.2 * f32::from(old.id(thing) != new.id(other)) } else { 0.0 };
                // A perfect match stands clear of any that is only close.
                let score = likeness.score() - distance;
                Some(Candidate { thing: other, likeness, score: if score >= 1.0 { score + MARGIN } else { score } })
            };
            let mut sharing: Vec<&Vec<Thing>> = portrait
                .clues()
                .flat_map(|clue| scopes(owner).map(move |scope| (scope, clue)))
                .filter_map(|key| index.get(&key))
                .collect();
            sharing.sort_by_key(|found| found.len());
            let mut others: Vec<Thing> = Vec::new();
            for found in sharing.into_iter().filter(|found| found.len() <= ENOUGH) {
                if others.len() < ENOUGH {
                    others.extend(found);
                }
            }
            others.sort_unstable();
            others.dedup();
            let others = others.into_iter().filter(|&other| Some(other) != namesake).filter_map(candidate);
            // A hotspot with another id, label, text and place is a new one, whatever it gives.
            let is_new = |other: &Candidate| kind == Kind::Hotspot && other.likeness.content == Some(0.0);
            let mut others: Vec<Candidate> = others.filter(|other| other.score >= LIKELY && !is_new(other)).collect();
            others.sort_by(|a, b| b.score.total_cmp(&a.score));
            Open { thing, namesake: namesake.and_then(candidate), others }
        };
        changed.into_iter().map(open).collect()
    }

    /// Whether the thing is kept, and more than its id says so.
    pub(super) fn is_recognised(&self, thing: Thing) -> bool {
        self.kept(thing).is_some_and(|kept| {
            let (was, is) = (Portrait::of(&self.old, thing), Portrait::of(&self.new, kept));
            was.is_same(&is) || was.likeness(&is).score() >= LIKELY
        })
    }

    /// A shortcut for the most numerous kinds: the same text and the same rule, to the letter.
    fn is_untouched(&self, old: Thing, new: Thing) -> bool {
        match (old, new) {
            (Thing::Hotspot(old), Thing::Hotspot(new)) => self.old.hotspot(old) == self.new.hotspot(new),
            (Thing::Choice(old), Thing::Choice(new)) => self.old.choice(old) == self.new.choice(new),
            (Thing::Node(old), Thing::Node(new)) => self.old.node(old) == self.new.node(new),
            (Thing::Room(old), Thing::Room(new)) => self.old.room(old) == self.new.room(new),
            _ => false,
        }
    }
}
