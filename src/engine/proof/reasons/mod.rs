//! Why a game can't be won, or something can't be reached, as values. `wording` makes the sentences.

mod explain;
mod shortfall;
#[cfg(test)]
mod tests;
mod wording;

pub(super) use explain::Explainer;

use crate::engine::scene::{HotspotIx, Literal, NodeIx, RoomIx, Step, Thing};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The step loses the game.
    Trap {
        step: Step,
        cause: Cause,
    },
    /// The game could be won once, but no longer from here.
    Stuck(Cause),
    /// The game can't be won, for want of something that a new game can't get either.
    Unwinnable(Cause),
    /// Play can't get from here to the thing.
    NoWay {
        thing: Thing,
        cause: Cause,
    },
    GameOver(Thing),
    /// No play gets to the room with all of these.
    NoRealRoute {
        room: RoomIx,
        wanted: Vec<Literal>,
    },
    Impossible(Impossibility),
    Unreachable {
        thing: Thing,
        why: Unreached,
    },
}

impl Reason {
    /// The covered hotspot that it names, if any.
    pub fn cover(&self) -> Option<&Cover> {
        match self {
            Self::Trap { cause, .. } | Self::Stuck(cause) | Self::Unwinnable(cause) | Self::NoWay { cause, .. } => {
                cause.cover.as_ref()
            }
            Self::GameOver(_) | Self::NoRealRoute { .. } | Self::Impossible(_) | Self::Unreachable { .. } => None,
        }
    }
}

/// What stands between the player and the goal that they are nearest to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub obstacle: Obstacle,
    /// A hotspot on the way that no click can land on.
    pub cover: Option<Cover>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The step that lost the game has itself taken away what is needed.
    Undone(Lack),
    Lacks(Lack),
    /// The way leads through a one-shot that has been used.
    Spent(Step),
    /// Nothing at all leads from the player's room to where the step is taken.
    NoPassage {
        from: RoomIx,
        to: Step,
    },
    /// No step that could ever be taken leads to the goal.
    NoStep,
    /// There is nothing in the way but the cover.
    Covered,
    /// All that is needed is within reach, only not all together. With what the last step took from others.
    Tangled(Vec<Rivalry>),
    /// The limits left no time to look for the cause.
    Unexamined,
}

/// `user` needs what can't be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lack {
    pub user: Step,
    pub wanted: Literal,
    /// `None` if nothing provides it.
    pub source: Option<Source>,
}

/// The step that provides something. Of several, it is the one that the player came nearest to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    pub step: Step,
    /// Whether it is a one-shot that has been used.
    pub is_spent: bool,
    pub is_the_only_one: bool,
}

/// A step has written `written`, and `users` need the opposite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rivalry {
    pub written: Literal,
    pub users: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    pub hotspot: HotspotIx,
    /// Empty for a hotspot so thin that it has no point to click.
    pub under: Vec<HotspotIx>,
}

/// Why nobody could have played to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossibility {
    /// The line is listed as visited, and none of its choices as chosen.
    NeverAnswered(NodeIx),
    /// It has the item or flag, and has taken no step that gives it.
    NoSource(Thing),
    /// It lists the step as taken, which nothing else in it allows.
    Misfit(Step),
    NoWayInto(RoomIx),
    NoOrder,
}

/// Why no play meets a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreached {
    /// It is a step whose conditions never hold where it is taken, or else no step gives it or leads to it.
    Itself,
    /// It depends on this other thing, which depends on it.
    Circle(Thing),
    /// It depends on this other thing, which is unreachable.
    Follows(Thing),
}
