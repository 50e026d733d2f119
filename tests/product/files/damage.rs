//! Damaged files in the project folder: they are named, they stop the export to support, and `release` mends them.

use std::fs;
use std::path::PathBuf;

use crate::fixture::{Fixture, SHED};

/// A game with release 1.0 and a save of it, which has been edited since. `old.json` is what was released.
fn patched_game() -> Fixture {
    let files = Fixture::new();
    fs::write(files.path("old.json"), SHED).unwrap();
    assert_eq!(files.run("release SCENE 1.0").exit, 0);
    files.save_after(&files.path("a.json"), "click pot");
    files.edit("muddy", "dusty");
    files
}

fn only_file_in(files: &Fixture, folder: &str) -> PathBuf {
    let folder = files.scene.with_file_name(".sceneproof/shed").join(folder);
    fs::read_dir(folder).unwrap().next().unwrap().unwrap().path()
}

fn with_conflict(text: &str) -> String {
    format!("<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n")
}

#[test]
fn a_damaged_revision_is_named_wherever_it_is_needed_and_release_mends_it() {
    let files = patched_game();
    let kept = only_file_in(&files, "revisions");
    let name = kept.file_name().unwrap().to_str().unwrap();
    let good = fs::read_to_string(&kept).unwrap();
    let damages = [
        (Some(good.replace("muddy", "mucky")), "was changed"),
        (Some(good[..200].to_owned()), "was changed"),
        (Some(with_conflict(&good)), "conflict markers"),
        (None, "is missing"),
    ];
    for (text, cause) in damages {
        match text {
            Some(text) => fs::write(&kept, text).unwrap(),
            None => fs::remove_file(&kept).unwrap(),
        }
        for command in ["diff 1.0 SCENE --allow-migratable", "export SCENE --format support --out s.zip"] {
            let ran = files.run(command);
            assert_eq!(ran.exit, 2, "{command}");
            assert!(ran.err.contains(name) && ran.err.contains(cause), "{command}: {}", ran.err);
        }
        assert!(!files.path("s.zip").exists());
        for command in ["diff 1.0 SCENE --json", "saves SCENE a.json --json", "inspect SCENE a.json --json"] {
            let ran = files.run(command);
            assert_ne!(ran.exit, 0, "{command}");
            let document = ran.json().to_string();
            let wanted = ["damaged_revision", name, cause];
            assert!(wanted.iter().all(|words| document.contains(words)), "{command}: {document}");
        }

        assert_eq!(files.run("release SCENE 1.0 --from old.json").exit, 0);
        assert_eq!(fs::read_to_string(&kept).unwrap(), good);
    }
    assert_eq!(files.run("export SCENE --format support --out s.zip").exit, 0);
}

#[test]
fn a_release_file_with_conflict_markers_is_mended_only_for_its_own_revision() {
    let files = patched_game();
    let release = only_file_in(&files, "releases");
    let good = fs::read_to_string(&release).unwrap();
    fs::write(&release, with_conflict(&good)).unwrap();

    let problem = &files.run("prove SCENE --json").json()["problems"][0];
    assert!(problem["message"].as_str().unwrap().contains("git conflict markers"), "{problem}");
    assert_eq!(problem["file"], release.to_str().unwrap());
    assert_eq!(files.run("export SCENE --format support --out s.zip").exit, 2);

    assert_ne!(files.run("release SCENE 1.0").exit, 0);
    assert_eq!(fs::read_to_string(&release).unwrap(), with_conflict(&good));
    assert_eq!(files.run("release SCENE 1.0 --from old.json").exit, 0);
    assert_eq!(fs::read_to_string(&release).unwrap(), good);
}
