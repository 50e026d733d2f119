//! Whether a release can be left out of a question, because the next one's players can do all that its own could.
//!
//! That is so when migrating a new game gives a new game, and each old step followed by migration gives the same save
//! as migration followed by the same step. Most patches with good rules are like that.

use foldhash::{HashMap, HashSet};

use super::chain::Upgrade;
use crate::engine::proof::eras::{Condition, Location, Migration};
use crate::engine::scene::{ChoiceIx, HotspotIx, Role, Scene, Step, Target, Thing};

/// A step as it is taken at one location.
struct Play {
    needs: Vec<(Thing, bool)>,
    /// With the records that it leaves.
    writes: Vec<(Thing, bool)>,
    from: Location,
    to: Location,
}

struct Check<'a> {
    upgrade: &'a Upgrade,
    migration: &'a mut Migration,
    /// For each thing that matters in the later release, its place in the migration's holdings.
    tracked: HashMap<Thing, usize>,
    /// For each old thing, the places in the holdings that depend on it.
    readers: HashMap<Thing, Vec<usize>>,
}

/// `migration` is that of the upgrade, for these `tracked` things.
pub fn is_absorbed(upgrade: &Upgrade, migration: &mut Migration, tracked: &[Thing]) -> bool {
    let is_simple = migration.outcomes.values().all(|it| it.conflict == Condition::NEVER && it.arrivals.len() == 1);
    let mut readers: HashMap<Thing, Vec<usize>> = HashMap::default();
    for index in 0..tracked.len() {
        for thing in migration.conditions.read_by(migration.holdings.iter().map(|holdings| holdings[index])) {
            readers.entry(thing).or_default().push(index);
        }
    }
    let mut check = Check { upgrade, migration, tracked: tracked.iter().copied().zip(0..).collect(), readers };
    let old = upgrade.old();
    is_simple
        && check.keeps_a_new_game()
        && Location::all(old).into_iter().all(|at| steps_at(old, at).into_iter().all(|step| check.commutes(at, step)))
        && !check.migration.conditions.is_overrun()
}

fn steps_at(scene: &Scene, location: Location) -> Vec<Step> {
    match (location.room, location.within) {
        (Thing::Room(room), None) => scene.children::<HotspotIx>(room).map(Step::Click).collect(),
        (_, Some(Thing::Node(node))) => scene.children::<ChoiceIx>(node).map(Step::Choose).collect(),
        _ => Vec::new(),
    }
}

impl Play {
    fn of(scene: &Scene, room: Thing, step: Step) -> Option<Self> {
        let rule = scene.rule(step);
        let owner = scene.owner_of(step.into())?;
        let from = match step {
            Step::Click(_) => Location { room: owner, within: None },
            Step::Choose(_) => Location { room, within: Some(owner) },
        };
        let to = match rule.target {
            Target::Stay => Location { within: None, ..from },
            Target::Room(room) => Location::in_room(room),
            Target::Node(node) => Location { within: Some(node.into()), ..from },
            Target::End(ending) => Location { within: Some(ending.into()), ..from },
        };
        let mut play = Self { needs: Vec::new(), writes: Vec::new(), from, to };
        for (role, thing) in scene.mentions(step) {
            match role {
                Role::Needs(is_on) => play.needs.push((thing, is_on)),
                Role::Sets(is_on) => play.writes.push((thing, is_on)),
                Role::LeadsTo if matches!(thing, Thing::Node(_)) => play.writes.push((thing, true)),
                Role::LeadsTo => {}
            }
        }
        if rule.once {
            play.needs.push((step.into(), false));
        }
        if rule.once || matches!(step, Step::Choose(_)) {
            play.writes.push((step.into(), true));
        }
        Some(play)
    }
}

impl Check<'_> {
    /// Where the saves of an old location arrive, and which of the migration's holdings they have.
    fn arrival(&self, location: Location) -> (Location, usize) {
        let outcome = &self.migration.outcomes[&location];
        (outcome.arrivals[0].1, outcome.group)
    }

    fn keeps_a_new_game(&self) -> bool {
        let (arrival, group) = self.arrival(Location::in_room(self.upgrade.old().start_room()));
        let is_lacked = |&condition: &Condition| {
            let lacking_all = |&rest: &Condition| self.migration.conditions.split(rest).map(|(_, halves)| halves[0]);
            std::iter::successors(Some(condition), lacking_all).last() == Some(Condition::NEVER)
        };
        arrival == Location::in_room(self.upgrade.newer().start_room())
            && self.migration.holdings[group].iter().all(is_lacked)
    }

    fn commutes(&mut self, at: Location, step: Step) -> bool {
        let Some(old) = Play::of(self.upgrade.old(), at.room, step) else { return false };
        let (start, _) = self.arrival(old.from);
        let twin = self.upgrade.kept(step.into()).and_then(Thing::as_step);
        let twin = twin.and_then(|twin| Play::of(self.upgrade.newer(), start.room, twin));
        let standing_still = Play { needs: Vec::new(), writes: Vec::new(), from: start, to: start };
        twin.into_iter().chain([standing_still]).any(|new| self.does_the_same(&old, &new))
    }

    fn does_the_same(&mut self, old: &Play, new: &Play) -> bool {
        let (start, group_before) = self.arrival(old.from);
        let (end, group_after) = self.arrival(old.to);
        let mut in_question: Vec<usize> = if group_before == group_after {
            old.writes.iter().filter_map(|(thing, _)| self.readers.get(thing)).flatten().copied().collect()
        } else {
            (0..self.tracked.len()).collect()
        };
        let new_writes: HashMap<usize, bool> =
            new.writes.iter().filter_map(|(thing, is_on)| Some((*self.tracked.get(thing)?, *is_on))).collect();
        in_question.extend(new_writes.keys());

        let Migration { conditions, holdings, .. } = &mut *self.migration;
        let mut held = |group: usize, index: usize, writes: &[(Thing, bool)]| {
            let known = writes.iter().chain(&old.needs);
            known.fold(holdings[group][index], |rest, &(thing, is_on)| conditions.given(rest, thing, is_on))
        };
        let is_allowed = new
            .needs
            .iter()
            .all(|(thing, is_on)| held(group_before, self.tracked[thing], &[]) == Condition::constant(*is_on));
        let ends_alike = in_question.into_iter().all(|index| {
            let by_the_new_step = match new_writes.get(&index) {
                Some(&is_on) => Condition::constant(is_on),
                None => held(group_before, index, &[]),
            };
            by_the_new_step == held(group_after, index, &old.writes)
        });
        is_allowed && ends_alike && self.can_walk(start, new.from) && self.can_walk(new.to, end)
    }

    /// Whether steps of the later release that need nothing, and change nothing that matters, lead there.
    fn can_walk(&self, from: Location, to: Location) -> bool {
        let scene = self.upgrade.newer();
        let is_free =
            |play: &Play| play.needs.is_empty() && play.writes.iter().all(|(it, _)| !self.tracked.contains_key(it));
        let mut seen: HashSet<Location> = HashSet::default();
        let mut open = vec![from];
        while let Some(location) = open.pop() {
            if location == to {
                return true;
            }
            if seen.insert(location) {
                let plays = steps_at(scene, location).into_iter().filter_map(|it| Play::of(scene, location.room, it));
                open.extend(plays.filter(is_free).map(|play| play.to));
            }
        }
        false
    }
}
