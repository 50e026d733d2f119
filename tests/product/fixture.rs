//! A game in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use sceneproof::engine::game::State;
use sceneproof::engine::playtest::script::Line;
use sceneproof::engine::scene::Scene;
use sceneproof::store::project::Home;
use sceneproof::store::slots::{self, Slot};
use sceneproof::workbench::Command;
use tempfile::TempDir;

pub const SHED: &str = include_str!("../fixtures/shed.json");

pub struct Fixture {
    pub root: TempDir,
    pub scene: PathBuf,
    pub slot: PathBuf,
}

impl Fixture {
    pub fn new() -> Self {
        Self::with(SHED)
    }

    pub fn with(text: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        let (scene, slot) = (root.path().join("my gäme/game.json"), root.path().join("saves/shed.save.json"));
        [&scene, &slot].iter().for_each(|file| fs::create_dir(file.parent().unwrap()).unwrap());
        fs::write(&scene, text).unwrap();
        Self { root, scene, slot }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn home(&self) -> Home {
        Home::at(&self.path("home"))
    }

    pub fn open(&self) -> Command {
        Command::Open { scene: self.scene.clone(), slot: Some(Slot::File(self.slot.clone())) }
    }

    /// Changes the scene on disk, in place.
    pub fn edit(&self, from: &str, to: &str) {
        let text = fs::read_to_string(&self.scene).unwrap();
        assert!(text.contains(from), "the scene has no {from}");
        fs::write(&self.scene, text.replace(from, to)).unwrap();
    }

    /// The scene as JSON, changed and written back.
    pub fn change(&self, change: impl FnOnce(&mut serde_json::Value)) {
        let mut scene = serde_json::from_str(&fs::read_to_string(&self.scene).unwrap()).unwrap();
        change(&mut scene);
        fs::write(&self.scene, serde_json::to_string_pretty(&scene).unwrap()).unwrap();
    }

    /// A copy of the sample with faults, an older release and saves.
    pub fn hotel() -> Self {
        let files = Self::new();
        Self { scene: sceneproof::store::project::samples::SAMPLES[2].copy(&files.home(), false).unwrap(), ..files }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a save of the scene as it is on disk, after `script`.
    pub fn save_after(&self, path: &Path, script: &str) {
        let scene = sceneproof::store::scenes::open(&self.scene).unwrap().scene;
        slots::save(path, &scene, &play(&scene, script)).unwrap();
    }
}

pub fn shed() -> Arc<Scene> {
    Scene::parse(SHED).unwrap()
}

/// The state after a script whose lines may also be separated by semicolons.
pub fn play(scene: &Scene, script: &str) -> State {
    let mut state = State::new(scene);
    for line in script
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(|line| line.split(';'))
        .filter_map(|line| Line::parse(line).unwrap())
    {
        let Line::Move(named) = line else { panic!("{line:?} is no step") };
        let taken = named.step(scene, &state).and_then(|step| state.take(scene, step));
        assert_eq!(taken, Ok(()), "{named:?}");
    }
    state
}

/// Waits for another thread. The deadline only keeps a failure from hanging.
#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !is_so() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(3));
    }
}
