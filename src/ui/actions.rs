//! The one table of actions, which feeds the menus, the shortcuts, the buttons and the help.

use egui::{Context, Key, KeyboardShortcut, Modifiers};
use strum::VariantArray;

use super::design::Icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Action {
    NewGame,
    Open,
    OpenTyped,
    StartPage,
    SaveScene,
    SaveSceneAs,
    Revert,
    Publish,
    Import,
    ExportScript,
    ExportLines,
    ExportDialogues,
    ExportSupport,
    ExportUpgrades,
    ExportChart,
    EditInEditor,
    ShowSceneFolder,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    MoveTo,
    Delete,
    SelectAll,
    NewDoor,
    NewPickup,
    NewLockedDoor,
    NewCombination,
    NewConversation,
    Write,
    Search,
    Spelling,
    WordCounts,
    Translations,
    EditThis,
    PlayFromHere,
    Save,
    Load,
    New,
    Slots,
    DesignerView,
    FilterState,
    Bookmark,
    NextBranch,
    ExportTranscript,
    ClearTimeline,
    SavePlaythrough,
    OpenScript,
    Cover,
    OpenPlaytest,
    OpenPlaytestFolder,
    OpenSave,
    PasteSave,
    WatchFolder,
    UseKey,
    Review,
    MakeSafe,
    AcceptRules,
    AddRule,
    UndoRules,
    RedoRules,
    Migrate,
    UndoWrite,
    Release,
    Retire,
    AddOlder,
    ExportSaves,
    ShowSlotFolder,
    Palette,
    ShowPlay,
    ShowEdit,
    ShowProof,
    ShowSaves,
    ShowChart,
    TimelinePanel,
    StatePanel,
    DarkTheme,
    LightTheme,
    SystemTheme,
    ZoomIn,
    ZoomOut,
    ResetZoom,
    Guide,
    Shortcuts,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
pub enum Menu {
    File,
    Edit,
    Play,
    Saves,
    View,
    Help,
}

/// What must be there for an action to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// An open file, valid or not.
    File,
    /// A scene that can be played.
    Game,
    /// That, in the Play workspace.
    Playing,
    /// A scene that can be edited, valid or not.
    Draft,
    /// That, in the Edit workspace.
    Editor,
    /// That, with a scene that can be played.
    Editing,
    /// The Edit workspace, with something selected.
    Selection,
    /// That, where it is something that can be moved.
    Movable,
    /// Edits that aren't saved.
    Edits,
    /// A change to files that can be undone.
    Written,
    /// A release under review.
    Release,
    /// Suggested upgrade rules.
    Suggestions,
    /// A change to upgrade rules that can be undone.
    RulesDone,
    RulesUndone,
}

pub struct Spec {
    pub menu: Menu,
    /// Actions of one group stand together, between separators.
    pub group: u8,
    pub icon: Icon,
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    pub needs: Needs,
    pub help: &'static str,
}

impl Action {
    #[rustfmt::skip]
    pub fn spec(self) -> Spec {
        use Menu::{Edit, File, Help, Play, Saves, View};
        use Needs::{Draft, Editing, Edits, Game, Nothing, Playing, Selection};
        let key = |key| Some(KeyboardShortcut::new(Modifiers::NONE, key));
        let cmd = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND, key));
        let shift = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key));
        let (menu, group, icon, label, shortcut, needs, help) = match self {
            Self::NewGame => (File, 0, Icon::FilePlus, "New game…", cmd(Key::N), Nothing, "Start a game of your own in a folder"),
            Self::Open => (File, 0, Icon::FolderOpen, "Open…", cmd(Key::O), Nothing, "Pick a scene or a support zip"),
            Self::OpenTyped => (File, 0, Icon::TextCursorInput, "Open by path…", cmd(Key::L), Nothing, "Type or paste the path of a scene"),
            Self::StartPage => (File, 0, Icon::House, "Start page", cmd(Key::W), Needs::File, "Close this game, and see the samples and recent games"),
            Self::SaveScene => (File, 1, Icon::Save, "Save scene", cmd(Key::S), Draft, "Write your edits to the scene's file"),
            Self::SaveSceneAs => (File, 1, Icon::SaveAll, "Save scene as…", None, Draft, "Write the scene to a new file, and open that"),
            Self::Revert => (File, 1, Icon::Eraser, "Discard unsaved edits", None, Edits, "Go back to the file. Undo brings them back"),
            Self::Publish => (File, 2, Icon::Globe, "Publish…", None, Game, "Write the game as one web page, for players or for testers"),
            Self::Import => (File, 2, Icon::FileInput, "Import…", None, Game, "Preview an edited export, and take it back into the game"),
            Self::ExportScript => (File, 2, Icon::ScrollText, "Export script…", None, Game, "All text from top to bottom, for proofreading"),
            Self::ExportLines => (File, 2, Icon::Sheet, "Export lines as CSV…", None, Game, "One row for each line, for a spreadsheet"),
            Self::ExportDialogues => (File, 2, Icon::MessagesSquare, "Export conversations…", None, Game, "As text, to edit in your own editor and import again"),
            Self::ExportSupport => (File, 2, Icon::FileArchive, "Export for support…", None, Game, "One zip with the scene, its backdrops and its releases"),
            Self::ExportUpgrades => (File, 2, Icon::FileBraces, "Export upgrade table…", None, Game, "What the game needs to upgrade the saves of every release"),
            Self::ExportChart => (File, 2, Icon::ImageDown, "Export chart…", None, Game, "The whole puzzle chart as an SVG picture, for printing"),
            Self::EditInEditor => (File, 3, Icon::FilePen, "Open scene in text editor", cmd(Key::E), Needs::File, "Open the scene in your text editor. Each change shows here at once"),
            Self::ShowSceneFolder => (File, 3, Icon::Folder, "Show scene folder", None, Needs::File, "Open the scene's folder in the file manager"),
            Self::Quit => (File, 4, Icon::Power, "Quit", cmd(Key::Q), Nothing, "Close Sceneproof"),
            Self::Undo => (Edit, 0, Icon::Undo2, "Undo", cmd(Key::Z), Draft, "Take back the last edit, in Changes the last change to rules, or else the last step"),
            Self::Redo => (Edit, 0, Icon::Redo2, "Redo", shift(Key::Z), Draft, "Do it again"),
            Self::Cut => (Edit, 1, Icon::Scissors, "Cut", cmd(Key::X), Needs::Movable, "Take the selected things out, to paste them in this game or another"),
            Self::Copy => (Edit, 1, Icon::Copy, "Copy", cmd(Key::C), Selection, "Copy the selected things, with the items and flags that they need"),
            Self::Paste => (Edit, 1, Icon::ClipboardPaste, "Paste", cmd(Key::V), Needs::Editor, "Put what was cut or copied at the selection"),
            Self::Duplicate => (Edit, 1, Icon::CopyPlus, "Duplicate", cmd(Key::D), Selection, "Put a copy beside the selected things"),
            Self::MoveTo => (Edit, 1, Icon::FolderInput, "Move to…", cmd(Key::M), Needs::Movable, "Move the selected things to another room, conversation or place"),
            Self::Delete => (Edit, 1, Icon::Trash2, "Delete…", key(Key::Delete), Selection, "See where the selected thing is used, and delete it"),
            Self::SelectAll => (Edit, 1, Icon::SquareDashedMousePointer, "Select all", cmd(Key::A), Selection, "Select every hotspot of the room, or all of the same list"),
            Self::NewDoor => (Edit, 5, Icon::ArrowLeftRight, "New two-way door…", None, Draft, "Join the selected room and another"),
            Self::NewPickup => (Edit, 5, Icon::PackagePlus, "New pickup…", None, Draft, "Put an item in the selected room"),
            Self::NewLockedDoor => (Edit, 5, Icon::LockKeyhole, "New locked door…", None, Draft, "Make a door that needs a key"),
            Self::NewCombination => (Edit, 5, Icon::Combine, "New combination of two items…", None, Draft, "Let the player make one item of two"),
            Self::NewConversation => (Edit, 5, Icon::MessageSquarePlus, "New conversation…", None, Draft, "Put someone to talk to in the selected room"),
            Self::Write => (Edit, 2, Icon::PenLine, "Write the conversation", cmd(Key::T), Draft, "Type the selected conversation as a script"),
            Self::Search => (Edit, 2, Icon::Replace, "Search and replace", shift(Key::F), Draft, "Search and replace across all text"),
            Self::Spelling => (Edit, 2, Icon::SpellCheck, "Spelling…", key(Key::F7), Draft, "List the misspelt words of the whole game"),
            Self::WordCounts => (Edit, 2, Icon::WholeWord, "Word counts", None, Draft, "Count the words of each speaker"),
            Self::Translations => (Edit, 2, Icon::Languages, "Translations…", None, Game, "Add a language, and see how far each translation has come"),
            Self::EditThis => (Edit, 3, Icon::Pencil, "Edit this", key(Key::E), Playing, "Edit the room, line or thing on show"),
            Self::PlayFromHere => (Edit, 3, Icon::Play, "Play from here", key(Key::F6), Editing, "Play a real route to the selected thing"),
            Self::Save => (Play, 0, Icon::Save, "Save", key(Key::F5), Game, "Write the running game to the slot"),
            Self::Load => (Play, 0, Icon::ArchiveRestore, "Load", key(Key::F9), Game, "Continue from the slot"),
            Self::New => (Play, 0, Icon::RotateCcw, "New", key(Key::N), Game, "Start a new game. The slot is kept"),
            Self::Slots => (Play, 0, Icon::LayoutList, "Slots…", key(Key::Escape), Game, "Named slots, earlier versions and autosaves"),
            Self::DesignerView => (Play, 1, Icon::Eye, "Designer's view", key(Key::D), Game, "Also show blocked and spent hotspots and hidden choices"),
            Self::FilterState => (Play, 1, Icon::Search, "Filter the state", cmd(Key::F), Game, "Find a flag, item, hotspot, node or choice"),
            Self::Bookmark => (Play, 2, Icon::Bookmark, "Bookmark this step…", key(Key::B), Playing, "Mark the current step with a note"),
            Self::NextBranch => (Play, 2, Icon::GitBranch, "Next branch", cmd(Key::B), Playing, "Switch to another way that play went from the nearest fork"),
            Self::ExportTranscript => (Play, 2, Icon::FileText, "Export transcript…", None, Game, "Write every step of this branch with its text"),
            Self::ClearTimeline => (Play, 2, Icon::Trash2, "Clear timeline…", None, Game, "Forget every branch and bookmark"),
            Self::SavePlaythrough => (Play, 3, Icon::ListPlus, "Save as playthrough…", None, Game, "Keep the way to this step as a test"),
            Self::OpenScript => (Play, 3, Icon::FileInput, "Open script…", None, Game, "Put a script or a log on the timeline"),
            Self::Cover => (Play, 3, Icon::WandSparkles, "Cover everything", None, Game, "Write playthroughs for all reachable content that none covers"),
            Self::OpenPlaytest => (Play, 4, Icon::Users, "Open a playtest…", None, Game, "Put a tester's recording on the timeline, or sum up a zip of them"),
            Self::OpenPlaytestFolder => (Play, 4, Icon::FolderSearch, "Open a folder of playtests…", None, Game, "See where testers stalled, what they tried and what they wrote"),
            Self::OpenSave => (Saves, 0, Icon::FileSearch, "Open a save…", shift(Key::O), Game, "Inspect a player's save, or a zip of them"),
            Self::PasteSave => (Saves, 0, Icon::ClipboardPaste, "Paste a save…", None, Game, "Inspect the text of a save"),
            Self::WatchFolder => (Saves, 0, Icon::FolderPlus, "Watch a folder…", None, Game, "Keep a folder of saves in the table"),
            Self::UseKey => (Saves, 0, Icon::KeyRound, "Use a key file…", None, Game, "Open sealed saves"),
            Self::Review => (Saves, 1, Icon::GitCompareArrows, "Review", cmd(Key::R), Game, "See what changed, and the saves that each change touches"),
            Self::MakeSafe => (Saves, 1, Icon::WandSparkles, "Make it safe", shift(Key::M), Game, "Find the upgrade rules that carry every old save over"),
            Self::AcceptRules => (Saves, 1, Icon::CheckCheck, "Accept all suggested rules", None, Needs::Suggestions, "Take every rule that was found, for all releases"),
            Self::AddRule => (Saves, 1, Icon::ListPlus, "Add a rule…", None, Needs::Release, "Write an upgrade rule for the release under review"),
            Self::UndoRules => (Saves, 1, Icon::Undo2, "Undo the change to rules", None, Needs::RulesDone, "Take back the last change to upgrade rules"),
            Self::RedoRules => (Saves, 1, Icon::Redo2, "Redo the change to rules", None, Needs::RulesUndone, "Make that change again"),
            Self::Migrate => (Saves, 2, Icon::FastForward, "Migrate…", None, Game, "Preview, and then carry saves over to this revision"),
            Self::UndoWrite => (Saves, 2, Icon::Undo2, "Undo the last change to files", None, Needs::Written, "Take back a migration, a deleted slot or a new backdrop"),
            Self::Release => (Saves, 3, Icon::Tag, "Keep as release…", None, Game, "Check that this revision is ready to ship, and name it"),
            Self::Retire => (Saves, 3, Icon::Archive, "Retire this release", None, Needs::Release, "Let the gates skip the release under review, or count it again"),
            Self::AddOlder => (Saves, 3, Icon::History, "Add older version…", None, Game, "Make an older scene known, so that its saves are recognised"),
            Self::ExportSaves => (Saves, 4, Icon::Sheet, "Export saves as CSV…", None, Game, "Write the table of saves for a spreadsheet"),
            Self::ShowSlotFolder => (Saves, 4, Icon::Folder, "Show slot folder", None, Needs::File, "Open the slot's folder in the file manager"),
            Self::Palette => (View, 0, Icon::Command, "Find a command or a thing…", cmd(Key::K), Nothing, "Reach every command, room, line, item and flag by typing"),
            Self::ShowPlay => (View, 1, Icon::Play, "Play", cmd(Key::Num1), Needs::File, "Play the game and watch its state"),
            Self::ShowEdit => (View, 1, Icon::PencilRuler, "Edit", cmd(Key::Num2), Needs::File, "Edit rooms, conversations and rules"),
            Self::ShowProof => (View, 1, Icon::ShieldCheck, "Proof", cmd(Key::Num3), Needs::File, "See whether the player can get stuck"),
            Self::ShowSaves => (View, 1, Icon::Files, "Saves", cmd(Key::Num4), Needs::File, "See which saves the game would load"),
            Self::ShowChart => (View, 1, Icon::Puzzle, "Puzzle chart", cmd(Key::Num5), Game, "See how the puzzles hang together"),
            Self::TimelinePanel => (View, 2, Icon::PanelLeft, "Timeline panel", None, Game, "Show or hide the steps so far"),
            Self::StatePanel => (View, 2, Icon::PanelRight, "State panel", None, Game, "Show or hide the state tables"),
            Self::DarkTheme => (View, 3, Icon::Moon, "Dark theme", None, Nothing, "Light text on dark panels"),
            Self::LightTheme => (View, 3, Icon::Sun, "Light theme", None, Nothing, "Dark text on light panels"),
            Self::SystemTheme => (View, 3, Icon::Monitor, "System theme", None, Nothing, "Dark or light, as the system is"),
            Self::ZoomIn => (View, 4, Icon::ZoomIn, "Zoom in", cmd(Key::Plus), Nothing, "Make everything larger"),
            Self::ZoomOut => (View, 4, Icon::ZoomOut, "Zoom out", cmd(Key::Minus), Nothing, "Make everything smaller"),
            Self::ResetZoom => (View, 4, Icon::Scan, "Actual size", cmd(Key::Num0), Nothing, "Go back to 100%"),
            Self::Guide => (Help, 0, Icon::BookOpen, "How do I…", None, Nothing, "The main jobs, in a few lines each"),
            Self::Shortcuts => (Help, 0, Icon::Keyboard, "Keyboard shortcuts", key(Key::F1), Nothing, "List every key"),
            Self::About => (Help, 0, Icon::Info, "About Sceneproof", None, Nothing, "The version and the licences"),
        };
        Spec { menu, group, icon, label, shortcut, needs, help }
    }

    pub fn shortcut_text(self, ctx: &Context) -> String {
        self.spec().shortcut.map_or_else(String::new, |shortcut| {
            // Spelt out, since the bundled font lacks some of the symbols that egui would use.
            shortcut.format(&egui::ModifierNames::NAMES, ctx.os().is_mac())
        })
    }

    /// The action of a key press.
    pub fn of_key(key: Key, modifiers: Modifiers) -> Option<Self> {
        // On many keyboards, plus is a shifted equals sign.
        let (key, modifiers) = match key {
            Key::Equals | Key::Plus => (Key::Plus, Modifiers { shift: false, ..modifiers }),
            Key::Y if modifiers.command => (Key::Z, Modifiers { shift: true, ..modifiers }),
            _ => (key, modifiers),
        };
        let is_pressed =
            |shortcut: KeyboardShortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers);
        Self::VARIANTS.iter().copied().find(|action| action.spec().shortcut.is_some_and(is_pressed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_actions_share_a_shortcut_or_a_label() {
        for &action in Action::VARIANTS {
            let spec = action.spec();
            assert_eq!(Action::VARIANTS.iter().filter(|other| other.spec().label == spec.label).count(), 1);
            if let Some(shortcut) = spec.shortcut {
                assert_eq!(Action::of_key(shortcut.logical_key, shortcut.modifiers), Some(action));
            }
        }
    }
}
