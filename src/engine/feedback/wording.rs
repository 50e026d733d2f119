//! The results in sentences.

use super::stalls::{Stall, StallEnd, Why};
use super::summary::{Summary, Tried};
use super::tester::Tester;
use crate::engine::problem::words::{self, count, quote};
use crate::engine::proof::Goals;
use crate::engine::scene::Scene;

impl Summary {
    /// "4 recordings: 1 won and 3 gave up. On the way, 2 got stuck."
    pub fn headline(&self) -> String {
        let counts = [
            (self.testers.iter().filter(|tester| tester.has_won).count(), "won"),
            (self.testers_who(|stall| stall.end == StallEnd::GaveUp), "gave up"),
        ];
        // These are among the others, so they have a sentence of their own.
        let troubles = [
            (self.testers_who(Stall::is_stuck), "got stuck"),
            (self.testers_who(Stall::is_undecided), "may have got stuck"),
        ];
        let [ends, troubles] = [counts, troubles].map(|counts| {
            let parts = counts.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{} {what}", words::number(*n)));
            words::list(parts, counts.len())
        });
        let recordings = count(self.testers.len(), "recording");
        let headline = if ends.is_empty() { format!("{recordings}.") } else { format!("{recordings}: {ends}.") };
        if troubles.is_empty() { headline } else { format!("{headline} On the way, {troubles}.") }
    }

    /// What "won" and "only puzzled" are worth, if that is less than it seems.
    pub fn caveat(goals: &Goals) -> Option<&'static str> {
        goals.is_any_of_several().then_some("Every ending counts as a win here, since none is marked otherwise.")
    }
}

impl Stall {
    /// "Gave up in “The lobby”, after 4 min with nothing new and 2 hints."
    pub fn what_happened(&self, scene: &Scene) -> String {
        let room = self.room.map(|room| format!(" in {}", scene.quoted(room))).unwrap_or_default();
        let mut spent = format!("{} with nothing new", words::duration(self.seconds.into()));
        if self.hints > 0 {
            spent += &format!(" and {}", count(self.hints, "hint"));
        }
        match self.end {
            StallEnd::GaveUp => format!("Gave up{room}, after {spent}."),
            StallEnd::WentBack => format!("Started again or loaded a save{room}, after {spent}."),
            StallEnd::MovedOn(Some(step)) => format!("Tried {}{room} only after {spent}.", scene.quoted(step)),
            StallEnd::MovedOn(None) => format!("Moved on{room} only after {spent}."),
        }
    }
}

impl Why {
    pub fn label(self) -> &'static str {
        match self {
            Self::Stuck(_) => "Stuck",
            Self::Puzzled => "Only puzzled",
            _ => "Undecided",
        }
    }

    pub fn sentence(self, scene: &Scene) -> String {
        match self {
            Self::Stuck(Some(trap)) => format!("Their game could no longer be won after {}.", scene.quoted(trap)),
            Self::Stuck(None) => "Their game could no longer be won.".to_owned(),
            Self::Puzzled => "Their game could still be won.".to_owned(),
            Self::Undecided(stop) => stop.sentence().to_owned(),
            Self::UnknownBuild => "The scene that they played can't be found. Add it as an older version.".to_owned(),
            Self::Unplayable => "Their recording doesn't play up to here, even in its own build.".to_owned(),
        }
    }
}

impl Tried {
    /// "“Private lift” was blocked 7 times, in 2 recordings."
    pub fn sentence(&self, scene: &Scene) -> String {
        let outcomes = [(self.blocked, "was blocked"), (self.idle, "changed nothing")];
        let parts = outcomes.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{what} {}", count(*n, "time")));
        let parts = words::list(parts, outcomes.len());
        format!("{} {parts}, in {}.", scene.quoted(self.hotspot), count(self.testers, "recording"))
    }
}

impl Tester {
    /// "20 steps in 6 min of build “beta”, to “Home”."
    pub fn sentence(&self, scene: &Scene) -> String {
        let outcome = match self.ending {
            Some(ending) => format!("to {}", scene.quoted(ending)),
            None if self.has_ended => "to an ending that has been cut since".to_owned(),
            None => "to no ending".to_owned(),
        };
        let steps = count(self.steps, "step");
        format!("{steps} in {} of build {}, {outcome}.", words::duration(self.seconds), quote(&self.build))
    }

    /// What keeps the recording from being replayed as it was played.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.is_revision_known {
            warnings.push(Self::UNKNOWN_REVISION.to_owned());
        }
        if let Some((position, why)) = &self.first_break {
            warnings.push(format!("Step {} no longer plays. {why}", words::number(*position)));
        }
        warnings
    }

    pub const UNKNOWN_REVISION: &str = "The scene that was played can't be found, so renames can't be followed.";
}
