//! Search, replace and word counts across all text.

use std::collections::BTreeMap;

use super::{Field, Query, Spot};
use crate::engine::problem::words;
use crate::engine::scene::Draft;

/// How many bytes an excerpt has before the match.
const BEFORE_MATCH: usize = 16;
const LONGEST_EXCERPT: usize = 90;
const LONGEST_SPEAKER: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub spot: Spot,
    pub field: Field,
    /// The text around the first match.
    pub excerpt: String,
}

impl Draft {
    pub fn search(&self, query: &Query) -> Vec<Hit> {
        let mut hits = Vec::new();
        if query.text.is_empty() {
            return hits;
        }
        for spot in self.spots_in(Spot::Game) {
            for (field, text) in self.texts(spot) {
                hits.extend(query.find(text, 0).map(|at| Hit { spot, field, excerpt: excerpt(text, at.start) }));
            }
        }
        hits
    }

    pub(super) fn replace(&mut self, find: &Query, with: &str) {
        for Hit { spot, field, .. } in self.search(find) {
            if let Some(text) = self.text_mut(spot, Some(field)) {
                *text = find.replaced(text, with).into();
            }
        }
    }
}

fn excerpt(text: &str, at: usize) -> String {
    let from = text.floor_char_boundary(at.saturating_sub(BEFORE_MATCH));
    format!("{}{}", if from > 0 { "…" } else { "" }, words::clip(&text[from..], LONGEST_EXCERPT))
}

/// The words of each speaker, of the player's choices and of all other text, the most first.
pub fn word_counts(draft: &Draft) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for spot in draft.spots_in(Spot::Game) {
        let texts = draft.texts(spot);
        let (speaker, spoken) = match (spot, &*texts) {
            (Spot::Node(..), [(_, speaker), spoken @ ..]) => (speaker.as_str(), spoken),
            (Spot::Choice(..), all) => ("The player's choices", all),
            (_, all) => ("Narration and labels", all),
        };
        *counts.entry(speaker).or_default() +=
            spoken.iter().map(|(_, text)| text.split_whitespace().count()).sum::<usize>();
    }
    let mut counts: Vec<_> =
        counts.into_iter().map(|(name, count)| (words::clip(name, LONGEST_SPEAKER).into_owned(), count)).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}
