//! The window's work on the UI thread, tessellation included, without a display.
//!
//! A frame is timed in the thread's own CPU time, since background work runs beside it.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::commands::execute;
use crate::games::Game;
use crate::measure::{report, report_all, time};
use crate::support::any_step;
use egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2};
use sceneproof::engine::edit::Spot;
use sceneproof::store::project::Home;
use sceneproof::store::slots::Slot;
use sceneproof::ui::App;
use sceneproof::workbench::{Command, EditCommand, OpenGame};

/// How far the banner about a clash pushes the form down.
const CLASH_BANNER: f32 = 39.0;

pub struct Window {
    ctx: Context,
    pub app: App,
    opened: Instant,
    /// The slowest frame so far.
    worst: Duration,
}

impl Window {
    /// Opens a scene at 1920x1080, in the designer's view with every row of every table.
    pub fn open(game: &Game) -> Self {
        let (ctx, home) = (Context::default(), Home::at(&game.path("home")));
        fs::create_dir_all(game.path("home")).unwrap();
        fs::write(home.window_settings(), r#"{"version": 1, "designer_view": true, "whole_state": true}"#).unwrap();
        let (opened, first) =
            (Instant::now(), Command::Open { scene: game.path("game.json"), slot: Some(Slot::In(game.path("saves"))) });
        Self { app: App::new(&ctx, home, first), ctx, opened, worst: Duration::ZERO }
    }

    pub fn game(&self) -> &OpenGame {
        self.app.workbench().game().unwrap()
    }

    fn has_clash(&self) -> bool {
        !self.game().editor().unwrap().clashes().is_empty()
    }

    pub fn frame(&mut self, events: Vec<Event>) -> Duration {
        let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1920.0, 1080.0)));
        let input =
            RawInput { screen_rect, events, time: Some(self.opened.elapsed().as_secs_f64()), ..RawInput::default() };
        let began = cpu_time::ThreadTime::now();
        let mut output = self.ctx.run_ui(input, |ui| {
            self.app.poll(ui.ctx());
            self.app.show(ui);
        });
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        self.worst = self.worst.max(began.elapsed());
        began.elapsed()
    }

    pub fn press(&mut self, key: Key, modifiers: Modifiers) -> Duration {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]).max(self.frame(vec![]))
    }

    /// Draws a frame whenever one is asked for, as the real window does.
    pub fn until(&mut self, is_so: impl Fn(&OpenGame) -> bool) {
        while !self.app.workbench().game().is_some_and(&is_so) {
            std::thread::sleep(Duration::from_millis(1));
            if self.ctx.has_requested_repaint() {
                self.frame(vec![]);
            }
        }
        self.frame(vec![]);
    }

    fn settle(&mut self) {
        self.until(|game| !game.is_busy() && game.saves.verdicts().is_some());
    }

    /// Frames drawn in two seconds without input.
    fn idle_frames(&mut self) -> usize {
        let mut draws = |_: &usize| {
            std::thread::sleep(Duration::from_millis(10));
            self.ctx.has_requested_repaint() && !self.frame(vec![]).is_zero()
        };
        (0..400).filter(&mut draws).filter(|&tick| tick >= 200).count()
    }

    pub fn hover(&mut self, what: &str) {
        let mut hover =
            |n: u16| self.frame(vec![Event::PointerMoved(pos2(500.0 + f32::from(n) * 5.0, 300.0 + f32::from(n)))]);
        report_all(what, (0..150).map(&mut hover).collect());
    }
}

pub fn run(seed: u64) {
    let three = Game::three_sizes(seed).map(|game| (game, 1000));
    for (game, saves) in
        three.into_iter().chain([(Game::generated(100, seed), 10_000)]).chain(Game::odd_shapes().map(|game| (game, 10)))
    {
        println!(" {}, {saves} saves", game.name);
        game.write_saves("saves", saves, seed);
        execute(&game, "release game.json 1.0");
        let mut window = Window::open(&game);
        window.until(|game| game.run().is_some());
        report("from start to the first frame of the game", window.opened.elapsed(), "");
        window.until(|game| game.saves.table().rows.len() == saves);
        window.settle();
        report(
            "from start to every answer",
            window.opened.elapsed(),
            &format!("{} frames while idle", window.idle_frames()),
        );
        window.worst = Duration::ZERO;
        play(&mut window, seed);
        edit_on_disk(&mut window, &game);
        edit(&mut window);
        report("the slowest of all these frames", window.worst, "");
        type_during_a_clash(&mut window, &game);
    }
}

fn play(window: &mut Window, seed: u64) {
    window.hover("a frame of Play");
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut step = || {
        let run = window.game().run()?;
        let step = any_step(run.scene(), run.state(), &mut rng)?;
        let number = run.state().offered(run.scene()).position(|offered| offered == step)? + 1;
        let keys: Vec<Key> =
            number.to_string().chars().filter_map(|digit| Key::from_name(&digit.to_string())).collect();
        keys.into_iter().map(|key| window.press(key, Modifiers::NONE)).max()
    };
    report_all("a frame with a step", (0..300).filter_map(|_| step()).collect());
    report_all("a frame with F5", (0..20).map(|_| window.press(Key::F5, Modifiers::NONE)).collect());
    std::thread::sleep(Duration::from_secs(2));
    window.settle();
    for (key, name) in [(Key::Num3, "Proof"), (Key::Num4, "Saves")] {
        window.press(key, Modifiers::COMMAND);
        window.hover(&format!("a frame of {name}"));
    }
}

fn edit_on_disk(window: &mut Window, game: &Game) {
    let mut edit = |round: usize| {
        let before = window.game().scene().unwrap().fingerprint().clone();
        fs::write(game.path("game.json"), game.text.replacen("\"title\": \"", &format!("\"title\": \"{round} "), 1))
            .unwrap();
        let count = time(|| {
            window.until(|game| game.saves.invalidated() > 0 && *game.scene().unwrap().fingerprint() != before)
        });
        let verdicts = count + time(|| window.until(|game| game.saves.verdicts().is_some()));
        window.settle();
        (count, verdicts)
    };
    let (counts, verdicts) = (0..8).map(&mut edit).unzip();
    report_all("from an edit on disk to the count", counts);
    report_all("from an edit on disk to the verdicts", verdicts);
}

fn edit(window: &mut Window) {
    window.press(Key::Num2, Modifiers::COMMAND);
    for (spot, view) in [(Spot::Game, "the map"), (Spot::Node(0, 0), "a dialogue"), (Spot::Hotspot(0, 0), "a room")] {
        window.app.apply(Command::Edit(EditCommand::Select(spot)));
        window.hover(&format!("a frame of Edit with {view}"));
    }
    focus_first_field(window);
    let mut key = |_| {
        let before = window.game().scene().unwrap().fingerprint().clone();
        let frame = window.frame(vec![Event::Text("a".to_owned())]).max(window.frame(vec![]));
        assert!(window.game().is_dirty(), "the click missed the field");
        (frame, time(|| window.until(|game| *game.scene().unwrap().fingerprint() != before)))
    };
    let (frames, answers) = (0..30).map(&mut key).unzip();
    report_all("a frame with a keystroke", frames);
    report_all("from a keystroke to problems and the count", answers);
    window.settle();
}

fn focus_first_field(window: &mut Window) {
    let pos = pos2(1800.0, 112.0 + if window.has_clash() { CLASH_BANNER } else { 0.0 });
    window.frame(vec![Event::PointerMoved(pos)]);
    for pressed in [true, false] {
        let button = egui::PointerButton::Primary;
        window.frame(vec![Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }]);
    }
}

/// Someone else changes the label that has just been typed in, and the user puts the question off.
fn type_during_a_clash(window: &mut Window, game: &Game) {
    let mut theirs = window.game().editor().unwrap().source().draft.clone();
    Arc::make_mut(&mut Arc::make_mut(&mut theirs.rooms)[0]).hotspots[0].label = "Theirs".into();
    fs::write(game.path("game.json"), theirs.to_text()).unwrap();
    window.until(|game| !game.editor().unwrap().clashes().is_empty());
    window.press(Key::Escape, Modifiers::NONE);
    focus_first_field(window);
    let mut frames = Vec::new();
    for _ in 0..30 {
        let before = window.game().editor().unwrap().version();
        frames.push(window.frame(vec![Event::Text("b".to_owned())]).max(window.frame(vec![])));
        assert!(
            window.has_clash() && window.game().editor().unwrap().version() != before,
            "the click missed the field"
        );
    }
    report_all("a frame with a keystroke, while a clash is pending", frames);
}
