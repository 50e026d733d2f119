//! The running game and its timeline.

use std::sync::Arc;
use std::time::Instant;

use super::command::PlayCommand;
use super::outcome::{Focus, Outbox, Outcome};
use super::searching::{Arrival, Searching};
use super::status::Tone;
use super::work::{Background, Shared};
use crate::engine::feedback::Tester;
use crate::engine::game::{Refusal, Tweak};
use crate::engine::playtest::{Branch, Record, RestoreKind, Run};
use crate::engine::problem::{Problem, words};
use crate::engine::proof::{Stop, Way};
use crate::engine::revision::Bridge;
use crate::engine::scene::{Scene, Step, Thing};
use crate::engine::triage::SaveJudge;
use crate::jobs::slots::Playable;
use crate::store::disk::file_name;

/// How many of the things that an edit took from the running game are named.
const MOST_LOSSES_NAMED: usize = 4;

pub struct Playing {
    /// Missing until the scene has been valid once.
    game: Option<RunningGame>,
    /// The timeline of the last visit, until there is a scene to replay it in.
    last_timeline: Vec<Record>,
    /// Why the timeline isn't kept.
    journal_problem: Option<Problem>,
    searching: Searching,
    opened: Instant,
}

struct RunningGame {
    run: Run,
    blocked_step: Option<Step>,
    /// Whether the last edit took something from the game.
    has_warned: bool,
    /// The position at which the last visit left the timeline, until the user has moved.
    left_at: Option<usize>,
}

impl Playing {
    pub(super) fn new(last_timeline: Vec<Record>, journal_problem: Option<Problem>, background: &Background) -> Self {
        Self {
            game: None,
            last_timeline,
            journal_problem,
            searching: Searching::new(background),
            opened: Instant::now(),
        }
    }

    pub fn run(&self) -> Option<&Run> {
        self.game.as_ref().map(|game| &game.run)
    }

    /// The hotspot that the player has just tried in vain.
    pub fn blocked_step(&self) -> Option<Step> {
        self.game.as_ref()?.blocked_step
    }

    /// Where [`PlayCommand::Continue`] would go.
    pub fn left_at(&self) -> Option<usize> {
        self.game.as_ref()?.left_at
    }

    pub(super) fn is_busy(&self) -> bool {
        self.searching.is_busy()
    }

    pub(super) fn start(&mut self, scene: Arc<Scene>, has_unsaved_edits: bool, out: &mut Outbox) {
        if let Some(problem) = self.journal_problem.take() {
            out.fail("Your timeline and unsaved edits can't be kept or brought back", problem);
        } else if has_unsaved_edits {
            out.say(Tone::Warning, "The edits that you hadn't saved are back. They are still unsaved.");
        } else {
            out.say(Tone::Plain, format!("Opened {}.", words::quote(scene.title())));
        }
        let (run, left_at) = Run::from_log(scene, std::mem::take(&mut self.last_timeline).into_iter());
        let left_at = (left_at > 0).then_some(left_at);
        self.game = Some(RunningGame { run, blocked_step: None, has_warned: false, left_at });
    }

    /// What has happened on the timeline since the last call.
    pub(super) fn take_records(&mut self) -> Vec<Record> {
        let Some(game) = &mut self.game else { return Vec::new() };
        let records = game.run.take_records();
        if !records.is_empty() {
            game.left_at = None;
        }
        records
    }

    pub(super) fn move_to(&mut self, bridge: &Bridge, is_from_file: bool, out: &mut Outbox) {
        if let Some(game) = &mut self.game {
            game.move_to(bridge, is_from_file, out);
        }
    }

    pub(super) fn swap_in(&mut self, save: Playable, out: &mut Outbox) {
        if let Some(game) = &mut self.game {
            game.swap_in(save, out);
        }
    }

    /// Saving and loading are not done here.
    pub(super) fn apply(&mut self, command: PlayCommand, judge: &Shared<SaveJudge>, out: &mut Outbox) {
        self.tell_the_time();
        if let Some(game) = &mut self.game {
            game.apply(command, judge, &mut self.searching, out);
        }
    }

    /// Tells the run the time, from which it counts the play time of its next step.
    fn tell_the_time(&mut self) {
        if let Some(game) = &mut self.game {
            game.run.set_time(self.opened.elapsed());
        }
    }

    pub(super) fn update(&mut self, out: &mut Outbox) {
        self.tell_the_time();
        if let Some(game) = &mut self.game
            && let Some(arrival) = self.searching.poll(&game.run, out)
        {
            game.arrive(arrival, out);
        }
    }
}

impl RunningGame {
    fn move_to(&mut self, bridge: &Bridge, is_from_file: bool, out: &mut Outbox) {
        let name = |thing: Thing| format!("the {} {}", thing.kind(), bridge.old().quoted(thing));
        let gone = words::list(self.run.move_to(bridge).into_iter().map(name), MOST_LOSSES_NAMED);
        self.blocked_step = None;
        if !gone.is_empty() {
            let warning =
                format!("The scene changed. Your game carries on without {gone}. Undo the edit to get that back.");
            out.say(Tone::Warning, warning);
        } else if is_from_file {
            let was = bridge.old().fingerprint().short();
            let is = bridge.newer().fingerprint().short();
            out.say(Tone::Plain, format!("The scene changed ({was} to {is}). Your game carries on."));
        } else if self.has_warned {
            out.clear_status();
        }
        self.has_warned = !gone.is_empty();
    }

    fn apply(&mut self, command: PlayCommand, judge: &Shared<SaveJudge>, searching: &mut Searching, out: &mut Outbox) {
        if !matches!(command, PlayCommand::Bookmark(..)) {
            self.blocked_step = None;
            out.clear_status();
        }
        match command {
            PlayCommand::Save | PlayCommand::Load => {}
            PlayCommand::Take(step) => self.take(Ok(step), out),
            PlayCommand::Number(number) => self.take(self.run.state().numbered(self.run.scene(), number), out),
            PlayCommand::New => {
                self.autosave(out);
                self.run.restart();
                out.say(Tone::Good, "New game. The slot is untouched.");
            }
            PlayCommand::Undo => {
                self.run.undo();
            }
            PlayCommand::Redo => {
                self.run.redo();
            }
            PlayCommand::GoTo(position) => {
                if !self.run.go_to(position) {
                    out.say(Tone::Plain, "That step can't be played in this revision. Undo the edit to get it back.");
                }
            }
            PlayCommand::NextBranch(position) => self.run.next_branch(position),
            PlayCommand::Bookmark(position, note) => self.run.set_note(position, note.map(Into::into)),
            PlayCommand::Tweak(tweak) => self.run.tweak(tweak),
            PlayCommand::Route(route, taken) => self.put_on_timeline(&route, taken, out),
            PlayCommand::TakeMeTo(thing) => searching.find_way(&self.run, judge, thing, false, out),
            PlayCommand::PlayFrom(thing) => searching.find_way(&self.run, judge, thing, true, out),
            PlayCommand::OpenScript(path) => {
                self.autosave(out);
                searching.replay_script(&self.run, path, out);
            }
            PlayCommand::OpenRecording(path) => searching.open_recording(&self.run, judge, path, out),
            PlayCommand::ShowBranch(branch, moment) => self.show_branch(&branch, moment, out),
            PlayCommand::Continue => self.continue_last_visit(),
            PlayCommand::ClearTimeline => {
                self.run = Run::from_log(self.run.scene().clone(), std::iter::empty()).0;
                self.left_at = None;
                out.push(Outcome::TimelineCleared);
            }
        }
    }

    /// The second step of loading, which can't fail.
    fn swap_in(&mut self, save: Playable, out: &mut Outbox) {
        self.autosave(out);
        let is_there_by_play = *self.run.state() == save.state && self.run.route().is_some();
        if let Some(route) = &save.route
            && !is_there_by_play
        {
            self.run.play_from_start(route);
        }
        let title = format!("Loaded {}", file_name(&save.path));
        let kind = if save.is_sealed { RestoreKind::Sealed } else { RestoreKind::Load };
        self.run.swap_in(&save.state, kind, title.clone());
        self.run.set_clock(save.seconds_played);
        self.blocked_step = None;
        out.focus(Focus::Play);
        match save.remark {
            None => out.say(Tone::Good, format!("{title}.")),
            Some(remark) => out.say(Tone::Warning, format!("{title}. {remark}")),
        }
    }

    fn arrive(&mut self, arrival: Arrival, out: &mut Outbox) {
        match arrival {
            Arrival::Way { thing, way, is_from_new_game } => self.go(thing, way, is_from_new_game, out),
            Arrival::Script { path, run, stopped_by } => {
                self.run = *run;
                out.focus(Focus::Play);
                match stopped_by {
                    None => out.say(Tone::Good, format!("{} is on the timeline.", file_name(&path))),
                    Some(problem) => out.fail("The script stops here", problem),
                }
            }
            Arrival::Unreadable(problem) => out.fail("Couldn't open the script", problem),
            Arrival::Recording(Ok((branch, is_revision_known))) => {
                self.show_branch(&branch, branch.last_moment(), out);
                if !is_revision_known {
                    out.say(Tone::Warning, format!("The playtest is on the timeline. {}", Tester::UNKNOWN_REVISION));
                }
            }
            Arrival::Recording(Err(problem)) => out.fail("Couldn't open the recording", problem),
        }
    }

    fn show_branch(&mut self, branch: &Branch, moment: usize, out: &mut Outbox) {
        self.autosave(out);
        self.run.show_branch(branch, moment);
        self.blocked_step = None;
        out.focus(Focus::Play);
        let wanted = Branch::position_of(moment);
        if self.run.position() == wanted {
            out.say(Tone::Good, "The playtest is on the timeline, as a branch of its own.");
        } else {
            let step = words::number(wanted);
            let warning =
                format!("The playtest is on the timeline, but today's scene doesn't play it up to step {step}.");
            out.say(Tone::Warning, warning);
        }
    }

    fn take(&mut self, step: Result<Step, Refusal>, out: &mut Outbox) {
        let room = self.run.state().room();
        match step.and_then(|step| self.run.take(step)) {
            Ok(()) if self.run.state().room() != room => self.autosave(out),
            Ok(()) => {}
            // Being blocked is part of the story, which the stage tells.
            Err(Refusal::Unmet(step @ Step::Click(hotspot))) => {
                self.blocked_step = Some(step);
                self.run.note_blocked(hotspot);
            }
            Err(refusal) => out.say(Tone::Plain, refusal.explain(self.run.scene(), self.run.state()).message),
        }
    }

    fn autosave(&self, out: &mut Outbox) {
        if self.run.position() > 0 && !self.run.is_secret() {
            out.push(Outcome::Autosave(self.run.state().clone()));
        }
    }

    /// Plays `route` from a new game, and goes back to where `taken` of its steps are taken.
    fn put_on_timeline(&mut self, route: &[Step], taken: usize, out: &mut Outbox) {
        self.autosave(out);
        self.run.play_from_start(route);
        let steps_left = route.len().saturating_sub(taken);
        self.run.go_to(self.run.position().saturating_sub(steps_left));
        out.focus(Focus::Play);
        if steps_left > 0 {
            out.say(Tone::Plain, "The rest of the route is on the timeline. Redo takes its next step.");
        }
    }

    /// Goes as near to where the last visit ended as this revision can play.
    fn continue_last_visit(&mut self) {
        let left_at = self.left_at.take().unwrap_or(0);
        for position in (0..=left_at).rev() {
            if self.run.go_to(position) {
                break;
            }
        }
    }

    fn go(&mut self, thing: Thing, way: Result<Way, Stop>, is_from_new_game: bool, out: &mut Outbox) {
        let name = self.run.scene().quoted(thing);
        match way {
            Ok(Way::Found(route)) => {
                if is_from_new_game {
                    self.run.restart();
                }
                for &step in &route {
                    self.run.take(step).ok();
                }
                out.focus(Focus::Play);
                let steps = words::count(route.len(), "step");
                out.say(Tone::Good, format!("Played {steps} to {}.", name.trim_end_matches('.')));
            }
            Ok(Way::None(why)) => match self.run.scene().room_of(thing) {
                // A room that no door leads to yet is still worth trying out.
                Some(room) if is_from_new_game => {
                    self.run.tweak(Tweak::GoTo(room));
                    out.say(Tone::Warning, format!("{why} The player has been put in its room instead."));
                }
                _ => out.say(Tone::Warning, why),
            },
            Err(stop) => out.say(Tone::Warning, format!("No way to {name} was found. {}", stop.sentence())),
        }
    }
}
