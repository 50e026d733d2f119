//! Small changes that make a lost game winnable.
//!
//! Each starts as a set of tweaks that works, and is then cut until no part can be left out. The first set is just what
//! the nearest ending lacks. The others are generous, and what comes late in the game is cut first, so the player gets
//! back what they missed and not the fruits of it.

use std::cmp::Reverse;

use indexmap::IndexSet;

use crate::engine::game::{State, Tweak};
use crate::engine::proof::engine::is_solvable;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Fact, Gap, Relaxation};
use crate::engine::proof::reasons::Explainer;
use crate::engine::proof::{Judge, Limits, Progress, Stopwatch, cut_down};
use crate::engine::scene::{Literal, Role, RoomIx, Scene, Step, Thing};

/// How many of the nearest earlier rooms are tried as places to step back to, before ever further ones.
const NEAREST_ROOMS: usize = 4;
/// The part of the time that one question may take, about an ending that a fix may keep open.
const SHARE_PER_ENDING: f32 = 0.05;

impl Judge {
    /// Ways to make `state` winnable. No tweak of one can be left out. The first keeps the most winning endings open,
    /// and of those that keep as many, the gentlest goes first.
    pub fn mends(&self, state: &State, limits: &Limits) -> Vec<Vec<Tweak>> {
        let relaxation = Relaxation::new(&self.flat.model);
        let mender = Mender { judge: self, state, relaxation, stopwatch: Stopwatch::start(limits) };
        let mut mends = mender.find();
        if mends.len() > 1 {
            mends.sort_by_cached_key(|tweaks| (Reverse(mender.endings_kept_open(tweaks)), tweaks.len()));
        }
        mends
    }
}

struct Mender<'a> {
    judge: &'a Judge,
    state: &'a State,
    relaxation: Relaxation<'a>,
    stopwatch: Stopwatch,
}

impl Mender<'_> {
    fn find(&self) -> Vec<Vec<Tweak>> {
        let scene = self.judge.scene();
        // This closes an open conversation, and takes back a losing ending.
        let stay = [Tweak::GoTo(self.state.room())];
        let lacking: Vec<Tweak> =
            Explainer::new(self.judge).gaps(self.state).iter().filter_map(|gap| self.fill(gap)).collect();
        let lost = self.judge.horizon(self.state).lost;
        let is_item = |literal: &Literal| matches!(scene.thing_of(literal.switch), Thing::Item(_));
        // What the nearest ending lacks goes first, so that it is the last to be cut.
        let give_back = |is_given: &dyn Fn(&Literal) -> bool| -> Vec<Tweak> {
            let mut tweaks: Vec<Tweak> = lost.iter().copied().filter(is_given).map(Tweak::Switch).collect();
            tweaks.sort_by_key(|tweak| !lacking.contains(tweak));
            tweaks
        };
        let items = give_back(&|literal| is_item(literal) && literal.on);
        let reopen = self.reopenings();

        let seeds = [&lacking, &items, &reopen].map(|seed| [&stay, &seed[..]].concat());
        let mut found: Vec<Vec<Tweak>> = seeds.into_iter().filter_map(|seed| self.cut(seed)).collect();
        found.extend(self.rooms_behind().into_iter().find_map(|room| self.cut(vec![Tweak::GoTo(room)])));
        if found.is_empty() {
            let switches = give_back(&|literal| !is_item(literal) || literal.on);
            let seeds = [[&stay, &*switches].concat(), [&stay, &*reopen, &switches].concat(), self.new_game(&reopen)];
            found.extend(seeds.into_iter().find_map(|seed| self.cut(seed)));
        }
        let mut distinct: Vec<Vec<Tweak>> = Vec::new();
        for tweaks in found {
            let is_same = |other: &Vec<Tweak>| self.state.tweaked(other) == self.state.tweaked(&tweaks);
            if !distinct.iter().any(is_same) {
                distinct.push(tweaks);
            }
        }
        distinct
    }

    /// The tweak that makes up for a gap. A place is left to [`rooms_behind`](Self::rooms_behind).
    fn fill(&self, gap: &Gap) -> Option<Tweak> {
        let Fact::Holds(lit) = gap.fact else { return None };
        match self.judge.flat.literal(lit) {
            Some(literal) => Some(Tweak::Switch(literal)),
            None if lit.on() => None,
            None => Some(Tweak::Reopen(self.judge.flat.step(gap.user))),
        }
    }

    /// Every used one-shot, the latest in the story first, since that is the likeliest mistake.
    fn reopenings(&self) -> Vec<Tweak> {
        let flat = &self.judge.flat;
        let story = self.relaxation.all_from(&flat.model.start).moves;
        let steps = story.into_iter().rev().map(|index| flat.step(index));
        let spent: IndexSet<Step> = steps.filter(|&step| self.state.is_spent(self.judge.scene(), step)).collect();
        spent.into_iter().map(Tweak::Reopen).collect()
    }

    /// Rooms that the player can't get back to: the nearest few, and then ever further ones.
    fn rooms_behind(&self) -> Vec<RoomIx> {
        let scene = self.judge.scene();
        let flat = &self.judge.flat;
        let is_unused = |&index: &usize| scene.rule(flat.step(index)).once && !self.state.has_taken(flat.step(index));
        // Never a room that the player can't have been in, such as one behind a door that they had no key to.
        let past = self.relaxation.all_but((0..flat.model.moves.len()).filter(is_unused));
        let future = self.relaxation.all_from(&self.judge.pointer_point(self.state));
        let is_behind = |&room: &RoomIx| {
            let there = Fact::At(flat.place(scene, room, None));
            past.reaches(there) && !future.reaches(there)
        };
        let behind: Vec<RoomIx> = rooms_that_lead_to(scene, self.state.room()).into_iter().filter(is_behind).collect();
        let is_tried = |&index: &usize| index < NEAREST_ROOMS || index.is_power_of_two() || index + 1 == behind.len();
        (0..behind.len()).filter(is_tried).map(|index| behind[index]).collect()
    }

    /// Undoes everything, which works whenever a new game can be won.
    fn new_game(&self, reopen: &[Tweak]) -> Vec<Tweak> {
        let scene = self.judge.scene();
        let mut tweaks = vec![Tweak::GoTo(scene.start_room())];
        tweaks.extend(reopen);
        let on = self.state.contents(scene).filter_map(|thing| scene.switch_of(thing));
        tweaks.extend(on.map(|switch| Tweak::Switch(Literal { switch, on: false })));
        tweaks
    }

    /// `None` if the tweaks don't work, or when the time is up.
    fn cut(&self, tweaks: Vec<Tweak>) -> Option<Vec<Tweak>> {
        if self.works(&tweaks)? { cut_down(tweaks, |rest| self.works(rest)) } else { None }
    }

    fn works(&self, tweaks: &[Tweak]) -> Option<bool> {
        if !self.stopwatch.is_left() {
            return None;
        }
        let progress = self.judge.decide(&self.state.tweaked(tweaks), &self.stopwatch.left()).ok()?;
        Some(progress == Progress::Winnable)
    }

    /// How many winning endings are shown to be within reach after the tweaks. One always is.
    fn endings_kept_open(&self, tweaks: &[Tweak]) -> usize {
        let judge = self.judge;
        let point = judge.pointer_point(&self.state.tweaked(tweaks));
        let reach = self.relaxation.all_from(&point);
        let winning = judge.endings.iter().filter(|&&(ending, _)| judge.goals().wins(ending)).map(|(_, moves)| moves);
        let likely: Vec<_> =
            winning.filter(|moves| moves.iter().any(|&goal| reach.first_lack(goal).is_none())).collect();
        if likely.len() <= 1 {
            return 1;
        }
        let is_open = |moves: &[usize]| {
            let budget = Budget::start(&self.stopwatch.share(SHARE_PER_ENDING));
            budget.is_left() && is_solvable(&judge.flat.model, point.clone(), moves, &budget) == Ok(true)
        };
        likely.into_iter().filter(|moves| is_open(moves)).count().max(1)
    }
}

/// The nearest first.
fn rooms_that_lead_to(scene: &Scene, room: RoomIx) -> IndexSet<RoomIx> {
    let mut rooms = IndexSet::from([room]);
    let mut next = 0;
    while let Some(&room) = rooms.get_index(next) {
        rooms.extend(scene.steps_that(Role::LeadsTo, room).filter_map(|door| scene.room_of(door.into())));
        next += 1;
    }
    rooms
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::proof::sketch::game;

    fn mends(sketch: &str, clicks: &str) -> Vec<String> {
        let judge = game(sketch);
        let describe = |tweaks: Vec<Tweak>| {
            tweaks.into_iter().map(|tweak| tweak.describe(judge.scene())).collect::<Vec<_>>().join(", ")
        };
        judge.mends(&judge.after(clicks), &Limits::bare()).into_iter().map(describe).collect()
    }

    #[test]
    fn a_fix_gives_what_the_nearest_ending_lacks() {
        let sketch = "hall/coin once +coin
                      hall/bus ?coin =home
                      hall/oar once +oar
                      hall/chute -coin >shore
                      shore/ladder >hall
                      shore/fire ?oar -oar
                      shore/boat ?oar =sea";
        assert_eq!(mends(sketch, "coin oar chute fire")[0], "Give “oar”");
        assert_eq!(mends(sketch, "coin oar chute fire ladder")[0], "Give “coin”");
    }

    #[test]
    fn a_fix_never_asks_for_a_solved_puzzle_to_be_solved_again() {
        let sketch = "hall/key once +key\n hall/chest ?key -key +gem\n hall/well ?gem -gem\n hall/altar ?gem =win";
        assert_eq!(mends(sketch, "key chest well")[0], "Give “gem”");
    }

    #[test]
    fn the_first_fix_keeps_the_most_endings_open() {
        let sketch = "hall/oar once +oar
                      hall/bell =bell
                      hall/chute >shore
                      shore/boat ?oar =sea";
        assert_eq!(mends(sketch, "chute"), ["Put the player in “hall”", "Give “oar”"]);
    }
}
