use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem};
use crate::engine::sync::lock;

/// A zip file, whose entries are read one at a time and within a limit.
#[derive(Debug)]
pub struct Zip {
    path: PathBuf,
    archive: Mutex<zip::ZipArchive<BufReader<File>>>,
    names: Vec<PathBuf>,
}

fn damaged(error: &zip::result::ZipError, path: &Path) -> Problem {
    Problem::new(Code::BadZip, format!("The zip file can't be read: {error}.")).in_file(path)
}

impl Zip {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let (file, _) = super::open(path)?;
        let mut archive = zip::ZipArchive::new(BufReader::new(file)).map_err(|error| damaged(&error, path))?;
        let length = archive.len();
        let name = |index: usize| {
            let entry = archive.by_index_raw(index).ok().filter(|entry| !entry.is_dir());
            entry.and_then(|entry| entry.mangled_name().ok()).unwrap_or_default()
        };
        let names = (0..length).map(name).collect();
        Ok(Self { path: path.to_owned(), archive: Mutex::new(archive), names })
    }

    /// Each entry's path, which never leads out of a folder that it is joined to. A folder's is empty.
    pub fn names(&self) -> &[PathBuf] {
        &self.names
    }

    pub fn read(&self, index: usize, limit: Limit) -> Result<Vec<u8>, Problem> {
        let (mut archive, shown) = (lock(&self.archive), self.path.join(&self.names[index]));
        let entry = archive.by_index(index).map_err(|error| damaged(&error, &shown))?;
        limit
            .check(entry.size())
            .and_then(|()| super::read_all(entry, limit))
            .map_err(|problem| problem.in_file(&shown))
    }
}
