//! Real git, in a fixture's game folder, and untouched by the settings of whoever runs the tests.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use crate::fixture::Fixture;

impl Fixture {
    pub fn beside_scene(&self, name: &str) -> PathBuf {
        self.scene.with_file_name(name)
    }

    pub fn try_git(&self, arguments: &[&str]) -> Output {
        let mut git = Command::new("git");
        git.current_dir(self.scene.parent().unwrap());
        git.env("GIT_CONFIG_GLOBAL", self.path("no-settings")).env("GIT_CONFIG_NOSYSTEM", "1");
        git.args(["-c", "user.name=T", "-c", "user.email=t@example.com"]).args(arguments).output().unwrap()
    }

    #[track_caller]
    pub fn git(&self, line: &str) {
        let output = self.try_git(&Vec::from_iter(line.split(' ')));
        assert!(output.status.success(), "git {line}: {}", String::from_utf8_lossy(&output.stderr));
    }

    pub fn commit_scene(&self, text: &str) {
        fs::write(&self.scene, text).unwrap();
        self.git("add -A");
        self.git("commit -q --allow-empty -m Edit");
    }

    /// A repository on `main` with ours, and a branch `topic` with theirs.
    pub fn with_branches(base: &str, ours: &str, theirs: &str) -> Self {
        let files = Self::new();
        files.git("init -q -b main");
        files.commit_scene(base);
        files.git("checkout -q -b topic");
        files.commit_scene(theirs);
        files.git("checkout -q main");
        files.commit_scene(ours);
        files
    }

    /// As the manual says.
    pub fn install_merge_driver(&self) {
        let driver = format!("'{}' merge %O %A %B --name %P", env!("CARGO_BIN_EXE_sceneproof"));
        assert!(self.try_git(&["config", "merge.sceneproof.driver", &driver]).status.success());
        fs::write(self.beside_scene(".gitattributes"), "game.json merge=sceneproof\n").unwrap();
    }

    /// Returns whether git could do it without a conflict.
    pub fn merge_topic(&self) -> bool {
        self.try_git(&["merge", "--no-edit", "topic"]).status.success()
    }

    pub fn scene_text(&self) -> String {
        fs::read_to_string(&self.scene).unwrap()
    }
}
