//! The PO format, with all that a translator's tools keep in it. The crates for it drop obsolete entries and earlier
//! texts, which would lose a translator's work.

mod read;
mod write;

use foldhash::HashMap;

const FUZZY: &str = "fuzzy";

/// One PO file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    /// The entry with an empty `msgid`, whose `msgstr` describes the file.
    pub header: Entry,
    pub entries: Vec<Entry>,
    /// The translator's comments below the last entry.
    pub last_comments: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The translator's own, from `#` lines.
    pub comments: Vec<String>,
    /// For the translator, from `#.` lines.
    pub notes: Vec<String>,
    /// From `#:` lines.
    pub references: Vec<String>,
    /// From `#,` lines.
    pub flags: Vec<String>,
    /// What a fuzzy translation was made for, from `#|` lines.
    pub previous: Option<Original>,
    pub original: Original,
    /// One `msgstr`, or one for each plural form.
    pub translations: Vec<String>,
    /// Written with `#~`: no line has it now, and it is kept in case one does again.
    pub is_obsolete: bool,
}

/// What is translated.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Original {
    /// `msgctxt`.
    pub key: Option<String>,
    /// `msgid`.
    pub text: String,
    /// `msgid_plural`. A scene has none.
    pub plural: Option<String>,
}

impl Entry {
    /// `None` while it is blank.
    pub fn translation(&self) -> Option<&str> {
        self.translations.first().map(String::as_str).filter(|text| !text.trim().is_empty())
    }

    pub fn is_fuzzy(&self) -> bool {
        self.flags.iter().any(|flag| flag == FUZZY)
    }

    pub(super) fn set_fuzzy(&mut self, is_fuzzy: bool) {
        self.flags.retain(|flag| flag != FUZZY);
        if is_fuzzy {
            self.flags.insert(0, FUZZY.to_owned());
        }
    }

    /// Whether a translator has written anything in it.
    pub(super) fn has_work(&self) -> bool {
        self.translations.iter().any(|text| !text.is_empty()) || !self.comments.is_empty()
    }
}

impl Catalog {
    /// The value of a line of the header, such as `Language`.
    pub fn header_field(&self, name: &str) -> Option<&str> {
        self.header.translation()?.lines().find_map(|line| field_value(line, name))
    }

    pub(super) fn set_header_field(&mut self, name: &str, value: &str) {
        if self.header_field(name) == Some(value) {
            return;
        }
        let others =
            self.header.translation().unwrap_or_default().lines().filter(|line| field_value(line, name).is_none());
        let text: String = others.map(|line| format!("{line}\n")).collect();
        self.header.translations = vec![format!("{text}{name}: {value}\n")];
    }

    /// gettext refuses two entries for one original. So the first stays, and gets the other's work as comments.
    pub(super) fn fold_duplicates(&mut self) {
        self.entries.sort_by_key(|entry| entry.is_obsolete);
        let mut places: HashMap<Original, usize> = HashMap::default();
        for entry in std::mem::take(&mut self.entries) {
            let Some(&place) = places.get(&entry.original) else {
                places.insert(entry.original.clone(), self.entries.len());
                self.entries.push(entry);
                continue;
            };
            let first = &mut self.entries[place];
            let mut comments = entry.comments;
            for other in entry.translations.iter().filter(|other| !first.translations.contains(other)) {
                comments.extend(other.lines().map(|line| format!("Another translation: {line}")));
            }
            comments.retain(|comment| !first.comments.contains(comment));
            first.comments.append(&mut comments);
        }
    }
}

fn field_value<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (found, value) = line.split_once(':')?;
    found.trim().eq_ignore_ascii_case(name).then_some(value.trim())
}
