//! One save in depth: support's questions, the fix, and what is sent on.

mod answers;
mod change;
mod origin;
mod prospect;
mod repair;
mod reply;
mod report;
mod seen;

pub use answers::{Choices, SaveFile, Ticket};
pub use change::Change;
pub use origin::{Downfall, Origin};
pub use prospect::{Hint, HintLevel, Prospect};
pub use repair::{NoRepair, Repair};
pub use reply::reply;
pub use report::report;
pub use seen::Seen;
pub(super) use seen::lacks_room;
