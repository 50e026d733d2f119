//! Every reason, in the story's words.

use super::{Cause, Cover, Impossibility, Lack, Obstacle, Reason, Rivalry, Source, Unreached};
use crate::engine::problem::words;
use crate::engine::scene::{Kind, Literal, Role, Scene, Step, Thing};

/// How many things one sentence names, before "and 5 more".
const MOST_NAMED: usize = 3;
const MOST_CONDITIONS: usize = 5;
const MOST_RIVALRIES: usize = 2;

impl Reason {
    /// One or more whole sentences.
    pub fn sentence(&self, scene: &Scene) -> String {
        match self {
            Self::Trap { step, cause } => with_cover(scene, trap(scene, *step, &cause.obstacle), cause),
            Self::Stuck(cause) => with_cover(scene, stuck(scene, &cause.obstacle), cause),
            Self::Unwinnable(cause) => format!("No winning ending can be reached: {}", in_the_way(scene, cause)),
            Self::NoWay { thing, cause } => {
                format!("{} can't be reached from here: {}", named(scene, *thing), in_the_way(scene, cause))
            }
            Self::GameOver(thing) => {
                format!("{} can't be reached from here: the game has ended.", named(scene, *thing))
            }
            Self::NoRealRoute { room, wanted } if wanted.is_empty() => {
                format!("No real route gets to {}.", scene.quoted(*room))
            }
            Self::NoRealRoute { room, wanted } => {
                format!("No real route gets to {} with {}.", scene.quoted(*room), wishes(scene, wanted))
            }
            Self::Impossible(why) => impossible(scene, *why),
            Self::Unreachable { thing, why } => unreachable(scene, *thing, *why),
        }
    }
}

impl Cover {
    /// What lies over what, and what to do about it.
    pub fn sentence(&self, scene: &Scene) -> String {
        format!("{} {}", self.fault(scene), self.remedy(scene))
    }

    fn fault(&self, scene: &Scene) -> String {
        let hotspot = scene.placed(Step::Click(self.hotspot));
        if self.under.is_empty() {
            return format!("{hotspot} is too thin for any click to land on it.");
        }
        format!("{hotspot} lies wholly under {}, so no click can reach it.", names(scene, self.under.iter().copied()))
    }

    fn remedy(&self, scene: &Scene) -> String {
        let hotspot = scene.quoted(self.hotspot);
        match *self.under {
            [] => "Make it larger.".to_owned(),
            [cover] => format!("Move or shrink {}, or put {hotspot} after it in the room's list.", scene.quoted(cover)),
            _ => format!("Move or shrink one of those, or put {hotspot} after them in the room's list."),
        }
    }
}

fn with_cover(scene: &Scene, sentence: String, cause: &Cause) -> String {
    match &cause.cover {
        Some(cover) => format!("{sentence} {}", cover.sentence(scene)),
        None => sentence,
    }
}

fn trap(scene: &Scene, step: Step, obstacle: &Obstacle) -> String {
    let name = scene.step_name(step);
    match obstacle {
        Obstacle::Undone(lack) => undone(scene, &name, lack) + &origin(scene, lack, step),
        Obstacle::Lacks(lack) => cut_off(scene, &name, lack) + &origin(scene, lack, step),
        Obstacle::Spent(spent) if *spent == step => format!("{name} works only once, and it takes another go to win."),
        Obstacle::Spent(spent) => {
            format!("After {name}, the way to a winning ending is closed: {} works only once.", scene.placed(*spent))
        }
        Obstacle::NoPassage { to, .. } => {
            format!(
                "After {name}, there is no way back to {}, which the player needs in order to win.",
                scene.placed(*to)
            )
        }
        Obstacle::Tangled(rivalries) => {
            let details: String = rivalries.iter().take(MOST_RIVALRIES).map(|it| rivalry(scene, it)).collect();
            format!("After {name}, no order of the steps that are left reaches a winning ending.{details}")
        }
        Obstacle::NoStep | Obstacle::Covered => format!("After {name}, no winning ending can be reached."),
        Obstacle::Unexamined => {
            format!("After {name}, no winning ending can be reached. The time limit left no time to find out why.")
        }
    }
}

fn undone(scene: &Scene, trap: &str, Lack { user, wanted, .. }: &Lack) -> String {
    let user = scene.placed(*user);
    match scene.thing_of(wanted.switch) {
        item @ Thing::Item(_) => format!("{trap} uses up {} for good, and {user} needs it.", scene.quoted(item)),
        flag => {
            let now = on_or_off(!wanted.on);
            let needed = on_or_off(wanted.on);
            format!("{trap} turns {} {now} for good, and {user} needs it to be {needed}.", scene.quoted(flag))
        }
    }
}

fn cut_off(scene: &Scene, trap: &str, Lack { user, wanted, .. }: &Lack) -> String {
    let user = scene.placed(*user);
    match scene.thing_of(wanted.switch) {
        item @ Thing::Item(_) => {
            format!("After {trap}, the player can no longer get {}, and {user} needs it.", scene.quoted(item))
        }
        flag => {
            let flag = scene.quoted(flag);
            let needed = on_or_off(wanted.on);
            format!("After {trap}, the player can no longer turn {flag} {needed}, and {user} needs it to be {needed}.")
        }
    }
}

/// Where the missing thing could have been got, as a further sentence. `named` has just been named.
fn origin(scene: &Scene, Lack { wanted, source, .. }: &Lack, named: Step) -> String {
    let Some(Source { step, is_spent, is_the_only_one }) = *source else { return String::new() };
    let source = match (step, named) {
        (Step::Choose(choice), Step::Choose(other)) if scene.owner(choice) == scene.owner(other) => {
            format!("{} (at the same line)", scene.quoted(step))
        }
        _ => scene.placed(step),
    };
    let once = if is_spent { ", which works only once" } else { "" };
    let value = on_or_off(wanted.on);
    match (scene.thing_of(wanted.switch), is_the_only_one) {
        (Thing::Item(_), true) => format!(" It comes from {source}{once}."),
        (Thing::Item(_), false) => format!(" One way to get it is {source}{once}."),
        (_, true) => format!(" It is turned {value} by {source}{once}."),
        (_, false) => format!(" One way to turn it {value} is {source}{once}."),
    }
}

fn rivalry(scene: &Scene, Rivalry { written, users }: &Rivalry) -> String {
    let users = words::list(users.iter().map(|&user| scene.placed(user)), MOST_NAMED);
    match scene.thing_of(written.switch) {
        item @ Thing::Item(_) => format!(" It uses up {}, which is also needed by {users}.", scene.quoted(item)),
        flag => format!(" It turns {} {}, which closes {users}.", scene.quoted(flag), on_or_off(written.on)),
    }
}

fn stuck(scene: &Scene, obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Lacks(lack) => {
            format!("{}.{}", wanting(scene, lack, "can no longer"), origin(scene, lack, lack.user))
        }
        _ => format!("No winning ending can be reached: {}", hindrance(scene, obstacle)),
    }
}

/// "“Door” (in The hall) needs “Key”, which the player can't get".
fn wanting(scene: &Scene, Lack { user, wanted, source }: &Lack, cannot: &str) -> String {
    let user = scene.placed(*user);
    let thing = scene.thing_of(wanted.switch);
    let name = scene.quoted(thing);
    let needed = on_or_off(wanted.on);
    match (thing, source) {
        (Thing::Item(_), Some(_)) => format!("{user} needs {name}, which the player {cannot} get"),
        (Thing::Item(_), None) => format!("{user} needs {name}, which nothing gives"),
        (_, Some(_)) => format!("{user} needs {name} to be {needed}, and the player {cannot} turn it {needed}"),
        (_, None) => format!("{user} needs {name} to be {needed}, and nothing turns it {needed}"),
    }
}

/// What follows a colon, up to the last full stop.
fn in_the_way(scene: &Scene, Cause { obstacle, cover }: &Cause) -> String {
    match (cover, obstacle) {
        (Some(cover), Obstacle::Covered) => cover.sentence(scene),
        (Some(cover), _) => {
            let obstacle = words::capitalised(&hindrance(scene, obstacle));
            format!("{} {obstacle} {}", cover.fault(scene), cover.remedy(scene))
        }
        (None, _) => hindrance(scene, obstacle),
    }
}

/// Like [`in_the_way`], without the cover.
fn hindrance(scene: &Scene, obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Undone(lack) | Obstacle::Lacks(lack) => {
            format!("{}.{}", wanting(scene, lack, "can't"), origin(scene, lack, lack.user))
        }
        Obstacle::Spent(step) => format!("{} works only once, and has been used.", scene.placed(*step)),
        Obstacle::NoPassage { from, to } => {
            format!("no way leads from {} to {}.", scene.quoted(*from), scene.placed(*to))
        }
        Obstacle::NoStep => "nothing that can be used leads there.".to_owned(),
        Obstacle::Covered => "a hotspot on the way is covered.".to_owned(),
        Obstacle::Tangled(_) => {
            "what it takes is all within reach, but no order of steps brings it together.".to_owned()
        }
        Obstacle::Unexamined => "the time limit left no time to find out why.".to_owned(),
    }
}

fn impossible(scene: &Scene, why: Impossibility) -> String {
    match why {
        Impossibility::NeverAnswered(node) => {
            format!("The line {} is listed as visited, yet none of its choices as chosen.", scene.quoted(node))
        }
        Impossibility::NoSource(thing) => {
            let name = scene.quoted(thing);
            let sources = scene.steps_that(Role::Sets(true), thing).map(|step| scene.step_name(step));
            match words::list(sources, MOST_NAMED) {
                sources if sources.is_empty() => format!("The save has {name}, which nothing provides."),
                sources => format!("The save has {name}, which only comes from {sources}. That was never used."),
            }
        }
        Impossibility::Misfit(step) => {
            format!("The save lists {} as taken, but the rest of the save doesn't fit that.", scene.placed(step))
        }
        Impossibility::NoWayInto(room) => {
            format!("The player is in {}, but the rest of the save shows no way there.", scene.quoted(room))
        }
        Impossibility::NoOrder => {
            "No order of the steps in its history gives exactly these items and flags.".to_owned()
        }
    }
}

fn unreachable(scene: &Scene, thing: Thing, why: Unreached) -> String {
    let name = named(scene, thing);
    match (why, thing.as_step()) {
        (Unreached::Follows(cause), _) => consequence(scene, thing, cause),
        (Unreached::Circle(needed), Some(_)) => {
            format!("{name} needs {}, which can only be had after it.", scene.quoted(needed))
        }
        (Unreached::Circle(_), None) => format!("{name} can only be reached from places that lie behind it."),
        (Unreached::Itself, Some(step)) => never_open(scene, step),
        (Unreached::Itself, None) => no_source(scene, thing),
    }
}

fn no_source(scene: &Scene, thing: Thing) -> String {
    let name = scene.quoted(thing);
    match thing {
        Thing::Item(_) => format!("Nothing gives {name}."),
        Thing::Flag(_) => format!("Nothing turns {name} on."),
        Thing::Node(node) if scene.start_node(scene.owner(node)) == node => {
            format!("No hotspot opens the conversation with {}.", scene.quoted(scene.owner(node)))
        }
        Thing::Node(_) => format!("No choice leads to the line {name}."),
        _ => format!("No hotspot leads to the {} {name}.", thing.kind()),
    }
}

fn never_open(scene: &Scene, step: Step) -> String {
    let name = scene.placed(step);
    match *scene.rule(step).requires {
        [] => format!("The player never gets to {name}."),
        [only] => match scene.thing_of(only.switch) {
            item @ Thing::Item(_) => format!("{name} needs {}, which the player never has there.", scene.quoted(item)),
            flag => {
                let needed = on_or_off(only.on);
                format!("{name} needs {} to be {needed}, and it never is when the player is there.", scene.quoted(flag))
            }
        },
        ref several => {
            let conditions = words::list(several.iter().map(|&it| scene.condition_in_words(it)), MOST_CONDITIONS);
            format!("{name} has conditions that never hold together there: {conditions}.")
        }
    }
}

fn consequence(scene: &Scene, thing: Thing, cause: Thing) -> String {
    let name = named(scene, thing);
    let because = named(scene, cause);
    match (cause.kind(), thing.kind()) {
        (Kind::Room, _) => format!("{} is in {because}, which is never entered.", scene.quoted(thing)),
        (Kind::Node, _) => format!("{} answers the line {because}, which is never said.", scene.quoted(thing)),
        (Kind::Item, _) => format!("{name} needs {because}, which is never held."),
        (Kind::Flag, _) => format!("{name} needs {because} to be on, and it never is."),
        (_, Kind::Item) => format!("{name} comes from {because}, which can never be used."),
        (_, Kind::Flag) => format!("{name} is turned on by {because}, which can never be used."),
        (_, Kind::Node) => format!("The line {name} follows {because}, which can never be used."),
        (_, kind) => format!("The {kind} {name} lies behind {because}, which can never be used."),
    }
}

/// A step comes with its place.
fn named(scene: &Scene, thing: Thing) -> String {
    thing.as_step().map_or_else(|| scene.quoted(thing), |step| scene.placed(step))
}

fn names(scene: &Scene, things: impl Iterator<Item = impl Into<Thing>>) -> String {
    words::list(things.map(|thing| scene.quoted(thing)), MOST_NAMED)
}

fn wishes(scene: &Scene, literals: &[Literal]) -> String {
    words::list(literals.iter().map(|&literal| scene.wish(literal)), MOST_CONDITIONS)
}

fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}
