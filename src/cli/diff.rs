//! `diff`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::output::{self, BAD, Exit, FAINT, GOOD, Outcome, STRONG, safe_line};
use super::patch_report;
use super::project::ProjectOptions;
use crate::engine::problem::Problem;
use crate::engine::revision::{Change, Detail, Piece, SaveEffect};
use crate::engine::upgrade::{Harm, OldSaves, OpenQuestion};
use crate::jobs::releases;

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
        let open = self.options.open_since(&self.new, &self.old)?;
        let history = &open.judge.history;
        let old = open.revisions.named(&self.old, &history.project.decisions)?.scene;
        let changes = releases::changes(history, &old);
        let verdict = history.patch_verdict(&old, &open.judge.limits);
        let questions: Vec<Problem> = changes.questions.iter().map(OpenQuestion::explain).collect();
        let damage = open.revisions.damage_met();
        if self.json {
            let mut document = patch_report::to_json(&verdict);
            document["same_fingerprint"] = json!(verdict.old_saves() == OldSaves::Current);
            document["questions"] = json!(questions);
            document["changes"] = changes.diff.changes.iter().map(to_json).collect();
            document["problems"] = json!([&*changes.invalid_rules, &damage].concat());
            output::print_json(&document)?;
        } else {
            damage.iter().for_each(output::print_warning);
            let mut out = Vec::new();
            changes.diff.changes.iter().try_for_each(|change| print(&mut out, change))?;
            for question in &questions {
                writeln!(out, "\n{} Settle it with --rename KIND:OLD=NEW.", safe_line(&question.message))?;
            }
            output::print_errors(&mut out, &changes.invalid_rules)?;
            let style = patch_report::style(verdict.old_saves());
            writeln!(out, "\n{}. {style}{}{style:#}", changes.diff.summary(), safe_line(&verdict.sentence()))?;
            patch_report::print_evidence(&mut out, &verdict)?;
            if verdict.breach().is_some_and(|breach| !matches!(breach.harm, Harm::OtherGame)) {
                writeln!(out, "{}", patch_report::REMEDY)?;
            }
            anstream::stdout().write_all(out.trim_ascii_start())?;
        }
        Ok(match verdict.old_saves() {
            OldSaves::Current => Exit::Fine,
            old_saves if self.allow_migratable && changes.invalid_rules.is_empty() => patch_report::exit(old_saves),
            _ => Exit::Found,
        })
    }
}

pub(super) fn to_json(change: &Change) -> serde_json::Value {
    let effect = change.on_saves.sentence();
    let mut entry = json!({"kind": change.kind(), "id": change.id, "change": change.what, "effect": effect});
    if let Some(old_id) = &change.old_id {
        entry["old_id"] = json!(old_id);
        entry["inferred"] = json!(change.is_inferred);
        entry["merged"] = json!(change.on_saves == SaveEffect::Merge);
    }
    entry["details"] =
        change.details.iter().map(|it| json!({"field": it.field, "before": it.before, "after": it.after})).collect();
    entry
}

pub(super) fn print(out: &mut Vec<u8>, change: &Change) -> std::io::Result<()> {
    let inferred = if change.is_inferred { " (inferred)" } else { "" };
    let was = change.old_id.as_ref().map_or_else(String::new, |id| format!("{id} → "));
    writeln!(
        out,
        "{STRONG}{:<8}{STRONG:#} {} {was}{}{inferred}  {FAINT}{}{FAINT:#}",
        change.what,
        change.kind(),
        change.id,
        change.on_saves.sentence()
    )?;
    change.details.iter().try_for_each(|detail| print_detail(out, detail))
}

pub(super) fn print_detail(out: &mut Vec<u8>, detail: &Detail) -> std::io::Result<()> {
    let piece = |piece: Piece| match piece {
        Piece::Same(text) => safe_line(&text),
        Piece::Removed(text) => format!("{BAD}[-{}-]{BAD:#}", safe_line(&text)),
        Piece::Added(text) => format!("{GOOD}{{+{}+}}{GOOD:#}", safe_line(&text)),
    };
    let words: String = detail.pieces().into_iter().map(piece).collect();
    writeln!(out, "         {FAINT}{}:{FAINT:#} {words}", detail.field)
}
