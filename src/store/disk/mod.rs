//! Bounded reads and atomic writes. Every file that Sceneproof touches goes through here.

mod leftovers;
mod lock;
mod names;
mod stamp;
mod system;
mod write;
mod zip;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub use self::zip::Zip;
pub use leftovers::clear_leftovers;
pub use lock::{FolderLock, Log};
pub use names::{kept_copy, slug, with_suffix};
pub use stamp::Stamp;
pub use write::{
    create_folder, follow_links, is_read_only, make_writable, remove, write, write_new, write_once, write_private,
};

use self::system::{Access, System};
use crate::engine::document::{Limit, Text};
use crate::engine::problem::{Code, Problem};

/// Reads to the end, giving up as soon as there is too much.
pub fn read_all(source: impl Read, limit: Limit) -> Result<Vec<u8>, Problem> {
    read_into(source, limit, Vec::new())
}

fn read_into(source: impl Read, limit: Limit, mut bytes: Vec<u8>) -> Result<Vec<u8>, Problem> {
    source.take(limit.bytes() + 1).read_to_end(&mut bytes).map_err(|error| io_problem(&error, Code::ReadFailed))?;
    limit.check(bytes.len() as u64)?;
    Ok(bytes)
}

/// Opens a regular file for reading, and says how long it is.
pub fn open(path: &Path) -> Result<(File, u64), Problem> {
    let failed = |error: io::Error| io_problem(&error, Code::ReadFailed).in_file(path);
    // Asked before opening, because opening a pipe would block.
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(Problem::from(Code::NotAFile).in_file(path));
    }
    Ok((System::HERE.patiently(Access::Read, || File::open(path)).map_err(failed)?, metadata.len()))
}

/// Reads a whole regular file, refusing one over `limit` without reading it.
pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, Problem> {
    let (file, length) = open(path)?;
    limit.check(length).map_err(|problem| problem.in_file(path))?;
    // One byte more, so that finding the end doesn't grow the buffer.
    let buffer = Vec::with_capacity(length as usize + 1);
    read_into(file, limit, buffer).map_err(|problem| problem.in_file(path))
}

/// Like [`read`], as text.
pub fn read_text(path: &Path, limit: Limit) -> Result<String, Problem> {
    Ok(Text::decode(&read(path, limit)?).map_err(|problem| problem.in_file(path))?.text.into_owned())
}

/// The files in and below a folder, sorted, without what is hidden. Links are followed, but never in a loop.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Problem>> {
    let is_visible = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
    let by_name = |a: &walkdir::DirEntry, b: &walkdir::DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
    let entries = walkdir::WalkDir::new(folder).follow_links(true).sort_by(by_name).into_iter();
    entries.filter_entry(is_visible).filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(Ok(entry.into_path())),
        // A loop has no error of the system behind it, and is passed over.
        Err(error) => Some(Err(io_problem(error.io_error()?, Code::ReadFailed).in_file(error.path()?))),
    })
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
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
    let visible = entries.flatten().filter(|entry| !is_hidden(&entry.file_name()));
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
        ErrorKind::AlreadyExists => Code::FileExists.into(),
        ErrorKind::PermissionDenied => Code::AccessDenied.into(),
        _ => Problem::new(otherwise, format!("{}: {error}.", otherwise.message().trim_end_matches('.'))),
    }
}
