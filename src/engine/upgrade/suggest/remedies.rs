//! The least that mends one migrated save. No remedy takes an item away.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::Rule;
use super::trial::{Trial, Trouble, and_for_everyone};
use crate::engine::game::State;
use crate::engine::proof::Outlook;
use crate::engine::revision::Term;
use crate::engine::scene::{Kind, Literal, Role, Scene, Step, Thing};

/// Among this many things, each is tried alone, since giving everything at once may close a door.
const MOST_TRIED_ALONE: usize = 24;
/// How many rooms, and how many points of a winning route, are tried as somewhere to start again from.
const MOST_FRESH_STARTS: usize = 8;

type Actions = Vec<Term<Thing>>;

struct Mender<'a> {
    trial: &'a Trial<'a>,
    rules: &'a [Rule],
    sample: usize,
    /// The next revision, and the sample as it is there.
    scene: &'a Scene,
    state: State,
}

/// The gentlest remedy, of which no part can be left out. A lost ending isn't worth moving a player for.
pub fn find(trial: &Trial<'_>, rules: &[Rule], sample: usize, trouble: Trouble) -> Option<Actions> {
    let state = trial.in_next(&trial.upgrade(rules), sample);
    let mender = Mender { trial, rules, sample, scene: trial.patch.newer(), state };
    let lost = trial.horizon(&mender.state)?.lost.clone();
    let to_give = mender.setting(lost.iter().filter(|literal| literal.on));
    let to_reopen = mender.reopening();
    let gentle = [mender.gained_effects(), to_give.clone(), to_reopen.clone(), [&*to_give, &to_reopen].concat()];
    let given = mender.first_of(gentle).or_else(|| mender.first_of(mender.each_alone(true)));
    if given.is_some() || trouble == Trouble::LosesEnding {
        return given;
    }
    let all_lost =
        mender.setting(lost.iter().filter(|it| it.on || mender.scene.thing_of(it.switch).kind() == Kind::Flag));
    let on_a_win = mender.states_on_a_win();
    let staying = on_a_win.iter().rev().filter(|other| other.room() == mender.state.room()).take(MOST_FRESH_STARTS);
    let moving = mender
        .rooms_behind()
        .into_iter()
        .flat_map(|room| [vec![Term::new(room, true)], [&[Term::new(room, true)], &*to_give, &to_reopen].concat()]);
    (mender.first_of(mender.each_alone(false)))
        .or_else(|| mender.first_of([[&*to_reopen, &all_lost].concat()]))
        .or_else(|| mender.first_of(staying.map(|other| mender.becoming(other))))
        .or_else(|| mender.first_of(moving))
        .or_else(|| mender.first_of(on_a_win.first().map(|new_game| mender.becoming(new_game))))
}

impl Mender<'_> {
    fn first_of(&self, seeds: impl IntoIterator<Item = Actions>) -> Option<Actions> {
        seeds.into_iter().find(|seed| !seed.is_empty() && self.works(seed)).map(|seed| self.cut(seed))
    }

    fn works(&self, actions: &[Term<Thing>]) -> bool {
        self.trial.time.is_left() && self.trial.trouble(&and_for_everyone(self.rules, actions), self.sample).is_none()
    }

    /// Drops ever smaller stretches, from the end. So the player gets what they missed, and not the fruits of it.
    fn cut(&self, actions: Actions) -> Actions {
        crate::engine::proof::cut_down(actions, |rest| Some(self.works(rest))).unwrap_or_default()
    }

    /// The actions that make these so, where they aren't.
    fn setting<'l>(&self, literals: impl Iterator<Item = &'l Literal>) -> Actions {
        let missing = literals.filter(|&&literal| !self.state.meets(literal));
        missing.map(|literal| Term::new(self.scene.thing_of(literal.switch), literal.on)).collect()
    }

    /// What the steps that the player has taken give now, and didn't then, as far as the player can't get it again.
    fn gained_effects(&self) -> Actions {
        let gained = self.trial.samples()[self.sample].holdings.things.iter().filter_map(|thing| thing.as_step());
        let gained: IndexSet<Literal> = gained.flat_map(|step| gained_by(self.trial, step)).collect();
        let lost = self.trial.horizon(&self.state).map(|horizon| horizon.lost.clone()).unwrap_or_default();
        self.setting(gained.iter().filter(|literal| lost.contains(*literal)))
    }

    fn reopening(&self) -> Actions {
        let spent = self.state.contents(self.scene).filter_map(Thing::as_step);
        spent.filter(|&step| self.scene.rule(step).once).map(|step| Term::new(step.into(), false)).collect()
    }

    /// Each item and flag that could be given, or each flag that could be turned off.
    fn each_alone(&self, is_on: bool) -> Vec<Actions> {
        let kinds: &[Kind] = if is_on { &[Kind::Item, Kind::Flag] } else { &[Kind::Flag] };
        let things = kinds.iter().flat_map(|&kind| self.scene.things(kind));
        let is_read = |&thing: &Thing| self.scene.steps_that(Role::Needs(is_on), thing).next().is_some();
        let mut actions: Actions = things
            .filter(|&thing| self.state.has(self.scene, thing) != is_on)
            .filter(is_read)
            .map(|thing| Term::new(thing, is_on))
            .collect();
        let all = actions.clone();
        if is_on {
            actions.extend(self.reopening());
        }
        if actions.len() > MOST_TRIED_ALONE {
            actions.clear();
        }
        actions.into_iter().map(|action| vec![action]).chain([all]).collect()
    }

    /// The rooms that lead here, the nearest first.
    fn rooms_behind(&self) -> Vec<Thing> {
        let mut rooms = IndexSet::from([self.state.room()]);
        let mut next = 0;
        while rooms.len() < MOST_FRESH_STARTS
            && let Some(&room) = rooms.get_index(next)
        {
            rooms.extend(self.scene.steps_that(Role::LeadsTo, room).filter_map(|door| self.scene.room_of(door.into())));
            next += 1;
        }
        rooms.insert(self.scene.start_room());
        rooms.into_iter().map(Thing::from).collect()
    }

    /// The states of a won game outside its conversations, from the start.
    fn states_on_a_win(&self) -> Vec<State> {
        let mut state = State::new(self.scene);
        let judge = self.trial.history.judge_of(self.trial.patch.newer());
        let mut states = vec![state.clone()];
        if let Some(Outlook::Winnable(route)) = judge.get().map(|it| it.outlook(&state, &self.trial.time.share(0.1))) {
            for step in route {
                if state.take(self.scene, step).is_ok() && state.node().is_none() && state.ending().is_none() {
                    states.push(state.clone());
                }
            }
        }
        states
    }

    /// What makes the save as good as `other`. The items that it has beyond those can only help.
    fn becoming(&self, other: &State) -> Actions {
        let is_one_shot = |thing: Thing| thing.as_step().is_some_and(|step| self.scene.rule(step).once);
        let changes =
            self.state.differences(self.scene, other).into_iter().filter(|change| match change.thing.kind() {
                Kind::Item => change.on,
                Kind::Flag => true,
                _ => is_one_shot(change.thing),
            });
        let place = Term::new(other.room().into(), true);
        [place].into_iter().chain(changes.map(|change| Term::new(change.thing, change.on))).collect()
    }
}

/// What an old step turns on in the next revision, and didn't before.
pub fn gained_by(trial: &Trial<'_>, step: Step) -> Vec<Literal> {
    let bridge = trial.patch.bridge();
    if !trial.changed.contains(&step) {
        return Vec::new();
    }
    let Some(now) = bridge.kept(step).and_then(Thing::as_step) else { return Vec::new() };
    let before = bridge.old().rule(step).writes().into_iter().filter(|write| write.on);
    let before: HashSet<Thing> = before.filter_map(|write| bridge.kept(bridge.old().thing_of(write.switch))).collect();
    let mut writes = bridge.newer().rule(now).writes();
    writes.retain(|write| write.on && !before.contains(&bridge.newer().thing_of(write.switch)));
    writes
}
