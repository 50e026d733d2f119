//! What support sends on: a reply for the player, and a report for the developer.

use super::{Origin, Prospect, Reading, Repair, SaveJudge, Status, Verdict};
use crate::engine::playtest::script;
use crate::engine::problem::Code;
use crate::engine::proof::{Progress, Way};

/// One save, with the answers that are in so far.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub desk: &'a SaveJudge,
    pub file: &'a str,
    pub reading: &'a Reading,
    pub verdict: &'a Verdict,
    pub prospect: Option<&'a Prospect>,
    pub origin: Option<&'a Origin>,
    pub repair: Option<&'a Repair>,
}

impl Case<'_> {
    /// Names nothing of the story.
    pub fn reply(&self) -> String {
        let (scene, verdict) = (&self.desk.scene, self.verdict);
        let release = self.desk.decisions.release_of(scene.fingerprint().as_str());
        let version = release.map_or("the latest version".to_owned(), |name| format!("version {name}"));
        let finding = match (verdict.status, verdict.progress) {
            (Status::OtherGame, _) => "This file is a save of another game.",
            (Status::Unreadable, _) => "We couldn't open the file.",
            _ if verdict.has(Code::SceneNotSave) => "This file is part of the game, and not a save.",
            _ if verdict.has(Code::UnknownVersion) => {
                "Your save comes from a newer version of the game than we have here."
            }
            (Status::Invalid, _) => "Your save file is damaged.",
            (_, Some(Progress::Stuck)) => {
                "Your game had reached a point from which it couldn't be finished. We are sorry."
            }
            (_, Some(Progress::Lost)) => "Your game has reached an ending, though not a winning one.",
            (Status::Conflict | Status::Migratable, _) => {
                "Your save was made with another version of the game, which is why it won't load."
            }
            (_, Some(Progress::Finished)) => "Your save is fine, and you have finished the game.",
            (_, Some(Progress::Winnable)) => {
                "Your save is fine, and the game can still be finished from where you are."
            }
            _ => "Your save loads. We are still checking whether the game can be finished from it.",
        };
        let file = format!("{}.save.json", scene.game_id());
        let advice = match (self.repair.filter(|repair| !repair.changes.is_empty()), verdict.status) {
            (Some(_), _) => format!(
                "A fixed copy is attached. It works with {version} of the game. Close the game, keep a copy of your old \
                 save, and put the fixed one in its place under the name {file}."
            ),
            (None, Status::Current) if verdict.is_healthy() => "Tell us if you would like a hint.".to_owned(),
            (None, _) if verdict.state.is_none() => {
                format!("Please send us the file {file} again, and {file}.bak too if there is one beside it.")
            }
            (None, _) => "We have passed it on to the developers, and will write again.".to_owned(),
        };
        format!("Hello,\n\nThank you for sending your save of {}. {finding}\n\n{advice}\n", scene.title())
    }

    /// The diagnosis as comments, and then a script that plays to the state: the whole text runs with `play --script`.
    pub fn report(&self) -> String {
        let (desk, verdict) = (self.desk, self.verdict);
        let progress = verdict.progress.map_or_else(String::new, |progress| format!(", {progress}"));
        let mut lines = vec![
            format!("Save: {} ({}{progress})", self.file, verdict.status),
            format!("Judged against: {} {}", desk.scene.title(), desk.scene.fingerprint()),
        ];
        let header = self.reading.header.as_ref();
        lines.extend(header.map(|it| format!("Made with: {} {}", desk.revision_name(&it.fingerprint), it.fingerprint)));
        lines.extend(verdict.problems.iter().take(50).map(ToString::to_string));
        lines.extend(
            self.origin.iter().flat_map(|origin| origin.lost_by.clone().into_iter().chain([origin.sentence()])),
        );
        lines.extend(self.repair.iter().flat_map(|repair| &repair.changes).map(|change| format!("Repair: {change}")));
        if let Some(Prospect::Winnable(hint)) = self.prospect {
            lines.push(format!("Next: {}", hint.next));
        }
        let restore = verdict.state.as_ref().filter(|_| !self.reading.is_sealed);
        let mut script = Vec::from_iter(restore.map(|state| script::restore_line(&desk.scene, state)));
        if let Some(Origin { way: Way::Found(route), scene: Some(scene), .. }) = self.origin {
            if scene.fingerprint() == desk.scene.fingerprint() {
                script = scene.script(route);
            } else {
                // Played in this revision, it would lead somewhere else.
                lines.push("The way there in the save's own revision:".to_owned());
                lines.extend(scene.script(route));
            }
        }
        let comments = lines.iter().map(|line| format!("# {}", crate::engine::problem::words::clip(line, 2000)));
        comments.chain(script).map(|line| line + "\n").collect()
    }
}
