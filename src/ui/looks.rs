//! The tone, icon and label that the game's things and verdicts have throughout the window.

use super::design::Icon;
use crate::engine::edit::Spot;
use crate::engine::problem::words;
use crate::engine::proof::Progress;
use crate::engine::scene::{Draft, Kind, Role};
use crate::engine::triage::{Status, Verdict};
use crate::engine::upgrade::OldSaves;
use crate::workbench::Tone;

pub fn kind_icon(kind: Kind) -> Icon {
    match kind {
        Kind::Room => Icon::DoorOpen,
        Kind::Hotspot => Icon::MousePointerClick,
        Kind::Item => Icon::Package,
        Kind::Flag => Icon::Flag,
        Kind::Dialogue => Icon::MessagesSquare,
        Kind::Node => Icon::MessageSquare,
        Kind::Choice => Icon::CornerDownRight,
        Kind::Ending => Icon::Trophy,
    }
}

/// "the room “Cellar”", or "3 rooms".
pub fn things_name(draft: &Draft, spots: &[Spot]) -> String {
    let noun = spots.first().and_then(|spot| spot.kind()).map_or("game", Kind::editor_noun);
    match spots {
        &[only] => format!("the {noun} {}", words::quote(&draft.name_at(only))),
        _ => words::count(spots.len(), noun),
    }
}

/// How a step that mentions a thing of this kind stands to it.
pub fn relation(role: Role, kind: Kind) -> &'static str {
    match (role, kind == Kind::Item) {
        (Role::Sets(true), true) => "Player gets it at",
        (Role::Sets(false), true) => "Player loses it at",
        (Role::Sets(true), false) => "Turned on by",
        (Role::Sets(false), false) => "Turned off by",
        (Role::Needs(true), _) => "Needed by",
        (Role::Needs(false), _) => "Needed off by",
        (Role::LeadsTo, _) => "Reached by",
    }
}

/// `None` for a save that hasn't been judged yet.
pub fn status_look(verdict: Option<&Verdict>) -> (Tone, Icon, &'static str) {
    match verdict.map(|verdict| verdict.status) {
        None => (Tone::Plain, Icon::Hourglass, "Checking…"),
        Some(Status::Current) => (Tone::Good, Icon::CircleCheck, "Current"),
        Some(Status::Migratable) => (Tone::Warning, Icon::TriangleAlert, "Migratable"),
        Some(Status::Conflict) => (Tone::Bad, Icon::GitPullRequestClosed, "Conflict"),
        Some(Status::Invalid) => (Tone::Bad, Icon::OctagonX, "Invalid"),
        Some(Status::Unreadable) => (Tone::Bad, Icon::FileX, "Unreadable"),
        Some(Status::OtherGame) => (Tone::Plain, Icon::CircleMinus, "Other game"),
    }
}

pub fn progress_look(progress: Progress) -> (Tone, Icon, &'static str) {
    match progress {
        Progress::Winnable => (Tone::Good, Icon::Route, "Winnable"),
        Progress::Finished => (Tone::Good, Icon::Trophy, "Won"),
        Progress::Stuck => (Tone::Bad, Icon::RouteOff, "Stuck"),
        Progress::Lost => (Tone::Bad, Icon::Skull, "Lost"),
        Progress::Undecided => (Tone::Warning, Icon::CircleQuestionMark, "Undecided"),
    }
}

pub fn patch_tone(old_saves: OldSaves) -> Tone {
    match old_saves {
        OldSaves::Current | OldSaves::Safe => Tone::Good,
        OldSaves::Undecided => Tone::Warning,
        OldSaves::Unsafe => Tone::Bad,
    }
}

/// Goes under an excerpt of the thing's text. A line is named by that very text, so it goes by its conversation.
pub fn whereabouts(draft: &Draft, spot: Spot) -> String {
    match spot {
        Spot::Hotspot(room, _) => format!("{} › {}", draft.name_at(Spot::Room(room)), draft.name_at(spot)),
        Spot::Node(dialogue, _) | Spot::Choice(dialogue, ..) => draft.name_at(Spot::Dialogue(dialogue)),
        _ => draft.name_at(spot),
    }
}
