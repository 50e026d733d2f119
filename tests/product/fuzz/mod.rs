//! Damaged input for everything that the project parses or rewrites itself. Each test runs a few hundred seeded cases,
//! or with `FUZZ_SECONDS` for that long from fresh seeds. `FUZZ_CASE` first repeats the case that a failure names.

mod editing;
mod exchange;
mod playing;
mod project;

use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use sceneproof::engine::problem::{Code, Problem};

const TOKENS: [&str; 22] = [
    "\"",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "null",
    "true",
    "-1",
    "1e999",
    "0.5",
    "\u{feff}",
    "\0",
    "é",
    "\r\n",
    " ",
    "\\ud800",
    "\"key\"",
    "undo\n",
    "18446744073709551616",
];

const NUMBERS: [&str; 8] = ["0", "1", "2", "3", "7", "100", "2147483647", "4294967295"];

const USUAL_CASES: u64 = 300;

/// Names the seed of a case that panics.
struct Seed(u64);

impl Drop for Seed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}", self.0);
        }
    }
}

fn fuzz(mut case: impl FnMut(&mut Rng)) {
    let mut run = |seed: Seed| case(&mut Rng::with_seed(seed.0));
    if let Ok(seed) = std::env::var("FUZZ_CASE") {
        run(Seed(seed.parse().unwrap()));
    }
    let Ok(seconds) = std::env::var("FUZZ_SECONDS") else {
        return (0..USUAL_CASES).map(Seed).for_each(run);
    };
    let end = Instant::now() + Duration::from_secs(seconds.parse().unwrap());
    while Instant::now() < end {
        run(Seed(fastrand::u64(..)));
    }
}

/// Cuts, copies, flips and inserts. Moving whole quoted words keeps much of it well-shaped, so it gets past the parser.
fn damage(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=bytes.len());
        let stretch = at..(at + rng.usize(..24)).min(bytes.len());
        match rng.u8(..9) {
            0 => drop(bytes.drain(stretch)),
            1 => drop(bytes.splice(at..at, bytes[stretch].to_vec())),
            2 => bytes.get_mut(at).into_iter().for_each(|byte| *byte ^= 1 << rng.u8(..8)),
            3 => drop(bytes.splice(at..at, TOKENS[rng.usize(..TOKENS.len())].bytes())),
            4 => change_a_number(&mut bytes, at, rng),
            _ => {
                let mut words: Vec<&[u8]> = bytes.split(|&byte| byte == b'"').collect();
                let [to, from] = [(); 2].map(|()| (rng.usize(..words.len()) | 1).min(words.len() - 1));
                words[to] = words[from];
                bytes = words.join(&b'"');
            }
        }
    }
    bytes
}

/// Replaces the first number after `at` that is a value of its own.
fn change_a_number(bytes: &mut Vec<u8>, at: usize, rng: &mut Rng) {
    let starts_a_number = |pair: &[u8]| b" :[,#".contains(&pair[0]) && pair[1].is_ascii_digit();
    let Some(before) = bytes[at..].windows(2).position(starts_a_number) else { return };
    let start = at + before + 1;
    let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    bytes.splice(start..start + digits, NUMBERS[rng.usize(..NUMBERS.len())].bytes());
}

fn damage_text(original: &str, rng: &mut Rng) -> String {
    String::from_utf8_lossy(&damage(original.as_bytes(), rng)).into_owned()
}

/// Only a fault of the whole file, such as being empty or of a newer format, may have no place in it.
#[track_caller]
fn assert_is_placed(problem: &Problem) {
    let is_of_the_whole = matches!(problem.code, Code::Empty | Code::NotAnExport | Code::UnknownVersion);
    assert!(is_of_the_whole || problem.position.is_some() || problem.path.is_some(), "{problem:?}");
    let has_a_rust_name =
        ["u32", "i32", "usize"].iter().any(|name| problem.message.contains(&format!("expected {name}")));
    assert!(!has_a_rust_name, "{problem:?}");
}

#[track_caller]
fn assert_is_placed_in(problem: &Problem, file: &Path) {
    assert_eq!(problem.file.as_deref(), Some(file), "{problem:?}");
    assert_is_placed(problem);
}
