//! The report for the developers.

use super::answers::{Choices, SaveFile, Ticket};
use super::origin::Origin;
use super::prospect::HintLevel;
use crate::engine::playtest::script;
use crate::engine::problem::words;

const MOST_PROBLEMS: usize = 50;
const LONGEST_COMMENT: usize = 2000;

/// The diagnosis as comments, and then a script that plays to the state: the whole text runs with `play --script`.
pub fn report(ticket: &Ticket, choices: Choices) -> String {
    let scene = &ticket.scene;
    let mut comments = vec![format!("Judged against: {} {}", scene.title(), scene.fingerprint())];
    comments.splice(..0, diagnosis("Save", &ticket.sent));
    comments.extend(ticket.backup.iter().flat_map(|backup| diagnosis("Backup", backup)));
    comments.extend(ticket.downfall.iter().map(|downfall| downfall.sentence(scene)));
    comments.extend(ticket.origin.iter().map(Origin::sentence));
    comments.extend(repair_lines(ticket, choices));
    comments.extend(ticket.hint().map(|hint| format!("Next: {}", hint.text(scene, HintLevel::What))));

    let subject = ticket.subject();
    let mut commands = Vec::new();
    if let (Some(state), false) = (&subject.verdict.state, subject.reading.is_sealed) {
        commands.push(script::restore_line(scene, state));
    }
    if let Some(Origin::Playable(own, route)) = &ticket.origin {
        if own.fingerprint() == scene.fingerprint() {
            commands = scene.script(route);
        } else {
            // Played in this revision, it would lead somewhere else.
            comments.push("The way there in the save's own revision:".to_owned());
            comments.extend(own.script(route));
        }
    }
    let comments = comments.iter().map(|comment| format!("# {}", words::clip(comment, LONGEST_COMMENT)));
    comments.chain(commands).map(|line| line + "\n").collect()
}

fn diagnosis(title: &str, SaveFile { name, reading, verdict, .. }: &SaveFile) -> Vec<String> {
    let progress = verdict.progress.map(|progress| format!(", {progress}")).unwrap_or_default();
    let mut lines = vec![format!("{title}: {name} ({}{progress})", verdict.status)];
    if let (Some(header), Some(made_with)) = (&reading.header, &verdict.made_with) {
        lines.push(format!("Made with: {} {}", made_with.name(), header.fingerprint));
    }
    lines.extend(verdict.problems.iter().take(MOST_PROBLEMS).map(ToString::to_string));
    lines
}

fn repair_lines(ticket: &Ticket, choices: Choices) -> Vec<String> {
    match ticket.fix(choices) {
        Ok(repair) => repair.sentences(&ticket.scene).iter().map(|change| format!("Repair: {change}")).collect(),
        Err(none) => vec![format!("No repair: {}", none.problem().message)],
    }
}
