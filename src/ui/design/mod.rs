//! The look: tokens, the egui style made from them, and the widgets that every panel shares.

mod focus;
mod keyboard;
pub mod modal;
mod reading_order;
mod rows;
pub mod search_list;
mod style;
mod tab_order;
pub mod text;
pub mod tokens;
pub mod widgets;

pub use lucide_icons::Icon;
pub use style::install;
pub use tokens::{Palette, size, space};
