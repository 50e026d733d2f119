//! The question that was last asked about a step of the chart.

use std::time::Duration;

use crate::engine::chart::{Answer, Question};
use crate::engine::triage::SaveJudge;
use crate::workbench::status::Status;
use crate::workbench::work::{Background, Derived, Shared};

const TIME_PER_QUESTION: Duration = Duration::from_secs(30);

pub struct ChartQuestions {
    answer: Derived<(Shared<SaveJudge>, Question), Answer>,
}

impl ChartQuestions {
    pub(super) fn new(background: &Background) -> Self {
        Self { answer: Derived::new("Couldn't answer that", background) }
    }

    pub fn asked(&self) -> Option<Question> {
        self.answer.inputs().map(|&(_, question)| question)
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answer.get()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.answer.failure()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.answer.is_busy()
    }

    pub(super) fn ask(&mut self, question: Question, judge: &Shared<SaveJudge>) {
        self.answer.ask((judge.clone(), question), |(judge, question), reply| {
            question.answer(judge.history.judge(), &reply.limits(TIME_PER_QUESTION))
        });
    }

    /// An edit takes the question back, since its steps belong to one scene.
    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>) {
        if self.answer.inputs().is_some_and(|(asked_of, _)| asked_of != judge) {
            self.answer.clear();
        }
        self.answer.poll();
    }
}
