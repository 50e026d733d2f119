//! The proof of the open revision.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::status::Status;
use super::work::{Background, Derived, Reply, Shared};
use crate::engine::proof::{Finding, Proof, Report};
use crate::engine::scene::{Kind, Scene};
use crate::engine::triage::SaveJudge;
use crate::jobs::prove::{self, Conclusion};

/// After this long, whatever waits for the proof gets what is known. The rest is worked on while the window is in view.
pub(super) const FIRST_TIME: Duration = Duration::from_secs(20);
const A_YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

pub struct Proving {
    proof: Derived<Shared<SaveJudge>, Shared<Proved>>,
    /// Goes on from a proof that its time cut short.
    rest: Derived<Shared<SaveJudge>, Shared<Proved>>,
    /// The furthest that the open revision's proof has got since its first go.
    further: Option<Shared<Proved>>,
    /// The last proof that had its first go. The next one reuses it if the logic is the same, and tells what is new.
    last_finished: Option<Shared<Proved>>,
    pub(super) first_time: Duration,
    pub(super) is_in_view: bool,
}

/// What is known so far about the open revision.
pub struct Proved {
    pub report: Report,
    /// What the last edit that changed the findings brought.
    pub new: HashSet<Finding>,
    /// How many findings would fail `prove`.
    pub open: usize,
    pub conclusion: Conclusion,
    pub is_running: bool,
    proof: Option<Proof>,
    findings: Arc<HashSet<FindingId>>,
    /// The findings from before that edit.
    earlier_findings: Arc<HashSet<FindingId>>,
}

/// A finding by id, so that it can be compared across revisions.
#[derive(PartialEq, Eq, Hash)]
struct FindingId {
    is_dead_end: bool,
    kind: Kind,
    id: String,
}

impl FindingId {
    fn of(scene: &Scene, finding: Finding) -> Self {
        let thing = finding.thing();
        Self { is_dead_end: matches!(finding, Finding::DeadEnd(_)), kind: thing.kind(), id: scene.whole_id(thing) }
    }
}

impl Proving {
    pub(super) fn new(background: &Background) -> Self {
        const FAILURE: &str = "Couldn't prove the game";
        Self {
            proof: Derived::new(FAILURE, background),
            rest: Derived::new(FAILURE, background),
            further: None,
            last_finished: None,
            first_time: FIRST_TIME,
            is_in_view: true,
        }
    }

    /// `None` until the proof of the open revision has something to say.
    pub fn proved(&self) -> Option<&Shared<Proved>> {
        self.further.as_ref().or(self.proof.get())
    }

    pub fn failure(&self) -> Option<&Status> {
        self.proof.failure()
    }

    /// Only during the first go, so that nothing waits for ever.
    pub fn is_busy(&self) -> bool {
        self.proof.is_busy()
    }

    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>) {
        if self.proof.inputs() != Some(judge) {
            self.further = None;
            self.rest.clear();
        }
        if !judge.goals.are_known() {
            return self.proof.clear();
        }
        let last = self.last_finished.clone();
        let time = self.first_time;
        self.proof.ask(judge.clone(), move |judge, reply| Shared::new(prove(&judge, last.as_deref(), time, reply)));
        if let Some(proved) = self.proof.poll()
            && !proved.is_running
        {
            self.last_finished = Some(proved.clone());
        }
        self.update_rest(judge);
    }

    fn update_rest(&mut self, judge: &Shared<SaveJudge>) {
        if let Some(proved) = self.rest.poll() {
            self.further = Some(proved.clone());
            self.last_finished = Some(proved.clone());
        }
        let so_far = self.proved().cloned();
        if !self.is_in_view || self.proof.is_busy() {
            self.rest.clear();
        } else if let Some(so_far) = so_far
            && let Some(proof) = so_far.proof.clone().filter(Proof::can_go_on)
        {
            self.rest.ask(judge.clone(), move |judge, reply| Shared::new(go_on(&judge, &so_far, &proof, reply)));
        }
    }
}

fn prove(judge: &SaveJudge, last: Option<&Proved>, time: Duration, reply: &Reply<Shared<Proved>>) -> Proved {
    let limits = reply.limits(time);
    let earlier = last.and_then(|last| last.proof.as_ref());
    let finished = prove::prove(&judge.history, earlier, &limits, &|so_far| show(so_far, judge, last, reply));
    let is_same_logic = finished.is_taken_over;
    let mut proved = Proved::of(finished, judge, last);
    if is_same_logic && let Some(last) = last {
        proved.keep_news_of(last, &judge.scene);
    }
    proved
}

/// What it finds late is no news of the last edit, so it is compared with nothing.
fn go_on(judge: &SaveJudge, so_far: &Proved, proof: &Proof, reply: &Reply<Shared<Proved>>) -> Proved {
    let with_old_news = |proved: prove::Proved, is_running: bool| {
        let mut proved = Proved { is_running, ..Proved::of(proved, judge, None) };
        proved.keep_news_of(so_far, &judge.scene);
        proved
    };
    let show_progress = |proof: Proof| {
        let proved = prove::Proved::of(proof, &judge.decisions, &reply.limits(FIRST_TIME));
        reply.so_far(Shared::new(with_old_news(proved, true)));
    };
    with_old_news(prove::go_on(&judge.history, proof, &reply.limits(A_YEAR), &show_progress), false)
}

fn show(so_far: Proof, judge: &SaveJudge, last: Option<&Proved>, reply: &Reply<Shared<Proved>>) {
    let so_far = prove::Proved::of(so_far, &judge.decisions, &reply.limits(FIRST_TIME));
    reply.so_far(Shared::new(Proved { is_running: true, ..Proved::of(so_far, judge, last) }));
}

impl Proved {
    /// With the same logic the findings are the same, even where a rename has changed their ids.
    fn keep_news_of(&mut self, last: &Self, scene: &Scene) {
        self.new.clone_from(&last.new);
        let earlier = self.report.findings().filter(|finding| !self.new.contains(finding));
        self.earlier_findings = Arc::new(earlier.map(|finding| FindingId::of(scene, finding)).collect());
    }

    fn of(proved: prove::Proved, judge: &SaveJudge, last: Option<&Self>) -> Self {
        let conclusion = proved.conclusion();
        let prove::Proved { report, open_findings, proof, .. } = proved;
        let id = |finding| FindingId::of(&judge.scene, finding);
        let findings: Arc<HashSet<FindingId>> = Arc::new(report.findings().map(id).collect());
        let earlier_findings = match last {
            None => findings.clone(),
            // An edit that leaves the findings as they were leaves the new ones new.
            Some(last) if last.findings == findings => last.earlier_findings.clone(),
            Some(last) => last.findings.clone(),
        };
        Self {
            new: report.findings().filter(|&finding| !earlier_findings.contains(&id(finding))).collect(),
            open: open_findings,
            conclusion,
            report,
            is_running: false,
            proof,
            findings,
            earlier_findings,
        }
    }
}
