//! The upgrade rules of the release under review, as sentences: those that it has, and those that are suggested.

use egui::{Id, Response, Sense, Stroke, Ui, UiBuilder};

use super::parts::{Selected, steady};
use super::verdict;
use crate::engine::edit::RuleChange;
use crate::engine::problem::words;
use crate::engine::revision::UpgradeRule;
use crate::engine::upgrade::{OldSaves, RuleUse, rule_sentence};
use crate::ui::actions::Action;
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::looks::patch_tone;
use crate::ui::request::Dialog;
use crate::ui::shell::Shell;
use crate::workbench::{Comparison, OpenGame, RulesCommand, Tone};

/// With less room than this, buttons stand under their text.
const ROOM_BESIDE_BUTTONS: f32 = 380.0;

struct RuleList<'a> {
    game: &'a OpenGame,
    review: &'a Comparison,
    leaves: &'a str,
    stored: Vec<UpgradeRule>,
    shown: &'a Selected,
    picked: Option<UpgradeRule>,
}

/// Returns the rule that has just been picked.
pub fn show(
    ui: &mut Ui,
    shell: &mut Shell<'_>,
    game: &OpenGame,
    review: &Comparison,
    shown: &Selected,
) -> Option<UpgradeRule> {
    let leaves = review.old.fingerprint().as_str();
    game.decisions().release_of(leaves)?;
    let stored = game.decisions().rules_leaving(leaves);
    let mut list = RuleList { game, review, leaves, stored, shown, picked: None };
    list.header(ui, shell);
    for (index, rule) in list.stored.clone().iter().enumerate() {
        list.stored_rule(ui, shell, index, rule);
    }
    steady(ui, "suggestions", |ui| list.suggestions(ui, shell));
    list.picked
}

/// What the rule is good for, or what is wrong with it.
pub fn standing(game: &OpenGame, rule: &UpgradeRule) -> (Tone, &'static str) {
    let reviewing = &game.patching.reviewing;
    match reviewing.review(rule).map(|review| &review.rule_use) {
        None if reviewing.is_busy() => (Tone::Plain, "Checking…"),
        None if reviewing.failure().is_some() => (Tone::Warning, "It couldn't be checked."),
        None => (Tone::Plain, "It waits for a patch: the scene is still this release."),
        Some(RuleUse::Needed) => (Tone::Good, "Needed."),
        Some(RuleUse::Matches) => (Tone::Plain, "It matches some saves."),
        Some(RuleUse::NotNeeded) => (Tone::Warning, "It isn't needed: the patch is just as safe without it."),
        Some(RuleUse::NeverMatches) => (Tone::Warning, "It never matches: no player can have such a save."),
        Some(RuleUse::Invalid(_)) => (Tone::Bad, "It is invalid. Edit or remove it."),
        Some(RuleUse::Undecided) => (Tone::Warning, "Whether it is needed is undecided."),
    }
}

impl RuleList<'_> {
    fn header(&self, ui: &mut Ui, shell: &mut Shell<'_>) {
        ui.add_space(space::XS);
        let tools = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = space::XS;
            shell.action_button(ui, Action::AddRule, false);
            shell.action_button(ui, Action::RedoRules, true);
            shell.action_button(ui, Action::UndoRules, true);
        };
        widgets::sides(ui, tools, |ui| ui.label(text::strong("Upgrade rules")));
        let has_suggestions = !self.game.patching.suggesting.waiting(self.game.decisions(), self.leaves).is_empty();
        if self.stored.is_empty() && !has_suggestions {
            ui.label(text::muted("None yet. A rule changes old saves, so that they fit the patch."));
        } else if let Some(warning) = &self.review.warning {
            widgets::toned(ui, Tone::Warning, warning);
        } else if self.game.editor().is_some_and(|editor| editor.unsaved_log().changes_rules()) {
            ui.label(text::muted("Your changes to them are saved along with the scene."));
        }
    }

    fn stored_rule(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, index: usize, rule: &UpgradeRule) {
        let number = index + 1;
        let before = self.stored.clone();
        let leaves = self.leaves.to_owned();
        self.rule(ui, ("stored", index), rule, |ui| {
            let mut after = before.clone();
            if widgets::icon_button(ui, Icon::Trash2, &format!("Remove rule {number}")).clicked() {
                after.remove(index);
            }
            if widgets::icon_button_if(ui, number < before.len(), Icon::ArrowDown, &format!("Move rule {number} down"))
                .clicked()
            {
                after.swap(index, index + 1);
            }
            if widgets::icon_button_if(ui, index > 0, Icon::ArrowUp, &format!("Move rule {number} up")).clicked() {
                after.swap(index, index - 1);
            }
            let edit = widgets::icon_button(ui, Icon::Pencil, &format!("Edit rule {number}"));
            shell.ask_if(&edit, Dialog::Rule(Some(rule.clone())));
            if after != before {
                shell.ask(RulesCommand::Change(RuleChange { leaves, before, after }));
            }
        });
    }

    fn suggestions(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let suggesting = &self.game.patching.suggesting;
        let count = suggesting.count(self.game.decisions());
        let stage = (suggesting.is_searching(), count > 0);
        let last_stage = ui.data(|data| data.get_temp(ui.scope_id()));
        ui.data_mut(|data| data.insert_temp(ui.scope_id(), stage));
        if count == 0 && !suggesting.is_searching() {
            return;
        }
        let card = widgets::card(ui).stroke(Stroke::new(1.0, Palette::of(ui).accent)).show(ui, |ui| {
            if suggesting.is_searching() {
                let stop = |ui: &mut Ui| shell.ask_if(&ui.button("Stop"), RulesCommand::DismissAll);
                widgets::sides(ui, stop, |ui| {
                    widgets::icon(ui, Icon::Hourglass, Palette::of(ui).muted);
                    ui.label("Looking for rules that make it safe…");
                });
                return;
            }
            let waiting = suggesting.waiting(self.game.decisions(), self.leaves);
            let buttons = |ui: &mut Ui| {
                shell.ask_if(&widgets::primary_button(ui, Icon::CheckCheck, "Accept all"), RulesCommand::AcceptAll);
                shell.ask_if(&ui.button("Dismiss all"), RulesCommand::DismissAll);
            };
            let mut title = words::count(count, "suggested rule");
            if count > waiting.len() {
                title += &format!(", {} for other releases", count - waiting.len());
            }
            beside_or_above(ui, buttons, |ui| ui.label(text::strong(title)));
            for (index, rule) in waiting.iter().enumerate() {
                let leaves = self.leaves;
                self.rule(ui, ("suggested", index), rule, |ui| {
                    let dismiss = widgets::icon_button(ui, Icon::X, &format!("Dismiss suggestion {}", index + 1));
                    shell.ask_if(&dismiss, RulesCommand::Dismiss(leaves.to_owned(), rule.clone()));
                    let accept = widgets::button(ui, Icon::Check, "Accept");
                    let accept = accept.accessible_name(format!("Accept suggestion {}", index + 1));
                    shell.ask_if(&accept, RulesCommand::Accept(leaves.to_owned(), rule.clone()));
                });
            }
            self.verdict_once_accepted(ui, shell);
        });
        // Many stored rules, or a low window, push it out of view.
        if last_stage != Some(stage) && !ui.clip_rect().contains_rect(card.response.rect) {
            card.response.scroll_to_me(Some(egui::Align::Min));
        }
    }

    fn verdict_once_accepted(&self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let reviewing = &self.game.patching.reviewing;
        let Some(verdict) = reviewing.verdict() else {
            return widgets::waiting_unless(ui, reviewing.failure(), "Proving the patch with them…");
        };
        let start = if verdict.old_saves() <= OldSaves::Safe { "Once accepted" } else { "They aren't enough" };
        widgets::toned(ui, patch_tone(verdict.old_saves()), &format!("{start}: {}", verdict.outcome()));
        verdict::evidence(ui, shell, verdict);
        if verdict.breach().is_some() {
            ui.horizontal_wrapped(|ui| {
                verdict::breach_buttons(ui, shell, verdict, "Inspect the save that is still broken");
            });
        }
    }

    /// The sentence and how it stands, with `buttons` from the right. A click on it shows its example.
    fn rule(&mut self, ui: &mut Ui, place: (&str, usize), rule: &UpgradeRule, buttons: impl FnOnce(&mut Ui)) {
        let palette = Palette::of(ui);
        let sentence = rule_sentence(rule, self.review.patch.bridge());
        let (tone, standing) = standing(self.game, rule);
        let touches = match self.game.patching.reviewing.touched(rule) {
            Some([]) => " It touches no watched save.".to_owned(),
            Some(saves) => format!(" It touches {}.", words::count(saves.len(), "watched save")),
            None => String::new(),
        };
        let is_selected = matches!(self.shown, Selected::Rule(shown) if shown == rule);
        let frame =
            widgets::panel_frame(if is_selected { palette.accent_wash } else { palette.panel }, space::S, space::XS);
        let row = UiBuilder::new().scope_id(Id::unique(("rule", place))).sense(Sense::click());
        let shown = ui.scope_builder(row, |ui| {
            ui.style_mut().interaction.selectable_labels = false;
            frame.corner_radius(size::RADIUS).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let buttons = |ui: &mut Ui| {
                    ui.spacing_mut().item_spacing.x = space::XS;
                    buttons(ui);
                };
                beside_or_above(ui, buttons, |ui| widgets::sentence(ui, &sentence));
                ui.horizontal(|ui| {
                    widgets::icon(ui, widgets::tone_icon(tone), palette.tone(tone).0);
                    ui.add(egui::Label::new(text::small(format!("{standing}{touches}"))).wrap());
                });
            });
        });
        let response = shown.response;
        let name = || format!("Show the rule: {}", sentence.replace(['“', '”'], ""));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name()));
        if widgets::is_picked(&response) {
            self.picked = Some(rule.clone());
        }
    }
}

fn beside_or_above(ui: &mut Ui, buttons: impl FnOnce(&mut Ui), text: impl FnOnce(&mut Ui) -> Response) {
    if ui.available_width() >= ROOM_BESIDE_BUTTONS {
        widgets::sides(ui, buttons, text);
    } else {
        text(ui);
        widgets::sides(ui, buttons, |_| ());
    }
}
