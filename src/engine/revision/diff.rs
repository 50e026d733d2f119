//! What changed between two revisions, by id.

use std::time::Duration;

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::{Bridge, Fate};
use crate::engine::problem::words;
use crate::engine::scene::{Kind, Literal, Role, Scene, Step, Thing};

#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ChangeKind {
    Removed,
    Logic,
    Renamed,
    Added,
    Text,
    Layout,
}

/// One kind of change to one thing. A change to the game as a whole has no thing in either revision.
#[derive(Clone, Debug)]
pub struct Change {
    pub what: ChangeKind,
    pub old: Option<Thing>,
    pub new: Option<Thing>,
    pub id: String,
    pub old_id: Option<String>,
    pub name: String,
    pub details: Vec<Detail>,
    /// What it does to saves, once they are migrated.
    pub effect: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detail {
    pub field: &'static str,
    pub before: String,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Same(String),
    Removed(String),
    Added(String),
}

impl Detail {
    /// The difference word by word, with long unchanged stretches cut.
    pub fn pieces(&self) -> Vec<Piece> {
        const CONTEXT: usize = 60;
        const LONGEST: usize = 8000;
        // Of a huge text, only the stretch from just before the first difference is compared.
        let same = self.before.bytes().zip(self.after.bytes()).take_while(|(a, b)| a == b).count();
        let [before, after] = [&self.before, &self.after].map(|text| {
            let rest = &text[text.floor_char_boundary(same.saturating_sub(LONGEST / 2))..];
            &rest[..rest.floor_char_boundary(LONGEST)]
        });
        let diff = TextDiff::configure().timeout(Duration::from_millis(3)).diff_words(before, after);
        let words: Vec<_> = diff.iter_all_changes().collect();
        // A space alone between two changes belongs to them, or a rewritten sentence would come out in shreds.
        let is_changed = |index: usize| words.get(index).is_some_and(|word| word.tag() != ChangeTag::Equal);
        let is_in_change = |index: usize| {
            is_changed(index)
                || (index > 0
                    && is_changed(index - 1)
                    && is_changed(index + 1)
                    && words[index].value().trim().is_empty())
        };
        let (indices, mut pieces) = (Vec::from_iter(0..words.len()), Vec::new());
        for run in indices.chunk_by(|&a, &b| is_in_change(a) == is_in_change(b)).take(200) {
            let without = |tag: ChangeTag| {
                run.iter()
                    .map(|&index| &words[index])
                    .filter(|word| word.tag() != tag)
                    .map(|word| word.value())
                    .collect::<String>()
            };
            let [old, new] = [ChangeTag::Insert, ChangeTag::Delete].map(without);
            if is_in_change(run[0]) {
                let shown = |text: &str| (!text.is_empty()).then(|| words::clip(text, 600).into_owned());
                pieces.extend(shown(&old).map(Piece::Removed).into_iter().chain(shown(&new).map(Piece::Added)));
            } else if old.len() <= 3 * CONTEXT {
                pieces.push(Piece::Same(old));
            } else {
                let (head, tail) = (old.floor_char_boundary(CONTEXT), old.ceil_char_boundary(old.len() - CONTEXT));
                pieces.push(Piece::Same(format!("{} … {}", &old[..head], &old[tail..])));
            }
        }
        pieces
    }
}

impl Change {
    pub fn kind(&self) -> &'static str {
        self.new.or(self.old).map_or("game", |thing| thing.kind().into())
    }
}

impl Diff {
    pub fn changes_logic(&self) -> bool {
        self.changes
            .iter()
            .any(|change| matches!(change.what, ChangeKind::Added | ChangeKind::Removed | ChangeKind::Logic))
    }

    /// "2 lines reworded and 1 item removed".
    pub fn summary(&self) -> String {
        let part = |group: &[Change]| {
            let is_one_kind = group.iter().all(|change| change.kind() == group[0].kind() && change.kind() != "game");
            let noun = if is_one_kind { group[0].kind() } else { "thing" };
            match group[0].what {
                ChangeKind::Text => {
                    format!("{} reworded", words::count(group.iter().map(|it| it.details.len()).sum(), "line"))
                }
                ChangeKind::Layout => words::count(group.len(), "layout change"),
                ChangeKind::Logic => words::count(group.len(), "logic change"),
                what => format!("{} {what}", words::count(group.len(), noun)),
            }
        };
        match words::list(self.changes.chunk_by(|a, b| a.what == b.what).map(part), 6) {
            nothing if nothing.is_empty() => "Nothing changed".to_owned(),
            summary => summary,
        }
    }
}

fn details<const N: usize>(fields: [(&'static str, &str, &str); N]) -> Vec<Detail> {
    let changed = fields.into_iter().filter(|(_, before, after)| before != after);
    changed.map(|(field, before, after)| Detail { field, before: before.into(), after: after.into() }).collect()
}

impl Bridge {
    /// The gravest changes come first.
    pub fn diff(&self) -> Diff {
        let (old, new) = (&*self.old, &*self.new);
        let (mut changes, mut paired) = (self.game_changes(), HashSet::default());
        // The last place seen in each list, and the lists in which places went backward.
        let (mut last, mut reordered) = (HashMap::default(), Vec::new());
        for thing in old.everything() {
            let Some(now) = self.listed_as(thing) else {
                changes.push(self.change(ChangeKind::Removed, Some(thing), None, Vec::new()));
                continue;
            };
            paired.insert(now);
            let has_moved = old.owner_of(thing).and_then(|owner| self.listed_as(owner)) != new.owner_of(now);
            if has_moved || old.id(thing) != new.id(now) {
                changes.push(self.change(ChangeKind::Renamed, Some(thing), Some(now), Vec::new()));
            }
            let list = (old.owner_of(thing), thing.kind());
            if !has_moved && last.insert(list, now.index()).is_some_and(|earlier| earlier > now.index()) {
                reordered.push(list);
            }
            let [text, layout, logic] = self.compare(thing, now, has_moved);
            for (what, found) in [(ChangeKind::Text, text), (ChangeKind::Layout, layout), (ChangeKind::Logic, logic)] {
                changes.extend((!found.is_empty()).then(|| self.change(what, Some(thing), Some(now), found)));
            }
        }
        reordered.dedup();
        for (owner, kind) in reordered {
            let after = format!("its {kind}s are in another order");
            let detail = Detail { field: "order", before: String::new(), after };
            changes.push(self.change(ChangeKind::Layout, owner, owner.and_then(|it| self.listed_as(it)), vec![detail]));
        }
        let added = new.everything().filter(|thing| !paired.contains(thing));
        changes.extend(added.map(|thing| self.change(ChangeKind::Added, None, Some(thing), Vec::new())));
        changes.sort_by_key(|change| change.what);
        Diff { changes }
    }

    /// Until a doubt is settled, the list goes by the id.
    fn listed_as(&self, thing: Thing) -> Option<Thing> {
        if matches!(self.fate(thing), Fate::Unsure(_)) { self.namesake(thing) } else { self.kept(thing) }
    }

    fn game_changes(&self) -> Vec<Change> {
        let (old, new) = (self.old.draft(), self.new.draft());
        let has_moved = self.listed_as(self.old.start_room().into()) != Some(self.new.start_room().into());
        let start = if has_moved { &old.start_room } else { &new.start_room };
        let found = [
            (ChangeKind::Text, details([("title", &old.title, &new.title)])),
            (ChangeKind::Logic, details([("start room", start, &new.start_room)])),
            (ChangeKind::Renamed, details([("game id", &old.game_id, &new.game_id)])),
        ];
        let found = found.into_iter().filter(|(_, details)| !details.is_empty());
        found.map(|(what, details)| self.change(what, None, None, details)).collect()
    }

    /// The differences in text, in layout and in logic.
    fn compare(&self, was: Thing, now: Thing, has_moved: bool) -> [Vec<Detail>; 3] {
        let (old, new) = (&*self.old, &*self.new);
        let text = match (was, now) {
            (Thing::Room(a), Thing::Room(b)) => details([("name", &old.room(a).name, &new.room(b).name)]),
            (Thing::Item(a), Thing::Item(b)) => details([("name", &old.item(a).name, &new.item(b).name)]),
            (Thing::Node(a), Thing::Node(b)) => details([("speaker", &old.node(a).speaker, &new.node(b).speaker)]),
            (Thing::Hotspot(a), Thing::Hotspot(b)) => {
                let (a, b) = (old.hotspot(a), new.hotspot(b));
                details([("label", &a.label, &b.label), ("blocked text", &a.blocked_text, &b.blocked_text)])
            }
            _ => Vec::new(),
        };
        let main = details([("text", old.text(was).unwrap_or_default(), new.text(now).unwrap_or_default())]);
        let numbers = |field, a: &dyn std::fmt::Debug, b: &dyn std::fmt::Debug| {
            details([(field, &format!("{a:?}"), &format!("{b:?}"))])
        };
        let layout = match (was, now) {
            (Thing::Room(a), Thing::Room(b)) if old.room(a).color != new.room(b).color => {
                numbers("colour", &old.room(a).color, &new.room(b).color)
            }
            (Thing::Hotspot(a), Thing::Hotspot(b)) if old.hotspot(a).rect != new.hotspot(b).rect => {
                numbers("rect", &old.hotspot(a).rect.0, &new.hotspot(b).rect.0)
            }
            _ => Vec::new(),
        };
        let logic = match (was, now, was.as_step().zip(now.as_step())) {
            (Thing::Dialogue(a), Thing::Dialogue(b), _) => {
                let (a, b) = (old.start_node(a), new.start_node(b));
                let is_same = self.listed_as(a.into()) == Some(b.into());
                details([("start", if is_same { new.id(b) } else { old.id(a) }, new.id(b))])
            }
            (.., Some((a, b))) if has_moved || !self.is_same_rule(a, b) => {
                let rule = |scene: &Scene, step| format!("{}: {}", scene.whereabouts(step), scene.rule_in_words(step));
                vec![Detail { field: "rule", before: rule(old, a), after: rule(new, b) }]
            }
            _ => Vec::new(),
        };
        [[text, main].concat(), layout, logic]
    }

    fn is_same_rule(&self, old: Step, new: Step) -> bool {
        let (before, after) = (self.old.rule(old), self.new.rule(new));
        let are_same = |ours: &[Literal], theirs: &[Literal]| {
            let ours = ours.iter().map(|it| (self.listed_as(self.old.thing_of(it.switch)), it.on));
            ours.eq(theirs.iter().map(|it| (Some(self.new.thing_of(it.switch)), it.on)))
        };
        // For a hotspot that opens a dialogue, that is the dialogue: which node it starts at is the dialogue's own logic.
        let target = |scene: &Scene, step| {
            scene.mentions(step).filter(|(role, _)| *role == Role::LeadsTo).last().map(|(_, it)| it)
        };
        before.once == after.once
            && are_same(before.requires, after.requires)
            && are_same(before.effects, after.effects)
            && target(&self.old, old).map(|it| self.listed_as(it)) == target(&self.new, new).map(Some)
    }

    fn change(&self, what: ChangeKind, old: Option<Thing>, new: Option<Thing>, details: Vec<Detail>) -> Change {
        let describe = |scene: &Scene, thing: Thing| (scene.whole_id(thing), scene.name(thing).into_owned());
        let (was, now) = (old.map(|it| describe(&self.old, it)), new.map(|it| describe(&self.new, it)));
        let game = || (self.new.game_id().to_string(), words::clip(self.new.title(), 80).into_owned());
        let old_id = was.as_ref().map_or(self.old.game_id().to_string(), |(id, _)| id.clone());
        let (id, name) = now.or(was).unwrap_or_else(game);
        let effect = match (what, old.map(Thing::kind)) {
            _ if old.is_some_and(|thing| matches!(self.fate(thing), Fate::Unsure(_))) => {
                "Saves that have it wait until you say what it became."
            }
            (ChangeKind::Renamed, None) => "Saves count as another game's.",
            (ChangeKind::Renamed, _) => "Saves follow the new id.",
            (ChangeKind::Removed, Some(Kind::Item | Kind::Flag)) => "Saves that have it are in conflict.",
            (ChangeKind::Removed, Some(Kind::Hotspot | Kind::Choice)) => "Saves drop their record of it.",
            (ChangeKind::Removed, _) => "Saves that are there are in conflict.",
            (ChangeKind::Logic, Some(_)) => "Saves are checked to be winnable still.",
            _ => "Saves lose nothing.",
        };
        Change { what, old, new, id, old_id: (what == ChangeKind::Renamed).then_some(old_id), name, details, effect }
    }
}
