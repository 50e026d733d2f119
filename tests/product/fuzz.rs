//! Damaged input for everything that the project parses or rewrites itself. Each test runs a few hundred seeded cases,
//! or with `FUZZ_SECONDS` for that long from fresh seeds.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::editing::{any_op, layouts};
use crate::fixture::{Fixture, SHED, play, shed};
use crate::screenplay::{SIGNS, editor_of};
use crate::support::wander;
use fastrand::Rng;
use sceneproof::engine::document;
use sceneproof::engine::edit::{Clipping, Editor, SceneText, Sides, Spot, splice};
use sceneproof::engine::export::lines_csv;
use sceneproof::engine::graph::RoomMap;
use sceneproof::engine::import;
use sceneproof::engine::playtest::{MemorySlot, Player, Run, script};
use sceneproof::engine::save::seal::{self, Key};
use sceneproof::engine::save::{self, Save};
use sceneproof::engine::scene::{Draft, sha256_hex};
use sceneproof::engine::screenplay::{self, Splice};
use sceneproof::engine::spelling::{Checker, Dictionary, KnownWords, ListedWord};
use sceneproof::engine::translation::{Catalog, Entry, Language, PageWords, Translation};
use sceneproof::engine::triage::SaveJudge;
use sceneproof::jobs::inspect::{self, repair};
use sceneproof::jobs::merging::Conflict;
use sceneproof::store::project::{Folder, Revisions};
use sceneproof::store::scenes;
use sceneproof::store::slots::{self, Extras, Store};

const TOKENS: [&str; 22] = [
    "\"",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "null",
    "true",
    "-1",
    "1e999",
    "0.5",
    "\u{feff}",
    "\0",
    "é",
    "\r\n",
    " ",
    "\\ud800",
    "\"key\"",
    "undo\n",
    "18446744073709551616",
];

const USUAL_CASES: u64 = 300;

/// Names the seed of a case that panics.
struct Seed(u64);

impl Drop for Seed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}", self.0);
        }
    }
}

fn fuzz(mut case: impl FnMut(&mut Rng)) {
    let mut run = |seed: Seed| case(&mut Rng::with_seed(seed.0));
    let Ok(seconds) = std::env::var("FUZZ_SECONDS") else {
        return (0..USUAL_CASES).map(Seed).for_each(run);
    };
    let end = Instant::now() + Duration::from_secs(seconds.parse().unwrap());
    while Instant::now() < end {
        run(Seed(fastrand::u64(..)));
    }
}

/// Cuts, copies, flips and inserts. Moving whole quoted words keeps much of it well-shaped, so it gets past the parser.
fn damage(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=bytes.len());
        let stretch = at..(at + rng.usize(..24)).min(bytes.len());
        match rng.u8(..8) {
            0 => drop(bytes.drain(stretch)),
            1 => drop(bytes.splice(at..at, bytes[stretch].to_vec())),
            2 => bytes.get_mut(at).into_iter().for_each(|byte| *byte ^= 1 << rng.u8(..8)),
            3 => drop(bytes.splice(at..at, TOKENS[rng.usize(..TOKENS.len())].bytes())),
            _ => {
                let mut words: Vec<&[u8]> = bytes.split(|&byte| byte == b'"').collect();
                let [to, from] = [(); 2].map(|()| (rng.usize(..words.len()) | 1).min(words.len() - 1));
                words[to] = words[from];
                bytes = words.join(&b'"');
            }
        }
    }
    bytes
}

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
fn dialogue_files() {
    let scene = shed();
    let good = screenplay::file::export(scene.draft());
    let (text, record) = good[good.find("@conversation").unwrap()..].split_once("// Leave").unwrap();
    fuzz(|rng| {
        let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
        let [one, other] = [(); 2].map(|()| rng.usize(1..lines.len()));
        lines[one] = lines[other];
        let mut parts = [lines.concat().into_bytes(), format!("\n// {record}").into_bytes()];
        if let Some(part) = parts.get_mut(rng.usize(..3)) {
            *part = damage(part, rng);
        }
        if let Ok(import) =
            sceneproof::engine::import::read(&String::from_utf8_lossy(&parts.concat()), &scene, Vec::new)
        {
            let mut editor = editor_of(scene.draft());
            editor.apply(sceneproof::engine::edit::Op::Several(import.ops)).unwrap();
            editor.draft().validate().unwrap();
        }
    });
}

#[test]
fn scripts() {
    let scene = shed();
    let restore = script::restore_line(&scene, &play(&scene, "click gardener"));
    let good = format!(
        "click pot\nsave\n2\nchoose ask\nundo\nundo\nexpect not item spade\nnew\nload\n{restore}\n1\nlook\n# end\n"
    );
    let follow = |text: &str| {
        let mut run = Run::new(scene.clone());
        let outcome = Player { run: &mut run, slot: &mut MemorySlot::default() }.follow(text, "a.txt".as_ref());
        assert!(Save::of(&scene, run.state()).check(&scene).is_ok());
        outcome
    };
    assert_eq!(follow(&good), Ok(()));
    let mut refused = 0;
    fuzz(|rng| {
        let text = String::from_utf8_lossy(&damage(good.as_bytes(), rng)).into_owned();
        let Err(problem) = follow(&text) else { return };
        // The line that is named is the first to fail.
        let lines_before = problem.position.unwrap().line - 1;
        assert_eq!(follow(&String::from_iter(text.split_inclusive('\n').take(lines_before))), Ok(()), "{text}");
        refused += 1;
    });
    assert!(refused > 100);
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
fn sidecars() {
    let files = Fixture::new();
    let scene = shed();
    let store = Store::default();
    let state = play(&scene, "click pot");
    let extras = Extras { name: Some("Mine".to_owned()), seconds_played: 9, route: Some(vec!["click pot".to_owned()]) };
    store.save(&files.slot, &scene, &state, Some(extras)).unwrap();
    let original = files.read("saves/shed.save.json.meta");
    let hash = sha256_hex(&fs::read(&files.slot).unwrap());
    let mut without_hash = 0;
    fuzz(|rng| {
        let damaged = damage(original.as_bytes(), rng);
        fs::write(files.path("saves/shed.save.json.meta"), &damaged).unwrap();
        assert_eq!(slots::list(&files.path("saves")).unwrap().len(), 1);
        assert_eq!(store.load(&files.slot, &scene).unwrap().state, state);
        if !String::from_utf8_lossy(&damaged).contains(&hash) {
            let opened = store.open(&files.slot).unwrap();
            assert_eq!((opened.route, opened.seconds_played), (None, 0));
            without_hash += 1;
        }
    });
    assert!(without_hash > 10);
}

#[test]
fn sealed_files() {
    let (files, scene) = (Fixture::new(), shed());
    let key = Key::create(&files.path("key")).unwrap();
    let sealed = key.seal(Save::of(&scene, &play(&scene, "")).to_text().as_bytes()).unwrap();
    fuzz(|rng| {
        let damaged = damage(&sealed, rng);
        let loads = seal::plain(&damaged, Some(&key)).is_ok_and(|plain| save::read(&plain, &scene).is_ok());
        assert_eq!(loads, damaged == sealed);

        let key_file = String::from_utf8_lossy(&damage(key.to_text().as_bytes(), rng)).into_owned();
        if Key::parse(&key_file).as_ref() == Some(&key) {
            assert!(key_file.trim().eq_ignore_ascii_case(key.to_text().trim()), "{key_file}");
        }
    });
}

#[test]
fn dragged_boxes_and_regions() {
    let files = Fixture::new();
    let folder = Folder::of_game(&files.scene, "shed").unwrap();
    let rooms = shed().draft().rooms.clone();
    let originals = [
        ("layout", r#"{"version": 1, "id": "inside", "x": 2147483640, "y": -36}"#),
        ("regions", r#"{"version": 1, "room": "yard", "region": "Garden"}"#),
    ];
    let mut refused = 0;
    fuzz(|rng| {
        for (name, text) in originals {
            fs::create_dir_all(folder.path().join(name)).unwrap();
            let bytes = if rng.bool() { damage(text.as_bytes(), rng) } else { text.into() };
            fs::write(folder.path().join(name).join("a.json"), bytes).unwrap();
        }
        let mut problems = Vec::new();
        let mut arrangement = folder.arrangement(&mut problems);
        assert_eq!(arrangement.pins.len() + arrangement.regions.len() + problems.len(), 2);
        refused += problems.len();
        // Beside the other room, wherever that is, so that the way between them is short.
        arrangement.pins.insert("yard".into(), arrangement.pins.get("inside").copied().unwrap_or_default());
        let boxes = RoomMap::of(rooms.clone(), "yard", &arrangement, None).layout.boxes.clone();
        assert!(!boxes[0].overlaps(boxes[1]));
    });
    assert!(refused > 50);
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
fn loading_and_migration() {
    let old = shed();
    fuzz(|rng| {
        let mut editor = Editor::new(SceneText { text: "".into(), draft: old.draft().clone() });
        (0..rng.usize(..3)).for_each(|_| drop(editor.apply(any_op(editor.draft(), rng))));
        let damaged = scenes::read(&damage(SHED.as_bytes(), rng), "game.json".as_ref()).map(|file| file.scene);
        let new = damaged.or_else(|_| editor.draft().validate()).unwrap_or_else(|_| old.clone());
        let revisions = Revisions::default();
        revisions.set_at_hand(Vec::from_iter(rng.bool().then(|| old.clone())));
        let judge = SaveJudge::new(new.clone(), Arc::new(revisions), Arc::default());

        let save = Save::of(&old, &wander(&old, rng.usize(..9), rng)).to_text().into_bytes();
        let source = sceneproof::store::sources::Source::in_memory(
            "a.json".as_ref(),
            &if rng.bool() { damage(&save, rng) } else { save },
        );
        let ticket = inspect::inspect(&judge, &source, &judge.limits, |_| {});
        let verdict = &ticket.sent.verdict;
        assert!(ticket.seen.is_some() || verdict.state.is_none());
        assert!(verdict.is_safe || !verdict.problems.is_empty());
        for state in verdict.state.iter().chain(ticket.alternatives().iter().map(|repair| &repair.state)) {
            assert_eq!(save::read(&repair::save_file(&judge, state, false).unwrap(), &new).unwrap().state, *state);
        }
        assert!(!judge.history.patch_verdict(&old, &judge.limits).sentence().is_empty());
    });
}

#[test]
fn tables() {
    let scene = shed();
    let good = lines_csv(&scene).replace("You dig.", "\"You delve, \"\"deep\"\".\"");
    fuzz(|rng| {
        let text = String::from_utf8_lossy(&damage(good.as_bytes(), rng)).into_owned();
        let Ok(import) = import::read(&text, &scene, || vec![scene.clone()]) else { return };
        let mut editor = Editor::new(SceneText { text: "".into(), draft: scene.draft().clone() });
        for op in import.ops.into_iter().chain(import.clashes.into_iter().map(|clash| clash.op)) {
            editor.apply(op).unwrap();
        }
        assert!(editor.draft().validate().is_ok());
    });
}

#[test]
fn translations() {
    let scene = shed();
    let page = PageWords::new();
    let language = Language::parse("de").unwrap();
    let good = include_bytes!("../fixtures/stored-1/translations/de.po");
    fuzz(|rng| {
        let Ok(catalog) = Catalog::parse(&String::from_utf8_lossy(&damage(good, rng))) else { return };
        assert!(Translation::of(&catalog, &scene, &page).scene(&scene).is_ok());
        let refreshed = catalog.refreshed(&scene, &page, &language);
        let written = Catalog::parse(&refreshed.to_text()).unwrap();
        for translation in catalog.entries.iter().filter_map(|entry| entry.translation()) {
            let first_line = translation.lines().next().unwrap_or_default().trim();
            let has_it =
                |entry: &Entry| entry.translations.iter().chain(&entry.comments).any(|it| it.contains(first_line));
            assert!(written.entries.iter().any(has_it), "{translation}");
        }
    });
}
