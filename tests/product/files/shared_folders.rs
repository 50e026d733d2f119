//! Files that other programs and other people have had their hands on.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use sceneproof::store::project::support;

use crate::fixture::{Fixture, SHED};

impl Fixture {
    pub fn make_scene_read_only(&self) {
        let mut permissions = fs::metadata(&self.scene).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&self.scene, permissions).unwrap();
    }

    fn zip(&self, entries: &[(&str, &str)]) -> PathBuf {
        let path = self.path("support.zip");
        let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
        for (name, content) in entries {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        path
    }
}

#[test]
fn a_command_refuses_a_read_only_scene_and_says_why() {
    let files = Fixture::new();
    fs::write(files.path("base"), SHED).unwrap();
    fs::write(files.path("theirs"), SHED.replace("muddy", "dusty")).unwrap();
    files.make_scene_read_only();
    let ran = files.run("merge base SCENE theirs");
    assert!(ran.exit == 2 && ran.err.contains("read-only") && ran.err.contains("game.json"), "{}", ran.err);
    assert_eq!(files.scene_text(), SHED);
}

#[test]
fn a_support_zip_may_have_been_zipped_again_in_a_folder() {
    let files = Fixture::new();
    let marks = ".sceneproof/shed/winning.json";
    let zip =
        files.zip(&[("shed/game.json", SHED), (&format!("shed/{marks}"), "{}"), ("__MACOSX/shed/._game.json", "")]);
    assert!(support::is_support_zip(&zip));
    let scene = support::unpack(&zip, &files.path("unpacked")).unwrap();
    assert_eq!(fs::read_to_string(scene).unwrap(), SHED);
    assert!(files.path("unpacked").join(Path::new(marks)).is_file());

    assert!(!support::is_support_zip(&files.zip(&[("saves/game.json", "{\"save_version\": 1}")])));
    assert!(!support::is_support_zip(&files.zip(&[("backup/game.json", SHED), ("slot.json", "{}")])));
}
