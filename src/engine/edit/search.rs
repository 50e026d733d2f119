//! Search, replace and word counts across all text.

use std::collections::BTreeMap;

use super::{Field, Spot};
use crate::engine::problem::words;
use crate::engine::scene::Draft;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub spot: Spot,
    pub field: Field,
    /// The text around the first match.
    pub excerpt: String,
}

impl Draft {
    /// The texts that hold `query`, exactly as it is written.
    pub fn search(&self, query: &str) -> Vec<Hit> {
        let hits_at = |spot: Spot| {
            self.texts(spot).into_iter().filter_map(move |(field, text)| {
                let from = text.floor_char_boundary(text.find(query).filter(|_| !query.is_empty())?.saturating_sub(16));
                let excerpt = format!("{}{}", if from > 0 { "…" } else { "" }, words::clip(&text[from..], 90));
                Some(Hit { spot, field, excerpt })
            })
        };
        self.spots_in(Spot::Game).into_iter().flat_map(hits_at).collect()
    }

    pub(super) fn replace(&mut self, find: &str, with: &str) {
        for Hit { spot, field, .. } in self.search(find) {
            self.text_mut(spot, Some(field)).into_iter().for_each(|text| *text = text.replace(find, with).into());
        }
    }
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
        counts.into_iter().map(|(name, count)| (words::clip(name, 80).into_owned(), count)).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}
