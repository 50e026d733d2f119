//! `release`.

use std::io::Write;
use std::path::PathBuf;

use super::output::{self, Exit, Failure, Outcome, safe_line};
use super::patch_report;
use super::project::ProjectOptions;
use crate::engine::decisions::Decisions;
use crate::engine::problem::words::quote;
use crate::jobs::releases;
use crate::store::project::{Folder, Home, Revisions};

#[derive(Debug, clap::Args)]
pub struct Release {
    /// The scene file
    scene: PathBuf,
    /// The release's name, such as 1.0
    name: String,
    /// Keep this revision instead: a file, a release name or a git ref
    #[arg(long, value_name = "OLD")]
    from: Option<PathBuf>,
    /// Let the gates skip the release of this name from now on. Its saves still migrate
    #[arg(long, conflicts_with_all = ["from", "unretire"])]
    retire: bool,
    /// Take --retire back
    #[arg(long, conflicts_with = "from")]
    unretire: bool,
    #[command(flatten)]
    options: ProjectOptions,
}

impl Release {
    pub fn run(self) -> Outcome {
        let scene = output::open_scene(&self.scene)?;
        let folder = Folder::beside(&self.scene, &scene);
        let name = quote(&self.name);
        let mut out = anstream::stdout();
        if self.retire || self.unretire {
            folder.set_retired(&self.name, self.retire)?;
            let now = if self.retire { "is retired, so the gates skip it" } else { "counts for the gates again" };
            writeln!(out, "Release {name} {now}. Commit the .sceneproof folder.")?;
            return Ok(Exit::Fine);
        }
        let released = match &self.from {
            Some(old) => {
                Revisions::of(&self.scene, &scene, &Home::of_user()).named(old, &Decisions::load(&folder))?.scene
            }
            None => scene.clone(),
        };
        releases::keep(&folder, &scene, &self.name, &released).map_err(|problem| match problem.file {
            None => Failure::Usage(problem.message),
            Some(_) => problem.into(),
        })?;
        let place = safe_line(&folder.path().to_string_lossy());
        writeln!(out, "Kept {} as release {name} in {place}. Commit that folder.", released.fingerprint().short())?;

        // The release is kept, so whatever stands in the way of the verdicts is only reported.
        let open = match self.options.open(&self.scene) {
            Ok(open) => open,
            Err(failure) => {
                failure.report(false);
                return Ok(Exit::Fine);
            }
        };
        let history = open.judge.history.at(&released);
        let verdicts = releases::verdicts_on_earlier(&history, &open.judge.limits);
        let mut text = Vec::new();
        patch_report::print_releases(&mut text, &verdicts)?;
        out.write_all(&text)?;
        Ok(Exit::Fine)
    }
}
