//! A folder of scenes, each kept as `<fingerprint>.json`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::document::Limit;
use crate::engine::problem::{Code, Damage, Fault, Problem};
use crate::engine::scene::Scene;
use crate::store::{disk, scenes};

/// Writes the scene, unless it is there and whole.
pub(super) fn keep(folder: &Path, scene: &Scene) -> Result<(), Problem> {
    match open(folder, scene.fingerprint().as_str(), None) {
        Ok(Some(_)) => Ok(()),
        _ => write(folder, scene),
    }
}

/// Like [`keep`], and quick: a file that is there is trusted.
pub(super) fn keep_if_absent(folder: &Path, scene: &Scene) -> Result<(), Problem> {
    if file(folder, scene.fingerprint().as_str()).exists() { Ok(()) } else { write(folder, scene) }
}

/// Reads a kept scene, which need not exist. `release` only names it in the problem.
pub(super) fn open(folder: &Path, fingerprint: &str, release: Option<&str>) -> Result<Option<Arc<Scene>>, Problem> {
    let path = file(folder, fingerprint);
    let damaged = |damage: Damage| {
        let fault =
            Fault::DamagedRevision { fingerprint: fingerprint.to_owned(), release: release.map(str::to_owned), damage };
        Problem::of(Code::DamagedRevision, fault).in_file(&path)
    };
    match disk::read(&path, Limit::SCENE) {
        Ok(bytes) => check(&bytes, &path, fingerprint).map(Some).map_err(damaged),
        Err(problem) if problem.code != Code::FileMissing => Err(problem),
        Err(_) if release.is_some() => Err(damaged(Damage::Missing)),
        Err(_) => Ok(None),
    }
}

/// What `pick` makes of the last written file of which it makes anything.
pub(super) fn latest<T>(folder: &Path, pick: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
    let mut files = disk::list(folder).ok()?;
    files.sort_by_cached_key(|file| disk::Stamp::of(file).map(|stamp| stamp.modified));
    files.iter().rev().find_map(|file| pick(&disk::read(file, Limit::SCENE).ok()?))
}

fn write(folder: &Path, scene: &Scene) -> Result<(), Problem> {
    let path = file(folder, scene.fingerprint().as_str());
    let mut text = scene.draft().to_text();
    // Indenting can take a large scene over the limit, and then it could never be read again.
    if Limit::SCENE.check(text.len() as u64).is_err() {
        text = serde_json::to_string(scene.draft()).unwrap_or_default();
    }
    Limit::SCENE.check(text.len() as u64).map_err(|problem| problem.in_file(&path))?;
    disk::create_folder(folder)?;
    disk::write(&path, text.as_bytes())
}

fn file(folder: &Path, fingerprint: &str) -> PathBuf {
    // The fingerprint may come from a save or from a damaged file, and must not lead out of the folder.
    let name: String = fingerprint.chars().filter(char::is_ascii_alphanumeric).collect();
    folder.join(format!("{name}.json"))
}

fn check(bytes: &[u8], path: &Path, fingerprint: &str) -> Result<Arc<Scene>, Damage> {
    match scenes::read(bytes, path) {
        Ok(file) if file.scene.fingerprint().as_str() == fingerprint => Ok(file.scene),
        Err(problems) if problems.first().fault() == Some(&Fault::ConflictMarkers) => Err(Damage::ConflictMarkers),
        _ => Err(Damage::Changed),
    }
}
