//! What must hold, whatever the user has done.

use sceneproof::engine::edit::Editor;
use sceneproof::engine::proof::{Judge, Limits, Progress};
use sceneproof::engine::scene::Draft;
use sceneproof::engine::triage::Status;
use sceneproof::jobs::project::{self, Options};
use sceneproof::store::project::{Folder, TranslationFile};
use sceneproof::workbench::Place;

use crate::fixture::Fixture;
use crate::window::Window;

/// Once all is quiet, each answer must be what a fresh look gives.
pub fn check(window: &mut Window, files: &Fixture) {
    window.settle();
    window.until("the file is taken in", |window| {
        let Ok(on_disk) = Draft::parse(&files.scene_text()) else { return true };
        window.game().editor().is_some_and(|editor| on_disk == editor.source().draft || !editor.clashes().is_empty())
    });
    window.settle();
    check_what_was_written(files);
    check_what_follows_the_files(window, files);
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
        // An opened save is judged in the release that its player runs.
        if row.place == Place::Opened && verdict.state.is_none() {
            continue;
        }
        let is_playable = matches!(verdict.status, Status::Current | Status::Migratable);
        let expected = is_playable.then(|| judge.progress(verdict.state.as_ref().unwrap(), &limits));
        assert_eq!(verdict.progress, expected);
    }
}

/// Nobody else damages these files, so each one must open.
fn check_what_was_written(files: &Fixture) {
    let Ok(draft) = Draft::parse(&files.scene_text()) else { return };
    let Some(folder) = Folder::of_game(&files.scene, &draft.game_id) else { return };
    let mut problems = folder.damage();
    folder.arrangement(&mut problems);
    folder.listed_words(&mut problems);
    problems.extend(TranslationFile::beside(&files.scene).iter().filter_map(|file| file.read().err()));
    assert_eq!(problems, []);
}

/// With nothing unsaved, the window and the command line go by the same files.
fn check_what_follows_the_files(window: &mut Window, files: &Fixture) {
    let Ok(open) = project::open(&files.scene, &Options::default(), &files.home()) else { return };
    if window.game().is_dirty() || window.game().editor().is_none_or(|editor| !editor.clashes().is_empty()) {
        return;
    }
    let history = &open.judge.history;
    let arrangement = open.folder.arrangement(&mut Vec::new());
    window.until("the map is as it is stored", |window| **window.game().graphs.arranging.shown() == arrangement);
    window
        .until("the rules are as stored", |window| window.game().decisions().rules == history.project.decisions.rules);
    window.settle();
    for judged in window.game().patching.releases.gated() {
        let old = history.revision(&judged.release.fingerprint).unwrap();
        let fresh = history.patch_verdict(&old, &open.judge.limits);
        assert_eq!(judged.old_saves(), fresh.old_saves(), "{}: {}", judged.release.name, fresh.sentence());
    }
}

/// Whatever was unsaved is still there, merged with the file or waiting to be.
pub fn check_after_a_kill(mut window: Window, files: &Fixture) {
    check(&mut window, files);
    let Some(editor) = window.game().editor() else { return };
    let work = unsaved_work(editor);
    let is_readable = window.game().editing.can_fix_problems() && Draft::parse(&files.scene_text()).is_ok();
    drop(window);
    if is_readable {
        assert_eq!(unsaved_work(Window::open(files).game().editor().unwrap()), work);
    }
}

/// The draft, and the text of each conversation that is half typed.
fn unsaved_work(editor: &Editor) -> (Draft, Vec<String>) {
    let texts = editor.half_typed().into_iter().map(|dialogue| editor.text_of(dialogue).unwrap().0.text().to_owned());
    (editor.draft().clone(), texts.collect())
}
