use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::Evidence;
use crate::engine::proof::sketch::game;
use crate::engine::proof::{Judge, Limits, Outlook, Progress, Report, Stop, Verdict};

/// Its only win takes two to the power of `bits` steps.
fn counter(bits: usize) -> Arc<Judge> {
    let lower = |sign: char, bit: usize| (0..bit).map(|low| format!(" {sign}BIT{low}")).collect::<String>();
    let carry = |bit: usize| format!("hall/carry{bit} !BIT{bit} +BIT{bit}{}{}\n", lower('?', bit), lower('-', bit));
    game(&format!("{}hall/leave =win{}", (0..bits).map(carry).collect::<String>(), lower('?', bits)))
}

fn trap_ids(judge: &Judge, report: &Report) -> Vec<String> {
    report.dead_ends.iter().filter_map(|found| found.step).map(|step| judge.scene().whole_id(step)).collect()
}

#[test]
fn a_step_that_only_a_number_key_takes_can_be_a_point_of_no_return() {
    let judge = game("hall/pit >hole\n hall/lid @pit\n hall/door =win\n hole/wall");
    let report = judge.bare_report();
    assert_eq!(trap_ids(&judge, &report), ["hall/pit"]);
    assert!(report.complete && report.unreachable.is_empty());
}

#[test]
fn an_ending_that_only_number_keys_reach_is_reachable_but_wins_nothing() {
    let judge = game("hall/door =win\n hall/curtain @door");
    let report = judge.bare_report();
    assert_eq!((report.verdict, report.dead_ends[0].step), (Verdict::DeadEnd, None));
    assert_eq!(judge.scene().script(report.endings[0].route.as_ref().unwrap()), ["click door"]);
    assert_eq!(judge.progress(&judge.after(""), &Limits::bare()), Progress::Stuck);
}

#[test]
fn routes_and_hints_take_the_longer_way_whose_clicks_land() {
    let judge = game("hall/door =win\n hall/curtain once @door");
    let route = judge.bare_report().endings[0].route.clone().unwrap();
    assert_eq!(judge.scene().script(&route), ["click curtain", "click door"]);
    assert_eq!(judge.outlook(&judge.after(""), &Limits::bare()), Outlook::Winnable(route));
}

#[test]
fn a_route_that_there_is_no_room_for_is_left_out_and_the_verdict_stands() {
    let judge = counter(10);
    let mut proof = judge.prove(&Limits::bare(), &|_| ());
    assert_eq!(proof.report().endings[0].route.as_ref().map(Vec::len), Some(1 << 10));

    let findings = Arc::make_mut(&mut proof.findings);
    findings.room_for_steps = 100;
    let evidence = findings.keep(&[0; 101]);
    assert_eq!(evidence, Evidence::TooLong);
    findings.endings.insert(0, evidence);
    let report = proof.report();
    assert_eq!((report.verdict, report.complete, report.endings[0].reachable), (Verdict::Sound, false, Some(true)));
    assert_eq!(report.caveats(judge.scene()), ["Left out as too long to show: 1 route."]);
}

#[test]
fn a_verdict_needs_no_route() {
    let judge = counter(40);
    let limits = Limits { time: Duration::from_millis(300), ..Limits::bare() };
    assert_eq!(judge.progress(&judge.after(""), &limits), Progress::Winnable);
    let report = judge.prove(&limits, &|_| ()).report();
    assert_eq!((report.verdict, report.complete, report.stop), (Verdict::Sound, false, Some(Stop::Time)));
    assert_eq!((report.endings[0].reachable, &report.endings[0].route), (Some(true), &None));
}

#[test]
fn cancelling_stops_a_running_proof() {
    let limits = Limits { time: Duration::MAX, threads: 2, ..Limits::default() };
    let reports = AtomicUsize::new(0);
    let proof = counter(40).prove(&limits, &|_| {
        reports.fetch_add(1, Ordering::Relaxed);
        limits.cancel.cancel();
    });
    assert_eq!(reports.into_inner(), 1);
    let report = proof.report();
    assert_eq!((report.complete, report.stop), (false, Some(Stop::Cancelled)));
}

#[test]
fn a_proof_that_was_cut_short_can_go_on() {
    let judge = counter(10);
    let cut_short = judge.prove(&Limits { time: Duration::from_micros(500), ..Limits::bare() }, &|_| ());
    assert!(cut_short.can_go_on() && !cut_short.report().complete);
    let finished = cut_short.go_on(&Limits::bare(), &|_| ());
    assert!(!finished.can_go_on() && finished.report().complete);
}

#[test]
fn a_cancelled_question_is_undecided() {
    let judge = counter(12);
    let limits = Limits::bare();
    limits.cancel.cancel();
    assert_eq!(judge.outlook(&judge.after(""), &limits), Outlook::Undecided(Stop::Cancelled));
}

#[test]
fn a_model_that_is_too_large_for_the_memory_is_refused() {
    let judge = counter(10);
    let limits = Limits { memory: 1000, ..Limits::bare() };
    assert_eq!(Judge::within(judge.scene().clone(), judge.goals().clone(), &limits).err(), Some(Stop::Memory));
}

#[test]
fn a_bug_is_called_one_and_takes_back_the_verdict() {
    let judge = counter(2);
    let mut proof = judge.prove(&Limits::bare(), &|_| ());
    Arc::make_mut(&mut proof.findings).stop = Some(Stop::Bug);
    let report = proof.report();
    assert_eq!((report.verdict, report.complete), (Verdict::Undecided, false));
    let caveats = report.caveats(judge.scene()).join(" ");
    assert!(caveats.contains("a bug in Sceneproof") && !caveats.contains("limit"), "{caveats}");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "can't be played")]
fn a_route_that_cannot_be_played_fails_any_test() {
    let judge = counter(2);
    let mut proof = judge.prove(&Limits::bare(), &|_| ());
    let leave = judge.goal_moves[0];
    Arc::make_mut(&mut proof.findings).endings.insert(0, Evidence::Path([leave].into()));
    proof.report();
}
