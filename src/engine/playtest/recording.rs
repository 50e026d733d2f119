//! A tester's recording: what a page published for playtesting writes down, and what Sceneproof reads back.
//!
//! It holds no name, date, address or anything about the tester's machine. Whoever sent it may have changed it.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::engine::document::{self, Document, Limit, Text};
use crate::engine::game::State;
use crate::engine::problem::{Code, JsonPath, Problem, words};
use crate::engine::save::Snapshot;
use crate::engine::scene::{Kind, Scene, Step};

/// One tester's play of one build. It starts in a new game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a playtest recording")]
pub struct Recording {
    playtest_version: u32,
    pub game_id: SmolStr,
    pub scene_fingerprint: SmolStr,
    /// The name under which the page was published.
    pub build: String,
    events: Vec<TimedEvent>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a time and an event")]
pub struct TimedEvent {
    /// How long the page had been open by then, over all visits.
    pub seconds: u32,
    pub event: Event,
}

/// Ids are whole ones, such as `yard/pot`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "an event")]
pub enum Event {
    Click(SmolStr),
    Choose(SmolStr),
    /// A click on a hotspot whose conditions fail.
    Blocked(SmolStr),
    /// With its level, from 1 for a nudge to 3 for the answer.
    Hint(u8),
    Note(String),
    New,
    /// A slot, an autosave or an imported save was loaded.
    Loaded(Box<Snapshot>),
    /// The page was opened again, and went on from this state.
    Reopened(Box<Snapshot>),
    /// The tester asked for the file. This tells how long they stayed after their last step.
    Sent,
}

impl Recording {
    pub const MOST_EVENTS: usize = 100_000;
    /// In characters.
    pub const LONGEST_NOTE: usize = 2000;
    pub const HINT_LEVELS: u8 = 3;

    pub fn new(scene: &Scene, build: &str) -> Self {
        Self {
            playtest_version: Self::VERSION,
            game_id: scene.game_id().clone(),
            scene_fingerprint: scene.fingerprint().as_str().into(),
            build: build.to_owned(),
            events: Vec::new(),
        }
    }

    pub fn events(&self) -> &[TimedEvent] {
        &self.events
    }

    /// The time of the last event, from which a reopened page counts on.
    pub fn seconds(&self) -> u32 {
        self.events.last().map_or(0, |last| last.seconds)
    }

    /// Whether [`add`](Self::add) keeps nothing more.
    pub fn is_full(&self) -> bool {
        self.events.len() >= Self::MOST_EVENTS
    }

    /// Adds an event, within the limits that reading checks: a long note is cut, and time never runs backwards.
    pub fn add(&mut self, seconds: u32, event: Event) {
        if self.is_full() {
            return;
        }
        let event = match event {
            Event::Note(note) => Event::Note(note.chars().take(Self::LONGEST_NOTE).collect()),
            Event::Hint(level) => Event::Hint(level.clamp(1, Self::HINT_LEVELS)),
            other => other,
        };
        self.events.push(TimedEvent { seconds: seconds.max(self.seconds()), event });
    }

    /// Whether `earlier` is this very recording, as it was when it was sent before. An empty one is nobody's.
    pub fn goes_on_from(&self, earlier: &Self) -> bool {
        let is_same_build = self.scene_fingerprint == earlier.scene_fingerprint && self.build == earlier.build;
        is_same_build && !earlier.events.is_empty() && self.events.starts_with(&earlier.events)
    }

    pub fn to_text(&self) -> String {
        // Plain strings, numbers and lists always serialise.
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Reads the bytes of a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        Limit::RECORDING.check(bytes.len() as u64)?;
        Self::parse(&Text::decode(bytes)?.text)
    }

    /// Checks the syntax, the version, the shape and the limits. The ids are checked by replaying.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let recording: Self = document::parse(text)?;
        if recording.playtest_version != Self::VERSION {
            return Err(document::unknown_version::<Self>(recording.playtest_version.into()));
        }
        if let Err(mut problem) = recording.check_events() {
            document::locate(text, std::slice::from_mut(&mut problem));
            return Err(problem);
        }
        Ok(recording)
    }

    fn check_events(&self) -> Result<(), Problem> {
        let events = || JsonPath::default().key("events");
        if self.events.len() > Self::MOST_EVENTS {
            let message = format!("The recording has over {}, the limit.", words::count(Self::MOST_EVENTS, "event"));
            return Err(Problem::new(Code::TooLarge, message).at(events()));
        }
        let mut seconds_before = 0;
        for (index, timed) in self.events.iter().enumerate() {
            timed.check(seconds_before).map_err(|problem| problem.at(events().index(index)))?;
            seconds_before = timed.seconds;
        }
        Ok(())
    }
}

impl Document for Recording {
    const VERSION_KEY: &'static str = "playtest_version";

    fn version(&self) -> u32 {
        self.playtest_version
    }
}

impl TimedEvent {
    fn check(&self, seconds_before: u32) -> Result<(), Problem> {
        if self.seconds < seconds_before {
            return Err(Problem::new(Code::WrongShape, "This event has an earlier time than the one before it."));
        }
        match &self.event {
            Event::Note(note) if note.chars().count() > Recording::LONGEST_NOTE => {
                let limit = words::count(Recording::LONGEST_NOTE, "character");
                Err(Problem::new(Code::TooLarge, format!("This note has over {limit}, the limit.")))
            }
            Event::Hint(level) if !(1..=Recording::HINT_LEVELS).contains(level) => {
                let message = format!("A hint's level is from 1 to {}, not {level}.", Recording::HINT_LEVELS);
                Err(Problem::new(Code::WrongShape, message))
            }
            _ => Ok(()),
        }
    }
}

impl Event {
    pub fn step(scene: &Scene, step: Step) -> Self {
        let id = scene.whole_id(step).into();
        match step {
            Step::Click(_) => Self::Click(id),
            Step::Choose(_) => Self::Choose(id),
        }
    }

    pub fn blocked(scene: &Scene, click: Step) -> Self {
        Self::Blocked(scene.whole_id(click).into())
    }

    pub fn loaded(scene: &Scene, state: &State) -> Self {
        Self::Loaded(Box::new(Snapshot::of(scene, state)))
    }

    pub fn reopened(scene: &Scene, state: &State) -> Self {
        Self::Reopened(Box::new(Snapshot::of(scene, state)))
    }

    /// The kind and whole id of a step or a blocked click.
    pub fn id(&self) -> Option<(Kind, &str)> {
        match self {
            Self::Click(id) | Self::Blocked(id) => Some((Kind::Hotspot, id)),
            Self::Choose(id) => Some((Kind::Choice, id)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &str = include_str!("../../../tests/fixtures/stored-1/tester.playtest.json");

    fn refusal(old: &str, new: &str) -> (Code, Option<usize>) {
        assert!(STORED.contains(old));
        let problem = Recording::parse(&STORED.replacen(old, new, 1)).unwrap_err();
        (problem.code, problem.position.map(|position| position.line))
    }

    #[test]
    fn the_stored_recording_of_version_1_opens_and_is_written_back_whole() {
        let recording = Recording::read(STORED.as_bytes()).unwrap();
        assert_eq!((recording.build.as_str(), recording.events().len(), recording.seconds()), ("beta 1", 9, 95));
        assert_eq!(Recording::parse(&recording.to_text()).unwrap(), recording);
    }

    #[test]
    fn what_is_added_can_always_be_read_back() {
        let mut recording = Recording::parse(STORED).unwrap();
        recording.add(0, Event::Note("é".repeat(Recording::LONGEST_NOTE + 1)));
        for _ in 0..Recording::MOST_EVENTS {
            recording.add(100, Event::Hint(9));
        }
        assert!(recording.is_full());
        assert_eq!(Recording::parse(&recording.to_text()).unwrap(), recording);
    }

    #[test]
    fn a_changed_file_is_refused_at_the_line_that_is_wrong() {
        assert_eq!(refusal("\"playtest_version\": 1", "\"playtest_version\": 2"), (Code::UnknownVersion, Some(2)));
        assert_eq!(refusal("\"hint\": 1", "\"hint\": 4"), (Code::WrongShape, Some(8)));
        assert_eq!(refusal("\"seconds\": 20", "\"seconds\": 1"), (Code::WrongShape, Some(8)));
        assert_eq!(refusal("Where", &"x".repeat(Recording::LONGEST_NOTE)), (Code::TooLarge, Some(9)));
        assert_eq!(refusal("\"hint\"", "\"fly\"").0, Code::WrongShape);
    }
}
