//! What the user can ask for. Integers in a command belong to the scene that is on screen.

use std::path::PathBuf;

use smol_str::SmolStr;

use super::charting::ChartCommand;
use super::fixing::FixCommand;
use super::graphs::GraphCommand;
use super::importing::ImportCommand;
use super::migrating::MigrationCommand;
use super::patching::RulesCommand;
use super::playtests::PlaytestsCommand;
use super::publishing::PublishCommand;
use super::spelling::SpellingCommand;
use super::translating::TranslateCommand;
use super::work::Shared;
use crate::engine::decisions::{Mark, StoredAnswer};
use crate::engine::edit::{Keep, Op, Selecting, Spot};
use crate::engine::game::Tweak;
use crate::engine::playtest::Branch;
use crate::engine::problem::Problem;
use crate::engine::proof::{Finding, Route};
use crate::engine::revision::Answer;
use crate::engine::scene::{Step, Thing};
use crate::engine::screenplay::Splice;
use crate::engine::triage::ticket::Choices;
use crate::jobs::inspect::player::Runs;
use crate::store::project::samples::Sample;
use crate::store::slots::Slot;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Opens a scene, a support zip, or the `game.json` of a folder. With no slot: the one it had last time, else one
    /// beside it.
    Open {
        scene: PathBuf,
        slot: Option<Slot>,
    },
    /// Opens the last game, or on the first run the short sample.
    Resume,
    OpenSample {
        sample: &'static Sample,
        fresh: bool,
    },
    /// Writes a starter game in a folder, and opens it.
    NewGame(PathBuf),
    /// Opens files as whatever they turn out to be: a game, a script, recordings or saves.
    Dropped(Vec<PathBuf>),
    /// Opens one recording, or a folder or a zip of them.
    OpenPlaytests(PathBuf),
    ForgetRecent(PathBuf),
    Close,
    /// Looks at the files now. The watcher does so by itself, but a network folder gives it no events.
    CheckFiles,
    TryEdit,
    /// One choice for each clash of the merge that git has left in the file.
    FinishMerge(Vec<Keep>),
    DismissStatus,
    Play(PlayCommand),
    Slot(SlotCommand),
    Saves(SavesCommand),
    Edit(EditCommand),
    Fix(FixCommand),
    Chart(ChartCommand),
    Import(ImportCommand),
    Graph(GraphCommand),
    Translate(TranslateCommand),
    Project(ProjectCommand),
    Playtests(PlaytestsCommand),
    Publish(PublishCommand),
    Rules(RulesCommand),
    Spelling(SpellingCommand),
}

#[derive(Clone, Debug, PartialEq)]
pub enum PlayCommand {
    Take(Step),
    /// The step with this number, as in the terminal player.
    Number(usize),
    Save,
    Load,
    New,
    Undo,
    Redo,
    GoTo(usize),
    /// Switches to the next of the branches that part at a position.
    NextBranch(usize),
    Bookmark(usize, Option<String>),
    Tweak(Tweak),
    /// Puts a route from a new game on the timeline, and goes to where this many of its steps are taken.
    Route(Route, usize),
    TakeMeTo(Thing),
    /// Like `TakeMeTo`, and from a new game if there is no way from here.
    PlayFrom(Thing),
    OpenScript(PathBuf),
    OpenRecording(PathBuf),
    /// Puts a tester's play on the timeline, and goes to one of its moments.
    ShowBranch(Shared<Branch>, usize),
    /// Goes to where the game was when it was last open.
    Continue,
    ClearTimeline,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SlotCommand {
    /// Saves to the slot of this name, which need not exist.
    SaveAs(String),
    /// These two also make it the slot of F5 and F9, unless they fail.
    SaveTo(PathBuf),
    Load(PathBuf),
    /// Loads a file that isn't to become the slot, such as a backup or an autosave.
    LoadCopy(PathBuf),
    /// Loads what is left of the save that the game was asked about.
    AcceptOffer,
    DismissOffer,
    Duplicate(PathBuf, String),
    Rename(PathBuf, String),
    Delete(PathBuf),
    /// Brings back the slot that was deleted from this path.
    BringBack(PathBuf),
    /// Puts an earlier version back into a slot.
    Restore {
        slot: PathBuf,
        version: PathBuf,
    },
    /// Lists this slot's earlier versions.
    Select(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub enum SavesCommand {
    Watch(PathBuf),
    Unwatch(PathBuf),
    /// Adds files, folders or zips to the table, for this visit only.
    Open(Vec<PathBuf>),
    Paste(String),
    CloseOpened,
    Inspect(PathBuf),
    /// Like `Paste`, for a save that shows what a patch does. It is judged in the open scene.
    InspectExample(String),
    /// Loads the text of such a save, migrated, and plays the route from there.
    PlayExample(String, Route),
    /// What the inspected save's player runs. That is forgotten with the next save.
    PlayerRuns(Runs),
    /// What the players of all opened saves run, until more are opened.
    OpenedSavesRun(Runs),
    PlayInspected,
    /// Writes the chosen repair of the inspected save to a file. Whoever names one that exists has asked the user.
    SaveFixed(Choices, PathBuf),
    UseKey(PathBuf),
    Migration(MigrationCommand),
    /// Takes back the last migration or deletion.
    Undo,
    DismissBanner,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    Apply(Op),
    /// Edits a conversation's text, after which the caret is on `line`.
    Write {
        dialogue: usize,
        splices: Vec<Splice>,
        line: usize,
    },
    Select(Spot),
    SelectMore(Selecting),
    /// With the text of the clipboard.
    Paste(String),
    /// Puts a copy of all that is selected beside it.
    Duplicate,
    /// Makes the edit that takes this problem of the draft away.
    Fix(Problem),
    /// The drag is over, so the next change is another step to undo.
    EndGesture,
    Undo,
    Redo,
    Save,
    /// The two answers for a read-only file.
    UnlockAndSave,
    LeaveReadOnly,
    SaveAs(PathBuf),
    Revert,
    /// One choice for each clash with the file.
    Settle(Vec<Keep>),
    SetBackdrop(Spot, PathBuf),
    /// Brings back the next set of unsaved edits that another window left behind.
    RecoverOtherEdits,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProjectCommand {
    Accept(Vec<Finding>, bool),
    /// Says whether the ending with this id wins.
    Mark(SmolStr, Mark),
    /// Says what a winning ending that the scene has lost became, or with `None` that it was cut.
    FollowEnding {
        old: SmolStr,
        new: Option<SmolStr>,
    },
    /// Moves the project folder that the game had under this id to its id now.
    TakeOverFolder(SmolStr),
    /// Names the open revision, or the older one that is under review.
    Release {
        name: String,
        is_reviewed: bool,
    },
    /// Lets the gates skip the release of this name, or with `false` count it again.
    Retire(String, bool),
    /// Rewrites each damaged revision of a release of which there is a good copy.
    MendReleases,
    /// Makes a revision known, and reviews the changes since: a file, a release name or a git ref.
    AddOlder(PathBuf),
    /// Reviews the changes since the revision with this fingerprint.
    Review(String),
    /// Settles a rename since the revision with this fingerprint.
    Answer(String, Answer),
    TakeBackAnswer(StoredAnswer),
    SavePlaythrough(String),
    Cover,
    Export(Export, PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Script,
    Lines,
    Dialogues,
    Support,
    Upgrades,
    Saves,
    Transcript,
}
