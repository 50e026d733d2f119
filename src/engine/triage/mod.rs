//! The verdict on a save or on a release. [`ticket`] goes deeper into one save.

mod embed;
mod file_kind;
mod headline;
mod judge;
mod locate;
mod made_with;
mod message;
mod reading;
mod reasons;
mod tally;
#[cfg(test)]
mod testing;
pub mod ticket;
mod verdict;

pub use embed::{migrate_save, migrate_sealed_save};
pub use file_kind::OtherFile;
pub use headline::Headline;
pub use judge::SaveJudge;
pub use locate::locate_problems;
pub use made_with::MadeWith;
pub use reading::{Header, Reading};
pub use reasons::{main_reason, plain_reasons};
pub use tally::{Tally, saves_csv};
pub use verdict::{Status, Verdict};
