//! Asks for a path: with the system's dialog, or in a field where there is none.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Context, Id, Key, Modal};

use super::design::{Icon, size, text, widgets};
use crate::workbench::{Inbox, Wake};

/// rfd reports a missing dialog just like Cancel, only faster than anyone can click.
const FASTEST_CANCEL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Scene,
}

impl Purpose {
    fn title(self) -> &'static str {
        match self {
            Self::Scene => "Open a scene",
        }
    }
}

enum Answer {
    Picked(PathBuf),
    Cancelled,
    NoDialog,
}

pub struct Picker {
    answers: Inbox<(Purpose, Answer)>,
    is_browsing: bool,
    typing: Option<(Purpose, String)>,
}

impl Picker {
    pub fn new(wake: Wake) -> Self {
        Self { answers: Inbox::new(wake), is_browsing: false, typing: None }
    }

    pub fn is_open(&self) -> bool {
        self.typing.is_some()
    }

    pub fn browse(&mut self, purpose: Purpose) {
        if self.is_browsing {
            return;
        }
        // Made here, because macOS wants that on the main thread, and awaited elsewhere.
        let dialog = rfd::AsyncFileDialog::new().set_title(purpose.title());
        let picking = dialog.add_filter("Scenes", &["json", "JSON"]).add_filter("All files", &["*"]).pick_file();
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

    pub fn type_in(&mut self, purpose: Purpose) {
        self.typing = Some((purpose, String::new()));
    }

    /// Returns the path, once there is one.
    pub fn show(&mut self, ctx: &Context) -> Option<(Purpose, PathBuf)> {
        if let Some((purpose, answer)) = self.answers.next() {
            self.is_browsing = false;
            match answer {
                Answer::Picked(path) => return Some((purpose, path)),
                Answer::NoDialog => self.type_in(purpose),
                Answer::Cancelled => {}
            }
        }
        let (purpose, typed) = self.typing.as_mut()?;
        let (purpose, mut accepted, mut cancelled) = (*purpose, false, false);
        let modal = Modal::new(Id::unique("picker")).frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width(size::DIALOG.min(ctx.content_rect().width() * 0.8));
            ui.heading(purpose.title());
            ui.label(text::muted("Type or paste its path."));
            let field = widgets::field(ui, typed, Icon::FileJson, "Path", f32::INFINITY);
            accepted = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ctx.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let buttons = |ui: &mut egui::Ui| {
                accepted |= widgets::primary_button(ui, Icon::Check, "OK").clicked();
                cancelled = ui.button("Cancel").clicked();
            };
            widgets::sides(ui, buttons, |_| ());
        });
        let path = typed_path(typed).filter(|_| accepted);
        if path.is_some() || cancelled || modal.should_close() {
            self.typing = None;
        }
        path.map(|path| (purpose, path))
    }
}

/// A path as people paste it: perhaps in quotes, perhaps from `~`.
pub fn typed_path(typed: &str) -> Option<PathBuf> {
    let path = PathBuf::from(Some(typed.trim().trim_matches(['"', '\''])).filter(|path| !path.is_empty())?);
    let from_home = path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Some(from_home.unwrap_or(path))
}
