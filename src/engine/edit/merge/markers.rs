//! Writes and reads git's conflict markers.

use std::ops::Range;

use super::regions::regions;
use crate::engine::document::opening_marker_length;
use crate::engine::problem::{Code, Fault, Positions, Problem};

const USUAL_LENGTH: usize = 7;

/// Our text, with markers around each group of lines in which theirs differs.
pub(super) fn with_markers(ours: &str, theirs: &str) -> String {
    let newline = if ours.contains("\r\n") { "\r\n" } else { "\n" };
    let mut text = String::new();
    let mut done = 0;
    for (lines, their_lines) in hunks(ours, theirs) {
        let [before, our_side, their_side, after] = split(&ours[lines.clone()], &their_lines);
        text.extend([&ours[done..lines.start], before]);
        for (marker, side) in [("<<<<<<< ours", our_side), ("=======", their_side), (">>>>>>> theirs", "")] {
            // The last line of a file may have no end.
            let end = if side.is_empty() || side.ends_with('\n') { "" } else { newline };
            text.extend([marker, newline, side, end]);
        }
        text += after;
        done = lines.end;
    }
    text + &ours[done..]
}

/// The regions, widened to whole lines. Those that share a line become one.
fn hunks(ours: &str, theirs: &str) -> Vec<(Range<usize>, String)> {
    let regions = regions(ours, theirs);
    let mut hunks = Vec::new();
    for group in regions.chunk_by(|one, next| !ours[one.ours.end..next.ours.start].contains('\n')) {
        let start = ours[..group[0].ours.start].rfind('\n').map_or(0, |end_of_line| end_of_line + 1);
        let mut replacement = String::new();
        let mut done = start;
        for region in group {
            replacement.extend([&ours[done..region.ours.start], region.theirs]);
            done = region.ours.end;
        }
        let end = ours[done..].find('\n').map_or(ours.len(), |rest| done + rest + 1);
        hunks.push((start..end, replacement + &ours[done..end]));
    }
    hunks
}

/// The first lines that both have, each side's own, and the last lines that both have.
fn split<'a>(ours: &'a str, theirs: &'a str) -> [&'a str; 4] {
    let lines = |text: &'a str| text.split_inclusive('\n');
    let common_end = |ours: &'a str, theirs: &'a str, most: usize| -> usize {
        let pairs = lines(ours).rev().zip(lines(theirs).rev()).take(most);
        pairs.take_while(|(one, other)| one == other).map(|(line, _)| line.len()).sum()
    };
    // The last line goes first, so that a deleted object is marked from its own brace, not up to its neighbour's.
    let last_line = common_end(ours, theirs, 1);
    let pairs = lines(&ours[..ours.len() - last_line]).zip(lines(&theirs[..theirs.len() - last_line]));
    let start: usize = pairs.take_while(|(one, other)| one == other).map(|(line, _)| line.len()).sum();
    let end = common_end(&ours[start..], &theirs[start..], usize::MAX);
    [&ours[..start], &ours[start..ours.len() - end], &theirs[start..theirs.len() - end], &ours[ours.len() - end..]]
}

/// A file with conflict markers, as it would be if every conflict were settled for one side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    pub ours: String,
    pub theirs: String,
    /// Git only writes it in the styles `diff3` and `zdiff3`.
    pub base: Option<String>,
    /// What the markers call ours and theirs, such as `HEAD` and a branch.
    pub labels: [String; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Common,
    Ours,
    Base,
    Theirs,
}

impl Sides {
    /// `None` for a text without markers.
    pub fn read(text: &str) -> Result<Option<Self>, Problem> {
        let length = text.lines().find_map(opening_marker_length).unwrap_or(USUAL_LENGTH);
        let mut sides = Self::default();
        let mut base = String::new();
        let mut always_has_base = true;
        let mut section = Section::Common;
        let mut last_marker = None;
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            if is_marker(line, length) {
                always_has_base &= section != Section::Ours || line.starts_with('|');
                section = sides.after_marker(section, line).ok_or_else(|| out_of_place(text, offset))?;
                last_marker = Some(offset);
            } else {
                let versions = [
                    (Section::Ours, &mut sides.ours),
                    (Section::Base, &mut base),
                    (Section::Theirs, &mut sides.theirs),
                ];
                for (own, version) in versions {
                    if section == own || section == Section::Common {
                        version.push_str(line);
                    }
                }
            }
            offset += line.len();
        }
        match last_marker {
            None => Ok(None),
            Some(offset) if section != Section::Common => Err(out_of_place(text, offset)),
            Some(_) => Ok(Some(Self { base: always_has_base.then_some(base), ..sides })),
        }
    }

    /// `None` if the marker can't come in this section.
    fn after_marker(&mut self, section: Section, line: &str) -> Option<Section> {
        let sign = line.chars().next()?;
        let label = line.trim_start_matches(sign).trim();
        match (section, sign) {
            (Section::Common, '<') => {
                label.clone_into(&mut self.labels[0]);
                Some(Section::Ours)
            }
            (Section::Ours, '|') => Some(Section::Base),
            (Section::Ours | Section::Base, '=') => Some(Section::Theirs),
            (Section::Theirs, '>') => {
                label.clone_into(&mut self.labels[1]);
                Some(Section::Common)
            }
            _ => None,
        }
    }
}

/// One of another length belongs to an earlier merge, whose conflicts are inside the base.
fn is_marker(line: &str, length: usize) -> bool {
    let first_word = line.split(char::is_whitespace).next().unwrap_or_default();
    first_word.len() == length && ['<', '|', '=', '>'].iter().any(|&sign| first_word.chars().all(|it| it == sign))
}

fn out_of_place(text: &str, offset: usize) -> Problem {
    let message = "This conflict marker has lost the others that belong to it, so the two sides can't be told apart.";
    let problem = Problem::of(Code::NotJson, Fault::ConflictMarkers).positioned(Positions::new(text).at(offset));
    Problem { message: message.to_owned(), ..problem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deleted_object_is_marked_from_brace_to_brace() {
        let entry = |id: &str| format!("{{\n\"id\": \"{id}\"\n}}");
        let list = |ids: &[&str]| format!("[\n{}\n]\n", Vec::from_iter(ids.iter().map(|id| entry(id))).join(",\n"));
        let marked = with_markers(&list(&["a", "b", "c"]), &list(&["a", "c"]));
        assert!(marked.contains("},\n<<<<<<< ours\n{\n\"id\": \"b\"\n},\n=======\n>>>>>>> theirs\n{"), "{marked}");
    }

    #[test]
    fn the_base_is_only_read_if_every_conflict_has_one() {
        let with_base = "a\n<<<<<<< HEAD\nb\n||||||| old\nc\n=======\nd\n>>>>>>> topic\n";
        let sides = Sides::read(with_base).unwrap().unwrap();
        assert_eq!([&*sides.ours, &*sides.base.unwrap(), &*sides.theirs], ["a\nb\n", "a\nc\n", "a\nd\n"]);
        assert_eq!(sides.labels, ["HEAD", "topic"]);
        assert_eq!(Sides::read(&format!("{with_base}<<<<<<<\n=======\n>>>>>>>\n")).unwrap().unwrap().base, None);
        assert_eq!(Sides::read("<<<<<<<<< a\n1\n=========\n2\n>>>>>>>>> b\n").unwrap().unwrap().theirs, "2\n");
        assert_eq!(Sides::read("a\n=======\n").unwrap_err().position.unwrap().line, 2);
    }
}
