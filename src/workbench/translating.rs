//! The game's translations: how far each has come, and the one that Play shows.

use std::path::Path;
use std::sync::Arc;

use super::outcome::{Outbox, Outcome};
use super::status::Tone;
use super::work::{Background, Derived, Shared};
use crate::engine::problem::{Problem, Problems, words};
use crate::engine::scene::Scene;
use crate::engine::translation::Language;
use crate::jobs::translate::{self, Standing, Translated};
use crate::store::disk;
use crate::store::project::TranslationFile;

const MOST_NAMED: usize = 4;

/// For each file.
type Standings = Vec<(Language, Result<Standing, Problem>)>;

pub struct Translating {
    files: Vec<TranslationFile>,
    /// The standings are only worked out while somebody looks.
    is_open: bool,
    standings: Derived<(Shared<Scene>, Vec<TranslationFile>), Standings>,
    /// These two stay on show while a file that was just saved is read again.
    last_standings: Standings,
    last_translated: Option<(Shared<Scene>, Translated)>,
    played: Option<Language>,
    translated: Derived<(Shared<Scene>, TranslationFile), Result<Translated, Problems>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TranslateCommand {
    Open,
    Close,
    /// Writes or refreshes the files of these languages.
    Refresh(Vec<Language>),
    /// With `None`, in the game's own words.
    Play(Option<Language>),
}

impl Translating {
    pub(super) fn new(background: &Background) -> Self {
        Self {
            files: Vec::new(),
            is_open: false,
            standings: Derived::new("Couldn't count the translations", background),
            last_standings: Vec::new(),
            last_translated: None,
            played: None,
            translated: Derived::new("Couldn't translate the game", background),
        }
    }

    pub fn files(&self) -> &[TranslationFile] {
        &self.files
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// `None` until it has been counted.
    pub fn standing(&self, language: &Language) -> Option<&Result<Standing, Problem>> {
        self.last_standings.iter().find(|(counted, _)| counted == language).map(|(_, standing)| standing)
    }

    pub fn played(&self) -> Option<&Language> {
        self.played.as_ref()
    }

    /// The scene whose words Play shows for this one. Each thing has the same number in both.
    pub fn shown<'a>(&'a self, scene: &'a Arc<Scene>) -> &'a Scene {
        match &self.last_translated {
            Some((original, translated)) if original.fingerprint() == scene.fingerprint() => &translated.scene,
            _ => scene,
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.standings.is_busy() || self.translated.is_busy()
    }

    pub(super) fn apply(&mut self, command: TranslateCommand, scene_path: &Path, scene: &Arc<Scene>, out: &mut Outbox) {
        match command {
            TranslateCommand::Open => self.is_open = true,
            TranslateCommand::Close => {
                self.is_open = false;
                self.standings.clear();
                self.last_standings.clear();
            }
            TranslateCommand::Refresh(languages) => refresh(languages, scene_path, scene.clone(), out),
            TranslateCommand::Play(language) => self.play(language),
        }
    }

    pub(super) fn update(&mut self, scene: &Arc<Scene>, files: &[TranslationFile], out: &mut Outbox) {
        if self.files != files {
            self.files = files.to_vec();
        }
        if self.is_open {
            self.standings.ask((scene.clone().into(), self.files.clone()), |(scene, files), _| {
                files.iter().map(|file| (file.language.clone(), translate::standing(file, &scene))).collect()
            });
            if let Some(standings) = self.standings.poll() {
                self.last_standings.clone_from(standings);
            }
        }
        self.update_played(scene.clone().into(), out);
    }

    fn update_played(&mut self, scene: Shared<Scene>, out: &mut Outbox) {
        let Some(language) = &self.played else { return };
        let Some(file) = self.files.iter().find(|file| file.language == *language) else {
            out.say(Tone::Warning, format!("The file for {language} is gone, so Play shows the game's own words."));
            return self.play(None);
        };
        self.translated.ask((scene.clone(), file.clone()), |(scene, file), _| translate::translated(&file, &scene));
        match self.translated.poll() {
            Some(Ok(translated)) => self.last_translated = Some((scene, translated.clone())),
            Some(Err(problems)) => {
                out.fail(&format!("Couldn't read {}", disk::file_name(&file.path)), problems.clone());
                self.last_translated = None;
            }
            None => {}
        }
    }

    fn play(&mut self, language: Option<Language>) {
        self.played = language;
        self.last_translated = None;
        self.translated.clear();
    }
}

fn refresh(languages: Vec<Language>, scene_path: &Path, scene: Arc<Scene>, out: &mut Outbox) {
    let scene_path = scene_path.to_owned();
    out.run("Couldn't write the translation's file", move || {
        let mut names = Vec::new();
        for language in &languages {
            let (file, _) = translate::refresh(&scene_path, &scene, language)?;
            names.push(format!("translations/{}", disk::file_name(&file.path)));
        }
        Ok(Outcome::wrote(format!("Ready for the translator: {}.", words::list(names, MOST_NAMED))))
    });
}
