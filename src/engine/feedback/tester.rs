//! What one recording shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::played::Played;
use super::stalls::{Stall, StallFinder};
use crate::engine::playtest::recording::Recording;
use crate::engine::playtest::{Branch, Run};
use crate::engine::proof::Limits;
use crate::engine::scene::{Kind, RoomIx, Step, Target, Thing};
use crate::engine::upgrade::History;

/// A first look at some scenery is no attempt, and nor is a second.
const FEWEST_IDLE_CLICKS: usize = 3;

/// A recording of this game, with what its file is called.
#[derive(Clone, Debug)]
pub struct Sent {
    pub name: String,
    pub recording: Recording,
}

#[derive(Clone, Debug)]
pub struct Tester {
    pub name: String,
    pub build: String,
    pub is_revision_known: bool,
    /// With today's ids.
    pub branch: Arc<Branch>,
    pub steps: usize,
    pub seconds: u64,
    pub hints: usize,
    /// The last ending that they reached, if the scene still has it.
    pub ending: Option<Thing>,
    pub has_ended: bool,
    pub has_won: bool,
    /// The first position on the timeline that doesn't play in today's scene, and why.
    pub first_break: Option<(usize, String)>,
    pub stalls: Vec<Stall>,
    /// Where they were at each moment.
    pub(super) rooms: Vec<Option<RoomIx>>,
    pub(super) vain_clicks: BTreeMap<Thing, VainClicks>,
    pub(super) found: HashSet<Thing>,
}

/// One tester's clicks on one hotspot that led to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct VainClicks {
    pub blocked: usize,
    /// Those that worked, and changed nothing.
    pub idle: usize,
    pub last_moment: usize,
}

impl Sent {
    /// The recording as a branch for today's timeline, and whether renames could be followed.
    pub fn branch(&self, history: &History) -> (Branch, bool) {
        let played = Played::new(&self.name, &self.recording, history);
        (played.branch_today(), played.is_revision_known)
    }
}

impl Tester {
    pub fn of(sent: &Sent, history: &History, limits: &Limits) -> Self {
        let played = Played::new(&sent.name, &sent.recording, history);
        let moments = &played.branch.moments;
        let all = 0..moments.len();
        let mut endings = Vec::new();
        for step in all.clone().filter_map(|moment| played.step(moment)) {
            if let Target::End(ending) = played.scene().rule(step).target {
                endings.push(ending);
            }
        }
        let judge = history.judge_of(played.scene());
        let has_won = endings.iter().any(|&ending| judge.goals().wins(ending));

        let branch = played.branch_today();
        let mut run_today = Run::new(history.scene().clone());
        run_today.show_branch(&branch, 0);
        let vain_clicks = vain_clicks(&played);
        let met = all.clone().flat_map(|moment| played.met_at(moment)).filter_map(|thing| played.today(thing));
        Self {
            name: sent.name.clone(),
            build: sent.recording.build.clone(),
            is_revision_known: played.is_revision_known,
            branch: Arc::new(branch),
            steps: moments.iter().filter(|moment| moment.action.id().is_some()).count(),
            seconds: moments.iter().map(|moment| u64::from(moment.seconds_after)).sum(),
            hints: moments.iter().map(|moment| moment.hints.len()).sum(),
            ending: endings.last().and_then(|&ending| played.today(ending)),
            has_ended: !endings.is_empty(),
            has_won,
            first_break: run_today.breaks().first().cloned(),
            stalls: StallFinder::new(&played, history, limits).find(has_won),
            rooms: all.map(|moment| played.room_today(moment)).collect(),
            found: met.chain(vain_clicks.keys().copied()).collect(),
            vain_clicks,
        }
    }
}

/// By today's hotspot.
fn vain_clicks(played: &Played) -> BTreeMap<Thing, VainClicks> {
    let mut all: BTreeMap<Thing, VainClicks> = BTreeMap::new();
    for (index, moment) in played.branch.moments.iter().enumerate() {
        if let Some(step @ Step::Click(_)) = played.step(index)
            && played.changes_nothing(index)
            && let Some(hotspot) = played.today(step)
        {
            let clicks = all.entry(hotspot).or_default();
            clicks.idle += 1;
            clicks.last_moment = index;
        }
        for click in &moment.blocked {
            let as_played = played.scene().find_thing(Kind::Hotspot, &click.id);
            let Some(hotspot) = as_played.and_then(|hotspot| played.today(hotspot)) else { continue };
            let clicks = all.entry(hotspot).or_default();
            clicks.blocked += click.times as usize;
            clicks.last_moment = index;
        }
    }
    for clicks in all.values_mut() {
        if clicks.idle < FEWEST_IDLE_CLICKS {
            clicks.idle = 0;
        }
    }
    all.retain(|_, clicks| clicks.blocked + clicks.idle > 0);
    all
}
