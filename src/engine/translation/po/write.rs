//! Writes a PO file. A text is only broken where it has a line break, so that git compares it line by line.

use super::{Catalog, Entry, Original};

impl Catalog {
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        write_entry(&mut text, &self.header);
        for entry in &self.entries {
            text.push('\n');
            write_entry(&mut text, entry);
        }
        if !self.last_comments.is_empty() {
            text.push('\n');
            write_comments(&mut text, "#", &self.last_comments);
        }
        text
    }
}

fn write_entry(out: &mut String, entry: &Entry) {
    write_comments(out, "#", &entry.comments);
    write_comments(out, "#.", &entry.notes);
    write_comments(out, "#:", &entry.references);
    if !entry.flags.is_empty() {
        write_comments(out, "#,", &[entry.flags.join(", ")]);
    }
    if let Some(previous) = &entry.previous {
        write_original(out, if entry.is_obsolete { "#~| " } else { "#| " }, previous);
    }
    let prefix = if entry.is_obsolete { "#~ " } else { "" };
    write_original(out, prefix, &entry.original);
    if entry.original.plural.is_none() {
        return write_text(out, prefix, "msgstr", entry.translations.first().map_or("", String::as_str));
    }
    for (form, translation) in entry.translations.iter().enumerate() {
        write_text(out, prefix, &format!("msgstr[{form}]"), translation);
    }
}

fn write_comments(out: &mut String, mark: &str, comments: &[String]) {
    for line in comments.iter().flat_map(|comment| comment.split(['\n', '\r'])) {
        out.push_str(format!("{mark} {line}").trim_end());
        out.push('\n');
    }
}

fn write_original(out: &mut String, prefix: &str, original: &Original) {
    if let Some(key) = &original.key {
        write_text(out, prefix, "msgctxt", key);
    }
    write_text(out, prefix, "msgid", &original.text);
    if let Some(plural) = &original.plural {
        write_text(out, prefix, "msgid_plural", plural);
    }
}

fn write_text(out: &mut String, prefix: &str, keyword: &str, text: &str) {
    out.extend([prefix, keyword, " "]);
    if !text.contains('\n') {
        return write_quoted(out, text);
    }
    write_quoted(out, "");
    for line in text.split_inclusive('\n') {
        out.push_str(prefix);
        write_quoted(out, line);
    }
}

fn write_quoted(out: &mut String, text: &str) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => out.extend(['\\', letter]),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            '\r' => out.push_str("\\r"),
            _ if letter.is_ascii_control() => out.push_str(&format!("\\{:03o}", u32::from(letter))),
            _ => out.push(letter),
        }
    }
    out.push_str("\"\n");
}
