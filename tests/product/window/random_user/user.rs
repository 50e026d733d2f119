//! What the user's hands can do. Nothing here fails when the window isn't as expected: it gives up.

use std::fs;
use std::path::Path;

use egui::accesskit::Action;
use egui::{Event, Key, Modifiers, Pos2, Rect, pos2};
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;
use sceneproof::engine::edit::{Editor, Spot};
use sceneproof::engine::scene::Draft;

use super::colleague;
use crate::fixture::Fixture;
use crate::window::Window;

#[rustfmt::skip]
const KEYS: [Key; 16] = [
    Key::Num1, Key::Num2, Key::Num3, Key::F5, Key::F9, Key::F6, Key::F7, Key::N, Key::D, Key::E, Key::Escape, Key::Enter,
    Key::Tab, Key::Delete, Key::ArrowDown, Key::Backspace,
];
#[rustfmt::skip]
const COMMANDS: [Key; 16] = [
    Key::Num1, Key::Num2, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Z, Key::Y, Key::S, Key::K, Key::D, Key::R,
    Key::T, Key::A, Key::M, Key::Period,
];
const TEXTS: [&str; 8] = ["a", "Ж é", " ", "x_1", "\"", "=1", "* A", " {set "];
/// What would leave the game, or the temporary folder, or make everything too large to reach.
const AVOIDED: [&str; 4] = ["Start page", "Quit", "Zoom", "Open"];
const PATH_QUESTION: &str = "Type or paste its path.";
/// One dialog may open over another.
const MOST_DIALOGS: usize = 3;
const STEPS_FOR_A_DISTRACTION: u8 = 8;

/// `None` if it was given up.
pub type Errand = fn(&mut User) -> Option<()>;

pub struct User {
    pub window: Window,
    pub files: Fixture,
    pub rng: Rng,
    pub is_distractible: bool,
}

impl User {
    pub fn new(rng: Rng) -> Self {
        let files = Fixture::hotel();
        fs::copy(&files.scene, files.path("first.json")).unwrap();
        Self { window: Window::open(&files), files, rng, is_distractible: false }
    }

    pub fn do_anything(&mut self) {
        let Self { window, rng, .. } = self;
        match rng.u8(..104) {
            0..50 => self.click_anything(),
            50..66 => window.press(&[KEYS[rng.usize(..KEYS.len())]]),
            66..68 => {
                window.harness.key_press_modifiers([Modifiers::ALT, Modifiers::SHIFT][rng.usize(..2)], Key::ArrowRight);
            }
            68..84 => window.harness.key_press_modifiers(Modifiers::COMMAND, COMMANDS[rng.usize(..COMMANDS.len())]),
            84..91 => window.harness.event(Event::Text(TEXTS[rng.usize(..TEXTS.len())].to_owned())),
            91..96 => window.drag(any_point(rng), any_point(rng)),
            96 => window.harness.event([Event::Cut, Event::Copy][rng.usize(..2)].clone()),
            97..99 => self.paste_anything(),
            99 => window.harness.key_press_modifiers(Modifiers::SHIFT, Key::F10),
            _ => colleague::change_anything(&self.files, &mut self.rng),
        }
        self.window.harness.step();
        self.stay_in_the_game();
    }

    fn stay_in_the_game(&mut self) {
        // A typed path could lead anywhere.
        while self.window.shows(PATH_QUESTION) {
            self.window.press(&[Key::Escape]);
        }
        match self.window.app().workbench().game() {
            Some(game) => assert_eq!(game.path(), self.files.scene),
            None => self.window = Window::open(&self.files),
        }
    }

    /// Mostly inside the open dialog, which a click beside it closes.
    fn click_anything(&mut self) {
        let dialog = if self.rng.u8(..4) > 0 { self.dialog() } else { None };
        let is_fair = |label: &str| !AVOIDED.iter().any(|avoided| label.contains(avoided));
        let mut buttons = buttons(&self.window, is_fair);
        buttons.retain(|button| dialog.is_none_or(|dialog| dialog.contains_rect(button.rect())));
        if let Some(button) = self.rng.choice(buttons) {
            button.click();
            // A dialog that it asks for is measured in one frame, and shown in the next.
            self.window.harness.run_steps(2);
        }
    }

    fn paste_anything(&mut self) {
        let Some(draft) = self.draft() else { return };
        let text = draft.cut(&Vec::from_iter(self.rng.choice(draft.spots_in(Spot::Game)))).to_text();
        // In a field, it would only be a long text.
        if !self.window.harness.ctx.text_edit_focused() {
            self.window.harness.event(Event::Paste(text));
        }
    }

    /// Returns whether it got done.
    pub fn run(&mut self, errand: Errand) -> bool {
        for _ in 0..MOST_DIALOGS {
            self.window.settle();
            if self.dialog().is_none() {
                break;
            }
            self.window.press(&[Key::Escape]);
        }
        errand(self).is_some()
    }

    /// Between two steps of an errand.
    pub fn pause(&mut self) {
        if self.is_distractible && self.rng.u8(..STEPS_FOR_A_DISTRACTION) == 0 {
            self.do_anything();
        }
        self.window.settle();
    }

    /// Picks an action or a thing in the palette.
    pub fn go(&mut self, name: &str) -> Option<()> {
        self.window.command(Key::K);
        self.sees("Find a command or a thing")?;
        self.window.type_text(name.trim_end_matches('…'));
        self.sees(&format!("Go: {name}"))?;
        self.window.press(&[Key::Enter]);
        self.window.settle();
        Some(())
    }

    /// Answers the question for a path, if that is being asked.
    pub fn give_path(&mut self, path: &Path) -> Option<()> {
        self.sees(PATH_QUESTION)?;
        self.window.enter(path);
        self.window.settle();
        Some(())
    }

    pub fn click(&mut self, name: &str) -> Option<()> {
        self.pause();
        buttons(&self.window, |label| label == name).pop().or_else(|| miss(name))?.click();
        self.window.settle();
        self.stay_in_the_game();
        Some(())
    }

    /// Clicks one of those in view that have these words in their name.
    pub fn click_any(&mut self, words: &str) -> Option<()> {
        let center = self.find_any(words)?;
        self.window.click_at(center, egui::PointerButton::Primary, Modifiers::NONE);
        self.stay_in_the_game();
        Some(())
    }

    pub fn find_any(&mut self, words: &str) -> Option<Pos2> {
        self.pause();
        let screen = self.window.harness.ctx.content_rect();
        let mut found =
            Vec::from_iter(self.window.harness.query_all_by_label_contains(words).map(|it| it.rect().center()));
        found.retain(|&center| screen.contains(center));
        self.rng.choice(found).or_else(|| miss(words))
    }

    pub fn sees(&self, words: &str) -> Option<()> {
        if self.window.shows(words) { Some(()) } else { miss(words) }
    }

    pub fn draft(&self) -> Option<Draft> {
        self.window.game().editor().map(Editor::draft).cloned()
    }

    fn dialog(&self) -> Option<Rect> {
        self.window.harness.ctx.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id))
    }
}

fn buttons(window: &Window, is_wanted: impl Fn(&str) -> bool) -> Vec<Node<'_>> {
    let is_button = |node: &Node<'_>| {
        let node = node.accesskit_node();
        node.data().supports_action(Action::Click)
            && !node.is_disabled()
            && is_wanted(&node.label().unwrap_or_default())
    };
    window.harness.query_all_by(|_| true).filter(is_button).collect()
}

/// Leaves a trace, for when a test fails.
fn miss<T>(words: &str) -> Option<T> {
    println!("not on show: {words}");
    None
}

fn any_point(rng: &mut Rng) -> Pos2 {
    pos2(rng.f32() * 1280.0, 40.0 + rng.f32() * 680.0)
}
