//! Playing a game: the timeline, scripts, and what playthroughs cover.

mod branch;
mod clock;
mod coverage;
mod entry;
mod new_ids;
mod player;
pub mod recording;
mod replay;
mod run;
pub mod script;
mod stretch;
mod transcript;
mod tree;

pub use branch::{Branch, Moment};
pub use coverage::{Coverage, Totals};
pub use entry::{Action, BlockedClick, Entry, Record, Restore, RestoreKind};
pub use player::{MemorySlot, Obeyed, Player, SlotAccess};
pub use run::Run;
