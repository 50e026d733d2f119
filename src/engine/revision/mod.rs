//! Two revisions of a scene: which thing became which, what changed, and what that does to a state.

mod archive;
mod bridge;
mod carry;
mod diff;
mod likeness;
mod pairing;
mod rule;
mod transfer;

pub use archive::{Archive, Revision, RevisionName, stretch};
pub use bridge::{Answer, Bridge, Doubt, Fate};
pub use carry::Carried;
pub use diff::{Change, ChangeKind, Detail, Diff, Piece};
pub use likeness::marks;
pub use rule::{Id, Subject, Term, UpgradeRule};
pub use transfer::{Cause, Holdings, Loss, Mapping, Transferred, holds, settles, transfer};
