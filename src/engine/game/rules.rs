//! The rules of play.

use smallvec::SmallVec;

use super::{Refusal, State};
use crate::engine::scene::{HotspotIx, Ix, Literal, NodeIx, Scene, Step, Target, Thing};

/// One thing that a step added to the state or took from it, in the sense of [`State::has`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub thing: Thing,
    pub on: bool,
}

impl State {
    /// The state after a route from a new game, if it can be played.
    pub fn after(scene: &Scene, route: &[Step]) -> Option<Self> {
        Self::new(scene).then(scene, route)
    }

    /// The state after a route from here, if it can be played.
    pub fn then(mut self, scene: &Scene, route: &[Step]) -> Option<Self> {
        for &step in route {
            self.take(scene, step).ok()?;
        }
        Some(self)
    }

    /// Takes a step. A refusal changes nothing.
    pub fn take(&mut self, scene: &Scene, step: Step) -> Result<(), Refusal> {
        self.check(scene, step)?;
        let rule = scene.rule(step);
        for effect in rule.effects {
            self.switches.set(effect.switch.index(), effect.on);
        }
        match step {
            Step::Click(hotspot) => self.used.set(hotspot.index(), rule.once),
            Step::Choose(choice) => self.mark_chosen(choice),
        }
        self.node = None;
        match rule.target {
            Target::Stay => {}
            Target::Room(room) => self.room = room,
            Target::End(ending) => self.ending = Some(ending),
            Target::Node(node) => {
                self.node = Some(node);
                self.mark_visited(node);
            }
        }
        Ok(())
    }

    /// Like [`take`](Self::take), and adds what really changed to `changes`.
    pub fn take_noting(&mut self, scene: &Scene, step: Step, changes: &mut Vec<Change>) -> Result<(), Refusal> {
        let rule = scene.rule(step);
        let mut touched: SmallVec<[Thing; 8]> =
            rule.effects.iter().map(|effect| scene.thing_of(effect.switch)).collect();
        touched.extend([Thing::from(step), self.room.into()]);
        touched.extend(self.node.map(|node| Thing::from(scene.owner(node))));
        match rule.target {
            Target::Stay => {}
            Target::Room(room) => touched.push(room.into()),
            Target::End(ending) => touched.push(ending.into()),
            Target::Node(node) => touched.extend([Thing::from(node), scene.owner(node).into()]),
        }
        touched.sort_unstable();
        touched.dedup();
        let possible: SmallVec<[Change; 8]> =
            touched.into_iter().map(|thing| Change { thing, on: !self.has(scene, thing) }).collect();
        self.take(scene, step)?;
        changes.extend(possible.into_iter().filter(|change| self.has(scene, change.thing) == change.on));
        Ok(())
    }

    /// What would have to change to make this state `other`.
    pub fn differences(&self, scene: &Scene, other: &Self) -> Vec<Change> {
        let gained = other.all_things(scene).filter(|&thing| !self.has(scene, thing));
        let lost = self.all_things(scene).filter(|&thing| !other.has(scene, thing));
        gained.map(|thing| Change { thing, on: true }).chain(lost.map(|thing| Change { thing, on: false })).collect()
    }

    /// The room, the open conversation, the ending and the [contents](Self::contents).
    fn all_things<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Thing> + 'a {
        let dialogue = self.node.map(|node| Thing::from(scene.owner(node)));
        let place = [Some(self.room.into()), dialogue, self.ending.map(Thing::from)];
        place.into_iter().flatten().chain(self.contents(scene))
    }

    /// Whether the step can be taken now.
    pub fn check(&self, scene: &Scene, step: Step) -> Result<(), Refusal> {
        let is_here = match step {
            Step::Click(hotspot) => {
                self.can_click()?;
                scene.owner(hotspot) == self.room
            }
            Step::Choose(choice) => scene.owner(choice) == self.can_choose()?,
        };
        if !is_here {
            Err(Refusal::Elsewhere(step))
        } else if self.is_spent(scene, step) {
            Err(Refusal::Spent(step))
        } else if self.unmet(scene, step).next().is_some() {
            Err(Refusal::Unmet(step))
        } else {
            Ok(())
        }
    }

    /// The step that `click ID` means here.
    pub fn click_named(&self, scene: &Scene, id: &str) -> Result<Step, Refusal> {
        self.can_click()?;
        scene.find_in(self.room, id).map(Step::Click).ok_or_else(|| Refusal::UnknownHotspot(id.into()))
    }

    /// The step that `choose ID` means here.
    pub fn choose_named(&self, scene: &Scene, id: &str) -> Result<Step, Refusal> {
        scene.find_in(self.can_choose()?, id).map(Step::Choose).ok_or_else(|| Refusal::UnknownChoice(id.into()))
    }

    /// The step that a number, from 1, means here.
    pub fn numbered(&self, scene: &Scene, number: usize) -> Result<Step, Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::Finished);
        }
        let step = number.checked_sub(1).and_then(|index| self.offered(scene).nth(index));
        step.ok_or(Refusal::UnknownNumber(number))
    }

    /// The open node's choices, or else the room's hotspots, whether or not they can be taken.
    pub fn steps_here(&self, scene: &Scene) -> impl Iterator<Item = Step> + use<> {
        let choices = self.node.map(|node| scene.children(node).map(Step::Choose));
        let hotspots = self.can_click().is_ok().then(|| scene.children(self.room).map(Step::Click));
        choices.into_iter().flatten().chain(hotspots.into_iter().flatten())
    }

    /// What the player sees, in the order of its numbers: the available choices, or else the visible hotspots.
    pub fn offered<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Step> + 'a {
        self.steps_here(scene).filter(|&step| self.is_visible(scene, step))
    }

    /// A blocked hotspot stays visible. A used one-shot is hidden, and so is a choice that can't be taken.
    pub fn is_visible(&self, scene: &Scene, step: Step) -> bool {
        !self.is_spent(scene, step) && (matches!(step, Step::Click(_)) || self.unmet(scene, step).next().is_none())
    }

    /// Whether the step is a one-shot that has been taken.
    pub fn is_spent(&self, scene: &Scene, step: Step) -> bool {
        scene.rule(step).once && self.has_taken(step)
    }

    /// The step's conditions that fail.
    pub fn unmet<'a>(&'a self, scene: &'a Scene, step: Step) -> impl Iterator<Item = Literal> + 'a {
        scene.rule(step).requires.iter().copied().filter(|&condition| !self.meets(condition))
    }

    /// The topmost visible hotspot at a point of the room.
    pub fn hotspot_at(&self, scene: &Scene, x: f32, y: f32) -> Option<HotspotIx> {
        scene.children(self.room).rfind(|&hotspot| {
            scene.hotspot(hotspot).rect.contains(x, y) && self.is_visible(scene, Step::Click(hotspot))
        })
    }

    fn can_click(&self) -> Result<(), Refusal> {
        match (self.ending, self.node) {
            (Some(_), _) => Err(Refusal::Finished),
            (None, Some(_)) => Err(Refusal::DialogueActive),
            (None, None) => Ok(()),
        }
    }

    fn can_choose(&self) -> Result<NodeIx, Refusal> {
        self.node.ok_or(if self.ending.is_some() { Refusal::Finished } else { Refusal::NoDialogue })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::proof::sketch::game;

    #[test]
    fn a_refused_step_says_why_and_changes_nothing() {
        let judge = game("hall/key once +key\n hall/door ?gem >yard\n yard/gate =win");
        let scene = judge.scene();
        let click = |id: &str| Step::Click(scene.find(id).unwrap());
        let mut state = State::after(scene, &[click("hall/key")]).unwrap();
        let before = state.clone();
        assert_eq!(state.take(scene, click("hall/key")), Err(Refusal::Spent(click("hall/key"))));
        assert_eq!(state.take(scene, click("hall/door")), Err(Refusal::Unmet(click("hall/door"))));
        assert_eq!(state.take(scene, click("yard/gate")), Err(Refusal::Elsewhere(click("yard/gate"))));
        assert_eq!(state, before);
    }

    #[test]
    fn a_blocked_hotspot_hides_what_is_under_it_and_a_used_one_does_not() {
        let judge = game("hall/door =win\n hall/mat ?gem @door\n hall/dust once @door");
        let scene = judge.scene();
        let mut state = State::new(scene);
        assert_eq!(state.hotspot_at(scene, 0.0, 0.0), scene.find("hall/dust"));
        state.take(scene, Step::Click(scene.find("hall/dust").unwrap())).unwrap();
        assert_eq!(state.hotspot_at(scene, 0.0, 0.0), scene.find("hall/mat"));
    }
}
