//! Asks which side stands at each clash: between unsaved edits and their file, or between two branches in git.

use egui::text::LayoutJob;
use egui::{Context, Id, Label, TextFormat, Ui};
use unicode_segmentation::UnicodeSegmentation;

use crate::engine::edit::{Clash, ClashKind, Keep};
use crate::engine::problem::words;
use crate::ui::design::modal::{body, buttons, default_button, frame};
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::shell::Shell;
use crate::workbench::{Command, EditCommand, MergeOffer, Tone};

const CLASHES_ON_A_PAGE: usize = 50;
const LONGEST_BRANCH: usize = 24;

/// With the file. Returns whether it stays open.
pub fn clashes(ctx: &Context, shell: &mut Shell<'_>, clashes: &[Clash]) -> bool {
    frame(ctx, "The file changed where you have unsaved edits", size::MEASURE, |ui| {
        let advice =
            "All other changes merge by themselves. Pick a side for each of these. Nothing is written until you save.";
        let choices = body(ui, |ui| {
            ui.label(advice);
            Form { clashes, sides: ["Yours", "The file's"], can_keep_both: false }.show(ui)
        });
        buttons(ui, |ui: &mut Ui| {
            if default_button(ui, Icon::GitMerge, "Merge") {
                shell.ask(EditCommand::Settle(choices));
            }
            shell.ask_if(&ui.button("Take the file's in all"), EditCommand::Settle(vec![Keep::Theirs; clashes.len()]));
        });
    })
}

/// Between two branches. Returns whether it stays open.
pub fn git_conflict(ctx: &Context, shell: &mut Shell<'_>, offer: &MergeOffer) -> bool {
    let width = if offer.clashes.is_empty() { size::DIALOG } else { size::MEASURE };
    frame(ctx, "Finish the merge", width, |ui| {
        let choices = body(ui, |ui| merge_form(ui, offer));
        buttons(ui, |ui| {
            // Not on Enter: the dialog may open in the middle of typing, and this can't be undone.
            let merge = widgets::primary_button(ui, Icon::GitMerge, "Merge and save");
            if merge.clicked() {
                shell.ask(Command::FinishMerge(choices));
                ui.close();
            }
        });
    })
}

fn merge_form(ui: &mut Ui, offer: &MergeOffer) -> Vec<Keep> {
    let clashes = &offer.clashes;
    ui.label(match clashes.len() {
        0 => "Two people have changed this game. None of their changes clash, so all of them are kept.",
        _ => "Two people have changed this game. Pick what to keep where they clash. All other changes are kept.",
    });
    if !offer.conflict.merge.is_base_known() && !clashes.is_empty() {
        ui.label(text::muted("The version that both started from is unknown, so every difference is asked about."));
    }
    if offer.is_read_only {
        let warning = "The file is read-only, so somebody else may have it locked. Merging makes it writable.";
        widgets::toned(ui, Tone::Warning, warning);
    }
    let [ours, theirs] = &offer.conflict.labels;
    let sides = [side_name("Current", ours), side_name("Incoming", theirs)];
    Form { clashes, sides: [&sides[0], &sides[1]], can_keep_both: true }.show(ui)
}

/// With the branch, if the marker names one.
fn side_name(side: &str, label: &str) -> String {
    match label {
        "" | "HEAD" | "ours" | "theirs" => side.to_owned(),
        branch => format!("{side} ({})", words::clip(branch, LONGEST_BRANCH)),
    }
}

struct Form<'a> {
    clashes: &'a [Clash],
    sides: [&'a str; 2],
    can_keep_both: bool,
}

#[derive(Clone, Default)]
struct Picks {
    /// Which clashes they are for.
    subject: Option<Id>,
    choices: Vec<Keep>,
    page: usize,
}

impl Form<'_> {
    /// Returns one choice for each clash.
    fn show(&self, ui: &mut Ui) -> Vec<Keep> {
        let id = ui.scope_id().with("picks");
        let subject = Some(self.clashes.iter().fold(id, |id, clash| id.with(&clash.place)));
        let mut picks: Picks = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        if picks.subject != subject {
            picks = Picks { subject, choices: self.clashes.iter().map(|clash| clash.safest).collect(), page: 0 };
        }
        if self.clashes.len() > 1 {
            self.tools(ui, &mut picks);
        }
        let all = self.clashes.iter().zip(&mut picks.choices);
        for (clash, choice) in all.skip(picks.page * CLASHES_ON_A_PAGE).take(CLASHES_ON_A_PAGE) {
            ui.push_id(&clash.place, |ui| widgets::card(ui).show(ui, |ui| self.clash(ui, clash, choice)));
        }
        let choices = picks.choices.clone();
        ui.data_mut(|data| data.insert_temp(id, picks));
        choices
    }

    fn tools(&self, ui: &mut Ui, picks: &mut Picks) {
        ui.horizontal_wrapped(|ui| {
            ui.label(text::strong(format!("{} clashes", words::number(self.clashes.len()))));
            for (side, name) in [Keep::Ours, Keep::Theirs].into_iter().zip(self.sides) {
                if widgets::tab(ui, false, Some(Icon::CheckCheck), &format!("{name} for all")).clicked() {
                    picks.choices.fill(side);
                }
            }
            let pages = self.clashes.len().div_ceil(CLASHES_ON_A_PAGE);
            if pages > 1 {
                if widgets::icon_button(ui, Icon::ChevronLeft, "Previous page").clicked() {
                    picks.page = picks.page.saturating_sub(1);
                }
                ui.label(text::muted(format!("Page {} of {pages}", picks.page + 1)));
                if widgets::icon_button(ui, Icon::ChevronRight, "Next page").clicked() {
                    picks.page = (picks.page + 1).min(pages - 1);
                }
            }
        });
    }

    fn clash(&self, ui: &mut Ui, clash: &Clash, choice: &mut Keep) {
        ui.spacing_mut().item_spacing.y = space::S;
        ui.add(Label::new(text::sentence(&clash.subject, size::TEXT, Palette::of(ui).text)).wrap());
        ui.columns(2, |columns| {
            let parts = cut_at_difference(clash);
            let sides = [(Keep::Ours, self.sides[0], parts[0]), (Keep::Theirs, self.sides[1], parts[1])];
            for (ui, (side, name, value)) in columns.iter_mut().zip(sides) {
                option(ui, choice, side, name, value);
            }
        });
        if self.can_keep_both && clash.kind == ClashKind::AddedTwice {
            option(ui, choice, Keep::Both, "Both", ["Keep both, and give the incoming one another id", "", ""]);
        }
    }
}

/// Each side as the words that both start with, its own, and those that both end with. Its own are marked, so where
/// the sides have nothing in common, it has none.
fn cut_at_difference(clash: &Clash) -> [[&str; 3]; 2] {
    fn common<'a>(ours: impl Iterator<Item = &'a str>, theirs: impl Iterator<Item = &'a str>) -> usize {
        ours.zip(theirs).take_while(|(one, other)| one == other).map(|(word, _)| word.len()).sum()
    }
    let Clash { ours, theirs, .. } = clash;
    let start = common(ours.split_word_bounds(), theirs.split_word_bounds());
    let end = common(ours[start..].split_word_bounds().rev(), theirs[start..].split_word_bounds().rev());
    let is_worth_marking = start + end > 1;
    [ours, theirs].map(|side| {
        let own = start..side.len() - end;
        if is_worth_marking { [&side[..start], &side[own.clone()], &side[own.end..]] } else { [side, "", ""] }
    })
}

fn option(ui: &mut Ui, choice: &mut Keep, side: Keep, name: &str, [before, own, after]: [&str; 3]) {
    let palette = Palette::of(ui);
    let plain = TextFormat::simple(text::body_font(), palette.text);
    let mut label = LayoutJob::default();
    label.append(&format!("{name}: "), 0.0, TextFormat { color: palette.muted, ..plain.clone() });
    label.append(before, 0.0, plain.clone());
    label.append(own, 0.0, TextFormat { background: palette.accent_wash, color: palette.accent, ..plain.clone() });
    label.append(after, 0.0, plain);
    ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
        widgets::option(ui, |ui| ui.radio_value(choice, side, label))
    });
}
