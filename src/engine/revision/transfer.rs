//! Takes a save through one patch: the renames, and then the upgrade rules.
//!
//! The tool runs this on the things of two scenes, and a game on the ids of the upgrade table. `docs/upgrades.md` has
//! the same steps in words.

use super::rule::{Subject, Term, UpgradeRule};
use crate::engine::scene::Kind;

/// What a save holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holdings<T> {
    /// `None` after a patch that left the player nowhere.
    pub room: Option<T>,
    /// The line being spoken.
    pub line: Option<T>,
    pub ending: Option<T>,
    /// Held items, flags that are on, used hotspots, visited nodes and chosen choices. One may be listed twice.
    pub things: Vec<T>,
}

/// What one patch does to things.
pub trait Mapping {
    type Thing: Clone + PartialEq;

    fn kind(thing: &Self::Thing) -> Kind;

    /// What an old thing is now, or why it is nothing.
    fn now(&self, old: &Self::Thing) -> Result<Self::Thing, Cause>;

    /// The dialogue of an old line.
    fn old_owner(&self, old: &Self::Thing) -> Option<Self::Thing>;

    /// The dialogue of a new line, or the line of a new choice.
    fn new_owner(&self, new: &Self::Thing) -> Option<Self::Thing>;

    /// Whether a hotspot of the new room opens that new dialogue, or leads to that new ending.
    fn leads_to(&self, room: &Self::Thing, place: &Self::Thing) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Gone,
    /// A mere record of having used, visited or chosen something that is gone.
    History,
    NoLongerOneShot,
    /// No hotspot of the room leads to the open conversation, or to the ending, any more.
    NotInRoom,
    /// With the index of the question that settles it.
    Unsure(usize),
    /// The rule with this index leaves the save against the save rules, or can't be applied.
    BadRule(usize),
}

/// Something of the old save that has no place in the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss<T = crate::engine::scene::Thing> {
    pub thing: T,
    pub cause: Cause,
}

impl<T> Loss<T> {
    /// Whether dropping it is the user's choice.
    pub fn is_conflict(&self) -> bool {
        !matches!(self.cause, Cause::History | Cause::NoLongerOneShot)
    }
}

#[derive(Clone, Debug)]
pub struct Transferred<T> {
    /// Obeys the save rules, apart from the room, whatever had to be left out.
    pub holdings: Holdings<T>,
    pub losses: Vec<Loss<T>>,
    /// The indices of the rules that matched.
    pub matched: Vec<usize>,
    /// Those of them that changed the save.
    pub changed_by: Vec<usize>,
    /// Whether a rule left the player without an item that they had.
    pub has_lost_an_item: bool,
}

/// The room, the open line or the ending, on its way through a patch.
enum Place<T> {
    None,
    Kept(T),
    /// Put there by the rule with this index.
    Set(T, usize),
    Lost(Cause),
}

pub fn transfer<M: Mapping>(
    mapping: &M,
    rules: &[UpgradeRule<M::Thing>],
    old: &Holdings<M::Thing>,
) -> Transferred<M::Thing> {
    let is_match = |&index: &usize| rules[index].conditions.iter().all(|term| holds(mapping, term, old));
    let place = |thing: &Option<M::Thing>| match thing.as_ref().map(|thing| mapping.now(thing)) {
        None => Place::None,
        Some(Ok(now)) => Place::Kept(now),
        Some(Err(cause)) => Place::Lost(cause),
    };
    let mut transfer = Transfer {
        mapping,
        room: place(&old.room),
        line: place(&old.line),
        ending: place(&old.ending),
        things: Vec::with_capacity(old.things.len()),
        losses: Vec::new(),
        changed_by: Vec::new(),
        has_lost_an_item: false,
    };
    let matched: Vec<usize> = (0..rules.len()).filter(is_match).collect();
    let settled_by = |thing: &M::Thing| matched.iter().copied().find(|&index| settles(&rules[index], thing));
    for thing in &old.things {
        match mapping.now(thing) {
            Ok(now) => transfer.add(now),
            Err(cause) => transfer.lose(thing, cause, settled_by(thing)),
        }
    }
    for &index in &matched {
        for action in &rules[index].actions {
            if transfer.act(action, index) {
                transfer.changed_by.push(index);
            }
        }
    }
    transfer.finish(old, matched)
}

/// Whether the rule, once it matches, drops the thing if that is removed or unclear.
pub fn settles<T: PartialEq>(rule: &UpgradeRule<T>, thing: &T) -> bool {
    rule.conditions.iter().any(|term| term.is_so && term.thing() == Some(thing))
}

pub fn holds<M: Mapping>(mapping: &M, term: &Term<M::Thing>, old: &Holdings<M::Thing>) -> bool {
    let is_so = match &term.subject {
        Subject::Line(line) => old.line.as_ref() == Some(line),
        Subject::AnyDialogue => old.line.is_some(),
        Subject::AnyEnding => old.ending.is_some(),
        Subject::Thing(thing) => match M::kind(thing) {
            Kind::Room => old.room.as_ref() == Some(thing),
            Kind::Ending => old.ending.as_ref() == Some(thing),
            Kind::Dialogue => old.line.as_ref().and_then(|line| mapping.old_owner(line)).as_ref() == Some(thing),
            _ => old.things.contains(thing),
        },
    };
    is_so == term.is_so
}

struct Transfer<'a, M: Mapping> {
    mapping: &'a M,
    room: Place<M::Thing>,
    line: Place<M::Thing>,
    ending: Place<M::Thing>,
    things: Vec<M::Thing>,
    losses: Vec<Loss<M::Thing>>,
    changed_by: Vec<usize>,
    has_lost_an_item: bool,
}

impl<M: Mapping> Transfer<'_, M> {
    /// The save rules want the line of each chosen choice to be visited.
    fn add(&mut self, thing: M::Thing) {
        if M::kind(&thing) == Kind::Choice {
            self.things.extend(self.mapping.new_owner(&thing));
        }
        self.things.push(thing);
    }

    fn lose(&mut self, thing: &M::Thing, cause: Cause, settled_by: Option<usize>) {
        let kind = M::kind(thing);
        let is_record = !matches!(kind, Kind::Item | Kind::Flag);
        let cause = if cause == Cause::Gone && is_record { Cause::History } else { cause };
        let loss = Loss { thing: thing.clone(), cause };
        match settled_by {
            Some(index) if loss.is_conflict() => {
                self.changed_by.push(index);
                self.has_lost_an_item |= kind == Kind::Item;
            }
            _ => self.losses.push(loss),
        }
    }

    /// Returns whether it changed anything.
    fn act(&mut self, action: &Term<M::Thing>, rule: usize) -> bool {
        let thing = match &action.subject {
            Subject::AnyDialogue => return self.line.clear(),
            Subject::AnyEnding => return self.ending.clear(),
            Subject::Line(_) => return false,
            Subject::Thing(thing) => thing,
        };
        match (M::kind(thing), action.is_so) {
            (Kind::Room, _) => self.room.set(thing, rule) | self.line.clear() | self.ending.clear(),
            (Kind::Ending, true) => self.ending.set(thing, rule),
            (Kind::Ending, false) => self.ending.thing() == Some(thing) && self.ending.clear(),
            (Kind::Dialogue, _) => self.open_dialogue().as_ref() == Some(thing) && self.line.clear(),
            (_, is_wanted) if self.things.contains(thing) == is_wanted => false,
            (_, true) => {
                self.add(thing.clone());
                true
            }
            (kind, false) => {
                self.things.retain(|other| other != thing);
                self.has_lost_an_item |= kind == Kind::Item;
                true
            }
        }
    }

    fn open_dialogue(&self) -> Option<M::Thing> {
        self.mapping.new_owner(self.line.thing()?)
    }

    fn finish(mut self, old: &Holdings<M::Thing>, matched: Vec<usize>) -> Transferred<M::Thing> {
        let room = self.room.thing().cloned();
        let is_offered = |place: &M::Thing| room.as_ref().is_some_and(|room| self.mapping.leads_to(room, place));
        if self.open_dialogue().is_some_and(|dialogue| !is_offered(&dialogue)) {
            self.line = Place::Lost(Cause::NotInRoom);
        }
        match &self.ending {
            Place::Kept(ending) if !is_offered(ending) => self.ending = Place::Lost(Cause::NotInRoom),
            Place::Set(ending, rule) if !is_offered(ending) || self.line.thing().is_some() => {
                self.ending = Place::Lost(Cause::BadRule(*rule));
            }
            _ => {}
        }
        for (place, was) in [(&self.room, &old.room), (&self.line, &old.line), (&self.ending, &old.ending)] {
            if let (Place::Lost(cause), Some(thing)) = (place, was.as_ref().or(old.room.as_ref())) {
                self.losses.push(Loss { thing: thing.clone(), cause: *cause });
            }
        }
        let line = self.line.thing().cloned();
        self.things.extend(line.clone());
        self.changed_by.sort_unstable();
        self.changed_by.dedup();
        Transferred {
            holdings: Holdings { room, line, ending: self.ending.thing().cloned(), things: self.things },
            losses: self.losses,
            matched,
            changed_by: self.changed_by,
            has_lost_an_item: self.has_lost_an_item,
        }
    }
}

impl<T: Clone + PartialEq> Place<T> {
    fn thing(&self) -> Option<&T> {
        match self {
            Self::Kept(thing) | Self::Set(thing, _) => Some(thing),
            Self::None | Self::Lost(_) => None,
        }
    }

    /// Returns whether that is a change.
    fn set(&mut self, thing: &T, rule: usize) -> bool {
        let is_change = self.thing() != Some(thing);
        *self = Self::Set(thing.clone(), rule);
        is_change
    }

    /// Returns whether that is a change.
    fn clear(&mut self) -> bool {
        !matches!(std::mem::replace(self, Self::None), Self::None)
    }
}
