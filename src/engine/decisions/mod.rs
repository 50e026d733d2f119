//! What a designer has decided about a game: which endings win, which findings are intended, releases and renames.
//!
//! Each accepted finding is a file of its own, so that two people's decisions merge in git without a conflict.

mod bridging;
mod releases;
mod renames;
mod rules;

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

pub use releases::Release;
pub use renames::StoredAnswer;
pub use rules::StoredRule;

use crate::engine::document::{self, Document};
use crate::engine::problem::Problem;
use crate::engine::proof::{Finding, Goals, Report};
use crate::engine::scene::{Kind, Literal, Role, Scene, Step, Target, Thing, sha256_hex};

/// The decisions as they are on disk. They speak in ids, so they hold for any revision.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decisions {
    pub(crate) winning: Option<BTreeSet<SmolStr>>,
    pub(crate) accepted: HashSet<Accepted>,
    /// The oldest first.
    pub releases: Vec<Release>,
    pub renames: Vec<StoredAnswer>,
    /// The upgrade rules of all releases, each release's in order.
    pub rules: Vec<StoredRule>,
    /// Files of the project folder that can't be read, such as one with a merge conflict in it.
    pub problems: Vec<Problem>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Winning {
    pub(crate) version: u32,
    pub(crate) endings: BTreeSet<SmolStr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Accepted {
    pub(crate) version: u32,
    pub(crate) finding: SmolStr,
    pub(crate) kind: Kind,
    pub(crate) id: String,
    /// A hash of the rules that were accepted. When they change, the finding counts again.
    logic: String,
}

document::versioned!(Winning, Accepted);

impl Decisions {
    /// The name of the latest release that has this fingerprint.
    pub fn release_of(&self, fingerprint: &str) -> Option<&str> {
        self.releases.iter().rfind(|release| release.fingerprint == fingerprint).map(|release| &*release.name)
    }

    pub fn is_marked_winning(&self, ending: &str) -> bool {
        self.winning.as_ref().is_some_and(|marked| marked.contains(ending))
    }

    /// The endings that were marked as winning. Every ending counts until some are, or if none of those is left.
    pub fn goals(&self, scene: &Scene) -> Goals {
        let marked = Goals::only(self.winning.iter().flatten().filter_map(|id| scene.find(id)));
        if marked.endings().len() == 0 { Goals::every_ending(scene) } else { marked }
    }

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
        let finding = if matches!(finding, Finding::DeadEnd(_)) { "dead_end" } else { "unreachable" }.into();
        Self {
            version: Self::VERSION,
            finding,
            kind: thing.kind(),
            id: scene.whole_id(thing),
            logic: logic_hash(scene, thing),
        }
    }
}

/// A step's own rule, or for anything else the rules of the steps that lead to it or set it.
fn logic_hash(scene: &Scene, thing: Thing) -> String {
    let sources =
        scene.uses(thing).iter().filter(|found| !matches!(found.role, Role::Needs(_))).map(|found| found.step);
    let rules: BTreeSet<String> =
        thing.as_step().into_iter().chain(sources).map(|step| rule_in_ids(scene, step)).collect();
    sha256_hex(Vec::from_iter(rules).join("\n").as_bytes())[..16].to_owned()
}

/// Stored hashes depend on this exact text.
fn rule_in_ids(scene: &Scene, step: Step) -> String {
    let (rule, named) = (scene.rule(step), |thing: Thing| format!("{}:{}", thing.kind(), scene.whole_id(thing)));
    let literals = |literals: &[Literal]| {
        let sorted: BTreeSet<String> = literals
            .iter()
            .map(|literal| format!("{}={}", named(scene.thing_of(literal.switch)), literal.on))
            .collect();
        Vec::from_iter(sorted).join(",")
    };
    let target = match rule.target {
        Target::Stay => String::new(),
        Target::Room(room) => named(room.into()),
        Target::Node(node) => named(node.into()),
        Target::End(ending) => named(ending.into()),
    };
    format!(
        "{} once={} needs={} writes={} to={target}",
        named(step.into()),
        rule.once,
        literals(rule.requires),
        literals(&rule.writes())
    )
}
