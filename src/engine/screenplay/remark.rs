//! What there is to say about a line of text.

use std::ops::Range;

use smol_str::SmolStr;

use crate::engine::problem::words::quote;
use crate::engine::scene::Kind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// From 0.
    pub line: usize,
    /// Within the line.
    pub bytes: Range<usize>,
    pub trouble: Trouble,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    NoLines,
    NoSpeaker,
    NoWords,
    ChoiceWithoutLine,
    ChoiceUnderChoice,
    OpenMark,
    UnknownMark,
    MarkOffChoice,
    /// A flag or an item that the game doesn't have.
    Unknown(Kind, SmolStr),
    /// Several items have this name.
    Ambiguous(SmolStr),
    /// An item where a flag belongs.
    ItemAsFlag(SmolStr),
    LacksItem,
    NoName,
    UnknownLabel(SmolStr),
    LabelTwice(SmolStr),
    LabelWithoutLine,
    StrayJump,
    AfterJump,
    NoWayBack,
    /// Only a note, like the next.
    Unreached,
    Comment,
}

impl Trouble {
    /// Whether it keeps the text out of the game.
    pub fn is_mistake(&self) -> bool {
        !matches!(self, Self::Unreached | Self::Comment)
    }

    pub fn message(&self) -> String {
        let fixed = match self {
            Self::NoLines => "A conversation needs a first line, such as “Keeper: Hello.”",
            Self::NoSpeaker => "Start with a speaker and a colon, or with * for a choice.",
            Self::NoWords => "Write what is said.",
            Self::ChoiceWithoutLine => "A choice goes under the line that offers it, and no further left.",
            Self::ChoiceUnderChoice => "Put a reply between the two choices, or line them up.",
            Self::OpenMark => "Close the mark with }. For a brace in the text, write \\{.",
            Self::UnknownMark => "A mark starts with once, if, set, clear, gets or loses.",
            Self::MarkOffChoice => "Only a choice can have conditions and effects. Put this at the end of one.",
            Self::LacksItem => "The game can't test for a missing item. Set a flag along with it, and test that.",
            Self::NoName => "A name is missing here.",
            Self::LabelWithoutLine => "A label goes right above a speaker's line.",
            Self::StrayJump => "A jump goes under a choice, or under a line that has no choices.",
            Self::AfterJump => "The jump before this has already led elsewhere.",
            Self::NoWayBack => "This isn't a reply to a choice, so there is no way back. Jump to start or to a label.",
            Self::Unreached => "Nothing leads to this line. Indent it under a choice, or give it a label to jump to.",
            Self::Comment => "A comment isn't saved with the game.",
            Self::Unknown(kind, name) => return format!("The game has no {kind} {}.", quote(name)),
            Self::Ambiguous(name) => return format!("Several items are called {}. Use the id of one.", quote(name)),
            Self::ItemAsFlag(name) => return format!("{} is an item. Write “if has”, “gets” or “loses”.", quote(name)),
            Self::UnknownLabel(name) => {
                return format!("No line has the label {}. Put it above one, after ==.", quote(name));
            }
            Self::LabelTwice(name) => return format!("Another line has the label {} already.", quote(name)),
        };
        fixed.to_owned()
    }
}
