use super::{Fixes, find};
use crate::engine::edit::{Field, Spot};
use crate::engine::proof::Limits;
use crate::engine::proof::sketch::game;
use crate::engine::scene::Step;
use crate::engine::upgrade::OldSaves;

fn fixes(sketch: &str, trap: &str) -> Fixes {
    let judge = game(sketch);
    let report = judge.prove(&Limits::bare(), &|_| ()).report();
    find(&judge, &report, Step::Click(judge.scene().find(trap).unwrap()), &Limits::bare(), &|_| ())
}

fn sentences(sketch: &str, trap: &str) -> Vec<String> {
    let fixes = fixes(sketch, trap);
    fixes.found.iter().map(|fix| fixes.sentence(fix)).collect()
}

const CHUTE: &str = "hall/oar once +oar
                     hall/map once +map
                     hall/chute >shore
                     shore/boat ?oar ?map =sea";

#[test]
fn a_one_way_passage_waits_for_all_that_is_needed_or_gets_a_way_back() {
    assert_eq!(
        sentences(CHUTE, "hall/chute"),
        ["Make “chute” wait until the player has “map” and “oar”.", "Add a way back from “shore” to “hall”."]
    );
}

#[test]
fn a_fix_names_the_text_that_it_needs_and_what_becomes_of_a_stuck_save() {
    let [wait, door] = &fixes(CHUTE, "hall/chute").found[..] else { panic!("there should be two fixes") };
    assert_eq!((wait.edit.spot, wait.edit.text), (Spot::Hotspot(0, 2), Some(Field::BlockedText)));
    assert_eq!((door.edit.spot, door.edit.text), (Spot::Hotspot(1, 1), Some(Field::Label)));
    assert_eq!(wait.saves.verdict.old_saves(), OldSaves::Safe);
    assert!(wait.saves.sentence().ends_with("stays stuck.") && door.saves.sentence().ends_with("is freed."));
}

#[test]
fn a_wasted_item_is_kept_or_given_again_or_waits_for_its_use() {
    let sketch = "hall/key once +key
                  hall/well ?key -key
                  hall/lock ?key +OPEN
                  hall/door ?OPEN =win";
    assert_eq!(
        sentences(sketch, "hall/well"),
        [
            "Stop “well” from using up “key”.",
            "Let “key” (in hall) be used again.",
            "Make “well” wait until “open” is on."
        ]
    );
}

#[test]
fn an_edit_that_makes_the_step_unreachable_is_no_fix() {
    let sketch = "hall/key once +key
                  hall/well ?key -key
                  hall/lock ?key -key +OPEN
                  hall/door ?OPEN =win";
    assert!(sentences(sketch, "hall/well").iter().all(|sentence| !sentence.contains("wait")));
}

#[test]
fn a_source_that_has_a_price_is_used_again_without_it() {
    let sketch = "hall/coin once +coin
                  hall/stall once ?coin -coin +key
                  hall/well ?key -key
                  hall/door ?key =win";
    let again = "Let “stall” (in hall) be used again, without using up “coin”.".to_owned();
    assert!(sentences(sketch, "hall/well").contains(&again));
}

#[test]
fn a_source_that_a_flag_closes_is_opened_again() {
    let sketch = "hall/nail !TAKEN +TAKEN +key
                  hall/well ?key -key
                  hall/door ?key =win";
    assert_eq!(sentences(sketch, "hall/well")[1], "Let “nail” (in hall) be used again, regardless of “taken”.");
}

#[test]
fn a_way_back_into_another_trap_is_no_fix() {
    // Back in the hall, the gem could be thrown down the well.
    let sketch = "hall/oar once +oar
                  hall/well ?gem -gem
                  hall/chute >shore
                  shore/gem once +gem
                  shore/boat ?oar ?gem =sea";
    assert!(sentences(sketch, "hall/chute").iter().all(|sentence| !sentence.contains("way back")));
}

#[test]
fn a_fix_that_mends_other_traps_too_says_so() {
    let sketch = "hall/key once +key
                  hall/well ?key -key
                  hall/drain ?key -key
                  hall/door ?key =win";
    let fixes = fixes(sketch, "hall/well");
    assert_eq!(fixes.remarks(&fixes.found[1])[0], "That also fixes “drain”.");
}
