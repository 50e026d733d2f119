//! The one canvas, on which the map, a dialogue and the puzzle chart are shown.
//!
//! Give a [`Canvas`] a layout, and a [`Content`] that says what its boxes and links are. It draws them in as much detail
//! as the zoom allows, and reports a [`Gesture`].
//!
//! A colour means one thing on all of them: blue is what is selected or searched for, and red, amber and green are the
//! tones of findings. Everything else is told by shape.

mod areas;
mod boxes;
mod canvas;
mod content;
mod dragging;
mod frame;
mod keyboard;
mod landmarks;
mod links;
mod selection;
mod tools;

pub use canvas::Canvas;
pub use content::{Content, Emphasis, Gesture, LinkLook, Look, Options, Part, Target};
pub use tools::legend;
