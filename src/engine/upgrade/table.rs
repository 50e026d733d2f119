//! The upgrade table: all that a game needs to upgrade a save of any release. `docs/upgrades.md` has the format.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::engine::document::{self, Document, Text};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::revision::{Cause, Holdings, Id, Loss, Mapping, Term, UpgradeRule, transfer};
use crate::engine::save::{ChoiceRef, HotspotRef, NodeRef, Save, Snapshot};
use crate::engine::scene::Kind;

/// The table as it is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an upgrade table")]
pub struct Table {
    pub version: u32,
    pub game_id: SmolStr,
    /// Of the revision that it upgrades to.
    pub fingerprint: SmolStr,
    /// The oldest first.
    pub releases: Vec<TableRelease>,
}

document::versioned!(Table);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRelease {
    pub name: String,
    pub fingerprint: SmolStr,
    /// Leads to the next release, or from the last to the table's own revision.
    pub next: TablePatch,
    /// Leads straight to the table's own revision, for a save that meets a conflict on the long way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub direct: Option<TablePatch>,
}

/// What isn't listed keeps its id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TablePatch {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub renamed: BTreeMap<Id, SmolStr>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub removed: BTreeSet<Id>,
    /// Like `removed`, but even a record of having met the thing is a conflict.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unclear: BTreeSet<Id>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<UpgradeRule>,
    /// The rooms that lead to a dialogue or an ending, for those that a save could be at in another room.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub only_in: BTreeMap<Id, BTreeSet<SmolStr>>,
}

/// An upgrade table that is ready to be applied to saves, from `sceneproof export --format upgrades`.
#[derive(Clone, Debug)]
pub struct Upgrades {
    game_id: SmolStr,
    fingerprint: SmolStr,
    releases: Vec<(SmolStr, Steps, Option<Steps>)>,
}

/// A whole id in its parts, as a save has it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Name {
    kind: Kind,
    parts: [SmolStr; 3],
}

/// One patch of the table, made for looking things up.
#[derive(Clone, Debug)]
struct Steps {
    changed: HashMap<Name, Result<Name, Cause>>,
    /// For each kind, whether any thing of it is in `changed`. Most patches leave most kinds alone.
    changes_kind: [bool; <Kind as strum::EnumCount>::COUNT],
    rules: Vec<UpgradeRule<Name>>,
    only_in: HashMap<Name, BTreeSet<SmolStr>>,
}

impl Table {
    pub fn to_text(&self) -> String {
        // Plain strings, lists and maps with text keys always serialise.
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }
}

impl Upgrades {
    /// Reads the text of a table.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let table: Table = document::parse(text)?;
        if table.version != Table::VERSION {
            return Err(document::unknown_version::<Table>(table.version.into()));
        }
        Ok(Self::new(&table))
    }

    pub fn new(table: &Table) -> Self {
        let steps =
            |it: &TableRelease| (it.fingerprint.clone(), Steps::new(&it.next), it.direct.as_ref().map(Steps::new));
        let releases = table.releases.iter().map(steps).collect();
        Self { game_id: table.game_id.clone(), fingerprint: table.fingerprint.clone(), releases }
    }

    /// Takes the bytes of a save of any release, and returns the text of one that the current game loads.
    ///
    /// It fails for a save that it can't place, such as a newer one. The game should then leave the file alone.
    pub fn upgrade(&self, save: &[u8]) -> Result<String, Problems> {
        Ok(self.apply(&Save::parse(&Text::decode(save)?.text)?)?.to_text())
    }

    /// Like [`upgrade`](Self::upgrade), for a save that is parsed already.
    pub fn apply(&self, save: &Save) -> Result<Save, Problems> {
        if save.game_id != self.game_id {
            return Err(Problem::from(Code::OtherGame).into());
        }
        let first = match self.releases.iter().rposition(|(fingerprint, ..)| *fingerprint == save.scene_fingerprint) {
            _ if save.scene_fingerprint == self.fingerprint => self.releases.len(),
            Some(index) => index,
            None => return Err(Problem::new(Code::OtherRevision, NO_RELEASE).into()),
        };
        let way = &self.releases[first..];
        let mut upgraded = follow(way.iter().map(|(_, next, _)| next), &save.state);
        if let (Err(_), Some((_, _, Some(direct)))) = (&upgraded, way.first()) {
            upgraded = follow([direct], &save.state).or(upgraded);
        }
        let state = upgraded.map_err(|loss| explain(&loss))?;
        Ok(Save {
            save_version: Save::VERSION,
            game_id: self.game_id.clone(),
            scene_fingerprint: self.fingerprint.clone(),
            state,
        })
    }
}

const NO_RELEASE: &str = "The save matches no release of this game. It may be from a newer version.";

/// Fails with the first conflict.
fn follow<'a>(way: impl IntoIterator<Item = &'a Steps>, state: &Snapshot) -> Result<Snapshot, Box<Loss<Name>>> {
    let mut holdings = holdings(state);
    for steps in way {
        let transferred = transfer(steps, &steps.rules, &holdings);
        if let Some(conflict) = transferred.losses.into_iter().find(Loss::is_conflict) {
            return Err(conflict.into());
        }
        holdings = transferred.holdings;
    }
    Ok(snapshot(holdings))
}

fn explain(loss: &Loss<Name>) -> Problem {
    let Name { kind, parts } = &loss.thing;
    let id = quote(parts.join("/").trim_end_matches('/'));
    match loss.cause {
        Cause::BadRule(_) => Code::BadRule.into(),
        _ => Problem::new(Code::Gone, format!("The save has the {kind} {id}, which has no place in this version.")),
    }
}

fn holdings(state: &Snapshot) -> Holdings<Name> {
    let line = |it: &NodeRef| Name::new(Kind::Node, [&it.dialogue, &it.node]);
    let things = (state.inventory.iter().map(|id| Name::new(Kind::Item, [id])))
        .chain(state.flags.iter().map(|id| Name::new(Kind::Flag, [id])))
        .chain(state.used_hotspots.iter().map(|it| Name::new(Kind::Hotspot, [&it.room, &it.hotspot])))
        .chain(state.visited_nodes.iter().map(line))
        .chain(state.chosen_choices.iter().map(|it| Name::new(Kind::Choice, [&it.dialogue, &it.node, &it.choice])));
    Holdings {
        room: Some(Name::new(Kind::Room, [&state.room])),
        line: state.dialogue.as_ref().map(line),
        ending: state.ending.as_ref().map(|id| Name::new(Kind::Ending, [id])),
        things: things.collect(),
    }
}

fn snapshot(holdings: Holdings<Name>) -> Snapshot {
    let own_id = |Name { parts: [id, ..], .. }: Name| id;
    let mut state = Snapshot {
        room: holdings.room.map(own_id).unwrap_or_default(),
        inventory: Vec::new(),
        flags: Vec::new(),
        used_hotspots: Vec::new(),
        dialogue: holdings.line.map(|Name { parts: [dialogue, node, _], .. }| NodeRef { dialogue, node }),
        visited_nodes: Vec::new(),
        chosen_choices: Vec::new(),
        ending: holdings.ending.map(own_id),
    };
    for Name { kind, parts: [first, second, third] } in holdings.things {
        match kind {
            Kind::Item => state.inventory.push(first),
            Kind::Flag => state.flags.push(first),
            Kind::Hotspot => state.used_hotspots.push(HotspotRef { room: first, hotspot: second }),
            Kind::Node => state.visited_nodes.push(NodeRef { dialogue: first, node: second }),
            Kind::Choice => state.chosen_choices.push(ChoiceRef { dialogue: first, node: second, choice: third }),
            Kind::Room | Kind::Dialogue | Kind::Ending => {}
        }
    }
    make_set(&mut state.inventory);
    make_set(&mut state.flags);
    make_set(&mut state.used_hotspots);
    make_set(&mut state.visited_nodes);
    make_set(&mut state.chosen_choices);
    state
}

/// The lists are nearly in order already, which the stable sort makes use of.
fn make_set<T: Ord>(list: &mut Vec<T>) {
    list.sort();
    list.dedup();
}

impl Name {
    fn new<const N: usize>(kind: Kind, parts: [&SmolStr; N]) -> Self {
        Self { kind, parts: std::array::from_fn(|index| parts.get(index).copied().cloned().unwrap_or_default()) }
    }

    fn whole(kind: Kind, id: &str) -> Self {
        let mut parts = id.splitn(3, '/');
        Self { kind, parts: std::array::from_fn(|_| parts.next().unwrap_or_default().into()) }
    }

    fn of(id: &Id) -> Self {
        Self::whole(id.kind, &id.id)
    }

    fn owner(&self) -> Option<Self> {
        let [first, second, _] = &self.parts;
        match self.kind.owner()? {
            Kind::Node => Some(Self::new(Kind::Node, [first, second])),
            kind => Some(Self::new(kind, [first])),
        }
    }
}

impl Steps {
    fn new(patch: &TablePatch) -> Self {
        let renamed = patch.renamed.iter().map(|(old, new)| (Name::of(old), Ok(Name::whole(old.kind, new))));
        let removed = patch.removed.iter().map(|old| (Name::of(old), Err(Cause::Gone)));
        let unclear = patch.unclear.iter().map(|old| (Name::of(old), Err(Cause::Unsure(0))));
        let changed: HashMap<Name, _> = renamed.chain(removed).chain(unclear).collect();
        let terms = |terms: &[Term]| terms.iter().filter_map(|term| term.map(|id| Some(Name::of(id)))).collect();
        let rule =
            |rule: &UpgradeRule| UpgradeRule { conditions: terms(&rule.conditions), actions: terms(&rule.actions) };
        Self {
            changes_kind: std::array::from_fn(|kind| changed.keys().any(|name| name.kind as usize == kind)),
            changed,
            rules: patch.rules.iter().map(rule).collect(),
            only_in: patch.only_in.iter().map(|(place, rooms)| (Name::of(place), rooms.clone())).collect(),
        }
    }
}

impl Mapping for Steps {
    type Thing = Name;

    fn kind(thing: &Name) -> Kind {
        thing.kind
    }

    fn now(&self, old: &Name) -> Result<Name, Cause> {
        let changed = if self.changes_kind[old.kind as usize] { self.changed.get(old) } else { None };
        changed.cloned().unwrap_or_else(|| Ok(old.clone()))
    }

    fn old_owner(&self, old: &Name) -> Option<Name> {
        old.owner()
    }

    fn new_owner(&self, new: &Name) -> Option<Name> {
        new.owner()
    }

    fn leads_to(&self, room: &Name, place: &Name) -> bool {
        self.only_in.get(place).is_none_or(|rooms| rooms.contains(&room.parts[0]))
    }
}
