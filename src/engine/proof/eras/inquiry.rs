//! What a map of the joined model says about the players of the old era.

use std::collections::{BTreeMap, BTreeSet};

use super::joined::{Joined, Role};
use super::survival::{Cost, Survival, Threat};
use super::{Eras, Story};
use crate::engine::proof::Stop;
use crate::engine::proof::model::{Lit, Lits, Model, OUT};
use crate::engine::proof::space::{EMPTY, Set, Space};
use crate::engine::scene::{EndingIx, Step, Target, Thing};

/// The goals of the joined model, by their indices.
#[derive(Default)]
pub struct Aims {
    old_wins: BTreeMap<EndingIx, Vec<usize>>,
    new_wins: BTreeMap<EndingIx, Vec<usize>>,
    refusal: Vec<usize>,
    pub all: Vec<usize>,
}

impl Eras<'_> {
    pub(super) fn add_aims(&self, joined: &mut Joined) -> Aims {
        let mut aims = Aims::default();
        for (era, wins) in [(self.newest() - 1, &mut aims.old_wins), (self.newest(), &mut aims.new_wins)] {
            for (ending, places) in self.winning_places(&joined.numbering, era) {
                wins.insert(ending, places.into_iter().filter_map(|place| joined.add_goal(era, place, &[])).collect());
            }
        }
        aims.refusal.extend(joined.add([joined.refused, OUT], Lits::new(), Lits::new(), Role::Other));
        aims.all.extend(aims.old_wins.values().chain(aims.new_wins.values()).flatten().chain(&aims.refusal));
        aims.all.extend(joined.add_era_watch());
        aims
    }
}

/// The questions about one joined model. Its moves and sets are those of the shrunk one.
pub struct Inquiry<'a, 's> {
    eras: &'a Eras<'a>,
    joined: &'a Joined,
    model: &'a Model,
    space: &'a mut Space<'s>,
    /// The moves that begin a migration to the newest era.
    migrations: Vec<usize>,
    /// The points from which the old era can be won, and those from which the newest can.
    was_winnable: Set,
    is_winnable: Set,
    cost: Cost,
}

impl<'a, 's> Inquiry<'a, 's> {
    pub fn new(
        eras: &'a Eras<'a>,
        joined: &'a Joined,
        model: &'a Model,
        aims: &Aims,
        space: &'a mut Space<'s>,
    ) -> Result<Self, Stop> {
        let mut inquiry = Self {
            eras,
            joined,
            model,
            space,
            migrations: Vec::new(),
            was_winnable: EMPTY,
            is_winnable: EMPTY,
            cost: Cost::default(),
        };
        inquiry.migrations = inquiry.moves(|role| *role == Role::Migrate(eras.newest()));
        inquiry.was_winnable = inquiry.reaching(aims.old_wins.values().flatten())?;
        inquiry.is_winnable = inquiry.reaching(aims.new_wins.values().flatten())?;
        Ok(inquiry)
    }

    pub fn survival(mut self, aims: &Aims) -> Result<Survival, Stop> {
        // A save that was played in the old era alone is the easier to show, so those are tried first.
        let native = self.holding(self.was_winnable, &[self.joined.numbering.began_in(self.eras.newest() - 1)])?;
        let dead = self.space.outside(self.is_winnable)?;
        let mut new_traps = None;
        let mut broken = None;
        for healthy in [native, self.was_winnable] {
            broken = self.migrating(healthy, dead)?.map(|story| (story, Threat::Ruin));
            if broken.is_none() {
                let traps = match new_traps.take() {
                    Some(traps) => traps,
                    None => self.new_traps(dead)?,
                };
                broken = self.trapped(healthy, dead, new_traps.insert(traps))?;
            }
            if broken.is_some() || native == self.was_winnable {
                break;
            }
        }
        let closed_endings = self.closed_endings(aims, native)?;
        Ok(Survival { broken, closed_endings, may_close_endings: false, cost: self.cost })
    }

    /// The points of no return of the newest era that neither its new games nor the old era's players could meet.
    fn new_traps(&mut self, dead: Set) -> Result<BTreeMap<Step, Vec<usize>>, Stop> {
        let newest = self.eras.newest();
        let numbering = &self.joined.numbering;
        let migrated = self.holding(self.is_winnable, &[numbering.has_reached(newest), !numbering.began_in(newest)])?;
        let mut traps = self.traps(newest, migrated, dead)?;
        if traps.is_empty() {
            return Ok(traps);
        }
        let new_games = self.holding(self.is_winnable, &[numbering.began_in(newest)])?;
        for step in self.traps(newest, new_games, dead)?.keys() {
            traps.remove(step);
        }
        self.cost.keeps_a_trap = !traps.is_empty();
        let in_old_era: Lits = (1..newest).map(|era| numbering.has_reached(era)).collect();
        let old_players = self.holding(self.was_winnable, &in_old_era)?;
        let was_dead = self.space.outside(self.was_winnable)?;
        for &step in self.traps(newest - 1, old_players, was_dead)?.keys() {
            if let Some(now) = (self.eras.eras[newest - 1].kept)(step.into()).and_then(Thing::as_step) {
                traps.remove(&now);
            }
        }
        Ok(traps)
    }

    /// The steps of an era that lead from `winnable` to `dead` while the game goes on, each with its moves that do.
    fn traps(&mut self, era: usize, winnable: Set, dead: Set) -> Result<BTreeMap<Step, Vec<usize>>, Stop> {
        let scene = self.eras.eras[era].judge.scene();
        let goes_on = |step: Step| !matches!(scene.rule(step).target, Target::End(_));
        let suspects = self.moves(|role| role.step_in(era).is_some_and(goes_on));
        let mut traps: BTreeMap<Step, Vec<usize>> = BTreeMap::new();
        for index in self.space.crossing(&suspects, winnable, dead)? {
            if let Some(step) = self.role(index).step_in(era) {
                traps.entry(step).or_default().push(index);
            }
        }
        Ok(traps)
    }

    /// A save of `healthy` that can play on to one of the traps.
    fn trapped(
        &mut self,
        healthy: Set,
        dead: Set,
        traps: &BTreeMap<Step, Vec<usize>>,
    ) -> Result<Option<(Story, Threat)>, Stop> {
        let winnable = self.holding(self.is_winnable, &[self.joined.numbering.has_reached(self.eras.newest())])?;
        for (&step, moves) in traps {
            for &index in moves {
                let brink = self.space.before(&[index], winnable, dead)?;
                let on_the_way = self.space.leading_to(brink)?;
                if let Some(story) = self.migrating(healthy, on_the_way)? {
                    return Ok(Some((story, Threat::Trap(step))));
                }
            }
        }
        Ok(None)
    }

    fn closed_endings(&mut self, aims: &Aims, native: Set) -> Result<Vec<(EndingIx, Story)>, Stop> {
        let newest = self.eras.newest();
        let kept = &self.eras.eras[newest - 1].kept;
        let refused = self.reaching(&aims.refusal)?;
        let new_game = self.moves(|role| *role == Role::Start(newest));
        // Nobody reaches an ending that has no place in the model.
        let mut still_kept = aims.old_wins.keys().filter_map(|&old| kept(old.into()));
        self.cost.loses_an_ending = still_kept.any(|now| !aims.new_wins.keys().any(|&ending| now == ending.into()));
        let mut closed = Vec::new();
        for (&ending, goals) in &aims.new_wins {
            let same_before = aims.old_wins.iter().filter(|(old, _)| kept((**old).into()) == Some(ending.into()));
            let could = self.reaching(same_before.flat_map(|(_, goals)| goals))?;
            let can = self.reaching(goals)?;
            let cannot = self.space.outside(can)?;
            let cannot = self.space.without(cannot, refused)?;
            if self.space.crossing(&self.migrations, could, cannot)?.is_empty() {
                continue;
            }
            self.cost.loses_an_ending = true;
            if self.space.crossing(&new_game, self.space.reachable, can)?.is_empty() {
                continue;
            }
            let others = self.space.without(could, native)?;
            let native_could = self.space.without(could, others)?;
            let story = match self.migrating(native_could, cannot)? {
                Some(story) => Some(story),
                None => self.migrating(others, cannot)?,
            };
            closed.extend(story.map(|story| (ending, story)));
        }
        Ok(closed)
    }

    /// The story of a save of `source` that the last migration takes into `target`.
    fn migrating(&mut self, source: Set, target: Set) -> Result<Option<Story>, Stop> {
        let Some(&migration) = self.space.crossing(&self.migrations, source, target)?.first() else { return Ok(None) };
        let path = self.space.tight_path_across(self.model, &self.model.start, migration, [source, target])?;
        let mut story = self.joined.story(&path);
        story.pop();
        Ok(Some(story))
    }

    fn reaching<'g>(&mut self, goals: impl IntoIterator<Item = &'g usize>) -> Result<Set, Stop> {
        let goals: BTreeSet<usize> = goals.into_iter().copied().collect();
        let wanted = self.space.shrunk.model.goals().filter(|(_, action)| goals.contains(&action.origin));
        self.space.reaching(&Vec::from_iter(wanted.map(|(index, _)| index)))
    }

    /// The points of `set` at which all these literals of the joined model hold.
    fn holding(&mut self, set: Set, lits: &[Lit]) -> Result<Set, Stop> {
        lits.iter().try_fold(set, |set, &lit| match self.space.shrunk.lit(lit) {
            Some(small) => self.space.holding(set, small),
            // Shrinking only drops one of these variables if it never comes on.
            None => Ok(if lit.on() { EMPTY } else { set }),
        })
    }

    fn role(&self, index: usize) -> &Role {
        &self.joined.roles[self.space.shrunk.model.moves[index].origin]
    }

    fn moves(&self, is_wanted: impl Fn(&Role) -> bool) -> Vec<usize> {
        (0..self.space.shrunk.model.moves.len()).filter(|&index| is_wanted(self.role(index))).collect()
    }
}
