//! The texts that new things start with, since the format allows no blank one.

pub const ROOM_DESCRIPTION: &str = "You look around.";
pub const ITEM_DESCRIPTION: &str = "Nothing special.";
pub const ENDING: &str = "The end.";
pub const HOTSPOT_LABEL: &str = "New hotspot";
pub const HOTSPOT_TEXT: &str = "Nothing happens.";
pub const BLOCKED_TEXT: &str = "Not yet.";
pub const SPEAKER: &str = "Someone";
pub const FIRST_LINE: &str = "Hello.";
pub const LINE: &str = "New line";
/// For a title or a name that was left blank.
pub const NAME: &str = "Untitled";

// These are good enough to ship.
pub const DOOR_TEXT: &str = "You go through.";
pub const LOCKED_TEXT: &str = "It is locked.";
pub const EXIT: &str = "Goodbye.";
pub const GO_ON: &str = "Go on.";

const ALL: [&str; 14] = [
    ROOM_DESCRIPTION,
    ITEM_DESCRIPTION,
    ENDING,
    HOTSPOT_LABEL,
    HOTSPOT_TEXT,
    BLOCKED_TEXT,
    SPEAKER,
    FIRST_LINE,
    LINE,
    NAME,
    DOOR_TEXT,
    LOCKED_TEXT,
    EXIT,
    GO_ON,
];

/// Whether the editor may have put the text there, so that a writer would rather replace it than add to it.
pub fn is_placeholder(text: &str) -> bool {
    ALL.contains(&text)
}
