//! A searchable list of things, which can also make one on the spot.

use egui::Response;
use smol_str::SmolStr;

use crate::engine::edit::{Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, Kind};
use crate::ui::design::Icon;
use crate::ui::design::search_list::{self, Entry};
use crate::ui::looks::kind_icon;

const MOST_SHOWN: usize = 8;

/// What can be picked.
pub struct Choices<'a> {
    pub draft: &'a Draft,
    pub owner: Spot,
    pub kinds: &'a [Kind],
    /// What picking nothing is called, where that is possible.
    pub nothing: Option<&'a str>,
}

/// A kind and an id, or nothing.
pub type Picked = Option<(Kind, SmolStr)>;

/// What is picked, and what makes it if it is a new thing.
type Pick = (Picked, Option<Op>);

impl Choices<'_> {
    /// Opens under `button`. Returns the operation that makes the thing, if it is new, and then does `then` with it.
    pub fn show(&self, button: &Response, then: impl Fn(Picked) -> Op) -> Option<Op> {
        let (picked, add) = search_list::show(button, "Find, or name a new one", |typed| self.entries(typed))?;
        Some(Op::Several(add.into_iter().chain([then(picked)]).collect()))
    }

    fn entries(&self, typed: &str) -> Vec<Entry<Pick>> {
        let mut entries = Vec::new();
        if typed.is_empty()
            && let Some(label) = self.nothing
        {
            entries.push(Entry::new(Icon::CircleOff, label, (None, None)));
        }
        let wanted = typed.to_lowercase();
        let wanted_id = wanted.replace(' ', "_");
        let spots = || self.kinds.iter().flat_map(|&kind| self.draft.spots(self.owner, kind));
        let has_the_id = |&spot: &Spot| self.draft.id_at(spot).is_some_and(|id| *id == wanted_id);
        // Enter takes the first, so that is the one whose whole id was typed.
        let ranked = spots().filter(has_the_id).chain(spots().filter(|spot| !has_the_id(spot)));
        entries.extend(ranked.filter_map(|spot| self.entry_if_wanted(spot, &wanted, &wanted_id)).take(MOST_SHOWN));
        if !typed.is_empty() {
            entries.extend(self.kinds.iter().map(|&kind| self.entry_for_new(kind, typed)));
        }
        entries
    }

    /// `wanted` is in lower case, and `wanted_id` also has underscores for its spaces.
    fn entry_if_wanted(&self, spot: Spot, wanted: &str, wanted_id: &str) -> Option<Entry<Pick>> {
        let kind = spot.kind()?;
        let id = self.draft.id_at(spot)?;
        let entry = Entry::new(kind_icon(kind), self.draft.name_at(spot), (Some((kind, id.clone())), None));
        (id.contains(wanted_id) || entry.matches(wanted)).then_some(entry)
    }

    fn entry_for_new(&self, kind: Kind, name: &str) -> Entry<Pick> {
        let picked = Some((kind, self.draft.free_id(self.owner, kind, name)));
        let add = Op::Add(self.owner, kind, name.to_owned());
        Entry::new(Icon::Plus, format!("New {} {}", kind.editor_noun(), words::quote(name)), (picked, Some(add)))
    }
}
