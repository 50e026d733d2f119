//! Saving and loading, through the queue.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::migrating::Undoable;
use super::{Focus, OpenGame, PlayCommand, Tone};
use crate::engine::game::State;
use crate::engine::playtest::{RestoreKind, script};
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::proof::{Limits, Progress, Route};
use crate::engine::save::{self, seal};
use crate::engine::scene::Scene;
use crate::engine::triage::{SaveJudge, Status};
use crate::store::background::Wake;
use crate::store::disk::file_name;
use crate::store::project::Home;
use crate::store::slots::{self, Event, Extras, Job, Opened, Queue, Store};
use crate::store::sources::Source;

/// An autosave only needs to know roughly, and the next write waits for it.
const AUTOSAVE_TIME: Duration = Duration::from_millis(50);

/// A save that can't be loaded as it is, and what can be done about it.
#[derive(Debug)]
pub struct Offer {
    pub path: PathBuf,
    pub headline: &'static str,
    pub problems: Vec<Problem>,
    pub backup: Option<PathBuf>,
    /// What would be left of it.
    pub(super) rest: Option<Ready>,
}

#[derive(Debug)]
pub(super) struct Ready {
    state: State,
    is_sealed: bool,
    route: Option<Route>,
    seconds: u64,
    /// Why the game itself would refuse it.
    remark: Option<String>,
}

/// The outcome of a load's first step, and the desk that checked it.
type Checked = (Arc<SaveJudge>, Result<Ready, Offer>);

pub(super) struct Loading {
    pub queue: Queue<Checked>,
    /// While a load is under way: the commands given since. F9 then F5 must save the loaded game.
    waiting: Option<VecDeque<PlayCommand>>,
    pub offer: Option<Offer>,
}

impl Offer {
    pub fn can_load_rest(&self) -> bool {
        self.rest.is_some()
    }

    pub fn needs_key(&self) -> bool {
        self.problems.iter().any(|problem| matches!(problem.code, Code::Sealed | Code::SealBroken))
    }
}

impl Ready {
    pub fn of(state: State, is_sealed: bool) -> Self {
        Self { state, is_sealed, route: None, seconds: 0, remark: None }
    }
}

impl Loading {
    pub fn new(home: &Home, wake: &Wake) -> Self {
        Self {
            queue: Queue::new(Store { home: Some(home.clone()), ..Store::default() }, wake.clone()),
            waiting: None,
            offer: None,
        }
    }

    /// Returns whether the command has to wait for a load.
    pub fn holds_back(&mut self, command: &PlayCommand) -> bool {
        // Any other was aimed at a picture that the load is about to replace.
        let keeps =
            matches!(command, PlayCommand::Number(_) | PlayCommand::Save | PlayCommand::Load | PlayCommand::New);
        self.waiting.as_mut().map(|waiting| waiting.extend(keeps.then(|| command.clone()))).is_some()
    }
}

fn check(desk: &SaveJudge, path: &Path, opened: Opened) -> Result<Result<Ready, Offer>, Problems> {
    let is_sealed = seal::is_sealed(&opened.bytes);
    let loaded = seal::plain(&opened.bytes, desk.key.as_ref())
        .map_err(Problems::from)
        .and_then(|it| save::read(&it, &desk.scene));
    let ready = |state: State, route: Option<Route>, remark| {
        let route = route.filter(|route| State::after(&desk.scene, route).as_ref() == Some(&state));
        Ready { route, state, is_sealed, seconds: opened.seconds_played, remark }
    };
    let route_in = |scene: &Scene| script::route(scene, opened.route.as_deref()?);
    let refusal = match loaded {
        Ok(loaded) => {
            return Ok(Ok(ready(loaded.state, route_in(&desk.scene), loaded.notice.map(|notice| notice.message))));
        }
        Err(problems) => problems.in_file(path),
    };

    let (reading, verdict) = desk.examine(&Source::in_memory(path, &opened.bytes));
    let carried = |old: &Arc<Scene>| {
        let route = route_in(old)?;
        desk.with_bridge(old, |bridge| route.iter().map(|&step| bridge.kept(step)?.as_step()).collect())
    };
    let route = reading.own().and_then(|(old, _)| carried(old)).or_else(|| route_in(&desk.scene));
    let backup = desk.good_backup(&Source::file(path), &verdict).map(|backup| backup.path);
    let (headline, is_old) = (verdict.headline(), matches!(verdict.status, Status::Migratable | Status::Conflict));
    let remark = "It was migrated, and the game itself would refuse the file, which is untouched.";
    let rest = verdict.state.filter(|_| is_old).map(|state| ready(state, route, Some(remark.to_owned())));
    match rest {
        Some(ready) if verdict.is_safe => Ok(Ok(ready)),
        None if backup.is_none() && !is_sealed => Err(refusal),
        rest => Ok(Err(Offer { path: path.to_owned(), headline, problems: verdict.problems, backup, rest })),
    }
}

impl OpenGame {
    pub fn offer(&self) -> Option<&Offer> {
        self.loading.offer.as_ref()
    }

    pub(super) fn save_to(&mut self, path: Option<PathBuf>, name: Option<String>) {
        let (Some(path), Some(run), Some(desk)) = (path, &self.run, self.desk.clone()) else { return };
        let (state, route, seconds_played, seals) = (run.state().clone(), run.route(), run.clock(), run.is_secret());
        let revisions = self.revisions.clone();
        self.loading.queue.write(path, move |store, path| {
            let extras = Extras { name, seconds_played, route: route.map(|route| desk.scene.script(&route)) };
            Store { seals, ..store.clone() }.save(path, &desk.scene, &state, Some(extras))?;
            // The save is written, so failing to keep its revision is no reason to say that it wasn't.
            revisions.keep(&desk.scene).ok();
            Ok(())
        });
    }

    pub(super) fn autosave(&self) {
        let (Some(run), Some(desk)) =
            (self.run.as_ref().filter(|run| !run.is_secret() && run.position() > 0), self.desk.clone())
        else {
            return;
        };
        let (state, folder) = (run.state().clone(), self.autosave_folder());
        let revisions = self.revisions.clone();
        let save = move || {
            let limits = Limits { time: AUTOSAVE_TIME, ..desk.limits.clone() };
            let progress = desk.judge().map_or(Progress::Undecided, |judge| judge.progress(&state, &limits));
            revisions.keep(&desk.scene)?;
            Ok(slots::autosave(&folder, &desk.scene, &state, progress)?)
        };
        self.write("Couldn't autosave", save, |game, ()| game.list_slots());
    }

    pub(super) fn autosave_folder(&self) -> PathBuf {
        self.home.game(&self.path).join("autosaves")
    }

    pub(super) fn load(&mut self, path: Option<PathBuf>) {
        let (Some(path), Some(desk)) = (path, self.desk.clone()) else { return };
        self.loading.offer = None;
        self.loading.waiting.get_or_insert_default();
        self.loading.queue.load(path.clone(), move |opened| check(&desk, &path, opened).map(|outcome| (desk, outcome)));
    }

    pub(super) fn poll_slots(&mut self) {
        while let Some(event) = self.loading.queue.next_event() {
            let is_load = matches!(event, Event::Loaded(..) | Event::Failed(Job::Load, ..));
            let waiting = self.loading.waiting.take_if(|_| is_load);
            match event {
                Event::Started(Job::Save, _) => self.say(Tone::Plain, "Saving…"),
                Event::Started(Job::Load, _) => self.say(Tone::Plain, "Loading…"),
                Event::Started(Job::Delete, _) => self.say(Tone::Plain, "Deleting…"),
                Event::Saved(path) => {
                    self.report_written(format!(
                        "Saved to {} at {}.",
                        file_name(&path),
                        jiff::Zoned::now().strftime("%H:%M:%S")
                    ));
                    self.list_slots();
                }
                Event::Deleted(removed) => {
                    self.report_written(format!("Deleted {}.", file_name(&removed.path)));
                    self.undoable = Some(Undoable::Deletion(removed));
                }
                // The scene was edited meanwhile, so the checks are void.
                Event::Loaded(path, (desk, _)) if self.desk.as_ref().is_none_or(|now| !Arc::ptr_eq(now, &desk)) => {
                    self.load(Some(path))
                }
                Event::Loaded(path, (_, Ok(ready))) => self.swap_in(&path, ready),
                Event::Loaded(_, (_, Err(offer))) => (self.loading.offer, self.said) = (Some(offer), Some(None)),
                Event::Failed(Job::Save, _, problems) => self.fail("Couldn't save", problems),
                Event::Failed(Job::Load, _, problems) => {
                    self.fail("Couldn't load, and your game is as it was", problems)
                }
                Event::Failed(Job::Delete, _, problems) => self.fail("Couldn't delete the slot", problems),
            }
            waiting.into_iter().flatten().for_each(|command| self.play(command));
        }
    }

    /// The second step of loading, which can't fail.
    pub(super) fn swap_in(&mut self, path: &Path, Ready { state, is_sealed, route, seconds, remark }: Ready) {
        self.autosave();
        let (Some(run), title) = (&mut self.run, format!("Loaded {}", file_name(path))) else { return };
        if let Some(route) = route.filter(|_| *run.state() != state || run.route().is_none()) {
            run.play_from_start(&route);
        }
        run.swap_in(&state, if is_sealed { RestoreKind::Sealed } else { RestoreKind::Load }, title.clone());
        run.set_clock(seconds);
        self.focus = Some(Focus::Play);
        match remark {
            None => self.say(Tone::Good, format!("{title}.")),
            Some(remark) => self.say(Tone::Warning, format!("{title}. {remark}")),
        }
    }
}
