//! The techniques that map a space, and then put a question to it.

use std::sync::{Arc, Mutex, OnceLock};

use foldhash::{HashMap, HashSet};

use super::Space;
use super::diagrams::{Diagrams, Layout};
use super::listing::Listing;
use super::map::Map;
use crate::engine::proof::limits::{Budget, Stop, TechniqueKind};
use crate::engine::proof::schedule::{Schedule, Technique};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::sync::lock;

/// Trimming is for all the mappers, and asking is the fruit of all the mapping, so each may take this many turns' time.
const STRETCH: u32 = 8;

type Shrink<'a> = Box<dyn Fn(&Budget) -> Result<Arc<Shrunk>, Stop> + Sync + 'a>;
type Ask<'a> = Box<dyn Fn(&mut Space<'_>) -> Result<(), Stop> + Sync + 'a>;

/// A question for a space. It is asked afresh in each turn that has the space mapped, until it is no longer needed.
pub struct Survey<'a> {
    shrink: Shrink<'a>,
    ask: Ask<'a>,
    /// Made in the first turn.
    shrunk: Mutex<Option<Arc<Shrunk>>>,
}

/// Maps the space of `shrunk`, and returns what `ask` makes of it.
pub fn explore<T: Send + Sync>(
    shrunk: &Arc<Shrunk>,
    budget: &Budget,
    ask: impl Fn(&mut Space<'_>) -> Result<T, Stop> + Sync,
) -> Result<T, Stop> {
    let answer = OnceLock::new();
    {
        let note_answer = |space: &mut Space<'_>| ask(space).map(|found| _ = answer.set(found));
        let survey = Survey::new(|_| Ok(shrunk.clone()), note_answer);
        let mut schedule = Schedule::new(shrunk.model.moves.len());
        survey.add_to(&mut schedule, || answer.get().is_none());
        schedule.run(&budget.less(shrunk.bytes()), &|| ())?;
    }
    answer.into_inner().ok_or(Stop::Memory)
}

impl<'a> Survey<'a> {
    pub fn new(
        shrink: impl Fn(&Budget) -> Result<Arc<Shrunk>, Stop> + Sync + 'a,
        ask: impl Fn(&mut Space<'_>) -> Result<(), Stop> + Sync + 'a,
    ) -> Self {
        Self { shrink: Box::new(shrink), ask: Box::new(ask), shrunk: Mutex::default() }
    }

    pub fn add_to<'s>(&'s self, schedule: &mut Schedule<'s>, is_needed: impl Fn() -> bool + Send + Copy + 's) {
        for method in METHODS {
            let kind = if method == Method::Listing { TechniqueKind::Listing } else { TechniqueKind::Diagrams };
            // The first attempt has the plainest order, which only needs trying once.
            let attempt = u64::from(method == Method::Diagrams(Layout::PlacesTogether));
            schedule.add(kind, is_needed, Mapper { survey: self, method, attempt, map: None });
        }
    }

    fn shrunk(&self, budget: &Budget) -> Result<Arc<Shrunk>, Stop> {
        match &mut *lock(&self.shrunk) {
            Some(shrunk) => Ok(shrunk.clone()),
            none => Ok(none.insert((self.shrink)(budget)?).clone()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    Listing,
    Diagrams(Layout),
}

/// The first settles most games in its first turn.
const METHODS: [Method; 3] =
    [Method::Diagrams(Layout::PlacesApart), Method::Listing, Method::Diagrams(Layout::PlacesTogether)];

struct Mapper<'s, 'a> {
    survey: &'s Survey<'a>,
    method: Method,
    attempt: u64,
    map: Option<Box<dyn Map>>,
}

impl Technique for Mapper<'_, '_> {
    fn work(&mut self, turn: &Budget) -> Result<(), Stop> {
        let outcome = self.map_and_ask(turn);
        self.map.take_if(|map| outcome != Err(Stop::Time) || !map.is_worth_resuming());
        self.attempt += 1;
        outcome
    }

    fn bytes(&self) -> usize {
        self.map.as_ref().map_or(0, |map| map.bytes())
    }

    fn is_promising(&self) -> bool {
        self.map.as_ref().is_some_and(|map| map.is_promising())
    }
}

impl Mapper<'_, '_> {
    fn map_and_ask(&mut self, turn: &Budget) -> Result<(), Stop> {
        let stretched = &turn.stretched(STRETCH);
        let shrunk = &self.survey.shrunk(stretched)?;
        let trimmed = &shrunk.trimmed(stretched)?;
        let map: &mut dyn Map = match &mut self.map {
            Some(map) => &mut **map,
            none => &mut **none.insert(match self.method {
                Method::Listing => Box::new(Listing::new(trimmed.clone(), stretched)?),
                Method::Diagrams(layout) => Box::new(Diagrams::new(trimmed.clone(), layout, self.attempt, stretched)?),
            }),
        };
        turn.check(map.stack())?;
        let mut outcome = Err(Stop::Memory);
        turn.host().run_with_stack(map.stack(), &mut || {
            outcome = map.explore(turn).and_then(|reachable| {
                map.set_budget(stretched);
                let crossings = HashSet::default();
                let leads = HashMap::default();
                (self.survey.ask)(&mut Space { shrunk, budget: stretched, reachable, trimmed, map, crossings, leads })
            });
        });
        outcome
    }
}
