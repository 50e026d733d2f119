//! The table's `check` column, by which an import knows what a row said when it was exported.

use std::fmt;

use sha2::{Digest, Sha256};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::engine::problem::Problem;

/// The format version. It stands after a `v`, so that the cell is never taken for a number.
const VERSION: u32 = 1;

/// A hash rather than a copy, which "Replace all" in a spreadsheet would change along with the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextHash([u8; 5]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    pub text: TextHash,
    /// Only a node has one.
    pub speaker: Option<TextHash>,
}

impl TextHash {
    /// The same for texts that only differ in their line ends, the spaces around them, or how accents are encoded.
    pub fn of(text: &str) -> Self {
        let text = text.trim();
        let is_plain = !text.contains('\r') && (text.is_ascii() || is_nfc(text));
        let digest = if is_plain {
            Sha256::digest(text)
        } else {
            Sha256::digest(String::from_iter(with_plain_line_ends(text).nfc()))
        };
        Self(std::array::from_fn(|index| digest[index]))
    }

    fn parse(digits: &str) -> Option<Self> {
        hex::decode(digits).ok()?.try_into().ok().map(Self)
    }
}

impl Check {
    pub fn of(text: &str, speaker: Option<&str>) -> Self {
        Self { text: TextHash::of(text), speaker: speaker.map(TextHash::of) }
    }

    pub fn parse(cell: &str) -> Option<Self> {
        let (version, hashes) = version_and_hashes(cell)?;
        if version != u64::from(VERSION) {
            return None;
        }
        Some(match hashes.split_once('-') {
            Some((text, speaker)) => Self { text: TextHash::parse(text)?, speaker: Some(TextHash::parse(speaker)?) },
            None => Self { text: TextHash::parse(hashes)?, speaker: None },
        })
    }

    /// Refuses a cell that starts as a check does, but with another version than ours.
    pub fn check_version(cell: &str) -> Result<(), Problem> {
        match version_and_hashes(cell) {
            Some((found, _)) if found != u64::from(VERSION) => Err(Problem::unknown_version(found, VERSION)),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v{VERSION}-{}", hex::encode(self.text.0))?;
        self.speaker.map_or(Ok(()), |speaker| write!(f, "-{}", hex::encode(speaker.0)))
    }
}

fn version_and_hashes(cell: &str) -> Option<(u64, &str)> {
    let (version, hashes) = cell.strip_prefix(['v', 'V'])?.split_once('-')?;
    Some((version.parse().ok()?, hashes))
}

pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
