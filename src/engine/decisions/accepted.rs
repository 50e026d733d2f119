//! Findings that the designer intends.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Decisions;
use crate::engine::document::{self, Document};
use crate::engine::proof::{Finding, Report};
use crate::engine::scene::{Kind, Literal, Role, Scene, Step, Target, Thing, sha256_hex};

/// The hex digits of a stored hash.
const HASH_DIGITS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Accepted {
    version: u32,
    pub finding: FindingKind,
    pub kind: Kind,
    pub id: String,
    /// A hash of the rules that were accepted. When they change, the finding counts again.
    logic: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum FindingKind {
    DeadEnd,
    Unreachable,
}

document::versioned!(Accepted);

impl Decisions {
    /// How many of a report's findings and faults aren't accepted.
    pub fn open_findings(&self, scene: &Scene, report: &Report) -> usize {
        let unwinnable = report.dead_ends.iter().filter(|found| found.step.is_none()).count();
        let faults = report.lints.iter().filter(|lint| lint.is_fault()).count();
        unwinnable + faults + report.findings().filter(|&finding| !self.is_accepted(scene, finding)).count()
    }

    pub fn is_accepted(&self, scene: &Scene, finding: Finding) -> bool {
        !self.accepted.is_empty() && self.accepted.contains(&Accepted::of(scene, finding))
    }
}

impl Accepted {
    pub fn of(scene: &Scene, finding: Finding) -> Self {
        let thing = finding.thing();
        Self {
            version: Self::VERSION,
            finding: match finding {
                Finding::DeadEnd(_) => FindingKind::DeadEnd,
                Finding::Unreachable(_) => FindingKind::Unreachable,
            },
            kind: thing.kind(),
            id: scene.whole_id(thing),
            logic: logic_hash(scene, thing),
        }
    }

    /// The finding of `scene` that this accepts, if any.
    pub(super) fn finding_in(&self, scene: &Scene) -> Option<Finding> {
        let thing = scene.find_thing(self.kind, &self.id)?;
        let finding = match self.finding {
            FindingKind::DeadEnd => Finding::DeadEnd(thing.as_step()?),
            FindingKind::Unreachable => Finding::Unreachable(thing),
        };
        (Self::of(scene, finding) == *self).then_some(finding)
    }
}

/// A step's own rule, or for anything else the rules of the steps that lead to it or set it.
fn logic_hash(scene: &Scene, thing: Thing) -> String {
    let sources = scene.uses(thing).iter().filter(|found| !matches!(found.role, Role::Needs(_)));
    let steps = thing.as_step().into_iter().chain(sources.map(|found| found.step));
    let rules: BTreeSet<String> = steps.map(|step| rule_in_ids(scene, step)).collect();
    sha256_hex(Vec::from_iter(rules).join("\n").as_bytes())[..HASH_DIGITS].to_owned()
}

/// Stored hashes depend on this exact text.
fn rule_in_ids(scene: &Scene, step: Step) -> String {
    let named = |thing: Thing| format!("{}:{}", thing.kind(), scene.whole_id(thing));
    let literal = |literal: &Literal| format!("{}={}", named(scene.thing_of(literal.switch)), literal.on);
    let sorted = |literals: &[Literal]| Vec::from_iter(BTreeSet::from_iter(literals.iter().map(literal))).join(",");
    let rule = scene.rule(step);
    let target = match rule.target {
        Target::Stay => String::new(),
        Target::Room(room) => named(room.into()),
        Target::Node(node) => named(node.into()),
        Target::End(ending) => named(ending.into()),
    };
    let needs = sorted(rule.requires);
    let writes = sorted(&rule.writes());
    format!("{} once={} needs={needs} writes={writes} to={target}", named(step.into()), rule.once)
}
