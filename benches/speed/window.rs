//! The window's work on the UI thread, tessellation included, without a display.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2};
use sceneproof::project::Home;
use sceneproof::slots::Slot;
use sceneproof::ui::App;
use sceneproof::workbench::{Command, OpenGame};

use crate::measure::{median, report, scene_text, time};
use crate::support::{Adventure, any_step};

struct Window {
    ctx: Context,
    app: App,
    opened: Instant,
}

impl Window {
    /// Opens a scene at 1920x1080, in the designer's view with every row of every table.
    fn open(folder: &Path, scene: PathBuf) -> Self {
        let (ctx, home) = (Context::default(), Home::at(&folder.join("home")));
        fs::create_dir_all(folder.join("home")).unwrap();
        fs::write(home.window_settings(), r#"{"version": 1, "designer_view": true, "whole_state": true}"#).unwrap();
        let app = App::new(&ctx, home, Command::Open { scene, slot: Some(Slot::In(folder.to_owned())) });
        Self { ctx, app, opened: Instant::now() }
    }

    /// Runs one frame, and returns its time and whether it asks for another.
    fn frame(&mut self, events: Vec<Event>) -> (Duration, bool) {
        let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1920.0, 1080.0)));
        let input =
            RawInput { screen_rect, events, time: Some(self.opened.elapsed().as_secs_f64()), ..RawInput::default() };
        let taken = time(|| {
            let mut output = self.ctx.run_ui(input, |ui| {
                self.app.poll(ui.ctx());
                self.app.show(ui);
            });
            output.textures_delta.clear();
            self.ctx.tessellate(output.shapes, output.pixels_per_point)
        });
        (taken, self.ctx.has_requested_repaint())
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) -> Duration {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]).0.max(self.frame(vec![]).0)
    }

    fn until(&mut self, is_so: impl Fn(&OpenGame) -> bool) {
        while !self.app.workbench().game().is_some_and(&is_so) {
            std::thread::sleep(Duration::from_millis(1));
            self.app.poll(&self.ctx);
        }
        self.frame(vec![]);
    }

    /// Frames drawn in three seconds without input, once background work is over.
    fn idle_frames(&mut self) -> usize {
        let mut count_for = |seconds: u64| {
            let (start, mut frames) = (Instant::now(), 0);
            while start.elapsed().as_secs() < seconds {
                std::thread::sleep(Duration::from_millis(10));
                if self.ctx.has_requested_repaint() {
                    self.frame(vec![]);
                    frames += 1;
                }
            }
            frames
        };
        count_for(3);
        count_for(3)
    }
}

fn report_frames(what: &str, times: Vec<Duration>) {
    let worst = times.iter().max().unwrap().as_secs_f64() * 1000.0;
    report(what, median(times), &format!("worst {worst:.2} ms"));
}

pub fn run(seed: u64) {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("game.json"), scene_text(&Adventure::new(1000, seed).draft()));
    fs::write(&path, &text).unwrap();
    let mut window = Window::open(folder.path(), path.clone());
    window.until(|game| game.run().is_some());
    report("1,000 rooms: from start to the first frame of the game", window.opened.elapsed(), "");
    println!("  frames drawn while idle: {}", window.idle_frames());

    let hover = |n: u16| vec![Event::PointerMoved(pos2(300.0 + f32::from(n) * 5.0, 200.0 + f32::from(n)))];
    report_frames("1,000 rooms: a frame of Play", (0..300).map(|n| window.frame(hover(n)).0).collect());

    let mut rng = fastrand::Rng::with_seed(seed);
    let mut step = || {
        let run = window.app.workbench().game()?.run()?;
        let step = any_step(run.scene(), run.state(), &mut rng)?;
        let number = run.state().offered(run.scene()).position(|offered| offered == step)? + 1;
        let keys: Vec<Key> =
            number.to_string().chars().filter_map(|digit| Key::from_name(&digit.to_string())).collect();
        keys.into_iter().map(|key| window.press(key, Modifiers::NONE)).max()
    };
    report_frames("1,000 rooms: a frame with a step", (0..1000).filter_map(|_| step()).collect());

    window.press(Key::F5, Modifiers::NONE);
    window.until(|game| !game.saves().rows.is_empty());
    let edited = text.replacen("\"title\": \"", "\"title\": \"New ", 1);
    let mut edit = |round: usize| {
        fs::write(&path, if round.is_multiple_of(2) { &edited } else { &text }).unwrap();
        time(|| window.until(|game| game.invalidated() == (round + 1) % 2))
    };
    report_frames("1,000 rooms: from an edit on disk to the count on screen", (0..10).map(&mut edit).collect());
}
