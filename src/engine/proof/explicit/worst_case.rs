//! Proves that a move is no point of no return, by playing on with only what the player is sure to have.
//!
//! This suits open worlds, where keys are collected in any order and never lost. They have too many states for the
//! diagrams, but nearly every move can be walked back, and the rest can be won from with the keys that it took to get
//! there. A move that it can't clear stays undecided.

use fixedbitset::FixedBitSet;

use super::Searcher;
use super::harmless::Harmless;
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Fact, Lists, Lit, Lits, Model, Move, Point, Relaxation, Relaxed, certain_at};

/// The game of a player who only relies on what is known. It has a variable for each literal of the real game, which
/// is on when that literal is known to hold. So a route in it works from every real point that has what is known.
pub fn cautious_model(model: &Model) -> Model {
    let readers = model.readers();
    let known = |lit: Lit, on: bool| Lit::new(lit.index(), on);
    let cautious = |action: &Move| {
        let writes = action.writes.iter().flat_map(|&lit| [known(lit, true), known(!lit, false)]);
        let mut writes: Lits = writes.filter(|lit| !readers.is_empty(lit.var())).collect();
        writes.sort_unstable();
        Move { needs: action.needs.iter().map(|&lit| known(lit, true)).collect(), writes, ..*action }
    };
    let start = Point { place: model.start.place, bits: FixedBitSet::with_capacity(2 * model.vars()) };
    Model::new(model.places, model.rooms, model.moves.iter().map(cautious).collect(), start)
}

/// For a write of the cautious game. To lose what isn't known to hold may still be a loss.
fn is_known_already(known: &Point, write: Lit) -> bool {
    let real = Lit::new(write.var() / 2, write.var() % 2 == 1);
    known.bits[if write.on() { real } else { !real }.index()]
}

/// When a claim about a move says nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moot {
    IfLostBefore,
    IfLostAfter,
}

pub struct WorstCase<'a> {
    model: &'a Model,
    cautious: &'a Model,
    relaxation: Relaxation<'a>,
    writers: Lists,
    searcher: Searcher<'a>,
    harmless: Harmless<'a>,
    /// The stable literals that don't hold at the start, each with what the relaxed game reaches without gaining it.
    gains: Vec<(Lit, Relaxed<'a>)>,
    /// For each place, the literals that could be lost and yet always hold there.
    certain: Vec<Option<Lits>>,
    /// The gains that also close something.
    mixed: Vec<Lit>,
}

impl<'a> WorstCase<'a> {
    pub fn new(model: &'a Model, cautious: &'a Model, budget: &Budget) -> Result<Self, Stop> {
        /// What a [`Relaxed`] takes for each move, place and variable.
        const BYTES_PER_ENTRY: usize = 16;
        let relaxation = Relaxation::new(model);
        let writers = model.writers();
        let mut gains = Vec::new();
        let never_regained = |&lit: &Lit| writers.is_empty(lit.index()) && Some(lit) != model.keys;
        for gain in model.start.lits().filter(never_regained).map(|lit| !lit) {
            budget.check(gains.len() * BYTES_PER_ENTRY * (model.moves.len() + model.places + model.vars()))?;
            gains.push((gain, relaxation.all_but(writers.get(gain.index()))));
        }
        let searcher = Searcher::new(cautious, 0);
        let harmless = Harmless::judging_changes_by(cautious, is_known_already);
        let readers = model.readers();
        let certain = certain_at(model, |lit| !readers.is_empty(lit.index()) && !writers.is_empty((!lit).index()));
        let mixed = gains.iter().map(|&(gain, _)| gain).filter(|&gain| !readers.is_empty((!gain).index())).collect();
        Ok(Self { model, cautious, relaxation, writers, searcher, harmless, gains, certain, mixed })
    }

    /// True if the move never loses the game. False means nothing.
    pub fn clears(&mut self, index: usize, budget: &Budget) -> Result<bool, Stop> {
        let action = &self.cautious.moves[index];
        self.holds_in_every_case(index, &[], Moot::IfLostBefore, budget, |this, point| {
            point.apply(action);
            this.harmless.settle(point, None, budget)?;
            let can_go_back = this.harmless.is_harmless(index) && this.harmless.region.contains(&action.from);
            Ok(can_go_back || this.searcher.can_reach_goal(point, budget)?)
        })
    }

    /// For a move that needs the keys: true if nobody who could win by it is lost without it, where all that is
    /// `given` holds. False means nothing.
    pub fn can_do_without(&mut self, index: usize, given: &[Lit], budget: &Budget) -> Result<bool, Stop> {
        self.holds_in_every_case(index, given, Moot::IfLostAfter, budget, |this, point| {
            this.harmless.settle(point, None, budget)?;
            Ok(this.has_substitute(index, point) || this.searcher.can_reach_goal(point, budget)?)
        })
    }

    /// Whether the settled point is as good as the one after the move, or one more move makes it so.
    fn has_substitute(&self, index: usize, settled: &Point) -> bool {
        let action = &self.cautious.moves[index];
        let has_all_gains = |point: &Point| action.writes.iter().all(|&lit| !lit.on() || point.holds(lit));
        let does_as_well = |other: &Move| {
            let loses_no_more = other.writes.iter().all(|lit| lit.on() || action.writes.contains(lit));
            other.to == action.to && loses_no_more && has_all_gains(&settled.after(other))
        };
        (self.harmless.region.contains(&action.to) && has_all_gains(settled))
            || self.harmless.choices(settled).any(|other| does_as_well(&self.cautious.moves[other]))
    }

    /// Splits the points at which the move can be made into cases, until each `is_fine`. That gets what is known
    /// before the move, and leaves it at the best that the player can do.
    fn holds_in_every_case(
        &mut self,
        index: usize,
        given: &[Lit],
        moot: Moot,
        budget: &Budget,
        is_fine: impl Fn(&mut Self, &mut Point) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        let action = &self.model.moves[index];
        let mut known = Point { place: action.from, ..self.cautious.start.clone() };
        self.learn_from(&mut known, Fact::At(action.from));
        let sure = action.needs.iter().chain(given).chain(self.certain[action.from].iter().flatten());
        for &lit in sure {
            self.learn_from(&mut known, Fact::Holds(lit));
        }

        // Together, the cases cover every point at which the move can be made.
        let mut cases = vec![known];
        let mut cleared: Vec<Point> = Vec::new();
        while let Some(case) = cases.pop() {
            budget.check((cases.len() + cleared.len()) * self.cautious.bytes_per_kept_point())?;
            let is_absurd = self.mixed.iter().any(|&gain| case.bits[gain.index()] && case.bits[(!gain).index()]);
            let is_easy = cleared.iter().any(|easier| easier.bits.is_subset(&case.bits));
            if is_absurd || is_easy || self.is_lost_at_best(index, &case, moot) {
                continue;
            }
            let mut after = case.clone();
            if is_fine(self, &mut after)? {
                cleared.push(case);
                continue;
            }
            if let Some(vital) = self.vital_gain(index, &case, moot) {
                let mut richer = case.clone();
                self.learn_from(&mut richer, Fact::Holds(vital));
                cases.push(richer);
                continue;
            }
            let Some(one_of) = self.one_more_gain(index, &case, &after, budget)?.or_else(|| self.either_way(&case))
            else {
                return Ok(false);
            };
            for gain in one_of {
                let mut richer = case.clone();
                self.learn_from(&mut richer, Fact::Holds(gain));
                cases.push(richer);
            }
        }
        Ok(true)
    }

    /// Whether the relaxed game is lost even for a player who has all that isn't known to be otherwise.
    fn is_lost_at_best(&self, index: usize, known: &Point, moot: Moot) -> bool {
        let mut best = known.clone();
        for real in self.model.start.lits().flat_map(|lit| [lit, !lit]) {
            best.bits.set(real.index(), !known.bits[(!real).index()] && Some(real) != self.model.keys);
        }
        if moot == Moot::IfLostAfter {
            best.apply(&self.cautious.moves[index]);
        }
        self.searcher.relaxation.is_dead(&best)
    }

    /// A gain beyond `known` without which the game is lost anyway, so that only those who have it matter.
    fn vital_gain(&self, index: usize, known: &Point, moot: Moot) -> Option<Lit> {
        let mut unknown = self.gains.iter().map(|&(gain, _)| gain).filter(|gain| !known.bits[gain.index()]);
        unknown.find(|&gain| {
            let mut lacking = known.clone();
            lacking.bits.insert((!gain).index());
            self.is_lost_at_best(index, &lacking, moot)
        })
    }

    /// Adds a fact, and every gain without which it can't come true.
    fn learn_from(&self, known: &mut Point, fact: Fact) {
        let implied = self.gains.iter().filter(|(_, without)| !without.reaches(fact)).map(|&(gain, _)| gain);
        known.bits.extend(implied.map(Lit::index));
        // The keys are never known, since no win may count on them.
        if let Fact::Holds(lit) = fact
            && Some(lit) != self.model.keys
        {
            known.bits.insert(lit.index());
        }
    }

    /// A gain of which it isn't known whether the player has it, and its opposite.
    fn either_way(&self, known: &Point) -> Option<Vec<Lit>> {
        let is_unknown = |gain: &&Lit| !known.bits[gain.index()] && !known.bits[(!**gain).index()];
        self.mixed.iter().find(is_unknown).map(|&gain| vec![gain, !gain])
    }

    /// A few gains beyond `known`, one of which the player must have in order to make the move at all.
    fn one_more_gain(
        &self,
        index: usize,
        known: &Point,
        stuck: &Point,
        budget: &Budget,
    ) -> Result<Option<Vec<Lit>>, Stop> {
        let is_barrier = |gains: &[Lit]| {
            let banned = gains.iter().flat_map(|gain| self.writers.get(gain.index()));
            !self.relaxation.all_but(banned).moves.contains(&index)
        };
        let unknown = self.gains.iter().map(|&(gain, _)| gain).filter(|gain| !known.bits[gain.index()]);
        let mut barrier: Vec<Lit> = unknown.filter(|gain| !self.model.moves[index].writes.contains(gain)).collect();
        if !is_barrier(&barrier) {
            return Ok(None);
        }
        // Those that the stuck player could get anyway are the least use, so they are dropped first.
        barrier.sort_by_key(|gain| stuck.bits[gain.index()]);
        for position in (0..barrier.len()).rev() {
            budget.check(0)?;
            let dropped = barrier.swap_remove(position);
            if !is_barrier(&barrier) {
                barrier.push(dropped);
            }
        }
        Ok(Some(barrier))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::proof::Limits;
    use crate::engine::proof::sketch::game;

    #[test]
    fn a_way_back_that_may_cost_something_clears_no_move() {
        let judge = game("a/door ?key =win\n a/hole >b\n a/key once +key\n b/climb -key >a");
        let model = &judge.flat.model;
        let budget = Budget::start(&Limits::bare());
        let cautious = cautious_model(model);
        let hole = model.moves.iter().position(|action| action.to == 1).unwrap();
        assert_eq!(WorstCase::new(model, &cautious, &budget).unwrap().clears(hole, &budget), Ok(false));
    }
}
