//! The verdict on a save or on a release, and migration and repair.

mod desk;
mod embed;
mod inspect;
mod migrate;
mod patch;
mod reading;
mod repair;
mod reply;
mod salvage;
mod source;
mod tally;

pub use desk::{Desk, Status, Verdict};
pub use embed::migrate_save;
pub use inspect::{Hint, Origin, Prospect, whereabouts};
pub use migrate::Destination;
pub use patch::{OldSaves, PatchVerdict};
pub use reading::{Header, Reading};
pub use repair::Repair;
pub use reply::Case;
pub use source::{Gathered, Source, gather};
pub use tally::{Tally, saves_csv};
