//! One save in depth. Each answer is shown as it arrives.

use std::path::PathBuf;
use std::time::Duration;

use super::outcome::{Outbox, Outcome};
use super::saves::{SaveTable, Selected};
use super::status::{Status, Tone};
use super::watch::Place;
use super::work::{Background, Derived, Reply, Shared};
use crate::engine::game::State;
use crate::engine::problem::Problem;
use crate::engine::triage::ticket::{Choices, Ticket};
use crate::engine::triage::{Headline, Reading, SaveJudge, Verdict};
use crate::jobs::inspect::player::{self, Runs};
use crate::jobs::inspect::{self, repair};
use crate::store::sources::Source;

const TIME_PER_QUESTION: Duration = Duration::from_secs(20);

pub struct Inspecting {
    selected: Option<Selected>,
    inspection: Derived<Inputs, Inspection>,
}

#[derive(Clone, PartialEq)]
struct Inputs {
    open: Shared<SaveJudge>,
    selected: Selected,
    /// What the table has read of a watched file, which differs once the file has changed.
    watched: Option<Shared<Reading>>,
}

#[derive(Clone, Debug)]
pub struct Inspection {
    pub ticket: Ticket,
    /// The release that the player runs, or `None` for the open scene.
    pub release: Option<String>,
    /// Set when that release's scene can't be had. The ticket is then for the open scene, and nothing may be sent.
    pub missing_release: Option<Problem>,
    /// Whether the save would load in the open scene, if the ticket is for another revision.
    pub in_open_scene: Option<Headline>,
    /// The save as it loads in the open scene, if it does.
    pub state_in_open_scene: Option<State>,
    judge: Shared<SaveJudge>,
}

impl Inspecting {
    pub(super) fn new(background: &Background) -> Self {
        Self { selected: None, inspection: Derived::new("Couldn't inspect the save", background) }
    }

    pub fn selected(&self) -> Option<&Selected> {
        self.selected.as_ref()
    }

    pub fn source(&self) -> Option<&Shared<Source>> {
        self.selected().map(|selected| &selected.source)
    }

    pub fn inspection(&self) -> Option<&Inspection> {
        self.inspection.get()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.inspection.failure()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.inspection.is_busy()
    }

    pub(super) fn inspect(&mut self, selected: Selected) {
        self.inspection.clear();
        self.selected = Some(selected);
    }

    pub(super) fn close(&mut self) {
        self.inspection.clear();
        self.selected = None;
    }

    pub(super) fn set_player_runs(&mut self, runs: Runs) {
        if let Some(selected) = &mut self.selected {
            selected.runs = runs;
        }
    }

    pub(super) fn update(&mut self, open: &Shared<SaveJudge>, table: &SaveTable) {
        let Some(selected) = self.selected.clone() else { return };
        let row = table.row(&selected.source.path);
        let was_watched = self.inspection.inputs().is_some_and(|inputs| inputs.watched.is_some());
        if was_watched && row.is_none() {
            return self.close();
        }
        let watched = row.filter(|row| row.place != Place::Opened).map(|row| row.reading.clone());
        self.inspection.ask(Inputs { open: open.clone(), selected, watched }, work_out);
        self.inspection.poll();
    }

    /// Writes the chosen repair to a file that is new, or that the user has agreed to replace.
    pub(super) fn save_fixed(&self, choices: Choices, path: PathBuf, out: &mut Outbox) {
        let Some(found) = self.inspection().filter(|found| found.ticket.repairs.is_some()).cloned() else {
            let warning = "Nothing was saved: the save or the scene changed meanwhile. Choose the fix again.";
            return out.say(Tone::Warning, warning);
        };
        out.run("Couldn't save the fixed copy", move || {
            repair::write_fixed_copy(&found.judge, &found.ticket, choices, &path, true).map_err(|why| why.problem())?;
            Ok(Outcome::wrote(format!("Saved the fixed copy as {}.", path.display())))
        });
    }
}

fn work_out(Inputs { open, selected, .. }: Inputs, reply: &Reply<Inspection>) -> Inspection {
    let Selected { source, runs, .. } = selected;
    let reading = Reading::of(&open, source.read().as_deref());
    let release = player::release(&open, &runs, &source, &reading);
    let mut missing_release = None;
    let mut in_open_scene = None;
    let mut state_in_open_scene = None;
    let judge = match player::judge(&open, release.as_deref()) {
        Ok(Some(judge)) => {
            let verdict = Verdict::of(&open, &reading, &open.limits);
            in_open_scene = verdict.state.is_some().then(|| Headline::of(&verdict));
            state_in_open_scene = verdict.state;
            Shared::new(judge)
        }
        Ok(None) => open.clone(),
        Err(problem) => {
            missing_release = Some(problem);
            open.clone()
        }
    };
    let inspection = |ticket: Ticket| Inspection {
        state_in_open_scene: if judge == open {
            ticket.subject().verdict.state.clone()
        } else {
            state_in_open_scene.clone()
        },
        ticket,
        release: release.clone(),
        missing_release: missing_release.clone(),
        in_open_scene,
        judge: judge.clone(),
    };
    let limits = reply.limits(TIME_PER_QUESTION);
    inspection(inspect::inspect(&judge, &source, &limits, |so_far| reply.so_far(inspection(so_far.clone()))))
}
