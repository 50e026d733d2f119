//! The conversation that the selected finding is in.

use egui::{Label, Ui};

use super::entries::{Entries, Entry};
use crate::engine::edit::Spot;
use crate::engine::scene::Scene;
use crate::ui::conversation::cards::CardPart;
use crate::ui::conversation::{ConversationView, Gesture, Marks};
use crate::ui::design::{text, widgets};
use crate::ui::request::Request;
use crate::ui::shell::Shell;

#[derive(Default)]
pub struct Conversation {
    view: ConversationView,
    /// Whether the user has asked for the map in its place.
    pub is_set_aside: bool,
}

impl Conversation {
    /// Its name, and the switch between it and the map.
    pub fn header(&mut self, ui: &mut Ui, entry: &Entry) {
        let views = [(false, "Conversation"), (true, "On the map")];
        let switch = |ui: &mut Ui| widgets::segmented(ui, &mut self.is_set_aside, &views);
        widgets::sides(ui, switch, |ui| ui.add(Label::new(text::strong(&entry.place)).truncate()));
    }

    /// `selected` is a line or a choice. Returns the one that the user has just picked.
    pub fn graph(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        scene: &Scene,
        entries: &Entries,
        selected: Spot,
    ) -> Option<Spot> {
        let (index, part) = card_of(selected)?;
        let spot_of =
            |CardPart { node, choice }| choice.map_or(Spot::Node(index, node), |it| Spot::Choice(index, node, it));
        let tone = |part: CardPart| entries.tones.get(&spot_of(part)).copied();
        let marks = Marks { tone: &tone, selected: Some(part), only_nearby: false, can_link: false };
        match self.view.show(ui, shell, scene.draft().dialogues.get(index)?, &marks)? {
            Gesture::Picked(part) => return Some(spot_of(part)),
            Gesture::Opened(part) => shell.ask(Request::Edit(spot_of(part), None)),
            Gesture::Linked(..) | Gesture::Selected(_) => {}
        }
        None
    }
}

/// For a line or a choice: the index of its dialogue, and where it is there.
pub fn card_of(spot: Spot) -> Option<(usize, CardPart)> {
    match spot {
        Spot::Node(dialogue, node) => Some((dialogue, CardPart { node, choice: None })),
        Spot::Choice(dialogue, node, choice) => Some((dialogue, CardPart { node, choice: Some(choice) })),
        _ => None,
    }
}
