//! How alike two things of different revisions are, by their content and by how they are used.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use smol_str::{SmolStr, format_smolstr};

use crate::engine::scene::{HotspotIx, NodeIx, Role, Scene, Thing, sha256_hex};

/// All that is known of a thing apart from its id.
#[derive(Debug)]
pub(super) struct Portrait {
    content: Vec<SmolStr>,
    /// Each tie to another thing, hashed once with that thing's id and once with its name. Either may have changed.
    ties: Vec<[u64; 2]>,
}

/// Each from 0 to 1, or `None` where neither thing has any.
#[derive(Clone, Copy, Debug)]
pub(super) struct Likeness {
    pub content: Option<f32>,
    pub usage: Option<f32>,
    /// Whether the first field of the content is at least similar.
    pub has_its_name: bool,
}

impl Likeness {
    pub fn score(self) -> f32 {
        // Content by itself is just enough where two of three fields are the same.
        let alone = |content: f32| content.min(0.67) * 0.76;
        match (self.content, self.usage) {
            (Some(content), Some(usage)) => f32::midpoint(content, usage).max(alone(content)),
            (Some(content), None) => alone(content).max(content * content),
            (None, usage) => usage.unwrap_or(0.0),
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}

fn content(scene: &Scene, thing: Thing) -> Vec<SmolStr> {
    match thing {
        Thing::Room(room) => vec![scene.room(room).name.clone(), scene.room(room).description.clone()],
        Thing::Item(item) => vec![scene.item(item).name.clone(), scene.item(item).description.clone()],
        Thing::Hotspot(hotspot) => {
            let hotspot = scene.hotspot(hotspot);
            let rect = format_smolstr!("{:016x}", hash(hotspot.rect.0.map(f32::to_bits)));
            vec![hotspot.label.clone(), hotspot.text.clone(), rect]
        }
        Thing::Dialogue(dialogue) => {
            let start = scene.node(scene.start_node(dialogue));
            vec![start.speaker.clone(), start.text.clone()]
        }
        Thing::Node(node) => vec![scene.node(node).text.clone()],
        Thing::Choice(choice) => vec![scene.choice(choice).text.clone()],
        Thing::Ending(ending) => vec![scene.ending(ending).text.clone()],
        Thing::Flag(_) => Vec::new(),
    }
}

/// What mentions the thing, what it mentions, and what it holds, each with a number for the kind of tie.
fn ties(scene: &Scene, thing: Thing) -> Vec<(u8, Thing)> {
    let number = |role: Role| match role {
        Role::Sets(on) => u8::from(on),
        Role::Needs(on) => 2 + u8::from(on),
        Role::LeadsTo => 4,
    };
    let mut ties: Vec<_> = scene.uses(thing).iter().map(|found| (number(found.role), found.step.into())).collect();
    match thing {
        Thing::Room(room) => ties.extend(scene.children::<HotspotIx>(room).map(|child| (5, child.into()))),
        Thing::Dialogue(owner) => ties.extend(scene.children::<NodeIx>(owner).map(|child| (5, child.into()))),
        _ => {}
    }
    let mentions = thing.as_step().into_iter().flat_map(|step| scene.mentions(step));
    ties.extend(mentions.map(|(role, other)| (6 + number(role), other)));
    ties
}

impl Portrait {
    pub fn of(scene: &Scene, thing: Thing) -> Self {
        let tie = |(how, other): (u8, Thing)| {
            // Local ids and labels repeat from place to place, so the owner is part of each.
            let owner = scene.owner_of(other).filter(|&owner| owner != thing);
            let by_id = (0, how, scene.id(other), owner.map(|owner| scene.id(owner)));
            [hash(by_id), hash((1, how, scene.name(other), owner.map(|owner| scene.name(owner))))]
        };
        let mut ties: Vec<[u64; 2]> = ties(scene, thing).into_iter().map(tie).collect();
        ties.sort_unstable();
        Self { content: content(scene, thing), ties }
    }

    /// Whether nothing has changed but, perhaps, the wording of other things.
    pub fn is_same(&self, other: &Self) -> bool {
        self.content == other.content && self.ties.iter().map(|tie| tie[0]).eq(other.ties.iter().map(|tie| tie[0]))
    }

    /// Two things that share none of these have nothing in common.
    pub fn clues(&self) -> impl Iterator<Item = u64> {
        self.content.iter().map(hash).chain(self.ties.iter().flatten().copied())
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        let field = |(ours, theirs): (&SmolStr, &SmolStr)| {
            let [a, b] = [ours, theirs].map(|text| text[..text.floor_char_boundary(200)].to_lowercase());
            match ours == theirs {
                true => 1.0,
                false if strsim::sorensen_dice(&a, &b) >= 0.6 => 0.4,
                false => 0.0,
            }
        };
        let known: HashSet<u64> = other.ties.iter().flatten().copied().collect();
        let shared = self.ties.iter().filter(|tie| tie.iter().any(|clue| known.contains(clue))).count();
        let share = |part: f32, whole: usize| (whole > 0).then(|| part / whole as f32);
        let fields: Vec<f32> = self.content.iter().zip(&other.content).map(field).collect();
        // A use that was added counts half as much against it as one that was lost.
        let (shared, ours) = (shared.min(other.ties.len()) as f32, self.ties.len());
        let of_all = share(shared, ours.max(other.ties.len()));
        Likeness {
            content: share(fields.iter().sum(), fields.len()),
            usage: of_all.map(|of_all| of_all.midpoint(share(shared, ours).unwrap_or(0.0))),
            has_its_name: fields.first() > Some(&0.0),
        }
    }
}

/// Hashes of a thing's name and of its uses, by which a stored answer knows it again in another revision.
/// Stored answers depend on this exact text.
pub fn marks(scene: &Scene, thing: Thing) -> Vec<String> {
    let name = content(scene, thing).first().map(|name| format!("name {name}"));
    let tie = |(how, other): (u8, Thing)| format!("{how} {}", scene.whole_id(other));
    let ties: BTreeSet<String> = ties(scene, thing).into_iter().map(tie).collect();
    let ties = (!ties.is_empty()).then(|| Vec::from_iter(ties).join("\n"));
    name.into_iter().chain(ties).map(|text| sha256_hex(text.as_bytes())[..16].to_owned()).collect()
}
