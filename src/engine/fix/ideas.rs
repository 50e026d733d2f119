//! Guesses at what would mend one route into a trap. Nothing here has to be right, since each guess is put on trial.

use indexmap::IndexSet;

use super::change::{Change, closing_flags, is_item, opposite, undone_needs};
use crate::engine::game::State;
use crate::engine::proof::{Judge, Lack, Obstacle};
use crate::engine::scene::{Literal, Role, RoomIx, Scene, Step, Switch, Target};

/// How many missing things, steps that need one and one-shots on the way each get ideas of their own.
const MOST_OF_A_KIND: usize = 3;

/// Changes that only make sense together.
pub(super) type Idea = Vec<Change>;

/// A route whose last step loses the game.
pub(super) struct Mishap<'a> {
    scene: &'a Scene,
    route: &'a [Step],
    trap: Step,
    before: State,
    after: State,
    /// What the nearest ending lacks afterwards.
    lacks: Vec<Need>,
    /// The used one-shots that the way to it leads through.
    spent: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Need {
    user: Step,
    wanted: Literal,
}

impl<'a> Mishap<'a> {
    pub fn new(judge: &'a Judge, route: &'a [Step]) -> Option<Self> {
        let scene = judge.scene();
        let (&trap, lead) = route.split_last()?;
        let before = State::after(scene, lead)?;
        let after = before.clone().then(scene, &[trap])?;
        let mut lacks = Vec::new();
        let mut spent = Vec::new();
        for obstacle in judge.obstacles(&before, &after) {
            match obstacle {
                Obstacle::Lacks(Lack { user, wanted, .. }) => lacks.push(Need { user, wanted }),
                Obstacle::Spent(step) => spent.push(step),
                _ => {}
            }
        }
        Some(Self { scene, route, trap, before, after, lacks, spent })
    }

    /// The likeliest first.
    pub fn ideas(&self) -> Vec<Idea> {
        let needs = self.needs();
        let wanted: IndexSet<Literal> = needs.iter().map(|need| need.wanted).collect();
        let mut ideas = Vec::new();
        for &wanted in &wanted {
            ideas.extend(self.last_to_write(opposite(wanted)).map(|step| vec![Change::Keep(step, wanted)]));
        }
        ideas.push(self.wait_for(self.lacks.iter().map(|need| need.wanted)));
        let sources = wanted.iter().filter_map(|&wanted| self.last_to_write(wanted));
        for step in sources.chain(self.one_shots_on_the_way()) {
            ideas.extend(self.use_again(step));
        }
        for need in needs.iter().filter(|need| self.before.meets(need.wanted)) {
            // What a step leaves behind shows that it has had its turn.
            let traces = self.scene.rule(need.user).writes().into_iter().take(MOST_OF_A_KIND);
            ideas.extend(traces.map(|trace| self.wait_for([trace])));
        }
        if self.lacks.is_empty() {
            // Nothing is gone for good, so too little of something is left to go round.
            ideas.extend(needs.iter().flat_map(|need| self.easings(need.user)).map(|change| vec![change]));
        }
        let closed_choices = self.closed_choices();
        ideas.extend(closed_choices.iter().map(|need| self.wait_for([need.wanted])));
        ideas.extend(self.way_back().map(|change| vec![change]));

        let waive = |need: &Need| vec![Change::Waive(need.user, need.wanted)];
        ideas.extend(closed_choices.iter().map(waive));
        let missed = wanted.iter().filter(|&&wanted| !self.before.meets(wanted));
        ideas.extend(missed.map(|&wanted| vec![Change::Give(self.trap, wanted)]));
        ideas.extend(needs.iter().map(waive));
        ideas.retain(|idea| !idea.is_empty());
        ideas
    }

    /// Single gentle changes, those that bear on the route first. They are for a trap that no reason explains.
    pub fn long_shots(&self) -> Vec<Change> {
        let scene = self.scene;
        let mut changes: IndexSet<Change> = self.route.iter().rev().flat_map(|&step| self.easings(step)).collect();
        let switches = (0..scene.switch_count()).map(Switch::new);
        let to_come = switches.map(|switch| Literal { switch, on: !self.before.is_on(switch) });
        changes.extend(self.wait_for(to_come));
        let from = self.after.room();
        changes.extend(self.rooms_behind().map(|to| Change::Door { from, to }));
        changes.extend(scene.steps().flat_map(|step| self.easings(step)));
        changes.into_iter().collect()
    }

    /// The ways to make a step cost less.
    fn easings(&self, step: Step) -> impl Iterator<Item = Change> {
        let undone = self.scene.rule(step).writes().into_iter().map(opposite);
        let keeps = undone.filter(|&it| self.is_needed(it)).map(move |kept| Change::Keep(step, kept));
        keeps.chain(self.closes_itself(step).then_some(Change::Repeat(step)))
    }

    /// What the nearest ending lacks, and what the trap takes from other steps.
    fn needs(&self) -> IndexSet<Need> {
        let scene = self.scene;
        let mut needs: IndexSet<Need> = self.lacks.iter().copied().take(MOST_OF_A_KIND).collect();
        let undone = scene.rule(self.trap).writes().into_iter().map(opposite);
        for wanted in undone.filter(|&it| self.before.meets(it) && self.is_needed(it)).take(MOST_OF_A_KIND) {
            let users = scene.steps_that(Role::Needs(wanted.on), scene.thing_of(wanted.switch));
            let users = users.filter(|&user| user != self.trap && !self.before.is_spent(scene, user));
            needs.extend(users.take(MOST_OF_A_KIND).map(|user| Need { user, wanted }));
        }
        needs
    }

    fn is_needed(&self, literal: Literal) -> bool {
        self.scene.steps_that(Role::Needs(literal.on), self.scene.thing_of(literal.switch)).next().is_some()
    }

    /// What the choices lack at the line that the trap leads to.
    fn closed_choices(&self) -> Vec<Need> {
        let choices = self.after.node().into_iter().flat_map(|node| self.scene.children(node)).map(Step::Choose);
        let needs =
            choices.flat_map(|user| self.after.unmet(self.scene, user).map(move |wanted| Need { user, wanted }));
        needs.take(MOST_OF_A_KIND).collect()
    }

    fn last_to_write(&self, literal: Literal) -> Option<Step> {
        let writers: Vec<Step> =
            self.scene.steps_that(Role::Sets(literal.on), self.scene.thing_of(literal.switch)).collect();
        self.route.iter().copied().rfind(|step| writers.contains(step))
    }

    /// For those of `literals` that aren't so yet, and that a condition can ask for.
    fn wait_for(&self, literals: impl IntoIterator<Item = Literal>) -> Idea {
        let can_wait = |&it: &Literal| !self.before.meets(it) && (it.on || !is_item(self.scene, it));
        literals.into_iter().filter(can_wait).map(|until| Change::Wait(self.trap, until)).collect()
    }

    /// Those that the way to the ending needs, and the last ones that led somewhere.
    fn one_shots_on_the_way(&self) -> impl Iterator<Item = Step> {
        let leads_on = |&step: &Step| self.scene.rule(step).target != Target::Stay && self.closes_itself(step);
        let passed = self.route.iter().copied().rev().filter(leads_on).take(MOST_OF_A_KIND);
        self.spent.iter().copied().take(MOST_OF_A_KIND).chain(passed)
    }

    fn closes_itself(&self, step: Step) -> bool {
        self.scene.rule(step).once || closing_flags(self.scene, step).next().is_some()
    }

    /// At the same price, and else for free.
    fn use_again(&self, step: Step) -> [Idea; 2] {
        let repeat = Vec::from_iter(self.closes_itself(step).then_some(Change::Repeat(step)));
        let price = undone_needs(self.scene, step).filter(|needed| needed.on);
        let for_free = repeat.iter().copied().chain(price.map(|kept| Change::Keep(step, kept))).collect();
        [repeat, for_free]
    }

    fn way_back(&self) -> Option<Change> {
        match (self.before.node(), self.after.node()) {
            (Some(to), Some(from)) if from != to => Some(Change::BackChoice { from, to }),
            _ if self.before.room() == self.after.room() => None,
            _ => Some(Change::Door { from: self.after.room(), to: self.before.room() }),
        }
    }

    /// The latest first.
    fn rooms_behind(&self) -> impl Iterator<Item = RoomIx> {
        let rooms = self.route.iter().rev().filter_map(|&step| match step {
            Step::Click(hotspot) => Some(self.scene.owner(hotspot)),
            Step::Choose(_) => None,
        });
        rooms.filter(|&room| room != self.after.room())
    }
}
