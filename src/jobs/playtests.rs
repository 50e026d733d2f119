//! Sums up testers' recordings.

use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::engine::document::{Document, Text};
use crate::engine::feedback::{Sent, Summary, Tester};
use crate::engine::playtest::recording::Recording;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::Limits;
use crate::engine::save::Save;
use crate::engine::scene::Scene;
use crate::engine::upgrade::History;
use crate::store::background::{cores, spread};
use crate::store::disk;
use crate::store::sources::{self, Source};

/// For all the recordings of one summary, which are in memory together. Real ones have some tens of KB each.
const MOST_MEBIBYTES: usize = 64;
/// How many files of a folder or a zip are looked at to tell what it is for.
const MOST_SNIFFED: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct Playtests {
    pub summary: Summary,
    /// The file of each of the summary's testers.
    pub files: Vec<PathBuf>,
    /// Sorted by path.
    pub left_out: Vec<LeftOut>,
}

/// A file that doesn't count.
#[derive(Clone, Debug)]
pub struct LeftOut {
    pub path: PathBuf,
    pub why: NotCounted,
}

#[derive(Clone, Debug)]
pub enum NotCounted {
    /// It lies in a folder or a zip, and is something else.
    OtherFile,
    /// All of it is in the recording of this name, as when a tester sends twice.
    PartOf(String),
    /// It was named or looks like a recording, but is damaged or of another game.
    Unusable(Problem),
}

/// Where a game keeps the recordings that the window always shows.
pub fn folder(scene_path: &Path) -> PathBuf {
    disk::folder_of(scene_path).join("playtests")
}

/// `paths` are recordings, folders or zips. The time limit is for each recording.
pub fn sum_up(history: &History, paths: &[PathBuf], limits: &Limits) -> Playtests {
    let gathered = sources::gather(paths);
    let mut left_out: Vec<LeftOut> =
        gathered.backups.into_iter().map(|path| LeftOut { path, why: NotCounted::OtherFile }).collect();
    let mut read = Vec::new();
    let mut bytes_left = MOST_MEBIBYTES << 20;
    for source in gathered.sources.iter().take_while(|_| !limits.cancel.is_cancelled()) {
        match read_within(source, history.scene(), &mut bytes_left) {
            Ok(sent) => read.push((source.path.clone(), sent)),
            Err(why) => left_out.push(LeftOut { path: source.path.clone(), why }),
        }
    }
    let (files, all): (Vec<PathBuf>, Vec<Sent>) = without_repeats(read, &mut left_out).into_iter().unzip();
    left_out.sort_by(|a, b| a.path.cmp(&b.path));

    let workers = cores().min(all.len()).max(1);
    let limits =
        Limits { threads: (limits.threads / workers).max(1), memory: limits.memory / workers, ..limits.clone() };
    let testers = spread(&all, workers, |sent| Tester::of(sent, history, &limits));
    Playtests { summary: Summary::of(history.scene(), testers), files, left_out }
}

/// Reads one recording of this game.
pub fn open(path: &Path, scene: &Scene) -> Result<Sent, Problem> {
    let source = Source::file(path);
    source.read().and_then(|bytes| parse(&source, &bytes, scene)).map_err(|problem| problem.in_file(path))
}

/// Whether some files, folders or zips are meant as recordings, and not as saves.
pub fn are_recordings(paths: &[PathBuf]) -> bool {
    let mut recordings = 0;
    let mut saves = 0;
    for bytes in sources::gather(paths).sources.iter().take(MOST_SNIFFED).filter_map(|source| source.read().ok()) {
        if has_key(&bytes, Save::VERSION_KEY) {
            saves += 1;
        } else if has_key(&bytes, Recording::VERSION_KEY) {
            recordings += 1;
        }
    }
    recordings > 0 && recordings >= saves
}

/// Looks only at the text, so that a damaged file is still known for what it was.
fn has_key(bytes: &[u8], key: &str) -> bool {
    let quoted = format!("\"{key}\"");
    memmem::find(bytes, quoted.as_bytes()).is_some() || Text::decode(bytes).is_ok_and(|it| it.text.contains(&quoted))
}

fn read_within(source: &Source, scene: &Scene, bytes_left: &mut usize) -> Result<Sent, NotCounted> {
    let unusable = |problem: Problem| NotCounted::Unusable(problem.in_file(&source.path));
    let too_many = || {
        let message = format!("The recordings are over {MOST_MEBIBYTES} MiB in all, the limit. Open fewer at once.");
        unusable(Problem::new(Code::TooLarge, message))
    };
    if *bytes_left == 0 {
        return Err(too_many());
    }
    let is_expected = source.is_named || disk::has_extension(&source.path, "json");
    let bytes = source.read().map_err(|problem| if is_expected { unusable(problem) } else { NotCounted::OtherFile })?;
    if !source.is_named && !has_key(&bytes, Recording::VERSION_KEY) {
        return Err(NotCounted::OtherFile);
    }
    *bytes_left = bytes_left.saturating_sub(bytes.len());
    if *bytes_left == 0 {
        return Err(too_many());
    }
    parse(source, &bytes, scene).map_err(unusable)
}

fn parse(source: &Source, bytes: &[u8], scene: &Scene) -> Result<Sent, Problem> {
    if !has_key(bytes, Recording::VERSION_KEY) {
        let message = "This isn't a recording. A tester gets one with “Send playtest”, in a playtest page.";
        return Err(Problem::new(Code::WrongShape, message));
    }
    let recording = Recording::read(bytes)?;
    if recording.game_id != *scene.game_id() {
        let message =
            format!("The recording is of the game {}, not of {}.", quote(&recording.game_id), quote(scene.game_id()));
        return Err(Problem::new(Code::OtherGame, message));
    }
    Ok(Sent { name: source.relative.to_string_lossy().into_owned(), recording })
}

/// Keeps the order of the others. Of equal recordings, the first counts.
fn without_repeats(read: Vec<(PathBuf, Sent)>, left_out: &mut Vec<LeftOut>) -> Vec<(PathBuf, Sent)> {
    // Sorted by their text without its closing brackets, and backwards, each stands right after one that goes on from it.
    let open_text = |index: &usize| read[*index].1.recording.to_text().trim_end_matches("]}").to_owned();
    let mut order: Vec<usize> = (0..read.len()).collect();
    order.sort_by_cached_key(|index| std::cmp::Reverse(open_text(index)));
    let mut part_of = vec![None; read.len()];
    let mut longest: Option<&Sent> = None;
    for index in order {
        let sent = &read[index].1;
        match longest {
            Some(longest) if longest.recording.goes_on_from(&sent.recording) => {
                part_of[index] = Some(longest.name.clone());
            }
            _ => longest = Some(sent),
        }
    }
    let mut kept = Vec::new();
    for ((path, sent), part_of) in read.into_iter().zip(part_of) {
        match part_of {
            Some(name) => left_out.push(LeftOut { path, why: NotCounted::PartOf(name) }),
            None => kept.push((path, sent)),
        }
    }
    kept
}

impl NotCounted {
    pub fn sentence(&self) -> String {
        match self {
            Self::OtherFile => "It isn't a recording.".to_owned(),
            Self::PartOf(name) => format!("All of it is in {}, which counts.", quote(name)),
            Self::Unusable(problem) => problem.message.clone(),
        }
    }

    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Unusable(problem) = self { Some(problem) } else { None }
    }
}
