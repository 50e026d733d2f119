//! Many saves at a glance.

use std::collections::BTreeMap;

use super::{Reading, SaveJudge, Verdict};
use crate::engine::export;
use crate::engine::problem::Code;
use crate::engine::scene::Fingerprint;

/// One save in the few words that tables and counts use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub file: String,
    pub status: String,
    pub progress: String,
    /// The release's name, or else the start of the fingerprint.
    pub release: String,
    pub room: String,
    /// The code of the main problem.
    pub cause: &'static str,
    pub message: String,
}

impl Tally {
    pub fn of(desk: &SaveJudge, file: String, reading: &Reading, verdict: &Verdict) -> Self {
        let fingerprint = reading.header.as_ref().map_or("", |header| &header.fingerprint);
        let main = verdict.problems.iter().find(|problem| problem.code != Code::HistoryDropped);
        let place = reading.own().or(verdict.state.as_ref().map(|state| (&desk.scene, state)));
        let place = place.filter(|_| !reading.lacks_room(verdict));
        Self {
            file,
            status: verdict.status.to_string(),
            progress: verdict.progress.map(|progress| progress.to_string()).unwrap_or_default(),
            release: desk.decisions.release_of(fingerprint).unwrap_or(Fingerprint::shorten(fingerprint)).to_owned(),
            room: place.map(|(scene, state)| scene.name(state.room()).into_owned()).unwrap_or_default(),
            cause: main.map_or("", |problem| problem.code.as_str()),
            message: main.map(|problem| problem.message.clone()).unwrap_or_default(),
        }
    }

    /// For each heading, its values with their counts, the most frequent first.
    pub fn counts<'a>(saves: impl Iterator<Item = &'a Self>) -> [(&'static str, Vec<(&'a str, usize)>); 5] {
        let mut counts: [BTreeMap<&str, usize>; 5] = Default::default();
        for save in saves {
            let values = [&*save.status, &save.progress, &save.release, save.cause, &save.room];
            counts
                .iter_mut()
                .zip(values)
                .filter(|(_, it)| !it.is_empty())
                .for_each(|(all, it)| *all.entry(it).or_default() += 1);
        }
        let mut counts = counts.into_iter();
        ["Status", "Progress", "Release", "Cause", "Room"].map(|title| {
            let mut values: Vec<_> = counts.next().into_iter().flatten().collect();
            values.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            (title, values)
        })
    }
}

pub fn saves_csv<'a>(saves: impl Iterator<Item = &'a Tally>) -> String {
    let row = |it: &Tally| {
        [&*it.file, &it.status, &it.progress, &it.release, &it.room, it.cause, &it.message].map(str::to_owned)
    };
    export::csv(["file", "status", "progress", "release", "room", "cause", "problem"], saves.map(row))
}
