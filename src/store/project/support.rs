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

/// Whether the file is a zip with a scene at its top.
pub fn is_support_zip(path: &Path) -> bool {
    disk::has_extension(path, "zip")
        && Zip::open(path).is_ok_and(|zip| zip.names().iter().any(|name| name == Path::new(SCENE)))
}

/// Unpacks into `folder`, and returns the scene. Only what [`pack`] writes is taken.
pub fn unpack(path: &Path, folder: &Path) -> Result<PathBuf, Problem> {
    let zip = Zip::open(path)?;
    let mut total = 0;
    for (index, name) in zip.names().iter().enumerate().filter(|(_, name)| is_packed_by_us(name)) {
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
