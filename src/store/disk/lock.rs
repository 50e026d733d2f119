use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::io_problem;
use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem};

/// The system's lock on a folder, until this is dropped or the process dies.
#[derive(Debug)]
pub struct FolderLock {
    _held: File,
}

impl FolderLock {
    /// Waits for the lock.
    pub fn take(folder: &Path) -> Result<Self, Problem> {
        // Windows and NFS can't lock a folder itself, so there it is a hidden file.
        let hidden = || OpenOptions::new().append(true).read(true).create(true).open(folder.join(".sceneproof.lock"));
        let held = locked(File::open(folder)).or_else(|_| locked(hidden()));
        Ok(Self { _held: held.map_err(|error| io_problem(&error, Code::WriteFailed).in_file(folder))? })
    }
}

fn locked(opened: io::Result<File>) -> io::Result<File> {
    let file = opened?;
    file.lock()?;
    Ok(file)
}

/// A file that grows by whole lines, and that one process has at a time.
#[derive(Debug)]
pub struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    /// Opens or creates the file. `None` if another process has it.
    pub fn open(path: &Path) -> Result<Option<Self>, Problem> {
        if path.exists() && !path.is_file() {
            return Err(Problem::from(Code::NotAFile).in_file(path));
        }
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| io_problem(&error, Code::WriteFailed).in_file(path))?;
        // A file system that has no locks is no reason to go without a log.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        Ok(Some(Self { file, path: path.to_owned() }))
    }

    pub fn read(&mut self, limit: Limit) -> Result<Vec<u8>, Problem> {
        self.file.rewind().map_err(|error| io_problem(&error, Code::ReadFailed))?;
        super::read_all(&mut self.file, limit).map_err(|problem| problem.in_file(&self.path))
    }

    /// Adds lines. If a kill cut the last one short, they still start on a line of their own.
    pub fn append(&mut self, lines: &str) -> Result<(), Problem> {
        append_lines(&mut self.file, lines).map_err(|error| io_problem(&error, Code::WriteFailed).in_file(&self.path))
    }

    pub fn clear(&mut self) -> Result<(), Problem> {
        self.file.set_len(0).map_err(|error| io_problem(&error, Code::WriteFailed).in_file(&self.path))
    }
}

impl Drop for Log {
    /// Closing isn't enough: a child process that another thread is just starting shares the file, and so the lock.
    fn drop(&mut self) {
        self.file.unlock().ok();
    }
}

fn append_lines(file: &mut File, lines: &str) -> io::Result<()> {
    let mut last_byte = [b'\n'];
    if file.seek(SeekFrom::End(0))? > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last_byte)?;
    }
    let separator = if last_byte == [b'\n'] { "" } else { "\n" };
    file.write_all([separator, lines].concat().as_bytes())
}
