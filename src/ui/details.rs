//! A thing's definition and its uses. Every name in it is a link to that thing's own details.

use egui::{Label, ScrollArea, Ui};

use super::design::widgets::{self, Row};
use super::design::{Icon, Palette, size, space, text};
use crate::problem::words;
use crate::scene::{Kind, Role, Scene, Target, Thing};

/// Past this many links, the rest are counted.
const MOST_LINKS: usize = 60;

/// The thing on show. It is kept by id, so that it survives edits.
#[derive(Default)]
pub struct Details(Option<(Kind, String)>);

pub fn kind_icon(kind: Kind) -> Icon {
    match kind {
        Kind::Room => Icon::DoorOpen,
        Kind::Hotspot => Icon::MousePointerClick,
        Kind::Item => Icon::Package,
        Kind::Flag => Icon::Flag,
        Kind::Dialogue => Icon::MessagesSquare,
        Kind::Node => Icon::MessageSquare,
        Kind::Choice => Icon::CornerDownRight,
        Kind::Ending => Icon::Trophy,
    }
}

impl Details {
    pub fn select(&mut self, scene: &Scene, thing: Thing) {
        self.0 = Some((thing.kind(), scene.whole_id(thing)));
    }

    pub fn thing(&self, scene: &Scene) -> Option<Thing> {
        self.0.as_ref().and_then(|(kind, id)| scene.find_thing(*kind, id))
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, thing: Thing) {
        let palette = Palette::of(ui);
        let mut closed = false;
        widgets::sides(
            ui,
            |ui| closed = widgets::icon_button(ui, Icon::X, "Close the details").clicked(),
            |ui| {
                widgets::icon(ui, kind_icon(thing.kind()), palette.muted);
                ui.add(Label::new(text::strong(scene.name(thing))).truncate());
            },
        );
        ScrollArea::vertical().id_salt(("details", thing)).auto_shrink(false).show(ui, |ui| {
            let id = format!("{} {}", thing.kind(), words::clip(&scene.whole_id(thing), 200));
            ui.add(Label::new(text::mono(id)).wrap().selectable(true));
            if let Some(content) = scene.text(thing) {
                ui.add(Label::new(text::prose(content).size(size::TEXT)).wrap().selectable(true));
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let links = links(scene, thing);
            for &(relation, other) in links.iter().take(MOST_LINKS) {
                let name = scene.name(other);
                let mut row = Row::new(ui, size::ROW, None, || format!("{relation} {name}"));
                row.text(relation, text::small_font(), palette.muted).text(&name, text::body_font(), palette.accent);
                if let Some(step) = other.as_step() {
                    row.text(&scene.whereabouts(step), text::small_font(), palette.muted);
                }
                if row.response.clicked() {
                    self.select(scene, other);
                }
            }
            ui.add_space(space::XS);
            if links.len() > MOST_LINKS {
                ui.label(text::small(format!("and {} more", words::number(links.len() - MOST_LINKS))));
            } else if links.is_empty() {
                ui.label(text::muted("Nothing in the scene mentions it."));
            }
        });
        if closed {
            self.0 = None;
        }
    }
}

/// Everything that the thing mentions, then everything that mentions it, each with how.
fn links(scene: &Scene, thing: Thing) -> Vec<(&'static str, Thing)> {
    let mut links: Vec<_> = scene.owner_of(thing).map(|owner| ("In", owner)).into_iter().collect();
    if let Some(rule) = thing.as_step().map(|step| scene.rule(step)) {
        links.extend(
            rule.requires
                .iter()
                .map(|needed| (if needed.on { "Needs" } else { "Needs off" }, scene.thing_of(needed.switch))),
        );
        links.extend(rule.writes().iter().map(|written| {
            let other = scene.thing_of(written.switch);
            (
                if other.kind() == Kind::Item { ["Takes", "Gives"] } else { ["Turns off", "Turns on"] }
                    [usize::from(written.on)],
                other,
            )
        }));
        links.extend(match rule.target {
            Target::Stay => None,
            Target::Room(room) => Some(("Leads to", room.into())),
            Target::Node(node) => Some(("Leads to", node.into())),
            Target::End(ending) => Some(("Ends with", ending.into())),
        });
    }
    links.extend(scene.uses(thing).iter().map(|found| {
        let relation = match (found.role, thing.kind() == Kind::Item) {
            (Role::Sets(true), true) => "Given by",
            (Role::Sets(false), true) => "Taken by",
            (Role::Sets(true), false) => "Turned on by",
            (Role::Sets(false), false) => "Turned off by",
            (Role::Needs(true), _) => "Needed by",
            (Role::Needs(false), _) => "Needed off by",
            (Role::LeadsTo, _) => "Reached by",
        };
        (relation, found.step.into())
    }));
    links
}
