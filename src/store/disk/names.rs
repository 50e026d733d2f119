use std::path::{Path, PathBuf};

use crate::engine::problem::words::short_hash;
use crate::engine::scene::sha256_hex;

const LONGEST_SLUG_BYTES: usize = 60;

/// Any text as part of a file name: its letters and digits in lower case, so that it can't leave its folder.
pub fn slug(text: &str) -> String {
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug = words.join("-").to_lowercase();
    slug[..slug.floor_char_boundary(LONGEST_SLUG_BYTES)].to_owned()
}

/// `path` with more text at its end, such as `.bak`.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Where these bytes of a file are kept for good, once they are replaced.
pub fn kept_copy(path: &Path, bytes: &[u8]) -> PathBuf {
    with_suffix(path, &format!(".{}.bak", short_hash(&sha256_hex(bytes))))
}
