//! `translate`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::output::{self, Exit, Outcome, safe_line};
use crate::engine::translation::Language;
use crate::jobs::translate;

#[derive(Debug, clap::Args)]
pub struct Translate {
    /// The scene file
    scene: PathBuf,
    /// The language's code, such as de or pt_BR
    #[arg(value_name = "LANG", value_parser = language)]
    language: Language,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Translate {
    pub fn run(self) -> Outcome {
        let scene = output::open_scene(&self.scene)?;
        let (file, standing) = translate::refresh(&self.scene, &scene, &self.language)?;
        let path = file.path.to_string_lossy();
        if self.json {
            output::print_json(&json!({"file": path, "written": standing.is_behind, "progress": standing.progress}))?;
            return Ok(Exit::Fine);
        }
        let path = safe_line(&path);
        let done = if standing.is_behind { format!("Wrote {path}") } else { format!("{path} is up to date") };
        writeln!(std::io::stdout(), "{done}: {}.", standing.progress.summary())?;
        Ok(Exit::Fine)
    }
}

fn language(code: &str) -> Result<Language, String> {
    Language::parse(code).map_err(|problem| problem.message)
}
