//! Reads the dragged boxes and the regions, when their files have changed.

use std::path::PathBuf;

use crate::engine::graph::Arrangement;
use crate::engine::problem::Problem;
use crate::store::disk::Stamp;
use crate::store::project::Folder;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct ArrangementFiles {
    pub arrangement: Arrangement,
    /// Of the files that can't be read.
    pub problems: Vec<Problem>,
}

#[derive(Default)]
pub(super) struct ArrangementWatch {
    /// `None` while a file is so fresh that its stamp proves nothing.
    stamps: Option<Vec<(PathBuf, Stamp)>>,
    known: ArrangementFiles,
}

impl ArrangementWatch {
    /// What the files say, if that is news.
    pub fn look(&mut self, folder: &Folder) -> Option<ArrangementFiles> {
        let stamps = folder.arrangement_stamps();
        if self.stamps.as_ref() == Some(&stamps) {
            return None;
        }
        self.stamps = stamps.iter().all(|(_, stamp)| !stamp.is_racy()).then_some(stamps);
        let mut problems = Vec::new();
        let files = ArrangementFiles { arrangement: folder.arrangement(&mut problems), problems };
        if files == self.known {
            return None;
        }
        self.known = files.clone();
        Some(files)
    }
}
