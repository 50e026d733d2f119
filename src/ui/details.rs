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
        let (palette, scene) = (Palette::of(ui), run.scene());
        let mut closed = false;
        widgets::sides(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                closed = widgets::icon_button(ui, Icon::X, "Close the details").clicked();
                shell.ask_if(&widgets::icon_button(ui, Icon::Pencil, "Edit this"), Request::edit(scene, thing));
            },
            |ui| {
                widgets::icon(ui, kind_icon(thing.kind()), palette.muted);
                ui.add(Label::new(text::strong(scene.name(thing))).truncate());
            },
        );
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
                row.text(relation, text::small_font(), palette.muted).text(&name, text::body_font(), palette.accent);
                if let Some(step) = other.as_step() {
                    row.text(&scene.whereabouts(step), text::small_font(), palette.muted);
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
        let (scene, state, Some(step)) = (run.scene(), run.state(), thing.as_step()) else { return };
        if state.is_spent(scene, step) {
            widgets::toned(ui, Tone::Warning, "It works only once, and has been used.");
        }
        for &needed in scene.rule(step).requires.iter().take(MOST_LINKS) {
            let (icon, ink, sentence) = match state.meets(needed) {
                true => (Icon::CircleCheck, Palette::of(ui).good, format!("Has {}.", scene.wish(needed))),
                false => (Icon::CircleX, Palette::of(ui).bad, format!("Lacks {}.", scene.wish_with_source(needed))),
            };
            if widgets::note(ui, icon, ink, &sentence).interact(egui::Sense::CLICK).clicked() {
                self.select(scene, scene.thing_of(needed.switch));
            }
        }
    }
}

/// What can be done to the running game about the thing.
fn what_if(ui: &mut Ui, shell: &mut Shell<'_>, run: &Run, thing: Thing) {
    let (scene, state) = (run.scene(), run.state());
    let on = !state.has(scene, thing);
    let tweak = match (thing, scene.switch_of(thing), thing.as_step()) {
        (Thing::Item(_), Some(switch), _) => {
            Some((if on { "Give it" } else { "Take it away" }, Tweak::Switch(Literal { switch, on })))
        }
        (_, Some(switch), _) => {
            Some((if on { "Turn it on" } else { "Turn it off" }, Tweak::Switch(Literal { switch, on })))
        }
        (Thing::Room(room), ..) if on || state.ending().is_some() => Some(("Jump there", Tweak::GoTo(room))),
        (.., Some(step)) if state.is_spent(scene, step) => Some(("Restore it", Tweak::Reopen(step))),
        _ => None,
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::XS);
        let route = widgets::button(ui, Icon::Route, "Take me there").on_hover_text("Plays a real route from here");
        shell.ask_if(&route, PlayCommand::TakeMeTo(thing));
        if let Some((label, tweak)) = tweak {
            shell.ask_if(
                &widgets::button(ui, Icon::Wrench, label).on_hover_text("Edits the state, and marks the run as edited"),
                PlayCommand::Tweak(tweak),
            );
        }
        if let Some(position) = run.last_change(thing) {
            let link = widgets::tab(
                ui,
                false,
                Some(Icon::History),
                &format!("Last changed by step {}", words::number(position)),
            );
            shell.ask_if(&link.on_hover_text(run.title(position)), PlayCommand::GoTo(position));
        }
    });
}

/// Everything that the thing mentions, then everything that mentions it, each with how.
fn links(scene: &Scene, thing: Thing) -> Vec<(&'static str, Thing)> {
    let verb = |role: Role, other: Thing| match (role, other.kind()) {
        (Role::Needs(on), _) => ["Needs off", "Needs"][usize::from(on)],
        (Role::Sets(on), Kind::Item) => ["Takes", "Gives"][usize::from(on)],
        (Role::Sets(on), _) => ["Turns off", "Turns on"][usize::from(on)],
        (Role::LeadsTo, Kind::Ending) => "Ends with",
        (Role::LeadsTo, _) => "Leads to",
    };
    let mentions = thing
        .as_step()
        .into_iter()
        .flat_map(|step| scene.mentions(step))
        .map(|(role, other)| (verb(role, other), other));
    let uses = scene.uses(thing).iter().map(|found| (relation(found.role, thing.kind()), found.step.into()));
    let held = if let Thing::Room(room) = thing {
        Vec::from_iter(scene.children::<HotspotIx>(room).map(|it| ("Has", it.into())))
    } else {
        Vec::new()
    };
    scene.owner_of(thing).map(|owner| ("In", owner)).into_iter().chain(mentions).chain(uses).chain(held).collect()
}
