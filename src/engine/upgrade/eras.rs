//! The revisions whose players matter to a question, and the migrations between them, for the prover.

use std::sync::Arc;

use indexmap::IndexSet;

use super::effect::Travellers;
use super::history::History;
use super::verdict::{Stretch, Witness};
use crate::engine::game::State;
use crate::engine::problem::Problem;
use crate::engine::proof::eras::{Condition, Era, Eras, Migration, Story};
use crate::engine::proof::{LazyJudge, Limits, Stop};
use crate::engine::scene::{Kind, Scene, Thing};

/// Revisions in the order that players go through them.
pub struct Lineage<'a> {
    history: &'a History,
    pub scenes: Vec<Arc<Scene>>,
    /// Those that the eras borrow.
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
        Ok(Self { scenes, ..Self::alone(history, old) })
    }

    /// Only the players who began in `old`.
    pub fn alone(history: &'a History, old: &Arc<Scene>) -> Self {
        Self { history, scenes: vec![old.clone()], judges: Vec::new(), ends_with_a_patch: false }
    }

    #[must_use]
    pub fn and_the_open_scene(mut self) -> Self {
        self.scenes.push(self.history.scene().clone());
        self.ends_with_a_patch = true;
        self
    }

    /// `asked` are things of the last revision that the question is about. Revisions that add nothing to the next
    /// one's players are left out, here and in `scenes`.
    pub fn eras(&mut self, asked: &[Thing], limits: &Limits) -> Result<Eras<'_>, Stop> {
        let newest = self.scenes.len() - 1;
        let jumps = self.jumps();
        let mut tracked: Vec<IndexSet<Thing>> = self.scenes.iter().map(|scene| variables(scene).collect()).collect();
        tracked[newest].extend(asked);
        let mut kept = vec![newest];
        let mut migrations = Vec::new();
        // Backward, since what a migration reads must be tracked in the era that it leaves.
        for previous in (0..newest).rev() {
            let to = kept[kept.len() - 1];
            let wanted = Vec::from_iter(tracked[to].iter().copied());
            let is_needed = (to == newest && self.ends_with_a_patch)
                || jumps.iter().any(|jump| jump.contains(&previous))
                || !self.history.absorbs([&self.scenes[previous], &self.scenes[to]], &wanted);
            if !is_needed {
                continue;
            }
            kept.push(previous);
            let from_afar = jumps.iter().filter(|&&[from, into]| into == to && from < previous);
            let from_afar = from_afar.map(|&[from, _]| (from, Travellers::OnlyDirect));
            for (from, travellers) in std::iter::once((previous, Travellers::All)).chain(from_afar) {
                let upgrade = self.history.upgrade_between(&self.scenes[from], &self.scenes[to]);
                let migration = upgrade.migration([from, to], &wanted, travellers);
                tracked[from].extend(things_read(&migration));
                migrations.push(migration);
            }
        }
        kept.reverse();
        for migration in &mut migrations {
            migration.from = kept.partition_point(|&era| era < migration.from);
            migration.to = kept.partition_point(|&era| era < migration.to);
        }
        self.scenes = kept.iter().map(|&era| self.scenes[era].clone()).collect();
        self.judges = self.scenes.iter().map(|scene| self.history.judge_of(scene)).collect();

        let mut eras = Vec::new();
        for (index, &era) in kept.iter().enumerate() {
            let next = self.scenes.get(index + 1).map(|next| self.history.upgrade_between(&self.scenes[index], next));
            eras.push(Era {
                judge: self.judges[index].within(limits)?,
                tracked: tracked[era].iter().copied().collect(),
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

    /// The pairs of revisions between which some save takes the direct way.
    fn jumps(&self) -> Vec<[usize; 2]> {
        let count = self.scenes.len() - usize::from(self.ends_with_a_patch);
        let pairs = (0..count).flat_map(|to| (0..to).map(move |from| [from, to]));
        pairs.filter(|&[from, to]| self.history.goes_directly(&self.scenes[from], &self.scenes[to])).collect()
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
