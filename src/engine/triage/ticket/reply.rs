//! The message for the player. Beyond the fix and the chosen hint, it names nothing of the story.

use super::answers::{Choices, SaveFile, Ticket};
use super::change::Change;
use super::prospect::{HintLevel, Prospect};
use super::repair::Repair;
use crate::engine::problem::{Code, words};
use crate::engine::triage::headline::Headline;
use crate::engine::triage::made_with::MadeWith;
use crate::engine::triage::message;
use crate::engine::triage::verdict::Status;

const MOST_CHANGES_LISTED: usize = 20;
const PASSED_ON: &str = "We have passed it on to the developers, and will write again.";

pub fn reply(ticket: &Ticket, choices: Choices) -> String {
    let thanks = format!("Thank you for sending your save of {}. {}", ticket.scene.title(), finding(ticket));
    let mut paragraphs = vec!["Hello,".to_owned(), thanks];
    match ticket.fix(choices) {
        Ok(repair) if is_plain_backup(ticket, repair) => paragraphs.push(how_to_restore(ticket)),
        Ok(repair) if repair.changes.is_empty() => {}
        Ok(repair) => paragraphs.extend([how_to_use_the_fix(ticket), what_the_fix_does(ticket, repair)]),
        Err(_) => paragraphs.push(without_a_fix(ticket)),
    }
    paragraphs.extend(hint(ticket, choices));
    paragraphs.join("\n\n") + "\n"
}

fn finding(ticket: &Ticket) -> String {
    let subject = ticket.subject();
    let mut sentences = Vec::new();
    if ticket.backup_in_use().is_some() {
        sentences.push("Your save file is damaged, so we looked at the backup that came with it.".to_owned());
    }
    let it = if subject.is_backup { "The backup" } else { "Your save" };
    sentences.push(how_it_loads(subject, it));
    let progress = match &ticket.prospect {
        // What is left of a save says nothing about the player's own game.
        _ if subject.verdict.progress.is_none() || may_run_another_version(subject) => None,
        Some(Prospect::Stuck(_)) if subject.verdict.is_safe => {
            Some("Your game had reached a point from which it couldn't be finished. We are sorry.")
        }
        Some(Prospect::Stuck(_)) => Some("After the update, the game couldn't be finished from it. We are sorry."),
        Some(Prospect::Lost) => Some("Your game has reached an ending, though not a winning one."),
        Some(Prospect::Won) => Some("You have finished the game."),
        Some(Prospect::Winnable(_)) => Some("The game can still be finished from there."),
        Some(Prospect::Undecided(_)) | None => Some("We are still checking whether the game can be finished from it."),
    };
    sentences.extend(progress.map(str::to_owned));
    sentences.join(" ")
}

/// `it` is what the file is called, as the start of a sentence.
fn how_it_loads(SaveFile { reading, verdict, .. }: &SaveFile, it: &str) -> String {
    match Headline::of(verdict) {
        Headline::Loads if verdict.is_healthy() => format!("{it} is fine."),
        Headline::Loads => format!("{it} loads."),
        Headline::LoadsOnceCleaned if reading.is_in_message() => {
            format!("{it} is whole. Sending it as a message only {}.", message::in_words(&reading.mail_changes))
        }
        Headline::LoadsOnceCleaned => format!("{it} is whole, but was stored in a form that the game can't read."),
        Headline::MayBeNewer => format!("{it} is from a version of the game that we don't have here. It may be newer."),
        Headline::IsNewer => format!("{it} is from a newer version of the game."),
        Headline::OtherGame => "This file is a save of another game.".to_owned(),
        Headline::Unreadable => "We couldn't open the file.".to_owned(),
        Headline::NotASave => match reading.other_file() {
            Some(other) => format!("The file that reached us is {}, and we need the save itself.", other.name()),
            None => "This file is part of the game, and not a save.".to_owned(),
        },
        Headline::Invalid if verdict.has(Code::UnknownVersion) => {
            format!("{it} is in a format that we don't have here. It may be from a newer version of the game.")
        }
        Headline::Invalid if verdict.has(Code::SeveralSaves) => {
            "Your message holds several saves, and we can't tell which one you mean.".to_owned()
        }
        Headline::Invalid => format!("{it} is damaged."),
        _ => format!("{it} was made with another version of the game, which is why it won't load."),
    }
}

fn may_run_another_version(file: &SaveFile) -> bool {
    matches!(file.verdict.made_with, Some(MadeWith::Unknown | MadeWith::LaterRelease(_)))
}

/// Whether the player only has to put their own backup in place.
fn is_plain_backup(ticket: &Ticket, repair: &Repair) -> bool {
    ticket.subject().is_backup && repair.changes.iter().all(|change| matches!(change, Change::StartFromBackup(_)))
}

/// What the game calls its save.
fn slot_name(ticket: &Ticket) -> String {
    format!("{}.save.json", ticket.scene.game_id())
}

fn version(ticket: &Ticket) -> String {
    ticket.release.as_ref().map_or("the latest version".to_owned(), |name| format!("version {name}"))
}

fn how_to_restore(ticket: &Ticket) -> String {
    let backup = &ticket.subject().name;
    let slot = match backup.strip_suffix(".json.bak") {
        Some(stem) => format!("{stem}.json"),
        None => slot_name(ticket),
    };
    format!(
        "To restore it, close the game, move the damaged {slot} to another folder, and rename {backup} to {slot}. \
         {BACKUP_IS_OLDER}"
    )
}

const BACKUP_IS_OLDER: &str = "The backup is from the time before you last saved, so you may have to replay a little.";

fn how_to_use_the_fix(ticket: &Ticket) -> String {
    let subject = ticket.subject();
    let mut text = format!(
        "A fixed copy is attached. It works with {} of the game. Close the game, keep a copy of your old save, and put \
         the fixed one in its place under the name {}. If you play in a browser, use Import save in the game's menu \
         instead.",
        version(ticket),
        slot_name(ticket)
    );
    if subject.is_backup {
        text += &format!(" That restores your game from the backup. {BACKUP_IS_OLDER}");
    }
    if may_run_another_version(subject) {
        text += " If your game is newer than that, keep your own save, and tell us which version you have.";
    }
    text
}

fn what_the_fix_does(ticket: &Ticket, repair: &Repair) -> String {
    let mut effects: Vec<String> =
        repair.changes.iter().filter_map(|change| change.for_player(&ticket.scene)).collect();
    if effects.is_empty() {
        return "The fix adds nothing to your save, and drops nothing from it.".to_owned();
    }
    let unlisted = effects.len().saturating_sub(MOST_CHANGES_LISTED);
    effects.truncate(MOST_CHANGES_LISTED);
    if unlisted > 0 {
        effects.push(format!("It makes {} like these.", words::count(unlisted, "more change")));
    }
    format!("What the fix changes:\n- {}", effects.join("\n- "))
}

fn without_a_fix(ticket: &Ticket) -> String {
    let SaveFile { verdict, is_backup, .. } = ticket.subject();
    let slot = slot_name(ticket);
    let has_sent_backup = *is_backup || ticket.backup.is_some();
    if may_run_another_version(ticket.subject()) || verdict.has(Code::UnknownVersion) {
        return "Please keep your save as it is, and tell us which version of the game you have.".to_owned();
    }
    if verdict.state.is_some() || verdict.has(Code::Sealed) {
        return PASSED_ON.to_owned();
    }
    let is_damaged = verdict.status == Status::Invalid && Headline::of(verdict) != Headline::NotASave;
    match (has_sent_backup, is_damaged) {
        (true, true) => {
            let backup = if *is_backup { "" } else { "The backup that came with it can't be used either. " };
            format!(
                "{backup}We are sorry: your game can't be restored from that. If you have an older copy anywhere, such \
                 as on another computer, we will gladly look at it."
            )
        }
        (false, true) => format!(
            "Please look for {slot}.bak beside your save, and send us both files as attachments. Your game can often \
             be restored from that backup."
        ),
        (_, false) => format!("Please send us the file {slot} as an attachment, either as it is or in a zip."),
    }
}

fn hint(ticket: &Ticket, choices: Choices) -> Option<String> {
    let hint = ticket.hint()?;
    let Some(level) = choices.hint else {
        return ticket.fix(choices).is_ok().then(|| "Tell us if you would like a hint.".to_owned());
    };
    let opening = if level == HintLevel::Route { "Here is one way to finish the game:\n" } else { "Here is a hint: " };
    Some(format!("{opening}{}", hint.text(&ticket.scene, level)))
}

#[cfg(test)]
mod tests {
    use super::super::repair::NoRepair;
    use super::*;
    use crate::engine::triage::testing::{judge_of, save_after, tower, verdict_on, without_the_feather};
    use crate::engine::triage::{Reading, SaveJudge};

    /// The first file is the one that was sent, and a second is its backup.
    fn ticket(judge: &SaveJudge, files: &[(&str, &str)]) -> Ticket {
        let mut files = files.iter().map(|&(name, text)| SaveFile {
            name: name.to_owned(),
            is_backup: name.ends_with(".bak"),
            reading: Reading::of(judge, Ok(text.as_bytes())),
            verdict: verdict_on(judge, text),
        });
        let mut ticket = Ticket::new(judge, files.next().unwrap(), files.next());
        ticket.ask_prospect(judge, &judge.limits);
        ticket.ask_repairs(judge, &judge.limits);
        ticket
    }

    #[track_caller]
    fn check(ticket: &Ticket, choices: Choices, said: &[&str], unsaid: &[&str]) {
        let reply = reply(ticket, choices);
        assert!(said.iter().all(|words| reply.contains(words)), "{reply}");
        assert!(!unsaid.iter().any(|words| reply.contains(words)), "{reply}");
    }

    #[test]
    fn each_alternative_says_what_it_does() {
        let judge = judge_of(&tower(), &[]);
        let stuck = ticket(&judge, &[("a.json", &save_after(&judge.scene, &["envelope", "drain"]))]);
        let replies: String = (0..2).map(|repair| reply(&stuck, Choices { repair, ..Choices::default() })).collect();
        assert_eq!(replies.matches("It adds “Pass” to what you carry.").count(), 1);
        assert_eq!(replies.matches("It lets you use “envelope” (in The gate) again.").count(), 1);
    }

    #[test]
    fn only_the_chosen_hint_is_given() {
        let judge = judge_of(&tower(), &[]);
        let fine = ticket(&judge, &[("a.json", &save_after(&judge.scene, &[]))]);
        let with = |hint| Choices { hint, ..Choices::default() };
        check(&fine, with(None), &["would like a hint"], &["gate", "attached"]);
        check(&fine, with(Some(HintLevel::Where)), &["more to do in “The gate”"], &["envelope"]);
        check(&fine, with(Some(HintLevel::What)), &["Try “envelope”"], &["door"]);
        check(&fine, with(Some(HintLevel::Route)), &["1. envelope", "2. door"], &[]);
    }

    #[test]
    fn a_save_that_may_be_newer_is_only_cut_down_on_request() {
        let newer = tower();
        let old = without_the_feather(&newer);
        let save = save_after(&newer, &["nest"]);
        let unknown = ticket(&judge_of(&old, std::slice::from_ref(&old)), &[("a.json", &save)]);
        assert_eq!(unknown.fix(Choices::default()).unwrap_err(), NoRepair::WouldDrop(MadeWith::Unknown));
        check(&unknown, Choices::default(), &["may be newer", "keep your save"], &["attached"]);
        let dropping = Choices { drop_missing: true, ..Choices::default() };
        check(&unknown, dropping, &["attached", "It drops the item “feather”"], &[]);

        let removed = ticket(&judge_of(&old, &[newer]), &[("a.json", &save)]);
        check(&removed, Choices::default(), &["attached", "It drops the item “Feather”"], &["newer"]);
    }

    #[test]
    fn a_backup_is_asked_for_once() {
        let judge = judge_of(&tower(), &[]);
        let good = save_after(&judge.scene, &[]);
        let asks = "Please look for tower.save.json.bak";
        let restores = "rename a.json.bak to a.json";
        let none = Choices::default();
        check(&ticket(&judge, &[("a.json", "")]), none, &[asks], &[]);
        check(&ticket(&judge, &[("a.json", ""), ("a.json.bak", &good)]), none, &[restores], &["send us", "attached"]);
        check(&ticket(&judge, &[("a.json.bak", &good)]), none, &[restores], &["send us"]);
        check(&ticket(&judge, &[("a.json", ""), ("a.json.bak", "")]), none, &["either"], &["send us"]);
        check(&ticket(&judge, &[("a.json.bak", "")]), none, &["can't be restored"], &["send us"]);
    }

    #[test]
    fn the_backup_of_an_old_release_is_migrated() {
        let old = tower();
        let judge = judge_of(&without_the_feather(&old), std::slice::from_ref(&old));
        let sent = ticket(&judge, &[("a.json", "{"), ("a.json.bak", &save_after(&old, &[]))]);
        check(&sent, Choices::default(), &["attached", "from the backup", "drops nothing"], &["rename"]);
    }
}
