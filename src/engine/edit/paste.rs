//! Puts a clipping into a draft. Moving and duplicating are pastes too.

use std::collections::HashMap;

use smol_str::{SmolStr, format_smolstr};

use super::clipping::Clipped;
use super::piece::Piece;
use super::{Clipping, EditLog, Field, Op, Spot};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::scene::{Draft, Kind};

/// What a paste has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pasted {
    pub spots: Vec<Spot>,
    /// What they need, and the game didn't have.
    pub brought: Vec<Spot>,
    /// How many hotspots or choices led to a room or a line that didn't come along, and now lead nowhere.
    pub loose_ends: usize,
    /// The file of the picture that each new room is to get.
    pub backdrops: Vec<(Spot, String)>,
}

impl Pasted {
    pub fn sentence(&self, draft: &Draft) -> String {
        const MOST_NAMED: usize = 4;
        let kind = self.spots.first().and_then(|spot| spot.kind());
        let mut sentence =
            format!("Pasted {}", words::count(self.spots.len(), kind.map_or("thing", Kind::editor_noun)));
        if !self.brought.is_empty() {
            let named = |&spot: &Spot| {
                Some(format!("the {} {}", spot.kind()?.editor_noun(), words::quote(&draft.name_at(spot))))
            };
            sentence += &format!(", with {}", words::list(self.brought.iter().filter_map(named), MOST_NAMED));
        }
        let (step, result) = match kind {
            Some(Kind::Node | Kind::Choice) => ("choice", "to a line that isn't here, and will end the conversation"),
            _ => ("door", "to a room that isn't here, and will lead nowhere"),
        };
        match self.loose_ends {
            0 => format!("{sentence}."),
            count => format!("{sentence}. {} led {result}.", words::count(count, step)),
        }
    }
}

/// From the kind and id that a thing has in the clipping to its id in the draft.
type NewIds = HashMap<(Kind, SmolStr), SmolStr>;

impl Draft {
    /// Pastes after the thing `at`, or into it, or into what holds it.
    pub(super) fn paste(&mut self, clipping: &Clipping, at: Spot, log: &mut EditLog) -> Result<Pasted, Problem> {
        let kind = clipping.kind().ok_or_else(Clipping::missing)?;
        let (owner, index) = self.place_for(kind, at)?;
        let is_own = clipping.game_id == self.game_id;
        let is_move = is_own && clipping.is_cut && clipping.things.iter().all(|thing| log.is_cut(kind, &thing.from));
        let mut pasted = Pasted::default();
        let mut ids = self.bring_needs(clipping, log, &mut pasted.brought);

        for (offset, thing) in clipping.things.iter().enumerate() {
            let Some(spot) = self.insert(owner, index + offset, thing.piece.clone()) else { continue };
            if is_move {
                log.note_paste(kind, &thing.from, self.whole_id_at(spot));
            } else {
                self.give_own_name(spot, &thing.piece);
            }
            ids.extend(self.id_at(spot).map(|id| ((kind, thing.piece.id().clone()), id.clone())));
            pasted.spots.push(spot);
            pasted.backdrops.extend(thing.backdrop.clone().map(|file| (spot, file)));
        }

        let is_at_home = is_own && clipping.things.iter().all(|thing| self.is_dialogue_of(thing, owner, log));
        for &spot in pasted.spots.iter().chain(&pasted.brought) {
            pasted.loose_ends += self.reconnect(spot, &ids, is_at_home, log);
        }
        for (thing, &spot) in clipping.things.iter().zip(&pasted.spots) {
            if is_move && (kind != Kind::Node || is_at_home) {
                self.restore_ways_in(thing, spot);
            }
        }
        self.start_with_first_if_alone(owner, kind, &pasted.spots);
        if !(is_move && clipping.things.iter().all(|thing| self.is_room_of(thing, owner))) {
            self.move_to_free_space(&pasted.spots);
        }
        Ok(pasted)
    }

    /// Moves things of one owner as a cut and a paste at `to` would.
    pub(super) fn relocate(&mut self, spots: &[Spot], to: Spot, log: &mut EditLog) -> Result<Option<Spot>, Problem> {
        let Some(kind) = to.kind() else { return Ok(None) };
        let can_move = |&spot: &Spot| spot != to && spot.is_movable() && self.id_at(spot).is_some();
        if spots.is_empty() || !spots.iter().all(can_move) {
            return Ok(None);
        }
        let target = self.whole_id_at(to);
        let clipping = self.cut(spots);
        self.apply(Op::delete_all(spots), log)?;
        // Taking things out of a list shifts those after them.
        let to = self.find_spot(kind, &target).unwrap_or_default();
        Ok(self.paste(&clipping, to, log)?.spots.last().copied())
    }

    /// The owner and the index.
    fn place_for(&self, kind: Kind, at: Spot) -> Result<(Spot, usize), Problem> {
        let mut upward = std::iter::successors(Some(at), |spot| spot.parts().map(|(owner, ..)| owner));
        let Some(owner) = upward.find(|&spot| spot.holds().contains(&kind) && self.id_at(spot).is_some()) else {
            let holder = kind.owner().map_or("game", Kind::editor_noun);
            let message = format!("Select the {holder} that the {} goes into first.", kind.editor_noun());
            return Err(Problem::new(Code::UnknownId, message));
        };
        let end = self.spots(owner, kind).count();
        Ok(match at.parts() {
            // The last hotspot is the one on top.
            Some((_, selected, index)) if selected == kind && kind != Kind::Hotspot => (owner, end.min(index + 1)),
            _ => (owner, end),
        })
    }

    fn bring_needs(&mut self, clipping: &Clipping, log: &EditLog, brought: &mut Vec<Spot>) -> NewIds {
        let mut ids = NewIds::new();
        for need in &clipping.needs {
            let mut found = if clipping.game_id == self.game_id {
                self.find_or_follow(need.kind(), need.id(), log)
            } else {
                self.find_like(need)
            };
            if found.is_none() {
                found = self.insert(Spot::Game, usize::MAX, need.clone());
                brought.extend(found);
            }
            if let Some(id) = found.and_then(|spot| self.id_at(spot)) {
                ids.insert((need.kind(), need.id().clone()), id.clone());
            }
        }
        ids
    }

    /// It may have been renamed since it was copied.
    fn find_or_follow(&self, kind: Kind, whole_id: &str, log: &EditLog) -> Option<Spot> {
        self.find_spot(kind, whole_id).or_else(|| self.find_spot(kind, &log.follow(kind, whole_id)?))
    }

    fn find_like(&self, need: &Piece) -> Option<Spot> {
        let namesake = self.find_spot(need.kind(), need.id());
        let mut candidates = namesake.into_iter().chain(self.spots(Spot::Game, need.kind()));
        candidates.find(|&spot| self.piece(spot).is_some_and(|piece| piece.is_like(need)))
    }

    /// Whether a line or a choice is pasted into the conversation that it came from.
    fn is_dialogue_of(&self, thing: &Clipped, owner: Spot, log: &EditLog) -> bool {
        let origin = thing.from.split('/').next().and_then(|id| self.find_or_follow(Kind::Dialogue, id, log));
        origin.is_some_and(|dialogue| dialogue == owner || dialogue == owner.owner())
    }

    fn is_room_of(&self, thing: &Clipped, owner: Spot) -> bool {
        thing.from.split('/').next().and_then(|id| self.find_spot(Kind::Room, id)) == Some(owner)
    }

    /// A room or an item whose name is taken becomes "Cellar copy", with the id to match.
    fn give_own_name(&mut self, spot: Spot, piece: &Piece) -> Option<()> {
        let (owner, kind, _) = spot.parts()?;
        let name = piece.name()?;
        let others = self.spots(owner, kind).filter(|&other| other != spot);
        let taken: Vec<SmolStr> = others.filter_map(|other| self.piece(other)?.name().cloned()).collect();
        if !taken.contains(name) {
            return None;
        }
        let numbered = (2..).map(|number| format_smolstr!("{name} copy {number}"));
        let name = [format_smolstr!("{name} copy")].into_iter().chain(numbered).find(|name| !taken.contains(name))?;
        *self.text_mut(spot, None)? = self.free_id(owner, kind, &name);
        *self.text_mut(spot, Some(Field::Name))? = name;
        Some(())
    }

    /// Points the steps in `spot` at the things of this draft. Returns how many have nowhere left to lead.
    fn reconnect(&mut self, spot: Spot, ids: &NewIds, is_at_home: bool, log: &EditLog) -> usize {
        let mut loose_ends = 0;
        for step in self.spots_in(spot) {
            self.change_mentions(step, |kind, id| Some(ids.get(&(kind, id.clone())).unwrap_or(id).clone()));
            let Some((kind, id)) = self.target_of(step) else { continue };
            let target = match (ids.get(&(kind, id.clone())), kind) {
                // A whole conversation has all of its lines.
                (_, Kind::Node) if matches!(spot, Spot::Dialogue(_)) => continue,
                (Some(new), _) => Some(new.clone()),
                (None, Kind::Node) if !is_at_home => None,
                (None, Kind::Node) => {
                    let whole_id = format!("{}/{id}", self.whole_id_at(step.owner().owner()));
                    self.find_or_follow(kind, &whole_id, log).and_then(|line| self.id_at(line)).cloned()
                }
                (None, _) => self.find_or_follow(kind, id, log).and_then(|place| self.id_at(place)).cloned(),
            };
            loose_ends += usize::from(target.is_none());
            self.set_target(step, kind, target);
        }
        loose_ends
    }

    /// What led to a thing before it was cut does so again, unless it has been pointed elsewhere since.
    fn restore_ways_in(&mut self, thing: &Clipped, spot: Spot) {
        let kind = thing.piece.kind();
        let step_kind = if kind == Kind::Node { Kind::Choice } else { Kind::Hotspot };
        for whole_id in &thing.led_to_by {
            if let Some(step) = self.find_spot(step_kind, whole_id)
                && self.target_of(step).is_none()
            {
                self.set_target(step, kind, self.id_at(spot).cloned());
            }
        }
        if thing.is_start {
            self.change(Op::MakeStart(spot));
        }
    }

    fn start_with_first_if_alone(&mut self, owner: Spot, kind: Kind, spots: &[Spot]) {
        let has_start = self.spots(owner, kind).any(|spot| self.is_start(spot));
        if !has_start && let Some(&first) = spots.first() {
            self.change(Op::MakeStart(first));
        }
    }
}
