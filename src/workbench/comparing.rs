//! The open revision beside an older one: the latest release, and the one under review.

use std::sync::Arc;

use super::status::Status;
use super::work::{Background, Derived, Shared};
use crate::engine::decisions::{Decisions, Release};
use crate::engine::revision::{Answer, Bridge, Diff, Doubt, Id, settles};
use crate::engine::scene::Scene;
use crate::engine::triage::SaveJudge;
use crate::engine::upgrade::Patch;
use crate::jobs::rules;

/// How many of the things that an id may have become are offered.
const MOST_CANDIDATES: usize = 6;

pub struct Comparing {
    latest_release: Compared,
    /// The fingerprint that the user has picked.
    picked: Option<String>,
    /// Only asked while that isn't the latest release's.
    older: Compared,
}

struct Compared {
    /// For the revision with a fingerprint. `None` if that can't be found.
    comparison: Derived<(Shared<SaveJudge>, String), Option<Comparison>>,
    /// It stays on show while the same two revisions are compared again, as after a change to a rule.
    last: Option<Comparison>,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub old: Arc<Scene>,
    /// The open scene, which the new things of `diff` belong to.
    pub new: Arc<Scene>,
    pub name: String,
    pub diff: Arc<Diff>,
    pub questions: Vec<Question>,
    /// What its upgrade rules are for: the step to the next release, or else to the open scene.
    pub patch: Arc<Patch>,
    /// Against changing those rules.
    pub warning: Option<String>,
}

/// A rename that only the user can settle, with each possible answer and its label.
#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    pub answers: Vec<(String, Answer)>,
}

impl Comparing {
    pub(super) fn new(background: &Background) -> Self {
        let compared = |what| Compared { comparison: Derived::new(what, background), last: None };
        Self {
            latest_release: compared("Couldn't compare with the latest release"),
            picked: None,
            older: compared("Couldn't compare with that revision"),
        }
    }

    /// The changes since the latest release.
    pub fn since_release(&self) -> Option<&Comparison> {
        self.latest_release.last.as_ref()
    }

    /// The fingerprint of the revision that the user picked, which is the latest release until they do.
    pub fn picked<'a>(&'a self, decisions: &'a Decisions) -> Option<&'a str> {
        self.picked.as_deref().or(decisions.releases.last().map(|release| release.fingerprint.as_str()))
    }

    /// That revision, if it is a release.
    pub fn release<'a>(&self, decisions: &'a Decisions) -> Option<&'a Release> {
        let picked = self.picked(decisions)?;
        decisions.releases.iter().rfind(|release| release.fingerprint == picked)
    }

    /// The changes since that revision.
    pub fn under_review(&self) -> Option<&Comparison> {
        if self.older.comparison.inputs().is_some() { self.older.last.as_ref() } else { self.since_release() }
    }

    pub fn failure(&self) -> Option<&Status> {
        self.older.comparison.failure().or(self.latest_release.comparison.failure())
    }

    pub fn is_busy(&self) -> bool {
        self.latest_release.comparison.is_busy() || self.older.comparison.is_busy()
    }

    pub(super) fn review(&mut self, fingerprint: String) {
        self.picked = Some(fingerprint);
    }

    pub(super) fn review_latest_release(&mut self) {
        self.picked = None;
    }

    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>) {
        let latest = judge.decisions.releases.last().map(|release| &release.fingerprint);
        self.latest_release.update(judge, latest);
        self.older.update(judge, self.picked.as_ref().filter(|&picked| Some(picked) != latest));
    }
}

impl Compared {
    fn update(&mut self, judge: &Shared<SaveJudge>, fingerprint: Option<&String>) {
        let Some(fingerprint) = fingerprint else {
            self.last = None;
            return self.comparison.clear();
        };
        self.last.take_if(|last| {
            last.old.fingerprint().as_str() != fingerprint || last.new.fingerprint() != judge.scene.fingerprint()
        });
        self.comparison.ask((judge.clone(), fingerprint.clone()), |(judge, old), _| compare(&judge, &old));
        if let Some(comparison) = self.comparison.poll() {
            self.last.clone_from(comparison);
        }
    }
}

fn compare(judge: &SaveJudge, fingerprint: &str) -> Option<Comparison> {
    let history = &judge.history;
    let old = history.revision(fingerprint)?;
    let direct = history.comparison(&old);
    let patch = history.leaving(&old);
    let mut questions = Vec::new();
    // An upgrade rule, of this release or of a later one, deals with a question as an answer would.
    if !history.upgrade(&old).questions().is_empty() {
        let is_open = |doubt: &&Doubt| !patch.written.iter().any(|rule| settles(rule, &Id::of(&old, doubt.thing)));
        questions.extend(direct.bridge.doubts().iter().filter(is_open).map(|doubt| question(&direct.bridge, doubt)));
    }
    Some(Comparison {
        new: judge.scene.clone(),
        name: history.name_of(fingerprint).to_string(),
        diff: direct.diff().clone(),
        questions,
        patch,
        warning: rules::warning_for_old_rules(history, &old),
        old,
    })
}

fn question(bridge: &Bridge, doubt: &Doubt) -> Question {
    let answer =
        |new: Option<String>| Answer { kind: doubt.thing.kind(), old: bridge.old().whole_id(doubt.thing), new };
    let mut answers = Vec::new();
    for &candidate in doubt.candidates.iter().take(MOST_CANDIDATES) {
        let id = bridge.newer().whole_id(candidate);
        answers.push((format!("It became {id}"), answer(Some(id))));
    }
    answers.push(("It was removed".to_owned(), answer(None)));
    Question { text: bridge.question(doubt).message, answers }
}
