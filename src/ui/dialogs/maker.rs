//! Asks for the few names from which a door, a pickup or another common thing is made.

use egui::{Context, Response, Ui};

use crate::engine::edit::{Op, Recipe, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, Kind};
use crate::ui::design::modal::{confirm_if, modal};
use crate::ui::design::search_list::{self, Entry};
use crate::ui::design::{Icon, size, space, text, widgets};
use crate::ui::looks::kind_icon;
use crate::ui::request::{Maker, Request, Workspace};
use crate::ui::shell::Shell;
use crate::ui::spelling;
use crate::workbench::{OpenGame, Tone};

const MOST_OFFERED: usize = 50;

pub struct MakerForm {
    maker: Maker,
    room: Spot,
    names: [String; 3],
}

/// What one name is for, and the kind of thing that it may name.
type Question = (&'static str, Kind);

/// What it makes, and what it asks.
fn wording(maker: Maker) -> (&'static str, &'static [Question]) {
    match maker {
        Maker::Door => ("A door there, and one back.", &[("Leads to", Kind::Room)]),
        Maker::Pickup => ("A hotspot where the player gets an item, once.", &[("The item", Kind::Item)]),
        Maker::LockedDoor => (
            "A door that needs an item, and an open one back. A new key is put in this room.",
            &[("Leads to", Kind::Room), ("The key", Kind::Item)],
        ),
        Maker::Combination => (
            "A hotspot where the player loses two items and gets a third. New ones of the two are put in this room.",
            &[("First item", Kind::Item), ("Second item", Kind::Item), ("What they make", Kind::Item)],
        ),
        Maker::Conversation => ("Someone to click, and their first line.", &[("Who speaks", Kind::Dialogue)]),
    }
}

impl MakerForm {
    pub fn new(maker: Maker, room: Spot) -> Self {
        Self { maker, room, names: Default::default() }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame) -> bool {
        let Some(draft) = game.editor().map(|editor| editor.draft()) else { return false };
        let (advice, questions) = wording(self.maker);
        let title = self.maker.action().spec().label.trim_end_matches('…');
        modal(ctx, title, size::DIALOG, |ui| {
            widgets::sentence(ui, &format!("In {}. {advice}", words::quote(&draft.name_at(self.room))));
            let mut fields = Vec::new();
            for (name, &question) in self.names.iter_mut().zip(questions) {
                fields.push(ui.push_id(question.0, |ui| name_field(ui, shell, draft, question, name)).inner);
            }
            let unanswered = self.names.iter().take(questions.len()).position(|name| name.trim().is_empty());
            let recipe = self.recipe();
            let objection = if unanswered.is_none() { draft.objection(self.room, &recipe) } else { None };
            if let Some(objection) = &objection {
                widgets::toned(ui, Tone::Warning, &objection.message);
            }
            if confirm_if(ui, unanswered.is_none() && objection.is_none(), Icon::Check, "Make it") {
                shell.ask(Workspace::Edit);
                shell.ask(Op::Make(self.room, recipe));
                if self.maker == Maker::Conversation {
                    shell.ask(Request::Write(Spot::Node(draft.dialogues.len(), 0)));
                }
            } else if ui.memory(|memory| memory.focused().is_none()) {
                // So Enter leads from one name to the next.
                fields[unanswered.unwrap_or_default()].request_focus();
            }
        })
    }

    fn recipe(&self) -> Recipe {
        let [first, second, third] = self.names.each_ref().map(|name| name.trim().to_owned());
        match self.maker {
            Maker::Door => Recipe::Door { to: first },
            Maker::Pickup => Recipe::Pickup { item: first },
            Maker::LockedDoor => Recipe::LockedDoor { to: first, key: second },
            Maker::Combination => Recipe::Combination { first, second, result: third },
            Maker::Conversation => Recipe::Conversation { speaker: first },
        }
    }
}

/// A field for a name, beside a list of the things that the game has.
fn name_field(
    ui: &mut Ui,
    shell: &mut Shell<'_>,
    draft: &Draft,
    (title, kind): Question,
    name: &mut String,
) -> Response {
    let can_exist = kind != Kind::Dialogue;
    let standing = match name.trim() {
        typed if typed.is_empty() || !can_exist => String::new(),
        typed if draft.find_named(kind, typed).is_some() => format!(": the game has this {kind}"),
        _ => format!(": a new {kind}"),
    };
    ui.label(text::small(format!("{title}{standing}")));
    let line = ui.horizontal(|ui| {
        if !can_exist {
            return spelling::field(ui, shell, name, kind_icon(kind), "A name", f32::INFINITY);
        }
        let width = ui.available_width() - size::ROW - 2.0 * space::M;
        let field = spelling::field(ui, shell, name, kind_icon(kind), "A name, new or known", width);
        let button = widgets::icon_button(ui, Icon::ChevronDown, &format!("{title}: pick from the game"));
        if let Some(spot) = search_list::show(&button, "Find by name", |typed| entries(draft, kind, typed)) {
            *name = name_for(draft, kind, spot);
            field.request_focus();
        }
        field
    });
    line.inner.accessible_name(title)
}

fn entries(draft: &Draft, kind: Kind, typed: &str) -> Vec<Entry<Spot>> {
    let wanted = typed.to_lowercase();
    let all = draft.spots(Spot::Game, kind).map(|spot| Entry::new(kind_icon(kind), draft.name_at(spot), spot));
    all.filter(|entry| entry.matches(&wanted)).take(MOST_OFFERED).collect()
}

/// Its name, or its id if the name would lead to another.
fn name_for(draft: &Draft, kind: Kind, spot: Spot) -> String {
    let name = draft.name_at(spot);
    if draft.find_named(kind, &name) == Some(spot) { name } else { draft.whole_id_at(spot) }
}
