//! From an outline without mistakes to a conversation with ids.

use std::sync::Arc;

use smol_str::SmolStr;

use super::ids::{Registry, Wish};
use super::ledger::{Ids, Ledger, Tag, Tags, take_next};
use super::matching::{self, Match};
use super::outline::Offer;
use super::{Moved, Outline, Place, UsedIds};
use crate::engine::scene::draft::{Choice, Dialogue, Node};
use crate::engine::scene::{Kind, placeholder};

/// Conversations that take the place of those with their ids, or else are added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rewrite {
    pub dialogues: Vec<Arc<Dialogue>>,
    /// In the order in which they are to be recorded.
    pub moves: Vec<Moved>,
}

pub(super) struct Compiling<'a> {
    pub id: &'a SmolStr,
    pub outline: &'a Outline,
    /// Versions of the conversation whose ids no new line may get.
    pub others: &'a [&'a Dialogue],
    pub released: &'a UsedIds,
    /// The line that is being typed may yet become another, so it isn't given a deleted one's tag for good.
    pub unfinished_line: Option<usize>,
    /// Nor is any line given the tag of one that waits to be pasted.
    pub cut: &'a [Option<Tag>],
}

pub(super) struct Compiled {
    pub dialogue: Dialogue,
    pub moves: Vec<Moved>,
    /// What each line of the text has become.
    pub places: Vec<Option<Place>>,
}

impl Compiling<'_> {
    /// Brings the ledger and the lines' tags up to date too.
    pub fn run(&self, ledger: &mut Ledger, line_tags: &mut [Option<Tag>]) -> Compiled {
        let matches = matching::find(self.outline, line_tags, ledger, self.id);
        let (dialogue, moves) = self.with_ids(&matches, ledger);
        let mut end = ledger.end();
        let mut places = vec![None; line_tags.len()];
        let mut borrowed = Vec::new();
        let mut settle = |found: Match, line: Option<usize>, place: Place| {
            let tag = found.tag().unwrap_or_else(|| take_next(&mut end));
            let Some(line) = line else { return tag };
            places[line] = Some(place);
            if self.is_for_good(found, line) {
                line_tags[line] = Some(tag);
            } else {
                borrowed.extend(ledger.get(tag).map(|entry| (tag, entry.clone())));
            }
            tag
        };
        let mut tags = Tags::new();
        for (node, (speech, (own, choices))) in self.outline.speeches.iter().zip(&matches).enumerate() {
            let tag = settle(*own, Some(speech.line), Place { node, choice: None });
            let mut choice_tags = Vec::with_capacity(choices.len());
            for (choice, (offer, found)) in speech.offers.iter().zip(choices).enumerate() {
                choice_tags.push(settle(*found, offer.line, Place { node, choice: Some(choice) }));
            }
            tags.push((tag, choice_tags));
        }

        ledger.update(&dialogue, &tags, true);
        // The deleted line must still be recognised by its own words.
        for (tag, before) in borrowed {
            if let Some(mut entry) = ledger.get(tag).cloned() {
                entry.words = before.words;
                ledger.set(tag, entry);
            }
        }
        Compiled { dialogue, moves, places }
    }

    fn is_for_good(&self, found: Match, line: usize) -> bool {
        match found {
            Match::New | Match::Known(_) => true,
            Match::Heir(tag) => self.unfinished_line != Some(line) && !self.cut.contains(&Some(tag)),
            Match::StandIn(_) => false,
        }
    }

    fn with_ids(&self, matches: &Tags<Match>, ledger: &Ledger) -> (Dialogue, Vec<Moved>) {
        let speeches = &self.outline.speeches;
        let entry = |found: &Match| ledger.get(found.tag()?);
        let mut registry = Registry::new(ledger, self.others, self.released);
        let wishes = speeches.iter().zip(matches).map(|(speech, (found, _))| Wish {
            entry: entry(found),
            name: speech.label.as_ref().unwrap_or(&speech.text),
        });
        let any_node = Ids { dialogue: self.id.clone(), node: SmolStr::default(), choice: None };
        let node_ids = registry.assign(&any_node, &Vec::from_iter(wishes));

        let mut nodes = Vec::with_capacity(speeches.len());
        for ((speech, (_, found)), id) in speeches.iter().zip(matches).zip(&node_ids) {
            let offers = speech.offers.iter().zip(found);
            let wishes = offers.map(|(offer, found)| Wish { entry: entry(found), name: name_of(offer) });
            let any_choice = Ids { dialogue: self.id.clone(), node: id.clone(), choice: Some(SmolStr::default()) };
            let ids = registry.assign(&any_choice, &Vec::from_iter(wishes));
            let choices = speech.offers.iter().zip(ids).map(|(offer, id)| Choice {
                id,
                text: offer.text.clone(),
                once: offer.rules.once,
                requires: offer.rules.requires.clone(),
                effects: offer.rules.effects.clone(),
                next: offer.next.map(|next| node_ids[next].clone()),
            });
            let speaker = speech.speaker.clone();
            nodes.push(Node { id: id.clone(), speaker, text: speech.text.clone(), choices: choices.collect() });
        }

        // A choice's old id names its node's old one, so it has to be recorded first.
        let mut moves = registry.moves;
        moves.sort_by_key(|moved| moved.kind == Kind::Node);
        let start = node_ids.get(self.outline.start).cloned().unwrap_or_default();
        (Dialogue { id: self.id.clone(), start, nodes }, moves)
    }
}

fn name_of(offer: &Offer) -> &str {
    if offer.text == placeholder::EXIT { "leave" } else { &offer.text }
}
