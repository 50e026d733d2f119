//! PO files on the command line, and in the published page.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::fixture::{Fixture, shed};

impl Fixture {
    pub fn po(&self, language: &str) -> PathBuf {
        self.scene.with_file_name(format!("translations/{language}.po"))
    }

    pub fn po_text(&self, language: &str) -> String {
        fs::read_to_string(self.po(language)).unwrap()
    }

    /// Fills in the entries that have these texts, as a translator would.
    pub fn translate(&self, language: &str, translations: &[(&str, &str)]) {
        assert_eq!(self.run(&format!("translate SCENE {language}")).exit, 0);
        let mut text = self.po_text(language);
        for (original, translation) in translations {
            let blank = format!("msgid \"{original}\"\nmsgstr \"\"");
            assert!(text.contains(&blank), "{original}");
            text = text.replace(&blank, &format!("msgid \"{original}\"\nmsgstr \"{translation}\""));
        }
        fs::write(self.po(language), text).unwrap();
    }
}

#[test]
fn a_new_file_has_what_a_player_can_see_and_costs_no_save() {
    let files = Fixture::new();
    files.translate("de", &[]);
    let text = files.po_text("de");
    for expected in ["The Shed", "Gardener", "It is locked.", "Export save", "Go to “{room}”."] {
        assert!(text.contains(&format!("msgid \"{expected}\"\n")), "{expected}");
    }
    assert!(text.contains("Language: de\\n") && !text.contains("Not now."));
    assert_eq!(files.run("fingerprint SCENE").out.trim(), shed().fingerprint().as_str());
}

#[test]
fn rewording_makes_a_translation_fuzzy_and_a_rename_does_not() {
    let files = Fixture::new();
    files.translate("de", &[("You dig.", "Du gräbst."), ("Flowerpot", "Blumentopf")]);
    files.edit("You dig.", "You delve.");
    files.edit("\"pot\"", "\"urn\"");
    let progress = &files.run("translate SCENE de --json").json()["progress"];
    assert_eq!((&progress["translated"], &progress["stale"]), (&json!(1), &json!(1)));
    let text = files.po_text("de");
    assert!(text.contains("#, fuzzy\n") && text.contains("msgid \"You delve.\"\nmsgstr \"Du gräbst.\""));
    assert!(text.contains("yard/urn label\"\nmsgid \"Flowerpot\"\nmsgstr \"Blumentopf\""));
}

#[test]
fn a_file_that_is_up_to_date_keeps_the_layout_of_the_translators_tool() {
    let files = Fixture::new();
    files.translate("pt_BR", &[("You dig.", "Você \"\n\"cava.")]);
    let theirs = format!("\u{feff}{}", files.po_text("pt_BR").replace('\n', "\r\n"));
    fs::write(files.po("pt_BR"), &theirs).unwrap();
    assert!(files.run("translate SCENE pt-br").out.contains("pt_BR.po is up to date: 1 of "));
    assert_eq!(files.po_text("pt_BR"), theirs);
}

#[test]
fn a_file_that_cannot_be_read_is_never_written_over() {
    let files = Fixture::new();
    files.translate("de", &[("You dig.", "Du \"gräbst\".")]);
    let broken = files.po_text("de");
    let ran = files.run("translate SCENE de");
    assert!(ran.exit == 1 && ran.err.contains("de.po:") && ran.err.contains("backslash"), "{}", ran.err);
    assert_eq!(files.po_text("de"), broken);

    files.translate("fr", &[]);
    fs::write(files.po("fr"), files.po_text("fr").replace("Format: 1", "Format: 2")).unwrap();
    assert!(files.run("translate SCENE fr").err.contains("unknown_version"));
    assert_eq!(files.run("translate SCENE ../de").exit, 2);
}

#[test]
fn the_page_has_each_translation_that_holds_and_names_a_broken_file() {
    let files = Fixture::new();
    files.translate("de", &[("You dig.", "Du gräbst."), ("Flowerpot", "Blumentopf"), ("Menu", "Menü")]);
    files.translate("fr", &[("You dig.", "\"")]);
    files.edit("You dig.", "You delve.");
    let ran = files.run("publish SCENE 1.0 --out page.html");
    assert!(ran.exit == 0 && ran.out.contains("German: 2 of") && ran.err.contains("fr.po:"), "{}{}", ran.out, ran.err);
    let page = files.read("page.html");
    assert!(page.contains("Blumentopf") && page.contains("Menü") && !page.contains("Du gräbst."));
}
