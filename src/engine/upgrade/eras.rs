//! The revisions whose players matter to a question, and the migrations between them, for the prover.

use std::sync::Arc;

use indexmap::IndexSet;

use super::effect::Travellers;
use super::history::History;
use super::verdict::{Stretch, Witness};
use crate::engine::game::State;
use crate::engine::problem::Problem;
use crate::engine::proof::eras::{Condition, Era, Eras, Migration, Story};
use crate::engine::proof::{LazyJudge, Stop};
use crate::engine::scene::{Kind, Scene, Thing};

/// Revisions in the order that players go through them.
pub struct Lineage<'a> {
    history: &'a History,
    pub scenes: Vec<Arc<Scene>>,
    judges: Vec<Arc<LazyJudge>>,
    /// Whether the last revision is only entered from the one before it.
    ends_with_a_patch: bool,
}

impl<'a> Lineage<'a> {
    /// `old`, after the releases whose players may have migrated into it. Fails with one that can't be found.
    pub fn through(history: &'a History, old: &Arc<Scene>) -> Result<Self, Problem> {
        let mut scenes = vec![old.clone()];
        let mut later = old.clone();
        for fingerprint in history.releases_before(old).into_iter().rev() {
            let release = history.revision(fingerprint).ok_or_else(|| history.missing(fingerprint))?;
            if release.game_id() != old.game_id() {
                break;
            }
            // Otherwise its players hold nothing that those of the next release can't.
            if history.upgrade_between(&release, &later).changes_play() {
                scenes.push(release.clone());
            }
            later = release;
        }
        scenes.reverse();
        Ok(Self {
            history,
            judges: scenes.iter().map(|scene| history.judge_of(scene)).collect(),
            scenes,
            ends_with_a_patch: false,
        })
    }

    #[must_use]
    pub fn and_the_open_scene(mut self) -> Self {
        self.scenes.push(self.history.scene().clone());
        self.judges.push(self.history.judge().clone());
        self.ends_with_a_patch = true;
        self
    }

    /// `asked` are things of the last revision that the question is about.
    pub fn eras(&self, asked: &[Thing]) -> Result<Eras<'_>, Stop> {
        let newest = self.scenes.len() - 1;
        let mut tracked: Vec<IndexSet<Thing>> = self.scenes.iter().map(|scene| variables(scene).collect()).collect();
        tracked[newest].extend(asked);
        let mut may_conflict = vec![None; newest];
        let mut migrations = Vec::new();
        // Backward, since what a migration reads must be tracked in the era that it leaves.
        for to in (1..=newest).rev() {
            let wanted = Vec::from_iter(tracked[to].iter().copied());
            let mut add = |from: usize, travellers: Travellers| {
                let upgrade = self.history.upgrade_between(&self.scenes[from], &self.scenes[to]);
                let migration = upgrade.migration([from, to], &wanted, travellers);
                if migration.outcomes.values().any(|outcome| !outcome.arrivals.is_empty())
                    || travellers == Travellers::All
                {
                    tracked[from].extend(things_read(&migration));
                    migrations.push(migration);
                }
            };
            add(to - 1, Travellers::All);
            if to == 1 || (to == newest && self.ends_with_a_patch) {
                continue;
            }
            let mut is_blocked = false;
            for from in (0..to).rev() {
                is_blocked = is_blocked || *may_conflict[from].get_or_insert_with(|| self.may_conflict(from));
                if is_blocked && from + 1 < to {
                    add(from, Travellers::OnlyDirect);
                }
            }
        }
        let mut eras = Vec::new();
        for (index, tracked) in tracked.into_iter().enumerate() {
            let next = self.scenes.get(index + 1).map(|next| self.history.upgrade_between(&self.scenes[index], next));
            eras.push(Era {
                judge: self.judges[index].get().ok_or(Stop::Memory)?,
                tracked: tracked.into_iter().collect(),
                kept: Box::new(move |thing| next.as_ref()?.kept(thing)),
            });
        }
        Ok(Eras { eras, migrations })
    }

    /// Plays a story by the game's own rules, and migrates as a real save would.
    pub fn witness(&self, story: Story) -> Option<Witness> {
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut state = None;
        for (era, route) in story {
            let scene = &self.scenes[era];
            let start = match stretches.last().zip(state.as_ref()) {
                None => State::new(scene),
                Some((before, state)) => {
                    let upgraded = self.history.upgrade_between(&before.scene, scene).apply(state);
                    (!upgraded.has_conflict()).then_some(upgraded.state)?
                }
            };
            state = Some(start.then(scene, &route)?);
            let name = self.history.name_of(scene.fingerprint().as_str());
            stretches.push(Stretch { scene: scene.clone(), name, route });
        }
        Some(Witness { story: stretches, state: state? })
    }

    /// Whether some save may meet a conflict on leaving an era, and so take the direct way to a later one.
    fn may_conflict(&self, era: usize) -> bool {
        let upgrade = self.history.upgrade_between(&self.scenes[era], &self.scenes[era + 1]);
        upgrade.patches.iter().any(|patch| patch.may_conflict())
    }
}

/// The items, the flags and the one-shots.
fn variables(scene: &Scene) -> impl Iterator<Item = Thing> {
    let one_shots = scene.steps().filter(|&step| scene.rule(step).once).map(Thing::from);
    scene.things(Kind::Item).chain(scene.things(Kind::Flag)).chain(one_shots)
}

fn things_read(migration: &Migration) -> Vec<Thing> {
    let mut conditions: IndexSet<Condition> = migration.holdings.iter().flatten().copied().collect();
    for outcome in migration.outcomes.values() {
        conditions.insert(outcome.conflict);
        conditions.extend(outcome.arrivals.iter().map(|&(when, _)| when));
    }
    let mut things = migration.conditions.read_by(conditions);
    things.sort_unstable();
    things
}
