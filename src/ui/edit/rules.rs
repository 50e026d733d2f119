//! The part of the form with a step's conditions, its effects and where it leads.

use egui::{AtomExt, Label, Response, Ui};
use smol_str::SmolStr;

use super::chooser::Choices;
use crate::engine::edit::{Logic, Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::draft::{Condition, Effect, Outcome};
use crate::engine::scene::{Draft, Kind};
use crate::ui::design::{Icon, Palette, text, widgets};
use crate::ui::looks::kind_icon;
use crate::ui::shell::Shell;

const SWITCHES: &[Kind] = &[Kind::Item, Kind::Flag];
const MOST_LINES: usize = 100;

/// A condition or an effect: an item or a flag, and whether it is on.
#[derive(Clone, PartialEq)]
struct Part {
    kind: Kind,
    id: SmolStr,
    on: bool,
}

impl Part {
    fn of((kind, id, on): (Kind, &SmolStr, bool)) -> Self {
        Self { kind, id: id.clone(), on }
    }
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "snake_case")]
enum List {
    Condition,
    Effect,
}

impl List {
    fn parts(self, logic: &Logic) -> Vec<Part> {
        match self {
            Self::Condition => logic.requires.iter().map(Condition::parts).map(Part::of).collect(),
            Self::Effect => logic.effects.iter().map(Effect::parts).map(Part::of).collect(),
        }
    }

    fn with_parts(self, logic: &Logic, parts: Vec<Part>) -> Logic {
        let mut logic = logic.clone();
        match self {
            Self::Condition => {
                logic.requires = parts.into_iter().map(|it| Condition::of(it.kind, it.id, it.on)).collect()
            }
            Self::Effect => logic.effects = parts.into_iter().map(|it| Effect::of(it.kind, it.id, it.on)).collect(),
        }
        logic
    }
}

/// `None` for an id that nothing has.
fn name(draft: &Draft, kind: Kind, id: &str) -> Option<String> {
    draft.find_spot(kind, id).map(|spot| draft.name_at(spot))
}

fn missing(id: &str) -> String {
    format!("{} (missing)", words::clip(id, 60))
}

pub fn logic(ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, spot: Spot) {
    let Some(logic) = draft.logic(spot) else { return };
    let mut once = logic.once;
    if widgets::option(ui, |ui| ui.checkbox(&mut once, "Works only once")).changed() {
        shell.ask(Op::SetLogic(spot, Logic { once, ..logic.clone() }));
    }
    for list in [List::Condition, List::Effect] {
        let parts = list.parts(&logic);
        let set = |parts| Op::SetLogic(spot, list.with_parts(&logic, parts));
        if let Some(op) = heading(ui, draft, list, &logic, set) {
            shell.ask(op);
        }
        let edited = lines(ui, draft, list, parts.clone());
        if edited != parts {
            shell.ask(set(edited));
        }
    }
}

/// Returns the operation that adds a part, once one has been picked.
fn heading(ui: &mut Ui, draft: &Draft, list: List, logic: &Logic, set: impl Fn(Vec<Part>) -> Op) -> Option<Op> {
    let parts = list.parts(logic);
    let mut op = None;
    let add = |ui: &mut Ui| {
        let button = widgets::icon_button(ui, Icon::Plus, &format!("Add {list}"));
        op = Choices { draft, owner: Spot::Game, kinds: SWITCHES, nothing: None }.show(&button, |picked| {
            let mut parts = parts.clone();
            if let Some((kind, id)) = picked {
                let on = list == List::Condition || logic.would_turn_on(kind, &id);
                parts.push(Part { kind, id, on });
            }
            set(parts)
        });
    };
    let title = if parts.is_empty() { format!("{list}s: none") } else { format!("{list}s") };
    widgets::sides(ui, add, |ui| ui.label(text::small(words::capitalised(&title))));
    op
}

/// Returns the parts as the user has left them.
fn lines(ui: &mut Ui, draft: &Draft, list: List, mut parts: Vec<Part>) -> Vec<Part> {
    let mut removed = None;
    for (index, part) in parts.iter_mut().enumerate().take(MOST_LINES) {
        if ui.push_id((list == List::Effect, index), |ui| line(ui, draft, list, part)).inner {
            removed = Some(index);
        }
    }
    widgets::more(ui, parts.len(), MOST_LINES);
    if let Some(index) = removed {
        parts.remove(index);
    }
    parts
}

/// Returns whether the part is to be removed.
fn line(ui: &mut Ui, draft: &Draft, list: List, part: &mut Part) -> bool {
    let palette = Palette::of(ui);
    let (name, ink) = match name(draft, part.kind, &part.id) {
        Some(name) => (name, palette.text),
        None => (missing(&part.id), palette.bad),
    };
    let mut is_removed = false;
    let tools = |ui: &mut Ui| {
        is_removed = widgets::icon_button(ui, Icon::X, &format!("Remove the {list} {name}")).clicked();
        match (part.kind, list) {
            (Kind::Item, List::Condition) => {
                ui.label(text::small("is held"));
            }
            (Kind::Item, List::Effect) => widgets::segmented(ui, &mut part.on, &[(true, "Gets"), (false, "Loses")]),
            _ => widgets::segmented(ui, &mut part.on, &[(true, "On"), (false, "Off")]),
        }
    };
    widgets::sides(ui, tools, |ui| {
        widgets::icon(ui, kind_icon(part.kind), palette.muted);
        ui.add(Label::new(egui::RichText::new(&name).color(ink)).truncate());
    });
    is_removed
}

fn dropdown(ui: &mut Ui, icon: Icon, label: &str, name: &str) -> Response {
    let button = egui::Button::new((
        text::icon(icon).weak(),
        words::clip(label, 60).atom_shrink(true),
        egui::Atom::grow(),
        text::icon(Icon::ChevronDown).weak(),
    ));
    ui.add(button.truncate().min_size(egui::vec2(ui.available_width(), 0.0))).accessible_name(name)
}

pub fn outcome(ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, spot: Spot, outcome: &Outcome) -> Response {
    const STAY: &str = "Stay in the room";
    let label = |(kind, id): (Kind, &SmolStr)| {
        let verb = match kind {
            Kind::Room => "Go to",
            Kind::Dialogue => "Talk to",
            _ => "End with",
        };
        (kind_icon(kind), format!("{verb} {}", name(draft, kind, id).unwrap_or_else(|| missing(id))))
    };
    let (icon, label) = outcome.target().map_or((Icon::CircleOff, STAY.to_owned()), label);
    let button = dropdown(ui, icon, &label, "Outcome");
    let choices =
        Choices { draft, owner: Spot::Game, kinds: &[Kind::Room, Kind::Dialogue, Kind::Ending], nothing: Some(STAY) };
    let op = choices.show(&button, |picked| {
        Op::SetOutcome(spot, picked.map(|(kind, id)| Outcome::of(kind, id)).unwrap_or_default())
    });
    if let Some(op) = op {
        shell.ask(op);
    }
    button
}

pub fn next(ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, spot: Spot, next: Option<&SmolStr>) -> Response {
    const END: &str = "End the conversation";
    let dialogue = spot.owner().owner();
    let button = match next {
        Some(id) => {
            let line = draft.spots(dialogue, Kind::Node).find(|&line| draft.id_at(line) == Some(id));
            let label = line.map_or_else(|| missing(id), |line| draft.name_at(line));
            dropdown(ui, Icon::ArrowRight, &label, "Next line")
        }
        None => dropdown(ui, Icon::LogOut, END, "Next line"),
    };
    let choices = Choices { draft, owner: dialogue, kinds: &[Kind::Node], nothing: Some(END) };
    if let Some(op) = choices.show(&button, |picked| Op::SetNext(spot, picked.map(|(_, id)| id))) {
        shell.ask(op);
    }
    button
}
