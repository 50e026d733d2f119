//! What players send in place of a save.

use infer::MatcherType;

use crate::engine::problem::{Code, Problem};

/// How much of a file is looked at to tell text from the rest.
const SAMPLE: usize = 512;

/// A file of a well-known format that isn't text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OtherFile {
    pub kind: FileKind,
    /// The usual extension of its format, such as `png`.
    pub format: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Image,
    Recording,
    Archive,
    Document,
    EncodedMail,
    Other,
}

impl OtherFile {
    /// It is text, but no save can be read from it as it is.
    pub(super) const ENCODED_MAIL: Self = Self { kind: FileKind::EncodedMail, format: "eml" };

    pub fn of(bytes: &[u8]) -> Option<Self> {
        let found = infer::get(bytes)?;
        let format = found.extension();
        let kind = match found.matcher_type() {
            _ if matches!(format, "pdf" | "rtf") => return Some(Self { kind: FileKind::Document, format }),
            MatcherType::Text => return None,
            MatcherType::Image => FileKind::Image,
            MatcherType::Video | MatcherType::Audio => FileKind::Recording,
            MatcherType::Archive => FileKind::Archive,
            MatcherType::Doc | MatcherType::Book => FileKind::Document,
            _ => FileKind::Other,
        };
        // Some formats are known by two letters, so a mail that begins with "BM" would pass for a bitmap.
        let is_binary = bytes.iter().take(SAMPLE).any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
        let is_text = !is_binary && str::from_utf8(bytes).is_ok();
        let has_byte_order_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
        if is_text || has_byte_order_mark { None } else { Some(Self { kind, format }) }
    }

    pub fn is_zip(self) -> bool {
        self.format == "zip"
    }

    /// "an image (PNG)".
    pub fn name(self) -> String {
        let noun = match self.kind {
            FileKind::Image => "an image",
            FileKind::Recording => "a recording",
            FileKind::Archive => "an archive",
            FileKind::Document => "a document",
            FileKind::EncodedMail => "an encoded mail",
            FileKind::Other => "another kind of file",
        };
        format!("{noun} ({})", self.format.to_uppercase())
    }

    pub(super) fn problem(self) -> Problem {
        let advice = match self.kind {
            FileKind::Archive if self.is_zip() => " Open it by itself to see the saves in it.",
            FileKind::Archive => " Only zips can be opened here, so unpack it first.",
            FileKind::Document => " If the save's text is in it, copy that out.",
            FileKind::EncodedMail => " Open it in a mail program, and save its attachment or copy the save's text out.",
            FileKind::Image | FileKind::Recording | FileKind::Other => "",
        };
        Problem::new(Code::NotASave, format!("This is {}, not a save.{advice}", self.name()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn well_known_formats_are_named_and_text_never_is() {
        let name = |bytes: &[u8]| OtherFile::of(bytes).map(OtherFile::name);
        assert_eq!(name(b"\x89PNG\r\n\x1a\n\0\0").as_deref(), Some("an image (PNG)"));
        assert_eq!(name(b"\xff\xd8\xff\xe0JFIF").as_deref(), Some("an image (JPG)"));
        assert_eq!(name(b"7z\xbc\xaf\x27\x1c\0\x04").as_deref(), Some("an archive (7Z)"));
        assert_eq!(name(b"%PDF-1.7").as_deref(), Some("a document (PDF)"));
        for text in [&b"BMW drivers play too"[..], b"<html>", b"\xff\xfe{\0", b"\0\0\0\0\0\0\0\0\0\0\0\0", b""] {
            assert_eq!(name(text), None);
        }
    }
}
