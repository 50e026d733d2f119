//! The two questions that a designer asks of a step.

use crate::engine::problem::words;
use crate::engine::proof::{LazyJudge, Limits, Precedence, Route, Stop};
use crate::engine::scene::{Scene, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Can the game be won without this?
    WinWithout(Step),
    /// Can the first be done before the second?
    Before(Step, Step),
}

/// Each route starts at a new game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes(Route),
    /// The first step can be taken without the second, which is then out of reach.
    OnlyInstead(Route),
    /// Proved.
    No,
    Undecided(Stop),
}

impl Question {
    /// The step that it is asked of.
    pub fn step(self) -> Step {
        let (Self::WinWithout(step) | Self::Before(step, _)) = self;
        step
    }

    pub fn answer(self, judge: &LazyJudge, limits: &Limits) -> Answer {
        self.decide(judge, limits).unwrap_or_else(Answer::Undecided)
    }

    fn decide(self, judge: &LazyJudge, limits: &Limits) -> Result<Answer, Stop> {
        let judge = judge.within(limits)?;
        Ok(match self {
            Self::WinWithout(step) => judge.win_without(step, limits)?.map_or(Answer::No, Answer::Yes),
            Self::Before(first, second) => match judge.precedence(first, second, limits)? {
                Precedence::Possible(route) => Answer::Yes(route),
                Precedence::OnlyInstead(route) => Answer::OnlyInstead(route),
                Precedence::Impossible => Answer::No,
            },
        })
    }

    pub fn sentence(self, answer: &Answer, scene: &Scene) -> String {
        let this = scene.quoted(self.step());
        let steps = |route: &Route| words::count(route.len(), "step");
        match (self, answer) {
            (_, Answer::Undecided(stop)) => format!("Undecided. {}", stop.sentence()),
            (Self::WinWithout(_), Answer::No) => format!("No. It is proved that no win avoids {this}."),
            (Self::WinWithout(_), Answer::Yes(route) | Answer::OnlyInstead(route)) => {
                format!("Yes. A route of {} wins without {this}.", steps(route))
            }
            (Self::Before(_, other), Answer::No) => {
                format!("No. It is proved that no play takes {this} without having taken {}.", scene.quoted(other))
            }
            (Self::Before(_, other), Answer::Yes(route)) => {
                format!("Yes. A route of {} takes {this} first, and then {}.", steps(route), scene.quoted(other))
            }
            (Self::Before(_, other), Answer::OnlyInstead(route)) => format!(
                "Only in its place. A route of {} takes {this} without {}, but it is proved that no such play can take \
                 that afterwards.",
                steps(route),
                scene.quoted(other)
            ),
        }
    }
}

impl Answer {
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Yes(route) | Self::OnlyInstead(route) => Some(route),
            Self::No | Self::Undecided(_) => None,
        }
    }
}
