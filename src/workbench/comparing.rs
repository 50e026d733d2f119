//! The open revision beside an older one: the latest release, and the one under review.

use std::sync::Arc;
use std::time::Duration;

use super::OpenGame;
use super::open_game::limits;
use crate::engine::revision::{Answer, Bridge, Diff, Doubt};
use crate::engine::scene::Scene;
use crate::engine::triage::{PatchVerdict, SaveJudge};
use crate::store::background::Wake;
use crate::workbench::latest::Latest;

const PATCH_TIME: Duration = Duration::from_secs(30);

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

struct Side {
    comparison: Option<Comparison>,
    asking: Latest<Comparison>,
}

pub(super) struct Comparing {
    release: Side,
    review: Side,
    /// The fingerprint under review.
    pub reviewed: Option<String>,
}

impl Question {
    fn of(bridge: &Bridge, doubt: &Doubt) -> Self {
        let answer =
            |new: Option<String>| Answer { kind: doubt.thing.kind(), old: bridge.old().whole_id(doubt.thing), new };
        let became = doubt
            .candidates
            .iter()
            .take(6)
            .map(|&it| bridge.newer().whole_id(it))
            .map(|id| (format!("It became {id}"), answer(Some(id))));
        Self {
            text: bridge.question(doubt).message,
            answers: became.chain([("It was removed".to_owned(), answer(None))]).collect(),
        }
    }
}

impl Side {
    fn ask(&mut self, desk: Arc<SaveJudge>, fingerprint: Option<String>) {
        self.comparison = None;
        let Some(fingerprint) = fingerprint else { return self.asking.stop() };
        self.asking.start(move |reply| {
            let Some(old) = desk.revision(&fingerprint) else { return };
            let questions = desk
                .with_bridge(&old, |bridge| bridge.doubts().iter().map(|doubt| Question::of(bridge, doubt)).collect());
            let found = Comparison {
                name: desk.revision_name(&fingerprint).to_string(),
                diff: desk.changes_since(&old),
                old,
                questions,
                verdict: None,
            };
            reply.send(found.clone());
            reply.send(Comparison {
                verdict: Some(desk.patch_verdict(&found.old, &limits(PATCH_TIME, &reply.cancel))),
                ..found
            });
        });
    }
}

impl Comparing {
    pub fn new(wake: &Wake) -> Self {
        let [release, review] =
            ["release", "review"].map(|name| Side { comparison: None, asking: Latest::new(name, wake) });
        Self { release, review, reviewed: None }
    }

    pub fn poll(&mut self) {
        for side in [&mut self.release, &mut self.review] {
            while let Some(comparison) = side.asking.take() {
                side.comparison = Some(comparison);
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        self.release.asking.is_busy() || self.review.asking.is_busy()
    }
}

impl OpenGame {
    /// The changes since the latest release.
    pub fn since_release(&self) -> Option<&Comparison> {
        self.comparing.release.comparison.as_ref()
    }

    /// The changes since the revision that the user picked, which is the latest release until they do.
    pub fn under_review(&self) -> Option<&Comparison> {
        if self.reviews_an_older_one() { self.comparing.review.comparison.as_ref() } else { self.since_release() }
    }

    pub fn is_comparing(&self) -> bool {
        self.comparing.is_busy()
    }

    fn latest_release(&self) -> Option<String> {
        self.decisions().releases.last().map(|release| release.fingerprint.clone())
    }

    fn reviews_an_older_one(&self) -> bool {
        self.comparing.reviewed.is_some() && self.comparing.reviewed != self.latest_release()
    }

    pub(super) fn compare(&mut self) {
        let (Some(desk), release) = (self.desk.clone(), self.latest_release()) else { return };
        self.comparing.release.ask(desk, release);
        self.review(self.comparing.reviewed.clone());
    }

    pub(super) fn review(&mut self, fingerprint: Option<String>) {
        self.comparing.reviewed = fingerprint;
        let (Some(desk), wanted) =
            (self.desk.clone(), self.comparing.reviewed.clone().filter(|_| self.reviews_an_older_one()))
        else {
            return;
        };
        self.comparing.review.ask(desk, wanted);
    }
}
