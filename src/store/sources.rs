//! Where saves come from: files, folders, zips and pasted text.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::document::Limit;
use crate::engine::problem::Problem;
use crate::engine::triage::OtherFile;
use crate::store::disk::{self, Zip};
use crate::store::slots::backup_of;

const BACKUP_EXTENSION: &str = "bak";
/// The digits in the name of a kept original, as in `a.json.1f2e3d4c.bak`.
const HASH_DIGITS: usize = 8;

/// Something that may be a save.
#[derive(Clone, Debug)]
pub struct Source {
    /// What to call it. For an entry of a zip, the zip's path and then the entry's.
    pub path: PathBuf,
    /// Its path below the folder or zip that was given, or else its name.
    pub relative: PathBuf,
    /// Whether the user named this very file.
    pub is_named: bool,
    content: Content,
    /// The backup that was listed beside it.
    backup: Option<Arc<Source>>,
}

#[derive(Clone, Debug)]
enum Content {
    File,
    Entry(Arc<Zip>, usize),
    Text(Arc<[u8]>),
    /// A folder or a zip that can't be listed.
    Failed(Arc<Problem>),
}

/// The files that some paths stand for. Only their content can tell which of them are saves.
#[derive(Clone, Debug, Default)]
pub struct Gathered {
    pub sources: Vec<Source>,
    /// Backups that lie beside their save, and so aren't saves of their own.
    pub backups: Vec<PathBuf>,
}

impl Source {
    pub fn file(path: &Path) -> Self {
        let relative = path.file_name().unwrap_or_default().into();
        Self { path: path.to_owned(), relative, is_named: true, content: Content::File, backup: None }
    }

    /// The same, found at this path below a folder.
    #[must_use]
    pub fn below(self, relative: &Path) -> Self {
        Self { relative: relative.to_owned(), is_named: false, ..self }
    }

    pub fn in_memory(name: &Path, bytes: &[u8]) -> Self {
        Self { content: Content::Text(bytes.into()), ..Self::file(name) }
    }

    /// The same file, with these bytes that were read from it.
    #[must_use]
    pub fn with_content(self, bytes: &[u8]) -> Self {
        Self { backup: self.backup().map(Arc::new), content: Content::Text(bytes.into()), ..self }
    }

    fn found(root: &Path, relative: &Path, content: Content) -> Self {
        Self { path: root.join(relative), relative: relative.to_owned(), is_named: false, content, backup: None }
    }

    fn failed(path: &Path, problem: Problem) -> Self {
        Self { content: Content::Failed(problem.into()), ..Self::file(path) }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.content, Content::File)
    }

    /// Whether it is named like a backup.
    pub fn is_backup(&self) -> bool {
        disk::has_extension(&self.path, BACKUP_EXTENSION)
    }

    /// The backup that lies beside it, in its folder or in its zip.
    pub fn backup(&self) -> Option<Self> {
        if let Some(listed) = &self.backup {
            return Some(Self::clone(listed));
        }
        if !self.is_file() || self.is_backup() {
            return None;
        }
        let mut names = vec![backup_of(&self.path)];
        if disk::has_extension(&self.path, "json") {
            names.push(self.path.with_extension(BACKUP_EXTENSION));
        }
        names.iter().find(|path| path.is_file()).map(|path| Self::file(path))
    }

    pub fn read(&self) -> Result<Vec<u8>, Problem> {
        match &self.content {
            Content::File => disk::read(&self.path, Limit::SAVE),
            Content::Entry(zip, index) => zip.read(*index, Limit::SAVE),
            Content::Text(bytes) => Limit::SAVE.check(bytes.len() as u64).map(|()| bytes.to_vec()),
            Content::Failed(problem) => Err(Problem::clone(problem)),
        }
    }
}

/// A folder or a zip stands for every file in it, at any depth, that isn't hidden.
pub fn gather(paths: &[PathBuf]) -> Gathered {
    let mut gathered = Gathered::default();
    for path in paths {
        if path.is_dir() {
            gathered.add(in_folder(path));
        } else if is_zip(path) {
            gathered.add(in_zip(path));
        } else {
            gathered.sources.push(Source::file(path));
        }
    }
    if paths.len() > 1 {
        gathered.drop_repeats();
    }
    gathered
}

/// Like [`gather`], for what is meant to be a folder.
pub fn gather_folder(folder: &Path) -> Gathered {
    let mut gathered = Gathered::default();
    gathered.add(in_folder(folder));
    gathered
}

/// Goes by content: a zip may have lost its extension, and another kind of archive may have been given this one.
pub fn is_zip(path: &Path) -> bool {
    if disk::has_extension(path, "json") {
        return false;
    }
    let is_named_so = disk::has_extension(path, "zip");
    let Ok(bytes) = disk::read(path, Limit::SAVE) else { return is_named_so };
    match OtherFile::of(&bytes) {
        Some(other) => other.is_zip(),
        // A zip's index is at its end, so anything may come before its first entry.
        None => is_named_so && Zip::open(path).is_ok(),
    }
}

fn in_folder(folder: &Path) -> Vec<Source> {
    let source = |found: Result<PathBuf, Problem>| match found {
        Ok(file) => Source::found(folder, file.strip_prefix(folder).unwrap_or(&file), Content::File),
        Err(problem) => Source::failed(&problem.file.clone().unwrap_or_default(), problem),
    };
    disk::walk(folder).map(source).collect()
}

fn in_zip(path: &Path) -> Vec<Source> {
    let zip = match Zip::open(path) {
        Ok(zip) => Arc::new(zip),
        Err(problem) => return vec![Source::failed(path, problem)],
    };
    let is_hidden = |name: &Path| name.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
    let files = zip.names().iter().enumerate().filter(|(_, name)| !name.as_os_str().is_empty() && !is_hidden(name));
    files.map(|(index, name)| Source::found(path, name, Content::Entry(zip.clone(), index))).collect()
}

impl Gathered {
    /// Adds the files of one folder or zip, and gives each backup to its save.
    fn add(&mut self, found: Vec<Source>) {
        let (backups, mut files): (Vec<Source>, Vec<Source>) = found.into_iter().partition(Source::is_backup);
        let mut indices = HashMap::new();
        if !backups.is_empty() {
            indices.extend(files.iter().enumerate().map(|(index, file)| (file.path.clone(), index)));
        }
        for backup in backups {
            let stem = backup.path.with_extension("");
            let owner = indices.get(&stem).or_else(|| indices.get(&disk::with_suffix(&stem, ".json")));
            if let Some(&owner) = owner {
                self.backups.push(backup.path.clone());
                files[owner].backup.get_or_insert(backup.into());
            } else if ends_in_hash(&stem) && indices.contains_key(&stem.with_extension("")) {
                self.backups.push(backup.path);
            } else {
                files.push(backup);
            }
        }
        self.sources.append(&mut files);
    }

    /// A file that two of the paths stand for counts once.
    fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        for source in std::mem::take(&mut self.sources) {
            if !source.is_file() || seen.insert(source.path.clone()) {
                self.sources.push(source);
            }
        }
        self.backups.sort();
        self.backups.dedup();
        self.backups.retain(|backup| !seen.contains(backup));
    }
}

fn ends_in_hash(path: &Path) -> bool {
    let digits = path.extension().unwrap_or_default().as_encoded_bytes();
    digits.len() == HASH_DIGITS && digits.iter().all(u8::is_ascii_hexdigit)
}
