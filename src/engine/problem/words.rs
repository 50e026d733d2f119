//! Small pieces of wording that every message shares.

use std::borrow::Cow;

/// How many characters of a name a sentence shows.
pub const LONGEST_NAME: usize = 60;
const SHORT_HASH: usize = 8;

/// "1 save", "3 saves", "1,000 saves".
pub fn count(n: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(n), if n == 1 { "" } else { "s" })
}

/// A number with its thousands separated.
pub fn number(n: usize) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", number(n / 1000), n % 1000) }
}

/// "40 s", "12 min", "3 h 5 min".
pub fn duration(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60) {
        (0, 0) => format!("{seconds} s"),
        (0, minutes) => format!("{minutes} min"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}

/// The user's text on one line, cut after `most` characters.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    // Comparing two revisions takes the name of everything in them, and most names need no second look.
    let is_plain = |text: &str| text.bytes().fold(true, |so_far, byte| so_far & (b' '..=b'~').contains(&byte));
    if text.len() <= most && is_plain(text) {
        return Cow::Borrowed(text);
    }
    let kept = match text.char_indices().nth(most) {
        Some((cut, _)) => Cow::Owned(format!("{}…", text[..cut].trim_end())),
        None => Cow::Borrowed(text),
    };
    if kept.contains(char::is_control) { Cow::Owned(kept.replace(char::is_control, " ")) } else { kept }
}

/// The user's text as a name inside a sentence.
pub fn quote(text: &str) -> String {
    format!("“{}”", clip(text, LONGEST_NAME))
}

/// The start of a fingerprint or another hash, which is enough to tell it from others.
pub fn short_hash(hash: &str) -> &str {
    &hash[..hash.floor_char_boundary(SHORT_HASH)]
}

/// "a", "a and b", "a, b and c"; past `most` entries, "a, b and 5 more".
pub fn list(entries: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut entries = entries.into_iter();
    let mut shown: Vec<String> = entries.by_ref().take(most).collect();
    match entries.count() {
        0 => {}
        rest => shown.push(format!("{} more", number(rest))),
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} and {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A key that sorts as people do: "Room 2" before "room 10".
pub fn natural_order(text: &str) -> String {
    /// Longer numbers sort by their first digits.
    const DIGITS: usize = 12;
    let mut key = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (letters, from_number) = rest.split_at(start);
        rest = from_number.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &from_number[..from_number.len() - rest.len()];
        key += &format!("{letters}{number:0>DIGITS$}");
    }
    (key + rest).to_lowercase()
}

/// `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The name of a thing that has only an id: "Ships saved" for `ships_saved`.
pub fn name_of_id(id: &str) -> String {
    capitalised(&id.replace('_', " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!([count(1, "save"), count(12_005, "save")], ["1 save", "12,005 saves"]);
        let letters = |n: usize| "abcde".chars().take(n).map(String::from);
        assert_eq!(
            [list(letters(1), 3), list(letters(3), 3), list(letters(5), 2)],
            ["a", "a, b and c", "a, b and 3 more"]
        );
    }

    #[test]
    fn numbers_sort_by_their_value() {
        let mut names = ["Room 10", "room 2", "Room 1 b", "Attic", "Room 1"];
        names.sort_by_key(|name| natural_order(name));
        assert_eq!(names, ["Attic", "Room 1", "Room 1 b", "room 2", "Room 10"]);
    }

    #[test]
    fn clipped_text_is_one_short_line() {
        assert_eq!(clip("é\nbcdef", 4), "é bc…");
    }
}
