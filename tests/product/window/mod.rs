//! The user's flows, in the real panels, driven by accessible names.

mod chart;
mod controls;
mod covered;
mod edit;
mod endings;
mod findings;
mod graphs;
mod importing;
mod keyboard;
mod patching;
mod platforms;
mod play;
mod playtests;
mod proof;
mod publish;
mod random_user;
mod saves;
mod start;
mod timeline;
mod together;
mod translating;
mod wording;

use crate::fixture::{Fixture, eventually};
use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use sceneproof::engine::playtest::Run;
use sceneproof::engine::problem::Code;
use sceneproof::ui::App;
use sceneproof::workbench::{Command, OpenGame, Status};

pub struct Window {
    pub harness: Harness<'static, Option<App>>,
}

impl Window {
    /// The fixture's game, open and ready to play.
    pub fn open(files: &Fixture) -> Self {
        let mut window = Self::start(files, files.open());
        window.until("the game is open", |window| window.app().workbench().game().is_some());
        window
    }

    pub fn start(files: &Fixture, first: Command) -> Self {
        let home = files.home();
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            // Fonts only take effect in the frame after they are set.
            None => *app = Some(App::new(ui.ctx(), home.clone(), first.clone()).without_system_dialogs()),
            Some(app) => {
                app.poll(ui.ctx());
                assert_no_bug(app);
                app.show(ui);
            }
        };
        Self {
            harness: Harness::builder().with_size([1280.0, 720.0]).allow_missing_glyphs().build_ui_state(frame, None),
        }
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    pub fn run(&self) -> &Run {
        self.app().workbench().game().unwrap().run().unwrap()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        eventually(what, || {
            self.harness.step();
            is_so(self)
        });
        self.harness.run_steps(2);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) {
        self.until(text, |window| window.shows(text));
    }

    /// Clicks in a quiet window, where no late answer can move the button away, and waits for all that comes of it.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.until(label, |window| window.is_quiet() && window.harness.query_all_by_label(label).next().is_some());
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    pub fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.harness.key_press(key);
            self.harness.run_steps(2);
        }
    }

    pub fn command(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.harness.run_steps(3);
    }

    pub fn game(&self) -> &OpenGame {
        self.app().workbench().game().unwrap()
    }

    fn is_quiet(&self) -> bool {
        !self.app().workbench().is_busy()
    }

    /// Waits until every write is done and every answer is on screen.
    #[track_caller]
    pub fn settle(&mut self) {
        // What a frame asks for is carried out at its end, and egui may need one more to lay out a new dialog.
        const QUIET_FRAMES: usize = 3;
        let mut quiet_frames = 0;
        eventually("the window is quiet", || {
            self.harness.step();
            quiet_frames = if self.is_quiet() { quiet_frames + 1 } else { 0 };
            quiet_frames == QUIET_FRAMES
        });
    }

    /// Picks a menu item, given as "Menu: Item".
    #[track_caller]
    pub fn menu(&mut self, item: &str) {
        self.click(&format!("{} menu", item.split(':').next().unwrap()));
        self.click(item);
    }

    /// Answers the dialog that asks for a text or a path.
    pub fn enter(&mut self, text: impl AsRef<std::ffi::OsStr>) {
        self.harness.run_steps(3);
        self.type_text(text.as_ref().to_str().unwrap());
        self.press(&[Key::Enter]);
    }

    /// Replaces the text of a field.
    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) {
        self.click(field);
        self.command(Key::A);
        self.type_text(text);
    }

    pub fn drag(&mut self, from: egui::Pos2, to: egui::Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        [0.5, 1.0].into_iter().for_each(|part| self.harness.hover_at(from.lerp(to, part)));
        self.harness.drop_at(to);
        self.harness.run_steps(4);
    }

    /// Clicks a button, and returns what that put on the clipboard.
    #[track_caller]
    pub fn copy(&mut self, button: &str) -> String {
        self.harness.get_by_label(button).click();
        let copied = (0..4).find_map(|_| {
            self.harness.step();
            self.harness.output().platform_output.commands.iter().find_map(|command| match command {
                egui::OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            })
        });
        copied.unwrap()
    }

    /// Types into the field that has the focus.
    pub fn type_text(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.harness.run_steps(2);
    }

    pub fn drop_file(&mut self, path: &std::path::Path) {
        #[derive(Debug)]
        struct Dropped(std::path::PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &std::path::Path {
                &self.0
            }

            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.to_owned())));
        self.harness.run_steps(2);
    }
}

/// The window survives a panic in its background work, but a test must not.
fn assert_no_bug(app: &App) {
    if let Some(Status { problems: Some(problems), text, .. }) = app.workbench().status() {
        assert_ne!(problems.first().code, Code::Bug, "{text}");
    }
}
