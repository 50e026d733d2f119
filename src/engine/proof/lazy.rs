use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::{Goals, Judge, Limits, Progress, Stop};
use crate::engine::game::State;
use crate::engine::scene::Scene;
use crate::engine::sync::lock;

/// How long the answers for all states at once are waited for, before each state gets a search of its own.
const TABLE_TIME: Duration = Duration::from_secs(1);

/// A [`Judge`] that is only made, and prepared for many questions, once it is needed.
#[derive(Debug)]
pub struct LazyJudge {
    scene: Arc<Scene>,
    goals: Goals,
    judge: OnceLock<Result<Arc<Judge>, Stop>>,
    /// The judge of an earlier revision, whose work is taken over if the logic is the same.
    earlier: Mutex<Option<Arc<Judge>>>,
    prepared: OnceLock<()>,
}

impl LazyJudge {
    pub fn new(scene: Arc<Scene>, goals: Goals) -> Self {
        Self { scene, goals, judge: OnceLock::new(), earlier: Mutex::default(), prepared: OnceLock::new() }
    }

    /// Lets it take over what `earlier` has worked out, if the logic turns out to be the same.
    pub fn follow(&self, earlier: &Self) {
        let judge = earlier.if_made().cloned().or_else(|| lock(&earlier.earlier).clone());
        *lock(&self.earlier) = judge;
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn goals(&self) -> &Goals {
        &self.goals
    }

    /// `None` for a game that is too large to model, or whose goals are unknown.
    pub fn get(&self) -> Option<&Arc<Judge>> {
        self.within(&Limits::default()).ok()
    }

    /// Like [`get`](Self::get), with the cause of a failure. If it is yet to be made, it keeps to `limits`.
    pub fn within(&self, limits: &Limits) -> Result<&Arc<Judge>, Stop> {
        if !self.goals.are_known() {
            return Err(Stop::UnknownGoals);
        }
        let make = || {
            let mut judge = Judge::within(self.scene.clone(), self.goals.clone(), limits)?;
            if let Some(earlier) = lock(&self.earlier).clone() {
                judge.inherit(&earlier);
            }
            Ok(Arc::new(judge))
        };
        let judge = self.judge.get_or_init(make);
        *lock(&self.earlier) = None;
        judge.as_ref().map_err(|&stop| stop)
    }

    /// Like [`get`](Self::get), and never waits.
    pub fn if_made(&self) -> Option<&Arc<Judge>> {
        self.judge.get()?.as_ref().ok()
    }

    pub fn progress(&self, state: &State, limits: &Limits) -> Progress {
        self.decide(state, limits).unwrap_or(Progress::Undecided)
    }

    /// Like [`progress`](Self::progress), with the cause in place of "undecided".
    pub fn decide(&self, state: &State, limits: &Limits) -> Result<Progress, Stop> {
        let judge = self.within(limits)?;
        self.prepared.get_or_init(|| judge.prepare(&Limits { time: limits.time.min(TABLE_TIME), ..limits.clone() }));
        judge.decide(state, limits)
    }
}
