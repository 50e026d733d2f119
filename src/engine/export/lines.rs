//! The texts of a game, one by one, as a table and a translation list them.

use crate::engine::edit::{Field, Spot};
use crate::engine::problem::words::{clip, quote};
use crate::engine::scene::{
    ChoiceIx, DialogueIx, EndingIx, HotspotIx, ItemIx, NodeIx, Role, RoomIx, Scene, Step, Thing,
};

/// How much of another line the context repeats.
const LONGEST_CUE: usize = 160;

/// One text of a scene. The title is the only one without a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub thing: Option<Thing>,
    pub field: Field,
}

impl Line {
    const TITLE: Self = Self { thing: None, field: Field::Title };

    /// Every text in reading order, other than the speakers' names.
    pub fn all(scene: &Scene) -> Vec<Self> {
        let mut things: Vec<Thing> = Vec::new();
        for room in scene.all::<RoomIx>() {
            things.push(room.into());
            things.extend(scene.children::<HotspotIx>(room).map(Thing::from));
        }
        for node in scene.all::<DialogueIx>().flat_map(|dialogue| scene.children::<NodeIx>(dialogue)) {
            things.push(node.into());
            things.extend(scene.children::<ChoiceIx>(node).map(Thing::from));
        }
        things.extend(scene.all::<ItemIx>().map(Thing::from));
        things.extend(scene.all::<EndingIx>().map(Thing::from));
        [Self::TITLE].into_iter().chain(things.into_iter().flat_map(Self::of)).collect()
    }

    /// Like [`all`](Self::all), without the blocked text of hotspots that nothing can block.
    pub fn shown(scene: &Scene) -> Vec<Self> {
        let mut lines = Self::all(scene);
        lines.retain(|line| match (line.thing, line.field) {
            (Some(Thing::Hotspot(hotspot)), Field::BlockedText) => !scene.hotspot(hotspot).requires.is_empty(),
            _ => true,
        });
        lines
    }

    /// The line that a file names by its kind, its whole id and its key.
    pub fn find(scene: &Scene, kind: &str, id: &str, field: &str) -> Option<Self> {
        if (kind, field) == (Self::TITLE.kind(), Self::TITLE.key()) {
            return Some(Self::TITLE);
        }
        let thing = scene.find_thing(kind.parse().ok()?, id)?;
        Self::of(thing).find(|line| line.key() == field)
    }

    fn of(thing: Thing) -> impl Iterator<Item = Self> {
        let fields: &[Field] = match thing {
            Thing::Room(_) | Thing::Item(_) => &[Field::Name, Field::Description],
            Thing::Hotspot(_) => &[Field::Label, Field::Text, Field::BlockedText],
            Thing::Node(_) | Thing::Choice(_) | Thing::Ending(_) => &[Field::Text],
            Thing::Flag(_) | Thing::Dialogue(_) => &[],
        };
        fields.iter().map(move |&field| Self { thing: Some(thing), field })
    }

    /// Who says it, as a line of its own. Only a node has one.
    pub fn speaker(self) -> Option<Self> {
        matches!(self.thing, Some(Thing::Node(_))).then_some(Self { field: Field::Speaker, ..self })
    }

    pub fn kind(self) -> &'static str {
        self.thing.map_or("game", |thing| thing.kind().into())
    }

    pub fn id(self, scene: &Scene) -> String {
        self.thing.map_or_else(|| scene.game_id().to_string(), |thing| scene.whole_id(thing))
    }

    /// The field's key in the scene's file.
    pub fn key(self) -> &'static str {
        self.field.into()
    }

    pub fn spot(self, scene: &Scene) -> Spot {
        let Some(thing) = self.thing else { return Spot::Game };
        let (spot, _) = Spot::of_path(&scene.path_of(thing));
        spot
    }

    pub fn text(self, scene: &Scene) -> &str {
        let Some(thing) = self.thing else { return scene.title() };
        match (thing, self.field) {
            (Thing::Room(room), Field::Name) => &scene.room(room).name,
            (Thing::Item(item), Field::Name) => &scene.item(item).name,
            (Thing::Hotspot(hotspot), Field::Label) => &scene.hotspot(hotspot).label,
            (Thing::Hotspot(hotspot), Field::BlockedText) => &scene.hotspot(hotspot).blocked_text,
            (Thing::Node(node), Field::Speaker) => &scene.node(node).speaker,
            _ => scene.text(thing).unwrap_or_default(),
        }
    }

    /// Where the player meets it, for a reader who hasn't played the game.
    pub fn context(self, scene: &Scene) -> String {
        let Some(thing) = self.thing else { return "The game's title.".to_owned() };
        match (thing, self.field) {
            (Thing::Room(_), Field::Name) => "The name of a room.".to_owned(),
            (Thing::Room(room), _) => format!("Describes the room {}.", scene.quoted(room)),
            (Thing::Item(_), Field::Name) => "The name of something that the player carries.".to_owned(),
            (Thing::Item(item), _) => format!("Describes {}, which the player carries.", scene.quoted(item)),
            (Thing::Hotspot(hotspot), field) => hotspot_context(scene, hotspot, field),
            (Thing::Node(_), Field::Speaker) => "The name of somebody who speaks.".to_owned(),
            (Thing::Node(node), _) => node_context(scene, node),
            (Thing::Choice(choice), _) => {
                let node = scene.node(scene.owner(choice));
                format!("The player answers {}, who said: {}", quote(&node.speaker), clip(&node.text, LONGEST_CUE))
            }
            _ => format!("Shown at the ending {}.", scene.quoted(thing)),
        }
    }
}

fn hotspot_context(scene: &Scene, hotspot: HotspotIx, field: Field) -> String {
    let room = scene.quoted(scene.owner(hotspot));
    let click = || format!("Shown after a click on {} in {room}", scene.quoted(hotspot));
    match field {
        Field::Label => format!("Something to click in {room}."),
        Field::BlockedText => format!("{}, while that can't be done.", click()),
        _ => format!("{}.", click()),
    }
}

fn node_context(scene: &Scene, node: NodeIx) -> String {
    let speaker = quote(&scene.node(node).speaker);
    match scene.steps_that(Role::LeadsTo, node).next() {
        Some(Step::Click(hotspot)) => {
            format!("{speaker} opens a conversation in {}.", scene.quoted(scene.owner(hotspot)))
        }
        Some(step) => format!("{speaker} answers the player, who said: {}", clip(scene.label(step), LONGEST_CUE)),
        None => format!("{speaker} speaks."),
    }
}
