//! One thing that a repair does to a save, in words for support and in words for the player.

use crate::engine::game::Tweak;
use crate::engine::problem::words::{self, quote};
use crate::engine::problem::{BrokenRule, Fault, Problem, StateFault};
use crate::engine::revision::Cause;
use crate::engine::scene::{EndingIx, Kind, Literal, Scene, Thing};
use crate::engine::triage::made_with::MadeWith;
use crate::engine::triage::reasons::needless_records;
use crate::engine::upgrade::{AppliedRule, PatchLoss};

#[derive(Clone, Debug)]
pub enum Change {
    /// With its file name.
    StartFromBackup(String),
    TakeFromMessage,
    Reencode,
    Migrate(MadeWith),
    ApplyRule(AppliedRule),
    /// Drops something that a patch has no place for.
    DropLoss(PatchLoss),
    /// Drops this many records of steps that no longer matter.
    DropRecords(usize),
    DropKey(String),
    /// Drops an entry that breaks a save rule, or adds the visit that it relies on.
    MendEntry(StateFault),
    /// The same, for this many entries that aren't listed.
    MendMoreEntries(usize),
    Tweak(Tweak),
    /// A winning ending that the original could reach in its own revision, and the result can't.
    LoseEnding(EndingIx),
    /// Whether an ending is lost is undecided.
    MayLoseEnding,
}

impl Change {
    /// What gets rid of a fault in the file, if the problem is one.
    pub(super) fn for_problem(problem: &Problem) -> Option<Self> {
        match problem.fault()? {
            Fault::UnknownKey { key, .. } => Some(Self::DropKey(key.clone())),
            Fault::State(fault) => Some(Self::MendEntry(fault.clone())),
            Fault::More { count } => Some(Self::MendMoreEntries(*count)),
            _ => None,
        }
    }

    /// Whether the save has less in it afterwards.
    pub fn drops_something(&self) -> bool {
        match self {
            Self::DropLoss(_) | Self::DropRecords(_) | Self::DropKey(_) | Self::MendMoreEntries(_) => true,
            Self::MendEntry(fault) => fault.rule != BrokenRule::NotVisited,
            Self::Tweak(tweak) => matches!(tweak, Tweak::Switch(Literal { on: false, .. }) | Tweak::Reopen(_)),
            Self::StartFromBackup(_) | Self::TakeFromMessage | Self::Reencode => false,
            Self::Migrate(_) | Self::ApplyRule(_) | Self::LoseEnding(_) | Self::MayLoseEnding => false,
        }
    }

    /// As an instruction: "Give “Spade”."
    pub fn for_support(&self, scene: &Scene) -> String {
        match self {
            Self::StartFromBackup(name) => format!("Start from the backup, {name}."),
            Self::TakeFromMessage => "Take the save out of the message.".to_owned(),
            Self::Reencode => "Write it as plain UTF-8.".to_owned(),
            Self::Migrate(made_with) => format!("Migrate it from {}.", made_with.name()),
            Self::ApplyRule(rule) => format!("Apply an upgrade rule: {}", rule.sentence()),
            Self::DropLoss(loss) if matches!(loss.cause, Cause::BadRule(_)) => {
                "Leave out what a faulty upgrade rule would do.".to_owned()
            }
            Self::DropLoss(loss) => format!("Drop {}, which has no place now.", lost_thing(loss)),
            Self::DropRecords(count) => format!("Drop {}.", needless_records(*count)),
            Self::DropKey(key) => format!("Drop the entry {}, which doesn't belong in a save.", quote(key)),
            Self::MendEntry(fault) if fault.rule == BrokenRule::NotVisited => {
                format!("Add the missing record of getting to {}.", quote(&fault.id))
            }
            Self::MendEntry(fault) => format!("Drop {}.", faulty_entry(fault)),
            Self::MendMoreEntries(count) => format!("Do the same for {} more.", words::number(*count)),
            Self::Tweak(tweak) => tweak.describe(scene) + ".",
            Self::LoseEnding(ending) => format!("The ending {} is then out of reach.", scene.quoted(*ending)),
            Self::MayLoseEnding => "Whether every ending stays in reach is undecided.".to_owned(),
        }
    }

    /// `None` for a change that adds nothing to the player's game and drops nothing from it.
    pub fn for_player(&self, scene: &Scene) -> Option<String> {
        Some(match self {
            Self::StartFromBackup(_) | Self::TakeFromMessage | Self::Reencode | Self::Migrate(_) => return None,
            Self::ApplyRule(rule) => format!("It follows this rule of the update: {}", rule.sentence()),
            Self::DropLoss(loss) if matches!(loss.cause, Cause::BadRule(_)) => {
                "It leaves out a change of the update that doesn't fit your save.".to_owned()
            }
            Self::DropLoss(loss) => format!("It drops {}, which has no place in the game now.", lost_thing(loss)),
            Self::DropRecords(count) => format!("It drops {}.", needless_records(*count)),
            Self::DropKey(key) => format!("It drops the entry {}, which doesn't belong in a save.", quote(key)),
            Self::MendEntry(fault) if fault.rule == BrokenRule::NotVisited => {
                "It adds the missing record of a line that you heard.".to_owned()
            }
            Self::MendEntry(fault) => format!("It drops {}.", faulty_entry(fault)),
            Self::MendMoreEntries(count) => format!("It does the same for {} more.", words::number(*count)),
            Self::Tweak(tweak) => tweak_for_player(*tweak, scene),
            Self::LoseEnding(ending) => {
                format!("The ending {} can no longer be reached from it, only in a new game.", scene.quoted(*ending))
            }
            Self::MayLoseEnding => "We couldn't check whether every ending can still be reached from it.".to_owned(),
        })
    }
}

fn lost_thing(loss: &PatchLoss) -> String {
    format!("the {} {}", loss.thing.kind().plain_noun(), loss.quoted())
}

fn faulty_entry(StateFault { kind, id, rule, .. }: &StateFault) -> String {
    let entry = format!("the {} {}", kind.plain_noun(), quote(id));
    match rule {
        BrokenRule::NotOneShot { label } => format!("the record that {} is used up", quote(label)),
        BrokenRule::UnknownId if matches!(kind, Kind::Hotspot | Kind::Node | Kind::Choice) => {
            format!("the record of {entry}, which the game doesn't have")
        }
        BrokenRule::UnknownId => format!("{entry}, which the game doesn't have"),
        _ => format!("{entry}, which doesn't fit the rest of the save"),
    }
}

fn tweak_for_player(tweak: Tweak, scene: &Scene) -> String {
    match tweak {
        Tweak::Switch(Literal { switch, on }) => {
            let thing = scene.thing_of(switch);
            let name = scene.quoted(thing);
            match (thing, on) {
                (Thing::Item(_), true) => format!("It adds {name} to what you carry."),
                (Thing::Item(_), false) => format!("It drops {name} from what you carry."),
                (_, true) => format!("It adds the story event {name}."),
                (_, false) => format!("It takes back the story event {name}."),
            }
        }
        Tweak::Reopen(step) => format!("It lets you use {} ({}) again.", scene.quoted(step), scene.whereabouts(step)),
        Tweak::GoTo(room) => format!("It puts you in {}.", scene.quoted(room)),
    }
}
