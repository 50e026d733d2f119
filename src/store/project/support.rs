//! The support zip: a scene, its backdrops and its project folder, for people with no checkout.

use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

use zip::write::SimpleFileOptions;

use super::{Art, Folder};
use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::Scene;
use crate::store::disk::{self, Zip};

const SCENE: &str = "game.json";
/// What a support zip may come to, unpacked.
const MOST_BYTES: usize = 2 << 30;

pub fn pack(scene_path: &Path, scene: &Scene) -> Result<Vec<u8>, Problem> {
    let root = disk::folder_of(scene_path);
    let art = disk::list(&Art::folder(scene_path)).unwrap_or_default().into_iter();
    let project = disk::walk(Folder::beside(scene_path, scene).path()).filter_map(Result::ok).collect::<Vec<_>>();
    let files = art.filter(|file| disk::has_extension(file, "png")).chain(project);

    let failed = |error: zip::result::ZipError| disk::io_problem(&error.into(), Code::WriteFailed);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: String, bytes: &[u8]| {
        zip.start_file(name, SimpleFileOptions::default()).and_then(|()| Ok(zip.write_all(bytes)?)).map_err(failed)
    };
    // The file as it is, unless it has moved on from the revision that the user is looking at.
    let text = disk::read_text(scene_path, Limit::SCENE).ok();
    let text = text.filter(|text| Scene::parse(text).is_ok_and(|found| found.fingerprint() == scene.fingerprint()));
    add(SCENE.to_owned(), text.unwrap_or_else(|| scene.draft().to_text()).as_bytes())?;
    for file in files {
        let parts: Vec<_> =
            file.strip_prefix(root).unwrap_or(&file).iter().map(|part| part.to_string_lossy()).collect();
        add(parts.join("/"), &disk::read(&file, Limit::SCENE)?)?;
    }
    Ok(zip.finish().map_err(failed)?.into_inner())
}

/// Whether the file is a zip with a scene at its top.
pub fn is_support_zip(path: &Path) -> bool {
    disk::has_extension(path, "zip")
        && Zip::open(path).is_ok_and(|zip| zip.names().iter().any(|name| name == Path::new(SCENE)))
}

/// Unpacks into `folder`, and returns the scene. Only what [`pack`] writes is taken.
pub fn unpack(path: &Path, folder: &Path) -> Result<PathBuf, Problem> {
    let (zip, mut total) = (Zip::open(path)?, 0);
    for (index, name) in zip.names().iter().enumerate() {
        let is_ours = [SCENE, "art", ".sceneproof"].iter().any(|top| name.starts_with(top));
        let is_plain = name.components().all(|part| matches!(part, Component::Normal(_)));
        if is_ours && is_plain && ["json", "png"].iter().any(|extension| disk::has_extension(name, extension)) {
            let (bytes, target) = (zip.read(index, Limit::SCENE)?, folder.join(name));
            total += bytes.len();
            if total > MOST_BYTES {
                return Err(Problem::new(Code::TooLarge, "The zip unpacks to over 2 GiB.").in_file(path));
            }
            disk::create_folder(disk::folder_of(&target))?;
            if !target.exists() {
                disk::write(&target, &bytes)?;
            }
        }
    }
    Ok(folder.join(SCENE))
}
