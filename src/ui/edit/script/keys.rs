//! The keys that mean more here than in a plain text field.
//!
//! The field takes a frame's keys all at once. So such a key waits until those before it are in the text, and those
//! after it wait for the next frame.

use std::collections::VecDeque;

use egui::{Event, Key, Modifiers, Ui};

use crate::ui::actions::Action;

/// What still works in the middle of typing.
const ACTIONS: [Action; 8] = [
    Action::Undo,
    Action::Redo,
    Action::PlayFromHere,
    Action::Palette,
    Action::ShowPlay,
    Action::ShowProof,
    Action::ShowSaves,
    Action::Search,
];

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    NewLine,
    Indent,
    Outdent,
    /// The first thing typed on a line that Enter has indented.
    Begin(String),
    Accept,
    NextOption,
    PreviousOption,
    Escape,
    Create,
    NextMistake,
    Action(Action),
}

#[derive(Clone, Copy)]
pub struct Situation {
    pub has_options: bool,
    pub is_on_new_line: bool,
}

#[derive(Default)]
pub struct Keys {
    waiting: VecDeque<Event>,
}

impl Keys {
    /// Leaves the field the keys that it is to get in this frame.
    pub fn next(&mut self, ui: &Ui, situation: Situation) -> Option<Intent> {
        ui.input_mut(|input| self.waiting.extend(input.events.extract_if(.., |event| is_from_keyboard(event))));
        let mut passed = Vec::new();
        let mut found = None;
        while let Some(event) = self.waiting.pop_front() {
            let is_first = passed.iter().all(does_nothing);
            if !is_first && needs_its_own_frame(&event) {
                self.waiting.push_front(event);
                break;
            }
            found = if is_first { intent(&event, situation) } else { None };
            if found.is_some() {
                break;
            }
            passed.push(event);
        }
        ui.input_mut(|input| input.events.extend(passed));
        if !self.waiting.is_empty() {
            ui.ctx().request_repaint();
        }
        found
    }

    pub fn forget(&mut self) {
        self.waiting.clear();
    }
}

fn is_from_keyboard(event: &Event) -> bool {
    matches!(event, Event::Key { .. } | Event::Text(_) | Event::Ime(_) | Event::Cut | Event::Copy | Event::Paste(_))
}

/// A letter comes as a key, and then as text.
fn does_nothing(event: &Event) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, Delete, End, Home};
    let Event::Key { key, pressed, modifiers, .. } = event else { return false };
    let acts = matches!(key, ArrowDown | ArrowLeft | ArrowRight | ArrowUp | Backspace | Delete | End | Home);
    !pressed || !(acts || modifiers.command || modifiers.ctrl)
}

fn needs_its_own_frame(event: &Event) -> bool {
    *event == Event::Cut || intent(event, Situation { has_options: true, is_on_new_line: false }).is_some()
}

fn intent(event: &Event, Situation { has_options, is_on_new_line }: Situation) -> Option<Intent> {
    match event {
        Event::Text(text) | Event::Paste(text) if is_on_new_line && text.starts_with([' ', '\t', '*']) => {
            Some(Intent::Begin(text.clone()))
        }
        &Event::Key { key, pressed: true, modifiers, .. } => intent_of_key(key, modifiers, has_options),
        _ => None,
    }
}

fn intent_of_key(key: Key, modifiers: Modifiers, has_options: bool) -> Option<Intent> {
    Some(match key {
        Key::Enter if modifiers.command => Intent::Create,
        Key::Tab if modifiers.shift => Intent::Outdent,
        Key::Enter | Key::Tab if has_options => Intent::Accept,
        Key::Enter => Intent::NewLine,
        Key::Tab => Intent::Indent,
        Key::ArrowDown if has_options => Intent::NextOption,
        Key::ArrowUp if has_options => Intent::PreviousOption,
        Key::Escape => Intent::Escape,
        Key::F8 => Intent::NextMistake,
        _ => Intent::Action(Action::of_key(key, modifiers).filter(|action| ACTIONS.contains(action))?),
    })
}
