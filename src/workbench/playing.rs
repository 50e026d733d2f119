//! The commands of play and of the timeline, and the playthroughs.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Focus, OpenGame, PlayCommand, Tone};
use crate::engine::document::Limit;
use crate::engine::game::{Refusal, State, Tweak};
use crate::engine::playtest::{MemorySlot, Player, Record, Run};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::proof::Way;
use crate::engine::revision::Bridge;
use crate::engine::scene::{Scene, Step, Thing};
use crate::jobs::playthroughs::Playthrough;
use crate::store::background::{Wake, cores, spread};
use crate::store::disk;
use crate::workbench::latest::Latest;

pub(super) struct Playing {
    blocked: Option<Step>,
    /// Whether the last edit took something from the running game.
    has_warned: bool,
    /// The position at which the last visit left the timeline, until the user has moved.
    left_at: Option<usize>,
    /// The version of the run that has been logged and judged.
    followed: u64,
    pub scripts: Vec<PathBuf>,
    playthroughs: Option<Arc<[Playthrough]>>,
    testing: Latest<Vec<Playthrough>>,
}

impl Playing {
    pub fn new(wake: &Wake) -> Self {
        let testing = Latest::new("playthroughs", wake);
        Self {
            blocked: None,
            has_warned: false,
            left_at: None,
            followed: 0,
            scripts: Vec::new(),
            playthroughs: None,
            testing,
        }
    }

    pub fn poll(&mut self) {
        while let Some(results) = self.testing.take() {
            self.playthroughs = Some(results.into());
        }
    }

    pub fn is_busy(&self) -> bool {
        self.testing.is_busy()
    }
}

impl OpenGame {
    /// The hotspot that the player has just tried in vain.
    pub fn blocked_step(&self) -> Option<Step> {
        self.playing.blocked
    }

    /// Where [`PlayCommand::Continue`] would go.
    pub fn left_at(&self) -> Option<usize> {
        self.playing.left_at
    }

    /// `None` while they are being run.
    pub fn playthroughs(&self) -> Option<&Arc<[Playthrough]>> {
        self.playing.playthroughs.as_ref()
    }

    pub(super) fn start_run(&mut self, scene: Arc<Scene>) {
        let opened = format!("Opened {}.", words::quote(scene.title()));
        let (run, left_at) = Run::from_log(scene, std::mem::take(&mut self.journal.records).into_iter());
        (self.run, self.playing.left_at) = (Some(run), Some(left_at).filter(|&at| at > 0));
        match self.journal.problem.take() {
            Some(problem) => self.fail("Your timeline and unsaved edits can't be kept or brought back", problem),
            None if self.is_dirty() => {
                self.say(Tone::Warning, "The edits that you hadn't saved are back. They are still unsaved.")
            }
            None => self.say(Tone::Plain, opened),
        }
    }

    pub(super) fn carry_run_over(&mut self, bridge: &Bridge) {
        let Some(gone) = self.run.as_mut().map(|run| words::list(run.move_to(bridge), 4)) else { return };
        self.playing.blocked = None;
        let (was, is) = (bridge.old().fingerprint().short(), bridge.newer().fingerprint().short());
        let had_warned = std::mem::replace(&mut self.playing.has_warned, !gone.is_empty());
        if !gone.is_empty() {
            self.say(
                Tone::Warning,
                format!("The scene changed. Your game carries on without {gone}. Undo the edit to get that back."),
            );
        } else if self.editing.is_from_file {
            self.say(Tone::Plain, format!("The scene changed ({was} to {is}). Your game carries on."));
        } else if had_warned {
            self.said = Some(None);
        }
    }

    /// Logs and judges whatever has happened in the run.
    pub(super) fn follow_run(&mut self) {
        let Some(run) = self.run.as_mut().filter(|run| run.version() != self.playing.followed) else { return };
        let (mut records, files, scene) = (run.take_records(), self.journal.files.clone(), run.scene().clone());
        self.playing.followed = run.version();
        // The revision is kept with its steps, so that they survive a rename made while the game is closed.
        let has_steps = records.iter().any(|record| matches!(record, Record::Add(..)));
        let is_news = has_steps
            && self.journal.logged_in.replace(scene.fingerprint().clone()).as_ref() != Some(scene.fingerprint());
        let revisions = is_news.then(|| self.revisions.clone());
        records.extend(is_news.then(|| Record::Revision(scene.fingerprint().to_string())));
        if !records.is_empty() {
            self.playing.left_at = None;
            let log = move || {
                files.append(&records)?;
                Ok(revisions.iter().try_for_each(|revisions| revisions.keep(&scene))?)
            };
            self.write("Couldn't log the step", log, |_, ()| ());
        }
        self.judge_run();
    }

    pub(super) fn run_playthroughs(&mut self) {
        let (Some(scene), scripts) = (self.scene().cloned(), self.playing.scripts.clone()) else { return };
        self.playing.playthroughs = None;
        self.playing.testing.start(move |reply| {
            let play = |path: &PathBuf| (!reply.cancel.is_cancelled()).then(|| Playthrough::play(&scene, path));
            reply.send(spread(&scripts, cores(), play).into_iter().flatten().collect());
        });
    }

    pub(super) fn play(&mut self, command: PlayCommand) {
        if self.loading.holds_back(&command) {
            return;
        }
        if matches!(command, PlayCommand::New | PlayCommand::Route(..) | PlayCommand::OpenScript(_)) {
            self.autosave();
        }
        let Some(run) = &mut self.run else { return };
        if !matches!(command, PlayCommand::Save | PlayCommand::Bookmark(..)) {
            (self.playing.blocked, self.said) = (None, Some(None));
        }
        match command {
            PlayCommand::Take(step) => self.take(Ok(step)),
            PlayCommand::Number(number) => {
                let step = run.state().numbered(run.scene(), number);
                self.take(step);
            }
            PlayCommand::Save => self.save_to(self.slot_path(), None),
            PlayCommand::Load => self.load(self.slot_path()),
            PlayCommand::New => {
                run.restart();
                self.say(Tone::Good, "New game. The slot is untouched.");
            }
            PlayCommand::Undo => drop(run.undo()),
            PlayCommand::Redo => drop(run.redo()),
            PlayCommand::GoTo(position) => {
                if !run.go_to(position) {
                    self.say(Tone::Plain, "That step can't be played in this revision. Undo the edit to get it back.");
                }
            }
            PlayCommand::NextBranch(position) => run.next_branch(position),
            PlayCommand::Bookmark(position, note) => run.set_note(position, note.map(Into::into)),
            PlayCommand::Tweak(tweak) => run.tweak(tweak),
            PlayCommand::Route(route, taken) => {
                run.play_from_start(&route);
                run.go_to(run.position().saturating_sub(route.len().saturating_sub(taken)));
                self.focus = Some(Focus::Play);
                if taken < route.len() {
                    self.say(Tone::Plain, "The rest of the route is on the timeline. Redo takes its next step.");
                }
            }
            PlayCommand::TakeMeTo(thing) => self.take_me_to(thing, false),
            PlayCommand::PlayFrom(thing) => self.take_me_to(thing, true),
            PlayCommand::OpenScript(path) => self.open_script(path),
            PlayCommand::Continue => {
                (0..=self.playing.left_at.take().unwrap_or(0)).rev().find(|&at| run.go_to(at));
            }
            PlayCommand::ClearTimeline => {
                (*run, self.playing.left_at) = (Run::from_log(run.scene().clone(), std::iter::empty()).0, None);
                self.journal.logged_in = None;
                let files = self.journal.files.clone();
                self.write("Couldn't clear the timeline", move || Ok(files.clear()?), |_, ()| ());
            }
        }
    }

    fn take(&mut self, step: Result<Step, Refusal>) {
        let Some(run) = &mut self.run else { return };
        let room = run.state().room();
        match step.and_then(|step| run.take(step)) {
            Ok(()) if run.state().room() != room => self.autosave(),
            Ok(()) => {}
            // Being blocked is part of the story, which the stage tells.
            Err(Refusal::Unmet(step @ Step::Click(_))) => self.playing.blocked = Some(step),
            Err(refusal) => {
                let why = refusal.explain(run.scene(), run.state()).message;
                self.say(Tone::Plain, why);
            }
        }
    }

    fn take_me_to(&mut self, thing: Thing, may_restart: bool) {
        let (Some(run), Some(desk)) = (&self.run, self.desk.clone()) else { return };
        let (state, version, name) = (run.state().clone(), run.version(), run.scene().quoted(thing));
        self.say(Tone::Plain, format!("Looking for a way to {name}…"));
        let find = move |limits: &_| {
            let from = |state: &State| desk.judge().map_or(Way::Undecided, |judge| judge.way_to(state, thing, limits));
            Ok(match from(&state) {
                Way::None(_) if may_restart => (from(&State::new(&desk.scene)), true),
                way => (way, false),
            })
        };
        self.search("", find, move |game, (way, restarts)| {
            match (way, game.run.as_mut().filter(|run| run.version() == version)) {
                (Way::Found(route), Some(run)) => {
                    if restarts {
                        run.restart();
                    }
                    route.iter().try_for_each(|&step| run.take(step)).ok();
                    game.focus = Some(Focus::Play);
                    game.say(Tone::Good, format!("Played {} to {name}.", words::count(route.len(), "step")));
                }
                // A room that no door leads to yet is still worth trying out.
                (Way::None(why), Some(run)) => match run.scene().room_of(thing).filter(|_| may_restart) {
                    Some(room) => {
                        run.tweak(Tweak::GoTo(room));
                        game.say(Tone::Warning, format!("{why} The player has been put in its room instead."));
                    }
                    None => game.say(Tone::Warning, why),
                },
                (Way::Undecided, Some(_)) => {
                    game.say(Tone::Warning, format!("It is undecided whether {name} can be reached."))
                }
                (_, None) => game.say(Tone::Plain, "The game has moved on, so the search was dropped."),
            }
        });
    }

    fn open_script(&self, path: PathBuf) {
        let read = move || Ok((disk::read_text(&path, Limit::SCRIPT)?, path));
        self.write("Couldn't open the script", read, |game, (script, path)| {
            let Some(run) = &mut game.run else { return };
            run.restart();
            game.focus = Some(Focus::Play);
            match (Player { run, slot: &mut MemorySlot::default() }).follow(&script, &path) {
                Ok(()) => game.say(Tone::Good, format!("{} is on the timeline.", disk::file_name(&path))),
                Err(problem) => game.fail("The script stops here", problem),
            }
        });
    }

    /// Writes the way to here as a script. A way that isn't all steps is replaced by a real one.
    pub(super) fn save_playthrough(&mut self, name: String) {
        let (Some(run), Some(desk)) = (&self.run, self.desk.clone()) else { return };
        if run.is_secret() {
            return self.fail(
                "Couldn't save the playthrough",
                Problem::new(Code::Sealed, "It would give away what a sealed save holds."),
            );
        }
        let (route, (start, steps), wanted) = (run.route(), run.stretch(), run.edited_switches());
        let folder = Playthrough::folder(&self.path);
        let write = move |limits: &_| {
            let real =
                || desk.judge().map_or(Way::Undecided, |judge| judge.real_route(&start, &steps, &wanted, limits));
            let (is_real, way) = route.map_or_else(|| (false, real()), |route| (true, Way::Found(route)));
            let route = match way {
                Way::Found(route) => route,
                Way::None(why) => return Err(Problem::new(Code::NoRoute, why).into()),
                Way::Undecided => {
                    return Err(Problem::new(Code::NoRoute, "It is undecided whether play can get here.").into());
                }
            };
            let files = crate::jobs::playthroughs::write_scripts(
                &folder,
                &name,
                &[crate::engine::playtest::script::of_route(&desk.scene, &name, &route)],
            )?;
            let remark = if is_real { "" } else { " A real route stands in for the edited or loaded state." };
            Ok(format!(
                "Saved playthroughs/{}.{remark}",
                files.iter().map(|file| disk::file_name(file)).collect::<String>()
            ))
        };
        self.search("Couldn't save the playthrough", write, Self::report_written);
    }
}
