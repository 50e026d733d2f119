//! What each action comes to.

use super::actions::Action;
use super::purpose::Purpose;
use super::request::{Dialog, Help, Leaving, Maker, Prompt, Request, Workspace};
use super::settings::{SettingChange, Theme};
use crate::engine::edit::{Editor, Selecting, Spot};
use crate::engine::playtest::Run;
use crate::engine::scene::{Kind, Thing};
use crate::store::disk;
use crate::workbench::{
    Command, EditCommand, Export, GraphCommand, MigrationCommand, OpenGame, PlayCommand, ProjectCommand,
    PublishCommand, RulesCommand, SavesCommand,
};

/// `None` if what the action needs isn't there.
pub fn request_for(action: Action, game: Option<&OpenGame>, workspace: Workspace) -> Option<Request> {
    let is_editing = workspace == Workspace::Edit;
    let shows_graphs = is_editing || workspace == Workspace::Proof;
    Some(match action {
        Action::NewGame => Purpose::NewGame.into(),
        Action::Open => Purpose::Scene.into(),
        Action::OpenTyped => Request::TypePath(Purpose::Scene),
        Action::StartPage if game?.is_dirty() => Dialog::Unsaved(Leaving::Game).into(),
        Action::StartPage => Command::Close.into(),
        Action::SaveScene => EditCommand::Save.into(),
        Action::SaveSceneAs => Purpose::SceneCopy.into(),
        Action::Revert => EditCommand::Revert.into(),
        Action::Publish => Command::Publish(PublishCommand::Open).into(),
        Action::Import => Purpose::Import.into(),
        Action::ExportScript => Purpose::Export(Export::Script).into(),
        Action::ExportLines => Purpose::Export(Export::Lines).into(),
        Action::ExportDialogues => Purpose::Export(Export::Dialogues).into(),
        Action::ExportSupport => Purpose::Export(Export::Support).into(),
        Action::ExportUpgrades => Purpose::Export(Export::Upgrades).into(),
        Action::ExportChart => Purpose::Chart.into(),
        Action::ExportSaves => Purpose::Export(Export::Saves).into(),
        Action::ExportTranscript => Purpose::Export(Export::Transcript).into(),
        Action::EditInEditor => Request::Launch(game?.path().to_owned()),
        Action::ShowSceneFolder => Request::Launch(disk::folder_of(game?.path()).to_owned()),
        Action::ShowSlotFolder => Request::Launch(game?.slots.slot().folder().to_owned()),
        Action::Quit => Request::Quit,

        Action::Undo if shows_graphs && game?.can_undo_layout() => GraphCommand::Undo.into(),
        Action::Redo if shows_graphs && game?.can_redo_layout() => GraphCommand::Redo.into(),
        Action::Undo if is_editing => EditCommand::Undo.into(),
        Action::Redo if is_editing => EditCommand::Redo.into(),
        Action::Undo => PlayCommand::Undo.into(),
        Action::Redo => PlayCommand::Redo.into(),
        Action::Cut => Request::Clip { is_cut: true },
        Action::Copy => Request::Clip { is_cut: false },
        Action::Paste => Request::Paste,
        Action::Duplicate => EditCommand::Duplicate.into(),
        Action::MoveTo => Dialog::MoveTo.into(),
        Action::SelectAll => EditCommand::SelectMore(Selecting::All).into(),
        Action::NewDoor => make(Maker::Door, game?, is_editing)?,
        Action::NewPickup => make(Maker::Pickup, game?, is_editing)?,
        Action::NewLockedDoor => make(Maker::LockedDoor, game?, is_editing)?,
        Action::NewCombination => make(Maker::Combination, game?, is_editing)?,
        Action::NewConversation => make(Maker::Conversation, game?, is_editing)?,
        Action::Delete => Dialog::Delete(game?.editor()?.selection()).into(),
        Action::Write => match conversation_at_hand(game?.editor()?) {
            Some(spot) => Request::Write(spot),
            None => make(Maker::Conversation, game?, is_editing)?,
        },
        Action::Search => Request::FocusSearch,
        Action::Spelling => Dialog::Spelling.into(),
        Action::WordCounts => Dialog::WordCounts.into(),
        Action::Translations => Dialog::Translations.into(),
        Action::EditThis => Request::EditShown(where_the_player_is(game?.run()?)),
        Action::PlayFromHere => selected_thing(game?).map_or(PlayCommand::New, PlayCommand::PlayFrom).into(),

        Action::Save => PlayCommand::Save.into(),
        Action::Load => PlayCommand::Load.into(),
        Action::New => PlayCommand::New.into(),
        Action::Slots => Dialog::Slots.into(),
        Action::FilterState => Request::FocusStateFilter,
        Action::Bookmark => bookmark_prompt(game?.run()?).into(),
        Action::NextBranch => PlayCommand::NextBranch(nearest_fork(game?.run()?)).into(),
        Action::ClearTimeline => Dialog::ClearTimeline.into(),
        Action::SavePlaythrough => Prompt::Playthrough.into(),
        Action::OpenScript => Purpose::Script.into(),
        Action::OpenPlaytest => Purpose::Playtest.into(),
        Action::OpenPlaytestFolder => Purpose::PlaytestFolder.into(),
        Action::Cover => ProjectCommand::Cover.into(),

        Action::OpenSave => Purpose::Saves.into(),
        Action::PasteSave => Prompt::PastedSave.into(),
        Action::WatchFolder => Purpose::WatchedFolder.into(),
        Action::UseKey => Purpose::Key.into(),
        Action::Migrate => SavesCommand::Migration(MigrationCommand::Preview).into(),
        Action::UndoWrite => SavesCommand::Undo.into(),
        Action::MakeSafe => RulesCommand::MakeSafe.into(),
        Action::AcceptRules => RulesCommand::AcceptAll.into(),
        Action::AddRule => Dialog::Rule(None).into(),
        Action::UndoRules => RulesCommand::Undo.into(),
        Action::RedoRules => RulesCommand::Redo.into(),
        Action::Release => Dialog::Release.into(),
        Action::Retire => {
            let release = game?.comparing.release(game?.decisions())?;
            ProjectCommand::Retire(release.name.clone(), !release.is_retired).into()
        }
        Action::AddOlder => Purpose::OlderVersion.into(),
        Action::Review => Request::ShowChanges,

        Action::Palette => Dialog::Palette.into(),
        Action::Shortcuts => Dialog::Help(Help::Shortcuts).into(),
        Action::Guide => Dialog::Help(Help::Guide).into(),
        Action::About => Dialog::Help(Help::About).into(),
        Action::ShowPlay => Workspace::Play.into(),
        Action::ShowEdit => Workspace::Edit.into(),
        Action::ShowProof => Workspace::Proof.into(),
        Action::ShowSaves => Workspace::Saves.into(),
        Action::ShowChart => Request::ShowChart(None),
        Action::DesignerView => SettingChange::DesignerView.into(),
        Action::TimelinePanel => SettingChange::TimelinePanel.into(),
        Action::StatePanel => SettingChange::StatePanel.into(),
        Action::DarkTheme => SettingChange::Theme(Theme::Dark).into(),
        Action::LightTheme => SettingChange::Theme(Theme::Light).into(),
        Action::SystemTheme => SettingChange::Theme(Theme::System).into(),
        Action::ZoomIn => SettingChange::ZoomIn.into(),
        Action::ZoomOut => SettingChange::ZoomOut.into(),
        Action::ResetZoom => SettingChange::ResetZoom.into(),
    })
}

/// In the room that is being edited, else in the one where the player is, else in the first.
fn make(maker: Maker, game: &OpenGame, is_editing: bool) -> Option<Request> {
    let editor = game.editor()?;
    let draft = editor.draft();
    let played = || game.run().and_then(|run| draft.find_spot(Kind::Room, run.scene().id(run.state().room())));
    let room = match editor.selection() {
        Spot::Room(room) | Spot::Hotspot(room, _) if is_editing => Spot::Room(room),
        _ => played().or_else(|| draft.spots(Spot::Game, Kind::Room).next())?,
    };
    Some(Dialog::Make(maker, room).into())
}

/// The ending, the line or else the room.
fn where_the_player_is(run: &Run) -> Thing {
    let state = run.state();
    match (state.ending(), state.node()) {
        (Some(ending), _) => ending.into(),
        (None, Some(node)) => node.into(),
        (None, None) => state.room().into(),
    }
}

/// What is selected in a conversation, the one that the selected hotspot opens, or else the first.
fn conversation_at_hand(editor: &Editor) -> Option<Spot> {
    let draft = editor.draft();
    let opened = match editor.selection() {
        spot @ (Spot::Dialogue(_) | Spot::Node(..) | Spot::Choice(..)) => return Some(spot),
        Spot::Hotspot(room, index) => draft.hotspot(room, index).and_then(|hotspot| hotspot.outcome.target()),
        _ => None,
    };
    match opened {
        Some((Kind::Dialogue, id)) => draft.find_spot(Kind::Dialogue, id),
        _ => draft.spots(Spot::Game, Kind::Dialogue).next(),
    }
}

fn selected_thing(game: &OpenGame) -> Option<Thing> {
    let editor = game.editor()?;
    match editor.selection() {
        Spot::Game => None,
        spot => editor.draft().thing_at(spot, game.scene()?),
    }
}

fn bookmark_prompt(run: &Run) -> Dialog {
    let note = run.entry(run.position()).note.as_deref().unwrap_or_default();
    Dialog::Prompt(Prompt::Bookmark(run.position()), note.to_owned())
}

/// The next step if play went several ways there, and else the last one where it did.
fn nearest_fork(run: &Run) -> usize {
    let next = (run.position() + 1).min(run.length() - 1);
    let is_fork = |&position: &usize| {
        let (_, branches) = run.branches(position);
        branches > 1
    };
    (0..=next).rev().find(is_fork).unwrap_or(0)
}
