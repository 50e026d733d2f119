//! The questions that git is asked about the scene's file.

use std::ffi::OsStr;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::process::{self, CutShort, Deadline, Process};
use crate::engine::document::Limit;
use crate::engine::problem::words;
use crate::engine::revision::RevisionName;
use crate::store::disk;

/// One version of the scene's file.
#[derive(Clone, Debug)]
pub(super) struct Commit {
    pub title: RevisionName,
    pub blob: String,
    /// Where the file was then, from the top of the repository.
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Reach {
    BehindHead,
    EveryBranch,
}

#[derive(Debug)]
pub(super) struct Repository {
    scene: PathBuf,
}

/// The contents of some blobs, in the order asked for, from one git process.
pub(super) struct Blobs(Option<Process<Blob>>);

pub(super) enum Blob {
    Content(Vec<u8>),
    /// Missing, over the size limit of a scene, or no file at all.
    Unusable,
}

impl Repository {
    pub fn of(scene: &Path) -> Self {
        Self { scene: disk::follow_links(scene).unwrap_or_else(|_| scene.to_owned()) }
    }

    /// The scene's file, as it follows `REF:` in the name of a blob.
    pub fn path_now(&self) -> String {
        format!("./{}", disk::file_name(&self.scene))
    }

    /// The commit of `HEAD` and of every ref. While these stay the same, so does the history.
    pub fn tips(&self, deadline: &Deadline) -> Result<String, CutShort> {
        output(self.git(&["show-ref", "--head", "--hash"]), deadline)
    }

    /// The versions of the file, also from before it was moved. The latest comes first.
    pub fn history(&self, reach: Reach, deadline: &Deadline) -> Result<Vec<Commit>, CutShort> {
        let commits = self.log(self.scene.file_name().unwrap_or_default(), reach, deadline)?;
        if commits.is_empty()
            && let Some(earlier) = self.before_staged_move(deadline)?
        {
            return self.log(earlier.as_ref(), reach, deadline);
        }
        Ok(commits)
    }

    /// Each name is a hash, or `REF:PATH`.
    pub fn blobs(&self, names: &[&str]) -> Blobs {
        let lines = names.iter().map(|name| name.replace('\n', " ") + "\n").collect();
        Blobs(Process::start(self.git(&["cat-file", "--batch"]), lines, read_blob))
    }

    /// Where the file was, from its folder, before a `git mv` that isn't committed yet.
    fn before_staged_move(&self, deadline: &Deadline) -> Result<Option<String>, CutShort> {
        let folder = output(self.git(&["rev-parse", "--show-prefix"]), deadline)?;
        let folder = folder.trim_end_matches('\n');
        let list_moves = ["diff", "--cached", "--no-relative", "-M", "--diff-filter=R", "--name-status", "-z"];
        let moves = output(self.git(&list_moves), deadline)?;

        let path = format!("{folder}{}", disk::file_name(&self.scene));
        let to_top = "../".repeat(folder.matches('/').count());
        let fields: Vec<&str> = moves.split('\0').collect();
        let own_move = fields.as_chunks::<3>().0.iter().find(|[_status, _from, to]| *to == path);
        Ok(own_move.map(|[_status, from, _to]| to_top + from))
    }

    fn log(&self, file: &OsStr, reach: Reach, deadline: &Deadline) -> Result<Vec<Commit>, CutShort> {
        let mut log = self.git(&["log", "--follow", "-m", "--raw", "--no-abbrev", "--no-show-signature"]);
        let start = match reach {
            Reach::BehindHead => "HEAD",
            Reach::EveryBranch => "--all",
        };
        log.args(["--format=%H %s", start, "--"]).arg(file);
        Ok(parse_log(&output(log, deadline)?))
    }

    fn git(&self, arguments: &[&str]) -> Command {
        process::git(disk::folder_of(&self.scene), arguments)
    }
}

impl Blobs {
    /// `None` after the last one, or if git has failed.
    pub fn next(&self, deadline: &Deadline) -> Result<Option<Blob>, CutShort> {
        self.0.as_ref().map_or(Ok(None), |process| process.next(deadline))
    }
}

/// What the command prints, which is nothing if it fails.
fn output(git: Command, deadline: &Deadline) -> Result<String, CutShort> {
    let Some(process) = Process::start(git, String::new(), read_rest) else { return Ok(String::new()) };
    Ok(String::from_utf8_lossy(&process.next(deadline)?.unwrap_or_default()).into_owned())
}

fn read_rest(stdout: &mut impl Read) -> Option<Vec<u8>> {
    disk::read_all(stdout, Limit::SCENE).ok().filter(|bytes| !bytes.is_empty())
}

/// Each commit is a line `HASH SUBJECT`, and then lines `:MODE MODE OLD_BLOB NEW_BLOB STATUS<tab>PATH`.
fn parse_log(log: &str) -> Vec<Commit> {
    let mut commits = Vec::new();
    let mut title = None;
    for line in log.lines() {
        if let Some(change) = line.strip_prefix(':') {
            let blob = change.split(' ').nth(3);
            let path = change.rsplit('\t').next();
            if let (Some(title), Some(blob), Some(path)) = (title.clone(), blob, path) {
                commits.push(Commit { title, blob: blob.to_owned(), path: path.to_owned() });
            }
        } else if let Some((hash, subject)) = line.split_once(' ') {
            let subject = words::clip(subject, words::LONGEST_NAME).into_owned();
            title = Some(RevisionName::Commit(words::short_hash(hash).to_owned(), subject));
        }
    }
    commits
}

/// Reads `HASH TYPE SIZE`, the content and a line feed, or else a line such as `NAME missing`.
fn read_blob(stdout: &mut impl BufRead) -> Option<Blob> {
    let mut header = String::new();
    if stdout.read_line(&mut header).ok()? == 0 {
        return None;
    }
    let mut words = header.trim_end().rsplit(' ');
    let Some(size) = words.next().and_then(|size| size.parse::<u64>().ok()) else { return Some(Blob::Unusable) };
    if words.next() != Some("blob") || Limit::SCENE.check(size).is_err() {
        io::copy(&mut stdout.take(size + 1), &mut io::sink()).ok()?;
        return Some(Blob::Unusable);
    }
    let mut content = vec![0; size as usize];
    stdout.read_exact(&mut content).ok()?;
    stdout.skip_until(b'\n').ok()?;
    Some(Blob::Content(content))
}
