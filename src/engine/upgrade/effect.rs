//! What an upgrade does to every save at once, as conditions that the prover can follow.
//!
//! This mirrors [`transfer`], which does it to one save. Each save that the prover blames is checked with that.

use foldhash::HashMap;
use indexmap::IndexSet;

use super::chain::Upgrade;
use super::patch::Patch;
use crate::engine::proof::eras::{Condition, Conditions, Location, Migration, Outcome};
use crate::engine::revision::{Holdings, Loss, Subject, Term, UpgradeRule, holds, settles, transfer};
use crate::engine::scene::{ChoiceIx, Kind, Scene, Thing};

/// Which saves a migration is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Travellers {
    All,
    /// The others are covered by the migrations from each release to the next.
    OnlyDirect,
}

/// For each patch of a way, when each of its rules matches.
type Matches = Vec<Vec<Condition>>;

/// What a way does to the saves at one location.
struct Passage {
    matches: Matches,
    arrivals: Vec<(Condition, Location)>,
    conflict: Condition,
}

/// Patches that are applied one after the other.
struct Way<'a> {
    patches: Vec<&'a Patch>,
    /// For each patch, the old things that it has no place for and that aren't mere history.
    at_stake: Vec<Vec<Thing>>,
    conflicts: HashMap<Matches, Condition>,
}

impl Upgrade {
    /// The upgrade as the migration between two eras. `tracked` are the things that matter in the later one.
    pub(super) fn migration(&self, [from, to]: [usize; 2], tracked: &[Thing], travellers: Travellers) -> Migration {
        let mut all = Conditions::default();
        let mut chain = Way::new(self.patches.iter().map(|patch| &**patch).collect());
        let mut direct = None;
        let mut groups: IndexSet<(Matches, Condition)> = IndexSet::new();
        let mut outcomes = HashMap::default();
        for location in Location::all(self.old()) {
            let Passage { matches, mut arrivals, mut conflict } = chain.pass(location, &mut all);
            let mut goes_directly = Condition::NEVER;
            if conflict != Condition::NEVER
                && let Some(patch) = self.direct()
            {
                let directly = direct.get_or_insert_with(|| Way::new(vec![&**patch])).pass(location, &mut all);
                goes_directly = all.choose(directly.conflict, Condition::NEVER, conflict);
                conflict = all.and(conflict, directly.conflict);
                for (when, _) in &mut arrivals {
                    *when = all.choose(goes_directly, Condition::NEVER, *when);
                }
                arrivals.extend(directly.arrivals.into_iter().map(|(_, arrival)| (goes_directly, arrival)));
            }
            if travellers == Travellers::OnlyDirect {
                conflict = all.not(goes_directly);
            }
            let arrivals = if conflict == Condition::ALWAYS { Vec::new() } else { merged(arrivals, &mut all) };
            let group = groups.insert_full((matches, goes_directly)).0;
            outcomes.insert(location, Outcome { conflict, arrivals, group });
        }
        // Groups of locations that differ only in rules which move the player have the same holdings.
        let mut holdings: IndexSet<Vec<Condition>> = IndexSet::new();
        let mut renumbered = Vec::new();
        for (matches, goes_directly) in &groups {
            let held = |&thing: &Thing| {
                let through = chain.has(matches, thing, &mut all);
                let Some(direct) = &direct else { return through };
                let directly = direct.has(&[Vec::new()], thing, &mut all);
                all.choose(*goes_directly, directly, through)
            };
            renumbered.push(holdings.insert_full(tracked.iter().map(held).collect()).0);
        }
        for outcome in outcomes.values_mut() {
            outcome.group = renumbered[outcome.group];
        }
        Migration { from, to, conditions: all, outcomes, holdings: holdings.into_iter().collect() }
    }
}

impl Patch {
    /// False if the save rules allow no save that it has a conflict for.
    pub(super) fn may_conflict(&self) -> bool {
        let work_out = || {
            let mut all = Conditions::default();
            let mut way = Way::new(vec![self]);
            let mut locations = Location::all(self.old()).into_iter();
            locations.any(|at| way.pass(at, &mut all).conflict != Condition::NEVER) || all.is_overrun()
        };
        self.changes_play() && *self.may_conflict.get_or_init(work_out)
    }
}

/// One entry for each location that can be arrived at.
fn merged(arrivals: Vec<(Condition, Location)>, all: &mut Conditions) -> Vec<(Condition, Location)> {
    let mut merged: Vec<(Condition, Location)> = Vec::new();
    for (when, location) in arrivals.into_iter().filter(|&(when, _)| when != Condition::NEVER) {
        match merged.iter_mut().find(|(_, known)| *known == location) {
            Some((known, _)) => *known = all.or(*known, when),
            None => merged.push((when, location)),
        }
    }
    merged
}

pub(super) fn holdings_at(location: Location) -> Holdings<Thing> {
    let within = |kind: Kind| location.within.filter(|thing| thing.kind() == kind);
    Holdings { room: Some(location.room), line: within(Kind::Node), ending: within(Kind::Ending), things: Vec::new() }
}

/// The thing that a term is about, unless it is about where the player is.
pub(super) fn held_thing(term: &Term<Thing>) -> Option<Thing> {
    match term.subject {
        Subject::Thing(thing) if !matches!(thing.kind(), Kind::Room | Kind::Dialogue | Kind::Ending) => Some(thing),
        _ => None,
    }
}

impl<'a> Way<'a> {
    fn new(patches: Vec<&'a Patch>) -> Self {
        let at_stake = |patch: &&Patch| patch.old().everything().filter(|&thing| patch.is_at_stake(thing)).collect();
        Self { at_stake: patches.iter().map(at_stake).collect(), patches, conflicts: HashMap::default() }
    }

    fn pass(&mut self, location: Location, all: &mut Conditions) -> Passage {
        let mut passage = Passage {
            matches: Matches::new(),
            arrivals: vec![(Condition::ALWAYS, location)],
            conflict: Condition::NEVER,
        };
        for patch in &self.patches {
            let matches = patch.rules.iter().map(|rule| self.matches(rule, &passage, all)).collect();
            passage.matches.push(matches);
            passage.move_on(patch, all);
        }
        let in_conflict = match self.conflicts.get(&passage.matches) {
            Some(&known) => known,
            None => self.holds_a_conflict(&passage.matches, all),
        };
        self.conflicts.entry(passage.matches.clone()).or_insert(in_conflict);
        passage.conflict = all.or(passage.conflict, in_conflict);
        passage
    }

    /// When a rule of the next patch matches.
    fn matches(&self, rule: &UpgradeRule<Thing>, so_far: &Passage, all: &mut Conditions) -> Condition {
        let bridge = self.patches[so_far.matches.len()].bridge();
        let mut matches = Condition::ALWAYS;
        for term in &rule.conditions {
            let is_met = match held_thing(term) {
                Some(thing) => {
                    let has = self.has(&so_far.matches, thing, all);
                    if term.is_so { has } else { all.not(has) }
                }
                // The saves that have got this far are all there, whatever became of the others.
                None if so_far.arrivals.len() == 1 => {
                    Condition::constant(holds(bridge, term, &holdings_at(so_far.arrivals[0].1)))
                }
                None => {
                    let fitting = so_far.arrivals.iter().filter(|(_, at)| holds(bridge, term, &holdings_at(*at)));
                    fitting.fold(Condition::NEVER, |any, &(when, _)| all.or(any, when))
                }
            };
            matches = all.and(matches, is_met);
        }
        matches
    }

    /// When the save has `thing` after as many patches as there are `matches` for.
    fn has(&self, matches: &[Vec<Condition>], thing: Thing, all: &mut Conditions) -> Condition {
        let scene = matches.len().checked_sub(1).map_or(self.patches[0].old(), |last| self.patches[last].newer());
        if is_never_recorded(scene, thing) {
            return Condition::NEVER;
        }
        let Some((own_matches, earlier)) = matches.split_last() else { return all.has(thing) };
        let patch = self.patches[earlier.len()];
        let mut sources = patch.comparison.sources(thing).to_vec();
        if let Thing::Node(node) = thing {
            // A chosen choice that has moved here makes the line a visited one.
            let choices = scene.children::<ChoiceIx>(node).flat_map(|choice| patch.comparison.sources(choice.into()));
            let has_moved =
                |&choice: &Thing| patch.old().owner_of(choice).and_then(|it| patch.bridge().kept(it)) != Some(thing);
            sources.extend(choices.copied().filter(has_moved));
        }
        let mut has = Condition::NEVER;
        for source in sources {
            let had = self.has(earlier, source, all);
            has = all.or(has, had);
        }
        for (rule, &when) in patch.rules.iter().zip(own_matches) {
            for action in &rule.actions {
                let Some(target) = held_thing(action) else { continue };
                if target == thing
                    || (action.is_so && target.kind() == Kind::Choice && scene.owner_of(target) == Some(thing))
                {
                    has = all.choose(when, Condition::constant(action.is_so), has);
                }
            }
        }
        has
    }

    /// When the save has something that a patch has no place for, and that no rule settles.
    fn holds_a_conflict(&self, matches: &Matches, all: &mut Conditions) -> Condition {
        let mut conflict = Condition::NEVER;
        for (index, patch) in self.patches.iter().enumerate() {
            for invalid in &patch.invalid {
                conflict = all.or(matches[index][invalid.index], conflict);
            }
            for &thing in &self.at_stake[index] {
                let mut is_left = self.has(&matches[..index], thing, all);
                for (_, &when) in patch.rules.iter().zip(&matches[index]).filter(|(rule, _)| settles(rule, &thing)) {
                    is_left = all.choose(when, Condition::NEVER, is_left);
                }
                conflict = all.or(is_left, conflict);
            }
        }
        conflict
    }
}

impl Passage {
    /// Takes the player's location through a patch, whose rules are the last in `matches`.
    fn move_on(&mut self, patch: &Patch, all: &mut Conditions) {
        let matches = self.matches.last().map_or(&[][..], |matches| matches);
        // Each case has the actions that move the player in it, as one rule that always matches.
        let no_actions = || UpgradeRule { conditions: Vec::new(), actions: Vec::new() };
        let mut cases: Vec<_> =
            self.arrivals.drain(..).map(|(when, location)| (when, location, no_actions())).collect();
        for (rule, &matched) in patch.rules.iter().zip(matches) {
            let moves = || rule.actions.iter().copied().filter(|action| held_thing(action).is_none());
            if matched == Condition::NEVER || moves().next().is_none() || all.is_overrun() {
                continue;
            }
            for (when, location, so_far) in std::mem::take(&mut cases) {
                let mut moved = so_far.clone();
                moved.actions.extend(moves());
                cases.push((all.and(when, matched), location, moved));
                cases.push((all.choose(matched, Condition::NEVER, when), location, so_far));
            }
            cases.retain(|(when, ..)| *when != Condition::NEVER);
        }
        for (when, location, rule) in cases {
            let transferred = transfer(patch.bridge(), &[rule], &holdings_at(location));
            let Holdings { room, line, ending, .. } = transferred.holdings;
            match room {
                Some(room) if !transferred.losses.iter().any(Loss::is_conflict) => {
                    self.arrivals.push((when, Location { room, within: line.or(ending) }));
                }
                _ => self.conflict = all.or(self.conflict, when),
            }
        }
        self.arrivals = merged(std::mem::take(&mut self.arrivals), all);
    }
}

/// A save keeps no record of a hotspot that can be used again.
pub(super) fn is_never_recorded(scene: &Scene, thing: Thing) -> bool {
    matches!(thing, Thing::Hotspot(_)) && thing.as_step().is_some_and(|step| !scene.rule(step).once)
}
