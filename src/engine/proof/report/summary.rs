//! The verdict of a report in a sentence, and what it leaves open.

use super::{DeadEnd, EndingRoute, Report, Verdict};
use crate::engine::problem::words;
use crate::engine::proof::Stop;
use crate::engine::scene::{Kind, Scene};

const MOST_ENDINGS_NAMED: usize = 4;

impl EndingRoute {
    /// "reached in 12 steps".
    pub fn summary(&self) -> String {
        match (&self.route, self.reachable) {
            (Some(route), _) if self.takes_number_keys => {
                format!("reached in {}, with number keys for a covered hotspot", words::count(route.len(), "step"))
            }
            (Some(route), _) => format!("reached in {}", words::count(route.len(), "step")),
            (None, Some(true)) => "reachable, with no route to show".to_owned(),
            (None, Some(false)) => "unreachable".to_owned(),
            (None, None) => "undecided".to_owned(),
        }
    }
}

impl Report {
    /// The verdict in a sentence.
    pub fn headline(&self) -> String {
        match (self.verdict, &*self.dead_ends) {
            (Verdict::Sound, _) if self.goals.is_any_of_several() => "Some ending can always be reached.".to_owned(),
            (Verdict::Sound, _) => {
                "The player can't get stuck: whatever they do, the game can still be won.".to_owned()
            }
            (Verdict::Undecided, _) => "It is undecided whether the player can get stuck.".to_owned(),
            (Verdict::DeadEnd, [DeadEnd { step: None, .. }]) => "The game can't be won at all.".to_owned(),
            (Verdict::DeadEnd, traps) => {
                let at_least = if self.has_all_dead_ends { "" } else { "at least " };
                let points = words::count(traps.len(), "point");
                format!("The player can get stuck: the game has {at_least}{points} of no return.")
            }
        }
    }

    /// What the verdict assumes and what it leaves open.
    pub fn caveats(&self, scene: &Scene) -> Vec<String> {
        let mut caveats = Vec::from_iter(self.which_endings_win(scene));
        caveats.extend(self.stop.map(|stop| self.what_is_open(stop)));
        if self.left_out.routes > 0 {
            let routes = words::count(self.left_out.routes, "route");
            caveats.push(format!("Left out as too long to show: {routes}."));
        }
        for (count, noun) in [(self.left_out.unreachable, "more unreachable thing"), (self.left_out.lints, "more note")]
        {
            if count > 0 {
                caveats.push(format!("Left out as too many to list: {}.", words::count(count, noun)));
            }
        }
        caveats
    }

    fn which_endings_win(&self, scene: &Scene) -> Option<String> {
        let endings = scene.count(Kind::Ending);
        let winning = self.goals.endings().len();
        if winning < endings {
            let names = words::list(self.goals.endings().map(|ending| scene.quoted(ending)), MOST_ENDINGS_NAMED);
            Some(format!("Only {names} {} as winning.", if winning == 1 { "counts" } else { "count" }))
        } else if self.goals.is_any_of_several() {
            Some(format!(
                "All of its {endings} endings count, even a death, since none is marked as winning or losing."
            ))
        } else {
            None
        }
    }

    fn what_is_open(&self, stop: Stop) -> String {
        let cause = match stop {
            Stop::Time => "The time limit cut the proof short",
            Stop::Memory => "The memory limit cut the proof short",
            Stop::Cancelled => "The proof was stopped",
            Stop::Overlaps | Stop::LongRoute | Stop::UnknownGoals | Stop::Bug => {
                return format!("The proof is incomplete. {}", stop.sentence());
            }
        };
        format!("{cause}: {}. All that is listed is certain.", self.open_questions())
    }

    /// For an incomplete report: "there may be more points of no return".
    pub fn open_questions(&self) -> String {
        let mut open = Vec::new();
        if !self.has_all_dead_ends {
            let more = if self.dead_ends.is_empty() { "" } else { "more " };
            open.push(format!("there may be {more}points of no return"));
        }
        if self.open_steps > 0 {
            open.push(format!("{} may or may not be reachable", words::count(self.open_steps, "step")));
        }
        if open.is_empty() {
            open.push("the search for routes to the endings isn't finished".to_owned());
        }
        open.join(" and ")
    }
}
