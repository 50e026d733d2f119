//! The deeper questions about one save.

use std::sync::Arc;

use super::{Reading, SaveJudge};
use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::proof::{Limits, Outlook, Progress, Route, Way};
use crate::engine::revision::ChangeKind;
use crate::engine::scene::{ItemIx, Kind, Scene, Step, Target};

/// Whether the player can still win.
#[derive(Clone, Debug)]
pub enum Prospect {
    Won,
    Lost,
    Winnable(Hint),
    /// With what they lack.
    Stuck(String),
    Undecided,
}

/// Help in three levels, each giving more away.
#[derive(Clone, Debug)]
pub struct Hint {
    pub place: String,
    pub next: String,
    pub route: Route,
}

/// Whether anyone could have played to a save, in its own revision.
#[derive(Clone, Debug)]
pub struct Origin {
    pub way: Way,
    /// The revision that the route is in.
    pub scene: Option<Arc<Scene>>,
    /// For a save that is stuck: the step of the route that lost the game, and why.
    pub lost_by: Option<String>,
}

impl Hint {
    fn new(scene: &Scene, start: &State, route: Route) -> Self {
        let mut state = start.clone();
        // The first step that does more than walk or talk.
        let is_useful = |step: &&Step| {
            let rule = scene.rule(**step);
            let is_useful = matches!(rule.target, Target::End(_)) || rule.writes().iter().any(|&it| !state.meets(it));
            is_useful || state.take(scene, **step).is_err()
        };
        let next = route.iter().find(is_useful).map_or_else(String::new, |&step| match step {
            Step::Click(_) => format!("Try {} ({}).", scene.quoted(step), scene.whereabouts(step)),
            Step::Choose(_) => format!("Say {} ({}).", scene.quoted(step), scene.whereabouts(step)),
        });
        let room = scene.quoted(state.room());
        let place = if state.room() == start.room() {
            format!("There is more to do in {room}.")
        } else {
            format!("Go to {room}.")
        };
        Self { place, next, route }
    }
}

impl Prospect {
    pub fn sentence(&self) -> String {
        match self {
            Self::Won => "They have won.".to_owned(),
            Self::Lost => "No. They are at a losing ending.".to_owned(),
            Self::Winnable(hint) => format!("Yes, in {}.", words::count(hint.route.len(), "more step")),
            Self::Stuck(why) => format!("No. {why}"),
            Self::Undecided => "It is undecided: the time ran out.".to_owned(),
        }
    }
}

impl Origin {
    /// Worded so that it accuses nobody.
    pub fn sentence(&self) -> String {
        match (&self.way, &self.scene) {
            (Way::Found(route), _) => {
                format!("Play can reach exactly this state, in {}.", words::count(route.len(), "step"))
            }
            (Way::None(why), _) => {
                format!("Play alone can't reach this state. {why} A migrated or repaired save can be so too.")
            }
            (_, None) => "It is undecided, since the save's own revision is unknown.".to_owned(),
            _ => "It is undecided: the time ran out.".to_owned(),
        }
    }
}

/// Where the player is, what they hold, and how much of the game they have behind them.
pub fn whereabouts(scene: &Scene, state: &State, lacks_room: bool) -> [String; 2] {
    let talk = state
        .node()
        .map(|node| format!(", talking to {}", words::quote(&scene.node(node).speaker)))
        .unwrap_or_default();
    let held = words::list(state.having::<ItemIx>(scene).map(|item| scene.quoted(item)), 12);
    let room =
        if lacks_room { "a room that this revision doesn't have".to_owned() } else { scene.quoted(state.room()) };
    let place = format!("In {room}{talk}, with {}.", if held.is_empty() { "nothing" } else { &held });
    let one_shots = scene.steps().filter(|&step| scene.rule(step).once);
    let (used, all) = one_shots.fold((0, 0), |(used, all), step| (used + usize::from(state.has_taken(step)), all + 1));
    let heard = state.contents(scene).filter(|thing| thing.kind() == Kind::Node).count();
    let (one_shots, lines) = (words::count(all, "one-shot"), words::count(scene.count(Kind::Node), "line"));
    [
        place,
        format!(
            "They have used {} of {one_shots}, and heard {} of {lines}.",
            words::number(used),
            words::number(heard)
        ),
    ]
}

impl SaveJudge {
    /// `state` is one of the desk's scene.
    pub fn prospect(&self, state: &State, limits: &Limits) -> Prospect {
        let Some(judge) = self.judge() else { return Prospect::Undecided };
        match (state.ending(), judge.outlook(state, limits)) {
            (Some(_), Outlook::Winnable(_)) => Prospect::Won,
            (Some(_), _) => Prospect::Lost,
            (_, Outlook::Winnable(route)) => Prospect::Winnable(Hint::new(&self.scene, state, route)),
            (_, Outlook::Stuck) => Prospect::Stuck(judge.why_stuck(state)),
            (_, Outlook::Undecided(_)) => Prospect::Undecided,
        }
    }

    /// `None` for a file that isn't a valid save of this game.
    pub fn origin(&self, reading: &Reading, limits: &Limits) -> Option<Origin> {
        reading
            .header
            .as_ref()
            .filter(|header| header.game_id == *self.scene.game_id() && reading.faults.is_empty())?;
        let Some((scene, state)) = reading.own() else {
            return Some(Origin { way: Way::Undecided, scene: None, lost_by: None });
        };
        let own_judge = self.history.judge_of(scene);
        let judge = own_judge.get();
        let way = judge.and_then(|judge| judge.origin(state, limits).ok()).unwrap_or(Way::Undecided);
        let lost_by = match (&way, judge) {
            (Way::Found(route), Some(judge)) if judge.progress(state, limits) == Progress::Stuck => {
                judge.losing_step(&State::new(scene), route, limits).map(|(_, why)| why)
            }
            _ => self.lost_by_the_patch(scene, state, limits),
        };
        Some(Origin { way, scene: Some(scene.clone()), lost_by })
    }

    /// For a save that only the edit has left stuck: the one-shots that it has used, and that now do something else.
    fn lost_by_the_patch(&self, scene: &Arc<Scene>, old: &State, limits: &Limits) -> Option<String> {
        if scene.fingerprint() == self.scene.fingerprint() {
            return None;
        }
        let upgrade = self.history.upgrade(scene);
        let state = upgrade.apply(old).state;
        let diff = self.changes_since(scene);
        (self.judge()?.progress(&state, limits) == Progress::Stuck).then_some(())?;
        let changed = diff.changes.iter().filter(|change| change.what == ChangeKind::Logic);
        let spent =
            changed.filter_map(|change| change.new?.as_step()).filter(|&step| state.is_spent(&self.scene, step));
        let names = Some(words::list(spent.map(|step| self.scene.quoted(step)), 4)).filter(|it| !it.is_empty())?;
        Some(format!("They used {names} in {}, and what that does has changed since.", upgrade.name()))
    }
}
