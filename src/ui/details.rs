//! A thing's definition and its uses. Every name in it is a link to that thing's own details.

use egui::{Label, ScrollArea, Ui};

use super::design::widgets::{self, Row};
use super::design::{Icon, Palette, size, space, text};
use super::looks::{kind_icon, relation};
use super::request::Request;
use super::shell::Shell;
use crate::engine::game::Tweak;
use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::scene::{HotspotIx, Kind, Literal, Role, Scene, Thing};
use crate::workbench::{PlayCommand, Tone};

/// Past this many links, the rest are counted.
const MOST_LINKS: usize = 60;

/// The thing on show. It is kept by id, so that it survives edits.
#[derive(Default)]
pub struct Details(Option<(Kind, String)>);

impl Details {
    pub fn select(&mut self, scene: &Scene, thing: Thing) {
        self.0 = Some((thing.kind(), scene.whole_id(thing)));
    }

    pub fn thing(&self, scene: &Scene) -> Option<Thing> {
        self.0.as_ref().and_then(|(kind, id)| scene.find_thing(*kind, id))
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, thing: Thing) {
        let palette = Palette::of(ui);
        let scene = run.scene();
        let mut closed = false;
        let tools = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            closed = widgets::icon_button(ui, Icon::X, "Close the details").clicked();
            shell.ask_if(&widgets::icon_button(ui, Icon::Pencil, "Edit this"), Request::edit(scene, thing));
        };
        widgets::sides(ui, tools, |ui| {
            widgets::icon(ui, kind_icon(thing.kind()), palette.muted);
            ui.add(Label::new(text::strong(scene.name(thing))).truncate());
        });
        ScrollArea::vertical().id_salt(("details", thing)).auto_shrink(false).show(ui, |ui| {
            what_if(ui, shell, run, thing);
            self.conditions(ui, run, thing);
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
                row.small(relation, palette.muted).body(&name, palette.accent);
                if let Some(step) = other.as_step() {
                    row.small(&scene.whereabouts(step), palette.muted);
                }
                if row.response.clicked() {
                    self.select(scene, other);
                }
            }
            ui.add_space(space::XS);
            widgets::more(ui, links.len(), MOST_LINKS);
            if links.is_empty() {
                ui.label(text::muted("Nothing in the scene mentions it."));
            }
        });
        if closed {
            self.0 = None;
        }
    }

    /// Every condition of a step, passed or failed, with where the missing thing comes from.
    fn conditions(&mut self, ui: &mut Ui, run: &Run, thing: Thing) {
        let Some(step) = thing.as_step() else { return };
        let scene = run.scene();
        let state = run.state();
        if state.is_spent(scene, step) {
            widgets::toned(ui, Tone::Warning, "It works only once, and has been used.");
        }
        for &needed in scene.rule(step).requires.iter().take(MOST_LINKS) {
            let palette = Palette::of(ui);
            let (icon, ink, sentence) = if state.meets(needed) {
                (Icon::CircleCheck, palette.good, format!("Has {}.", scene.wish(needed)))
            } else {
                (Icon::CircleX, palette.bad, format!("Lacks {}.", scene.wish_with_source(needed)))
            };
            if widgets::note(ui, icon, ink, &sentence).interact(egui::Sense::CLICK).clicked() {
                self.select(scene, scene.thing_of(needed.switch));
            }
        }
    }
}

/// What can be done to the running game about the thing.
fn what_if(ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, thing: Thing) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::XS);
        let route = widgets::button(ui, Icon::Route, "Take me there").on_hover_text("Plays a real route from here");
        shell.ask_if(&route, PlayCommand::TakeMeTo(thing));
        if let Some((label, tweak)) = tweak_for(run, thing) {
            let button = widgets::button(ui, Icon::Wrench, label);
            let tip = "Edits the state, and marks the run as edited";
            shell.ask_if(&button.on_hover_text(tip), PlayCommand::Tweak(tweak));
        }
        if let Some(position) = run.last_change(thing) {
            let label = format!("Last changed by step {}", words::number(position));
            let link = widgets::tab(ui, false, Some(Icon::History), &label);
            shell.ask_if(&link.on_hover_text(run.title(position)), PlayCommand::GoTo(position));
        }
    });
}

/// The edit of the state that the thing allows, with its label.
fn tweak_for(run: &Run, thing: Thing) -> Option<(&'static str, Tweak)> {
    let scene = run.scene();
    let state = run.state();
    let is_set = state.has(scene, thing);
    if let Some(switch) = scene.switch_of(thing) {
        let label = match (thing.kind(), is_set) {
            (Kind::Item, false) => "Give it",
            (Kind::Item, true) => "Take it away",
            (_, false) => "Turn it on",
            (_, true) => "Turn it off",
        };
        return Some((label, Tweak::Switch(Literal { switch, on: !is_set })));
    }
    match (thing, thing.as_step()) {
        (Thing::Room(room), _) if !is_set || state.ending().is_some() => Some(("Jump there", Tweak::GoTo(room))),
        (_, Some(step)) if state.is_spent(scene, step) => Some(("Restore it", Tweak::Reopen(step))),
        _ => None,
    }
}

/// Everything that the thing mentions, then everything that mentions it, each with how.
fn links(scene: &Scene, thing: Thing) -> Vec<(&'static str, Thing)> {
    let mut links = Vec::new();
    if let Some(owner) = scene.owner_of(thing) {
        links.push(("In", owner));
    }
    if let Some(step) = thing.as_step() {
        links.extend(scene.mentions(step).map(|(role, other)| (verb(role, other.kind()), other)));
    }
    for found in scene.uses(thing) {
        links.push((relation(found.role, thing.kind()), found.step.into()));
    }
    if let Thing::Room(room) = thing {
        links.extend(scene.children::<HotspotIx>(room).map(|hotspot| ("Has", hotspot.into())));
    }
    links
}

/// What a step does with a thing of this kind.
fn verb(role: Role, kind: Kind) -> &'static str {
    match (role, kind) {
        (Role::Needs(true), _) => "Needs",
        (Role::Needs(false), _) => "Needs off",
        (Role::Sets(true), Kind::Item) => "Player gets",
        (Role::Sets(false), Kind::Item) => "Player loses",
        (Role::Sets(true), _) => "Turns on",
        (Role::Sets(false), _) => "Turns off",
        (Role::LeadsTo, Kind::Ending) => "Ends with",
        (Role::LeadsTo, _) => "Leads to",
    }
}
