use foldhash::HashMap;
use smallvec::SmallVec;

use crate::engine::proof::limits::{Stop, check_length};
use crate::engine::proof::model::{Lit, Lits, Model, Move, MoveName, OUT, Place, Point, Walker};

/// What a rule did: the moves that are left, still between the parent's places, and the way back.
pub(super) struct Rewrite {
    pub moves: Vec<Move>,
    pub layer: Layer,
}

/// How a model relates to its parent. A rule fills in only the fields that it needs.
#[derive(Debug, Default)]
pub(super) struct Layer {
    /// What each place became, or `OUT` for one that play can't reach. Empty if all stay as they are.
    pub places: Vec<Place>,

    // What the rule relied on. Each holds at the start, and no move breaks it.
    pub constants: Vec<Lit>,
    /// Where the first holds, so does the second.
    pub implications: Vec<(Lit, Lit)>,
    /// What holds at each place. Empty if nothing is relied on.
    pub certain_at: Vec<Lits>,
    pub unspent: Vec<Unspent>,
    pub ranks: Vec<usize>,

    // Moves of the parent that the smaller model takes for granted.
    /// The move that leaves a node which has been folded into its room.
    pub exits: HashMap<Place, usize>,
    /// The move that gives a literal which the smaller model no longer has.
    pub suppliers: HashMap<Lit, usize>,
}

/// Something that a one-shot uses up in the parent, and leaves as it was in the smaller model.
#[derive(Debug)]
pub(super) struct Unspent {
    pub marker: Lit,
    pub kept: Lit,
    /// Once the marker holds, the player is at a place of at least this rank.
    pub rank: usize,
}

impl Rewrite {
    pub fn apply(self, parent: &Model) -> Option<(Model, Layer)> {
        let Self { mut moves, layer } = self;
        for action in &mut moves {
            action.from = layer.place(action.from);
            action.to = layer.place(action.to);
        }
        moves.retain(|action| !action.does_nothing());
        let mut start = parent.start.clone();
        layer.project(&mut start)?;
        Some((Model::new(parent.places, parent.rooms, moves, start).with_keys(parent.keys), layer))
    }
}

impl Layer {
    fn place(&self, place: Place) -> Place {
        self.places.get(place).copied().unwrap_or(place)
    }

    /// Makes a point of the parent one of the smaller model. Fails where it breaks what the rule relied on.
    pub fn project(&self, point: &mut Point) -> Option<()> {
        let is_lawful = point.holds_all(&self.constants)
            && self.implications.iter().all(|&(cause, effect)| !point.holds(cause) | point.holds(effect))
            && self.certain_at.get(point.place).is_none_or(|certain| point.holds_all(certain))
            && self.unspent.iter().all(|item| !point.holds(item.marker) || self.ranks[point.place] >= item.rank);
        for item in &self.unspent {
            if point.holds(item.marker) {
                point.set(item.kept);
            }
        }
        point.place = self.place(point.place);
        (is_lawful && point.place != OUT).then_some(())
    }

    /// Plays the smaller model's moves in the parent, putting in what that takes for granted.
    pub fn lift(&self, parent: &Model, point: Point, names: &[MoveName]) -> Result<Vec<MoveName>, Stop> {
        let mut play = Play { layer: self, parent, point, made: Vec::new(), walker: None };
        for name in names {
            play.leave_folded_node();
            let index = parent.moves.binary_search_by_key(name, Move::name).map_err(|_| Stop::bug())?;
            let action = &parent.moves[index];
            // The smaller model may repeat what is a one-shot here, but only where that changes nothing.
            if action.stays() && play.point.holds_all(&action.writes) {
                continue;
            }
            play.walk_to(action.from)?;
            play.supply_and_take(action)?;
            check_length(play.made.len())?;
        }
        Ok(play.made)
    }
}

/// A game in the parent that follows one in the smaller model.
struct Play<'a> {
    layer: &'a Layer,
    parent: &'a Model,
    point: Point,
    made: Vec<MoveName>,
    /// Only made for a layer that has joined places.
    walker: Option<Walker>,
}

impl<'a> Play<'a> {
    fn take(&mut self, action: &Move) {
        self.point.apply(action);
        self.made.push(action.name());
    }

    fn leave_folded_node(&mut self) {
        if let Some(&exit) = self.layer.exits.get(&self.point.place) {
            self.take(&self.parent.moves[exit]);
        }
    }

    fn walk_to(&mut self, place: Place) -> Result<(), Stop> {
        if self.point.place == place {
            return Ok(());
        }
        let parent = self.parent;
        let is_open =
            |_, way: &Move| way.writes.is_empty() && !parent.needs_keys(way) && self.point.holds_all(&way.needs);
        let walker = self.walker.get_or_insert_with(|| Walker::new(parent));
        for index in walker.way(parent, self.point.place, place, is_open).ok_or_else(Stop::bug)? {
            self.take(&parent.moves[index]);
        }
        Ok(())
    }

    /// First fetches what `action` lacks. Chains of suppliers can be as long as the game, so this keeps its own stack.
    fn supply_and_take(&mut self, action: &'a Move) -> Result<(), Stop> {
        let mut waiting: SmallVec<[&Move; 4]> = SmallVec::from_slice(&[action]);
        while let Some(&next) = waiting.last() {
            if let Some(lacking) = next.needs.iter().find(|&&lit| !self.point.holds(lit)) {
                let supplier = self.layer.suppliers.get(lacking).ok_or_else(Stop::bug)?;
                waiting.push(&self.parent.moves[*supplier]);
            } else {
                self.take(next);
                waiting.pop();
            }
        }
        Ok(())
    }
}
