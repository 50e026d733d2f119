//! What Enter and Tab do to the text. Each returns where the caret is afterwards, in bytes.

use std::ops::Range;

use super::buffer::Buffer;
use crate::engine::export::with_plain_line_ends;
use crate::engine::screenplay::{Line, indent};

pub fn new_line(buffer: &mut Buffer, selected: Range<usize>) -> usize {
    let mut caret = buffer.replace(selected, "");
    let line = buffer.line_around(caret);
    let before = &buffer.text[line.start..caret];
    if before.trim().is_empty() && !buffer.text[caret..line.end].trim().is_empty() {
        // The line moves down as it is.
        buffer.replace(line.start..line.start, "\n");
        return caret + 1;
    }
    let indent = " ".repeat(indent::after_enter(before));
    if before.trim().is_empty() {
        caret = buffer.replace(line.start..caret, "");
    }
    buffer.replace(caret..caret, &format!("\n{indent}"))
}

/// A choice goes to where choices belong. Text that brings its own indentation has that instead of Enter's.
pub fn begin(buffer: &mut Buffer, caret: usize, text: &str) -> usize {
    let line = buffer.line_around(caret);
    let indent =
        if text.starts_with('*') { indent::of_choice(&buffer.text[..line.start], caret - line.start) } else { 0 };
    let caret = buffer.replace(line.start..caret, &" ".repeat(indent));
    buffer.replace(caret..caret, &with_plain_line_ends(text))
}

/// Gives each selected line another indentation.
pub fn shift(buffer: &mut Buffer, selected: Range<usize>, change: fn(usize) -> usize) -> Range<usize> {
    let first = buffer.line_around(selected.start).start;
    let from_the_end = buffer.text.len() - selected.end;
    let breaks = buffer.text[selected.clone()].match_indices('\n').map(|(at, _)| selected.start + at + 1);
    let starts: Vec<usize> = [first].into_iter().chain(breaks.filter(|&start| start < selected.end)).collect();
    for &start in starts.iter().rev() {
        let line = &buffer.text[buffer.line_around(start)];
        let spaces = line.len() - line.trim_start().len();
        if spaces < line.len() || selected.is_empty() {
            let indent = " ".repeat(change(Line::read(line).indent));
            buffer.replace(start..start + spaces, &indent);
        }
    }
    let end = buffer.text.floor_char_boundary(buffer.text.len().saturating_sub(from_the_end).max(first));
    if selected.is_empty() { end..end } else { first..end }
}
