use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::document::{Limit, Text};
use crate::engine::edit::SceneText;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::scene::{Draft, Scene};
use crate::store::disk::{self, Stamp};

/// For damage that is just what a slow write, or a delete before a create, looks like halfway.
const SLOW_WRITE: Duration = Duration::from_millis(1500);
/// For a write over old bytes, or one of a burst.
const QUICK_WRITE: Duration = Duration::from_millis(200);

/// The scene's file as it is now.
pub struct SceneFile {
    /// Missing if the file isn't even well-shaped.
    pub source: Option<SceneText>,
    pub scene: Result<Arc<Scene>, Problems>,
    pub notice: Option<Problem>,
}

impl SceneFile {
    pub fn failed(problem: Problem) -> Self {
        Self { source: None, scene: Err(problem.into()), notice: None }
    }

    fn of(bytes: &[u8], path: &Path) -> Result<Self, Problem> {
        let Text { text, notice } = Text::decode(bytes)?;
        let draft = Draft::parse(&text)?;
        let scene = draft.validate_in(&text).map_err(|problems| problems.in_file(path));
        Ok(Self {
            source: Some(SceneText { text: text.into(), draft }),
            scene,
            notice: notice.map(|it| it.in_file(path)),
        })
    }
}

/// Decides when the scene has really changed, and holds back errors that a write in progress would explain.
pub(super) struct SceneWatch {
    path: PathBuf,
    /// The stamp at the last read, if it can be trusted to change with the file.
    stamp: Option<Stamp>,
    content: Option<Result<Vec<u8>, Problem>>,
    held: Option<(SceneFile, Instant)>,
    last_good: Option<Arc<Scene>>,
}

impl SceneWatch {
    pub fn new(path: PathBuf) -> Self {
        Self { path, stamp: None, content: None, held: None, last_good: None }
    }

    pub fn last_good(&self) -> Option<&Arc<Scene>> {
        self.last_good.as_ref()
    }

    /// Makes the file news at the next look.
    pub fn forget(&mut self) {
        self.stamp = None;
        self.content = None;
    }

    /// How long until an error that is held back falls due.
    pub fn next_look(&self) -> Option<Duration> {
        self.held.as_ref().map(|(_, due)| due.saturating_duration_since(Instant::now()))
    }

    /// The news, if there is any.
    pub fn look(&mut self) -> Option<SceneFile> {
        let is_first = self.content.is_none();
        let Some(file) = self.read_if_changed() else {
            return self.held.take_if(|(_, due)| *due <= Instant::now()).map(|(file, _)| file);
        };
        self.held = None;
        match &file.scene {
            Ok(scene) => self.last_good = Some(scene.clone()),
            Err(_) if is_first => {}
            // Reading took time, so a held error is only let go by a later look that finds nothing new.
            Err(problems) => {
                let due = Instant::now() + patience(problems);
                self.held = Some((file, due));
                return None;
            }
        }
        Some(file)
    }

    fn read_if_changed(&mut self) -> Option<SceneFile> {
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
        let file = match &content {
            Ok(bytes) => SceneFile::of(bytes, &self.path),
            Err(problem) => Err(problem.clone()),
        };
        self.content = Some(content);
        Some(file.unwrap_or_else(|problem| SceneFile::failed(problem.in_file(&self.path))))
    }
}

/// How long a broken file must stay as it is before that is news.
fn patience(problems: &Problems) -> Duration {
    match problems.first().code {
        Code::Empty | Code::CutShort | Code::ZeroFilled | Code::NotUtf8 => SLOW_WRITE,
        code if code.is_access() => SLOW_WRITE,
        _ => QUICK_WRITE,
    }
}
