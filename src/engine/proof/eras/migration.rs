//! A migration as moves: a short walk through places of its own, which tests the save and then changes it.
//!
//! Most steps give the same result whether the save migrates before or after them. Only around the others does the
//! model need a migration at all.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::joined::{EraMove, Joined, Role};
use super::{Condition, Eras, Location, Migration};
use crate::engine::proof::Stop;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lit, Lits, Move, Place};
use crate::engine::scene::Thing;

/// What a migration does to the variables at one group of locations.
struct Changes {
    /// Each condition, with what is written where it holds.
    writes: IndexMap<Condition, Lits>,
    read: HashSet<usize>,
    written: HashSet<usize>,
}

/// The whole model, and what came to light in making it.
pub struct Joining {
    pub joined: Joined,
    /// Each era's own.
    pub own_moves: Vec<Vec<EraMove>>,
    /// Whether the last migration can make any difference to a player.
    pub matters: bool,
    /// Whether any migration can change or refuse a save.
    pub changes_saves: bool,
}

impl Eras<'_> {
    pub(super) fn join(&mut self, budget: &Budget) -> Result<Joining, Stop> {
        let (mut joined, own_moves) = Joined::new(self, budget)?;
        let newest = self.newest();
        let mut matters = false;
        let mut changes_saves = false;
        // An era's arrivals must all be known before its migrations are added.
        self.migrations.sort_by_key(|migration| migration.from);
        for migration in &mut self.migrations {
            budget.check(joined.moves.len() * 4 * size_of::<Move>())?;
            let changes = changes(migration, &self.eras[migration.to].tracked, &joined);
            if migration.conditions.is_overrun() {
                return Err(Stop::Memory);
            }
            let mut builder = Builder { joined: &mut joined, migration, changes, is_last: migration.to == newest };
            let departures = builder.departures(&own_moves);
            matters |= builder.is_last && departures.iter().any(|&location| !builder.is_idle_at(location));
            matters |= builder.is_last && builder.unmatched(&own_moves).next().is_some();
            changes_saves |= builder.migration.outcomes.keys().any(|&location| !builder.is_idle_at(location));
            for location in departures {
                builder.add_migration(location);
            }
        }
        Ok(Joining { joined, own_moves, matters, changes_saves })
    }
}

/// For each group of locations.
fn changes(migration: &mut Migration, tracked: &[Thing], joined: &Joined) -> Vec<Changes> {
    let old_vars = &joined.numbering.vars[migration.from];
    let new_vars = &joined.numbering.vars[migration.to];
    let old_things: HashMap<usize, Thing> = old_vars.iter().map(|(&thing, &var)| (var, thing)).collect();
    let conditions = &mut migration.conditions;
    let mut all = Vec::new();
    for holdings in &migration.holdings {
        let mut writes: IndexMap<Condition, Lits> = IndexMap::new();
        for (thing, &wanted) in tracked.iter().zip(holdings) {
            let var = new_vars[thing];
            // A variable that the old era lacks is still off.
            let mut on_when = wanted;
            let mut off_when = Condition::NEVER;
            if let Some(&old) = old_things.get(&var) {
                let had = conditions.has(old);
                if wanted == had {
                    continue;
                }
                on_when = conditions.given(wanted, old, false);
                let stays_on = conditions.given(wanted, old, true);
                off_when = conditions.not(stays_on);
                if on_when != Condition::NEVER && off_when != Condition::NEVER {
                    on_when = conditions.choose(had, Condition::NEVER, on_when);
                    off_when = conditions.and(had, off_when);
                }
            }
            for (when, is_on) in [(on_when, true), (off_when, false)] {
                if when != Condition::NEVER {
                    writes.entry(when).or_default().push(Lit::new(var, is_on));
                }
            }
        }
        let read = conditions.read_by(writes.keys().copied()).iter().map(|thing| old_vars[thing]).collect();
        let written = writes.values().flatten().map(|lit| lit.var()).collect();
        all.push(Changes { writes, read, written });
    }
    all
}

struct Builder<'a> {
    joined: &'a mut Joined,
    migration: &'a Migration,
    changes: Vec<Changes>,
    /// Whether it leads to the newest era.
    is_last: bool,
}

/// Where a test leads, and what it writes on the way.
#[derive(Clone)]
struct Exit(Place, Lits);

impl Builder<'_> {
    /// Where a migration is needed. It can always be made earlier until it meets an arrival or an unmatched step,
    /// which gives every save that players can come to hold. It can also be made later until it meets an unmatched
    /// step or an ending, which gives a broken save if there is any.
    fn departures(&self, own_moves: &[Vec<EraMove>]) -> BTreeSet<Location> {
        let era = self.migration.from;
        let mut departures = BTreeSet::new();
        for unmatched in self.unmatched(own_moves) {
            departures.insert(unmatched.to);
            if self.is_last {
                departures.insert(unmatched.from);
            }
        }
        for (&location, place) in &self.joined.numbering.places[era] {
            if self.joined.arrivals[era].contains(place) || (self.is_last && location.is_ending()) {
                departures.insert(location);
            }
        }
        departures
    }

    /// The old steps for which it matters whether the save migrates before or after them.
    fn unmatched<'m>(&self, own_moves: &'m [Vec<EraMove>]) -> impl Iterator<Item = &'m EraMove> {
        let mut new_moves: HashMap<[Place; 2], Vec<&Move>> = HashMap::default();
        for EraMove { action, .. } in &own_moves[self.migration.to] {
            new_moves.entry([action.from, action.to]).or_default().push(action);
        }
        let alive: HashSet<usize> = self.joined.numbering.vars[self.migration.to].values().copied().collect();
        let has_twin = move |old: &Move| {
            let writes = || old.writes.iter().filter(|lit| alive.contains(&lit.var()));
            let is_twin = |new: &&Move| writes().eq(&new.writes) && new.needs.iter().all(|lit| old.needs.contains(lit));
            let does_nothing = old.stays() && writes().next().is_none();
            does_nothing || new_moves.get(&[old.from, old.to]).is_some_and(|moves| moves.iter().any(is_twin))
        };
        let old_vars = &self.joined.numbering.vars[self.migration.from];
        let conflicts: HashSet<Condition> = self.migration.outcomes.values().map(|outcome| outcome.conflict).collect();
        let in_conflicts: HashSet<usize> =
            self.migration.conditions.read_by(conflicts).iter().map(|thing| old_vars[thing]).collect();
        own_moves[self.migration.from].iter().filter(move |old| {
            let before = &self.migration.outcomes[&old.from];
            let after = &self.migration.outcomes[&old.to];
            let Changes { read, written, .. } = &self.changes[before.group];
            let is_read = |lit: &Lit| read.contains(&lit.var()) || in_conflicts.contains(&lit.var());
            let is_written = |lit: &Lit| written.contains(&lit.var());
            let commutes = (before.group, before.conflict) == (after.group, after.conflict)
                && self.stays_put(old.from)
                && self.stays_put(old.to)
                && !old.action.writes.iter().any(is_read)
                && !old.action.needs.iter().chain(&old.action.writes).any(is_written);
            !(commutes && has_twin(&old.action))
        })
    }

    /// Whether every save at the location that migrates is then at the same place of the model.
    fn stays_put(&self, location: Location) -> bool {
        let places = &self.joined.numbering.places;
        match &*self.migration.outcomes[&location].arrivals {
            [(_, arrival)] => places[self.migration.to][arrival] == places[self.migration.from][&location],
            _ => false,
        }
    }

    fn is_idle_at(&self, location: Location) -> bool {
        let outcome = &self.migration.outcomes[&location];
        self.stays_put(location)
            && outcome.conflict == Condition::NEVER
            && self.changes[outcome.group].writes.is_empty()
    }

    /// Builds the walk backward, from where it ends.
    fn add_migration(&mut self, location: Location) {
        let Migration { from, to, outcomes, .. } = self.migration;
        let outcome = &outcomes[&location];
        let mut next = None;
        for &(when, arrival) in &outcome.arrivals {
            let place = self.joined.numbering.places[*to][&arrival];
            self.joined.arrivals[*to].insert(place);
            let changing = Exit(self.add_changes(outcome.group, place), Lits::new());
            // The first needs no test: it is what is left when no other applies.
            next = Some(match next {
                None => changing,
                Some(otherwise) => self.add_test(when, changing, otherwise),
            });
        }
        let refused = Exit(self.joined.refused, Lits::new());
        let first = match next {
            Some(otherwise) if self.is_last => self.add_test(outcome.conflict, refused, otherwise),
            Some(otherwise) => self.add_gate(outcome.conflict, otherwise),
            None if self.is_last => refused,
            None => return,
        };
        let numbering = &self.joined.numbering;
        let place = numbering.places[*from][&location];
        let mut needs = numbering.only_in(&(*from..=*from), place);
        needs.push(!numbering.has_reached(from + 1));
        let mut writes: Lits = (from + 1..=*to).map(|era| numbering.has_reached(era)).collect();
        writes.extend(first.1);
        self.joined.add([place, first.0], needs, writes, Role::Migrate(*to));
    }

    /// A walk that changes the variables and ends at `end`. Returns where it starts.
    fn add_changes(&mut self, group: usize, end: Place) -> Place {
        let old_vars = &self.joined.numbering.vars[self.migration.from];
        let mut written: HashSet<usize> = HashSet::default();
        let mut changes = Vec::new();
        for (&when, writes) in &self.changes[group].writes {
            let read = self.migration.conditions.read_by([when]);
            let is_spoilt = read.iter().any(|thing| written.contains(&old_vars[thing]));
            changes.push((when, writes.clone(), is_spoilt));
            written.extend(writes.iter().map(|lit| lit.var()));
        }
        // A condition reads the untouched save. If an earlier change would spoil it, its answer is noted first.
        let mut notes = Vec::new();
        let mut next = end;
        for (when, mut writes, is_spoilt) in changes.into_iter().rev() {
            if !is_spoilt {
                next = self.add_write(when, writes, next);
                continue;
            }
            let note = Lit::new(self.scratch_var(notes.len()), true);
            notes.push((when, note));
            writes.push(!note);
            let place = self.joined.numbering.add_place();
            self.joined.add([place, next], Lits::from_slice(&[note]), writes, Role::Other);
            self.joined.add([place, next], Lits::from_slice(&[!note]), Lits::new(), Role::Other);
            next = place;
        }
        notes.into_iter().fold(next, |next, (when, note)| self.add_write(when, Lits::from_slice(&[note]), next))
    }

    fn scratch_var(&mut self, index: usize) -> usize {
        if index == self.joined.scratch.len() {
            let var = self.joined.numbering.add_var();
            self.joined.scratch.push(var);
        }
        self.joined.scratch[index]
    }

    /// A walk to `next` that writes where the condition holds. Returns where it starts.
    fn add_write(&mut self, when: Condition, writes: Lits, next: Place) -> Place {
        match self.add_test(when, Exit(next, writes), Exit(next, Lits::new())) {
            Exit(place, writes) if writes.is_empty() => place,
            Exit(to, writes) => {
                let place = self.joined.numbering.add_place();
                self.joined.add([place, to], Lits::new(), writes, Role::Other);
                place
            }
        }
    }

    /// Lets only those saves on for which the condition doesn't hold.
    fn add_gate(&mut self, blocks: Condition, next: Exit) -> Exit {
        let nowhere = Exit(self.joined.numbering.add_place(), Lits::new());
        self.add_test(blocks, nowhere, next)
    }

    /// A walk that tests the save, one thing at each place, and leaves by `yes` or `no`. Returns the way into it.
    fn add_test(&mut self, condition: Condition, yes: Exit, no: Exit) -> Exit {
        let mut exits: HashMap<Condition, Exit> =
            HashMap::from_iter([(Condition::ALWAYS, yes), (Condition::NEVER, no)]);
        let mut open = Vec::new();
        let mut exit_for = |condition: Condition, joined: &mut Joined, open: &mut Vec<(Condition, Place)>| {
            let new_place = || {
                let place = joined.numbering.add_place();
                open.push((condition, place));
                Exit(place, Lits::new())
            };
            exits.entry(condition).or_insert_with(new_place).clone()
        };
        let way_in = exit_for(condition, self.joined, &mut open);
        while let Some((condition, place)) = open.pop() {
            let Some((thing, halves)) = self.migration.conditions.split(condition) else { continue };
            let var = self.joined.numbering.vars[self.migration.from][&thing];
            for (rest, is_had) in halves.into_iter().zip([false, true]) {
                let Exit(to, writes) = exit_for(rest, self.joined, &mut open);
                self.joined.add([place, to], Lits::from_slice(&[Lit::new(var, is_had)]), writes, Role::Other);
            }
        }
        way_in
    }
}
