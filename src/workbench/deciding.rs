//! The commands that change the project folder, and those that export.

use std::path::PathBuf;

use super::{Export, OpenGame, ProjectCommand, Tone};
use crate::engine::decisions::Decisions;
use crate::engine::playtest::Coverage;
use crate::engine::problem::{Code, Problem, Problems, words};
use crate::engine::proof::Goals;
use crate::engine::{export, triage};
use crate::jobs::playthroughs::Playthrough;
use crate::store::disk;
use crate::store::project::support;

const FAILED: &str = "Couldn't write to the project folder";

impl OpenGame {
    pub(super) fn decide(&mut self, command: ProjectCommand) {
        let (Some(desk), Some(folder)) = (self.desk.clone(), self.project_folder()) else { return };
        let scene = desk.scene.clone();
        match command {
            ProjectCommand::Accept(finding, is_accepted) => self.write_and_say(FAILED, move || {
                folder.set_accepted(&scene, finding, is_accepted)?;
                Ok(format!(
                    "{} {}.",
                    scene.quoted(finding.thing()),
                    if is_accepted { "is accepted as intended" } else { "counts again" }
                ))
            }),
            ProjectCommand::SetWinning(ending, wins) => self.write_and_say("Couldn't change that", move || {
                // As they are on disk, since the last click may not have come back yet.
                let decisions = Decisions::load(&folder);
                Problems::check(decisions.problems.clone())?;
                let before = decisions.goals(&scene);
                let goals = Goals::only(scene.all().filter(|&it| if it == ending { wins } else { before.wins(it) }));
                if goals.endings().len() == 0 {
                    return Err(Problem::new(Code::NoEndings, "At least one ending must count as winning.").into());
                }
                folder.set_goals(&scene, &goals)?;
                Ok(format!("{} now counts as {}.", scene.quoted(ending), if wins { "winning" } else { "losing" }))
            }),
            ProjectCommand::Release { is_reviewed: false, .. } | ProjectCommand::Export(Export::Support, _)
                if !self.is_on_disk() =>
            {
                self.say(Tone::Warning, "Fix and save the scene first, so that this is what the game ships with.");
            }
            ProjectCommand::Release { name, is_reviewed } => {
                let scene = self.under_review().filter(|_| is_reviewed).map_or(scene, |review| review.old.clone());
                self.write_and_say("Couldn't keep the release", move || {
                    folder.release(name.trim(), &scene)?;
                    Ok(format!(
                        "Kept {} as release {}. Commit the .sceneproof folder.",
                        scene.fingerprint().short(),
                        words::quote(name.trim())
                    ))
                });
            }
            ProjectCommand::AddOlder(name) => {
                let revisions = self.revisions.clone();
                let find = move |_: &_| {
                    let old = revisions.named(&name, &desk.decisions)?;
                    Ok(revisions.keep(&old.scene).map(|()| old)?)
                };
                self.search("Couldn't add the older version", find, |game, old| {
                    game.say(
                        Tone::Good,
                        format!("Saves of {} ({}) are now recognised.", old.name, old.scene.fingerprint().short()),
                    );
                    game.comparing.reviewed = Some(old.scene.fingerprint().to_string());
                    game.renew_desk(game.scene().cloned());
                });
            }
            ProjectCommand::Review(fingerprint) => self.review(Some(fingerprint)),
            ProjectCommand::Answer(fingerprint, answer) => self.write_and_say(FAILED, move || {
                let old = desk.revision(&fingerprint).ok_or(Problem::from(Code::UnknownRevision))?;
                folder.store_answer(&old, &scene, &answer)?;
                Ok("Your answer is kept in the project folder.".to_owned())
            }),
            ProjectCommand::SavePlaythrough(name) => self.save_playthrough(name),
            ProjectCommand::Cover => {
                let Some(covered) = self.playthroughs().map(|all| Coverage::of_all(all)) else { return };
                let folder = Playthrough::folder(&self.path);
                let cover = move |limits: &_| {
                    let (files, is_all) =
                        covered.complete(desk.judge().ok_or(Problem::from(Code::Undecided))?, &folder, limits)?;
                    let rest = if is_all {
                        "Everything that can be reached is covered."
                    } else {
                        "The time ran out, so there may be more."
                    };
                    Ok(format!("Wrote {}. {rest}", words::count(files.len(), "playthrough")))
                };
                self.say(Tone::Plain, "Looking for routes to everything unseen…");
                self.search("Couldn't write the playthroughs", cover, Self::report_written);
            }
            ProjectCommand::Export(what, path) => self.export(what, path),
        }
    }

    fn export(&self, what: Export, path: PathBuf) {
        let (Some(run), scene_path, table) = (&self.run, self.path.clone(), self.saves().clone()) else { return };
        let (scene, transcript) =
            (run.scene().clone(), if what == Export::Transcript { run.transcript() } else { String::new() });
        self.write_and_say("Couldn't export", move || {
            let bytes = match what {
                Export::Script => export::script(&scene).into_bytes(),
                Export::Lines => export::lines_csv(&scene).into_bytes(),
                Export::Support => support::pack(&scene_path, &scene)?,
                Export::Saves => {
                    triage::saves_csv(table.rows.iter().filter_map(|row| Some(&row.judged.as_ref()?.1))).into_bytes()
                }
                Export::Transcript => transcript.into_bytes(),
            };
            // A scene or a save is JSON, and no export is, so a slip in the dialog can't cost one.
            if disk::has_extension(&path, "json") {
                disk::write_new(&path, &bytes)
            } else {
                disk::write(&path, &bytes)
            }?;
            Ok(format!("Exported to {}.", path.display()))
        });
    }
}
