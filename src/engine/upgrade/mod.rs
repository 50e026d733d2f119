//! From release to release: the patches that a save goes through, and whether every possible save survives them.

mod absorbed;
mod chain;
mod effect;
mod endings;
mod eras;
mod history;
mod patch;
mod placing;
mod proving;
mod released;
mod removal;
mod review;
mod sentence;
mod suggest;
mod table;
mod tabling;
mod verdict;

pub use chain::{AppliedRule, OpenQuestion, PatchLoss, Upgrade, Upgraded};
pub use endings::LostEndings;
pub use history::{History, Project};
pub use patch::{Comparison, InvalidRule, Patch, Side, check_rule};
pub use removal::Removal;
pub use review::{Example, RuleReview, RuleUse};
pub use sentence::rule_sentence;
pub use suggest::Suggestion;
pub use table::{Table, Upgrades};
pub use verdict::{Breach, ClosedEnding, Harm, OldSaves, PatchVerdict, Standing, Stretch, Witness};
