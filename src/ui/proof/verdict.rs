//! Whether the player can get stuck, in a sentence and in the box that has its caveats.

use egui::{Label, Ui};

use crate::engine::decisions::GoalTrouble;
use crate::engine::problem::words;
use crate::engine::proof::Verdict;
use crate::engine::scene::{EndingIx, Kind, Scene};
use crate::ui::design::{Palette, size, space, text, widgets};
use crate::workbench::{OpenGame, Proved, Tone};

const MOST_NAMED: usize = 4;

/// The verdict in a tone and a sentence.
pub fn verdict(game: &OpenGame) -> (Tone, String) {
    if game.goal_trouble().is_some() {
        return (Tone::Warning, "Nothing is proved until the endings are marked.".to_owned());
    }
    if let Some(failure) = game.proving.failure() {
        return (failure.tone, failure.text.clone());
    }
    let Some(proved) = game.proving.proved() else { return (Tone::Plain, "Proving…".to_owned()) };
    let report = &proved.report;
    let open = proved.open;
    let (tone, remark) = match report.verdict {
        Verdict::Sound if open == 0 && game.counts_any_ending() => (Tone::Plain, " Mark which ones win.".to_owned()),
        Verdict::Sound if open == 0 => (Tone::Good, String::new()),
        Verdict::Sound => (Tone::Warning, format!(" But there is more to fix: {}.", words::count(open, "finding"))),
        Verdict::DeadEnd if open == 0 => (Tone::Plain, " That is accepted as intended.".to_owned()),
        Verdict::DeadEnd => (Tone::Bad, String::new()),
        Verdict::Undecided if game.proving.is_busy() => return (Tone::Plain, "Proving…".to_owned()),
        Verdict::Undecided => (Tone::Warning, String::new()),
    };
    let new = if proved.new.is_empty() {
        String::new()
    } else {
        format!(" The last edit brought {}.", words::count(proved.new.len(), "new finding"))
    };
    (tone, report.headline() + &remark + &new)
}

pub fn show(ui: &mut Ui, game: &OpenGame, scene: &Scene, offer_marking: impl FnOnce(&mut Ui)) {
    let (tone, sentence) = verdict(game);
    let (ink, wash) = Palette::of(ui).tone(tone);
    let is_cramped = widgets::is_cramped(ui);
    let (margin, text_size) = if is_cramped { (space::S, size::TEXT) } else { (space::M, size::PROSE) };
    widgets::panel_frame(wash, margin, margin).corner_radius(size::RADIUS).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            widgets::icon(ui, widgets::tone_icon(tone), ink);
            ui.add(Label::new(text::strong(sentence).size(text_size)).wrap());
        });
        if let Some(trouble @ GoalTrouble::NoneWins) = game.goal_trouble() {
            caveat(ui, &trouble.sentence());
            return offer_marking(ui);
        }
        let Some(Proved { report, is_running, .. }) = game.proving.proved().map(|proved| &**proved) else { return };
        for sentence in report.caveats(scene) {
            caveat(ui, &sentence);
        }
        let unmarked: Vec<EndingIx> = game.decisions().endings.unmarked(scene).collect();
        if report.goals.is_chosen && !unmarked.is_empty() {
            let names = words::list(unmarked.iter().map(|&ending| scene.quoted(ending)), MOST_NAMED);
            caveat(ui, &format!("Unmarked, and so not winning: {names}."));
        }
        if !unmarked.is_empty() && scene.count(Kind::Ending) > 1 && !is_cramped {
            offer_marking(ui);
        }
        if *is_running {
            let steps = scene.steps().count().max(1);
            let bar = egui::ProgressBar::new(1.0 - report.open_steps as f32 / steps as f32).desired_height(space::XS);
            ui.add(bar.fill(Palette::of(ui).accent)).accessible_name("Progress of the proof");
            caveat(ui, &format!("Still proving, while the window is in view: {}.", report.open_questions()));
        }
    });
}

fn caveat(ui: &mut Ui, sentence: &str) {
    ui.add(Label::new(text::sentence(sentence, size::SMALL_TEXT, Palette::of(ui).muted)).wrap());
}
