//! What the terminal player shows.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use crate::cli::output::{FAINT, GOOD, STRONG, safe, safe_line};
use crate::engine::game::State;
use crate::engine::playtest::Run;
use crate::engine::problem::words;
use crate::engine::scene::{ItemIx, Scene, Step, Target, Thing};

/// How much a script prints at a time. Line by line, a long one would spend its time in the terminal.
const BATCH_BYTES: usize = 1 << 16;
const MOST_ITEMS_LISTED: usize = 30;

#[derive(Default)]
pub(super) struct Screen {
    unprinted: String,
}

impl Screen {
    pub fn title(&mut self, scene: &Scene) {
        self.line(format_args!("{STRONG}{}{STRONG:#}", safe(scene.title())));
    }

    pub fn prompt(&mut self) {
        self.unprinted.push_str("\n> ");
    }

    /// Shows a command that nobody typed, as if somebody had.
    pub fn echo(&mut self, command: &str) {
        self.line(format_args!("\n{FAINT}> {}{FAINT:#}", safe_line(command.trim())));
    }

    pub fn text(&mut self, text: &str) {
        self.line(format_args!("{}", safe(text)));
    }

    /// What came of the step that was just taken, and what can be done next.
    pub fn outcome(&mut self, run: &Run, step: Step) {
        let scene = run.scene();
        if let Some(text) = run.narration() {
            self.text(text);
        }
        for change in run.last_changes() {
            if let Thing::Item(item) = change.thing {
                let sign = if change.on { '+' } else { '-' };
                self.line(format_args!("{GOOD}{sign}{GOOD:#} {}", scene.name(item)));
            }
        }
        let stays_in_room = matches!(step, Step::Click(_)) && scene.rule(step).target == Target::Stay;
        if stays_in_room {
            self.offer(scene, run.state());
        } else {
            self.look(scene, run.state());
        }
    }

    pub fn look(&mut self, scene: &Scene, state: &State) {
        if let Some(ending) = state.ending() {
            self.line(format_args!("\n{STRONG}The end{STRONG:#} {FAINT}({}){FAINT:#}", scene.id(ending)));
            self.text(&scene.ending(ending).text);
            return;
        }
        if let Some(node) = state.node() {
            let node = scene.node(node);
            self.line(format_args!("\n{STRONG}{}:{STRONG:#} {}", safe(&node.speaker), safe(&node.text)));
        } else {
            self.room(scene, state);
        }
        self.offer(scene, state);
    }

    pub fn is_batch_full(&self) -> bool {
        self.unprinted.len() >= BATCH_BYTES
    }

    pub fn print(&mut self) -> io::Result<()> {
        let mut out = anstream::stdout();
        out.write_all(std::mem::take(&mut self.unprinted).as_bytes())?;
        out.flush()
    }

    fn room(&mut self, scene: &Scene, state: &State) {
        let room = scene.room(state.room());
        self.line(format_args!("\n{STRONG}{}{STRONG:#}", safe(&room.name)));
        self.text(&room.description);
        let names = state.having::<ItemIx>(scene).map(|item| scene.name(item).into_owned());
        let held = words::list(names, MOST_ITEMS_LISTED);
        if !held.is_empty() {
            self.line(format_args!("You carry: {held}"));
        }
    }

    fn offer(&mut self, scene: &Scene, state: &State) {
        for (number, step) in (1..).zip(state.offered(scene)) {
            let label = safe_line(scene.label(step));
            self.line(format_args!("{number:>3}. {label} {FAINT}({}){FAINT:#}", scene.id(step)));
        }
    }

    fn line(&mut self, line: fmt::Arguments<'_>) {
        // Writing to a string can't fail.
        writeln!(self.unprinted, "{line}").ok();
    }
}
