//! What changed since an older revision, beside the saves that each change affects.

use egui::text::LayoutJob;
use egui::{Label, ScrollArea, Stroke, TextFormat, Ui};

use super::renames;
use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::revision::{Change, ChangeKind, Detail, Diff, Piece};
use crate::engine::save::Save;
use crate::store::disk;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::looks::{patch_tone, progress_look, status_look};
use crate::ui::request::{Prompt, Request};
use crate::ui::shell::{Shell, Side};
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{Comparison, OpenGame, ProjectCommand, SaveRow, SaveTable, SavesCommand, Verdicts};

/// What the list of touched saves is made from: the change, the saves and their verdicts.
type Touching = (Shared<Diff>, usize, Shared<SaveTable>, Option<Shared<Verdicts>>);

#[derive(Default)]
pub struct Changes {
    selected: usize,
    /// Indices in the table of saves.
    touched: Memo<Touching, Vec<usize>>,
}

impl Changes {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        let Some(review) = game.comparing.under_review() else {
            if game.comparing.is_busy() || game.comparing.failure().is_some() {
                return widgets::waiting_unless(ui, game.comparing.failure(), "Comparing…");
            }
            since(ui, shell, game, None);
            renames::stored_answers(ui, shell, game.decisions());
            let advice = "Keep the scene as a release when you ship it, or add an older version. Each edit is then checked against every save that it can have.";
            return widgets::empty_state(ui, Icon::GitCompareArrows, "Nothing to compare with", advice);
        };
        since(ui, shell, game, Some(review));
        let above =
            ScrollArea::vertical().id_salt("verdict").max_height(ui.available_height() * 0.6).min_scrolled_height(0.0);
        above.show(ui, |ui| {
            verdict(ui, shell, review);
            renames::questions(ui, shell, review);
            renames::stored_answers(ui, shell, game.decisions());
        });

        let palette = Palette::of(ui);
        let changes = &review.diff.changes;
        widgets::rows(ui, ScrollArea::vertical().id_salt("changes"), size::TALL_ROW, changes.len(), |ui, index| {
            let change = &changes[index];
            let inferred = if change.is_inferred { " (inferred)" } else { "" };
            let what = words::capitalised(&format!("{}{inferred}", change.what));
            let name = || format!("{what}: {} {}", change.kind(), change.id);
            let mut row = Row::new(ui, size::TALL_ROW, (index == self.selected).then_some(palette.accent_wash), name);
            let (icon, ink) = match change.what {
                ChangeKind::Removed => (Icon::Minus, palette.bad),
                ChangeKind::Logic => (Icon::Workflow, palette.warning),
                ChangeKind::Renamed => (Icon::Tag, palette.accent),
                ChangeKind::Added => (Icon::Plus, palette.good),
                ChangeKind::Text => (Icon::Type, palette.muted),
                ChangeKind::Layout => (Icon::Move, palette.muted),
            };
            let [mut upper, mut lower] = row.icon(icon, ink).lines();
            upper.small_right(&what, ink).body(&change.name, palette.text);
            lower.small(&words::clip(&format!("{} {}", change.kind(), change.id), 70), palette.muted);
            lower.small_right(change.on_saves.sentence(), palette.muted);
            if row.response.clicked() || row.response.gained_focus() {
                self.selected = index;
            }
        });
    }

    pub fn side_panel(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        let Some(review) = game.comparing.under_review() else { return };
        self.selected = self.selected.min(review.diff.changes.len().saturating_sub(1));
        let Some(change) = review.diff.changes.get(self.selected) else { return };
        shell.panel(ui, Side::Right, "change", 420.0, 0.45, |shell, ui| {
            let edit = |ui: &mut Ui| {
                let Some((scene, thing)) = game.scene().zip(change.new) else { return };
                shell.ask_if(&widgets::button(ui, Icon::Pencil, "Edit this"), Request::edit(scene, thing));
            };
            widgets::sides(ui, edit, |ui| ui.add(Label::new(text::strong(&change.name)).truncate()));
            ScrollArea::vertical().id_salt("change").max_height(ui.available_height() * 0.55).show(ui, |ui| {
                if let Some(old) = &change.old_id {
                    ui.label(text::mono(words::clip(&format!("{old} is now {}", change.id), 300)));
                }
                for detail in &change.details {
                    ui.label(text::small(words::capitalised(detail.field)));
                    ui.add(Label::new(word_differences(ui, detail)).wrap());
                }
                ui.add(Label::new(text::muted(change.on_saves.sentence())).wrap());
                if let Some(scene) = game.scene() {
                    renames::corrections(ui, shell, review, scene, change);
                }
            });
            let saves = &game.saves;
            let inputs = (review.diff.clone().into(), self.selected, saves.table().clone(), saves.verdicts().cloned());
            let touched = self.touched.get(inputs, || touched_rows(game, review, change));
            affected(ui, shell, game, review, touched);
        });
    }
}

fn since(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, review: Option<&Comparison>) {
    ui.horizontal(|ui| {
        ui.label(text::muted("Since"));
        ui.menu_button(words::clip(review.map_or("…", |review| &review.name), 50), |ui| {
            for release in game.decisions().releases.iter().rev() {
                shell.ask_if(
                    &ui.button(format!("Release {}", words::clip(&release.name, 40))),
                    ProjectCommand::Review(release.fingerprint.clone()),
                );
            }
            if let Some(fingerprint) = game.saves.impact().and_then(|impact| impact.commonest_revision.as_ref()) {
                shell.ask_if(
                    &ui.button("The revision of most invalidated saves"),
                    ProjectCommand::Review(fingerprint.clone()),
                );
            }
            shell.ask_if(&ui.button("A version from git…"), Prompt::GitRef);
        });
        let Some(review) = review else { return };
        if game.decisions().release_of(review.old.fingerprint().as_str()).is_none() {
            shell.ask_if(
                &widgets::icon_button(ui, Icon::Tag, "Name that revision as a release"),
                Prompt::Release { is_reviewed: true },
            );
        }
        ui.add(Label::new(text::strong(review.diff.summary())).truncate());
    });
}

fn verdict(ui: &mut Ui, shell: &mut Shell<'_>, review: &Comparison) {
    widgets::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let Some(verdict) = &review.verdict else {
            return widgets::waiting(ui, "Checking every save that it can have…");
        };
        widgets::toned(ui, patch_tone(verdict.old_saves), &verdict.sentence);
        ui.horizontal_wrapped(|ui| {
            shell.copy_button(ui, "Copy the verdict", || verdict.sentence.clone());
            if let Some(route) = &verdict.route {
                shell.copy_button(ui, "Copy the route", || review.old.script(route).join("\n"));
                if widgets::button(ui, Icon::Stethoscope, "Inspect such a save").clicked()
                    && let Some(state) = State::after(&review.old, route)
                {
                    shell.ask(SavesCommand::InspectExample(Save::of(&review.old, &state).to_text()));
                }
            }
        });
    });
}

/// Struck out and underlined as well as coloured.
fn word_differences(ui: &Ui, detail: &Detail) -> LayoutJob {
    let palette = Palette::of(ui);
    let mut job = LayoutJob::default();
    let plain = TextFormat::simple(text::body_font(), palette.text);
    let removed = TextFormat {
        color: palette.bad,
        background: palette.bad_wash,
        strikethrough: Stroke::new(1.0, palette.bad),
        ..plain.clone()
    };
    let added = TextFormat {
        color: palette.good,
        background: palette.good_wash,
        underline: Stroke::new(1.0, palette.good),
        ..plain.clone()
    };
    for piece in &detail.pieces() {
        match piece {
            Piece::Same(words) => job.append(words, 0.0, plain.clone()),
            Piece::Removed(words) => job.append(words, 0.0, removed.clone()),
            Piece::Added(words) => job.append(words, 0.0, added.clone()),
        }
    }
    job
}

/// Of the saves of the revision under review, those that name the changed thing or that changed logic leaves stuck.
fn touched_rows(game: &OpenGame, review: &Comparison, change: &Change) -> Vec<usize> {
    let is_touched = |row: &SaveRow| {
        let Some((scene, state)) = row.reading.own() else { return false };
        let is_newly_stuck = game.saves.verdict(row).is_some_and(|it| it.progress.is_some() && !it.is_safe);
        scene.fingerprint() == review.old.fingerprint()
            && (change.touches(scene, state) || (change.what == ChangeKind::Logic && is_newly_stuck))
    };
    let rows = &game.saves.table().rows;
    (0..rows.len()).filter(|&index| is_touched(&rows[index])).collect()
}

fn affected(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, review: &Comparison, touched: &[usize]) {
    let saves: Vec<&SaveRow> = touched.iter().map(|&index| &game.saves.table().rows[index]).collect();
    ui.add_space(space::XS);
    widgets::section(ui, &format!("It touches {} of {}", words::count(saves.len(), "save"), review.name));
    widgets::rows(ui, ScrollArea::vertical().id_salt("affected"), size::ROW, saves.len(), |ui, index| {
        let palette = Palette::of(ui);
        let path = &saves[index].source.path;
        let verdict = game.saves.verdict(saves[index]);
        let stuck = verdict.filter(|it| !it.is_safe).and_then(|it| it.progress).map(progress_look);
        let (tone, icon, label) = stuck.unwrap_or(status_look(verdict));
        let name = disk::file_name(path);
        let mut row = Row::new(ui, size::ROW, None, || format!("Touches {name}"));
        row.icon(icon, palette.tone(tone).0).small_right(label, palette.tone(tone).0).body(&name, palette.text);
        shell.ask_if(&row.response, SavesCommand::Inspect(path.clone()));
    });
}
