//! From release to release: the patches that a save goes through, and whether every possible save survives them.

mod chain;
mod history;
mod patch;
mod placing;
mod sentence;

pub use chain::{AppliedRule, PatchLoss, Upgrade, Upgraded};
pub use history::{History, Project};
pub use patch::{Comparison, InvalidRule, Patch, Side, check_rule};
pub use sentence::rule_sentence;
