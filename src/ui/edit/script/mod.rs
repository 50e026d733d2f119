//! A conversation as text: the view, and what its keys do.

mod buffer;
mod indenting;
mod keys;
mod layout;
mod options;
mod remarks;
mod view;

pub use view::Script;
