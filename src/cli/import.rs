//! `import`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::diff;
use super::output::{self, Exit, Outcome, WARNING, safe_line};
use super::question::Question;
use crate::engine::problem::words;
use crate::jobs::editing::Layout;
use crate::jobs::import::{self, Preview};
use crate::jobs::project;
use crate::store::project::Home;

#[derive(Debug, clap::Args)]
pub struct Import {
    /// The scene file, which is changed in place
    scene: PathBuf,
    /// An edited export
    file: PathBuf,
    /// Only show what would change
    #[arg(long)]
    dry_run: bool,
    /// Take the file's words even for lines that changed in the scene since the export
    #[arg(long)]
    overwrite: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    question: Question,
}

impl Import {
    pub fn run(self) -> Outcome {
        let open = project::open(&self.scene, &self.question.options(), &Home::of_user())?;
        if let Some(notice) = &open.notice {
            output::print_warning(notice);
        }
        let preview = import::preview(&open.judge.history, &self.file, |_| self.overwrite, &open.judge.limits)?;
        let mut written = None;
        if preview.changes_the_scene() && !self.dry_run {
            written = Some(import::write(&preview, &open, &self.scene)?);
        }
        if self.json {
            output::print_json(&to_json(&preview, written))?;
        } else {
            let mut out = Vec::new();
            self.report(&mut out, &preview, written)?;
            anstream::stdout().write_all(out.trim_ascii_start())?;
        }
        Ok(if preview.count_left_out() == 0 { Exit::Fine } else { Exit::Found })
    }

    fn report(&self, out: &mut Vec<u8>, preview: &Preview, written: Option<Layout>) -> io::Result<()> {
        for change in &preview.diff.changes {
            diff::print(out, change)?;
        }
        for (clash, is_taken) in &preview.clashes {
            let level = if *is_taken { "overwritten" } else { "left out" };
            write!(out, "\n{}", output::render(&clash.problem, level, WARNING))?;
            diff::print_detail(out, &clash.detail)?;
        }
        for problem in &preview.left_out {
            write!(out, "\n{}", output::render(problem, "left out", WARNING))?;
        }

        writeln!(out, "\n{}. {}", preview.diff.summary(), safe_line(&preview.on_saves.sentence()))?;
        if let Some(caution) = preview.caution() {
            writeln!(out, "{WARNING}{caution}{WARNING:#}")?;
        }
        if preview.count_left_out() > 0 {
            writeln!(out, "{WARNING}Left out: {}.{WARNING:#}", words::count(preview.count_left_out(), "line"))?;
        }
        if !preview.clashes.is_empty() && !self.overwrite {
            writeln!(out, "--overwrite takes the file's words where a line has changed here.")?;
        }
        let path = safe_line(&self.scene.to_string_lossy());
        match written {
            Some(Layout::Kept) => writeln!(out, "Wrote {path}."),
            Some(Layout::Rewritten) => writeln!(out, "Wrote {path}. Its layout couldn't be kept."),
            None => writeln!(out, "Nothing was written."),
        }
    }
}

fn to_json(preview: &Preview, written: Option<Layout>) -> Value {
    let refused = preview.clashes.iter().filter(|(_, is_taken)| !is_taken).map(|(clash, _)| &clash.problem);
    json!({
        "written": written.is_some(),
        "changes": Vec::from_iter(preview.diff.changes.iter().map(diff::to_json)),
        "problems": Vec::from_iter(refused.chain(&preview.left_out)),
        "unchecked": preview.unchecked,
        "sentence": preview.on_saves.sentence(),
    })
}
