//! The part of the form with a step's conditions, its effects and where it leads.

use egui::{Label, Response, Ui};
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

type Part = (Kind, SmolStr, bool);

/// The name of what an id stands for, or the id if nothing has it.
fn name(draft: &Draft, kind: Kind, id: &str) -> Result<String, String> {
    draft
        .find_spot(kind, id)
        .map(|spot| draft.name_at(spot))
        .ok_or_else(|| format!("{} (missing)", words::clip(id, 60)))
}

pub fn logic(ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, spot: Spot) {
    let Some(logic) = draft.logic(spot) else { return };
    let mut once = logic.once;
    if widgets::option(ui, |ui| ui.checkbox(&mut once, "Works only once")).changed() {
        shell.ask(Op::SetLogic(spot, Logic { once, ..logic.clone() }));
    }
    let owned = |(kind, id, on): (Kind, &SmolStr, bool)| (kind, id.clone(), on);
    let requires = |parts: Vec<Part>| Logic {
        requires: parts.into_iter().map(|(kind, id, on)| Condition::of(kind, id, on)).collect(),
        ..logic.clone()
    };
    let effects = |parts: Vec<Part>| Logic {
        effects: parts.into_iter().map(|(kind, id, on)| Effect::of(kind, id, on)).collect(),
        ..logic.clone()
    };
    let needs = list(ui, draft, "condition", logic.requires.iter().map(Condition::parts).map(owned).collect(), |it| {
        Op::SetLogic(spot, requires(it))
    });
    let does = list(ui, draft, "effect", logic.effects.iter().map(Effect::parts).map(owned).collect(), |it| {
        Op::SetLogic(spot, effects(it))
    });
    needs.into_iter().chain(does).for_each(|op| shell.ask(op));
}

fn list(ui: &mut Ui, draft: &Draft, noun: &str, parts: Vec<Part>, set: impl Fn(Vec<Part>) -> Op) -> Option<Op> {
    let (palette, mut edited, mut added) = (Palette::of(ui), parts.clone(), None);
    let add = |ui: &mut Ui| {
        let button = widgets::icon_button(ui, Icon::Plus, &format!("Add {noun}"));
        let with = |picked: Option<(Kind, SmolStr)>| {
            set(parts.iter().cloned().chain(picked.map(|(kind, id)| (kind, id, true))).collect())
        };
        added = Choices { draft, owner: Spot::Game, kinds: SWITCHES, nothing: None }.show(&button, with);
    };
    widgets::sides(ui, add, |ui| {
        ui.label(text::small(words::capitalised(noun) + if parts.is_empty() { "s: none" } else { "s" }))
    });
    let mut removed = None;
    for (index, (kind, id, on)) in edited.iter_mut().enumerate().take(MOST_LINES) {
        let name = name(draft, *kind, id);
        let (Ok(shown) | Err(shown)) = &name;
        let tools = |ui: &mut Ui| {
            removed = removed.or(widgets::icon_button(ui, Icon::X, &format!("Remove the {noun} {shown}"))
                .clicked()
                .then_some(index));
            match (*kind, noun) {
                (Kind::Item, "condition") => drop(ui.label(text::small("is held"))),
                (Kind::Item, _) => widgets::segmented(ui, on, &[(true, "Give"), (false, "Take")]),
                _ => widgets::segmented(ui, on, &[(true, "On"), (false, "Off")]),
            }
        };
        ui.push_id((noun, index), |ui| {
            widgets::sides(ui, tools, |ui| {
                widgets::icon(ui, kind_icon(*kind), palette.muted);
                ui.add(
                    Label::new(egui::RichText::new(shown).color(if name.is_ok() { palette.text } else { palette.bad }))
                        .truncate(),
                );
            })
        });
    }
    widgets::more(ui, parts.len(), MOST_LINES);
    removed.map(|index| edited.remove(index));
    added.or_else(|| (edited != parts).then(|| set(edited)))
}

fn dropdown(ui: &mut Ui, icon: Icon, label: &str, name: &str) -> Response {
    let button = egui::Button::new((
        text::icon(icon).weak(),
        words::clip(label, 60),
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
            Kind::Dialogue => "Talk:",
            _ => "End with",
        };
        (kind_icon(kind), format!("{verb} {}", name(draft, kind, id).unwrap_or_else(|missing| missing)))
    };
    let (icon, label) = outcome.target().map_or((Icon::CircleOff, STAY.to_owned()), label);
    let button = dropdown(ui, icon, &label, "Outcome");
    let choices =
        Choices { draft, owner: Spot::Game, kinds: &[Kind::Room, Kind::Dialogue, Kind::Ending], nothing: Some(STAY) };
    let op = choices.show(&button, |picked| {
        Op::SetOutcome(spot, picked.map(|(kind, id)| Outcome::of(kind, id)).unwrap_or_default())
    });
    op.into_iter().for_each(|op| shell.ask(op));
    button
}

pub fn next(ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, spot: Spot, next: Option<&SmolStr>) -> Response {
    const END: &str = "End the conversation";
    let button = dropdown(
        ui,
        if next.is_some() { Icon::ArrowRight } else { Icon::LogOut },
        next.map_or(END, |id| id),
        "Next line",
    );
    let choices = Choices { draft, owner: spot.owner().owner(), kinds: &[Kind::Node], nothing: Some(END) };
    choices
        .show(&button, |picked| Op::SetNext(spot, picked.map(|(_, id)| id)))
        .into_iter()
        .for_each(|op| shell.ask(op));
    button
}
