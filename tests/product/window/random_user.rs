//! A seeded user who clicks, types, drags and undoes anywhere while the files change underneath.
//! `ACTIONS=100000` runs the long version, and `SEED` picks another user.

use std::fs;

use crate::editing::any_op;
use crate::fixture::Fixture;
use egui::accesskit::Action;
use egui::{Key, Modifiers, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;
use sceneproof::engine::edit::{Editor, SceneText, Spot, splice};
use sceneproof::engine::proof::{Judge, Limits, Progress};
use sceneproof::engine::scene::Draft;
use sceneproof::engine::triage::Status;

use super::Window;

const KEYS: [Key; 16] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::F5,
    Key::F9,
    Key::F6,
    Key::F7,
    Key::N,
    Key::D,
    Key::E,
    Key::Escape,
    Key::Enter,
    Key::Tab,
    Key::Delete,
    Key::ArrowDown,
    Key::Backspace,
];
const COMMANDS: [Key; 14] = [
    Key::Num1,
    Key::Num2,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Z,
    Key::Y,
    Key::S,
    Key::K,
    Key::D,
    Key::R,
    Key::T,
    Key::Period,
];
/// What would leave the game, or the temporary folder, or make everything too large to reach.
const AVOIDED: [&str; 4] = ["Start page", "Quit", "Zoom", "Open"];

fn act(window: &mut Window, files: &Fixture, rng: &mut Rng) {
    let mut point = || pos2(rng.f32() * 1280.0, 40.0 + rng.f32() * 680.0);
    let (from, to) = (point(), point());
    match rng.u8(..106) {
        100 => window.harness.event([egui::Event::Cut, egui::Event::Copy][rng.usize(..2)].clone()),
        101..104 => paste_something(window, rng),
        104 => window.harness.key_press_modifiers(Modifiers::SHIFT, Key::F10),
        105 => window.harness.key_press_modifiers(Modifiers::COMMAND, [Key::A, Key::M][rng.usize(..2)]),
        0..50 => {
            let is_fair = |node: &egui_kittest::Node<'_>| {
                let node = node.accesskit_node();
                node.data().supports_action(Action::Click)
                    && !AVOIDED.iter().any(|it| node.label().unwrap_or_default().contains(it))
            };
            rng.choice(window.harness.query_all_by(|_| true).filter(is_fair).collect::<Vec<_>>())
                .iter()
                .for_each(|node| node.click());
        }
        66..68 => {
            window.harness.key_press_modifiers([Modifiers::ALT, Modifiers::SHIFT][rng.usize(..2)], Key::ArrowRight)
        }
        50..66 => window.harness.key_press(KEYS[rng.usize(..KEYS.len())]),
        68..84 => window.harness.key_press_modifiers(Modifiers::COMMAND, COMMANDS[rng.usize(..COMMANDS.len())]),
        84..92 => window
            .harness
            .event(egui::Event::Text(["a", "Ж é", " ", "x_1", "\"", "=1", "* A", " {set "][rng.usize(..8)].to_owned())),
        92..97 => window.drag(from, to),
        97 => fs::write(
            files.path(&format!("saves/{}.save.json", rng.u8(..4))),
            &fs::read(&files.slot).unwrap_or_default()[..],
        )
        .unwrap(),
        _ => change_scene(files, rng),
    }
    window.harness.step();
    // A typed path could lead anywhere.
    while window.shows("Type or paste its path.") {
        window.press(&[Key::Escape]);
    }
}

fn paste_something(window: &mut Window, rng: &mut Rng) {
    let Some(draft) = window.game().editor().map(Editor::draft) else { return };
    let text = draft.cut(&Vec::from_iter(rng.choice(draft.spots_in(Spot::Game)))).to_text();
    // In a field, it would only be a long text.
    if !window.harness.ctx.text_edit_focused() {
        window.harness.event(egui::Event::Paste(text));
    }
}

/// Someone else edits the file, breaks it, or checks out the first version again.
fn change_scene(files: &Fixture, rng: &mut Rng) {
    let text = fs::read_to_string(&files.scene).unwrap();
    let changed = match (Draft::parse(&text), rng.u8(..10)) {
        (Ok(_), 0) => text[..text.floor_char_boundary(rng.usize(..text.len()))].to_owned(),
        (Ok(draft), 3..) => {
            let mut editor = Editor::new(SceneText { text: "".into(), draft: draft.clone() });
            editor.apply(any_op(&draft, rng)).ok();
            splice(&text, &draft, editor.draft()).unwrap()
        }
        _ => files.read("first.json"),
    };
    sceneproof::store::disk::write(&files.scene, changed.as_bytes()).unwrap();
}

/// Once all is quiet, each answer must be what a fresh look gives.
fn check_answers(window: &mut Window, files: &Fixture) {
    let on_disk = Draft::parse(&fs::read_to_string(&files.scene).unwrap_or_default());
    window.until("the file is taken in", |window| {
        let (game, now) = (window.game(), Draft::parse(&fs::read_to_string(&files.scene).unwrap()));
        let has_it = |editor: &Editor| now.is_ok_and(|it| it == editor.source().draft) || !editor.clashes().is_empty();
        !game.is_busy() && (on_disk.is_err() || game.editor().is_some_and(has_it))
    });
    window.settle();
    let game = window.game();
    // It was closed, and opened again while its file was broken.
    let Some(run) = game.run() else { return assert!(!game.editing.problems().is_empty()) };
    if let Ok(scene) = game.editor().unwrap().draft().validate() {
        assert_eq!(scene.fingerprint(), run.scene().fingerprint());
    }
    // The user has left no ending winning, so nothing may be claimed about winning.
    if game.goal_trouble().is_some() {
        assert_eq!(game.light.progress(), Some(Progress::Undecided));
        return assert!(game.proving.proved().is_none());
    }
    let limits = Limits::default();
    let judge = std::sync::Arc::new(Judge::new(run.scene().clone(), game.decisions().goals(run.scene())).unwrap());
    assert_eq!(game.light.progress(), Some(judge.progress(run.state(), &limits)));
    let proved = game.proving.proved().expect("the proof has appeared");
    assert!(!proved.is_running);
    assert_eq!(proved.report.verdict, judge.prove(&limits, &|_| ()).report().verdict);
    assert!(game.playthroughs.results().is_some());
    for row in &game.saves.table().rows {
        let verdict = game.saves.verdict(row).expect("every save has a verdict");
        let is_playable = matches!(verdict.status, Status::Current | Status::Migratable);
        let expected = is_playable.then(|| judge.progress(verdict.state.as_ref().unwrap(), &limits));
        assert_eq!(verdict.progress, expected);
    }
}

#[test]
fn a_random_user_meets_no_panic_no_lost_work_and_no_stale_answer() {
    let number = |name: &str, usual: u64| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (actions, mut rng) = (number("ACTIONS", 400), Rng::with_seed(number("SEED", 1)));
    for round in 0..actions.div_ceil(2000) {
        let files = Fixture::hotel();
        fs::copy(&files.scene, files.path("first.json")).unwrap();
        let mut window = Window::open(&files);
        for action in 1..=(actions - round * 2000).min(2000) {
            act(&mut window, &files, &mut rng);
            if window.app().workbench().game().is_none() {
                window = Window::open(&files);
            }
            if action % 200 == 0 {
                check_answers(&mut window, &files);
            }
        }
        // As after a kill: whatever was unsaved is still there, merged with the file or waiting to be.
        let Some(editor) = window.game().editor() else { continue };
        let (draft, is_readable) = (
            editor.draft().clone(),
            window.game().editing.can_fix_problems()
                && Draft::parse(&fs::read_to_string(&files.scene).unwrap()).is_ok(),
        );
        drop(window);
        assert!(!is_readable || *Window::open(&files).game().editor().unwrap().draft() == draft, "round {round}");
    }
}
