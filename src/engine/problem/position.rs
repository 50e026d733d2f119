/// A place in a text, with the source around it. Lines and columns count from 1, in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
    /// The source line up to the place, without its indentation, cut if it is long.
    pub before: String,
    /// The rest of the source line, cut if it is long.
    pub after: String,
}

/// Characters kept on each side of a place, since a minified file is one very long line.
const BEFORE: usize = 48;
const AFTER: usize = 72;

/// Turns byte offsets into positions, in one pass over the text if they come in rising order.
pub struct Positions<'a> {
    text: &'a str,
    offset: usize,
    line_start: usize,
    line: usize,
    column: usize,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line_start: 0, line: 1, column: 1 }
    }

    pub fn at(&mut self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        if offset < self.offset {
            *self = Self::new(self.text);
        }
        let passed = &self.text[self.offset..offset];
        if let Some(last_break) = passed.rfind('\n') {
            self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
            self.line_start = self.offset + last_break + 1;
            self.column = 1;
        }
        self.column += self.text[self.offset.max(self.line_start)..offset].chars().count();
        self.offset = offset;

        let head = &self.text[self.line_start..offset];
        let before = match head.char_indices().rev().nth(BEFORE) {
            Some((cut, _)) => format!("…{}", &head[cut..]),
            None => head.trim_start().to_owned(),
        };
        let mut tail = self.text[offset..].chars().take_while(|c| !matches!(c, '\n' | '\r'));
        let mut after: String = tail.by_ref().take(AFTER).collect();
        if tail.next().is_some() {
            after.push('…');
        }
        Position { line: self.line, column: self.column, before, after }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_offsets_may_go_back() {
        let text = "ab\r\n  éx = 1\r\nz";
        let mut positions = Positions::new(text);
        let x = positions.at(text.find('x').unwrap());
        assert_eq!((x.line, x.column, &*x.before, &*x.after), (2, 4, "é", "x = 1"));
        assert_eq!(positions.at(1).column, 2);
        assert_eq!(positions.at(999).line, 3);
    }

    #[test]
    fn a_long_line_is_cut_around_the_place() {
        let text = "a".repeat(10_000);
        let middle = Positions::new(&text).at(5_000);
        assert_eq!(middle.column, 5_001);
        assert!(middle.before.starts_with('…') && middle.after.ends_with('…'));
        assert!(middle.before.len() + middle.after.len() < 200);
    }
}
