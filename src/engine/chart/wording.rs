//! The chart in words.

use super::reading::Chart;
use crate::engine::problem::words;
use crate::engine::scene::{Kind, Literal, Target, Thing};

const MOST_NAMED: usize = 3;

impl Chart {
    /// How many steps there are, and how many of them are required.
    pub fn headline(&self) -> String {
        let count = |required| self.steps().iter().filter(|found| found.required == Some(required)).count();
        let steps = words::count(self.steps().len(), "step");
        match (self.found.is_winnable, self.found.complete) {
            (Some(false), _) => format!("{steps}. The game can't be won."),
            _ if self.steps().is_empty() => "No step has been charted.".to_owned(),
            (_, true) => format!("{steps}, {} of them required.", words::number(count(true))),
            (_, false) => {
                format!(
                    "{steps} so far: {} required, {} optional.",
                    words::number(count(true)),
                    words::number(count(false))
                )
            }
        }
    }

    /// What may be missing. `None` for a complete chart.
    pub fn caveat(&self) -> Option<String> {
        if self.found.complete {
            return None;
        }
        let unsure_needs = self.steps().iter().filter(|found| found.undecided > 0).count();
        let unsure_required = self.steps().iter().filter(|found| found.required.is_none()).count();
        let doubts = [
            (self.found.undecided_steps, "whether {} can be taken at all", "more step"),
            (unsure_required, "whether a win needs {}", "step"),
            (unsure_needs, "whether arrows are missing before {}", "step"),
        ];
        let doubts = doubts.into_iter().filter(|&(count, ..)| count > 0);
        let doubts: Vec<String> =
            doubts.map(|(count, doubt, noun)| doubt.replace("{}", &words::count(count, noun))).collect();
        let mut sentences = Vec::from_iter(self.found.stop.map(|stop| stop.sentence().to_owned()));
        if !doubts.is_empty() {
            sentences.push(format!("Undecided: {}. Every arrow shown is proved.", doubts.join("; ")));
        }
        Some(sentences.join(" "))
    }

    /// What the chart says about the game's length. `None` if no win is known.
    pub fn chain_sentence(&self) -> Option<String> {
        let length = words::count(self.chain.len(), "step");
        let ending = self.scene.quoted(self.ending(*self.chain.last()?)?);
        let so_far = if self.found.complete { "" } else { " so far" };
        Some(format!("The longest chain{so_far} before the soonest win, {ending}, has {length}."))
    }

    /// "Act 2".
    pub fn act_name(&self, act: usize) -> String {
        format!("Act {}", act + 1)
    }

    /// The rooms where most of an act happens.
    pub fn act_rooms(&self, act: usize) -> String {
        let mut rooms: Vec<_> =
            self.acts[act].steps.iter().filter_map(|&step| self.scene.room_of(self.step(step).into())).collect();
        rooms.sort_unstable();
        let mut busiest: Vec<_> = rooms.chunk_by(|left, right| left == right).collect();
        busiest.sort_by_key(|visits| std::cmp::Reverse(visits.len()));
        words::list(busiest.iter().map(|visits| self.scene.name(visits[0]).into_owned()), MOST_NAMED)
    }

    /// The items that the step takes away.
    pub fn used_up(&self, step: usize) -> Vec<Thing> {
        let taken = self.scene.rule(self.step(step)).writes().into_iter().filter(|effect| !effect.on);
        taken.map(|effect| self.scene.thing_of(effect.switch)).filter(|thing| thing.kind() == Kind::Item).collect()
    }

    /// What the step is good for, in a few words without quotes.
    pub fn outcome(&self, step: usize) -> String {
        let scene = &self.scene;
        let rule = scene.rule(self.step(step));
        let names = |kind: Kind, on: bool| {
            let effects = rule.writes().into_iter().filter(|effect| effect.on == on);
            let things = effects.map(|effect| scene.thing_of(effect.switch)).filter(|thing| thing.kind() == kind);
            words::list(things.map(|thing| scene.name(thing).into_owned()), MOST_NAMED)
        };
        let changes = [("Gives", Kind::Item, true), ("Sets", Kind::Flag, true), ("Clears", Kind::Flag, false)];
        let mut changes = changes.into_iter().map(|(verb, kind, on)| (verb, names(kind, on)));
        match (rule.target, changes.find(|(_, names)| !names.is_empty())) {
            (Target::End(ending), _) if self.wins(step) => format!("Wins: {}", scene.name(ending)),
            (Target::End(ending), _) => format!("Loses: {}", scene.name(ending)),
            (Target::Room(room), _) => format!("Leads to {}", scene.name(room)),
            (_, Some((verb, names))) => format!("{verb} {names}"),
            (_, None) => words::capitalised(&scene.whereabouts(self.step(step))),
        }
    }

    /// Why an arrow leads from one step to another, if the later one asks for something that the earlier one gives.
    pub fn handed_on(&self, earlier: usize, later: usize) -> Option<String> {
        let given = self.scene.rule(self.step(earlier)).writes();
        let asked = self.scene.rule(self.step(later)).requires.iter().copied();
        let handed: Vec<Literal> = asked.filter(|condition| given.contains(condition)).collect();
        if handed.is_empty() {
            return None;
        }
        Some(words::list(handed.into_iter().map(|literal| self.scene.wish(literal)), MOST_NAMED))
    }
}
