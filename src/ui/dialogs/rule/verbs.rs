//! What each term of an upgrade rule can say, in the words of its picker.

use crate::engine::revision::{Id, Subject, Term};
use crate::engine::scene::{Kind, Scene, Thing};
use crate::engine::upgrade::Side;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Verb {
    pub label: &'static str,
    object: Object,
    is_so: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Object {
    Thing(Kind),
    Line,
    AnyDialogue,
    AnyEnding,
}

const fn about(label: &'static str, kind: Kind, is_so: bool) -> Verb {
    Verb { label, object: Object::Thing(kind), is_so }
}

const CONDITIONS: &[Verb] = &[
    about("has the item", Kind::Item, true),
    about("doesn't have the item", Kind::Item, false),
    about("has the flag on", Kind::Flag, true),
    about("has the flag off", Kind::Flag, false),
    about("is in the room", Kind::Room, true),
    about("isn't in the room", Kind::Room, false),
    about("used the hotspot", Kind::Hotspot, true),
    about("didn't use the hotspot", Kind::Hotspot, false),
    about("said", Kind::Choice, true),
    about("didn't say", Kind::Choice, false),
    about("heard", Kind::Node, true),
    about("didn't hear", Kind::Node, false),
    about("is talking to", Kind::Dialogue, true),
    about("isn't talking to", Kind::Dialogue, false),
    Verb { label: "is at the line", object: Object::Line, is_so: true },
    Verb { label: "isn't at the line", object: Object::Line, is_so: false },
    about("is at the ending", Kind::Ending, true),
    about("isn't at the ending", Kind::Ending, false),
];

const ACTIONS: &[Verb] = &[
    about("gets the item", Kind::Item, true),
    about("loses the item", Kind::Item, false),
    about("has the flag turned on", Kind::Flag, true),
    about("has the flag turned off", Kind::Flag, false),
    about("goes to the room", Kind::Room, true),
    about("is done with the hotspot", Kind::Hotspot, true),
    about("can use the hotspot again", Kind::Hotspot, false),
    about("is done with saying", Kind::Choice, true),
    about("can say again", Kind::Choice, false),
    Verb { label: "leaves the conversation", object: Object::AnyDialogue, is_so: false },
    about("stops talking to", Kind::Dialogue, false),
    about("is put at the ending", Kind::Ending, true),
    Verb { label: "plays on from any ending", object: Object::AnyEnding, is_so: false },
    about("plays on from the ending", Kind::Ending, false),
];

impl Verb {
    pub fn all(side: Side) -> &'static [Self] {
        if side == Side::If { CONDITIONS } else { ACTIONS }
    }

    /// `None` for a term that can't stand on that side.
    pub fn of(side: Side, term: &Term) -> Option<Self> {
        let object = match &term.subject {
            Subject::Thing(id) => Object::Thing(id.kind),
            Subject::Line(_) => Object::Line,
            Subject::AnyDialogue => Object::AnyDialogue,
            Subject::AnyEnding => Object::AnyEnding,
        };
        Self::all(side).iter().copied().find(|verb| verb.object == object && verb.is_so == term.is_so)
    }

    /// `None` if it needs nothing to be picked.
    pub fn kind(self) -> Option<Kind> {
        match self.object {
            Object::Thing(kind) => Some(kind),
            Object::Line => Some(Kind::Node),
            Object::AnyDialogue | Object::AnyEnding => None,
        }
    }

    /// What can be picked. A save only has a record of a hotspot or a choice that can be taken once.
    pub fn things(self, scene: &Scene) -> impl Iterator<Item = Thing> {
        let all = self.kind().into_iter().flat_map(|kind| scene.things(kind));
        all.filter(|thing| thing.as_step().is_none_or(|step| scene.rule(step).once))
    }

    /// `None` while the thing is still to be picked.
    pub fn term(self, thing: Option<Id>) -> Option<Term> {
        let subject = match self.object {
            Object::Thing(_) => Subject::Thing(thing?),
            Object::Line => Subject::Line(thing?),
            Object::AnyDialogue => Subject::AnyDialogue,
            Object::AnyEnding => Subject::AnyEnding,
        };
        Some(Term { subject, is_so: self.is_so })
    }
}
