//! One rule in depth: a save that needs it, before and after, and the watched saves that it touches.

use egui::{ScrollArea, Ui};

use super::parts::touched_saves;
use super::{rules, verdict};
use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::revision::UpgradeRule;
use crate::engine::scene::{Kind, Scene, Thing};
use crate::engine::upgrade::{Example, Patch, RuleUse, rule_sentence};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::kind_icon;
use crate::ui::shell::Shell;
use crate::workbench::{Comparison, OpenGame, Tone};

/// Of each column. What changes comes first.
const MOST_THINGS: usize = 10;
/// How much of the panel's height is for the example. The saves have the rest.
const EXAMPLE_SHARE: f32 = 0.75;
/// With less room than this, *After* stands under *Before*.
const ROOM_FOR_COLUMNS: f32 = 360.0;

/// A thing that the save has, and whether it only has it on this side of the patch.
struct Held {
    thing: Thing,
    is_changed: bool,
}

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, review: &Comparison, rule: &UpgradeRule) {
    let reviewing = &game.patching.reviewing;
    ScrollArea::vertical().id_salt("example").max_height(ui.available_height() * EXAMPLE_SHARE).show(ui, |ui| {
        widgets::sentence(ui, &rule_sentence(rule, review.patch.bridge()));
        let found = reviewing.review(rule);
        if let Some(RuleUse::Invalid(invalid)) = found.map(|found| &found.rule_use) {
            return widgets::toned(ui, Tone::Bad, &invalid.explain(&review.patch.leaves).message);
        }
        let Some((found, example)) = found.and_then(|found| Some((found, found.example.as_ref()?))) else {
            let (tone, standing) = rules::standing(game, rule);
            return widgets::toned(ui, tone, standing);
        };
        let title = if found.rule_use == RuleUse::Needed { "A save that needs it" } else { "A save that it matches" };
        widgets::section(ui, title);
        widgets::sentence(ui, &example.save.when());
        verdict::story(ui, &example.save);
        before_and_after(ui, &found.patch, rule, example);
        if widgets::button(ui, Icon::Stethoscope, "Inspect this save").clicked() {
            shell.ask(verdict::inspecting(found.patch.old(), &example.save));
        }
    });
    if let Some(saves) = reviewing.touched(rule) {
        widgets::section(ui, &format!("It touches {}", words::count(saves.len(), "watched save")));
        touched_saves(ui, shell, game, saves.len(), |index| &saves[index]);
    }
}

fn before_and_after(ui: &mut Ui, patch: &Patch, rule: &UpgradeRule, example: &Example) {
    let old = patch.old();
    let new = patch.newer();
    let before = &example.save.state;
    let after = &example.with;
    let is_lost = |thing| !patch.bridge().kept(thing).is_some_and(|now| after.has(new, now));
    let is_gained = |thing| !patch.comparison.sources(thing).iter().any(|&was| before.has(old, was));
    let named: Vec<Thing> = rule.conditions.iter().filter_map(|term| term.thing()?.find(old)).collect();
    let left = |ui: &mut Ui| column(ui, "Before", old, &worth_showing(old, before, &named, is_lost), Tone::Bad);
    let right = |ui: &mut Ui| column(ui, "After", new, &worth_showing(new, after, &[], is_gained), Tone::Good);
    if ui.available_width() < ROOM_FOR_COLUMNS {
        ui.scope(left);
        ui.scope(right);
    } else {
        ui.columns(2, |columns| {
            left(&mut columns[0]);
            right(&mut columns[1]);
        });
    }
}

/// Where the player is and what they carry, and whatever else changes or is `named` by the rule.
fn worth_showing(scene: &Scene, state: &State, named: &[Thing], is_changed: impl Fn(Thing) -> bool) -> Vec<Held> {
    let conversation = state.node().map(|line| scene.owner(line).into());
    let places = [Some(state.room().into()), conversation, state.ending().map(Thing::from)];
    let all = places.into_iter().flatten().chain(state.contents(scene));
    let mut held: Vec<Held> = all.map(|thing| Held { thing, is_changed: is_changed(thing) }).collect();
    let is_always_shown =
        |thing: Thing| matches!(thing.kind(), Kind::Room | Kind::Dialogue | Kind::Ending | Kind::Item);
    held.retain(|it| it.is_changed || is_always_shown(it.thing) || named.contains(&it.thing));
    held.sort_by_key(|it| (it.thing.kind() != Kind::Room, !named.contains(&it.thing), !it.is_changed));
    held
}

/// `change` is `Good` for what is gained, and `Bad` for what is lost.
fn column(ui: &mut Ui, title: &str, scene: &Scene, held: &[Held], change: Tone) {
    let palette = Palette::of(ui);
    let (ink, wash) = palette.tone(change);
    let mark = if change == Tone::Good { "new" } else { "gone" };
    ui.label(text::small(title));
    ui.spacing_mut().item_spacing.y = 0.0;
    for &Held { thing, is_changed } in held.iter().take(MOST_THINGS) {
        let name = scene.name(thing);
        let remark = if is_changed { mark } else { "" };
        let spoken = || format!("{title}: {name} {remark}").trim_end().to_owned();
        let mut row = Row::inert(ui, size::ROW, is_changed.then_some(wash), spoken);
        row.icon(kind_icon(thing.kind()), palette.muted).small_right(remark, ink).body(&name, palette.text);
        row.response.on_hover_text(&*name);
    }
    widgets::more(ui, held.len(), MOST_THINGS);
}
