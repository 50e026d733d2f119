//! `publish`.

use std::io::Write;
use std::path::PathBuf;

use super::output::{self, BAD, Exit, Failure, Outcome, WARNING, safe_line};
use super::patch_report;
use super::question::Question;
use crate::engine::problem::Code;
use crate::engine::problem::words::{self, quote};
use crate::jobs::project;
use crate::jobs::publish::{self, Publication, Request};
use crate::store::project::Home;

const BYTES_PER_KB: usize = 1000;

#[derive(Debug, clap::Args)]
pub struct Publish {
    /// The scene file
    scene: PathBuf,
    /// The release's name, such as 1.0
    name: String,
    /// The page, which must not exist, unless it is an earlier page of this game
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Record what testers do. The revision is kept, but later gates pass over it
    #[arg(long)]
    playtest: bool,
    /// Give players a Hint button
    #[arg(long)]
    hints: bool,
    /// Publish even if saves of earlier releases aren't proved to survive
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    question: Question,
}

impl Publish {
    pub fn run(self) -> Outcome {
        let open = project::open(&self.scene, &self.question.options(), &Home::of_user())?;
        if let Some(notice) = &open.notice {
            output::print_warning(notice);
        }
        let request = Request {
            name: self.name.clone(),
            out: self.out.clone(),
            is_playtest: self.playtest,
            has_hints: self.hints,
            may_replace: false,
            is_forced: self.force,
        };
        let publication = match publish::publish(&self.scene, &open.judge.history, &request, &open.judge.limits) {
            Ok(publication) => publication,
            Err(problems) if problems.first().code == Code::BlankText => {
                return Err(Failure::Usage(problems.first().message.clone()));
            }
            Err(problems) => return Err(problems.into()),
        };
        self.report(&publication, &safe_line(&open.folder.path().to_string_lossy()))
    }

    fn report(&self, publication: &Publication, project_folder: &str) -> Outcome {
        let mut verdicts = Vec::new();
        patch_report::print_releases(&mut verdicts, &publication.gate)?;
        let mut out = anstream::stdout();
        out.write_all(&verdicts)?;
        let gate = Exit::worst(publication.gate.iter().map(|verdict| patch_report::exit(verdict.old_saves())));
        let Some(page) = &publication.page else {
            writeln!(out, "{BAD}Nothing was published{BAD:#}, since earlier saves aren't proved to survive.")?;
            if gate == Exit::Undecided {
                writeln!(out, "A longer --time-limit may decide it.")?;
            }
            writeln!(out, "--force publishes all the same.")?;
            return Ok(gate);
        };

        for problem in page.left_out.iter().chain(&page.languages_left_out) {
            output::print_warning(problem);
        }
        if gate != Exit::Fine {
            writeln!(out, "{WARNING}Published by force{WARNING:#}: earlier saves aren't proved to survive.")?;
        }
        let kind = if self.playtest { "the playtest build" } else { "release" };
        let name = safe_line(&quote(self.name.trim()));
        writeln!(out, "Kept the scene of {kind} {name} in {project_folder}. Commit that folder.")?;
        let path = safe_line(&page.path.to_string_lossy());
        let size = words::number(page.bytes.div_ceil(BYTES_PER_KB));
        let backdrops = words::count(page.backdrops, "backdrop");
        writeln!(out, "Wrote {path} ({size} KB, with {backdrops}). Open it in a browser to play.")?;
        for (language, progress) in &page.languages {
            writeln!(out, "It offers {language}: {}.", progress.summary())?;
        }
        Ok(Exit::Fine)
    }
}
