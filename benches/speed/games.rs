//! The games and saves that are timed.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::measure::scene_text;
use crate::support::{Adventure, any_step};
use fastrand::Rng;
use sceneproof::engine::game::State;
use sceneproof::engine::playtest::recording::{Event, Recording};
use sceneproof::engine::proof::{Goals, Judge, Limits, Outlook, Route};
use sceneproof::engine::save::Save;
use sceneproof::engine::scene::draft::{Choice, Dialogue, Node, Outcome, Rect};
use sceneproof::engine::scene::{Draft, Scene, Step};
use tempfile::TempDir;

/// A game in a folder of its own.
pub struct Game {
    pub name: String,
    pub scene: Arc<Scene>,
    pub text: String,
    pub winning: Route,
    folder: TempDir,
}

impl Game {
    pub fn new(name: &str, draft: &Draft) -> Self {
        let game = Self::without_route(name, draft);
        let Outlook::Winnable(winning) = judge(&game.scene).outlook(&State::new(&game.scene), &Limits::default())
        else {
            panic!("{name} can't be won")
        };
        Self { winning, ..game }
    }

    pub fn without_route(name: &str, draft: &Draft) -> Self {
        let text = scene_text(draft);
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.json"), &text).unwrap();
        Self { name: name.to_owned(), scene: draft.validate().unwrap(), text, winning: Route::new(), folder }
    }

    pub fn generated(rooms: usize, seed: u64) -> Self {
        Self::new(&format!("{rooms} rooms"), &Adventure::new(rooms, seed).draft())
    }

    /// A sample, 100 rooms and 1,000 rooms.
    pub fn three_sizes(seed: u64) -> [Self; 3] {
        [Self::new("sample", &sample()), Self::generated(100, seed), Self::generated(1000, seed)]
    }

    pub fn odd_shapes() -> [Self; 3] {
        let [mut crowded, mut talkative, mut wordy] = [(); 3].map(|()| sample());
        let room = Arc::make_mut(&mut Arc::make_mut(&mut crowded.rooms)[0]);
        let spot = |number: u16| sceneproof::engine::scene::draft::Hotspot {
            id: format!("spot_{number}").into(),
            rect: Rect([f32::from(number % 100) / 100.0, f32::from(number / 100) / 100.0, 0.008, 0.008]),
            outcome: Outcome::default(),
            ..room.hotspots[0].clone()
        };
        room.hotspots = (0..5000).map(spot).chain(room.hotspots.clone()).collect();

        let choice = |id: &str, next: Option<usize>| {
            let next = next.filter(|&next| next < 5000).map(|next| format!("line_{next}").into());
            Choice { id: id.into(), text: id.into(), once: false, requires: vec![], effects: vec![], next }
        };
        let node = |number: usize| Node {
            id: format!("line_{number}").into(),
            speaker: "Narrator".into(),
            text: format!("This is line {number}.").into(),
            choices: vec![
                choice("left", Some(2 * number + 1)),
                choice("right", Some(2 * number + 2)),
                choice("leave", None),
            ],
        };
        let long = Dialogue { id: "long".into(), start: "line_0".into(), nodes: (0..5000).map(node).collect() };
        Arc::make_mut(&mut talkative.dialogues).insert(0, long.into());
        let hotspots = &mut Arc::make_mut(&mut Arc::make_mut(&mut talkative.rooms)[0]).hotspots;
        let outcome = Outcome::Dialogue { dialogue: "long".into() };
        hotspots.insert(
            0,
            sceneproof::engine::scene::draft::Hotspot { id: "narrator".into(), outcome, ..hotspots[0].clone() },
        );

        Arc::make_mut(&mut Arc::make_mut(&mut wordy.rooms)[0]).description = "word ".repeat(200_000).into();
        [Self::new("5,000 hotspots", &crowded), Self::new("5,000 nodes", &talkative), Self::new("a 1 MB line", &wordy)]
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A player who got some way along the winning route, and then played at random for as long again.
    pub fn played(&self, rng: &mut Rng) -> State {
        let length = rng.usize(..self.winning.len());
        let mut state = State::after(&self.scene, &self.winning[..length]).unwrap();
        for _ in 0..length.clamp(20, 2000) {
            any_step(&self.scene, &state, rng).into_iter().for_each(|step| state.take(&self.scene, step).unwrap());
        }
        state
    }

    /// Writes saves to a folder beside the scene, and returns them.
    pub fn write_saves(&self, folder: &str, count: usize, seed: u64) -> Vec<PathBuf> {
        let mut rng = Rng::with_seed(seed);
        fs::create_dir_all(self.path(folder)).unwrap();
        let texts: Vec<String> =
            (0..count.min(300)).map(|_| Save::of(&self.scene, &self.played(&mut rng)).to_text()).collect();
        let files: Vec<PathBuf> = (0..count).map(|number| self.path(&format!("{folder}/{number}.save.json"))).collect();
        files.iter().zip(texts.iter().cycle()).for_each(|(file, text)| fs::write(file, text).unwrap());
        files
    }

    /// Writes the recordings of testers who each got some way along the winning route, and gave up.
    pub fn write_recordings(&self, folder: &str, count: usize, seed: u64) {
        let mut rng = Rng::with_seed(seed);
        fs::create_dir_all(self.path(folder)).unwrap();
        for number in 0..count {
            let mut recording = Recording::new(&self.scene, "beta");
            for &step in &self.winning[..rng.usize(1..=self.winning.len())] {
                let event = match step {
                    Step::Click(_) => Event::Click(self.scene.whole_id(step).into()),
                    Step::Choose(_) => Event::Choose(self.scene.whole_id(step).into()),
                };
                recording.add(recording.seconds() + rng.u32(1..30), event);
            }
            fs::write(self.path(&format!("{folder}/{number}.json")), recording.to_text()).unwrap();
        }
    }

    /// The text with one word added.
    pub fn reworded(&self) -> String {
        self.text.replacen("\"title\": \"", "\"title\": \"New ", 1)
    }
}

fn sample() -> Draft {
    Draft::parse(include_str!("../../sample_games/lowwater/game.json")).unwrap()
}

pub fn judge(scene: &Arc<Scene>) -> Arc<Judge> {
    Arc::new(Judge::new(scene.clone(), Goals::every_ending(scene)).unwrap())
}
