//! Asks for a path: with the system's dialog, or in a field where there is none.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use egui::Context;

use super::design::{Icon, modal, size, text, widgets};
use super::destination;
use super::purpose::{Purpose, Wanted};
use crate::engine::problem::words;
use crate::store::background::{Inbox, Wake};
use crate::store::disk;
use crate::workbench::{Command, OpenGame, Tone};

/// rfd reports a missing dialog just like Cancel, only faster than anyone can click.
const FASTEST_CANCEL: Duration = Duration::from_millis(400);

enum Choice {
    Picked(PathBuf),
    Cancelled,
    NoDialog,
}

pub struct Picker {
    /// Whether to try the system's dialogs at all.
    pub has_dialogs: bool,
    /// What each of the system's dialogs starts from. It knows the window.
    blank_dialog: rfd::AsyncFileDialog,
    choices: Inbox<(Purpose, Choice)>,
    is_browsing: bool,
    question: Option<(Purpose, Question)>,
}

/// What a dialog of our own asks.
enum Question {
    Path {
        typed: String,
        /// What was wrong with the last one.
        objection: Option<&'static str>,
    },
    Replace(PathBuf),
}

impl Picker {
    pub fn new(wake: Wake) -> Self {
        let blank_dialog = rfd::AsyncFileDialog::new();
        Self { has_dialogs: true, blank_dialog, choices: Inbox::new(wake), is_browsing: false, question: None }
    }

    pub fn set_parent(&mut self, window: &eframe::CreationContext<'_>) {
        self.blank_dialog = rfd::AsyncFileDialog::new().set_parent(window);
    }

    pub fn is_open(&self) -> bool {
        self.question.is_some()
    }

    pub fn browse(&mut self, purpose: Purpose, game: Option<&OpenGame>) {
        if !self.has_dialogs {
            return self.type_in(purpose, game);
        }
        if self.is_browsing {
            return;
        }
        let picking = system_dialog(self.blank_dialog.clone(), purpose, game);
        let post = self.choices.poster();
        let began = Instant::now();
        let wait = move || {
            let choice = match pollster::block_on(picking) {
                Some(file) => Choice::Picked(file.path().to_owned()),
                None if began.elapsed() < FASTEST_CANCEL => Choice::NoDialog,
                None => Choice::Cancelled,
            };
            post.send((purpose, choice));
        };
        self.is_browsing = std::thread::Builder::new().spawn(wait).is_ok();
    }

    pub fn type_in(&mut self, purpose: Purpose, game: Option<&OpenGame>) {
        self.ask_for_path(purpose, &purpose.suggestion(game).unwrap_or_default(), None);
    }

    /// Returns what to do with the path, once there is one. A file that it is to write over was asked about.
    pub fn show(&mut self, ctx: &Context, game: Option<&OpenGame>) -> Option<Command> {
        if let Some((purpose, choice)) = self.choices.next() {
            self.is_browsing = false;
            match choice {
                Choice::Picked(path) => return self.take(purpose, path, true, game),
                Choice::NoDialog => self.type_in(purpose, game),
                Choice::Cancelled => {}
            }
        }
        let (purpose, mut question) = self.question.take()?;
        let mut answer = None;
        let is_open = match &mut question {
            Question::Path { typed, objection } => path_dialog(ctx, purpose, typed, *objection, &mut answer),
            Question::Replace(path) => replace_dialog(ctx, path, &mut answer),
        };
        match (answer, question) {
            (Some(path), Question::Path { .. }) => return self.take(purpose, path, false, game),
            (Some(path), Question::Replace(_)) => return Some(purpose.command(path)),
            (None, question) if is_open => self.question = Some((purpose, question)),
            (None, Question::Replace(path)) => self.ask_for_path(purpose, &path, None),
            (None, Question::Path { .. }) => {}
        }
        None
    }

    /// `was_asked` says whether the dialog that gave the path has asked about replacing it, as the system's do.
    fn take(&mut self, purpose: Purpose, given: PathBuf, was_asked: bool, game: Option<&OpenGame>) -> Option<Command> {
        let (_, Wanted::NewFile(ending)) = purpose.spec() else { return Some(purpose.command(given)) };
        let path = destination::with_extension(given.clone(), destination::extension_of(ending));
        if let Some(objection) = game.and_then(|game| purpose.objection(&path, game)) {
            self.ask_for_path(purpose, &path, Some(objection));
            return None;
        }
        let is_agreed = was_asked && path == given;
        if path.is_file() && !is_agreed {
            self.question = Some((purpose, Question::Replace(path)));
            return None;
        }
        Some(purpose.command(path))
    }

    fn ask_for_path(&mut self, purpose: Purpose, suggestion: &Path, objection: Option<&'static str>) {
        self.question = Some((purpose, Question::Path { typed: suggestion.display().to_string(), objection }));
    }
}

/// Returns whether it stays open.
fn path_dialog(
    ctx: &Context,
    purpose: Purpose,
    typed: &mut String,
    objection: Option<&str>,
    answer: &mut Option<PathBuf>,
) -> bool {
    modal::modal(ctx, purpose.spec().0, size::DIALOG, |ui| {
        if let Some(objection) = objection {
            widgets::toned(ui, Tone::Warning, objection);
        }
        ui.label(text::muted("Type or paste its path."));
        let field = widgets::field(ui, typed, Icon::FileJson, "Path", f32::INFINITY);
        let is_entered = modal::is_entered(ui, &field, typed);
        let path = typed_path(typed);
        if modal::confirm_if(ui, path.is_some(), Icon::Check, "OK") || is_entered {
            *answer = path;
        }
    })
}

/// Returns whether it stays open.
fn replace_dialog(ctx: &Context, path: &Path, answer: &mut Option<PathBuf>) -> bool {
    modal::modal(ctx, "Replace the file?", size::DIALOG, |ui| {
        let name = words::quote(&disk::file_name(path));
        widgets::sentence(
            ui,
            &format!("There is a file {name} in {} already.", text::short_path(disk::folder_of(path))),
        );
        if modal::confirm(ui, Icon::Replace, "Replace it") {
            *answer = Some(path.to_owned());
        }
    })
}

type Picking = Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>>;

/// To be made on the main thread, as macOS wants, and awaited elsewhere.
fn system_dialog(blank: rfd::AsyncFileDialog, purpose: Purpose, game: Option<&OpenGame>) -> Picking {
    let (title, wanted) = purpose.spec();
    let dialog = blank.set_title(title);
    match wanted {
        Wanted::File([]) => Box::pin(dialog.pick_file()),
        Wanted::File(usual) => {
            Box::pin(dialog.add_filter("Usual files", usual).add_filter("All files", &["*"]).pick_file())
        }
        Wanted::Folder => Box::pin(dialog.set_can_create_directories(true).pick_folder()),
        Wanted::NewFile(ending) => {
            let extension = destination::extension_of(ending);
            let suggestion = purpose.suggestion(game).unwrap_or_default();
            let dialog = dialog.add_filter(format!("{} files", extension.to_uppercase()), &[extension]);
            let dialog = dialog.set_directory(disk::folder_of(&suggestion)).set_file_name(disk::file_name(&suggestion));
            Box::pin(dialog.save_file())
        }
    }
}

/// A path as people paste it: perhaps in quotes, perhaps from `~`.
pub fn typed_path(typed: &str) -> Option<PathBuf> {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    if path.as_os_str().is_empty() {
        return None;
    }
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => Some(home.join(rest)),
        _ => Some(path.to_owned()),
    }
}
