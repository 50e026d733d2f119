//! What a designer has decided about a game: which endings win, which findings are intended, releases and renames.
//!
//! Each accepted finding is a file of its own, so that two people's decisions merge in git without a conflict.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Folder, Release, Rename};
use crate::disk;
use crate::document::{self, Document};
use crate::problem::Problem;
use crate::proof::{Finding, Goals, Report};
use crate::scene::{Kind, Literal, Role, Scene, Step, Target, Thing, sha256_hex};

/// The decisions as they are on disk. They speak in ids, so they hold for any revision.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decisions {
    winning: Option<BTreeSet<SmolStr>>,
    accepted: HashSet<Accepted>,
    /// The oldest first.
    pub releases: Vec<Release>,
    pub(super) renames: Vec<Rename>,
    /// Files of the project folder that can't be read, such as one with a merge conflict in it.
    pub problems: Vec<Problem>,
}

#[derive(Serialize, Deserialize)]
struct Winning {
    version: u32,
    endings: BTreeSet<SmolStr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Accepted {
    version: u32,
    finding: SmolStr,
    kind: Kind,
    id: String,
    /// A hash of the rules that were accepted. When they change, the finding counts again.
    logic: String,
}

document::versioned!(Winning, Accepted);

impl Decisions {
    pub fn load(folder: &Folder) -> Self {
        let mut problems = Vec::new();
        let winning = document::load::<Winning>(&folder.winning_endings()).map_err(|problem| problems.push(problem));
        let accepted = document::load_all(&folder.accepted_findings(), &mut problems)
            .into_iter()
            .map(|(_, found)| found)
            .collect();
        let (releases, renames) = (folder.releases(&mut problems), folder.renames(&mut problems));
        Self { winning: winning.ok().flatten().map(|winning| winning.endings), accepted, releases, renames, problems }
    }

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

impl Folder {
    pub fn set_goals(&self, scene: &Scene, goals: &Goals) -> Result<(), Problem> {
        let endings = goals.endings().map(|ending| scene.id(ending).clone()).collect();
        document::store(&self.winning_endings(), &Winning { version: Winning::VERSION, endings })
    }

    pub fn set_accepted(&self, scene: &Scene, finding: Finding, is_accepted: bool) -> Result<(), Problem> {
        let accepted = Accepted::of(scene, finding);
        let path = accepted.path(self);
        if is_accepted { document::store(&path, &accepted) } else { disk::remove(&path) }
    }

    /// Keeps what was accepted in `old` so in `renamed`, which differs from it in ids alone.
    pub fn move_accepted(&self, decisions: &Decisions, old: &Scene, renamed: &Scene) -> Result<(), Problem> {
        let things = decisions.accepted.iter().filter_map(|it| old.find_thing(it.kind, &it.id));
        let findings =
            things.flat_map(|it| it.as_step().map(Finding::DeadEnd).into_iter().chain([Finding::Unreachable(it)]));
        let moves = findings
            .filter(|&it| decisions.is_accepted(old, it))
            .map(|it| [old, renamed].map(|scene| Accepted::of(scene, it)));
        let moves: Vec<[Accepted; 2]> = moves.filter(|[was, is]| was != is).collect();
        moves.iter().try_for_each(|[_, is]| document::store(&is.path(self), is))?;
        let left = moves.iter().map(|[was, _]| was.path(self));
        left.filter(|path| moves.iter().all(|[_, is]| is.path(self) != *path)).try_for_each(|path| disk::remove(&path))
    }
}

impl Accepted {
    fn of(scene: &Scene, finding: Finding) -> Self {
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

    fn path(&self, folder: &Folder) -> PathBuf {
        // Ids are plain ASCII, but can be longer than a file name may be.
        let id = self.id.replace('/', ".");
        let id = if id.len() > 120 { format!("{}-{}", &id[..100], &sha256_hex(id.as_bytes())[..16]) } else { id };
        folder.accepted_findings().join(format!("{}.{}.{id}.json", self.finding, self.kind))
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
