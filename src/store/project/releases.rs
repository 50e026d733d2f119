//! Named revisions. Each is a file of its own, and a scene is kept under its fingerprint, so they merge in git.

use std::path::Path;

use super::Folder;
use crate::engine::decisions::Release;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::{Scene, sha256_hex};
use crate::store::{disk, documents};

impl Folder {
    /// The oldest comes first: by version if all names are versions, else by date.
    pub fn releases(&self, problems: &mut Vec<Problem>) -> Vec<Release> {
        let mut releases: Vec<Release> =
            documents::load_all(&self.release_names(), problems).into_iter().map(|(_, release)| release).collect();
        let are_versions = releases.iter().all(|release| release.numbers().is_some());
        releases.sort_by_cached_key(|release| (release.numbers().filter(|_| are_versions), release.date.clone()));
        releases
    }

    /// Keeps `scene` under a name. A name is never taken away from another revision.
    pub fn release(&self, name: &str, scene: &Scene) -> Result<(), Problem> {
        if name.trim().is_empty() {
            return Err(Problem::new(Code::BlankText, "A release needs a name, such as 1.0."));
        }
        let path =
            self.release_names().join(format!("{}-{}.json", disk::slug(name), &sha256_hex(name.as_bytes())[..8]));
        let (fingerprint, known) = (scene.fingerprint().to_string(), documents::load::<Release>(&path)?);
        if known.as_ref().is_some_and(|known| known.fingerprint != fingerprint) {
            let message = format!("Another revision has been released as {}. Pick a new name.", quote(name));
            return Err(Problem::new(Code::NameTaken, message).in_file(&path));
        }
        keep_in(&self.revisions(), scene)?;
        let date = format!("{:.3}", jiff::Timestamp::now());
        documents::store(&path, &known.unwrap_or(Release::new(name.to_owned(), fingerprint, date)))
    }
}

/// Writes the scene as `<fingerprint>.json`, unless it is there.
pub(super) fn keep_in(folder: &Path, scene: &Scene) -> Result<(), Problem> {
    let path = folder.join(format!("{}.json", scene.fingerprint()));
    if path.exists() {
        return Ok(());
    }
    disk::create_folder(folder)?;
    disk::write(&path, scene.draft().to_text().as_bytes())
}
