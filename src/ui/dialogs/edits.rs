//! The dialogs of the editor.

use egui::{Context, Ui};

use super::instead::Instead;
use crate::engine::edit::{self, Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, Kind, Role};
use crate::store::disk;
use crate::ui::design::modal::{body, buttons, confirm, default_button, frame, modal};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::{relation, things_name};
use crate::ui::request::{Leaving, Request};
use crate::ui::shell::Shell;
use crate::workbench::work::Memo;
use crate::workbench::{EditCommand, OpenGame, SaveRow, Tone};

const MOST_LISTED: usize = 8;
const MOST_SAVES_NAMED: usize = 4;
const MOST_SPEAKERS_IN_VIEW: usize = 14;

/// What the question about a deletion remembers.
#[derive(Default)]
pub struct Deletion {
    instead: Instead,
    known_uses: Memo<Draft, Vec<(Role, Spot)>>,
}

/// Asks about all that is selected, of which `spot` is the one in the form.
pub(super) fn delete(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame, spot: Spot, state: &mut Deletion) -> bool {
    let Deletion { instead, known_uses } = state;
    let (Some(editor), Some(kind)) = (game.editor(), spot.kind()) else { return false };
    // The file may change under the dialog, and then the spot may be another thing's.
    if editor.selection() != spot {
        return false;
    }
    let draft = editor.draft();
    let spots = editor.all_selected();
    let is_single = spots.len() == 1;
    frame(ctx, &format!("Delete {}?", things_name(draft, &spots)), size::DIALOG * 1.1, |ui| {
        let rules = body(ui, |ui| {
            uses(ui, known_uses.get(draft.clone(), || uses_from_outside(draft, &spots)), draft, kind, is_single);
            saves_with(ui, game, draft, &spots);
            if is_single { instead.ask(ui, game, draft, spot) } else { None }
        });
        if confirm(ui, Icon::Trash2, if is_single { "Delete it" } else { "Delete them" }) {
            shell.ask(Op::Several(rules.map(Op::ChangeRules).into_iter().chain([Op::delete_all(&spots)]).collect()));
        }
    })
}

fn uses_from_outside(draft: &Draft, spots: &[Spot]) -> Vec<(Role, Spot)> {
    let uses = spots.iter().flat_map(|&spot| draft.uses_of(spot));
    uses.filter(|(_, user)| spots.binary_search(&user.owner()).is_err()).collect()
}

fn uses(ui: &mut Ui, uses: &[(Role, Spot)], draft: &Draft, kind: Kind, is_single: bool) {
    let (subject, object) = if is_single { ("It is", "it") } else { ("They are", "them") };
    ui.label(match uses.len() {
        0 => format!("Nothing else mentions {object}."),
        count => format!("{subject} taken out of {}:", words::count(count, "place")),
    });
    for &(role, user) in uses.iter().take(MOST_LISTED) {
        let name = draft.name_at(user);
        let line = format!("{} {} ({})", relation(role, kind), words::quote(&name), draft.name_at(user.owner()));
        widgets::note(ui, Icon::Link, Palette::of(ui).muted, &line);
    }
    widgets::more(ui, uses.len(), MOST_LISTED);
}

fn saves_with(ui: &mut Ui, game: &OpenGame, draft: &Draft, spots: &[Spot]) {
    if game.saves.verdicts().is_none() {
        return widgets::waiting_unless(ui, game.saves.failure(), "Checking the saves…");
    }
    let mut holders: Vec<&SaveRow> = Vec::new();
    if let Some(scene) = game.scene() {
        let things: Vec<_> = spots.iter().filter_map(|&spot| draft.thing_at(spot, scene)).collect();
        let has_one = |row: &&SaveRow| {
            let state = game.saves.verdict(row).and_then(|verdict| verdict.state.as_ref());
            state.is_some_and(|state| things.iter().any(|&thing| state.has(scene, thing)))
        };
        holders.extend(game.saves.table().rows.iter().filter(has_one));
    }
    let (subject, object) = if spots.len() == 1 { ("It is", "it") } else { ("Some are", "any of them") };
    if holders.is_empty() {
        ui.label(text::muted(format!("No watched save has {object}.")));
    } else {
        let names = holders.iter().map(|row| disk::file_name(&row.source.path).into_owned());
        let count = words::count(holders.len(), "save");
        widgets::toned(ui, Tone::Warning, &format!("{subject} in {count}: {}.", words::list(names, MOST_SAVES_NAMED)));
    }
}

pub(super) fn unsaved(
    ctx: &Context,
    shell: &mut Shell<'_>,
    game: &OpenGame,
    leaving: Leaving,
    is_saving: &mut bool,
) -> bool {
    if !game.is_dirty() {
        shell.ask(Request::Leave(leaving));
        return false;
    }
    if *is_saving && game.editing.is_save_refused() {
        return false;
    }
    modal(ctx, "Save your edits?", size::DIALOG, |ui| {
        ui.label(format!("{} has edits that aren't saved.", disk::file_name(game.path())));
        buttons(ui, |ui| {
            if default_button(ui, Icon::Save, "Save and close") {
                *is_saving = true;
                shell.ask(EditCommand::Save);
            }
            shell.ask_if(&widgets::button(ui, Icon::Trash2, "Discard them"), EditCommand::Revert);
        });
    })
}

/// The words of each speaker.
pub type WordCounts = Memo<Draft, Vec<(String, usize)>>;

pub(super) fn word_counts(ctx: &Context, game: &OpenGame, counts: &mut WordCounts) -> bool {
    let Some(draft) = game.editor().map(|editor| editor.draft()) else { return false };
    let counts = counts.get(draft.clone(), || edit::word_counts(draft));
    modal(ctx, "Word counts", size::DIALOG * 0.8, |ui| {
        let total = counts.iter().map(|(_, count)| count).sum();
        ui.label(text::strong(format!("{} in all", words::count(total, "word"))));
        let height = size::ROW * counts.len().min(MOST_SPEAKERS_IN_VIEW) as f32;
        let area = egui::ScrollArea::vertical().id_salt("words").max_height(height);
        widgets::rows(ui, area, size::ROW, counts.len(), |ui, index| {
            let (speaker, count) = &counts[index];
            let palette = Palette::of(ui);
            let mut row = Row::inert(ui, size::ROW, None, || format!("{speaker}: {}", words::count(*count, "word")));
            row.right_text(&words::number(*count), text::body_font(), palette.muted).body(speaker, palette.text);
        });
    })
}
