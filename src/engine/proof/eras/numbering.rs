//! The places and variables of all eras. What an era keeps of the one before it keeps its number.

use std::hash::Hash;
use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};

use super::{Era, Location};
use crate::engine::proof::model::{Lit, Lits, Place};
use crate::engine::scene::Thing;

/// Where every player is before they start a new game.
pub const LOBBY: Place = 0;

pub struct Numbering {
    /// For each era.
    pub places: Vec<HashMap<Location, Place>>,
    pub vars: Vec<HashMap<Thing, usize>>,
    /// For each place, the eras that have it.
    lifetimes: Vec<RangeInclusive<usize>>,
    /// The places below this number are rooms.
    pub rooms: usize,
    pub place_count: usize,
    pub var_count: usize,
}

impl Numbering {
    pub fn new(eras: &[Era<'_>]) -> Self {
        let locations: Vec<Vec<Location>> = eras.iter().map(|era| Location::all(era.judge.scene())).collect();
        let (rooms, others): (Vec<Vec<Location>>, Vec<Vec<Location>>) =
            locations.iter().map(|all| all.iter().partition(|location| location.within.is_none())).unzip();
        let next_location = |era: usize, location: Location| {
            let kept = &eras[era].kept;
            let within = match location.within {
                Some(within) => Some(kept(within)?),
                None => None,
            };
            Some(Location { room: kept(location.room)?, within })
        };
        let mut place_count = LOBBY + 1;
        let mut places = number(&rooms, next_location, &mut place_count);
        let rooms = place_count;
        for (all, more) in places.iter_mut().zip(number(&others, next_location, &mut place_count)) {
            all.extend(more);
        }
        let mut lifetimes = vec![eras.len()..=0; place_count];
        for (era, all) in places.iter().enumerate() {
            for &place in all.values() {
                lifetimes[place] = era.min(*lifetimes[place].start())..=era;
            }
        }
        let tracked: Vec<Vec<Thing>> = eras.iter().map(|era| era.tracked.clone()).collect();
        // The first variables say which era the player is in, and which one they began in. Then come the keys.
        let mut var_count = 2 * eras.len() + 1;
        let vars = number(&tracked, |era, thing| (eras[era].kept)(thing), &mut var_count);
        Self { places, vars, lifetimes, rooms, place_count, var_count }
    }

    /// Holds once the player is in this era or a later one.
    pub fn has_reached(&self, era: usize) -> Lit {
        Lit::new(2 * era, true)
    }

    /// Holds for a player whose new game was one of this era.
    pub fn began_in(&self, era: usize) -> Lit {
        Lit::new(2 * era + 1, true)
    }

    /// What a move needs that only a number key can make.
    pub fn keys(&self) -> Lit {
        Lit::new(2 * self.places.len(), true)
    }

    /// What a move from `place` must ask for, so that it is only made in these eras.
    pub fn only_in(&self, eras: &RangeInclusive<usize>, place: Place) -> Lits {
        let lifetime = &self.lifetimes[place];
        let mut needs = Lits::new();
        if eras.start() > lifetime.start() {
            needs.push(self.has_reached(*eras.start()));
        }
        if eras.end() < lifetime.end() {
            needs.push(!self.has_reached(eras.end() + 1));
        }
        needs
    }

    pub fn add_place(&mut self) -> Place {
        self.place_count += 1;
        self.place_count - 1
    }

    pub fn add_var(&mut self) -> usize {
        self.var_count += 1;
        self.var_count - 1
    }
}

/// Numbers the entries of each era from `count` on. Of several that merge into one, the first hands its number on.
fn number<T: Copy + Eq + Hash>(
    eras: &[Vec<T>],
    next: impl Fn(usize, T) -> Option<T>,
    count: &mut usize,
) -> Vec<HashMap<T, usize>> {
    let mut numbered: Vec<HashMap<T, usize>> = Vec::new();
    for (era, entries) in eras.iter().enumerate() {
        let mut numbers = HashMap::default();
        if let Some(before) = era.checked_sub(1) {
            let wanted: HashSet<T> = entries.iter().copied().collect();
            for &entry in &eras[before] {
                if let Some(now) = next(before, entry).filter(|now| wanted.contains(now)) {
                    numbers.entry(now).or_insert(numbered[before][&entry]);
                }
            }
        }
        for &entry in entries {
            numbers.entry(entry).or_insert_with(|| {
                *count += 1;
                *count - 1
            });
        }
        numbered.push(numbers);
    }
    numbered
}
