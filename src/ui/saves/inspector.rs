//! One save in depth, as the questions that support asks.

use std::path::PathBuf;

use egui::{Label, RichText, ScrollArea, Ui, vec2};

use super::side_by_side::{self, Held};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::proof::Way;
use crate::engine::scene::{Scene, Step};
use crate::engine::triage::{self, Hint, Prospect, Status};
use crate::store::disk;
use crate::store::slots::Thumbnail;
use crate::ui::actions::Action;
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::looks::status_look;
use crate::ui::play::{Shown, Tables};
use crate::ui::purpose::Purpose;
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::ui::{problems, thumbnail};
use crate::workbench::{Inspection, OpenGame, PlayCommand, SavesCommand, Tone};

const MOST_PROBLEMS: usize = 12;
const MOST_STEPS: usize = 40;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Answers,
    State,
    Compare,
}

#[derive(Default)]
pub struct Inspector {
    tab: Tab,
    path: PathBuf,
    hint_level: u8,
    repair: usize,
    tables: Tables,
    held: Option<Held>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        let Some(source) = game.inspecting.source() else { return };
        if self.path != source.path {
            (self.path, self.hint_level, self.repair) = (source.path.clone(), 0, 0);
        }
        let tabs = |ui: &mut Ui| {
            widgets::segmented(
                ui,
                &mut self.tab,
                &[(Tab::Answers, "Answers"), (Tab::State, "State"), (Tab::Compare, "Compare")],
            )
        };
        let name = Label::new(RichText::new(words::clip(&disk::file_name(&source.path), 120)).heading()).truncate();
        widgets::sides(ui, tabs, |ui| ui.add(name).on_hover_text(source.path.display().to_string()));
        let Some(found) = game.inspecting.inspection() else {
            return widgets::waiting_unless(ui, game.inspecting.failure(), "Reading it…");
        };
        match (self.tab, &found.seen) {
            (Tab::Answers, _) => {
                self.actions(ui, shell, found);
                let area = ScrollArea::vertical()
                    .id_salt(("inspector", &self.path))
                    .auto_shrink(false)
                    .content_margin(space::XS);
                area.show(ui, |ui| self.answers(ui, shell, game, found));
            }
            (Tab::State, Some((scene, state))) => drop(self.tables.show(ui, shell, &Shown::still(scene, state), None)),
            (Tab::Compare, _) if found.verdict.state.is_some() => {
                side_by_side::show(ui, shell, game, found, &mut self.held)
            }
            _ => widgets::empty_state(ui, Icon::FileX, "No state can be read", "Answers says why."),
        }
    }

    fn actions(&self, ui: &mut Ui, shell: &mut Shell<'_>, found: &Inspection) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(space::XS, space::XS);
            if found.verdict.state.is_some() {
                let play = widgets::button(ui, Icon::Play, "Play from here")
                    .on_hover_text("Plays on a copy. The file is never written");
                shell.ask_if(&play, SavesCommand::PlayInspected);
            }
            let case = found.case(self.repair);
            ui.add_enabled_ui(found.repairs.is_some(), |ui| shell.copy_button(ui, "Copy reply", || case.reply()));
            ui.add_enabled_ui(found.is_complete, |ui| shell.copy_button(ui, "Copy report", || case.report()));
        });
    }

    fn answers(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, found: &Inspection) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        ui.spacing_mut().item_spacing.y = 6.0;
        release_picker(ui, shell, game);
        loading(ui, shell, found);
        if found.verdict.state.is_none() {
            return whereabouts(ui, shell, game, found);
        }

        widgets::section(ui, "Can they still win?");
        match &found.prospect {
            None => widgets::waiting(ui, "Working it out…"),
            Some(prospect) => {
                let tone = match prospect {
                    Prospect::Won | Prospect::Winnable(_) => Tone::Good,
                    Prospect::Undecided => Tone::Warning,
                    Prospect::Lost | Prospect::Stuck(_) => Tone::Bad,
                };
                let caveat =
                    if found.verdict.progress.is_none() { " That is for what is left of the save." } else { "" };
                widgets::toned(ui, tone, &(prospect.sentence() + caveat));
                if let Prospect::Winnable(hint) = prospect {
                    self.hint(ui, shell, found, hint);
                }
                found
                    .origin
                    .iter()
                    .flat_map(|it| &it.lost_by)
                    .for_each(|why| drop(widgets::note(ui, Icon::Footprints, Palette::of(ui).muted, why)));
            }
        }
        self.repairs(ui, shell, found);

        whereabouts(ui, shell, game, found);
        origin(ui, shell, game, found);
    }

    fn hint(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, found: &Inspection, hint: &Hint) {
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            widgets::segmented(
                ui,
                &mut self.hint_level,
                &[(0, "No hint"), (1, "Where"), (2, "What"), (3, "Whole route")],
            );
        });
        let steps =
            |most: usize| route_in_words(&found.judge.scene, &hint.route[..most.min(hint.route.len())]).join("\n");
        let shown = |most: usize| match self.hint_level {
            1 => hint.place.clone(),
            2 => hint.next.clone(),
            _ => steps(most),
        };
        if self.hint_level > 0 {
            widgets::sentence(ui, &shown(MOST_STEPS));
            widgets::more(ui, if self.hint_level == 3 { hint.route.len() } else { 0 }, MOST_STEPS);
            shell.copy_button(ui, "Copy the hint", || shown(usize::MAX));
        }
    }

    fn repairs(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, found: &Inspection) {
        if found.verdict.status == Status::Current && found.verdict.is_healthy() {
            return;
        }
        widgets::section(ui, "The fix");
        match &found.repairs {
            None => widgets::waiting(ui, "Looking for the smallest repair…"),
            Some(Err(problem)) => {
                widgets::toned(ui, Tone::Warning, &problem.message);
                if problem.code == Code::RenameUnclear {
                    shell.action_button(ui, Action::Review, false);
                }
            }
            Some(Ok(repairs)) => {
                self.repair = self.repair.min(repairs.len() - 1);
                for (index, repair) in repairs.iter().enumerate() {
                    let more = if repair.changes.len() > MOST_PROBLEMS { " …" } else { "" };
                    let changes = repair.changes[..repair.changes.len().min(MOST_PROBLEMS)].join(" ") + more;
                    widgets::option(ui, |ui| {
                        ui.radio_value(
                            &mut self.repair,
                            index,
                            text::sentence(&changes, size::TEXT, Palette::of(ui).text),
                        )
                    });
                }
                let save = widgets::primary_button(ui, Icon::FileCheck, "Save fixed copy…");
                shell.ask_if(
                    &save.on_hover_text("The loader and the prover have both checked it"),
                    Purpose::FixedCopy(self.repair),
                );
            }
        }
    }
}

fn whereabouts(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, found: &Inspection) {
    let Some((scene, state)) = &found.seen else { return };
    widgets::section(
        ui,
        if found.verdict.state.is_some() {
            "Where is the player?"
        } else {
            "Where was the player, going by what can be read?"
        },
    );
    let lacks_room = found.reading.lacks_room(&found.verdict);
    ui.horizontal_top(|ui| {
        if !lacks_room {
            let width = (ui.available_width() * 0.4).min(200.0);
            let (_, picture) = ui.allocate_space(vec2(width, width * 9.0 / 16.0));
            thumbnail::paint(ui, shell, game, &Thumbnail::of(scene, state), picture);
        }
        ui.vertical(|ui| {
            let [place, progress] = triage::whereabouts(scene, state, lacks_room);
            widgets::sentence(ui, &place);
            ui.label(text::small(progress));
        });
    });
    if !lacks_room {
        ui.label(text::muted(words::clip(&scene.room(state.room()).description, 400)));
    }
}

fn release_picker(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
    let releases = &game.decisions().releases;
    if releases.is_empty() {
        return;
    }
    let open = match game.scene().and_then(|scene| game.decisions().release_of(scene.fingerprint().as_str())) {
        Some(name) => format!("the open scene, release {}", words::clip(name, 30)),
        None => "the open scene, not released".to_owned(),
    };
    let name =
        |release: Option<&str>| release.map_or(open.clone(), |name| format!("release {}", words::clip(name, 30)));
    ui.horizontal(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.label(text::muted("The player runs"));
        ui.menu_button(name(game.inspecting.player_runs()), |ui| {
            for release in [None].into_iter().chain(releases.iter().rev().map(|release| Some(&*release.name))) {
                shell.ask_if(
                    &ui.button(words::capitalised(&name(release))),
                    SavesCommand::PlayerRuns(release.map(str::to_owned)),
                );
            }
        });
    });
}

fn loading(ui: &mut Ui, shell: &mut Shell<'_>, found: &Inspection) {
    let verdict = &found.verdict;
    widgets::section(ui, "Will it load?");
    widgets::toned(ui, status_look(Some(verdict)).0, verdict.headline());
    let reasons = || verdict.problems.iter().filter(|problem| !matches!(problem.code, Code::Stuck | Code::Undecided));
    for problem in reasons().take(MOST_PROBLEMS) {
        // For these the source would only say it again.
        let position = problem
            .position
            .clone()
            .filter(|_| !matches!(problem.code, Code::OtherRevision | Code::HistoryDropped | Code::SceneNotSave));
        problems::entry(ui, &Problem { file: None, position, ..problem.clone() });
    }
    widgets::more(ui, reasons().count(), MOST_PROBLEMS);
    if verdict.has(Code::RenamesUnchecked) {
        shell.action_button(ui, Action::AddOlder, false);
    }
    if verdict.has(Code::Sealed) || verdict.has(Code::SealBroken) {
        shell.action_button(ui, Action::UseKey, false);
    }
    if let Some(backup) = &found.backup {
        shell.ask_if(
            &widgets::primary_button(ui, Icon::ArchiveRestore, "Inspect the backup"),
            SavesCommand::Open(vec![backup.clone()]),
        );
    }
}

fn origin(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, found: &Inspection) {
    if found.is_complete && found.origin.is_none() {
        return;
    }
    widgets::section(ui, "Could anyone have played to this?");
    let Some(origin) = &found.origin else { return widgets::waiting(ui, "Looking for a route…") };
    widgets::toned(ui, if matches!(origin.way, Way::Found(_)) { Tone::Good } else { Tone::Plain }, &origin.sentence());
    let is_open = origin.scene.as_ref().zip(game.scene()).is_some_and(|(own, open)| std::sync::Arc::ptr_eq(own, open));
    if let (Way::Found(route), true, false) = (&origin.way, is_open, found.reading.is_sealed)
        && widgets::button(ui, Icon::Route, "Put the route on the timeline").clicked()
    {
        shell.ask(Request::from(PlayCommand::Route(route.clone(), route.len())));
    }
}

fn route_in_words(scene: &Scene, route: &[Step]) -> Vec<String> {
    let line = |(index, &step): (usize, &Step)| {
        format!("{}. {} ({})", words::number(index + 1), scene.name(step), scene.whereabouts(step))
    };
    route.iter().enumerate().map(line).collect()
}
