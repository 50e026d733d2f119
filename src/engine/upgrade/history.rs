//! A game's old revisions, as the open scene sees them.

use std::sync::Arc;

use super::chain::Upgrade;
use super::patch::{Comparison, Patch};
use super::placing;
use super::released::ReleaseFacts;
use crate::engine::decisions::{Decisions, Legs};
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Goals, LazyJudge};
use crate::engine::revision::{Answer, Archive, RevisionName, UpgradeRule};
use crate::engine::scene::{EndingIx, Fingerprint, Scene, Thing};
use crate::engine::sync::Memo;

/// Everything that an answer about old saves depends on.
#[derive(Clone, Debug)]
pub struct Project {
    pub scene: Arc<Scene>,
    pub goals: Goals,
    pub decisions: Arc<Decisions>,
    pub archive: Arc<dyn Archive>,
    /// The user's word on renames, beyond what is stored.
    pub answers: Vec<Answer>,
}

/// A project, and what has been worked out about it. It can be shared by threads.
#[derive(Debug)]
pub struct History {
    pub project: Project,
    judge: Arc<LazyJudge>,
    comparisons: Arc<Comparisons>,
    old_judges: Arc<Memo<Fingerprint, Arc<LazyJudge>>>,
    /// For which only some endings of a revision count.
    ending_judges: Arc<Memo<EndingsOf, Arc<LazyJudge>>>,
    /// For each unreleased revision, how many releases came before it.
    placings: Arc<Memo<Fingerprint, usize>>,
    patches: Memo<[Fingerprint; 2], Arc<Patch>>,
    upgrades: Memo<[Fingerprint; 2], Arc<Upgrade>>,
    pub(super) facts: Arc<ReleaseFacts>,
}

/// A revision, and some of its endings.
type EndingsOf = (Fingerprint, Vec<EndingIx>);

/// Compares each pair of revisions once. That doesn't depend on the upgrade rules.
#[derive(Debug)]
struct Comparisons {
    project: Project,
    known: Memo<[Fingerprint; 2], Arc<Comparison>>,
    legs: Legs,
}

impl Project {
    pub fn new(scene: Arc<Scene>, archive: Arc<dyn Archive>, decisions: Arc<Decisions>) -> Self {
        Self { goals: decisions.goals(&scene), scene, decisions, archive, answers: Vec::new() }
    }

    /// Whether any two revisions compare the same in both projects.
    pub(super) fn has_the_renames_of(&self, other: &Self) -> bool {
        self.answers == other.answers
            && self.decisions.renames == other.decisions.renames
            && self.decisions.releases == other.decisions.releases
    }
}

impl Comparisons {
    fn get(&self, old: &Arc<Scene>, new: &Arc<Scene>) -> Arc<Comparison> {
        let Project { decisions, answers, archive, .. } = &self.project;
        let compare = || Arc::new(Comparison::new(decisions.bridge_over(&self.legs, [old, new], answers, &**archive)));
        self.known.get(&[old.fingerprint().clone(), new.fingerprint().clone()], compare)
    }
}

impl History {
    pub fn new(project: Project) -> Self {
        Self {
            judge: Arc::new(LazyJudge::new(project.scene.clone(), project.goals.clone())),
            comparisons: Arc::new(Comparisons {
                project: project.clone(),
                known: Memo::default(),
                legs: Legs::default(),
            }),
            old_judges: Arc::default(),
            ending_judges: Arc::default(),
            placings: Arc::default(),
            patches: Memo::default(),
            upgrades: Memo::default(),
            facts: Arc::default(),
            project,
        }
    }

    /// Takes over what `earlier` has worked out and an edit hasn't outdated.
    pub fn follow(&mut self, earlier: &Self) {
        self.judge.follow(&earlier.judge);
        let ours = &self.project;
        if ReleaseFacts::hold_for(ours, &earlier.project) {
            self.facts = earlier.facts.clone();
        }
        if ours.has_the_renames_of(&earlier.project) {
            let is_wanted = |fingerprint: &Fingerprint| {
                fingerprint == ours.scene.fingerprint() || ours.decisions.release_of(fingerprint.as_str()).is_some()
            };
            let known = earlier.comparisons.known.keeping(|pair| pair.iter().all(is_wanted));
            let legs = earlier.comparisons.legs.keeping(|pair| pair.iter().all(is_wanted));
            self.comparisons = Arc::new(Comparisons { project: ours.clone(), known, legs });
        }
    }

    /// The same project with other upgrade rules for the release that has this fingerprint.
    #[must_use]
    pub fn with_rules(&self, fingerprint: &str, rules: &[UpgradeRule]) -> Self {
        let decisions = self.project.decisions.with_rules(fingerprint, rules);
        let project = Project { decisions: decisions.into(), ..self.project.clone() };
        Self {
            facts: if ReleaseFacts::hold_for(&project, &self.project) { self.facts.clone() } else { Arc::default() },
            project,
            judge: self.judge.clone(),
            comparisons: self.comparisons.clone(),
            old_judges: self.old_judges.clone(),
            ending_judges: self.ending_judges.clone(),
            placings: self.placings.clone(),
            patches: self.patches.keeping(|[leaves, _]| leaves.as_str() != fingerprint),
            upgrades: Memo::default(),
        }
    }

    /// The same project, as if another of its revisions were the open scene.
    #[must_use]
    pub fn at(&self, revision: &Arc<Scene>) -> Self {
        let judge = self.judge_of(revision);
        let project = Project { scene: revision.clone(), goals: judge.goals().clone(), ..self.project.clone() };
        Self {
            judge,
            comparisons: self.comparisons.clone(),
            patches: self.patches.keeping(|_| true),
            facts: self.facts.clone(),
            ..Self::new(project)
        }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.project.scene
    }

    /// The open scene, or any revision that can be found.
    pub fn revision(&self, fingerprint: &str) -> Option<Arc<Scene>> {
        if fingerprint == self.scene().fingerprint().as_str() {
            return Some(self.scene().clone());
        }
        Some(self.project.archive.find(fingerprint)?.scene)
    }

    /// The release's name, or the best one that the revision has.
    pub fn name_of(&self, fingerprint: &str) -> RevisionName {
        if let Some(name) = self.project.decisions.release_of(fingerprint) {
            return RevisionName::Release(name.to_owned());
        }
        let found = self.project.archive.find(fingerprint);
        found.map_or_else(|| RevisionName::Unnamed(fingerprint.to_owned()), |revision| revision.name)
    }

    /// The problem with a release whose scene can't be found.
    pub fn missing(&self, fingerprint: &str) -> Problem {
        self.project.archive.why_missing(fingerprint).unwrap_or_else(|| {
            Problem::new(Code::UnknownRevision, format!("The scene of {} can't be found.", self.name_of(fingerprint)))
        })
    }

    /// The judge of the open scene.
    pub fn judge(&self) -> &Arc<LazyJudge> {
        &self.judge
    }

    /// The judge of any revision. An old ending wins if what it became does, and one that was cut keeps its mark.
    pub fn judge_of(&self, revision: &Arc<Scene>) -> Arc<LazyJudge> {
        if revision.fingerprint() == self.scene().fingerprint() {
            return self.judge.clone();
        }
        self.old_judges.get(revision.fingerprint(), || {
            let Project { goals, decisions, .. } = &self.project;
            let old_goals = decisions.endings.old_goals(&self.comparison(revision).bridge, goals);
            Arc::new(LazyJudge::new(revision.clone(), old_goals))
        })
    }

    /// The judge of a revision in which only these endings win.
    pub fn judge_for(&self, revision: &Arc<Scene>, endings: Vec<EndingIx>) -> Arc<LazyJudge> {
        let key = (revision.fingerprint().clone(), endings);
        self.ending_judges.get(&key, || Arc::new(LazyJudge::new(revision.clone(), Goals::only(key.1.clone()))))
    }

    /// The step from one revision to the next, with the rules that leave the first.
    pub fn patch(&self, old: &Arc<Scene>, next: &Arc<Scene>) -> Arc<Patch> {
        self.patches.get(&[old.fingerprint().clone(), next.fingerprint().clone()], || {
            let leaves = old.fingerprint().as_str();
            let rules = self.project.decisions.rules_leaving(leaves);
            Arc::new(Patch::new(self.comparisons.get(old, next), self.name_of(leaves), rules))
        })
    }

    /// An old revision beside the open scene.
    pub fn comparison(&self, old: &Arc<Scene>) -> Arc<Comparison> {
        self.comparisons.get(old, self.scene())
    }

    /// The way of an old revision's saves to the open scene.
    pub fn upgrade(&self, old: &Arc<Scene>) -> Arc<Upgrade> {
        self.upgrade_between(old, self.scene())
    }

    /// The patch that the rules of `old` are for: to the next release, or else to the open scene.
    pub fn leaving(&self, old: &Arc<Scene>) -> Arc<Patch> {
        let next = self.upgrade(old).patches[0].newer().clone();
        let releases = self.release_line();
        let own = releases.iter().rposition(|&release| release == old.fingerprint().as_str());
        let next_release = own.and_then(|own| self.revision(releases.get(own + 1)?));
        self.patch(old, &next_release.unwrap_or(next))
    }

    /// `new` is the open scene, or a release that came after `old`.
    pub fn upgrade_between(&self, old: &Arc<Scene>, new: &Arc<Scene>) -> Arc<Upgrade> {
        let key = [old.fingerprint().clone(), new.fingerprint().clone()];
        self.upgrades.get(&key, || Arc::new(self.find_way(old, new)))
    }

    /// The releases that came before a revision, oldest first, as fingerprints. Each differs from the one after it.
    pub fn releases_before(&self, revision: &Scene) -> Vec<&str> {
        let mut releases = self.release_line();
        let own = releases.iter().rposition(|&release| release == revision.fingerprint().as_str());
        let count = own.unwrap_or_else(|| {
            self.placings.get(revision.fingerprint(), || self.next_release_after(revision, &releases))
        });
        releases.truncate(count);
        releases
    }

    /// Each of the user's answers that has settled something, with the two revisions between which it did.
    pub fn settling_answers(&self) -> Vec<(Arc<Comparison>, Answer)> {
        let Project { decisions, answers, archive, .. } = &self.project;
        let mut found = Vec::new();
        if answers.is_empty() {
            return found;
        }
        for comparison in self.comparisons.known.values() {
            let aided = &comparison.bridge;
            let unaided = decisions.bridge(aided.old(), aided.newer(), &[], &**archive);
            let has_settled = |(thing, now): (Thing, Option<Thing>)| {
                aided.kept(thing) == now && (now.is_none() || unaided.kept(thing) != now)
            };
            let settling = answers.iter().filter(|it| it.things(aided.old(), aided.newer()).is_some_and(has_settled));
            found.extend(settling.map(|answer| (comparison.clone(), answer.clone())));
        }
        found
    }

    fn release_line(&self) -> Vec<&str> {
        let mut line: Vec<&str> = self.project.decisions.releases.iter().map(|it| it.fingerprint.as_str()).collect();
        line.dedup();
        line
    }

    /// The index of the first of `releases` that came after an unreleased revision, or their number if none did.
    fn next_release_after(&self, revision: &Scene, releases: &[&str]) -> usize {
        if releases.is_empty() || revision.fingerprint() == self.scene().fingerprint() {
            return releases.len();
        }
        let found = releases.iter().enumerate().filter_map(|(index, release)| Some((index, self.revision(release)?)));
        let (mut indices, mut scenes): (Vec<usize>, Vec<Arc<Scene>>) = found.unzip();
        indices.push(releases.len());
        scenes.push(self.scene().clone());
        indices[placing::next_after(revision, &Vec::from_iter(scenes.iter().map(|scene| &**scene)))]
    }

    fn find_way(&self, old: &Arc<Scene>, new: &Arc<Scene>) -> Upgrade {
        let decisions = &self.project.decisions;
        let before_new = self.releases_before(new);
        let own = before_new.iter().rposition(|&release| release == old.fingerprint().as_str());
        let is_released = decisions.release_of(old.fingerprint().as_str()).is_some();
        let first = match own {
            Some(index) => index + 1,
            // A later release has no way back but the renames, and without rules there is no chain to join.
            None if is_released || decisions.rules.is_empty() => before_new.len(),
            None => self.releases_before(old).len().min(before_new.len()),
        };
        let mut stops = vec![old.clone()];
        let mut gap = None;
        for index in first..before_new.len() {
            let has_rules = |release: &&str| !decisions.rules_leaving(release).is_empty();
            match self.revision(before_new[index]) {
                Some(release) => stops.push(release),
                None if before_new[index.saturating_sub(1)..=index].iter().any(has_rules) => {
                    gap = Some(self.missing(before_new[index]));
                }
                None => {}
            }
        }
        stops.push(new.clone());
        let patches = match own {
            None if is_released => vec![self.direct_way(old, new)()],
            _ => stops.windows(2).map(|pair| self.patch(&pair[0], &pair[1])).collect(),
        };
        Upgrade::new(patches, self.direct_way(old, new), gap)
    }

    fn direct_way(&self, old: &Arc<Scene>, new: &Arc<Scene>) -> Box<dyn FnOnce() -> Arc<Patch> + Send> {
        let comparisons = self.comparisons.clone();
        let name = self.name_of(old.fingerprint().as_str());
        let [old, new] = [old, new].map(Arc::clone);
        Box::new(move || Arc::new(Patch::new(comparisons.get(&old, &new), name, Vec::new())))
    }
}
