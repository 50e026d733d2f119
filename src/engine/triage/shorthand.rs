//! For a caller that only wants the verdict on some bytes, within the judge's own limits.

use super::judge::SaveJudge;
use super::reading::Reading;
use super::verdict::Verdict;
use crate::engine::problem::Problem;

impl SaveJudge {
    pub fn read(&self, bytes: Result<&[u8], &Problem>) -> Reading {
        Reading::of(self, bytes)
    }

    pub fn verdict(&self, reading: &Reading) -> Verdict {
        Verdict::of(self, reading, &self.limits)
    }
}
