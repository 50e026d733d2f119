//! What a file says, kept small, so that it can be judged against later revisions without being read again.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;
use smol_str::SmolStr;

use super::file_kind::OtherFile;
use super::judge::SaveJudge;
use super::message::{self, Found, MailChange};
use crate::engine::document::{self, Text};
use crate::engine::game::State;
use crate::engine::problem::{Code, Fault, JsonPath, Problem, Segment};
use crate::engine::save::{Save, Snapshot, seal};
use crate::engine::scene::Scene;

const MOST_STRAY_KEYS: usize = 16;
/// A longer file isn't read loosely, since that takes many times its size in memory.
pub(super) const LONGEST_READ_LOOSELY: usize = 4 << 20;

#[derive(Clone, Debug)]
pub struct Reading {
    pub header: Option<Header>,
    pub is_sealed: bool,
    /// Why the game refuses it even in its own revision.
    pub(super) faults: Vec<Problem>,
    /// Set when the game refuses its encoding.
    pub(super) notice: Option<Problem>,
    /// Empty unless it was found inside a message.
    pub(super) mail_changes: BTreeSet<MailChange>,
    pub(super) content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub game_id: SmolStr,
    pub fingerprint: SmolStr,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    /// Nothing suggests that it ever was a save.
    Nothing,
    OtherFile(OtherFile),
    /// A save, from which no state can be taken.
    Damaged,
    /// As much of the state as has a place in its own revision.
    Known(Arc<Scene>, State),
    /// Its revision wasn't found, or it is of another game.
    Foreign(Box<Snapshot>),
}

/// The JSON of a save, and how it was wrapped.
struct Unwrapped<'a> {
    json: Cow<'a, str>,
    mail_changes: BTreeSet<MailChange>,
}

impl Reading {
    /// `bytes` is the file's content, or why it can't be had.
    pub fn of(judge: &SaveJudge, bytes: Result<&[u8], &Problem>) -> Self {
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(problem) => return Self::failed(problem.clone(), Content::Nothing),
        };
        if let Some(other) = OtherFile::of(bytes) {
            return Self::of_other_file(other);
        }
        let reading = match seal::plain(bytes, judge.key.as_ref()) {
            Ok(plain) => Self::of_plain(judge, &plain),
            Err(problem) => Self::failed(problem, Content::Damaged),
        };
        Self { is_sealed: seal::is_sealed(bytes), ..reading }
    }

    /// Its own revision and its state there.
    pub fn own(&self) -> Option<(&Arc<Scene>, &State)> {
        if let Content::Known(scene, state) = &self.content { Some((scene, state)) } else { None }
    }

    /// Whether its content shows it to be a save, though perhaps a damaged one.
    pub fn holds_save(&self) -> bool {
        !matches!(self.content, Content::Nothing | Content::OtherFile(_))
    }

    pub fn other_file(&self) -> Option<OtherFile> {
        if let Content::OtherFile(other) = self.content { Some(other) } else { None }
    }

    pub fn is_scene(&self) -> bool {
        self.has_fault(|code| code == Code::SceneNotSave)
    }

    pub fn is_unreadable(&self) -> bool {
        self.has_fault(Code::is_access)
    }

    pub fn is_in_message(&self) -> bool {
        !self.mail_changes.is_empty()
    }

    /// Whether it is a valid save of the scene's game that the game refuses.
    pub fn needs_migration_to(&self, scene: &Scene) -> bool {
        let Some(header) = &self.header else { return false };
        let is_refused = header.fingerprint != scene.fingerprint().as_str() || self.is_wrapped();
        header.game_id == *scene.game_id() && self.faults.is_empty() && is_refused
    }

    /// Whether the game refuses the file for its encoding, or for a message around the save.
    pub(super) fn is_wrapped(&self) -> bool {
        self.notice.is_some() || self.is_in_message()
    }

    /// Whether reading the file again may say more: there is a key now, or its revision has turned up.
    pub fn is_worth_repeating(&self, judge: &SaveJudge) -> bool {
        match (&self.content, &self.header) {
            (Content::Foreign(_), Some(header)) => own_revision(judge, header).is_some(),
            _ if self.has_fault(|code| code == Code::Sealed) => judge.key.is_some(),
            _ => self.is_unreadable(),
        }
    }

    /// Why the game refuses the file, though the save in it may be good.
    pub(super) fn wrapping_problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.is_in_message() {
            let deeds = message::in_words(&self.mail_changes);
            problems
                .push(Problem::new(Code::InMessage, format!("The save is in a mail or chat message, which {deeds}.")));
        }
        problems.extend(self.notice.clone());
        problems
    }

    fn has_fault(&self, is_meant: impl Fn(Code) -> bool) -> bool {
        self.faults.iter().any(|fault| is_meant(fault.code))
    }

    fn failed(fault: Problem, content: Content) -> Self {
        let faults = vec![fault];
        Self { header: None, is_sealed: false, faults, notice: None, mail_changes: BTreeSet::new(), content }
    }

    fn of_other_file(other: OtherFile) -> Self {
        Self::failed(other.problem(), Content::OtherFile(other))
    }

    fn of_plain(judge: &SaveJudge, bytes: &[u8]) -> Self {
        let Text { text, notice } = match Text::decode(bytes) {
            Ok(decoded) => decoded,
            Err(problem) => return Self::failed(problem, guess_content(&String::from_utf8_lossy(bytes))),
        };
        let mut unwrapped = Unwrapped { json: Cow::Borrowed(&text), mail_changes: BTreeSet::new() };
        let mut parsed = Save::parse(&text);
        if parsed.as_ref().is_err_and(|problem| matches!(problem.code, Code::NotJson | Code::CutShort)) {
            match message::find_save(&text) {
                Some(Found::Whole { json, changes }) => {
                    parsed = Save::parse(&json).map_err(without_position);
                    unwrapped = Unwrapped { json: json.into(), mail_changes: changes };
                }
                Some(Found::Part { .. }) => return Self::failed(part_in_message(), Content::Damaged),
                Some(Found::Several) => return Self::failed(several_in_message(), Content::Damaged),
                Some(Found::Encoded) => return Self::of_other_file(OtherFile::ENCODED_MAIL),
                None => {}
            }
        }
        let (save, strays) = match parsed {
            Ok(save) => (save, Vec::new()),
            Err(problem) => match without_stray_keys(&unwrapped.json, &problem) {
                Some(found) => found,
                None => return Self::failed(problem, guess_content(&unwrapped.json)),
            },
        };
        Self { notice, ..Self::of_save(judge, save, strays, unwrapped) }
    }

    fn of_save(judge: &SaveJudge, save: Save, mut faults: Vec<Problem>, unwrapped: Unwrapped<'_>) -> Self {
        let header = Header { game_id: save.game_id, fingerprint: save.scene_fingerprint };
        let content = match own_revision(judge, &header) {
            Some(own) => {
                let mut resolved = save.state.resolve(&own);
                if !resolved.problems.is_empty() && unwrapped.mail_changes.is_empty() {
                    document::locate(&unwrapped.json, &mut resolved.problems);
                }
                faults.extend(resolved.problems);
                Content::Known(own, resolved.state)
            }
            None => Content::Foreign(save.state.into()),
        };
        let mail_changes = unwrapped.mail_changes;
        Self { header: Some(header), is_sealed: false, faults, notice: None, mail_changes, content }
    }
}

fn own_revision(judge: &SaveJudge, header: &Header) -> Option<Arc<Scene>> {
    if header.game_id == *judge.scene.game_id() { judge.revision(&header.fingerprint) } else { None }
}

/// For a text that doesn't parse as a save.
fn guess_content(text: &str) -> Content {
    let begins_like_save = text.trim_start().starts_with('{') && text.contains("\"save_version\"");
    if begins_like_save { Content::Damaged } else { Content::Nothing }
}

/// A position in a text that was made from the file would mislead.
fn without_position(problem: Problem) -> Problem {
    Problem { position: None, ..problem }
}

fn part_in_message() -> Problem {
    Problem::new(Code::CutShort, "The message holds only part of a save: it breaks off, or is garbled.")
}

fn several_in_message() -> Problem {
    Problem::new(Code::SeveralSaves, "The message holds several different saves. Copy out the one that is meant.")
}

/// A save whose only fault in shape is keys that don't belong still has a whole state. Returns it, and those faults.
fn without_stray_keys(text: &str, first: &Problem) -> Option<(Save, Vec<Problem>)> {
    let mut path = stray_key(first)?.clone();
    if text.len() > LONGEST_READ_LOOSELY {
        return None;
    }
    let mut root: Value = serde_json::from_str(text).ok()?;
    let mut strays = vec![first.clone()];
    while strays.len() <= MOST_STRAY_KEYS {
        remove_key(&mut root, &path)?;
        match Save::parse(&root.to_string()) {
            Ok(save) => return Some((save, strays)),
            Err(problem) => {
                path = stray_key(&problem)?.clone();
                strays.push(without_position(problem));
            }
        }
    }
    None
}

fn stray_key(problem: &Problem) -> Option<&JsonPath> {
    if let Some(Fault::UnknownKey { .. }) = problem.fault() { problem.path.as_ref() } else { None }
}

fn remove_key(root: &mut Value, path: &JsonPath) -> Option<Value> {
    let (Segment::Key(key), above) = path.0.split_last()? else { return None };
    let mut value = root;
    for segment in above {
        value = match segment {
            Segment::Key(key) => value.get_mut(key.as_str())?,
            Segment::Index(index) => value.get_mut(*index)?,
        };
    }
    value.as_object_mut()?.remove(key.as_str())
}

#[cfg(test)]
mod tests {
    use super::super::testing::{judge_of, save_after, tower};
    use super::*;

    #[test]
    fn a_save_is_known_by_its_content() {
        let judge = judge_of(&tower(), &[]);
        let save = save_after(&judge.scene, &[]);
        let holds_save = |text: &str| Reading::of(&judge, Ok(text.as_bytes())).holds_save();
        for text in [&save, &save[..40], &format!("Hi\n{save}"), &format!("Hi\n{}", &save[..150])] {
            assert!(holds_save(text), "{text}");
        }
        for text in ["", "{\"volume\": 3}", "Look for \"save_version\" in it.", &judge.scene.draft().to_text()] {
            assert!(!holds_save(text), "{text}");
        }
    }

    #[test]
    fn stray_keys_are_faults_and_leave_the_state_whole() {
        let judge = judge_of(&tower(), &[]);
        let save = save_after(&judge.scene, &["envelope"]).replace("\"flags\"", "\"a\": 1, \"b\": 2, \"flags\"");
        let reading = Reading::of(&judge, Ok(save.as_bytes()));
        assert_eq!(reading.faults.len(), 2);
        assert_eq!(reading.own().map(|(scene, state)| Snapshot::of(scene, state).inventory), Some(vec!["pass".into()]));
    }
}
