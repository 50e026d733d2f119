//! `spell`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::output::{self, BAD, Exit, FAINT, Failure, Outcome, safe_line};
use crate::engine::edit::{Field, Spot};
use crate::engine::problem::words;
use crate::engine::scene::Draft;
use crate::engine::spelling::Misspelling;
use crate::jobs::spelling::{self, Dictionaries, SpellingReport, WordList};
use crate::store::background::{cores, spread};
use crate::store::project::Folder;

const MOST_PLACES_SHOWN: usize = 3;
/// Each takes a search of the dictionary, and a game in a language that has none would need thousands.
const MOST_WORDS_WITH_SUGGESTIONS: usize = 200;

#[derive(Debug, clap::Args)]
pub struct Spell {
    /// The scene file
    scene: PathBuf,
    /// First add this word to the game's word list. Can be repeated
    #[arg(long, value_name = "WORD")]
    add: Vec<String>,
    /// First take this word out of the list. Can be repeated
    #[arg(long, value_name = "WORD")]
    remove: Vec<String>,
    /// First copy a Hunspell dictionary into the game's folder, given its .dic or its .aff file
    #[arg(long, value_name = "FILE")]
    add_dictionary: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Spell {
    pub fn run(self) -> Outcome {
        let scene = output::open_scene(&self.scene)?;
        let folder = Folder::beside(&self.scene, &scene);
        self.change_files(&folder)?;
        let report =
            spelling::check(scene.draft(), &Dictionaries::beside(&self.scene), &WordList::of(&folder), || false);
        let Some(report) = report else { return Ok(Exit::Undecided) };
        let found = &report.survey.misspellings;
        let first = &found[..found.len().min(MOST_WORDS_WITH_SUGGESTIONS)];
        let suggestions = spread(first, cores(), |found| report.survey.checker.suggestions(&found.word));
        if self.json {
            print_json(scene.draft(), &report, &suggestions)?;
        } else {
            print(scene.draft(), &report, &suggestions)?;
        }
        Ok(if !report.problems.is_empty() {
            Exit::Unusable
        } else if !found.is_empty() {
            Exit::Found
        } else if report.survey.unchecked > 0 {
            Exit::Undecided
        } else {
            Exit::Fine
        })
    }

    fn change_files(&self, folder: &Folder) -> Result<(), Failure> {
        spelling::add_words(folder, &self.add)?;
        for word in &self.remove {
            spelling::remove_word(folder, word)?;
        }
        if let Some(file) = &self.add_dictionary {
            spelling::add_dictionary(&self.scene, file)?;
        }
        Ok(())
    }
}

fn kind_name(spot: Spot) -> &'static str {
    spot.kind().map_or("game", Into::into)
}

fn print_json(draft: &Draft, report: &SpellingReport, suggestions: &[Vec<String>]) -> io::Result<()> {
    let place = |&(spot, field): &(Spot, Field)| json!({"kind": kind_name(spot), "id": draft.whole_id_at(spot), "field": <&str>::from(field)});
    let entry = |(index, found): (usize, &Misspelling)| -> Value {
        let places = Vec::from_iter(found.places.iter().map(place));
        json!({"word": found.word, "suggestions": suggestions.get(index), "places": places})
    };
    output::print_json(&json!({
        "words": Vec::from_iter(report.survey.misspellings.iter().enumerate().map(entry)),
        "unchecked": report.survey.unchecked,
        "dictionaries": Vec::from_iter(report.survey.checker.dictionary_names()),
        "word_list": report.listed,
        "problems": report.problems,
    }))
}

fn print(draft: &Draft, report: &SpellingReport, suggestions: &[Vec<String>]) -> io::Result<()> {
    output::print_errors(&mut anstream::stderr(), &report.problems)?;
    let mut out = Vec::new();
    for (index, found) in report.survey.misspellings.iter().enumerate() {
        write!(out, "{BAD}{}{BAD:#}", safe_line(&found.word))?;
        match suggestions.get(index).filter(|suggestions| !suggestions.is_empty()) {
            Some(suggestions) => writeln!(out, "  perhaps {}", safe_line(&suggestions.join(", ")))?,
            None => writeln!(out)?,
        }
        for &(spot, field) in found.places.iter().take(MOST_PLACES_SHOWN) {
            let excerpt = safe_line(&found.excerpt(draft, (spot, field)));
            writeln!(out, "  {excerpt}  {FAINT}{} {}{FAINT:#}", kind_name(spot), draft.whole_id_at(spot))?;
        }
        if found.places.len() > MOST_PLACES_SHOWN {
            writeln!(out, "  and {}", words::count(found.places.len() - MOST_PLACES_SHOWN, "more place"))?;
        }
    }
    writeln!(out, "{}", report.survey.sentence())?;
    if !report.survey.misspellings.is_empty() {
        writeln!(out, "Correct them under Edit > Spelling in the window, or keep one with --add WORD.")?;
    }
    anstream::stdout().write_all(&out)
}
