use super::{Reading, SaveJudge, Verdict};
use crate::engine::problem::Problem;
use crate::engine::revision::RevisionName;

impl SaveJudge {
    pub fn read(&self, bytes: Result<&[u8], &Problem>) -> Reading {
        Reading::of(self, bytes)
    }

    pub fn verdict(&self, reading: &Reading) -> Verdict {
        Verdict::of(self, reading, &self.limits)
    }

    pub fn revision_name(&self, fingerprint: &str) -> RevisionName {
        self.history.name_of(fingerprint)
    }
}
