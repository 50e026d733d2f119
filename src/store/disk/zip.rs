use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use flate2::bufread::DeflateDecoder;
use zip::CompressionMethod;

use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem};
use crate::engine::sync::lock;

/// A zip file, whose entries are read one at a time and within a limit.
#[derive(Debug)]
pub struct Zip {
    path: PathBuf,
    archive: Mutex<zip::ZipArchive<BufReader<File>>>,
    names: Vec<PathBuf>,
    /// One for all entries. Its 46 KB are allocated with an alignment that keeps glibc from using a freed one's place
    /// for the next, so one for each of 50,000 entries can come to gigabytes.
    inflater: Mutex<DeflateDecoder<Cursor<Vec<u8>>>>,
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
        let inflater = Mutex::new(DeflateDecoder::new(Cursor::default()));
        Ok(Self { path: path.to_owned(), archive: Mutex::new(archive), names, inflater })
    }

    /// Each entry's path, which never leads out of a folder that it is joined to. A folder's is empty.
    pub fn names(&self) -> &[PathBuf] {
        &self.names
    }

    pub fn read(&self, index: usize, limit: Limit) -> Result<Vec<u8>, Problem> {
        self.unpack(index, limit).map_err(|problem| problem.in_file(&self.path.join(&self.names[index])))
    }

    fn unpack(&self, index: usize, limit: Limit) -> Result<Vec<u8>, Problem> {
        let failed = |error| damaged(&error, &self.path);
        let mut archive = lock(&self.archive);
        let entry = archive.by_index_raw(index).map_err(failed)?;
        limit.check(entry.size())?;
        if entry.compression() != CompressionMethod::Deflated || entry.encrypted() {
            drop(entry);
            return super::read_all(archive.by_index(index).map_err(failed)?, limit);
        }

        let stated_checksum = entry.crc32();
        let mut inflater = lock(&self.inflater);
        inflater.reset(Cursor::new(super::read_all(entry, limit)?));
        let bytes = super::read_all(&mut *inflater, limit)?;
        let mut checksum = flate2::Crc::new();
        checksum.update(&bytes);
        if checksum.sum() == stated_checksum { Ok(bytes) } else { Err(Code::BadZip.into()) }
    }
}
