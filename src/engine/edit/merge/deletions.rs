//! Asks about what one side deleted, and the merged draft can't do without.

use std::collections::HashSet;
use std::sync::Arc;

use smol_str::SmolStr;

use super::clash::{ClashKind, Clashes, Path, follow, path_to};
use super::missing::missing;
use super::three::Three;
use crate::engine::edit::{EditLog, Op, Spot};
use crate::engine::scene::draft::{Condition, Effect};
use crate::engine::scene::{Draft, Kind};

/// Each such thing either comes back, or goes as a deletion in the editor does: along with all that mentions it.
pub(super) fn settle(merged: &mut Draft, drafts: Three<&Draft>, renamed: &HashSet<Path>, clashes: &mut Clashes<'_>) {
    let mut asked = HashSet::new();
    // A room that comes back may lead to another that was deleted.
    loop {
        let count = asked.len();
        for (is_ours, keeper, deleter) in [(true, drafts.ours, drafts.theirs), (false, drafts.theirs, drafts.ours)] {
            for (spot, kind) in still_wanted(merged, keeper, deleter, renamed) {
                let path = path_to(keeper, spot);
                // One that was settled is wanted again if a room that came back since mentions it.
                asked.insert(path.clone());
                let kept = Some(keeper.id_at(spot));
                let versions = if is_ours { [kept, None] } else { [None, kept] };
                let [ours, theirs] = &versions;
                let stays = clashes.ask(path.clone(), kind, Three { base: None, ours, theirs }) != is_ours;
                if bring_back(merged, keeper, spot).is_some() && !stays {
                    delete(merged, &path, deleter);
                }
            }
        }
        if asked.len() == count {
            break;
        }
    }
    // Each side may have deleted the room that the other starts in.
    let has_start = |draft: &Draft| draft.rooms.iter().any(|room| room.id == draft.start_room);
    if has_start(drafts.ours)
        && has_start(drafts.theirs)
        && !has_start(merged)
        && let Some(first) = merged.rooms.first()
    {
        merged.start_room = first.id.clone();
    }
    if merged.endings.is_empty() && !drafts.ours.endings.is_empty() && !drafts.theirs.endings.is_empty() {
        let endings = drafts.map(|draft| &draft.endings);
        merged.endings = clashes.pick(vec!["ending".into()], ClashKind::NoneLeft, endings).clone();
    }
}

/// The things of `keeper` that the merged draft lacks, although it mentions them or `keeper` renamed them.
fn still_wanted(merged: &Draft, keeper: &Draft, deleter: &Draft, renamed: &HashSet<Path>) -> Vec<(Spot, ClashKind)> {
    let gone = missing(keeper, merged);
    if gone.is_empty() {
        return Vec::new();
    }
    let in_merged = mentions(merged);
    let in_deleter = mentions(deleter);
    let mut wanted = Vec::new();
    for spot in gone {
        let path = path_to(keeper, spot);
        let Some(mention) = Mention::of(keeper, spot) else { continue };
        // A side that still mentions what it deleted was broken before the merge.
        if in_merged.contains(&mention) && !in_deleter.contains(&mention) {
            wanted.push((spot, ClashKind::DeletedAndUsed));
        } else if renamed.contains(&path) {
            wanted.push((spot, ClashKind::DeletedAndChanged));
        }
    }
    wanted
}

#[derive(PartialEq, Eq, Hash)]
struct Mention<'a> {
    kind: Kind,
    /// Empty for what belongs to the game itself.
    owner: &'a str,
    id: &'a SmolStr,
}

impl<'a> Mention<'a> {
    fn of(draft: &'a Draft, spot: Spot) -> Option<Self> {
        let owner = if spot.owner() == Spot::Game { "" } else { draft.id_at(spot.owner())? };
        Some(Self { kind: spot.kind()?, owner, id: draft.id_at(spot)? })
    }

    fn in_logic(requires: &'a [Condition], effects: &'a [Effect]) -> impl Iterator<Item = Self> {
        let parts = requires.iter().map(Condition::parts).chain(effects.iter().map(Effect::parts));
        parts.map(|(kind, id, _)| Self { kind, owner: "", id })
    }
}

fn mentions(draft: &Draft) -> foldhash::HashSet<Mention<'_>> {
    let mut found = foldhash::HashSet::default();
    found.insert(Mention { kind: Kind::Room, owner: "", id: &draft.start_room });
    for hotspot in draft.rooms.iter().flat_map(|room| &room.hotspots) {
        found.extend(Mention::in_logic(&hotspot.requires, &hotspot.effects));
        found.extend(hotspot.outcome.target().map(|(kind, id)| Mention { kind, owner: "", id }));
    }
    for dialogue in draft.dialogues.iter() {
        let node = |id| Mention { kind: Kind::Node, owner: &dialogue.id, id };
        found.insert(node(&dialogue.start));
        for choice in dialogue.nodes.iter().flat_map(|node| &node.choices) {
            found.extend(Mention::in_logic(&choice.requires, &choice.effects));
            found.extend(choice.next.as_ref().map(node));
        }
    }
    found
}

/// Puts the thing after the one that it follows in `keeper`.
fn bring_back(merged: &mut Draft, keeper: &Draft, spot: Spot) -> Option<()> {
    let (owner, kind, index) = spot.parts()?;
    let (new_owner, _) = follow(merged, &path_to(keeper, owner))?;
    let index_in_merged = |earlier: usize| {
        let id = keeper.id_at(owner.child(kind, earlier)?);
        merged.spots(new_owner, kind).position(|other| merged.id_at(other) == id)
    };
    let at = (0..index).rev().find_map(index_in_merged).map_or(0, |earlier| earlier + 1);
    match (spot, new_owner) {
        (Spot::Room(_), _) => insert(&mut merged.rooms, at, &keeper.rooms[index]),
        (Spot::Dialogue(_), _) => insert(&mut merged.dialogues, at, &keeper.dialogues[index]),
        (Spot::Item(_), _) => insert(&mut merged.items, at, &keeper.items[index]),
        (Spot::Flag(_), _) => insert(&mut merged.flags, at, &keeper.flags[index]),
        (Spot::Ending(_), _) => insert(&mut merged.endings, at, &keeper.endings[index]),
        (Spot::Hotspot(room, _), Spot::Room(into)) => {
            merged.room_mut(into)?.hotspots.insert(at, keeper.hotspot(room, index)?.clone());
        }
        (Spot::Node(dialogue, _), Spot::Dialogue(into)) => {
            merged.dialogue_mut(into)?.nodes.insert(at, keeper.node(dialogue, index)?.clone());
        }
        (Spot::Choice(dialogue, node, _), Spot::Node(into_dialogue, into)) => {
            merged.node_mut(into_dialogue, into)?.choices.insert(at, keeper.choice(dialogue, node, index)?.clone());
        }
        _ => return None,
    }
    Some(())
}

fn insert<T: Clone>(list: &mut Arc<Vec<T>>, at: usize, entry: &T) {
    Arc::make_mut(list).insert(at, entry.clone());
}

/// If it was where the game or a conversation starts, the deleting side says where that is now. A start that is
/// the last of its kind stays, since nothing could take its place.
fn delete(merged: &mut Draft, path: &Path, deleter: &Draft) -> Option<()> {
    let (spot, _) = follow(merged, path)?;
    let was_start = merged.is_start(spot);
    if was_start && merged.spots(spot.owner(), spot.kind()?).count() == 1 {
        return None;
    }
    merged.apply(Op::Delete(spot), &mut EditLog::default()).ok()?;
    match spot {
        Spot::Room(_) if was_start => merged.start_room = deleter.start_room.clone(),
        Spot::Node(dialogue, _) if was_start => {
            let dialogue = merged.dialogue_mut(dialogue)?;
            dialogue.start = deleter.dialogues.iter().find(|other| other.id == dialogue.id)?.start.clone();
        }
        _ => {}
    }
    Some(())
}
