//! Reaches every action, and every thing of the game, by typing.

use egui::{Context, Key, Modifiers};
use strum::VariantArray;

use super::{is_entered, modal};
use crate::engine::problem::words;
use crate::engine::scene::{Fingerprint, Kind, Scene, Thing};
use crate::ui::actions::Action;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{self, Icon, size, text};
use crate::ui::details::kind_icon;
use crate::ui::shell::{Request, Shell, Workspace};

const MOST_SHOWN: usize = 11;
/// What people look for most comes first.
const KINDS: [Kind; 8] =
    [Kind::Room, Kind::Item, Kind::Flag, Kind::Ending, Kind::Dialogue, Kind::Node, Kind::Hotspot, Kind::Choice];

#[derive(Clone, Copy, Debug)]
enum Found {
    Action(Action),
    Thing(Thing),
}

#[derive(Clone, Debug, Default)]
pub struct Palette {
    query: String,
    selected: usize,
    found: Vec<Found>,
    found_for: Option<(String, Option<Fingerprint>)>,
}

fn find(shell: &Shell<'_>, scene: Option<&Scene>, query: &str) -> Vec<Found> {
    let query = &query.to_lowercase();
    let has_every_word = |text: &str| {
        let text = text.to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    };
    let actions = Action::VARIANTS
        .iter()
        .filter(|&&it| it != Action::Palette && shell.can(it) && has_every_word(it.spec().label));
    let things = scene.into_iter().flat_map(|scene| {
        let is_match =
            move |&thing: &Thing| scene.id(thing).contains(query.trim()) || has_every_word(&scene.name(thing));
        KINDS.into_iter().flat_map(|kind| scene.things(kind)).filter(is_match)
    });
    actions.map(|&action| Found::Action(action)).chain(things.map(Found::Thing)).take(MOST_SHOWN).collect()
}

impl Palette {
    pub(super) fn show(&mut self, ctx: &Context, shell: &mut Shell<'_>) -> bool {
        let scene = shell.bench.game().and_then(|game| game.scene()).map(|scene| &**scene);
        modal(ctx, "Find a command or a thing", size::DIALOG * 1.2, |ui| {
            let pressed = |key| usize::from(ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
            self.selected = (self.selected + pressed(Key::ArrowDown)).saturating_sub(pressed(Key::ArrowUp));
            let field =
                widgets::field(ui, &mut self.query, Icon::Search, "A command, room, line, item or flag", f32::INFINITY);
            let key = Some((self.query.clone(), scene.map(|scene| scene.fingerprint().clone())));
            if self.found_for != key {
                (self.found, self.found_for, self.selected) = (find(shell, scene, &self.query), key, 0);
            }
            self.selected = self.selected.min(self.found.len().saturating_sub(1));

            let (palette, mut picked) =
                (design::Palette::of(ui), self.found.get(self.selected).filter(|_| is_entered(ui, &field, "")));
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, found) in self.found.iter().enumerate() {
                let (icon, name, remark) = match (*found, scene) {
                    (Found::Action(action), _) => {
                        (action.spec().icon, action.spec().label.into(), action.shortcut_text(ctx))
                    }
                    (Found::Thing(it), Some(scene)) => {
                        (kind_icon(it.kind()), scene.name(it), words::clip(&scene.whole_id(it), 40).into())
                    }
                    _ => continue,
                };
                let mut row =
                    Row::new(ui, size::ROW + 2.0, (index == self.selected).then_some(palette.accent_wash), || {
                        format!("Go: {name}")
                    });
                row.icon(icon, palette.muted).right_text(&remark, text::small_font(), palette.muted).text(
                    &name,
                    text::body_font(),
                    palette.text,
                );
                picked = picked.or(row.response.clicked().then_some(found));
            }
            if self.found.is_empty() {
                ui.label(text::muted("Nothing matches."));
            }
            ui.add_space((MOST_SHOWN - self.found.len().max(1)) as f32 * (size::ROW + 2.0));
            match (picked, scene) {
                (Some(&Found::Action(action)), _) => shell.ask(action),
                (Some(&Found::Thing(thing)), Some(scene)) if shell.workspace == Workspace::Edit => {
                    shell.ask(Request::edit(scene, thing))
                }
                (Some(&Found::Thing(thing)), _) => shell.ask(Request::Show(thing)),
                (None, _) => return,
            }
            ui.close();
        })
    }
}
