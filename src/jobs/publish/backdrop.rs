//! The art that goes into a page.

use std::collections::BTreeSet;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use smol_str::SmolStr;

use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::{RoomIx, Scene};
use crate::store::project::Art;
use crate::store::{disk, images};

/// Every PNG starts with these bytes, which its width and height follow.
const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
const SIZE_BYTES: usize = 8;
/// For all backdrops together. The page is a third larger, and is in memory beside them.
const MOST_MEBIBYTES: u64 = 256;

pub struct Backdrop {
    pub room: SmolStr,
    pub png: Vec<u8>,
    /// Width over height.
    pub aspect: f64,
}

/// Refuses more art than one page can hold, without reading it.
pub fn check_total(scene_path: &Path, scene: &Scene) -> Result<(), Problem> {
    let art = Art::beside(scene_path);
    let files = scene.all().filter_map(|room: RoomIx| art.backdrop(scene.id(room)));
    let usable_sizes = files.map(|file| file.stamp.bytes).filter(|&bytes| Limit::BACKDROP.check(bytes).is_ok());
    if usable_sizes.sum::<u64>() <= MOST_MEBIBYTES << 20 {
        return Ok(());
    }
    let message = format!(
        "The backdrops are over {MOST_MEBIBYTES} MiB in all, the limit for a page. Scale them down, or save them with \
         fewer colours."
    );
    Err(Problem::new(Code::TooLarge, message).in_file(&Art::folder(scene_path)))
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
    let Some([width, height]) = size_of(&png) else {
        let message = "The backdrop isn't a PNG image, so its room is shown without art. Export it again as PNG.";
        return Err(Problem::new(Code::ReadFailed, message).in_file(path));
    };
    images::check_size(width, height).map_err(|problem| problem.in_file(path))?;
    Ok(Backdrop { room: room.clone(), png, aspect: f64::from(width) / f64::from(height) })
}

fn size_of(png: &[u8]) -> Option<[u32; 2]> {
    let size = png.strip_prefix(PNG_START)?;
    let (width, rest) = size.split_first_chunk()?;
    let size = [*width, *rest.first_chunk()?].map(u32::from_be_bytes);
    (!size.contains(&0)).then_some(size)
}

/// Style rules that enlarge the small backdrops sharply.
///
/// A picture's address is its own bytes, which begin with its size, so one rule holds for all of one size.
pub fn pixel_art_styles(backdrops: &[Backdrop]) -> String {
    let mut rules = BTreeSet::new();
    for Backdrop { png, .. } in backdrops {
        if size_of(png).is_some_and(|[width, height]| images::is_pixel_art(width, height)) {
            let start = BASE64_STANDARD.encode(&png[..PNG_START.len() + SIZE_BYTES]);
            rules.insert(format!("img[src^=\"data:image/png;base64,{start}\"] {{ image-rendering: pixelated; }}\n"));
        }
    }
    String::from_iter(rules)
}
