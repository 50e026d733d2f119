//! Cutting, copying and pasting in the editor, and the backdrops that go along.

use std::path::{Path, PathBuf};

use super::outcome::{Outbox, Outcome};
use super::status::{Status, Tone};
use crate::engine::edit::{Clipping, Editor, Spot};
use crate::engine::problem::Problem;
use crate::engine::scene::Kind;
use crate::jobs::editing;
use crate::jobs::undo::Undoable;
use crate::store::disk;
use crate::store::project::Art;

/// All that is selected. A cut is only that once the things are deleted.
pub(super) fn clip(editor: &Editor, art: &Art, is_cut: bool) -> Clipping {
    let draft = editor.draft();
    let spots = editor.all_selected();
    let clipping = if is_cut { draft.cut(&spots) } else { draft.copy(&spots) };
    clipping.with_backdrops(|room| {
        let backdrop = art.backdrop(&editor.saved_id(draft.find_spot(Kind::Room, room)?))?;
        disk::absolute(&backdrop.path).to_str().map(str::to_owned)
    })
}

pub(super) fn paste(scene_path: &Path, editor: &mut Editor, clipping: Result<Clipping, Problem>, out: &mut Outbox) {
    let pasted = match clipping.and_then(|clipping| editor.paste(&clipping)) {
        Ok(pasted) => pasted,
        Err(problem) => return out.fail("Couldn't paste", problem),
    };
    let tone = if pasted.loose_ends > 0 { Tone::Warning } else { Tone::Good };
    let status = Status::new(tone, pasted.sentence(editor.draft()));
    out.report(status.clone());
    if pasted.backdrops.is_empty() {
        return;
    }
    let scene_path = scene_path.to_owned();
    let backdrops: Vec<_> = pasted.backdrops.into_iter().map(|(room, file)| (editor.saved_id(room), file)).collect();
    out.run("Couldn't copy the backdrop", move || {
        for (id, file) in backdrops {
            editing::set_backdrop(&scene_path, &id, file.as_ref())?;
        }
        Ok(Outcome::Wrote(status, None))
    });
}

/// The file goes by the id that the room has on disk, and follows a rename when that is saved.
pub(super) fn set_backdrop(scene_path: &Path, editor: &Editor, room: Spot, image: PathBuf, out: &mut Outbox) {
    let scene_path = scene_path.to_owned();
    let id = editor.saved_id(room);
    out.run("Couldn't set the backdrop", move || {
        let (path, before) = editing::set_backdrop(&scene_path, &id, &image)?;
        let status = Status::new(Tone::Good, format!("The backdrop is now art/{}.", disk::file_name(&path)));
        Ok(Outcome::Wrote(status, Some(Undoable::Backdrop { path, before })))
    });
}
