//! `spell`, with the built-in English and with added dictionaries.

use std::fs;

use serde_json::json;

use crate::fixture::Fixture;

fn misspelt(files: &Fixture, options: &str) -> Vec<String> {
    let report = files.run(&format!("spell SCENE --json{options}")).json();
    report["words"].as_array().unwrap().iter().map(|found| found["word"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_typo_is_listed_with_its_places_and_suggestions() {
    let files = Fixture::new();
    assert_eq!(files.run("spell SCENE").exit, 0);
    files.edit("Not now.", "Not nowe.");
    let ran = files.run("spell SCENE --json");
    let found = &ran.json()["words"][0];
    assert_eq!((ran.exit, &found["word"], found["places"].as_array().unwrap().len()), (1, &json!("nowe"), 4));
    assert_eq!(found["places"][0], json!({"kind": "hotspot", "id": "yard/pot", "field": "blocked_text"}));
    assert!(files.run("spell SCENE").out.contains("Not nowe.  hotspot yard/pot"));
    assert!(found["suggestions"].as_array().unwrap().contains(&json!("now")));
    assert!(!files.beside_scene(".sceneproof").exists());
}

#[test]
fn no_word_of_a_sample_is_underlined() {
    for sample in &sceneproof::store::project::samples::SAMPLES {
        let files = Fixture::new();
        let files = Fixture { scene: sample.copy(&files.home(), false).unwrap(), ..files };
        assert_eq!(misspelt(&files, ""), [""; 0], "{}", sample.id);
    }
}

#[test]
fn the_names_of_the_game_are_known_but_a_typo_in_one_is_not() {
    let files = Fixture::new();
    files.edit("\"speaker\": \"Gardener\"", "\"speaker\": \"Mrs Tobbleworth\"");
    files.edit("\"Spade\"", "\"Xyzzik spade\"");
    files.edit("\"Brass key\"", "\"Gardn key\"");
    files.edit("\"The yard\"", "\"The kitchn\"");
    files.edit("A muddy yard.", "Tobbleworth's Gardn, says Tobblewort.");
    assert_eq!(misspelt(&files, ""), ["kitchn", "Tobblewort"]);
    assert_eq!(files.run("spell SCENE --json").json()["words"][1]["suggestions"][0], "Tobbleworth");
}

#[test]
fn words_go_into_the_list_and_out_again() {
    let files = Fixture::new();
    files.edit("muddy", "sludgewet");
    assert!(misspelt(&files, " --add sludgewet").is_empty());
    assert_eq!(misspelt(&files, " --remove Sludgewet"), ["sludgewet"]);
    assert_eq!([files.run("spell SCENE --add ../x").exit, files.run("spell SCENE --remove other").exit], [2, 2]);
}

#[test]
fn another_alphabet_is_undecided_until_its_dictionary_is_added() {
    let files = Fixture::new();
    files.edit("A muddy yard.", "Грязный двор.");
    let ran = files.run("spell SCENE");
    assert!(ran.exit == 3 && ran.out.contains("2 words in another alphabet went unchecked"), "{}", ran.out);

    fs::write(files.path("ru.dic"), "1\nдвор\n").unwrap();
    assert!(files.run("spell SCENE --add-dictionary ru.dic").err.contains("ru.aff is missing"));
    fs::write(files.path("ru.aff"), "SET UTF-8\n").unwrap();
    assert_eq!(misspelt(&files, " --add-dictionary ru.dic"), ["Грязный"]);

    fs::write(files.beside_scene("dictionaries/ru.aff"), "SET UTF-8\nSFX A Y many\n").unwrap();
    let ran = files.run("spell SCENE");
    assert!(ran.exit == 2 && ran.err.contains("ru.aff:2:1"), "{}", ran.err);
}

#[test]
fn an_added_english_takes_the_place_of_the_built_in_one() {
    let files = Fixture::new();
    fs::write(files.path("en_GB.aff"), "").unwrap();
    fs::write(files.path("en_GB.dic"), "1\ncolour\n").unwrap();
    assert_eq!(files.run("spell SCENE --json --add-dictionary en_GB.aff").json()["dictionaries"], json!(["en_GB"]));
}
