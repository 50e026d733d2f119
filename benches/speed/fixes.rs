//! All the fixes of a trap, each with its proof and its verdict on saves. The target is 1 s at 100 rooms.

use std::sync::Arc;

use sceneproof::engine::fix;
use sceneproof::engine::proof::{Goals, Judge, Limits};

use crate::measure::{report_all, time};
use crate::support::{Adventure, Fault};

pub fn run(seed: u64) {
    for (rooms, games) in [(100, 20), (1000, 3)] {
        for (fault, name) in [(Fault::OpenGate, "an open gate"), (Fault::Waste, "a wasted item")] {
            let mut times = Vec::new();
            for seed in seed..seed + games {
                let scene = Adventure { fault: Some(fault), ..Adventure::new(rooms, seed) }.draft().validate().unwrap();
                let judge = Arc::new(Judge::new(scene.clone(), Goals::every_ending(&scene)).unwrap());
                let report = judge.prove(&Limits::default(), &|_| ()).report();
                let trap = report.dead_ends[0].step.unwrap();
                times.push(time(|| {
                    let fixes = fix::find(&judge, &report, trap, &Limits::default(), &|_| ());
                    assert!(!fixes.found.is_empty(), "seed {seed} has no fix");
                }));
            }
            report_all(&format!("{rooms} rooms: the fixes of {name}"), times);
        }
    }
}
