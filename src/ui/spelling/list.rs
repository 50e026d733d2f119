//! The misspelt words of the whole game, its word list and its dictionaries.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Context, Label, RichText, ScrollArea, Sense, TextFormat, Ui, vec2};

use crate::engine::edit::{Field, Spot};
use crate::engine::problem::words;
use crate::engine::scene::Draft;
use crate::engine::spelling::Misspelling;
use crate::jobs::spelling::SpellingReport;
use crate::ui::design::modal::modal;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::looks::whereabouts;
use crate::ui::purpose::Purpose;
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::{OpenGame, Spelling, SpellingCommand, Tone};

/// Of the lists, in a tall window and in the lowest.
const MOST_HEIGHT: f32 = 13.0 * size::ROW;
const LEAST_HEIGHT: f32 = 7.0 * size::ROW;
/// What the title and the lines above and below the lists take of the window.
const AROUND_HEIGHT: f32 = 8.0 * size::ROW;
const WORDS_WIDTH: f32 = 210.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Misspelt,
    WordList,
}

#[derive(Default)]
pub struct SpellingList {
    tab: Tab,
    /// By its place in the list, so that settling one word selects the next.
    selected: usize,
    /// A correction of the user's own.
    typed: String,
}

impl SpellingList {
    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame) -> bool {
        let Some(draft) = game.editor().map(|editor| editor.draft()) else { return false };
        modal(ctx, "Spelling", size::WIDE_DIALOG, |ui| {
            let (Some(report), None) = (game.spelling.report(), game.spelling.failure()) else {
                return widgets::waiting_unless(ui, game.spelling.failure(), "Reading the dictionary…");
            };
            self.header(ui, report, game.spelling.is_current());
            let height = (ctx.content_rect().height() - AROUND_HEIGHT).clamp(LEAST_HEIGHT, MOST_HEIGHT);
            ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                ui.set_height(height);
                match self.tab {
                    Tab::Misspelt => self.misspelt(ui, shell, &game.spelling, report, draft),
                    Tab::WordList => word_list(ui, shell, &report.listed),
                }
            });
            ui.separator();
            dictionaries(ui, shell, report);
        })
    }

    fn header(&mut self, ui: &mut Ui, report: &SpellingReport, is_current: bool) {
        let survey = &report.survey;
        let tabs = [(Tab::Misspelt, "Misspelt"), (Tab::WordList, "Word list")];
        let is_clean = survey.misspellings.is_empty() && survey.unchecked == 0;
        widgets::sides(
            ui,
            |ui| widgets::segmented(ui, &mut self.tab, &tabs),
            |ui| match (is_current, is_clean) {
                (false, _) => widgets::waiting(ui, "Checking…"),
                (true, true) => widgets::toned(ui, Tone::Good, &survey.sentence()),
                (true, false) => widgets::toned(ui, Tone::Warning, &survey.sentence()),
            },
        );
    }

    fn misspelt(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        spelling: &Spelling,
        report: &SpellingReport,
        draft: &Draft,
    ) {
        let all = &report.survey.misspellings;
        let Some(last) = all.len().checked_sub(1) else {
            let advice = "As you type, a word that isn't known is underlined, and is listed here.";
            return widgets::empty_state(ui, Icon::SpellCheck, "Nothing to correct", advice);
        };
        let before = self.selected;
        self.selected = widgets::moved_by_arrows(ui, self.selected).min(last);
        if self.selected != before {
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        let height = ui.available_height();
        ui.horizontal_top(|ui| {
            let column = egui::Layout::top_down(egui::Align::Min);
            ui.allocate_ui_with_layout(vec2(WORDS_WIDTH, height), column, |ui| self.words(ui, all, before));
            ui.separator();
            ui.vertical(|ui| self.details(ui, shell, spelling, &all[self.selected], draft));
        });
        if self.selected != before {
            self.typed.clear();
        }
    }

    fn words(&mut self, ui: &mut Ui, all: &[Misspelling], selected_before: usize) {
        let mut area = ScrollArea::vertical().id_salt("misspelt words");
        if self.selected != selected_before {
            area =
                area.vertical_scroll_offset((self.selected as f32 * size::ROW - ui.available_height() / 2.0).max(0.0));
        }
        widgets::rows(ui, area, size::ROW, all.len(), |ui, index| {
            let Misspelling { word, places } = &all[index];
            let palette = Palette::of(ui);
            let wash = (index == self.selected).then_some(palette.accent_wash);
            let name = || format!("{word}, in {}", words::count(places.len(), "text"));
            // The arrow keys move through these, so Tab passes them by.
            let mut row = Row::inert(ui, size::ROW, wash, name);
            row.small_right(&words::number(places.len()), palette.muted).body(word, palette.text);
            if row.response.interact(Sense::CLICK).clicked() {
                self.selected = index;
            }
        });
    }

    fn details(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, spelling: &Spelling, found: &Misspelling, draft: &Draft) {
        let word = &found.word;
        let add = |ui: &mut Ui| {
            let button = widgets::button(ui, Icon::BookPlus, "Add to the word list");
            shell.ask_if(&button, SpellingCommand::AddWord(word.clone()));
        };
        widgets::sides(ui, add, |ui| ui.add(Label::new(RichText::new(word).heading()).truncate()));
        ui.label(text::small("Change it everywhere to"));
        if !spelling.is_suggesting_for(word) {
            shell.ask(SpellingCommand::Suggest(word.clone()));
        }
        if let Some(correction) = self.correction(ui, spelling.suggestions(word).unwrap_or_default()) {
            shell.ask(found.correction(draft, &correction));
            self.typed.clear();
        }
        widgets::section(ui, &format!("In {}", words::count(found.places.len(), "text")));
        let area = ScrollArea::vertical().id_salt(("places", word));
        widgets::rows(ui, area, size::TALL_ROW, found.places.len(), |ui, index| {
            place(ui, shell, draft, found, found.places[index]);
        });
    }

    /// The suggestion that was picked, or the word that was entered.
    fn correction(&mut self, ui: &mut Ui, suggestions: &[String]) -> Option<String> {
        let mut picked = None;
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for suggestion in suggestions {
                if ui.button(suggestion).accessible_name(format!("Change all to {suggestion}")).clicked() {
                    picked = Some(suggestion.clone());
                }
            }
        });
        let field = widgets::field(ui, &mut self.typed, Icon::Pencil, "Another spelling, then Enter", f32::INFINITY);
        if widgets::is_entered(ui, &field) && !self.typed.trim().is_empty() {
            picked = Some(self.typed.trim().to_owned());
        }
        picked
    }
}

fn place(ui: &mut Ui, shell: &mut Shell<'_>, draft: &Draft, found: &Misspelling, (spot, field): (Spot, Field)) {
    let palette = Palette::of(ui);
    let excerpt = found.excerpt(draft, (spot, field));
    let row = Row::new(ui, size::TALL_ROW, None, || format!("Edit {excerpt}"));
    let [upper, mut lower] = row.lines();
    let mut marked = with_word_marked(&excerpt, &found.word, palette);
    marked.wrap = TextWrapping::truncate_at_width(upper.free_width());
    ui.painter().galley(upper.free_rect().min, ui.painter().layout_job(marked), palette.text);
    lower.small(&whereabouts(draft, spot), palette.muted);
    if row.response.clicked() {
        shell.ask(Request::Edit(spot, Some(<&str>::from(field).into())));
        ui.close();
    }
}

fn with_word_marked(excerpt: &str, word: &str, palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob::default();
    let plain = TextFormat::simple(text::body_font(), palette.text);
    for (index, between) in excerpt.split(word).enumerate() {
        if index > 0 {
            job.append(word, 0.0, TextFormat::simple(text::strong_font(size::TEXT), palette.bad));
        }
        job.append(between, 0.0, plain.clone());
    }
    job
}

fn word_list(ui: &mut Ui, shell: &mut Shell<'_>, listed: &[String]) {
    if listed.is_empty() {
        let advice = "Add a word that is right, and it is known to everybody who works on this game.";
        return widgets::empty_state(ui, Icon::BookPlus, "The word list is empty", advice);
    }
    widgets::rows(ui, ScrollArea::vertical().id_salt("word list"), size::ROW, listed.len(), |ui, index| {
        let word = &listed[index];
        let remove = |ui: &mut Ui| {
            ui.add_space(space::M);
            let button = widgets::icon_button(ui, Icon::Trash2, &format!("Remove {word}"));
            shell.ask_if(&button, SpellingCommand::RemoveWord(word.clone()));
        };
        widgets::sides(ui, remove, |ui| ui.add(Label::new(word).truncate()));
    });
}

fn dictionaries(ui: &mut Ui, shell: &mut Shell<'_>, report: &SpellingReport) {
    let names = Vec::from_iter(report.survey.checker.dictionary_names()).join(", ");
    let add = |ui: &mut Ui| {
        let button = widgets::button(ui, Icon::Languages, "Add a dictionary…");
        if button.on_hover_text("A Hunspell dictionary, as LibreOffice and Firefox use").clicked() {
            shell.ask(Purpose::Dictionary);
            ui.close();
        }
    };
    widgets::sides(ui, add, |ui| ui.add(Label::new(text::muted(format!("Dictionaries: {names}"))).wrap()));
    if let Some(problem) = report.problems.first() {
        let file = problem.file.as_deref().map(text::short_path).unwrap_or_default();
        widgets::toned(ui, Tone::Bad, &format!("{file} doesn't count. {}", problem.message));
        widgets::more(ui, report.problems.len(), 1);
    }
}
