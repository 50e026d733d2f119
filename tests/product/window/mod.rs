//! The user's flows, in the real panels, driven by accessible names.

mod play;
mod start;

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use sceneproof::playtest::Run;
use sceneproof::ui::App;
use sceneproof::workbench::Command;

use crate::fixture::{Fixture, eventually};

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
            None => *app = Some(App::new(ui.ctx(), home.clone(), first.clone())),
            Some(app) => {
                app.poll(ui.ctx());
                app.show(ui);
            }
        };
        Self { harness: Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, None) }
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

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.until(label, |window| window.harness.query_all_by_label(label).next().is_some());
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.harness.run_steps(3);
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
