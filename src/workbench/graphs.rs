//! The layouts of the map and of a dialogue. The last one stays on show until the next is ready.

use std::collections::HashMap;
use std::sync::Arc;

use smol_str::SmolStr;

use super::arranging::{Arranging, Project};
use super::outcome::Outbox;
use super::status::Status;
use super::work::{Background, Derived, Shared};
use crate::engine::graph::{Arrangement, Change, DialogueGraph, Layout, Point, RoomMap, Scope};
use crate::engine::scene::Draft;
use crate::engine::scene::draft::{Dialogue, Room};

#[derive(Clone, Debug, PartialEq)]
pub enum GraphCommand {
    /// Asks for the layout of this map, until another is asked for.
    ShowMap(WantedMap),
    ShowDialogue(WantedDialogue),
    /// In the ids of the draft.
    Arrange(Vec<Change>),
    /// These two take out the pins, and lay the graph out afresh.
    TidyMap,
    TidyDialogue,
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WantedMap {
    rooms: Shared<Vec<Arc<Room>>>,
    start: SmolStr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WantedDialogue {
    pub dialogue: Shared<Dialogue>,
    pub scope: Scope,
}

impl GraphCommand {
    /// Pins nodes of a layout at new corners.
    pub fn pin(layout: &Layout, moves: &[(usize, Point)]) -> Self {
        let pin = |&(node, corner): &(usize, Point)| Change::Pin(layout.graph.nodes[node].key.clone(), Some(corner));
        Self::Arrange(moves.iter().map(pin).collect())
    }
}

impl WantedMap {
    pub fn of(draft: &Draft) -> Self {
        Self { rooms: draft.rooms.clone().into(), start: draft.start_room.clone() }
    }
}

pub struct Graphs {
    pub arranging: Arranging,
    pub map: Laying<WantedMap, RoomMap>,
    pub dialogue: Laying<WantedDialogue, DialogueGraph>,
    /// Where the boxes were last seen, so that they stay there.
    map_memory: Option<Arc<Layout>>,
    dialogue_memory: HashMap<SmolStr, Arc<Layout>>,
}

pub struct Laying<Wanted, Graph> {
    wanted: Option<Wanted>,
    work: Derived<(Wanted, Shared<Arrangement>), Arc<Graph>>,
    latest: Option<Arc<Graph>>,
}

impl<Wanted: Clone + PartialEq + Send + 'static, Graph: Send + Sync + 'static> Laying<Wanted, Graph> {
    fn new(what: &'static str, background: &Background) -> Self {
        Self { wanted: None, work: Derived::new(what, background), latest: None }
    }

    pub fn is_asked_for(&self, wanted: &Wanted) -> bool {
        self.wanted.as_ref() == Some(wanted)
    }

    /// It may be of an earlier draft, which it holds itself.
    pub fn latest(&self) -> Option<&Arc<Graph>> {
        self.latest.as_ref()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.work.failure()
    }

    /// Returns a layout that has just arrived.
    fn poll(&mut self) -> Option<&Arc<Graph>> {
        Some(self.latest.insert(self.work.poll()?.clone()))
    }

    fn ask(
        &mut self,
        arrangement: &Arc<Arrangement>,
        lay_out: impl FnOnce(Wanted, &Arrangement) -> Graph + Send + 'static,
    ) {
        if let Some(wanted) = self.wanted.clone() {
            self.work.ask((wanted, arrangement.clone().into()), |(wanted, arrangement), _| {
                Arc::new(lay_out(wanted, &arrangement))
            });
        }
    }
}

impl Graphs {
    pub(super) fn new(background: &Background) -> Self {
        Self {
            arranging: Arranging::default(),
            map: Laying::new("Couldn't lay out the map", background),
            dialogue: Laying::new("Couldn't lay out the conversation", background),
            map_memory: None,
            dialogue_memory: HashMap::new(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.map.work.is_busy() || self.dialogue.work.is_busy()
    }

    pub(super) fn apply(&mut self, command: GraphCommand, project: Project<'_>, out: &mut Outbox) {
        match command {
            GraphCommand::ShowMap(wanted) => self.map.wanted = Some(wanted),
            GraphCommand::ShowDialogue(wanted) => self.dialogue.wanted = Some(wanted),
            GraphCommand::Arrange(changes) => self.arranging.change(&changes, project, out),
            GraphCommand::TidyMap => {
                self.map.work.clear();
                let layout = self.map_memory.take();
                self.unpin(layout, project, out);
            }
            GraphCommand::TidyDialogue => {
                self.dialogue.work.clear();
                let layout = self.dialogue.latest.as_ref().and_then(|it| self.dialogue_memory.remove(&it.dialogue.id));
                self.unpin(layout, project, out);
            }
            GraphCommand::Undo => self.arranging.undo(project, out),
            GraphCommand::Redo => self.arranging.redo(project, out),
        }
    }

    fn unpin(&mut self, layout: Option<Arc<Layout>>, project: Project<'_>, out: &mut Outbox) {
        let nodes = layout.iter().flat_map(|layout| &layout.graph.nodes);
        let changes: Vec<Change> = nodes.map(|node| Change::Pin(node.key.clone(), None)).collect();
        self.arranging.change(&changes, project, out);
    }

    pub(super) fn update(&mut self) {
        if let Some(map) = self.map.poll() {
            self.map_memory = Some(map.layout.clone());
        }
        if let Some(graph) = self.dialogue.poll()
            && graph.scope.around.is_none()
        {
            self.dialogue_memory.insert(graph.dialogue.id.clone(), graph.layout.clone());
        }

        let earlier = self.map_memory.clone();
        self.map.ask(self.arranging.shown(), move |WantedMap { rooms, start }, arrangement| {
            RoomMap::of(rooms.into_arc(), &start, arrangement, earlier.as_ref())
        });
        let whole = self.dialogue.wanted.as_ref().filter(|wanted| wanted.scope.around.is_none());
        let earlier = whole.and_then(|wanted| self.dialogue_memory.get(&wanted.dialogue.id)).cloned();
        self.dialogue.ask(self.arranging.shown(), move |WantedDialogue { dialogue, scope }, arrangement| {
            DialogueGraph::of(dialogue.into_arc(), scope, arrangement, earlier.as_ref())
        });
    }
}
