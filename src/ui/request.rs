//! What a panel can ask for. The app carries requests out in order, once the frame is laid out.

use std::path::PathBuf;

use smol_str::SmolStr;

use super::actions::Action;
use super::purpose::Purpose;
use super::settings::SettingChange;
use crate::engine::edit::{Op, Spot};
use crate::engine::revision::UpgradeRule;
use crate::engine::scene::{Kind, Scene, Thing};
use crate::workbench::{
    ChartCommand, Command, EditCommand, GraphCommand, PlayCommand, ProjectCommand, RulesCommand, SavesCommand,
    SlotCommand, SpellingCommand, TranslateCommand, Whose,
};

#[derive(Clone, Debug)]
pub enum Request {
    Action(Action),
    Command(Command),
    Dialog(Dialog),
    /// Asks for a path with the system's dialog.
    Pick(Purpose),
    /// Asks for a path in a field.
    TypePath(Purpose),
    Workspace(Workspace),
    /// Selects a thing in the editor, and puts the focus in the field with this key.
    Edit(Spot, Option<SmolStr>),
    /// Selects a conversation or a part of one, and puts the caret in its text.
    Write(Spot),
    /// Edits the thing whose details are on show, or else this one.
    EditShown(Thing),
    /// Shows a thing's details beside the running game.
    Show(Thing),
    ShowChanges,
    /// With whose progress it is to show, if that is to change.
    ShowChart(Option<Whose>),
    ShowClashes,
    ShowEndings,
    ShowFindings,
    ShowPlaythroughs,
    FocusSearch,
    FocusStateFilter,
    Setting(SettingChange),
    Launch(PathBuf),
    /// Says in the status line what was put on the clipboard.
    Copied,
    /// Puts all that is selected in the editor on the clipboard.
    Clip {
        is_cut: bool,
    },
    /// Asks the system for the clipboard, which then arrives as an event.
    Paste,
    /// Closes the window, after asking about unsaved edits.
    Quit,
    /// Unsaved edits have been dealt with.
    Leave(Leaving),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workspace {
    Play,
    Edit,
    Proof,
    Saves,
}

/// A dialog to open.
#[derive(Clone, Debug)]
pub enum Dialog {
    Help(Help),
    Palette,
    /// With the text that its field starts with.
    Prompt(Prompt, String),
    Slots,
    Delete(Spot),
    MoveTo,
    /// In this room.
    Make(Maker, Spot),
    /// Asks whether the ending that was just made wins.
    NewEnding(Spot),
    /// Edits an upgrade rule of the release under review, or writes a new one.
    Rule(Option<UpgradeRule>),
    Release,
    Unsaved(Leaving),
    Spelling,
    WordCounts,
    Translations,
    ClearTimeline,
    /// The preview of the file that is being imported.
    Import,
}

/// A common thing that is made in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maker {
    Door,
    Pickup,
    LockedDoor,
    Combination,
    Conversation,
}

impl Maker {
    pub const ALL: [Self; 5] = [Self::Door, Self::Pickup, Self::LockedDoor, Self::Combination, Self::Conversation];

    pub fn action(self) -> Action {
        match self {
            Self::Door => Action::NewDoor,
            Self::Pickup => Action::NewPickup,
            Self::LockedDoor => Action::NewLockedDoor,
            Self::Combination => Action::NewCombination,
            Self::Conversation => Action::NewConversation,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Guide,
    Shortcuts,
    About,
}

/// A dialog that asks for one text.
#[derive(Clone, Copy, Debug)]
pub enum Prompt {
    Bookmark(usize),
    Playthrough,
    /// A name for the older revision that is under review.
    OlderRelease,
    GitRef,
    PastedSave,
    Add(Spot, Kind),
    /// The id that a thing of the revision under review became.
    Became(Thing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Game,
    Window,
}

impl Request {
    pub fn edit(scene: &Scene, thing: Thing) -> Self {
        let (spot, _) = Spot::of_path(&scene.path_of(thing));
        Self::Edit(spot, None)
    }
}

macro_rules! requests {
    ($($name:ident: $from:ty => $request:expr,)*) => {$(
        impl From<$from> for Request {
            fn from($name: $from) -> Self {
                $request
            }
        }
    )*};
}

requests! {
    action: Action => Self::Action(action),
    dialog: Dialog => Self::Dialog(dialog),
    prompt: Prompt => Self::Dialog(Dialog::Prompt(prompt, String::new())),
    purpose: Purpose => Self::Pick(purpose),
    workspace: Workspace => Self::Workspace(workspace),
    change: SettingChange => Self::Setting(change),
    command: Command => Self::Command(command),
    command: PlayCommand => Command::Play(command).into(),
    command: SlotCommand => Command::Slot(command).into(),
    command: SavesCommand => Command::Saves(command).into(),
    command: EditCommand => Command::Edit(command).into(),
    command: GraphCommand => Command::Graph(command).into(),
    command: ProjectCommand => Command::Project(command).into(),
    command: RulesCommand => Command::Rules(command).into(),
    command: ChartCommand => Command::Chart(command).into(),
    command: SpellingCommand => Command::Spelling(command).into(),
    command: TranslateCommand => Command::Translate(command).into(),
    op: Op => EditCommand::Apply(op).into(),
}
