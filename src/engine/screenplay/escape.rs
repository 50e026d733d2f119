//! Any text as part of one line, and back.

use std::fmt::Write;

use smol_str::SmolStr;

const CODE_DIGITS: usize = 4;

/// What is said, in a form that no mark can be mistaken in.
pub(super) fn words(text: &str) -> String {
    escaped(text, |_, _| false)
}

/// A speaker also must not end early, or make the line look like another kind.
pub(super) fn speaker(name: &str) -> String {
    escaped(name, |at, letter| is_colon(letter) || (at == 0 && matches!(letter, '*' | '=' | '/' | '@')))
}

pub(super) fn is_colon(letter: char) -> bool {
    matches!(letter, ':' | '：')
}

fn escaped(text: &str, is_special: impl Fn(usize, char) -> bool) -> String {
    let mut line = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        let is_at_an_end = at == 0 || at + letter.len_utf8() == text.len();
        match letter {
            '\n' => line += "\\n",
            '\t' => line += "\\t",
            _ if is_invisible(letter) || (is_at_an_end && letter.is_whitespace()) => {
                write!(line, "\\u{:04x}", u32::from(letter)).ok();
            }
            _ if matches!(letter, '\\' | '{') || text[at..].starts_with("->") || is_special(at, letter) => {
                line.extend(['\\', letter]);
            }
            _ => line.push(letter),
        }
    }
    line
}

/// What an editor or a terminal would drop, or obey.
fn is_invisible(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// A backslash that escapes nothing stands for itself.
pub(super) fn unescape(written: &str) -> SmolStr {
    if !written.contains('\\') {
        return written.into();
    }
    let mut text = String::with_capacity(written.len());
    let mut rest = written;
    while let Some((before, after)) = rest.split_once('\\') {
        let (letter, length) = escaped_letter(after).unwrap_or(('\\', 0));
        text += before;
        text.push(letter);
        rest = &after[length..];
    }
    (text + rest).into()
}

/// What the bytes after a backslash stand for, and how many they are.
fn escaped_letter(after: &str) -> Option<(char, usize)> {
    match after.chars().next()? {
        'n' => Some(('\n', 1)),
        't' => Some(('\t', 1)),
        'u' => {
            let code = u32::from_str_radix(after.get(1..=CODE_DIGITS)?, 16).ok()?;
            Some((char::from_u32(code)?, 1 + CODE_DIGITS))
        }
        letter if letter.is_alphanumeric() => None,
        letter => Some((letter, letter.len_utf8())),
    }
}
