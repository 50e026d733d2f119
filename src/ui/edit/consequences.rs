//! What the draft does to the proof, the playthroughs and the saves, before it is saved.

use egui::{Panel, Response, Ui, pos2};

use crate::engine::upgrade::OldSaves;
use crate::ui::actions::Action;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Palette, size, space, text};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::ui::{gate, looks, proof};
use crate::workbench::{OpenGame, Tone};

const TITLE_WIDTH: f32 = 68.0;
const LINE_HEIGHT: f32 = size::ROW - 2.0;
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
            ("Tests", gate::playthroughs(game), Request::ShowPlaythroughs),
            ("Saves", saves(game), Action::Review.into()),
        ];
        for (title, answer, request) in lines {
            let (tone, sentence) =
                if game.editing.is_validating() { (Tone::Plain, "Checking…".to_owned()) } else { answer };
            shell.ask_if(&line(ui, title, tone, &sentence), request);
        }
    });
}

/// As high as its sentence needs. It keeps its height while an answer is on its way, so that the canvas stays put.
fn line(ui: &mut Ui, title: &str, tone: Tone, sentence: &str) -> Response {
    let palette = Palette::of(ui);
    let width = ui.available_width() - TITLE_WIDTH - 2.0 * space::S;
    let galley = ui.painter().layout(sentence.to_owned(), text::small_font(), palette.text, width);
    let id = ui.scope_id().with(title);
    let mut height = (galley.size().y + space::S).max(LINE_HEIGHT);
    if tone == Tone::Plain {
        height = height.max(ui.data(|data| data.get_temp(id)).unwrap_or(height));
    }
    ui.data_mut(|data| data.insert_temp(id, height));

    let mut row = Row::new(ui, height, None, || format!("{title}: {sentence}"));
    let place = row.column(width.max(0.0)).free_rect();
    row.icon(widgets::tone_icon(tone), palette.tone(tone).0).small(title, palette.muted);
    ui.painter().galley(pos2(place.left(), place.center().y - galley.size().y / 2.0), galley, palette.text);
    row.response
}

fn saves(game: &OpenGame) -> (Tone, String) {
    let releases = &game.patching.releases;
    if let Some(failure) = releases.failure() {
        return (failure.tone, failure.text.clone());
    }
    match (releases.worst(), game.saves.cost()) {
        // The evidence takes several lines, and is a click away.
        (Some(worst), _) if worst.old_saves() == OldSaves::Unsafe => {
            let sentence =
                format!("This patch breaks some saves of release {}. Review it to make it safe.", worst.release.name);
            (looks::patch_tone(OldSaves::Unsafe), sentence)
        }
        (Some(worst), _) => {
            (looks::patch_tone(worst.old_saves()), format!("Release {}: {}", worst.release.name, worst.outcome()))
        }
        _ if releases.is_busy() => (Tone::Plain, "Checking against the releases…".to_owned()),
        (_, Some(cost)) => (Tone::Warning, cost),
        (_, None) => (Tone::Good, "No watched save is invalidated.".to_owned()),
    }
}
