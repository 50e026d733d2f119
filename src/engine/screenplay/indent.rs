//! Indentation that follows the writer, so that a conversation is typed with Enter alone.

use super::line::LEVEL;
use super::{Form, Line, Part};

/// How far to indent the line that Enter starts. `before` is the text up to the caret.
pub fn after_enter(before: &str) -> usize {
    let line = Line::read(before.rsplit('\n').next().unwrap_or_default());
    let jumps = line.find(Part::Jump).is_some();
    match line.form {
        Form::Blank => 0,
        Form::Choice if jumps || line.words().is_empty() => line.indent,
        Form::Choice => line.indent + LEVEL,
        Form::Jump | Form::Speech if jumps => one_out(line.indent),
        _ => line.indent,
    }
}

/// Where a choice belongs that is begun right after Enter. `above` is the text before its line.
pub fn of_choice(above: &str, indent: usize) -> usize {
    let mut lines = above.rsplit('\n').map(Line::read);
    match lines.find(|line| matches!(line.form, Form::Speech | Form::Choice | Form::Jump)) {
        Some(line) if line.form == Form::Speech && line.indent == indent => indent + LEVEL,
        Some(line) if line.form == Form::Choice && line.indent < indent => line.indent,
        _ => indent,
    }
}

pub fn one_in(indent: usize) -> usize {
    (indent / LEVEL + 1) * LEVEL
}

pub fn one_out(indent: usize) -> usize {
    indent.saturating_sub(1) / LEVEL * LEVEL
}
