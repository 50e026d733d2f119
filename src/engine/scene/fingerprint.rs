use std::fmt;

use sha2::{Digest, Sha256};

use super::{Draft, canonical};
use crate::engine::problem::words;

/// What names a revision of a scene: the SHA-256 of its canonical JSON, in lowercase hex.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub fn of(draft: &Draft) -> Self {
        let mut hasher = Sha256::new();
        canonical::write(draft, &mut |piece| hasher.update(piece));
        Self(hex::encode(hasher.finalize()))
    }

    /// Whether text from a file could be a fingerprint.
    pub fn is_well_formed(text: &str) -> bool {
        text.len() == 2 * Sha256::output_size() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn short(&self) -> &str {
        Self::shorten(&self.0)
    }

    /// The first eight characters of a fingerprint as a file states it, which may be any text.
    pub fn shorten(text: &str) -> &str {
        words::short_hash(text)
    }
}

/// The SHA-256 of any bytes, written as a fingerprint is.
pub fn sha256_hex(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
