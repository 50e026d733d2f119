//! What the players of earlier eras can reach in the newest one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::joined::Joined;
use super::{Eras, Location, Story};
use crate::engine::proof::engine::solve;
use crate::engine::proof::explicit::tighten;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lit, Lits, Move, Place};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::space;
use crate::engine::proof::{Limits, Stop};
use crate::engine::scene::Thing;

impl Eras<'_> {
    /// Those of `things` that some player of the newest era can enter, take or hold, wherever they began.
    pub fn reached(mut self, things: &BTreeSet<Thing>, limits: &Limits) -> Result<BTreeSet<Thing>, Stop> {
        let budget = Budget::start(limits);
        let mut joined = self.join(&budget)?.joined;
        let mut meanings: BTreeMap<usize, Thing> = BTreeMap::new();
        for (thing, place, needs) in self.occasions(&joined, things) {
            meanings.extend(joined.add_goal(self.newest(), place, &needs).map(|goal| (goal, thing)));
        }
        let model = joined.model();
        let goals = Vec::from_iter(meanings.keys().copied());
        let shrunk = Arc::new(Shrunk::new(model.asking(model.start.clone(), &goals), &budget));
        let possible = space::explore(&shrunk, &budget, |space| space.possible(&shrunk.model.goal_indices()))?;
        Ok(possible.into_iter().map(|goal| meanings[&shrunk.model.moves[goal].origin]).collect())
    }

    /// The story of a save of the newest era that is at a location which `fits`, and has or lacks each of `things`.
    pub fn save_with(
        mut self,
        things: &[(Thing, bool)],
        fits: impl Fn(Location) -> bool,
        limits: &Limits,
    ) -> Result<Option<Story>, Stop> {
        let budget = Budget::start(limits);
        let era = self.newest();
        let mut joined = self.join(&budget)?.joined;
        let needs: Lits =
            things.iter().map(|(thing, is_had)| Lit::new(joined.numbering.vars[era][thing], *is_had)).collect();
        let fitting = joined.numbering.places[era].iter().filter(|(location, _)| fits(**location));
        let fitting: BTreeSet<Place> = fitting.map(|(_, &place)| place).collect();
        // It first becomes so on arriving in the era, on coming to a fitting place, or by a change to one of the things.
        let may_complete =
            |action: &&Move| !fitting.contains(&action.from) || action.writes.iter().any(|lit| needs.contains(lit));
        let firsts: BTreeSet<Place> = joined.moves.iter().filter(may_complete).map(|action| action.to).collect();
        let firsts = &(&firsts | &joined.arrivals[era]) & &fitting;
        let goals: Vec<usize> = firsts.into_iter().filter_map(|place| joined.add_goal(era, place, &needs)).collect();
        let model = joined.model();
        let path = solve(&model, model.start.clone(), &goals, &budget)?;
        Ok(path.map(|path| joined.story(&tighten(&model, &model.start, &path, &budget, |_| true))))
    }

    /// Each place at which one of the things may be met, with what that takes.
    fn occasions(&self, joined: &Joined, things: &BTreeSet<Thing>) -> Vec<(Thing, Place, Lits)> {
        let era = self.newest();
        let scene = self.eras[era].judge.scene();
        let mut occasions = Vec::new();
        for (location, &place) in BTreeMap::from_iter(&joined.numbering.places[era]) {
            let here = [Some(location.room), location.within];
            occasions.extend(here.into_iter().flatten().map(|thing| (thing, place, Lits::new())));
        }
        for (action, role) in joined.moves.iter().zip(&joined.roles) {
            let Some(step) = role.step_in(era) else { continue };
            let given = scene.rule(step).writes().into_iter().filter(|write| write.on);
            let met = given.map(|write| scene.thing_of(write.switch)).chain([step.into()]);
            occasions.extend(met.map(|thing| (thing, action.from, action.needs.clone())));
        }
        for &switch in things.iter().filter(|&&thing| scene.switch_of(thing).is_some()) {
            let held = Lits::from_slice(&[Lit::new(joined.numbering.vars[era][&switch], true)]);
            occasions.extend(joined.arrivals[era].iter().map(|&place| (switch, place, held.clone())));
        }
        occasions.retain(|(thing, ..)| things.contains(thing));
        occasions
    }
}
