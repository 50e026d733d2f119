//! What the parts of *Changes* share.

use std::path::Path;

use egui::{Id, ScrollArea, Ui, UiBuilder};

use crate::engine::revision::UpgradeRule;
use crate::store::disk;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Palette, size};
use crate::ui::looks::{progress_look, status_look};
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, SavesCommand};

/// What the side panel is about.
#[derive(Clone, Default, PartialEq)]
pub enum Selected {
    /// The first rule, or else the first change.
    #[default]
    First,
    Rule(UpgradeRule),
    Change(usize),
}

/// A part whose buttons keep the keyboard's focus when an answer comes or goes above them.
pub fn steady<R>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.scope_builder(UiBuilder::new().scope_id(Id::unique(("changes", name))), add).inner
}

/// The watched saves that a change or a rule touches. A click inspects one.
pub fn touched_saves<'a>(
    ui: &mut Ui,
    shell: &mut Shell<'_>,
    game: &OpenGame,
    count: usize,
    path: impl Fn(usize) -> &'a Path,
) {
    let palette = Palette::of(ui);
    widgets::rows(ui, ScrollArea::vertical().id_salt("touched"), size::ROW, count, |ui, index| {
        let path = path(index);
        let verdict = game.saves.table().row(path).and_then(|row| game.saves.verdict(row));
        let stuck = verdict.filter(|it| !it.is_safe).and_then(|it| it.progress).map(progress_look);
        let (tone, icon, label) = stuck.unwrap_or(status_look(verdict));
        let (ink, _) = palette.tone(tone);
        let name = disk::file_name(path);
        let mut row = Row::new(ui, size::ROW, None, || format!("Touches {name}"));
        row.icon(icon, ink).small_right(label, ink).body(&name, palette.text);
        shell.ask_if(&row.response, SavesCommand::Inspect(path.to_owned()));
    });
}
