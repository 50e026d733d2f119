use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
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
        let lock = |file: File| file.lock().map(|()| file);
        // Windows and NFS can't lock a folder itself, so there it is a hidden file.
        let hidden = || OpenOptions::new().append(true).read(true).create(true).open(folder.join(".sceneproof.lock"));
        let held = File::open(folder).and_then(lock).or_else(|_| hidden().and_then(lock));
        held.map(|held| Self { _held: held }).map_err(|error| io_problem(&error, Code::WriteFailed).in_file(folder))
    }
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
        let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Self { file, path: path.to_owned() }))
    }

    pub fn read(&mut self, limit: Limit) -> Result<Vec<u8>, Problem> {
        self.file.rewind().map_err(|error| io_problem(&error, Code::ReadFailed))?;
        super::read_all(&mut self.file, limit).map_err(|problem| problem.in_file(&self.path))
    }

    /// Adds lines. If a kill cut the last one short, they still start on a line of their own.
    pub fn append(&mut self, lines: &str) -> Result<(), Problem> {
        let mut last = *b"\n";
        let mut append = |file: &mut File| {
            if file.seek(SeekFrom::End(0))? > 0 {
                file.seek(SeekFrom::End(-1))?;
                file.read_exact(&mut last)?;
            }
            file.write_all([if last == *b"\n" { "" } else { "\n" }, lines].concat().as_bytes())
        };
        append(&mut self.file).map_err(|error| io_problem(&error, Code::WriteFailed).in_file(&self.path))
    }

    pub fn clear(&mut self) -> Result<(), Problem> {
        self.file.set_len(0).map_err(|error| io_problem(&error, Code::WriteFailed).in_file(&self.path))
    }
}
