//! How work leaves the UI thread, and how its results come back.

mod inbox;
mod spread;
mod worker;

pub use inbox::{Inbox, Poster, Wake};
pub use spread::{cores, spread};
pub use worker::Worker;
