use foldhash::HashMap;

use crate::engine::proof::model::{Lit, Lits, Model, Move, OUT, Place, Point, Walker};

type Key = (bool, usize);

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
        moves.retain_mut(|action| {
            (action.from, action.to) = (layer.place(action.from), layer.place(action.to));
            !action.does_nothing()
        });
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
            && self.implications.iter().all(|&(cause, effect)| !point.holds(cause) || point.holds(effect))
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
    pub fn lift(&self, parent: &Model, keys: &[Key]) -> Option<Vec<Key>> {
        let mut play = Play { layer: self, parent, point: parent.start.clone(), keys: Vec::with_capacity(keys.len()) };
        let mut walker = None;
        for key in keys {
            play.leave_folded_node();
            let action = &parent.moves[parent.moves.binary_search_by_key(key, Move::key).ok()?];
            // The smaller model may repeat what is a one-shot here, but only where that changes nothing.
            if action.stays() && play.point.holds_all(&action.writes) {
                continue;
            }
            if play.point.place != action.from {
                let is_open = |_, way: &Move| {
                    way.writes.is_empty() && !parent.needs_keys(way) && play.point.holds_all(&way.needs)
                };
                let way = walker.get_or_insert_with(|| Walker::new(parent)).way(
                    parent,
                    play.point.place,
                    action.from,
                    is_open,
                )?;
                way.into_iter().for_each(|index| play.take(&parent.moves[index]));
            }
            play.supply(action)?;
            play.take(action);
        }
        Some(play.keys)
    }
}

struct Play<'a> {
    layer: &'a Layer,
    parent: &'a Model,
    point: Point,
    keys: Vec<Key>,
}

impl<'a> Play<'a> {
    fn take(&mut self, action: &Move) {
        self.point.apply(action);
        self.keys.push(action.key());
    }

    fn leave_folded_node(&mut self) {
        if let Some(&exit) = self.layer.exits.get(&self.point.place) {
            self.take(&self.parent.moves[exit]);
        }
    }

    /// Fetches what `action` lacks. Chains of suppliers can be as long as the game, so this keeps its own stack.
    fn supply(&mut self, action: &'a Move) -> Option<()> {
        let mut waiting = Vec::new();
        let mut current = action;
        loop {
            if let Some(lacking) = current.needs.iter().find(|&&lit| !self.point.holds(lit)) {
                waiting.push(std::mem::replace(&mut current, &self.parent.moves[*self.layer.suppliers.get(lacking)?]));
            } else if let Some(next) = waiting.pop() {
                self.take(std::mem::replace(&mut current, next));
            } else {
                return Some(());
            }
        }
    }
}
