use std::sync::Arc;

use serde::Serialize;

use super::reading::{Content, Reading};
use crate::engine::decisions::Decisions;
use crate::engine::game::State;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Goals, Judge, Limits, Progress};
use crate::engine::revision::{Archive, Bridge, Diff, RevisionName};
use crate::engine::save::seal::Key;
use crate::engine::save::{self, Snapshot};
use crate::engine::scene::{Kind, Scene};
use crate::engine::upgrade::{AppliedRule, History, PatchLoss, Project};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    /// It is from another revision, and something in it is gone, ambiguous or now against the save rules.
    Conflict,
    /// It is damaged, of an unknown version, or against the save rules.
    Invalid,
    Unreadable,
    /// The game refuses it, but everything in it has a place.
    Migratable,
    Current,
    OtherGame,
}

/// What becomes of one save in the desk's scene.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub status: Status,
    /// For a save that is current or migratable.
    pub progress: Option<Progress>,
    /// The gravest first.
    pub problems: Vec<Problem>,
    /// As much of it as has a place in the scene.
    pub state: Option<State>,
    /// What it has of its own revision that has none.
    pub losses: Vec<PatchLoss>,
    /// The upgrade rules that change it, in order.
    pub rules: Vec<AppliedRule>,
    /// Whether migration writes it as it stands.
    pub is_safe: bool,
}

/// Judges saves against one revision. It remembers its work, and can be shared by threads.
#[derive(Debug)]
pub struct SaveJudge {
    pub scene: Arc<Scene>,
    pub goals: Goals,
    pub decisions: Arc<Decisions>,
    pub history: History,
    pub key: Option<Key>,
    /// For each question about each save.
    pub limits: Limits,
}

impl Verdict {
    /// Whether the player can go on, or has won.
    pub fn is_healthy(&self) -> bool {
        matches!(self.progress, Some(Progress::Winnable | Progress::Finished))
    }

    /// The answer to "will it load?".
    pub fn headline(&self) -> &'static str {
        match self.status {
            Status::Current => "Yes. The game loads it as it is.",
            Status::Migratable if self.is_safe => "No, but migrating it loses nothing.",
            Status::Migratable if self.progress == Some(Progress::Stuck) => {
                "No, and once migrated the player would be stuck."
            }
            Status::Migratable => "No. It can be migrated, but whether it can then be won is undecided.",
            Status::Conflict => "No, and something in it has no place in this revision.",
            Status::Invalid => "No. It isn't a valid save.",
            Status::OtherGame => "No. It belongs to another game.",
            Status::Unreadable => "It can't be read.",
        }
    }

    pub fn has(&self, code: Code) -> bool {
        self.problems.iter().any(|problem| problem.code == code)
    }
}

impl SaveJudge {
    pub fn new(scene: Arc<Scene>, archive: Arc<dyn Archive>, decisions: Arc<Decisions>) -> Self {
        Self::of(Project::new(scene, archive, decisions))
    }

    pub fn of(project: Project) -> Self {
        Self {
            scene: project.scene.clone(),
            goals: project.goals.clone(),
            decisions: project.decisions.clone(),
            history: History::new(project),
            key: None,
            limits: Limits::default(),
        }
    }

    /// Takes over what the judge before it has worked out.
    pub fn follow(&mut self, earlier: &Self) {
        self.history.follow(&earlier.history);
    }

    /// A judge like this one, for a release.
    pub fn for_release(&self, name: &str) -> Option<Self> {
        let release = self.decisions.releases.iter().find(|release| release.name == name)?;
        let scene = self.revision(&release.fingerprint)?;
        let goals = self.history.judge_of(&scene).goals().clone();
        let judge = Self::of(Project { scene, goals, ..self.history.project.clone() });
        Some(Self { key: self.key.clone(), limits: self.limits.clone(), ..judge })
    }

    /// `None` for a game that is too large to model.
    pub fn judge(&self) -> Option<&Arc<Judge>> {
        self.history.judge().get()
    }

    /// Like [`judge`](Self::judge), and never waits.
    pub fn judge_if_made(&self) -> Option<&Arc<Judge>> {
        self.history.judge().if_made()
    }

    pub fn progress(&self, state: &State) -> Progress {
        self.history.judge().progress(state, &self.limits)
    }

    pub fn revision(&self, fingerprint: &str) -> Option<Arc<Scene>> {
        self.history.revision(fingerprint)
    }

    pub fn revision_name(&self, fingerprint: &str) -> RevisionName {
        self.history.name_of(fingerprint)
    }

    pub fn changes_since(&self, old: &Arc<Scene>) -> Arc<Diff> {
        self.history.comparison(old).diff().clone()
    }

    /// Calls `look` with the bridge from an old revision to the open one.
    pub fn with_bridge<T>(&self, old: &Arc<Scene>, look: impl FnOnce(&Bridge) -> T) -> T {
        look(&self.history.comparison(old).bridge)
    }

    pub fn verdict(&self, reading: &Reading) -> Verdict {
        let mut problems = reading.faults.clone();
        let mut losses = Vec::new();
        let mut rules = Vec::new();
        let mismatch = reading.header.as_ref().and_then(|it| save::mismatch(&it.game_id, &it.fingerprint, &self.scene));
        let (status, state) = match (&reading.content, &mismatch) {
            (Content::Nothing, _) if problems.iter().any(|it| it.code.is_access()) => (Status::Unreadable, None),
            (Content::Nothing, _) => (Status::Invalid, None),
            (_, Some(Problem { code: Code::OtherGame, .. })) => (Status::OtherGame, None),
            (Content::Known(_, state), None) if reading.notice.is_some() => (Status::Migratable, Some(state.clone())),
            (Content::Known(_, state), None) => (Status::Current, Some(state.clone())),
            (Content::Known(old, state), Some(_)) => {
                let upgraded = self.history.upgrade(old).apply(state);
                problems.extend(upgraded.problems());
                let status = if upgraded.has_conflict() { Status::Conflict } else { Status::Migratable };
                losses = upgraded.losses;
                rules = upgraded.rules;
                (status, Some(upgraded.state))
            }
            (Content::Foreign(snapshot), _) => {
                let archive = &self.history.project.archive;
                problems.extend(reading.header.as_ref().and_then(|header| archive.why_missing(&header.fingerprint)));
                let (status, state) = self.place_by_id(snapshot, &mut problems);
                (status, Some(state))
            }
        };
        let status = if reading.faults.is_empty() || state.is_none() { status } else { Status::Invalid };

        let is_playable = matches!(status, Status::Current | Status::Migratable);
        let progress = state.as_ref().filter(|_| is_playable).map(|state| self.progress(state));
        let mut is_safe = is_playable;
        if let (Some(progress @ (Progress::Stuck | Progress::Undecided)), Some(state)) = (progress, &state) {
            is_safe = mismatch.is_none() || self.is_no_worse(reading, progress);
            problems.insert(0, self.trouble(progress, state, is_safe));
        }
        let refusal = mismatch.map(|problem| self.with_release(problem, reading));
        let at = if status == Status::Migratable { usize::from(!is_safe) } else { problems.len() };
        problems.splice(at..at, refusal.into_iter().chain(reading.notice.clone()));
        Verdict { status, progress, problems, state, losses, rules, is_safe }
    }

    /// For a save whose revision is unknown: all that can be done is to go by the ids and the user's answers.
    fn place_by_id(&self, snapshot: &Snapshot, problems: &mut Vec<Problem>) -> (Status, State) {
        let resolved = snapshot.renamed(|kind: Kind, id: &str| {
            let answer = self.history.project.answers.iter().find(|answer| answer.kind == kind && answer.old == id)?;
            answer.new.as_deref()
        });
        let resolved = resolved.resolve(&self.scene);
        let is_conflict = resolved.problems.iter().any(|problem| problem.code != Code::NotOneShot);
        problems.extend(resolved.problems.into_iter().map(|problem| match problem.code {
            Code::NotOneShot => Problem { code: Code::HistoryDropped, ..problem },
            _ => problem,
        }));
        problems.push(Code::RenamesUnchecked.into());
        (if is_conflict { Status::Conflict } else { Status::Migratable }, resolved.state)
    }

    /// Whether the edit isn't what makes the save stuck or undecided.
    fn is_no_worse(&self, reading: &Reading, progress: Progress) -> bool {
        let Some((old, state)) = reading.own() else { return false };
        let was_stuck = || self.history.judge_of(old).progress(state, &self.limits) == Progress::Stuck;
        !self.history.upgrade(old).changes_play() || (progress == Progress::Stuck && was_stuck())
    }

    pub(crate) fn trouble(&self, progress: Progress, state: &State, is_safe: bool) -> Problem {
        let (Progress::Stuck, Some(judge)) = (progress, self.judge()) else { return Code::Undecided.into() };
        let when = if is_safe { "The player is stuck." } else { "The player would be stuck in this revision." };
        Problem::new(Code::Stuck, format!("{when} {}", judge.why_stuck(state)))
    }

    fn with_release(&self, mut problem: Problem, reading: &Reading) -> Problem {
        if let Some(name) = reading.header.as_ref().and_then(|header| self.decisions.release_of(&header.fingerprint)) {
            problem.message = problem.message.replacen("another revision", &format!("release {name}"), 1);
        }
        problem
    }
}
