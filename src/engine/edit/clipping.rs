//! What is cut or copied, as it goes to the system's clipboard.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::Spot;
use super::piece::Piece;
use crate::engine::document::{self, Document, Limit};
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::draft::{Condition, Effect};
use crate::engine::scene::{Draft, Kind};

/// Things of one kind, with all that another game needs to take them in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clipping {
    #[serde(rename = "sceneproof_clipping")]
    version: u32,
    pub(super) game_id: SmolStr,
    pub(super) is_cut: bool,
    pub(super) things: Vec<Clipped>,
    /// The items, flags, conversations and endings that the things mention.
    pub(super) needs: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Clipped {
    /// Its whole id where it came from.
    pub from: String,
    pub piece: Piece,
    /// Whether the game or the conversation started with it.
    pub is_start: bool,
    /// The whole ids of the hotspots or choices that led to it until it was cut.
    pub led_to_by: Vec<String>,
    /// The file of a room's picture.
    pub backdrop: Option<String>,
}

impl Document for Clipping {
    const VERSION_KEY: &'static str = "sceneproof_clipping";

    fn version(&self) -> u32 {
        self.version
    }
}

impl Clipping {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        if !text.contains(Self::VERSION_KEY) {
            return Err(Self::missing());
        }
        Limit::SCENE.check(text.len() as u64)?;
        let clipping: Self = document::parse(text)?;
        let kind = clipping.kind().ok_or_else(Self::missing)?;
        let is_odd_need = |need: &Piece| need.kind() == kind || !is_brought_along(need.kind());
        if clipping.things.iter().any(|thing| thing.piece.kind() != kind) || clipping.needs.iter().any(is_odd_need) {
            return Err(Self::missing());
        }
        Ok(clipping)
    }

    pub fn to_text(&self) -> String {
        // Plain strings, numbers and lists always serialise.
        serde_json::to_string(self).unwrap_or_default()
    }

    /// `None` if it is empty.
    pub fn kind(&self) -> Option<Kind> {
        self.things.first().map(|thing| thing.piece.kind())
    }

    /// Notes each room's picture. `file_of` is handed the room's id.
    #[must_use]
    pub fn with_backdrops(mut self, file_of: impl Fn(&str) -> Option<String>) -> Self {
        for thing in &mut self.things {
            if let Piece::Room(room) = &thing.piece {
                thing.backdrop = file_of(&room.id);
            }
        }
        self
    }

    pub(super) fn missing() -> Problem {
        Problem::new(Code::WrongShape, "The clipboard holds nothing that was cut or copied in the editor.")
    }
}

/// A room isn't: it would bring the next one, and so the whole game.
fn is_brought_along(kind: Kind) -> bool {
    matches!(kind, Kind::Item | Kind::Flag | Kind::Dialogue | Kind::Ending)
}

impl Spot {
    /// Whether it can be cut and moved. Cutting an item, a flag or an ending would take it out of every rule.
    pub fn is_movable(self) -> bool {
        !matches!(self, Self::Game | Self::Item(_) | Self::Flag(_) | Self::Ending(_))
    }
}

impl Draft {
    /// `spots` are of one kind.
    pub fn copy(&self, spots: &[Spot]) -> Clipping {
        self.clip(spots, false)
    }

    /// Like [`copy`](Self::copy), for things that are about to be deleted. Pasting them into this game is a move.
    pub fn cut(&self, spots: &[Spot]) -> Clipping {
        self.clip(spots, true)
    }

    fn clip(&self, spots: &[Spot], is_cut: bool) -> Clipping {
        let clipped = |&spot: &Spot| {
            let users = if is_cut { self.uses_of(spot) } else { Vec::new() };
            Some(Clipped {
                from: self.whole_id_at(spot),
                piece: self.piece(spot)?,
                is_start: self.is_start(spot),
                led_to_by: users.into_iter().map(|(_, user)| self.whole_id_at(user)).collect(),
                backdrop: None,
            })
        };
        Clipping {
            version: Clipping::VERSION,
            game_id: self.game_id.clone(),
            is_cut,
            things: spots.iter().filter_map(clipped).collect(),
            needs: self.needs_of(spots).into_iter().filter_map(|spot| self.piece(spot)).collect(),
        }
    }

    fn needs_of(&self, spots: &[Spot]) -> Vec<Spot> {
        let mut needs = self.mentioned_in(spots);
        // A conversation that comes along has conditions and effects of its own.
        needs.extend(self.mentioned_in(&needs));
        needs.sort_unstable();
        needs.dedup();
        needs
    }

    fn mentioned_in(&self, spots: &[Spot]) -> Vec<Spot> {
        let mut mentioned = HashSet::new();
        for step in spots.iter().flat_map(|&spot| self.spots_in(spot)) {
            let Some(logic) = self.logic(step) else { continue };
            let parts = logic.requires.iter().map(Condition::parts).chain(logic.effects.iter().map(Effect::parts));
            mentioned.extend(parts.map(|(kind, id, _)| (kind, id.clone())));
            mentioned.extend(self.target_of(step).map(|(kind, id)| (kind, id.clone())));
        }
        let mut found = Vec::new();
        for &kind in Spot::Game.holds().iter().filter(|&&kind| is_brought_along(kind)) {
            let is_mentioned =
                |&spot: &Spot| self.id_at(spot).is_some_and(|id| mentioned.contains(&(kind, id.clone())));
            found.extend(self.spots(Spot::Game, kind).filter(is_mentioned));
        }
        found
    }
}
