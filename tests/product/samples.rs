//! The built-in games, as a user gets them.

use std::collections::BTreeSet;
use std::fs;

use crate::fixture::{Fixture, play};
use sceneproof::engine::scene::{EndingIx, Kind, RoomIx};
use sceneproof::store::project::Art;
use sceneproof::store::project::samples::SAMPLES;
use sceneproof::store::scenes;

#[test]
fn every_sample_has_its_art_and_a_walkthrough_to_each_ending() {
    let home = Fixture::new();
    for sample in &SAMPLES {
        let path = sample.copy(&home.home(), false).unwrap();
        let (scene, art) = (scenes::open(&path).unwrap().scene, Art::beside(&path));
        assert_eq!((scene.game_id().as_str(), scene.title()), (sample.id, sample.title));
        assert!(sample.cover().is_some());
        assert!(scene.all::<RoomIx>().all(|room| art.backdrop(scene.id(room)).is_some()), "{}", sample.id);

        let mut unreached: BTreeSet<&str> = scene.all::<EndingIx>().map(|ending| scene.id(ending).as_str()).collect();
        for script in fs::read_dir(path.with_file_name("playthroughs")).unwrap().map(|entry| entry.unwrap().path()) {
            let ending = scene.id(play(&scene, &fs::read_to_string(&script).unwrap()).ending().unwrap());
            assert_eq!(script.file_stem().unwrap(), ending.as_str());
            unreached.remove(ending.as_str());
        }
        let planted = (sample.id == "hotel_meridian").then_some("everything_returned");
        assert_eq!(unreached, planted.into_iter().collect());
    }
}

#[test]
fn the_full_sample_is_a_full_game() {
    let home = Fixture::new();
    let scene = scenes::open(&SAMPLES[1].copy(&home.home(), false).unwrap()).unwrap().scene;
    assert!(scene.count(Kind::Room) >= 12 && scene.count(Kind::Dialogue) >= 6 && scene.count(Kind::Ending) >= 3);
}

#[test]
fn a_fresh_copy_leaves_the_edited_one_alone() {
    let home = Fixture::new();
    let first = SAMPLES[0].copy(&home.home(), false).unwrap();
    fs::write(&first, "my edits").unwrap();
    assert_eq!(SAMPLES[0].copy(&home.home(), false).unwrap(), first);
    let fresh = SAMPLES[0].copy(&home.home(), true).unwrap();
    assert!(scenes::open(&fresh).is_ok());
    assert_eq!(fs::read_to_string(&first).unwrap(), "my edits");
}
