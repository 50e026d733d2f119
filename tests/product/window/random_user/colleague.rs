//! What other people and programs do to the files meanwhile.

use std::fs;

use fastrand::Rng;
use sceneproof::engine::edit::splice;
use sceneproof::engine::scene::Draft;
use sceneproof::store::disk;

use crate::editing::any_op;
use crate::fixture::Fixture;
use crate::screenplay::editor_of;

pub fn change_anything(files: &Fixture, rng: &mut Rng) {
    match rng.u8(..5) {
        0 => {
            let save = fs::read(&files.slot).unwrap_or_default();
            fs::write(files.path(&format!("saves/{}.save.json", rng.u8(..4))), save).unwrap();
        }
        1 => translate(files, rng),
        2 => drop(fs::remove_dir_all(files.beside_scene(".sceneproof/hotel_meridian/layout"))),
        _ => change_scene(files, rng),
    }
}

/// Fills in about half of the German file, if there is one.
pub fn translate(files: &Fixture, rng: &mut Rng) {
    let Ok(text) = fs::read_to_string(files.po("de")) else { return };
    let mut translated = String::new();
    for entry in text.split_inclusive("\n\n") {
        let words = if rng.bool() { "Grüße, \\\"Welt\\\"" } else { "" };
        translated += &entry.replace("msgstr \"\"\n\n", &format!("msgstr \"{words}\"\n\n"));
    }
    disk::write(&files.po("de"), translated.as_bytes()).unwrap();
}

/// Leaves the scene as git does when two branches have given it different titles.
pub fn merge_a_branch(files: &Fixture, rng: &mut Rng) -> Option<()> {
    let text = files.scene_text();
    Draft::parse(&text).ok()?;
    let ours = text.lines().find(|line| line.starts_with("  \"title\":"))?;
    let conflict = format!("<<<<<<< HEAD\n{ours}\n=======\n  \"title\": \"Hotel {}\",\n>>>>>>> topic", rng.u32(..));
    disk::write(&files.scene, text.replacen(ours, &conflict, 1).as_bytes()).ok()
}

/// Edits the file, breaks it, or checks out the first version again.
fn change_scene(files: &Fixture, rng: &mut Rng) {
    let text = files.scene_text();
    let changed = match (Draft::parse(&text), rng.u8(..10)) {
        (Ok(_), 0) => text[..text.floor_char_boundary(rng.usize(..text.len()))].to_owned(),
        (Ok(draft), 3..) => {
            let mut editor = editor_of(&draft);
            editor.apply(any_op(&draft, rng)).ok();
            splice(&text, &draft, editor.draft()).unwrap()
        }
        _ => files.read("first.json"),
    };
    disk::write(&files.scene, changed.as_bytes()).unwrap();
}
