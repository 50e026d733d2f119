use std::fmt;

use smol_str::SmolStr;

use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};

const SEPARATORS: [char; 3] = ['_', '-', '@'];
const LONGEST_PART: usize = 8;
const MOST_PARTS: usize = 5;

const RIGHT_TO_LEFT: [&str; 12] = ["ar", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "ug", "ur", "yi"];
const RIGHT_TO_LEFT_SCRIPTS: [&str; 2] = ["arab", "hebr"];

/// The languages that games are most often translated into. Any other goes by its code.
#[rustfmt::skip]
const NAMES: [(&str, &str); 46] = [
    ("ar", "Arabic"), ("eu", "Basque"), ("bn", "Bengali"), ("bg", "Bulgarian"), ("ca", "Catalan"), ("zh", "Chinese"),
    ("hr", "Croatian"), ("cs", "Czech"), ("da", "Danish"), ("nl", "Dutch"), ("en", "English"), ("eo", "Esperanto"),
    ("et", "Estonian"), ("fi", "Finnish"), ("fr", "French"), ("gl", "Galician"), ("de", "German"), ("el", "Greek"),
    ("he", "Hebrew"), ("hi", "Hindi"), ("hu", "Hungarian"), ("is", "Icelandic"), ("id", "Indonesian"), ("ga", "Irish"),
    ("it", "Italian"), ("ja", "Japanese"), ("ko", "Korean"), ("lv", "Latvian"), ("lt", "Lithuanian"),
    ("nb", "Norwegian"), ("fa", "Persian"), ("pl", "Polish"), ("pt", "Portuguese"), ("ro", "Romanian"),
    ("ru", "Russian"), ("sr", "Serbian"), ("sk", "Slovak"), ("sl", "Slovenian"), ("es", "Spanish"), ("sv", "Swedish"),
    ("th", "Thai"), ("tr", "Turkish"), ("uk", "Ukrainian"), ("ur", "Urdu"), ("vi", "Vietnamese"), ("cy", "Welsh"),
];

/// A code such as `de` or `pt_BR`, as it was written. It is safe as a file's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Language(SmolStr);

impl Language {
    pub fn parse(code: &str) -> Result<Self, Problem> {
        let parts: Vec<&str> = code.split(SEPARATORS).collect();
        let is_part =
            |part: &&str| (2..=LONGEST_PART).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric());
        if parts.len() <= MOST_PARTS && parts.iter().all(is_part) && code.starts_with(|c: char| c.is_ascii_alphabetic())
        {
            return Ok(Self(code.into()));
        }
        Err(Problem::new(Code::BadLanguage, format!("{} isn't a language code, such as de or pt_BR.", quote(code))))
    }

    /// Like [`parse`](Self::parse), and also takes a language's English name.
    pub fn typed(text: &str) -> Result<Self, Problem> {
        let text = text.trim();
        let named = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        Self::parse(named.map_or(text, |(code, _)| code))
    }

    pub fn code(&self) -> &str {
        &self.0
    }

    /// As the web writes it: `pt-BR`.
    pub fn tag(&self) -> String {
        self.0.replace(SEPARATORS, "-")
    }

    /// Whether the two are only spelt differently, like `pt_BR` and `pt-br`.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.tag().eq_ignore_ascii_case(&other.tag())
    }

    pub fn is_right_to_left(&self) -> bool {
        let tag = self.tag().to_ascii_lowercase();
        let has_part = |wanted: &str| tag.split('-').skip(1).any(|part| part == wanted);
        let is_usually = tag.split('-').next().is_some_and(|first| RIGHT_TO_LEFT.contains(&first));
        RIGHT_TO_LEFT_SCRIPTS.into_iter().any(has_part) || (is_usually && !has_part("latn"))
    }
}

/// In English: "German", "Portuguese (BR)".
impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, rest) = self.0.split_once(SEPARATORS).unwrap_or((&self.0, ""));
        match NAMES.iter().find(|(code, _)| code.eq_ignore_ascii_case(first)) {
            Some((_, name)) if rest.is_empty() => f.write_str(name),
            Some((_, name)) => write!(f, "{name} ({rest})"),
            None => f.write_str(&self.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_cannot_lead_out_of_its_folder() {
        for code in ["", "d", "../de", "de/fr", "de.po", "de_", "日本語", "-de"] {
            assert!(Language::parse(code).is_err(), "{code}");
        }
    }

    #[test]
    fn a_language_has_a_name_a_tag_and_a_direction() {
        let described = |text: &str| {
            let language = Language::typed(text).unwrap();
            format!("{language} {} {}", language.tag(), language.is_right_to_left())
        };
        assert_eq!(described("pt_BR"), "Portuguese (BR) pt-BR false");
        assert_eq!(described(" hebrew"), "Hebrew he true");
        assert_eq!(described("es_AR"), "Spanish (AR) es-AR false");
        assert_eq!(described("az_Arab"), "az_Arab az-Arab true");
    }
}
