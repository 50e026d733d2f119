//! From key presses to requests.

use std::time::Duration;

use egui::{Context, Event, Key, Modifiers};

use super::actions::Action;
use super::request::Workspace;
use super::shell::Shell;
use crate::workbench::{OpenGame, PlayCommand};

/// How long a digit waits for another, where both 1 and 12 are on offer.
const SECOND_DIGIT: f64 = 0.6;

#[derive(Default)]
pub struct Keys {
    number: Option<TypedNumber>,
    /// Whether, in the last frame, Escape would have had a field to leave or something to close.
    escape_was_taken: bool,
}

#[derive(Clone, Copy)]
struct TypedNumber {
    so_far: usize,
    /// The time at which it counts as complete.
    due: f64,
}

impl Keys {
    pub fn read(&mut self, ctx: &Context, shell: &mut Shell<'_>, dialog_is_open: bool) {
        let escape_is_taken =
            dialog_is_open || ctx.memory(|memory| memory.focused().is_some()) || egui::Popup::is_any_open(ctx);
        let escape_opens_slots = !escape_is_taken && !self.escape_was_taken && shell.workspace == Workspace::Play;
        self.escape_was_taken = escape_is_taken;
        if dialog_is_open || ctx.text_edit_focused() {
            self.number = None;
            return read_while_typing(ctx, shell, dialog_is_open);
        }

        let now = ctx.input(|input| input.time);
        for event in ctx.input(|input| input.events.clone()) {
            let Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else { continue };
            let key = meant_key(key, physical_key, modifiers, ctx.os().is_mac());
            match Action::of_key(key, modifiers) {
                // In Edit, a letter was meant for a field that has just lost the focus.
                Some(_) if shell.workspace == Workspace::Edit && is_typing(key, modifiers) => {}
                Some(Action::Slots) if !escape_opens_slots => {}
                action if repeat && !action.is_some_and(may_repeat) => {}
                Some(action) if shell.can(action) => {
                    self.finish_number(shell);
                    shell.ask(action);
                }
                _ if modifiers.command || modifiers.alt => {}
                _ => {
                    if let Some(digit) = digit_of(key) {
                        self.type_digit(shell, digit, now);
                    }
                }
            }
        }
        match self.number {
            Some(TypedNumber { due, .. }) if due > now => ctx.request_repaint_after(Duration::from_secs_f64(due - now)),
            _ => self.finish_number(shell),
        }
    }

    fn type_digit(&mut self, shell: &mut Shell<'_>, digit: usize, now: f64) {
        let (Some(run), Workspace::Play) = (shell.bench.game().and_then(OpenGame::run), shell.workspace) else {
            return;
        };
        let so_far = self.number.map_or(0, |number| number.so_far * 10) + digit;
        self.number = Some(TypedNumber { so_far, due: now + SECOND_DIGIT });
        let can_go_on = so_far > 0 && so_far * 10 <= run.state().offered(run.scene()).count();
        if !can_go_on {
            self.finish_number(shell);
        }
    }

    fn finish_number(&mut self, shell: &mut Shell<'_>) {
        if let Some(number) = self.number.take() {
            shell.ask(PlayCommand::Number(number.so_far));
        }
    }
}

/// The key as the table of actions and the numbers of choices know it.
fn meant_key(key: Key, physical_key: Option<Key>, modifiers: Modifiers, is_mac: bool) -> Key {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home, Insert, PageDown, PageUp};
    // Without Num Lock, the keypad's digits move the cursor.
    let moves = matches!(key, ArrowDown | ArrowLeft | ArrowRight | ArrowUp | End | Home | Insert | PageDown | PageUp);
    match physical_key {
        // A Mac's key named "delete" is Backspace.
        _ if is_mac && key == Key::Backspace => Key::Delete,
        _ if moves || Action::of_key(key, modifiers).is_some() => key,
        // On AZERTY the digits take Shift, and without it 4 and 6 give an apostrophe and a hyphen.
        Some(digit) if digit_of(digit).is_some() => digit,
        _ => key,
    }
}

fn digit_of(key: Key) -> Option<usize> {
    key.name().parse().ok()
}

fn is_typing(key: Key, modifiers: Modifiers) -> bool {
    !modifiers.command && key.name().len() == 1
}

/// Whether holding the key down does it again and again.
fn may_repeat(action: Action) -> bool {
    matches!(action, Action::ZoomIn | Action::ZoomOut | Action::Undo | Action::Redo)
}

fn read_while_typing(ctx: &Context, shell: &mut Shell<'_>, dialog_is_open: bool) {
    // These are all that people expect of a key in the middle of typing.
    let can_save = !dialog_is_open && shell.workspace == Workspace::Edit;
    for (action, is_possible) in
        [(Action::SaveScene, can_save), (Action::Palette, !dialog_is_open), (Action::Quit, true)]
    {
        if is_possible
            && let Some(shortcut) = action.spec().shortcut
            && ctx.input_mut(|input| input.consume_shortcut(&shortcut))
        {
            shell.ask(action);
        }
    }
    ctx.input_mut(|input| input.events.retain(|event| !is_emacs_delete(event)));
}

/// egui has Emacs's keys for deleting, which here mean other things and would silently cost a paragraph.
fn is_emacs_delete(event: &Event) -> bool {
    let Event::Key { key: Key::K | Key::U | Key::W, modifiers, .. } = event else { return false };
    modifiers.ctrl && modifiers.command
}
