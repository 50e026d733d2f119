//! What a key needs from the system: its file, and random numbers.

use std::path::Path;

use super::disk;
use crate::engine::document::{Limit, Text};
use crate::engine::problem::{Code, Problem};
use crate::engine::save::seal::Key;

impl Key {
    /// Makes a random key and writes it to a new file that only the user can read.
    pub fn create(path: &Path) -> Result<Self, Problem> {
        let key = Self::new(random()?);
        disk::write_private(path, key.to_text().as_bytes())?;
        Ok(key)
    }

    pub fn open(path: &Path) -> Result<Self, Problem> {
        let bytes = disk::read(path, Limit::SETTINGS)?;
        // A decoding error would quote the file, and so the secret.
        let key = Text::decode(&bytes).ok().and_then(|decoded| Self::parse(&decoded.text));
        key.ok_or_else(|| Problem::from(Code::NotAKey).in_file(path))
    }

    pub fn seal(&self, plain: &[u8]) -> Result<Vec<u8>, Problem> {
        self.seal_with(random()?, plain)
    }
}

fn random<const N: usize>() -> Result<[u8; N], Problem> {
    let mut bytes = [0; N];
    let failed = |error| Problem::new(Code::WriteFailed, format!("The system gives no random numbers: {error}."));
    getrandom::fill(&mut bytes).map_err(failed)?;
    Ok(bytes)
}
