//! What stands around the chart, or in its place.

use egui::{Atom, Button, Ui};

use crate::engine::chart::Detail;
use crate::engine::problem::words;
use crate::ui::design::{Icon, Palette, text, widgets};
use crate::ui::endings::mark_button;
use crate::ui::graph;
use crate::ui::shell::Shell;
use crate::workbench::{ChartMarks, OpenGame, Tone};

pub const DETAILS: [(Detail, &str, &str); 3] = [
    (Detail::Everything, "All steps", "Every step that bears on an ending"),
    (Detail::Main, "No side steps", "Hides what leads neither to a win nor to a point of no return"),
    (Detail::Backbone, "Backbone", "Only the required steps, the wins, and what those always come after"),
];

pub fn detail_menu(ui: &mut Ui, chosen: &mut Detail, counts: [usize; 3]) {
    let name = DETAILS.iter().find(|(detail, ..)| detail == chosen).map_or("", |&(_, name, _)| name);
    let menu = ui.menu_button((name, text::icon(Icon::ChevronDown)), |ui| {
        for ((detail, name, meaning), count) in DETAILS.into_iter().zip(counts) {
            let button = Button::new((name, Atom::grow(), text::small(words::number(count))));
            if ui.add(button).accessible_name(name).on_hover_text(meaning).clicked() {
                *chosen = detail;
            }
        }
    });
    menu.response.accessible_name(format!("Showing: {name}"));
}

pub fn legend(ui: &mut Ui, game: &OpenGame) {
    let palette = Palette::of(ui);
    let toned = |tone, meaning| (widgets::tone_icon(tone), palette.tone(tone).0, meaning);
    let mut entries = vec![
        (Icon::SquareDashed, palette.text, "Optional"),
        (Icon::Funnel, palette.text, "Bottleneck"),
        toned(Tone::Bad, "Point of no return"),
        (Icon::MoveDown, palette.text, "Bold: longest chain"),
        (Icon::Plus, palette.text, "Gives"),
        (Icon::Minus, palette.text, "Uses up"),
    ];
    match game.charting.marks.get().map(|marks| &**marks) {
        Some(ChartMarks::Standings(_)) => {
            entries.extend([toned(Tone::Good, "Done"), (Icon::Footprints, palette.accent, "Open now")])
        }
        Some(ChartMarks::Stalls(_)) => entries.push(toned(Tone::Warning, "Open in a stall")),
        Some(ChartMarks::Missing) | None => {}
    }
    graph::legend(ui, &entries);
}

pub fn nothing_to_show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let charting = &game.charting;
    if game.goal_trouble().is_some() {
        widgets::empty_state(
            ui,
            Icon::Trophy,
            "No chart yet",
            "It runs to the endings that win, so say which those are.",
        );
        ui.vertical_centered(|ui| mark_button(ui, shell));
    } else if let Some(failure) = charting.failure() {
        widgets::empty_state(ui, widgets::tone_icon(failure.tone), "No chart", &failure.text);
    } else if let Some(picture) = charting.picture()
        && !charting.is_refining()
    {
        let advice =
            "No step that can be taken leads toward an ending. Let a hotspot end the game, and it appears here.";
        let caveat = picture.chart.caveat();
        widgets::empty_state(ui, Icon::Puzzle, "Nothing to chart", caveat.as_deref().unwrap_or(advice));
    } else {
        widgets::empty_state(ui, Icon::Hourglass, "Charting the puzzles…", "");
    }
}
