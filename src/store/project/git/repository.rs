//! The questions that git is asked about the scene's file.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ChildStdout;
use std::sync::OnceLock;
use std::time::Duration;

use super::lfs;
use super::process::{self, CutShort, Deadline, FirstTrouble, Process};
use super::trouble::Trouble;
use crate::engine::document::Limit;
use crate::engine::problem::words;
use crate::engine::revision::RevisionName;
use crate::engine::sync::Cancel;
use crate::store::disk;

const UNMERGED_TIME: Duration = Duration::from_secs(20);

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
    trouble: FirstTrouble,
    lfs_folder: OnceLock<PathBuf>,
}

/// The contents of some blobs, in the order asked for, from one git process.
pub(super) struct Blobs<'a> {
    repository: &'a Repository,
    process: Option<Process<Blob>>,
}

pub(super) enum Blob {
    Content(Vec<u8>),
    /// Missing, over the size limit of a scene, or no file at all.
    Unusable,
}

/// The base, ours and theirs, which git keeps while the file is in a conflict.
pub fn unmerged_versions(scene: &Path) -> [Option<Vec<u8>>; 3] {
    let repository = Repository::of(scene);
    let names = [1, 2, 3].map(|stage| format!(":{stage}:{}", repository.path_now()));
    let blobs = repository.blobs(&names.each_ref().map(String::as_str));
    let deadline = Deadline::after(UNMERGED_TIME, Cancel::default());
    std::array::from_fn(|_| match blobs.next(&deadline) {
        Ok(Some(Blob::Content(content))) => Some(content),
        _ => None,
    })
}

impl Repository {
    pub fn of(scene: &Path) -> Self {
        let scene = disk::follow_links(scene).unwrap_or_else(|_| scene.to_owned());
        Self { scene, trouble: FirstTrouble::default(), lfs_folder: OnceLock::new() }
    }

    /// What has gone wrong since it was last [forgotten](Self::forget_trouble).
    pub fn trouble(&self) -> Option<Trouble> {
        self.trouble.get()
    }

    pub fn forget_trouble(&self) {
        self.trouble.forget();
    }

    /// For when something wasn't found, since a shallow clone gives no error.
    pub fn note_if_shallow(&self, deadline: &Deadline) -> Result<(), CutShort> {
        if self.trouble().is_none() && self.output(&["rev-parse", "--is-shallow-repository"], deadline)? == "true\n" {
            self.trouble.note(Trouble::Shallow);
        }
        Ok(())
    }

    pub fn has_commit(&self, reference: &str, deadline: &Deadline) -> Result<bool, CutShort> {
        let commit = format!("{reference}^{{commit}}");
        Ok(!reference.starts_with('-') && !self.output(&["rev-parse", "--verify", "-q", &commit], deadline)?.is_empty())
    }

    /// The scene's file, as it follows `REF:` in the name of a blob.
    pub fn path_now(&self) -> String {
        format!("./{}", disk::file_name(&self.scene))
    }

    /// The commit of `HEAD` and of every ref. While these stay the same, so does the history.
    pub fn tips(&self, deadline: &Deadline) -> Result<String, CutShort> {
        self.output(&["show-ref", "--head", "--hash"], deadline)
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
    pub fn blobs(&self, names: &[&str]) -> Blobs<'_> {
        let lines = names.iter().map(|name| name.replace('\n', " ") + "\n").collect();
        Blobs { repository: self, process: self.start(&["cat-file", "--batch"], lines, read_blob) }
    }

    /// Where the file was, from its folder, before a `git mv` that isn't committed yet.
    fn before_staged_move(&self, deadline: &Deadline) -> Result<Option<String>, CutShort> {
        let folder = self.output(&["rev-parse", "--show-prefix"], deadline)?;
        let folder = folder.trim_end_matches('\n');
        let list_moves = ["diff", "--cached", "-M", "--diff-filter=R", "--name-status", "-z"];
        let moves = self.output(&list_moves, deadline)?;

        let path = format!("{folder}{}", disk::file_name(&self.scene));
        let to_top = "../".repeat(folder.matches('/').count());
        let fields: Vec<&str> = moves.split('\0').collect();
        let own_move = fields.as_chunks::<3>().0.iter().find(|[_status, _from, to]| *to == path);
        Ok(own_move.map(|[_status, from, _to]| to_top + from))
    }

    fn log(&self, file: &OsStr, reach: Reach, deadline: &Deadline) -> Result<Vec<Commit>, CutShort> {
        let start = match reach {
            Reach::BehindHead => "HEAD",
            Reach::EveryBranch => "--all",
        };
        let options = ["log", "--follow", "-m", "--raw", "--no-abbrev", "--no-show-signature", "--format=%H %s", start];
        let arguments = [&options.map(OsStr::new)[..], &["--".as_ref(), file]].concat();
        Ok(parse_log(&self.output(&arguments, deadline)?))
    }

    /// The content that a pointer of Git LFS stands for, if it has been downloaded. Nothing is fetched.
    fn in_lfs(&self, object: &Path, deadline: &Deadline) -> Result<Blob, CutShort> {
        if self.lfs_folder.get().is_none() {
            let git_folder = self.output(&["rev-parse", "--git-common-dir"], deadline)?;
            let storage = self.output(&["config", "--default", "lfs", "--get", "lfs.storage"], deadline)?;
            let folder = disk::folder_of(&self.scene).join(git_folder.trim_end()).join(storage.trim_end());
            self.lfs_folder.get_or_init(|| folder);
        }
        let content = self.lfs_folder.get().and_then(|folder| disk::read(&folder.join(object), Limit::SCENE).ok());
        if content.is_none() {
            self.trouble.note(Trouble::LfsContentMissing);
        }
        Ok(content.map_or(Blob::Unusable, Blob::Content))
    }

    /// What the command prints, which is nothing if it fails.
    fn output(&self, arguments: &[impl AsRef<OsStr>], deadline: &Deadline) -> Result<String, CutShort> {
        let Some(process) = self.start(arguments, String::new(), read_rest) else { return Ok(String::new()) };
        let mut printed = Vec::new();
        while let Some(more) = process.next(deadline)? {
            printed.extend(more);
        }
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }

    /// Outside a repository nothing is started: on a Mac without developer tools, `git` opens an installer.
    fn start<T: Send + 'static>(
        &self,
        arguments: &[impl AsRef<OsStr>],
        input: String,
        read: fn(&mut BufReader<ChildStdout>) -> Option<T>,
    ) -> Option<Process<T>> {
        let folder = disk::folder_of(&self.scene);
        if !dunce::canonicalize(folder).ok()?.ancestors().any(|above| above.join(".git").exists()) {
            return None;
        }
        Process::start(process::git(folder, arguments), input, &self.trouble, read)
    }
}

impl Blobs<'_> {
    /// `None` after the last one, or if git has failed.
    pub fn next(&self, deadline: &Deadline) -> Result<Option<Blob>, CutShort> {
        let Some(process) = &self.process else { return Ok(None) };
        let blob = process.next(deadline)?;
        if let Some(Blob::Content(content)) = &blob
            && let Some(object) = lfs::object_of(content)
        {
            return self.repository.in_lfs(&object, deadline).map(Some);
        }
        Ok(blob)
    }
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
