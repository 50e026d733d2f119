//! Decides a patch by whichever technique gets there first: a map, the worst case, or trying single saves.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Eras;
use super::inquiry::Inquiry;
use super::migration::Joining;
use super::plain::Overlay;
use super::survival::Survival;
use crate::engine::proof::limits::{Budget, Limits, Stop, TechniqueKind};
use crate::engine::proof::schedule::Schedule;
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::space::{Space, Survey};

/// A map also finds all the closed endings, and the fault that is easiest to show. So it gets a head start.
const HEAD_START: Duration = Duration::from_millis(500);

/// What came of trying single saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probing {
    FoundBroken,
    FoundNone,
    OutOfTime,
}

impl Eras<'_> {
    /// `None` if `probe` found a broken save first.
    pub fn survival(
        mut self,
        limits: &Limits,
        probe: impl Fn(&Limits) -> Probing + Sync,
    ) -> Result<Option<Survival>, Stop> {
        let budget = Budget::start_on_all_threads(limits);
        let joining = self.join(&budget)?;
        if self.changes_nothing(&joining) {
            return Ok(Some(Survival::default()));
        }
        let Joining { mut joined, own_moves, changes_saves, .. } = joining;
        let aims = self.add_aims(&mut joined);
        let model = joined.model();
        let shrunk = Arc::new(Shrunk::new(model.asking(model.start.clone(), &aims.all), &budget));

        let answer = OnceLock::new();
        let has_tried_worst_case = AtomicBool::new(changes_saves);
        let has_probed = AtomicBool::new(false);
        let by_map = |space: &mut Space<'_>| {
            let survival = Inquiry::new(&self, &joined, &model, &aims, space)?.survival(&aims)?;
            answer.get_or_init(|| Some(survival));
            Ok(())
        };
        let by_worst_case = |turn: &Budget| {
            if let Some(overlay) = Overlay::new(&self, &joined, &own_moves)
                && let Some(survival) = overlay.survival(turn)?
            {
                answer.get_or_init(|| Some(survival));
            }
            has_tried_worst_case.store(true, Ordering::Relaxed);
            Ok(())
        };
        let by_probing = |turn: &Budget| {
            match probe(&turn.limits()) {
                Probing::FoundBroken => _ = answer.set(None),
                Probing::FoundNone => has_probed.store(true, Ordering::Relaxed),
                Probing::OutOfTime => return Err(Stop::Time),
            }
            Ok(())
        };

        let is_open = || answer.get().is_none();
        let survey = Survey::new(|_| Ok(shrunk.clone()), by_map);
        let mut schedule = Schedule::new(shrunk.model.moves.len()).favouring(TechniqueKind::Search);
        survey.add_to(&mut schedule, is_open);
        schedule.give_head_start(HEAD_START.min(limits.time / 4));
        schedule.add(TechniqueKind::Search, || is_open() && !has_probed.load(Ordering::Relaxed), by_probing);
        schedule.add(
            TechniqueKind::WorstCase,
            || is_open() && !has_tried_worst_case.load(Ordering::Relaxed),
            by_worst_case,
        );
        schedule.run(&budget.less(shrunk.bytes()), &|| ())?;
        drop(survey);
        answer.into_inner().ok_or(Stop::Memory)
    }

    /// Whether every migrated save is one that a new game can come to, and follows its old route to the same win.
    fn changes_nothing(&self, Joining { joined, matters, .. }: &Joining) -> bool {
        let wins =
            |era: usize| BTreeSet::from_iter(self.winning_places(&joined.numbering, era).into_values().flatten());
        !matters && self.newest() == 1 && joined.arrivals[0] == joined.starts_of(1) && wins(0).is_subset(&wins(1))
    }
}
