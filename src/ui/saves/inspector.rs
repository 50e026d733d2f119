//! One save in depth: its tabs, the version that the player runs, and what can be done with it.

use egui::{Label, RichText, ScrollArea, TextWrapMode, Ui, vec2};

use super::answers::Answers;
use super::side_by_side::{self, Held};
use crate::engine::problem::words;
use crate::engine::triage::ticket;
use crate::jobs::inspect::player::Runs;
use crate::store::disk;
use crate::ui::design::{Icon, space, text, widgets};
use crate::ui::play::{Shown, Tables};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::{Inspection, OpenGame, SavesCommand, Selected, Whose};

const LONGEST_FILE_NAME: usize = 120;
/// With less room than this, *Play from here* is only an icon.
const ROOM_FOR_LABELS: f32 = 400.0;
const LONGEST_RELEASE_NAME: usize = 30;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Answers,
    State,
    Compare,
}

const TABS: [(Tab, &str); 3] = [(Tab::Answers, "Answers"), (Tab::State, "State"), (Tab::Compare, "Compare")];

#[derive(Default)]
pub struct Inspector {
    tab: Tab,
    /// What `answers` holds the choices for.
    selected: Option<Selected>,
    answers: Answers,
    tables: Tables,
    held: Option<Held>,
}

impl Inspector {
    pub fn shows_details(&self) -> bool {
        self.answers.shows_details
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, selected: &Selected) {
        if self.selected.as_ref() != Some(selected) {
            self.selected = Some(selected.clone());
            self.answers = Answers::default();
        }
        let path = &selected.source.path;
        let name = RichText::new(words::clip(&disk::file_name(path), LONGEST_FILE_NAME)).heading();
        let tabs = |ui: &mut Ui| widgets::segmented(ui, &mut self.tab, &TABS);
        widgets::sides(ui, tabs, |ui| ui.add(Label::new(name).truncate()).on_hover_text(path.display().to_string()));

        let found = game.inspecting.inspection();
        if self.tab == Tab::Answers {
            self.actions(ui, shell, found);
        }
        let Some(found) = found else {
            return widgets::waiting_unless(ui, game.inspecting.failure(), "Reading it…");
        };
        match (self.tab, &found.ticket.seen) {
            (Tab::Answers, _) => {
                let area = ScrollArea::vertical().id_salt(("inspector", path)).auto_shrink(false);
                area.show(ui, |ui| {
                    release_picker(ui, shell, game, found);
                    self.answers.show(ui, shell, game, found);
                    widgets::scroll_by_keys(ui);
                });
            }
            (Tab::State, Some(seen)) => {
                self.tables.show(ui, shell, &Shown::still(&seen.scene, &seen.state), None, |_| ());
            }
            (Tab::Compare, Some(seen)) if !seen.is_partial => {
                side_by_side::show(ui, shell, game, &found.ticket, &mut self.held);
            }
            _ => widgets::empty_state(ui, Icon::FileX, "No state can be read", "Answers says why."),
        }
    }

    /// Every button is always there, so that none takes another's place from one ticket to the next.
    fn actions(&self, ui: &mut Ui, shell: &mut Shell<'_>, found: Option<&Inspection>) {
        let choices = self.answers.choices;
        let ticket = found.map(|found| &found.ticket);
        let can_reply = found.is_some_and(|found| found.ticket.repairs.is_some() && found.missing_release.is_none());
        let can_report = ticket.is_some_and(|ticket| ticket.is_complete);
        let can_play = ticket.is_some_and(|ticket| ticket.subject().verdict.state.is_some());
        let is_compact = ui.available_width() < ROOM_FOR_LABELS;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(space::XS, space::XS);
            if widgets::button_if(ui, can_reply, Icon::Copy, "Copy reply").clicked()
                && let Some(ticket) = ticket
            {
                shell.copy(ui, ticket::reply(ticket, choices));
            }
            if widgets::button_if(ui, can_report, Icon::Copy, "Copy report").clicked()
                && let Some(ticket) = ticket
            {
                shell.copy(ui, ticket::report(ticket, choices));
            }
            let play = if is_compact {
                widgets::icon_button_if(ui, can_play, Icon::Play, "Play from here")
            } else {
                widgets::button_if(ui, can_play, Icon::Play, "Play from here")
            };
            let tip = "Plays on a copy, in the open scene. The file is never written";
            shell.ask_if(&play.on_hover_text(tip), SavesCommand::PlayInspected);
            let can_chart = found.is_some_and(|found| found.state_in_open_scene.is_some());
            let chart = widgets::icon_button_if(ui, can_chart, Icon::Puzzle, "Show on the chart");
            shell.ask_if(&chart, Request::ShowChart(Some(Whose::Save)));
        });
    }
}

fn release_picker(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, found: &Inspection) {
    let decisions = game.decisions();
    if decisions.releases.is_empty() {
        return;
    }
    let release = |name: &str| format!("release {}", words::clip(name, LONGEST_RELEASE_NAME));
    let open = match game.scene().and_then(|scene| decisions.release_of(scene.fingerprint().as_str())) {
        Some(name) => format!("the open scene, {}", release(name)),
        None => "the open scene, not released".to_owned(),
    };
    let chosen = found.release.as_deref().map_or(open.clone(), release);
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.label(text::muted("The player runs"));
        let menu = ui.menu_button((chosen.as_str(), text::icon(Icon::ChevronDown)), |ui| {
            shell.ask_if(&ui.button(words::capitalised(&open)), SavesCommand::PlayerRuns(Runs::OpenScene));
            ScrollArea::vertical().show(ui, |ui| {
                for name in decisions.releases.iter().rev().map(|release| &release.name) {
                    let button = ui.button(words::capitalised(&release(name)));
                    shell.ask_if(&button, SavesCommand::PlayerRuns(Runs::Release(name.clone())));
                }
            });
        });
        menu.response.accessible_name(format!("The player runs {chosen}"));
    });
}
