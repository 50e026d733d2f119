//! How a save of the scene can end.

use std::path::{Path, PathBuf};

use super::outcome::{Notice, Outbox, Outcome};
use super::status::{Status, Tone};
use crate::jobs::editing::{Layout, Saving};
use crate::store::disk;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Refusal {
    Reported,
    /// The user has yet to say what to do.
    ReadOnly,
}

pub(super) fn saved_status(path: &Path, layout: Layout) -> Status {
    let saved = format!("Saved {}.", disk::file_name(path));
    match layout {
        Layout::Kept => Status::new(Tone::Good, saved),
        Layout::Rewritten => {
            Status::new(Tone::Warning, format!("{saved} Its layout couldn't be kept, so the whole file was rewritten."))
        }
    }
}

pub(super) fn save_as(saving: Saving, path: PathBuf, out: &mut Outbox) {
    out.run("Couldn't save the scene there", move || {
        let layout = saving.save_as(&path)?;
        let warning = (layout == Layout::Rewritten).then(|| saved_status(&path, layout));
        Ok(Outcome::Notice(Notice::SavedAs(path, warning)))
    });
}
