//! How a game carries its players' saves over by itself. It needs no `gui` feature:
//!
//! ```text
//! cargo run --no-default-features --example migrate -- SAVE SCENE RELEASED_SCENE…
//! ```

use std::error::Error;
use std::path::{Path, PathBuf};

use sceneproof::project::Decisions;
use sceneproof::{scene, triage};

fn migrate(save: &Path, current: &Path, released: &[PathBuf]) -> Result<String, Box<dyn Error>> {
    let open = |path: &Path| scene::open(path).map(|file| file.scene);
    let released = released.iter().map(|path| open(path)).collect::<Result<Vec<_>, _>>()?;
    Ok(triage::migrate_save(&std::fs::read(save)?, &open(current)?, &released, Decisions::default())?)
}

fn main() -> std::process::ExitCode {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &*paths {
        [save, current, released @ ..] => migrate(save, current, released),
        _ => Err("usage: migrate SAVE SCENE RELEASED_SCENE…".into()),
    };
    match outcome {
        Ok(migrated) => print!("{migrated}"),
        Err(reason) => {
            eprintln!("{reason}");
            return std::process::ExitCode::FAILURE;
        }
    }
    std::process::ExitCode::SUCCESS
}

#[test]
fn a_save_of_a_release_migrates_or_gives_the_reason() {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("sample_games/hotel_meridian");
    let released = sceneproof::store::disk::list(&game.join(".sceneproof/hotel_meridian/revisions")).unwrap();
    let run = |name: &str| migrate(&game.join("saves").join(name), &game.join("game.json"), &released);
    let current = scene::open(&game.join("game.json")).unwrap().scene;
    assert!(sceneproof::save::read(run("from-1.0.save.json").unwrap().as_bytes(), &current).is_ok());
    assert!(run("holds-a-removed-item.save.json").unwrap_err().to_string().contains("was removed"));
}
