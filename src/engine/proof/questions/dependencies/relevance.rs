//! Which steps bear on an ending, as against walking about and small talk.

use std::collections::BTreeSet;

use foldhash::HashSet;
use petgraph::algo::dominators;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::engine::game::Overlaps;
use crate::engine::proof::Stop;
use crate::engine::proof::limits::Budget;
use crate::engine::scene::{ChoiceIx, DialogueIx, HotspotIx, Ix, Kind, NodeIx, Role, Scene, Step, Switch, Target};

pub struct Relevance {
    /// The steps that end the game, or change something that a step which matters asks for.
    pub deeds: HashSet<Step>,
    /// The deeds, and the doors and lines that lead to them.
    pub mattering: HashSet<Step>,
}

impl Relevance {
    /// The steps `also` count as deeds, whatever they do.
    pub fn of(scene: &Scene, overlaps: &Overlaps, also: &[Step], budget: &Budget) -> Result<Self, Stop> {
        let mut search = Search {
            scene,
            overlaps,
            found: Self { deeds: HashSet::default(), mattering: HashSet::default() },
            asked_for: HashSet::default(),
            open: Vec::new(),
            dialogues_with_news: BTreeSet::new(),
        };
        for step in scene.steps() {
            match scene.rule(step).target {
                Target::End(_) => search.add_deed(step),
                Target::Room(_) => search.add_way(step),
                Target::Stay | Target::Node(_) => {}
            }
        }
        for &step in also {
            search.add_deed(step);
        }
        loop {
            if let Some(step) = search.open.pop() {
                search.follow(step);
            } else if let Some(dialogue) = search.dialogues_with_news.pop_first() {
                search.add_ways_in(dialogue, budget)?;
            } else {
                return Ok(search.found);
            }
        }
    }
}

struct Search<'a> {
    scene: &'a Scene,
    overlaps: &'a Overlaps,
    found: Relevance,
    asked_for: HashSet<Switch>,
    /// Steps that matter, and whose conditions are still to be followed.
    open: Vec<Step>,
    dialogues_with_news: BTreeSet<DialogueIx>,
}

impl Search<'_> {
    fn add_way(&mut self, step: Step) {
        if self.found.mattering.insert(step) {
            self.open.push(step);
        }
    }

    fn add_deed(&mut self, step: Step) {
        self.add_way(step);
        if self.found.deeds.insert(step)
            && let Step::Choose(choice) = step
        {
            self.dialogues_with_news.insert(self.scene.owner(self.scene.owner(choice)));
        }
    }

    fn follow(&mut self, step: Step) {
        let scene = self.scene;
        let rule = scene.rule(step);
        if rule.once {
            self.add_deed(step);
        }
        for condition in rule.requires {
            if self.asked_for.insert(condition.switch) {
                let uses = scene.uses(scene.thing_of(condition.switch));
                for writer in uses.iter().filter(|found| matches!(found.role, Role::Sets(_))) {
                    self.add_deed(writer.step);
                }
            }
        }
        for &cover in self.overlaps.uncoverings(step).into_iter().flatten().flatten() {
            self.add_deed(Step::Click(cover));
        }
    }

    /// Adds what opens a dialogue that has deeds, and those of its guarded choices that are no detour.
    fn add_ways_in(&mut self, dialogue: DialogueIx, budget: &Budget) -> Result<(), Stop> {
        let scene = self.scene;
        for opener in scene.steps_that(Role::LeadsTo, dialogue) {
            self.add_way(opener);
        }
        for choice in choices_of(scene, dialogue) {
            let step = Step::Choose(choice);
            if is_guarded(scene, step) && !self.found.mattering.contains(&step) {
                budget.check(0)?;
                if !self.has_plain_exit(scene.owner(choice)) || self.is_on_the_way(choice) {
                    self.add_way(step);
                }
            }
        }
        Ok(())
    }

    /// Whether the player can always leave the node without changing anything that matters.
    fn has_plain_exit(&self, node: NodeIx) -> bool {
        self.scene.children(node).map(Step::Choose).any(|step| {
            self.scene.rule(step).target == Target::Stay && !is_guarded(self.scene, step) && !self.is_deed(step)
        })
    }

    /// Whether the choice can lie between two deeds, or before the first, on a way that meets no node twice.
    fn is_on_the_way(&self, choice: ChoiceIx) -> bool {
        let scene = self.scene;
        let Some(to) = next_node(scene, choice) else { return false };
        let from = scene.owner(choice);
        let dialogue = scene.owner(from);
        let has_deed = |node: NodeIx| scene.children(node).any(|choice| self.is_deed(Step::Choose(choice)));
        if !reaches(scene, vec![to], from, has_deed) {
            return false;
        }
        let deeds = choices_of(scene, dialogue).filter(|&choice| self.is_deed(Step::Choose(choice)));
        let starts = deeds.filter_map(|deed| next_node(scene, deed)).chain([scene.start_node(dialogue)]);
        reaches(scene, starts.collect(), to, |node| node == from)
    }

    fn is_deed(&self, step: Step) -> bool {
        self.found.deeds.contains(&step)
    }
}

fn is_guarded(scene: &Scene, step: Step) -> bool {
    let rule = scene.rule(step);
    rule.once || !rule.requires.is_empty()
}

fn choices_of(scene: &Scene, dialogue: DialogueIx) -> impl Iterator<Item = ChoiceIx> {
    scene.children::<NodeIx>(dialogue).flat_map(|node| scene.children(node))
}

fn next_node(scene: &Scene, choice: ChoiceIx) -> Option<NodeIx> {
    match scene.rule(Step::Choose(choice)).target {
        Target::Node(node) => Some(node),
        _ => None,
    }
}

/// Whether choices lead from one of the `open` nodes to a wanted one, without passing `avoided`.
fn reaches(scene: &Scene, mut open: Vec<NodeIx>, avoided: NodeIx, is_wanted: impl Fn(NodeIx) -> bool) -> bool {
    let mut seen = HashSet::from_iter([avoided]);
    while let Some(node) = open.pop() {
        if !seen.insert(node) {
            continue;
        }
        if is_wanted(node) {
            return true;
        }
        open.extend(scene.children(node).filter_map(|choice| next_node(scene, choice)));
    }
    false
}

/// The doors that are puzzles in themselves: they ask for an item or for several things, and no way leads around their
/// room. A door that waits for one flag is not among them, since what sets the flag stands for it.
pub fn gates(scene: &Scene) -> HashSet<Step> {
    let vertex = |room: usize| NodeIndex::new(room);
    let mut doors = Vec::new();
    for hotspot in scene.all::<HotspotIx>() {
        if let Target::Room(to) = scene.rule(Step::Click(hotspot)).target {
            doors.push((Step::Click(hotspot), vertex(scene.owner(hotspot).index()), vertex(to.index())));
        }
    }
    let mut graph = DiGraph::<(), ()>::new();
    for _ in 0..scene.count(Kind::Room) {
        graph.add_node(());
    }
    graph.extend_with_edges(doors.iter().map(|&(_, from, to)| (from, to)));
    let dominators = dominators::simple_fast(&graph, vertex(scene.start_room().index()));
    let is_locked = |door: Step| match scene.rule(door).requires {
        [] => false,
        [only] => scene.thing_of(only.switch).kind() == Kind::Item,
        _ => true,
    };
    doors.retain(|&(door, from, to)| is_locked(door) && dominators.immediate_dominator(to) == Some(from));
    doors.into_iter().map(|(door, ..)| door).collect()
}
