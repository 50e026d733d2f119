//! Earlier revisions of a scene, from the `git` command. Without git, or outside a repository, there are none.

mod history;
mod process;
mod repository;

pub(super) use history::GitHistory;
pub(super) use process::{CutShort, Deadline};
