//! From what the system does to the window to requests: focus, dropped files and the clipboard.

use std::path::{Path, PathBuf};

use egui::{Context, Event};

use super::actions::Action;
use super::design::widgets;
use super::request::{Dialog, Workspace};
use super::shell::Shell;
use crate::engine::edit::Spot;
use crate::store::disk;
use crate::workbench::{Command, EditCommand, ImportCommand, SavesCommand};

/// The last two can't be a backdrop, but whoever drops one meant it to be.
const IMAGES: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "bmp"];

pub fn read(ctx: &Context, shell: &mut Shell<'_>, dialog_is_open: bool) {
    if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
        shell.ask(Command::CheckFiles);
    }
    let dropped: Vec<PathBuf> = ctx.input(|input| input.raw.dropped_files.iter().map(|it| it.path().into()).collect());
    match (dropped.as_slice(), room_being_edited(shell)) {
        ([], _) => {}
        ([image], Some(room)) if is_image(image) => shell.ask(EditCommand::SetBackdrop(room, image.clone())),
        ([table], _) if is_table(table) && shell.can(Action::Import) => {
            shell.ask(Command::Import(ImportCommand::Preview(table.clone())));
        }
        _ => shell.ask(Command::Dropped(dropped)),
    }
    // The file may have been dropped, typed or picked in the system's dialog.
    if !dialog_is_open && shell.bench.game().is_some_and(|game| game.importing.file().is_some()) {
        shell.ask(Dialog::Import);
    }
    if !dialog_is_open && !ctx.text_edit_focused() {
        read_clipboard(ctx, shell);
    }
}

/// The keys for the clipboard arrive as events of their own.
fn read_clipboard(ctx: &Context, shell: &mut Shell<'_>) {
    for (event, action) in [(Event::Cut, Action::Cut), (Event::Copy, Action::Copy)] {
        if shell.can(action) && ctx.input(|input| input.events.contains(&event)) {
            shell.ask(action);
        }
    }
    match (shell.workspace, widgets::take_paste(ctx)) {
        (Workspace::Saves, Some(text)) => shell.ask(SavesCommand::Paste(text)),
        (Workspace::Edit, Some(text)) => shell.ask(EditCommand::Paste(text)),
        _ => {}
    }
}

fn is_image(path: &Path) -> bool {
    IMAGES.iter().any(|extension| disk::has_extension(path, extension))
}

fn is_table(path: &Path) -> bool {
    disk::has_extension(path, "csv") || disk::has_extension(path, "tsv")
}

fn room_being_edited(shell: &Shell<'_>) -> Option<Spot> {
    match (shell.workspace, shell.bench.game()?.editor()?.selection()) {
        (Workspace::Edit, Spot::Room(room) | Spot::Hotspot(room, _)) => Some(Spot::Room(room)),
        _ => None,
    }
}
