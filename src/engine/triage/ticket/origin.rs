//! Whether anyone could have played to a save, in its own revision.

use std::sync::Arc;

use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::proof::{Limits, Progress, Route, Stop, Way};
use crate::engine::revision::ChangeKind;
use crate::engine::scene::{Scene, Step};
use crate::engine::triage::judge::SaveJudge;
use crate::engine::triage::made_with::MadeWith;
use crate::engine::triage::reading::Reading;
use crate::engine::triage::verdict::Verdict;

const MOST_STEPS_NAMED: usize = 4;

#[derive(Clone, Debug)]
pub enum Origin {
    /// With a route from a new game of the save's own revision.
    Playable(Arc<Scene>, Route),
    /// With the prover's reason.
    Impossible(String),
    UnknownRevision,
    Undecided(Stop),
}

/// What left a player stuck.
#[derive(Clone, Debug)]
pub enum Downfall {
    /// The prover's account of the step that lost the game.
    Step(String),
    /// Steps that can be taken only once, were taken in the save's own revision, and do something else now.
    ChangedSteps(Vec<Step>, MadeWith),
}

impl Origin {
    /// `None` for a file that isn't a valid save of this game.
    pub fn of(judge: &SaveJudge, reading: &Reading, limits: &Limits) -> Option<Self> {
        let is_ours = reading.header.as_ref()?.game_id == *judge.scene.game_id();
        if !is_ours || !reading.faults.is_empty() {
            return None;
        }
        let Some((scene, state)) = reading.own() else { return Some(Self::UnknownRevision) };
        let own_judge = judge.history.judge_of(scene);
        Some(match own_judge.within(limits).and_then(|prover| prover.origin(state, limits)) {
            Ok(Way::Found(route)) => Self::Playable(scene.clone(), route),
            Ok(Way::None(why)) => Self::Impossible(why),
            Err(stop) => Self::Undecided(stop),
        })
    }

    pub fn is_decided(&self) -> bool {
        matches!(self, Self::Playable(..) | Self::Impossible(_))
    }

    /// Worded so that it accuses nobody.
    pub fn sentence(&self) -> String {
        match self {
            Self::Playable(_, route) => {
                format!("Play can reach exactly this state, in {}.", words::count(route.len(), "step"))
            }
            Self::Impossible(why) => {
                format!("Play alone can't reach this state. {why} A migrated or repaired save can be so too.")
            }
            Self::UnknownRevision => "It is undecided, since the save's own revision is unknown.".to_owned(),
            Self::Undecided(stop) => format!("It is undecided. {}", stop.sentence()),
        }
    }
}

impl Downfall {
    /// For a save that is stuck in the judge's scene.
    pub fn of(
        judge: &SaveJudge,
        reading: &Reading,
        verdict: &Verdict,
        origin: &Origin,
        limits: &Limits,
    ) -> Option<Self> {
        let (own, own_state) = reading.own()?;
        let own_judge = judge.history.judge_of(own);
        if let Origin::Playable(_, route) = origin
            && own_judge.progress(own_state, limits) == Progress::Stuck
        {
            let (_, why) = own_judge.get()?.losing_step(&State::new(own), route, limits)?;
            return Some(Self::Step(why));
        }
        let made_with = verdict.made_with.clone().filter(|made_with| *made_with != MadeWith::This)?;
        let state = verdict.state.as_ref()?;
        let diff = judge.changes_since(own);
        let changed = diff.changes.iter().filter(|change| change.what == ChangeKind::Logic);
        let steps = changed.filter_map(|change| change.new?.as_step());
        let spent: Vec<Step> = steps.filter(|&step| state.is_spent(&judge.scene, step)).collect();
        if spent.is_empty() { None } else { Some(Self::ChangedSteps(spent, made_with)) }
    }

    pub fn sentence(&self, scene: &Scene) -> String {
        match self {
            Self::Step(why) => why.clone(),
            Self::ChangedSteps(steps, made_with) => {
                let names = words::list(steps.iter().map(|&step| scene.quoted(step)), MOST_STEPS_NAMED);
                format!("They used {names} in {}, and what that does has changed since.", made_with.name())
            }
        }
    }
}
