//! Picks a thing of a scene by its name.

use egui::{Button, Response, Ui};

use super::design::search_list::Entry;
use super::design::{Icon, text};
use super::looks::kind_icon;
use crate::engine::scene::{Scene, Thing};

/// Typing finds the rest.
const MOST_LISTED: usize = 200;

/// Those of `things` that fit what is typed.
pub fn entries<T>(
    scene: &Scene,
    things: impl IntoIterator<Item = Thing>,
    typed: &str,
    value: impl Fn(Thing) -> T,
) -> Vec<Entry<T>> {
    let wanted = typed.to_lowercase();
    let entry = |thing: Thing| Entry {
        icon: kind_icon(thing.kind()),
        label: scene.name(thing).into_owned(),
        remark: scene.owner_of(thing).map(|owner| scene.name(owner).into_owned()).unwrap_or_default(),
        value: value(thing),
    };
    things.into_iter().map(entry).filter(|entry| entry.matches(&wanted)).take(MOST_LISTED).collect()
}

/// Shows what is picked, and opens the list. `name` says what it is for.
pub fn button(ui: &mut Ui, name: &str, picked: &str) -> Response {
    ui.add(Button::new((picked, text::icon(Icon::ChevronDown).weak())).truncate()).accessible_name(name)
}
