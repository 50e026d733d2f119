//! The open revision beside an older one: the latest release, and the one under review.

use std::sync::Arc;
use std::time::Duration;

use super::status::Status;
use super::work::{Background, Derived, Reply, Shared};
use crate::engine::revision::{Answer, Bridge, Diff, Doubt};
use crate::engine::scene::Scene;
use crate::engine::triage::{PatchVerdict, SaveJudge};

const PATCH_TIME: Duration = Duration::from_secs(30);
/// How many of the things that an id may have become are offered.
const MOST_CANDIDATES: usize = 6;

/// For the revision with a fingerprint. `None` if that can't be found.
type Compared = Derived<(Shared<SaveJudge>, String), Option<Comparison>>;

pub struct Comparing {
    latest_release: Compared,
    /// The fingerprint that the user has picked.
    picked: Option<String>,
    /// Only asked while that isn't the latest release's.
    older: Compared,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub old: Arc<Scene>,
    pub name: String,
    pub diff: Arc<Diff>,
    pub questions: Vec<Question>,
    /// `None` while it is being worked out.
    pub verdict: Option<PatchVerdict>,
}

/// A rename that only the user can settle, with each possible answer and its label.
#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    pub answers: Vec<(String, Answer)>,
}

impl Comparing {
    pub(super) fn new(background: &Background) -> Self {
        Self {
            latest_release: Derived::new("Couldn't compare with the latest release", background),
            picked: None,
            older: Derived::new("Couldn't compare with that revision", background),
        }
    }

    /// The changes since the latest release.
    pub fn since_release(&self) -> Option<&Comparison> {
        self.latest_release.get()?.as_ref()
    }

    /// The changes since the revision that the user picked, which is the latest release until they do.
    pub fn under_review(&self) -> Option<&Comparison> {
        if self.older.inputs().is_some() { self.older.get()?.as_ref() } else { self.since_release() }
    }

    pub fn failure(&self) -> Option<&Status> {
        self.older.failure().or(self.latest_release.failure())
    }

    pub fn is_busy(&self) -> bool {
        self.latest_release.is_busy() || self.older.is_busy()
    }

    pub(super) fn review(&mut self, fingerprint: String) {
        self.picked = Some(fingerprint);
    }

    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>) {
        let latest = judge.decisions.releases.last().map(|release| &release.fingerprint);
        let older = self.picked.as_ref().filter(|&picked| Some(picked) != latest);
        for (compared, fingerprint) in [(&mut self.latest_release, latest), (&mut self.older, older)] {
            match fingerprint {
                Some(fingerprint) => compared.ask((judge.clone(), fingerprint.clone()), compare),
                None => compared.clear(),
            }
            compared.poll();
        }
    }
}

fn compare((judge, fingerprint): (Shared<SaveJudge>, String), reply: &Reply<Option<Comparison>>) -> Option<Comparison> {
    let old = judge.revision(&fingerprint)?;
    let questions = judge.with_bridge(&old, |bridge| bridge.doubts().iter().map(|it| question(bridge, it)).collect());
    let mut comparison = Comparison {
        name: judge.history.name_of(&fingerprint).to_string(),
        diff: judge.changes_since(&old),
        old,
        questions,
        verdict: None,
    };
    reply.so_far(Some(comparison.clone()));
    comparison.verdict = Some(judge.patch_verdict(&comparison.old, &reply.limits(PATCH_TIME)));
    Some(comparison)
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
