//! What a path is asked for.

use std::path::{Path, PathBuf};

use super::destination;
use crate::engine::edit::Spot;
use crate::engine::triage::ticket::Choices;
use crate::store::disk;
use crate::workbench::{
    ChartCommand, Command, EditCommand, Export, ImportCommand, MigrationCommand, OpenGame, PlayCommand, ProjectCommand,
    PublishCommand, SavesCommand, SpellingCommand,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Scene,
    NewGame,
    SceneCopy,
    Backdrop(Spot),
    Dictionary,
    Script,
    Page,
    Import,
    Playtest,
    PlaytestFolder,
    Saves,
    WatchedFolder,
    OlderVersion,
    Key,
    MigratedSaves,
    FixedCopy(Choices),
    Export(Export),
    Chart,
}

pub enum Wanted {
    /// With its usual extensions, if it has any.
    File(&'static [&'static str]),
    Folder,
    /// With the end of the name to suggest, after the game's id.
    NewFile(&'static str),
}

impl Purpose {
    /// The title of the dialog, and what it asks for.
    pub fn spec(self) -> (&'static str, Wanted) {
        use Wanted::{File, Folder, NewFile};
        match self {
            Self::Scene => ("Open a scene or a support zip", File(&["json", "JSON", "zip"])),
            Self::NewGame => ("Pick a folder for the new game", Folder),
            Self::SceneCopy => ("Save the scene as", NewFile("-copy.json")),
            Self::Backdrop(_) => {
                ("Pick a backdrop", File(&["png", "jpg", "jpeg", "webp", "PNG", "JPG", "JPEG", "WEBP"]))
            }
            Self::Dictionary => ("Add a Hunspell dictionary", File(&["dic", "aff"])),
            Self::Script => ("Open a script or a log", File(&["txt", "log"])),
            Self::Page => ("Publish the page as", NewFile(".html")),
            Self::Import => ("Import an edited export", File(&["csv", "CSV", "tsv", "txt"])),
            Self::Playtest => ("Open a recording, or a zip of them", File(&["json", "JSON", "zip"])),
            Self::PlaytestFolder => ("Open a folder of recordings", Folder),
            Self::Saves => ("Open a save, or a zip of saves", File(&[])),
            Self::WatchedFolder => ("Watch a folder of saves", Folder),
            Self::OlderVersion => ("Add an older version of the scene", File(&["json", "JSON"])),
            Self::Key => ("Pick the key file", File(&[])),
            Self::MigratedSaves => ("Pick a folder for the migrated saves", Folder),
            Self::FixedCopy(_) => ("Save the fixed copy as", NewFile(".fixed.save.json")),
            Self::Export(Export::Script) => ("Export a proofreading script", NewFile("-script.txt")),
            Self::Export(Export::Dialogues) => ("Export the conversations", NewFile("-conversations.txt")),
            Self::Export(Export::Lines) => ("Export all lines", NewFile("-lines.csv")),
            Self::Export(Export::Support) => ("Export for support", NewFile("-support.zip")),
            Self::Export(Export::Upgrades) => ("Export the upgrade table", NewFile("-upgrades.json")),
            Self::Export(Export::Saves) => ("Export the table of saves", NewFile("-saves.csv")),
            Self::Export(Export::Transcript) => ("Export the transcript", NewFile("-transcript.txt")),
            Self::Chart => ("Export the puzzle chart", NewFile("-chart.svg")),
        }
    }

    pub fn command(self, path: PathBuf) -> Command {
        match self {
            Self::Scene => Command::Open { scene: path, slot: None },
            Self::NewGame => Command::NewGame(path),
            Self::SceneCopy => Command::Edit(EditCommand::SaveAs(path)),
            Self::Backdrop(room) => Command::Edit(EditCommand::SetBackdrop(room, path)),
            Self::Dictionary => Command::Spelling(SpellingCommand::AddDictionary(path)),
            Self::Script => Command::Play(PlayCommand::OpenScript(path)),
            Self::Page => Command::Publish(PublishCommand::SetFile(path)),
            Self::Import => Command::Import(ImportCommand::Preview(path)),
            Self::Playtest | Self::PlaytestFolder => Command::OpenPlaytests(path),
            Self::Saves => Command::Saves(SavesCommand::Open(vec![path])),
            Self::WatchedFolder => Command::Saves(SavesCommand::Watch(path)),
            Self::OlderVersion => Command::Project(ProjectCommand::AddOlder(path)),
            Self::Key => Command::Saves(SavesCommand::UseKey(path)),
            Self::MigratedSaves => Command::Saves(SavesCommand::Migration(MigrationCommand::SetFolder(path))),
            Self::FixedCopy(choices) => Command::Saves(SavesCommand::SaveFixed(choices, path)),
            Self::Export(what) => Command::Project(ProjectCommand::Export(what, path)),
            Self::Chart => Command::Chart(ChartCommand::Export(path)),
        }
    }

    pub fn suggestion(self, game: Option<&OpenGame>) -> Option<PathBuf> {
        let (_, Wanted::NewFile(ending)) = self.spec() else { return None };
        let game = game?;
        let id = game.scene().map_or("game", |scene| scene.game_id());
        let folder = match (self, std::env::home_dir()) {
            // Beside the slot, a fixed copy would be taken for one of the user's own saves.
            (Self::FixedCopy(_), Some(home)) => home,
            _ => disk::folder_of(game.path()).to_owned(),
        };
        Some(match self {
            // An export takes the place of the last one, but each ticket and each copy is a file of its own.
            Self::FixedCopy(_) | Self::SceneCopy => destination::free_name(&folder, id, ending),
            _ => folder.join(format!("{id}{ending}")),
        })
    }

    /// Why the file mustn't be replaced, whatever the user has answered.
    pub fn objection(self, path: &Path, game: &OpenGame) -> Option<&'static str> {
        let is_inspected = game.inspecting.source().is_some_and(|save| destination::is_same_file(path, &save.path));
        if destination::is_same_file(path, game.path()) {
            Some("That is the open scene. Pick another name.")
        } else if is_inspected && matches!(self, Self::FixedCopy(_)) {
            Some("That is the player's own save, which is never changed. Pick another name.")
        } else {
            None
        }
    }
}
