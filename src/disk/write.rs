use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{folder_of, io_problem};
use crate::problem::{Code, Problem};

/// Replaces `path` atomically: at every instant it holds the old bytes or the new ones, whole.
///
/// Writes through a symbolic link and keeps an existing file's permissions. The folder must exist.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return Err(Problem::from(Code::NotAFile).in_file(path));
    }
    replace(path, bytes).map_err(|error| io_problem(&error, Code::WriteFailed).in_file(path))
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

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path)?;
    let folder = folder_of(&target);
    // Hidden and not `.json`, so that one left behind by a kill is never taken for a save.
    // Opened by us, so that a new file gets the user's usual permissions and errors don't name it.
    let mut temporary = tempfile::Builder::new()
        .prefix(".sceneproof-")
        .suffix(".tmp")
        .make_in(folder, |temporary| fs::File::create_new(temporary))?;
    if let Ok(existing) = fs::metadata(&target) {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target)?;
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
