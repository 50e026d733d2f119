//! What the draft does to the proof, the playthroughs and the saves, before it is saved.

use egui::{Panel, Ui};

use crate::engine::problem::words;
use crate::ui::actions::Action;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Palette, size, space};
use crate::ui::shell::Shell;
use crate::ui::{looks, proof};
use crate::workbench::{OpenGame, Tone};

const TITLE_WIDTH: f32 = 68.0;
/// In a lower workspace the canvas needs all the room.
const LEAST_HEIGHT: f32 = 300.0;

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    // The list of problems has the place while there are any: the answers would be for another draft.
    if !game.editing.problems().is_empty() || ui.available_height() < LEAST_HEIGHT {
        return;
    }
    let palette = Palette::of(ui);
    Panel::bottom("consequences").frame(widgets::panel_frame(palette.panel, space::XS, space::XS)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let lines = [
            ("Proof", proof::verdict(game), proof::request(game)),
            ("Tests", playthroughs(game), Action::ShowProof.into()),
            ("Saves", saves(game), Action::Review.into()),
        ];
        for (title, answer, request) in lines {
            let (tone, sentence) =
                if game.editing.is_validating() { (Tone::Plain, "Checking…".to_owned()) } else { answer };
            let mut row = Row::new(ui, size::ROW - 2.0, None, || format!("{title}: {sentence}"));
            let mut rest = row.column((row.free_width() - TITLE_WIDTH).max(0.0));
            row.icon(widgets::tone_icon(tone), palette.tone(tone).0);
            row.small(title, palette.muted);
            rest.small(&sentence, palette.text);
            shell.ask_if(&row.response.on_hover_text(sentence), request);
        }
    });
}

fn playthroughs(game: &OpenGame) -> (Tone, String) {
    if let Some(failure) = game.playthroughs.failure() {
        return (failure.tone, failure.text.clone());
    }
    let Some(all) = game.playthroughs.results() else { return (Tone::Plain, "Running…".to_owned()) };
    let failures: Vec<_> = all.iter().filter_map(|result| result.failure.as_ref()).collect();
    match failures.first() {
        None if all.is_empty() => (Tone::Plain, "There are no playthroughs yet.".to_owned()),
        None => (Tone::Good, format!("{} passed.", words::count(all.len(), "playthrough"))),
        Some(first) => {
            let failed = words::number(failures.len());
            (Tone::Bad, format!("{failed} of {} failed. {}", words::count(all.len(), "playthrough"), first.message))
        }
    }
}

fn saves(game: &OpenGame) -> (Tone, String) {
    if let Some(failure) = game.comparing.failure() {
        return (failure.tone, failure.text.clone());
    }
    match (game.comparing.since_release().map(|comparison| &comparison.verdict), game.saves.cost()) {
        (Some(Some(verdict)), _) => (looks::patch_tone(verdict.old_saves), verdict.sentence.clone()),
        _ if game.comparing.is_busy() => (Tone::Plain, "Checking against the latest release…".to_owned()),
        (_, Some(cost)) => (Tone::Warning, cost),
        (_, None) => (Tone::Good, "No watched save is invalidated.".to_owned()),
    }
}
