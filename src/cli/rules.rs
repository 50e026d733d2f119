//! `rules`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::output::{self, BAD, Exit, FAINT, GOOD, Outcome, WARNING, safe_line};
use super::patch_report;
use super::project::ProjectOptions;
use crate::engine::problem::{Code, Problem, words};
use crate::engine::upgrade::{OldSaves, Patch, RuleReview};
use crate::jobs::rules;

#[derive(Debug, clap::Args)]
pub struct Rules {
    /// The release that the rules leave: its name, a file or a git ref
    old: PathBuf,
    /// The scene file
    scene: PathBuf,
    /// Replace the rules with the JSON list in this file, unless one is invalid
    #[arg(long, value_name = "FILE")]
    set: Option<PathBuf>,
    /// Add the rules that make the patch safe
    #[arg(long)]
    suggest: bool,
    /// Store what --suggest adds
    #[arg(long, requires = "suggest")]
    write: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: ProjectOptions,
}

impl Rules {
    pub fn run(self) -> Outcome {
        let open = self.options.open(&self.scene)?;
        let history = &open.judge.history;
        let limits = &open.judge.limits;
        let old = open.revisions.named(&self.old, &history.project.decisions)?.scene;
        let stored = rules::stored(history, &old);
        let mut kept = stored.clone();
        if let Some(file) = &self.set {
            kept = rules::read(history, &old, file)?;
            rules::store(history, &open.folder, &old, &kept)?;
        }
        let work = if self.suggest { rules::suggest } else { rules::judge };
        let found = work(history, &old, kept.clone(), limits);
        if self.write && found.suggested > 0 {
            kept = found.rules.clone();
            rules::store(history, &open.folder, &old, &kept)?;
        }
        let warning = if kept == stored { None } else { rules::warning_for_old_rules(history, &old) };
        if let Some(warning) = &warning {
            writeln!(anstream::stderr(), "{WARNING}warning{WARNING:#}: {}", safe_line(warning))?;
        }

        let with_rules = history.with_rules(old.fingerprint().as_str(), &found.rules);
        let patch = with_rules.leaving(&old);
        let invalid: Vec<Problem> =
            with_rules.upgrade(&old).patches.iter().flat_map(|patch| patch.problems()).collect();
        let notes = found.reviews.iter().filter_map(RuleReview::problem).filter(|note| note.code != Code::BadRule);
        let notes: Vec<Problem> = notes.collect();
        if self.json {
            let mut document = patch_report::to_json(&found.verdict);
            document["rules"] = json!(found.rules);
            document["sentences"] = (0..found.rules.len()).map(|index| patch.sentence(index)).collect();
            document["suggested"] = json!(found.suggested);
            document["problems"] = json!([&*invalid, &notes].concat());
            output::print_json(&document)?;
        } else {
            let mut out = Vec::new();
            self.print(&mut out, &found, &patch, [&invalid, &notes])?;
            anstream::stdout().write_all(&out)?;
        }
        Ok(if invalid.is_empty() { patch_report::exit(found.verdict.old_saves()) } else { Exit::Found })
    }

    fn print(
        &self,
        out: &mut Vec<u8>,
        found: &rules::Rules,
        patch: &Patch,
        [invalid, notes]: [&[Problem]; 2],
    ) -> io::Result<()> {
        if found.rules.is_empty() {
            writeln!(out, "No upgrade rule leaves {}.", safe_line(&patch.leaves.to_string()))?;
        }
        for (index, rule) in found.rules.iter().enumerate() {
            let mark = if index + found.suggested >= found.rules.len() { " (suggested)" } else { "" };
            writeln!(out, "{:>2}. {}{GOOD}{mark}{GOOD:#}", index + 1, safe_line(&patch.sentence(index)))?;
            writeln!(out, "    {FAINT}{}{FAINT:#}", safe_line(&json!(rule).to_string()))?;
        }
        for (problems, level, style) in [(invalid, "error", BAD), (notes, "note", WARNING)] {
            problems.iter().try_for_each(|problem| write!(out, "{}", output::render(problem, level, style)))?;
        }
        let old_saves = found.verdict.old_saves();
        let style = patch_report::style(old_saves);
        writeln!(out, "\n{style}{}{style:#}", safe_line(&found.verdict.sentence()))?;
        patch_report::print_evidence(out, &found.verdict)?;
        let suggested = words::count(found.suggested, "suggested rule");
        match (self.suggest, self.write) {
            (false, _) if old_saves == OldSaves::Unsafe => {
                writeln!(out, "--suggest looks for rules that make it safe.")
            }
            (true, true) if found.suggested > 0 => writeln!(out, "Stored {suggested}. Commit the .sceneproof folder."),
            (true, false) if found.suggested > 0 => {
                writeln!(out, "Nothing was stored. --write stores the {suggested}.")
            }
            _ => Ok(()),
        }
    }
}
