use std::borrow::Cow;

use crate::engine::problem::{Code, Positions, Problem};

/// A file's bytes as text.
#[derive(Debug)]
pub struct Text<'a> {
    pub text: Cow<'a, str>,
    /// Set when the encoding is one that Sceneproof reads and the game refuses.
    pub notice: Option<Problem>,
}

impl<'a> Text<'a> {
    /// Reads UTF-8, or the encoding that a byte-order mark announces.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, Problem> {
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            let first = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(Problem::from(Code::NotUtf8).positioned(Positions::new(&text).at(first)));
        }
        let notice = if encoding != encoding_rs::UTF_8 {
            Some(Code::Utf16.into())
        } else if text.len() != bytes.len() {
            Some(Code::ByteOrderMark.into())
        } else {
            None
        };
        Ok(Self { text, notice })
    }
}
