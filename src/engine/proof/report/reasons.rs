//! Why a game can't be won, in the story's words.

use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::proof::Judge;
use crate::engine::proof::model::{Fact, Relaxation, Relaxed};
use crate::engine::scene::{Literal, Role, Scene, Step, Thing};

/// Why the game can't be won after `step` is taken in `before`. With no step: why it can't be won in `before` itself.
///
/// The caller has proved that it can't. This only explains, and says less where the cause is too tangled.
pub(super) fn why_stuck(judge: &Judge, relaxation: &Relaxation<'_>, before: &State, step: Option<Step>) -> String {
    let scene = &**judge.scene();
    let mut after = before.clone();
    let Some(step) = step.filter(|&step| after.take(scene, step).is_ok()) else {
        let cause = obstacles(judge, &judge.goal_moves, &relaxation.all_from(&judge.point(before)));
        return format!("No winning ending can be reached: {cause}.");
    };
    let (earlier, later) = (relaxation.all_from(&judge.point(before)), relaxation.all_from(&judge.point(&after)));
    let name = scene.quoted(step);
    let Some(goal) = lost_goal(judge, &earlier, &later) else {
        return tangled(scene, before, step);
    };
    match first_loss(judge, goal, &earlier, &later) {
        Loss { lack: Some((user, lost)), .. } if before.meets(lost) => {
            let user = scene.quoted(user);
            match scene.thing_of(lost.switch) {
                item @ Thing::Item(_) => {
                    format!("{name} uses up {} for good, and {user} needs it.", scene.quoted(item))
                }
                flag => format!(
                    "{name} turns {} {} for good, and {user} needs it {}.",
                    scene.quoted(flag),
                    on_or_off(!lost.on),
                    on_or_off(lost.on)
                ),
            }
        }
        Loss { lack: Some((user, lost)), one_shot } => {
            let once = one_shot.map_or_else(String::new, |spent| format!(" {} works only once.", scene.quoted(spent)));
            format!(
                "After {name}, {} can't be reached, and {} needs it.{once}",
                scene.wish_with_source(lost),
                scene.quoted(user)
            )
        }
        Loss { lack: None, one_shot: Some(spent) } => {
            format!("After {name}, the way to a winning ending is closed: {} works only once.", scene.quoted(spent))
        }
        Loss { lack: None, one_shot: None } => {
            let goal = judge.flat.step(goal);
            format!(
                "After {name}, there is no way back, and the game is won by {} ({}).",
                scene.quoted(goal),
                scene.whereabouts(goal)
            )
        }
    }
}

/// The first thing on a new game's way to winning that `state` can no longer get.
pub(super) fn what_is_lacking(judge: &Judge, relaxation: &Relaxation<'_>, state: &State) -> Option<String> {
    let scene = judge.scene();
    let (earlier, later) = (relaxation.all_from(&judge.flat.model.start), relaxation.all_from(&judge.point(state)));
    let goal = lost_goal(judge, &earlier, &later)?;
    let (user, lost) = first_loss(judge, goal, &earlier, &later).lack?;
    Some(format!("{} needs {}, which the player can no longer get.", scene.quoted(user), scene.wish_with_source(lost)))
}

/// The nearest winning move that has gone out of reach. The game is lost, so any that still seems in reach isn't.
fn lost_goal(judge: &Judge, earlier: &Relaxed<'_>, later: &Relaxed<'_>) -> Option<usize> {
    earlier.moves.iter().copied().find(|goal| judge.goal_moves.contains(goal) && !later.moves.contains(goal))
}

#[derive(Default)]
struct Loss {
    /// A step that the player can still get to, and what it needs that they can't get.
    lack: Option<(Step, Literal)>,
    /// A used one-shot that stands in the way.
    one_shot: Option<Step>,
}

/// Follows the way that the game could have been won backward, to the earliest thing on it that is now out of reach.
fn first_loss(judge: &Judge, goal: usize, earlier: &Relaxed<'_>, later: &Relaxed<'_>) -> Loss {
    let (flat, mut loss, mut blocked) = (&judge.flat, Loss::default(), Some(goal));
    while let Some(index) = blocked {
        let action = &flat.model.moves[index];
        let lacking = action.needs.iter().find(|&&lit| !later.reaches(Fact::Holds(lit)));
        let missing = match lacking {
            Some(&lit) if later.reaches(Fact::At(action.from)) => {
                match flat.literal(lit) {
                    Some(literal) => loss.lack = Some((flat.step(index), literal)),
                    None => loss.one_shot = Some(flat.step(index)),
                }
                Fact::Holds(lit)
            }
            _ => Fact::At(action.from),
        };
        blocked = earlier.supporter(missing);
    }
    loss
}

/// For when everything needed is still within reach, only not all together.
fn tangled(scene: &Scene, before: &State, step: Step) -> String {
    let undone = scene.rule(step).writes().into_iter().filter(|&written| !before.meets(written));
    let rivalry = undone.filter_map(|written| {
        let thing = scene.thing_of(written.switch);
        let users = scene
            .steps_that(Role::Needs(!written.on), thing)
            .filter(|&user| user != step && !before.is_spent(scene, user));
        let users = words::list(users.map(|user| scene.quoted(user)), 3);
        (!users.is_empty()).then(|| match thing {
            Thing::Item(_) => format!(" It uses up {}, which is also needed by {users}.", scene.quoted(thing)),
            _ => format!(" It turns {} {}, which closes {users}.", scene.quoted(thing), on_or_off(written.on)),
        })
    });
    let detail = rivalry.take(2).collect::<String>();
    format!("After {}, no order of the steps that are left reaches a winning ending.{detail}", scene.quoted(step))
}

/// What stands in the way of `goals`, none of which can be reached.
pub fn obstacles(judge: &Judge, goals: &[usize], reach: &Relaxed<'_>) -> String {
    let (scene, flat) = (judge.scene(), &judge.flat);
    let obstacle = |&goal: &usize| {
        let (action, step) = (&flat.model.moves[goal], flat.step(goal));
        let (name, place) = (scene.quoted(step), scene.whereabouts(step));
        if !reach.reaches(Fact::At(action.from)) {
            return Some(format!("{name} ({place}) is out of the player's reach"));
        }
        let lacking = action.needs.iter().find(|&&lit| !reach.reaches(Fact::Holds(lit)))?;
        Some(match flat.literal(*lacking) {
            Some(literal) => format!("{name} needs {}, which can't be reached", scene.wish_with_source(literal)),
            None => format!("{name} works only once, and has been used"),
        })
    };
    match goals.iter().map(obstacle).collect::<Option<Vec<String>>>() {
        Some(obstacles) if obstacles.is_empty() => "nothing that can be used leads there".to_owned(),
        Some(obstacles) => words::list(obstacles, 2),
        None => "what it takes is all within reach, but no order of steps brings it together".to_owned(),
    }
}

fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}
