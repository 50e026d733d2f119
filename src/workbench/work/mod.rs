//! The ways in which something is worked out.
//!
//! | For | Use |
//! | --- | --- |
//! | An answer, which is void once its inputs change | [`Derived`] |
//! | The same, if more time may decide it | `Retried` |
//! | The same, if it is cheap enough for the UI thread | [`Memo`] |
//! | Something that the user asked to be done, which nothing overtakes | `Tasks` |

mod background;
mod derived;
mod memo;
mod retried;
mod shared;
mod tasks;

pub use background::panic_cause;
pub(super) use background::{Background, limits};
pub use derived::Derived;
pub(super) use derived::Reply;
pub use memo::Memo;
pub(super) use retried::{Retried, Undecidable};
pub use shared::Shared;
pub(super) use tasks::Tasks;
