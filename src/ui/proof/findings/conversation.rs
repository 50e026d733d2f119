//! The conversation that the selected finding is in.

use egui::Ui;

use super::entries::Entries;
use crate::engine::edit::Spot;
use crate::engine::scene::Scene;
use crate::ui::conversation::cards::CardPart;
use crate::ui::conversation::{ConversationView, Gesture, Marks};
use crate::ui::request::Request;
use crate::ui::shell::Shell;

/// `selected` is a line or a choice. Returns the one that the user has just picked.
pub fn show(
    ui: &mut Ui,
    shell: &mut Shell<'_>,
    view: &mut ConversationView,
    scene: &Scene,
    entries: &Entries,
    selected: Spot,
) -> Option<Spot> {
    let (index, part) = card_of(selected)?;
    let spot_of =
        |CardPart { node, choice }| choice.map_or(Spot::Node(index, node), |it| Spot::Choice(index, node, it));
    let tone = |part: CardPart| entries.tones.get(&spot_of(part)).copied();
    let marks = Marks { tone: &tone, selected: Some(part), only_nearby: false, can_link: false };
    match view.show(ui, shell, scene.draft().dialogues.get(index)?, &marks)? {
        Gesture::Picked(part) => return Some(spot_of(part)),
        Gesture::Opened(part) => shell.ask(Request::Edit(spot_of(part), None)),
        Gesture::Linked(..) | Gesture::Selected(_) => {}
    }
    None
}

/// For a line or a choice: the index of its dialogue, and where it is there.
pub fn card_of(spot: Spot) -> Option<(usize, CardPart)> {
    match spot {
        Spot::Node(dialogue, node) => Some((dialogue, CardPart { node, choice: None })),
        Spot::Choice(dialogue, node, choice) => Some((dialogue, CardPart { node, choice: Some(choice) })),
        _ => None,
    }
}
