//! The files that spelling goes by: the built-in English, `dictionaries/` beside the scene, and the word list.
//!
//! Each listed word is a file of its own, so that two writers' lists merge in git.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::Folder;
use crate::engine::document::Limit;
use crate::engine::problem::words::short_hash;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::sha256_hex;
use crate::engine::spelling::{Dictionary, DictionaryFile, KnownWords, ListedWord};
use crate::store::disk::{self, Stamp};
use crate::store::documents;

const BOTH_FILES: [DictionaryFile; 2] = [DictionaryFile::Affixes, DictionaryFile::Words];

static ENGLISH: LazyLock<Result<Arc<Dictionary>, Problem>> = LazyLock::new(|| {
    let affixes = include_bytes!("../../../assets/dictionaries/en_US.aff");
    let stems = include_bytes!("../../../assets/dictionaries/en_US.dic");
    Dictionary::parse("en_US", affixes, stems).map(Arc::new).map_err(|error| error.problem)
});

/// Differs whenever a file in a folder has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpellingStamps(Arc<[(PathBuf, Option<Stamp>)]>);

impl SpellingStamps {
    pub fn of_dictionaries(scene_path: &Path) -> Self {
        Self::of(&dictionary_folder(scene_path))
    }

    pub fn of_words(folder: &Folder) -> Self {
        Self::of(&folder.word_list())
    }

    fn of(folder: &Path) -> Self {
        let files = disk::list(folder).unwrap_or_default();
        Self(files.iter().map(|file| (file.clone(), Stamp::of(file))).collect())
    }
}

/// The added dictionaries, and the built-in English unless one of them is English too.
pub fn dictionaries(scene_path: &Path, problems: &mut Vec<Problem>) -> Vec<Arc<Dictionary>> {
    let files = disk::list(&dictionary_folder(scene_path)).unwrap_or_default();
    let mut pairs: Vec<PathBuf> = files.into_iter().filter(|file| is_part_of_dictionary(file)).collect();
    pairs.dedup_by(|one, other| one.file_stem() == other.file_stem());
    let mut found = Vec::new();
    for file in pairs {
        match read_pair(&file).and_then(|bytes| parse(&file, &bytes)) {
            Ok(dictionary) => found.push(Arc::new(dictionary)),
            Err(problem) => problems.push(problem),
        }
    }
    if !found.iter().any(|dictionary| is_english(dictionary.name())) {
        match &*ENGLISH {
            Ok(english) => found.push(english.clone()),
            Err(problem) => problems.push(problem.clone()),
        }
    }
    found
}

/// Copies the dictionary that `file` is one half of into the game's folder, once it has proved usable. Returns its name.
pub fn add_dictionary(scene_path: &Path, file: &Path) -> Result<String, Problem> {
    if !is_part_of_dictionary(file) {
        return Err(Problem::from(Code::BadDictionary).in_file(file));
    }
    let bytes = read_pair(file)?;
    let dictionary = parse(file, &bytes)?;
    let folder = dictionary_folder(scene_path);
    disk::create_folder(&folder)?;
    for (half, bytes) in BOTH_FILES.iter().zip(&bytes) {
        disk::write_once(&folder.join(format!("{}.{}", dictionary.name(), half.extension())), bytes)?;
    }
    Ok(dictionary.name().to_owned())
}

fn dictionary_folder(scene_path: &Path) -> PathBuf {
    disk::folder_of(scene_path).join("dictionaries")
}

/// LibreOffice's dictionaries come with a `hyph_*.dic`, which holds no words.
fn is_part_of_dictionary(file: &Path) -> bool {
    BOTH_FILES.iter().any(|half| disk::has_extension(file, half.extension()))
        && !disk::file_name(file).starts_with("hyph_")
}

fn is_english(name: &str) -> bool {
    name.split(['_', '-']).next().is_some_and(|language| language.eq_ignore_ascii_case("en"))
}

fn read_pair(file: &Path) -> Result<[Vec<u8>; 2], Problem> {
    let read = |half: DictionaryFile| {
        let path = file.with_extension(half.extension());
        match disk::read(&path, Limit::DICTIONARY) {
            Err(problem) if problem.code == Code::FileMissing => {
                let name = disk::file_name(&path);
                let message = format!("A dictionary is an .aff and a .dic file of one name, and {name} is missing.");
                Err(Problem { message, ..problem })
            }
            bytes => bytes,
        }
    };
    Ok([read(DictionaryFile::Affixes)?, read(DictionaryFile::Words)?])
}

fn parse(file: &Path, [affixes, stems]: &[Vec<u8>; 2]) -> Result<Dictionary, Problem> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    Dictionary::parse(&name, affixes, stems)
        .map_err(|error| error.problem.in_file(&file.with_extension(error.file.extension())))
}

impl Folder {
    pub fn listed_words(&self, problems: &mut Vec<Problem>) -> KnownWords {
        let mut words = KnownWords::default();
        for (_, listed) in documents::load_all::<ListedWord>(&self.word_list(), problems) {
            words.insert(listed.word.trim());
        }
        words
    }

    /// The same word gives the same file, so it is no clash if two writers both add it.
    pub fn list_word(&self, listed: &ListedWord) -> Result<(), Problem> {
        // In ASCII, since systems disagree about how to store accents in a file's name.
        let slug = disk::slug(&deunicode::deunicode(&listed.word));
        let hash = sha256_hex(listed.word.as_bytes());
        documents::store(&self.word_list().join(format!("{slug}-{}.json", short_hash(&hash))), listed)
    }

    /// Returns whether the word was listed.
    pub fn unlist_word(&self, word: &str) -> Result<bool, Problem> {
        let mut files = documents::load_all::<ListedWord>(&self.word_list(), &mut Vec::new());
        files.retain(|(_, listed)| listed.is(word));
        for (path, _) in &files {
            disk::remove(path)?;
        }
        Ok(!files.is_empty())
    }
}
