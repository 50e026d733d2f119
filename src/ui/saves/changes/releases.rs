//! Every release with its verdict, and the other revisions that can be reviewed.

use egui::{ScrollArea, Ui};

use crate::engine::decisions::Release;
use crate::engine::problem::words;
use crate::engine::upgrade::OldSaves;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::patch_tone;
use crate::ui::request::Prompt;
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, ProjectCommand, Tone};

const ROWS_IN_VIEW: f32 = 4.5;
const VERDICT_WIDTH: f32 = 76.0;

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    widgets::sides(ui, |ui| other_revisions(ui, shell, game), |ui| ui.label(text::strong("Releases")));
    let releases = &game.decisions().releases;
    let height = size::ROW * ROWS_IN_VIEW.min(releases.len() as f32);
    let area = ScrollArea::vertical().id_salt("releases").max_height(height).min_scrolled_height(height);
    widgets::rows(ui, area, size::ROW, releases.len(), |ui, index| {
        row(ui, shell, game, &releases[releases.len() - 1 - index]);
    });
}

fn row(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, release: &Release) {
    let palette = Palette::of(ui);
    let (tone, icon, verdict) = match game.patching.releases.of(&release.fingerprint).map(|it| it.old_saves()) {
        Some(old_saves) => (patch_tone(old_saves), widgets::tone_icon(patch_tone(old_saves)), label(old_saves)),
        None => (Tone::Plain, Icon::Hourglass, "Checking…"),
    };
    let (ink, _) = palette.tone(if release.is_retired { Tone::Plain } else { tone });
    let name = format!("Release {}{}", release.name, if release.is_retired { " (retired)" } else { "" });
    let is_selected = game.comparing.picked(game.decisions()) == Some(&release.fingerprint);
    let mut row = Row::new(ui, size::ROW, is_selected.then_some(palette.accent_wash), || format!("{name}: {verdict}"));
    row.column(VERDICT_WIDTH).right_text(verdict, text::body_font(), ink);
    row.icon(icon, ink).small_right(&rule_counts(game, release), palette.muted);
    row.body(&name, if release.is_retired { palette.muted } else { palette.text });
    shell.ask_if(&row.response, ProjectCommand::Review(release.fingerprint.clone()));
}

fn label(old_saves: OldSaves) -> &'static str {
    match old_saves {
        OldSaves::Current => "Current",
        OldSaves::Safe => "Safe",
        OldSaves::Undecided => "Undecided",
        OldSaves::Unsafe => "Unsafe",
    }
}

fn rule_counts(game: &OpenGame, release: &Release) -> String {
    let stored = game.decisions().rules_leaving(&release.fingerprint).len();
    let suggested = game.patching.suggesting.waiting(game.decisions(), &release.fingerprint).len();
    match (stored, suggested) {
        (0, 0) => String::new(),
        (_, 0) => words::count(stored, "rule"),
        (0, _) => words::count(suggested, "suggested rule"),
        _ => format!("{}, and {suggested} suggested", words::count(stored, "rule")),
    }
}

fn other_revisions(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    ui.menu_button("Compare with…", |ui| {
        if let Some(fingerprint) = game.saves.impact().and_then(|impact| impact.commonest_revision.clone()) {
            shell.ask_if(&ui.button("The revision of most invalidated saves"), ProjectCommand::Review(fingerprint));
        }
        shell.ask_if(&ui.button("A version from git…"), Prompt::GitRef);
    });
}
