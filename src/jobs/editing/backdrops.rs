//! The pictures of the rooms, which are named by the rooms' ids.

use std::path::{Path, PathBuf};

use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::Draft;
use crate::store::project::Art;
use crate::store::{disk, images};

/// Copies an image in as a room's backdrop, as a PNG. The one that it replaces is kept beside it as a `.bak`.
/// Returns the file, and what it held.
pub fn set_backdrop(scene: &Path, room_id: &str, image: &Path) -> Result<(PathBuf, Option<Vec<u8>>), Problem> {
    if !Draft::is_valid_id(room_id) {
        return Err(Code::BadId.into());
    }
    let png = images::to_png(disk::read(image, Limit::BACKDROP)?).map_err(|problem| problem.in_file(image))?;
    let known = Art::beside(scene).backdrop(room_id).map(|backdrop| backdrop.path.clone());
    let path = known.unwrap_or_else(|| file_for(scene, room_id));
    disk::create_folder(&Art::folder(scene))?;
    let old = disk::read(&path, Limit::BACKDROP).ok();
    if let Some(old) = old.as_ref().filter(|old| **old != png) {
        disk::write_once(&disk::kept_copy(&path, old), old)?;
    }
    disk::write(&path, &png)?;
    Ok((path, old))
}

/// Removes a room's backdrop, if that is no more than a copy of `original`.
pub fn remove_backdrop_copy(scene: &Path, room_id: &str, original: &Path) -> Result<(), Problem> {
    let copy = file_for(scene, room_id);
    let is_the_original = std::fs::canonicalize(&copy).ok() == std::fs::canonicalize(original).ok();
    match [copy.as_path(), original].map(|file| disk::read(file, Limit::BACKDROP)) {
        [Ok(copied), Ok(kept)] if copied == kept && !is_the_original => disk::remove(&copy),
        _ => Ok(()),
    }
}

/// Copies `original` in again, unless the room has a backdrop.
pub fn restore_backdrop_copy(scene: &Path, room_id: &str, original: &Path) -> Result<(), Problem> {
    if Art::beside(scene).backdrop(room_id).is_none() {
        set_backdrop(scene, room_id, original)?;
    }
    Ok(())
}

struct Move {
    from: PathBuf,
    to: PathBuf,
    png: Vec<u8>,
}

/// `rooms` has each old id with the new one. A file that stays is never overwritten.
pub(super) fn rename<'a>(scene: &Path, rooms: impl Iterator<Item = (String, &'a str)>) -> Result<(), Problem> {
    let art = Art::beside(scene);
    let read = |(old, new): (String, &str)| {
        let from = art.backdrop(&old)?.path.clone();
        Some(Move { png: disk::read(&from, Limit::BACKDROP).ok()?, to: file_for(scene, new), from })
    };
    // All are read before any is written, since two rooms may have traded ids.
    let moves: Vec<Move> = rooms.filter_map(read).collect();
    for Move { to, png, .. } in &moves {
        if moves.iter().any(|other| other.from == *to) {
            disk::write(to, png)?;
        } else {
            disk::write_once(to, png)?;
        }
    }
    for Move { from, .. } in &moves {
        if moves.iter().all(|other| other.to != *from) {
            disk::remove(from)?;
        }
    }
    Ok(())
}

fn file_for(scene: &Path, room_id: &str) -> PathBuf {
    Art::folder(scene).join(format!("{room_id}.png"))
}
