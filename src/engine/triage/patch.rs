//! Is this patch safe? The answer for every possible save of an old revision.

use std::sync::Arc;

use serde::Serialize;

use super::SaveJudge;
use crate::engine::game::State;
use crate::engine::proof::{Judge, Limits, Outlook, Patch, Progress, Route};
use crate::engine::revision::Fate;
use crate::engine::scene::Scene;
use crate::engine::upgrade::Upgrade;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OldSaves {
    Current,
    /// Every save that isn't stuck or lost migrates, and isn't stuck or lost then either.
    Safe,
    Unsafe,
    Undecided,
}

#[derive(Clone, Debug)]
pub struct PatchVerdict {
    pub old_saves: OldSaves,
    /// Plays the old revision to a save that the patch breaks.
    pub route: Option<Route>,
    /// Ready for release notes or a chat.
    pub sentence: String,
}

impl SaveJudge {
    pub fn patch_verdict(&self, old: &Arc<Scene>, limits: &Limits) -> PatchVerdict {
        let past = self.history.upgrade(old);
        let name = past.name().short();
        let verdict = |old_saves, route, rest: &str| {
            let sentence = format!("The game will refuse all {name} saves unless it migrates them. {rest}");
            PatchVerdict { old_saves, route, sentence }
        };
        if old.fingerprint() == self.scene.fingerprint() {
            let sentence = format!("The fingerprint is that of {name}, so the game loads its saves as they are.");
            return PatchVerdict { old_saves: OldSaves::Current, route: None, sentence };
        }
        if old.game_id() != self.scene.game_id() {
            return verdict(OldSaves::Unsafe, Some(Route::new()), "The game id changed, so none can be migrated.");
        }
        let safe = verdict(OldSaves::Safe, None, "Migration loses nothing, and leaves nobody stuck.");
        if !past.changes_play() {
            return safe;
        }
        match self.broken_route(&past, limits) {
            Ok(None) => safe,
            Ok(Some((route, why))) => {
                verdict(OldSaves::Unsafe, Some(route), &format!("Migration breaks some of them. {why}"))
            }
            Err(()) => verdict(OldSaves::Undecided, None, "It is undecided whether migration leaves anyone stuck."),
        }
    }

    /// Whatever the model says is checked by carrying the real state over.
    fn broken_route(&self, past: &Upgrade, limits: &Limits) -> Result<Option<(Route, String)>, ()> {
        let old_judge = self.history.judge_of(past.old());
        let (old, new) = old_judge.get().zip(self.judge()).ok_or(())?;
        let bridge = &self.history.comparison(past.old()).bridge;
        let (kept, is_unsure) = (|it| bridge.kept(it), |it| matches!(bridge.fate(it), Fate::Unsure(_)));
        let share = |part: f32| Limits { time: limits.time.mul_f32(part), ..limits.clone() };
        let mut route = match (Patch { old, new, kept: &kept, is_unsure: &is_unsure }).broken_route(&share(0.7)) {
            Ok(None) => return Ok(None),
            Ok(Some(route)) => route,
            // One winning game is still worth trying, just before its end.
            Err(_) => match old.outlook(&State::new(old.scene()), &share(0.1)) {
                Outlook::Winnable(route) => route[..route.len().saturating_sub(1)].to_vec(),
                _ => return Err(()),
            },
        };
        let why_at = |length: usize| why_broken(past, new, &State::after(old.scene(), &route[..length])?, &share(0.1));
        let (mut why, mut fine, mut broken) = (why_at(route.len()).ok_or(())?, 0, route.len());
        // Every part of the route can still be won in the old revision, so a shorter one that is broken will do.
        while fine < broken {
            let middle = usize::midpoint(fine, broken);
            match why_at(middle) {
                Some(earlier) => (why, broken) = (earlier, middle),
                None => fine = middle + 1,
            }
        }
        route.truncate(broken);
        let place =
            route.last().map_or("At the start".to_owned(), |&step| format!("After {}", old.scene().quoted(step)));
        Ok(Some((route, format!("{place}: {why}"))))
    }
}

fn why_broken(past: &Upgrade, new: &Judge, state: &State, limits: &Limits) -> Option<String> {
    let carried = past.apply(state);
    if let Some(loss) = carried.losses.iter().find(|loss| loss.is_conflict()) {
        return Some(loss.explain().message);
    }
    match new.progress(&carried.state, limits) {
        Progress::Stuck => Some(new.why_stuck(&carried.state)),
        Progress::Lost => Some("The ending no longer counts as winning.".to_owned()),
        _ => None,
    }
}
