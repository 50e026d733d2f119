//! Finds a save inside a mail or chat message.
//!
//! Every string of a save is an id, so it has no space, line break or quotation mark of its own. That is why undoing
//! what a mail program did can't change what the save says.

use std::collections::BTreeSet;

use serde::de::IgnoredAny;

use crate::engine::problem::words;

/// The keys with which a save can begin.
const TOP_KEYS: [&str; 4] = ["save_version", "game_id", "scene_fingerprint", "state"];
const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‟', '«', '»', '″', '＂'];
/// What mail programs put before a quoted line.
const QUOTE_MARKS: [char; 2] = ['>', '|'];
const FENCE_MARKS: [char; 2] = ['`', '~'];

/// Something that a mail or chat program did to a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MailChange {
    /// Such as a greeting or a signature.
    TextAround,
    QuoteMarks,
    CodeFence,
    CurlyQuotes,
    /// No-break spaces, or characters that can't be seen at all.
    OddSpaces,
    BrokenLines,
}

/// "quoted its lines and made its quotes curly".
pub(super) fn in_words(changes: &BTreeSet<MailChange>) -> String {
    let deed = |change: &MailChange| match change {
        MailChange::TextAround => "put other text around it",
        MailChange::QuoteMarks => "quoted its lines",
        MailChange::CodeFence => "put a code fence around it",
        MailChange::CurlyQuotes => "made its quotes curly",
        MailChange::OddSpaces => "added no-break or invisible spaces",
        MailChange::BrokenLines => "broke its long lines",
    };
    words::list(changes.iter().map(deed).map(str::to_owned), changes.len())
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Found {
    Whole {
        json: String,
        changes: BTreeSet<MailChange>,
    },
    /// It begins like a save, and then breaks off or is garbled.
    Part {
        json: String,
    },
    /// They differ, and which one is meant isn't guessed.
    Several,
    /// The file is a mail as it travels, and any save in it is in base64 or quoted-printable.
    Encoded,
}

/// One stretch of the message that begins like a save.
struct Excerpt {
    /// Without white space, and without what the mail changed.
    json: String,
    changes: BTreeSet<MailChange>,
    /// How many bytes of the message it takes.
    length: usize,
}

/// `None` for a text without a save, and for a save file that is merely damaged.
pub(super) fn find_save(text: &str) -> Option<Found> {
    match find_plain_save(text) {
        // Quoted-printable breaks a long line with an equals sign, which no save has.
        Some(Found::Whole { json, changes }) if !json.contains('=') => Some(Found::Whole { json, changes }),
        _ if text.lines().any(announces_an_encoding) => Some(Found::Encoded),
        found => found,
    }
}

fn announces_an_encoding(line: &str) -> bool {
    let Some((name, value)) = line.split_once(':') else { return false };
    name.eq_ignore_ascii_case("Content-Transfer-Encoding")
        && ["base64", "quoted-printable"].iter().any(|encoding| value.trim().eq_ignore_ascii_case(encoding))
}

fn find_plain_save(text: &str) -> Option<Found> {
    let starts: Vec<usize> = text.match_indices('{').map(|(at, _)| at).filter(|&at| opens_save(&text[at..])).collect();
    let before = &text[..*starts.first()?];
    let mut around = vec![before];
    let mut excerpts = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let end = starts.get(index + 1).copied().unwrap_or(text.len());
        let excerpt = Excerpt::of(&text[start..end]);
        around.push(&text[start + excerpt.length..end]);
        if excerpt.json.contains("\"save_version\"") && excerpt.json.contains("\"scene_fingerprint\"") {
            excerpts.push(excerpt);
        }
    }
    if is_file_damage(&around) {
        return None;
    }

    let (whole, parts): (Vec<Excerpt>, Vec<Excerpt>) = excerpts.into_iter().partition(Excerpt::is_whole);
    let mut whole = whole.into_iter();
    let Some(Excerpt { json, mut changes, .. }) = whole.next() else {
        let part = parts.into_iter().next()?;
        let is_mailed = !before.trim().is_empty() || part.changes.contains(&MailChange::CurlyQuotes);
        return is_mailed.then_some(Found::Part { json: part.json });
    };
    changes.extend(around.iter().flat_map(|text| text.lines()).flat_map(changes_around));
    if changes.is_empty() {
        None
    } else if whole.any(|other| other.json != json) {
        Some(Found::Several)
    } else {
        Some(Found::Whole { json, changes })
    }
}

/// `text` begins with a brace.
fn opens_save(text: &str) -> bool {
    let key = text[1..].trim_start_matches(is_margin).strip_prefix(is_quotation_mark);
    key.is_some_and(|key| TOP_KEYS.iter().any(|known| key.trim_start().starts_with(known)))
}

/// Whether what is around the save comes from a crash or an editor: zero bytes, a comment or the end of an older save.
fn is_file_damage(around: &[&str]) -> bool {
    let is_comment = |text: &&str| ["//", "/*"].iter().any(|mark| text.trim_start().starts_with(mark));
    let has_leftovers = matches!(around, [before, after] if before.trim().is_empty() && after.trim().ends_with('}'));
    has_leftovers || around.iter().any(is_comment) || around.iter().any(|text| text.contains('\0'))
}

/// What one line outside the save shows.
fn changes_around(line: &str) -> Vec<MailChange> {
    let text = line.trim_start_matches(is_margin);
    let margin = &line[..line.len() - text.len()];
    let is_fence = text.starts_with(FENCE_MARKS) || text.trim_end().ends_with(FENCE_MARKS);
    let words = if is_fence { text.trim().trim_matches(FENCE_MARKS).trim_start_matches("json") } else { text };
    let has_words = words.contains(|c: char| !c.is_whitespace() && !"{}[],:".contains(c));

    let mut changes = Vec::new();
    if has_words {
        changes.push(MailChange::TextAround);
    } else if margin.contains(QUOTE_MARKS) {
        changes.push(MailChange::QuoteMarks);
    } else if margin.contains(is_odd_space) {
        changes.push(MailChange::OddSpaces);
    }
    if is_fence {
        changes.push(MailChange::CodeFence);
    }
    changes
}

impl Excerpt {
    /// Reads from the opening brace to the one that closes it, or else to the end.
    fn of(text: &str) -> Self {
        let mut excerpt = Self { json: String::new(), changes: BTreeSet::new(), length: text.len() };
        let mut depth = 0_usize;
        let mut is_in_string = false;
        let mut is_in_margin = false;
        // A space is kept only between two characters of one line, where no mail program would have put it.
        let mut has_gap = false;
        for (at, c) in text.char_indices() {
            if matches!(c, '\n' | '\r') {
                is_in_margin = true;
                if is_in_string {
                    excerpt.changes.insert(MailChange::BrokenLines);
                }
            } else if is_odd_space(c) {
                excerpt.changes.insert(MailChange::OddSpaces);
            } else if c.is_whitespace() {
                has_gap = true;
            } else if is_in_margin && QUOTE_MARKS.contains(&c) {
                excerpt.changes.insert(MailChange::QuoteMarks);
            } else {
                if has_gap && !is_in_margin && (is_in_string || excerpt.would_join_words(c)) {
                    excerpt.json.push(' ');
                }
                has_gap = false;
                is_in_margin = false;
                excerpt.push(c);
                match c {
                    _ if is_quotation_mark(c) => is_in_string = !is_in_string,
                    '{' if !is_in_string => depth += 1,
                    '}' if !is_in_string => depth -= 1,
                    _ => {}
                }
                if depth == 0 {
                    excerpt.length = at + c.len_utf8();
                    break;
                }
            }
        }
        excerpt
    }

    fn push(&mut self, c: char) {
        if CURLY_QUOTES.contains(&c) {
            self.changes.insert(MailChange::CurlyQuotes);
            self.json.push('"');
        } else {
            self.json.push(c);
        }
    }

    fn would_join_words(&self, next: char) -> bool {
        next.is_alphanumeric() && self.json.ends_with(char::is_alphanumeric)
    }

    fn is_whole(&self) -> bool {
        serde_json::from_str::<IgnoredAny>(&self.json).is_ok()
    }
}

fn is_quotation_mark(c: char) -> bool {
    c == '"' || CURLY_QUOTES.contains(&c)
}

/// What may stand at the start of a line without being part of it.
fn is_margin(c: char) -> bool {
    c.is_whitespace() || is_odd_space(c) || QUOTE_MARKS.contains(&c)
}

fn is_odd_space(c: char) -> bool {
    let is_invisible =
        matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}');
    is_invisible || (c.is_whitespace() && !c.is_ascii())
}

#[cfg(test)]
mod tests {
    use super::MailChange::*;
    use super::*;

    const SAVE: &str =
        "{\n  \"save_version\": 1,\n  \"scene_fingerprint\": \"abcdef\",\n  \"state\": {\"room\": \"a\"}\n}";
    const COMPACT: &str = r#"{"save_version":1,"scene_fingerprint":"abcdef","state":{"room":"a"}}"#;

    #[track_caller]
    fn check(message: &str, changes: &[MailChange]) {
        let changes = changes.iter().copied().collect();
        assert_eq!(find_save(message), Some(Found::Whole { json: COMPACT.to_owned(), changes }));
    }

    fn quoted(marks: &str) -> String {
        SAVE.lines().map(|line| format!("{marks}{line}\r\n")).collect()
    }

    #[test]
    fn each_change_is_undone_and_named() {
        check(&format!("Hi {{name}}, it’s “broken”:\n\n{SAVE}\n\n-- \nBo"), &[TextAround]);
        check(&quoted("> "), &[QuoteMarks]);
        check(&quoted(">> >\u{a0}>>>>>"), &[QuoteMarks, OddSpaces]);
        check(&format!("```json\n{SAVE}\n```\n"), &[CodeFence]);
        check(&format!("bo: `{COMPACT}`, see?"), &[TextAround, CodeFence]);
        check(&SAVE.replace('"', "”").replacen('”', "„", 1), &[CurlyQuotes]);
        check(&SAVE.replace(' ', "\u{a0}").replace("abc", "abc\u{200b}"), &[OddSpaces]);
        check(&quoted("> ").replace("abc", "abc \r\n> "), &[QuoteMarks, BrokenLines]);
    }

    #[test]
    fn a_thread_may_repeat_its_save_but_never_has_one_picked_for_it() {
        check(&format!("Again:\n{SAVE}\nYou wrote:\n{}", quoted("> ")), &[TextAround, QuoteMarks]);
        check(&format!("Oops: {}\nNow whole: {SAVE}", &SAVE[..60]), &[TextAround]);
        assert_eq!(find_save(&format!("{SAVE}\nor\n{}", SAVE.replace("\"a\"", "\"b\""))), Some(Found::Several));
    }

    #[test]
    fn a_save_that_breaks_off_is_a_part() {
        assert!(matches!(find_save(&format!("Hello\n{}\nBye", &SAVE[..60])), Some(Found::Part { .. })));
    }

    #[test]
    fn a_damaged_file_is_no_message() {
        for text in [
            SAVE[..60].to_owned(),
            SAVE.replacen("\"abcdef\"", "\"abcdef", 1),
            format!("{SAVE}{SAVE}"),
            format!("{SAVE}\0"),
            format!("{SAVE}ding\": null\n  }}\n}}"),
            format!("// mine\n{SAVE}"),
            "A save begins with {\"save_version\": 1}.".to_owned(),
        ] {
            assert_eq!(find_save(&text), None, "{text}");
        }
    }

    #[test]
    fn a_space_that_somebody_typed_stays() {
        let Some(Found::Whole { json, .. }) = find_save(&quoted("> ").replace("abc", "a bc")) else { panic!() };
        assert!(json.contains("a bcdef"));
    }
}
