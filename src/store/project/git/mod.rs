//! Earlier revisions of a scene, from the `git` command. Without git, or outside a repository, there are none.

mod history;
mod lfs;
mod process;
mod repository;
mod trouble;

pub(super) use history::GitHistory;
pub(super) use process::{CutShort, Deadline};
pub use repository::unmerged_versions;
