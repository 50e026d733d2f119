//! Asks for a path: with the system's dialog, or in a field where there is none.

use std::path::PathBuf;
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

enum Answer {
    Picked(PathBuf),
    Cancelled,
    NoDialog,
}

pub struct Picker {
    /// Whether to try the system's dialogs at all.
    pub has_dialogs: bool,
    answers: Inbox<(Purpose, Answer)>,
    is_browsing: bool,
    typing: Option<(Purpose, String)>,
}

impl Picker {
    pub fn new(wake: Wake) -> Self {
        Self { has_dialogs: true, answers: Inbox::new(wake), is_browsing: false, typing: None }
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
        // Made here, because macOS wants that on the main thread, and awaited elsewhere.
        let ((title, wanted), suggestion) = (purpose.spec(), purpose.suggestion(game).unwrap_or_default());
        let dialog = rfd::AsyncFileDialog::new().set_title(title);
        let picking: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match wanted {
            Wanted::File([]) => Box::pin(dialog.pick_file()),
            Wanted::File(usual) => {
                Box::pin(dialog.add_filter("Usual files", usual).add_filter("All files", &["*"]).pick_file())
            }
            Wanted::Folder => Box::pin(dialog.set_can_create_directories(true).pick_folder()),
            Wanted::NewFile(_) => Box::pin(
                dialog
                    .set_directory(disk::folder_of(&suggestion))
                    .set_file_name(disk::file_name(&suggestion))
                    .save_file(),
            ),
        };
        let (post, began) = (self.answers.poster(), Instant::now());
        let wait = move || {
            let answer = match pollster::block_on(picking) {
                Some(file) => Answer::Picked(file.path().to_owned()),
                None if began.elapsed() < FASTEST_CANCEL => Answer::NoDialog,
                None => Answer::Cancelled,
            };
            post.send((purpose, answer));
        };
        self.is_browsing = std::thread::Builder::new().spawn(wait).is_ok();
    }

    pub fn type_in(&mut self, purpose: Purpose, game: Option<&OpenGame>) {
        self.typing =
            Some((purpose, purpose.suggestion(game).map(|path| path.display().to_string()).unwrap_or_default()));
    }

    /// Returns what to do with the path, once there is one.
    pub fn show(&mut self, ctx: &Context, game: Option<&OpenGame>) -> Option<Command> {
        if let Some((purpose, answer)) = self.answers.next() {
            self.is_browsing = false;
            match answer {
                Answer::Picked(path) => return Some(purpose.command(path)),
                Answer::NoDialog => self.type_in(purpose, game),
                Answer::Cancelled => {}
            }
        }
        let (purpose, typed) = self.typing.as_mut()?;
        let (purpose, mut accepted) = (*purpose, false);
        let is_open = modal::modal(ctx, purpose.spec().0, size::DIALOG, |ui| {
            ui.label(text::muted("Type or paste its path."));
            let field = widgets::field(ui, typed, Icon::FileJson, "Path", f32::INFINITY);
            accepted = modal::is_entered(ui, &field, typed) | modal::confirm(ui, Icon::Check, "OK");
        });
        let path = typed_path(typed).filter(|_| accepted);
        if path.is_some() || !is_open {
            self.typing = None;
        }
        path.map(|path| purpose.command(path))
    }
}

/// A path as people paste it: perhaps in quotes, perhaps from `~`.
pub fn typed_path(typed: &str) -> Option<PathBuf> {
    let path = PathBuf::from(Some(typed.trim().trim_matches(['"', '\''])).filter(|path| !path.is_empty())?);
    let from_home = path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Some(from_home.unwrap_or(path))
}
