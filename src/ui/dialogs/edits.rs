//! The dialogs of the editor.

use egui::{Context, Id, Ui};

use super::instead::Instead;
use crate::engine::edit::{self, Clash, Keep, Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, Kind};
use crate::store::disk;
use crate::ui::design::modal::{buttons, confirm, modal};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::relation;
use crate::ui::request::{Leaving, Request};
use crate::ui::shell::Shell;
use crate::workbench::work::Memo;
use crate::workbench::{EditCommand, OpenGame, SaveRow, Tone};

const MOST_LISTED: usize = 8;
const MOST_SAVES_NAMED: usize = 4;
const MOST_SPEAKERS_IN_VIEW: usize = 14;

pub(super) fn delete(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame, spot: Spot, instead: &mut Instead) -> bool {
    let (Some(editor), Some(kind)) = (game.editor(), spot.kind()) else { return false };
    // The file may change under the dialog, and then the spot may be another thing's.
    if editor.selection() != spot {
        return false;
    }
    let draft = editor.draft();
    modal(ctx, &format!("Delete the {kind} {}?", words::quote(&draft.name_at(spot))), size::DIALOG * 1.1, |ui| {
        uses(ui, draft, spot, kind);
        saves_with(ui, game, draft, spot);
        let rules = instead.ask(ui, game, draft, spot);
        if confirm(ui, Icon::Trash2, "Delete it") {
            shell.ask(Op::Several(rules.map(Op::ChangeRules).into_iter().chain([Op::Delete(spot)]).collect()));
        }
    })
}

fn uses(ui: &mut Ui, draft: &Draft, spot: Spot, kind: Kind) {
    let uses = draft.uses_of(spot);
    ui.label(match uses.len() {
        0 => "Nothing mentions it.".to_owned(),
        count => format!("It is taken out of {}:", words::count(count, "place")),
    });
    for &(role, user) in uses.iter().take(MOST_LISTED) {
        let name = draft.name_at(user);
        let line = format!("{} {} ({})", relation(role, kind), words::quote(&name), draft.name_at(user.owner()));
        widgets::note(ui, Icon::Link, Palette::of(ui).muted, &line);
    }
    widgets::more(ui, uses.len(), MOST_LISTED);
}

fn saves_with(ui: &mut Ui, game: &OpenGame, draft: &Draft, spot: Spot) {
    if game.saves.verdicts().is_none() {
        return widgets::waiting_unless(ui, game.saves.failure(), "Checking the saves…");
    }
    let mut holders: Vec<&SaveRow> = Vec::new();
    if let Some(scene) = game.scene()
        && let Some(thing) = draft.thing_at(spot, scene)
    {
        let state = |row: &SaveRow| game.saves.verdict(row)?.state.as_ref();
        holders.extend(game.saves.table().rows.iter().filter(|row| state(row).is_some_and(|it| it.has(scene, thing))));
    }
    if holders.is_empty() {
        ui.label(text::muted("No watched save has it."));
    } else {
        let names = holders.iter().map(|row| disk::file_name(&row.source.path).into_owned());
        let count = words::count(holders.len(), "save");
        widgets::toned(ui, Tone::Warning, &format!("It is in {count}: {}.", words::list(names, MOST_SAVES_NAMED)));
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
            if widgets::primary_button(ui, Icon::Save, "Save and close").clicked() {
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

/// Shows both sides of each clash with the file, and asks. Returns whether it stays open.
pub fn clashes(ctx: &Context, shell: &mut Shell<'_>, clashes: &[Clash]) -> bool {
    const MOST_CLASHES: usize = 200;
    let id = Id::unique("choices for the clashes");
    let mut choices: Vec<Keep> = ctx.data(|data| data.get_temp(id)).unwrap_or_default();
    choices.resize(clashes.len(), Keep::Ours);
    let is_open = modal(ctx, "The file changed where you have unsaved edits", size::MEASURE, |ui| {
        ui.label(
            "All other changes merge by themselves. Pick a side for each of these. Nothing is written until you save.",
        );
        for (clash, choice) in clashes.iter().zip(&mut choices).take(MOST_CLASHES) {
            ui.label(text::strong(&clash.place));
            ui.columns(2, |columns| {
                let sides = [(Keep::Ours, "Yours", &clash.ours), (Keep::Theirs, "The file's", &clash.theirs)];
                for (ui, (side, name, value)) in columns.iter_mut().zip(sides) {
                    widgets::option(ui, |ui| ui.radio_value(choice, side, format!("{name}: {value}")));
                }
            });
        }
        widgets::more(ui, clashes.len(), MOST_CLASHES);
        buttons(ui, |ui: &mut Ui| {
            shell.ask_if(&widgets::primary_button(ui, Icon::GitMerge, "Merge"), EditCommand::Settle(choices.clone()));
            shell.ask_if(&ui.button("Take the file's in all"), EditCommand::Settle(vec![Keep::Theirs; clashes.len()]));
        });
    });
    ctx.data_mut(|data| data.insert_temp(id, choices));
    is_open
}
