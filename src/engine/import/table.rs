//! Finds the rows of an exported table in whatever a spreadsheet has made of it.

use csv::StringRecord;

use super::cells::without_apostrophe;
use crate::engine::document::CountLimit;
use crate::engine::export::Check;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Kind, Position, Positions, Problem};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How many titles and notes may stand above the header.
const MOST_ROWS_ABOVE: usize = 100;
/// The header is only sought in these first bytes, since a file of another kind may be one endless row.
const LONGEST_TOP: usize = 4 << 20;

pub(super) struct Table<'a> {
    text: &'a str,
    pub rows: Vec<Row>,
}

/// The kind, the id and the field are in lower case. The text and the speaker are as the file has them.
pub(super) struct Row {
    /// In the file's text.
    pub offset: usize,
    pub kind: String,
    pub id: String,
    pub field: String,
    pub text: String,
    /// `None` if the table has no such column.
    pub speaker: Option<String>,
    pub check: Option<Check>,
    /// False if its cells have slipped, as a stray separator or quote makes them.
    pub fits_header: bool,
}

/// Where each column is.
struct Header {
    separator: u8,
    offset: usize,
    names: Vec<String>,
    kind: usize,
    id: usize,
    field: usize,
    text: usize,
    speaker: Option<usize>,
    check: Option<usize>,
}

impl<'a> Table<'a> {
    /// `None` if the text has no header with our columns.
    pub fn read(text: &'a str) -> Result<Option<Self>, Problem> {
        let Some(header) = Header::find(text) else { return Ok(None) };
        if let Some(name) = header.repeated_name() {
            let message = format!("Two columns are called {}. Rename the one that isn't to be imported.", quote(name));
            return Err(Problem::new(Code::BadRow, message).positioned(Positions::new(text).at(header.offset)));
        }
        let below = records(text, header.separator).filter(|(offset, _)| *offset > header.offset);
        let mut rows = Vec::new();
        for (offset, record) in below {
            let check = header.check.and_then(|column| record.get(column)).unwrap_or_default();
            Check::check_version(check).map_err(|problem| problem.positioned(Positions::new(text).at(offset)))?;
            rows.extend(header.row(offset, &record));
            CountLimit::ROWS.check(rows.len())?;
        }
        restore_spaces(&mut rows);
        Ok(Some(Self { text, rows }))
    }

    /// Gives the place of each row, quickly if they come in order.
    pub fn places(&self) -> impl FnMut(&Row) -> Position + use<'a> {
        let mut positions = Positions::new(self.text);
        move |row| positions.at(row.offset)
    }
}

impl Header {
    fn find(text: &str) -> Option<Self> {
        let text = &text[..text.floor_char_boundary(LONGEST_TOP)];
        SEPARATORS.into_iter().find_map(|separator| {
            let mut top = records(text, separator).take(MOST_ROWS_ABOVE + 1);
            top.find_map(|(offset, record)| Self::of(separator, offset, &record))
        })
    }

    fn of(separator: u8, offset: usize, record: &StringRecord) -> Option<Self> {
        let names: Vec<String> = record.iter().map(keyword).collect();
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        Some(Self {
            separator,
            offset,
            kind: column("kind")?,
            id: column("id")?,
            field: column("field")?,
            text: column("text")?,
            speaker: column("speaker"),
            check: column("check"),
            names,
        })
    }

    fn repeated_name(&self) -> Option<&str> {
        let used = [self.kind, self.id, self.field, self.text].into_iter().chain(self.speaker);
        used.map(|column| self.names[column].as_str())
            .find(|name| self.names.iter().filter(|other| other == name).count() > 1)
    }

    /// `None` for a row that holds no line: an empty one, a note, or the header again.
    fn row(&self, offset: usize, record: &StringRecord) -> Option<Row> {
        let cell = |column: usize| record.get(column).unwrap_or_default();
        let kind = keyword(cell(self.kind));
        let id = keyword(cell(self.id));
        if (id.is_empty() && cell(self.text).trim().is_empty()) || (kind == "kind" && id == "id") {
            return None;
        }
        // No id has spaces around it, so these were put around every cell.
        let is_padded = cell(self.id).trim() != cell(self.id);
        let words = |column: usize| if is_padded { cell(column).trim() } else { cell(column) }.to_owned();
        // Any cell will do, since the column may have been renamed, or another one given its name.
        let check = record.iter().find_map(|cell| Check::parse(cell.trim()));
        Some(Row {
            offset,
            kind,
            id,
            field: keyword(cell(self.field)),
            text: words(self.text),
            speaker: self.speaker.map(words),
            check,
            fits_header: self.fits(record),
        })
    }

    fn fits(&self, record: &StringRecord) -> bool {
        let is_check = |cell: &str| Check::parse(cell.trim()).is_some();
        let is_in_line = match (self.check, record.iter().position(is_check)) {
            (Some(expected), Some(found)) => found == expected || self.names.get(found) == self.names.get(expected),
            (Some(expected), None) => record.len() > expected,
            (None, _) => record.iter().skip(self.names.len()).all(|cell| cell.trim().is_empty()),
        };
        is_in_line && record.get(self.text).is_some_and(|text| !self.has_swallowed_a_row(text))
    }

    /// A quote that is never closed takes the following rows into its cell.
    fn has_swallowed_a_row(&self, cell: &str) -> bool {
        let is_row = |line: &str| {
            let kind = line.split(char::from(self.separator)).nth(self.kind).unwrap_or_default();
            line.contains(char::from(self.separator)) && kind.parse::<Kind>().is_ok()
        };
        cell.lines().skip(1).any(is_row)
    }
}

/// A writer may want a no-break space here and there. In place of every space, it is some program's doing.
fn restore_spaces(rows: &mut [Row]) {
    const NO_BREAK_SPACE: char = '\u{a0}';
    if rows.len() < 2 || rows.iter().any(|row| row.text.contains(' ')) {
        return;
    }
    for row in rows {
        for cell in row.speaker.iter_mut().chain([&mut row.text]) {
            *cell = cell.replace(NO_BREAK_SPACE, " ");
        }
    }
}

/// Each record, with where it starts in the text.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Text in memory, in rows of any length, always reads.
    reader.into_records().flatten().map(|record| {
        // The reader counts the line ends before a record as part of it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let rest = text.get(start..).unwrap_or_default().trim_start_matches(['\r', '\n']);
        (text.len() - rest.len(), record)
    })
}

/// A name or an id, whatever its case and its padding.
fn keyword(cell: &str) -> String {
    without_apostrophe(cell.trim()).to_lowercase()
}
