//! The user's word on what a thing became.

use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::{Kind, Scene, Thing};

/// What a thing became, in whole ids. No new id means that it was removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub kind: Kind,
    pub old: String,
    pub new: Option<String>,
}

impl Answer {
    pub fn of(old_scene: &Scene, old: Thing, new_scene: &Scene, new: Option<Thing>) -> Self {
        Self { kind: old.kind(), old: old_scene.whole_id(old), new: new.map(|new| new_scene.whole_id(new)) }
    }

    /// The old thing and what it became, if the two revisions have them.
    pub fn things(&self, old: &Scene, new: &Scene) -> Option<(Thing, Option<Thing>)> {
        let from = old.find_thing(self.kind, &self.old)?;
        if self.new.is_none() {
            return Some((from, None));
        }
        Some((from, Some(self.target(new)?)))
    }

    /// Refuses answers that name something that `scene` lacks, or that say two things of one id.
    pub fn check_all(answers: &[Self], scene: &Scene) -> Result<(), Problem> {
        for (index, answer) in answers.iter().enumerate() {
            answer.check_target(scene)?;
            if let Some(other) = answers[..index].iter().find(|other| other.contradicts(answer, scene)) {
                let message = format!(
                    "There are two answers for the {} {}: {} and {}. Give only one.",
                    answer.kind,
                    quote(&answer.old),
                    other.outcome(),
                    answer.outcome(),
                );
                return Err(Problem::new(Code::RenameUnclear, message));
            }
        }
        Ok(())
    }

    /// "“brass_key”", or "removed".
    fn outcome(&self) -> String {
        self.new.as_deref().map_or_else(|| "removed".to_owned(), quote)
    }

    fn check_target(&self, scene: &Scene) -> Result<(), Problem> {
        let Some(new) = &self.new else { return Ok(()) };
        if self.target(scene).is_some() || self.with_own_id(scene).next().is_some() {
            return Ok(());
        }
        let message = format!("{} can't be renamed: the scene has no {} {}.", quote(&self.old), self.kind, quote(new));
        Err(Problem::new(Code::UnknownId, message))
    }

    fn contradicts(&self, other: &Self, scene: &Scene) -> bool {
        let has_same_target = self.target(scene).is_some_and(|target| other.target(scene) == Some(target));
        self.kind == other.kind && self.old == other.old && self.new != other.new && !has_same_target
    }

    /// A new id without its owner's is looked for in the same owner, and then in the only one that has it.
    fn target(&self, scene: &Scene) -> Option<Thing> {
        let id = self.new.as_ref()?;
        if let Some(found) = scene.find_thing(self.kind, id) {
            return Some(found);
        }
        let (owner, _) = self.old.rsplit_once('/')?;
        if let Some(found) = scene.find_thing(self.kind, &format!("{owner}/{id}")) {
            return Some(found);
        }
        let mut anywhere = self.with_own_id(scene);
        match (anywhere.next(), anywhere.next()) {
            (Some(only), None) => Some(only),
            _ => None,
        }
    }

    fn with_own_id(&self, scene: &Scene) -> impl Iterator<Item = Thing> {
        scene.things(self.kind).filter(move |&thing| self.new.as_deref() == Some(scene.id(thing).as_str()))
    }
}
