//! How a game carries its players' saves over by itself. It needs no `gui` feature:
//!
//! ```text
//! cargo run --no-default-features --example migrate -- SAVE UPGRADE_TABLE
//! cargo run --no-default-features --example migrate -- SAVE SCENE RELEASED_SCENE…
//! ```

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use sceneproof::project::{Decisions, Folder};
use sceneproof::scene;
use sceneproof::triage::{self, Upgrades};

fn by_the_table(save: &Path, table: &Path) -> Result<String, Box<dyn Error>> {
    Ok(Upgrades::parse(&fs::read_to_string(table)?)?.upgrade(&fs::read(save)?)?)
}

/// This way also proves that the save can still be won.
fn by_the_scenes(save: &Path, scene_path: &Path, released: &[PathBuf]) -> Result<String, Box<dyn Error>> {
    let open = |path: &Path| scene::open(path).map(|file| file.scene);
    let current = open(scene_path)?;
    let released = released.iter().map(|path| open(path)).collect::<Result<Vec<_>, _>>()?;
    // Without the project's decisions a death would count as a win, and no upgrade rule would apply.
    let decisions = Decisions::load(&Folder::beside(scene_path, &current));
    Ok(triage::migrate_save(&fs::read(save)?, &current, &released, decisions)?)
}

fn main() -> std::process::ExitCode {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &*paths {
        [save, table] => by_the_table(save, table),
        [save, current, released @ ..] => by_the_scenes(save, current, released),
        _ => Err("usage: migrate SAVE UPGRADE_TABLE, or migrate SAVE SCENE RELEASED_SCENE…".into()),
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
    let run = |name: &str| by_the_scenes(&game.join("saves").join(name), &game.join("game.json"), &released);
    let current = scene::open(&game.join("game.json")).unwrap().scene;
    assert!(sceneproof::save::read(run("from-1.0.save.json").unwrap().as_bytes(), &current).is_ok());
    assert!(run("holds-a-removed-item.save.json").unwrap_err().to_string().contains("was removed"));
}
