//! A proof as JSON. Each entry is only made as it is written, since the routes can have millions of steps.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::ShownProof;
use crate::engine::proof::{DeadEnd, EndingRoute, Unreachable};
use crate::engine::scene::Thing;

impl Serialize for ShownProof<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let report = self.report;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("verdict", &report.verdict)?;
        map.serialize_entry("complete", &report.complete)?;
        map.serialize_entry("stopped_by", &report.stop)?;
        map.serialize_entry("left_out", &report.left_out)?;
        map.serialize_entry("caveats", &report.caveats(self.scene))?;
        map.serialize_entry("endings", &List(report.endings.iter().map(|found| self.ending(found))))?;
        map.serialize_entry("dead_ends", &List(report.dead_ends.iter().map(|found| self.dead_end(found))))?;
        map.serialize_entry("unreachable", &List(report.unreachable.iter().map(|found| self.unreachable(found))))?;
        map.serialize_entry("lints", &List(report.lints.iter().map(|lint| &lint.problem)))?;
        map.end()
    }
}

impl ShownProof<'_> {
    fn ending(&self, found: &EndingRoute) -> Value {
        json!({
            "id": self.scene.id(found.ending),
            "reachable": found.reachable,
            "route": found.route.as_ref().map(|route| self.scene.script(route)),
            "winning": self.report.goals.wins(found.ending),
        })
    }

    fn dead_end(&self, found: &DeadEnd) -> Value {
        json!({
            "kind": found.step.map(|step| Thing::from(step).kind()),
            "id": found.step.map(|step| self.scene.whole_id(step)),
            "route": (!found.is_route_left_out()).then(|| self.scene.script(&found.route)),
            "reason": found.reason,
            "accepted": self.is_dead_end_accepted(found),
        })
    }

    fn unreachable(&self, found: &Unreachable) -> Value {
        let root = || json!({"kind": found.root.kind(), "id": self.scene.whole_id(found.root)});
        json!({
            "kind": found.thing.kind(),
            "id": self.scene.whole_id(found.thing),
            "reason": found.reason,
            "accepted": self.is_unreachable_accepted(found),
            "old_saves_only": found.is_for_old_saves,
            "follows_from": (found.root != found.thing).then(root),
        })
    }
}

struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
