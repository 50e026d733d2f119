use super::Shrunk;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::sketch::game;
use crate::engine::proof::{Judge, Limits};

fn shrunk(judge: &Judge) -> Shrunk {
    let model = &judge.flat.model;
    Shrunk::new(model.asking(model.start.clone(), &judge.goal_moves), &Budget::start(&Limits::bare()))
}

#[test]
fn a_chain_of_keys_and_doors_shrinks_to_its_goal_and_lifts_back() {
    let judge = game(
        "hall/key once +key
         hall/painting +SEEN
         hall/door ?key >study
         study/back >hall
         study/desk once +gem
         hall/altar ?gem =win",
    );
    let shrunk = shrunk(&judge);
    assert_eq!((shrunk.model.moves.len(), shrunk.model.places, shrunk.model.vars()), (1, 1, 0));
    let (route, _) = judge.replay(&judge.after(""), &shrunk.lift(&[0]).unwrap()).unwrap();
    assert_eq!(judge.scene().script(&route), ["click key", "click door", "click desk", "click back", "click altar"]);
}

#[test]
fn a_step_that_wastes_a_key_is_kept() {
    let judge = game("hall/key once +key\n hall/well ?key -key\n hall/door ?key =win");
    assert_eq!(shrunk(&judge).model.moves.len(), 3);
}

#[test]
fn a_covered_door_is_never_taken_for_an_open_one() {
    let judge = game("hall/door >yard\n hall/curtain @door\n yard/back >hall\n yard/gate =win");
    let small = shrunk(&judge).model;
    assert_eq!(small.places, 2);
    assert_eq!(small.moves.iter().filter(|action| small.needs_keys(action)).count(), 1);
}

#[test]
fn a_game_without_covered_hotspots_has_no_variable_for_the_keys() {
    assert_eq!(game("hall/door =win\n hall/curtain").flat.model.keys, None);
}

#[test]
fn a_state_that_breaks_what_a_rule_relied_on_has_no_small_point() {
    let judge = game("hall/door ?key >vault\n hall/gate =win\n vault/pit");
    let mut in_vault = judge.point(&judge.after(""));
    assert!(shrunk(&judge).project(in_vault.clone()).is_some());
    in_vault.place = judge.flat.place(judge.scene(), judge.scene().find("vault").unwrap(), None);
    assert_eq!(shrunk(&judge).project(in_vault), None);
}
