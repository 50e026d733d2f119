//! How alike two things of different revisions are, by their content and by how they are used.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use smol_str::{SmolStr, format_smolstr};

use super::letter_pairs::shared_letter_pairs;
use crate::engine::scene::draft::{Choice, Node};
use crate::engine::scene::{HotspotIx, NodeIx, Role, Scene, Thing, sha256_hex};

/// Two of a hotspot's label, text and place.
const TWO_OF_THREE: f32 = 0.67;
/// Makes [`TWO_OF_THREE`] just enough for a rename, however the uses differ.
const CONTENT_ALONE: f32 = 0.76;
/// Texts that share this part of their letter pairs are similar: "Brass key" and "Old brass key".
const SIMILAR_PAIRS: f64 = 0.6;
/// What a similar text counts for. It is never enough by itself.
const SIMILAR: f32 = 0.4;
/// Long texts are compared by this many of their first bytes.
const COMPARED_BYTES: usize = 200;
/// What speaks for a line in another conversation. The same text and one of the others are enough for a move, and so
/// are a similar text and both.
const LINE_TEXT: f32 = 0.4;
const LINE_ID: f32 = 0.2;
const LINE_CHOICES: f32 = 0.2;
/// The hex digits of a stored hash.
const MARK_DIGITS: usize = 16;

/// All that is known of a thing, to tell it by when its id has changed.
#[derive(Debug)]
pub(super) struct Portrait {
    /// Its texts, the name first.
    content: Vec<SmolStr>,
    ties: Vec<HashedTie>,
    /// The id of a line, which is all that finds one that was moved and reworded.
    line_id: Option<u64>,
}

/// A tie to another thing, whose id or name may have changed too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct HashedTie {
    by_id: u64,
    by_name: u64,
}

/// Each from 0 to 1, or `None` where neither thing has any.
#[derive(Clone, Copy, Debug)]
pub(super) struct Likeness {
    pub content: Option<f32>,
    pub usage: Option<f32>,
    /// Whether the name is at least similar.
    pub has_its_name: bool,
}

impl Likeness {
    pub fn score(self) -> f32 {
        let alone = |content: f32| content.min(TWO_OF_THREE) * CONTENT_ALONE;
        match (self.content, self.usage) {
            (Some(content), Some(usage)) => f32::midpoint(content, usage).max(alone(content)),
            // With no uses to confirm it, only content that is nearly whole scores high.
            (Some(content), None) => alone(content).max(content * content),
            (None, usage) => usage.unwrap_or(0.0),
        }
    }
}

impl Portrait {
    pub fn of(scene: &Scene, thing: Thing) -> Self {
        let hashed = |tie: (Tie, Thing)| HashedTie {
            by_id: hash_by_id(scene, thing, tie),
            by_name: hash_by_name(scene, thing, tie),
        };
        let mut ties: Vec<HashedTie> = ties(scene, thing).into_iter().map(hashed).collect();
        ties.sort_unstable();
        let line_id = matches!(thing, Thing::Node(_)).then(|| hash(("line", scene.id(thing))));
        Self { content: content(scene, thing), ties, line_id }
    }

    /// Two things that share none of these have nothing in common.
    pub fn clues(&self) -> impl Iterator<Item = u64> {
        self.content.iter().map(hash).chain(self.tie_hashes()).chain(self.line_id)
    }

    pub fn likeness(&self, newer: &Self) -> Likeness {
        let texts: Vec<f32> =
            self.content.iter().zip(&newer.content).map(|(was, now)| text_likeness(was, now)).collect();
        Likeness {
            content: share(texts.iter().sum(), texts.len()),
            usage: self.usage_likeness(newer),
            has_its_name: texts.first().is_some_and(|&name| name > 0.0),
        }
    }

    /// A use that was added counts half as much against it as one that was lost.
    fn usage_likeness(&self, newer: &Self) -> Option<f32> {
        let known: HashSet<u64> = newer.tie_hashes().collect();
        let kept = self.ties.iter().filter(|tie| known.contains(&tie.by_id) || known.contains(&tie.by_name));
        let kept = kept.count().min(newer.ties.len()) as f32;
        let of_all = share(kept, self.ties.len().max(newer.ties.len()))?;
        let of_old = share(kept, self.ties.len()).unwrap_or(0.0);
        Some(of_all.midpoint(of_old))
    }

    fn tie_hashes(&self) -> impl Iterator<Item = u64> {
        self.ties.iter().flat_map(|tie| [tie.by_id, tie.by_name])
    }
}

/// Whether nothing has changed but, perhaps, the wording of other things. Far quicker than making portraits.
pub(super) fn is_same(old: &Scene, was: Thing, new: &Scene, now: Thing) -> bool {
    let tie_hashes = |scene: &Scene, thing: Thing| {
        let mut hashes: Vec<u64> = ties(scene, thing).into_iter().map(|tie| hash_by_id(scene, thing, tie)).collect();
        hashes.sort_unstable();
        hashes
    };
    content(old, was) == content(new, now) && tie_hashes(old, was) == tie_hashes(new, now)
}

fn hash_by_id(scene: &Scene, thing: Thing, (how, other): (Tie, Thing)) -> u64 {
    let owner = other_owner(scene, thing, other);
    hash(("id", how.number(), scene.id(other), owner.map(|owner| scene.id(owner))))
}

fn hash_by_name(scene: &Scene, thing: Thing, (how, other): (Tie, Thing)) -> u64 {
    let owner = other_owner(scene, thing, other);
    hash(("name", how.number(), scene.name(other), owner.map(|owner| scene.name(owner))))
}

/// Local ids and labels repeat from place to place, so the owner of the `other` thing is part of a tie.
fn other_owner(scene: &Scene, thing: Thing, other: Thing) -> Option<Thing> {
    scene.owner_of(other).filter(|&owner| owner != thing)
}

/// Other choices lead to a line once it has moved, so it is known by what it took along.
pub(super) fn moved_line_score(was: &Node, now: &Node) -> f32 {
    let ids: HashSet<&str> = now.choices.iter().map(|choice| &*choice.id).collect();
    let texts: HashSet<&str> = now.choices.iter().map(|choice| &*choice.text).collect();
    let is_kept = |choice: &&Choice| ids.contains(&*choice.id) || texts.contains(&*choice.text);
    let kept = was.choices.iter().filter(is_kept).count() as f32;
    let choices = share(kept, was.choices.len().max(now.choices.len())).unwrap_or(0.0);
    LINE_TEXT * text_likeness(&was.text, &now.text) + LINE_ID * f32::from(was.id == now.id) + LINE_CHOICES * choices
}

/// Hashes of a thing's name and of its uses, by which a stored answer knows it again in another revision.
/// Stored answers depend on this exact text.
pub fn marks(scene: &Scene, thing: Thing) -> Vec<String> {
    let mut texts = Vec::from_iter(content(scene, thing).first().map(|name| format!("name {name}")));
    let line = |(how, other): (Tie, Thing)| format!("{} {}", how.number(), scene.whole_id(other));
    let lines: BTreeSet<String> = ties(scene, thing).into_iter().map(line).collect();
    if !lines.is_empty() {
        texts.push(Vec::from_iter(lines).join("\n"));
    }
    texts.iter().map(|text| sha256_hex(text.as_bytes())[..MARK_DIGITS].to_owned()).collect()
}

#[derive(Clone, Copy)]
enum Tie {
    UsedBy(Role),
    Holds,
    Uses(Role),
}

impl Tie {
    /// Stored answers depend on these numbers.
    fn number(self) -> u8 {
        match self {
            Self::UsedBy(Role::Sets(on)) => u8::from(on),
            Self::UsedBy(Role::Needs(on)) => 2 + u8::from(on),
            Self::UsedBy(Role::LeadsTo) => 4,
            Self::Holds => 5,
            Self::Uses(role) => 6 + Self::UsedBy(role).number(),
        }
    }
}

fn ties(scene: &Scene, thing: Thing) -> Vec<(Tie, Thing)> {
    let mut ties: Vec<_> = scene.uses(thing).iter().map(|found| (Tie::UsedBy(found.role), found.step.into())).collect();
    match thing {
        Thing::Room(room) => ties.extend(scene.children::<HotspotIx>(room).map(|child| (Tie::Holds, child.into()))),
        Thing::Dialogue(owner) => ties.extend(scene.children::<NodeIx>(owner).map(|child| (Tie::Holds, child.into()))),
        _ => {}
    }
    if let Some(step) = thing.as_step() {
        ties.extend(scene.mentions(step).map(|(role, other)| (Tie::Uses(role), other)));
    }
    ties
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

fn text_likeness(was: &str, now: &str) -> f32 {
    if was == now {
        return 1.0;
    }
    let [was, now] = [was, now].map(|text| &text[..text.floor_char_boundary(COMPARED_BYTES)]);
    if shared_letter_pairs(was, now) >= SIMILAR_PAIRS { SIMILAR } else { 0.0 }
}

fn share(part: f32, whole: usize) -> Option<f32> {
    (whole > 0).then(|| part / whole as f32)
}

fn hash(value: impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}
