//! The findings of a report, in groups by cause and by place.

use std::collections::HashMap;
use std::ops::Range;

use crate::engine::edit::Spot;
use crate::engine::problem::words;
use crate::engine::proof::{DeadEnd, Finding, Lint, Route, Unreachable, Unreached};
use crate::engine::scene::{HotspotIx, RoomIx, Scene, Step, Thing};
use crate::ui::tones;
use crate::workbench::{OpenGame, Proved, Tone};

const MOST_NAMED: usize = 8;

/// In the order of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    Unwinnable,
    Trap,
    Covered,
    NeverOpen,
    Circle,
    NoSource,
    OldSaves,
    Note,
}

impl Cause {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Unwinnable => "Can't be won",
            Self::Trap => "Points of no return",
            Self::Covered => "Covered hotspots",
            Self::NeverOpen => "Unreachable: conditions never met",
            Self::Circle => "Unreachable: locked behind itself",
            Self::NoSource => "Unreachable: nothing leads to it",
            Self::OldSaves => "Only for old saves",
            Self::Note => "Notes",
        }
    }

    /// What one finding of this cause is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Trap => "Point of no return",
            Self::Covered => "Covered",
            Self::NeverOpen | Self::Circle | Self::NoSource => "Unreachable",
            Self::Note => "Note",
            Self::Unwinnable | Self::OldSaves => self.heading(),
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Unwinnable | Self::Trap | Self::Covered => Tone::Bad,
            Self::NeverOpen | Self::Circle | Self::NoSource => Tone::Warning,
            Self::OldSaves | Self::Note => Tone::Plain,
        }
    }
}

pub struct Entry {
    pub cause: Cause,
    /// The room or the conversation, or else the kind of thing, as in "Flags".
    pub place: String,
    /// Tells apart two places of one name.
    pub holder: Option<Thing>,
    pub title: String,
    /// For a choice, the line that it answers.
    pub cue: String,
    pub reason: String,
    /// What tells it from its neighbours in one line.
    pub gist: String,
    pub thing: Option<Thing>,
    pub spot: Spot,
    pub room: Option<RoomIx>,
    /// What it marks on the map, in conversations and among the endings: itself, its room, and what it shuts off.
    pub marked: Vec<Spot>,
    pub finding: Option<Finding>,
    pub route: Route,
    /// A hotspot that the reason names as covered.
    pub covered: Option<HotspotIx>,
    /// What merely follows from it.
    pub follows: String,
    pub is_accepted: bool,
    pub is_new: bool,
}

impl Entry {
    /// `wanted` are in lower case.
    pub fn has_words(&self, wanted: &[&str]) -> bool {
        let texts = [self.cause.heading(), &self.place, &self.title, &self.reason, &self.follows, self.mark()];
        let text = texts.join(" ").to_lowercase();
        wanted.iter().all(|word| text.contains(word))
    }

    pub fn mark(&self) -> &'static str {
        match (self.is_accepted, self.is_new) {
            (true, _) => "accepted",
            (false, true) => "new",
            (false, false) => "",
        }
    }

    /// The same in the next proof, unless an edit has moved the thing.
    pub fn key(&self) -> (Cause, Option<Thing>) {
        (self.cause, self.thing)
    }

    pub fn trap(&self) -> Option<Step> {
        if let Some(Finding::DeadEnd(step)) = self.finding { Some(step) } else { None }
    }
}

#[derive(Default)]
pub struct Entries {
    /// By cause, by place and by name.
    pub all: Vec<Entry>,
    /// The gravest tone of all that an open finding marks.
    pub tones: HashMap<Spot, Tone>,
    pub extent: Extent,
}

/// How much a proof has looked at.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Extent {
    #[default]
    StillLooking,
    CutShort,
    Everything,
}

impl Entries {
    pub fn of(game: &OpenGame, scene: &Scene) -> Self {
        let Some(proved) = game.proving.proved() else { return Self::default() };
        let report = &proved.report;
        let maker = Maker { game, scene, proved };
        let traps = report.dead_ends.iter().map(|found| maker.trap(found));
        let unreachable = report.causes().into_iter().map(|(root, rest)| maker.unreachable(root, &rest));
        let lints = report.lints.iter().map(|lint| maker.lint(lint));
        let mut all: Vec<Entry> = traps.chain(unreachable).chain(lints).collect();
        all.sort_by_cached_key(|entry| {
            let [place, cue, title] = [&entry.place, &entry.cue, &entry.title].map(|it| words::natural_order(it));
            (entry.cause, entry.holder.or(entry.thing).map(Thing::kind), place, entry.holder, cue, title)
        });

        let extent = match report.has_all_dead_ends && report.open_steps == 0 {
            true => Extent::Everything,
            false if proved.is_running => Extent::StillLooking,
            false => Extent::CutShort,
        };
        Self { tones: tones::of(game, scene, proved), all, extent }
    }

    /// Splits `indices` where `key` changes, and gives each part's place among them.
    pub fn groups<K: PartialEq>(&self, indices: &[usize], key: impl Fn(&Entry) -> K) -> Vec<Range<usize>> {
        let mut groups = Vec::new();
        let mut start = 0;
        for group in indices.chunk_by(|&one, &next| key(&self.all[one]) == key(&self.all[next])) {
            groups.push(start..start + group.len());
            start += group.len();
        }
        groups
    }
}

struct Maker<'a> {
    game: &'a OpenGame,
    scene: &'a Scene,
    proved: &'a Proved,
}

impl Maker<'_> {
    fn trap(&self, found: &DeadEnd) -> Entry {
        let cause = if found.step.is_some() { Cause::Trap } else { Cause::Unwinnable };
        let mut entry = self.entry(cause, found.step.map(Thing::from), found.step.map(Finding::DeadEnd), &found.reason);
        entry.route.clone_from(&found.route);
        entry.covered = found.why.cover().map(|cover| cover.hotspot);
        if let (None, Some(hotspot)) = (entry.room, entry.covered) {
            let room = self.scene.owner(hotspot);
            entry.room = Some(room);
            entry.marked.push(self.spot_of(room.into()));
        }
        entry
    }

    fn unreachable(&self, root: &Unreachable, followers: &[&Unreachable]) -> Entry {
        let scene = self.scene;
        let cause = match root.why {
            _ if root.is_for_old_saves => Cause::OldSaves,
            Unreached::Circle(_) => Cause::Circle,
            _ if root.thing.as_step().is_some() => Cause::NeverOpen,
            _ => Cause::NoSource,
        };
        let finding = (!root.is_for_old_saves).then_some(Finding::Unreachable(root.thing));
        let names = followers.iter().map(|found| {
            let name = found.thing.as_step().map_or_else(|| scene.quoted(found.thing), |step| scene.placed(step));
            format!("the {} {name}", found.thing.kind())
        });
        let mut entry = self.entry(cause, Some(root.thing), finding, &root.reason);
        entry.follows = words::list(names, MOST_NAMED);
        let is_shown =
            |thing: &Thing| matches!(thing, Thing::Room(_) | Thing::Node(_) | Thing::Choice(_) | Thing::Ending(_));
        entry.marked.extend(followers.iter().map(|found| found.thing).filter(is_shown).map(|it| self.spot_of(it)));
        entry
    }

    fn lint(&self, lint: &Lint) -> Entry {
        let cause = if lint.is_fault() { Cause::Covered } else { Cause::Note };
        self.entry(cause, Some(lint.thing), None, &lint.problem.message)
    }

    fn entry(&self, cause: Cause, thing: Option<Thing>, finding: Option<Finding>, reason: &str) -> Entry {
        let scene = self.scene;
        let holder = thing.and_then(|thing| holder_of(scene, thing));
        let place = match (holder, thing) {
            (Some(dialogue @ Thing::Dialogue(_)), _) => format!("Talking to {}", scene.name(dialogue)),
            (Some(room), _) => scene.name(room).into_owned(),
            (None, Some(thing)) => words::capitalised(&format!("{}s", thing.kind())),
            (None, None) => String::new(),
        };
        let cue = match thing {
            Some(Thing::Choice(choice)) => format!("in reply to {}", scene.quoted(scene.owner(choice))),
            _ => String::new(),
        };
        let room = thing.and_then(|thing| scene.room_of(thing));
        let gist = match thing.and_then(Thing::as_step) {
            Some(Step::Choose(_)) => words::capitalised(&cue),
            Some(step) if cause == Cause::NeverOpen && !scene.rule(step).requires.is_empty() => {
                let conditions = scene.rule(step).requires.iter().map(|&needed| scene.wish(needed));
                format!("Needs {}", words::list(conditions, MOST_NAMED))
            }
            _ => reason.to_owned(),
        };
        Entry {
            gist,
            cause,
            place,
            holder,
            title: thing.map_or("A new game".to_owned(), |thing| scene.name(thing).into_owned()),
            cue,
            reason: reason.to_owned(),
            thing,
            spot: thing.map_or(Spot::Game, |thing| self.spot_of(thing)),
            room,
            marked: thing.into_iter().chain(room.map(Thing::from)).map(|thing| self.spot_of(thing)).collect(),
            finding,
            route: Route::new(),
            covered: None,
            follows: String::new(),
            is_accepted: finding.is_some_and(|finding| self.game.decisions().is_accepted(scene, finding)),
            is_new: finding.is_some_and(|finding| self.proved.new.contains(&finding)),
        }
    }

    fn spot_of(&self, thing: Thing) -> Spot {
        let (spot, _) = Spot::of_path(&self.scene.path_of(thing));
        spot
    }
}

/// The room of a hotspot, or the conversation of a line or a choice.
fn holder_of(scene: &Scene, thing: Thing) -> Option<Thing> {
    std::iter::successors(scene.owner_of(thing), |&owner| scene.owner_of(owner)).last()
}
