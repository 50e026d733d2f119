//! From key presses to requests.

use std::time::Duration;

use egui::{Context, Event, Key};

use super::actions::Action;
use super::request::Workspace;
use super::shell::Shell;
use crate::workbench::{OpenGame, PlayCommand};

/// How long a digit waits for another, where both 1 and 12 are on offer.
const SECOND_DIGIT: f64 = 0.6;

#[derive(Default)]
pub struct Keys {
    /// The number typed so far, and when it counts as complete.
    number: Option<(usize, f64)>,
    /// Whether, in the last frame, Escape would have had a field to leave or something to close.
    was_busy: bool,
}

impl Keys {
    pub fn read(&mut self, ctx: &Context, shell: &mut Shell<'_>, dialog_is_open: bool) {
        let is_busy =
            dialog_is_open || ctx.memory(|memory| memory.focused().is_some()) || egui::Popup::is_any_open(ctx);
        let escape_is_free =
            !std::mem::replace(&mut self.was_busy, is_busy) && !is_busy && shell.workspace == Workspace::Play;
        if dialog_is_open || ctx.text_edit_focused() {
            self.number = None;
            // egui has Emacs's keys for deleting, which here mean other things and would silently cost a paragraph.
            let deletes = |event: &Event| matches!(event, Event::Key { key: Key::K | Key::U | Key::W, modifiers, .. } if modifiers.ctrl && modifiers.command);
            ctx.input_mut(|input| input.events.retain(|event| !deletes(event)));
            // Saving the scene is the one thing that people expect of a key in the middle of typing it.
            let is_saving = |shortcut| ctx.input_mut(|input| input.consume_shortcut(&shortcut));
            if !dialog_is_open
                && shell.workspace == Workspace::Edit
                && Action::SaveScene.spec().shortcut.is_some_and(is_saving)
            {
                shell.ask(Action::SaveScene);
            }
            return;
        }
        let (events, now) = ctx.input(|input| (input.events.clone(), input.time));
        for event in events {
            let Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { continue };
            let action = Action::of_key(key, modifiers).filter(|&action| action != Action::Slots || escape_is_free);
            if repeat && !matches!(action, Some(Action::ZoomIn | Action::ZoomOut | Action::Undo | Action::Redo)) {
                continue;
            }
            if let Some(action) = action.filter(|&action| shell.can(action)) {
                self.finish_number(shell);
                shell.ask(action);
            } else if let Some(digit) = digit(key).filter(|_| !modifiers.command && !modifiers.alt) {
                self.type_digit(shell, digit, now);
            }
        }
        match self.number {
            Some((_, due)) if due > now => ctx.request_repaint_after(Duration::from_secs_f64(due - now)),
            _ => self.finish_number(shell),
        }
    }

    fn type_digit(&mut self, shell: &mut Shell<'_>, digit: usize, now: f64) {
        let Some(run) = shell.bench.game().and_then(OpenGame::run).filter(|_| shell.workspace == Workspace::Play)
        else {
            return;
        };
        let number = self.number.map_or(0, |(so_far, _)| so_far * 10) + digit;
        self.number = Some((number, now + SECOND_DIGIT));
        if number == 0 || number * 10 > run.state().offered(run.scene()).count() {
            self.finish_number(shell);
        }
    }

    fn finish_number(&mut self, shell: &mut Shell<'_>) {
        if let Some((number, _)) = self.number.take() {
            shell.ask(PlayCommand::Number(number));
        }
    }
}

fn digit(key: Key) -> Option<usize> {
    key.name().parse().ok()
}
