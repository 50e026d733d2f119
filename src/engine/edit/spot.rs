//! Places in a draft. They go by position, since a draft's ids may be missing or repeated.

use std::sync::Arc;

use smol_str::SmolStr;

use crate::engine::problem::{JsonPath, Segment, words};
use crate::engine::scene::draft::{Choice, Dialogue, Draft, Hotspot, Node, Room};
use crate::engine::scene::{Kind, Scene, Thing};

const LONGEST_NAME: usize = 80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spot {
    #[default]
    Game,
    Room(usize),
    Hotspot(usize, usize),
    Dialogue(usize),
    Node(usize, usize),
    Choice(usize, usize, usize),
    Item(usize),
    Flag(usize),
    Ending(usize),
}

/// A text of a thing, under its key in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    Title,
    Name,
    Label,
    Speaker,
    Description,
    Text,
    BlockedText,
}

impl Field {
    /// The text that an id of this kind is made from.
    pub fn naming(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Room | Kind::Item => Some(Self::Name),
            Kind::Hotspot => Some(Self::Label),
            Kind::Node | Kind::Choice => Some(Self::Text),
            Kind::Flag | Kind::Dialogue | Kind::Ending => None,
        }
    }
}

impl Spot {
    /// The `index`th thing of a kind in `self`.
    pub fn child(self, kind: Kind, index: usize) -> Option<Self> {
        Some(match (self, kind) {
            (Self::Game, Kind::Room) => Self::Room(index),
            (Self::Game, Kind::Dialogue) => Self::Dialogue(index),
            (Self::Game, Kind::Item) => Self::Item(index),
            (Self::Game, Kind::Flag) => Self::Flag(index),
            (Self::Game, Kind::Ending) => Self::Ending(index),
            (Self::Room(room), Kind::Hotspot) => Self::Hotspot(room, index),
            (Self::Dialogue(dialogue), Kind::Node) => Self::Node(dialogue, index),
            (Self::Node(dialogue, node), Kind::Choice) => Self::Choice(dialogue, node, index),
            _ => return None,
        })
    }

    /// Its owner, its kind and its index. The game has none.
    pub fn parts(self) -> Option<(Self, Kind, usize)> {
        Some(match self {
            Self::Game => return None,
            Self::Room(index) => (Self::Game, Kind::Room, index),
            Self::Dialogue(index) => (Self::Game, Kind::Dialogue, index),
            Self::Item(index) => (Self::Game, Kind::Item, index),
            Self::Flag(index) => (Self::Game, Kind::Flag, index),
            Self::Ending(index) => (Self::Game, Kind::Ending, index),
            Self::Hotspot(room, index) => (Self::Room(room), Kind::Hotspot, index),
            Self::Node(dialogue, index) => (Self::Dialogue(dialogue), Kind::Node, index),
            Self::Choice(dialogue, node, index) => (Self::Node(dialogue, node), Kind::Choice, index),
        })
    }

    pub fn kind(self) -> Option<Kind> {
        self.parts().map(|(_, kind, _)| kind)
    }

    pub fn owner(self) -> Self {
        self.parts().map_or(self, |(owner, ..)| owner)
    }

    /// The kinds of thing that it holds.
    pub fn holds(self) -> &'static [Kind] {
        match self {
            Self::Game => &[Kind::Room, Kind::Dialogue, Kind::Item, Kind::Flag, Kind::Ending],
            Self::Room(_) => &[Kind::Hotspot],
            Self::Dialogue(_) => &[Kind::Node],
            Self::Node(..) => &[Kind::Choice],
            _ => &[],
        }
    }

    /// The thing that a path leads into, and the key of its field.
    pub fn of_path(path: &JsonPath) -> (Self, Option<&str>) {
        let mut spot = Self::Game;
        let mut rest = &*path.0;
        while let [Segment::Key(key), Segment::Index(index), deeper @ ..] = rest
            && let Some(child) = key.strip_suffix('s').and_then(|kind| spot.child(kind.parse().ok()?, *index))
        {
            spot = child;
            rest = deeper;
        }
        (spot, if let Some(Segment::Key(key)) = rest.first() { Some(key) } else { None })
    }
}

impl Draft {
    pub fn hotspot(&self, room: usize, index: usize) -> Option<&Hotspot> {
        self.rooms.get(room)?.hotspots.get(index)
    }

    pub fn node(&self, dialogue: usize, index: usize) -> Option<&Node> {
        self.dialogues.get(dialogue)?.nodes.get(index)
    }

    pub fn choice(&self, dialogue: usize, node: usize, index: usize) -> Option<&Choice> {
        self.node(dialogue, node)?.choices.get(index)
    }

    /// `None` if there is nothing at the spot.
    pub fn id_at(&self, spot: Spot) -> Option<&SmolStr> {
        Some(match spot {
            Spot::Game => &self.game_id,
            Spot::Room(index) => &self.rooms.get(index)?.id,
            Spot::Hotspot(room, index) => &self.hotspot(room, index)?.id,
            Spot::Dialogue(index) => &self.dialogues.get(index)?.id,
            Spot::Node(dialogue, index) => &self.node(dialogue, index)?.id,
            Spot::Choice(dialogue, node, index) => &self.choice(dialogue, node, index)?.id,
            Spot::Item(index) => &self.items.get(index)?.id,
            Spot::Flag(index) => self.flags.get(index)?,
            Spot::Ending(index) => &self.endings.get(index)?.id,
        })
    }

    pub fn whole_id_at(&self, spot: Spot) -> String {
        let id = self.id_at(spot).map_or("", |id| id);
        if spot.owner() == Spot::Game { id.to_owned() } else { format!("{}/{id}", self.whole_id_at(spot.owner())) }
    }

    /// The things of one kind in `owner`.
    pub fn spots(&self, owner: Spot, kind: Kind) -> impl Iterator<Item = Spot> {
        (0..).map_while(move |index| owner.child(kind, index).filter(|&spot| self.id_at(spot).is_some()))
    }

    /// `owner`, and then everything in it.
    pub fn spots_in(&self, owner: Spot) -> Vec<Spot> {
        let children = owner.holds().iter().flat_map(|&kind| self.spots(owner, kind));
        [owner].into_iter().chain(children.flat_map(|child| self.spots_in(child))).collect()
    }

    pub fn find_spot(&self, kind: Kind, whole_id: &str) -> Option<Spot> {
        let (owner, id) = match kind.owner() {
            Some(owner) => {
                whole_id.rsplit_once('/').and_then(|(above, id)| Some((self.find_spot(owner, above)?, id)))?
            }
            None => (Spot::Game, whole_id),
        };
        self.spots(owner, kind).find(|&spot| self.id_at(spot).is_some_and(|found| found == id))
    }

    /// The same thing in a valid revision, by id.
    pub fn thing_at(&self, spot: Spot, scene: &Scene) -> Option<Thing> {
        scene.find_thing(spot.kind()?, &self.whole_id_at(spot))
    }

    /// What a writer calls it: its first text, or else its id.
    pub fn name_at(&self, spot: Spot) -> String {
        let text = match spot {
            Spot::Node(dialogue, index) => self.node(dialogue, index).map(|node| &node.text),
            Spot::Dialogue(index) => self.node(index, 0).map(|node| &node.speaker),
            Spot::Ending(_) => {
                return self
                    .id_at(spot)
                    .map(|id| words::name_of_id(&words::clip(id, LONGEST_NAME)))
                    .unwrap_or_default();
            }
            _ => self.texts(spot).first().map(|&(_, text)| text),
        };
        let name = text.filter(|text| !text.trim().is_empty()).or(self.id_at(spot));
        name.map(|name| words::clip(name, LONGEST_NAME).into_owned()).unwrap_or_default()
    }

    pub fn texts(&self, spot: Spot) -> Vec<(Field, &SmolStr)> {
        use Field::{BlockedText, Description, Label, Name, Speaker, Text, Title};
        let texts = match spot {
            Spot::Game => Some(vec![(Title, &self.title)]),
            Spot::Room(index) => self.rooms.get(index).map(|it| vec![(Name, &it.name), (Description, &it.description)]),
            Spot::Item(index) => self.items.get(index).map(|it| vec![(Name, &it.name), (Description, &it.description)]),
            Spot::Hotspot(room, index) => self
                .hotspot(room, index)
                .map(|it| vec![(Label, &it.label), (Text, &it.text), (BlockedText, &it.blocked_text)]),
            Spot::Node(dialogue, index) => {
                self.node(dialogue, index).map(|it| vec![(Speaker, &it.speaker), (Text, &it.text)])
            }
            Spot::Choice(dialogue, node, index) => self.choice(dialogue, node, index).map(|it| vec![(Text, &it.text)]),
            Spot::Ending(index) => self.endings.get(index).map(|it| vec![(Text, &it.text)]),
            Spot::Dialogue(_) | Spot::Flag(_) => None,
        };
        texts.unwrap_or_default()
    }

    /// A text, or with no field the id. Only what lies on the way to it stops being shared with other drafts.
    pub(super) fn text_mut(&mut self, spot: Spot, field: Option<Field>) -> Option<&mut SmolStr> {
        Some(match (spot, field) {
            (Spot::Game, None) => &mut self.game_id,
            (Spot::Game, _) => &mut self.title,
            (Spot::Flag(index), _) => Arc::make_mut(&mut self.flags).get_mut(index)?,
            (Spot::Dialogue(index), _) => &mut self.dialogue_mut(index)?.id,
            (Spot::Room(index), _) => {
                let it = self.room_mut(index)?;
                pick(field, &mut it.id, [(Field::Name, &mut it.name), (Field::Description, &mut it.description)])?
            }
            (Spot::Item(index), _) => {
                let it = Arc::make_mut(&mut self.items).get_mut(index)?;
                pick(field, &mut it.id, [(Field::Name, &mut it.name), (Field::Description, &mut it.description)])?
            }
            (Spot::Hotspot(room, index), _) => {
                let Hotspot { id, label, text, blocked_text, .. } = self.hotspot_mut(room, index)?;
                pick(field, id, [(Field::Label, label), (Field::Text, text), (Field::BlockedText, blocked_text)])?
            }
            (Spot::Node(dialogue, index), _) => {
                let it = self.node_mut(dialogue, index)?;
                pick(field, &mut it.id, [(Field::Speaker, &mut it.speaker), (Field::Text, &mut it.text)])?
            }
            (Spot::Choice(dialogue, node, index), _) => {
                let it = self.choice_mut(dialogue, node, index)?;
                pick(field, &mut it.id, [(Field::Text, &mut it.text)])?
            }
            (Spot::Ending(index), _) => {
                let it = Arc::make_mut(&mut self.endings).get_mut(index)?;
                pick(field, &mut it.id, [(Field::Text, &mut it.text)])?
            }
        })
    }

    pub(super) fn room_mut(&mut self, index: usize) -> Option<&mut Room> {
        Arc::make_mut(&mut self.rooms).get_mut(index).map(Arc::make_mut)
    }

    pub(super) fn dialogue_mut(&mut self, index: usize) -> Option<&mut Dialogue> {
        Arc::make_mut(&mut self.dialogues).get_mut(index).map(Arc::make_mut)
    }

    pub(super) fn hotspot_mut(&mut self, room: usize, index: usize) -> Option<&mut Hotspot> {
        self.room_mut(room)?.hotspots.get_mut(index)
    }

    pub(super) fn node_mut(&mut self, dialogue: usize, index: usize) -> Option<&mut Node> {
        self.dialogue_mut(dialogue)?.nodes.get_mut(index)
    }

    pub(super) fn choice_mut(&mut self, dialogue: usize, node: usize, index: usize) -> Option<&mut Choice> {
        self.node_mut(dialogue, node)?.choices.get_mut(index)
    }
}

fn pick<'a, const N: usize>(
    wanted: Option<Field>,
    id: &'a mut SmolStr,
    texts: [(Field, &'a mut SmolStr); N],
) -> Option<&'a mut SmolStr> {
    let Some(wanted) = wanted else { return Some(id) };
    texts.into_iter().find(|(field, _)| *field == wanted).map(|(_, text)| text)
}
