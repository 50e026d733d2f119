//! The puzzle chart, and the panel beside it.

mod around;
mod content;
mod details;
mod focus;
mod overview;
mod panel;
mod progress;
mod stages;

use egui::{Label, RichText, ScrollArea, Ui};

use crate::engine::chart::{Folds, Picture, Piece};
use crate::engine::scene::Step;
use crate::ui::actions::Action;
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::graph::{Canvas, Gesture, Options, Part};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{ChartCommand, ChartMarks, OpenGame, Tone, Whose};
use around::{DETAILS, detail_menu, legend, nothing_to_show};
use content::ChartContent;
use focus::{Focus, Looks};
use overview::Group;
use panel::{Panel, Wish};
use progress::Progress;

/// Below this width, the buttons above the chart are only icons.
const NARROWEST_WITH_LABELS: f32 = 520.0;

type LookInputs = (Shared<Picture>, Focus, Option<Shared<ChartMarks>>);

#[derive(Default)]
pub struct ChartView {
    canvas: Canvas,
    focus: Focus,
    /// What to show once the picture has these folds.
    awaited: Option<(Folds, Sight)>,
    /// Those of the last picture on show.
    folds: Folds,
    looks: Memo<LookInputs, Shared<Looks>>,
    summary: Memo<Shared<Picture>, Summary>,
    progress: Memo<(Shared<ChartMarks>, Whose), Progress>,
}

enum Sight {
    Everything,
    Step(usize),
}

struct Summary {
    headline: String,
    caveat: Option<String>,
    groups: Vec<Group>,
    /// How many steps each of [`DETAILS`] shows.
    counts: [usize; 3],
}

impl Summary {
    fn of(picture: &Picture) -> Self {
        let chart = &picture.chart;
        Self {
            headline: chart.headline(),
            caveat: chart.caveat(),
            groups: overview::groups(chart),
            counts: DETAILS.map(|(detail, ..)| chart.count_at(detail)),
        }
    }
}

impl ChartView {
    /// For when somebody's progress is to be seen.
    pub fn clear_focus(&mut self) {
        self.focus = Focus::Nothing;
    }

    fn looks(&mut self, game: &OpenGame, picture: &Shared<Picture>) -> Shared<Looks> {
        let marks = game.charting.marks.get();
        let inputs = (picture.clone(), self.focus.clone(), marks.cloned());
        self.looks.get(inputs, || Shared::new(Looks::of(picture, &self.focus, marks.map(|marks| &**marks)))).clone()
    }

    /// Returns a point of no return that the user wants to fix.
    pub fn panel(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) -> Option<Step> {
        let picture = game.charting.picture().filter(|picture| !picture.chart.steps().is_empty())?;
        let looks = self.looks(game, picture);
        let marks = game.charting.marks.get();
        let summary = self.summary.get(picture.clone(), || Summary::of(picture));
        let mut panel = Panel {
            game,
            picture,
            chart: &picture.chart,
            focus: &self.focus,
            looks: &looks,
            marks: marks.map(|marks| &**marks),
            wish: None,
        };
        let selected = looks.selected.map(|node| &picture.pieces[node]);
        let is_on_step = matches!(selected, Some(Piece::Step(_)));
        let area = ScrollArea::vertical().id_salt(("chart", is_on_step)).auto_shrink(false).content_margin(space::XS);
        area.show(ui, |ui| {
            if let Some(&Piece::Step(step)) = selected {
                return panel.details(ui, shell, step);
            }
            headline(ui, shell, game, summary);
            let whose = game.charting.marks.whose();
            let progress =
                marks.map(|marks| self.progress.get((marks.clone(), whose.clone()), || Progress::of(marks, whose)));
            panel.progress(ui, shell, progress.unwrap_or(&Progress::default()));
            panel.shape(ui, &summary.groups);
        });
        match panel.wish? {
            Wish::Focus(focus) => self.pick_out(picture, focus),
            Wish::GoTo(step) => self.go_to(shell, picture, step),
            Wish::FoldOrUnfold(act) => self.fold_or_unfold(shell, picture, act),
            Wish::Fix(trap) => return Some(picture.chart.step(trap)),
        }
        None
    }

    /// The buttons above the chart, from the right.
    pub fn tools(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        let is_narrow = ui.available_width() < NARROWEST_WITH_LABELS;
        shell.action_button(ui, Action::ExportChart, is_narrow);
        let Some(picture) = game.charting.picture() else { return };
        let chart = &picture.chart;
        let mut folds = picture.folds.clone();
        if chart.has_acts() {
            let is_all_folded = (0..chart.acts.len()).all(|act| folds.acts.contains(&act));
            let (icon, label) =
                if is_all_folded { (Icon::ChevronsUpDown, "Unfold all") } else { (Icon::ChevronsDownUp, "Fold all") };
            let button =
                if is_narrow { widgets::icon_button(ui, icon, label) } else { widgets::button(ui, icon, label) };
            if button.clicked() {
                folds.acts = if is_all_folded { Default::default() } else { (0..chart.acts.len()).collect() };
            }
        }
        let counts = self.summary.get(picture.clone(), || Summary::of(picture)).counts;
        if counts.iter().any(|&count| count < chart.steps().len()) {
            detail_menu(ui, &mut folds.detail, counts);
        }
        if folds != picture.folds {
            self.refold(shell, folds, Sight::Everything);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        let Some(picture) = game.charting.picture().filter(|picture| !picture.chart.steps().is_empty()) else {
            return nothing_to_show(ui, shell, game);
        };
        legend(ui, game);
        let looks = self.looks(game, picture);
        match self.awaited.take_if(|(folds, _)| *folds == picture.folds) {
            Some((_, Sight::Everything)) => self.canvas.fit(),
            Some((_, Sight::Step(step))) => self.reveal(picture, step),
            // As a chart fills in, it may fold by itself.
            None if self.folds != picture.folds => self.canvas.fit(),
            None => {}
        }
        self.folds.clone_from(&picture.folds);
        let content = ChartContent { picture, looks: &looks, palette: Palette::of(ui) };
        let options = Options {
            name: "Boxes of the puzzle chart",
            noun: "step",
            icon: Icon::Puzzle,
            selected: looks.selected.map(Part::whole),
            can_move: false,
            can_link: false,
        };
        let shown = self.canvas.show(ui, &picture.layout, &content, options);
        match shown.gesture {
            Some(Gesture::Picked(part)) => self.focus = Focus::Box(picture.layout.graph.nodes[part.node].key.clone()),
            Some(Gesture::Opened(part)) => match picture.pieces[part.node] {
                Piece::Act(act) => self.fold_or_unfold(shell, picture, act),
                Piece::Step(step) => shell.ask(Request::edit(&picture.chart.scene, picture.chart.step(step).into())),
                Piece::Start | Piece::Either(_) | Piece::Opening(_) => {}
            },
            None if shown.view.response.clicked() => self.focus = Focus::Nothing,
            _ => {}
        }
        // A folded act is laid out as one box, so the canvas isn't left to hide it.
        for name in std::mem::take(&mut self.canvas.folded) {
            if let Some(act) = picture.layout.graph.regions.iter().position(|region| *region == name) {
                self.fold_or_unfold(shell, picture, act);
            }
        }
    }

    fn pick_out(&mut self, picture: &Picture, focus: Focus) {
        match (&focus, focus.group(&picture.chart).first()) {
            (Focus::Stages(_), Some(&first))
                if picture.box_of[first].is_some_and(|node| picture.pieces[node] == Piece::Step(first)) =>
            {
                self.reveal(picture, first);
            }
            (_, Some(_)) => self.canvas.fit(),
            (_, None) => {}
        }
        self.focus = focus;
    }

    fn go_to(&mut self, shell: &mut Shell<'_>, picture: &Picture, step: usize) {
        let traits = &picture.chart.traits[step];
        let mut folds = picture.folds.clone();
        folds.acts.retain(|&act| Some(act) != traits.act);
        folds.detail = folds.detail.max(traits.detail);
        self.focus = Focus::on_step(&picture.chart, step);
        if folds == picture.folds {
            self.reveal(picture, step);
        } else {
            self.refold(shell, folds, Sight::Step(step));
        }
    }

    fn fold_or_unfold(&mut self, shell: &mut Shell<'_>, picture: &Picture, act: usize) {
        let mut folds = picture.folds.clone();
        let first = picture.chart.acts[act].steps.iter().find(|&&step| picture.box_of[step].is_some());
        let sight = if folds.acts.remove(&act) {
            first.map_or(Sight::Everything, |&step| Sight::Step(step))
        } else {
            folds.acts.insert(act);
            Sight::Everything
        };
        self.refold(shell, folds, sight);
    }

    fn refold(&mut self, shell: &mut Shell<'_>, folds: Folds, sight: Sight) {
        shell.ask(ChartCommand::Fold(folds.clone()));
        self.awaited = Some((folds, sight));
    }

    /// The step may be of a chart that has been refined since.
    fn reveal(&mut self, picture: &Picture, step: usize) {
        if let Some(&Some(node)) = picture.box_of.get(step) {
            self.canvas.reveal(node);
        }
    }
}

fn headline(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, summary: &Summary) {
    ui.add(Label::new(text::strong(&summary.headline).size(size::PROSE)).wrap());
    match &summary.caveat {
        Some(caveat) if game.charting.is_refining() => widgets::waiting(ui, &format!("Still working. {caveat}")),
        Some(caveat) => widgets::toned(ui, Tone::Warning, caveat),
        None => {}
    }
    if game.counts_any_ending() {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(text::small("Every ending counts as a win."));
            shell.ask_if(&ui.link(RichText::new("Say which ones win").small()), Request::ShowEndings);
        });
    }
}
