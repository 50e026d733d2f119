//! Runs git, and stops it when the time is up.

use std::ffi::OsStr;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::trouble::Trouble;
use crate::engine::sync::{Cancel, lock};

/// How often a wait looks at its deadline.
pub(super) const POLL: Duration = Duration::from_millis(10);

const LONGEST_COMPLAINT: u64 = 1 << 14;

/// Each of the user's settings that would hide a version, or change how it is listed.
const SETTINGS: [&str; 7] = [
    "color.ui=never",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "diff.relative=false",
    "i18n.logOutputEncoding=UTF-8",
    "log.diffMerges=separate",
    "log.showRoot=true",
];

/// A hook passes these down. They are about its own repository, and some are relative to another folder.
const INHERITED: [&str; 11] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_WORK_TREE",
];

/// The first thing that went wrong, in any of a repository's processes.
#[derive(Clone, Debug, Default)]
pub(super) struct FirstTrouble(Arc<Mutex<Option<Trouble>>>);

impl FirstTrouble {
    pub fn note(&self, trouble: Trouble) {
        lock(&self.0).get_or_insert(trouble);
    }

    pub fn get(&self) -> Option<Trouble> {
        lock(&self.0).clone()
    }

    pub fn forget(&self) {
        *lock(&self.0) = None;
    }
}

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
    /// What git complains of is in `trouble` by the time that the output has ended.
    pub fn start(
        mut git: Command,
        input: String,
        trouble: &FirstTrouble,
        mut read: impl FnMut(&mut BufReader<ChildStdout>) -> Option<T> + Send + 'static,
    ) -> Option<Self> {
        let child = match git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn() {
            Ok(child) => child,
            Err(error) => {
                trouble.note(Trouble::of_start(&error));
                return None;
            }
        };
        // No value waits in the channel, since one may be a whole scene.
        let (sender, values) = mpsc::sync_channel(0);
        let mut process = Self { child, values };

        // A pipe can't be read or written with a deadline, so each gets a thread, which ends with the process.
        let mut stdin = process.child.stdin.take()?;
        if !input.is_empty() {
            thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes())).ok()?;
        }
        let stderr = process.child.stderr.take()?;
        let trouble = trouble.clone();
        let listener = thread::Builder::new().spawn(move || listen(stderr, &trouble)).ok()?;
        let mut stdout = BufReader::new(process.child.stdout.take()?);
        let pass_on = move || {
            while let Some(value) = read(&mut stdout) {
                if sender.send(value).is_err() {
                    return;
                }
            }
            // Git must not wait to be rid of output that is over the limit.
            drop(stdout);
            listener.join().ok();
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

fn listen(mut stderr: impl Read, trouble: &FirstTrouble) {
    let mut complaint = Vec::new();
    stderr.by_ref().take(LONGEST_COMPLAINT).read_to_end(&mut complaint).ok();
    if let Some(found) = Trouble::of_complaint(&String::from_utf8_lossy(&complaint)) {
        trouble.note(found);
    }
    io::copy(&mut stderr, &mut io::sink()).ok();
}

impl<T> Drop for Process<T> {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The git command, in a folder, and untouched by settings that would change its output.
pub(super) fn git(folder: &Path, arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder);
    for variable in INHERITED {
        command.env_remove(variable);
    }
    // A failure is known by its English first word.
    command.env("LC_ALL", "C");
    command.arg("--literal-pathspecs");
    command.args(SETTINGS.iter().flat_map(|setting| ["-c", setting]));
    command.args(arguments);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}
