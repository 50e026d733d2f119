use super::*;
use crate::engine::proof::sketch::game;

/// A line for each step: `?` if it is optional, and then what it comes after and its alternatives.
fn check(sketch: &str, expected: &[&str]) {
    let judge = game(sketch);
    let found = judge.dependencies(&Premises::default(), None, &Limits::bare(), &|_| ());
    assert!(found.complete);
    let id = |&position: &usize| judge.scene().id(found.steps[position].step).to_string();
    let line = |(position, step): (usize, &Dependent)| {
        let mut words = vec![id(&position) + if step.required == Some(true) { "" } else { "?" }];
        words.extend(step.after.iter().map(id));
        words.extend(step.either.iter().map(|set| set.iter().map(id).collect::<Vec<_>>().join("|")));
        words.join(" ")
    };
    assert_eq!(found.steps.iter().enumerate().map(line).collect::<Vec<_>>(), expected);
}

#[test]
fn walking_and_what_no_ending_needs_are_left_out() {
    let sketch = "hall/key once +key\n hall/doll once +doll\n hall/unlock ?key -key +OPEN\n hall/door ?OPEN >yard
                  yard/back >hall\n yard/gate =win";
    check(sketch, &["key", "unlock key", "gate unlock"]);
}

#[test]
fn two_ways_into_a_room_are_alternatives() {
    let sketch = "hall/axe +CUT\n hall/pick +PICKED\n hall/hole ?CUT >yard\n hall/door ?PICKED >yard
                  yard/back >hall\n yard/gate =win";
    check(sketch, &["axe?", "pick?", "gate axe|pick"]);
}

#[test]
fn an_order_that_only_a_used_up_item_forces_is_found() {
    let sketch = "shop/purse once +coin\n shop/tea ?coin -coin +tea\n shop/bun ?coin -coin +bun
                  shop/work once +coin\n shop/eat ?tea ?bun =win";
    check(sketch, &["bun purse|work", "purse", "tea purse|work", "work", "eat bun purse tea work"]);
}

#[test]
fn a_win_by_number_keys_makes_nothing_optional() {
    check("hall/door =win\n hall/dust once @door", &["door", "dust"]);
}

#[test]
fn with_no_time_nothing_is_claimed() {
    let limits = Limits { time: Duration::ZERO, ..Limits::bare() };
    let found = game("hall/door =win").dependencies(&Premises::default(), None, &limits, &|_| ());
    assert_eq!((found.steps.len(), found.complete, found.stop), (0, false, Some(Stop::Time)));
}

#[test]
fn a_state_shows_what_is_done_open_and_closed() {
    let judge = game("hall/map once +map\n hall/chute >pit\n pit/dig +DUG\n pit/out ?DUG =win\n pit/far ?map =best");
    let found = judge.dependencies(&Premises::default(), None, &Limits::bare(), &|_| ());
    let standings = found.standings(&judge.after("chute"), &[]);
    let of = |id: &str| standings[found.position_of(Step::Click(judge.scene().find(id).unwrap())).unwrap()];
    assert_eq!(
        ["hall/chute", "pit/dig", "pit/out", "hall/map", "pit/far"].map(of),
        [Standing::Done, Standing::Open, Standing::NotYet, Standing::Closed, Standing::Closed]
    );
}
