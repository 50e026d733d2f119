//! *Move to*: asks where all that is selected is to go.

use egui::{Context, Id};

use crate::engine::edit::{Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, Kind};
use crate::ui::design::modal::modal;
use crate::ui::design::search_list::{self, Entry};
use crate::ui::design::{size, text};
use crate::ui::looks::{self, kind_icon};
use crate::ui::shell::Shell;
use crate::workbench::OpenGame;

const MOST_OFFERED: usize = 50;
const LONGEST_REMARK: usize = 30;

/// Returns whether it stays open.
pub(super) fn show(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame) -> bool {
    let Some(editor) = game.editor() else { return false };
    let Some(kind) = editor.selection().kind() else { return false };
    let draft = editor.draft();
    let spots = editor.all_selected();
    let (advice, hint) = match kind {
        Kind::Hotspot => ("Saves, playthroughs and upgrade rules follow.", "Find a room"),
        Kind::Node => (
            "Saves follow. A choice that would lead from one conversation to the other ends it instead.",
            "Find a conversation",
        ),
        Kind::Choice => ("Saves follow. In another conversation, a choice ends it until you link it.", "Find a line"),
        _ => ("This changes the order of the list. For another game, cut and paste.", "Find the one to put it after"),
    };
    let id = Id::unique("where to move to");
    let is_open = modal(ctx, &format!("Move {}", looks::things_name(draft, &spots)), size::DIALOG, |ui| {
        ui.label(text::muted(advice));
        if let Some(to) = search_list::list(ui, id, hint, |typed| entries(draft, &spots, kind, typed)) {
            shell.ask(Op::MoveTo(spots.clone(), to));
        }
    });
    if !is_open {
        search_list::forget(ctx, id);
    }
    is_open
}

fn entries(draft: &Draft, moving: &[Spot], kind: Kind, typed: &str) -> Vec<Entry<Spot>> {
    let home = moving.first().map(|spot| spot.owner()).unwrap_or_default();
    let target_kind = kind.owner().unwrap_or(kind);
    let owners = match kind {
        // The lines of its own conversation come first.
        Kind::Choice => {
            let others = draft.spots(Spot::Game, Kind::Dialogue).filter(|&other| other != home.owner());
            [home.owner()].into_iter().chain(others).collect()
        }
        _ => vec![Spot::Game],
    };
    let targets = owners.into_iter().flat_map(|owner| draft.spots(owner, target_kind));
    let entry = |spot: Spot| {
        let name = draft.name_at(spot);
        let label = if kind == target_kind { format!("After {name}") } else { name };
        let remark = words::clip(&draft.whole_id_at(spot), LONGEST_REMARK).into_owned();
        Entry { remark, ..Entry::new(kind_icon(target_kind), label, spot) }
    };
    let wanted = typed.to_lowercase();
    let others = targets.filter(|spot| *spot != home && !moving.contains(spot));
    others.map(entry).filter(|entry| entry.matches(&wanted)).take(MOST_OFFERED).collect()
}
