//! A seeded user who clicks, types, drags and undoes anywhere while the files change underneath. Chance alone hardly
//! ever finishes a dialog, so now and then they set out on an errand, from which chance may distract them.
//!
//! `ACTIONS=100000` runs the long version, and `SEED` picks another user. `--nocapture` shows which errands got done.

mod answers;
mod colleague;
mod errands;
mod user;

use std::collections::BTreeMap;

use errands::ERRANDS;
use fastrand::Rng;
use user::User;

/// After these, the game starts afresh, since little is left of it.
const ACTIONS_IN_A_ROUND: u64 = 600;
const ACTIONS_BETWEEN_CHECKS: u64 = 100;
const ACTIONS_FOR_AN_ERRAND: u64 = 20;

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |it| it.parse().unwrap())
}

#[test]
fn a_random_user_meets_no_panic_no_lost_work_and_no_stale_answer() {
    let actions = setting("ACTIONS", 100);
    let mut rng = Rng::with_seed(setting("SEED", 1));
    let mut done = BTreeMap::from(ERRANDS.map(|(name, _)| (name, 0)));
    for round in 0..actions.div_ceil(ACTIONS_IN_A_ROUND) {
        let mut user = User::new(rng.fork());
        user.is_distractible = true;
        for action in 1..=(actions - round * ACTIONS_IN_A_ROUND).min(ACTIONS_IN_A_ROUND) {
            user.do_anything();
            if user.rng.u64(..ACTIONS_FOR_AN_ERRAND) == 0 {
                let (name, errand) = ERRANDS[user.rng.usize(..ERRANDS.len())];
                *done.entry(name).or_default() += usize::from(user.run(errand));
            }
            if action % ACTIONS_BETWEEN_CHECKS == 0 {
                answers::check(&mut user.window, &user.files);
            }
        }
        answers::check_after_a_kill(user.window, &user.files);
    }
    println!("{done:#?}");
}

/// An errand that a changed label has cut short would leave its feature alone, and nobody would notice.
#[test]
fn each_errand_gets_done_by_a_user_who_is_not_distracted() {
    let mut user = User::new(Rng::with_seed(1));
    let undone = Vec::from_iter(ERRANDS.into_iter().filter(|&(_, errand)| !user.run(errand)).map(|(name, _)| name));
    assert_eq!(undone, [""; 0]);
    answers::check(&mut user.window, &user.files);
}
