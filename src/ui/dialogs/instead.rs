//! The part of the delete dialog that asks what a release's players get instead.

use egui::Ui;

use crate::engine::edit::{RuleChange, Spot};
use crate::engine::revision::Id;
use crate::engine::scene::{Draft, Kind, Scene, Thing};
use crate::engine::upgrade::{Removal, rule_sentence};
use crate::ui::design::search_list::{self, Entry};
use crate::ui::design::{Icon, Palette, text, widgets};
use crate::ui::things;
use crate::workbench::OpenGame;

const LATER: &str = "Decide later";

#[derive(Clone, Default)]
pub enum Instead {
    /// Nothing, or for a room the one next door.
    #[default]
    Usual,
    Thing(Id),
    /// No rule is recorded.
    Later,
}

impl Instead {
    /// Returns the rules to record with the deletion.
    pub fn ask(&mut self, ui: &mut Ui, game: &OpenGame, draft: &Draft, spot: Spot) -> Option<RuleChange> {
        let Some(since) = game.comparing.since_release() else {
            if game.comparing.is_busy() {
                widgets::waiting(ui, "Checking the latest release…");
            }
            return None;
        };
        let bridge = since.patch.bridge();
        let scene = bridge.newer();
        let thing = draft.thing_at(spot, scene)?;
        let removal = Removal::of(&since.patch.comparison, thing)?;
        let mut substitutes = removal.substitutes();
        // While the draft has problems, the scene is the last valid one.
        if draft != scene.draft() {
            substitutes.retain(|&it| draft.find_spot(it.kind(), &scene.whole_id(it)).is_some());
        }
        let substitute = match self {
            Self::Thing(id) => id.find(scene),
            _ if removal.needs_a_substitute() => Some(*substitutes.first()?),
            _ => None,
        };

        let (question, nothing) = wording(thing.kind(), &since.name);
        widgets::section(ui, &question);
        let picked = match (&self, substitute) {
            (Self::Later, _) => LATER.into(),
            (_, Some(substitute)) => scene.name(substitute),
            (_, None) => nothing.into(),
        };
        let button = things::button(ui, "Instead", &picked);
        let nothing = if removal.needs_a_substitute() { None } else { Some(nothing) };
        if let Some(instead) =
            search_list::show(&button, "Find by name", |typed| entries(scene, substitutes, nothing, typed))
        {
            *self = instead;
        }

        if matches!(self, Self::Later) {
            ui.label(text::muted("Their saves are in conflict until an upgrade rule deals with it."));
            return None;
        }
        let rules = removal.rules(substitute);
        for rule in &rules {
            let is_dropped = rule.actions.is_empty();
            let sentence =
                if is_dropped { format!("{} is dropped.", scene.quoted(thing)) } else { rule_sentence(rule, bridge) };
            widgets::note(ui, Icon::ListPlus, Palette::of(ui).accent, &format!("New upgrade rule: {sentence}"));
        }
        Some(RuleChange::adding(since.old.fingerprint().to_string(), rules))
    }
}

/// The question, and what it is called to get nothing instead.
fn wording(kind: Kind, release: &str) -> (String, &'static str) {
    let (question, nothing) = match kind {
        Kind::Room => ("may be in it. Where do they go?", ""),
        Kind::Flag => ("may have it on. What do they get instead?", "Nothing"),
        Kind::Node | Kind::Dialogue => ("may have saved at it. Where do they go?", "They stay, and stop talking"),
        Kind::Ending => ("may have finished there. Which ending do they get?", "None: they play on"),
        _ => ("may have it. What do they get instead?", "Nothing"),
    };
    (format!("Players of {release} {question}"), nothing)
}

fn entries(scene: &Scene, substitutes: Vec<Thing>, nothing: Option<&str>, typed: &str) -> Vec<Entry<Instead>> {
    let mut entries = Vec::from_iter(nothing.map(|label| Entry::new(Icon::CircleOff, label, Instead::Usual)));
    entries.extend(things::entries(scene, substitutes, typed, |thing| Instead::Thing(Id::of(scene, thing))));
    // The usual answer stays first.
    entries.insert(entries.len().min(1), Entry::new(Icon::Clock, LATER, Instead::Later));
    let wanted = typed.to_lowercase();
    entries.retain(|entry| entry.matches(&wanted));
    entries
}
