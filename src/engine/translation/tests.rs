use std::sync::Arc;

use super::*;
use crate::engine::edit::{Editor, Op, SceneText, Spot};
use crate::engine::problem::Code;
use crate::engine::scene::Scene;

const SHED: &str = include_str!("../../../tests/fixtures/shed.json");

fn shed(edits: &[(&str, &str)]) -> Arc<Scene> {
    let mut text = SHED.to_owned();
    for (from, to) in edits {
        assert!(text.contains(from), "{from}");
        text = text.replace(from, to);
    }
    Scene::parse(&text).unwrap()
}

/// Through its text, as between two runs.
fn refreshed(catalog: &Catalog, scene: &Scene) -> Catalog {
    let refreshed = catalog.refreshed(scene, &PageWords::new(), &Language::parse("de").unwrap());
    assert_eq!(Catalog::parse(&refreshed.to_text()).unwrap(), refreshed);
    refreshed
}

/// Each translation and each comment is its entry's key.
fn translated(scene: &Scene) -> Catalog {
    let mut catalog = refreshed(&Catalog::default(), scene);
    for entry in &mut catalog.entries {
        entry.translations = Vec::from_iter(entry.original.key.clone());
        entry.comments = entry.translations.clone();
    }
    catalog
}

/// The translation, after a `?` if it is fuzzy.
fn at(catalog: &Catalog, key: &str) -> String {
    let entry = catalog.entries.iter().find(|it| it.original.key.as_deref() == Some(key) && !it.is_obsolete).unwrap();
    format!("{}{}", if entry.is_fuzzy() { "?" } else { "" }, entry.translations[0])
}

fn after(edits: &[(&str, &str)]) -> Catalog {
    refreshed(&translated(&shed(&[])), &shed(edits))
}

#[test]
fn a_reworded_line_is_stale_until_it_is_changed_back() {
    let reworded = shed(&[("You dig.", "Down you go!")]);
    let before = translated(&shed(&[]));
    let stale = refreshed(&before, &reworded);
    assert_eq!(at(&stale, "hotspot inside/floor text"), "?hotspot inside/floor text");
    assert!(stale.to_text().contains("#| msgid \"You dig.\"\nmsgctxt"));
    for catalog in [&before, &stale] {
        let translation = Translation::of(catalog, &reworded, &PageWords::new());
        assert_eq!((translation.progress.stale, translation.progress.missing), (1, 0));
        assert!(translation.scene(&reworded).unwrap().draft().to_text().contains("Down you go!"));
    }
    assert_eq!(refreshed(&stale, &shed(&[])), before);
}

#[test]
fn a_renamed_line_keeps_its_translation_as_it_is() {
    let catalog = after(&[("\"inside\"", "\"within\""), ("\"floor\"", "\"boards\""), ("\"hint\"", "\"tip\"")]);
    assert_eq!(at(&catalog, "hotspot within/boards text"), "hotspot inside/floor text");
    assert_eq!(at(&catalog, "choice gardener/tip/thanks text"), "choice gardener/hint/thanks text");
    assert!(catalog.entries.iter().all(|entry| !entry.is_fuzzy() && !entry.is_obsolete && entry.comments.len() == 1));
}

#[test]
fn lines_with_one_text_keep_their_own_translations_through_a_rename() {
    let same = [("Thank you.", "Goodbye."), ("I got in.", "Goodbye.")];
    let renames =
        [("\"dialogue\": \"gardener\"", "\"dialogue\": \"pike\""), ("\"gardener\", \"start\"", "\"pike\", \"start\"")];
    let mut catalog = translated(&shed(&same));
    catalog.entries.reverse();
    let catalog = refreshed(&catalog, &shed(&[same, renames].concat()));
    for id in ["hello/boast", "hello/bye", "hint/thanks"] {
        assert_eq!(at(&catalog, &format!("choice pike/{id} text")), format!("choice gardener/{id} text"));
    }
}

#[test]
fn a_line_that_is_renamed_and_reworded_at_once_is_stale() {
    let by_its_label = after(&[("\"floor\"", "\"boards\""), ("You dig.", "Down!")]);
    assert_eq!(at(&by_its_label, "hotspot inside/boards text"), "?hotspot inside/floor text");
    let by_its_words = after(&[("\"ask\"", "\"enquire\""), ("Where is the key?", "So where is the key?")]);
    assert_eq!(at(&by_its_words, "choice gardener/hello/enquire text"), "?choice gardener/hello/ask text");
}

#[test]
fn the_editor_says_where_a_line_went_however_it_was_rewritten() {
    let mut editor = Editor::new(SceneText { text: "".into(), draft: shed(&[]).draft().clone() });
    editor.apply(Op::Rename(Spot::Choice(0, 0, 0), "enquire".into())).unwrap();
    let followed = translated(&shed(&[])).following(&editor.whole_log());
    let catalog = refreshed(&followed, &shed(&[("\"ask\"", "\"enquire\""), ("Where is the key?", "Help!")]));
    assert_eq!(at(&catalog, "choice gardener/hello/enquire text"), "?choice gardener/hello/ask text");
}

#[test]
fn the_translation_of_a_deleted_line_is_kept_and_comes_back_with_it() {
    let without = after(&[("\"boast\", \"text\": \"I got in.\"", "\"shrug\", \"text\": \"Well, well.\"")]);
    assert_eq!(at(&without, "choice gardener/hello/shrug text"), "");
    assert!(without.to_text().contains("#~ msgstr \"choice gardener/hello/boast text\""));
    assert_eq!(refreshed(&without, &shed(&[])), translated(&shed(&[])));
}

#[test]
fn a_speaker_is_translated_once_for_all_their_lines() {
    let scene = shed(&[]);
    let translation = Translation::of(&translated(&scene), &scene, &PageWords::new());
    let shown = translation.scene(&scene).unwrap();
    assert!(translation.progress.is_complete());
    assert!(shown.draft().dialogues[0].nodes.iter().all(|node| node.speaker == "node gardener/hello speaker"));
}

#[test]
fn a_word_of_the_page_must_keep_the_names_of_its_placeholders() {
    let page = PageWords::from([("slot".to_owned(), "Slot {number}".to_owned())]);
    let shown = |translation: &str| {
        let catalog = Catalog::parse(&format!("msgid \"Slot {{number}}\"\nmsgstr \"{translation}\"")).unwrap();
        Translation::of(&catalog, &shed(&[]), &page).page.len()
    };
    assert_eq!([shown("{number}. Platz"), shown("Platz {Nummer}")], [1, 0]);
}

#[test]
fn whatever_a_translator_wrote_survives_a_refresh() {
    let file = r#"# By Jo.
msgid ""
msgstr "Last-Translator: Jo\nContent-Type: text/plain; charset=ASCII\n"

# Twice, by mistake.
#. Ask the author.
#: somewhere:3
#, no-wrap
msgctxt "hotspot inside/floor text"
msgid "You " "dig."
msgstr ""
"Du \"gr\303\244bst\""
".\n"
msgctxt "hotspot inside/floor text"
msgid "You dig."
msgstr "Du buddelst."

msgid "Spade"
msgstr "Spaten"

msgid "One pot"
msgid_plural "Pots"
msgstr[0] "Ein Topf"
msgstr[1] "Töpfe"
# The end.
"#;
    let catalog = refreshed(&Catalog::parse(&file.replace('\n', "\r\n")).unwrap(), &shed(&[]));
    assert_eq!(at(&catalog, "hotspot inside/floor text"), "Du \"gräbst\".\n");
    assert_eq!(at(&catalog, "item spade name"), "Spaten");
    assert_eq!(catalog.header_field("content-type"), Some("text/plain; charset=UTF-8"));
    let text = catalog.to_text();
    for kept in ["By Jo.", ": Jo", "by mistake", "Ask the", "somewhere:3", "no-wrap", "buddelst", "Töpfe", "The end."]
    {
        assert!(text.contains(kept), "{kept}");
    }
    assert_eq!(refreshed(&catalog, &shed(&[])), catalog);
}

#[test]
fn a_broken_file_is_refused_at_its_line() {
    for broken in ["msgstr \"a", "msgstr \"say \"hi\"\"", "msgstr “a”", "msgid \"b\"", "<<<<<<< HEAD", "msgstr \"\\q\""]
    {
        let problem = Catalog::parse(&format!("# Note\nmsgid \"a\"\n{broken}\n")).unwrap_err();
        assert_eq!((problem.code, problem.position.unwrap().line), (Code::BadTranslation, 3), "{broken}");
    }
    assert!(Catalog::parse("msgid \"a\"\n").is_err());
}
