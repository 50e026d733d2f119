//! The puzzle chart of the open revision. It is only worked out while it is on show, or to be exported.

mod marks;
mod questions;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(super) use marks::Players;
pub use marks::{ChartMarks, Whose};

use super::outcome::{Outbox, Outcome};
use super::proving::{Proved, Proving};
use super::status::{Status, Tone};
use super::work::{Background, Derived, Memo, Shared};
use crate::engine::chart::{Chart, Folds, Picture, Question};
use crate::engine::proof::Premises;
use crate::engine::triage::SaveJudge;
use crate::jobs::{chart, export};
use marks::Marking;
use questions::ChartQuestions;

const CHART_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq)]
pub enum ChartCommand {
    /// Says whether the chart is on show.
    Show(bool),
    Fold(Folds),
    /// Shows how far somebody has come.
    Follow(Whose),
    Ask(Question),
    Export(PathBuf),
}

pub struct Charting {
    pub marks: Marking,
    pub questions: ChartQuestions,
    is_shown: bool,
    premises: Memo<Option<Shared<Proved>>, Arc<Premises>>,
    chart: Derived<(Shared<SaveJudge>, Arc<Premises>), Arc<Chart>>,
    /// The next one goes on from it if the logic is the same.
    last_chart: Option<Arc<Chart>>,
    /// `None` until the user folds or unfolds something.
    folds: Option<Folds>,
    drawing: Derived<(Shared<Chart>, Option<Folds>), Shared<Picture>>,
    /// The next one keeps its boxes in place.
    last_picture: Option<Shared<Picture>>,
    /// Whether that is of the open scene. It is then on show until the next one is laid out.
    is_picture_current: bool,
    /// Where the chart is to go once it is worked out.
    exports: Vec<PathBuf>,
}

impl Charting {
    pub(super) fn new(background: &Background) -> Self {
        Self {
            marks: Marking::new(background),
            questions: ChartQuestions::new(background),
            is_shown: false,
            premises: Memo::default(),
            chart: Derived::new("Couldn't work out the puzzle chart", background),
            last_chart: None,
            folds: None,
            drawing: Derived::new("Couldn't draw the puzzle chart", background),
            last_picture: None,
            is_picture_current: false,
            exports: Vec::new(),
        }
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// As much as is known about the open scene.
    pub fn picture(&self) -> Option<&Shared<Picture>> {
        if self.is_picture_current { self.last_picture.as_ref() } else { None }
    }

    /// Whether more may yet be proved.
    pub fn is_refining(&self) -> bool {
        self.chart.is_busy() || self.drawing.is_busy()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.chart.failure().or(self.drawing.failure())
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_refining() || self.marks.is_busy() || self.questions.is_busy() || !self.exports.is_empty()
    }

    pub(super) fn apply(&mut self, command: ChartCommand, judge: &Shared<SaveJudge>, out: &mut Outbox) {
        match command {
            ChartCommand::Show(is_shown) => self.is_shown = is_shown,
            ChartCommand::Fold(folds) => self.folds = Some(folds),
            ChartCommand::Follow(whose) => self.marks.follow(whose),
            ChartCommand::Ask(question) => self.questions.ask(question, judge),
            ChartCommand::Export(to) => {
                out.say(Tone::Plain, "Working out the puzzle chart, to export it…");
                self.exports.push(to);
            }
        }
    }

    pub(super) fn update(
        &mut self,
        judge: &Shared<SaveJudge>,
        proving: &Proving,
        players: &Players<'_>,
        out: &mut Outbox,
    ) {
        self.questions.update(judge);
        if self.chart.inputs().is_some_and(|(charted, _)| charted != judge) {
            self.chart.clear();
            self.drawing.clear();
        }
        let is_of_this_game = |chart: &Chart| {
            Arc::ptr_eq(&chart.scene, &judge.scene)
                && judge.goals.are_known()
                && &chart.goals == judge.history.judge().goals()
        };
        if judge.goals.are_known() && (self.is_shown || !self.exports.is_empty()) {
            self.ask_for_chart(judge, proving.proved());
        }
        if let Some(chart) = self.chart.poll() {
            self.last_chart = Some(chart.clone());
        }
        if let Some(picture) = self.drawing.poll() {
            self.last_picture = Some(picture.clone());
        }
        if self.is_shown {
            self.ask_for_picture();
        }
        self.is_picture_current = self.last_picture.as_ref().is_some_and(|picture| is_of_this_game(&picture.chart));
        let shown = if self.is_shown { self.picture().map(|picture| picture.chart.clone()) } else { None };
        self.marks.update(shown, players);
        // Whoever sees the chart gets it as far as it has come. Otherwise it waits, also for the points of no return.
        let is_seen = self.picture().is_some() && self.is_shown && self.chart.get().is_some();
        if is_seen || (!self.chart.is_busy() && !proving.is_busy()) {
            self.export(out);
        }
    }

    fn ask_for_chart(&mut self, judge: &Shared<SaveJudge>, proved: Option<&Shared<Proved>>) {
        let read = || Arc::new(proved.map(|proved| Premises::of(&proved.report)).unwrap_or_default());
        let premises = self.premises.get(proved.cloned(), read).clone();
        let earlier = self.last_chart.clone();
        self.chart.ask((judge.clone(), premises), move |(judge, premises), reply| {
            let on_progress = |so_far: Chart| reply.so_far(Arc::new(so_far));
            let limits = reply.limits(CHART_TIME);
            Arc::new(chart::chart(judge.history.judge(), &premises, earlier.as_deref(), &limits, &on_progress))
        });
    }

    fn ask_for_picture(&mut self) {
        let Some(chart) = self.chart.get().cloned() else { return };
        // A chart that is refined faster than it is laid out would otherwise never be seen.
        if self.drawing.is_busy() && self.drawing.inputs().is_some_and(|(_, folds)| *folds == self.folds) {
            return;
        }
        let earlier = self.last_picture.clone();
        self.drawing.ask((chart.clone().into(), self.folds.clone()), move |(_, folds), _| {
            let folds = folds.unwrap_or_else(|| Folds::at_first(&chart));
            Shared::new(Picture::of(chart, folds, earlier.as_deref()))
        });
    }

    fn export(&mut self, out: &mut Outbox) {
        for to in self.exports.drain(..) {
            let Some(chart) = self.chart.get().cloned() else {
                let unmarked = Status::new(Tone::Warning, "Nothing was exported. Mark the endings first.");
                out.report(self.chart.failure().cloned().unwrap_or(unmarked));
                continue;
            };
            let exported = format!("Exported to {}.", to.display());
            let status = match chart.caveat() {
                None => Status::new(Tone::Good, exported),
                Some(_) => Status::new(Tone::Warning, format!("{exported} The chart is incomplete, and says so.")),
            };
            out.run("Couldn't export", move || {
                export::chart(chart, &to)?;
                Ok(Outcome::Wrote(status, None))
            });
        }
    }
}
