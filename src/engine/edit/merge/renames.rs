//! Gives each thing the same id in all three versions, so that one side's edits follow the other's renames and moves.

use std::collections::HashSet;
use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::clash::{ClashKind, Clashes, Path, follow, path_to};
use super::missing::missing;
use super::three::Three;
use crate::engine::edit::{EditLog, Op, Spot};
use crate::engine::revision::Bridge;
use crate::engine::scene::{Draft, Scene, Thing};

#[derive(Default)]
pub(super) struct Aligned {
    /// Where the things now are that one side renamed and the other deleted.
    pub renamed_and_deleted: HashSet<Path>,
    /// What both renamed, and is to have their id. Until the end it has ours, so that no place depends on a choice.
    their_ids: Vec<(Path, SmolStr)>,
}

impl Aligned {
    pub fn give_their_ids(&self, merged: &mut Draft) {
        for (path, id) in self.their_ids.iter().rev() {
            if let Some((spot, _)) = follow(merged, path) {
                rename(merged, spot, id);
            }
        }
    }
}

pub(super) fn align(drafts: &mut Three<Draft>, clashes: &mut Clashes<'_>) -> Aligned {
    let Some((base, sides)) = trace(drafts) else { return Aligned::default() };
    let mut renamed_and_deleted = HashSet::new();
    let mut their_ids = Vec::new();
    let mut moves = Vec::new();
    // Owners come before what they hold, and no rename changes where anything is in its list.
    let mut things: Vec<Thing> = base.everything().filter(|&it| sides.iter().any(|side| side.changes(it))).collect();
    things.sort_by_key(|&thing| base.path_of(thing).0.len());
    for thing in things {
        let [ours, theirs] = sides.each_ref().map(|side| side.find(&base, thing));
        let in_base = spot_of(&base, thing);
        match (ours, theirs) {
            (Whereabouts::Here(ours), Whereabouts::Here(theirs)) => {
                their_ids.extend(agree_on_id(drafts, [in_base, ours, theirs], clashes));
            }
            (Whereabouts::Moved(to), Whereabouts::Here(from)) => {
                moves.push(Move { is_ours: true, from: path_to(&drafts.theirs, from), to: path_to(&drafts.ours, to) });
            }
            (Whereabouts::Here(from), Whereabouts::Moved(to)) => {
                moves.push(Move { is_ours: false, from: path_to(&drafts.ours, from), to: path_to(&drafts.theirs, to) });
            }
            (Whereabouts::Here(spot), Whereabouts::Gone) => {
                renamed_and_deleted.extend(rename_in_base(drafts.base.as_mut(), in_base, &drafts.ours, spot));
            }
            (Whereabouts::Gone, Whereabouts::Here(spot)) => {
                renamed_and_deleted.extend(rename_in_base(drafts.base.as_mut(), in_base, &drafts.theirs, spot));
            }
            _ => {}
        }
    }
    follow_moves(drafts, &moves);
    Aligned { renamed_and_deleted, their_ids }
}

/// Gives theirs another id for each thing that both sides added. Returns whether there was any.
pub(super) fn tell_apart(drafts: &mut Three<Draft>, twins: &[Path]) -> bool {
    for path in twins {
        let (Some((ours, _)), Some((theirs, _))) = (follow(&drafts.ours, path), follow(&drafts.theirs, path)) else {
            continue;
        };
        let Some(id) = path.last() else { continue };
        let is_free = |id: &SmolStr| can_take(&drafts.ours, ours, id) && can_take(&drafts.theirs, theirs, id);
        if let Some(free) = (2..).map(|number| format_smolstr!("{id}_{number}")).find(is_free) {
            rename(&mut drafts.theirs, theirs, &free);
        }
    }
    !twins.is_empty()
}

/// One side, as it was before any id was aligned.
struct Side {
    draft: Draft,
    /// Missing if the side can't have renamed anything, or breaks a rule.
    bridge: Option<Bridge>,
}

/// Where a side has a thing of the base.
#[derive(Clone, Copy)]
enum Whereabouts {
    Here(Spot),
    /// In another owner.
    Moved(Spot),
    Gone,
}

/// Renames are inferred as they are for saves. That takes valid scenes and some time, so it is only done for a side
/// that has both lost and gained an id.
fn trace(drafts: &Three<Draft>) -> Option<(Arc<Scene>, [Side; 2])> {
    let base = drafts.base.as_ref()?;
    if drafts.as_ref().agreed().is_some() {
        return None;
    }
    let may_have_renamed = |side: &Draft| !missing(base, side).is_empty() && !missing(side, base).is_empty();
    let suspects = [&drafts.ours, &drafts.theirs].map(|draft| (draft, may_have_renamed(draft)));
    if suspects.iter().all(|(_, is_suspect)| !is_suspect) {
        return None;
    }
    let base = base.validate().ok()?;
    let sides = suspects.map(|(draft, is_suspect)| {
        let scene = if is_suspect { draft.validate().ok() } else { None };
        Side { draft: draft.clone(), bridge: scene.map(|scene| Bridge::new(base.clone(), scene, &[])) }
    });
    Some((base, sides))
}

impl Side {
    /// Whether it gave the thing another id or another owner.
    fn changes(&self, thing: Thing) -> bool {
        let Some(bridge) = &self.bridge else { return false };
        bridge
            .kept(thing)
            .is_some_and(|now| bridge.old().id(thing) != bridge.newer().id(now) || is_moved(bridge, thing))
    }

    fn find(&self, base: &Scene, thing: Thing) -> Whereabouts {
        let spot = match &self.bridge {
            Some(bridge) => bridge.kept(thing).or(bridge.namesake(thing)).map(|now| spot_of(bridge.newer(), now)),
            None => self.draft.find_spot(thing.kind(), &base.whole_id(thing)),
        };
        match spot {
            Some(spot) if self.bridge.as_ref().is_some_and(|bridge| is_moved(bridge, thing)) => {
                Whereabouts::Moved(spot)
            }
            Some(spot) => Whereabouts::Here(spot),
            None => Whereabouts::Gone,
        }
    }
}

fn is_moved(bridge: &Bridge, thing: Thing) -> bool {
    let (Some(owner), Some(now)) = (bridge.old().owner_of(thing), bridge.kept(thing)) else { return false };
    bridge.kept(owner).or(bridge.namesake(owner)) != bridge.newer().owner_of(now)
}

fn spot_of(scene: &Scene, thing: Thing) -> Spot {
    let (spot, _) = Spot::of_path(&scene.path_of(thing));
    spot
}

/// Returns the id that it is to get in the end, if theirs wins a clash. Nothing is done if a new id means something else
/// in another version.
fn agree_on_id(drafts: &mut Three<Draft>, spots: [Spot; 3], clashes: &mut Clashes<'_>) -> Option<(Path, SmolStr)> {
    let [in_base, in_ours, in_theirs] = spots;
    let versions = [(drafts.base.as_mut()?, in_base), (&mut drafts.ours, in_ours), (&mut drafts.theirs, in_theirs)];
    let [was, ours, theirs] = versions.each_ref().map(|(draft, spot)| draft.id_at(*spot).cloned().unwrap_or_default());
    let is_usable = |id: &SmolStr| *id == was || versions.iter().all(|(draft, spot)| can_take(draft, *spot, id));
    if !is_usable(&ours) || !is_usable(&theirs) {
        return None;
    }
    let ids = Three { base: Some(&was), ours: &ours, theirs: &theirs };
    for (draft, spot) in versions {
        rename(draft, spot, ids.agreed().unwrap_or(&ours));
    }
    let path = path_to(&drafts.ours, in_ours);
    let field = [path.as_slice(), &["id".into()]].concat();
    let is_theirs = ids.agreed().is_none() && clashes.ask(field, ClashKind::Changed, ids);
    is_theirs.then_some((path, theirs))
}

/// Returns the thing's path from now on, unless its new id means something else in the base.
fn rename_in_base(base: Option<&mut Draft>, in_base: Spot, side: &Draft, spot: Spot) -> Option<Path> {
    let base = base?;
    let id = side.id_at(spot).filter(|id| can_take(base, in_base, id))?;
    rename(base, in_base, id);
    Some(path_to(side, spot))
}

/// A hotspot that one side moved to another room.
struct Move {
    is_ours: bool,
    to: Path,
    /// Where it is in the base and on the other side.
    from: Path,
}

fn follow_moves(drafts: &mut Three<Draft>, moves: &[Move]) {
    let Some(base) = &mut drafts.base else { return };
    for Move { is_ours, to, from } in moves {
        let other = if *is_ours { &mut drafts.theirs } else { &mut drafts.ours };
        if let (Some(moved_base), Some(moved_other)) = (with_move(base, from, to), with_move(other, from, to)) {
            *base = moved_base;
            *other = moved_other;
        }
    }
}

/// `None` unless it is a hotspot, and the draft has the room with the id free.
fn with_move(draft: &Draft, from: &Path, to: &Path) -> Option<Draft> {
    let [room @ .., _, id] = to.as_slice() else { return None };
    let ((Spot::Hotspot(old_room, index), _), (Spot::Room(new_room), _)) = (follow(draft, from)?, follow(draft, room)?)
    else {
        return None;
    };
    if follow(draft, to).is_some() {
        return None;
    }
    let mut moved = draft.clone();
    let mut hotspot = moved.room_mut(old_room)?.hotspots.remove(index);
    hotspot.id = id.clone();
    moved.room_mut(new_room)?.hotspots.push(hotspot);
    Some(moved)
}

/// Whether nothing beside the thing has the id.
fn can_take(draft: &Draft, spot: Spot, id: &SmolStr) -> bool {
    let Some((owner, kind, _)) = spot.parts() else { return false };
    draft.spots(owner, kind).all(|other| other == spot || draft.id_at(other) != Some(id))
}

/// An id that breaks the rules isn't taken, and the two things then clash by their ids.
fn rename(draft: &mut Draft, spot: Spot, id: &SmolStr) {
    draft.apply(Op::Rename(spot, id.clone()), &mut EditLog::default()).ok();
}
