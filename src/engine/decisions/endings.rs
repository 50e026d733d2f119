//! Which endings win.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::engine::document::{self, Document};
use crate::engine::edit::{EditLog, Mark};
use crate::engine::problem::words::{self, quote};
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::Goals;
use crate::engine::revision::Bridge;
use crate::engine::scene::{Draft, EndingIx, Kind, Scene, Thing};

const MOST_NAMED: usize = 4;

/// The marks of all endings, by id, as `winning.json` holds them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndingMarks {
    version: u32,
    #[serde(rename = "endings")]
    winning: BTreeSet<SmolStr>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    losing: BTreeSet<SmolStr>,
    /// Ids that won before they were renamed or cut. Old revisions are judged by them.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    former: BTreeSet<SmolStr>,
}

document::versioned!(EndingMarks);

/// Why nothing can be said about winning until somebody decides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GoalTrouble {
    /// These ids are marked as winning, and the scene doesn't have them.
    Vanished(Vec<SmolStr>),
    /// Endings are marked, but none that the scene has as winning.
    NoneWins,
    /// The game has no marks, and beside it lie those of this game id, which no scene has any more.
    Orphaned(SmolStr),
}

impl Default for EndingMarks {
    fn default() -> Self {
        Self { version: Self::VERSION, winning: BTreeSet::new(), losing: BTreeSet::new(), former: BTreeSet::new() }
    }
}

impl EndingMarks {
    pub fn of(&self, id: &str) -> Option<Mark> {
        if self.winning.contains(id) {
            return Some(Mark::Wins);
        }
        self.losing.contains(id).then_some(Mark::Loses)
    }

    /// Whether nobody has decided anything, so that every ending counts.
    pub fn is_empty(&self) -> bool {
        self.winning.is_empty() && self.losing.is_empty() && self.former.is_empty()
    }

    /// The unmarked endings that an answer with these goals rests on. There are none in a game with one ending, or
    /// if the goals don't come from the marks, as with `--goal`.
    pub fn undecided_in(&self, scene: &Scene, goals: &Goals) -> Vec<EndingIx> {
        let matters = scene.count(Kind::Ending) > 1 && *goals == self.goals(scene);
        if matters { self.unmarked(scene).collect() } else { Vec::new() }
    }

    pub fn unmarked(&self, scene: &Scene) -> impl Iterator<Item = EndingIx> {
        scene.all().filter(|&ending| self.of(scene.id(ending)).is_none())
    }

    /// The marked ids that the scene doesn't have, the winning ones first.
    pub fn vanished(&self, scene: &Scene) -> impl Iterator<Item = &SmolStr> {
        self.winning.iter().chain(&self.losing).filter(|id| scene.find::<EndingIx>(id).is_none())
    }

    pub fn set(&mut self, id: &str, mark: Mark) {
        self.winning.remove(id);
        self.losing.remove(id);
        self.former.remove(id);
        match mark {
            Mark::Wins => self.winning.insert(id.into()),
            Mark::Loses => self.losing.insert(id.into()),
        };
    }

    /// Moves a mark to the ending's new id, or with `None` notes that the ending was cut.
    pub fn follow(&mut self, old: &str, new: Option<&str>) {
        let Some(mark) = self.of(old) else { return };
        self.winning.remove(old);
        self.losing.remove(old);
        if mark == Mark::Wins {
            self.former.insert(old.into());
        }
        if let Some(new) = new {
            self.set(new, mark);
        }
    }

    /// The marks for `draft`, where these are the marks for `file` and `log` leads from one to the other.
    #[must_use]
    pub fn after_edits(&self, file: &Draft, draft: &Draft, log: &EditLog) -> Self {
        let in_draft: HashSet<&str> = draft.endings.iter().map(|ending| ending.id.as_str()).collect();
        let is_in_draft = |id: &str| in_draft.contains(id);
        let mut given = log.marks();
        given.retain(|(id, _)| is_in_draft(id));
        let mut before = self.clone();
        // An only ending has won all along, and goes on winning when the second one is marked.
        if let [only] = file.endings.as_slice()
            && self.is_empty()
            && !given.is_empty()
        {
            before.set(&only.id, Mark::Wins);
        }

        // All leave their ids before any arrives, since two may have traded them.
        let mut after = before.clone();
        let mut arriving = Vec::new();
        for ending in file.endings.iter() {
            let Some(mark) = before.of(&ending.id) else { continue };
            after.follow(&ending.id, None);
            arriving.extend(log.follow(Kind::Ending, &ending.id).filter(|id| is_in_draft(id)).map(|id| (id, mark)));
        }
        for (id, mark) in arriving.into_iter().chain(given) {
            after.set(&id, mark);
        }
        after
    }

    /// Every ending while none is marked, and else only those marked as winning. See [`trouble`](Self::trouble).
    pub fn goals(&self, scene: &Scene) -> Goals {
        if self.is_empty() {
            return Goals::every_ending(scene);
        }
        Goals::only(self.winning.iter().filter_map(|id| scene.find(id)))
    }

    /// The goals of the bridge's old revision, where `goals` are those of its new one. An old ending wins if what it
    /// became does, and one that was cut keeps the mark that it had.
    pub fn old_goals(&self, bridge: &Bridge, goals: &Goals) -> Goals {
        let old = bridge.old();
        if !goals.are_known() {
            return Goals::unknown();
        }
        if !goals.is_chosen {
            return Goals::every_ending(old);
        }
        let wins = |&ending: &EndingIx| match bridge.kept(ending) {
            Some(Thing::Ending(now)) => goals.wins(now),
            _ => self.winning.contains(old.id(ending)) || self.former.contains(old.id(ending)),
        };
        Goals::only(old.all().filter(wins))
    }

    pub fn trouble(&self, scene: &Scene) -> Option<GoalTrouble> {
        let vanished: Vec<SmolStr> = self.vanished(scene).filter(|id| self.winning.contains(*id)).cloned().collect();
        if !vanished.is_empty() {
            return Some(GoalTrouble::Vanished(vanished));
        }
        (self.winning.is_empty() && !self.is_empty()).then_some(GoalTrouble::NoneWins)
    }
}

impl Goals {
    /// For when nobody can tell which endings win.
    pub fn unknown() -> Self {
        let mut goals = Self::only([]);
        goals.is_chosen = false;
        goals
    }

    /// A scene has at least one ending, so goals that nobody chose are only empty if they are [unknown](Self::unknown).
    pub fn are_known(&self) -> bool {
        self.is_chosen || self.endings().len() > 0
    }

    /// Whether several endings count only because nobody has marked any. Some may be deaths, so an answer may claim
    /// no more than that some ending can be reached.
    pub fn is_any_of_several(&self) -> bool {
        !self.is_chosen && self.endings().len() > 1
    }
}

impl GoalTrouble {
    /// What is wrong, without the remedy.
    pub fn sentence(&self) -> String {
        match self {
            Self::Vanished(ids) => {
                let names = words::list(ids.iter().map(|id| quote(id)), MOST_NAMED);
                let (verb, them) = if ids.len() == 1 { ("is", "that ending") } else { ("are", "those endings") };
                format!("{names} {verb} marked as winning, but the scene no longer has {them}.")
            }
            Self::NoneWins => "No ending of the scene is marked as winning.".to_owned(),
            Self::Orphaned(game_id) => format!(
                "The winning endings are kept for the game id {}, which no scene here has. The id may have changed.",
                quote(game_id)
            ),
        }
    }

    /// With the remedy for somebody at the command line.
    pub fn problem(&self, scene: &Scene) -> Problem {
        let endings = words::list(scene.all::<EndingIx>().map(|ending| quote(scene.id(ending))), MOST_NAMED);
        let remedy = match self {
            Self::Vanished(_) | Self::NoneWins => {
                format!("Open the game in the window and say which win, or list them in this file. It has {endings}.")
            }
            Self::Orphaned(game_id) => format!(
                "If it is this game, rename the folder .sceneproof/{game_id} to .sceneproof/{}. If not, delete that \
                 folder, or mark this game's endings in the window.",
                scene.game_id()
            ),
        };
        Problem::new(Code::GoalsUnknown, format!("{} {remedy}", self.sentence()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::decisions::tests::cell;

    fn winners(goals: &Goals, scene: &Scene) -> Vec<String> {
        goals.endings().map(|ending| scene.id(ending).to_string()).collect()
    }

    #[test]
    fn every_ending_wins_only_until_one_is_marked() {
        let scene = cell(&["escape", "death"]);
        let mut marks = EndingMarks::default();
        assert_eq!(winners(&marks.goals(&scene), &scene), ["escape", "death"]);
        marks.set("death", Mark::Loses);
        assert_eq!((marks.goals(&scene).endings().len(), marks.trouble(&scene)), (0, Some(GoalTrouble::NoneWins)));
        marks.set("escape", Mark::Wins);
        assert_eq!((winners(&marks.goals(&scene), &scene), marks.trouble(&scene)), (vec!["escape".into()], None));
    }

    #[test]
    fn a_file_with_only_winning_endings_keeps_its_meaning() {
        let scene = cell(&["escape", "death"]);
        let marks: EndingMarks = document::parse(r#"{"version": 1, "endings": ["escape"]}"#).unwrap();
        assert_eq!(winners(&marks.goals(&scene), &scene), ["escape"]);
        assert_eq!(serde_json::to_string(&marks).unwrap(), r#"{"version":1,"endings":["escape"]}"#);
    }

    #[test]
    fn losing_the_last_winner_never_makes_all_win() {
        let scene = cell(&["death"]);
        let mut marks = EndingMarks::default();
        marks.set("escape", Mark::Wins);
        assert_eq!(marks.trouble(&scene), Some(GoalTrouble::Vanished(vec!["escape".into()])));
        assert_eq!(marks.goals(&scene).endings().len(), 0);
        marks.follow("escape", None);
        assert_eq!((marks.goals(&scene).endings().len(), marks.trouble(&scene)), (0, Some(GoalTrouble::NoneWins)));
    }

    #[test]
    fn a_cut_ending_keeps_its_mark_in_an_old_revision() {
        let old = cell(&["escape", "pardon", "death"]);
        let new = cell(&["escape"]);
        let mut marks = EndingMarks::default();
        marks.set("escape", Mark::Wins);
        marks.set("pardon", Mark::Wins);
        marks.follow("pardon", None);
        let goals = marks.old_goals(&Bridge::new(old.clone(), new.clone(), &[]), &marks.goals(&new));
        assert_eq!(winners(&goals, &old), ["escape", "pardon"]);
    }
}
