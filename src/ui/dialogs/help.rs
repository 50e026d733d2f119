//! The dialogs of the Help menu.

use egui::{Context, Grid, Ui};
use strum::VariantArray;

use crate::ui::actions::{Action, Menu};
use crate::ui::design::modal::modal;
use crate::ui::design::{size, space, text, widgets};
use crate::ui::request::Help;

const KEYS_WIDTH: f32 = 148.0;

const OTHER_KEYS: [(&str, &str); 11] = [
    ("1, 2, 3…", "Play that hotspot or choice. For 12, type 1 and then 2"),
    ("Tab, Enter", "Move between controls, and press one. Enter also confirms a dialog"),
    ("Esc", "Close a dialog, or leave a text field so that keys work again"),
    ("Page Up, Page Down", "Scroll a dialog, the room's text or the answers about a save"),
    ("Ctrl+Period", "In a text field, correct the underlined word before the caret. On a Mac, Cmd+Period"),
    ("Arrows", "Move through a list, go from box to box in a graph, or nudge a hotspot"),
    ("Shift, Alt, Ctrl", "With the arrows in a graph: select more boxes, move them, and pan"),
    ("+  −  0  /", "In a graph: zoom in, zoom out, fit everything in, and search"),
    ("Ctrl+click", "Select several things in Edit. In the outline, Shift+click selects a stretch"),
    ("Shift+F10", "Open the menu for what is selected in Edit, as a right click does"),
    ("F2", "Edit the text of what is selected, as a double click does"),
];

const GUIDE: [(&str, &str); 9] = [
    (
        "Find out why something is blocked",
        "In “Play”, switch to “Designer”, and right-click the hotspot or click the hidden choice. Each condition is listed, with where to get what is missing.",
    ),
    ("Retry a choice", "Click any step of the “Timeline”. Playing on from there makes a branch, and loses nothing."),
    (
        "Know whether players can get stuck",
        "Open “Proof”. “Play this” puts you one step before a trap. Under “Endings”, mark each as “Wins” or “Loses”.",
    ),
    (
        "See what an edit does to saves",
        "“Keep as release” when you ship. After each edit, “Review” says whether every possible save of that release survives, and “Migrate” carries the real ones over.",
    ),
    (
        "Ship a patch that breaks no save",
        "“Make it safe” suggests upgrade rules, such as “Whoever has the windlass gets the crank”. Accept them, and give the game “Export upgrade table”.",
    ),
    (
        "Help a player whose save won't load",
        "Drop the file on this window. The inspector says what is wrong. Then use “Save fixed copy” and “Copy reply”.",
    ),
    (
        "Hear from testers",
        "“Publish” a page for a playtest. Drop the files that come back on this window, and look at “Playtests” in “Proof”.",
    ),
    (
        "Write a conversation",
        "Select it in “Edit”, and click “Script”. Type a speaker, a colon and a line, and start each choice with *.",
    ),
    (
        "Make a game",
        "Pick “New game” in the File menu. In “Edit”, drag on a room to draw a hotspot, and on the map to make a door. “Publish”, in the File menu too, makes a web page of it.",
    ),
];

pub(super) fn show(ctx: &Context, help: Help) -> bool {
    let (action, content): (Action, fn(&mut Ui)) = match help {
        Help::Guide => (Action::Guide, guide),
        Help::Shortcuts => (Action::Shortcuts, shortcuts),
        Help::About => (Action::About, about),
    };
    modal(ctx, action.spec().label, size::DIALOG * 1.2, content)
}

fn guide(ui: &mut Ui) {
    for (job, how) in GUIDE {
        widgets::section(ui, job);
        widgets::sentence(ui, how);
    }
}

fn shortcuts(ui: &mut Ui) {
    keys(ui, "Getting about", OTHER_KEYS.map(|(keys, meaning)| (keys.to_owned(), meaning)).into());
    for &menu in Menu::VARIANTS {
        let has_key = |action: &&Action| action.spec().menu == menu && action.spec().shortcut.is_some();
        let actions = Action::VARIANTS.iter().filter(has_key);
        let all = actions.map(|action| (action.shortcut_text(ui.ctx()), action.spec().help)).collect();
        keys(ui, menu.into(), all);
    }
}

fn keys(ui: &mut Ui, title: &str, all: Vec<(String, &str)>) {
    ui.add_space(space::S);
    ui.label(text::small(title));
    let grid = Grid::new(title).min_col_width(KEYS_WIDTH).min_row_height(size::HEADING).spacing([space::M, 6.0]);
    grid.num_columns(2).show(ui, |ui| {
        for (keys, meaning) in all {
            ui.add(egui::Label::new(text::strong(keys)).extend());
            ui.add(egui::Label::new(meaning).wrap());
            ui.end_row();
        }
    });
}

fn about(ui: &mut Ui) {
    ui.label(env!("CARGO_PKG_DESCRIPTION"));
    ui.label(text::muted(concat!("Version ", env!("CARGO_PKG_VERSION"), ". Licensed under MIT or Apache-2.0.")));
    for (name, licence) in [
        ("Inter, the typeface", include_str!("../../../assets/fonts/Inter-LICENSE.txt")),
        ("Lucide, the icons", include_str!("../../../assets/fonts/Lucide-LICENSE.txt")),
        ("SCOWL, the English dictionary", include_str!("../../../assets/dictionaries/en_US-LICENSE.txt")),
    ] {
        ui.collapsing(name, |ui| ui.label(text::small(licence)));
    }
}
