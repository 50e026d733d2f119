//! The one table of actions, which feeds the menus, the shortcuts, the buttons and the help.

use egui::{Context, Key, KeyboardShortcut, Modifiers};
use strum::VariantArray;

use super::design::Icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Action {
    Open,
    OpenTyped,
    StartPage,
    EditInEditor,
    ShowSceneFolder,
    ShowSlotFolder,
    Quit,
    Save,
    Load,
    New,
    DesignerView,
    FilterState,
    ShowPlay,
    ShowSaves,
    HistoryPanel,
    StatePanel,
    DarkTheme,
    LightTheme,
    SystemTheme,
    ZoomIn,
    ZoomOut,
    ResetZoom,
    Shortcuts,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
pub enum Menu {
    File,
    Play,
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
        use Menu::{File, Help, Play, View};
        use Needs::{Game, Nothing};
        let key = |key| Some(KeyboardShortcut::new(Modifiers::NONE, key));
        let cmd = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND, key));
        let (menu, group, icon, label, shortcut, needs, help) = match self {
            Self::Open => (File, 0, Icon::FolderOpen, "Open…", cmd(Key::O), Nothing, "Pick a scene file"),
            Self::OpenTyped => (File, 0, Icon::TextCursorInput, "Open by path…", cmd(Key::L), Nothing, "Type or paste the path of a scene"),
            Self::StartPage => (File, 0, Icon::House, "Start page", cmd(Key::W), Needs::File, "Close this game, and see the samples and recent games"),
            Self::EditInEditor => (File, 1, Icon::FilePen, "Open scene in text editor", cmd(Key::E), Needs::File, "Every change that you save there shows here at once"),
            Self::ShowSceneFolder => (File, 1, Icon::Folder, "Show scene folder", None, Needs::File, "Open the scene's folder in the file manager"),
            Self::ShowSlotFolder => (File, 1, Icon::Folder, "Show slot folder", None, Needs::File, "Open the slot's folder in the file manager"),
            Self::Quit => (File, 2, Icon::Power, "Quit", cmd(Key::Q), Nothing, "Close Sceneproof"),
            Self::Save => (Play, 0, Icon::Save, "Save", key(Key::F5), Game, "Write the running game to the slot"),
            Self::Load => (Play, 0, Icon::ArchiveRestore, "Load", key(Key::F9), Game, "Continue from the slot"),
            Self::New => (Play, 0, Icon::RotateCcw, "New", key(Key::N), Game, "Start a new game. The slot is kept"),
            Self::DesignerView => (Play, 1, Icon::Eye, "Designer's view", key(Key::D), Game, "Also show blocked and spent hotspots and hidden choices"),
            Self::FilterState => (Play, 1, Icon::Search, "Filter the state", cmd(Key::F), Game, "Find a flag, item, hotspot, node or choice"),
            Self::ShowPlay => (View, 0, Icon::Play, "Play", cmd(Key::Num1), Needs::File, "Play the game and watch its state"),
            Self::ShowSaves => (View, 0, Icon::Files, "Saves", cmd(Key::Num4), Needs::File, "See which saves the game would load"),
            Self::HistoryPanel => (View, 1, Icon::PanelLeft, "History panel", None, Game, "Show or hide the steps so far"),
            Self::StatePanel => (View, 1, Icon::PanelRight, "State panel", None, Game, "Show or hide the state tables"),
            Self::DarkTheme => (View, 2, Icon::Moon, "Dark theme", None, Nothing, "Light text on dark panels"),
            Self::LightTheme => (View, 2, Icon::Sun, "Light theme", None, Nothing, "Dark text on light panels"),
            Self::SystemTheme => (View, 2, Icon::Monitor, "System theme", None, Nothing, "Dark or light, as the system is"),
            Self::ZoomIn => (View, 3, Icon::ZoomIn, "Zoom in", cmd(Key::Plus), Nothing, "Make everything larger"),
            Self::ZoomOut => (View, 3, Icon::ZoomOut, "Zoom out", cmd(Key::Minus), Nothing, "Make everything smaller"),
            Self::ResetZoom => (View, 3, Icon::Scan, "Actual size", cmd(Key::Num0), Nothing, "Go back to 100%"),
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
