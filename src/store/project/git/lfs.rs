//! Git LFS commits a short pointer in place of the file, and keeps the content in a folder of its own.

use std::path::PathBuf;

const POINTER_START: &[u8] = b"version https://git-lfs.github.com/spec/";
const HASH_DIGITS: usize = 64;

/// Where the content is, below LFS's folder, if this is a pointer.
pub(super) fn object_of(blob: &[u8]) -> Option<PathBuf> {
    let pointer = str::from_utf8(blob.strip_prefix(POINTER_START)?).ok()?;
    let hash = pointer.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    let is_a_hash = hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_a_hash.then(|| ["objects", &hash[..2], &hash[2..4], hash].iter().collect())
}
