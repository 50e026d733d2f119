//! Earlier revisions of a scene, from the `git` command. Without git, or outside a repository, there are none.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::engine::document::Limit;
use crate::engine::problem::words;
use crate::engine::revision::RevisionName;
use crate::store::disk;

const MOST_COMMITS: &str = "--max-count=2000";

/// One version of the scene's file.
#[derive(Clone, Debug)]
pub(super) struct Commit {
    pub title: RevisionName,
    pub blob: String,
    /// Where the file was then, from the top of the repository.
    path: String,
}

pub(super) struct Git {
    scene: PathBuf,
}

impl Git {
    pub fn of(scene: &Path) -> Self {
        Self { scene: disk::follow_links(scene).unwrap_or_else(|_| scene.to_owned()) }
    }

    /// The versions of the file, also from before it was moved: those behind `HEAD`, or those on any branch.
    /// The latest comes first.
    pub fn history(&self, every_branch: bool) -> Vec<Commit> {
        let now = self.scene.file_name().map(|name| self.log(name, every_branch)).filter(|found| !found.is_empty());
        now.or_else(|| Some(self.log(self.before_staged_move()?.as_ref(), every_branch))).unwrap_or_default()
    }

    /// Where the file was, from its folder, before a `git mv` that isn't committed yet.
    fn before_staged_move(&self) -> Option<String> {
        let text =
            |arguments: &[&str]| String::from_utf8(self.run(&Vec::from_iter(arguments.iter().map(OsStr::new)))?).ok();
        let folder = text(&["rev-parse", "--show-prefix"])?.trim_end_matches('\n').to_owned();
        let moves = text(&["diff", "--cached", "--no-relative", "-M", "--diff-filter=R", "--name-status", "-z"])?;
        let (fields, path) = (Vec::from_iter(moves.split('\0')), format!("{folder}{}", disk::file_name(&self.scene)));
        let from = fields.chunks_exact(3).find(|fields| fields[2] == path)?[1];
        Some("../".repeat(folder.matches('/').count()) + from)
    }

    fn log(&self, name: &OsStr, every_branch: bool) -> Vec<Commit> {
        let log =
            ["log", "--follow", "-m", "--raw", "--no-abbrev", "--no-show-signature", "--format=%H %s", MOST_COMMITS];
        let reach = [if every_branch { "--all" } else { "HEAD" }, "--"];
        let arguments: Vec<&OsStr> = log.iter().chain(&reach).map(OsStr::new).chain([name]).collect();
        let (output, mut title) = (self.run(&arguments).unwrap_or_default(), RevisionName::Given(String::new()));
        let commit = |line: &str| {
            let Some(raw) = line.strip_prefix(':') else {
                let (hash, subject) = line.split_once(' ')?;
                title = RevisionName::Commit(hash.get(..8)?.to_owned(), words::clip(subject, 60).into_owned());
                return None;
            };
            let (blob, path) = (raw.split(' ').nth(3)?.to_owned(), raw.rsplit('\t').next()?.to_owned());
            Some(Commit { title: title.clone(), blob, path })
        };
        String::from_utf8_lossy(&output).lines().filter_map(commit).collect()
    }

    pub fn blob(&self, name: &str) -> Option<Vec<u8>> {
        self.run(&["cat-file", "--end-of-options", "blob", name].map(OsStr::new))
    }

    /// The scene at a ref, under its name now or any that it had.
    pub fn at(&self, reference: &str) -> Option<Vec<u8>> {
        let earlier = || {
            let paths: indexmap::IndexSet<String> = self.history(false).into_iter().map(|commit| commit.path).collect();
            paths.iter().find_map(|path| self.blob(&format!("{reference}:{path}")))
        };
        self.blob(&format!("{reference}:./{}", disk::file_name(&self.scene))).or_else(earlier)
    }

    fn run(&self, arguments: &[&OsStr]) -> Option<Vec<u8>> {
        let mut command = Command::new("git");
        command
            .args(["--literal-pathspecs", "-c", "core.quotePath=false", "-c", "core.fsmonitor=false"])
            .args(arguments);
        // No console window may flash up behind ours.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
        command.current_dir(disk::folder_of(&self.scene)).stdin(Stdio::null()).stderr(Stdio::null());
        let mut child = command.stdout(Stdio::piped()).spawn().ok()?;
        let output = child.stdout.take().and_then(|output| disk::read_all(output, Limit::SCENE).ok());
        child.wait().ok().filter(|status| status.success()).and(output)
    }
}
