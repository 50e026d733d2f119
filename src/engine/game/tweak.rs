use super::State;
use crate::engine::scene::{Ix, Literal, RoomIx, Scene, Step, Thing};

/// A change of the state that isn't a step. None can break the save rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tweak {
    Switch(Literal),
    /// Makes a one-shot available again.
    Reopen(Step),
    /// Also closes the conversation, and takes back the ending.
    GoTo(RoomIx),
}

impl State {
    pub fn tweak(&mut self, tweak: Tweak) {
        match tweak {
            Tweak::Switch(literal) => self.switches.set(literal.switch.index(), literal.on),
            Tweak::Reopen(Step::Click(hotspot)) => self.used.remove(hotspot.index()),
            Tweak::Reopen(Step::Choose(choice)) => self.chosen.remove(choice.index()),
            Tweak::GoTo(room) => self.set_place(room, None, None),
        }
    }

    #[must_use]
    pub fn tweaked(&self, tweaks: &[Tweak]) -> Self {
        let mut state = self.clone();
        for &tweak in tweaks {
            state.tweak(tweak);
        }
        state
    }
}

impl Tweak {
    /// As an instruction, in the game's own names.
    pub fn describe(self, scene: &Scene) -> String {
        match self {
            Self::Switch(Literal { switch, on }) => match scene.thing_of(switch) {
                item @ Thing::Item(_) => format!("{} {}", if on { "Give" } else { "Take away" }, scene.quoted(item)),
                flag => format!("Turn {} {}", scene.quoted(flag), if on { "on" } else { "off" }),
            },
            Self::Reopen(step) => format!("Reopen {} ({})", scene.quoted(step), scene.whereabouts(step)),
            Self::GoTo(room) => format!("Put the player in {}", scene.quoted(room)),
        }
    }
}
