//! The playthroughs as tests, and what nobody has seen.

use egui::{ScrollArea, Ui};

use crate::engine::playtest::{Coverage, Run, Totals};
use crate::engine::problem::words;
use crate::engine::scene::{Scene, Thing};
use crate::jobs::playthroughs::Playthrough;
use crate::store::disk;
use crate::ui::actions::Action;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::kind_icon;
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{OpenGame, PlayCommand};

pub fn list(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene) {
    let Some(all) = game.playthroughs.results() else {
        return widgets::waiting_unless(ui, game.playthroughs.failure(), "Running the playthroughs…");
    };
    ui.horizontal_wrapped(|ui| {
        [Action::SavePlaythrough, Action::Cover].map(|action| shell.action_button(ui, action, false))
    });
    if all.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::ListChecks,
            "No playthroughs yet",
            "Save a run as one, and it is replayed after every edit.",
        );
    }
    let (palette, mut order) = (Palette::of(ui), Vec::from_iter(all.iter()));
    order.sort_by_key(|result| result.failure.is_none());
    widgets::rows(ui, ScrollArea::vertical().id_salt("playthroughs"), size::TALL_ROW, order.len(), |ui, index| {
        let (result, file) = (order[index], disk::file_name(&order[index].path));
        let outcome = result.failure.as_ref().map_or_else(
            || format!("Passed: {}", result.summary(scene)),
            |it| {
                format!(
                    "Failed{}: {}",
                    it.position.as_ref().map(|at| format!(" at line {}", at.line)).unwrap_or_default(),
                    it.message
                )
            },
        );
        let mut row = Row::new(ui, size::TALL_ROW, None, || format!("{file}. {outcome}"));
        let (icon, ink) =
            if result.failure.is_some() { (Icon::OctagonX, palette.bad) } else { (Icon::CircleCheck, palette.good) };
        let [mut upper, mut lower] = row.icon(icon, ink).lines();
        upper.text(&file, text::body_font(), palette.text);
        lower.text(&outcome, text::small_font(), if result.failure.is_some() { ink } else { palette.muted });
        let tip = format!("{outcome}\nClick to open the game there.");
        shell.ask_if(&row.response.on_hover_text(tip), PlayCommand::OpenScript(result.path.clone()));
    });
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum By {
    #[default]
    Either,
    Playthroughs,
    Designer,
}

#[derive(Default)]
pub struct Unseen {
    by: By,
    /// For a version of the run, and the results of the playthroughs.
    counted: Memo<(By, u64, Shared<Vec<Playthrough>>), Counted>,
}

struct Counted {
    things: Vec<Thing>,
    summary: [String; 2],
}

impl Unseen {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run) {
        let (Some(all), scene) = (game.playthroughs.results(), run.scene()) else {
            return widgets::waiting_unless(ui, game.playthroughs.failure(), "Running the playthroughs…");
        };
        ui.horizontal(|ui| {
            widgets::segmented(
                ui,
                &mut self.by,
                &[(By::Either, "By anyone"), (By::Playthroughs, "By playthroughs"), (By::Designer, "By me")],
            )
        });
        let Counted { things, summary } =
            self.counted.get((self.by, run.version(), all.clone()), || Counted::of(self.by, run, all));
        for line in summary {
            ui.label(text::small(line));
        }
        if things.is_empty() {
            return widgets::empty_state(ui, Icon::Eye, "Everything has been seen", "");
        }
        let palette = Palette::of(ui);
        widgets::rows(ui, ScrollArea::vertical().id_salt("unseen"), size::ROW, things.len(), |ui, index| {
            let (thing, name) = (things[index], scene.name(things[index]));
            let mut row = Row::new(ui, size::ROW, None, || format!("Unseen {}: {name}", thing.kind()));
            row.icon(kind_icon(thing.kind()), palette.muted).text(&name, text::body_font(), palette.text);
            row.text(
                &scene.room_of(thing).map(|room| scene.name(room)).unwrap_or_default(),
                text::small_font(),
                palette.muted,
            );
            shell.ask_if(&row.response, Request::Show(thing));
        });
    }
}

impl Counted {
    fn of(by: By, run: &Run, all: &[Playthrough]) -> Self {
        let mut coverage = Coverage::of_all(if by == By::Designer { &[] } else { all });
        if by != By::Playthroughs {
            coverage.add(&Coverage::of(run));
        }
        let unseen = Coverage::KINDS.map(|kind| (kind, coverage.unseen(run.scene(), kind)));
        let seen = unseen.iter().map(|(kind, things)| {
            let total = run.scene().count(*kind);
            format!("{} of {}", words::number(total - things.len()), words::count(total, (*kind).into()))
        });
        let Totals { runs, endings, seconds } = coverage.totals;
        let summary = [
            format!(
                "{}, {} reached, {} played.",
                words::count(runs, "run"),
                words::count(endings, "ending"),
                words::duration(seconds)
            ),
            format!("Seen: {}.", words::list(seen, Coverage::KINDS.len())),
        ];
        Self { things: unseen.into_iter().flat_map(|(_, things)| things).collect(), summary }
    }
}
