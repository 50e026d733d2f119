//! The panel for a selected step: what it needs and opens, and the two questions.

use egui::{Label, Ui};

use super::focus::{Focus, standing_in_words};
use super::panel::{Panel, Wish, step_icon};
use crate::engine::chart::{Answer, Question};
use crate::engine::problem::words;
use crate::engine::proof::Route;
use crate::ui::design::search_list::{self, Entry};
use crate::ui::design::{Icon, Palette, size, text, widgets};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::{ChartCommand, ChartMarks, PlayCommand, Tone};

const MOST_NAMED: usize = 6;
/// Typing finds the rest.
const MOST_OFFERED: usize = 100;

impl Panel<'_> {
    pub fn details(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, step: usize) {
        self.heading(ui, shell, step);
        self.questions(ui, shell, step);
        self.answer(ui, shell, step);
        self.warnings(ui, step);
        self.neighbours(ui, step);
    }

    fn heading(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, step: usize) {
        let chart = self.chart;
        let thing = chart.step(step).into();
        let mut is_closed = false;
        let buttons = |ui: &mut Ui| {
            is_closed = widgets::icon_button(ui, Icon::X, "Back to the whole chart").clicked();
            shell.ask_if(&widgets::icon_button(ui, Icon::Pencil, "Edit this step"), Request::edit(&chart.scene, thing));
        };
        let title = text::strong(chart.scene.name(thing)).size(size::PROSE);
        widgets::sides(ui, buttons, |ui| {
            widgets::icon(ui, step_icon(chart, step), Palette::of(ui).muted);
            ui.add(Label::new(title).truncate());
        });
        if is_closed {
            self.wish = Some(Wish::Focus(Focus::Nothing));
        }
        let mut facts = vec![format!("Stage {}", words::number(chart.stages.stage_of[step] + 1))];
        facts.extend(chart.remarks(step).into_iter().map(str::to_owned));
        if let Some(ChartMarks::Standings(standings)) = self.marks {
            facts.extend(standing_in_words(standings[step]).map(str::to_lowercase));
        }
        // Last, since the line is cut to keep the buttons under it in place.
        facts.push(chart.place(step));
        ui.add(Label::new(text::small(facts.join(" · "))).truncate());
    }

    fn questions(&self, ui: &mut Ui, shell: &mut Shell<'_>, step: usize) {
        let chart = self.chart;
        let this = chart.step(step);
        let without = widgets::button(ui, Icon::Trophy, "Can the game be won without this?");
        shell.ask_if(&without, ChartCommand::Ask(Question::WinWithout(this)));
        let before = widgets::button(ui, Icon::ArrowUpDown, "Can this be done before…");
        let entries = |typed: &str| {
            let wanted = typed.to_lowercase();
            let entry = |other: usize| Entry {
                remark: chart.scene.whereabouts(chart.step(other)),
                ..Entry::new(step_icon(chart, other), chart.scene.name(chart.step(other)), chart.step(other))
            };
            let others = chart.positions().filter(|&other| other != step).map(entry);
            others.filter(|entry| entry.matches(&wanted)).take(MOST_OFFERED).collect()
        };
        if let Some(other) = search_list::show(&before, "Type to find the other step", entries) {
            shell.ask(ChartCommand::Ask(Question::Before(this, other)));
        }
    }

    fn answer(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, step: usize) {
        let questions = &self.game.charting.questions;
        let Some(question) = questions.asked().filter(|asked| asked.step() == self.chart.step(step)) else { return };
        let Some(answer) = questions.answer() else {
            return widgets::waiting_unless(ui, questions.failure(), "Looking for a route…");
        };
        let palette = Palette::of(ui);
        let (icon, color) = match answer {
            Answer::Yes(_) | Answer::OnlyInstead(_) => (Icon::Route, palette.accent),
            Answer::No => (Icon::ShieldCheck, palette.accent),
            Answer::Undecided(_) => (widgets::tone_icon(Tone::Warning), palette.warning),
        };
        widgets::card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            widgets::note(ui, icon, color, &question.sentence(answer, &self.chart.scene));
            if let Some(route) = answer.route() {
                play_button(ui, shell, route);
            }
        });
    }

    fn warnings(&mut self, ui: &mut Ui, step: usize) {
        let chart = self.chart;
        let muted = Palette::of(ui).muted;
        let mut traps = self.game.proving.proved().into_iter().flat_map(|proved| &proved.report.dead_ends);
        if let Some(trap) = traps.find(|trap| trap.step == Some(chart.step(step))) {
            widgets::toned(ui, Tone::Bad, &trap.reason);
            self.wish_if(&widgets::button(ui, Icon::Wrench, "See how to fix it"), Wish::Fix(step));
        }
        let used_up = words::list(chart.used_up(step).into_iter().map(|item| chart.scene.quoted(item)), MOST_NAMED);
        if !used_up.is_empty() {
            widgets::note(ui, Icon::PackageMinus, muted, &format!("It uses up {used_up}."));
        }
        let undecided = chart.steps()[step].undecided;
        if undecided > 0 {
            let sentence = format!("Undecided whether it comes after {}.", words::count(undecided, "more step"));
            widgets::note(ui, Icon::CircleQuestionMark, muted, &sentence);
        }
    }

    fn neighbours(&mut self, ui: &mut Ui, step: usize) {
        let chart = self.chart;
        let found = &chart.steps()[step];
        let handed = |earlier: usize, later: usize| {
            let things =
                chart.handed_on(earlier, later).into_iter().map(|literal| chart.scene.thing_of(literal.switch));
            words::list(things.map(|thing| chart.scene.name(thing).into_owned()), MOST_NAMED)
        };
        if !found.after.is_empty() {
            widgets::section(ui, "Needs");
            self.step_rows(ui, "Needs", &found.after, |earlier| handed(earlier, step));
        }
        for (number, set) in found.either.iter().enumerate() {
            widgets::section(ui, "Needs either of these");
            ui.push_id(number, |ui| self.step_rows(ui, "Either", set, |earlier| handed(earlier, step)));
        }
        let opens = &chart.traits[step].opens;
        if !opens.is_empty() {
            widgets::section(ui, "Opens");
            self.step_rows(ui, "Opens", opens, |later| handed(step, later));
        }
        let [before, after] = self.looks.linked.map(|count| words::count(count, "step"));
        ui.add(Label::new(text::small(format!("Arrows lead here from {before}, and on to {after}."))).wrap());
    }
}

fn play_button(ui: &mut Ui, shell: &mut Shell<'_>, route: &Route) {
    let play = widgets::primary_button(ui, Icon::Play, "Play this route");
    if play.on_hover_text("Puts it on the timeline, and stops before its last step").clicked() {
        shell.ask(PlayCommand::Route(route.clone(), route.len().saturating_sub(1)));
    }
}
