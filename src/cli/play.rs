//! `play`, the terminal player.

use std::fmt::Write as _;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::output::{self, Exit, FAINT, Failure, GOOD, Outcome, STRONG, safe, safe_line};
use crate::disk::{self, Limit, Text};
use crate::game::Refusal;
use crate::playtest::Run;
use crate::playtest::script::{self, Line, Move};
use crate::problem::{Code, Problems, words};
use crate::scene::{ItemIx, Step, Target, Thing};
use crate::slots::{self, Slot};

#[derive(Debug, clap::Args)]
#[command(after_help = Code::UnknownCommand.message())]
pub struct Play {
    /// The scene file
    scene: PathBuf,
    /// The file for `save` and `load` [default: <game_id>.save.json in the current directory]
    slot: Option<PathBuf>,
    /// Read the commands from a file, and stop at the first that is refused
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> Outcome {
        let scene = output::open_scene(&self.scene)?;
        let slot = Slot::given(self.slot).path(&scene);
        let mut player = Player { run: Run::new(scene), slot, said: String::new() };
        player.say(format_args!("{STRONG}{}{STRONG:#}", safe(&player.run.scene().draft().title.clone())));
        player.look();
        match &self.script {
            Some(script) => player.follow(script),
            None => player.listen(),
        }
    }
}

struct Player {
    run: Run,
    slot: PathBuf,
    /// What is yet to be printed.
    said: String,
}

impl Player {
    fn follow(&mut self, path: &Path) -> Outcome {
        let bytes = disk::read(path, Limit::SCRIPT)?;
        let script = Text::decode(&bytes).map_err(|problem| problem.in_file(path))?.text;
        for line in script.lines() {
            match self.obey(line, true) {
                Ok(ControlFlow::Continue(())) if self.said.len() < 1 << 16 => {}
                Ok(ControlFlow::Continue(())) => self.flush()?,
                Ok(ControlFlow::Break(())) => break,
                Err(problems) => {
                    self.flush()?;
                    // A failed `save` or `load` is shown in the slot, and then as the line that it stops.
                    let mut stopped = problems.first().clone();
                    if stopped.file.is_some() {
                        output::print_errors(&mut anstream::stderr(), &problems)?;
                        (stopped.message, stopped.path) =
                            (format!("The script stops here: `{}` failed.", line.trim()), None);
                    }
                    let stopped = stopped.in_file(path).positioned(script::position_of(&script, line));
                    output::print_errors(&mut anstream::stderr(), &[stopped])?;
                    return Ok(if Line::parse(line) == Ok(Some(Line::Save)) { Exit::Unusable } else { Exit::Found });
                }
            }
        }
        self.flush().map(|()| Exit::Fine)
    }

    fn listen(&mut self) -> Outcome {
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        let is_typed = input.is_terminal();
        loop {
            if is_typed {
                self.said += "\n> ";
            }
            self.flush()?;
            bytes.clear();
            let read = input.by_ref().take(Limit::SCRIPT.bytes() + 1).read_until(b'\n', &mut bytes);
            if read.map_err(|error| disk::io_problem(&error, Code::ReadFailed))? == 0 {
                return Ok(Exit::Fine);
            }
            Limit::SCRIPT.check(bytes.len() as u64)?;
            match Text::decode(&bytes).map_err(Problems::from).and_then(|line| self.obey(&line.text, !is_typed)) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return self.flush().map(|()| Exit::Fine),
                Err(problems) => {
                    self.flush()?;
                    output::print_errors(&mut anstream::stderr(), &problems)?;
                }
            }
        }
    }

    fn obey(&mut self, line: &str, echo: bool) -> Result<ControlFlow<()>, Problems> {
        let Some(command) = Line::parse(line)? else { return Ok(ControlFlow::Continue(())) };
        if echo {
            self.say(format_args!("\n{FAINT}> {}{FAINT:#}", safe_line(line.trim())));
        }
        let slot = || safe_line(&self.slot.display().to_string());
        match command {
            Line::Move(named) => self.take(named)?,
            Line::Look => self.look(),
            Line::Save => {
                slots::save(&self.slot, self.run.scene(), self.run.state())?;
                self.say(format_args!("Saved to {}.", slot()));
            }
            Line::Load => {
                let (loaded, slot) = (slots::load(&self.slot, self.run.scene())?, slot());
                loaded.notice.into_iter().for_each(|notice| output::print_warning(&notice.in_file(&self.slot)));
                self.say(format_args!("Loaded {slot}."));
                self.run.swap_in(loaded.state, slot);
                self.look();
            }
            Line::New => {
                self.run.restart();
                self.say(format_args!("New game."));
                self.look();
            }
            Line::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn take(&mut self, named: Move<'_>) -> Result<(), Problems> {
        let scene = self.run.scene().clone();
        let taken = named.step(&scene, self.run.state()).and_then(|step| self.run.take(step).map(|()| step));
        let step = taken.map_err(|refusal| {
            if let Refusal::Unmet(Step::Click(hotspot)) = refusal {
                self.say(format_args!("{}", safe(&scene.hotspot(hotspot).blocked_text)));
            }
            refusal.explain(&scene, self.run.state())
        })?;
        if let Some(text) = self.run.narration().cloned() {
            self.say(format_args!("{}", safe(&text)));
        }
        for change in self.run.last_changes().to_vec() {
            if let Thing::Item(item) = change.thing {
                self.say(format_args!("{GOOD}{}{GOOD:#} {}", if change.on { '+' } else { '-' }, scene.name(item)));
            }
        }
        if matches!((step, scene.rule(step).target), (Step::Click(_), Target::Stay)) {
            self.offer();
        } else {
            self.look();
        }
        Ok(())
    }

    fn look(&mut self) {
        let (scene, state) = (self.run.scene().clone(), self.run.state());
        if let Some(ending) = state.ending() {
            let text = safe(&scene.ending(ending).text);
            return self
                .say(format_args!("\n{STRONG}The end{STRONG:#} {FAINT}({}){FAINT:#}\n{text}", scene.id(ending)));
        }
        if let Some(node) = state.node().map(|node| scene.node(node)) {
            self.say(format_args!("\n{STRONG}{}:{STRONG:#} {}", safe(&node.speaker), safe(&node.text)));
        } else {
            let room = scene.room(state.room());
            let held = words::list(state.having::<ItemIx>(&scene).map(|item| scene.name(item).into_owned()), 30);
            self.say(format_args!("\n{STRONG}{}{STRONG:#}\n{}", safe(&room.name), safe(&room.description)));
            if !held.is_empty() {
                self.say(format_args!("You carry: {held}"));
            }
        }
        self.offer();
    }

    fn offer(&mut self) {
        let scene = self.run.scene().clone();
        for (number, step) in (1..).zip(self.run.state().offered(&scene).collect::<Vec<_>>()) {
            let text = safe_line(scene.label(step));
            self.say(format_args!("{number:>3}. {text} {FAINT}({}){FAINT:#}", scene.id(step)));
        }
    }

    fn say(&mut self, line: std::fmt::Arguments<'_>) {
        writeln!(self.said, "{line}").ok();
    }

    fn flush(&mut self) -> Result<(), Failure> {
        let mut out = anstream::stdout();
        out.write_all(std::mem::take(&mut self.said).as_bytes())?;
        Ok(out.flush()?)
    }
}
