//! Bounded reads and atomic writes. Every file that Sceneproof touches goes through here.

mod stamp;
mod text;
mod write;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub use stamp::Stamp;
pub use text::Text;
pub use write::{create_folder, follow_links, remove, write};

use crate::problem::{Code, Problem};

/// The most that a kind of file may hold.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    noun: &'static str,
    mebibytes: u64,
}

impl Limit {
    pub const SCENE: Self = Self { noun: "a scene", mebibytes: 128 };
    pub const SAVE: Self = Self { noun: "a save", mebibytes: 32 };
    pub const SCRIPT: Self = Self { noun: "a script", mebibytes: 32 };
    pub const BACKDROP: Self = Self { noun: "a backdrop", mebibytes: 64 };
    pub const SETTINGS: Self = Self { noun: "a settings file", mebibytes: 32 };

    pub const fn bytes(self) -> u64 {
        self.mebibytes << 20
    }

    /// Refuses a size that is over the limit.
    pub fn check(self, bytes: u64) -> Result<(), Problem> {
        if bytes <= self.bytes() {
            return Ok(());
        }
        let Self { noun, mebibytes } = self;
        Err(Problem::new(Code::TooLarge, format!("The file is over {mebibytes} MiB, the limit for {noun}.")))
    }
}

/// Reads a whole regular file, refusing one over `limit` without reading it.
pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, Problem> {
    let failed = |error: io::Error| io_problem(&error, Code::ReadFailed);
    let read = || {
        // Asked before opening, because opening a pipe would block.
        let metadata = fs::metadata(path).map_err(failed)?;
        if !metadata.is_file() {
            return Err(Code::NotAFile.into());
        }
        limit.check(metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        File::open(path).and_then(|file| file.take(limit.bytes() + 1).read_to_end(&mut bytes)).map_err(failed)?;
        limit.check(bytes.len() as u64)?;
        Ok(bytes)
    };
    read().map_err(|problem: Problem| problem.in_file(path))
}

/// The folder that holds `path`, which for a bare file name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path` from the root, with its symbolic links left as they are.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The entries of a folder, sorted, without the hidden ones.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let entries = fs::read_dir(folder).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Problem::from(Code::FolderMissing).in_file(folder),
        _ => io_problem(&error, Code::ReadFailed).in_file(folder),
    })?;
    let visible = entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(paths)
}

/// The last part of `path`, for showing.
pub fn file_name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()
}

/// Whether `path` ends in `.extension`, in upper or lower case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Words an error of the system. `otherwise` says whether it came from reading or from writing.
pub fn io_problem(error: &io::Error, otherwise: Code) -> Problem {
    match error.kind() {
        ErrorKind::NotFound if otherwise == Code::WriteFailed => Code::FolderMissing.into(),
        ErrorKind::NotFound => Code::FileMissing.into(),
        ErrorKind::PermissionDenied => Code::AccessDenied.into(),
        _ => Problem::new(otherwise, format!("{}: {error}.", otherwise.message().trim_end_matches('.'))),
    }
}
