//! Which revision a player runs, since that is the one that their save has to load in.

use crate::engine::problem::Problem;
use crate::engine::triage::{Reading, SaveJudge};
use crate::store::sources::Source;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Runs {
    /// The release that the save was made with. For a save of no release it is the open scene.
    #[default]
    OwnRelease,
    OpenScene,
    Release(String),
}

/// The name of the release that `runs` stands for with this save. `None` for the open scene.
pub fn release(open: &SaveJudge, runs: &Runs, source: &Source, reading: &Reading) -> Option<String> {
    match runs {
        Runs::OpenScene => None,
        Runs::Release(name) => Some(name.clone()),
        Runs::OwnRelease => {
            let of_backup = || Reading::of(open, source.backup()?.read().as_deref()).header;
            let header = reading.header.clone().or_else(of_backup)?;
            open.decisions.release_of(&header.fingerprint).map(str::to_owned)
        }
    }
}

/// The judge for a [`release`]. `None` where the open one is it.
pub fn judge(open: &SaveJudge, release: Option<&str>) -> Result<Option<SaveJudge>, Problem> {
    match release {
        Some(name) if open.release() != Some(name) => open.of_release(name).map(Some),
        _ => Ok(None),
    }
}
