//! Where a patch is made ready: each release with its verdict, its upgrade rules, and what has changed since.

mod example;
mod list;
mod parts;
mod releases;
mod rules;
mod verdict;

use egui::{ScrollArea, Ui};

use self::parts::{Selected, steady};
use super::renames;
use crate::ui::design::{Icon, widgets};
use crate::ui::shell::{Shell, Side};
use crate::workbench::{Comparison, OpenGame};

const DETAILS_WIDTH: f32 = 420.0;
/// How much of the window the details may take.
const DETAILS_SHARE: f32 = 0.45;

#[derive(Default)]
pub struct Changes {
    selected: Selected,
    list: list::ChangeList,
}

impl Changes {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        ScrollArea::vertical().id_salt("changes").auto_shrink(false).show(ui, |ui| {
            releases::show(ui, shell, game);
            let Some(fingerprint) = game.comparing.picked(game.decisions()) else {
                renames::stored_answers(ui, shell, game.decisions());
                let advice = "Keep the scene as a release when you ship it, or add an older version. Each edit is \
                    then checked against every save that it can have.";
                return widgets::empty_state(ui, Icon::GitCompareArrows, "Nothing to compare with", advice);
            };
            steady(ui, "verdict", |ui| verdict::show(ui, shell, game, fingerprint));
            let Some(review) = game.comparing.under_review() else { return };
            let shown = self.shown(game, review);
            steady(ui, "renames", |ui| {
                renames::questions(ui, shell, review);
                renames::stored_answers(ui, shell, game.decisions());
            });
            if let Some(rule) = steady(ui, "rules", |ui| rules::show(ui, shell, game, review, &shown)) {
                self.selected = Selected::Rule(rule);
            }
            if let Some(index) = steady(ui, "list", |ui| list::show(ui, review, &shown)) {
                self.selected = Selected::Change(index);
            }
        });
    }

    /// The panel is there while anything is under review, so that the page doesn't jump about.
    pub fn side_panel(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        if game.comparing.picked(game.decisions()).is_none() {
            return;
        }
        shell.panel(ui, Side::Right, "change", DETAILS_WIDTH, DETAILS_SHARE, |shell, ui| {
            let Some(review) = game.comparing.under_review() else { return };
            match self.shown(game, review) {
                Selected::Rule(rule) => example::show(ui, shell, game, review, &rule),
                Selected::Change(index) => self.list.details(ui, shell, game, review, index),
                Selected::First => {
                    let advice = "Each edit since is listed here, with the saves that it touches.";
                    widgets::empty_state(ui, Icon::GitCompareArrows, "Nothing has changed", advice);
                }
            }
        });
    }

    /// What is selected, if it is still there. `First` only if there is nothing.
    fn shown(&self, game: &OpenGame, review: &Comparison) -> Selected {
        let leaves = review.old.fingerprint().as_str();
        let mut rules = game.decisions().rules_leaving(leaves);
        rules.extend(game.patching.suggesting.waiting(game.decisions(), leaves));
        match (&self.selected, rules.first()) {
            (Selected::Rule(rule), _) if rules.contains(rule) => self.selected.clone(),
            (Selected::Change(index), _) if *index < review.diff.changes.len() => self.selected.clone(),
            (_, Some(rule)) => Selected::Rule(rule.clone()),
            (_, None) if review.diff.changes.is_empty() => Selected::First,
            (_, None) => Selected::Change(0),
        }
    }
}
