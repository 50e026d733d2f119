//! Which line of the ledger each speech and choice is.
//!
//! A line's tag decides. A line that was typed anew only takes over from a deleted one on evidence that leaves a save
//! its meaning: the very same words, or the same place between lines that are known. Words that are merely alike count
//! for nothing, since "Ask about the key" and "Ask about the cat" are.

use foldhash::{HashMap, HashSet};

use super::Outline;
use super::ledger::{ChoiceRole, Entry, Ids, Ledger, Role, Tag, Tags};
use super::outline::{Offer, Speech};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Match {
    New,
    Known(Tag),
    /// Taken over on evidence that stays true, so the line can have the tag.
    Heir(Tag),
    /// Taken over only for as long as the line stays as it is: every new choice starts out looking like an exit.
    StandIn(Tag),
}

impl Match {
    pub fn tag(self) -> Option<Tag> {
        match self {
            Self::New => None,
            Self::Known(tag) | Self::Heir(tag) | Self::StandIn(tag) => Some(tag),
        }
    }
}

/// `line_tags` has an entry for each line of the text.
pub(super) fn find(outline: &Outline, line_tags: &[Option<Tag>], ledger: &Ledger, dialogue: &str) -> Tags<Match> {
    let mut present = HashSet::default();
    let mut tagged = |line: Option<usize>, is_choice: bool| {
        let Some(&Some(tag)) = line.and_then(|line| line_tags.get(line)) else { return Match::New };
        let fits = ledger.get(tag).is_some_and(|entry| entry.choice().is_some() == is_choice);
        if fits && present.insert(tag) { Match::Known(tag) } else { Match::New }
    };
    let mut matches = Tags::new();
    for speech in &outline.speeches {
        let own = tagged(Some(speech.line), false);
        matches.push((own, speech.offers.iter().map(|offer| tagged(offer.line, true)).collect()));
    }

    let mut matcher = Matcher { outline, ledger, matches, orphans: HashSet::default(), by_owner: HashMap::default() };
    let mut speeches_saying: HashMap<&str, Vec<Tag>> = HashMap::default();
    let mut choices_saying: HashMap<&str, Vec<Tag>> = HashMap::default();
    // A line that was deleted unsaved may have left its id to another.
    let held: HashSet<&Ids> = present.iter().filter_map(|&tag| Some(&ledger.get(tag)?.ids)).collect();
    let is_orphan = |entry: &Entry| entry.ids.dialogue == dialogue && !held.contains(&entry.ids);
    for (tag, entry) in ledger.entries().filter(|(_, entry)| is_orphan(entry)) {
        matcher.orphans.insert(tag);
        if let Some(choice) = entry.choice() {
            matcher.by_owner.entry(choice.owner).or_default().push(tag);
        }
        let saying = if entry.choice().is_some() { &mut choices_saying } else { &mut speeches_saying };
        if !entry.is_fresh {
            saying.entry(&entry.words).or_default().push(tag);
        }
    }
    matcher.speeches_by_words(&speeches_saying);
    matcher.by_neighbours();
    matcher.choices_by_reply(&choices_saying);
    matcher.matches
}

struct Matcher<'a> {
    outline: &'a Outline,
    ledger: &'a Ledger,
    matches: Tags<Match>,
    /// The conversation's lines that aren't in the text, and have no heir yet.
    orphans: HashSet<Tag>,
    /// The choices among them.
    by_owner: HashMap<Tag, Vec<Tag>>,
}

impl<'a> Matcher<'a> {
    fn speeches_by_words(&mut self, orphans_saying: &HashMap<&str, Vec<Tag>>) {
        let mut claims: HashMap<Tag, Vec<usize>> = HashMap::default();
        for (index, speech) in self.outline.speeches.iter().enumerate() {
            if self.is_open(self.matches[index].0)
                && let Some(&[only]) = orphans_saying.get(speech.text.as_str()).map(Vec::as_slice)
            {
                claims.entry(only).or_default().push(index);
            }
        }
        for (orphan, speeches) in claims {
            if let [only] = speeches[..] {
                self.matches[only].0 = self.take(Match::Heir(orphan));
            }
        }
    }

    /// From top to bottom, so that a known choice vouches for its reply, and a known speech for its choices.
    fn by_neighbours(&mut self) {
        let mut former_reply: HashMap<usize, Tag> = HashMap::default();
        for (index, speech) in self.outline.speeches.iter().enumerate() {
            if self.is_open(self.matches[index].0)
                && let Some(orphan) = self.predecessor(index, former_reply.get(&index).copied())
            {
                self.matches[index].0 = self.take(Match::Heir(orphan));
            }
            for (at, offer) in speech.offers.iter().enumerate() {
                if self.is_open(self.matches[index].1[at])
                    && let Some(orphan) = self.with_same_words(index, offer)
                {
                    self.matches[index].1[at] = self.take(Match::Heir(orphan));
                }
                let last_reply = self.role_of(self.matches[index].1[at]).and_then(|role| role.last_reply);
                if offer.has_own_reply {
                    former_reply.extend(offer.next.zip(last_reply));
                }
            }
        }
    }

    /// The deleted speech whose choices this one has, or whose place as a reply or as the start.
    fn predecessor(&self, index: usize, former_reply: Option<Tag>) -> Option<Tag> {
        let owners = self.matches[index].1.iter().filter_map(|&choice| Some(self.role_of(choice)?.owner));
        let found = owners.chain(former_reply).find(|&tag| self.saved_orphan(tag).is_some());
        if found.is_some() || index != self.outline.start {
            return found;
        }
        let was_start =
            |tag: &Tag| self.saved_orphan(*tag).is_some_and(|it| it.role == Role::Speech { is_start: true });
        self.orphans.iter().copied().filter(was_start).max_by_key(|tag| tag.0)
    }

    /// A supplied choice has no line to carry its tag, so it is found like this each time.
    fn with_same_words(&self, speech: usize, offer: &Offer) -> Option<Tag> {
        let is_supplied = offer.line.is_none();
        let fits = |entry: &Entry| {
            let has_same_rules = entry.choice().is_some_and(|role| role.rules == offer.rules);
            entry.words == offer.text && if is_supplied { has_same_rules } else { !entry.is_fresh }
        };
        let siblings = self.orphans_of(speech).filter(|(_, entry)| fits(entry));
        siblings.min_by_key(|(_, entry)| !self.does_the_same(entry, offer)).map(|(tag, _)| tag)
    }

    fn choices_by_reply(&mut self, orphans_saying: &HashMap<&str, Vec<Tag>>) {
        let speeches: &[Speech] = &self.outline.speeches;
        for (index, speech) in speeches.iter().enumerate() {
            for (at, offer) in speech.offers.iter().enumerate() {
                if self.is_open(self.matches[index].1[at])
                    && let Some(found) = self.reworded(index, offer).or_else(|| self.moved(offer, orphans_saying))
                {
                    self.matches[index].1[at] = self.take(found);
                }
            }
        }
    }

    /// A save remembers that a one-shot is spent, so only its own reply can show that it is still the same question.
    fn reworded(&self, speech: usize, offer: &Offer) -> Option<Match> {
        let (orphan, _) = self.orphans_of(speech).find(|(_, it)| !it.is_fresh && self.does_the_same(it, offer))?;
        if offer.has_own_reply {
            return Some(Match::Heir(orphan));
        }
        (!offer.rules.once).then_some(Match::StandIn(orphan))
    }

    /// From another speech, with the same words, the same rules and its own reply.
    fn moved(&self, offer: &Offer, orphans_saying: &HashMap<&str, Vec<Tag>>) -> Option<Match> {
        if !offer.has_own_reply {
            return None;
        }
        let is_it = |tag: &&Tag| self.saved_orphan(**tag).is_some_and(|entry| self.does_the_same(entry, offer));
        orphans_saying.get(offer.text.as_str())?.iter().find(is_it).copied().map(Match::Heir)
    }

    fn does_the_same(&self, entry: &Entry, offer: &Offer) -> bool {
        let Some(role) = entry.choice() else { return false };
        let leads_the_same_way = match offer.next {
            Some(next) => role.next.is_some() && role.next == self.matches[next].0.tag(),
            None => role.next.is_none(),
        };
        leads_the_same_way && role.rules == offer.rules
    }

    fn orphans_of(&self, speech: usize) -> impl Iterator<Item = (Tag, &'a Entry)> {
        let tags = self.matches[speech].0.tag().and_then(|owner| self.by_owner.get(&owner));
        let left = tags.into_iter().flatten().filter(|tag| self.orphans.contains(tag));
        left.filter_map(|&tag| Some((tag, self.ledger.get(tag)?)))
    }

    fn saved_orphan(&self, tag: Tag) -> Option<&'a Entry> {
        self.ledger.get(tag).filter(|entry| !entry.is_fresh && self.orphans.contains(&tag))
    }

    fn role_of(&self, found: Match) -> Option<&'a ChoiceRole> {
        self.ledger.get(found.tag()?)?.choice()
    }

    /// Whether the line may still take over from another.
    fn is_open(&self, found: Match) -> bool {
        match found {
            Match::New => true,
            Match::Known(tag) => self.ledger.get(tag).is_some_and(|entry| entry.is_fresh),
            Match::Heir(_) | Match::StandIn(_) => false,
        }
    }

    fn take(&mut self, found: Match) -> Match {
        if let Some(tag) = found.tag() {
            self.orphans.remove(&tag);
        }
        found
    }
}
