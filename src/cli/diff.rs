//! `diff` and `release`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::output::{self, BAD, Exit, FAINT, Failure, GOOD, Outcome, STRONG, WARNING, safe_line};
use super::project::ProjectOptions;
use crate::engine::decisions::Decisions;
use crate::engine::problem::{Problem, words};
use crate::engine::revision::{Bridge, Change, Piece};
use crate::engine::triage::OldSaves;
use crate::store::project::{Folder, Home, Revisions};

#[derive(Debug, clap::Args)]
pub struct Diff {
    /// A file, a release name or a git ref
    old: PathBuf,
    /// The scene file
    new: PathBuf,
    /// A change that every save survives, once migrated, is no problem
    #[arg(long)]
    allow_migratable: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: ProjectOptions,
}

impl Diff {
    pub fn run(self) -> Outcome {
        let open = self.options.open(&self.new)?;
        let judge = &open.judge;
        let old = open.revisions.named(&self.old, &judge.decisions)?.scene;
        let questions =
            |bridge: &Bridge| bridge.doubts().iter().map(|doubt| bridge.question(doubt)).collect::<Vec<Problem>>();
        let (diff, questions) = (judge.changes_since(&old), judge.with_bridge(&old, questions));
        let verdict = judge.patch_verdict(&old, &judge.limits);
        let route = verdict.route.as_ref().map(|route| old.script(route));

        if self.json {
            let is_same = verdict.old_saves == OldSaves::Current;
            let mut document = json!({"same_fingerprint": is_same, "old_saves": verdict.old_saves, "route": route});
            (document["sentence"], document["questions"]) = (json!(verdict.sentence), json!(questions));
            document["changes"] = diff.changes.iter().map(to_json).collect();
            output::print_json(&document)?;
        } else {
            let mut out = Vec::new();
            diff.changes.iter().try_for_each(|change| print(&mut out, change))?;
            questions.iter().try_for_each(|it| {
                writeln!(out, "\n{} Settle it with --rename KIND:OLD=NEW.", safe_line(&it.message))
            })?;
            let style = match verdict.old_saves {
                OldSaves::Current | OldSaves::Safe => GOOD,
                OldSaves::Undecided => WARNING,
                OldSaves::Unsafe => BAD,
            };
            writeln!(out, "\n{}. {style}{}{style:#}", diff.summary(), safe_line(&verdict.sentence))?;
            if let Some(route) = route.filter(|route| !route.is_empty()) {
                writeln!(out, "{FAINT}To make such a save in the old revision: {}{FAINT:#}", route.join(", "))?;
            }
            anstream::stdout().write_all(out.trim_ascii_start())?;
        }
        Ok(match verdict.old_saves {
            OldSaves::Current => Exit::Fine,
            OldSaves::Safe if self.allow_migratable => Exit::Fine,
            OldSaves::Undecided if self.allow_migratable => Exit::Undecided,
            _ => Exit::Found,
        })
    }
}

fn to_json(change: &Change) -> serde_json::Value {
    let mut entry = json!({"kind": change.kind(), "id": change.id, "change": change.what, "effect": change.effect});
    if let Some(old_id) = &change.old_id {
        entry["old_id"] = json!(old_id);
    }
    entry["details"] =
        change.details.iter().map(|it| json!({"field": it.field, "before": it.before, "after": it.after})).collect();
    entry
}

fn print(out: &mut Vec<u8>, change: &Change) -> std::io::Result<()> {
    let was = change.old_id.as_ref().map_or_else(String::new, |id| format!("{id} → "));
    writeln!(
        out,
        "{STRONG}{:<8}{STRONG:#} {} {was}{}  {FAINT}{}{FAINT:#}",
        change.what,
        change.kind(),
        change.id,
        change.effect
    )?;
    for detail in &change.details {
        let piece = |piece: Piece| match piece {
            Piece::Same(text) => safe_line(&text),
            Piece::Removed(text) => format!("{BAD}[-{}-]{BAD:#}", safe_line(&text)),
            Piece::Added(text) => format!("{GOOD}{{+{}+}}{GOOD:#}", safe_line(&text)),
        };
        writeln!(
            out,
            "         {FAINT}{}:{FAINT:#} {}",
            detail.field,
            detail.pieces().into_iter().map(piece).collect::<String>()
        )?;
    }
    Ok(())
}

#[derive(Debug, clap::Args)]
pub struct Release {
    /// The scene file
    scene: PathBuf,
    /// The release's name, such as 1.0
    name: String,
    /// Keep this revision instead: a file, a release name or a git ref
    #[arg(long, value_name = "OLD")]
    from: Option<PathBuf>,
}

impl Release {
    pub fn run(self) -> Outcome {
        let scene = output::open_scene(&self.scene)?;
        let (folder, revisions) =
            (Folder::beside(&self.scene, &scene), Revisions::of(&self.scene, &scene, &Home::of_user()));
        let old = self.from.map(|old| revisions.named(&old, &Decisions::load(&folder))).transpose()?;
        let released = old.map_or(scene.clone(), |old| old.scene);
        if released.game_id() != scene.game_id() || self.name.trim().is_empty() {
            return Err(Failure::Usage("A release needs a name, and must be a revision of the same game.".to_owned()));
        }
        folder.release(&self.name, &released)?;
        let (name, place) = (words::quote(&self.name), safe_line(&folder.path().to_string_lossy()));
        writeln!(
            anstream::stdout(),
            "Kept {} as release {name} in {place}. Commit that folder.",
            released.fingerprint().short()
        )?;
        Ok(Exit::Fine)
    }
}
