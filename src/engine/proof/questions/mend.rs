//! Small changes that make a lost game winnable.
//!
//! Each starts as a generous set of tweaks that works, and is then cut until no part can be left out. What comes late
//! in the game is cut first, so the player gets back what they missed and not the fruits of it.

use std::time::Instant;

use crate::engine::game::{State, Tweak};
use crate::engine::proof::model::{Fact, Relaxation};
use crate::engine::proof::{Judge, Limits, Progress};
use crate::engine::scene::{Literal, Role, RoomIx, Scene, Step, Thing};

/// How many earlier rooms are tried as places to step back to.
const MOST_ROOMS: usize = 8;

struct Mender<'a> {
    judge: &'a Judge,
    state: &'a State,
    limits: &'a Limits,
    began: Instant,
}

impl Judge {
    /// Ways to make `state` winnable, the gentlest first. No tweak of one can be left out.
    pub fn mends(&self, state: &State, limits: &Limits) -> Vec<Vec<Tweak>> {
        let mender = Mender { judge: self, state, limits, began: Instant::now() };
        let (scene, model) = (self.scene(), &self.flat.model);
        let relaxation = Relaxation::new(model);
        // Every step in the order that a new game comes to it.
        let story = relaxation.all_from(&model.start).moves;
        let reach = relaxation.all_from(&self.pointer_point(state));

        let writes = story.iter().flat_map(|&index| &model.moves[index].writes);
        let lost = writes.copied().chain(model.start.lits()).filter(|&lit| !reach.reaches(Fact::Holds(lit)));
        let lost: indexmap::IndexSet<Literal> = lost.filter_map(|lit| self.flat.literal(lit)).collect();
        let is_item = |literal: &Literal| matches!(scene.thing_of(literal.switch), Thing::Item(_));
        let switches = |keep: &dyn Fn(&Literal) -> bool| -> Vec<Tweak> {
            lost.iter().copied().filter(keep).map(Tweak::Switch).collect()
        };
        // What was done last is the likeliest mistake.
        let spent = story.iter().rev().map(|&index| self.flat.step(index)).filter(|&step| state.is_spent(scene, step));
        let reopen: Vec<Tweak> = spent.collect::<indexmap::IndexSet<Step>>().into_iter().map(Tweak::Reopen).collect();
        let (items, all) = (switches(&|it| is_item(it) && it.on), switches(&|it| !is_item(it) || it.on));

        let unused = |&index: &usize| {
            let step = self.flat.step(index);
            scene.rule(step).once && !state.is_spent(scene, step)
        };
        // Never a room that the player can't have been in, such as one behind a door that they had no key to.
        let past = relaxation.all_but((0..model.moves.len()).filter(unused));
        let at = |room: RoomIx| Fact::At(self.flat.place(scene, room, None));
        let rooms = rooms_that_lead_to(scene, state.room()).into_iter();
        let behind: Vec<Tweak> =
            rooms.filter(|&room| past.reaches(at(room)) && !reach.reaches(at(room))).map(Tweak::GoTo).collect();
        // The nearest few, and then ever further back.
        let is_tried = |index: &usize| *index < MOST_ROOMS / 2 || index.is_power_of_two() || index + 1 == behind.len();

        let stay = vec![Tweak::GoTo(state.room())];
        let mut found: Vec<Vec<Tweak>> =
            [items, reopen.clone()].iter().filter_map(|seed| mender.cut([&*stay, seed].concat())).collect();
        found.extend((0..behind.len()).filter(is_tried).find_map(|index| mender.cut(vec![behind[index]])));
        if found.is_empty() {
            // Undoing everything gives a new game, so this one works whenever that can be won.
            let on = state.contents(scene).filter_map(|thing| scene.switch_of(thing));
            let undo: Vec<Tweak> = on.map(|switch| Tweak::Switch(Literal { switch, on: false })).collect();
            let afresh = [vec![Tweak::GoTo(scene.start_room())], reopen.clone(), undo].concat();
            let seeds = [[&*stay, &all].concat(), [&*stay, &reopen, &all].concat(), afresh];
            found.extend(seeds.into_iter().find_map(|seed| mender.cut(seed)));
        }
        found.sort_by_key(Vec::len);
        found.dedup();
        found
    }
}

/// The nearest first.
fn rooms_that_lead_to(scene: &Scene, room: RoomIx) -> indexmap::IndexSet<RoomIx> {
    let (mut rooms, mut next) = (indexmap::IndexSet::from([room]), 0);
    while let Some(&room) = rooms.get_index(next) {
        rooms.extend(scene.steps_that(Role::LeadsTo, room).filter_map(|door| scene.room_of(door.into())));
        next += 1;
    }
    rooms
}

impl Mender<'_> {
    /// `None` when the time is up.
    fn works(&self, tweaks: &[Tweak]) -> Option<bool> {
        let limits = Limits { time: self.limits.time.checked_sub(self.began.elapsed())?, ..self.limits.clone() };
        match self.judge.progress(&self.state.tweaked(tweaks), &limits) {
            Progress::Undecided => None,
            progress => Some(progress == Progress::Winnable),
        }
    }

    /// Drops ever smaller stretches, from the end, for as long as the rest works.
    fn cut(&self, mut tweaks: Vec<Tweak>) -> Option<Vec<Tweak>> {
        self.works(&tweaks)?.then_some(())?;
        let mut stretch = tweaks.len().div_ceil(2);
        loop {
            let (before, mut end) = (tweaks.len(), tweaks.len());
            while end > 0 {
                let start = end.saturating_sub(stretch);
                let rest = [&tweaks[..start], &tweaks[end..]].concat();
                if self.works(&rest)? {
                    tweaks = rest;
                }
                end = start;
            }
            if stretch <= 1 && tweaks.len() == before {
                return Some(tweaks);
            }
            stretch = stretch.min(tweaks.len()).div_ceil(2);
        }
    }
}
