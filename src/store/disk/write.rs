use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::leftovers::{PREFIX, SUFFIX, clear_leftovers};
use super::system::{Access, System};
use super::{absolute, folder_of, io_problem, read};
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
    Permissions,
    Write,
    Sync,
    /// Taking a name only if it is free, in one step.
    Claim,
    Replace,
}

/// Replaces `path` atomically: at every instant it holds the old bytes or the new ones, whole.
///
/// Writes through a symbolic link and keeps an existing file's permissions. The folder must exist.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    Writer::REAL.put(path, bytes, Mode::Replace)
}

/// Like [`write`], for a file that must not exist yet.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    Writer::REAL.put(path, bytes, Mode::New)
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
    Writer::REAL.put(path, bytes, Mode::Private)
}

/// Creates a folder and those above it.
pub fn create_folder(path: &Path) -> Result<(), Problem> {
    fs::create_dir_all(path).map_err(|error| io_problem(&error, Code::WriteFailed).in_file(path))
}

/// Deletes a file, which need not exist.
pub fn remove(path: &Path) -> Result<(), Problem> {
    match System::HERE.patiently(Access::ReplaceOrDelete, || fs::remove_file(path)) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(io_problem(&error, Code::WriteFailed).in_file(path)),
        _ => Ok(()),
    }
}

/// Whether nobody may write to the file. Outside Windows that doesn't stop it from being replaced.
pub fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.permissions().readonly())
}

/// Lets its owner write to a file, and nobody else who couldn't before.
pub fn make_writable(path: &Path) -> Result<(), Problem> {
    let failed = |error: io::Error| io_problem(&error, Code::WriteFailed).in_file(path);
    let mut permissions = fs::metadata(path).map_err(failed)?.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        const OWNER_WRITES: u32 = 0o200;
        permissions.set_mode(permissions.mode() | OWNER_WRITES);
    }
    #[cfg(not(unix))]
    #[expect(clippy::permissions_set_readonly_false, reason = "on Windows this is only an attribute")]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions).map_err(failed)
}

struct Writer<'a> {
    system: System,
    /// Asked ahead of each stage, so that tests can make any of them fail.
    before: &'a dyn Fn(Stage) -> io::Result<()>,
}

impl Writer<'_> {
    const REAL: Self = Self { system: System::HERE, before: &|_| Ok(()) };

    fn put(&self, path: &Path, bytes: &[u8], mode: Mode) -> Result<(), Problem> {
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return Err(Problem::from(Code::NotAFile).in_file(path));
        }
        self.put_in_stages(path, bytes, mode).map_err(|error| {
            // Windows also says "not found" of a name that it can't have.
            let has_folder = || follow_links(path).is_ok_and(|target| folder_of(&target).is_dir());
            let error =
                if error.kind() == ErrorKind::NotFound && has_folder() { io::Error::other(error) } else { error };
            io_problem(&error, Code::WriteFailed).in_file(path)
        })
    }

    fn put_in_stages(&self, path: &Path, bytes: &[u8], mode: Mode) -> io::Result<()> {
        let target = self.system.unlimited(&absolute(&follow_links(path)?));
        let folder = folder_of(&target);
        clear_leftovers(folder);
        let temporary = self.write_beside(&target, bytes, mode)?;
        match mode {
            Mode::Replace => self.replace(temporary, &target)?,
            Mode::New | Mode::Private => self.claim(temporary, &target)?,
        }
        // The file is in place by now, and Windows and some network shares can't sync a folder.
        fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    /// The file is closed afterwards, which hands it to a network share that can't sync.
    fn write_beside(&self, target: &Path, bytes: &[u8], mode: Mode) -> io::Result<TempPath> {
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if mode == Mode::Private { 0o600 } else { 0o666 });

        (self.before)(Stage::Create)?;
        // Opened by us, so that a new file gets the user's usual permissions and errors don't name it.
        let mut temporary = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder_of(target), |temporary| options.write(true).create_new(true).open(temporary))?;
        if let (Mode::Replace, Ok(existing)) = (mode, fs::metadata(target)) {
            self.where_possible(Stage::Permissions, || temporary.as_file().set_permissions(existing.permissions()))?;
        }
        (self.before)(Stage::Write)?;
        temporary.as_file_mut().write_all(bytes)?;
        self.where_possible(Stage::Sync, || temporary.as_file().sync_all())?;
        Ok(temporary.into_temp_path())
    }

    fn where_possible(&self, stage: Stage, work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        match (self.before)(stage).and_then(|()| work()) {
            Err(error) if self.system.lacks(&error) => Ok(()),
            outcome => outcome,
        }
    }

    fn replace(&self, mut temporary: TempPath, target: &Path) -> io::Result<()> {
        self.system.patiently(Access::ReplaceOrDelete, || {
            (self.before)(Stage::Replace)?;
            fs::rename(&temporary, target)
        })?;
        temporary.disable_cleanup(true);
        Ok(())
    }

    /// Where the file system can't do this in one step, it takes two: a look, and then a rename.
    fn claim(&self, temporary: TempPath, target: &Path) -> io::Result<()> {
        let mut waiting = Some(temporary);
        let claimed = self.system.patiently(Access::ReplaceOrDelete, || {
            (self.before)(Stage::Claim)?;
            let Some(Err(failure)) = waiting.take().map(|temporary| temporary.persist_noclobber(target)) else {
                return Ok(());
            };
            waiting = Some(failure.path);
            Err(failure.error)
        });
        match (claimed, waiting) {
            (Err(error), Some(temporary)) if self.system.lacks(&error) => {
                if target.try_exists()? {
                    Err(ErrorKind::AlreadyExists.into())
                } else {
                    self.replace(temporary, target)
                }
            }
            (claimed, _) => claimed,
        }
    }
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
mod tests;
