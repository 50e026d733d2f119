use super::*;
use crate::engine::proof::sketch::game;
use crate::engine::proof::{Limits, Premises};

fn chart(sketch: &str) -> Chart {
    let judge = game(sketch);
    let found = judge.dependencies(&Premises::default(), None, &Limits::bare(), &|_| ());
    Chart::new(judge.scene().clone(), judge.goals().clone(), found, &[])
}

fn ids(chart: &Chart, steps: &[usize]) -> String {
    steps.iter().map(|&step| chart.scene.id(chart.step(step)).as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_shorter_of_two_alternatives_decides_the_chain() {
    let chart = chart(
        "hall/saw +saw\n hall/plank ?saw +plank\n hall/bridge ?plank +ACROSS\n hall/swim +ACROSS\n hall/out ?ACROSS =win",
    );
    assert_eq!(ids(&chart, &chart.chain), "swim out");
    assert_eq!(chart.stages.widths, [2, 2, 1]);
}

#[test]
fn a_run_of_single_steps_is_narrow_and_each_of_them_a_bottleneck() {
    let chart = chart("hall/a +A\n hall/b +B\n hall/c ?A ?B +C\n hall/d ?C +D\n hall/e ?D +E\n hall/out ?E =win");
    assert_eq!(chart.narrow_stretches.first(), Some(&(1..5)));
    assert_eq!(ids(&chart, &chart.bottlenecks), "c d e");
}

#[test]
fn a_step_beside_required_alternatives_is_no_bottleneck() {
    let chart = chart("hall/key +key\n hall/bribe +PASS\n hall/sneak +PASS\n hall/out ?key ?PASS =win");
    assert_eq!(ids(&chart, &chart.bottlenecks), "");
}

#[test]
fn a_one_way_door_is_a_bottleneck_even_if_it_lets_the_player_forget_something() {
    let chart = chart("hall/rope once +rope\n hall/chute >pit\n pit/climb ?rope =win");
    assert_eq!(ids(&chart, &chart.bottlenecks), "chute");
}
