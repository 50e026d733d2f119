use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use smol_str::SmolStr;

use crate::game::{Change, Refusal, State};
use crate::problem::words::quote;
use crate::save::Snapshot;
use crate::scene::{Kind, Scene, Step, Thing};

/// A game being played, with what happened so far. It carries on when the scene is edited.
#[derive(Debug)]
pub struct Run {
    scene: Arc<Scene>,
    state: State,
    /// The scene and state of the last move, once edits have followed it. Each edit starts from here, so that
    /// undoing an edit gives back what it took.
    before_edits: Option<(Arc<Scene>, State)>,
    history: Vec<Entry>,
    last_step: Option<Step>,
    last_changes: Vec<Change>,
    version: u64,
}

/// One line of the history, in words, since it outlives the scene that it was played in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: EntryKind,
    pub title: String,
    /// The room that it left the player in.
    pub place: String,
    /// Items and flags that went on or off.
    pub switched: Vec<(String, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    NewGame,
    Load,
    Click,
    Choose,
}

impl Run {
    pub fn new(scene: Arc<Scene>) -> Self {
        let state = State::new(&scene);
        let mut run = Self {
            scene,
            state,
            before_edits: None,
            history: Vec::new(),
            last_step: None,
            last_changes: Vec::new(),
            version: 0,
        };
        run.record(EntryKind::NewGame, "New game".to_owned(), None, Vec::new());
        run
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn history(&self) -> &[Entry] {
        &self.history
    }

    /// The step that led to this state, unless that was New or Load.
    pub fn last_step(&self) -> Option<Step> {
        self.last_step
    }

    pub fn last_changes(&self) -> &[Change] {
        &self.last_changes
    }

    /// What the last step told the player.
    pub fn narration(&self) -> Option<&SmolStr> {
        match self.last_step? {
            Step::Click(hotspot) => Some(&self.scene.hotspot(hotspot).text),
            Step::Choose(_) => None,
        }
    }

    /// Changes whenever the scene or the state does, and is never shared with another run.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn take(&mut self, step: Step) -> Result<(), Refusal> {
        let changes = self.state.take_noting(&self.scene, step)?;
        let kind = if matches!(step, Step::Click(_)) { EntryKind::Click } else { EntryKind::Choose };
        self.record(kind, self.scene.name(step).into_owned(), Some(step), changes);
        Ok(())
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.scene.clone());
    }

    /// The second step of loading. `state` must belong to this run's scene.
    pub fn swap_in(&mut self, state: State, title: String) {
        self.state = state;
        self.record(EntryKind::Load, title, None, Vec::new());
    }

    /// Carries on in an edited scene wherever the ids still exist, and names what had to be left behind.
    pub fn move_to(&mut self, edited: Arc<Scene>) -> Vec<String> {
        let old = std::mem::replace(&mut self.scene, edited.clone());
        let carry = |thing: Thing| edited.find_thing(thing.kind(), &old.whole_id(thing));
        self.last_step = self.last_step.and_then(|step| carry(step.into())?.as_step());
        self.last_changes.retain_mut(|change| carry(change.thing).map(|thing| change.thing = thing).is_some());
        self.version = next_version();

        let (played, state) = &*self.before_edits.get_or_insert_with(|| (old.clone(), self.state.clone()));
        let resolved = Snapshot::of(played, state).resolve(&edited);
        self.state = resolved.state;
        let name = |(kind, id): &(Kind, String)| {
            let name = played.find_thing(*kind, id).map_or_else(|| quote(id), |thing| played.quoted(thing));
            let noun = match kind {
                Kind::Hotspot => "the used hotspot".to_owned(),
                Kind::Dialogue => "the open conversation with".to_owned(),
                Kind::Node => "the visited line".to_owned(),
                kind => format!("the {kind}"),
            };
            format!("{noun} {name}")
        };
        resolved.dropped.iter().map(name).collect()
    }

    fn record(&mut self, kind: EntryKind, title: String, step: Option<Step>, changes: Vec<Change>) {
        let switched = changes
            .iter()
            .filter(|change| matches!(change.thing, Thing::Item(_) | Thing::Flag(_)))
            .map(|change| (self.scene.name(change.thing).into_owned(), change.on))
            .collect();
        self.history.push(Entry { kind, title, place: self.scene.name(self.state.room()).into_owned(), switched });
        (self.last_step, self.last_changes, self.before_edits) = (step, changes, None);
        self.version = next_version();
    }
}

fn next_version() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}
