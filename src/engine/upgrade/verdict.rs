//! Is this patch safe? The answer for every save that an old revision's players can hold.

use std::sync::Arc;

use serde::Serialize;

use super::chain::PatchLoss;
use crate::engine::game::State;
use crate::engine::problem::{Problem, words};
use crate::engine::proof::eras::Cost;
use crate::engine::proof::{Route, Stop};
use crate::engine::revision::RevisionName;
use crate::engine::scene::{EndingIx, Scene, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum OldSaves {
    Current,
    /// Every save that isn't stuck or lost migrates, isn't stuck or lost then, and meets no trap of its own.
    Safe,
    Undecided,
    Unsafe,
}

#[derive(Clone, Debug)]
pub struct PatchVerdict {
    pub old: Arc<Scene>,
    pub new: Arc<Scene>,
    pub name: RevisionName,
    pub standing: Standing,
    pub closed_endings: Vec<ClosedEnding>,
    /// Whether the verdict was reached in a way that leaves open if there are more of those.
    pub may_close_endings: bool,
    /// How many upgrade rules lie on the way.
    pub rules: usize,
    pub(super) cost: Cost,
}

#[derive(Clone, Debug)]
pub enum Standing {
    Current,
    Safe,
    Unsafe(Box<Breach>),
    OutOfLimits(Stop),
    /// The scene of a release can't be found, so nobody knows what its players hold.
    Missing(Problem),
}

/// A save that the patch breaks.
#[derive(Clone, Debug)]
pub struct Breach {
    pub save: Witness,
    pub harm: Harm,
}

#[derive(Clone, Debug)]
pub enum Harm {
    OtherGame,
    Conflict(PatchLoss),
    /// With the reason.
    Stuck(String),
    /// Its ending no longer counts as winning.
    Lost,
    /// Played on in the new revision, this route ends in a dead end that only migrated saves meet. With the reason.
    Trap(Route, String),
}

/// A winning ending of the new revision that a new game can reach, and that some player no longer can.
#[derive(Clone, Debug)]
pub struct ClosedEnding {
    pub ending: EndingIx,
    pub save: Witness,
}

/// A save of the old revision, and how a player comes by it.
#[derive(Clone, Debug)]
pub struct Witness {
    /// From a new game on. The save migrates between one stretch and the next. The last is in the old revision.
    pub story: Vec<Stretch>,
    pub state: State,
}

#[derive(Clone, Debug)]
pub struct Stretch {
    pub scene: Arc<Scene>,
    pub name: RevisionName,
    pub route: Route,
}

impl Witness {
    /// The route from a new game of the old revision, unless the save began in an earlier release.
    pub fn route(&self) -> Option<&Route> {
        if let [only] = &*self.story { Some(&only.route) } else { None }
    }

    /// "After “Envelope” (in The hall)", or "Begun in release 1.0, migrated after …".
    pub fn when(&self) -> String {
        let last_step = |stretch: &Stretch| stretch.route.last().map(|&step| stretch.scene.placed(step));
        let Some((last, earlier)) = self.story.split_last() else { return String::new() };
        let Some(first) = earlier.first() else {
            return last_step(last).map_or("At the start".to_owned(), |step| format!("After {step}"));
        };
        let migrated =
            earlier.iter().rev().find_map(last_step).map_or("at once".to_owned(), |it| format!("after {it}"));
        let played_on = last_step(last).map(|step| format!(", and then played on to {step}")).unwrap_or_default();
        format!("Begun in {}, migrated {migrated}{played_on}", first.name)
    }
}

impl Breach {
    /// For a trap: the route that plays on in the new revision to the dead end.
    pub fn then(&self) -> Option<&Route> {
        if let Harm::Trap(route, _) = &self.harm { Some(route) } else { None }
    }

    pub fn trap(&self) -> Option<Step> {
        self.then()?.last().copied()
    }

    pub fn sentence(&self) -> String {
        let harm = match &self.harm {
            Harm::OtherGame => return "The game id changed, so none can be migrated.".to_owned(),
            Harm::Conflict(loss) => loss.explain().message,
            Harm::Stuck(reason) => reason.clone(),
            Harm::Lost => "The player is then at a losing ending.".to_owned(),
            Harm::Trap(_, reason) => format!("The player can then get stuck as no new game can. {reason}"),
        };
        format!("{}: {harm}", self.save.when())
    }
}

impl PatchVerdict {
    pub fn old_saves(&self) -> OldSaves {
        match self.standing {
            Standing::Current => OldSaves::Current,
            Standing::Safe => OldSaves::Safe,
            Standing::Unsafe(_) => OldSaves::Unsafe,
            Standing::OutOfLimits(_) | Standing::Missing(_) => OldSaves::Undecided,
        }
    }

    pub fn breach(&self) -> Option<&Breach> {
        if let Standing::Unsafe(breach) = &self.standing { Some(breach) } else { None }
    }

    /// Ready for release notes or a chat.
    pub fn sentence(&self) -> String {
        let name = self.name.short();
        match self.standing {
            Standing::Current => format!("The fingerprint is that of {name}, so the game loads its saves as they are."),
            _ => format!("The game will refuse all {name} saves unless it migrates them. {}", self.outcome()),
        }
    }

    /// What migration does to the saves.
    pub fn outcome(&self) -> String {
        let undecided = "It is undecided whether migration leaves anyone stuck.";
        let closed = self.closed_endings.iter().map(|closed| self.new.quoted(closed.ending));
        let closed = match self.closed_endings.len() {
            0 if self.may_close_endings && matches!(self.standing, Standing::Safe) => {
                " It is undecided whether some players lose one of the winning endings.".to_owned()
            }
            0 => String::new(),
            1 => format!(" Some players can no longer reach the ending {}.", words::list(closed, 1)),
            _ => format!(" Some players can no longer reach the endings {}.", words::list(closed, usize::MAX)),
        };
        let outcome = match &self.standing {
            Standing::Current => "The game loads its saves as they are.".to_owned(),
            Standing::Safe if self.rules > 0 => {
                format!("With {}, migration leaves nobody stuck.", words::count(self.rules, "upgrade rule"))
            }
            Standing::Safe if closed.is_empty() => "Migration loses nothing, and leaves nobody stuck.".to_owned(),
            Standing::Safe => "Migration leaves nobody stuck.".to_owned(),
            Standing::Unsafe(breach) if matches!(breach.harm, Harm::OtherGame) => breach.sentence(),
            Standing::Unsafe(breach) => format!("Migration breaks some of them. {}", breach.sentence()),
            Standing::OutOfLimits(stop) => format!("{undecided} {}", stop.sentence()),
            Standing::Missing(problem) => format!("{undecided} {}", problem.message),
        };
        outcome + &closed
    }
}
