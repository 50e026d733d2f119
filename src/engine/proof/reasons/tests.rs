use crate::engine::proof::sketch::game;
use crate::engine::proof::{Limits, Way};
use crate::engine::scene::Kind;

fn why_stuck(sketch: &str, clicks: &str) -> String {
    let judge = game(sketch);
    judge.why_stuck(&judge.after(clicks))
}

fn dead_ends(sketch: &str) -> Vec<String> {
    game(sketch).bare_report().dead_ends.into_iter().map(|found| found.reason).collect()
}

fn why_no_way(sketch: &str, clicks: &str, room: &str) -> String {
    let judge = game(sketch);
    let room = judge.scene().find_thing(Kind::Room, room).unwrap();
    let Ok(Way::None(why)) = judge.way_to(&judge.after(clicks), room, &Limits::bare()) else {
        panic!("there is a way")
    };
    why
}

#[test]
fn a_stuck_player_is_told_about_the_ending_that_they_are_nearest_to() {
    let sketch = "hall/coin once +coin
                  hall/bus ?coin =home
                  hall/oar once +oar
                  hall/chute -coin >shore
                  shore/ladder >hall
                  shore/fire ?oar -oar
                  shore/boat ?oar =sea";
    assert_eq!(
        why_stuck(sketch, "coin oar chute fire"),
        "“boat” (in shore) needs “oar”, which the player can no longer get. \
         It comes from “oar” (in hall), which works only once."
    );
    assert_eq!(
        why_stuck(sketch, "coin oar chute fire ladder"),
        "“bus” (in hall) needs “coin”, which the player can no longer get. \
         It comes from “coin” (in hall), which works only once."
    );
}

#[test]
fn a_puzzle_that_was_solved_is_never_blamed() {
    let sketch = "hall/key once +key
                  hall/chest ?key -key +gem
                  hall/well ?gem -gem
                  hall/altar ?gem =win";
    assert_eq!(
        why_stuck(sketch, "key chest well"),
        "“altar” (in hall) needs “gem”, which the player can no longer get. It comes from “chest” (in hall)."
    );
}

#[test]
fn a_puzzle_that_is_still_to_be_solved_is_traced_to_what_it_lacks() {
    let sketch = "hall/key once +key
                  hall/well ?key -key
                  hall/chest once ?key +gem
                  hall/altar ?gem =win";
    let source = "It comes from “key” (in hall), which works only once.";
    assert_eq!(
        why_stuck(sketch, "key well"),
        format!("“chest” (in hall) needs “key”, which the player can no longer get. {source}")
    );
    assert_eq!(dead_ends(sketch), [format!("“well” uses up “key” for good, and “chest” (in hall) needs it. {source}")]);
}

#[test]
fn a_room_out_of_reach_is_traced_to_the_real_obstacle() {
    let sketch = "hall/door ?key >yard
                  yard/key once +key
                  yard/gate >lane
                  lane/home =win";
    assert_eq!(
        why_no_way(sketch, "", "lane"),
        "“lane” can't be reached from here: “door” (in hall) needs “key”, which the player can't get. \
         It comes from “key” (in yard)."
    );
    let sketch = "hall/stairs >attic
                  hall/chute >cellar
                  attic/down >hall
                  cellar/drain =win";
    assert_eq!(
        why_no_way(sketch, "chute", "attic"),
        "“attic” can't be reached from here: no way leads from “cellar” to “stairs” (in hall)."
    );
}

#[test]
fn a_key_behind_its_own_door_is_blamed_and_not_what_lies_further_on() {
    let sketch = "hall/door ?key >vault
                  hall/altar ?gem =win
                  vault/key +key
                  vault/gem +gem
                  vault/out >hall";
    assert_eq!(
        dead_ends(sketch),
        ["No winning ending can be reached: “door” (in hall) needs “key”, which the player can't get. \
          It comes from “key” (in vault)."]
    );
}

#[test]
fn a_missed_flag_is_named_with_the_step_that_needs_it_and_the_one_that_turns_it_on() {
    let sketch = "hall/lever +POWER
                  hall/chute >cellar
                  cellar/lift ?POWER =win";
    assert_eq!(
        dead_ends(sketch),
        ["After “chute”, the player can no longer turn “power” on, and “lift” (in cellar) needs it to be on. \
          It is turned on by “lever” (in hall)."]
    );
}

#[test]
fn of_several_sources_one_is_named_that_the_player_could_have_used() {
    let sketch = "hall/ghost ?spell +oar
                  hall/rack +oar
                  hall/chute >shore
                  shore/boat ?oar =sea";
    assert!(dead_ends(sketch)[0].ends_with("One way to get it is “rack” (in hall)."));
}

const RUG: &str = "“trapdoor” (in hall) lies wholly under “rug”, so no click can reach it.";
const REMEDY: &str = "Move or shrink “rug”, or put “trapdoor” after it in the room's list.";

#[test]
fn a_cover_is_named_with_what_keeps_it_there_and_the_remedy() {
    let sketch = "hall/trapdoor >cellar
                  hall/rug once ?knife @trapdoor
                  cellar/knife +knife
                  cellar/chest =win";
    let lack = "“rug” (in hall) needs “knife”, which the player can't get. It comes from “knife” (in cellar).";
    assert_eq!(dead_ends(sketch), [format!("No winning ending can be reached: {RUG} {lack} {REMEDY}")]);
}

#[test]
fn a_trap_and_a_stuck_save_name_the_cover_too() {
    let sketch = "hall/trapdoor =win
                  hall/rug once ?knife @trapdoor
                  hall/knife once +knife
                  hall/well ?knife -knife";
    let source = "It comes from “knife” (in hall), which works only once.";
    let loss = "“well” uses up “knife” for good, and “rug” (in hall) needs it.";
    assert_eq!(dead_ends(sketch), [format!("{loss} {source} {RUG} {REMEDY}")]);
    let lack = "“rug” (in hall) needs “knife”, which the player can no longer get.";
    assert_eq!(why_stuck(sketch, "knife well"), format!("{lack} {source} {RUG} {REMEDY}"));
}

#[test]
fn a_cover_that_only_goes_at_too_high_a_price_is_named() {
    let sketch = "hall/trapdoor ?coin =win
                  hall/rug once ?coin -coin @trapdoor
                  hall/coin once +coin";
    let reasons = dead_ends(sketch);
    assert!(reasons[0].contains(RUG) && reasons[0].ends_with(REMEDY), "{reasons:?}");
}
