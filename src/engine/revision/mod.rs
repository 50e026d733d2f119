//! Two revisions of a scene: which thing became which, what changed, and what that does to a state.

mod answer;
mod archive;
mod bridge;
mod candidates;
mod carry;
mod change;
mod diff;
mod letter_pairs;
mod likeness;
mod pairing;
mod rule;
#[cfg(test)]
mod tests;
mod transfer;
mod word_diff;

pub use answer::Answer;
pub use archive::{Archive, Revision, RevisionName, stretch};
pub use bridge::{Bridge, Doubt, Fate};
pub use carry::Carried;
pub use change::{Change, ChangeKind, Detail, SaveEffect};
pub use diff::Diff;
pub use letter_pairs::shared_letter_pairs;
pub use likeness::marks;
pub use rule::{Id, Subject, Term, UpgradeRule};
pub use transfer::{Cause, Holdings, Loss, Mapping, Transferred, holds, settles, transfer};
pub use word_diff::Piece;
