//! Moves of the running game that take too long for the UI thread: a way to a thing, a script and a recording.

use std::path::PathBuf;
use std::time::Duration;

use super::outcome::Outbox;
use super::status::Tone;
use super::work::{Background, Derived, Shared};
use crate::engine::document::Limit;
use crate::engine::game::State;
use crate::engine::playtest::{Branch, MemorySlot, Player, Run};
use crate::engine::problem::Problem;
use crate::engine::proof::{Stop, Way};
use crate::engine::scene::Thing;
use crate::engine::triage::SaveJudge;
use crate::jobs::playtests;
use crate::store::disk;

const WAY_TIME: Duration = Duration::from_secs(30);

/// The input is the version of the run that the move starts from.
pub(super) struct Searching(Derived<u64, Arrival>);

pub(super) enum Arrival {
    Way {
        thing: Thing,
        way: Result<Way, Stop>,
        is_from_new_game: bool,
    },
    /// `run` is the running game, with the script played on it.
    Script {
        path: PathBuf,
        run: Box<Run>,
        stopped_by: Option<Problem>,
    },
    Unreadable(Problem),
    /// With whether the revision that was played is known.
    Recording(Result<(Branch, bool), Problem>),
}

impl Searching {
    pub fn new(background: &Background) -> Self {
        Self(Derived::new("Couldn't play that", background))
    }

    pub fn is_busy(&self) -> bool {
        self.0.is_busy()
    }

    /// With `may_restart`, a new game is tried if there is no way from here.
    pub fn find_way(
        &mut self,
        run: &Run,
        judge: &Shared<SaveJudge>,
        thing: Thing,
        may_restart: bool,
        out: &mut Outbox,
    ) {
        out.say(Tone::Plain, format!("Looking for a way to {}…", run.scene().quoted(thing)));
        let judge = judge.clone();
        let state = run.state().clone();
        self.0.clear();
        self.0.ask(run.version(), move |_, reply| {
            let limits = reply.limits(WAY_TIME);
            let way_from = |state: &State| judge.history.judge().within(&limits)?.way_to(state, thing, &limits);
            match way_from(&state) {
                Ok(Way::None(_)) if may_restart => {
                    Arrival::Way { thing, way: way_from(&State::new(&judge.scene)), is_from_new_game: true }
                }
                way => Arrival::Way { thing, way, is_from_new_game: false },
            }
        });
    }

    pub fn replay_script(&mut self, run: &Run, path: PathBuf, out: &mut Outbox) {
        out.say(Tone::Plain, format!("Playing {}…", disk::file_name(&path)));
        let mut copy = Box::new(run.clone());
        self.0.clear();
        self.0.ask(run.version(), move |_, _| {
            let script = match disk::read_text(&path, Limit::SCRIPT) {
                Ok(script) => script,
                Err(problem) => return Arrival::Unreadable(problem),
            };
            copy.restart();
            let stopped_by = Player { run: &mut copy, slot: &mut MemorySlot::default() }.follow(&script, &path).err();
            Arrival::Script { path, run: copy, stopped_by }
        });
    }

    pub fn open_recording(&mut self, run: &Run, judge: &Shared<SaveJudge>, path: PathBuf, out: &mut Outbox) {
        out.say(Tone::Plain, format!("Playing {}…", disk::file_name(&path)));
        let judge = judge.clone();
        self.0.clear();
        self.0.ask(run.version(), move |_, _| {
            Arrival::Recording(playtests::open(&path, &judge.scene).map(|sent| sent.branch(&judge.history)))
        });
    }

    /// The move, once it has been worked out. It is dropped if the game moves on first.
    pub fn poll(&mut self, run: &Run, out: &mut Outbox) -> Option<Arrival> {
        if self.0.is_busy() && self.0.inputs() != Some(&run.version()) {
            self.0.clear();
            out.say(Tone::Plain, "The game has moved on, so the search was dropped.");
        }
        self.0.poll()?;
        self.0.take()
    }
}
