//! `play`, the terminal player.

use std::fmt::Write as _;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::output::{self, Exit, FAINT, Failure, GOOD, Outcome, STRONG, safe, safe_line};
use crate::engine::document::{Limit, Text};
use crate::engine::game::{Refusal, State};
use crate::engine::playtest::script::{self, Line};
use crate::engine::playtest::{Obeyed, Player, Run, SlotAccess};
use crate::engine::problem::{Code, Problem, Problems, words};
use crate::engine::save::seal::Key;
use crate::engine::scene::{ItemIx, Scene, Step, Target, Thing};
use crate::store::disk::{self, Log};
use crate::store::slots::{Slot, Store};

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
    /// Replay this file if it exists, and then add each accepted step to it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// The key file with which the slot is sealed
    #[arg(long, value_name = "KEYFILE")]
    key: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> Outcome {
        let scene = output::open_scene(&self.scene)?;
        let key = self.key.as_deref().map(Key::open).transpose()?;
        let store = Store { seals: key.is_some(), key, ..Store::default() };
        let slot = FileSlot { path: Slot::given(self.slot).path(&scene), store };
        let mut terminal = Terminal { run: Run::new(scene.clone()), slot, log: None, said: String::new() };
        terminal.say(format_args!("{STRONG}{}{STRONG:#}", safe(scene.title())));
        terminal.look();
        if let Some(path) = &self.log {
            let in_use = || Failure::Usage("Another Sceneproof is writing that log.".to_owned());
            let mut log = Log::open(path)?.ok_or_else(in_use)?;
            let bytes = log.read(Limit::SCRIPT)?;
            let Text { text, notice } = Text::decode(&bytes).map_err(|problem| problem.in_file(path))?;
            if notice.is_some_and(|notice| notice.code == Code::Utf16) {
                return Err(Problem::new(Code::NotUtf8, "A log must be UTF-8, since lines are added to it.")
                    .in_file(path)
                    .into());
            }
            match terminal.follow(&text, path, true)? {
                Exit::Fine => terminal.log = Some(log),
                refused => return Ok(refused),
            }
        }
        match &self.script {
            Some(path) => terminal.follow(&disk::read_text(path, Limit::SCRIPT)?, path, false),
            None => terminal.listen(),
        }
    }
}

struct FileSlot {
    path: PathBuf,
    store: Store,
}

impl SlotAccess for FileSlot {
    fn save(&mut self, scene: &Scene, state: &State) -> Result<(), Problems> {
        self.store.save(&self.path, scene, state, None)
    }

    fn load(&mut self, scene: &Scene) -> Result<State, Problems> {
        let loaded = self.store.load(&self.path, scene)?;
        loaded.notice.into_iter().for_each(|notice| output::print_warning(&notice.in_file(&self.path)));
        Ok(loaded.state)
    }
}

struct Terminal {
    run: Run,
    slot: FileSlot,
    log: Option<Log>,
    /// What is yet to be printed.
    said: String,
}

impl Terminal {
    /// A log is only replayed, so it doesn't save again, and `quit` doesn't end it.
    fn follow(&mut self, script: &str, path: &Path, is_log: bool) -> Outcome {
        for line in script::lines(script)
            .filter(|line| !is_log || !matches!(Line::parse(line), Ok(Some(Line::Save | Line::Quit))))
        {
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
                    let stopped = stopped.in_file(path).positioned(script::position_of(script, line));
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
        if let Line::Move(named) = command
            && let Ok(step @ Step::Click(hotspot)) = named.step(self.run.scene(), self.run.state())
            && self.run.state().check(self.run.scene(), step) == Err(Refusal::Unmet(step))
        {
            self.say(format_args!("{}", safe(&self.run.scene().hotspot(hotspot).blocked_text.clone())));
        }
        if command == Line::Load && self.log.is_some() && self.slot.store.seals {
            return Err(Problem::new(
                Code::Sealed,
                "A log would give away what a sealed save holds. Load it without --log.",
            )
            .into());
        }
        let (before, slot) = (self.run.version(), safe_line(&self.slot.path.to_string_lossy()));
        let obeyed = Player { run: &mut self.run, slot: &mut self.slot }.obey(command)?;
        if let Some(log) = self.log.as_mut().filter(|_| self.run.version() != before) {
            let logged = match (obeyed, command) {
                (Obeyed::Took(step), _) => self.run.scene().script(&[step]).concat(),
                (_, Line::Load) => script::restore_line(self.run.scene(), self.run.state()),
                _ => line.trim().to_owned(),
            };
            log.append(&(logged + "\n"))?;
        }
        match command {
            Line::Save => self.say(format_args!("Saved to {slot}.")),
            Line::Load => self.say(format_args!("Loaded {slot}.")),
            Line::New => self.say(format_args!("New game.")),
            Line::Quit => return Ok(ControlFlow::Break(())),
            _ => {}
        }
        match obeyed {
            Obeyed::Took(step) => self.tell(step),
            Obeyed::Stayed if command != Line::Look => {}
            _ => self.look(),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn tell(&mut self, step: Step) {
        let scene = self.run.scene().clone();
        if let Some(text) = self.run.narration().map(str::to_owned) {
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
