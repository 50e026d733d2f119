//! The verdict on the revision under review, the save that shows it, and the remedy.

use egui::Ui;

use crate::engine::problem::words;
use crate::engine::proof::DeadEnd;
use crate::engine::save::Save;
use crate::engine::scene::Scene;
use crate::engine::upgrade::{OldSaves, PatchVerdict, Stretch, Witness};
use crate::jobs::releases::ReleaseVerdict;
use crate::ui::actions::Action;
use crate::ui::design::{Icon, Palette, text, widgets};
use crate::ui::looks::patch_tone;
use crate::ui::request::Prompt;
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, ProjectCommand, RulesCommand, SavesCommand, Tone};

const CHECKING: &str = "Checking every save that it can have…";
const RETRYING: &str = "The check goes on with more time, as long as the window is in view.";
/// Of each stretch of a save's story.
const MOST_STEPS_TOLD: usize = 3;

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, fingerprint: &str) {
    widgets::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        if game.decisions().release_of(fingerprint).is_none() {
            return of_revision(ui, shell, game);
        }
        match game.patching.releases.of(fingerprint) {
            Some(judged) => of_release(ui, shell, game, judged),
            None => widgets::waiting_unless(ui, game.patching.releases.failure(), CHECKING),
        }
    });
}

fn of_release(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, judged: &ReleaseVerdict) {
    let release = &judged.release;
    let verdict = if judged.invalid_rules.is_empty() { judged.verdict.as_ref().ok() } else { None };
    let sentence = verdict.map_or_else(|| judged.outcome(), PatchVerdict::sentence);
    widgets::toned(ui, patch_tone(judged.old_saves()), &sentence);
    if let Some(verdict) = verdict {
        evidence(ui, shell, verdict);
    }
    let suggesting = &game.patching.suggesting;
    let has_suggestions = suggesting.count(game.decisions()) > 0;
    let can_be_bettered = verdict.is_some_and(|it| it.old_saves() == OldSaves::Unsafe || !it.closed_endings.is_empty());
    let is_unwinnable =
        game.proving.proved().is_some_and(|proved| matches!(*proved.report.dead_ends, [DeadEnd { step: None, .. }]));
    if game.patching.releases.is_retrying() && judged.old_saves() == OldSaves::Undecided {
        widgets::waiting(ui, RETRYING);
    }
    if release.is_retired {
        ui.label(text::muted("It is retired: its saves still migrate, but no gate waits for its verdict."));
    } else if can_be_bettered && is_unwinnable {
        widgets::toned(ui, Tone::Warning, "Not even a new game can be won. Mend the scene first.");
    } else if can_be_bettered && !has_suggestions && suggesting.has_given_up_on(&release.fingerprint) {
        let advice = "No rule was found for this save. Add one yourself, or change the scene.";
        widgets::toned(ui, Tone::Warning, advice);
    }
    ui.horizontal_wrapped(|ui| {
        if can_be_bettered && is_unwinnable {
            shell.ask_if(&widgets::primary_button(ui, Icon::ShieldCheck, "Show the proof"), Request::ShowFindings);
        } else if can_be_bettered && !release.is_retired {
            let spec = Action::MakeSafe.spec();
            let label = if judged.old_saves() == OldSaves::Unsafe { spec.label } else { "Reopen the endings" };
            // It stays once it is pressed, or another button would move under the pointer.
            let is_pressed = has_suggestions || suggesting.is_searching();
            let button = ui.add_enabled(!is_pressed, |ui: &mut Ui| widgets::primary_button(ui, spec.icon, label));
            shell.ask_if(&button.on_hover_text(spec.help), RulesCommand::MakeSafe);
        }
        if let Some(verdict) = verdict {
            breach_buttons(ui, shell, verdict, "Inspect such a save");
        }
        shell.copy_button(ui, "Copy the verdict", || sentence.clone());
        let button = if release.is_retired {
            widgets::button(ui, Icon::ArchiveRestore, "Count it again")
        } else {
            widgets::button(ui, Icon::Archive, "Retire").on_hover_text("Let the gates skip this release")
        };
        shell.ask_if(&button, ProjectCommand::Retire(release.name.clone(), !release.is_retired));
    });
}

fn of_revision(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let Some(review) = game.comparing.under_review() else {
        if game.comparing.is_busy() || game.comparing.failure().is_some() {
            return widgets::waiting_unless(ui, game.comparing.failure(), "Comparing…");
        }
        return widgets::toned(ui, Tone::Warning, "That revision can't be found.");
    };
    let reviewing = &game.patching.reviewing;
    let Some(verdict) = reviewing.verdict() else { return widgets::waiting_unless(ui, reviewing.failure(), CHECKING) };
    widgets::toned(ui, patch_tone(verdict.old_saves()), &verdict.sentence());
    evidence(ui, shell, verdict);
    if reviewing.is_retrying() {
        widgets::waiting(ui, RETRYING);
    }
    let name = words::capitalised(&review.name);
    ui.label(text::muted(format!(
        "{name} isn't a release. If you shipped it, name it as one to give it upgrade rules."
    )));
    ui.horizontal_wrapped(|ui| {
        let button = widgets::button(ui, Icon::Tag, "Name that revision as a release");
        shell.ask_if(&button, Prompt::OlderRelease);
        breach_buttons(ui, shell, verdict, "Inspect such a save");
        shell.copy_button(ui, "Copy the verdict", || verdict.sentence());
    });
}

/// The story of the save that breaks, or once none does, a save for each closed ending.
pub fn evidence(ui: &mut Ui, shell: &mut Shell<'_>, verdict: &PatchVerdict) {
    if let Some(breach) = verdict.breach() {
        return story(ui, &breach.save);
    }
    for closed in &verdict.closed_endings {
        let ending = verdict.new.quoted(closed.ending);
        let inspect = |ui: &mut Ui| {
            let name = format!("Inspect a save that loses {}", verdict.new.name(closed.ending));
            if widgets::icon_button(ui, Icon::Stethoscope, &name).clicked() {
                shell.ask(inspecting(&verdict.old, &closed.save));
            }
        };
        let sentence = format!("{}: the ending {ending} is closed.", closed.save.when());
        widgets::sides(ui, inspect, |ui| {
            widgets::icon(ui, Icon::Trophy, Palette::of(ui).warning);
            widgets::sentence(ui, &sentence);
        });
    }
}

/// Only for a save that began in an earlier release.
pub fn story(ui: &mut Ui, save: &Witness) {
    if save.route().is_some() {
        return;
    }
    for (index, Stretch { scene, name, route }) in save.story.iter().enumerate() {
        let start = if index == 0 { "A new game in" } else { "Migrated to" };
        let last_steps = &route[route.len().saturating_sub(MOST_STEPS_TOLD)..];
        let told = words::list(last_steps.iter().map(|&step| scene.quoted(step)), MOST_STEPS_TOLD);
        let sentence = match route.len() {
            0 => format!("{start} {name}, and saved at once."),
            1..=MOST_STEPS_TOLD => format!("{start} {name}: {told}."),
            steps => format!("{start} {name}: {}, ending with {told}.", words::count(steps, "step")),
        };
        widgets::note(ui, Icon::CornerDownRight, Palette::of(ui).muted, &sentence);
    }
}

/// `label` is that of the button which inspects the save.
pub fn breach_buttons(ui: &mut Ui, shell: &mut Shell<'_>, verdict: &PatchVerdict, label: &str) {
    let Some(breach) = verdict.breach() else { return };
    if widgets::button(ui, Icon::Stethoscope, label).clicked() {
        shell.ask(inspecting(&verdict.old, &breach.save));
    }
    if let Some(route) = breach.then() {
        let tip = "Loads that save, migrated, and plays on to where it is stuck";
        if widgets::button(ui, Icon::Play, "Play into the trap").on_hover_text(tip).clicked() {
            let save = Save::of(&verdict.old, &breach.save.state).to_text();
            shell.ask(SavesCommand::PlayExample(save, route.clone()));
        }
    }
    shell.copy_button(ui, "Copy the route", || script(&breach.save));
}

pub fn inspecting(old: &Scene, save: &Witness) -> SavesCommand {
    SavesCommand::InspectExample(Save::of(old, &save.state).to_text())
}

/// With a comment where the save migrates.
fn script(save: &Witness) -> String {
    let mut lines = Vec::new();
    for (index, Stretch { scene, name, route }) in save.story.iter().enumerate() {
        if save.story.len() > 1 {
            lines.push(if index == 0 { format!("# in {name}") } else { format!("# migrated to {name}") });
        }
        lines.extend(scene.script(route));
    }
    lines.join("\n")
}
