//! What a player can no longer get, whatever they do.

use indexmap::IndexSet;

use crate::engine::game::State;
use crate::engine::proof::Judge;
use crate::engine::proof::model::{Fact, Relaxation};
use crate::engine::scene::Literal;

#[derive(Clone, Debug)]
pub struct Horizon {
    /// What a new game has or can come to, and this one certainly can't, in the order of the story.
    pub lost: IndexSet<Literal>,
}

impl Judge {
    /// A finished game is taken to go on.
    pub fn horizon(&self, state: &State) -> Horizon {
        let model = &self.flat.model;
        let relaxation = Relaxation::new(model);
        let story = relaxation.all_from(&model.start).moves;
        let reach = relaxation.all_from(&self.pointer_point(state));
        let writes = story.iter().flat_map(|&index| &model.moves[index].writes);
        let lost = writes.copied().chain(model.start.lits()).filter(|&lit| !reach.reaches(Fact::Holds(lit)));
        Horizon { lost: lost.filter_map(|lit| self.flat.literal(lit)).collect() }
    }
}
