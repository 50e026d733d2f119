//! Asks for a path: with the system's dialog, or in a field where there is none.

use std::path::PathBuf;
use std::pin::Pin;
use std::time::{Duration, Instant};

use egui::Context;

use super::design::{Icon, size, text, widgets};
use super::dialogs;
use crate::engine::edit::Spot;
use crate::store::background::{Inbox, Wake};
use crate::store::disk;
use crate::workbench::{Command, EditCommand, Export, OpenGame, PlayCommand, ProjectCommand, SavesCommand};

/// rfd reports a missing dialog just like Cancel, only faster than anyone can click.
const FASTEST_CANCEL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Scene,
    NewGame,
    SceneCopy,
    Backdrop(Spot),
    Script,
    Saves,
    WatchedFolder,
    OlderVersion,
    Key,
    MigratedSaves { drop_missing: bool },
    FixedCopy(usize),
    Export(Export),
}

enum Wanted {
    /// With its usual extensions, if it has any.
    File(&'static [&'static str]),
    Folder,
    /// With the end of the name to suggest, after the game's id.
    NewFile(&'static str),
}

impl Purpose {
    fn spec(self) -> (&'static str, Wanted) {
        use Wanted::{File, Folder, NewFile};
        match self {
            Self::Scene => ("Open a scene or a support zip", File(&["json", "JSON", "zip"])),
            Self::NewGame => ("Pick a folder for the new game", Folder),
            Self::SceneCopy => ("Save the scene as", NewFile("-copy.json")),
            Self::Backdrop(_) => ("Pick a backdrop", File(&["png", "PNG"])),
            Self::Script => ("Open a script or a log", File(&["txt", "log"])),
            Self::Saves => ("Open a save, or a zip of saves", File(&[])),
            Self::WatchedFolder => ("Watch a folder of saves", Folder),
            Self::OlderVersion => ("Add an older version of the scene", File(&["json", "JSON"])),
            Self::Key => ("Pick the key file", File(&[])),
            Self::MigratedSaves { .. } => ("Pick a folder for the migrated saves", Folder),
            Self::FixedCopy(_) => ("Save the fixed copy as", NewFile(".fixed.save.json")),
            Self::Export(Export::Script) => ("Export a proofreading script", NewFile("-script.txt")),
            Self::Export(Export::Lines) => ("Export all lines", NewFile("-lines.csv")),
            Self::Export(Export::Support) => ("Export for support", NewFile("-support.zip")),
            Self::Export(Export::Saves) => ("Export the table of saves", NewFile("-saves.csv")),
            Self::Export(Export::Transcript) => ("Export the transcript", NewFile("-transcript.txt")),
        }
    }

    fn command(self, path: PathBuf) -> Command {
        match self {
            Self::Scene => Command::Open { scene: path, slot: None },
            Self::NewGame => Command::NewGame(path),
            Self::SceneCopy => Command::Edit(EditCommand::SaveAs(path)),
            Self::Backdrop(room) => Command::Edit(EditCommand::SetBackdrop(room, path)),
            Self::Script => Command::Play(PlayCommand::OpenScript(path)),
            Self::Saves => Command::Saves(SavesCommand::Open(vec![path])),
            Self::WatchedFolder => Command::Saves(SavesCommand::Watch(path)),
            Self::OlderVersion => Command::Project(ProjectCommand::AddOlder(path)),
            Self::Key => Command::Saves(SavesCommand::UseKey(path)),
            Self::MigratedSaves { drop_missing } => {
                Command::Saves(SavesCommand::Migrate { folder: Some(path), drop_missing })
            }
            Self::FixedCopy(repair) => Command::Saves(SavesCommand::SaveFixed(repair, path)),
            Self::Export(what) => Command::Project(ProjectCommand::Export(what, path)),
        }
    }

    fn suggestion(self, game: Option<&OpenGame>) -> Option<PathBuf> {
        let Wanted::NewFile(ending) = self.spec().1 else { return None };
        let id = game?.scene().map_or("game", |scene| scene.game_id());
        // Beside the slot, a fixed copy would be taken for one of the user's own saves.
        let home = std::env::home_dir().filter(|_| matches!(self, Self::FixedCopy(_)));
        Some(home.unwrap_or(disk::folder_of(game?.path()).to_owned()).join(format!("{id}{ending}")))
    }
}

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
        let is_open = dialogs::modal(ctx, purpose.spec().0, size::DIALOG, |ui| {
            ui.label(text::muted("Type or paste its path."));
            let field = widgets::field(ui, typed, Icon::FileJson, "Path", f32::INFINITY);
            accepted = dialogs::is_entered(ui, &field, typed) | dialogs::confirm(ui, Icon::Check, "OK");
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
