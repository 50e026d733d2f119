//! Two revisions of a scene: which thing became which, what changed, and what that does to a state.

mod archive;
mod bridge;
mod carry;
mod diff;
mod likeness;
mod pairing;

pub use archive::{Archive, Revision, RevisionName, stretch};
pub use bridge::{Answer, Bridge, Doubt, Fate};
pub use carry::{Carried, Cause, Loss};
pub use diff::{Change, ChangeKind, Detail, Diff, Piece};
pub use likeness::marks;
