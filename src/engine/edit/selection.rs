//! Several things that are selected at once. They are always in one list.

use super::Spot;
use crate::engine::scene::{Draft, Kind};

/// How a click or a key changes what is selected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selecting {
    /// Adds the thing, or takes it out again.
    Toggle(Spot),
    /// Everything from the thing that was picked last to this one.
    UpTo(Spot),
    /// All that is in the same list, or in the selected room or conversation.
    All,
    /// These things of one list.
    Exactly(Vec<Spot>),
}

impl Selecting {
    /// The new selection, with the thing that the form is to show last. `selected` is in that order too.
    pub(super) fn applied_to(self, mut selected: Vec<Spot>, draft: &Draft) -> Vec<Spot> {
        let last = selected.last().copied().unwrap_or_default();
        let list = |spot: Spot| spot.parts().map(|(owner, kind, _)| (owner, kind));
        let siblings = || list(last).into_iter().flat_map(|(owner, kind)| draft.spots(owner, kind));
        match self {
            Self::Toggle(spot) | Self::UpTo(spot) if list(spot) != list(last) => vec![spot],
            Self::Toggle(spot) if selected.contains(&spot) => {
                selected.retain(|&other| other != spot);
                if selected.is_empty() { vec![spot] } else { selected }
            }
            Self::Toggle(spot) => [selected, vec![spot]].concat(),
            Self::UpTo(spot) => {
                let is_between = |other: &Spot| (last.min(spot)..=last.max(spot)).contains(other) && *other != last;
                siblings().filter(is_between).chain([last]).collect()
            }
            Self::Exactly(mut spots) => {
                spots.sort_by_key(|&spot| spot == last);
                spots
            }
            Self::All => match last {
                Spot::Room(_) if selected.len() == 1 => draft.spots(last, Kind::Hotspot).collect(),
                Spot::Dialogue(_) if selected.len() == 1 => draft.spots(last, Kind::Node).collect(),
                _ => siblings().filter(|&other| other != last).chain([last]).collect(),
            },
        }
    }
}
