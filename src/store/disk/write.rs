use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{folder_of, io_problem, read};
use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Replace,
    New,
    /// New, and for the user's eyes only.
    Private,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Create,
    Write,
    Sync,
    Replace,
}

/// Replaces `path` atomically: at every instant it holds the old bytes or the new ones, whole.
///
/// Writes through a symbolic link and keeps an existing file's permissions. The folder must exist.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    put(path, bytes, Mode::Replace, |_| Ok(()))
}

/// Like [`write`], for a file that must not exist yet.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    put(path, bytes, Mode::New, |_| Ok(()))
}

/// Like [`write_new`], but the same bytes being there already is fine, so that interrupted work can be rerun.
pub fn write_once(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let is_there = || read(path, Limit::SCENE).is_ok_and(|found| found == bytes);
    if is_there() {
        return Ok(());
    }
    match write_new(path, bytes) {
        // Another thread may have written the same meanwhile.
        Err(_) if is_there() => Ok(()),
        written => written,
    }
}

/// Like [`write_new`], with mode 0600 from the first byte.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    put(path, bytes, Mode::Private, |_| Ok(()))
}

/// Creates a folder and those above it.
pub fn create_folder(path: &Path) -> Result<(), Problem> {
    fs::create_dir_all(path).map_err(|error| io_problem(&error, Code::WriteFailed).in_file(path))
}

/// Deletes a file, which need not exist.
pub fn remove(path: &Path) -> Result<(), Problem> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(io_problem(&error, Code::WriteFailed).in_file(path)),
        _ => Ok(()),
    }
}

/// `before` is asked ahead of each stage, so that tests can make any of them fail.
fn put(path: &Path, bytes: &[u8], mode: Mode, before: impl Fn(Stage) -> io::Result<()>) -> Result<(), Problem> {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return Err(Problem::from(Code::NotAFile).in_file(path));
    }
    put_in_stages(path, bytes, mode, before).map_err(|error| io_problem(&error, Code::WriteFailed).in_file(path))
}

fn put_in_stages(path: &Path, bytes: &[u8], mode: Mode, before: impl Fn(Stage) -> io::Result<()>) -> io::Result<()> {
    let target = follow_links(path)?;
    let folder = folder_of(&target);
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if mode == Mode::Private { 0o600 } else { 0o666 });

    before(Stage::Create)?;
    // Hidden and not `.json`, so that one left behind by a kill is never taken for a save.
    // Opened by us, so that a new file gets the user's usual permissions and errors don't name it.
    let mut temporary = tempfile::Builder::new()
        .prefix(".sceneproof-")
        .suffix(".tmp")
        .make_in(folder, |temporary| options.write(true).create_new(true).open(temporary))?;
    if let Ok(existing) = fs::metadata(&target) {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    before(Stage::Write)?;
    temporary.as_file_mut().write_all(bytes)?;
    before(Stage::Sync)?;
    temporary.as_file().sync_all()?;
    before(Stage::Replace)?;
    match mode {
        Mode::Replace => temporary.persist(&target)?,
        Mode::New | Mode::Private => temporary.persist_noclobber(&target)?,
    };
    // The file is in place by now, and Windows and some network shares can't sync a folder.
    fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// Where a chain of symbolic links ends. Unlike `canonicalize`, the end need not exist yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::new(ErrorKind::InvalidInput, "its symbolic links form a loop"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_at_any_stage_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("slot.json");
        fs::write(&path, "old").unwrap();
        for stage in [Stage::Create, Stage::Write, Stage::Sync, Stage::Replace] {
            for (cause, words) in [(ErrorKind::StorageFull, "storage"), (ErrorKind::PermissionDenied, "denies")] {
                let fail = |now| if now == stage { Err(cause.into()) } else { Ok(()) };
                let problem = put(&path, b"new", Mode::Replace, fail).unwrap_err();
                assert!(problem.message.contains(words), "{problem}");
                assert_eq!(fs::read(&path).unwrap(), b"old");
                assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
            }
        }
    }
}
