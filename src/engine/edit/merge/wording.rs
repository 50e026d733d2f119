//! Puts a clash in the game's own names, for someone who has never seen the file.

use serde::de::DeserializeOwned;
use serde_json::Value;
use smol_str::SmolStr;

use super::clash::{Clash, ClashKind, Found, Keep, follow, kind_of_list};
use crate::engine::edit::Spot;
use crate::engine::problem::words::{self, capitalised, quote};
use crate::engine::scene::draft::{Condition, Effect, Outcome};
use crate::engine::scene::{Draft, Kind};

const LONGEST_SHOWN: usize = 2000;
const MOST_LISTED: usize = 12;
const TEXT_KEYS: [&str; 5] = ["name", "label", "speaker", "text", "description"];

/// Ours and theirs.
pub(super) struct Names<'a>(pub [&'a Draft; 2]);

impl Names<'_> {
    pub fn clash(&self, found: Found) -> Clash {
        let [ours, theirs] = [(self.0[0], &found.versions.ours), (self.0[1], &found.versions.theirs)]
            .map(|(draft, value)| words::clip(&self.side(&found, draft, value), LONGEST_SHOWN).into_owned());
        let only_theirs_has_it = found.kind != ClashKind::Changed && found.versions.ours.is_null();
        let safest = if only_theirs_has_it { Keep::Theirs } else { Keep::Ours };
        let subject = self.subject(&found);
        Clash { place: found.place(), kind: found.kind, subject, ours, theirs, safest, path: found.path }
    }

    fn subject(&self, Found { path, kind, .. }: &Found) -> String {
        let (key, owner) = path.split_last().map_or(("", &[][..]), |(key, owner)| (key.as_str(), owner));
        let sentence = match kind {
            ClashKind::Changed => format!("both changed the {} of {}", field_name(key), self.thing(owner)),
            ClashKind::Order => format!("both changed the order of the {} of {}", field_name(key), self.thing(owner)),
            ClashKind::AddedTwice => {
                format!("both added something with the id {} to {}", quote(key), self.thing(&owner[..owner.len() - 1]))
            }
            ClashKind::DeletedAndChanged => format!("one deleted {}, and the other changed it", self.thing(path)),
            ClashKind::DeletedAndUsed => format!("one deleted {}, and the other has a use for it", self.thing(path)),
            ClashKind::OneSided => format!("only one has {}", self.thing(path)),
            ClashKind::NoneLeft if owner.is_empty() => "together they leave the game without an ending".to_owned(),
            ClashKind::NoneLeft => format!("together they leave no way out of {}", self.thing(owner)),
        };
        capitalised(&sentence) + "."
    }

    /// "the hotspot “Flowerpot” in “The yard”".
    fn thing(&self, path: &[SmolStr]) -> String {
        let found = self.0.iter().find_map(|draft| Some((draft, follow(draft, path)?.0)));
        let Some((draft, spot)) = found else { return quote(path.last().map_or("", |id| id)) };
        let Some(kind) = spot.kind() else { return "the game".to_owned() };
        let name = format!("the {} {}", noun(kind), quote(&draft.name_at(spot)));
        match spot.owner() {
            Spot::Game => name,
            owner @ Spot::Dialogue(_) => format!("{name} of {}", quote(&draft.name_at(owner))),
            owner @ Spot::Node(..) => format!("{name} after {}", quote(&draft.name_at(owner))),
            owner => format!("{name} in {}", quote(&draft.name_at(owner))),
        }
    }

    fn side(&self, found: &Found, draft: &Draft, value: &Value) -> String {
        let base = found.versions.base.as_ref().unwrap_or(&Value::Null);
        match found.kind {
            ClashKind::Changed | ClashKind::Order => field(draft, &found.path, value),
            ClashKind::OneSided if value.is_null() => "Leave it out".to_owned(),
            ClashKind::DeletedAndUsed if value.is_null() => "Delete it, and take it out of what uses it".to_owned(),
            _ if value.is_null() => "Delete it".to_owned(),
            ClashKind::DeletedAndChanged if value.is_object() => {
                let members = value.as_object().into_iter().flatten();
                let changes = members.filter(|&(key, now)| base[key] != *now).map(|(key, now)| {
                    let path = [found.path.as_slice(), &[key.into()]].concat();
                    format!("{} ({})", field_name(key), field(draft, &path, now))
                });
                format!("Keep it, with its new {}", words::list(changes, MOST_LISTED))
            }
            ClashKind::DeletedAndChanged => format!("Keep it, with its new id {}", quote(text_of(value))),
            ClashKind::DeletedAndUsed | ClashKind::OneSided => "Keep it".to_owned(),
            ClashKind::AddedTwice => summary(value),
            ClashKind::NoneLeft => format!("Bring back {}", quote(&summary(value))),
        }
    }
}

/// The value of the field at `path`.
fn field(draft: &Draft, path: &[SmolStr], value: &Value) -> String {
    let (key, owner) = path.split_last().map_or(("", &[][..]), |(key, owner)| (key.as_str(), owner));
    let name = |kind: Kind, id: &str| name_in(draft, &[format!("{kind}s").into(), id.into()]);
    match key {
        "once" if value == true => "Only once".to_owned(),
        "once" => "Again and again".to_owned(),
        "start_room" => name(Kind::Room, text_of(value)),
        "next" if value.is_null() => "Ends the conversation".to_owned(),
        "start" | "next" => {
            let dialogue = owner.get(..2).unwrap_or_default();
            name_in(draft, &[dialogue, &["nodes".into(), text_of(value).into()]].concat())
        }
        "requires" => terms(parsed::<Vec<Condition>>(value).iter().map(Condition::parts), ["has", "lacks"], name),
        "effects" => terms(parsed::<Vec<Effect>>(value).iter().map(Effect::parts), ["gets", "loses"], name),
        "outcome" => match parsed::<Outcome>(value).target() {
            Some((kind, id)) => format!("Leads to the {} {}", noun(kind), name(kind, id)),
            None => "Stays in the room".to_owned(),
        },
        "rect" => {
            let [left, top, width, height] = parsed::<[f32; 4]>(value);
            format!("Left {left}, top {top}, width {width}, height {height}")
        }
        "color" => {
            let [red, green, blue] = parsed::<[u8; 3]>(value);
            format!("Red {red}, green {green}, blue {blue}")
        }
        _ if kind_of_list(key).is_some() => {
            let entries = value.as_array().into_iter().flatten();
            let ids = entries.map(|entry| entry.as_str().unwrap_or(text_of(&entry["id"])));
            ids.map(|id| name_in(draft, &[path, &[id.into()]].concat())).collect::<Vec<_>>().join(", ")
        }
        _ => text_of(value).to_owned(),
    }
}

/// Conditions or effects. `verbs` are for an item that is held and one that isn't.
fn terms<'a>(
    parts: impl Iterator<Item = (Kind, &'a SmolStr, bool)>,
    [held, not_held]: [&str; 2],
    name: impl Fn(Kind, &str) -> String,
) -> String {
    let terms = parts.map(|(kind, id, is_on)| match kind {
        Kind::Item => format!("{} {}", if is_on { held } else { not_held }, name(kind, id)),
        _ => format!("{} {}", name(kind, id), if is_on { "on" } else { "off" }),
    });
    let listed = terms.collect::<Vec<_>>().join(", ");
    if listed.is_empty() { "None".to_owned() } else { capitalised(&listed) }
}

fn name_in(draft: &Draft, path: &[SmolStr]) -> String {
    match follow(draft, path) {
        Some((spot, _)) => quote(&draft.name_at(spot)),
        None => quote(path.last().map_or("", |id| id)),
    }
}

/// The texts of a thing, or of the first of several.
fn summary(thing: &Value) -> String {
    if let Some(first) = thing.get(0).or(thing["nodes"].get(0)) {
        return summary(first);
    }
    TEXT_KEYS.iter().filter_map(|key| thing[key].as_str()).collect::<Vec<_>>().join(": ")
}

fn noun(kind: Kind) -> &'static str {
    if matches!(kind, Kind::Dialogue | Kind::Node) { kind.plain_noun() } else { kind.into() }
}

fn field_name(key: &str) -> &str {
    match key {
        "blocked_text" => "text when blocked",
        "color" => "colour",
        "dialogues" => "conversations",
        "game_id" => "id",
        "next" => "next line",
        "nodes" => "lines",
        "once" => "repeating",
        "rect" => "place",
        "requires" => "conditions",
        "start" => "first line",
        "start_room" => "first room",
        other => other,
    }
}

fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn parsed<T: DeserializeOwned + Default>(value: &Value) -> T {
    T::deserialize(value).unwrap_or_default()
}
