//! Makes the upgrade table of a project.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::effect::is_never_recorded;
use super::history::History;
use super::patch::Patch;
use super::table::{Table, TablePatch, TableRelease};
use crate::engine::document::Document;
use crate::engine::problem::Problems;
use crate::engine::proof::eras::Location;
use crate::engine::revision::{Cause, Id, Mapping};
use crate::engine::scene::{Kind, Scene, Thing};

impl History {
    /// The table from every release to the open scene. Fails if a release can't be found, or a rule is invalid.
    pub fn table(&self) -> Result<Table, Problems> {
        let scene = self.scene();
        let mut releases = Vec::new();
        let mut next: Arc<Scene> = scene.clone();
        let mut may_conflict = false;
        for fingerprint in self.releases_before(scene).into_iter().rev() {
            let name = self.name_of(fingerprint);
            let release = self.revision(fingerprint).ok_or_else(|| self.missing(fingerprint))?;
            if release.game_id() != scene.game_id() {
                break;
            }
            let patch = self.patch(&release, &next);
            Problems::check(patch.problems())?;
            may_conflict |= patch.may_conflict();
            let upgrade = self.upgrade(&release);
            let direct = if may_conflict { upgrade.direct().map(|direct| entry(direct)) } else { None };
            releases.push(TableRelease {
                name: name.short(),
                fingerprint: fingerprint.into(),
                next: entry(&patch),
                direct,
            });
            next = release;
        }
        releases.reverse();
        let fingerprint = scene.fingerprint().as_str().into();
        Ok(Table { version: Table::VERSION, game_id: scene.game_id().clone(), fingerprint, releases })
    }
}

fn entry(patch: &Patch) -> TablePatch {
    let old = patch.old();
    let new = patch.newer();
    let mut entry = TablePatch { rules: patch.written.clone(), ..TablePatch::default() };
    // A save names a dialogue only as a part of a line.
    for thing in old.everything().filter(|&thing| thing.kind() != Kind::Dialogue && !is_never_recorded(old, thing)) {
        let id = Id::of(old, thing);
        match patch.bridge().now(&thing).map(|now| new.whole_id(now)) {
            Ok(now) if now == id.id => {}
            Ok(now) => _ = entry.renamed.insert(id, now.into()),
            Err(Cause::Unsure(_)) => _ = entry.unclear.insert(id),
            Err(_) => _ = entry.removed.insert(id),
        }
    }
    for place in places_to_check(patch) {
        let rooms = new.things(Kind::Room).filter(|room| patch.bridge().leads_to(room, &place));
        entry.only_in.insert(Id::of(new, place), rooms.map(|room| new.id(room).clone()).collect());
    }
    entry
}

/// The new dialogues and endings that a save could be at in a room that doesn't lead to them.
fn places_to_check(patch: &Patch) -> BTreeSet<Thing> {
    let bridge = patch.bridge();
    let misplaced = |location: Location| {
        let within = bridge.kept(location.within?)?;
        let place = patch.newer().owner_of(within).unwrap_or(within);
        (!bridge.leads_to(&bridge.kept(location.room)?, &place)).then_some(place)
    };
    let set_by_rules = patch.rules.iter().flat_map(|rule| &rule.actions).filter_map(|action| action.thing().copied());
    let endings = set_by_rules.filter(|thing| thing.kind() == Kind::Ending);
    Location::all(patch.old()).into_iter().filter_map(misplaced).chain(endings).collect()
}
