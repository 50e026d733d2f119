//! The questions that support asks of a save, each with its answer.

use std::sync::Arc;

use egui::{TextWrapMode, Ui, vec2};

use crate::engine::problem::{Code, Problem, words};
use crate::engine::triage::ticket::{Choices, Hint, HintLevel, NoRepair, Origin, Prospect, Repair, SaveFile, Ticket};
use crate::engine::triage::{self, Headline};
use crate::store::slots::Thumbnail;
use crate::ui::actions::Action;
use crate::ui::design::{Icon, Palette, size, text, widgets};
use crate::ui::endings;
use crate::ui::looks::status_look;
use crate::ui::purpose::Purpose;
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::ui::{problems, thumbnail};
use crate::workbench::{Inspection, OpenGame, PlayCommand, Tone};

const MOST_REASONS: usize = 12;
const MOST_STEPS: usize = 40;
const LONGEST_DESCRIPTION: usize = 400;
const LINE_GAP: f32 = 6.0;
const WIDEST_PICTURE: f32 = 200.0;
/// How much of the panel's width the picture may take.
const PICTURE_SHARE: f32 = 0.4;
const PICTURE_SHAPE: f32 = 9.0 / 16.0;
const HINT_LEVELS: [(Option<HintLevel>, &str); 4] = [
    (None, "No hint"),
    (Some(HintLevel::Where), "Where"),
    (Some(HintLevel::What), "What"),
    (Some(HintLevel::Route), "Whole route"),
];

/// What has been picked for one ticket.
#[derive(Default)]
pub struct Answers {
    pub choices: Choices,
    pub shows_details: bool,
}

impl Answers {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, found: &Inspection) {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
        ui.spacing_mut().item_spacing.y = LINE_GAP;
        let ticket = &found.ticket;
        if let Some(problem) = &found.missing_release {
            let advice =
                "These answers are for the open scene. Pick another version, or ask the developers for a new zip.";
            widgets::toned(ui, Tone::Bad, &format!("{} {advice}", problem.plain_message()));
        }
        self.loading(ui, shell, "Will it load?", &ticket.sent);
        if let Some(headline) = found.in_open_scene {
            let sentence = format!("And in the open scene? {}", headline.sentence());
            widgets::note(ui, Icon::FastForward, Palette::of(ui).muted, &sentence);
        }
        if let Some(backup) = &ticket.backup {
            self.loading(ui, shell, "Will the backup that came with it load?", backup);
        }
        self.details(ui, ticket);
        if ticket.subject().verdict.state.is_none() {
            return whereabouts(ui, shell, game, ticket);
        }
        self.prospect(ui, shell, ticket);
        if found.missing_release.is_none() {
            self.fix(ui, shell, ticket);
        }
        whereabouts(ui, shell, game, ticket);
        origin(ui, shell, game, ticket);
    }

    fn loading(&self, ui: &mut Ui, shell: &mut Shell<'_>, question: &str, SaveFile { verdict, .. }: &SaveFile) {
        widgets::section(ui, question);
        let (tone, ..) = status_look(Some(verdict));
        widgets::toned(ui, tone, Headline::of(verdict).sentence());
        let reasons = triage::plain_reasons(verdict);
        for reason in reasons.iter().take(MOST_REASONS) {
            widgets::sentence(ui, reason);
        }
        widgets::more(ui, reasons.len(), MOST_REASONS);
        if verdict.has(Code::RenamesUnchecked) {
            shell.action_button(ui, Action::AddOlder, false);
        }
        if verdict.has(Code::Sealed) || verdict.has(Code::SealBroken) {
            shell.action_button(ui, Action::UseKey, false);
        }
    }

    fn details(&mut self, ui: &mut Ui, ticket: &Ticket) {
        let files = std::iter::once(&ticket.sent).chain(&ticket.backup);
        let problems: Vec<&Problem> = files.flat_map(|file| &file.verdict.problems).collect();
        let arrow = if self.shows_details { Icon::ChevronDown } else { Icon::ChevronRight };
        self.shows_details ^= widgets::tab(ui, self.shows_details, Some(arrow), "Details").clicked();
        if !self.shows_details {
            return;
        }
        if let Some(header) = &ticket.subject().reading.header {
            ui.label(text::small(format!("The save's fingerprint: {}", words::clip(&header.fingerprint, 80))));
        }
        for problem in problems.iter().take(MOST_REASONS) {
            problems::entry(ui, problem);
        }
        widgets::more(ui, problems.len(), MOST_REASONS);
    }

    fn prospect(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, ticket: &Ticket) {
        let from_backup = ticket.backup_in_use().is_some();
        widgets::section(ui, if from_backup { "Can they still win from the backup?" } else { "Can they still win?" });
        let Some(prospect) = &ticket.prospect else { return widgets::waiting(ui, "Working it out…") };
        let tone = match prospect {
            Prospect::Won | Prospect::Winnable(_) if ticket.counts_any_ending => Tone::Plain,
            Prospect::Won | Prospect::Winnable(_) => Tone::Good,
            Prospect::Undecided(_) => Tone::Warning,
            Prospect::Lost | Prospect::Stuck(_) => Tone::Bad,
        };
        let is_whole = ticket.subject().verdict.progress.is_some();
        let caveat = if is_whole { "" } else { " That is for what is left of the save." };
        widgets::toned(ui, tone, &(prospect.sentence(ticket.counts_any_ending) + caveat));
        // A player who can reach no ending at all is stuck however the endings are marked.
        if ticket.counts_any_ending && !matches!(prospect, Prospect::Stuck(_)) {
            endings::mark_button(ui, shell);
        }
        if let Some(hint) = prospect.hint() {
            self.hint(ui, shell, ticket, hint);
        }
        if let Some(downfall) = &ticket.downfall {
            widgets::note(ui, Icon::Footprints, Palette::of(ui).muted, &downfall.sentence(&ticket.scene));
        }
    }

    fn hint(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, ticket: &Ticket, hint: &Hint) {
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            widgets::segmented(ui, &mut self.choices.hint, &HINT_LEVELS);
        });
        let Some(level) = self.choices.hint else { return };
        widgets::sentence(ui, &Vec::from_iter(hint.lines(&ticket.scene, level).take(MOST_STEPS)).join("\n"));
        if level == HintLevel::Route {
            widgets::more(ui, hint.route.len(), MOST_STEPS);
        }
        shell.copy_button(ui, "Copy the hint", || hint.text(&ticket.scene, level));
    }

    fn fix(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, ticket: &Ticket) {
        if Headline::of(&ticket.sent.verdict) == Headline::Loads && ticket.sent.verdict.is_healthy() {
            return;
        }
        widgets::section(ui, "The fix");
        match &ticket.repairs {
            None => widgets::waiting(ui, "Looking for the smallest repair…"),
            Some(Ok(repairs)) => self.alternatives(ui, shell, ticket, repairs),
            Some(Err(none)) => {
                widgets::toned(ui, Tone::Warning, &none.problem().message);
                if matches!(none, NoRepair::RenameUnclear(_)) {
                    shell.action_button(ui, Action::Review, false);
                }
            }
        }
    }

    fn alternatives(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, ticket: &Ticket, repairs: &[Repair]) {
        if self.choices.repair >= repairs.len() {
            self.choices.repair = 0;
        }
        for (index, repair) in repairs.iter().enumerate() {
            let listed = repair.changes.iter().take(MOST_REASONS).map(|change| change.for_support(&ticket.scene));
            let changes = text::sentence(&Vec::from_iter(listed).join(" "), size::TEXT, Palette::of(ui).text);
            widgets::option(ui, |ui| ui.radio_value(&mut self.choices.repair, index, changes));
            widgets::more(ui, repair.changes.len(), MOST_REASONS);
        }
        if let Err(doubt) = ticket.fix(Choices { drop_missing: false, ..self.choices }) {
            widgets::toned(ui, Tone::Warning, &doubt.problem().message);
            widgets::option(ui, |ui| ui.checkbox(&mut self.choices.drop_missing, "Drop them anyway"));
        }
        ui.add_enabled_ui(ticket.fix(self.choices).is_ok(), |ui| {
            let save = widgets::primary_button(ui, Icon::FileCheck, "Save fixed copy…");
            let tip = "The loader and the prover have both checked it";
            shell.ask_if(&save.on_hover_text(tip), Purpose::FixedCopy(self.choices));
        });
    }
}

fn whereabouts(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, ticket: &Ticket) {
    let Some(seen) = &ticket.seen else { return };
    let question =
        if seen.is_partial { "Where was the player, going by what can be read?" } else { "Where is the player?" };
    widgets::section(ui, question);
    ui.horizontal_top(|ui| {
        if !seen.lacks_room {
            let width = (ui.available_width() * PICTURE_SHARE).min(WIDEST_PICTURE);
            let (_, picture) = ui.allocate_space(vec2(width, width * PICTURE_SHAPE));
            thumbnail::paint(ui, shell, game, &Thumbnail::of(&seen.scene, &seen.state), picture);
        }
        ui.vertical(|ui| {
            widgets::sentence(ui, &seen.place());
            ui.label(text::small(seen.progress()));
        });
    });
    if !seen.lacks_room {
        ui.label(text::muted(words::clip(&seen.scene.room(seen.state.room()).description, LONGEST_DESCRIPTION)));
    }
}

fn origin(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, ticket: &Ticket) {
    if ticket.is_complete && ticket.origin.is_none() {
        return;
    }
    widgets::section(ui, "Could anyone have played to this?");
    let Some(origin) = &ticket.origin else { return widgets::waiting(ui, "Looking for a route…") };
    let Origin::Playable(own, route) = origin else { return widgets::toned(ui, Tone::Plain, &origin.sentence()) };
    widgets::toned(ui, Tone::Good, &origin.sentence());
    let is_of_open_scene = game.scene().is_some_and(|open| Arc::ptr_eq(own, open));
    if is_of_open_scene && !ticket.subject().reading.is_sealed {
        let button = widgets::button(ui, Icon::Route, "Put the route on the timeline");
        if button.clicked() {
            shell.ask(Request::from(PlayCommand::Route(route.clone(), route.len())));
        }
    }
}
