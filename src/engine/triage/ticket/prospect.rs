//! Whether the player can still win, and the hints that help them to.

use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::proof::{Limits, Outlook, Progress, Route, Stop};
use crate::engine::scene::{RoomIx, Scene, Step, Target};
use crate::engine::triage::judge::SaveJudge;
use crate::engine::triage::verdict::Verdict;

#[derive(Clone, Debug)]
pub enum Prospect {
    Won,
    Lost,
    /// It may be proved although no route can be shown.
    Winnable(Result<Hint, Stop>),
    /// With the prover's reason.
    Stuck(String),
    Undecided(Stop),
}

#[derive(Clone, Debug)]
pub struct Hint {
    /// The first step of the route that does more than walk or talk.
    pub next: Option<Step>,
    /// Where that step is taken.
    pub room: RoomIx,
    pub is_there_already: bool,
    pub route: Route,
}

/// Each gives more away than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum HintLevel {
    Where,
    What,
    Route,
}

impl Prospect {
    /// For as much of the save as has a place. It never says other than the verdict does.
    pub fn of(judge: &SaveJudge, verdict: &Verdict, limits: &Limits) -> Option<Self> {
        let state = verdict.state.as_ref()?;
        let decided = match (verdict.stop, verdict.progress) {
            (Some(stop), _) => Err(stop),
            (None, Some(progress)) => Ok(progress),
            (None, None) => judge.history.judge().decide(state, limits),
        };
        Some(match (decided, judge.history.judge().within(limits)) {
            (Err(stop), _) | (_, Err(stop)) => Self::Undecided(stop),
            (Ok(Progress::Finished), _) => Self::Won,
            (Ok(Progress::Lost), _) => Self::Lost,
            (Ok(Progress::Stuck), Ok(prover)) => Self::Stuck(prover.why_stuck(state)),
            (Ok(_), Ok(prover)) => match prover.outlook(state, limits) {
                Outlook::Winnable(route) => Self::Winnable(Ok(Hint::new(&judge.scene, state, route))),
                Outlook::Undecided(stop) => Self::Winnable(Err(stop)),
                Outlook::Stuck => Self::Stuck(prover.why_stuck(state)),
            },
        })
    }

    pub fn hint(&self) -> Option<&Hint> {
        if let Self::Winnable(Ok(hint)) = self { Some(hint) } else { None }
    }

    /// Why something that was asked is still open.
    pub fn stop(&self) -> Option<Stop> {
        if let Self::Undecided(stop) | Self::Winnable(Err(stop)) = self { Some(*stop) } else { None }
    }

    /// While any ending counts, it claims no more than that one can be reached.
    pub fn sentence(&self, counts_any_ending: bool) -> String {
        const UNMARKED: &str = "Nobody has marked which endings win.";
        match self {
            Self::Won if counts_any_ending => format!("They have reached an ending. {UNMARKED}"),
            Self::Winnable(Ok(hint)) if counts_any_ending => {
                format!("They can reach some ending, in {}. {UNMARKED}", words::count(hint.route.len(), "more step"))
            }
            Self::Winnable(Err(stop)) if counts_any_ending => {
                format!("They can reach some ending, but there is no hint. {} {UNMARKED}", stop.sentence())
            }
            Self::Won => "They have won.".to_owned(),
            Self::Lost => "No. They are at a losing ending.".to_owned(),
            Self::Winnable(Ok(hint)) => format!("Yes, in {}.", words::count(hint.route.len(), "more step")),
            Self::Winnable(Err(stop)) => format!("Yes, but there is no hint. {}", stop.sentence()),
            Self::Stuck(why) => format!("No. {why}"),
            Self::Undecided(stop) => format!("It is undecided. {}", stop.sentence()),
        }
    }
}

impl Hint {
    /// `route` leads from `start` to a winning ending.
    pub fn new(scene: &Scene, start: &State, route: Route) -> Self {
        let mut state = start.clone();
        let mut next = None;
        for &step in &route {
            let rule = scene.rule(step);
            let ends_the_game = matches!(rule.target, Target::End(_));
            let changes_something = rule.writes().iter().any(|&written| !state.meets(written));
            if ends_the_game || changes_something || state.take(scene, step).is_err() {
                next = Some(step);
                break;
            }
        }
        Self { next, room: state.room(), is_there_already: state.room() == start.room(), route }
    }

    /// A whole route has a line for each step.
    pub fn lines(&self, scene: &Scene, level: HintLevel) -> impl Iterator<Item = String> {
        let (sentence, route) = match level {
            HintLevel::Where => (Some(self.place(scene)), &[][..]),
            HintLevel::What => (Some(self.next_step(scene)), &[][..]),
            HintLevel::Route => (None, &self.route[..]),
        };
        let line = |(number, &step): (usize, &Step)| {
            format!("{}. {} ({})", words::number(number), scene.name(step), scene.whereabouts(step))
        };
        sentence.into_iter().chain((1..).zip(route).map(line))
    }

    pub fn text(&self, scene: &Scene, level: HintLevel) -> String {
        Vec::from_iter(self.lines(scene, level)).join("\n")
    }

    fn place(&self, scene: &Scene) -> String {
        let room = scene.quoted(self.room);
        if self.is_there_already { format!("There is more to do in {room}.") } else { format!("Go to {room}.") }
    }

    fn next_step(&self, scene: &Scene) -> String {
        let Some(step) = self.next else { return self.place(scene) };
        let verb = if matches!(step, Step::Click(_)) { "Try" } else { "Say" };
        format!("{verb} {} ({}).", scene.quoted(step), scene.whereabouts(step))
    }
}
