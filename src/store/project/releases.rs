//! Named revisions. Each is a file of its own, and a scene is kept under its fingerprint, so they merge in git.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Folder, kept};
use crate::engine::decisions::{Decisions, Release};
use crate::engine::document::Limit;
use crate::engine::problem::words::{quote, short_hash};
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::{Fingerprint, Scene, sha256_hex};
use crate::store::{disk, documents};

impl Folder {
    /// The oldest comes first.
    pub fn releases(&self, problems: &mut Vec<Problem>) -> Vec<Release> {
        let files = documents::load_all::<Release>(&self.release_names(), problems);
        let mut releases: Vec<Release> = files.into_iter().map(|(_, release)| release).collect();
        Release::sort(&mut releases);
        releases
    }

    /// Keeps `scene` under a name. A name is never taken away from another revision.
    ///
    /// Doing it again for the same revision mends either of the release's two files, if it is damaged.
    pub fn release(&self, name: &str, scene: &Scene) -> Result<(), Problem> {
        let release = self.planned_release(name, scene)?;
        self.keep_revision(scene)?;
        documents::store(&self.release_file(name), &release)
    }

    /// Keeps `scene` without a name, so that its saves and recordings are recognised later.
    pub fn keep_revision(&self, scene: &Scene) -> Result<(), Problem> {
        kept::keep(&self.revisions(), scene)
    }

    /// What [`release`](Self::release) would keep, or why it would refuse. It writes nothing.
    pub fn planned_release(&self, name: &str, scene: &Scene) -> Result<Release, Problem> {
        if name.trim().is_empty() {
            return Err(Problem::new(Code::BlankText, "A release needs a name, such as 1.0."));
        }
        let path = self.release_file(name);
        let fingerprint = scene.fingerprint().as_str();
        let release = match documents::load::<Release>(&path) {
            Ok(Some(known)) => known,
            Ok(None) => Release::new(name.to_owned(), fingerprint.to_owned(), now()),
            Err(problem) if problem.code.is_access() || problem.code == Code::UnknownVersion => return Err(problem),
            Err(_) => salvage(&path, name, fingerprint)?,
        };
        if release.fingerprint != fingerprint {
            let message = format!("Another revision has been released as {}. Pick a new name.", quote(name));
            return Err(Problem::new(Code::NameTaken, message).in_file(&path));
        }
        Ok(release)
    }

    /// The gates skip a retired release.
    pub fn set_retired(&self, name: &str, is_retired: bool) -> Result<(), Problem> {
        let path = self.release_file(name);
        let unknown = || Problem::new(Code::UnknownRevision, format!("There is no release {}.", quote(name)));
        let mut release = documents::load::<Release>(&path)?.ok_or_else(unknown)?;
        release.is_retired = is_retired;
        documents::store(&path, &release)
    }

    /// A problem for each kept revision that was changed, and for each release that lacks its own. Reads them all.
    pub fn damaged_revisions(&self, releases: &[Release]) -> Vec<Problem> {
        let files = disk::list(&self.revisions()).unwrap_or_default();
        let scenes = files.iter().filter(|file| disk::has_extension(file, "json"));
        let kept =
            scenes.filter_map(|file| file.file_stem()?.to_str()).filter(|stem| Fingerprint::is_well_formed(stem));
        let released = releases.iter().map(|release| release.fingerprint.as_str());
        let damage = |fingerprint| kept::open(&self.revisions(), fingerprint, name_of(releases, fingerprint)).err();
        BTreeSet::from_iter(kept.chain(released)).into_iter().filter_map(damage).collect()
    }

    /// Every damaged file of the folder.
    pub fn damage(&self) -> Vec<Problem> {
        let Decisions { mut problems, releases, .. } = Decisions::load(self);
        problems.extend(self.damaged_revisions(&releases));
        problems
    }

    fn release_file(&self, name: &str) -> PathBuf {
        let hash = sha256_hex(name.as_bytes());
        self.release_names().join(format!("{}-{}.json", disk::slug(name), short_hash(&hash)))
    }
}

/// The name of the latest release with this fingerprint.
pub(super) fn name_of<'a>(releases: &'a [Release], fingerprint: &str) -> Option<&'a str> {
    releases.iter().rfind(|release| release.fingerprint == fingerprint).map(|release| release.name.as_str())
}

fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}

/// The release, from the lines of its damaged file that can still be read. Its date keeps its place among the others.
///
/// After a merge the file may state two fingerprints. It gets the `wanted` one, unless it only states others.
fn salvage(path: &Path, name: &str, wanted: &str) -> Result<Release, Problem> {
    let bytes = disk::read(path, Limit::SETTINGS)?;
    let text = String::from_utf8_lossy(&bytes);
    let mut stated = values_of(&text, "fingerprint");
    stated.retain(|stated| Fingerprint::is_well_formed(stated));
    let is_stated = stated.iter().any(|stated| stated == wanted);
    let fingerprint = match stated.into_iter().next() {
        Some(other) if !is_stated => other,
        _ => wanted.to_owned(),
    };
    let date = values_of(&text, "date").into_iter().min().unwrap_or_else(now);
    Ok(Release::new(name.to_owned(), fingerprint, date))
}

/// The value of each line of the form `"key": "value"`.
fn values_of(text: &str, key: &str) -> Vec<String> {
    let start = format!("\"{key}\":");
    let values = text.lines().filter_map(|line| line.trim().strip_prefix(&start));
    values.filter_map(|value| serde_json::from_str(value.trim_end_matches(',')).ok()).collect()
}
