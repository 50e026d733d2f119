//! Finds the `if` of a rule: a few terms that hold for the saves that need it, and for none that it is wrong for.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;

use super::trial::Trial;
use super::{Rule, remedies, samples};
use crate::engine::revision::{Holdings, Subject, Term};
use crate::engine::scene::{Kind, Thing};

/// How many of the most telling terms are tried with a second one.
const MOST_PAIRED: usize = 24;

/// How a rule's actions suit one sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Needed,
    Wrong,
    /// They change it, to no purpose and no harm.
    Idle,
    /// They leave it as it is.
    Same,
}

/// How much a term reads like the cause of the trouble. The first is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    /// A removed thing that another rule drops, so that one rule can say both.
    Replaced,
    /// A step that now gives what is missing.
    Cause,
    /// A step that the patch changed, or what such a step does.
    Changed,
    Deed,
    Place,
    Lack,
    /// Small talk, which says nothing about the game.
    Incidental,
}

/// Terms that all hold for the sample being mended, with the samples that they hold for.
#[derive(Clone)]
struct Candidate {
    terms: Vec<Term<Thing>>,
    merits: Vec<Merit>,
    matches: FixedBitSet,
}

/// The samples by their fit.
struct Groups {
    needed: FixedBitSet,
    wrong: FixedBitSet,
    idle: FixedBitSet,
}

/// `None` if nothing tells `sample` from a save that the actions are wrong for.
pub fn learn(
    trial: &Trial<'_>,
    rules: &[Rule],
    fits: &[Fit],
    sample: usize,
    actions: &[Term<Thing>],
) -> Option<Vec<Term<Thing>>> {
    let group = |wanted: Fit| {
        let mut set = FixedBitSet::with_capacity(fits.len());
        set.extend((0..fits.len()).filter(|&index| fits[index] == wanted));
        set
    };
    let groups = Groups { needed: group(Fit::Needed), wrong: group(Fit::Wrong), idle: group(Fit::Idle) };
    let mut terms = single_terms(trial, rules, sample, actions);
    terms.sort_by_key(|term| term.merits[0]);
    let telling = terms.partition_point(|term| term.merits[0] != Merit::Incidental);
    let mut best = groups.best(&terms[..telling]).or_else(|| groups.best(&terms))?.terms;
    best.sort_by_key(|term| (!term.is_so, term.subject));
    Some(best)
}

impl Candidate {
    fn and(&self, other: &Self) -> Self {
        Self {
            terms: [&*self.terms, &other.terms].concat(),
            merits: [&*self.merits, &other.merits].concat(),
            matches: &self.matches & &other.matches,
        }
    }
}

impl Groups {
    fn best(&self, terms: &[Candidate]) -> Option<Candidate> {
        let mut telling: Vec<&Candidate> = terms.iter().filter(|term| !self.is_right(term)).collect();
        telling.sort_by(|a, b| self.promise(b).total_cmp(&self.promise(a)));
        let pairs = telling.iter().take(MOST_PAIRED).flat_map(|first| {
            let seconds =
                telling.iter().filter(|second| first.matches.intersection(&second.matches).all(|it| !self.wrong[it]));
            seconds.map(|second| first.and(second))
        });
        let singles = terms.iter().filter(|term| self.is_right(term)).cloned();
        let short = singles.chain(pairs).min_by_key(|candidate| self.rank(candidate));
        // A long condition is hard to read, so it must do the work of several short ones.
        match (short, self.grown(terms)) {
            (Some(short), Some(long)) if self.helped(&long) <= long.terms.len() * self.helped(&short) / 2 => {
                Some(short)
            }
            (short, long) => long.filter(|long| long.terms.len() > 2 || short.is_none()).or(short),
        }
    }

    /// Adds the most promising term until no wrong sample is left, and then drops those that turn out needless.
    fn grown(&self, terms: &[Candidate]) -> Option<Candidate> {
        let all_of = |chosen: &[&Candidate]| {
            let mut everyone = FixedBitSet::with_capacity(self.wrong.len());
            everyone.insert_range(..);
            let always = Candidate { terms: Vec::new(), merits: Vec::new(), matches: everyone };
            chosen.iter().fold(always, |all, term| all.and(term))
        };
        let mut chosen: Vec<&Candidate> = Vec::new();
        loop {
            let so_far = all_of(&chosen);
            if self.is_right(&so_far) {
                break;
            }
            let narrower = terms.iter().map(|term| (term, so_far.and(term)));
            let narrower = narrower.filter(|(_, both)| self.wronged(both) < self.wronged(&so_far));
            let gain = |both: &Candidate| self.helped(both) as f64 * (self.purity(both) / self.purity(&so_far)).ln();
            chosen.push(narrower.min_by(|(_, a), (_, b)| gain(b).total_cmp(&gain(a)))?.0);
        }
        for index in (0..chosen.len()).rev() {
            let rest = [&chosen[..index], &chosen[index + 1..]].concat();
            if self.is_right(&all_of(&rest)) {
                chosen = rest;
            }
        }
        Some(all_of(&chosen))
    }

    /// The lowest is the best.
    fn rank(&self, candidate: &Candidate) -> impl Ord + use<> {
        let worst_merit = candidate.merits.iter().max().copied();
        let idle = candidate.matches.intersection_count(&self.idle);
        (
            Reverse(self.helped(candidate)),
            candidate.terms.len(),
            worst_merit,
            idle,
            candidate.merits.iter().min().copied(),
        )
    }

    fn promise(&self, candidate: &Candidate) -> f64 {
        self.helped(candidate) as f64 * self.purity(candidate)
    }

    fn purity(&self, candidate: &Candidate) -> f64 {
        let helped = self.helped(candidate) as f64;
        (helped + 1.0) / (helped + self.wronged(candidate) as f64 + 1.0)
    }

    fn helped(&self, candidate: &Candidate) -> usize {
        candidate.matches.intersection_count(&self.needed)
    }

    fn wronged(&self, candidate: &Candidate) -> usize {
        candidate.matches.intersection_count(&self.wrong)
    }

    fn is_right(&self, candidate: &Candidate) -> bool {
        self.wronged(candidate) == 0
    }
}

/// Every term that holds for the sample and not for all.
fn single_terms(trial: &Trial<'_>, rules: &[Rule], sample: usize, actions: &[Term<Thing>]) -> Vec<Candidate> {
    let count = trial.samples().len();
    let mut having: BTreeMap<Subject<Thing>, FixedBitSet> = BTreeMap::new();
    for (index, other) in trial.samples().iter().enumerate() {
        for subject in subjects(trial, &other.holdings) {
            having.entry(subject).or_insert_with(|| FixedBitSet::with_capacity(count)).insert(index);
        }
    }
    let touched = touched_by_changes(trial);
    let candidate = |(subject, mut matches): (Subject<Thing>, FixedBitSet)| {
        let term = Term { subject, is_so: matches[sample] };
        if !term.is_so {
            matches.toggle_range(..);
        }
        Candidate { merits: vec![merit(trial, rules, &touched, term, actions)], terms: vec![term], matches }
    };
    having.into_iter().map(candidate).filter(|candidate| !candidate.matches.is_full()).collect()
}

fn subjects(trial: &Trial<'_>, holdings: &Holdings<Thing>) -> Vec<Subject<Thing>> {
    let dialogue = holdings.line.and_then(|line| trial.patch.old().owner_of(line));
    let things = holdings.things.iter().copied().chain(holdings.room).chain(holdings.ending).chain(dialogue);
    things.map(Subject::Thing).chain(holdings.line.map(Subject::Line)).collect()
}

/// The steps that the patch changed, and the items and flags that they mention.
fn touched_by_changes(trial: &Trial<'_>) -> BTreeSet<Thing> {
    let old = trial.patch.old();
    let mentioned = trial.changed.iter().flat_map(|&step| old.mentions(step)).map(|(_, thing)| thing);
    let switches = mentioned.filter(|&thing| old.switch_of(thing).is_some());
    switches.chain(trial.changed.iter().map(|&step| step.into())).collect()
}

fn merit(
    trial: &Trial<'_>,
    rules: &[Rule],
    touched: &BTreeSet<Thing>,
    term: Term<Thing>,
    actions: &[Term<Thing>],
) -> Merit {
    let Subject::Thing(thing) = term.subject else { return if term.is_so { Merit::Place } else { Merit::Lack } };
    let gives_it = |step| {
        let gained = remedies::gained_by(trial, step).into_iter().map(|it| trial.patch.newer().thing_of(it.switch));
        gained.into_iter().any(|gained| actions.contains(&Term::new(gained, true)))
    };
    if !samples::matters(trial.patch.old(), &trial.changed, thing) {
        Merit::Incidental
    } else if !term.is_so {
        Merit::Lack
    } else if trial.patch.is_at_stake(thing) && rules.iter().any(|rule| rule.conditions == [term]) {
        Merit::Replaced
    } else if thing.as_step().is_some_and(gives_it) {
        Merit::Cause
    } else if touched.contains(&thing) {
        Merit::Changed
    } else if matches!(thing.kind(), Kind::Room | Kind::Dialogue | Kind::Ending) {
        Merit::Place
    } else {
        Merit::Deed
    }
}
