//! Reaches every action, and every thing of the game, by typing.

use egui::{Context, Response, Ui};
use strum::VariantArray;

use crate::engine::problem::words;
use crate::engine::scene::{Fingerprint, Kind, Scene, Thing};
use crate::ui::actions::Action;
use crate::ui::design::modal::{frame, is_entered, scrolled};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::kind_icon;
use crate::ui::request::{Request, Workspace};
use crate::ui::shell::Shell;
use crate::workbench::work::Memo;

const MOST_SHOWN: usize = 11;
const HEIGHT: f32 = size::ROW + 2.0;
/// What people look for most comes first.
const KINDS: [Kind; 8] =
    [Kind::Room, Kind::Item, Kind::Flag, Kind::Ending, Kind::Dialogue, Kind::Node, Kind::Hotspot, Kind::Choice];

#[derive(Clone, Copy, Debug)]
enum Found {
    Action(Action),
    Thing(Thing),
}

#[derive(Default)]
pub struct CommandPalette {
    query: String,
    selected: usize,
    found: Memo<(String, Option<Fingerprint>), Vec<Found>>,
}

/// How well a name fits what was typed, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Start,
    Somewhere,
}

/// `query` is trimmed, and in lower case.
fn fit(name: &str, query: &str) -> Option<Fit> {
    let name = name.trim_end_matches('…').to_lowercase();
    if name == query {
        Some(Fit::Exact)
    } else if name.starts_with(query) {
        Some(Fit::Start)
    } else {
        query.split_whitespace().all(|word| name.contains(word)).then_some(Fit::Somewhere)
    }
}

fn find(shell: &Shell<'_>, scene: Option<&Scene>, query: &str) -> Vec<Found> {
    let query = query.trim().to_lowercase();
    // An exact name comes before an exact id, which the user may never have seen.
    let mut found: Vec<((Fit, bool), Found)> = Vec::new();
    for &action in Action::VARIANTS.iter().filter(|&&it| it != Action::Palette && shell.can(it)) {
        found.extend(fit(action.spec().label, &query).map(|fit| ((fit, false), Found::Action(action))));
    }
    if let Some(scene) = scene
        && !query.is_empty()
    {
        for thing in KINDS.into_iter().flat_map(|kind| scene.things(kind)) {
            let by_name = fit(&scene.name(thing), &query).map(|fit| (fit, false));
            let by_id = fit(scene.id(thing), &query).map(|fit| (fit, true));
            found.extend(by_name.into_iter().chain(by_id).min().map(|rank| (rank, Found::Thing(thing))));
        }
    }
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, found)| found).take(MOST_SHOWN).collect()
}

impl CommandPalette {
    pub(super) fn show(&mut self, ctx: &Context, shell: &mut Shell<'_>) -> bool {
        let scene = shell.bench.game().and_then(|game| game.scene()).map(|scene| &**scene);
        frame(ctx, "Find a command or a thing", size::DIALOG * 1.2, |ui| {
            let Some(picked) = self.list(ui, shell, scene) else { return };
            match (picked, scene) {
                (Found::Action(action), _) => shell.ask(action),
                (Found::Thing(thing), Some(scene)) if shell.workspace == Workspace::Edit => {
                    shell.ask(Request::edit(scene, thing));
                }
                (Found::Thing(thing), _) => shell.ask(Request::Show(thing)),
            }
            ui.close();
        })
    }

    /// Returns what has just been picked.
    fn list(&mut self, ui: &mut Ui, shell: &Shell<'_>, scene: Option<&Scene>) -> Option<Found> {
        let selected_before = self.selected;
        self.selected = widgets::moved_by_arrows(ui, self.selected);
        let hint = "A command, room, line, item or flag";
        let field = widgets::field(ui, &mut self.query, Icon::Search, hint, f32::INFINITY);
        let inputs = (self.query.clone(), scene.map(|scene| scene.fingerprint().clone()));
        let all = self.found.get(inputs, || find(shell, scene, &self.query));
        self.selected = if field.changed() { 0 } else { self.selected.min(all.len().saturating_sub(1)) };

        let mut picked = if is_entered(ui, &field, "") { all.get(self.selected).copied() } else { None };
        scrolled(ui, 0.0, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            // The dialog keeps its height, so that the field stays where it is.
            ui.set_min_height(MOST_SHOWN as f32 * HEIGHT);
            for (index, &found) in all.iter().enumerate() {
                let Some(row) = row(ui, found, scene, index == self.selected) else { continue };
                if index == self.selected && (index != selected_before || field.changed()) {
                    row.scroll_to_me(None);
                }
                if row.clicked() {
                    picked = Some(found);
                }
            }
            if all.is_empty() {
                ui.label(text::muted("Nothing matches."));
            }
        });
        picked
    }
}

fn row(ui: &mut Ui, found: Found, scene: Option<&Scene>, is_selected: bool) -> Option<Response> {
    let (icon, name, remark) = match (found, scene) {
        (Found::Action(action), _) => (action.spec().icon, action.spec().label.into(), action.shortcut_text(ui.ctx())),
        (Found::Thing(thing), Some(scene)) => {
            (kind_icon(thing.kind()), scene.name(thing), words::clip(&scene.whole_id(thing), 40).into())
        }
        (Found::Thing(_), None) => return None,
    };
    let palette = Palette::of(ui);
    let mut row = Row::new(ui, HEIGHT, is_selected.then_some(palette.accent_wash), || format!("Go: {name}"));
    row.icon(icon, palette.muted);
    row.small_right(&remark, palette.muted);
    row.body(&name, palette.text);
    Some(row.response)
}
