//! Spelling and merging, in a 1,000-room game.

use std::path::Path;

use sceneproof::engine::edit::{Base, Editor, Field, FileMerge, Op, SceneText, Spot, splice};
use sceneproof::engine::scene::Draft;
use sceneproof::jobs::spelling::{self, Dictionaries, WordList};

use crate::measure::{report, scene_text, time};
use crate::support::Adventure;

const LINES_IN_VIEW: usize = 60;

pub fn run(seed: u64) {
    let text = scene_text(&Adventure::new(1000, seed).draft());
    let base = SceneText { draft: Draft::parse(&text).unwrap(), text: text.into() };
    spell(&base.draft);
    let reworded = edited(&base, Op::SetText(Spot::Room(5), Field::Description, "Reworded.".into()));
    for (what, op) in [
        ("merging two rewordings", Op::SetText(Spot::Room(9), Field::Description, "Theirs.".into())),
        ("merging with a clash", Op::SetText(Spot::Room(5), Field::Description, "Theirs.".into())),
        ("merging across a rename", Op::Rename(Spot::Room(5), "renamed".into())),
    ] {
        let theirs = edited(&base, op);
        report(what, time(|| FileMerge::new(Base::Known(base.clone()), reworded.clone(), theirs).marked()), "");
    }
}

fn spell(draft: &Draft) {
    let folder = tempfile::tempdir().unwrap();
    let read = |folder: &Path| Dictionaries::beside(&folder.join("game.json"));
    report("reading the English dictionary", time(|| read(folder.path())), "off the UI thread");
    let dictionaries = read(folder.path());
    let check = || spelling::check(draft, &dictionaries, &WordList::default(), || false).unwrap();
    report("checking the whole game", time(check), "off the UI thread");

    let checker = check().survey.checker;
    let screen =
        "The ferryman says that teh lantern went out at midnight, and nobody beleived him.\n".repeat(LINES_IN_VIEW);
    report("underlining a screen of text", time(|| checker.misspelt(&screen).count()), "in each frame");
    report("suggestions for a word", time(|| checker.suggestions("beleived")), "off the UI thread");
}

fn edited(base: &SceneText, op: Op) -> SceneText {
    let mut editor = Editor::new(base.clone());
    editor.apply(op).unwrap();
    let text = splice(&base.text, &base.draft, editor.draft()).unwrap();
    SceneText { draft: Draft::parse(&text).unwrap(), text: text.into() }
}
