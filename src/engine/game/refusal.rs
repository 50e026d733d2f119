use smol_str::SmolStr;

use super::State;
use crate::engine::problem::words::{self, quote};
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::{Scene, Step};

const MOST_OFFERS_NAMED: usize = 12;
const MOST_LACKS_NAMED: usize = 4;

/// Why a step can't be taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Finished,
    DialogueActive,
    NoDialogue,
    UnknownHotspot(SmolStr),
    UnknownChoice(SmolStr),
    UnknownNumber(usize),
    /// The step belongs to another room or node.
    Elsewhere(Step),
    /// The step is a one-shot that has been taken.
    Spent(Step),
    /// A condition of the step fails.
    Unmet(Step),
}

impl Refusal {
    pub fn code(&self) -> Code {
        match self {
            Self::Finished => Code::Finished,
            Self::DialogueActive => Code::DialogueActive,
            Self::NoDialogue => Code::NoDialogue,
            Self::UnknownNumber(_) => Code::UnknownNumber,
            Self::UnknownHotspot(_) | Self::Elsewhere(Step::Click(_)) => Code::UnknownHotspot,
            Self::UnknownChoice(_) | Self::Elsewhere(Step::Choose(_)) => Code::UnknownChoice,
            Self::Spent(Step::Click(_)) => Code::Used,
            Self::Unmet(Step::Click(_)) => Code::Blocked,
            Self::Spent(Step::Choose(_)) | Self::Unmet(Step::Choose(_)) => Code::ChoiceUnavailable,
        }
    }

    /// The refusal in the game's own names. `state` is the one that refused.
    pub fn explain(&self, scene: &Scene, state: &State) -> Problem {
        let not_here = |id: &str| {
            let known = words::list(state.offered(scene).map(|step| quote(scene.id(step))), MOST_OFFERS_NAMED);
            let place = match state.node() {
                Some(node) => format!("Node {} has no choice", quote(&scene.whole_id(node))),
                None => format!("{} has no hotspot", scene.quoted(state.room())),
            };
            let offer = if known.is_empty() { String::new() } else { format!(" It offers {known}.") };
            format!("{place} {}.{offer}", quote(id))
        };
        let message = match self {
            Self::Finished | Self::DialogueActive | Self::NoDialogue => return self.code().into(),
            Self::UnknownHotspot(id) | Self::UnknownChoice(id) => not_here(id),
            Self::Elsewhere(step) => not_here(scene.id(*step)),
            Self::UnknownNumber(number) => format!("Nothing on offer has the number {number}."),
            Self::Spent(step) => format!("{} is a one-shot, and has been used.", scene.quoted(*step)),
            Self::Unmet(step) => format!("{} needs {}.", scene.quoted(*step), state.lacks(scene, *step)),
        };
        Problem::new(self.code(), message)
    }
}

impl State {
    /// What a step needs and the state lacks, with where to get it: "“Crank” (in The shed)".
    pub fn lacks(&self, scene: &Scene, step: Step) -> String {
        words::list(self.unmet(scene, step).map(|condition| scene.wish_with_source(condition)), MOST_LACKS_NAMED)
    }
}
