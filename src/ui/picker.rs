//! Asks for a path: with the system's dialog, or in a field where there is none.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use egui::Context;

use super::design::{Icon, modal, size, text, widgets};
use super::purpose::{Purpose, Wanted};
use crate::store::background::{Inbox, Wake};
use crate::store::disk;
use crate::workbench::{Command, OpenGame};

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
    choices: Inbox<(Purpose, Choice)>,
    is_browsing: bool,
    typing: Option<(Purpose, String)>,
}

impl Picker {
    pub fn new(wake: Wake) -> Self {
        Self { has_dialogs: true, choices: Inbox::new(wake), is_browsing: false, typing: None }
    }

    pub fn is_open(&self) -> bool {
        self.typing.is_some()
    }

    pub fn browse(&mut self, purpose: Purpose, game: Option<&OpenGame>) {
        if !self.has_dialogs {
            return self.type_in(purpose, game);
        }
        if self.is_browsing {
            return;
        }
        let picking = system_dialog(purpose, game);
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
        let suggestion = purpose.suggestion(game).unwrap_or_default();
        self.typing = Some((purpose, suggestion.display().to_string()));
    }

    /// Returns what to do with the path, once there is one.
    pub fn show(&mut self, ctx: &Context, game: Option<&OpenGame>) -> Option<Command> {
        if let Some((purpose, choice)) = self.choices.next() {
            self.is_browsing = false;
            match choice {
                Choice::Picked(path) => return Some(purpose.command(path)),
                Choice::NoDialog => self.type_in(purpose, game),
                Choice::Cancelled => {}
            }
        }
        let (purpose, typed) = self.typing.as_mut()?;
        let purpose = *purpose;
        let mut accepted = false;
        let is_open = modal::modal(ctx, purpose.spec().0, size::DIALOG, |ui| {
            ui.label(text::muted("Type or paste its path."));
            let field = widgets::field(ui, typed, Icon::FileJson, "Path", f32::INFINITY);
            let is_entered = modal::is_entered(ui, &field, typed);
            accepted = modal::confirm(ui, Icon::Check, "OK") || is_entered;
        });
        let path = if accepted { typed_path(typed) } else { None };
        if path.is_some() || !is_open {
            self.typing = None;
        }
        path.map(|path| purpose.command(path))
    }
}

type Picking = Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>>;

/// To be made on the main thread, as macOS wants, and awaited elsewhere.
fn system_dialog(purpose: Purpose, game: Option<&OpenGame>) -> Picking {
    let (title, wanted) = purpose.spec();
    let dialog = rfd::AsyncFileDialog::new().set_title(title);
    match wanted {
        Wanted::File([]) => Box::pin(dialog.pick_file()),
        Wanted::File(usual) => {
            Box::pin(dialog.add_filter("Usual files", usual).add_filter("All files", &["*"]).pick_file())
        }
        Wanted::Folder => Box::pin(dialog.set_can_create_directories(true).pick_folder()),
        Wanted::NewFile(_) => {
            let suggestion = purpose.suggestion(game).unwrap_or_default();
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
