use sceneproof::engine::scene::Draft;

use super::parts::{Key, Parts};

/// A game shaped like a commercial one: chapters behind one-way gates, locked doors, items that are used up, levers,
/// conversations and decisions. Without a fault it is sound, and everything in it is reachable.
#[derive(Clone, Copy, Debug)]
pub struct Adventure {
    pub rooms: usize,
    pub chapter_rooms: usize,
    /// The most topics of small talk in a conversation.
    pub chatter: usize,
    pub seed: u64,
    pub fault: Option<Fault>,
}

/// Each makes the game have a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A gate lets the player through without an item that is needed beyond it.
    OpenGate,
    /// A hotspot uses up an item that is still needed.
    Waste,
}

impl Adventure {
    pub fn new(rooms: usize, seed: u64) -> Self {
        Self { rooms, chapter_rooms: 20, chatter: 7, seed, fault: None }
    }

    pub fn draft(self) -> Draft {
        let mut author = Author {
            parts: Parts::new(self.seed),
            chatter: self.chatter,
            chapter: 0,
            loose: vec![],
            rumours: vec![],
            carried: vec![],
            spent: vec![],
        };
        author.room();
        while author.parts.rooms.len() < self.rooms {
            author.fill();
            if author.parts.rooms.len() - author.chapter < self.chapter_rooms { author.door() } else { author.gate() }
        }
        author.fill();
        author.endings();
        self.fault.into_iter().for_each(|fault| author.plant(fault));
        author.parts.finish()
    }
}

struct Author {
    parts: Parts,
    chatter: usize,
    /// The first room of the chapter being written.
    chapter: usize,
    /// Keys that the player can get, and that nothing asks for yet.
    loose: Vec<Key>,
    /// Flags that later lines may call back to.
    rumours: Vec<Key>,
    /// Each gate's room and place in it, with an item that goes through it.
    carried: Vec<(usize, usize, Key)>,
    /// Each item that is used up, with the room where.
    spent: Vec<(usize, Key)>,
}

impl Author {
    fn room(&mut self) -> usize {
        let room = self.parts.room();
        (0..self.parts.rng.usize(2..=5)).for_each(|_| _ = self.parts.hotspot(room, "look"));
        room
    }

    fn nearby(&mut self) -> usize {
        let rooms = self.parts.rooms.len();
        self.parts.rng.usize(self.chapter.max(rooms.saturating_sub(12))..rooms)
    }

    fn demand(&mut self, most: usize) -> Vec<Key> {
        let count = self.parts.rng.usize(1..=most).min(self.loose.len());
        (0..count).map(|_| self.loose.swap_remove(self.parts.rng.usize(..self.loose.len()))).collect()
    }

    fn fill(&mut self) {
        if self.loose.len() < 2 || self.parts.chance(0.6) {
            let room = self.nearby();
            self.pickup(room);
        }
        if self.parts.chance(0.5) {
            self.conversation();
        }
        if self.parts.chance(0.6) {
            let (room, is_item) = (self.nearby(), self.parts.chance(0.6));
            let prize = self.trade(room, 3, is_item);
            self.loose.push(prize);
        }
    }

    fn pickup(&mut self, room: usize) {
        let item = self.parts.key(true);
        let hotspot = self.parts.hotspot(room, "take");
        (hotspot.once, hotspot.effects) = (true, vec![item.set(true)]);
        self.loose.push(item);
    }

    /// A one-shot that asks for some keys, uses up the items among them, and gives a new key.
    fn trade(&mut self, room: usize, most: usize, gives_item: bool) -> Key {
        let (price, prize) = (self.demand(most), self.parts.key(gives_item));
        let mut requires: Vec<_> = price.iter().map(|key| key.is(true)).collect();
        if self.parts.chance(0.15) {
            let (lever, lever_room) = (self.parts.key(false), self.nearby());
            for on in [true, false] {
                let pull = self.parts.hotspot(lever_room, "pull");
                (pull.requires, pull.effects) = (vec![lever.is(!on)], vec![lever.set(on)]);
            }
            requires.push(lever.is(true));
        }
        let items: Vec<Key> = price.into_iter().filter(|key| key.is_item).collect();
        let hotspot = self.parts.hotspot(room, "use");
        (hotspot.once, hotspot.requires) = (true, requires);
        hotspot.effects = items.iter().map(|item| item.set(false)).chain([prize.set(true)]).collect();
        self.spent.extend(items.into_iter().map(|item| (room, item)));
        prize
    }

    fn door(&mut self) {
        let here = self.nearby();
        let lock = self.parts.chance(0.35).then(|| self.trade(here, 2, false));
        let there = self.room();
        let (forth, back) = (self.parts.way_to(there), self.parts.way_to(here));
        let door = self.parts.hotspot(here, "door");
        (door.outcome, door.requires) = (forth, lock.iter().map(|lock| lock.is(true)).collect());
        self.parts.hotspot(there, "back").outcome = back;
        if lock.is_some() {
            self.pickup(there);
        }
    }

    fn gate(&mut self) {
        let (here, there) = (self.parts.rooms.len() - 1, self.room());
        let (forth, place) = (self.parts.way_to(there), self.parts.rooms[here].hotspots.len());
        let gate = self.parts.hotspot(here, "gate");
        (gate.outcome, gate.requires) = (forth, self.loose.iter().map(|key| key.is(true)).collect());
        self.loose.retain(|key| key.is_item);
        self.loose.drain(..self.loose.len().saturating_sub(2));
        let fresh = self.loose.iter().filter(|item| self.carried.iter().all(|(.., before)| before != *item));
        self.carried.extend(fresh.map(|item| (here, place, item.clone())).collect::<Vec<_>>());
        self.chapter = there;
    }

    /// A hub with topics, one of which ends in a trade, and sometimes a decision.
    fn conversation(&mut self) {
        let topics = self.parts.rng.usize(self.chatter / 2..=self.chatter);
        let dialogue = self.parts.dialogue(topics + 2);
        for topic in 1..=topics {
            let (once, recalls) = (self.parts.chance(0.6), !self.rumours.is_empty() && self.parts.chance(0.2));
            let recalled = recalls.then(|| {
                self.rumours[self.parts.rng.usize(self.rumours.len().saturating_sub(30)..self.rumours.len())].is(true)
            });
            let ask = self.parts.choice(dialogue, 0, Some(topic));
            (ask.once, ask.requires) = (once, recalled.into_iter().collect());
            let rumour = self.parts.chance(0.35).then(|| self.parts.key(false));
            self.parts.choice(dialogue, topic, Some(0)).effects.extend(rumour.iter().map(|flag| flag.set(true)));
            self.rumours.extend(rumour);
        }
        let (price, prize) = (self.demand(1), self.parts.key(true));
        self.parts.choice(dialogue, 0, Some(topics + 1));
        let deal = self.parts.choice(dialogue, topics + 1, None);
        (deal.once, deal.requires) = (true, price.iter().map(|key| key.is(true)).collect());
        deal.effects =
            price.iter().filter(|key| key.is_item).map(|item| item.set(false)).chain([prize.set(true)]).collect();
        self.loose.push(prize);
        if self.parts.chance(0.2) {
            let decided = self.parts.key(false);
            for _ in 0..2 {
                let side = self.parts.key(false);
                let choice = self.parts.choice(dialogue, 0, Some(0));
                (choice.requires, choice.effects) = (vec![decided.is(false)], vec![decided.set(true), side.set(true)]);
                self.rumours.push(side);
            }
            self.loose.push(decided);
        }
        let (room, talk) = (self.nearby(), self.parts.talk_to(dialogue));
        self.parts.hotspot(room, "greet").outcome = talk;
    }

    fn endings(&mut self) {
        let room = self.parts.rooms.len() - 1;
        let callbacks = self.parts.rng.choose_multiple(self.rumours.iter().cloned(), 2);
        for callback in [None].into_iter().chain(callbacks.into_iter().map(Some)) {
            let ending = self.parts.ending();
            let finish = self.parts.hotspot(room, "finish");
            (finish.outcome, finish.requires) =
                (ending, self.loose.iter().chain(&callback).map(|key| key.is(true)).collect());
        }
    }

    fn plant(&mut self, fault: Fault) {
        match fault {
            Fault::OpenGate => {
                let (room, place, item) = &self.carried[self.parts.rng.usize(..self.carried.len())];
                self.parts.rooms[*room].hotspots[*place].requires.retain(|condition| *condition != item.is(true));
            }
            Fault::Waste => {
                let (room, item) = &self.spent[self.parts.rng.usize(..self.spent.len())];
                let waste = self.parts.hotspot(*room, "waste");
                (waste.requires, waste.effects) = (vec![item.is(true)], vec![item.set(false)]);
            }
        }
    }
}
