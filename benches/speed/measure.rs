use std::hint::black_box;
use std::time::{Duration, Instant};

use sceneproof::engine::scene::Draft;
use serde_json::Value;

/// How long `work` takes, not counting the drop of its result.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let result = black_box(work());
    let taken = start.elapsed();
    drop(result);
    taken
}

/// The allocator tidies up after freed memory lazily, so a first run would pay for the other side's.
fn second_time<T>(mut work: impl FnMut() -> T) -> Duration {
    time(&mut work);
    time(work)
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

/// The medians of two kinds of work, run in turns so that a noisy machine slows both alike.
pub fn side_by_side<A, B>(
    rounds: usize,
    mut ours: impl FnMut() -> A,
    mut baseline: impl FnMut() -> B,
) -> [Duration; 2] {
    let times: (Vec<Duration>, Vec<Duration>) =
        (0..rounds).map(|_| (second_time(&mut ours), second_time(&mut baseline))).unzip();
    [median(times.0), median(times.1)]
}

pub fn report(what: &str, taken: Duration, remark: &str) {
    println!("  {what:<62} {:>9.2} ms  {remark}", taken.as_secs_f64() * 1000.0);
}

/// The median, and the worst.
pub fn report_all(what: &str, times: Vec<Duration>) {
    if let Some(worst) = times.iter().max().map(Duration::as_secs_f64) {
        report(what, median(times), &format!("worst {:.2} ms", worst * 1000.0));
    }
}

pub fn report_ratio(what: &str, [ours, baseline]: [Duration; 2], baseline_name: &str) {
    let ratio = ours.as_secs_f64() / baseline.as_secs_f64();
    report(what, ours, &format!("{ratio:.2} of {baseline_name} ({:.2} ms)", baseline.as_secs_f64() * 1000.0));
}

/// The scene as an author keeps it: indented, and with its defaults left out.
pub fn scene_text(draft: &Draft) -> String {
    fn drop_defaults(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|key, field| match key.as_str() {
                    "once" => field != false,
                    "requires" | "effects" => field.as_array().is_some_and(|list| !list.is_empty()),
                    "outcome" => field["type"] != "stay",
                    _ => !field.is_null(),
                });
                fields.values_mut().for_each(drop_defaults);
            }
            Value::Array(list) => list.iter_mut().for_each(drop_defaults),
            _ => {}
        }
    }
    // Through text, since `to_value` would widen each f32 to seventeen digits.
    let mut value: Value = serde_json::from_str(&serde_json::to_string(draft).unwrap()).unwrap();
    drop_defaults(&mut value);
    serde_json::to_string_pretty(&value).unwrap()
}
