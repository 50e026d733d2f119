//! The strips under the top bar: what an edit cost, what stands in the way of saving, and a newcomer's first edit.

use egui::{Color32, Label, Panel, Ui};

use super::actions::Action;
use super::design::{Icon, Palette, size, space, text, widgets};
use super::endings;
use super::request::{Request, Workspace};
use super::shell::Shell;
use crate::engine::decisions::GoalTrouble;
use crate::engine::problem::{Problem, words};
use crate::store::disk;
use crate::workbench::{
    Command, EditCommand, LosingStep, OpenGame, Place, PlayCommand, ProjectCommand, SavesCommand, Tone,
};

/// With less room than this, the buttons of a strip are only icons.
const ROOM_FOR_LABELS: f32 = 800.0;
const MOST_RELEASES_NAMED: usize = 3;

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, shows_changes: bool) {
    damaged_files(ui, shell, game);
    winning_endings(ui, shell, game);
    unfinished_merge(ui, shell, game);
    unsaved_edits(ui, shell, game);
    // In a cramped window the badge in the top bar has to do.
    if !widgets::is_cramped(ui) {
        match cost(game) {
            // The editor has a line of its own for this, which doesn't push the canvas about.
            Some(_) if shell.workspace == Workspace::Edit => {}
            Some(_) if shows_changes => {}
            Some(_) if shell.players_save() == Some(Place::Opened) => {}
            Some(cost) => invalidated_saves(ui, shell, game, &cost),
            None => trial_edit(ui, shell, game),
        }
    }
    if shell.workspace == Workspace::Play
        && let Some(losing_step) = game.light.losing_step()
    {
        stuck(ui, shell, losing_step);
    }
}

fn damaged_files(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    if let Some(notice) = game.editing.encoding_notice() {
        Strip::toned(ui, "encoding", Tone::Warning, Icon::TriangleAlert).show(ui, &notice.message, |_| ());
    }
    if let Some(problem) = game.decisions().problems.first() {
        let file = problem.file.as_deref().map(text::short_path).unwrap_or_default();
        let sentence = format!("{file} can't be read, so the verdicts lack what it decides. {}", problem.message);
        let sentence = with_others(sentence, game.decisions().problems.len());
        Strip::toned(ui, "project", Tone::Bad, Icon::FolderX).show(ui, &sentence, |ui| show_file(ui, shell, problem));
    }
    let damaged = game.mending.damaged();
    if let Some(first) = damaged.iter().find(|it| it.can_be_mended()).or(damaged.first()) {
        let sentence = with_others(first.problem.message.clone(), damaged.len());
        Strip::toned(ui, "revision", Tone::Bad, Icon::FolderX).show(ui, &sentence, |ui| {
            show_file(ui, shell, &first.problem);
            if first.can_be_mended() {
                let button = widgets::primary_button(ui, Icon::Wrench, "Mend it");
                let tip = "Writes the file again, from a good copy of the same revision";
                shell.ask_if(&button.on_hover_text(tip), ProjectCommand::MendReleases);
            }
        });
    }
}

/// `sentence` is about one of `count` damaged files.
fn with_others(sentence: String, count: usize) -> String {
    match count {
        0 | 1 => sentence,
        2 => format!("{sentence} 1 more file is damaged."),
        _ => format!("{sentence} {} more files are damaged.", words::number(count - 1)),
    }
}

fn show_file(ui: &mut Ui, shell: &mut Shell<'_>, problem: &Problem) {
    if let Some(file) = &problem.file {
        let button = widgets::icon_button(ui, Icon::Folder, "Show the damaged file's folder");
        shell.ask_if(&button, Request::Launch(disk::folder_of(file).to_owned()));
    }
}

fn winning_endings(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    // Proof says that itself. A strip would push the endings' switches away between one mark and the next.
    if shell.workspace == Workspace::Proof && matches!(game.goal_trouble(), Some(GoalTrouble::NoneWins)) {
        return;
    }
    if let Some((trouble, scene)) = game.goal_trouble().zip(game.scene()) {
        Strip::toned(ui, "goals", Tone::Bad, Icon::Trophy).show(ui, &trouble.sentence(), |ui| {
            endings::remedies(ui, shell, game, scene, trouble);
        });
    } else if let Some(followed) = game.decisions().followed.first() {
        Strip::toned(ui, "followed", Tone::Plain, Icon::Trophy).show(ui, &followed.sentence(), |ui| {
            endings::mark_button(ui, shell);
            let keep = ProjectCommand::FollowEnding { old: followed.old.clone(), new: Some(followed.new.clone()) };
            shell.ask_if(&widgets::button(ui, Icon::Check, "That's right"), keep);
        });
    }
}

fn unfinished_merge(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let strip = Strip::toned(ui, "merge", Tone::Bad, Icon::GitMerge);
    if game.merging.offer().is_some() {
        strip.show(ui, "Git has left two people's changes side by side in the scene's file.", |ui| {
            shell.ask_if(&widgets::primary_button(ui, Icon::GitMerge, "Finish the merge…"), Request::ShowClashes);
        });
    } else if let Some(obstacle) = game.merging.obstacle() {
        strip.show(ui, &format!("The merge can't be finished here. {}", obstacle.message), |_| ());
    }
}

fn unsaved_edits(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    if game.editor().is_some_and(|editor| !editor.clashes().is_empty()) {
        let sentence = "The file changed where you have unsaved edits. Neither has been overwritten.";
        Strip::toned(ui, "clash", Tone::Bad, Icon::GitMerge).show(ui, sentence, |ui| {
            shell.ask_if(&widgets::button(ui, Icon::GitMerge, "Compare them…"), Request::ShowClashes);
        });
    } else if game.editing.is_save_refused() && !game.editing.asks_about_read_only() {
        let sentence = "The scene couldn't be saved. Your edits are kept.";
        Strip::toned(ui, "refused", Tone::Bad, Icon::SaveOff).show(ui, sentence, |ui| {
            shell.action_button(ui, Action::SaveSceneAs, false);
            shell.action_button(ui, Action::SaveScene, false);
        });
    }

    let others = game.logging.other_unsaved_edits();
    if others > 0 {
        let mut sentence = format!("A crash has left {} of unsaved edits.", words::count(others, "more set"));
        if game.is_dirty() {
            sentence += " Save or discard the ones that you see now, to get them back.";
        }
        Strip::toned(ui, "other edits", Tone::Warning, Icon::History).show(ui, &sentence, |ui| {
            ui.add_enabled_ui(game.editor().is_some() && !game.is_dirty(), |ui| {
                shell.ask_if(&widgets::button(ui, Icon::History, "Bring them back"), EditCommand::RecoverOtherEdits);
            });
        });
    }
}

/// What the patch costs the players of the releases, and then the watched saves.
fn cost(game: &OpenGame) -> Option<String> {
    if game.saves.is_banner_dismissed() && !game.patching.releases.has_more_broken_than_seen() {
        return None;
    }
    let broken: Vec<String> = game.patching.releases.broken().map(|judged| judged.release.name.clone()).collect();
    let releases = match broken.len() {
        0 => return game.saves.cost(),
        1 => "release",
        _ => "releases",
    };
    let mut sentence =
        format!("This patch breaks some saves of {releases} {}.", words::list(broken, MOST_RELEASES_NAMED));
    if let Some(impact) = game.saves.impact().filter(|impact| impact.troubled > 0) {
        sentence += &format!(" Of the watched saves, {} can't simply be migrated.", words::number(impact.troubled));
    }
    Some(sentence + " It needs upgrade rules.")
}

fn invalidated_saves(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, cost: &str) {
    Strip::toned(ui, "invalidated", Tone::Warning, Icon::TriangleAlert).show(ui, cost, |ui| {
        shell.ask_if(&widgets::icon_button(ui, Icon::X, "Dismiss the banner"), SavesCommand::DismissBanner);
        let compact = ui.available_width() < ROOM_FOR_LABELS;
        if game.patching.releases.broken().next().is_some() {
            let spec = Action::MakeSafe.spec();
            shell
                .ask_if(&widgets::primary_button(ui, spec.icon, spec.label).on_hover_text(spec.help), Action::MakeSafe);
        }
        if game.saves.invalidated() > 0 {
            shell.action_button(ui, Action::Migrate, compact);
        }
        shell.action_button(ui, Action::Review, compact);
        if shell.bench.trial_edit() == Some(true) {
            shell.ask_if(&widgets::button(ui, Icon::Undo2, "Undo the edit"), Command::TryEdit);
        }
    });
}

fn trial_edit(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let is_playing = shell.workspace == Workspace::Play && game.editing.problems().is_empty();
    if !is_playing || shell.bench.trial_edit() != Some(false) {
        return;
    }
    let palette = Palette::of(ui);
    let strip = Strip { name: "trial", icon: Icon::Lightbulb, ink: palette.accent, wash: palette.accent_wash };
    let sentence = "This is your own copy of a sample. Change one word of it, and see what that does to your save.";
    strip.show(ui, sentence, |ui| {
        let button = widgets::primary_button(ui, Icon::Pencil, "Try an edit");
        let tip = "Rewords one line of the scene file, as a text editor would";
        shell.ask_if(&button.on_hover_text(tip), Command::TryEdit);
    });
}

fn stuck(ui: &mut Ui, shell: &mut Shell<'_>, LosingStep { position, why }: &LosingStep) {
    let sentence = match position {
        Some(position) => format!("Step {position} lost the game. {why}"),
        None => format!("This game can't be won. {why}"),
    };
    Strip::toned(ui, "stuck", Tone::Bad, Icon::RouteOff).show(ui, &sentence, |ui| {
        if let Some(position) = position {
            let button = widgets::button(ui, Icon::Undo2, "Go back before it");
            shell.ask_if(&button, PlayCommand::GoTo(position.saturating_sub(1)));
        } else {
            shell.ask_if(&widgets::button(ui, Icon::ShieldCheck, "Show the proof"), Request::ShowFindings);
        }
    });
}

struct Strip {
    name: &'static str,
    icon: Icon,
    ink: Color32,
    wash: Color32,
}

impl Strip {
    fn toned(ui: &Ui, name: &'static str, tone: Tone, icon: Icon) -> Self {
        let (ink, wash) = Palette::of(ui).tone(tone);
        Self { name, icon, ink, wash }
    }

    fn show(self, ui: &mut Ui, sentence: &str, buttons: impl FnOnce(&mut Ui)) {
        Panel::top(self.name).frame(widgets::panel_frame(self.wash, space::M, 6.0)).show(ui, |ui| {
            widgets::sides(ui, buttons, |ui| {
                widgets::icon(ui, self.icon, self.ink);
                ui.add(Label::new(text::sentence(sentence, size::TEXT, Palette::of(ui).text)).wrap());
            });
        });
    }
}
