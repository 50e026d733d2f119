//! The patches that writers make to the structure of a game.

use std::sync::Arc;

use fastrand::Rng;
use sceneproof::engine::scene::Draft;
use sceneproof::engine::scene::draft::{Condition, Effect, Hotspot, Item, Outcome, Rect, Room};
use smol_str::{SmolStr, format_smolstr};

use super::parts::Key;

type Edit = fn(&mut Draft, &mut Rng) -> Option<()>;

const EDITS: [Edit; 11] = [
    one_shot_gains_an_effect,
    puzzle_is_added,
    room_is_cut,
    item_is_cut,
    line_is_cut,
    ending_is_cut,
    item_is_split,
    flags_are_merged,
    room_is_split,
    character_or_ending_moves,
    id_is_reused,
];

/// Makes one structural edit, unless the game has nothing that one can be made to. The scene stays valid.
pub fn restructure(draft: &mut Draft, rng: &mut Rng) {
    for _ in 0..20 {
        let mut edited = draft.clone();
        if EDITS[rng.usize(..EDITS.len())](&mut edited, rng).is_some() && edited.validate().is_ok() {
            *draft = edited;
            return;
        }
    }
}

fn room(draft: &mut Draft, index: usize) -> &mut Room {
    Arc::make_mut(&mut Arc::make_mut(&mut draft.rooms)[index])
}

/// The room and the place in it of a random hotspot that `fits`.
fn any_hotspot(draft: &Draft, rng: &mut Rng, fits: impl Fn(usize, &Hotspot) -> bool) -> Option<(usize, usize)> {
    let mut fitting = Vec::new();
    for (room, source) in draft.rooms.iter().enumerate() {
        fitting.extend((0..source.hotspots.len()).filter(|&it| fits(room, &source.hotspots[it])).map(|it| (room, it)));
    }
    rng.choice(fitting)
}

fn for_each_rule(draft: &mut Draft, mut change: impl FnMut(&mut Vec<Condition>, &mut Vec<Effect>)) {
    for index in 0..draft.rooms.len() {
        room(draft, index).hotspots.iter_mut().for_each(|it| change(&mut it.requires, &mut it.effects));
    }
    for dialogue in Arc::make_mut(&mut draft.dialogues) {
        let choices = Arc::make_mut(dialogue).nodes.iter_mut().flat_map(|node| &mut node.choices);
        choices.for_each(|it| change(&mut it.requires, &mut it.effects));
    }
}

/// Every mention of `old` becomes one of each of `new`.
fn replace_key(draft: &mut Draft, old: &Key, new: &[Key]) {
    for_each_rule(draft, |requires, effects| {
        for on in [false, true] {
            if (on || !old.is_item) && requires.contains(&old.is(on)) {
                requires.retain(|it| *it != old.is(on));
                requires.extend(new.iter().map(|key| key.is(on)));
            }
            if effects.contains(&old.set(on)) {
                effects.retain(|it| *it != old.set(on));
                effects.extend(new.iter().map(|key| key.set(on)));
            }
        }
    });
    Arc::make_mut(&mut draft.items).retain(|item| !old.is_item || item.id != old.id);
    Arc::make_mut(&mut draft.flags).retain(|flag| old.is_item || *flag != old.id);
}

fn fresh(role: &str, rng: &mut Rng) -> SmolStr {
    format_smolstr!("{role}_{}", rng.u32(..))
}

fn noise(rng: &mut Rng) -> SmolStr {
    (0..12).map(|_| rng.lowercase()).collect()
}

fn new_key(draft: &mut Draft, id: SmolStr, is_item: bool, rng: &mut Rng) -> Key {
    if is_item {
        Arc::make_mut(&mut draft.items).push(Item { id: id.clone(), name: noise(rng), description: noise(rng) });
    } else {
        Arc::make_mut(&mut draft.flags).push(id.clone());
    }
    Key { id, is_item }
}

fn any_item(draft: &Draft, rng: &mut Rng) -> Option<Key> {
    rng.choice(draft.items.iter()).map(|item| Key { id: item.id.clone(), is_item: true })
}

/// Along the bottom edge, where it covers nothing.
fn put_in(room: &mut Room, mut hotspot: Hotspot) -> &mut Hotspot {
    hotspot.rect = Rect([room.hotspots.len() as f32 / 100.0, 0.995, 0.005, 0.004]);
    room.hotspots.push(hotspot);
    room.hotspots.last_mut().unwrap()
}

fn new_hotspot<'a>(room: &'a mut Room, rng: &mut Rng) -> &'a mut Hotspot {
    let hotspot = Hotspot {
        id: fresh("spot", rng),
        label: noise(rng),
        rect: Rect([0.0; 4]),
        once: false,
        requires: Vec::new(),
        blocked_text: noise(rng),
        text: noise(rng),
        effects: Vec::new(),
        outcome: Outcome::default(),
    };
    put_in(room, hotspot)
}

/// A locked door or an ending, in this room or a later one, needs the key too.
fn lock_something(draft: &mut Draft, first_room: usize, key: &Key, rng: &mut Rng) -> Option<()> {
    let leads_on = |it: &Hotspot| match it.outcome {
        Outcome::Room { .. } => !it.requires.is_empty(),
        Outcome::End { .. } => true,
        _ => false,
    };
    let (index, place) = any_hotspot(draft, rng, |room, it| room >= first_room && leads_on(it))?;
    room(draft, index).hotspots[place].requires.push(key.is(true));
    Some(())
}

fn one_shot_gains_an_effect(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let (index, place) = any_hotspot(draft, rng, |_, it| it.once && it.outcome == Outcome::default())?;
    let key = new_key(draft, fresh("gained", rng), rng.bool(), rng);
    room(draft, index).hotspots[place].effects.push(key.set(true));
    lock_something(draft, index, &key, rng)
}

fn add_puzzle(draft: &mut Draft, id: SmolStr, rng: &mut Rng) -> Option<()> {
    let key = new_key(draft, id, true, rng);
    let index = rng.usize(..draft.rooms.len());
    let pickup = new_hotspot(room(draft, index), rng);
    pickup.once = true;
    pickup.effects.push(key.set(true));
    lock_something(draft, index, &key, rng)
}

fn puzzle_is_added(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    add_puzzle(draft, fresh("added", rng), rng)
}

/// With what it gives. A room that leads on to another than the one before it stays.
fn room_is_cut(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let is_a_side_room = |room: &Room| {
        let doors = room.hotspots.iter().filter(|it| matches!(it.outcome, Outcome::Room { .. })).count();
        room.id != draft.start_room && doors <= 1
    };
    let index = rng.choice(Vec::from_iter((0..draft.rooms.len()).filter(|&it| is_a_side_room(&draft.rooms[it]))))?;
    let cut = Arc::make_mut(&mut draft.rooms).remove(index);
    for index in 0..draft.rooms.len() {
        room(draft, index).hotspots.retain(|it| it.outcome != Outcome::Room { room: cut.id.clone() });
    }
    for effect in cut.hotspots.iter().flat_map(|it| &it.effects) {
        match effect {
            Effect::GiveItem { item } => replace_key(draft, &Key { id: item.clone(), is_item: true }, &[]),
            Effect::SetFlag { flag, .. } => replace_key(draft, &Key { id: flag.clone(), is_item: false }, &[]),
            Effect::RemoveItem { .. } => {}
        }
    }
    Some(())
}

fn item_is_cut(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let item = any_item(draft, rng)?;
    replace_key(draft, &item, &[]);
    Some(())
}

fn line_is_cut(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let dialogue = Arc::make_mut(rng.choice(Arc::make_mut(&mut draft.dialogues))?);
    let cut = rng.choice(&dialogue.nodes)?.id.clone();
    dialogue.nodes.retain(|node| node.id != cut);
    dialogue.nodes.iter_mut().for_each(|node| node.choices.retain(|choice| choice.next.as_ref() != Some(&cut)));
    Some(())
}

fn ending_is_cut(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let ending = rng.choice(draft.endings.iter())?.id.clone();
    Arc::make_mut(&mut draft.endings).retain(|it| it.id != ending);
    for index in 0..draft.rooms.len() {
        room(draft, index).hotspots.retain(|it| it.outcome != Outcome::End { ending: ending.clone() });
    }
    Some(())
}

fn item_is_split(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let whole = any_item(draft, rng)?;
    let halves = [(); 2].map(|()| new_key(draft, fresh("half", rng), true, rng));
    replace_key(draft, &whole, &halves);
    Some(())
}

fn flags_are_merged(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let flags = rng.choose_multiple(draft.flags.iter().map(|id| Key { id: id.clone(), is_item: false }), 2);
    replace_key(draft, flags.first()?, &[flags.get(1)?.clone()]);
    Some(())
}

fn room_is_split(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let index = rng.usize(..draft.rooms.len());
    let old = room(draft, index);
    let moved = old.hotspots.extract_if(.., |_| rng.bool()).collect();
    let mut annex =
        Room { id: fresh("annex", rng), name: noise(rng), description: noise(rng), color: [0; 3], hotspots: moved };
    new_hotspot(&mut annex, rng).outcome = Outcome::Room { room: old.id.clone() };
    new_hotspot(old, rng).outcome = Outcome::Room { room: annex.id.clone() };
    Arc::make_mut(&mut draft.rooms).insert(index + 1, annex.into());
    Some(())
}

fn character_or_ending_moves(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let (index, place) =
        any_hotspot(draft, rng, |_, it| matches!(it.outcome, Outcome::Dialogue { .. } | Outcome::End { .. }))?;
    let moved = room(draft, index).hotspots.remove(place);
    put_in(room(draft, index.checked_sub(1)?), moved);
    Some(())
}

fn id_is_reused(draft: &mut Draft, rng: &mut Rng) -> Option<()> {
    let item = any_item(draft, rng)?;
    replace_key(draft, &item, &[]);
    add_puzzle(draft, item.id, rng)
}
