//! What changed between two revisions, by id.

use foldhash::{HashMap, HashSet};

use super::{Bridge, Change, ChangeKind, Detail, Fate, SaveEffect};
use crate::engine::problem::words;
use crate::engine::scene::{Kind, Literal, Role, Scene, Step, Thing};

const LONGEST_TITLE: usize = 80;

#[derive(Clone, Debug, Default)]
pub struct Diff {
    /// The gravest come first.
    pub changes: Vec<Change>,
}

impl Diff {
    pub fn changes_logic(&self) -> bool {
        self.changes.iter().any(Change::is_logic)
    }

    /// "1 item removed and 2 lines reworded".
    pub fn summary(&self) -> String {
        if self.changes.is_empty() {
            return "Nothing changed".to_owned();
        }
        words::list(self.changes.chunk_by(|a, b| a.what == b.what).map(summary_of), usize::MAX)
    }
}

/// For changes of one [`ChangeKind`].
fn summary_of(changes: &[Change]) -> String {
    let kind = changes[0].kind();
    let is_one_kind = changes.iter().all(|change| change.kind() == kind && change.old.or(change.new).is_some());
    match changes[0].what {
        ChangeKind::Text => {
            let lines = changes.iter().map(|change| change.details.len()).sum();
            format!("{} reworded", words::count(lines, "line"))
        }
        ChangeKind::Layout => words::count(changes.len(), "layout change"),
        ChangeKind::Logic => words::count(changes.len(), "logic change"),
        what => format!("{} {what}", words::count(changes.len(), if is_one_kind { kind } else { "thing" })),
    }
}

impl Bridge {
    pub fn diff(&self) -> Diff {
        let mut changes = self.game_changes();
        let mut paired = HashSet::default();
        for was in self.old.everything() {
            match self.listed_as(was) {
                Some(now) => {
                    paired.insert(now);
                    self.add_changes_of(was, now, &mut changes);
                }
                None => changes.push(self.change(ChangeKind::Removed, Some(was), None, Vec::new())),
            }
        }
        changes.extend(self.reorderings());
        let added = self.new.everything().filter(|thing| !paired.contains(thing));
        changes.extend(added.map(|thing| self.change(ChangeKind::Added, None, Some(thing), Vec::new())));
        changes.sort_by_key(|change| change.what);
        Diff { changes }
    }

    /// Until a doubt is settled, the list goes by the id.
    fn listed_as(&self, thing: Thing) -> Option<Thing> {
        if matches!(self.fate(thing), Fate::Unsure(_)) { self.namesake(thing) } else { self.kept(thing) }
    }

    fn has_moved(&self, was: Thing, now: Thing) -> bool {
        self.old.owner_of(was).and_then(|owner| self.listed_as(owner)) != self.new.owner_of(now)
    }

    /// Whether it has gone into another thing, as opposed to being the one that survives the merge.
    fn is_absorbed(&self, was: Thing, now: Thing) -> bool {
        self.is_merged(was) && !self.has_same_whole_id(was, now)
    }

    fn game_changes(&self) -> Vec<Change> {
        let old = self.old.draft();
        let new = self.new.draft();
        let is_same_start = self.listed_as(self.old.start_room().into()) == Some(self.new.start_room().into());
        let start =
            if is_same_start { Vec::new() } else { vec![detail("start room", &old.start_room, &new.start_room)] };
        let found = [
            (ChangeKind::Text, differing([("title", &old.title, &new.title)])),
            (ChangeKind::Logic, start),
            (ChangeKind::Renamed, differing([("game id", &old.game_id, &new.game_id)])),
        ];
        let found = found.into_iter().filter(|(_, details)| !details.is_empty());
        found.map(|(what, details)| self.change(what, None, None, details)).collect()
    }

    fn add_changes_of(&self, was: Thing, now: Thing, changes: &mut Vec<Change>) {
        let is_absorbed = self.is_absorbed(was, now);
        if is_absorbed || self.has_moved(was, now) || self.old.id(was) != self.new.id(now) {
            changes.push(self.change(ChangeKind::Renamed, Some(was), Some(now), Vec::new()));
        }
        if is_absorbed {
            return;
        }
        let found = [
            (ChangeKind::Text, self.text_details(was, now)),
            (ChangeKind::Layout, self.layout_details(was, now)),
            (ChangeKind::Logic, self.logic_details(was, now)),
        ];
        for (what, details) in found {
            if !details.is_empty() {
                changes.push(self.change(what, Some(was), Some(now), details));
            }
        }
    }

    /// One change for each list whose things are in another order.
    fn reorderings(&self) -> Vec<Change> {
        let mut last_index = HashMap::default();
        let mut lists = Vec::new();
        for was in self.old.everything() {
            let Some(now) = self.listed_as(was) else { continue };
            if self.has_moved(was, now) || self.is_absorbed(was, now) {
                continue;
            }
            let list = (self.old.owner_of(was), was.kind());
            let previous = last_index.insert(list, now.index());
            if previous.is_some_and(|previous| previous > now.index()) {
                lists.push(list);
            }
        }
        lists.dedup();
        let change = |(owner, kind): (Option<Thing>, Kind)| {
            let order = detail(Detail::ORDER, "", &format!("its {kind}s are in another order"));
            self.change(ChangeKind::Layout, owner, owner.and_then(|owner| self.listed_as(owner)), vec![order])
        };
        lists.into_iter().map(change).collect()
    }

    fn text_details(&self, was: Thing, now: Thing) -> Vec<Detail> {
        let Self { old, new, .. } = self;
        let mut details = match (was, now) {
            (Thing::Room(a), Thing::Room(b)) => differing([("name", &old.room(a).name, &new.room(b).name)]),
            (Thing::Item(a), Thing::Item(b)) => differing([("name", &old.item(a).name, &new.item(b).name)]),
            (Thing::Node(a), Thing::Node(b)) => differing([("speaker", &old.node(a).speaker, &new.node(b).speaker)]),
            (Thing::Hotspot(a), Thing::Hotspot(b)) => differing([
                ("label", &old.hotspot(a).label, &new.hotspot(b).label),
                ("blocked text", &old.hotspot(a).blocked_text, &new.hotspot(b).blocked_text),
            ]),
            _ => Vec::new(),
        };
        details.extend(differing([("text", old.text(was).unwrap_or_default(), new.text(now).unwrap_or_default())]));
        details
    }

    fn layout_details(&self, was: Thing, now: Thing) -> Vec<Detail> {
        let Self { old, new, .. } = self;
        match (was, now) {
            (Thing::Room(a), Thing::Room(b)) if old.room(a).color != new.room(b).color => {
                vec![detail("colour", &format!("{:?}", old.room(a).color), &format!("{:?}", new.room(b).color))]
            }
            (Thing::Hotspot(a), Thing::Hotspot(b)) if old.hotspot(a).rect != new.hotspot(b).rect => {
                vec![detail(
                    Detail::RECT,
                    &format!("{:?}", old.hotspot(a).rect.0),
                    &format!("{:?}", new.hotspot(b).rect.0),
                )]
            }
            _ => Vec::new(),
        }
    }

    fn logic_details(&self, was: Thing, now: Thing) -> Vec<Detail> {
        let Self { old, new, .. } = self;
        if let (Thing::Dialogue(a), Thing::Dialogue(b)) = (was, now)
            && self.listed_as(old.start_node(a).into()) != Some(new.start_node(b).into())
        {
            return vec![detail("start", old.id(old.start_node(a)), new.id(new.start_node(b)))];
        }
        let Some((before, after)) = was.as_step().zip(now.as_step()) else { return Vec::new() };
        if !self.has_moved(was, now) && self.is_same_rule(before, after) {
            return Vec::new();
        }
        let rule = |scene: &Scene, step| format!("{}: {}", scene.whereabouts(step), scene.rule_in_words(step));
        vec![detail("rule", &rule(old, before), &rule(new, after))]
    }

    fn is_same_rule(&self, old: Step, new: Step) -> bool {
        let are_same = |before: &[Literal], after: &[Literal]| {
            let before = before.iter().map(|it| (self.listed_as(self.old.thing_of(it.switch)), it.on));
            before.eq(after.iter().map(|it| (Some(self.new.thing_of(it.switch)), it.on)))
        };
        let before = self.old.rule(old);
        let after = self.new.rule(new);
        before.once == after.once
            && are_same(before.requires, after.requires)
            && are_same(before.effects, after.effects)
            && target(&self.old, old).map(|it| self.listed_as(it)) == target(&self.new, new).map(Some)
    }

    fn change(&self, what: ChangeKind, old: Option<Thing>, new: Option<Thing>, details: Vec<Detail>) -> Change {
        let (id, name) = match (old, new) {
            (_, Some(now)) => (self.new.whole_id(now), self.new.name(now)),
            (Some(was), None) => (self.old.whole_id(was), self.old.name(was)),
            (None, None) => (self.new.game_id().to_string(), words::clip(self.new.title(), LONGEST_TITLE)),
        };
        let is_rename = what == ChangeKind::Renamed;
        let old_id = || old.map_or_else(|| self.old.game_id().to_string(), |was| self.old.whole_id(was));
        Change {
            what,
            old,
            new,
            id,
            old_id: is_rename.then(old_id),
            is_inferred: is_rename && old.is_some_and(|was| !self.is_answered(was)),
            name: name.into_owned(),
            details,
            on_saves: self.effect_on_saves(what, old, new),
        }
    }

    fn effect_on_saves(&self, what: ChangeKind, old: Option<Thing>, new: Option<Thing>) -> SaveEffect {
        let Some(was) = old else {
            return if what == ChangeKind::Renamed { SaveEffect::BelongToAnotherGame } else { SaveEffect::Nothing };
        };
        match (what, was.kind()) {
            _ if matches!(self.fate(was), Fate::Unsure(_)) => SaveEffect::WaitForAnswer,
            (ChangeKind::Renamed, _) if self.is_merged(was) => SaveEffect::Merge,
            (ChangeKind::Renamed, _) if new.is_some_and(|now| self.has_moved(was, now)) => SaveEffect::FollowTheMove,
            (ChangeKind::Renamed, _) => SaveEffect::FollowTheId,
            (ChangeKind::Removed, Kind::Item | Kind::Flag) => SaveEffect::ConflictIfHeld,
            (ChangeKind::Removed, Kind::Hotspot | Kind::Choice) => SaveEffect::DropTheRecord,
            (ChangeKind::Removed, _) => SaveEffect::ConflictIfThere,
            (ChangeKind::Logic, _) => SaveEffect::AreChecked,
            _ => SaveEffect::Nothing,
        }
    }
}

/// Where a step leads. For a hotspot that opens a dialogue that is the dialogue, whose first line is its own logic.
fn target(scene: &Scene, step: Step) -> Option<Thing> {
    scene.mentions(step).filter(|(role, _)| *role == Role::LeadsTo).last().map(|(_, thing)| thing)
}

fn detail(field: &'static str, before: &str, after: &str) -> Detail {
    Detail { field, before: before.into(), after: after.into() }
}

fn differing<const N: usize>(fields: [(&'static str, &str, &str); N]) -> Vec<Detail> {
    let changed = fields.into_iter().filter(|(_, before, after)| before != after);
    changed.map(|(field, before, after)| detail(field, before, after)).collect()
}
