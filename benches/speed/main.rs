//! `cargo bench` times the product beside its baselines, on games made from a fresh seed.
//!
//! Words after `--` pick the groups to run, and `SEED` repeats an earlier run's games.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(feature = "gui")]
mod chart;
mod commands;
mod fixes;
mod games;
#[cfg(feature = "gui")]
mod graphs;
mod importing;
mod library;
mod measure;
mod page;
mod puzzles;
mod reading;
#[path = "../../tests/support/mod.rs"]
pub mod support;
mod together;
mod upgrades;
#[cfg(feature = "gui")]
mod window;
#[cfg(feature = "gui")]
mod writing;

type Group = (&'static str, fn(u64));

const GROUPS: &[Group] = &[
    ("reading", reading::run),
    ("proofs", commands::proofs),
    ("puzzles", puzzles::run),
    ("fixes", fixes::run),
    ("saves", commands::saves),
    ("patches", upgrades::patches),
    ("suggestions", upgrades::suggestions),
    ("releases", upgrades::many_releases),
    ("table", upgrades::table),
    ("support", library::support),
    ("timeline", library::timeline),
    ("slots", library::slots),
    ("editing", library::editing),
    ("together", together::run),
    ("import", importing::run),
    ("page", page::run),
    #[cfg(feature = "gui")]
    ("graphs", graphs::run),
    ("commands", commands::run),
    #[cfg(feature = "gui")]
    ("window", window::run),
    #[cfg(feature = "gui")]
    ("writing", writing::run),
    #[cfg(feature = "gui")]
    ("chart", chart::run),
];

fn main() {
    let seed =
        std::env::var("SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or_else(|| fastrand::u64(..1_000_000));
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("SEED={seed}");
    for (name, run) in GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        println!("\n{name}");
        run(seed);
    }
}
