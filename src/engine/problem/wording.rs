//! The sentences for each [`Fault`]: an exact one for designers, and a plain one for support and players.

use super::words::{self, capitalised, clip, quote};
use super::{BrokenRule, Code, Damage, Fault, Kind, StateFault};

/// A save may state any text as its fingerprint. A real one has 64 characters.
const LONGEST_FINGERPRINT: usize = 80;
const MOST_KEYS_LISTED: usize = 12;

pub(super) fn exact(fault: &Fault) -> String {
    match fault {
        Fault::Comment => "This is a comment, which JSON doesn't allow. Delete it.".to_owned(),
        Fault::ConflictMarkers => "The file has git conflict markers in it, from a merge that wasn't finished. \
             Keep one side of each conflict, and delete the marker lines."
            .to_owned(),
        Fault::Syntax { cause } => format!("The file isn't valid JSON: {cause}."),
        Fault::UnknownVersion { found, known } => {
            let advice = if *found > u64::from(*known) { " It may come from a newer program." } else { "" };
            format!("The file has format version {found}, and only version {known} is known.{advice}")
        }
        Fault::UnknownKey { key, known } => unknown_key(key, known),
        Fault::MissingKey { key } => format!("Missing key {}.", as_key(key)),
        Fault::RepeatedKey { key } => format!("Repeated key {}. Keep only one.", as_key(key)),
        Fault::WrongValue { cause } => format!("{}.", capitalised(cause)),
        Fault::OtherGame { save, scene } => {
            format!("The save belongs to the game {}, not to {}.", quote(save), quote(scene))
        }
        Fault::OtherRevision { save, scene, release } => other_revision(save, scene, release.as_deref()),
        Fault::State(fault) => exact_state(fault),
        Fault::DamagedRevision { fingerprint, release, damage } => {
            damaged_revision(fingerprint, release.as_deref(), *damage)
        }
        Fault::More { count: 1 } => "There is 1 more problem of this kind.".to_owned(),
        Fault::More { count } => format!("There are {} more problems of this kind.", words::number(*count)),
    }
}

/// Without parser text, JSON paths, fingerprints or the format's own terms.
pub(super) fn plain(fault: &Fault) -> String {
    match fault {
        Fault::Comment => "Somebody has added a comment to the file, so the game can't read it.".to_owned(),
        Fault::ConflictMarkers => "The file is a mix of two versions, with conflict markers between them.".to_owned(),
        Fault::Syntax { .. } => "The text in the file is garbled, so the game can't read it.".to_owned(),
        Fault::UnknownVersion { found, known } if *found > u64::from(*known) => {
            "The file is in an unknown format, and may come from a newer program.".to_owned()
        }
        Fault::UnknownVersion { .. } => "The file is in an unknown format.".to_owned(),
        Fault::UnknownKey { key, .. } => format!("The file has an entry that doesn't belong in it: {}.", quote(key)),
        Fault::MissingKey { .. } => "A part of the file is missing.".to_owned(),
        Fault::RepeatedKey { .. } => "A part of the file is in it twice.".to_owned(),
        Fault::WrongValue { .. } => "A part of the file holds something that the game can't read.".to_owned(),
        Fault::OtherRevision { release: Some(name), .. } => {
            format!("The save is from release {name}, and this version of the game doesn't load it as it is.")
        }
        Fault::OtherRevision { release: None, .. } => {
            "The save is from another version of the game, and this one doesn't load it as it is.".to_owned()
        }
        Fault::State(fault) => plain_state(fault),
        Fault::DamagedRevision { release, .. } => {
            let version = release.as_ref().map_or("the save's version".to_owned(), |name| format!("release {name}"));
            format!("The studio's copy of {version} is damaged or missing. Ask the studio to mend it.")
        }
        Fault::OtherGame { .. } | Fault::More { .. } => exact(fault),
    }
}

pub(super) fn with_good_backup(sentence: &str, backup: &str) -> String {
    format!("{sentence} The backup beside it, {backup}, is good.")
}

fn as_key(key: &str) -> String {
    format!("`{}`", clip(key, words::LONGEST_NAME))
}

fn unknown_key(key: &str, known: &[String]) -> String {
    let key = as_key(key);
    let listed = words::list(known.iter().map(|known| as_key(known)), MOST_KEYS_LISTED);
    match known.len() {
        0 => format!("Unknown key {key}. None belongs here."),
        1 => format!("Unknown key {key}. The key here is {listed}."),
        _ => format!("Unknown key {key}. The keys here are {listed}."),
    }
}

fn other_revision(save: &str, scene: &str, release: Option<&str>) -> String {
    let revision = release.map_or("another revision".to_owned(), |name| format!("release {name}"));
    let starts_alike = words::short_hash(save) == words::short_hash(scene);
    let show = |fingerprint: &str| {
        let shown = if starts_alike { fingerprint } else { words::short_hash(fingerprint) };
        clip(shown, LONGEST_FINGERPRINT).into_owned()
    };
    format!(
        "The save was made with {revision} of the scene, so the game refuses it: \
         its fingerprint is “{}”, and the scene's is “{}”.",
        show(save),
        show(scene)
    )
}

fn damaged_revision(fingerprint: &str, release: Option<&str>, damage: Damage) -> String {
    let file = format!("revisions/{}.json", clip(fingerprint, LONGEST_FINGERPRINT));
    let what = match damage {
        Damage::Missing => "is missing",
        Damage::Changed => "was changed after it was kept",
        Damage::ConflictMarkers => "has git conflict markers in it",
    };
    match release.map(quote) {
        Some(name) => format!(
            "The kept scene of release {name} {what}. Keep the same revision as release {name} again, \
             or restore {file} in the project folder from git."
        ),
        None => format!("A kept scene {what}. No release needs it, so delete {file} in the project folder."),
    }
}

fn exact_state(StateFault { kind, id, rule, .. }: &StateFault) -> String {
    let id = quote(id);
    match rule {
        BrokenRule::UnknownId => format!("The save names the {kind} {id}, which the scene doesn't have."),
        BrokenRule::NotOneShot { label } => format!("{} is listed as used, but it isn't a one-shot.", quote(label)),
        BrokenRule::NotVisited if *kind == Kind::Choice => {
            format!("The choice {id} is listed as chosen, but its node isn't listed as visited.")
        }
        BrokenRule::NotVisited => format!("The node being spoken, {id}, isn't listed as visited."),
        BrokenRule::AfterEnding => Code::DialogueAfterEnding.message().to_owned(),
        BrokenRule::NotInRoom { room_name } => {
            format!("The save is in the {kind} {id}, but no hotspot of {} leads there.", quote(room_name))
        }
    }
}

fn plain_state(StateFault { kind, id, rule, .. }: &StateFault) -> String {
    let id = quote(id);
    let noun = kind.plain_noun();
    match rule {
        BrokenRule::UnknownId => format!("The save has the {noun} {id}, which this version of the game doesn't have."),
        BrokenRule::NotOneShot { label } => {
            format!("The save has {} as used up, but it can be used again and again.", quote(label))
        }
        BrokenRule::NotVisited if *kind == Kind::Choice => {
            format!("The save has the {noun} {id}, but not the line that it answers.")
        }
        BrokenRule::NotVisited => format!("The save is at the {noun} {id}, but has no record of getting there."),
        BrokenRule::AfterEnding => Code::DialogueAfterEnding.message().to_owned(),
        BrokenRule::NotInRoom { room_name } => {
            format!("The save is in the {noun} {id}, but nothing in {} leads there.", quote(room_name))
        }
    }
}
