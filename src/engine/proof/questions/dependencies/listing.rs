//! The steps that a chart may list, by number, and what each move of the model is to it.

use super::relevance::{Relevance, gates};
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lists, Move, ranks};
use crate::engine::proof::{Judge, Stop};
use crate::engine::scene::{Step, Target};

#[derive(Debug)]
pub struct Listing {
    /// For each number, the step's index among the model's steps.
    pub steps: Vec<usize>,
    /// For each move, its step's number, if that is listed.
    pub numbers: Vec<Option<usize>>,
    /// For each move, whether it is a door that no door leads back from.
    pub is_one_way: Vec<bool>,
    /// For each move, whether it is small talk that has conditions. Nothing that is listed needs those.
    pub is_detour: Vec<bool>,
    moves_of: Lists,
}

impl Listing {
    pub fn new(judge: &Judge, also: &[Step], budget: &Budget) -> Result<Self, Stop> {
        let scene = judge.scene();
        let flat = &judge.flat;
        let model = &flat.model;
        let relevance = Relevance::of(scene, judge.overlaps(), also, budget)?;
        let ranks = ranks(model, |_| true);
        let leaves_for_good = |action: &Move| {
            let is_door = matches!(scene.rule(flat.step(action.origin)).target, Target::Room(_));
            is_door && ranks[action.from] != ranks[action.to]
        };
        let is_one_way: Vec<bool> = model.moves.iter().map(leaves_for_good).collect();

        let mut listed = gates(scene);
        listed.extend(&relevance.deeds);
        listed.extend((0..model.moves.len()).filter(|&index| is_one_way[index]).map(|index| flat.step(index)));
        let steps: Vec<usize> = (0..flat.steps.len()).filter(|&index| listed.contains(&flat.steps[index])).collect();
        let numbers: Vec<Option<usize>> = flat.step_of.iter().map(|step| steps.binary_search(step).ok()).collect();
        let is_detour =
            |action: &Move| !action.needs.is_empty() && !relevance.mattering.contains(&flat.step(action.origin));
        Ok(Self {
            moves_of: model.group_moves(steps.len(), |action| numbers[action.origin]),
            is_detour: model.moves.iter().map(is_detour).collect(),
            steps,
            numbers,
            is_one_way,
        })
    }

    pub fn count(&self) -> usize {
        self.steps.len()
    }

    pub fn moves_of(&self, number: usize) -> impl Iterator<Item = usize> + Clone {
        self.moves_of.get(number)
    }
}
