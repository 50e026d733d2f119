//! Runs git, and stops it when the time is up.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::sync::Cancel;

/// How often a wait looks at its deadline.
pub(super) const POLL: Duration = Duration::from_millis(10);

/// When to give up. The default never does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deadline {
    end: Option<Instant>,
    cancel: Cancel,
}

/// The time was up, or the work was cancelled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CutShort;

impl Deadline {
    pub fn after(time: Duration, cancel: Cancel) -> Self {
        Self { end: Instant::now().checked_add(time), cancel }
    }

    pub fn check(&self) -> Result<(), CutShort> {
        let is_late = self.end.is_some_and(|end| Instant::now() >= end);
        if is_late || self.cancel.is_cancelled() { Err(CutShort) } else { Ok(()) }
    }
}

/// A running git, whose output arrives as values. Dropping it ends the process.
pub(super) struct Process<T> {
    child: Child,
    values: Receiver<T>,
}

impl<T: Send + 'static> Process<T> {
    /// `read` takes the next value from the output, until it gives `None`. Fails if git can't be started.
    pub fn start(
        mut git: Command,
        input: String,
        mut read: impl FnMut(&mut BufReader<ChildStdout>) -> Option<T> + Send + 'static,
    ) -> Option<Self> {
        let child = git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        // No value waits in the channel, since one may be a whole scene.
        let (sender, values) = mpsc::sync_channel(0);
        let mut process = Self { child, values };

        // A pipe can't be read or written with a deadline, so each gets a thread, which ends with the process.
        let mut stdin = process.child.stdin.take()?;
        if !input.is_empty() {
            thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes())).ok()?;
        }
        let mut stdout = BufReader::new(process.child.stdout.take()?);
        let pass_on = move || {
            while let Some(value) = read(&mut stdout) {
                if sender.send(value).is_err() {
                    break;
                }
            }
        };
        thread::Builder::new().spawn(pass_on).ok()?;
        Some(process)
    }

    /// `None` once the output has ended.
    pub fn next(&self, deadline: &Deadline) -> Result<Option<T>, CutShort> {
        loop {
            deadline.check()?;
            match self.values.recv_timeout(POLL) {
                Ok(value) => return Ok(Some(value)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl<T> Drop for Process<T> {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The git command, in a folder, and untouched by settings that would change its output.
pub(super) fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder);
    command.args(["--literal-pathspecs", "-c", "core.quotePath=false", "-c", "core.fsmonitor=false"]);
    command.args(arguments);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}
