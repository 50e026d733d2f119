//! Where saves come from: files, folders, zips and pasted text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::document::Limit;
use crate::engine::problem::Problem;
use crate::store::disk::{self, Zip};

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
}

#[derive(Clone, Debug)]
enum Content {
    File,
    Entry(Arc<Zip>, usize),
    Known(Result<Arc<[u8]>, Problem>),
}

#[derive(Debug, Default)]
pub struct Gathered {
    pub sources: Vec<Source>,
    /// Files in a folder or a zip that aren't `*.json`.
    pub passed_over: usize,
}

impl Source {
    pub fn file(path: &Path) -> Self {
        let relative = path.file_name().unwrap_or_default().into();
        Self { path: path.to_owned(), relative, is_named: true, content: Content::File }
    }

    /// The same, found at this path below a folder.
    #[must_use]
    pub fn below(self, relative: &Path) -> Self {
        Self { relative: relative.to_owned(), is_named: false, ..self }
    }

    pub fn in_memory(name: &Path, bytes: &[u8]) -> Self {
        Self { content: Content::Known(Ok(bytes.into())), ..Self::file(name) }
    }

    fn failed(path: &Path, problem: Problem) -> Self {
        Self { content: Content::Known(Err(problem)), ..Self::file(path) }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.content, Content::File)
    }

    pub fn read(&self) -> Result<Vec<u8>, Problem> {
        match &self.content {
            Content::File => disk::read(&self.path, Limit::SAVE),
            Content::Entry(zip, index) => zip.read(*index, Limit::SAVE),
            Content::Known(known) => {
                known.clone().and_then(|it| Limit::SAVE.check(it.len() as u64).map(|()| it.to_vec()))
            }
        }
    }
}

/// A folder or a zip stands for every `*.json` in it, at any depth, that isn't hidden.
pub fn gather(paths: &[PathBuf]) -> Gathered {
    let mut gathered = Gathered::default();
    for path in paths {
        if path.is_dir() {
            for found in disk::walk(path) {
                match found {
                    Ok(file) => gathered.add(path, file.strip_prefix(path).unwrap_or(&file), Content::File),
                    Err(problem) => {
                        gathered.sources.push(Source::failed(&problem.file.clone().unwrap_or_default(), problem))
                    }
                }
            }
        } else if disk::has_extension(path, "zip") {
            gathered.add_zip(path);
        } else {
            gathered.sources.push(Source::file(path));
        }
    }
    let mut seen = foldhash::HashSet::default();
    gathered.sources.retain(|source| !source.is_file() || seen.insert(source.path.as_os_str().to_owned()));
    gathered
}

impl Gathered {
    fn add_zip(&mut self, path: &Path) {
        let zip = match Zip::open(path) {
            Ok(zip) => Arc::new(zip),
            Err(problem) => return self.sources.push(Source::failed(path, problem)),
        };
        let is_visible = |name: &Path| name.iter().all(|part| !part.as_encoded_bytes().starts_with(b"."));
        for (index, name) in zip.names().iter().enumerate() {
            if is_visible(name) && !name.as_os_str().is_empty() {
                self.add(path, name, Content::Entry(zip.clone(), index));
            }
        }
    }

    fn add(&mut self, root: &Path, relative: &Path, content: Content) {
        if disk::has_extension(relative, "json") {
            self.sources.push(Source {
                path: root.join(relative),
                relative: relative.to_owned(),
                is_named: false,
                content,
            });
        } else {
            self.passed_over += 1;
        }
    }
}
