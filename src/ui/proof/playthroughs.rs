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
use crate::workbench::{OpenGame, PlayCommand, Tone};

const MOST_FAILURES_IN_FULL: usize = 20;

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
    let failed_count = failed_first.partition_point(|result| result.failure.is_some());
    let (in_full, others) = failed_first.split_at(failed_count.min(MOST_FAILURES_IN_FULL));
    ScrollArea::vertical().id_salt("playthroughs").auto_shrink(false).show(ui, |ui| {
        for result in in_full {
            ui.push_id(&result.path, |ui| failure(ui, shell, scene, result));
        }
        widgets::rows_in_page(ui, size::TALL_ROW, others.len(), |ui, index| row(ui, shell, scene, others[index]));
    });
}

fn outcome(scene: &Scene, result: &Playthrough) -> String {
    match &result.failure {
        None => format!("Passed: {}", result.summary(scene)),
        Some(Problem { position: Some(at), message, .. }) => format!("Failed at line {}: {message}", at.line),
        Some(Problem { message, .. }) => format!("Failed: {message}"),
    }
}

/// The whole reason, and the two ways to mend it: in the game or in the file.
fn failure(ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene, result: &Playthrough) {
    let file = disk::file_name(&result.path);
    widgets::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        widgets::toned(ui, Tone::Bad, &format!("{}. {}", words::quote(&file), outcome(scene, result)));
        ui.horizontal_wrapped(|ui| {
            let play =
                widgets::button(ui, Icon::Play, "Play to there").accessible_name(format!("Play {file} to there"));
            shell.ask_if(&play, PlayCommand::OpenScript(result.path.clone()));
            let open = widgets::button(ui, Icon::FilePen, "Open the file").accessible_name(format!("Open {file}"));
            shell.ask_if(&open, Request::Launch(result.path.clone()));
        });
    });
}

fn row(ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene, result: &Playthrough) {
    let palette = Palette::of(ui);
    let file = disk::file_name(&result.path);
    let outcome = outcome(scene, result);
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
            let mut row = Row::new(ui, size::ROW, None, || format!("Unseen {}: {name}", thing.kind().editor_noun()));
            row.icon(kind_icon(thing.kind()), palette.muted).body(&name, palette.text);
            if let Some(room) = scene.room_of(thing).filter(|&room| thing != room.into()) {
                row.small(&scene.name(room), palette.muted);
            }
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
            format!("{} of {}", words::number(total - things.len()), words::count(total, kind.editor_noun()))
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
