//! Decides, for one kind of thing, what each became. The id counts most, and only evidence overrules it.

use foldhash::{HashMap, HashSet};

use super::bridge::Outcomes;
use super::candidates::{Candidate, Changed, LIKELY, MARGIN, Unclaimed};
use super::likeness::{Portrait, is_same};
use super::{Bridge, Doubt, Fate};
use crate::engine::scene::{Kind, Thing};

/// To challenge a thing's own id, a candidate needs this score, and this lead over the thing with that id.
const RIVAL_SCORE: f32 = 0.7;
const RIVAL_LEAD: f32 = 2.0 * MARGIN;
/// To overrule the id without a question, it must be a perfect match.
const PERFECT: f32 = 0.99;
/// The content of an item or a room that has kept one of its two texts, and something like the other.
const PARTLY_REWORDED: f32 = 0.7;
/// The content of one that has kept just one of its two texts.
const HALF_REWORDED: f32 = 0.5;

impl Bridge {
    /// The owners must be paired already.
    pub(super) fn pair(&mut self, kind: Kind, outcomes: &Outcomes) {
        let answered: HashSet<Thing> = outcomes.values().flatten().flatten().copied().collect();
        let mut taken = answered.clone();
        let mut changed = Vec::new();
        for thing in self.old.things(kind) {
            if !self.settle_without_evidence(thing, outcomes) {
                changed.push(thing);
            }
            taken.extend(self.kept(thing));
        }
        if changed.is_empty() {
            return;
        }

        let unclaimed = Unclaimed::new(self, kind, &taken);
        let changed: Vec<Changed> = changed.into_iter().map(|thing| unclaimed.candidates_for(thing)).collect();
        let contest = Contest::new(&changed, answered);
        for (entry, wishes) in changed.iter().zip(&contest.wishes) {
            match contest.decide(entry, wishes) {
                Decision::Kept(now) => self.set(entry.thing, Fate::Kept(now)),
                Decision::Gone => {}
                Decision::Ask(candidates) => {
                    self.set_in_doubt(Doubt { thing: entry.thing, candidates, has_two_answers: false });
                }
            }
        }
    }

    /// Whether the thing is kept, and more than its id says so.
    pub fn is_recognised(&self, thing: Thing) -> bool {
        let Some(kept) = self.kept(thing) else { return false };
        is_same(&self.old, thing, &self.new, kept)
            || Portrait::of(&self.old, thing).likeness(&Portrait::of(&self.new, kept)).score() >= LIKELY
    }

    /// Settles a thing that has an answer, has an owner in doubt, or didn't change. False for any other.
    fn settle_without_evidence(&mut self, thing: Thing, outcomes: &Outcomes) -> bool {
        let owner = self.old.owner_of(thing).map(|owner| self.fate(owner));
        match (outcomes.get(&thing).map(Vec::as_slice), owner) {
            (Some([only]), _) => self.set(thing, only.map_or(Fate::Gone, Fate::Kept)),
            (Some(several), _) => {
                let candidates = several.iter().flatten().copied().collect();
                self.set_in_doubt(Doubt { thing, candidates, has_two_answers: true });
            }
            (None, Some(unsure @ Fate::Unsure(_))) => self.set(thing, unsure),
            (None, _) => match self.namesake(thing) {
                Some(namesake) if self.is_unchanged(thing, namesake) => self.set(thing, Fate::Kept(namesake)),
                _ => return false,
            },
        }
        true
    }

    fn is_unchanged(&self, was: Thing, now: Thing) -> bool {
        // Comparing the most numerous kinds to the letter is far quicker than following their ties.
        let is_untouched = match (was, now) {
            (Thing::Hotspot(was), Thing::Hotspot(now)) => self.old.hotspot(was) == self.new.hotspot(now),
            (Thing::Choice(was), Thing::Choice(now)) => self.old.choice(was) == self.new.choice(now),
            (Thing::Node(was), Thing::Node(now)) => self.old.node(was) == self.new.node(now),
            (Thing::Room(was), Thing::Room(now)) => self.old.room(was) == self.new.room(now),
            _ => false,
        };
        is_untouched || is_same(&self.old, was, &self.new, now)
    }
}

enum Decision {
    Kept(Thing),
    Gone,
    /// With the candidates.
    Ask(Vec<Thing>),
}

/// The claims that all changed things of one kind have on the new ones.
struct Contest {
    /// For each changed thing, its best rivals that are free. None if it would rather keep its id.
    wishes: Vec<Vec<Candidate>>,
    /// For each new thing, the score of every claim on it.
    claims: HashMap<Thing, Vec<f32>>,
    /// From the namesake that a thing would leave to the thing that it would become.
    moves: HashMap<Thing, Thing>,
    /// The new things that an answer leads to.
    answered: HashSet<Thing>,
}

impl Contest {
    fn new(changed: &[Changed], answered: HashSet<Thing>) -> Self {
        // An id stays unless its thing has a rival that is free, or that is on the move itself.
        let unchallenged = changed.iter().filter(|entry| entry.rivals().next().is_none());
        let held: HashSet<Thing> = unchallenged.filter_map(|entry| Some(entry.namesake?.thing)).collect();
        let mut contest = Self { wishes: Vec::new(), claims: HashMap::default(), moves: HashMap::default(), answered };
        for entry in changed {
            let wishes = entry.best_rivals(&held);
            for wish in &wishes {
                contest.claims.entry(wish.thing).or_default().push(wish.score);
            }
            match (entry.namesake, wishes.first()) {
                (Some(own), None) => contest.claims.entry(own.thing).or_default().push(f32::INFINITY),
                (Some(own), Some(best)) => {
                    contest.moves.insert(own.thing, best.thing);
                }
                (None, _) => {}
            }
            contest.wishes.push(wishes);
        }
        contest
    }

    fn decide(&self, entry: &Changed, wishes: &[Candidate]) -> Decision {
        let is_outbid = |wish: &Candidate| self.claims_above(wish.thing, wish.score + MARGIN) > 0;
        let is_contested = |wish: &Candidate| self.claims_above(wish.thing, wish.score - MARGIN) > 1;
        let wishes: Vec<Candidate> = wishes.iter().copied().filter(|wish| !is_outbid(wish)).collect();
        match (entry.namesake, &*wishes) {
            (None, []) => Decision::Gone,
            // The survivor of a merge, however much the merge has changed it.
            (Some(own), []) if self.answered.contains(&own.thing) => Decision::Kept(own.thing),
            (Some(own), []) if !own.is_another_item() || own.likeness.usage != Some(0.0) => Decision::Kept(own.thing),
            (own, [only]) if !is_contested(only) && !only.is_another_item() && self.may_leave(own, only) => {
                Decision::Kept(only.thing)
            }
            (own, _) => Decision::Ask(wishes.iter().chain(&own).map(|candidate| candidate.thing).collect()),
        }
    }

    fn claims_above(&self, thing: Thing, least: f32) -> usize {
        self.claims[&thing].iter().filter(|&&score| score > least).count()
    }

    /// Ids that traded places may as well be texts that did, so that is always a question.
    fn may_leave(&self, namesake: Option<Candidate>, rival: &Candidate) -> bool {
        let Some(own) = namesake else { return true };
        let onward = std::iter::successors(self.moves.get(&own.thing), |next| self.moves.get(next));
        let comes_back = onward.take(self.moves.len()).any(|&next| next == own.thing);
        rival.score > PERFECT && !comes_back
    }
}

impl Changed {
    /// The candidates that fit better than the thing with its own id does, the best first.
    fn rivals(&self) -> impl Iterator<Item = &Candidate> {
        self.others.iter().filter(|other| self.namesake.is_none_or(|own| other.outdoes(&own)))
    }

    /// The best rival that isn't `held`, and those that can't be told from it.
    fn best_rivals(&self, held: &HashSet<Thing>) -> Vec<Candidate> {
        let mut free: Vec<Candidate> = self.rivals().filter(|rival| !held.contains(&rival.thing)).copied().collect();
        if let Some(best) = free.first().map(|best| best.score) {
            free.retain(|rival| rival.score > best - MARGIN);
        }
        free
    }
}

impl Candidate {
    fn outdoes(&self, namesake: &Self) -> bool {
        // A player knows an item or a room by its text, whatever the logic says.
        let is_known_by_text = matches!(self.thing.kind(), Kind::Item | Kind::Room);
        let has_the_text = self.likeness.content == Some(1.0) && namesake.likeness.content <= Some(PARTLY_REWORDED);
        (is_known_by_text && has_the_text) || self.score > (namesake.score + RIVAL_LEAD).max(RIVAL_SCORE)
    }

    /// Whether a player would take it for a different item.
    fn is_another_item(&self) -> bool {
        self.thing.kind() == Kind::Item && !self.likeness.has_its_name && self.likeness.content < Some(HALF_REWORDED)
    }
}
