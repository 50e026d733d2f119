//! The panel while no step is selected: what the chart says about the game as a whole.

use egui::{Label, Ui};

use super::focus::Focus;
use super::panel::{Panel, Wish};
use super::stages;
use crate::engine::chart::Chart;
use crate::engine::problem::words;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::workbench::Tone;

/// The longest of them, in the order of the game.
const MOST_STRETCHES: usize = 5;

/// Steps that can be picked out together.
pub struct Group {
    focus: Focus,
    icon: Icon,
    name: String,
    meaning: String,
    size: usize,
}

/// Those that have any steps.
pub fn groups(chart: &Chart) -> Vec<Group> {
    let group = |focus: Focus, icon, name: &str, meaning: &str| Group {
        size: focus.group(chart).len(),
        focus,
        icon,
        name: name.to_owned(),
        meaning: meaning.to_owned(),
    };
    let mut groups = vec![
        group(Focus::Chain, Icon::Link, "Longest chain", &chart.chain_sentence().unwrap_or_default()),
        group(
            Focus::Bottlenecks,
            Icon::Funnel,
            "Bottlenecks",
            "All other work for the win comes before each, or after it.",
        ),
        group(
            Focus::Traps,
            widgets::tone_icon(Tone::Bad),
            "Points of no return",
            "Each can leave the game unwinnable.",
        ),
        group(Focus::Optional, Icon::SquareDashed, "Optional", "For each, there is a win that avoids it."),
        group(
            Focus::Undecided,
            Icon::CircleQuestionMark,
            "Undecided",
            "Each may be required, or come after more than is shown.",
        ),
    ];
    let mut stretches = chart.narrow_stretches.clone();
    stretches.sort_by_key(|stages| std::cmp::Reverse(stages.len()));
    stretches.truncate(MOST_STRETCHES);
    stretches.sort_by_key(|stages| stages.start);
    for stages in stretches {
        let name = format!("Narrow from stage {}", words::number(stages.start + 1));
        let meaning = chart.stretch_sentence(&stages);
        groups.push(group(Focus::Stages(stages), Icon::GitCommitVertical, &name, &meaning));
    }
    groups.retain(|group| group.size > 0);
    groups
}

impl Panel<'_> {
    pub fn shape(&mut self, ui: &mut Ui, groups: &[Group]) {
        let chart = self.chart;
        widgets::section(ui, "Things to do at each stage");
        if let Some(stage) = stages::show(ui, chart, self.focus) {
            self.wish = Some(Wish::Focus(Focus::Stages(stage..stage + 1)));
        }
        let palette = Palette::of(ui);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for group in groups {
                let is_picked = group.focus == *self.focus;
                let count = words::count(group.size, "step");
                let wash = is_picked.then_some(palette.accent_wash);
                let mut row = Row::new(ui, size::ROW, wash, || format!("{}: {count}", group.name));
                row.icon(group.icon, if group.focus == Focus::Traps { palette.bad } else { palette.muted });
                row.small_right(&count, palette.muted).body(&group.name, palette.text);
                self.wish_if(&row.response, Wish::Focus(if is_picked { Focus::Nothing } else { group.focus.clone() }));
            }
        });
        if let Some(group) = groups.iter().find(|group| group.focus == *self.focus) {
            ui.add(Label::new(text::sentence(&group.meaning, size::SMALL_TEXT, palette.muted)).wrap());
        }
        if !self.looks.group.is_empty() {
            ui.separator();
            let stage = |step: usize| format!("stage {}", words::number(chart.stages.stage_of[step] + 1));
            self.step_rows(ui, "Step", &self.looks.group, stage);
        } else if chart.has_acts() {
            self.acts(ui);
        }
    }

    fn acts(&mut self, ui: &mut Ui) {
        let chart = self.chart;
        let palette = Palette::of(ui);
        widgets::section(ui, "Acts");
        widgets::rows_in_page(ui, size::ROW, chart.acts.len(), |ui, act| {
            let is_folded = self.picture.folds.acts.contains(&act);
            let (icon, verb) = if is_folded { (Icon::ChevronRight, "Unfold") } else { (Icon::ChevronDown, "Fold") };
            let name = chart.act_name(act);
            let mut row = Row::new(ui, size::ROW, None, || format!("{verb} {name}"));
            row.icon(icon, palette.muted)
                .small_right(&words::count(chart.acts[act].steps.len(), "step"), palette.muted);
            row.body(&name, palette.text);
            if let Some(neck) = chart.acts[act].closed_by {
                row.small(&format!("up to {}", chart.scene.name(chart.step(neck))), palette.muted);
            }
            self.wish_if(&row.response, Wish::FoldOrUnfold(act));
        });
    }
}
