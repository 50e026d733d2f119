//! Proves a whole game, or answers one question about it, by scheduling the techniques.

mod content;
mod dead_ends;
mod endings;
mod findings;
mod mapping;
mod plan;
mod prover;
mod solve;
#[cfg(test)]
mod tests;
mod winning;

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use findings::{Evidence, Findings};
pub use prover::Aim;
pub use solve::{is_solvable, short_path, shrink, solve};
pub use winning::Winning;

use super::Judge;
use super::limits::{Budget, Limits, Stop};
use crate::engine::sync::Cancel;
use prover::Prover;

/// A proof that takes no longer than this reports no progress.
const QUICK: Duration = Duration::from_millis(100);

/// What is known about a whole game. [`Proof::report`] puts it in the scene's terms.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) judge: Arc<Judge>,
    pub(super) findings: Arc<Findings>,
    /// Those that it was made under. Its report has them too.
    pub(super) limits: Limits,
}

impl Proof {
    pub fn judge(&self) -> &Arc<Judge> {
        &self.judge
    }

    /// How many steps are still open, and how many points of no return have been found.
    pub fn tally(&self) -> (usize, usize) {
        (self.findings.open_steps().count(), self.findings.traps.len())
    }

    /// Whether more time could add to it.
    pub fn can_go_on(&self) -> bool {
        !self.findings.is_settled() && matches!(self.findings.stop, None | Some(Stop::Time | Stop::Cancelled))
    }

    /// Like [`Judge::prove`], starting from what is known here.
    #[must_use]
    pub fn go_on(&self, limits: &Limits, on_progress: &(dyn Fn(Proof) + Sync)) -> Self {
        self.judge.prove_from(Some(&self.findings), limits, on_progress)
    }

    /// The same proof for a later revision, if its judge could [inherit](Judge::inherit) from this one's.
    pub fn carry_over(&self, judge: &Arc<Judge>) -> Option<Self> {
        if !judge.is_heir_of(&self.judge) {
            return None;
        }
        // The edit that made the later revision has cancelled the work on this one.
        let limits = Limits { cancel: Cancel::default(), ..self.limits.clone() };
        Some(Self { judge: judge.clone(), findings: self.findings.clone(), limits })
    }
}

impl Judge {
    /// Finds the dead ends and the unreachable content, or proves that there are none.
    ///
    /// `on_progress` gets what is known so far, from time to time and from any thread, unless the proof is quick.
    pub fn prove(self: &Arc<Self>, limits: &Limits, on_progress: &(dyn Fn(Proof) + Sync)) -> Proof {
        self.prove_from(None, limits, on_progress)
    }

    fn prove_from(
        self: &Arc<Self>,
        known: Option<&Findings>,
        limits: &Limits,
        on_progress: &(dyn Fn(Proof) + Sync),
    ) -> Proof {
        let prover = Prover::new(self, Aim::Everything, &Budget::start_on_all_threads(limits));
        if let Some(known) = known {
            prover.board().findings = Findings { stop: None, ..known.clone() };
        }
        let proof_of = |findings: Arc<Findings>| Proof { judge: self.clone(), findings, limits: limits.clone() };
        let last_reported = Mutex::new(Arc::default());
        let report_news = || {
            // Where another thread is reporting, the next turn's report will do.
            let Ok(mut last) = last_reported.try_lock() else { return };
            if prover.budget.elapsed() > QUICK && prover.budget.is_left() {
                let findings = Arc::new(prover.board().findings.clone());
                if findings != *last && !findings.is_settled() {
                    *last = findings.clone();
                    on_progress(proof_of(findings));
                }
            }
        };
        let outcome = prover.run(&report_news);
        let mut findings = prover.board().findings.clone();
        if outcome == Err(Stop::Bug) || !findings.is_settled() {
            findings.stop = Some(outcome.and(prover.budget.check(0)).err().unwrap_or(Stop::Memory));
        }
        proof_of(Arc::new(findings))
    }

    /// A proof that stops once it has what it aims for.
    pub(super) fn prove_only(&self, aim: Aim, budget: &Budget) -> Findings {
        let prover = Prover::new(self, aim, budget);
        prover.run(&|| ()).ok();
        prover.board().findings.clone()
    }
}
