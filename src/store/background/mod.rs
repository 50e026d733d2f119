//! How work leaves the UI thread, and how its results come back.

mod inbox;
mod spread;
mod worker;

pub use inbox::{Inbox, Poster, Wake};
pub use spread::{cores, run_on_threads, spread};
pub use worker::{Worker, drop_in_background};
