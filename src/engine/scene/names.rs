//! Things and rules in the game's own words.

use std::borrow::Cow;

use super::{Literal, Role, Scene, Step, Thing};
use crate::engine::problem::words::{self, clip, quote};

/// The longest that a name gets, since a line of dialogue stands for its node or choice.
const LONGEST_LINE: usize = 80;
/// How much of a line it takes to tell which choice is meant.
const LONGEST_CUE: usize = 40;

impl Scene {
    /// What a writer calls the thing: one short line.
    pub fn name(&self, thing: impl Into<Thing>) -> Cow<'_, str> {
        let thing = thing.into();
        let text = match thing {
            Thing::Room(room) => &self.room(room).name,
            Thing::Hotspot(hotspot) => &self.hotspot(hotspot).label,
            Thing::Item(item) => &self.item(item).name,
            Thing::Flag(flag) => self.id(flag),
            Thing::Dialogue(dialogue) => &self.node(self.start_node(dialogue)).speaker,
            Thing::Node(node) => &self.node(node).text,
            Thing::Choice(choice) => &self.choice(choice).text,
            Thing::Ending(ending) => return words::name_of_id(&clip(self.id(ending), LONGEST_LINE)).into(),
        };
        clip(text, LONGEST_LINE)
    }

    /// The thing's main text, in full. Flags and dialogues have none.
    pub fn text(&self, thing: Thing) -> Option<&str> {
        Some(match thing {
            Thing::Room(room) => &self.room(room).description,
            Thing::Hotspot(hotspot) => &self.hotspot(hotspot).text,
            Thing::Item(item) => &self.item(item).description,
            Thing::Node(node) => &self.node(node).text,
            Thing::Choice(choice) => &self.choice(choice).text,
            Thing::Ending(ending) => &self.ending(ending).text,
            Thing::Flag(_) | Thing::Dialogue(_) => return None,
        })
    }

    /// What the player sees of a step before taking it, in full.
    pub fn label(&self, step: Step) -> &str {
        match step {
            Step::Click(hotspot) => &self.hotspot(hotspot).label,
            Step::Choose(choice) => &self.choice(choice).text,
        }
    }

    /// The name, ready to stand in a sentence.
    pub fn quoted(&self, thing: impl Into<Thing>) -> String {
        quote(&self.name(thing))
    }

    /// Where a step is taken: "in The shed", or "talking to Odile".
    pub fn whereabouts(&self, step: Step) -> String {
        match step {
            Step::Click(hotspot) => format!("in {}", self.name(self.owner(hotspot))),
            Step::Choose(choice) => {
                format!("talking to {}", clip(&self.node(self.owner(choice)).speaker, LONGEST_LINE))
            }
        }
    }

    /// A step as it can be found: "“Trapdoor” (in The hall)", or "“Me.” (when Odile says ‘Who is there?’)".
    pub fn placed(&self, step: Step) -> String {
        let Step::Choose(choice) = step else { return format!("{} ({})", self.quoted(step), self.whereabouts(step)) };
        let line = self.node(self.owner(choice));
        let speaker = clip(&line.speaker, LONGEST_CUE);
        // The window sets what stands in double quotes in bold, which is for the step alone.
        format!("{} (when {speaker} says ‘{}’)", self.quoted(step), first_words(&line.text))
    }

    /// A step whose room goes without saying. A choice still has its line, since the same words answer many.
    pub fn step_name(&self, step: Step) -> String {
        match step {
            Step::Click(_) => self.quoted(step),
            Step::Choose(_) => self.placed(step),
        }
    }

    /// A condition as the thing that it asks for: "“Brass key”", or "“lamp_lit” off".
    pub fn wish(&self, literal: Literal) -> String {
        match self.thing_of(literal.switch) {
            item @ Thing::Item(_) => self.quoted(item),
            flag => format!("{} {}", self.quoted(flag), if literal.on { "on" } else { "off" }),
        }
    }

    /// A condition as a statement: "the player has “Brass key”", or "“lamp_lit” is off".
    pub fn condition_in_words(&self, literal: Literal) -> String {
        match self.thing_of(literal.switch) {
            item @ Thing::Item(_) => format!("the player has {}", self.quoted(item)),
            flag => format!("{} is {}", self.quoted(flag), if literal.on { "on" } else { "off" }),
        }
    }

    /// Like [`wish`](Self::wish), with where it comes from: "“Brass key” (in The shed)".
    pub fn wish_with_source(&self, literal: Literal) -> String {
        let mut sources = self.steps_that(Role::Sets(literal.on), self.thing_of(literal.switch));
        let source = match (sources.next(), sources.next()) {
            (Some(only), None) => self.whereabouts(only),
            (Some(first), Some(_)) => format!("{}, for one", self.whereabouts(first)),
            (None, _) if literal.on => "nothing provides it".to_owned(),
            (None, _) => "nothing turns it off".to_owned(),
        };
        format!("{} ({source})", self.wish(literal))
    }

    /// "once, needs “Key”, turns on “open”, leads to “Yard”".
    pub fn rule_in_words(&self, step: Step) -> String {
        let mut parts = Vec::new();
        if self.rule(step).once {
            parts.push("once".to_owned());
        }
        parts.extend(self.mentions(step).filter_map(|(role, thing)| self.mention_in_words(step, role, thing)));
        match step {
            _ if !parts.is_empty() => parts.join(", "),
            Step::Click(_) => "changes nothing".to_owned(),
            Step::Choose(_) => "ends the conversation".to_owned(),
        }
    }

    /// `None` for the first line of a conversation that a click opens, since the conversation is named.
    fn mention_in_words(&self, step: Step, role: Role, thing: Thing) -> Option<String> {
        let name = self.quoted(thing);
        Some(match (role, thing) {
            (Role::Needs(true), _) => format!("needs {name}"),
            (Role::Needs(false), _) => format!("needs {name} off"),
            (Role::Sets(true), Thing::Item(_)) => format!("the player gets {name}"),
            (Role::Sets(false), Thing::Item(_)) => format!("the player loses {name}"),
            (Role::Sets(true), _) => format!("turns on {name}"),
            (Role::Sets(false), _) => format!("turns off {name}"),
            (Role::LeadsTo, Thing::Dialogue(_)) => format!("talks to {name}"),
            (Role::LeadsTo, Thing::Node(_)) if matches!(step, Step::Click(_)) => return None,
            (Role::LeadsTo, Thing::Node(_)) => format!("goes to {}", quote(self.id(thing))),
            (Role::LeadsTo, Thing::Ending(_)) => format!("ends with {name}"),
            (Role::LeadsTo, _) => format!("leads to {name}"),
        })
    }

    /// Steps as the lines of a script: `click ID` or `choose ID`.
    pub fn script(&self, steps: &[Step]) -> Vec<String> {
        let verb = |step: &Step| if matches!(step, Step::Click(_)) { "click " } else { "choose " };
        steps.iter().map(|step| [verb(step), self.id(*step)].concat()).collect()
    }
}

/// The start of a line, cut between words where it has any.
fn first_words(line: &str) -> Cow<'_, str> {
    let start = clip(line, LONGEST_CUE);
    if line.chars().nth(LONGEST_CUE).is_none() {
        return start;
    }
    match start.rsplit_once(' ') {
        Some((whole_words, _)) => format!("{}…", whole_words.trim_end_matches(['.', ',', ';', ':', ' '])).into(),
        None => start,
    }
}
