use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::disk::{self, Limit, Stamp};
use crate::problem::{Code, Problem, Problems};
use crate::scene::{self, Scene, SceneFile};

/// Decides when the scene has really changed, and holds back errors that a write in progress would explain.
pub(super) struct SceneWatch {
    path: PathBuf,
    /// The stamp at the last read, if it can be trusted to change with the file.
    stamp: Option<Stamp>,
    content: Option<Result<Vec<u8>, Problem>>,
    held: Option<(Problems, Instant)>,
    last_good: Option<Arc<Scene>>,
}

impl SceneWatch {
    pub fn new(path: PathBuf) -> Self {
        Self { path, stamp: None, content: None, held: None, last_good: None }
    }

    pub fn last_good(&self) -> Option<&Arc<Scene>> {
        self.last_good.as_ref()
    }

    /// How long until an error that is held back falls due.
    pub fn next_look(&self) -> Option<Duration> {
        self.held.as_ref().map(|(_, due)| due.saturating_duration_since(Instant::now()))
    }

    /// The news, if there is any.
    pub fn look(&mut self) -> Option<Result<SceneFile, Problems>> {
        let is_first = self.content.is_none();
        match self.read_if_changed() {
            Some(Ok(file)) => {
                (self.held, self.last_good) = (None, Some(file.scene.clone()));
                return Some(Ok(file));
            }
            Some(Err(problems)) => {
                let wait = if is_first { Duration::ZERO } else { patience(&problems) };
                self.held = Some((problems, Instant::now() + wait));
                // Reading took time, so a held error is only let go by a later look that finds nothing new.
                if !is_first {
                    return None;
                }
            }
            None => {}
        }
        self.held.take_if(|(_, due)| *due <= Instant::now()).map(|(problems, _)| Err(problems))
    }

    fn read_if_changed(&mut self) -> Option<Result<SceneFile, Problems>> {
        let stamp = Stamp::of(&self.path);
        if stamp.is_some() && stamp == self.stamp {
            return None;
        }
        self.stamp = stamp.filter(|stamp| !stamp.is_racy());
        let content = disk::read(&self.path, Limit::SCENE);
        if content.as_ref().is_err_and(|problem| problem.code != Code::TooLarge) {
            // Another program may let go of the file without changing it.
            self.stamp = None;
        }
        if self.content.as_ref() == Some(&content) {
            return None;
        }
        Some(match self.content.insert(content) {
            Ok(bytes) => scene::read(bytes, &self.path),
            Err(problem) => Err(problem.clone().into()),
        })
    }
}

/// How long a broken file must stay as it is before that is news.
fn patience(problems: &Problems) -> Duration {
    Duration::from_millis(match problems.first().code {
        // Just what a slow write, or a delete before a create, looks like halfway.
        Code::Empty | Code::CutShort | Code::ZeroFilled | Code::NotUtf8 => 1500,
        code if code.is_access() => 1500,
        // A write over old bytes, or one of a burst.
        _ => 200,
    })
}
