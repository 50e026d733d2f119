use std::sync::Arc;

use crate::engine::decisions::Decisions;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Goals, Judge, Limits};
use crate::engine::revision::{Archive, Diff};
use crate::engine::save::seal::Key;
use crate::engine::scene::Scene;
use crate::engine::upgrade::{History, Project};

/// One revision that saves are judged against, with all that this takes. It remembers its work, and can be shared by threads.
#[derive(Debug)]
pub struct SaveJudge {
    pub scene: Arc<Scene>,
    pub goals: Goals,
    pub decisions: Arc<Decisions>,
    pub history: History,
    pub key: Option<Key>,
    /// For each question about each save.
    pub limits: Limits,
}

impl SaveJudge {
    pub fn new(scene: Arc<Scene>, archive: Arc<dyn Archive>, decisions: Arc<Decisions>) -> Self {
        Self::of(Project::new(scene, archive, decisions))
    }

    pub fn of(project: Project) -> Self {
        Self {
            scene: project.scene.clone(),
            goals: project.goals.clone(),
            decisions: project.decisions.clone(),
            history: History::new(project),
            key: None,
            limits: Limits::default(),
        }
    }

    /// Takes over what the judge before it has worked out.
    pub fn follow(&mut self, earlier: &Self) {
        self.history.follow(&earlier.history);
    }

    /// A judge like this one, for a release.
    pub fn of_release(&self, name: &str) -> Result<Self, Problem> {
        let missing = |message: String| Problem::new(Code::UnknownRevision, message);
        let release = self.decisions.releases.iter().find(|release| release.name == name);
        let release = release.ok_or_else(|| missing(format!("There is no release {}.", quote(name))))?;
        let scene = self.revision(&release.fingerprint);
        let scene = scene.ok_or_else(|| missing(format!("The scene of release {name} can't be found.")))?;
        let goals = self.history.judge_of(&scene).goals().clone();
        let judge = Self::of(Project { scene, goals, ..self.history.project.clone() });
        Ok(Self { key: self.key.clone(), limits: self.limits.clone(), ..judge })
    }

    /// `None` for a game that is too large to model.
    pub fn judge(&self) -> Option<&Arc<Judge>> {
        self.history.judge().within(&self.limits).ok()
    }

    /// Like [`judge`](Self::judge), and never waits.
    pub fn judge_if_made(&self) -> Option<&Arc<Judge>> {
        self.history.judge().if_made()
    }

    /// The name of the release that the scene is, if it is one.
    pub fn release(&self) -> Option<&str> {
        self.decisions.release_of(self.scene.fingerprint().as_str())
    }

    pub fn revision(&self, fingerprint: &str) -> Option<Arc<Scene>> {
        self.history.revision(fingerprint)
    }

    pub fn changes_since(&self, old: &Arc<Scene>) -> Arc<Diff> {
        self.history.comparison(old).diff().clone()
    }
}
