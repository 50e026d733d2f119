//! The chart in words.

use std::ops::Range;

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
        let win = if self.goals.is_chosen { "win" } else { "ending" };
        Some(format!("The longest chain{so_far} up to the soonest {win}, {ending}, has {length}."))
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
        self.written(step, Kind::Item, false)
    }

    /// The items or flags that the step turns on, or off.
    pub fn written(&self, step: usize, kind: Kind, on: bool) -> Vec<Thing> {
        let effects = self.scene.rule(self.step(step)).writes().into_iter().filter(|effect| effect.on == on);
        effects.map(|effect| self.scene.thing_of(effect.switch)).filter(|thing| thing.kind() == kind).collect()
    }

    /// What the step does, as a box has it: "+ Rope  − Key".
    pub fn effects_in_brief(&self, step: usize) -> String {
        let scene = &self.scene;
        let signed = |sign: &str, things: Vec<Thing>| -> Vec<String> {
            things.into_iter().take(MOST_NAMED).map(|thing| format!("{sign} {}", scene.name(thing))).collect()
        };
        let mut parts = match scene.rule(self.step(step)).target {
            Target::End(ending) if !self.goals.is_chosen => return format!("Ending: {}", scene.name(ending)),
            Target::End(ending) if self.wins(step) => return format!("Wins: {}", scene.name(ending)),
            Target::End(ending) => return format!("No win: {}", scene.name(ending)),
            Target::Room(room) => vec![format!("To {}", scene.name(room))],
            Target::Stay | Target::Node(_) => Vec::new(),
        };
        for kind in [Kind::Item, Kind::Flag] {
            parts.extend(signed("+", self.written(step, kind, true)));
            parts.extend(signed("−", self.written(step, kind, false)));
        }
        parts.join("  ")
    }

    /// "In The shed", or "Talking to Odile".
    pub fn place(&self, step: usize) -> String {
        words::capitalised(&self.scene.whereabouts(self.step(step)))
    }

    /// Whether a win needs the step, and what else is special about it.
    pub fn remarks(&self, step: usize) -> Vec<&'static str> {
        let need = match self.steps()[step].required {
            Some(_) if self.found.is_winnable == Some(false) => None,
            Some(true) => Some("required"),
            Some(false) => Some("optional"),
            None => Some("undecided whether required"),
        };
        let traits = &self.traits[step];
        let others = [traits.is_bottleneck.then_some("bottleneck"), traits.is_trap.then_some("point of no return")];
        need.into_iter().chain(others.into_iter().flatten()).collect()
    }

    /// "Stages 4 to 9 have one step each."
    pub fn stretch_sentence(&self, stages: &Range<usize>) -> String {
        format!("Stages {} to {} have one step each.", words::number(stages.start + 1), words::number(stages.end))
    }

    /// What the later step asks for that the earlier one gives.
    pub fn handed_on(&self, earlier: usize, later: usize) -> Vec<Literal> {
        let given = self.scene.rule(self.step(earlier)).writes();
        let asked = self.scene.rule(self.step(later)).requires.iter().copied();
        asked.filter(|condition| given.contains(condition)).collect()
    }

    /// What an arrow between two steps says.
    pub fn arrow_sentence(&self, earlier: usize, later: usize) -> String {
        let [first, second] = [earlier, later].map(|step| self.scene.quoted(self.step(step)));
        let wishes = self.handed_on(earlier, later).into_iter().map(|literal| self.scene.wish(literal));
        match words::list(wishes, MOST_NAMED).as_str() {
            "" => format!("No play takes {second} without having taken {first}."),
            handed => format!("{second} comes after {first}, which gives it {handed}."),
        }
    }
}
