//! Obeys commands from a script, a log or standard input.

use std::io::{self, BufRead, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::screen::Screen;
use crate::cli::output::{self, Exit, Outcome, safe_line};
use crate::engine::document::{Limit, Text};
use crate::engine::game::{Refusal, State};
use crate::engine::playtest::script::{self, Line, Move};
use crate::engine::playtest::{Obeyed, Player, Run, SlotAccess};
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::scene::{Scene, Step};
use crate::store::disk::{self, Log};
use crate::store::slots::Store;

pub(super) struct Terminal {
    run: Run,
    slot: FileSlot,
    log: Option<Log>,
    screen: Screen,
}

pub(super) struct FileSlot {
    pub path: PathBuf,
    pub store: Store,
}

/// Why a command wasn't carried out in full.
enum Failed {
    /// The game refused it, and nothing has changed.
    Refused(Problems),
    /// The slot or the log couldn't be written.
    Write(Problems),
}

impl Terminal {
    pub fn new(run: Run, slot: FileSlot) -> Self {
        let mut screen = Screen::default();
        screen.title(run.scene());
        screen.look(run.scene(), run.state());
        Self { run, slot, log: None, screen }
    }

    /// Adds each accepted step to the log from now on.
    pub fn start_logging(&mut self, log: Log) {
        self.log = Some(log);
    }

    pub fn follow_script(&mut self, text: &str, path: &Path) -> Outcome {
        self.follow(script::lines(text), text, path)
    }

    /// A log is only replayed, so it doesn't save again, and `quit` doesn't end it.
    pub fn replay_log(&mut self, text: &str, path: &Path) -> Outcome {
        let is_replayed = |line: &&str| !matches!(Line::parse(line), Ok(Some(Line::Save | Line::Quit)));
        self.follow(script::lines(text).filter(is_replayed), text, path)
    }

    /// Play goes on after a failure. Nobody may be watching a pipe, so there a failed write shows in the exit code.
    pub fn listen(&mut self) -> Outcome {
        let mut input = io::stdin().lock();
        let is_typed = input.is_terminal();
        let mut exit = Exit::Fine;
        loop {
            if is_typed {
                self.screen.prompt();
            }
            self.screen.print()?;
            let Some(bytes) = read_line(&mut input)? else { return Ok(exit) };
            let obeyed = match Text::decode(&bytes) {
                Ok(line) => self.obey(&line.text, !is_typed),
                Err(problem) => Err(Failed::Refused(problem.into())),
            };
            self.screen.print()?;
            match obeyed {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return Ok(exit),
                Err(failed) => {
                    output::print_errors(&mut anstream::stderr(), failed.problems())?;
                    if matches!(failed, Failed::Write(_)) && !is_typed {
                        exit = failed.exit();
                    }
                }
            }
        }
    }

    /// Stops at the first of `lines` that fails. They are slices of `text`.
    fn follow<'a>(&mut self, lines: impl Iterator<Item = &'a str>, text: &str, path: &Path) -> Outcome {
        for line in lines {
            match self.obey(line, true) {
                Ok(ControlFlow::Continue(())) if self.screen.is_batch_full() => self.screen.print()?,
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => break,
                Err(failed) => {
                    self.screen.print()?;
                    report_stop(failed.problems(), line, text, path)?;
                    return Ok(failed.exit());
                }
            }
        }
        self.screen.print()?;
        Ok(Exit::Fine)
    }

    fn obey(&mut self, line: &str, echoes: bool) -> Result<ControlFlow<()>, Failed> {
        let command = Line::parse(line).map_err(|problem| Failed::Refused(problem.into()))?;
        let Some(command) = command else { return Ok(ControlFlow::Continue(())) };
        if echoes {
            self.screen.echo(line);
        }
        match command {
            Line::Quit => return Ok(ControlFlow::Break(())),
            Line::Move(named) => self.show_blocked_text(named),
            Line::Load if self.log.is_some() && self.slot.store.seals => {
                let message = "A log would give away what a sealed save holds. Load it without --log.";
                return Err(Failed::Refused(Problem::new(Code::Sealed, message).into()));
            }
            _ => {}
        }
        let version_before = self.run.version();
        let fail = if command == Line::Save { Failed::Write } else { Failed::Refused };
        let obeyed = Player { run: &mut self.run, slot: &mut self.slot }.obey(command).map_err(fail)?;
        self.show(command, obeyed);
        if self.run.version() != version_before {
            self.add_to_log(line, command, obeyed).map_err(|problem| Failed::Write(problem.into()))?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn show_blocked_text(&mut self, named: Move<'_>) {
        let scene = self.run.scene();
        if let Ok(step @ Step::Click(hotspot)) = named.step(scene, self.run.state())
            && self.run.state().check(scene, step) == Err(Refusal::Unmet(step))
        {
            self.screen.text(&scene.hotspot(hotspot).blocked_text);
        }
    }

    fn show(&mut self, command: Line<'_>, obeyed: Obeyed) {
        let slot = || safe_line(&self.slot.path.to_string_lossy());
        match command {
            Line::Save => self.screen.text(&format!("Saved to {}.", slot())),
            Line::Load => self.screen.text(&format!("Loaded {}.", slot())),
            Line::New => self.screen.text("New game."),
            _ => {}
        }
        match obeyed {
            Obeyed::Took(step) => self.screen.outcome(&self.run, step),
            Obeyed::Stayed if command != Line::Look => {}
            Obeyed::Stayed | Obeyed::Jumped => self.screen.look(self.run.scene(), self.run.state()),
        }
    }

    fn add_to_log(&mut self, line: &str, command: Line<'_>, obeyed: Obeyed) -> Result<(), Problem> {
        let Some(log) = &mut self.log else { return Ok(()) };
        let logged = match (obeyed, command) {
            (Obeyed::Took(step), _) => self.run.scene().script(&[step]).concat(),
            (_, Line::Load) => script::restore_line(self.run.scene(), self.run.state()),
            _ => line.trim().to_owned(),
        };
        log.append(&(logged + "\n"))
    }
}

impl Failed {
    fn problems(&self) -> &Problems {
        match self {
            Self::Refused(problems) | Self::Write(problems) => problems,
        }
    }

    fn exit(&self) -> Exit {
        match self {
            Self::Refused(_) => Exit::Found,
            Self::Write(_) => Exit::Unusable,
        }
    }
}

impl SlotAccess for FileSlot {
    fn save(&mut self, scene: &Scene, state: &State) -> Result<(), Problems> {
        self.store.save(&self.path, scene, state, None)
    }

    fn load(&mut self, scene: &Scene) -> Result<State, Problems> {
        let loaded = self.store.load(&self.path, scene)?;
        if let Some(notice) = loaded.notice {
            output::print_warning(&notice.in_file(&self.path));
        }
        Ok(loaded.state)
    }
}

/// `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> Result<Option<Vec<u8>>, Problem> {
    let mut bytes = Vec::new();
    let read = input.take(Limit::SCRIPT.bytes() + 1).read_until(b'\n', &mut bytes);
    let length = read.map_err(|error| disk::io_problem(&error, Code::ReadFailed))?;
    Limit::SCRIPT.check(length as u64)?;
    Ok((length > 0).then_some(bytes))
}

/// Names the line at which a script stops. A problem in another file, such as the slot, is shown there first.
fn report_stop(problems: &Problems, line: &str, text: &str, path: &Path) -> io::Result<()> {
    let mut errors = anstream::stderr();
    let cause = problems.first();
    let stop = if cause.file.is_some() {
        output::print_errors(&mut errors, problems)?;
        Problem::new(cause.code, format!("The script stops here: `{}` failed.", line.trim()))
    } else {
        cause.clone()
    };
    output::print_errors(&mut errors, &[stop.in_file(path).positioned(script::position_of(text, line))])
}
