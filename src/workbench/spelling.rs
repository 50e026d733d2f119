//! The spelling of the draft, which follows each edit and each change to the dictionaries and the word list.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::outcome::{Outbox, Outcome};
use super::status::Status;
use super::watch::SpellingFiles;
use super::work::{Background, Derived, Shared};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::Draft;
use crate::engine::spelling::Checker;
use crate::jobs::spelling::{self, Dictionaries, SpellingReport, WordList};
use crate::store::project::Folder;
use crate::store::project::spelling::SpellingStamps;

/// The look at the whole game waits for a pause in typing. In a large game it takes longer, so it waits longer, and
/// leaves the processor to the proof. Underlining doesn't wait for it.
const SHORTEST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
const PAUSE_FOR_A_ROOM: Duration = Duration::from_micros(500);
const LIST_FAILED: &str = "Couldn't change the word list";

#[derive(Clone, Debug, PartialEq)]
pub enum SpellingCommand {
    /// Works out what may have been meant.
    Suggest(String),
    AddWord(String),
    RemoveWord(String),
    /// With either of its two files.
    AddDictionary(PathBuf),
}

type Inputs = (Draft, Shared<Dictionaries>, Shared<WordList>);

pub struct Spelling {
    scene_path: PathBuf,
    folder: Option<Folder>,
    dictionaries: Derived<SpellingStamps, Shared<Dictionaries>>,
    list: Derived<SpellingStamps, Shared<WordList>>,
    checking: Derived<Inputs, Option<Shared<SpellingReport>>>,
    /// It stays while the next one is worked out, so that the underlines don't blink.
    last_report: Option<Shared<SpellingReport>>,
    suggestions: Derived<String, Vec<String>>,
}

impl Spelling {
    pub(super) fn new(scene_path: &Path, background: &Background) -> Self {
        Self {
            scene_path: scene_path.to_owned(),
            folder: None,
            dictionaries: Derived::new("Couldn't read the dictionaries", background),
            list: Derived::new("Couldn't read the word list", background),
            checking: Derived::new("Couldn't check the spelling", background),
            last_report: None,
            suggestions: Derived::new("Couldn't find suggestions", background),
        }
    }

    /// For underlining. Missing until the dictionaries have been read.
    pub fn checker(&self) -> Option<&Checker> {
        self.report().map(|report| &report.survey.checker)
    }

    /// The last one that was finished, which [may be](Self::is_current) an edit behind.
    pub fn report(&self) -> Option<&SpellingReport> {
        self.last_report.as_deref()
    }

    pub fn is_current(&self) -> bool {
        self.checking.get().is_some()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.dictionaries.failure().or(self.list.failure()).or(self.checking.failure())
    }

    /// Whether [`SpellingCommand::Suggest`] was last given for this word.
    pub fn is_suggesting_for(&self, word: &str) -> bool {
        self.suggestions.inputs().is_some_and(|asked| asked == word)
    }

    pub fn suggestions(&self, word: &str) -> Option<&[String]> {
        if self.is_suggesting_for(word) { self.suggestions.get().map(Vec::as_slice) } else { None }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.dictionaries.is_busy() || self.list.is_busy() || self.checking.is_busy() || self.suggestions.is_busy()
    }

    pub(super) fn update(&mut self, draft: &Draft, files: &SpellingFiles) {
        self.folder.clone_from(&files.folder);
        self.read_files(files);
        self.suggestions.poll();
        let (Some(dictionaries), Some(list)) = (self.dictionaries.get(), self.list.get()) else {
            return self.checking.clear();
        };
        let inputs = (draft.clone(), dictionaries.clone(), list.clone());
        self.checking.ask(inputs, |(draft, dictionaries, list), reply| {
            std::thread::sleep((PAUSE_FOR_A_ROOM * draft.rooms.len() as u32).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
            spelling::check(&draft, &dictionaries, &list, || reply.is_cancelled()).map(Shared::new)
        });
        if let Some(report) = self.checking.poll() {
            self.last_report = report.clone();
        }
    }

    fn read_files(&mut self, files: &SpellingFiles) {
        let scene_path = self.scene_path.clone();
        self.dictionaries.ask(files.dictionaries.clone(), move |_, _| Shared::new(Dictionaries::beside(&scene_path)));
        let folder = self.folder.clone();
        self.list
            .ask(files.words.clone(), move |_, _| Shared::new(folder.as_ref().map(WordList::of).unwrap_or_default()));
        if self.dictionaries.poll().is_some() {
            self.suggestions.clear();
        }
        self.list.poll();
    }

    pub(super) fn apply(&mut self, command: SpellingCommand, out: &mut Outbox) {
        let folder = self.folder.clone().ok_or_else(|| Problem::new(Code::BadId, "Fix the game's id and save first."));
        let scene_path = self.scene_path.clone();
        match command {
            SpellingCommand::Suggest(word) => {
                let Some(report) = self.last_report.clone() else { return };
                self.suggestions.ask(word, move |word, _| report.survey.checker.suggestions(&word));
            }
            SpellingCommand::AddWord(word) => out.run(LIST_FAILED, move || {
                spelling::add_words(&folder?, std::slice::from_ref(&word))?;
                Ok(Outcome::wrote(format!("{} is in the game's word list.", quote(&word))))
            }),
            SpellingCommand::RemoveWord(word) => out.run(LIST_FAILED, move || {
                spelling::remove_word(&folder?, &word)?;
                Ok(Outcome::wrote(format!("{} is out of the game's word list.", quote(&word))))
            }),
            SpellingCommand::AddDictionary(file) => out.run_long("Couldn't add the dictionary", move |_| {
                let name = spelling::add_dictionary(&scene_path, &file)?;
                Ok(Outcome::wrote(format!("{} is now in the game's dictionaries folder.", quote(&name))))
            }),
        }
    }
}
