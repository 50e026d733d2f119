//! Importing a table of 20,000 rows, as a whole process.

use std::fs;

use sceneproof::engine::export::{Line, lines_csv};

use crate::commands::execute;
use crate::games::Game;
use crate::measure::{median, report};

const ROWS: usize = 20_000;
const RUNS: usize = 5;
/// The columns that the first release exported.
const FIRST_COLUMNS: usize = 5;
const TEXT_COLUMN: usize = 4;

pub fn run(seed: u64) {
    let sample = Game::generated(100, seed);
    let game = Game::generated(100 * ROWS / Line::shown(&sample.scene).len() + 20, seed);
    let table = lines_csv(&game.scene);
    let rows = Line::shown(&game.scene).len();
    for (what, every, columns) in [
        ("one in 100 edited", 100, usize::MAX),
        ("all edited", 1, usize::MAX),
        ("one in 100 edited, no checks", 100, FIRST_COLUMNS),
    ] {
        fs::write(game.path("lines.csv"), edited(&table, every, columns)).unwrap();
        let once = |_| {
            fs::write(game.path("game.json"), &game.text).unwrap();
            let taken = execute(&game, "import game.json lines.csv");
            assert_ne!(fs::read_to_string(game.path("game.json")).unwrap(), game.text);
            taken
        };
        report(&format!("import of {rows} rows, {what}"), median((0..RUNS).map(once).collect()), "target: 1 s");
    }
}

fn edited(table: &str, every: usize, columns: usize) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(table.as_bytes());
    for (index, record) in reader.into_records().enumerate() {
        let mut cells: Vec<String> = record.unwrap().iter().take(columns).map(str::to_owned).collect();
        if index > 0 && index % every == 0 {
            cells[TEXT_COLUMN] += " Or so it seems.";
        }
        writer.write_record(cells).unwrap();
    }
    writer.into_inner().unwrap()
}
