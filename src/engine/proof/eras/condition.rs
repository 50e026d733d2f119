//! Conditions on what a save holds, as small decision diagrams. Two that mean the same are equal.

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use crate::engine::scene::Thing;

/// Past either limit the conditions are too tangled to follow, and the question is left undecided.
const MOST_STEPS: usize = 1 << 20;
const MOST_DEPTH: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition(usize);

impl Condition {
    pub const NEVER: Self = Self(0);
    pub const ALWAYS: Self = Self(1);

    pub fn constant(is_so: bool) -> Self {
        if is_so { Self::ALWAYS } else { Self::NEVER }
    }
}

/// A test of one thing. Things that were met later are tested first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Test {
    thing: usize,
    without: Condition,
    with: Condition,
}

/// Makes conditions, and knows what they mean.
#[derive(Debug, Default)]
pub struct Conditions {
    things: IndexSet<Thing, foldhash::fast::RandomState>,
    tests: IndexSet<Test, foldhash::fast::RandomState>,
    known: HashMap<[Condition; 3], Condition>,
    is_overrun: bool,
}

impl Conditions {
    /// Whether a limit was passed, so that no condition can be trusted.
    pub fn is_overrun(&self) -> bool {
        self.is_overrun
    }

    pub fn has(&mut self, thing: Thing) -> Condition {
        let thing = self.things.insert_full(thing).0;
        self.node(Test { thing, without: Condition::NEVER, with: Condition::ALWAYS })
    }

    pub fn not(&mut self, a: Condition) -> Condition {
        self.choose(a, Condition::NEVER, Condition::ALWAYS)
    }

    pub fn and(&mut self, a: Condition, b: Condition) -> Condition {
        self.choose(a, b, Condition::NEVER)
    }

    pub fn or(&mut self, a: Condition, b: Condition) -> Condition {
        self.choose(a, Condition::ALWAYS, b)
    }

    /// `then` where `when` holds, and `otherwise` elsewhere.
    pub fn choose(&mut self, when: Condition, then: Condition, otherwise: Condition) -> Condition {
        self.choose_at([when, then, otherwise], 0)
    }

    /// What is left of a condition once it is known whether the save has `thing`.
    pub fn given(&mut self, condition: Condition, thing: Thing, is_had: bool) -> Condition {
        self.given_with(condition, thing, is_had, &mut HashMap::default())
    }

    /// The thing that is tested first, and what is left without it and with it. `None` for a constant.
    pub fn split(&self, condition: Condition) -> Option<(Thing, [Condition; 2])> {
        self.test(condition).map(|test| (self.things[test.thing], [test.without, test.with]))
    }

    /// Every thing that one of the conditions depends on.
    pub fn read_by(&self, conditions: impl IntoIterator<Item = Condition>) -> Vec<Thing> {
        let mut open: Vec<Condition> = conditions.into_iter().collect();
        let mut seen = HashSet::default();
        let mut things = Vec::new();
        while let Some(condition) = open.pop() {
            if let Some((thing, rest)) = self.split(condition)
                && seen.insert(condition)
            {
                things.push(thing);
                open.extend(rest);
            }
        }
        things
    }

    fn test(&self, condition: Condition) -> Option<Test> {
        condition.0.checked_sub(2).map(|index| self.tests[index])
    }

    fn node(&mut self, test: Test) -> Condition {
        if test.with == test.without { test.with } else { Condition(self.tests.insert_full(test).0 + 2) }
    }

    fn choose_at(&mut self, parts: [Condition; 3], depth: usize) -> Condition {
        match parts {
            [Condition::ALWAYS, then, _] => return then,
            [Condition::NEVER, _, otherwise] => return otherwise,
            [when, Condition::ALWAYS, Condition::NEVER] => return when,
            [_, then, otherwise] if then == otherwise => return then,
            _ => {}
        }
        if let Some(&known) = self.known.get(&parts) {
            return known;
        }
        self.is_overrun |= depth > MOST_DEPTH || self.known.len() > MOST_STEPS;
        if self.is_overrun {
            return Condition::NEVER;
        }
        let thing = parts.iter().filter_map(|&part| self.test(part)).map(|test| test.thing).max().unwrap_or(0);
        let halves = parts.map(|part| match self.test(part) {
            Some(test) if test.thing == thing => [test.without, test.with],
            _ => [part, part],
        });
        let without = self.choose_at(halves.map(|half| half[0]), depth + 1);
        let with = self.choose_at(halves.map(|half| half[1]), depth + 1);
        let result = self.node(Test { thing, without, with });
        self.known.insert(parts, result);
        result
    }

    fn given_with(
        &mut self,
        condition: Condition,
        thing: Thing,
        is_had: bool,
        known: &mut HashMap<Condition, Condition>,
    ) -> Condition {
        let Some(test) = self.test(condition) else { return condition };
        if self.things[test.thing] == thing {
            return if is_had { test.with } else { test.without };
        }
        if let Some(&result) = known.get(&condition) {
            return result;
        }
        let without = self.given_with(test.without, thing, is_had, known);
        let with = self.given_with(test.with, thing, is_had, known);
        let result = self.node(Test { without, with, ..test });
        known.insert(condition, result);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::scene::Kind;

    #[test]
    fn conditions_that_mean_the_same_are_equal() {
        let mut all = Conditions::default();
        let [lamp, key] = [0, 1].map(|index| Thing::new(Kind::Item, index));
        let [has_lamp, has_key] = [lamp, key].map(|thing| all.has(thing));
        let [no_lamp, no_key] = [has_lamp, has_key].map(|condition| all.not(condition));
        let both = all.and(has_lamp, has_key);
        let lacks_one = all.or(no_key, no_lamp);
        assert_eq!(all.not(lacks_one), both);
        assert_eq!(all.and(both, no_key), Condition::NEVER);
        assert_eq!(all.given(both, lamp, true), has_key);
        assert_eq!(all.read_by([both]), [key, lamp]);
    }
}
