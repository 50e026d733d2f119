//! The support zip: a scene, its backdrops and its project folder, for people with no checkout.

use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;

use super::{Art, Folder};
use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::scene::Scene;
use crate::store::disk::{self, Zip};
use crate::store::scenes;

const SCENE: &str = "game.json";
/// What a support zip may come to, unpacked.
const MOST_BYTES: usize = 2 << 30;

/// Fails if a file of the project folder is damaged: support would get wrong answers, and couldn't mend it.
pub fn pack(scene_path: &Path, scene: &Scene) -> Result<Vec<u8>, Problems> {
    let folder = Folder::beside(scene_path, scene);
    Problems::check(folder.damage())?;
    let mut files = disk::list(&Art::folder(scene_path)).unwrap_or_default();
    files.retain(|file| disk::has_extension(file, "png"));
    if folder.path().exists() {
        files.extend(disk::walk(folder.path()).collect::<Result<Vec<_>, _>>()?);
    }

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    add(&mut zip, SCENE, scene_text(scene_path, scene).as_bytes()).map_err(write_failed)?;
    for file in files {
        let inner = file.strip_prefix(disk::folder_of(scene_path)).unwrap_or(&file);
        let parts: Vec<_> = inner.iter().map(|part| part.to_string_lossy()).collect();
        add(&mut zip, &parts.join("/"), &disk::read(&file, Limit::SCENE)?).map_err(write_failed)?;
    }
    Ok(zip.finish().map_err(write_failed)?.into_inner())
}

/// Whether the file is a zip with a scene at its top, or in the one folder that holds everything.
pub fn is_support_zip(path: &Path) -> bool {
    disk::has_extension(path, "zip") && Zip::open(path).is_ok_and(|zip| top_folder(&zip).is_some())
}

/// Where the scene is in the zip. One that was unpacked and zipped again has it in a folder.
fn top_folder(zip: &Zip) -> Option<&Path> {
    let names = zip.names().iter().enumerate();
    let (index, scene) = names.filter(|(_, name)| name.ends_with(SCENE)).min_by_key(|(_, name)| name.iter().count())?;
    let top = scene.parent()?;
    if top.as_os_str().is_empty() {
        return Some(top);
    }
    let holds_everything = zip.names().iter().all(|name| name.starts_with(top) || is_added_by_the_system(name));
    // A player's zip may have a save of that name.
    let is_a_scene = || zip.read(index, Limit::SCENE).is_ok_and(|bytes| scenes::read(&bytes, scene).is_ok());
    (holds_everything && is_a_scene()).then_some(top)
}

/// A folder's own entry has an empty name.
fn is_added_by_the_system(name: &Path) -> bool {
    name.as_os_str().is_empty() || name.starts_with("__MACOSX") || name.ends_with(".DS_Store")
}

/// Unpacks into `folder`, and returns the scene. Only what [`pack`] writes is taken.
pub fn unpack(path: &Path, folder: &Path) -> Result<PathBuf, Problem> {
    let zip = Zip::open(path)?;
    let top = top_folder(&zip).unwrap_or(Path::new(""));
    let mut total = 0;
    for (index, name) in zip.names().iter().enumerate() {
        let Some(name) = name.strip_prefix(top).ok().filter(|name| is_packed_by_us(name)) else { continue };
        let bytes = zip.read(index, Limit::SCENE)?;
        total += bytes.len();
        if total > MOST_BYTES {
            return Err(Problem::new(Code::TooLarge, "The zip unpacks to over 2 GiB.").in_file(path));
        }
        let target = folder.join(name);
        disk::create_folder(disk::folder_of(&target))?;
        if !target.exists() {
            disk::write(&target, &bytes)?;
        }
    }
    Ok(folder.join(SCENE))
}

/// The file as it is, unless it has moved on from the revision that the user is looking at.
fn scene_text(scene_path: &Path, scene: &Scene) -> String {
    let is_current = |text: &String| Scene::parse(text).is_ok_and(|found| found.fingerprint() == scene.fingerprint());
    let on_disk = disk::read_text(scene_path, Limit::SCENE).ok();
    on_disk.filter(is_current).unwrap_or_else(|| scene.draft().to_text())
}

fn add(zip: &mut zip::ZipWriter<Cursor<Vec<u8>>>, name: &str, bytes: &[u8]) -> Result<(), ZipError> {
    zip.start_file(name, SimpleFileOptions::default())?;
    Ok(zip.write_all(bytes)?)
}

fn write_failed(error: ZipError) -> Problem {
    disk::io_problem(&error.into(), Code::WriteFailed)
}

fn is_packed_by_us(name: &Path) -> bool {
    [SCENE, "art", ".sceneproof"].iter().any(|top| name.starts_with(top))
        && name.components().all(|part| matches!(part, Component::Normal(_)))
        && ["json", "png"].iter().any(|extension| disk::has_extension(name, extension))
}
