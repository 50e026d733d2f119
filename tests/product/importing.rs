//! A table's way to a spreadsheet and back, on the command line.

use std::fs;

use serde_json::json;

use crate::fixture::{Fixture, SHED};

/// As the first release exported it: without context or checks.
const FIRST_TABLE: &str = include_str!("../fixtures/shed-lines-0.1.csv");

impl Fixture {
    /// Exports the lines as `lines.csv`, and edits that.
    pub fn edit_table(&self, edits: &[(&str, &str)]) {
        let mut table = self.run("export SCENE --format csv").out;
        for (from, to) in edits {
            assert!(table.contains(from), "the table has no {from}");
            table = table.replace(from, to);
        }
        fs::write(self.path("lines.csv"), table).unwrap();
    }
}

#[test]
fn an_edited_table_changes_just_its_words_in_the_file() {
    let files = Fixture::new();
    files.edit_table(&[("You dig.", "You dig deep.")]);
    let preview = files.run("import SCENE lines.csv --dry-run");
    assert!(preview.out.contains("You [-dig.-]{+dig deep.+}") && preview.out.contains("migration loses nothing"));
    assert_eq!((preview.exit, files.scene_text()), (0, SHED.to_owned()));

    assert_eq!(files.run("import SCENE lines.csv").exit, 0);
    assert_eq!(files.scene_text(), SHED.replace("You dig.", "You dig deep."));
    let again = files.run("import SCENE lines.csv --json");
    assert_eq!((again.exit, &again.json()["written"]), (0, &json!(false)));
}

#[test]
fn a_save_from_before_the_import_is_still_recognised() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    files.edit_table(&[("You dig.", "You delve.")]);
    files.run("import SCENE lines.csv");
    let verdict = &files.run("saves SCENE saves --json").json()["saves"][0];
    assert_eq!(verdict["status"], "migratable");
    assert!(!verdict.to_string().contains("renames_unchecked"), "{verdict}");
}

#[test]
fn a_line_that_changed_here_is_left_out_until_overwriting_is_asked_for() {
    let files = Fixture::new();
    files.edit_table(&[("You dig.", "You delve."), ("The lock gives.", "Click.")]);
    files.edit("You dig.", "You shovel.");
    let ran = files.run("import SCENE lines.csv");
    assert_eq!(ran.exit, 1);
    assert!(ran.out.contains("inside/floor") && ran.out.contains("lines.csv:"), "{}", ran.out);
    assert!(files.scene_text().contains("You shovel.") && files.scene_text().contains("Click."));

    assert_eq!(files.run("import SCENE lines.csv --overwrite").exit, 0);
    assert!(files.scene_text().contains("You delve."));
}

#[test]
fn the_unicode_text_of_a_spreadsheet_imports() {
    let files = Fixture::new();
    let table = "Lines\r\n\r\nID\tKind\tField\tText\r\ninside/floor\thotspot\ttext\t\"Él cava, \"\"hondo\"\".\"\r\n";
    let bytes: Vec<u8> = format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(files.path("lines.txt"), bytes).unwrap();
    assert_eq!(files.run("import SCENE lines.txt").exit, 0);
    assert_eq!(files.scene_text(), SHED.replace("You dig.", r#"Él cava, \"hondo\"."#));
}

#[test]
fn a_table_of_the_first_release_imports_and_says_what_it_cannot_check() {
    let files = Fixture::new();
    fs::write(files.path("old.csv"), FIRST_TABLE.replace("The lock gives.", "Click.")).unwrap();
    let ran = files.run("import SCENE old.csv");
    assert_eq!((ran.exit, files.scene_text()), (0, SHED.replace("The lock gives.", "Click.")));
    assert!(ran.out.contains("no check for 1 changed line"), "{}", ran.out);
}

#[test]
fn a_table_of_the_first_release_spares_what_changed_since_a_known_revision() {
    let files = Fixture::new();
    fs::write(files.path("old.csv"), FIRST_TABLE.replace("The lock gives.", "Click.")).unwrap();
    files.run("release SCENE 1.0");
    files.edit("You dig.", "You shovel.");
    assert_eq!(files.run("import SCENE old.csv").exit, 1);
    assert_eq!(files.scene_text(), SHED.replace("The lock gives.", "Click.").replace("You dig.", "You shovel."));
}

#[test]
fn a_file_that_is_no_export_changes_nothing_and_says_what_to_do() {
    let files = Fixture::new();
    let cases: [(&[u8], &str); 3] = [
        (b"PK\x03\x04 and more", "CSV UTF-8"),
        (b"kind,id,field,text\nhotspot,inside/floor,text,Caf\xe9\n", "CSV UTF-8"),
        (b"a,b\n1,2\n", "header row"),
    ];
    for (bytes, advice) in cases {
        fs::write(files.path("bad.csv"), bytes).unwrap();
        let ran = files.run("import SCENE bad.csv");
        assert!(ran.exit == 1 && ran.err.contains(advice) && ran.err.contains("bad.csv"), "{}", ran.err);
    }
    assert_eq!((files.run("import SCENE missing.csv").exit, files.scene_text()), (2, SHED.to_owned()));
}

#[test]
fn the_table_gives_context_and_leaves_out_what_is_never_shown() {
    let table = Fixture::new().run("export SCENE --format csv").out;
    assert!(table.starts_with("\u{feff}kind,id,field,speaker,text,context,check\r\n"));
    assert!(table.contains("answers the player, who said: Where is the key?"));
    assert!(table.contains("It is locked.") && !table.contains("Not now."));
}

#[test]
fn a_terminals_colour_codes_never_get_into_the_game() {
    let files = Fixture::new();
    files.edit_table(&[("You dig.", "\x1b[32mYou dig.\x1b[0m")]);
    let ran = files.run("import SCENE lines.csv");
    assert!(ran.exit == 1 && ran.out.contains("a terminal's colours"), "{}", ran.out);

    let reworded = files.run("export SCENE --format dialogue").out.replace("Try the pot.", "Try the mat.");
    for line in ["// A new line needs none.", "Gardener: Lost something?"] {
        fs::write(files.path("talk.txt"), reworded.replace(line, &format!("\x1b[32m{line}\x1b[0m"))).unwrap();
        let ran = files.run("import SCENE talk.txt");
        assert!(
            ran.exit == 1 && ran.err.contains("a terminal's colours") && ran.err.contains("talk.txt:"),
            "{}",
            ran.err
        );
    }
    assert_eq!(files.scene_text(), SHED);
}
