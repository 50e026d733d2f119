//! Puts an upgrade rule together from pickers.

mod verbs;

use egui::{Context, Ui};

use self::verbs::Verb;
use crate::engine::edit::RuleChange;
use crate::engine::revision::{Id, Term, UpgradeRule};
use crate::engine::scene::Scene;
use crate::engine::upgrade::{Side, check_rule, rule_sentence};
use crate::ui::design::modal::{body, confirm_if, frame};
use crate::ui::design::search_list::{self, Entry};
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::looks::kind_icon;
use crate::ui::shell::Shell;
use crate::ui::things;
use crate::workbench::{Comparison, OpenGame, RulesCommand, Tone};

/// A rule of the release under review, while it is being written.
pub struct RuleForm {
    /// The rule that it replaces.
    original: Option<UpgradeRule>,
    conditions: Vec<Part>,
    actions: Vec<Part>,
}

/// A term, whose thing may still have to be picked.
struct Part {
    verb: Verb,
    thing: Option<Id>,
}

impl RuleForm {
    pub fn new(original: Option<UpgradeRule>) -> Self {
        let (conditions, actions) = match &original {
            Some(rule) => (Part::all_of(Side::If, &rule.conditions), Part::all_of(Side::Then, &rule.actions)),
            None => (vec![Part::blank(Side::If)], vec![Part::blank(Side::Then)]),
        };
        Self { original, conditions, actions }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame) -> bool {
        let Some(review) = game.comparing.under_review() else { return game.comparing.is_busy() };
        frame(ctx, &format!("An upgrade rule for the saves of {}", review.name), size::WIDE_DIALOG, |ui| {
            let rule = body(ui, |ui| self.form(ui, review));
            if confirm_if(ui, rule.is_some(), Icon::Check, "Keep the rule")
                && let Some(rule) = rule
            {
                shell.ask(RulesCommand::Change(self.change(game, review, rule)));
            }
        })
    }

    /// Returns the rule, once it is whole.
    fn form(&mut self, ui: &mut Ui, review: &Comparison) -> Option<UpgradeRule> {
        let patch = &review.patch;
        if let Some(warning) = &review.warning {
            widgets::toned(ui, Tone::Warning, warning);
        }
        widgets::section(ui, "If, before the patch, the player");
        parts(ui, Side::If, &mut self.conditions, patch.old());
        widgets::section(ui, "Then, after the patch, the player");
        parts(ui, Side::Then, &mut self.actions, patch.newer());
        ui.add_space(space::S);

        let rule = self.rule().filter(|rule| check_rule(0, rule, patch.old(), patch.newer()).is_ok());
        widgets::card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            match &rule {
                Some(rule) => widgets::sentence(ui, &rule_sentence(rule, patch.bridge())),
                None => ui.label(text::muted("Pick something in each line, or remove the line.")),
            }
        });
        rule
    }

    fn rule(&self) -> Option<UpgradeRule> {
        let terms = |parts: &[Part]| parts.iter().map(|part| part.verb.term(part.thing.clone())).collect::<Option<_>>();
        Some(UpgradeRule { conditions: terms(&self.conditions)?, actions: terms(&self.actions)? })
    }

    fn change(&self, game: &OpenGame, review: &Comparison, rule: UpgradeRule) -> RuleChange {
        let leaves = review.old.fingerprint().to_string();
        let before = game.decisions().rules_leaving(&leaves);
        let mut after = before.clone();
        match after.iter().position(|known| Some(known) == self.original.as_ref()) {
            Some(index) => after[index] = rule,
            None if after.contains(&rule) => {}
            None => after.push(rule),
        }
        RuleChange { leaves, before, after }
    }
}

fn parts(ui: &mut Ui, side: Side, parts: &mut Vec<Part>, scene: &Scene) {
    let (noun, add) = if side == Side::If { ("condition", "Add a condition") } else { ("effect", "Add an effect") };
    let mut removed = None;
    for (index, part) in parts.iter_mut().enumerate() {
        let name = format!("{noun} {}", index + 1);
        ui.horizontal(|ui| {
            ui.set_max_width(ui.available_width() - size::ROW - space::S);
            part.show(ui, side, &name, scene);
            if widgets::icon_button(ui, Icon::X, &format!("Remove {name}")).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        parts.remove(index);
    }
    if widgets::button(ui, Icon::Plus, add).clicked() {
        parts.push(Part::blank(side));
    }
}

impl Part {
    fn blank(side: Side) -> Self {
        Self { verb: Verb::all(side)[0], thing: None }
    }

    /// A term that can't stand on its side has to be picked afresh.
    fn all_of(side: Side, terms: &[Term]) -> Vec<Self> {
        let part = |term: &Term| match Verb::of(side, term) {
            Some(verb) => Self { verb, thing: term.thing().cloned() },
            None => Self::blank(side),
        };
        terms.iter().map(part).collect()
    }

    fn show(&mut self, ui: &mut Ui, side: Side, name: &str, scene: &Scene) {
        let button = things::button(ui, &format!("Kind of {name}"), self.verb.label);
        if let Some(verb) = search_list::show(&button, "Find", |typed| verb_entries(side, typed)) {
            if verb.kind() != self.verb.kind() {
                self.thing = None;
            }
            self.verb = verb;
        }
        if self.verb.kind().is_none() {
            return;
        }
        let picked = self.thing.as_ref().and_then(|id| id.find(scene));
        let label = picked.map_or("Pick one".into(), |thing| scene.name(thing));
        let button = things::button(ui, &format!("Thing of {name}"), &label);
        let entries = |typed: &str| things::entries(scene, self.verb.things(scene), typed, |it| Id::of(scene, it));
        if let Some(id) = search_list::show(&button, "Find by name", entries) {
            self.thing = Some(id);
        }
        if picked.is_none() && self.thing.is_some() {
            widgets::note(ui, Icon::OctagonX, Palette::of(ui).bad, "What it named is gone.");
        }
    }
}

fn verb_entries(side: Side, typed: &str) -> Vec<Entry<Verb>> {
    let entry = |&verb: &Verb| Entry::new(verb.kind().map_or(Icon::LogOut, kind_icon), verb.label, verb);
    Verb::all(side).iter().map(entry).filter(|entry| entry.matches(&typed.to_lowercase())).collect()
}
