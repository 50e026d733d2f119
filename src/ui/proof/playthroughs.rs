//! The playthroughs as tests, and what nobody has seen.

use egui::{ScrollArea, Ui};

use crate::engine::playtest::{Coverage, Run, Totals};
use crate::engine::problem::{Problem, words};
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
        shell.action_button(ui, Action::SavePlaythrough, false);
        shell.action_button(ui, Action::Cover, false);
    });
    if all.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::ListChecks,
            "No playthroughs yet",
            "Save a run as one, and it is replayed after every edit.",
        );
    }
    let mut failed_first = Vec::from_iter(all.iter());
    failed_first.sort_by_key(|result| result.failure.is_none());
    let area = ScrollArea::vertical().id_salt("playthroughs");
    widgets::rows(ui, area, size::TALL_ROW, all.len(), |ui, index| row(ui, shell, scene, failed_first[index]));
}

fn row(ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene, result: &Playthrough) {
    let palette = Palette::of(ui);
    let file = disk::file_name(&result.path);
    let outcome = match &result.failure {
        None => format!("Passed: {}", result.summary(scene)),
        Some(Problem { position: Some(at), message, .. }) => format!("Failed at line {}: {message}", at.line),
        Some(Problem { message, .. }) => format!("Failed: {message}"),
    };
    let has_failed = result.failure.is_some();
    let (icon, ink) = if has_failed { (Icon::OctagonX, palette.bad) } else { (Icon::CircleCheck, palette.good) };
    let mut row = Row::new(ui, size::TALL_ROW, None, || format!("{file}. {outcome}"));
    let [mut upper, mut lower] = row.icon(icon, ink).lines();
    upper.body(&file, palette.text);
    lower.small(&outcome, if has_failed { palette.bad } else { palette.muted });
    let tip = format!("{outcome}\nClick to open the game there.");
    shell.ask_if(&row.response.on_hover_text(tip), PlayCommand::OpenScript(result.path.clone()));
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
        let Some(all) = game.playthroughs.results() else {
            return widgets::waiting_unless(ui, game.playthroughs.failure(), "Running the playthroughs…");
        };
        let scene = run.scene();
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
            let thing = things[index];
            let name = scene.name(things[index]);
            let mut row = Row::new(ui, size::ROW, None, || format!("Unseen {}: {name}", thing.kind()));
            row.icon(kind_icon(thing.kind()), palette.muted).body(&name, palette.text);
            row.small(&scene.room_of(thing).map(|room| scene.name(room)).unwrap_or_default(), palette.muted);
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
