//! Files that leave the studio and come back: tables, conversations, translations and the support zip.

use std::fs;
use std::sync::Arc;

use sceneproof::engine::edit::Op;
use sceneproof::engine::export::lines_csv;
use sceneproof::engine::import::{self, Import};
use sceneproof::engine::scene::Scene;
use sceneproof::engine::screenplay;
use sceneproof::engine::translation::{Catalog, Entry, Language, PageWords, Translation};
use sceneproof::store::disk;
use sceneproof::store::project::support;

use super::{assert_is_placed, damage, damage_text, fuzz};
use crate::fixture::{Fixture, shed};
use crate::screenplay::editor_of;
use crate::stored::{stored, stored_text};

/// The scene with all that the text asks for, or `None` if the text is refused.
fn imported(text: &str, scene: &Arc<Scene>) -> Option<Arc<Scene>> {
    let read = import::read(text, scene, || vec![scene.clone()]);
    let Import { mut ops, clashes, left_out, .. } = read.inspect_err(assert_is_placed).ok()?;
    left_out.iter().for_each(assert_is_placed);
    ops.extend(clashes.into_iter().map(|clash| clash.op));
    let mut editor = editor_of(scene.draft());
    editor.apply(Op::Several(ops)).unwrap();
    Some(editor.draft().validate().unwrap())
}

/// Returns whether the text changes the scene.
fn check_import(text: &str, scene: &Arc<Scene>) -> bool {
    let Some(once) = imported(text, scene) else { return false };
    assert_eq!(imported(text, &once).unwrap().draft(), once.draft(), "a second import changes nothing:\n{text}");
    once.fingerprint() != scene.fingerprint()
}

#[test]
fn tables() {
    let scene = shed();
    let good = lines_csv(&scene).replace("You dig.", "\"You delve, \"\"deep\"\".\"");
    let mut changed = 0;
    fuzz(|rng| changed += usize::from(check_import(&damage_text(&good, rng), &scene)));
    assert!(changed > 10);
}

#[test]
fn dialogue_files() {
    let scene = shed();
    let good = screenplay::file::export(scene.draft());
    let (text, record) = good[good.find("@conversation").unwrap()..].split_once("// Leave").unwrap();
    let mut changed = 0;
    fuzz(|rng| {
        let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
        let [one, other] = [(); 2].map(|()| rng.usize(1..lines.len()));
        lines[one] = lines[other];
        let mut parts = [lines.concat(), format!("\n// {record}")];
        if let Some(part) = parts.get_mut(rng.usize(..3)) {
            *part = damage_text(part, rng);
        }
        changed += usize::from(check_import(&parts.concat(), &scene));
    });
    assert!(changed > 10);
}

#[test]
fn lines_that_were_moved_to_a_new_conversation_keep_their_ids_in_a_second_import() {
    let scene = shed();
    let good = screenplay::file::export(scene.draft());
    let heading = good.lines().find(|line| line.starts_with("@conversation")).unwrap();
    assert!(check_import(&good.replace(heading, "@conversation other"), &scene));
}

#[test]
fn lines_with_the_same_words_and_no_record_keep_their_ids_in_a_second_import() {
    let text = "@conversation gardener\nGardener: Well?\n    * Bye.\nGardener: Well?\n";
    assert!(check_import(text, &shed()));
}

#[test]
fn translations() {
    let scene = shed();
    let page = PageWords::new();
    let language = Language::parse("de").unwrap();
    let good = stored_text("translations/de.po");
    fuzz(|rng| {
        let Ok(catalog) = Catalog::parse(&damage_text(&good, rng)).inspect_err(assert_is_placed) else { return };
        assert!(Translation::of(&catalog, &scene, &page).scene(&scene).is_ok());
        let refreshed = catalog.refreshed(&scene, &page, &language);
        let written = Catalog::parse(&refreshed.to_text()).unwrap();
        assert_eq!(written.refreshed(&scene, &page, &language).to_text(), written.to_text(), "it is up to date");
        for translation in catalog.entries.iter().filter_map(|entry| entry.translation()) {
            let first_line = translation.lines().next().unwrap_or_default().trim();
            let has_it =
                |entry: &Entry| entry.translations.iter().chain(&entry.comments).any(|it| it.contains(first_line));
            assert!(written.entries.iter().any(has_it), "{translation}");
        }
    });
}

#[test]
fn support_zips() {
    let files = Fixture::new();
    let good = fs::read(stored("support.zip")).unwrap();
    let whole = files.path("whole");
    support::unpack(&stored("support.zip"), &whole).unwrap();
    let contents = Vec::from_iter(
        disk::walk(&whole).chain(disk::walk(&whole.join(".sceneproof"))).map(|file| fs::read(file.unwrap()).unwrap()),
    );
    let zip = files.path("support.zip");
    let folder = files.path("unpacked");
    let mut refused = 0;
    fuzz(|rng| {
        fs::write(&zip, damage(&good, rng)).unwrap();
        fs::create_dir_all(folder.join(".sceneproof")).unwrap();
        if let Err(problem) = support::unpack(&zip, &folder) {
            assert!(problem.file.as_ref().unwrap().starts_with(files.root.path()), "{problem:?}");
            refused += 1;
        }
        for file in disk::walk(&folder).chain(disk::walk(&folder.join(".sceneproof"))) {
            assert!(contents.contains(&fs::read(file.unwrap()).unwrap()), "a changed file was unpacked");
        }
        fs::remove_dir_all(&folder).unwrap();
    });
    assert!(refused > 10);
}
