//! The lines of the list: what the filter lets through, under headings that fold.

use std::collections::BTreeMap;

use super::entries::{Cause, Entries, Entry};
use crate::engine::proof::Finding;
use crate::engine::scene::{Kind, Thing};
use crate::ui::design::size;

/// A cause with more findings than this gets a heading for each place.
const MOST_UNDIVIDED: usize = 6;
/// With more than this, the places start folded, so that they can be taken in at a glance.
const MOST_UNFOLDED: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Cause(Cause),
    /// The room or conversation, and for what has none its kind.
    Place(Cause, Option<Thing>, Option<Kind>),
}

impl Group {
    pub fn place_of(entry: &Entry) -> Self {
        Self::Place(entry.cause, entry.holder, entry.holder.or(entry.thing).map(Thing::kind))
    }
}

/// The groups that the user has folded, or with `false` unfolded.
pub type Folds = BTreeMap<Group, bool>;

pub enum Line {
    Heading(Heading),
    /// `is_divided` is true under the heading of a place.
    Entry {
        index: usize,
        is_divided: bool,
    },
}

pub struct Heading {
    pub group: Group,
    pub title: String,
    pub count: usize,
    pub is_folded: bool,
    /// Those of its findings that aren't accepted, and those that are.
    pub open: Vec<Finding>,
    pub accepted: Vec<Finding>,
}

#[derive(Default)]
pub struct Outline {
    pub lines: Vec<Line>,
    /// Where each line ends.
    pub bottoms: Vec<f32>,
}

impl Outline {
    pub fn of(entries: &Entries, filter: &str, folds: &Folds) -> Self {
        let filter = filter.to_lowercase();
        let wanted: Vec<&str> = filter.split_whitespace().collect();
        let is_filtered = !wanted.is_empty();
        let shown: Vec<usize> =
            (0..entries.all.len()).filter(|&index| !is_filtered || entries.all[index].has_words(&wanted)).collect();
        let mut builder = Builder { entries, folds, is_filtered, outline: Self::default() };
        for range in entries.groups(&shown, |entry| entry.cause) {
            builder.add_cause(&shown[range]);
        }
        builder.outline
    }

    pub fn line_of(&self, entry: usize) -> Option<usize> {
        self.lines.iter().position(|line| matches!(line, Line::Entry { index, .. } if *index == entry))
    }

    pub fn first_entry(&self) -> Option<usize> {
        self.lines.iter().find_map(|line| if let Line::Entry { index, .. } = line { Some(*index) } else { None })
    }

    pub fn top(&self, line: usize) -> f32 {
        line.checked_sub(1).map_or(0.0, |above| self.bottoms[above])
    }

    fn push(&mut self, line: Line) {
        let height = if matches!(line, Line::Heading(_)) { size::ROW } else { size::TALL_ROW };
        self.bottoms.push(self.top(self.lines.len()) + height);
        self.lines.push(line);
    }
}

struct Builder<'a> {
    entries: &'a Entries,
    folds: &'a Folds,
    is_filtered: bool,
    outline: Outline,
}

impl Builder<'_> {
    fn add_cause(&mut self, members: &[usize]) {
        let entries = self.entries;
        let cause = entries.all[members[0]].cause;
        if !self.add_heading(Group::Cause(cause), cause.heading(), members, cause == Cause::Note) {
            return;
        }
        if members.len() <= MOST_UNDIVIDED {
            return self.add_entries(members, false);
        }
        let places = entries.groups(members, Group::place_of);
        let start_folded = members.len() > MOST_UNFOLDED && places.len() > 1;
        for place in places {
            let members = &members[place];
            let first = &entries.all[members[0]];
            if self.add_heading(Group::place_of(first), &first.place, members, start_folded) {
                self.add_entries(members, true);
            }
        }
    }

    /// Returns whether it is unfolded.
    fn add_heading(&mut self, group: Group, title: &str, members: &[usize], starts_folded: bool) -> bool {
        let is_folded = self.folds.get(&group).copied().unwrap_or(starts_folded && !self.is_filtered);
        let findings = |is_accepted: bool| {
            let entries = members.iter().map(|&index| &self.entries.all[index]);
            entries.filter(|entry| entry.is_accepted == is_accepted).filter_map(|entry| entry.finding).collect()
        };
        let heading = Heading {
            group,
            title: title.to_owned(),
            count: members.len(),
            is_folded,
            open: findings(false),
            accepted: findings(true),
        };
        self.outline.push(Line::Heading(heading));
        !is_folded
    }

    fn add_entries(&mut self, members: &[usize], is_divided: bool) {
        for &index in members {
            self.outline.push(Line::Entry { index, is_divided });
        }
    }
}
