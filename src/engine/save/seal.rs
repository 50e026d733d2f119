//! Sealed saves: save v1, encrypted and tamper-evident. `docs/formats.md` has the layout and a test vector.

use std::borrow::Cow;

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};

use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem};

const MAGIC: &[u8] = b"SCENEPROOF-SEALED\n";
const VERSION: u8 = 1;
const NONCE: usize = 24;
const HEADER: usize = MAGIC.len() + 1 + NONCE;
const KEY_PREFIX: &str = "sceneproof-key-1:";

/// The secret that seals and unseals saves.
#[derive(Clone, PartialEq, Eq)]
pub struct Key([u8; 32]);

impl std::fmt::Debug for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Key(secret)")
    }
}

impl Key {
    /// `secret` must be random.
    pub fn new(secret: [u8; 32]) -> Self {
        Self(secret)
    }

    /// The text of a key file.
    pub fn to_text(&self) -> String {
        format!("{KEY_PREFIX}{}\n", hex::encode(self.0))
    }

    /// Reads the text of a key file.
    pub fn parse(text: &str) -> Option<Self> {
        hex::FromHex::from_hex(text.trim().strip_prefix(KEY_PREFIX)?).ok().map(Self)
    }

    /// The nonce must be random, and never be used again.
    pub fn seal_with(&self, nonce: [u8; NONCE], plain: &[u8]) -> Result<Vec<u8>, Problem> {
        let header = [MAGIC, &[VERSION], &nonce].concat();
        let sealed = self.cipher().encrypt(&nonce.into(), Payload { msg: plain, aad: &header });
        let sealed = [header, sealed.map_err(|_| Problem::from(Code::TooLarge))?].concat();
        Limit::SAVE.check(sealed.len() as u64)?;
        Ok(sealed)
    }

    /// Checks every byte before any is returned.
    pub fn unseal(&self, sealed: &[u8]) -> Result<Vec<u8>, Problem> {
        let rest = sealed.strip_prefix(MAGIC).ok_or(Code::NotSealed)?;
        let (&version, rest) = rest.split_first().ok_or(Code::SealBroken)?;
        if version != VERSION {
            let message = format!("The seal has version {version}, and only version {VERSION} is known.");
            return Err(Problem::new(Code::SealBroken, message));
        }
        let (&nonce, body) = rest.split_first_chunk::<NONCE>().ok_or(Code::SealBroken)?;
        let plain = self.cipher().decrypt(&nonce.into(), Payload { msg: body, aad: &sealed[..HEADER] });
        plain.map_err(|_| Code::SealBroken.into())
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&self.0.into())
    }
}

/// Whether the bytes are a sealed save. One wrong byte in the marker still counts, so that it is refused as changed.
pub fn is_sealed(bytes: &[u8]) -> bool {
    bytes.len() >= MAGIC.len() && MAGIC.iter().zip(bytes).filter(|(ours, theirs)| ours != theirs).count() <= 1
}

/// The save in `bytes`, whether or not they are sealed.
pub fn plain<'a>(bytes: &'a [u8], key: Option<&Key>) -> Result<Cow<'a, [u8]>, Problem> {
    match (is_sealed(bytes), key) {
        (false, _) => Ok(bytes.into()),
        (true, None) => Err(Code::Sealed.into()),
        (true, Some(_)) if !bytes.starts_with(MAGIC) => Err(Code::SealBroken.into()),
        (true, Some(key)) => key.unseal(bytes).map(Cow::Owned),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_documented_vector_holds_and_any_changed_byte_is_refused() {
        let key = Key(std::array::from_fn(|index| index as u8));
        let sealed = key.seal_with(std::array::from_fn(|index| 0x40 + index as u8), b"{}").unwrap();
        assert!(include_str!("../../../docs/formats.md").contains(&hex::encode(&sealed[HEADER..])));
        assert_eq!(key.unseal(&sealed).unwrap(), b"{}");
        assert_eq!(Key([7; 32]).unseal(&sealed).unwrap_err().code, Code::SealBroken);
        for index in 0..sealed.len() {
            let mut changed = sealed.clone();
            changed[index] ^= 1;
            assert_eq!(plain(&changed, Some(&key)).unwrap_err().code, Code::SealBroken);
        }
        assert_ne!(key.seal(b"{}").unwrap(), key.seal(b"{}").unwrap());
    }
}
