//! What changed since an older revision, beside the saves that each change touches.

use egui::{Label, ScrollArea, Ui};

use super::parts::{Selected, touched_saves};
use crate::engine::problem::words;
use crate::engine::revision::{Change, ChangeKind, Detail, Diff, Id, SaveEffect, UpgradeRule, settles};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::differences::word_differences;
use crate::ui::request::Request;
use crate::ui::saves::renames;
use crate::ui::shell::Shell;
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{Comparison, OpenGame, SaveRow, SaveTable, Verdicts};

const LONGEST_ID: usize = 70;
/// With less room than this, only the side panel says what a change does to saves.
const ROOM_FOR_EFFECT: f32 = 520.0;
const LONGEST_RENAME: usize = 300;
/// How much of the side panel's height is for the differences. The saves have the rest.
const DETAILS_SHARE: f32 = 0.55;

/// What the list of touched saves is made from: the change, the saves and their verdicts.
type Touching = (Shared<Diff>, usize, Shared<SaveTable>, Option<Shared<Verdicts>>);

#[derive(Default)]
pub struct ChangeList {
    /// Indices in the table of saves.
    touched: Memo<Touching, Vec<usize>>,
}

/// Returns the index of the change that has just been picked.
pub fn show(ui: &mut Ui, review: &Comparison, shown: &Selected) -> Option<usize> {
    let changes = &review.diff.changes;
    if changes.is_empty() {
        return None;
    }
    widgets::section(ui, &format!("Changes since {}", review.name));
    ui.add(Label::new(text::muted(review.diff.summary())).wrap());
    let mut picked = None;
    widgets::rows_in_page(ui, size::TALL_ROW, changes.len(), |ui, index| {
        if row(ui, review, &changes[index], *shown == Selected::Change(index)) {
            picked = Some(index);
        }
    });
    picked
}

/// Returns whether it has just been picked.
fn row(ui: &mut Ui, review: &Comparison, change: &Change, is_selected: bool) -> bool {
    let palette = Palette::of(ui);
    let inferred = if change.is_inferred { " (inferred)" } else { "" };
    let what = words::capitalised(&format!("{}{inferred}", change.what));
    let description = description(review, change);
    let spoken = || format!("{what}: {} {}. {description}", change.kind(), change.id);
    let mut row = Row::new(ui, size::TALL_ROW, is_selected.then_some(palette.accent_wash), spoken);
    let (icon, ink) = match change.what {
        ChangeKind::Removed => (Icon::Minus, palette.bad),
        ChangeKind::Logic => (Icon::Workflow, palette.warning),
        ChangeKind::Renamed => (Icon::Tag, palette.accent),
        ChangeKind::Added => (Icon::Plus, palette.good),
        ChangeKind::Text => (Icon::Type, palette.muted),
        ChangeKind::Layout => (Icon::Move, palette.muted),
    };
    let [mut upper, mut lower] = row.icon(icon, ink).lines();
    upper.small_right(&what, ink).body(&change.name, palette.text);
    upper.small(&words::clip(&change.id, LONGEST_ID), palette.muted);
    if lower.free_width() >= ROOM_FOR_EFFECT {
        lower.small_right(effect(review, change), palette.muted);
    }
    lower.small(&description, palette.muted);
    widgets::is_picked(&row.response)
}

/// What it is, where, and which of its parts changed: "Hotspot in The lobby · moved or resized".
fn description(review: &Comparison, change: &Change) -> String {
    let in_new = change.new.map(|thing| (&*review.new, thing));
    let found = in_new.or(change.old.map(|thing| (&*review.old, thing)));
    let noun = words::capitalised(found.map_or("game", |(_, thing)| thing.kind().editor_noun()));
    let place = found.and_then(|(scene, thing)| Some(scene.name(scene.owner_of(thing)?)));
    let what = place.map_or(noun.clone(), |place| format!("{noun} in {place}"));
    if change.details.is_empty() {
        return what;
    }
    format!("{what} · {}", words::list(change.details.iter().map(Detail::summary), usize::MAX))
}

fn effect(review: &Comparison, change: &Change) -> &'static str {
    let names_it = |rule: &UpgradeRule| change.old.is_some_and(|old| settles(rule, &Id::of(&review.old, old)));
    let has_rule = review.patch.written.iter().any(names_it);
    match change.on_saves {
        SaveEffect::ConflictIfHeld | SaveEffect::ConflictIfThere | SaveEffect::WaitForAnswer if has_rule => {
            "It has an upgrade rule."
        }
        other => other.sentence(),
    }
}

impl ChangeList {
    pub fn details(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, review: &Comparison, index: usize) {
        let change = &review.diff.changes[index];
        let edit = |ui: &mut Ui| {
            let Some((scene, thing)) = game.scene().zip(change.new) else { return };
            shell.ask_if(&widgets::button(ui, Icon::Pencil, "Edit this"), Request::edit(scene, thing));
        };
        widgets::sides(ui, edit, |ui| ui.add(Label::new(text::strong(&change.name)).truncate()));
        ScrollArea::vertical().id_salt("change").max_height(ui.available_height() * DETAILS_SHARE).show(ui, |ui| {
            let what = words::capitalised(&change.what.to_string());
            ui.add(Label::new(format!("{what} · {}", description(review, change))).wrap());
            if let Some(old) = &change.old_id {
                ui.label(text::mono(words::clip(&format!("{old} is now {}", change.id), LONGEST_RENAME)));
            }
            for detail in &change.details {
                ui.label(text::small(words::capitalised(detail.field)));
                ui.add(Label::new(word_differences(ui, detail)).wrap());
            }
            ui.add(Label::new(text::muted(effect(review, change))).wrap());
            if let Some(scene) = game.scene() {
                renames::corrections(ui, shell, review, scene, change);
            }
        });
        let saves = &game.saves;
        let inputs = (review.diff.clone().into(), index, saves.table().clone(), saves.verdicts().cloned());
        let touched = self.touched.get(inputs, || touched_rows(game, review, change));
        widgets::section(ui, &format!("It touches {} of {}", words::count(touched.len(), "save"), review.name));
        touched_saves(ui, shell, game, touched.len(), |index| &saves.table().rows[touched[index]].source.path);
    }
}

/// Of the saves of the revision under review, those that name the changed thing or that changed logic leaves stuck.
fn touched_rows(game: &OpenGame, review: &Comparison, change: &Change) -> Vec<usize> {
    let is_touched = |row: &SaveRow| {
        let Some((scene, state)) = row.reading.own() else { return false };
        let is_newly_stuck = game.saves.verdict(row).is_some_and(|it| it.progress.is_some() && !it.is_safe);
        scene.fingerprint() == review.old.fingerprint()
            && (change.touches(scene, state) || (change.what == ChangeKind::Logic && is_newly_stuck))
    };
    let rows = &game.saves.table().rows;
    (0..rows.len()).filter(|&index| is_touched(&rows[index])).collect()
}
