//! How far somebody has come, for each step of the chart.

use std::sync::Arc;

use crate::engine::chart::Chart;
use crate::engine::game::State;
use crate::engine::playtest::Run;
use crate::engine::proof::Standing;
use crate::engine::scene::Step;
use crate::jobs::chart;
use crate::jobs::playtests::Playtests;
use crate::workbench::work::{Background, Derived, Memo, Shared};

/// Whose progress the chart shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Whose {
    Nobody,
    /// The game being played, once it has begun.
    #[default]
    Game,
    /// The save in the inspector.
    Save,
    /// One stall of the tester with this name.
    Stall {
        tester: String,
        moment: usize,
    },
    AllStalls,
}

#[derive(Debug)]
pub enum ChartMarks {
    Standings(Vec<Standing>),
    /// In how many stalls each step was open.
    Stalls(Vec<usize>),
    /// There is no such game, save or recording, or it doesn't play in the open scene.
    Missing,
}

/// Everybody whose progress can be shown.
pub struct Players<'a> {
    pub run: &'a Run,
    /// The inspected save, as it loads in the open scene.
    pub save: Option<&'a State>,
    pub playtests: Option<&'a Shared<Playtests>>,
}

#[derive(Clone, PartialEq)]
enum Source {
    Game(Shared<(State, Vec<Step>)>),
    Save(State),
    Stall(Shared<Playtests>, usize, usize),
    AllStalls(Shared<Playtests>),
    Missing,
}

pub struct Marking {
    whose: Whose,
    /// The state of the game being played, and the steps that led there.
    game: Memo<u64, Shared<(State, Vec<Step>)>>,
    marks: Derived<(Shared<Chart>, Source), Shared<ChartMarks>>,
}

impl Marking {
    pub(super) fn new(background: &Background) -> Self {
        let marks = Derived::new("Couldn't tell what is done and what is open", background);
        Self { whose: Whose::default(), game: Memo::default(), marks }
    }

    pub fn whose(&self) -> &Whose {
        &self.whose
    }

    /// For the chart that is on show. `None` while they are being worked out.
    pub fn get(&self) -> Option<&Shared<ChartMarks>> {
        self.marks.get()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.marks.is_busy()
    }

    pub(super) fn follow(&mut self, whose: Whose) {
        self.whose = whose;
    }

    pub(super) fn update(&mut self, chart: Option<Arc<Chart>>, players: &Players<'_>) {
        let Some(chart) = chart else { return self.marks.clear() };
        let source = self.source(players).unwrap_or(Source::Missing);
        self.marks.ask((chart.into(), source), |(chart, source), reply| {
            Shared::new(marks(&chart, source, &|| reply.is_cancelled()))
        });
        self.marks.poll();
    }

    fn source(&mut self, &Players { run, save, playtests }: &Players<'_>) -> Option<Source> {
        Some(match &self.whose {
            Whose::Nobody => return None,
            Whose::Game => {
                let read = || {
                    let (_, played) = run.stretch();
                    Shared::new((run.state().clone(), played))
                };
                Source::Game(self.game.get(run.version(), read).clone())
            }
            Whose::Save => Source::Save(save?.clone()),
            Whose::Stall { tester, moment } => {
                let tester = playtests?.summary.testers.iter().position(|other| other.name == *tester)?;
                Source::Stall(playtests?.clone(), tester, *moment)
            }
            Whose::AllStalls => Source::AllStalls(playtests?.clone()),
        })
    }
}

fn marks(chart: &Chart, source: Source, is_cancelled: &dyn Fn() -> bool) -> ChartMarks {
    match source {
        Source::Game(game) => match &*game {
            (state, played) if played.is_empty() && *state == State::new(&chart.scene) => ChartMarks::Missing,
            (state, played) => ChartMarks::Standings(chart.found.standings(state, played)),
        },
        Source::Save(state) => ChartMarks::Standings(chart.found.standings(&state, &[])),
        Source::Stall(playtests, tester, moment) => {
            let standings = chart::standings_of_tester(chart, &playtests.summary.testers[tester], moment);
            standings.map_or(ChartMarks::Missing, ChartMarks::Standings)
        }
        Source::AllStalls(playtests) => {
            ChartMarks::Stalls(chart::stalls_at_steps(chart, &playtests.summary, is_cancelled))
        }
        Source::Missing => ChartMarks::Missing,
    }
}
