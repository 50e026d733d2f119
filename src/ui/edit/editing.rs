use crate::engine::edit::{Editor, Spot};
use crate::engine::scene::Draft;
use crate::workbench::OpenGame;

/// What every part of the workspace works on.
#[derive(Clone, Copy)]
pub struct Editing<'a> {
    pub game: &'a OpenGame,
    pub editor: &'a Editor,
    pub draft: &'a Draft,
    pub selection: Spot,
}

/// The room or the dialogue that a spot lies in.
pub fn top(spot: Spot) -> Spot {
    if spot.owner() == Spot::Game { spot } else { top(spot.owner()) }
}
