//! From changes to the editor's operations, so that what is proved is what a click applies.

use super::change::{Change, closing_flags, is_item, opposite};
use crate::engine::edit::{Editor, Field, Logic, Op, SceneText, Spot, tidy_rect};
use crate::engine::scene::draft::{Condition, Effect, Rect};
use crate::engine::scene::{Draft, Kind, Literal, NodeIx, RoomIx, Scene, Step, Thing};

/// The sizes that are tried for a new hotspot, as fractions of the room.
const DOOR_SIZES: [[f32; 2]; 3] = [[0.16, 0.26], [0.08, 0.13], [0.04, 0.06]];
/// It is tried at this many places across the room, and as many up it.
const DOOR_PLACES: u8 = 12;
/// What is left free around it, at the room's edges.
const DOOR_MARGIN: f32 = 0.01;

/// A fix as the editor makes it.
#[derive(Clone, Debug)]
pub struct Edit {
    /// One step to undo.
    pub op: Op,
    /// The result.
    pub draft: Draft,
    /// What to show afterwards.
    pub spot: Spot,
    /// The text there that somebody has to write.
    pub text: Option<Field>,
}

impl Edit {
    /// `changes` must be sorted, since a new choice can move the others.
    pub(super) fn of(scene: &Scene, changes: &[Change]) -> Option<Self> {
        let editor = Editor::new(SceneText { text: "".into(), draft: scene.draft().clone() });
        let mut recorder = Recorder { scene, editor, ops: Vec::new() };
        let mut shown = None;
        for &change in changes {
            let spot = recorder.make(change)?;
            let text = text_to_write(change);
            if shown.is_none() || text.is_some() {
                shown = Some((spot, text));
            }
        }
        let (spot, text) = shown?;
        Some(Self { op: Op::Several(recorder.ops), draft: recorder.editor.draft().clone(), spot, text })
    }
}

/// A choice that has to wait is hidden, and so needs no words.
fn text_to_write(change: Change) -> Option<Field> {
    match change {
        Change::Wait(Step::Click(_), _) => Some(Field::BlockedText),
        Change::Give(Step::Click(_), _) | Change::BackChoice { .. } => Some(Field::Text),
        Change::Door { .. } => Some(Field::Label),
        _ => None,
    }
}

/// Applies operations, and keeps a list of them.
struct Recorder<'a> {
    scene: &'a Scene,
    editor: Editor,
    ops: Vec<Op>,
}

impl Recorder<'_> {
    /// Returns what it has changed or added.
    fn make(&mut self, change: Change) -> Option<Spot> {
        let scene = self.scene;
        match change {
            Change::Wait(step, until) => self.change_logic(step, |logic| logic.requires.push(condition(scene, until))),
            Change::Repeat(step) => self.change_logic(step, |logic| {
                logic.once = false;
                for closing in closing_flags(scene, step) {
                    logic.requires.retain(|it| *it != condition(scene, closing));
                }
            }),
            Change::Keep(step, kept) => {
                self.change_logic(step, |logic| logic.effects.retain(|it| *it != effect(scene, opposite(kept))))
            }
            Change::Give(step, given) => self.change_logic(step, |logic| logic.effects.push(effect(scene, given))),
            Change::Waive(step, waived) => {
                self.change_logic(step, |logic| logic.requires.retain(|it| *it != condition(scene, waived)))
            }
            Change::Door { from, to } => self.add_door(from, to),
            Change::BackChoice { from, to } => self.add_choice(from, to),
        }
    }

    fn change_logic(&mut self, step: Step, change: impl FnOnce(&mut Logic)) -> Option<Spot> {
        let spot = self.spot_of(step);
        let mut logic = self.editor.draft().logic(spot)?;
        change(&mut logic);
        self.apply(Op::SetLogic(spot, logic))?;
        Some(spot)
    }

    fn add_door(&mut self, from: RoomIx, to: RoomIx) -> Option<Spot> {
        let room @ Spot::Room(index) = self.spot_of(from) else { return None };
        let taken: Vec<Rect> = self.editor.draft().rooms[index].hotspots.iter().map(|it| it.rect).collect();
        let door = self.apply(Op::Door(room, self.spot_of(to)))?;
        self.apply(Op::SetRect(door, spare_rect(&taken)?))?;
        Some(door)
    }

    fn add_choice(&mut self, from: NodeIx, to: NodeIx) -> Option<Spot> {
        let choice = self.apply(Op::Add(self.spot_of(from), Kind::Choice, "Let's go back.".to_owned()))?;
        self.apply(Op::SetNext(choice, Some(self.scene.id(to).clone())))?;
        Some(choice)
    }

    /// Returns what is selected afterwards.
    fn apply(&mut self, op: Op) -> Option<Spot> {
        self.editor.apply(op.clone()).ok()?;
        self.ops.push(op);
        Some(self.editor.selection())
    }

    fn spot_of(&self, thing: impl Into<Thing>) -> Spot {
        let (spot, _) = Spot::of_path(&self.scene.path_of(thing.into()));
        spot
    }
}

fn condition(scene: &Scene, literal: Literal) -> Condition {
    let id = scene.id(scene.thing_of(literal.switch)).clone();
    if is_item(scene, literal) {
        Condition::HasItem { item: id }
    } else {
        Condition::Flag { flag: id, value: literal.on }
    }
}

fn effect(scene: &Scene, literal: Literal) -> Effect {
    let id = scene.id(scene.thing_of(literal.switch)).clone();
    match (is_item(scene, literal), literal.on) {
        (true, true) => Effect::GiveItem { item: id },
        (true, false) => Effect::RemoveItem { item: id },
        (false, value) => Effect::SetFlag { flag: id, value },
    }
}

/// The largest place that overlaps none of `taken`, from the bottom left. In a full room, the smallest one.
fn spare_rect(taken: &[Rect]) -> Option<Rect> {
    let places = DOOR_SIZES.into_iter().flat_map(|size| (0..DOOR_PLACES * DOOR_PLACES).map(move |it| place(size, it)));
    let is_free = |&rect: &Rect| !taken.iter().any(|&other| overlap(rect, other));
    places.clone().find(is_free).or(places.last())
}

fn place([width, height]: [f32; 2], number: u8) -> Rect {
    let along = |step: u8, length: f32| {
        DOOR_MARGIN + (1.0 - 2.0 * DOOR_MARGIN - length) * f32::from(step) / f32::from(DOOR_PLACES - 1)
    };
    let row_from_top = DOOR_PLACES - 1 - number / DOOR_PLACES;
    tidy_rect(Rect([along(number % DOOR_PLACES, width), along(row_from_top, height), width, height]))
}

fn overlap(one: Rect, other: Rect) -> bool {
    let [left, top, right, bottom] = one.edges();
    let [other_left, other_top, other_right, other_bottom] = other.edges();
    left < other_right && other_left < right && top < other_bottom && other_top < bottom
}
