//! Migrating the saves of the table: the plan that the preview shows is the one that is carried out.

use std::path::{Path, PathBuf};

use super::outcome::{Outbox, Outcome};
use super::saves::SaveTable;
use super::status::{Status, Tone};
use super::watch::Place;
use super::work::{Background, Derived, Reply, Shared};
use crate::engine::problem::words;
use crate::engine::triage::{self, SaveJudge};
use crate::jobs::migrate::{self, Action, Destination, Plan, Planned};
use crate::jobs::on_disk;
use crate::jobs::undo::Undoable;
use crate::store::disk;
use crate::store::sources::Gathered;

/// Where copies go until the user picks a folder, inside the slot's own.
const USUAL_FOLDER: &str = "migrated";

pub struct Migrating {
    /// Set while the preview is open.
    options: Option<MigrationOptions>,
    preview: Derived<Inputs, Shared<Preview>>,
}

#[derive(Clone, PartialEq)]
pub struct MigrationOptions {
    /// For the saves that aren't the user's own.
    pub folder: PathBuf,
    pub drop_missing: bool,
}

#[derive(Clone, PartialEq)]
struct Inputs {
    judge: Shared<SaveJudge>,
    table: Shared<SaveTable>,
    options: MigrationOptions,
}

pub struct Preview {
    /// The user's own slots, in place.
    pub own: Plan,
    /// All other saves, as copies.
    pub others: Plan,
    judge: Shared<SaveJudge>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MigrationCommand {
    Preview,
    SetFolder(PathBuf),
    SetDropMissing(bool),
    /// Carries out the preview, or only its part for the user's own slots.
    Start {
        only_own: bool,
    },
    Cancel,
}

impl Migrating {
    pub(super) fn new(background: &Background) -> Self {
        Self { options: None, preview: Derived::new("Couldn't plan the migration", background) }
    }

    /// `None` unless the preview is open.
    pub fn options(&self) -> Option<&MigrationOptions> {
        self.options.as_ref()
    }

    pub fn preview(&self) -> Option<&Shared<Preview>> {
        self.preview.get()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.preview.failure()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.preview.is_busy()
    }

    pub(super) fn apply(&mut self, command: MigrationCommand, scene_path: &Path, slot_folder: &Path, out: &mut Outbox) {
        match (command, &mut self.options) {
            (MigrationCommand::Preview, _) => {
                self.options = Some(MigrationOptions { folder: slot_folder.join(USUAL_FOLDER), drop_missing: false });
            }
            (MigrationCommand::SetFolder(folder), Some(options)) => options.folder = disk::absolute(&folder),
            (MigrationCommand::SetDropMissing(drops), Some(options)) => options.drop_missing = drops,
            (MigrationCommand::Start { only_own }, Some(_)) => self.start(only_own, scene_path, out),
            (MigrationCommand::Cancel, _) | (_, None) => self.close(),
        }
    }

    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>, table: &Shared<SaveTable>) {
        let Some(options) = self.options.clone() else { return };
        self.preview.ask(Inputs { judge: judge.clone(), table: table.clone(), options }, plan);
        self.preview.poll();
    }

    fn close(&mut self) {
        self.options = None;
        self.preview.clear();
    }

    fn start(&mut self, only_own: bool, scene_path: &Path, out: &mut Outbox) {
        let Some(preview) = self.preview().cloned() else {
            return out.say(Tone::Warning, "Nothing was migrated: the saves or the scene changed meanwhile.");
        };
        self.close();
        if let Some(problem) = preview.judge.decisions.problems.first() {
            return out.fail("Couldn't migrate, since the project folder can't be read", problem.clone());
        }
        let scene_path = scene_path.to_owned();
        out.say(Tone::Plain, "Migrating…");
        out.run_long("Couldn't migrate", move |_| {
            on_disk::require(&preview.judge.scene, &scene_path)?;
            let mut plans = vec![preview.own.clone()];
            if !only_own {
                plans.push(preview.others.clone());
            }
            let mut written = Vec::new();
            for plan in &mut plans {
                written.extend(migrate::carry_out(&preview.judge, plan, &|| {}));
            }
            let status = summary(written.len(), plans.iter().flat_map(|plan| &plan.batch.saves));
            Ok(Outcome::Wrote(status, (!written.is_empty()).then_some(Undoable::Migration(written))))
        });
    }
}

fn plan(Inputs { judge, table, options }: Inputs, reply: &Reply<Shared<Preview>>) -> Shared<Preview> {
    let mut own = Gathered::default();
    let mut others = Gathered::default();
    for row in table.rows.iter().filter(|row| row.reading.needs_migration_to(&judge.scene)) {
        let files = if row.place == Place::Own { &mut own } else { &mut others };
        files.sources.push(row.source.clone());
    }
    let limits = reply.limits(judge.limits.time);
    let plan = |files, destination| migrate::plan(&judge, files, destination, options.drop_missing, &limits, &|| {});
    let own = plan(&own, Destination::InPlace);
    let others = plan(&others, Destination::Folder(options.folder.clone()));
    Shared::new(Preview { own, others, judge })
}

fn summary<'a>(written: usize, saves: impl Iterator<Item = &'a Planned>) -> Status {
    let migrated = words::count(written, "save");
    let left_behind: Vec<&Planned> = saves.filter(|save| save.action == Action::LeaveBehind).collect();
    let Some(first) = left_behind.first() else { return Status::new(Tone::Good, format!("Migrated {migrated}.")) };
    let left = words::number(left_behind.len());
    let file = disk::file_name(&first.source.path);
    let why = triage::main_reason(&first.judged.verdict);
    Status::new(Tone::Warning, format!("Migrated {migrated}, and left {left} behind. {file}: {why}"))
}
