//! The eras as one model. A move that stays the same from era to era is in it once.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use smallvec::SmallVec;

use super::numbering::{LOBBY, Numbering};
use super::{Era, Eras, Location, Story};
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lit, Lits, Model, Move, OUT, Place, Point};
use crate::engine::proof::{Route, Stop};
use crate::engine::scene::{Step, Target, Thing};

pub struct Joined {
    pub numbering: Numbering,
    pub moves: Vec<Move>,
    /// For each move.
    pub roles: Vec<Role>,
    /// For each era, the places at which a player can first be in it.
    pub arrivals: Vec<BTreeSet<Place>>,
    /// Variables that a migration may use as it likes, and leaves off.
    pub scratch: Vec<usize>,
    /// Where a save ends up that can't migrate to the newest era.
    pub refused: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// A step of the game: in the era `first`, and in each that follows, for as long as the list goes.
    Play { first: usize, steps: SmallVec<[Step; 2]> },
    /// Starts a new game in an era.
    Start(usize),
    /// Begins a migration to an era.
    Migrate(usize),
    /// A part of a migration, or a goal.
    Other,
}

/// A step of one era, in the joined model's numbers.
pub struct EraMove {
    pub action: Move,
    pub step: Step,
    pub from: Location,
    pub to: Location,
}

impl Role {
    pub fn step_in(&self, era: usize) -> Option<Step> {
        let Self::Play { first, steps } = self else { return None };
        steps.get(era.checked_sub(*first)?).copied()
    }
}

impl Joined {
    /// With the moves of play and the new games, but no migration yet. Also returns each era's own moves.
    pub fn new(eras: &Eras<'_>, budget: &Budget) -> Result<(Self, Vec<Vec<EraMove>>), Stop> {
        let mut numbering = Numbering::new(&eras.eras);
        let mut own_moves = Vec::new();
        for (index, era) in eras.eras.iter().enumerate() {
            budget.check(2 * size_of::<EraMove>() * own_moves.iter().map(Vec::len).sum::<usize>())?;
            own_moves.push(era_moves(era, &numbering, index));
        }
        let mut joined = Self {
            refused: numbering.add_place(),
            numbering,
            moves: Vec::new(),
            roles: Vec::new(),
            arrivals: vec![BTreeSet::new(); eras.eras.len()],
            scratch: Vec::new(),
        };
        joined.add_play(&own_moves);
        joined.add_starts(eras);
        Ok((joined, own_moves))
    }

    /// Returns its index. A move whose needs contradict each other is left out.
    pub fn add(&mut self, [from, to]: [Place; 2], needs: Lits, writes: Lits, role: Role) -> Option<usize> {
        let origin = self.moves.len();
        self.moves.push(Move { from, to, needs, writes, origin }.tidied()?);
        self.roles.push(role);
        Some(origin)
    }

    /// A goal for a player of one era who is at `place` and has all of `needs`.
    pub fn add_goal(&mut self, era: usize, place: Place, needs: &[Lit]) -> Option<usize> {
        let mut all_needs = self.numbering.only_in(&(era..=era), place);
        all_needs.extend_from_slice(needs);
        self.add([place, OUT], all_needs, Lits::new(), Role::Other)
    }

    /// A goal that reads which era the player is in and which they began in, so that shrinking leaves those alone.
    pub fn add_era_watch(&mut self) -> Option<usize> {
        let numbering = &self.numbering;
        let eras = 0..self.arrivals.len();
        let needs = eras.flat_map(|era| [!numbering.has_reached(era), !numbering.began_in(era)]).collect();
        self.add([LOBBY, OUT], needs, Lits::new(), Role::Other)
    }

    pub fn model(&self) -> Model {
        let Numbering { place_count, rooms, var_count, .. } = self.numbering;
        let keys = self.numbering.keys();
        let mut start = Point { place: LOBBY, bits: FixedBitSet::with_capacity(var_count) };
        start.set(keys);
        let has_overlaps = self.moves.iter().any(|action| action.needs.contains(&keys));
        Model::new(place_count, rooms, self.moves.clone(), start).with_keys(has_overlaps.then_some(keys))
    }

    pub fn starts_of(&self, era: usize) -> BTreeSet<Place> {
        let starts = self.moves.iter().zip(&self.roles).filter(|(_, role)| **role == Role::Start(era));
        starts.map(|(action, _)| action.to).collect()
    }

    pub fn story(&self, path: &[usize]) -> Story {
        let mut story = Story::new();
        for role in path.iter().map(|&index| &self.roles[index]) {
            match (role, story.last_mut()) {
                (Role::Start(era) | Role::Migrate(era), _) => story.push((*era, Route::new())),
                (_, Some((era, route))) => route.extend(role.step_in(*era)),
                _ => {}
            }
        }
        story
    }

    fn add_play(&mut self, own_moves: &[Vec<EraMove>]) {
        let mut shared: Vec<(&Move, usize, SmallVec<[Step; 2]>)> = Vec::new();
        // Those of the era before, by what they do.
        let mut open: HashMap<_, SmallVec<[usize; 1]>> = HashMap::default();
        for (era, moves) in own_moves.iter().enumerate() {
            let mut earlier = std::mem::take(&mut open);
            for EraMove { action, step, .. } in moves {
                let key = (action.from, action.to, &action.needs, &action.writes);
                let index = earlier.get_mut(&key).and_then(SmallVec::pop).unwrap_or(shared.len());
                if index == shared.len() {
                    shared.push((action, era, SmallVec::new()));
                }
                shared[index].2.push(*step);
                open.entry(key).or_default().insert(0, index);
            }
        }
        for (action, first, steps) in shared {
            let mut needs = self.numbering.only_in(&(first..=first + steps.len() - 1), action.from);
            needs.extend_from_slice(&action.needs);
            self.add([action.from, action.to], needs, action.writes.clone(), Role::Play { first, steps });
        }
    }

    fn add_starts(&mut self, eras: &Eras<'_>) {
        for (index, era) in eras.eras.iter().enumerate() {
            let place = self.numbering.places[index][&Location::in_room(era.judge.scene().start_room())];
            let mut writes: Lits = (1..=index).map(|era| self.numbering.has_reached(era)).collect();
            // No question tells the earlier eras' players apart.
            if index + 1 >= eras.newest() {
                writes.push(self.numbering.began_in(index));
            }
            self.add([LOBBY, place], Lits::new(), writes, Role::Start(index));
            self.arrivals[index].insert(place);
        }
    }
}

/// Unlike in the model of one game, an ending is a place, since a finished game migrates too.
fn era_moves(era: &Era<'_>, numbering: &Numbering, index: usize) -> Vec<EraMove> {
    let places = &numbering.places[index];
    let vars = &numbering.vars[index];
    let scene = &**era.judge.scene();
    let flat = &era.judge.flat;
    let location_of: HashMap<Place, Location> = flat
        .spots(scene)
        .map(|(room, node)| {
            (flat.place(scene, room, node), Location { room: room.into(), within: node.map(Thing::from) })
        })
        .collect();
    let var_of: Vec<usize> = flat.variables(scene).map(|thing| vars[&thing]).chain([numbering.keys().var()]).collect();
    let renumbered = |lits: &Lits| lits.iter().map(|lit| Lit::new(var_of[lit.var()], lit.on())).collect::<Lits>();
    let convert = |(index, action): (usize, &Move)| {
        let step = flat.step(index);
        let rule = scene.rule(step);
        let from = location_of[&action.from];
        let to = match rule.target {
            Target::End(ending) => Location { within: Some(ending.into()), ..from },
            _ => location_of[&action.to],
        };
        let recorded = [(!rule.once).then_some(Thing::from(step)), to.within];
        let mut writes = renumbered(&action.writes);
        writes.extend(recorded.iter().flatten().filter_map(|thing| vars.get(thing)).map(|&var| Lit::new(var, true)));
        let needs = renumbered(&action.needs);
        let action = Move { from: places[&from], to: places[&to], needs, writes, origin: 0 }.tidied()?;
        Some(EraMove { action, step, from, to })
    };
    flat.model.moves.iter().enumerate().filter_map(convert).collect()
}
