use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use serde::Serialize;

use super::reading::{Content, Reading};
use crate::engine::decisions::Decisions;
use crate::engine::game::State;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Goals, Judge, Limits, Progress};
use crate::engine::revision::{Answer, Archive, Bridge, Cause, Diff, Loss, RevisionName};
use crate::engine::save::seal::Key;
use crate::engine::save::{self, Snapshot};
use crate::engine::scene::{Fingerprint, Kind, Scene, Thing};
use crate::engine::sync::lock;

/// How long the answers for all states at once are waited for, before each save gets a search of its own.
const TABLE_TIME: Duration = Duration::from_secs(1);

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
    pub losses: Vec<Loss>,
    /// Whether migration writes it as it stands.
    pub is_safe: bool,
}

/// Judges saves against one revision. It remembers its work, and can be shared by threads.
#[derive(Debug)]
pub struct SaveJudge {
    pub scene: Arc<Scene>,
    pub goals: Goals,
    pub archive: Arc<dyn Archive>,
    pub decisions: Arc<Decisions>,
    pub answers: Vec<Answer>,
    pub key: Option<Key>,
    /// For each question about each save.
    pub limits: Limits,
    judge: OnceLock<Option<Arc<Judge>>>,
    /// The judge of an earlier revision, whose work is taken over if the logic is the same.
    earlier: Mutex<Option<Arc<Judge>>>,
    prepared: OnceLock<()>,
    pasts: Mutex<HashMap<Fingerprint, Arc<Past>>>,
}

/// An old revision, as the desk's scene sees it.
#[derive(Debug)]
pub(super) struct Past {
    pub bridge: Bridge,
    pub name: RevisionName,
    diff: OnceLock<Arc<Diff>>,
    judge: OnceLock<Option<Judge>>,
    prepared: OnceLock<()>,
}

impl Past {
    pub fn diff(&self) -> &Arc<Diff> {
        self.diff.get_or_init(|| self.bridge.diff().into())
    }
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
        Self {
            goals: decisions.goals(&scene),
            scene,
            archive,
            decisions,
            answers: Vec::new(),
            key: None,
            limits: Limits::default(),
            judge: OnceLock::new(),
            earlier: Mutex::default(),
            prepared: OnceLock::new(),
            pasts: Mutex::default(),
        }
    }

    /// Lets this desk take over what the one before it has worked out.
    pub fn follow(&mut self, earlier: &Self) {
        self.earlier = Mutex::new(earlier.judge_if_made().cloned().or_else(|| lock(&earlier.earlier).clone()));
    }

    /// A desk like this one, for a release.
    pub fn for_release(&self, name: &str) -> Option<Self> {
        let release = self.decisions.releases.iter().find(|release| release.name == name)?;
        let desk = Self::new(self.revision(&release.fingerprint)?, self.archive.clone(), self.decisions.clone());
        Some(Self { key: self.key.clone(), limits: self.limits.clone(), ..desk })
    }

    /// `None` for a game that is too large to model.
    pub fn judge(&self) -> Option<&Arc<Judge>> {
        let make = || {
            let mut judge = Judge::new(self.scene.clone(), self.goals.clone()).ok()?;
            let earlier = lock(&self.earlier).clone();
            earlier.map(|earlier| judge.inherit(&earlier));
            Some(Arc::new(judge))
        };
        let judge = self.judge.get_or_init(make).as_ref();
        *lock(&self.earlier) = None;
        judge
    }

    /// Like [`judge`](Self::judge), and never waits.
    pub fn judge_if_made(&self) -> Option<&Arc<Judge>> {
        self.judge.get()?.as_ref()
    }

    pub fn progress(&self, state: &State) -> Progress {
        self.ask(self.judge().map(|judge| &**judge), &self.prepared, state)
    }

    fn ask(&self, judge: Option<&Judge>, prepared: &OnceLock<()>, state: &State) -> Progress {
        let Some(judge) = judge else { return Progress::Undecided };
        prepared
            .get_or_init(|| judge.prepare(&Limits { time: self.limits.time.min(TABLE_TIME), ..self.limits.clone() }));
        judge.progress(state, &self.limits)
    }

    /// The desk's own scene, or any revision that can be found.
    pub fn revision(&self, fingerprint: &str) -> Option<Arc<Scene>> {
        if fingerprint == self.scene.fingerprint().as_str() {
            return Some(self.scene.clone());
        }
        Some(self.archive.find(fingerprint)?.scene)
    }

    /// "release 1.0", or the best name that the revision has.
    pub fn revision_name(&self, fingerprint: &str) -> RevisionName {
        let found = || Some(self.archive.find(fingerprint)?.name);
        let release = self.decisions.release_of(fingerprint).map(|name| RevisionName::Release(name.to_owned()));
        release.or_else(found).unwrap_or_else(|| RevisionName::Unnamed(fingerprint.to_owned()))
    }

    pub(super) fn past(&self, old: &Arc<Scene>) -> Arc<Past> {
        let mut pasts = lock(&self.pasts);
        if let Some(known) = pasts.get(old.fingerprint()) {
            return known.clone();
        }
        let past = Arc::new(Past {
            bridge: self.decisions.bridge(old, &self.scene, &self.answers, &*self.archive),
            name: self.revision_name(old.fingerprint().as_str()),
            diff: OnceLock::new(),
            judge: OnceLock::new(),
            prepared: OnceLock::new(),
        });
        pasts.insert(old.fingerprint().clone(), past.clone());
        past
    }

    pub fn changes_since(&self, old: &Arc<Scene>) -> Arc<Diff> {
        self.past(old).diff().clone()
    }

    /// Calls `look` with the bridge from an old revision to the desk's.
    pub fn with_bridge<T>(&self, old: &Arc<Scene>, look: impl FnOnce(&Bridge) -> T) -> T {
        look(&self.past(old).bridge)
    }

    /// Each of the user's answers that has settled something, with the old revision in which it did.
    pub fn settling_answers(&self) -> Vec<(Arc<Scene>, Answer)> {
        let mut found = Vec::new();
        for past in lock(&self.pasts).values().filter(|_| !self.answers.is_empty()) {
            let unaided = self.decisions.bridge(past.bridge.old(), &self.scene, &[], &*self.archive);
            let is_open = |(thing, now): (Thing, _)| {
                past.bridge.kept(thing) == now && (now.is_none() || unaided.kept(thing) != now)
            };
            let settling =
                self.answers.iter().filter(|answer| answer.things(unaided.old(), &self.scene).is_some_and(is_open));
            found.extend(settling.map(|answer| (unaided.old().clone(), answer.clone())));
        }
        found
    }

    /// An old ending wins if what it became does. One that is gone wins while every ending does.
    pub(super) fn old_judge<'a>(&self, past: &'a Past) -> Option<&'a Judge> {
        let old = past.bridge.old();
        let wins = |&ending: &_| match past.bridge.kept(ending) {
            Some(Thing::Ending(now)) => self.goals.wins(now),
            _ => !self.goals.is_chosen || self.decisions.is_marked_winning(old.id(ending)),
        };
        past.judge.get_or_init(|| Judge::new(old.clone(), Goals::only(old.all().filter(wins))).ok()).as_ref()
    }

    pub fn verdict(&self, reading: &Reading) -> Verdict {
        let (mut problems, mut losses, mut past) = (reading.faults.clone(), Vec::new(), None);
        let mismatch = reading.header.as_ref().and_then(|it| save::mismatch(&it.game_id, &it.fingerprint, &self.scene));
        let (status, state) = match (&reading.content, &mismatch) {
            (Content::Nothing, _) if problems.iter().any(|it| it.code.is_access()) => (Status::Unreadable, None),
            (Content::Nothing, _) => (Status::Invalid, None),
            (_, Some(Problem { code: Code::OtherGame, .. })) => (Status::OtherGame, None),
            (Content::Known(_, state), None) if reading.notice.is_some() => (Status::Migratable, Some(state.clone())),
            (Content::Known(_, state), None) => (Status::Current, Some(state.clone())),
            (Content::Known(old, state), Some(_)) => {
                let past = past.insert(self.past(old));
                let carried = past.bridge.carry(state);
                losses = carried.losses;
                losses
                    .sort_by_key(|loss| (!loss.is_conflict(), if let Cause::Unsure(it) = loss.cause { it } else { 0 }));
                problems.extend(losses.iter().map(|&loss| past.bridge.explain(loss, &past.name)));
                problems.dedup_by(|a, b| a.message == b.message);
                (
                    if losses.iter().any(Loss::is_conflict) { Status::Conflict } else { Status::Migratable },
                    Some(carried.state),
                )
            }
            (Content::Foreign(snapshot), _) => {
                let (status, state) = self.place_by_id(snapshot, &mut problems);
                (status, Some(state))
            }
        };
        let status = if reading.faults.is_empty() || state.is_none() { status } else { Status::Invalid };

        let is_playable = matches!(status, Status::Current | Status::Migratable);
        let progress = state.as_ref().filter(|_| is_playable).map(|state| self.progress(state));
        let mut is_safe = is_playable;
        if let (Some(progress @ (Progress::Stuck | Progress::Undecided)), Some(state)) = (progress, &state) {
            is_safe =
                mismatch.is_none() || past.as_deref().is_some_and(|past| self.is_no_worse(past, reading, progress));
            problems.insert(0, self.trouble(progress, state, is_safe));
        }
        let refusal = mismatch.map(|problem| self.with_release(problem, reading));
        let at = if status == Status::Migratable { usize::from(!is_safe) } else { problems.len() };
        problems.splice(at..at, refusal.into_iter().chain(reading.notice.clone()));
        Verdict { status, progress, problems, state, losses, is_safe }
    }

    /// For a save whose revision is unknown: all that can be done is to go by the ids and the user's answers.
    fn place_by_id(&self, snapshot: &Snapshot, problems: &mut Vec<Problem>) -> (Status, State) {
        let resolved = snapshot.renamed(|kind: Kind, id: &str| {
            let answer = self.answers.iter().find(|answer| answer.kind == kind && answer.old == id)?;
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
    fn is_no_worse(&self, past: &Past, reading: &Reading, progress: Progress) -> bool {
        let was_stuck = |(_, state)| self.ask(self.old_judge(past), &past.prepared, state) == Progress::Stuck;
        !past.diff().changes_logic() || (progress == Progress::Stuck && reading.own().is_some_and(was_stuck))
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
