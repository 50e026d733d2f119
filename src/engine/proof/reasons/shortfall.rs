//! What one state lacks on the way to a goal, traced back to where the loss begins.

use foldhash::HashSet;

use super::{Cover, Explainer, Lack, Obstacle, Source};
use crate::engine::game::{State, lying_over};
use crate::engine::proof::model::{Blame, BrokenWay, Fact, Gap, Lit, Move, Point, Relaxed, Walker};
use crate::engine::scene::Step;

pub(super) struct Shortfall<'a> {
    explainer: &'a Explainer<'a>,
    state: &'a State,
    point: Point,
    pub reach: Relaxed<'a>,
    /// Has been to every place that the player could get to, if they had whatever the doors ask for.
    walker: Walker,
}

impl<'a> Shortfall<'a> {
    /// `point` is that of `state`, with or without number keys.
    pub fn new(explainer: &'a Explainer<'a>, state: &'a State, point: Point) -> Self {
        let judge = explainer.judge;
        let mut walker = Walker::new(&judge.flat.model);
        let is_left = |index: usize, _: &Move| {
            !explainer.relaxation.is_left_out(index) && !state.is_spent(judge.scene(), judge.flat.step(index))
        };
        walker.explore(&judge.flat.model, point.place, is_left, |_| None::<()>);
        Self { explainer, state, reach: explainer.relaxation.all_from(&point), point, walker }
    }

    /// The way to the nearest of `goals` that is out of reach, with gaps only where they `may_be`.
    pub fn nearest(&self, goals: &[usize], may_be: impl Fn(Fact) -> bool) -> Option<BrokenWay> {
        let mut way = self.untraced_way(goals, may_be)?;
        for gap in way.gaps.iter_mut().filter(|gap| gap.blame == Blame::Consequence) {
            *gap = self.trace_back(*gap);
        }
        Some(way)
    }

    /// Like [`nearest`](Self::nearest), for a way that lacks nothing but what choices of the open line ask for.
    pub fn through_closed_choice(&self, goals: &[usize], may_be: impl Fn(Fact) -> bool) -> Option<BrokenWay> {
        self.state.node()?;
        let flat = &self.explainer.judge.flat;
        let needs = flat.model.leaving(self.point.place).flat_map(|(_, choice)| &choice.needs);
        let asked: HashSet<Fact> =
            needs.filter(|&&lit| flat.literal(lit).is_some()).map(|&lit| Fact::Holds(lit)).collect();
        self.untraced_way(goals, |fact| asked.contains(&fact) && may_be(fact))
    }

    fn untraced_way(&self, goals: &[usize], may_be: impl Fn(Fact) -> bool) -> Option<BrokenWay> {
        let flat = &self.explainer.judge.flat;
        // A covered hotspot has several moves, and it is in reach if one of them is.
        let in_reach = goals.iter().filter(|&&goal| self.reach.first_lack(goal).is_none());
        let in_reach: HashSet<Step> = in_reach.map(|&goal| flat.step(goal)).collect();
        let lost: HashSet<usize> = goals.iter().copied().filter(|&goal| !in_reach.contains(&flat.step(goal))).collect();
        if lost.is_empty() {
            return None;
        }
        let blame = |fact: Fact| (!self.reach.reaches(fact) && may_be(fact)).then(|| self.blame(fact));
        self.explainer.relaxation.nearest_goal(&self.point, |index| lost.contains(&index), blame)
    }

    fn blame(&self, fact: Fact) -> Blame {
        match fact {
            Fact::Holds(lit) if self.source_of(lit).is_some() => Blame::Consequence,
            Fact::Holds(_) => Blame::Root,
            Fact::At(place) if place < self.explainer.judge.flat.model.rooms => Blame::Room,
            Fact::At(_) => Blame::Node,
        }
    }

    /// A move that would give `lit`, and that the player hasn't made yet and may still get to.
    fn source_of(&self, lit: Lit) -> Option<usize> {
        let model = &self.explainer.judge.flat.model;
        self.explainer.writers.get(lit.index()).find(|&index| {
            let action = &model.moves[index];
            !action.is_goal()
                && !self.explainer.relaxation.is_left_out(index)
                && self.walker.has_reached(action.from)
                && !self.was_made(index)
        })
    }

    /// Whether the state shows that the move has been made: by its history, or by an effect that nothing else has.
    fn was_made(&self, index: usize) -> bool {
        let flat = &self.explainer.judge.flat;
        let step = flat.step(index);
        let steps_writing = |lit: Lit| self.explainer.writers.get(lit.index()).map(|writer| flat.step(writer));
        let was_once_false =
            |lit: Lit| !flat.model.start.holds(lit) || steps_writing(!lit).any(|other| self.state.has_taken(other));
        let is_its_trace =
            |&lit: &Lit| self.point.holds(lit) && steps_writing(lit).all(|other| other == step) && was_once_false(lit);
        self.state.has_taken(step) || flat.model.moves[index].writes.iter().any(is_its_trace)
    }

    /// Follows what each missing thing lacks in turn, until that goes round, as with a key behind its own door.
    fn trace_back(&self, mut gap: Gap) -> Gap {
        let mut seen = HashSet::default();
        while seen.insert(gap.fact)
            && let Fact::Holds(lit) = gap.fact
            && let Some(source) = self.source_of(lit)
        {
            let mut way = self.walker.way_to(&self.explainer.judge.flat.model, self.place_of(source));
            way.push(source);
            let is_at_hand = |&&index: &&usize| self.reach.reaches(Fact::At(self.place_of(index)));
            let Some(&user) = way.iter().rfind(is_at_hand) else { break };
            let Some(fact) = self.reach.first_lack(user) else { break };
            gap = Gap { fact, user, ..gap };
        }
        gap
    }

    fn place_of(&self, index: usize) -> usize {
        self.explainer.judge.flat.model.moves[index].from
    }

    /// The gaps that aren't a matter of covering, in the scene's terms. `earlier` is what was once within reach.
    pub fn obstacles(&self, way: &BrokenWay, earlier: &Relaxed<'_>) -> impl Iterator<Item = Obstacle> {
        way.gaps.iter().filter(|gap| !self.is_cover(gap)).map(|gap| {
            let user = self.explainer.judge.flat.step(gap.user);
            let Fact::Holds(lit) = gap.fact else { return Obstacle::NoPassage { from: self.state.room(), to: user } };
            self.lack(user, lit, earlier).map_or(Obstacle::Spent(user), Obstacle::Lacks)
        })
    }

    /// `None` unless `lit` is about an item or a flag.
    fn lack(&self, user: Step, lit: Lit, earlier: &Relaxed<'_>) -> Option<Lack> {
        let judge = self.explainer.judge;
        let wanted = judge.flat.literal(lit)?;
        let is_spent = |index: usize| self.state.is_spent(judge.scene(), judge.flat.step(index));
        let distance = |&index: &usize| {
            (earlier.first_lack(index).is_some(), !is_spent(index), self.explainer.relaxation.is_left_out(index))
        };
        let writers = || self.explainer.writers.get(lit.index());
        let source = writers().min_by_key(distance).map(|index| {
            let step = judge.flat.step(index);
            let is_the_only_one = writers().all(|other| judge.flat.step(other) == step);
            Source { step, is_spent: is_spent(index), is_the_only_one }
        });
        Some(Lack { user, wanted, source })
    }

    /// The first hotspot of the way that the player can't uncover.
    pub fn cover(&self, way: &BrokenWay) -> Option<Cover> {
        let gap = way.gaps.iter().find(|gap| self.is_cover(gap))?;
        cover_of(self.explainer, self.state, self.explainer.judge.flat.step(gap.user))
    }

    /// Why a cover that would go away if it were used can't be.
    pub fn what_keeps(&self, cover: &Cover) -> Option<Obstacle> {
        let judge = self.explainer.judge;
        let is_removal = |&index: &usize| match judge.flat.step(index) {
            Step::Click(hotspot) => cover.under.contains(&hotspot) && judge.scene().hotspot(hotspot).once,
            Step::Choose(_) => false,
        };
        let room = judge.flat.place(judge.scene(), judge.scene().owner(cover.hotspot), None);
        let removals = judge.flat.model.leaving(room).map(|(index, _)| index).filter(is_removal);
        let lack = |index: usize| {
            let Fact::Holds(lit) = self.reach.first_lack(index)? else { return None };
            self.lack(judge.flat.step(index), lit, &self.reach).map(Obstacle::Lacks)
        };
        removals.filter_map(lack).next()
    }

    /// Besides items and flags, only a covered hotspot needs something to be on: the keys, or another's marker.
    fn is_cover(&self, gap: &Gap) -> bool {
        matches!(gap.fact, Fact::Holds(lit) if lit.on() && self.explainer.judge.flat.literal(lit).is_none())
    }
}

/// What lies over a step in `state`, if no click lands on it there.
pub(super) fn cover_of(explainer: &Explainer<'_>, state: &State, step: Step) -> Option<Cover> {
    let scene = explainer.judge.scene();
    let Step::Click(hotspot) = step else { return None };
    if explainer.judge.overlaps().lands(state, step) {
        return None;
    }
    Some(Cover { hotspot, under: lying_over(scene, hotspot, |other| state.is_visible(scene, Step::Click(other))) })
}
