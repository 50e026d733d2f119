//! The verdict on a save or on a release, and migration and repair.

mod embed;
mod inspect;
mod judge;
mod patch;
mod reading;
mod repair;
mod reply;
mod salvage;
mod tally;

pub use embed::migrate_save;
pub use inspect::{Hint, Origin, Prospect, whereabouts};
pub use judge::{SaveJudge, Status, Verdict};
pub use patch::{OldSaves, PatchVerdict};
pub use reading::{Header, Reading};
pub use repair::Repair;
pub use reply::Case;
pub use tally::{Tally, saves_csv};
