//! The open project without egui: it applies commands, watches files and runs background work.
//!
//! Nothing here waits. An [`OpenGame`] is made of parts, each of which owns its state. A part is handed what it needs,
//! and hands back outcomes. [`work`] has the few ways in which work leaves the UI thread.

mod arranging;
mod bench;
mod charting;
mod clipboard;
mod command;
mod comparing;
mod deciding;
mod editing;
mod exporting;
mod fixing;
mod graphs;
mod importing;
mod inspecting;
mod judging;
mod light;
mod loading;
mod locate;
mod logging;
mod mending;
mod merging;
mod migrating;
mod open_game;
mod outcome;
mod patching;
mod playing;
mod playtests;
mod playthroughs;
mod proving;
mod publishing;
mod recent;
mod saves;
mod saving;
mod searching;
mod slots;
mod spelling;
mod status;
mod undoing;
mod watch;
pub mod work;

pub use bench::Workbench;
pub use charting::{ChartCommand, ChartMarks, Whose};
pub use command::{Command, EditCommand, Export, PlayCommand, ProjectCommand, SavesCommand, SlotCommand};
pub use comparing::{Comparison, Question};
pub use fixing::FixCommand;
pub use graphs::{GraphCommand, WantedDialogue, WantedMap};
pub use importing::ImportCommand;
pub use inspecting::Inspection;
pub use light::LosingStep;
pub use mending::DamagedRevision;
pub use merging::MergeOffer;
pub use migrating::{MigrationCommand, MigrationOptions, Preview};
pub use open_game::OpenGame;
pub use outcome::Focus;
pub use patching::RulesCommand;
pub use playtests::PlaytestsCommand;
pub use proving::Proved;
pub use publishing::{PublishCommand, PublishForm, PublishStage};
pub use recent::RecentGame;
pub use saves::{Impact, SaveRow, SaveTable, Saves, Selected, Verdicts};
pub use slots::SlotList;
pub use spelling::{Spelling, SpellingCommand};
pub use status::{Status, Tone};
pub use watch::Place;
