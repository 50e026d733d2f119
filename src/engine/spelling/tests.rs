use std::sync::Arc;

use super::*;
use crate::engine::problem::Code;

const STEMS: &str = "6\nthe\nkitchen/S\ndon't\nis\ndark\nopen\n";

fn checker(listed: &[&str]) -> Checker {
    let affixes = "SET UTF-8\nTRY abcdefghijklmnopqrstuvwxyz\nICONV 1\nICONV ’ '\nSFX S Y 1\nSFX S 0 s .\n";
    let dictionary = Dictionary::parse("test", affixes.as_bytes(), STEMS.as_bytes()).unwrap();
    let mut known = KnownWords::default();
    for word in listed {
        known.insert(word);
    }
    Checker::new(vec![Arc::new(dictionary)], known)
}

fn misspelt<'a>(checker: &Checker, text: &'a str) -> Vec<&'a str> {
    checker.misspelt(text).map(|bytes| &text[bytes]).collect()
}

#[test]
fn only_words_in_a_known_alphabet_are_judged() {
    let text = "“Teh” kitchens—don’t OPEN.Drak: t-t-the 2nd old_key https://ktchen.example кухня 台所";
    assert_eq!(misspelt(&checker(&[]), text), ["Teh", "Drak"]);
}

#[test]
fn a_listed_word_is_known_in_its_usual_forms_and_is_suggested() {
    let checker = checker(&["Tobble"]);
    assert_eq!(misspelt(&checker, "TOBBLE tobbles Tobble’s Tobble'll Toble's"), ["Toble's"]);
    assert_eq!(checker.suggestions("Toble's")[0], "Tobble's");
    assert_eq!(checker.suggestions("kitchn")[0], "kitchen");
}

#[test]
fn the_affix_file_names_the_encoding() {
    let dictionary = Dictionary::parse("de", b"SET ISO8859-1\n", b"1\nT\xfcr\n").unwrap();
    assert!(dictionary.has("Tür"));
    let error = Dictionary::parse("de", b"SET UTF-8\n", b"1\nT\xfcr\n").unwrap_err();
    assert_eq!((error.file, error.problem.code), (DictionaryFile::Words, Code::BadDictionary));
}

#[test]
fn a_wrong_count_of_words_costs_no_memory() {
    assert!(Dictionary::parse("en", b"", b"99999999999999\nword\n").unwrap().has("word"));
}

#[test]
fn only_one_word_can_be_listed() {
    assert_eq!(ListedWord::new(" Mara’s ").unwrap().word, "Mara");
    for wrong in ["", "two words", "../up", "r2d2"] {
        assert_eq!(ListedWord::new(wrong).unwrap_err().code, Code::NotAWord);
    }
}
