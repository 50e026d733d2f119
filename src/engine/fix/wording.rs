//! Every fix, in the story's words.

use super::change::{Change, closing_flags, is_item, opposite};
use super::{Fix, Fixes, SaveEffect};
use crate::engine::problem::words;
use crate::engine::proof::{Progress, Stop};
use crate::engine::scene::{Literal, Scene, Step};
use crate::engine::upgrade::Standing;

const MOST_NAMED: usize = 3;

impl Fixes {
    /// What to do, as one sentence.
    pub fn sentence(&self, fix: &Fix) -> String {
        let mut clauses: Vec<String> = Vec::new();
        for &change in &fix.changes {
            let clause = self.clause(change, &fix.changes);
            if !clauses.contains(&clause) {
                clauses.push(clause);
            }
        }
        words::capitalised(&clauses.join(", and ")) + "."
    }

    /// What else it does: to other traps, and to saves.
    pub fn remarks(&self, fix: &Fix) -> Vec<String> {
        let mut remarks = Vec::new();
        if !fix.also_removes.is_empty() {
            let others = words::list(fix.also_removes.iter().map(|&step| self.scene.step_name(step)), MOST_NAMED);
            remarks.push(format!("That also fixes {others}."));
        }
        remarks.push(fix.saves.sentence());
        remarks
    }

    /// Why there are no fixes, or may be more. `None` if there is nothing to excuse.
    pub fn caveat(&self) -> Option<String> {
        Some(match (self.stop, self.found.is_empty()) {
            (None, false) => return None,
            (None, true) => "No small edit was found that removes this trap and spoils nothing else.".to_owned(),
            (Some(Stop::LongRoute), true) => "No fix was looked for: the route to this trap is too long.".to_owned(),
            (Some(stop), true) => format!("No fix could be proved. {}", stop.sentence()),
            (Some(stop), false) => format!("There may be other fixes. {}", stop.sentence()),
        })
    }

    /// Those of `all` that belong together get the same clause.
    fn clause(&self, change: Change, all: &[Change]) -> String {
        let scene = &self.scene;
        match change {
            Change::Wait(step, _) => format!("make {} wait until {}", self.name(step), awaited(scene, step, all)),
            Change::Keep(step, _) if !all.contains(&Change::Repeat(step)) => {
                format!("stop {} from {}", self.name(step), undoing(scene, step, all))
            }
            Change::Repeat(step) | Change::Keep(step, _) => self.repeating(step, all),
            Change::Give(step, given) if is_item(scene, given) => {
                format!("let {} also give {}", self.name(step), scene.wish(given))
            }
            Change::Give(step, given) => format!("let {} also turn {}", self.name(step), scene.wish(given)),
            Change::Waive(step, waived) if is_item(scene, waived) => {
                format!("let {} work without {}", self.name(step), scene.wish(waived))
            }
            Change::Waive(step, waived) => {
                format!("let {} work even when {}", self.name(step), scene.condition_in_words(opposite(waived)))
            }
            Change::Door { from, to } => format!("add a way back from {} to {}", scene.quoted(from), scene.quoted(to)),
            Change::BackChoice { from, to } => {
                format!("add a choice that leads from the line {} back to {}", scene.quoted(from), scene.quoted(to))
            }
        }
    }

    fn repeating(&self, step: Step, all: &[Change]) -> String {
        let scene = &self.scene;
        let verb = if matches!(step, Step::Click(_)) { "used" } else { "chosen" };
        let mut clause = format!("let {} be {verb} again", self.name(step));
        let flags = every(closing_flags(scene, step).map(|flag| scene.quoted(scene.thing_of(flag.switch))));
        if !flags.is_empty() {
            clause += &format!(", regardless of {flags}");
        }
        let undoing = undoing(scene, step, all);
        if !undoing.is_empty() {
            clause += &format!(", without {undoing}");
        }
        clause
    }

    /// The trap's room is known already.
    fn name(&self, step: Step) -> String {
        if step == self.trap { self.scene.step_name(step) } else { self.scene.placed(step) }
    }
}

/// "the player has “Rope” and “lamp_lit” is on".
fn awaited(scene: &Scene, step: Step, all: &[Change]) -> String {
    let literals = all.iter().filter_map(|&change| match change {
        Change::Wait(waiting, until) if waiting == step => Some(until),
        _ => None,
    });
    let (items, flags): (Vec<Literal>, Vec<Literal>) = literals.partition(|&it| is_item(scene, it));
    let mut parts = Vec::new();
    if !items.is_empty() {
        parts.push(format!("the player has {}", every(items.iter().map(|&item| scene.wish(item)))));
    }
    parts.extend(flags.into_iter().map(|flag| scene.condition_in_words(flag)));
    every(parts.into_iter())
}

/// "using up “Coin” and turning “alarm” on".
fn undoing(scene: &Scene, step: Step, all: &[Change]) -> String {
    let kept = all.iter().filter_map(|&change| match change {
        Change::Keep(keeping, kept) if keeping == step => Some(kept),
        _ => None,
    });
    let (items, flags): (Vec<Literal>, Vec<Literal>) = kept.partition(|&it| is_item(scene, it));
    let mut parts = Vec::new();
    for (verb, literals) in [("using up", items), ("turning", flags)] {
        if !literals.is_empty() {
            parts.push(format!("{verb} {}", every(literals.into_iter().map(|kept| scene.wish(opposite(kept))))));
        }
    }
    every(parts.into_iter())
}

/// A fix names all that it changes.
fn every(entries: impl Iterator<Item = String>) -> String {
    words::list(entries, usize::MAX)
}

impl SaveEffect {
    pub fn sentence(&self) -> String {
        let verdict = &self.verdict;
        let mut sentence = match &verdict.standing {
            Standing::Current | Standing::Safe => {
                "This revision's saves need migrating, and each that could be won still can.".to_owned()
            }
            Standing::Unsafe(breach) => {
                format!("This revision's saves need migrating, and that breaks some. {}", breach.sentence())
            }
            Standing::OutOfLimits(_) | Standing::Missing(_) => {
                "This revision's saves need migrating, and it is undecided whether that leaves anyone stuck.".to_owned()
            }
        };
        if !verdict.closed_endings.is_empty() {
            let endings = verdict.closed_endings.iter().map(|closed| verdict.new.quoted(closed.ending));
            sentence += &format!(" Some can no longer reach {}.", words::list(endings, MOST_NAMED));
        }
        match self.stuck_save {
            Progress::Winnable => sentence + " The stuck save that the proof found is freed.",
            Progress::Stuck => sentence + " The stuck save that the proof found stays stuck.",
            Progress::Undecided | Progress::Lost | Progress::Finished => sentence,
        }
    }
}
