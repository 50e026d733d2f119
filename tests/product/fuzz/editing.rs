//! What the editor takes in: keys, the clipboard, the scene's own file, unsaved edits, dictionaries and pictures.

use std::fs;
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, Rgb, RgbImage};
use sceneproof::engine::document;
use sceneproof::engine::edit::{Clipping, Editor, SceneText, Sides, Spot, splice};
use sceneproof::engine::scene::Draft;
use sceneproof::engine::screenplay::{self, Splice};
use sceneproof::engine::spelling::{Checker, Dictionary, KnownWords, ListedWord};
use sceneproof::jobs::editing::{Recovery, set_backdrop};
use sceneproof::jobs::merging::Conflict;
use sceneproof::store::images;

use super::{assert_is_placed_in, damage, fuzz};
use crate::editing::{any_op, layouts};
use crate::fixture::{Fixture, SHED, shed};
use crate::screenplay::{SIGNS, editor_of};
use crate::stored::stored;

#[test]
fn typed_conversations() {
    let scene = shed();
    let phrases = ["\n    * Yes.", "\n        Boy: No.", "\n-> back", "\n== a\n", " -> a", " {set asked}", "    "];
    fuzz(|rng| {
        let mut editor = editor_of(scene.draft());
        let mut clipboard = String::new();
        for _ in 0..rng.usize(1..30) {
            let (sheet, names) = editor.text_of(0).unwrap();
            let mut text = sheet.text().to_owned();
            let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at).chain([text.len()]));
            let is_anywhere = rng.u8(..4) == 0;
            let mut place = || match is_anywhere {
                true => text.floor_char_boundary(rng.usize(..=text.len())),
                false => line_ends[rng.usize(..line_ends.len())],
            };
            let mut ends = [place(), place()];
            ends.sort_unstable();
            let [at, end] = ends;
            let line_start = text[..at].rfind('\n').map_or(0, |at| at + 1);
            screenplay::complete(&text[line_start..at], at - line_start, sheet.outline(), &names, editor.draft());
            let splice = match rng.u8(..8) {
                0 => Splice::Delete(at..end),
                1 => Splice::Cut(at..end),
                2 => Splice::Insert(at, clipboard.clone()),
                3 => Splice::Insert(at, SIGNS[rng.usize(..SIGNS.len())].into()),
                _ => Splice::Insert(at, phrases[rng.usize(..phrases.len())].into()),
            };
            match &splice {
                Splice::Insert(at, typed) => text.insert_str(*at, typed),
                Splice::Delete(bytes) => text.replace_range(bytes.clone(), ""),
                Splice::Cut(bytes) => clipboard = text.drain(bytes.clone()).collect(),
            }
            editor.end_gesture();
            editor.write(0, &[splice], rng.usize(..8));
            assert_eq!(editor.text_of(0).unwrap().0.text(), text);
            editor.draft().validate().unwrap();
            if !editor.half_typed().is_empty() && rng.bool() {
                editor.undo();
            }
        }
    });
}

#[test]
fn clippings() {
    let draft = Draft::parse(SHED).unwrap();
    let clipped = |spot| draft.cut(&[spot]).to_text();
    let texts = [Spot::Room(0), Spot::Hotspot(0, 2), Spot::Node(0, 0), Spot::Choice(0, 0, 0)].map(clipped);
    let mut pasted = 0;
    fuzz(|rng| {
        let damaged = damage(texts[rng.usize(..texts.len())].as_bytes(), rng);
        let Ok(clipping) = Clipping::parse(&String::from_utf8_lossy(&damaged)) else { return };
        let mut editor = Editor::new(SceneText { text: SHED.into(), draft: draft.clone() });
        editor.select(rng.choice(draft.spots_in(Spot::Game)).unwrap());
        pasted += usize::from(editor.paste(&clipping).is_ok());
        editor.undo();
        assert_eq!(*editor.draft(), draft);
    });
    assert!(pasted > 10);
}

#[test]
fn the_layout_keeping_editor() {
    let layouts = layouts();
    let mut well_shaped = 0;
    fuzz(|rng| {
        let Ok(text) = String::from_utf8(damage(layouts[rng.usize(..layouts.len())].as_bytes(), rng)) else { return };
        let Some(draft) = Draft::parse(&text).ok().filter(|draft| Draft::parse(&draft.to_text()).as_ref() == Ok(draft))
        else {
            return;
        };
        well_shaped += 1;
        assert_eq!(splice(&text, &draft, &draft).as_ref(), Some(&text));
        let [ours, theirs] = [(); 2].map(|()| {
            let mut editor = Editor::new(SceneText { text: "".into(), draft: draft.clone() });
            (0..rng.usize(..5)).for_each(|_| drop(editor.apply(any_op(editor.draft(), rng))));
            editor.draft().clone()
        });
        for edited in
            [sceneproof::engine::edit::merge(&draft, &ours, &theirs, |_| sceneproof::engine::edit::Keep::Ours).0, ours]
        {
            let spliced = splice(&text, &draft, &edited).unwrap_or_else(|| panic!("the layout was lost: {text}"));
            assert!(spliced.starts_with('\n') == text.starts_with('\n'), "{text}\n{spliced}");
        }
    });
    assert!(well_shaped > 10);
}

#[test]
fn conflict_markers() {
    let side = |label: &str| crate::merging::with_hotspot(label).replace("The Shed", label);
    let files = Fixture::with_branches(SHED, &side("Cat"), &side("Dog"));
    files.git("config merge.conflictStyle diff3");
    assert!(!files.merge_topic());
    let conflicted = files.scene_text();
    let alone = Fixture::new();
    let mut merged = 0;
    fuzz(|rng| {
        let damaged = damage(conflicted.as_bytes(), rng);
        fs::write(&alone.scene, &damaged).unwrap();
        let Ok(Some(conflict)) = Conflict::open(&alone.scene) else { return };
        merged += 1;
        let marked = conflict.merge.marked();
        let ours = Sides::read(&marked.text).unwrap().map_or(marked.text.to_string(), |sides| sides.ours);
        assert_eq!(Draft::parse(&ours), Ok(marked.draft));
    });
    assert!(merged > 10);
}

#[test]
fn dictionaries_and_listed_words() {
    let affixes =
        "SET UTF-8\nTRY abc\nREP 1\nREP f ph\nCOMPOUNDRULE 1\nCOMPOUNDRULE A*B\nSFX A Y 1\nSFX A y ies [^aeiou]y\n";
    let mut usable = 0;
    fuzz(|rng| {
        let mut files = [affixes, "3\nferry/A\ncafé/B\nkey\n"].map(|text| text.as_bytes().to_vec());
        let damaged = rng.usize(..files.len());
        files[damaged] = damage(&files[damaged], rng);
        let Ok(dictionary) = Dictionary::parse("test", &files[0], &files[1]) else { return };
        usable += 1;
        let listed = String::from_utf8_lossy(&damage(br#"{"version": 1, "word": "Tobble's"}"#, rng)).into_owned();
        let mut known = KnownWords::default();
        if let Ok(listed) = document::parse::<ListedWord>(&listed) {
            known.insert(&listed.word);
            assert!(known.has(&listed.word));
        }
        let checker = Checker::new(vec![Arc::new(dictionary)], known);
        let text = String::from_utf8_lossy(&damage("The ferries’ café: Toble's keys.".as_bytes(), rng)).into_owned();
        for word in checker.misspelt(&text) {
            assert!(checker.suggestions(&text[word]).len() <= 5);
        }
    });
    assert!(usable > 10);
}

#[test]
fn unsaved_edits() {
    let files = Fixture::new();
    let path = files.path("unsaved-1.json");
    let originals =
        ["unsaved.json", "unsaved-text.json", "edited/unsaved.json"].map(|it| fs::read(stored(it)).unwrap());
    let mut recovered = 0;
    fuzz(|rng| {
        fs::write(&path, damage(&originals[rng.usize(..originals.len())], rng)).unwrap();
        let Recovery { base, draft, log, manuscripts, .. } = match Recovery::load(&path) {
            Ok(recovery) => recovery.unwrap(),
            Err(problem) => return assert_is_placed_in(&problem, &path),
        };
        recovered += 1;
        let mut editor = editor_of(&base);
        editor.recover(base.clone(), draft.clone(), log, manuscripts);
        assert_eq!(*editor.draft(), draft);
        if let Some((sheet, _)) = editor.text_of(0) {
            editor.write(0, &[Splice::Insert(sheet.text().len(), ": Done.\n".into())], 0);
            assert!(editor.text_of(0).unwrap().0.text().contains("Done."));
        }
        editor.revert();
        assert_eq!(*editor.draft(), base);
    });
    assert!(recovered > 10);
}

#[test]
fn backdrops() {
    let files = Fixture::new();
    let picture = RgbImage::from_fn(16, 9, |x, y| Rgb([x as u8 * 16, y as u8 * 28, 0]));
    let originals = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].map(|format| {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    });
    let picked = files.path("picture");
    let art = files.beside_scene("art");
    let mut taken = 0;
    fuzz(|rng| {
        fs::write(&picked, damage(&originals[rng.usize(..originals.len())], rng)).unwrap();
        match set_backdrop(&files.scene, "yard", &picked) {
            Ok((path, _)) => {
                images::decode_png(&fs::read(path).unwrap()).unwrap();
                fs::remove_dir_all(&art).unwrap();
                taken += 1;
            }
            Err(problem) => assert!(problem.file.as_ref() == Some(&picked) && !art.exists(), "{problem:?}"),
        }
    });
    assert!(taken > 10);
}
