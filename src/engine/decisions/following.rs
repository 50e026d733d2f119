//! Brings the marks of endings up to date with a scene in which some have other ids.

use std::sync::Arc;

use smol_str::SmolStr;

use super::{Decisions, Mark};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::revision::{Answer, Archive};
use crate::engine::scene::{EndingIx, Kind, Scene};

/// A winning ending whose new id was worked out, and isn't stored yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FollowedEnding {
    pub old: SmolStr,
    pub new: SmolStr,
}

impl Decisions {
    /// Gives the mark of each vanished ending to what it became, where an answer or an old revision shows that.
    /// What is left is [trouble](Self::goal_trouble).
    pub fn follow_endings(&mut self, scene: &Arc<Scene>, given: &[Answer], archive: &dyn Archive) {
        let vanished: Vec<SmolStr> = self.endings.vanished(scene).cloned().collect();
        for old in vanished {
            let answer = self.stated_fate(&old, scene, given).or_else(|| self.inferred_fate(&old, scene, archive));
            let Some(Answer { new, .. }) = answer else { continue };
            let mark = self.endings.of(&old);
            // A death that was merged into a win, or the other way round, needs a decision.
            if new.as_ref().and_then(|new| self.endings.of(new)).is_some_and(|other| Some(other) != mark) {
                continue;
            }
            self.endings.follow(&old, new.as_deref());
            if let (Some(new), Some(Mark::Wins)) = (new, mark) {
                self.followed.push(FollowedEnding { old, new: new.into() });
            }
        }
    }

    fn stated_fate(&self, id: &str, scene: &Scene, given: &[Answer]) -> Option<Answer> {
        let is_about_it = |answer: &Answer| answer.kind == Kind::Ending && answer.old == id;
        let arrives = |answer: &Answer| answer.new.as_ref().is_none_or(|new| scene.find::<EndingIx>(new).is_some());
        if let Some(answer) = given.iter().find(|answer| is_about_it(answer) && arrives(answer)) {
            return Some(answer.clone());
        }
        let mut found: Option<Answer> = None;
        for stored in self.renames.iter().filter(|stored| is_about_it(&stored.answer())) {
            let Some(last) = stored.and_later(&self.renames).map(|link| link.answer()).find(arrives) else { continue };
            if found.as_ref().is_some_and(|other| other.new != last.new) {
                return None;
            }
            found = Some(last);
        }
        found
    }

    /// Only a rename is inferred. That a winning ending was cut is for the user to confirm.
    fn inferred_fate(&self, id: &str, scene: &Arc<Scene>, archive: &dyn Archive) -> Option<Answer> {
        let follow_from = |old: Arc<Scene>| {
            let was = old.find_thing(Kind::Ending, id)?;
            let now = self.bridge(&old, scene, &[], archive).kept(was)?;
            Some(Answer::of(&old, was, scene, Some(now)))
        };
        let has_it = |old: &Scene| old.game_id() == scene.game_id() && old.find::<EndingIx>(id).is_some();
        let released = || {
            let mut releases = self.releases.iter().rev().filter_map(|release| archive.find(&release.fingerprint));
            releases.find(|release| has_it(&release.scene)).map(|release| release.scene)
        };
        archive.latest_naming(id, &has_it).and_then(follow_from).or_else(|| follow_from(released()?))
    }
}

impl FollowedEnding {
    pub fn sentence(&self) -> String {
        format!("{} is marked as winning, and is taken to be {} now.", quote(&self.old), quote(&self.new))
    }

    pub fn notice(&self) -> Problem {
        Problem::new(Code::EndingFollowed, format!("{} Put the new id in this file.", self.sentence()))
    }
}
