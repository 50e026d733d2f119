//! The selected finding in full, with its fixes.

use egui::{Label, ScrollArea, Ui};

use super::entries::Entry;
use crate::engine::fix::{Fix, Fixes};
use crate::engine::problem::words;
use crate::engine::scene::{Scene, Step};
use crate::engine::upgrade::OldSaves;
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::request::Request;
use crate::ui::shell::{Shell, Side};
use crate::workbench::{Command, FixCommand, OpenGame, PlayCommand, ProjectCommand, Tone};

/// The panel's usual height, and that with fixes in it.
const HEIGHT: f32 = 110.0;
const HEIGHT_WITH_FIXES: f32 = 232.0;
const LARGEST_SHARE: f32 = 0.5;

pub fn panel(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene, entry: &Entry) {
    let (name, height) = if entry.trap().is_some() { ("trap", HEIGHT_WITH_FIXES) } else { ("finding", HEIGHT) };
    shell.panel(ui, Side::Bottom, name, height, LARGEST_SHARE, |shell, ui| show(ui, shell, game, scene, entry));
}

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene, entry: &Entry) {
    let area = ScrollArea::vertical().id_salt(entry.key()).auto_shrink(false).content_margin(space::XS);
    area.show(ui, |ui| {
        ui.horizontal_wrapped(|ui| buttons(ui, shell, scene, entry));
        let reason = text::sentence(&entry.reason, size::PROSE, Palette::of(ui).text);
        ui.add(Label::new(reason).wrap().selectable(true));
        if !entry.follows.is_empty() {
            widgets::sentence(ui, &format!("That also shuts off {}.", entry.follows));
        }
        match entry.trap() {
            Some(_) if entry.route.is_empty() => {
                widgets::toned(ui, Tone::Plain, "The route to it is too long to show, or to work out a fix from.");
            }
            Some(trap) if !entry.is_accepted => fixes(ui, shell, game, trap),
            _ => {}
        }
    });
}

fn buttons(ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene, entry: &Entry) {
    if let Some(before) = entry.route.len().checked_sub(1) {
        let play = widgets::primary_button(ui, Icon::Play, "Play this");
        let tip = format!("Plays {}, and stops just before the trap", words::count(before, "step"));
        if play.on_hover_text(tip).clicked() {
            shell.ask(PlayCommand::Route(entry.route.clone(), before));
        }
    }
    if let Some(thing) = entry.thing {
        shell.ask_if(&widgets::button(ui, Icon::Pencil, "Edit this"), Request::edit(scene, thing));
    }
    if let Some(finding) = entry.finding {
        let (icon, label) =
            if entry.is_accepted { (Icon::Undo2, "Count it again") } else { (Icon::Check, "Accept as intended") };
        shell.ask_if(&widgets::button(ui, icon, label), ProjectCommand::Accept(vec![finding], !entry.is_accepted));
    }
    if let Some(hotspot) = entry.covered {
        let edit = widgets::button(ui, Icon::Pencil, "Edit the covered hotspot");
        shell.ask_if(&edit, Request::edit(scene, hotspot.into()));
    }
}

fn fixes(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, trap: Step) {
    const LOOKING: &str = "Looking for fixes, and proving each…";
    if game.proving.is_busy() {
        return widgets::waiting(ui, "Fixes are looked for once the proof has finished.");
    }
    if game.fixing.trap() != Some(trap) {
        shell.ask(Command::Fix(FixCommand::Find(trap)));
        return widgets::waiting(ui, LOOKING);
    }
    let Some(fixes) = game.fixing.fixes() else { return widgets::waiting_unless(ui, game.fixing.failure(), LOOKING) };
    if !fixes.found.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.label(text::strong("Fixes"));
            ui.label(text::small("Each is proved to remove this trap, add none, and make nothing unreachable."));
        });
    }
    let fits = game.editor().is_some_and(|editor| fixes.fit(editor.draft()));
    if !fits && !game.editing.problems().is_empty() {
        widgets::toned(ui, Tone::Warning, "These are for the last good revision. Mend the scene's problems first.");
    }
    for (index, fix) in fixes.found.iter().enumerate() {
        if fix_row(ui, fixes, fix, fits) {
            shell.ask(Command::Fix(FixCommand::Apply(index)));
            shell.ask(Request::Edit(fix.edit.spot, fix.edit.text.map(|field| <&str>::from(field).into())));
        }
    }
    if game.fixing.is_busy() {
        widgets::waiting(ui, "Looking for more…");
    } else if let Some(caveat) = fixes.caveat() {
        widgets::toned(ui, Tone::Plain, &caveat);
    }
}

/// Returns whether its button was clicked.
fn fix_row(ui: &mut Ui, fixes: &Fixes, fix: &Fix, is_enabled: bool) -> bool {
    let palette = Palette::of(ui);
    let sentence = fixes.sentence(fix);
    let row = ui.horizontal_top(|ui| {
        let button = ui.add_enabled_ui(is_enabled, |ui| widgets::button(ui, Icon::Wrench, "Apply")).inner;
        let button = button.accessible_name(format!("Apply: {sentence}"));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::sentence(ui, &sentence);
            let is_safe = fix.saves.verdict.old_saves() == OldSaves::Safe;
            let color = if is_safe { palette.muted } else { palette.warning };
            ui.add(Label::new(text::sentence(&fixes.remarks(fix).join(" "), size::SMALL_TEXT, color)).wrap());
        });
        button.on_hover_text("Makes this edit, which you can undo").clicked()
    });
    row.inner
}
