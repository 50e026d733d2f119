//! What one draft has and another lacks.

use foldhash::HashMap;
use smol_str::SmolStr;

use crate::engine::edit::Spot;
use crate::engine::scene::Draft;

/// The things of `draft` whose ids `other` doesn't have in the same place, without what is inside them.
pub(super) fn missing(draft: &Draft, other: &Draft) -> Vec<Spot> {
    let mut found = Vec::new();
    look_inside((draft, Spot::Game), (other, Spot::Game), &mut found);
    found
}

fn look_inside((draft, owner): (&Draft, Spot), (other, other_owner): (&Draft, Spot), found: &mut Vec<Spot>) {
    let is_unchanged = match (owner, other_owner) {
        (Spot::Room(one), Spot::Room(two)) => draft.rooms[one] == other.rooms[two],
        (Spot::Dialogue(one), Spot::Dialogue(two)) => draft.dialogues[one] == other.dialogues[two],
        _ => false,
    };
    if is_unchanged {
        return;
    }
    for &kind in owner.holds() {
        let namesakes: HashMap<Option<&SmolStr>, Spot> =
            other.spots(other_owner, kind).map(|spot| (other.id_at(spot), spot)).collect();
        for spot in draft.spots(owner, kind) {
            match namesakes.get(&draft.id_at(spot)) {
                Some(&namesake) => look_inside((draft, spot), (other, namesake), found),
                None => found.push(spot),
            }
        }
    }
}
