//! The art that goes into a page.

use std::path::Path;

use smol_str::SmolStr;

use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::{RoomIx, Scene};
use crate::store::disk;
use crate::store::project::Art;

pub struct Backdrop {
    pub room: SmolStr,
    pub png: Vec<u8>,
    /// Width over height.
    pub aspect: f64,
}

/// The backdrops of the scene's rooms, the start room's first, and a problem for each that can't be used.
pub fn read_all(scene_path: &Path, scene: &Scene) -> (Vec<Backdrop>, Vec<Problem>) {
    let art = Art::beside(scene_path);
    let mut rooms: Vec<RoomIx> = scene.all().collect();
    rooms.sort_by_key(|&room| room != scene.start_room());
    let mut backdrops = Vec::new();
    let mut problems = Vec::new();
    for room in rooms {
        let id = scene.id(room);
        let Some(file) = art.backdrop(id) else { continue };
        match read(id, &file.path) {
            Ok(backdrop) => backdrops.push(backdrop),
            Err(problem) => problems.push(problem),
        }
    }
    (backdrops, problems)
}

fn read(room: &SmolStr, path: &Path) -> Result<Backdrop, Problem> {
    let png = disk::read(path, Limit::BACKDROP)?;
    let Some(aspect) = aspect_of(&png) else {
        let message = "The backdrop isn't a PNG image, so its room is shown without art. Export it again as PNG.";
        return Err(Problem::new(Code::ReadFailed, message).in_file(path));
    };
    Ok(Backdrop { room: room.clone(), png, aspect })
}

/// Every PNG starts with the same bytes, which its width and height follow.
fn aspect_of(png: &[u8]) -> Option<f64> {
    let size = png.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")?;
    let (width, rest) = size.split_first_chunk()?;
    let width = u32::from_be_bytes(*width);
    let height = u32::from_be_bytes(*rest.first_chunk()?);
    (width > 0 && height > 0).then(|| f64::from(width) / f64::from(height))
}
