//! The files of what a designer has decided. Each decision is a file of its own, so that they merge in git.

use std::path::PathBuf;

use super::Folder;
use crate::engine::decisions::{Accepted, Decisions, StoredAnswer, Winning};
use crate::engine::document::Document;
use crate::engine::problem::Problem;
use crate::engine::proof::{Finding, Goals};
use crate::engine::revision::Answer;
use crate::engine::scene::{Scene, sha256_hex};
use crate::store::{disk, documents};

impl Decisions {
    pub fn load(folder: &Folder) -> Self {
        let mut problems = Vec::new();
        let winning = documents::load::<Winning>(&folder.winning_endings()).map_err(|problem| problems.push(problem));
        let accepted = documents::load_all(&folder.accepted_findings(), &mut problems)
            .into_iter()
            .map(|(_, found)| found)
            .collect();
        let (releases, renames) = (folder.releases(&mut problems), folder.renames(&mut problems));
        let rules = folder.rules(&mut problems);
        Self {
            winning: winning.ok().flatten().map(|winning| winning.endings),
            accepted,
            releases,
            renames,
            rules,
            problems,
        }
    }
}

impl Folder {
    pub fn set_goals(&self, scene: &Scene, goals: &Goals) -> Result<(), Problem> {
        let endings = goals.endings().map(|ending| scene.id(ending).clone()).collect();
        documents::store(&self.winning_endings(), &Winning { version: Winning::VERSION, endings })
    }

    pub fn set_accepted(&self, scene: &Scene, finding: Finding, is_accepted: bool) -> Result<(), Problem> {
        let accepted = Accepted::of(scene, finding);
        let path = accepted.path(self);
        if is_accepted { documents::store(&path, &accepted) } else { disk::remove(&path) }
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
        moves.iter().try_for_each(|[_, is]| documents::store(&is.path(self), is))?;
        let left = moves.iter().map(|[was, _]| was.path(self));
        left.filter(|path| moves.iter().all(|[_, is]| is.path(self) != *path)).try_for_each(|path| disk::remove(&path))
    }

    pub fn renames(&self, problems: &mut Vec<Problem>) -> Vec<StoredAnswer> {
        documents::load_all(&self.rename_answers(), problems).into_iter().map(|(_, rename)| rename).collect()
    }

    /// An answer that names nothing in the two revisions is not about them, and is skipped.
    pub fn store_answer(&self, old: &Scene, new: &Scene, answer: &Answer) -> Result<(), Problem> {
        let Some(rename) = StoredAnswer::new(old, new, answer) else { return Ok(()) };
        let (was, is, id) = (old.fingerprint().short(), new.fingerprint().short(), sha256_hex(answer.old.as_bytes()));
        documents::store(&self.rename_answers().join(format!("{was}-{is}-{}-{}.json", answer.kind, &id[..8])), &rename)
    }
}

impl Accepted {
    fn path(&self, folder: &Folder) -> PathBuf {
        // Ids are plain ASCII, but can be longer than a file name may be.
        let id = self.id.replace('/', ".");
        let id = if id.len() > 120 { format!("{}-{}", &id[..100], &sha256_hex(id.as_bytes())[..16]) } else { id };
        folder.accepted_findings().join(format!("{}.{}.{id}.json", self.finding, self.kind))
    }
}
