//! Many saves at a glance.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::judge::SaveJudge;
use super::made_with::MadeWith;
use super::reading::Reading;
use super::ticket::lacks_room;
use super::verdict::Verdict;
use crate::engine::export;
use crate::engine::problem::Code;
use crate::engine::scene::Fingerprint;

/// One save in the few words that tables and counts use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub file: String,
    pub status: String,
    pub progress: String,
    /// The release's name, or "unreleased" or "unknown".
    pub release: String,
    /// The release's name, or else the start of the fingerprint.
    pub revision: String,
    pub room: String,
    /// The code of the main problem.
    pub cause: &'static str,
    pub message: String,
}

/// The values that saves have under one heading, each with its count, the most frequent first.
pub type Counts<'a> = (&'static str, Vec<(&'a str, usize)>);

impl Tally {
    pub fn of(judge: &SaveJudge, file: String, reading: &Reading, verdict: &Verdict) -> Self {
        let fingerprint = reading.header.as_ref().map_or("", |header| &header.fingerprint);
        let release = judge.decisions.release_of(fingerprint);
        let no_release = match verdict.made_with {
            None => "",
            Some(MadeWith::Unknown) => "unknown",
            Some(_) => "unreleased",
        };
        let main = verdict.problems.iter().find(|problem| problem.code != Code::HistoryDropped);
        Self {
            file,
            status: verdict.status.to_string(),
            progress: verdict.progress.map(|progress| progress.to_string()).unwrap_or_default(),
            release: release.unwrap_or(no_release).to_owned(),
            revision: release.unwrap_or(Fingerprint::shorten(fingerprint)).to_owned(),
            room: room_name(judge, reading, verdict).unwrap_or_default(),
            cause: main.map_or("", |problem| problem.code.as_str()),
            message: main.map(|problem| problem.message.clone()).unwrap_or_default(),
        }
    }

    pub fn counts<'a>(saves: impl Iterator<Item = &'a Self> + Clone) -> [Counts<'a>; 5] {
        [
            ("Status", count(saves.clone().map(|save| &*save.status))),
            ("Progress", count(saves.clone().map(|save| &*save.progress))),
            ("Release", count(saves.clone().map(|save| &*save.release))),
            ("Cause", count(saves.clone().map(|save| save.cause))),
            ("Room", count(saves.map(|save| &*save.room))),
        ]
    }
}

pub fn saves_csv<'a>(saves: impl Iterator<Item = &'a Tally>) -> String {
    let row = |save: &Tally| {
        let Tally { file, status, progress, revision, room, cause, message, .. } = save;
        [file, status, progress, revision, room, *cause, message].map(str::to_owned)
    };
    export::csv(["file", "status", "progress", "release", "room", "cause", "problem"], saves.map(row))
}

/// In the save's own revision if that is known.
fn room_name(judge: &SaveJudge, reading: &Reading, verdict: &Verdict) -> Option<String> {
    if lacks_room(reading, verdict) {
        return None;
    }
    let (scene, state) = match reading.own() {
        Some(own) => own,
        None => (&judge.scene, verdict.state.as_ref()?),
    };
    Some(scene.name(state.room()).into_owned())
}

fn count<'a>(values: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    for value in values.filter(|value| !value.is_empty()) {
        *counts.entry(value).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
