//! The table's `check` column, by which an import knows what a row said when it was exported.

use std::fmt;

use sha2::{Digest, Sha256};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The format version. Starting with a letter, the cell is never taken for a number.
const VERSION: &str = "v1";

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
        let text = with_plain_line_ends(text.trim());
        let digest = Sha256::digest(if is_nfc(&text) { text } else { text.nfc().collect() });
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
        let (version, hashes) = cell.split_once('-')?;
        if !version.eq_ignore_ascii_case(VERSION) {
            return None;
        }
        Some(match hashes.split_once('-') {
            Some((text, speaker)) => Self { text: TextHash::parse(text)?, speaker: Some(TextHash::parse(speaker)?) },
            None => Self { text: TextHash::parse(hashes)?, speaker: None },
        })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION}-{}", hex::encode(self.text.0))?;
        self.speaker.map_or(Ok(()), |speaker| write!(f, "-{}", hex::encode(speaker.0)))
    }
}

pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
