//! Cutting, copying and pasting in the editor, and the backdrops that go along.

use std::collections::HashMap;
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

pub(super) fn paste(
    editor: &mut Editor,
    backdrops: &mut CopiedBackdrops,
    clipping: Result<Clipping, Problem>,
    out: &mut Outbox,
) {
    let pasted = match clipping.and_then(|clipping| editor.paste(&clipping)) {
        Ok(pasted) => pasted,
        Err(problem) => return out.fail("Couldn't paste", problem),
    };
    let tone = if pasted.loose_ends > 0 { Tone::Warning } else { Tone::Good };
    let status = Status::new(tone, pasted.sentence(editor.draft()));
    out.report(status.clone());
    for (room, file) in pasted.backdrops {
        backdrops.add(editor.saved_id(room), file.into(), status.clone(), out);
    }
}

/// The backdrops that were copied for rooms which aren't saved yet. Undo takes each away with its room.
pub(super) struct CopiedBackdrops {
    scene_path: PathBuf,
    /// By the id that the file is named after.
    copies: HashMap<String, CopiedBackdrop>,
}

struct CopiedBackdrop {
    original: PathBuf,
    is_on_disk: bool,
}

impl CopiedBackdrops {
    pub fn new(scene_path: &Path) -> Self {
        Self { scene_path: scene_path.to_owned(), copies: HashMap::new() }
    }

    /// A saved scene has their rooms.
    pub fn keep_all(&mut self) {
        self.copies.clear();
    }

    /// After undo or redo, removes the files of the rooms that have gone, and copies those of the rooms that are back.
    pub fn follow_rooms(&mut self, editor: &Editor, out: &mut Outbox) {
        let log = editor.unsaved_log();
        for (id, copy) in &mut self.copies {
            let id_now = log.follow(Kind::Room, id);
            let is_in_draft = id_now.is_some_and(|id| editor.draft().find_spot(Kind::Room, &id).is_some());
            let is_wanted = is_in_draft || editor.source().draft.find_spot(Kind::Room, id).is_some();
            if is_wanted == copy.is_on_disk {
                continue;
            }
            copy.is_on_disk = is_wanted;
            let change = if is_wanted { editing::restore_backdrop_copy } else { editing::remove_backdrop_copy };
            let scene_path = self.scene_path.clone();
            let id = id.clone();
            let original = copy.original.clone();
            out.run("The backdrop couldn't follow its room", move || {
                change(&scene_path, &id, &original)?;
                Ok(Outcome::ArtChanged)
            });
        }
    }

    /// `status` is reported once the file is there.
    fn add(&mut self, id: String, original: PathBuf, status: Status, out: &mut Outbox) {
        self.copies.insert(id.clone(), CopiedBackdrop { original: original.clone(), is_on_disk: true });
        let scene_path = self.scene_path.clone();
        out.run("Couldn't copy the backdrop", move || {
            editing::set_backdrop(&scene_path, &id, &original)?;
            Ok(Outcome::Wrote(status, None))
        });
    }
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
